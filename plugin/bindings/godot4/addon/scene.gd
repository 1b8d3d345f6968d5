@tool
class_name TsuzuraScene
extends "api.gd"
## What [Tsuzura2D] and [Tsuzura3D] draw. Objects are handles, and 0 is none. Use a scene from one thread.
##
## It inherits a method for each call of the C API, and its constants. The methods here take and give Godot's own types.
## A call that fails reports it with push_error, keeps the message in [member error], and gives false, 0 or null.

const Collision = preload("collision.gd")
const Renderer = preload("renderer.gd")

## The clock that drives animation, in seconds. A node advances it once a frame, unless the node is paused.
var time := 0.0
var time_scale := 1.0
## Members of tsz_renderer_desc, such as "memory_limit" and "gpu_memory_limit". Set them before a node draws the scene.
var renderer_options := {}

var _description: Dictionary
var _renderer: Renderer
var _textures := {}  # by the images that they stand in for
var _warms_up := false
var _last_frame := -1
var _eyes := {}  # by node


## [param options] has the members of tsz_scene_desc, such as "memory_limit".
func _init(options := {}) -> void:
	_description = options
	_pointer = _checked(TsuzuraNative.scene_create(_to_native(options)), 0)


func _or(result: Variant, failed: Variant) -> Variant:
	return failed if result == null else result


func _count(kind: int) -> int:
	return TsuzuraNative.scene_count(_pointer, kind)


# ---- Files and objects ----


func _load(path: String, options: Dictionary, flags: int) -> Variant:
	options = options.merged(load_options)
	options.flags = options.get("flags", 0) | flags
	var first = scene_load(path, options)
	for warning in get_warnings().split("\n", false) if not _is_quiet else []:
		push_warning("tsuzura: " + warning)
	return first


## Adds what a scene file, a map or a spreadsheet holds, and takes over a scene file's settings and camera.
func open(path: String, options := {}) -> bool:
	return _load(path, options, 0) != null


## Adds what a file holds, keeps the scene's settings, and gives the first new item.
func add_file(path: String, options := {}) -> int:
	return _or(_load(path, options, TSZ_LOAD_KEEP_SETTINGS), 0)


## What the last load or save had to leave out or work around, a line for each.
func get_warnings() -> String:
	return _or(scene_get_warnings(), "")


## Writes a scene file. Its references are paths within the same place: res://, user:// or the disk.
func save(path: String) -> bool:
	var mount := _mount_of(path)
	if not mount:
		return scene_save(path) != null
	return _checked(TsuzuraNative.scene_save(_pointer, _relative(path), Files.new(mount, {})))


# An empty scene with the same options.
func _create_alike() -> TsuzuraScene:
	var alike := TsuzuraScene.new(_description)
	alike.load_options = load_options
	alike._watches = _watches
	return alike


# Takes another scene's objects in place of its own, so that all who share this one see them.
func _take_over(other: TsuzuraScene) -> void:
	var old := _pointer
	_pointer = other._pointer
	other._pointer = old
	other._was_drawn = _was_drawn
	_renderer = null
	_textures.clear()


## Adds an item, described as in a scene file. Vectors and Colors may stand for lists and colours.
func add_item(description: Dictionary) -> int:
	return add_object(TSZ_KIND_ANY_ITEM, description)


## Adds an object of any TSZ_KIND_, such as a material.
func add_object(kind: int, description: Dictionary) -> int:
	return _or(scene_add_json(kind, _to_json(description)), 0)


func _to_json(description: Dictionary) -> String:
	return JSON.stringify(_to_plain(description), "", false, true)


func _to_plain(value: Variant) -> Variant:
	if value is Dictionary:
		var members := {}
		for key in value:
			members[key] = _to_plain(value[key])
		return members
	return Array(value).map(_to_plain) if typeof(value) >= TYPE_ARRAY else _to_native(value)


## Gives 0, and no error, if nothing has the name.
func find(name: String, kind := TSZ_KIND_ANY_ITEM) -> int:
	return _checked(TsuzuraNative.scene_find(_pointer, kind, name), 0)


func list(kind := TSZ_KIND_ANY_ITEM) -> Array:
	return _or(scene_list(kind), [])


func destroy(handle: int) -> bool:
	return object_destroy(handle) != null


# ---- Values, by their keys in scene files. Handle 0 is the scene, with its settings and "camera.zoom" and so on. ----


static func _from_numbers(field: Dictionary, numbers: Array) -> Variant:
	if field.type == TSZ_FIELD_COLOR:
		var colors := PackedFloat32Array(numbers).to_byte_array().to_color_array()
		return colors[0] if colors.size() == 1 else colors
	var is_real: bool = field.type in [TSZ_FIELD_FLOAT, TSZ_FIELD_DOUBLE]
	match numbers:
		[var only] when field.type == TSZ_FIELD_CHOICE:
			return field.choices.get_slice("|", int(only))
		[var only]:
			return type_convert(only, TYPE_FLOAT if is_real else TYPE_BOOL if field.type == TSZ_FIELD_BOOL else TYPE_INT)
		[var x, var y]:
			return Vector2(x, y) if is_real else Vector2i(x, y)
		[var x, var y, var z]:
			return Vector3(x, y, z) if is_real else Vector3i(x, y, z)
		[var x, var y, var z, var w]:
			return Vector4(x, y, z, w) if is_real else Vector4i(x, y, z, w)
	return PackedFloat64Array(numbers)


## Gives a parameter, such as "glow" or "layers[2].opacity". The name of a list, such as "layers", gives its length.
func get_value(handle: int, key: String) -> Variant:
	if key == "colors":
		return _get_colors(handle)
	var numbers = object_get_value(handle, key)
	if numbers == null:
		return null
	return _from_numbers(_or(_probe(object_get_field.bind(handle, key)), {"type": TSZ_FIELD_UINT}), numbers)


func _get_colors(handle: int) -> Variant:
	var material = get_value(handle, "material") if object_get_kind(handle) == TSZ_KIND_BEAM else handle
	var colors = beam_material_get_colors(material) if material != null else null
	return PackedColorArray(colors.map(func(rgba): return Color(rgba[0], rgba[1], rgba[2], rgba[3]))) if colors else null


func get_default(handle: int, key: String) -> Variant:
	var field = object_get_field(handle, key)
	if field == null:
		return null
	return _from_numbers(field, range(field.count).map(func(index): return field.initial[index % 4]))


## Changes a parameter, or a list such as a beam's "points".
func set_value(handle: int, key: String, value: Variant) -> bool:
	var numbers = [value] if typeof(value) in [TYPE_BOOL, TYPE_INT, TYPE_FLOAT] else _to_native(value)
	if numbers is Array and numbers and typeof(numbers[0]) in [TYPE_BOOL, TYPE_INT, TYPE_FLOAT]:
		if _probe(object_get_field.bind(handle, key)):
			return object_set_value(handle, key, numbers) != null
	var dot := key.find(".")
	return set_values(handle, {key.substr(dot + 1): value}, key.left(maxi(dot, 0)))


## Changes several keys at once, of an object or of a part such as "layers[2]".
func set_values(handle: int, values: Dictionary, part := "") -> bool:
	return object_set_json(handle, part, _to_json(values)) != null


## Turns an automatic camera into the 2D or 3D one that frames the items in a viewport of this size.
func fit_camera(size: Vector2i) -> bool:
	return _checked(TsuzuraNative.scene_fit_camera(_pointer, size.x, size.y))


# ---- Images ----


func _rgba_of(image: Image) -> PackedByteArray:
	var plain: Image = image.duplicate()
	plain.decompress()
	plain.clear_mipmaps()
	plain.convert(Image.FORMAT_RGBA8)
	return plain.get_data()


func add_image(image: Image) -> int:
	return _checked(TsuzuraNative.image_create(_pointer, image.get_width(), image.get_height(), _rgba_of(image)), 0)


func get_image(handle: int) -> Image:
	var parts = _checked(TsuzuraNative.image_get_pixels(_pointer, handle), null)
	return Image.create_from_data(parts[0], parts[1], false, Image.FORMAT_RGBA8, parts[2]) if parts else null


## Replaces an image's pixels by as many new ones.
func set_image(handle: int, image: Image) -> bool:
	return _checked(TsuzuraNative.image_set_pixels(_pointer, handle, image.get_width(), _rgba_of(image)))


## Samples one of Godot's textures in place of an image's pixels; null goes back to them. Tile maps ignore it.
## [param flags] are TSZ_TEXTURE_ bits.
func bind_texture(handle: int, texture: Texture2D, flags := 0) -> void:
	if Renderer.is_supported():
		_get_renderer().bind_texture(handle, texture.get_rid() if texture else RID(), flags)
		_textures[handle] = texture


# ---- Beams, maps and terrain ----


## [param points] is an Array or a packed array of Vector2 or Vector3, such as a NavigationAgent gives.
func set_path(beam: int, points: Variant) -> bool:
	if points is not PackedVector3Array:
		var spatial := PackedVector3Array()
		for point in points:
			if typeof(point) not in [TYPE_VECTOR2, TYPE_VECTOR2I, TYPE_VECTOR3, TYPE_VECTOR3I]:
				return _checked("points: expected a Vector2 or a Vector3 for each")
			spatial.append(Vector3(point.x, point.y, point.z if typeof(point) >= TYPE_VECTOR3 else 0))
		points = spatial
	return _checked(TsuzuraNative.beam_set_path(_pointer, beam, points))


func _vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


## The place at a distance from a beam's source, as a Transform3D whose -z is the direction of travel.
func get_frame(beam: int, distance: float) -> Variant:
	var frame = beam_get_frame(beam, distance)
	if frame == null:
		return null
	return Transform3D(_vector(frame.side), _vector(frame.normal), -_vector(frame.binormal), _vector(frame.position))


func _tileset_of(map: int) -> int:
	return _or(get_value(map, "tileset"), 0)


## [param tile] is a number, 0 for none, or a terrain's key or name.
func set_cell(map: int, layer: int, cell: Vector2i, tile: Variant) -> bool:
	var value = tileset_find_tile(_tileset_of(map), tile) if tile is String else tile
	return value != null and tilemap_set_cell(map, layer, cell.x, cell.y, value) != null


func get_cell(map: int, layer: int, cell: Vector2i) -> int:
	return _or(tilemap_get_cell(map, layer, cell.x, cell.y), 0)


## The Vector2i of the cell under a position in the scene.
func find_cell(map: int, position: Variant) -> Variant:
	var cell = tilemap_find_cell(map, position)
	return Vector2i(cell[0], cell[1]) if cell else null


## The name of a cell's topmost terrain, or "".
func get_terrain(map: int, cell: Vector2i) -> String:
	var terrain = tilemap_get_terrain(map, cell.x, cell.y)
	return _or(tileset_get_terrain_name(_tileset_of(map), terrain), "") if terrain else ""


func get_height(terrain: int, x: float, z: float) -> float:
	return _or(terrain_get_height(terrain, x, z), [0.0])[0]


# ---- Shapes ----


## Gives a body a shape's land, where it is drawn, as collision shapes. Call update() on the result after carving. The
## options are "node", the Tsuzura2D that draws it; "layer"; "paths", the variants of the open paths that are walls; and
## the members of tsz_shape_collider_desc. It gives null after a failure.
func add_fixtures(body: CollisionObject2D, shape: int, options := {}) -> Collision.Fixtures:
	var fixtures := Collision.Fixtures.new(self, body, shape, options)
	return fixtures if fixtures.update() else null


## The rings of a shape's land, or of a layer, as a PackedVector2Array for each, in the scene's world. Islands turn from
## +x toward +y, and holes the other way.
func get_polygons(shape: int, layer := TSZ_SHAPE_COLLIDER) -> Array[PackedVector2Array]:
	var polygons: Array[PackedVector2Array] = []
	var points = shape_get_points(shape, layer)
	var first := 0
	for contour: Dictionary in shape_get_contours(shape, layer) if points else []:
		if not contour.open:
			polygons.append(PackedVector2Array(
					points.slice(first, first + contour.count).map(func(point): return Vector2(point[0], point[1]))))
		first += contour.count
	return polygons


# From an item's own x and y to the world's.
func _transform_of(item: int) -> Transform2D:
	var matrix = item_get_matrix(item)
	if matrix == null:
		return Transform2D()
	return Transform2D(Vector2(matrix[0], matrix[1]), Vector2(matrix[4], matrix[5]), Vector2(matrix[12], matrix[13]))


# The nodes, in the shape's own coordinates, of a circle in the world.
func _circle(shape: int, center: Vector2, radius: float) -> Array:
	const HANDLE = 0.5523
	var to_own := _transform_of(shape).affine_inverse()
	var nodes := []
	for spoke: Vector2 in [Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT, Vector2.UP]:
		var out := to_own.basis_xform(-HANDLE * radius * spoke.orthogonal())
		nodes.append({at = to_own * (center + radius * spoke), handle_in = -out, handle_out = out})
	return nodes


## Carves a crater. [param center] is in the scene's world.
func subtract_circle(shape: int, center: Vector2, radius: float) -> bool:
	return _or(shape_subtract_ring(shape, _circle(shape, center, radius)), false)


## Adds a disc of land.
func add_circle(shape: int, center: Vector2, radius: float) -> bool:
	return _or(shape_add_ring(shape, _circle(shape, center, radius)), false)


# ---- Drawing ----


## Makes the next draw link every program that the scene can need, so that no later one stalls.
func warm_up() -> void:
	_warms_up = true


## The members of tsz_renderer_stats for the last frame. It waits for the render thread.
func get_stats() -> Dictionary:
	return _renderer.get_stats() if _renderer else {}


func _get_renderer() -> Renderer:
	if not _renderer:
		_was_drawn = true
		_renderer = Renderer.new(_checked(TsuzuraNative.renderer_create(_pointer, _to_native(renderer_options)), 0))
	return _renderer


func _advance(delta: float) -> void:
	if _last_frame != Engine.get_process_frames():
		_last_frame = Engine.get_process_frames()
		time += delta * time_scale


# Brings in the chunks of every terrain around the cameras of all nodes. Gives whether some are still missing.
func _stream(node: Node, eyes: Array) -> bool:
	if _count(TSZ_KIND_TERRAIN) == 0:
		return false
	_eyes[node.get_instance_id()] = eyes
	scene_update_terrains(_eyes.values().reduce(func(all, more): return all + more, []))
	var missing := 0
	for terrain in list(TSZ_KIND_TERRAIN):
		missing += _or(terrain_wait(terrain, -1 if node.waits_for_terrain else 0), 0)
	return missing > 0


func _stop_streaming(node: Node) -> void:
	_eyes.erase(node.get_instance_id())
