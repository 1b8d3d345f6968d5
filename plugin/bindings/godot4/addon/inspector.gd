# A scene's parameters as a node's properties, such as "items/tilemap/layers/Ground/opacity", from the library's field
# tables. Godot's inspector, undo history, animation tracks and .tscn files all work on those. Objects and layers go by
# their names, so that a change still finds its place after the file was edited.
@tool
extends RefCounted

const Api = preload("api.gd")

const PREFIX = "items/"
const PARTS = ["layers", "edges", "corners", "details"]
# A beam's colours are the one list that is shown.
const COLORS = {"type": Api.TSZ_FIELD_COLOR}
# The inspector makes a control for every property, and would take minutes for more objects.
const SHOWN_LIMIT = 64
const SLIDER_SPAN = 1000.0
const HUGE = 1e6
const STEP = 0.001

var _scene: TsuzuraScene  # null until the node's file is open
var _changes := {}  # values by property: all that differs from the file
var _originals := {}  # the file's values of those
var _groups := {}  # [handle, part] by a property's name without its key


# Lays the changes over a scene that has just been loaded.
func attach(scene: TsuzuraScene) -> void:
	_scene = scene
	_originals.clear()
	_groups.clear()
	for property: String in _changes.keys():
		write(property, _changes[property])


func _unique(path: String, name: String) -> String:
	var group := path + name.validate_node_name()
	if _groups.has(group):
		var count: int = _groups[group].get("namesakes", 1) + 1
		_groups[group].namesakes = count
		return _unique(path, "%s %d" % [name, count])
	return group


func _add_groups(handle: int, kind_name: String) -> void:
	var name: String = _scene.object_get_name(handle)
	var group := _unique(PREFIX, name if name else kind_name)
	_groups[group] = {"handle": handle, "part": ""}
	for list: String in PARTS:
		for index in _scene._or(_scene._probe(_scene.get_value.bind(handle, list)), 0):
			var layer = _scene.tilemap_get_layer(handle, index) if kind_name == "tilemap" else {}
			var label: String = layer.name if layer.get("name") else str(index)
			_groups[_unique("%s/%s/" % [group, list], label)] = {"handle": handle, "part": "%s[%d]" % [list, index]}


func _get_groups() -> Dictionary:
	if _scene and _groups.is_empty():
		var constants: Dictionary = (Api as Script).get_script_constant_map()
		var kind_names := {}
		for name: String in constants:
			if name.begins_with("TSZ_KIND_"):
				kind_names[constants[name]] = name.trim_prefix("TSZ_KIND_").to_lower()
		for handle: int in _scene.list() + _scene.list(Api.TSZ_KIND_SHAPE_DESIGN):
			_add_groups(handle, kind_names[_scene.object_get_kind(handle)])
	return _groups


# [handle, key], or nothing if the scene has no such parameter.
func _locate(property: String) -> Array:
	var group: Dictionary = _get_groups().get(property.get_base_dir(), {})
	if not group:
		return []
	var key: String = group.part + "." + property.get_file() if group.part else property.get_file()
	return [group.handle, key] if _scene._probe(_scene.get_value.bind(group.handle, key)) != null else []


func read(property: String) -> Variant:
	var place := _locate(property)
	return _scene.get_value(place[0], place[1]) if place else _changes.get(property)


func read_original(property: String) -> Variant:
	return _originals[property] if _originals.has(property) else read(property)


# A change that has no place now is kept: the file may not be open yet, or may get the object back.
func write(property: String, value: Variant) -> void:
	var place := _locate(property)
	if not place:
		_changes[property] = value
		return
	var original = read_original(property)
	if not _scene.set_value(place[0], place[1], value):
		return
	_originals[property] = original
	_changes[property] = value
	if read(property) == original:
		_changes.erase(property)


func _range_of(field: Dictionary, step: float) -> String:
	var least := ceilf(field.minimum / step) * step
	if field.maximum - field.minimum <= SLIDER_SPAN:
		return "%f,%f,%f" % [least, field.maximum, step]
	var beyond := (",or_less" if least < -HUGE else "") + (",or_greater" if field.maximum > HUGE else "")
	return "%f,%f,%f,hide_slider%s" % [maxf(least, -HUGE), minf(field.maximum, HUGE), step, beyond]


func _describe(property: String, field: Dictionary) -> Dictionary:
	var info := {"name": property, "type": typeof(read(property)), "usage": PROPERTY_USAGE_EDITOR}
	match field.type:
		Api.TSZ_FIELD_CHOICE:
			info.merge({"hint": PROPERTY_HINT_ENUM, "hint_string": field.choices.replace("|", ",")})
		Api.TSZ_FIELD_FLOAT, Api.TSZ_FIELD_DOUBLE when field.count <= 4:
			info.merge({"hint": PROPERTY_HINT_RANGE, "hint_string": _range_of(field, STEP)})
		Api.TSZ_FIELD_INT, Api.TSZ_FIELD_UINT, Api.TSZ_FIELD_BOOL when info.type != TYPE_BOOL:
			info.merge({"hint": PROPERTY_HINT_RANGE, "hint_string": _range_of(field, 1)})
	return info


func list_properties() -> Array[Dictionary]:
	var properties := {"": {"name": "", "type": TYPE_NIL, "usage": PROPERTY_USAGE_GROUP}}  # ends the node's last group
	var shown := {}
	for path: String in _get_groups():
		var group: Dictionary = _groups[path]
		shown[group.handle] = true
		if shown.size() > SHOWN_LIMIT:
			break
		var keys: Array = _scene._or(_scene._probe(_scene.object_list_keys.bind(group.handle, group.part)), [])
		for key: String in ["colors"] + keys:
			var place := _locate(path.path_join(key))
			var field = _scene._or(_scene._probe(_scene.object_get_field.bindv(place)), COLORS) if place else null
			if field and field.type != Api.TSZ_FIELD_HANDLE:  # handles differ from run to run
				properties[path.path_join(key)] = _describe(path.path_join(key), field)
	for property: String in _changes:
		properties.get_or_add(property, {"name": property, "type": typeof(_changes[property]), "usage": 0})
		properties[property].usage |= PROPERTY_USAGE_STORAGE
	return Array(properties.values(), TYPE_DICTIONARY, &"", null)
