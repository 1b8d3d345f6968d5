# A tsuzura scene. Use it from one thread; the nodes draw it. Objects are handles, and 0 is none.
# A call that fails reports it with push_error, keeps the message in `error`, and gives false, 0 or null.
extends Reference

const C = preload("constants.gd")
const Native = preload("native.gd")
const Reader = preload("reader.gd")

var error := ""
# The clock that drives animation, in seconds. A node advances it once a frame.
var time := 0.0
var time_scale := 1.0

var _native := Native.new()
var _pointer: int = _native.run("scene_create", [])
var _last_frame := -1
var _eyes := {}  # by node


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_native.run("scene_destroy", [_pointer])


func _fail(message: String, result = false):
	error = message
	push_error("tsuzura: " + message)
	return result


func _run(name: String, arguments: Array, failed = false):
	var result = _native.run(name, [_pointer] + arguments)
	return result if result != null else _fail(_native.run("scene_get_error", [_pointer]), failed)


func _advance(delta: float) -> void:
	if _last_frame != Engine.get_idle_frames():
		_last_frame = Engine.get_idle_frames()
		time += delta * time_scale


func _load(path: String, flags: int, text = null):
	for root in ["res://", "user://"]:
		if path.begins_with(root):
			return _run("scene_load", [path.trim_prefix(root), flags, Reader.new(root), text], -1)
	return _run("scene_load", [path, flags, null, text], -1)


# ---- Files and objects ----


# Adds what a scene file, a map or a spreadsheet holds, and takes over a scene file's settings and camera.
func open(path: String) -> bool:
	return _load(path, 0) >= 0


# The same, but keeps the settings and gives the first new item.
func add_file(path: String) -> int:
	return int(max(_load(path, C.TSZ_LOAD_KEEP_SETTINGS), 0))


# Adds an item, described as in a scene file. Vectors and Colors may stand for lists and colours.
func add_item(description: Dictionary) -> int:
	var text := JSON.print({"tsuzura": 1, "items": [_to_json(description)]})
	return int(max(_load("res://(dictionary).json", C.TSZ_LOAD_KEEP_SETTINGS, text), 0))


func _to_json(value):
	match typeof(value):
		TYPE_COLOR:
			return "#%02x%02x%02x%02x" % [value.r8, value.g8, value.b8, value.a8]
		TYPE_VECTOR2, TYPE_VECTOR3:
			return _to_numbers(value)
		TYPE_DICTIONARY:
			var converted := {}
			for key in value:
				converted[key] = _to_json(value[key])
			return converted
		TYPE_ARRAY, TYPE_VECTOR2_ARRAY, TYPE_VECTOR3_ARRAY, TYPE_COLOR_ARRAY:
			var converted := []
			for element in value:
				converted.append(_to_json(element))
			return converted
	return value


func find(name: String, kind := C.TSZ_KIND_ANY_ITEM) -> int:
	return _run("scene_find", [kind, name], 0)


func list(kind := C.TSZ_KIND_ANY_ITEM) -> Array:
	return _run("scene_list", [kind], [])


func destroy(handle: int) -> bool:
	return _run("object_destroy", [handle])


func begin_edits() -> bool:
	return _run("scene_group_edits", [true])


func end_edits() -> bool:
	return _run("scene_group_edits", [false])


# ---- Values, by their keys in scene files. Handle 0 is the scene, with its settings and its camera. ----


func _to_numbers(value) -> Array:
	match typeof(value):
		TYPE_VECTOR2:
			return [value.x, value.y]
		TYPE_VECTOR3:
			return [value.x, value.y, value.z]
		TYPE_COLOR:
			return [value.r, value.g, value.b, value.a]
		TYPE_ARRAY:
			return value
	return [value]


func _get_field(handle: int, key: String) -> Array:
	var field = _run("field_get", [handle, key], null)
	if field != null and field.empty():
		_fail('unknown key "%s"' % key)
	return field if field else []


func _from_number(field: Array, number: float):
	match field[0]:
		C.TSZ_FIELD_FLOAT, C.TSZ_FIELD_DOUBLE:
			return number
		C.TSZ_FIELD_BOOL:
			return number != 0
		C.TSZ_FIELD_CHOICE:
			return field[1].split("|")[int(number)]
	return int(number)


func get_value(handle: int, key: String):
	var field := _get_field(handle, key)
	if not field:
		return null
	var numbers: Array = field[2]
	if field[0] == C.TSZ_FIELD_COLOR:
		return Color(numbers[0], numbers[1], numbers[2], numbers[3])
	match numbers.size():
		1:
			return _from_number(field, numbers[0])
		2:
			return Vector2(numbers[0], numbers[1])
		3:
			return Vector3(numbers[0], numbers[1], numbers[2])
	return numbers


func _fits(field: Array, number) -> bool:
	if not typeof(number) in [TYPE_BOOL, TYPE_INT, TYPE_REAL]:
		return false
	if field[0] in [C.TSZ_FIELD_FLOAT, C.TSZ_FIELD_DOUBLE, C.TSZ_FIELD_COLOR]:
		return true
	var above_lowest := float(number) + (1 << 31 if field[0] == C.TSZ_FIELD_INT else 0)
	return above_lowest == floor(above_lowest) and above_lowest >= 0 and above_lowest < 1 << 32


func set_value(handle: int, key: String, value) -> bool:
	var field := _get_field(handle, key)
	if not field:
		return false
	if field[0] == C.TSZ_FIELD_CHOICE:
		value = Array(field[1].split("|")).find(value)
		if value < 0:
			return _fail("%s: expected one of %s" % [key, field[1].replace("|", ", ")])
	var numbers := _to_numbers(value)
	var fits: bool = numbers.size() == field[2].size() or (numbers.size() == 2 and field[2].size() == 3)
	for number in numbers:
		fits = fits and _fits(field, number)
	if not fits:
		return _fail("%s: expected a value like %s, got %s" % [key, get_value(handle, key), value])
	return _run("field_set", [handle, key, numbers])


# Turns an automatic camera into the 2D or 3D one that frames the items in a viewport of this size.
func fit_camera(size: Vector2) -> bool:
	return _run("scene_fit_camera", [size.x, size.y])


# ---- Beams ----


# `points` is an Array or a pool of Vector2 or Vector3, such as Navigation.get_simple_path gives.
func set_path(beam: int, points) -> bool:
	return _run("beam_set_path", [beam, points])


func get_length(beam: int) -> float:
	return _run("beam_get_length", [beam], [0.0])[0]


# The place at a distance from the source. As for a camera, -z is the direction of travel.
func get_frame(beam: int, distance: float):
	var n = _run("beam_get_frame", [beam, distance], null)
	if n == null:
		return null
	return Transform(
		Vector3(n[0], n[1], n[2]), Vector3(n[3], n[4], n[5]), -Vector3(n[6], n[7], n[8]), Vector3(n[9], n[10], n[11])
	)


# ---- Tile maps ----


# `tile` is a number, 0 for none, or a terrain's key or name.
func set_cell(map: int, layer: int, column: int, row: int, tile) -> bool:
	var cell = _run("tilemap_find_tile", [map, tile], null) if tile is String else tile
	return cell != null and _run("tilemap_set_cell", [map, layer, column, row, cell])


func get_cell(map: int, layer: int, column: int, row: int) -> int:
	return _run("tilemap_get_cell", [map, layer, column, row], 0)


func find_cell(map: int, position):
	var cell = _run("tilemap_find_cell", [map, _to_numbers(position)], null)
	return Vector2(cell[0], cell[1]) if cell else null


# The name of the topmost terrain, or "".
func get_terrain(map: int, column: int, row: int) -> String:
	return _run("tilemap_get_terrain", [map, column, row], "")


# ---- Shapes ----


func move_node(shape: int, index: int, at: Vector2) -> bool:
	return _run("shape_move_node", [shape, index, at.x, at.y])


func has_point(shape: int, position) -> bool:
	return _run("shape_test_point", [shape, _to_numbers(position)], 0) != 0


# The flattened outlines, each a PoolVector2Array for a CollisionPolygon2D.
func get_contours(shape: int) -> Array:
	var contours := []
	for xyz in _run("shape_get_contours", [shape], []):
		var points := PoolVector2Array()
		for index in range(0, xyz.size(), 3):
			points.append(Vector2(xyz[index], xyz[index + 1]))
		contours.append(points)
	return contours


# ---- Terrain ----


func get_height(terrain: int, x: float, z: float) -> float:
	return _run("terrain_get_height", [terrain, x, z], [0.0])[0]


func get_normal(terrain: int, x: float, z: float) -> Vector3:
	var numbers: Array = _run("terrain_get_height", [terrain, x, z], [0, 0, 0, 0])
	return Vector3(numbers[1], numbers[2], numbers[3])


# Brings in the chunks of every terrain around the cameras of all nodes.
func _stream(node: Node, x: float, z: float, waits: bool) -> void:
	_eyes[node.get_instance_id()] = [x, z]
	var players := []
	for eye in _eyes.values():
		players += eye
	for terrain in list(C.TSZ_KIND_TERRAIN):
		_run("terrain_update", [terrain, players, waits])


func _stop_streaming(node: Node) -> bool:
	return _eyes.erase(node.get_instance_id())
