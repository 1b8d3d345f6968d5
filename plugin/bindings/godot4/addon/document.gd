# What the 2D and the 3D node have in common: the life of their file, their clock, and their warnings.
@tool
extends RefCounted

const Files = preload("files.gd")
const Inspector = preload("inspector.gd")
const Renderer = preload("renderer.gd")

const FILTER = "*.json,*.tmx,*.tmj,*.world,*.ldtk,*.svg,*.xlsx,*.csv,*.tsv"
const SETTING = "rendering/renderer/rendering_method"
const WRONG_RENDERER = (
	"tsuzura draws only with the Compatibility renderer. In Project Settings, set %s to gl_compatibility." % SETTING
)
const POLL_MILLISECONDS = 500

var scene: TsuzuraScene:
	get:
		if not scene:
			scene = TsuzuraScene.new()
			scene.set_value(0, "y_axis", _y_axis)
		return scene
var inspector := Inspector.new()
var is_streaming := false

var _node: Node
var _y_axis: String
var _is_open := false
var _problems := ""
var _next_poll := 0


# The editor stores a file that Godot knows by its UID.
static func path_of(file: String) -> String:
	var id := ResourceUID.text_to_id(file) if file.begins_with("uid://") else ResourceUID.INVALID_ID
	return ResourceUID.get_id_path(id) if ResourceUID.has_id(id) else file


func _init(node: Node, y_axis: String) -> void:
	_node = node
	_y_axis = y_axis


func notify(what: int) -> void:
	match what:
		Node.NOTIFICATION_ENTER_TREE:
			if not _is_open:
				_is_open = true
				_finish_loading(_load_into(scene))
			if Renderer.is_supported():
				RenderingServer.frame_pre_draw.connect(_node._draw_scene)
			elif not Engine.is_editor_hint() and DisplayServer.get_name() != "headless":
				push_warning(WRONG_RENDERER)
			_node.set_process_internal(true)
		Node.NOTIFICATION_INTERNAL_PROCESS:
			_process(_node.get_process_delta_time())
		Node.NOTIFICATION_EXIT_TREE:
			if Renderer.is_supported():
				RenderingServer.frame_pre_draw.disconnect(_node._draw_scene)
			_node.scene._stop_streaming(_node)


func _process(delta: float) -> void:
	var in_editor := Engine.is_editor_hint()
	var animates: bool = not in_editor or _node.animates_in_editor
	if animates:
		_node.scene._advance(delta)
	if animates or is_streaming:
		redraw()
	if (in_editor or _node.reloads_in_game) and Time.get_ticks_msec() >= _next_poll:
		_next_poll = Time.get_ticks_msec() + POLL_MILLISECONDS
		if Files.any_changed(scene._watched):
			reload(true)


# The editor, and a game in low processor mode, draw a frame only when the RenderingServer has seen a change.
func redraw() -> void:
	if OS.low_processor_usage_mode:
		RenderingServer.set_default_clear_color(RenderingServer.get_default_clear_color())


func _load_into(target: TsuzuraScene) -> bool:
	target._watches = Engine.is_editor_hint() or _node.reloads_in_game
	var loaded: bool = not _node.file or target.open(path_of(_node.file))
	_problems = "" if not _node.file else target.get_warnings() if loaded else target.error
	return loaded


# A file that is half saved, or has a mistake in it, leaves the last good picture if `keeps_last` is set.
func reload(keeps_last: bool) -> bool:
	if not _is_open:
		return false
	var fresh := scene._create_alike()
	fresh.set_value(0, "y_axis", _y_axis)
	var loaded := _load_into(fresh)
	scene._watched = fresh._watched
	scene.error = fresh.error
	if loaded or not keeps_last:
		scene._take_over(fresh)
		_finish_loading(loaded)
	_node.update_configuration_warnings()
	return loaded


func _finish_loading(loaded: bool) -> void:
	inspector.attach(scene)
	_node._scene_changed()
	_node.notify_property_list_changed()
	redraw()
	if loaded and _node.file:
		_node.loaded.emit()


func get_property(property: String) -> Variant:
	return inspector.read(property) if property.begins_with(Inspector.PREFIX) else null


func set_property(property: String, value: Variant) -> bool:
	if not property.begins_with(Inspector.PREFIX):
		return false
	inspector.write(property, value)
	redraw()
	return true


func get_original(property: String) -> Variant:
	return inspector.read_original(property) if property.begins_with(Inspector.PREFIX) else null


func get_warnings() -> PackedStringArray:
	var warnings := _problems.split("\n", false)
	if not Renderer.is_supported() or ProjectSettings.get_setting(SETTING) != "gl_compatibility":
		warnings.insert(0, WRONG_RENDERER)
	return warnings
