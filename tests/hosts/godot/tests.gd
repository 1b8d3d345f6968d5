# The oracle is Godot itself, drawing the same tiles as sprites.
extends SceneTree

const C = preload("res://addons/tsuzura/constants.gd")
const Scene = preload("res://addons/tsuzura/scene.gd")
const Tsuzura2D = preload("res://addons/tsuzura/tsuzura_2d.gd")
const Tsuzura3D = preload("res://addons/tsuzura/tsuzura_3d.gd")

var stage: Viewport


func _initialize() -> void:
	yield(self, "idle_frame")
	for method in get_method_list():
		if method.name.begins_with("test_"):
			print(method.name)
			stage = Viewport.new()
			stage.size = Vector2(96, 64)
			stage.own_world = true
			stage.render_target_update_mode = Viewport.UPDATE_ALWAYS
			stage.render_target_v_flip = true
			root.add_child(stage)
			var running = call(method.name)
			if running:
				yield(running, "completed")
			stage.free()
	root.add_child(new_field(Tsuzura2D))  # still there at the exit
	yield(self, "idle_frame")
	yield(self, "idle_frame")
	print("all tests ran")
	quit()


func expect(actual, expected) -> void:
	if str(actual) != str(expected):
		print("FAILED: %s is not %s" % [actual, expected])


# What the very next frame shows.
func capture() -> Image:
	yield(self, "idle_frame")
	var image := stage.get_texture().get_data()
	image.convert(Image.FORMAT_RGB8)
	return image


func expect_same_pictures(actual: Image, expected: Image, allowed: int) -> void:
	var first := actual.get_data()
	var second := expected.get_data()
	var different := 0
	var lit := 0
	for at in range(1, second.size(), 3):
		different += int(abs(first[at] - second[at]) > 3)
		lit += int(second[at] > 0)
	expect([max(different, allowed), lit > 200], [allowed, true])


func new_field(node_class) -> Node:
	var node = node_class.new()
	node.file = "res://maps/field.tmx"
	return node


# The image of the tiles, twice, is the picture of the map.
func field_texture() -> Texture:
	var tiles := Image.new()
	var file := File.new()
	expect(file.open("res://art/tiles.png", File.READ), OK)
	expect(tiles.load_png_from_buffer(file.get_buffer(file.get_len())), OK)
	var field := Image.new()
	field.create(32, 16, false, tiles.get_format())
	field.blit_rect(tiles, Rect2(0, 0, 32, 8), Vector2(0, 0))
	field.blit_rect(tiles, Rect2(0, 0, 32, 8), Vector2(0, 8))
	var texture := ImageTexture.new()
	texture.create_from_image(field, 0)
	return texture


# `move` changes something between frames, so a picture that lags by a frame fails.
func compare_while_moving(ours: Node, godots: Node, move: String, moved: Node, allowed: int) -> void:
	ours.scene.set_value(ours.scene.list()[0], "filter", "nearest")
	for step in 3:
		var pictures := []
		for shown in [ours, godots]:
			ours.visible = shown == ours
			godots.visible = shown == godots
			call(move, moved, step)
			pictures.append(yield(capture(), "completed"))
		expect_same_pictures(pictures[0], pictures[1], allowed)


func move_camera_2d(camera: Camera2D, step: int) -> void:
	stage.size = Vector2(96 - 8 * step, 64)
	camera.position = Vector2(30.1 + 4 * step, 20.1)
	camera.zoom = Vector2.ONE / (1.3 + step * 0.2)


func test_the_2d_node_follows_its_transform_the_camera_and_the_viewports_size() -> void:
	var parent := Node2D.new()
	parent.transform = Transform2D(0.3, Vector2(14, 6))
	var ours := new_field(Tsuzura2D)
	var sprite := Sprite.new()
	sprite.texture = field_texture()
	sprite.centered = false
	var camera := Camera2D.new()
	camera.current = true
	parent.add_child(ours)
	parent.add_child(sprite)
	stage.add_child(parent)
	stage.add_child(camera)
	yield(compare_while_moving(ours, sprite, "move_camera_2d", camera, 8), "completed")


func move_camera_3d(camera: Camera, step: int) -> void:
	camera.look_at_from_position(Vector3(5 + 4 * step, 3, 30), Vector3(16, -8, 0), Vector3.UP)
	camera.keep_aspect = Camera.KEEP_WIDTH if step == 1 else Camera.KEEP_HEIGHT
	camera.size = 40
	camera.projection = Camera.PROJECTION_ORTHOGONAL if step == 2 else Camera.PROJECTION_PERSPECTIVE


func test_the_3d_node_follows_its_transform_and_the_camera():
	if OS.get_current_video_driver() != OS.VIDEO_DRIVER_GLES3:
		return
	var parent := Spatial.new()
	parent.transform = Transform(Basis(Vector3.UP, 0.3), Vector3(1, 2, 3))
	var ours := new_field(Tsuzura3D)
	var sprite := MeshInstance.new()
	sprite.mesh = QuadMesh.new()
	sprite.mesh.size = Vector2(32, 16)
	sprite.translation = Vector3(16, -8, 0)
	sprite.material_override = SpatialMaterial.new()
	sprite.material_override.flags_unshaded = true
	sprite.material_override.albedo_texture = field_texture()
	var camera := Camera.new()
	parent.add_child(ours)
	parent.add_child(sprite)
	stage.add_child(parent)
	stage.add_child(camera)
	yield(compare_while_moving(ours, sprite, "move_camera_3d", camera, 12), "completed")


func pixel_at(x: int, y: int) -> Color:
	var picture: Image = yield(capture(), "completed")
	picture.lock()
	return picture.get_pixel(x, y)


func test_a_glow_shows_over_ground_and_walls_behind_its_strand_and_not_through_a_wall():
	if OS.get_current_video_driver() != OS.VIDEO_DRIVER_GLES3:
		return
	var node := Tsuzura3D.new()
	node.scene.add_item({"type": "beam", "points": [[-9, 0, -5], [9, 0, -5]], "strands": 1, "radius": 0, "taper": 0,
			"width": 0.3, "glow": 1, "glow_width": 1.5, "pulse": 0, "colors": ["#ff0000"]})
	node.scene.add_item({"type": "shape", "position": [0, 0, -9], "outlines": [[[-20, -20], [20, -20], [0, 20]]],
			"design": {"layers": [{"fill": "#0000ff"}]}})
	var wall := MeshInstance.new()
	wall.mesh = QuadMesh.new()
	wall.mesh.size = Vector2(30, 30)
	wall.material_override = SpatialMaterial.new()
	wall.material_override.flags_unshaded = true
	wall.material_override.albedo_color = Color.green
	for child in [node, wall, Camera.new()]:
		stage.add_child(child)
	for row in [[-20, [true, false, true]], [-7, [true, true, false]], [-3, [false, true, false]]]:
		wall.translation.z = row[0]
		wall.force_update_transform()
		var seen: Color = yield(pixel_at(48, 36), "completed")
		expect([seen.r > 0.05, seen.g > 0.5, seen.b > 0.5], row[1])


func test_an_edit_shows_and_a_node_may_leave_and_return() -> void:
	var node := new_field(Tsuzura2D)
	stage.add_child(node)
	var map: int = node.scene.list(C.TSZ_KIND_TILEMAP)[0]
	for row in [["sand", 200], ["grass", 40]]:
		expect(node.scene.set_cell(map, 0, 3, 1, row[0]), true)
		var picture: Image = yield(capture(), "completed")
		picture.lock()
		expect([abs(picture.get_pixel(28, 12).r8 - row[1]) < 3, node.scene.get_terrain(map, 3, 1)], [true, row[0]])
		stage.remove_child(node)
		yield(capture(), "completed")
		stage.add_child(node)
	expect(node.scene.list().size(), 1)


func test_two_viewports_far_apart_share_one_terrain():
	if OS.get_current_video_driver() != OS.VIDEO_DRIVER_GLES3:
		return
	var scene := Scene.new()
	expect(scene.add_item({"type": "terrain", "height": 1, "resolution": 4, "view_distance": 100}) != 0, true)
	var other := stage.duplicate()
	stage.add_child(other)
	for viewport in [stage, other]:
		var node := Tsuzura3D.new()
		node.scene = scene
		node.waits_for_terrain = true
		var camera := Camera.new()
		camera.transform = Transform(Basis(Vector3.RIGHT, -1), Vector3(0 if viewport == stage else 5000, 10, 0))
		viewport.add_child(node)
		viewport.add_child(camera)
	yield(self, "idle_frame")
	for viewport in [stage, other]:
		var picture: Image = viewport.get_texture().get_data()
		picture.lock()
		expect(picture.get_pixel(48, 32).g > 0.1, true)


func test_the_manuals_example_draws_a_map_and_a_beam() -> void:
	var node: Node = load("res://example.gd").new()
	stage.add_child(node)
	var picture: Image = yield(capture(), "completed")
	picture.lock()
	var brightest := 0.0
	for row in 20:
		brightest = max(brightest, picture.get_pixel(40, row).v)
	expect([picture.get_pixel(4, 14).g > 0.6, brightest > 0.3], [true, true])


func test_items_are_described_changed_and_measured() -> void:
	var scene := Scene.new()
	var beam := scene.add_item({"type": "beam", "name": "link", "points": [Vector2(), Vector2(1, 0)], "tint": Color.red})
	expect([scene.find("link"), scene.find("other"), scene.get_value(beam, "tint")], [beam, 0, Color.red])
	expect(scene.set_path(beam, PoolVector2Array([Vector2(), Vector2(3, 4)])), true)
	expect(scene.get_length(beam), 5)
	expect(scene.set_path(beam, [Vector3(), Vector3(0, 0, -8)]), true)
	expect(scene.set_value(beam, "position", Vector3(1, 2, 3)), true)
	expect(scene.get_frame(beam, 2).is_equal_approx(Transform(Basis(), Vector3(1, 2, 1))), true)
	expect([scene.set_value(beam, "order", -3), scene.get_value(beam, "order")], [true, -3])

	var shape := scene.add_item({"type": "shape", "outlines": [[[0, 0], [4, 0], [0, 4]]]})
	expect([scene.has_point(shape, Vector2(5, 0.1)), scene.move_node(shape, 1, Vector2(9, 0))], [false, true])
	expect([scene.has_point(shape, Vector2(5, 0.1)), Vector2(9, 0) in scene.get_contours(shape)[0]], [true, true])

	var terrain := scene.add_item({"type": "terrain", "height": 0.0001, "position": Vector3(0, 7, 0)})
	expect([round(scene.get_height(terrain, 3, 4)), scene.get_normal(terrain, 3, 4).round().y], [7, 1])
	expect([scene.destroy(shape), scene.list()], [true, [beam, terrain]])

	var map := scene.add_file("res://maps/field.tmx")
	expect([scene.find_cell(map, Vector2(17, -9)), scene.get_cell(map, 0, 1, 0)], [Vector2(2, 1), 2])


func test_modulate_fades_and_tints_as_it_does_a_sprite() -> void:
	var backdrop := ColorRect.new()
	backdrop.color = Color(0.2, 0.5, 0.2)
	backdrop.rect_size = stage.size
	var parent := Node2D.new()
	var ours := new_field(Tsuzura2D)
	var sprite := Sprite.new()
	sprite.texture = field_texture()
	sprite.centered = false
	stage.add_child(backdrop)
	stage.add_child(parent)
	parent.add_child(ours)
	parent.add_child(sprite)
	yield(compare_while_moving(ours, sprite, "fade", parent, 0), "completed")


func fade(parent: Node2D, step: int) -> void:
	parent.modulate.a = 0.6 if step > 0 else 1.0
	for child in parent.get_children():
		child.modulate = Color(1, 0.8, 1, 0.5)
		child.self_modulate = Color(1, 0.5, 1, 0.7) if step == 2 else Color.white


func test_every_call_has_a_method() -> void:
	var scene := Scene.new()
	var map := scene.add_file("res://maps/field.tmx")
	var tiles: int = scene.get_value(map, "tileset")
	expect(scene.tilemap_set_cells(map, 0, 1, 0, 2, 1, PoolIntArray([4, 3])), true)
	expect(scene.tilemap_get_cells(map, 0, 0, 0, 4, 1), [1, 4, 3, 4])
	expect([scene.tilemap_set_cells(map, 0, 1, 0, 2, 2, [4, 3]), "cells" in scene.error], [null, true])
	expect([scene.tilemap_get_cell(map, -1, 0, 0), "layer" in scene.error], [null, true])
	var pit: Dictionary = scene.map_object_get(map, scene.map_object_find(map, "pit"))
	expect([pit.name, pit.points], ["pit", [[0, 0], [4, 0], [4, 3]]])
	pit.points = [Vector2(1, 2), Vector2(3, 4), Vector2(5, 0)]
	expect(scene.map_object_get(map, scene.map_object_add(map, pit)).points[1], [3, 4])
	var tile: Dictionary = scene.tileset_get_tile(tiles, 1)
	tile.frames = [{"at": [8, 0], "duration": 0.5}, {"duration": 1}]
	expect(scene.tileset_get_tile(tiles, scene.tileset_add_tile(tiles, tile)).frames[0].at, [8, 0])
	expect(scene.item_get_bounds(map), [[0, -16, 0], [32, 0, 0]])
	expect(scene.map_property_list(map, C.TSZ_MAP_PART_WHOLE, 0), ["music"])


func test_parts_and_lists_are_set_by_key() -> void:
	var scene := Scene.new()
	var map := scene.add_file("res://maps/field.tmx")
	expect(scene.set_values(map, {"name": "Lake", "fill": "sand", "tint": Color.red}, "layers[2]"), true)
	expect([scene.get_terrain(map, 0, 0), scene.get_value(map, "layers[2].tint")], ["sand", Color.red])
	expect([scene.set_value(map, "layers[2].visible", false), scene.get_terrain(map, 0, 0)], [true, "grass"])
	var fire := scene.add_object(C.TSZ_KIND_BEAM_MATERIAL, {"strands": 5})
	var beam := scene.add_item({"type": "beam", "points": [], "material": fire})
	expect([scene.set_value(beam, "points", [Vector2(), Vector2(3, 4)]), scene.get_length(beam)], [true, 5])
	expect([scene.set_value(beam, "style", "tube"), scene.get_value(beam, "strands")], [true, 5])
	expect([scene.get_value(fire, "style"), scene.get_default(beam, "scale")], ["ribbon", Vector3.ONE])
	expect([scene.set_value(0, "zoom", 3), scene.get_value(0, "camera.zoom")], [true, 3])


func test_limits_and_the_options_of_a_load_hold() -> void:
	var small := Scene.new({"memory_limit": 20000})
	expect([small.image_create(1, 1, [[0, 0, 0, 0]]) != null, small.image_create(99, 99, [])], [true, null])
	expect([small.add_item({"type": "tilemap", "file": "maps/field.tmx"}), "20000" in small.error], [0, true])
	var scene := Scene.new()
	scene.load_options = {"root": "res://maps"}
	expect([scene.open("res://maps/field.tmx"), "outside the root" in scene.error], [false, true])
	expect(scene.open("res://maps/field.tmx", {"root": "res://", "memory_limit": 500}), false)
	expect("memory_limit" in scene.error, true)
	expect([scene.open("res://stale.json", {"root": "res://"}), "Gone" in scene.get_warnings()], [true, true])
	var file := File.new()
	expect(file.open("user://cyrillic.csv", File.WRITE), OK)
	file.store_buffer(PoolByteArray([235, 229, 241, 44, 235, 229, 241]))
	file.close()
	scene = Scene.new()
	expect(scene.get_terrain(scene.add_file("user://cyrillic.csv", {"encoding": "cp1251"}), 0, 0), "лес")


func test_a_renderer_takes_its_options_and_warms_up() -> void:
	for row in [[{}, true], [{"memory_limit": 200}, false]]:
		var node := new_field(Tsuzura2D)
		node.scene.renderer_options = row[0]
		node.view_cache = false
		node.warm_up()
		stage.add_child(node)
		var picture: Image = yield(capture(), "completed")
		picture.lock()
		expect(picture.get_pixel(4, 14).g > 0.6, row[1])
		node.free()


func test_a_refused_call_leaves_a_message() -> void:
	var scene := Scene.new()
	var beam := scene.add_item({"type": "beam", "points": [[0, 0], [1, 0]]})
	for row in [["lyft", 1], ["lift", "high"], ["lift", NAN], ["order", 0.5], ["position", [1]]]:
		expect([scene.set_value(beam, row[0], row[1]), row[0] in scene.error], [false, true])
	expect([scene.set_value(0, "y_axis", "left"), "down" in scene.error], [false, true])
	expect([scene.open("res://absent.json"), "absent.json" in scene.error], [false, true])
	expect([scene.add_item({"type": "beam", "point": []}), "points" in scene.error], [0, true])
	expect([scene.destroy(beam), scene.set_path(beam, []), scene.get_frame(beam, 0)], [true, false, null])


func test_an_image_that_is_only_there_as_an_imported_texture_is_found() -> void:
	expect(ResourceSaver.save("res://imported.res", field_texture()), OK)
	var import := ConfigFile.new()
	import.set_value("remap", "importer", "texture")
	import.set_value("remap", "type", "ImageTexture")
	import.set_value("remap", "path", "res://imported.res")
	expect(import.save("res://exported.png.import"), OK)
	var terrains := {".": {"image": "exported.png", "layout": "1x1"}}
	var map := {"type": "tilemap", "tile_size": 8, "terrains": terrains, "layers": [{"rows": ["."]}]}
	expect(Scene.new().add_item(map) != 0, true)
