@tool
class_name Tsuzura2D
extends Node2D
## Draws a [TsuzuraScene] among 2D nodes, under its own transform and the viewport's camera.

## The file was loaded, at first or again. After a reload all handles are new, and what scripts had added is gone.
signal loaded

const Document = preload("document.gd")
const Surface = preload("surface.gd")
const Collision = preload("collision.gd")

## A scene file or a map. It is opened when the node first enters the tree, and another one replaces the scene's content.
@export_custom(PROPERTY_HINT_FILE, Document.FILTER) var file := "":
	set(value):
		if value != file:
			file = value
			_document.reload(false)
## Draws that node's scene in place of its own, for example with other orders.
@export var scene_from: Tsuzura2D
@export var first_order := -2147483648
@export var last_order := 2147483647
## A local y that cuts [member first_order]: of its y-sorted content, only what stands in front is drawn.
@export var first_y := -INF
## The same for [member last_order], of which only what stands at this y or behind it is drawn.
@export var last_y := INF
## Fills the viewport with what the scene's own camera sees, in 2D or 3D, and ignores all transforms.
@export var use_scene_camera := false
@export_group("Collision")
## Gives the node a StaticBody2D with the outlines of its shapes, its tiles' own collision shapes and its solid terrains.
@export var collision_enabled := false:
	set(value):
		collision_enabled = value
		_scene_changed()
## The names of the terrains whose cells are solid.
@export var solid_terrains: PackedStringArray:
	set(value):
		solid_terrains = value
		_scene_changed()
@export_flags_2d_physics var collision_layer := 1:
	set(value):
		collision_layer = value
		_scene_changed()
@export_group("Updates")
## Loads the file again when it, or one that it names, changes while the game runs. The editor always does.
@export var reloads_in_game := false
## Runs the scene's clock in the editor, which then never rests.
@export var animates_in_editor := false
## Makes all the terrain in view before each frame, for screenshots and loading screens.
@export var waits_for_terrain := false
## Keeps still 2D content in textures, which is faster and takes GL memory.
@export var view_cache := true

## What the node draws. Nodes may share one.
var scene: TsuzuraScene:
	get:
		return (scene_from if is_instance_valid(scene_from) else self)._document.scene
	set(value):
		_document.scene = value

var _document := Document.new(self, "down")
var _surface := Surface.new()
var _picture: RID
var _blending := CanvasItemMaterial.new()
var _body: StaticBody2D
var _body_is_dirty := false


## Loads the file again. If that fails, the scene stays as it is.
func reload() -> bool:
	return _document.reload(true)


func _get(property: StringName) -> Variant:
	return _document.get_property(property)


func _set(property: StringName, value: Variant) -> bool:
	var is_ours := _document.set_property(property, value)
	if is_ours:
		_scene_changed()
	return is_ours


func _get_property_list() -> Array[Dictionary]:
	return _document.inspector.list_properties()


func _property_can_revert(property: StringName) -> bool:
	return _document.get_original(property) != null


func _property_get_revert(property: StringName) -> Variant:
	return _document.get_original(property)


func _get_configuration_warnings() -> PackedStringArray:
	return _document.get_warnings()


func _notification(what: int) -> void:
	_document.notify(what)
	match what:
		NOTIFICATION_ENTER_TREE:
			_blending.blend_mode = CanvasItemMaterial.BLEND_MODE_PREMULT_ALPHA
			_picture = RenderingServer.canvas_item_create()
			RenderingServer.canvas_item_set_parent(_picture, get_canvas_item())
			RenderingServer.canvas_item_set_material(_picture, _blending.get_rid())
			RenderingServer.canvas_item_set_draw_index(_picture, -1)
			RenderingServer.canvas_item_set_default_texture_filter(
					_picture, RenderingServer.CANVAS_ITEM_TEXTURE_FILTER_NEAREST)
		NOTIFICATION_READY:
			_update_dirty_body()
		NOTIFICATION_EXIT_TREE:
			RenderingServer.free_rid(_picture)
			_surface = Surface.new()


# ---- Collision ----


## Makes the collision shapes again, after a script has changed the scene. Gives the body, or null if there is none.
func update_collision() -> StaticBody2D:
	_body_is_dirty = false
	if collision_enabled and not _body:
		_body = StaticBody2D.new()
		add_child(_body, false, INTERNAL_MODE_BACK)
	if _body:
		_body.collision_layer = collision_layer
		Collision.fill(_body, Collision.list_outlines(scene, solid_terrains) if collision_enabled else [])
	return _body if collision_enabled else null


func _update_dirty_body() -> void:
	if _body_is_dirty and is_inside_tree():
		update_collision()


func _scene_changed() -> void:
	if not _body_is_dirty and is_node_ready():
		_update_dirty_body.call_deferred()
	_body_is_dirty = true


# ---- Drawing ----


func _camera_of_scene(size: Vector2i) -> Array:
	var camera: Array = scene._checked(TsuzuraNative.scene_aim_view(scene._pointer, size.x, size.y), [])
	_document.is_streaming = not camera.is_empty() and scene._stream(self, [[camera[0], camera[2]]])
	return camera


# The picture is upright under either y axis.
func _y_sign() -> float:
	return -1.0 if scene.scene_get_settings().y_axis == scene.TSZ_Y_UP else 1.0


# In GDScript's own numbers, which unlike a Vector2's are doubles.
func _camera_from(to_screen: Transform2D, size: Vector2) -> Array:
	var x := to_screen.x
	var y := to_screen.y * _y_sign()
	var determinant := x.x * y.y - x.y * y.x
	var right := size.x / 2 - to_screen.origin.x
	var down := size.y / 2 - to_screen.origin.y
	return [
		(y.y * right - y.x * down) / determinant, (x.x * down - x.y * right) / determinant, 0,
		1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1,
		2 * x.x / size.x, -2 * x.y / size.y, 0, 0, 2 * y.x / size.x, -2 * y.y / size.y, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1,
	]


# Godot applies the modulates of this node and its parents to each channel alone. The picture's colours are
# premultiplied, so they must be scaled by those alphas too. The picture does not inherit `self_modulate`.
func _premultiplied_modulate() -> Color:
	var alpha := self_modulate.a
	var item: Node = self
	while item is CanvasItem:
		alpha *= item.modulate.a
		item = null if item.top_level else item.get_parent()
	return Color(self_modulate * alpha, self_modulate.a)


# Just before each frame, when every node and camera has moved.
func _draw_scene() -> void:
	var viewport := get_viewport()
	var size := Surface.size_of(viewport)
	var to_screen := (
		viewport.get_stretch_transform() * viewport.global_canvas_transform * get_global_transform_with_canvas()
	)
	RenderingServer.canvas_item_clear(_picture)
	if not is_visible_in_tree() or size.x < 1 or size.y < 1 or to_screen.determinant() == 0:
		return
	var camera := _camera_of_scene(size) if use_scene_camera else _camera_from(to_screen, size)
	if not camera:
		return
	_surface.resize(size, 1, 1 if use_scene_camera else 0)
	_surface.draw(self, camera, [[scene.TSZ_VIEW_CLEAR_TEXTURES, 0, 0, 0]], _y_sign())
	RenderingServer.canvas_item_set_light_mask(_picture, light_mask)
	# Unlike an item's own transform, this one is neither snapped to pixels nor interpolated.
	RenderingServer.canvas_item_add_set_transform(_picture, to_screen.affine_inverse())
	_surface.colors[0].draw(_picture, Vector2(), _premultiplied_modulate())
