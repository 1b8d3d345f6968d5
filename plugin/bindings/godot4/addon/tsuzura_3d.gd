@tool
class_name Tsuzura3D
extends Node3D
## Draws a [TsuzuraScene] among 3D nodes, under its own transform.

## The file was loaded, at first or again. After a reload all handles are new, and what scripts had added is gone.
signal loaded

const Document = preload("document.gd")
const Surface = preload("surface.gd")
const Overlay = preload("overlay.gd")

const EDITOR_VIEWPORTS = 4

## A scene file or a map. It is opened when the node first enters the tree, and another one replaces the scene's content.
@export_custom(PROPERTY_HINT_FILE, Document.FILTER) var file := "":
	set(value):
		if value != file:
			file = value
			_document.reload(false)
## Draws that node's scene in place of its own, for example with other orders.
@export var scene_from: Tsuzura3D
@export var first_order := -2147483648
@export var last_order := 2147483647
## A local y that cuts [member first_order]: of its y-sorted content, only what stands in front is drawn.
@export var first_y := -INF
## The same for [member last_order], of which only what stands at this y or behind it is drawn.
@export var last_y := INF
@export_flags_3d_render var layers := 1
## Cameras that see the scene besides that of the node's own viewport, as in a split screen.
@export var extra_cameras: Array[Camera3D] = []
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

var _document := Document.new(self, "up")
var _overlays := {}  # by camera


## Loads the file again. If that fails, the scene stays as it is.
func reload() -> bool:
	return _document.reload(true)


func _get(property: StringName) -> Variant:
	return _document.get_property(property)


func _set(property: StringName, value: Variant) -> bool:
	return _document.set_property(property, value)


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
	if what == NOTIFICATION_EXIT_TREE:
		_overlays.clear()
	elif what == NOTIFICATION_VISIBILITY_CHANGED or what == NOTIFICATION_TRANSFORM_CHANGED:
		_document.redraw()


func _scene_changed() -> void:
	set_notify_transform(true)


func _list_cameras() -> Array:
	var cameras := [get_viewport().get_camera_3d()] + extra_cameras
	if Engine.is_editor_hint():
		var editor := Engine.get_singleton("EditorInterface")  # an exported game cannot name it
		cameras = range(EDITOR_VIEWPORTS).map(func(index): return editor.get_editor_viewport_3d(index).get_camera_3d())
	return cameras.filter(_is_seen_by)


func _is_seen_by(camera: Variant) -> bool:
	if not is_instance_valid(camera) or not camera.is_inside_tree() or not camera.cull_mask & layers:
		return false
	var size := Surface.size_of(camera.get_viewport())
	return size.x > 0 and size.y > 0


# Just before each frame, when every node and camera has moved.
func _draw_scene() -> void:
	var placement := get_global_transform_interpolated()
	var cameras := _list_cameras() if is_visible_in_tree() and placement.basis.determinant() != 0 else []
	var overlays := {}
	var eyes := []
	for camera: Camera3D in cameras:
		var id := camera.get_instance_id()
		overlays[id] = _overlays[id] if _overlays.has(id) else Overlay.new(get_world_3d())
		var eye := placement.affine_inverse() * camera.get_camera_transform().origin
		eyes.append([eye.x, eye.z])
	_overlays = overlays
	_document.is_streaming = not eyes.is_empty() and scene._stream(self, eyes)
	for id: int in _overlays:
		_overlays[id].draw(self, placement, instance_from_id(id))
