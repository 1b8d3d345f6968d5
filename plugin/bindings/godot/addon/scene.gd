# A tsuzura scene. Use it from one thread; the nodes draw it. Objects are handles, and 0 is none.
# A call that fails reports it with push_error, keeps the message in `error`, and gives false, 0 or null.
# It has a method for each call of the C API, from calls.gd. Those here take and give Godot's own types.
extends "calls.gd"

# The clock that drives animation, in seconds. A node advances it once a frame.
var time := 0.0
var time_scale := 1.0
# Members of tsz_renderer_desc, such as "memory_limit" and "gpu_memory_limit". Set them before a node draws the scene.
var renderer_options := {}

var _last_frame := -1
var _eyes := {}  # by node


# `options` has the members of tsz_scene_desc, such as "memory_limit".
func _init(options := {}) -> void:
	var created = _native.run("scene_create", [_to_native(options)])
	_pointer = _fail(created, 0) if created is String else created


func _or(result, failed):
	return failed if result == null else result


func _advance(delta: float) -> void:
	if _last_frame != Engine.get_idle_frames():
		_last_frame = Engine.get_idle_frames()
		time += delta * time_scale


# ---- Files and objects ----


func _load(path: String, options: Dictionary):
	var first = scene_load(path, options)
	for warning in get_warnings().split("\n", false):
		push_warning("tsuzura: " + warning)
	return first


# Adds what a scene file, a map or a spreadsheet holds, and takes over a scene file's settings and camera.
func open(path: String, options := {}) -> bool:
	return _load(path, options) != null


# The same, but keeps the settings and gives the first new item.
func add_file(path: String, options := {}) -> int:
	options = options.duplicate()
	options.flags = options.get("flags", load_options.get("flags", 0)) | C.TSZ_LOAD_KEEP_SETTINGS
	return _or(_load(path, options), 0)


# What the last load or save had to leave out or work around, a line for each.
func get_warnings() -> String:
	return _or(scene_get_warnings(), "")


# Adds an item, described as in a scene file. Vectors and Colors may stand for lists and colours.
func add_item(description: Dictionary) -> int:
	return add_object(C.TSZ_KIND_ANY_ITEM, description)


# The same for an object of any TSZ_KIND_, such as a material.
func add_object(kind: int, description: Dictionary) -> int:
	return _or(scene_add_json(kind, JSON.print(_to_json(description))), 0)


func _to_json(value):
	if value is Color:
		return "#%02x%02x%02x%02x" % [value.r8, value.g8, value.b8, value.a8]
	if value is Dictionary:
		var members := {}
		for key in value:
			members[key] = _to_json(value[key])
		return members
	if typeof(value) < TYPE_ARRAY:
		return _to_native(value)
	var elements := []
	for element in value:
		elements.append(_to_json(element))
	return elements


func find(name: String, kind := C.TSZ_KIND_ANY_ITEM) -> int:
	return _run("scene_find", [kind, name], 0)


func list(kind := C.TSZ_KIND_ANY_ITEM) -> Array:
	return _or(scene_list(kind), [])


func destroy(handle: int) -> bool:
	return object_destroy(handle) != null


func begin_edits() -> bool:
	return scene_begin_edits() != null


func end_edits() -> bool:
	return scene_end_edits() != null


# ---- Values, by their keys in scene files. Handle 0 is the scene, with its settings and its camera. ----


func _full_key(handle: int, key: String) -> String:
	return "camera." + key if handle == 0 and key in _or(object_list_keys(0, "camera"), []) else key


func _from_numbers(field: Dictionary, numbers: Array):
	if field.type == C.TSZ_FIELD_COLOR:
		return Color(numbers[0], numbers[1], numbers[2], numbers[3])
	match numbers.size():
		2:
			return Vector2(numbers[0], numbers[1])
		3:
			return Vector3(numbers[0], numbers[1], numbers[2])
		4:
			return numbers
	match field.type:
		C.TSZ_FIELD_FLOAT, C.TSZ_FIELD_DOUBLE:
			return numbers[0]
		C.TSZ_FIELD_BOOL:
			return numbers[0] != 0
		C.TSZ_FIELD_CHOICE:
			return field.choices.split("|")[int(numbers[0])]
	return int(numbers[0])


func get_value(handle: int, key: String):
	key = _full_key(handle, key)
	var field = object_get_field(handle, key)
	var numbers = object_get_value(handle, key) if field else null
	return _from_numbers(field, numbers) if numbers else null


func get_default(handle: int, key: String):
	var field = object_get_field(handle, _full_key(handle, key))
	return _from_numbers(field, field.initial.slice(0, field.count - 1)) if field else null


func set_value(handle: int, key: String, value) -> bool:
	key = _full_key(handle, key)
	var numbers = _to_native(value)
	var is_flat: bool = numbers is Array and not numbers.empty() and typeof(numbers[0]) in [TYPE_INT, TYPE_REAL]
	if typeof(value) in [TYPE_BOOL, TYPE_INT, TYPE_REAL]:
		numbers = [value]
	elif not is_flat:
		var dot := key.find(".")
		return set_values(handle, {key.substr(dot + 1): value}, key.left(dot) if dot >= 0 else "")
	elif numbers.size() == 2:  # a z stays as it is
		var current = object_get_value(handle, key)
		if current == null:
			return false
		numbers = numbers + ([current[2]] if current.size() == 3 else [])
	return object_set_value(handle, key, numbers) != null


# Changes several keys at once, lists too, of an object or of a part such as "layers[2]".
func set_values(handle: int, values: Dictionary, part := "") -> bool:
	return object_set_json(handle, part, JSON.print(_to_json(values))) != null


# Turns an automatic camera into the 2D or 3D one that frames the items in a viewport of this size.
func fit_camera(size: Vector2) -> bool:
	return _run("scene_fit_camera", [size.x, size.y])


# ---- Beams ----


# `points` is an Array or a pool of Vector2 or Vector3, such as Navigation.get_simple_path gives.
func set_path(beam: int, points) -> bool:
	return _run("beam_set_path", [beam, points])


func get_length(beam: int) -> float:
	return _or(beam_get_length(beam), 0.0)


func _vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


# The place at a distance from the source. As for a camera, -z is the direction of travel.
func get_frame(beam: int, distance: float):
	var frame = beam_get_frame(beam, distance)
	if not frame:
		return null
	return Transform(_vector(frame.side), _vector(frame.normal), -_vector(frame.binormal), _vector(frame.position))


# ---- Tile maps ----


func _tileset_of(map: int) -> int:
	return int(_or(object_get_value(map, "tileset"), [0])[0])


# `tile` is a number, 0 for none, or a terrain's key or name.
func set_cell(map: int, layer: int, column: int, row: int, tile) -> bool:
	var cell = tileset_find_tile(_tileset_of(map), tile) if tile is String else tile
	return cell != null and tilemap_set_cell(map, layer, column, row, cell) != null


func get_cell(map: int, layer: int, column: int, row: int) -> int:
	return _or(tilemap_get_cell(map, layer, column, row), 0)


func find_cell(map: int, position):
	var cell = tilemap_find_cell(map, position)
	return Vector2(cell[0], cell[1]) if cell else null


# The name of the topmost terrain, or "".
func get_terrain(map: int, column: int, row: int) -> String:
	var terrain = tilemap_get_terrain(map, column, row)
	return _or(tileset_get_terrain_name(_tileset_of(map), terrain), "") if terrain else ""


# ---- Shapes ----


func move_node(shape: int, index: int, at: Vector2) -> bool:
	return set_value(shape, "nodes[%d].at" % index, at)


func has_point(shape: int, position) -> bool:
	return _or(shape_test_points(shape, C.TSZ_SHAPE_COLLIDER, [position]), [0])[0] != 0


# The flattened outlines, each a PoolVector2Array for a CollisionPolygon2D.
func get_contours(shape: int) -> Array:
	var xyz = shape_get_points(shape, C.TSZ_SHAPE_COLLIDER)
	var contours := []
	var first := 0
	for contour in _or(shape_get_contours(shape, C.TSZ_SHAPE_COLLIDER), []) if xyz else []:
		var points := PoolVector2Array()
		for index in range(first, first + contour.count):
			points.append(Vector2(xyz[index][0], xyz[index][1]))
		contours.append(points)
		first += contour.count
	return contours


# ---- Terrain ----


func get_height(terrain: int, x: float, z: float) -> float:
	return _or(terrain_get_height(terrain, x, z), [0.0])[0]


func get_normal(terrain: int, x: float, z: float) -> Vector3:
	return _vector(_or(terrain_get_height(terrain, x, z), [0, [0, 0, 0]])[1])


# Brings in the chunks of every terrain around the cameras of all nodes.
func _stream(node: Node, x: float, z: float, waits: bool) -> void:
	_eyes[node.get_instance_id()] = [x, z]
	if scene_update_terrains(_eyes.values()) and waits:
		for terrain in list(C.TSZ_KIND_TERRAIN):
			terrain_wait(terrain, -1)


func _stop_streaming(node: Node) -> bool:
	return _eyes.erase(node.get_instance_id())
