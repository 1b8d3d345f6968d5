# What the generated api.gd builds on: the scene itself, errors, and values as the native code takes and gives them.
@tool
extends RefCounted

const Files = preload("files.gd")

## Files that a description names are found from here.
const PROJECT = "res://"

## The message of the last call that failed.
var error := ""
## Members of tsz_load_options for every load, such as "root", "memory_limit" and "encoding".
var load_options := {}

var _pointer := 0
var _was_drawn := false
var _is_quiet := false  # failures only set `error`
var _watched := {}  # the files that loads needed; see files.gd
var _watches := OS.has_feature("editor")


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		if _was_drawn:
			RenderingServer.force_sync()  # the render thread may still have a draw to make
		TsuzuraNative.scene_destroy(_pointer)


# A native call that fails gives its message.
func _checked(result: Variant, failed: Variant = false) -> Variant:
	if result is not String:
		return result
	error = result
	if not _is_quiet:
		push_error("tsuzura: " + error)
	return failed


# Makes a call whose failure is an answer, and no fault.
func _probe(method: Callable) -> Variant:
	var before := [_is_quiet, error]
	_is_quiet = true
	var result = method.call()
	_is_quiet = before[0]
	error = before[1]
	return result


# Gives true, the one result or an Array of several; or null after a failure.
func _invoke(index: int, arguments: Array) -> Variant:
	var results = _checked(TsuzuraNative.invoke(_pointer, index, _to_native(arguments)), null)
	if results == null or results.is_empty():
		return null if results == null else true
	for at in results.size():
		results[at] = _from_native(results[at])
	return results[0] if results.size() == 1 else results


static func _to_native(value: Variant) -> Variant:
	var type := typeof(value)
	if type <= TYPE_STRING:
		return value
	var converted := []
	match type:
		TYPE_VECTOR2, TYPE_VECTOR2I:
			return [value.x, value.y]
		TYPE_VECTOR3, TYPE_VECTOR3I:
			return [value.x, value.y, value.z]
		TYPE_VECTOR4, TYPE_VECTOR4I:
			return [value.x, value.y, value.z, value.w]
		TYPE_RECT2, TYPE_RECT2I:
			return [value.position.x, value.position.y, value.size.x, value.size.y]
		TYPE_COLOR:
			return [value.r, value.g, value.b, value.a]
		TYPE_DICTIONARY:
			converted.append(null)
			for key in value:
				converted.append_array([key, _to_native(value[key])])
			return converted
	if type < TYPE_ARRAY:
		return value
	if type > TYPE_ARRAY and type <= TYPE_PACKED_STRING_ARRAY:
		return Array(value)
	for element in value:
		converted.append(element if typeof(element) <= TYPE_STRING else _to_native(element))
	return converted


static func _from_native(value: Variant) -> Variant:
	if value is not Array or value.is_empty():
		return value
	if value[0] == null:
		var members := {}
		for index in range(1, value.size(), 2):
			members[value[index]] = _from_native(value[index + 1])
		return members
	if value[0] is Array:  # a list's elements are all alike
		for index in value.size():
			value[index] = _from_native(value[index])
	return value


func _mount_of(path: String) -> String:
	for mount in [PROJECT, "user://"]:
		if path.begins_with(mount):
			return mount
	return ""


func _relative(path: String) -> String:
	return path.trim_prefix(_mount_of(path))


# The options of a load of `path`: the scene's own, and `given` over them.
func _options(path: String, given: Dictionary) -> Dictionary:
	var options := given.merged(load_options)
	var mount := _mount_of(path)
	var files := Files.new(mount, _watched)
	if _watches:
		options.notify = files
	if mount:
		options.read = files
	if mount == PROJECT:  # a game's own files are as trusted as its scripts
		options.flags = options.get("flags", 0) | get("TSZ_LOAD_SHADERS")
	if options.get("root") is String:
		var within: String = options.root.trim_prefix(mount)
		options.root = ProjectSettings.globalize_path(options.root) if not mount else within if within else "."
	return options
