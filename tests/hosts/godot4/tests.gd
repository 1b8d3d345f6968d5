# The oracle is Godot itself, which draws the same tiles as a sprite or a quad.
extends SceneTree

const FIELD = "res://maps/field.tmx"
const GRASS = Color8(40, 160, 60)
const SAND = Color8(200, 170, 90)

var stage: SubViewport


func _initialize() -> void:
	await process_frame
	var wanted := OS.get_cmdline_user_args()
	for method in get_method_list():
		if method.name.begins_with("test_") and (wanted.is_empty() or wanted[0] in method.name):
			print(method.name)
			stage = add_stage(root)
			await call(method.name)
			await process_frame
			stage.free()
	root.add_child(new_field(Tsuzura2D))  # still there at the exit
	await capture(root)
	print("all tests ran")
	quit()


func add_stage(parent: Node) -> SubViewport:
	var viewport := SubViewport.new()
	viewport.size = Vector2i(96, 64)
	viewport.own_world_3d = parent == root
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	viewport.canvas_item_default_texture_filter = Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	parent.add_child(viewport)
	return viewport


func expect(actual: Variant, expected: Variant) -> void:
	if str(actual) != str(expected):
		print("FAILED: %s is not %s" % [actual, expected])


# What the very next frame shows.
func capture(viewport: Viewport = stage) -> Image:
	await process_frame
	return viewport.get_texture().get_image()


func is_near(first: Color, second: Color) -> bool:
	return Vector3(first.r - second.r, first.g - second.g, first.b - second.b).length() < 7.0 / 255


func expect_pixel(at: Vector2i, expected: Color, viewport: Viewport = stage) -> void:
	var actual := (await capture(viewport)).get_pixelv(at)
	expect(expected if is_near(actual, expected) else actual, expected)


func new_field(node_class: Script) -> Node:
	var node: Node = node_class.new()
	node.set("items/tilemap/filter", "nearest")
	node.file = FIELD
	return node


# The image of the tiles, twice, is the picture of the map.
func field_texture() -> Texture2D:
	var tiles := Image.new()
	tiles.load_png_from_buffer(FileAccess.get_file_as_bytes("res://art/tiles.png"))
	var field := Image.create_empty(32, 16, false, tiles.get_format())
	for y in [0, 8]:
		field.blit_rect(tiles, Rect2i(0, 0, 32, 8), Vector2i(0, y))
	return ImageTexture.create_from_image(field)


func add_pair_2d(parent: Node) -> Array:
	var sprite := Sprite2D.new()
	sprite.texture = field_texture()
	sprite.centered = false
	var pair := [new_field(Tsuzura2D), sprite]
	pair.map(parent.add_child)
	return pair


# `move` changes something before each of our frames, so a picture that lags by a frame fails.
func compare_while_moving(pair: Array, allowed: int, move: Callable, viewport: Viewport = stage) -> void:
	for step in 3:
		move.call(step)
		var pictures := []
		for shown in pair:
			for node in pair:
				node.visible = node == shown
			pictures.append(await capture(viewport))
		var different := 0
		var lit := 0
		for y in pictures[1].get_height():
			for x in pictures[1].get_width():
				different += int(not is_near(pictures[0].get_pixel(x, y), pictures[1].get_pixel(x, y)))
				lit += int(pictures[1].get_pixel(x, y) != pictures[1].get_pixel(0, 0))
		expect([maxi(different, allowed), lit > 200], [allowed, true])


func test_drawing_in_2d_follows_the_transform_the_camera_and_the_viewports_size() -> void:
	var parent := Node2D.new()
	parent.transform = Transform2D(0.3, Vector2(14, 6))
	var camera := Camera2D.new()
	[parent, camera].map(stage.add_child)
	await compare_while_moving(add_pair_2d(parent), 8, func(step):
		stage.size = Vector2i(96 - 8 * step, 64)
		camera.position = Vector2(30.1 + 4 * step, 20.1)
		camera.zoom = Vector2.ONE * (1.3 + step * 0.2))


func test_a_stretched_window_and_a_canvas_layer_are_followed() -> void:
	var layer := CanvasLayer.new()
	layer.offset = Vector2(4, 6)
	root.add_child(layer)
	root.content_scale_size = Vector2i(40, 32)
	await compare_while_moving(add_pair_2d(layer), 0, func(step):
		root.content_scale_mode = Window.CONTENT_SCALE_MODE_VIEWPORT if step else Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
		root.snap_2d_transforms_to_pixel = step == 2, root)
	root.content_scale_mode = Window.CONTENT_SCALE_MODE_DISABLED
	layer.free()


func test_modulate_fades_and_tints_as_it_does_a_sprite() -> void:
	var backdrop := ColorRect.new()
	backdrop.color = Color(0.2, 0.5, 0.2)
	backdrop.size = stage.size
	var parent := Node2D.new()
	parent.position = Vector2(2, 2)
	[backdrop, parent].map(stage.add_child)
	await compare_while_moving(add_pair_2d(parent), 0, func(step):
		parent.modulate.a = 0.6 if step > 0 else 1.0
		for child in parent.get_children():
			child.modulate = Color(1, 0.8, 1, 0.5)
			child.self_modulate = Color(1, 0.5, 1, 0.7) if step == 2 else Color.WHITE)


func test_drawing_in_3d_follows_the_transform_and_the_camera() -> void:
	var parent := Node3D.new()
	parent.transform = Transform3D(Basis(Vector3.UP, 0.3), Vector3(1, 2, 3))
	var quad := MeshInstance3D.new()
	quad.mesh = QuadMesh.new()
	quad.mesh.size = Vector2(32, 16)
	quad.position = Vector3(16, -8, 0)
	quad.mesh.material = StandardMaterial3D.new()
	quad.mesh.material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	quad.mesh.material.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST
	quad.mesh.material.albedo_texture = field_texture()
	var pair := [new_field(Tsuzura3D), quad]
	var camera := Camera3D.new()
	pair.map(parent.add_child)
	[parent, camera].map(stage.add_child)
	await compare_while_moving(pair, 12, func(step):
		camera.look_at_from_position(Vector3(5 + 4 * step, 3, 30), Vector3(16, -8, 0))
		camera.keep_aspect = Camera3D.KEEP_WIDTH if step == 1 else Camera3D.KEEP_HEIGHT
		camera.size = 40
		camera.projection = Camera3D.PROJECTION_ORTHOGONAL if step == 2 else Camera3D.PROJECTION_PERSPECTIVE)


func test_a_glow_shows_over_what_lies_behind_its_strand_and_nothing_else() -> void:
	var node := Tsuzura3D.new()
	node.scene.add_item({"type": "beam", "points": [[-9, 0, -5], [9, 0, -5]], "strands": 1, "radius": 0, "taper": 0,
			"width": 0.3, "glow": 1, "glow_width": 1.5, "pulse": 0, "colors": [Color.RED]})
	var wall := MeshInstance3D.new()  # black, as there is no light
	wall.mesh = QuadMesh.new()
	wall.mesh.size = Vector2(30, 30)
	wall.visible = false
	[node, wall, Camera3D.new()].map(stage.add_child)
	var glow := (await capture()).get_pixel(48, 36)
	expect(glow.r > 0.05, true)
	wall.visible = true
	for row in [[-7, glow], [-3, Color.BLACK]]:
		wall.position.z = row[0]
		await expect_pixel(Vector2i(48, 36), row[1])


# It shows a tile of sand.
func add_sorted_sprite(node: Node, y: float, more := {}) -> int:
	var keys := {"type": "sprite", "image": "art/tiles.png", "region": [8, 0, 8, 8], "position": [12, y], "y_sort": true}
	return node.scene.add_item(keys.merged(more))


func test_drawing_a_range_of_y_lets_godots_own_sprite_walk_among_ours() -> void:
	for row in [["down", 16], ["up", -16]]:
		var behind := Tsuzura2D.new()
		behind.scene.set_value(0, "y_axis", row[0])
		behind.last_order = 0
		add_sorted_sprite(behind, row[1])
		var hero := ColorRect.new()
		hero.color = Color.RED
		hero.size = Vector2(13, 30)
		var before := Tsuzura2D.new()
		before.scene_from = behind
		before.first_order = 0
		[behind, hero, before].map(stage.add_child)
		for step in [[15, SAND], [17, Color.RED]]:
			behind.last_y = step[0]
			before.first_y = step[0]
			await expect_pixel(Vector2i(11, 13), step[1])
			await expect_pixel(Vector2i(14, 13), SAND)
		for node in [before, hero, behind]:
			node.free()


func test_a_sprite_faces_the_camera_and_shares_depth_in_3d() -> void:
	var node := Tsuzura3D.new()
	var sprite := add_sorted_sprite(node, -4, {"facing": "camera"})
	var wall := MeshInstance3D.new()  # black, as there is no light
	wall.mesh = BoxMesh.new()
	wall.mesh.size = Vector3(1, 30, 30)
	var camera := Camera3D.new()
	[node, wall, camera].map(stage.add_child)
	camera.look_at_from_position(Vector3(30, 0, 0), Vector3())
	wall.position.x = 8
	await expect_pixel(Vector2i(48, 32), SAND)
	expect(node.scene.scene_move_sprites([sprite], [Vector3(4, -4, 0)]), true)
	await expect_pixel(Vector2i(48, 32), Color.BLACK)


func test_each_camera_of_a_split_screen_gets_its_own_picture() -> void:
	var node := new_field(Tsuzura3D)
	stage.add_child(node)
	var viewports := [stage, add_stage(stage), add_stage(stage)]
	for index in viewports.size():
		var camera := Camera3D.new()
		camera.position = Vector3(4 + 8 * index, -4, 2)
		viewports[index].add_child(camera)
	node.extra_cameras.append(viewports[1].get_camera_3d())
	for row in [[0, GRASS], [1, SAND], [2, Color.BLACK]]:
		await expect_pixel(Vector2i(48, 32), row[1], viewports[row[0]])


func test_drawing_shows_an_edit_and_a_node_may_leave_and_return() -> void:
	var node := new_field(Tsuzura2D)
	stage.add_child(node)
	var map: int = node.scene.list()[0]
	for row in [["sand", SAND], ["grass", GRASS]]:
		expect(node.scene.set_cell(map, 0, Vector2i(3, 1), row[0]), true)
		await expect_pixel(Vector2i(28, 12), row[1])
		expect([node.scene.get_terrain(map, Vector2i(3, 1)), node.scene.get_stats().draw_calls > 0], [row[0], true])
		stage.remove_child(node)
		await expect_pixel(Vector2i(28, 12), Color.BLACK)
		stage.add_child(node)
	expect(node.scene.list().size(), 1)


func test_a_pause_stops_the_clock_and_not_the_picture() -> void:
	var node := new_field(Tsuzura2D)
	stage.add_child(node)
	await capture()
	paused = true
	var time: float = node.scene.time
	node.position.x = -8
	await expect_pixel(Vector2i(4, 4), SAND)
	expect([node.scene.time, time > 0], [time, true])
	node.process_mode = Node.PROCESS_MODE_ALWAYS
	await capture()
	expect(node.scene.time > time, true)
	paused = false


func test_parameters_are_properties_that_a_packed_scene_keeps() -> void:
	var node := new_field(Tsuzura2D)
	stage.add_child(node)
	var opacity := "items/tilemap/layers/Ground/opacity"
	var info: Dictionary = node.get_property_list().filter(func(each): return each.name == opacity)[0]
	expect([info.type, info.hint_string.split_floats(","), node.get(opacity)], [TYPE_FLOAT, [0.0, 1.0, 0.001], 1.0])
	node.set(opacity, 0.5)
	node.set("items/tilemap/position", Vector3(5, 0, 0))
	node.set("items/tilemap/position", node.property_get_revert("items/tilemap/position"))
	var packed := PackedScene.new()
	packed.pack(node)
	var state := packed.get_state()
	var stored := range(state.get_node_property_count(0)).map(func(at): return str(state.get_node_property_name(0, at)))
	stored.sort()
	expect(stored, ["file", "items/tilemap/filter", opacity, "script"])
	node.free()
	stage.add_child(packed.instantiate())
	await expect_pixel(Vector2i(4, 4), GRASS * 0.5)


func write(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func test_a_changed_map_is_reloaded_and_a_broken_one_keeps_the_last_picture() -> void:
	var text := FileAccess.get_file_as_string(FIELD)
	write("res://maps/edited.tmx", text)
	var node := Tsuzura2D.new()
	node.reloads_in_game = true
	node.file = "res://maps/edited.tmx"
	var sharer := Tsuzura2D.new()
	sharer.scene_from = node
	sharer.position.y = 16
	[node, sharer].map(stage.add_child)
	node.set("items/tilemap/layers/Ground/opacity", 0.5)
	write(node.file, text.left(300))
	while node._get_configuration_warnings().is_empty():
		await process_frame
	expect("edited.tmx" in node._get_configuration_warnings()[0], true)
	await expect_pixel(Vector2i(4, 4), GRASS * 0.5)
	write(node.file, text.replace(">1,2", ">2,2").replace("<layer ", '<objectgroup id="9" name="New"/><layer '))
	await node.loaded
	await capture()
	for y in [4, 20]:
		await expect_pixel(Vector2i(4, y), SAND * 0.5)
	expect([node.scene.list().size(), node._get_configuration_warnings()], [1, []])
	node.file = ""
	await expect_pixel(Vector2i(4, 4), Color.BLACK)


func first_hit(from: Vector2, to: Vector2) -> Variant:
	await physics_frame
	await physics_frame
	var hit := stage.world_2d.direct_space_state.intersect_ray(PhysicsRayQueryParameters2D.create(from, to))
	await process_frame
	return Vector2i(hit.position.round()) if hit else null


func test_shapes_stop_a_ray_where_they_are_drawn() -> void:
	var node := Tsuzura2D.new()
	node.position = Vector2(100, 0)
	node.collision_enabled = true
	node.scene.set_value(0, "y_axis", "up")
	node.scene.add_item({"type": "shape", "outlines": [[[0, 10], [20, 10], [20, 30], [0, 30]]]})
	stage.add_child(node)
	expect(await first_hit(Vector2(110, 50), Vector2(110, -50)), Vector2i(110, -10))
	expect(await first_hit(Vector2(0, -20), Vector2(200, -20)), Vector2i(100, -20))
	node.collision_enabled = false
	expect(await first_hit(Vector2(110, 50), Vector2(110, -50)), null)


func test_fixtures_follow_a_carved_shape_and_leave_out_its_roads() -> void:
	var node := Tsuzura2D.new()
	node.position = Vector2(100, 0)
	node.scale = Vector2(10, 10)
	node.scene.set_value(0, "y_axis", "up")
	var paths := [1, 2].map(func(variant): return {open = true, nodes = [{at = [0, -variant], variant = variant}, [4, -variant]]})
	var shape := node.scene.add_item({type = "shape", outlines = [[[0, 1], [4, 1], [4, 5], [0, 5]]] + paths})
	stage.add_child(node)
	for body: PhysicsBody2D in [StaticBody2D.new(), AnimatableBody2D.new()]:
		body.transform = Transform2D(0.5, Vector2(7, 9))
		stage.add_child(body)
		var fixtures := node.scene.add_fixtures(body, shape, {node = node, paths = [2]})
		expect(await first_hit(Vector2(120, 50), Vector2(120, -99)), Vector2i(120, 20))
		expect(await first_hit(Vector2(120, 15), Vector2(120, -99)), Vector2i(120, -10))
		expect([node.scene.subtract_circle(shape, Vector2(2, 1), 0.5), fixtures.update()], [true, true])
		expect(await first_hit(Vector2(120, 15), Vector2(120, -99)), Vector2i(120, -15))
		fixtures.remove()
		expect(await first_hit(Vector2(120, 50), Vector2(120, -99)), null)
		node.scene.shape_add_ring(shape, [{at = [0, 1]}, {at = [4, 1]}, {at = [2, 4]}])
	node.collision_enabled = true
	expect(await first_hit(Vector2(120, 50), Vector2(120, -99)), Vector2i(120, -10))


func test_a_shape_follows_its_body() -> void:
	var node := Tsuzura2D.new()
	node.transform = Transform2D(0, Vector2(10, 10), 0, Vector2(100, 0))
	stage.add_child(node)
	for y_axis in ["up", "down"]:
		node.scene.set_value(0, "y_axis", y_axis)
		var flip := Vector2(1, -1 if y_axis == "up" else 1)
		var shape := node.scene.add_item(
				{type = "shape", position = [1, 2, 3], rotation = 90, scale = [-2, 1], outlines = [[[0, 0], [4, 0], [0, 1]]]})
		var body := CharacterBody2D.new()
		body.position = Vector2(7, 9)
		stage.add_child(body)
		var fixtures := node.scene.add_fixtures(body, shape, {node = node})
		var on_body := func(point: Vector2): return body.to_local(node.to_global(point * flip))
		var corners := Array(node.scene.get_polygons(shape)[0]).map(on_body)
		for step in 9:
			body.transform = Transform2D(step, Vector2(20 * step, -5))
			expect(fixtures.follow_body(), true)
			var moved := Array(node.scene.get_polygons(shape)[0]).map(on_body)
			expect(corners.all(func(corner): return moved.any(func(each): return each.distance_to(corner) < 0.01)), true)
		expect([corners.size(), node.scene.get_value(shape, "position").z], [3, 3.0])
		node.scene.destroy(shape)
		expect(fixtures.follow_body(), false)


func test_polygons_are_the_rings_without_the_roads() -> void:
	var scene := TsuzuraScene.new()
	var rings := [[[0, 0], [9, 0], [0, 9]], {open = true, nodes = [[0, 0], [5, 5]]}, [[1, 1], [2, 1], [2, 2], [1, 2]]]
	var shape := scene.add_item({type = "shape", position = [10, 0], outlines = rings})
	var found := {}
	for polygon in scene.get_polygons(shape):
		var corners := Array(polygon)
		found[corners.size()] = [corners.min(), corners.max(), (corners[1] - corners[0]).cross(corners[2] - corners[1]) > 0]
	found.sort()
	expect(found, {3: [Vector2(10, 0), Vector2(19, 0), true], 4: [Vector2(11, 1), Vector2(12, 2), false]})
	expect([scene.get_polygons(scene.add_item({type = "shape", outlines = []})), scene.error], [[], ""])


func test_a_prop_without_a_scale_has_its_full_size() -> void:
	var scene := TsuzuraScene.new()
	var shape := scene.add_item({type = "shape", outlines = [[[0, 0], [9, 0], [0, 9]]]})
	scene.shape_set_props(shape, [{at = Vector2(1, 1)}, {at = Vector2(2, 2), scale = 3}])
	expect(scene.shape_get_props(shape).map(func(prop): return prop.scale), [1.0, 3.0])


func test_tiles_and_solid_terrains_stop_a_ray() -> void:
	var box := '<objectgroup><object id="1" x="2" y="0" width="4" height="8"/></objectgroup>'
	write("res://maps/solid.tmx", FileAccess.get_file_as_string(FIELD).replace('type="grass">', 'type="grass">' + box))
	var node := Tsuzura2D.new()
	node.file = "res://maps/solid.tmx"
	node.scale = Vector2(2, 2)
	node.collision_enabled = true
	stage.add_child(node)
	expect(await first_hit(Vector2(-50, 20), Vector2(99, 20)), Vector2i(4, 20))
	expect(await first_hit(Vector2(99, 20), Vector2(-50, 20)), Vector2i(12, 20))
	node.solid_terrains = ["sand", "lava"]
	expect(await first_hit(Vector2(99, 20), Vector2(-50, 20)), Vector2i(32, 20))
	node.scene.set_cell(node.scene.list()[0], 0, Vector2i(3, 1), "sand")
	node.update_collision()
	expect(await first_hit(Vector2(99, 20), Vector2(-50, 20)), Vector2i(64, 20))


func test_the_manuals_example_draws_a_map_and_a_beam() -> void:
	stage.add_child(load("res://example.gd").new())
	await expect_pixel(Vector2i(4, 14), GRASS)
	var picture := await capture()
	expect(range(20).any(func(row): return picture.get_pixel(40, row).v > 0.3), true)


func test_items_are_described_changed_and_measured() -> void:
	var scene := TsuzuraScene.new()
	var beam := scene.add_item({type = "beam", name = "link", points = [Vector2(), Vector2(1, 0)], tint = Color.RED})
	expect([scene.find("link"), scene.find("other"), scene.get_value(beam, "tint")], [beam, 0, Color.RED])
	expect([scene.set_path(beam, PackedVector2Array([Vector2(), Vector2(3, 4)])), scene.beam_get_length(beam)], [true, 5.0])
	expect(scene.set_value(beam, "points", [Vector3(), Vector3(0, 0, -8)]), true)
	expect([scene.set_value(beam, "position", Vector3(1, 2, 3)), scene.get_default(beam, "scale")], [true, Vector3.ONE])
	expect(scene.get_frame(beam, 2).is_equal_approx(Transform3D(Basis(), Vector3(1, 2, 1))), true)
	expect([scene.set_value(beam, "style", "tube"), scene.get_value(beam, "style")], [true, "tube"])
	expect([scene.set_value(beam, "colors", [Color.RED, Color.BLUE]), scene.set_value(0, "camera.zoom", 3)], [true, true])
	expect(scene.get_value(beam, "colors"), PackedColorArray([Color.RED, Color.BLUE]))
	var land := scene.add_item({"type": "terrain", "height": 0.0001, "position": Vector3(0, 7, 0)})
	expect([roundi(scene.get_height(land, 3, 4)), scene.destroy(beam), scene.list()], [7, true, [land]])


func test_every_call_has_a_method() -> void:
	var scene := TsuzuraScene.new()
	var map := scene.add_file(FIELD)
	expect([scene.find_cell(map, Vector2(17, -9)), scene.get_value(map, "layers")], [Vector2i(2, 1), 2])
	expect(scene.tilemap_set_cells(map, 0, 1, 0, 2, 1, PackedInt32Array([4, 3])), true)
	expect(scene.tilemap_get_cells(map, 0, 0, 0, 4, 1), [1, 4, 3, 4])
	var pit: Dictionary = scene.map_object_get(map, scene.map_object_find(map, "pit"))
	pit.merge({"name": "ямa", "points": [Vector2(1, 2), Vector2(3, 4), Vector2(5, 0)]}, true)
	pit = scene.map_object_get(map, scene.map_object_add(map, pit))
	expect([pit.name, pit.points[1]], ["ямa", [3.0, 4.0]])
	expect(scene.map_property_list(map, TsuzuraScene.TSZ_MAP_PART_WHOLE, 0), ["music"])


func test_images_cross_and_a_saved_scene_opens_again() -> void:
	var scene := TsuzuraScene.new()
	var pixels := field_texture().get_image()
	var image := scene.add_image(pixels)
	pixels.fill(Color.RED)
	expect([scene.set_image(image, pixels), scene.object_set_name(image, "red")], [true, true])
	expect(scene.set_image(image, Image.create_empty(16, 32, false, Image.FORMAT_RGB8)), false)
	scene.add_file(FIELD)
	var again := TsuzuraScene.new()
	expect([scene.save("res://saved.json"), again.open("res://saved.json"), again.list().size()], [true, true, 1])
	expect(again.get_image(again.find("red", scene.TSZ_KIND_IMAGE)).get_pixel(31, 15), Color.RED)


func test_drawing_samples_a_texture_of_godots() -> void:
	var node := Tsuzura2D.new()
	var pixels := Image.create_empty(2, 2, false, Image.FORMAT_RGBA8)
	var image: int = node.scene.add_image(pixels)
	node.scene.add_item({"type": "shape", "outlines": [[[0, 0], [40, 0], [0, 40]]], "design": {"layers": [{"image": image}]}})
	pixels.fill(SAND)
	node.scene.bind_texture(image, ImageTexture.create_from_image(pixels))
	stage.add_child(node)
	await expect_pixel(Vector2i(8, 8), SAND)


func test_tints_and_shaders_arrive_from_the_headers() -> void:
	var node := new_field(Tsuzura2D)
	stage.add_child(node)
	node.set("items/tilemap/tint", Color.YELLOW)
	await expect_pixel(Vector2i(4, 4), GRASS * Color.YELLOW)
	var text := "uniform vec3 add; vec4 tsz_shade(tsz_surface s) { return s.color + vec4(add, 0.0); }"
	var map: int = node.scene.list()[0]
	expect(node.scene.set_value(map, "shader", {"text": text}), true)
	expect(node.scene.shader_set_uniform(node.scene.get_value(map, "shader"), "add", [0, 0, 1]), true)
	await expect_pixel(Vector2i(4, 4), Color(GRASS.r, GRASS.g, 1))


func test_limits_hold_and_a_refused_call_leaves_a_message() -> void:
	var small := TsuzuraScene.new({"memory_limit": 20000})
	expect([small.add_file(FIELD), "20000" in small.error], [0, true])
	var scene := TsuzuraScene.new()
	expect([scene.open(FIELD, {"root": "res://maps"}), "outside the root" in scene.error], [false, true])
	expect([scene.open("res://absent.json"), "absent.json" in scene.error], [false, true])
	var beam := scene.add_item({"type": "beam", "points": [[0, 0], [1, 0]]})
	for row in [["lyft", 1], ["lift", "high"], ["lift", NAN], ["order", 0.5], ["position", [1]]]:
		expect([scene.set_value(beam, row[0], row[1]), row[0] in scene.error], [false, true])
	expect([scene.set_path(beam, [1, 2]), "points" in scene.error], [false, true])
	expect([scene.destroy(beam), scene.set_path(beam, []), scene.get_frame(beam, 0)], [true, false, null])
