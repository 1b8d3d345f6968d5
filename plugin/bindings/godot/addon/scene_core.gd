# What the generated calls.gd builds on: the scene itself, errors, and values as the native code takes and gives them.
extends Reference

const C = preload("constants.gd")
const Native = preload("native.gd")
const Reader = preload("reader.gd")

# Files that a description names are found from here.
const PROJECT = "res://"

# The message of the last call that failed.
var error := ""
# Members of tsz_load_options for every load, such as "root", "memory_limit" and "encoding".
var load_options := {}

var _native := Native.new()
var _pointer := 0


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_native.run("scene_destroy", [_pointer])


func _fail(message: String, result = null):
	error = message
	push_error("tsuzura: " + message)
	return result


# Runs a hand-written native call, which gives a String if it fails.
func _run(name: String, arguments: Array, failed = false):
	var result = _native.run(name, [_pointer] + arguments)
	return _fail(result, failed) if result is String else result


# Gives true, the one result or an Array of several; or null after a failure.
func _invoke(index: int, arguments: Array):
	var results = _run("invoke", [index, _to_native(arguments)], null)
	if results == null:
		return null
	results = _from_native(results)
	return true if results.empty() else results[0] if results.size() == 1 else results


func _to_native(value):
	var converted := []
	match typeof(value):
		TYPE_VECTOR2:
			return [value.x, value.y]
		TYPE_VECTOR3:
			return [value.x, value.y, value.z]
		TYPE_COLOR:
			return [value.r, value.g, value.b, value.a]
		TYPE_DICTIONARY:
			converted.append(null)
			for key in value:
				converted += [key, _to_native(value[key])]
			return converted
	if typeof(value) < TYPE_ARRAY:  # the pools come after it
		return value
	for element in value:
		converted.append(_to_native(element))
	return converted


func _from_native(value):
	if not value is Array:
		return value
	if value and value[0] == null:
		var members := {}
		for index in range(1, value.size(), 2):
			members[value[index]] = _from_native(value[index + 1])
		return members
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
	var options := load_options.duplicate()
	for key in given:
		options[key] = given[key]
	var mount := _mount_of(path)
	if mount:
		options.read = Reader.new(mount)
	if options.get("root") is String:
		var root: String = options.root
		var within := root.trim_prefix(mount)
		options.root = ProjectSettings.globalize_path(root) if not mount else within if within else "."
	return options
