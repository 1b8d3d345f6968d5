# Godot exports only its own resources. This adds every file that the `file` of a node in an exported scene needs.
@tool
extends EditorExportPlugin

const Document = preload("document.gd")

var _seen := {}


func _get_name() -> String:
	return "tsuzura"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	_seen.clear()


func _export_file(path: String, type: String, _features: PackedStringArray) -> void:
	if type != "PackedScene":
		return
	var state: SceneState = load(path).get_state()
	for node in state.get_node_count():
		for index in state.get_node_property_count(node):
			var value = state.get_node_property_value(node, index)
			if state.get_node_property_name(node, index) == &"file" and value is String:
				_add_with_references(Document.path_of(value))


# A node of an instanced scene does not show its class here. So any `file` is tried, and one that is not ours fails.
func _add_with_references(file: String) -> void:
	if not file.begins_with("res://") or _seen.has("opened " + file):
		return
	_seen["opened " + file] = true
	var scene := TsuzuraScene.new()
	scene._is_quiet = true
	if not scene.open(file):
		return
	for path: String in scene._watched:
		if FileAccess.file_exists(path) and not _seen.has(path):
			_seen[path] = true
			add_file(path, FileAccess.get_file_as_bytes(path), false)
