# Draws a scene among 2D nodes, under its own transform and the viewport's Camera2D.
extends Node2D

const C = preload("constants.gd")
const Scene = preload("scene.gd")
const Surface = preload("surface.gd")

# Opened when the node first enters the tree.
export(String, FILE, "*.json,*.tmx,*.tmj,*.csv,*.tsv") var file := ""
# Several nodes with one scene and different ranges let sprites walk between its layers.
export var first_order := -2147483648
export var last_order := 2147483647
# Fills the viewport with what the scene's own camera sees, in 2D or 3D, and ignores all transforms.
export var use_scene_camera := false
# Makes all the terrain in view before each frame, for screenshots and loading screens.
export var waits_for_terrain := false
# Keeps still 2D content in textures, which is faster and takes GL memory.
export var view_cache := true

var scene := Scene.new()

var _surface: Surface
var _picture := VisualServer.canvas_item_create()
var _blending := CanvasItemMaterial.new()
var _opened := false
var _warms_up := false


func _init() -> void:
	scene.set_value(0, "y_axis", "down")
	_blending.blend_mode = CanvasItemMaterial.BLEND_MODE_PREMULT_ALPHA
	VisualServer.canvas_item_set_parent(_picture, get_canvas_item())
	VisualServer.canvas_item_set_material(_picture, _blending.get_rid())
	VisualServer.canvas_item_set_draw_index(_picture, -1)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			if file and not _opened:
				_opened = scene.open(file)
			set_process_internal(true)
		NOTIFICATION_INTERNAL_PROCESS:
			scene._advance(get_process_delta_time())
			# Timers run after every node and camera has moved.
			var status := get_tree().create_timer(-1).connect("timeout", self, "_request")
			assert(status == OK)
		NOTIFICATION_EXIT_TREE:
			_close()
		NOTIFICATION_PREDELETE:
			VisualServer.free_rid(_picture)


# Makes the next frame link every program that the scene can need, so that no later one stalls.
func warm_up() -> void:
	_warms_up = true


func _close() -> void:
	if _surface:
		VisualServer.canvas_item_clear(_picture)
		_surface.scene._stop_streaming(self)
		_surface.close()
		_surface = null


func _camera_of_scene(size: Vector2) -> Array:
	var camera: Array = scene._run("scene_aim_view", [size.x, size.y], [])
	if camera:
		scene._stream(self, camera[0], camera[2], waits_for_terrain)
	return camera


func _camera_from(to_screen: Transform2D, size: Vector2) -> Array:
	if scene.get_value(0, "y_axis") == "up":
		to_screen.y = -to_screen.y
	var x := to_screen.x
	var y := to_screen.y
	# In GDScript's own numbers, which unlike a Vector2's are doubles.
	var determinant: float = x.x * y.y - x.y * y.x
	var right: float = size.x / 2 - to_screen.origin.x
	var down: float = size.y / 2 - to_screen.origin.y
	var origin := [(y.y * right - y.x * down) / determinant, (x.x * down - x.y * right) / determinant, 0]
	var view := [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
	var x_column := [2 * x.x / size.x, -2 * x.y / size.y, 0, 0]
	var y_column := [2 * y.x / size.x, -2 * y.y / size.y, 0, 0]
	return origin + view + x_column + y_column + [0, 0, 0, 0, 0, 0, 0, 1]


# Godot applies the modulates of this node and its parents to each channel alone. The picture's colours are
# premultiplied, so they must be scaled by those alphas too. The picture does not inherit `self_modulate`.
func _premultiplied_modulate() -> Color:
	var alpha := self_modulate.a
	var item: Node = self
	while item is CanvasItem:
		alpha *= item.modulate.a
		item = null if item.is_set_as_toplevel() else item.get_parent()
	return Color(self_modulate.r * alpha, self_modulate.g * alpha, self_modulate.b * alpha, self_modulate.a)


func _request() -> void:
	if not is_inside_tree() or not is_visible_in_tree():
		return
	var to_screen := get_viewport_transform() * get_global_transform()
	if to_screen.x.cross(to_screen.y) == 0:
		return
	if _surface and _surface.scene != scene:
		_close()
	if not _surface:
		_surface = Surface.new(get_tree(), scene, Image.FORMAT_RGBA8, 1)
	if _surface.resize(get_viewport().size):
		VisualServer.canvas_item_clear(_picture)
		_surface.colors[0].draw(_picture, Vector2())
	VisualServer.canvas_item_set_transform(_picture, to_screen.affine_inverse())
	VisualServer.canvas_item_set_self_modulate(_picture, _premultiplied_modulate())

	var size := _surface.size
	var camera := _camera_of_scene(size) if use_scene_camera else _camera_from(to_screen, size)
	if camera:
		_surface.request(self, camera, [[C.TSZ_VIEW_CLEAR_TEXTURES, 0, 0, 0]])
