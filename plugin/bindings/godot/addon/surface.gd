# The textures that one node's draws go into, and the way from the game's thread to the render thread.
extends Reference

const C = preload("constants.gd")
const Driver = preload("driver.gd")

var scene
var size := Vector2()
var colors := []
var depths := []

var _driver: Driver
var _format: int
var _layer_count: int
# A material is used as a mailbox, because its parameters travel in the VisualServer's queue. So a frame's draws
# arrive together with Godot's own changes for that frame, however far ahead the game's thread is.
var _mailbox := VisualServer.material_create()
var _defined := []  # the depth textures that have their storage; the render thread's
var _last_error := ""


func _init(tree: SceneTree, drawn_scene, format: int, layer_count: int) -> void:
	scene = drawn_scene
	_format = format
	_layer_count = layer_count
	if not tree.has_meta("tsuzura"):
		tree.set_meta("tsuzura", Driver.new())
	_driver = tree.get_meta("tsuzura")
	VisualServer.material_set_param(_mailbox, "frame", null)
	_driver.add(self)


func close() -> void:
	_driver.remove(self)
	VisualServer.free_rid(_mailbox)


func _create_texture(texture_size: Vector2, format: int) -> ImageTexture:
	var image := Image.new()
	image.create(int(texture_size.x), int(texture_size.y), false, format)
	var texture := ImageTexture.new()
	texture.create_from_image(image, 0)
	return texture


# Gives true if there are new textures.
func resize(new_size: Vector2) -> bool:
	new_size = Vector2(max(floor(new_size.x), 1), max(floor(new_size.y), 1))
	if new_size == size:
		return false
	size = new_size
	colors = []
	depths = []
	for _layer in _layer_count:
		colors.append(_create_texture(size, _format))
		depths.append(_create_texture(Vector2.ONE, Image.FORMAT_RGBA8))  # the library makes it a depth texture
	return true


# Each of `passes` is [view flags, hidden kinds, the colour's layer, the depth's layer].
func request(node: Node, camera: Array, passes: Array) -> void:
	var draws := []
	var flags := 0 if node.view_cache else C.TSZ_VIEW_NO_CACHE
	for each in passes:
		draws.append([each[0] | flags, each[1], colors[each[2]].get_rid(), depths[each[3]].get_rid()])
	var view := [size.x, size.y, camera, scene.time, [node.first_order, node.last_order]]
	VisualServer.material_set_param(_mailbox, "frame", [view, draws, node._warms_up])
	node._warms_up = false


# On the render thread. Gives true if it drew.
func draw(native, renderer: int, same_frame: bool) -> bool:
	var frame = VisualServer.material_get_param(_mailbox, "frame")
	if not frame:
		return false
	VisualServer.material_set_param(_mailbox, "frame", null)
	for each in frame[1]:
		var flags: int = each[0] | C.TSZ_VIEW_FLIP_Y | (C.TSZ_VIEW_SAME_FRAME if same_frame else 0)
		if not each[3] in _defined:
			flags |= C.TSZ_VIEW_ALLOCATE_DEPTH
			_defined = ([each[3]] + _defined).slice(0, _layer_count - 1)
		var textures := [VisualServer.texture_get_texid(each[2]), VisualServer.texture_get_texid(each[3])]
		var arguments: Array = [renderer] + frame[0] + [flags, each[1]] + textures + [frame[2]]
		var error: String = native.run("renderer_draw", arguments)
		if error and error != _last_error:
			push_error("tsuzura: " + error)
			_last_error = error
		same_frame = true
	return true
