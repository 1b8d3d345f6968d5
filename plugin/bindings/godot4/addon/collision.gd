# A scene's outlines as Godot's collision shapes.
@tool
extends RefCounted

# In the body's pixels.
const TOLERANCE = 0.1
const SPACING = 0.2


## A shape as collision shapes of a body, which follow it as it is carved. See [method TsuzuraScene.add_fixtures].
class Fixtures:
	var _scene: TsuzuraScene
	var _body: CollisionObject2D
	var _shape: int
	var _options: Dictionary
	var _owners := {}  # the body's shape owners, by chunk
	var _revision := 0
	var _to_body: Transform2D  # from the shape's own coordinates, as they lay when the collision shapes were made

	func _init(scene: TsuzuraScene, body: CollisionObject2D, shape: int, options: Dictionary) -> void:
		_scene = scene
		_body = body
		_shape = shape
		_options = options

	## Replaces the collision shapes of the chunks that have changed. Gives false after a failure.
	func update() -> bool:
		var changes = _scene.shape_get_collider_changes(_shape, _revision)
		if not changes:
			return changes != null
		var to_body := _find_mapping()
		var pixel := 1 / maxf(to_body.x.length(), to_body.y.length())
		var desc := {
			tolerance = _options.get("tolerance", TOLERANCE * pixel),
			spacing = _options.get("spacing", SPACING * pixel),
			solid = _options.get("solid", _body is not StaticBody2D or _body is AnimatableBody2D),
		}
		var newest := _revision
		for change: Dictionary in changes:
			if not _replace_chunk(change.chunk, desc, to_body):
				return false
			newest = maxi(newest, change.revision)
		_revision = newest
		_to_body = to_body * _scene._transform_of(_shape)
		return true

	## Moves and turns the shape to where the body has gone. Gives false after a failure.
	func follow_body() -> bool:
		var placement = _scene.item_get_placement(_shape)
		if placement == null:
			return false
		var now := _scene._transform_of(_shape)
		var wanted := _find_mapping().affine_inverse() * _to_body
		if wanted.is_equal_approx(now):
			return true
		placement.position = [wanted.origin.x, wanted.origin.y, placement.position[2]]
		placement.rotation[2] = fmod(placement.rotation[2] + rad_to_deg(now.x.angle_to(wanted.x)), 360)
		return _scene.item_set_placement(_shape, placement) != null

	## Takes all of its collision shapes off the body.
	func remove() -> void:
		for owner_id: int in _owners.values():
			_body.remove_shape_owner(owner_id)
		_owners.clear()
		_revision = 0

	func _find_mapping() -> Transform2D:
		var y_sign := -1 if _scene.get_value(0, "y_axis") == "up" else 1
		var node: Node2D = _options.get("node")
		var to_canvas := node.global_transform if node else Transform2D()
		return _body.global_transform.affine_inverse() * to_canvas.scaled_local(Vector2(1, y_sign))

	func _replace_chunk(chunk: int, desc: Dictionary, to_body: Transform2D) -> bool:
		var layer: int = _options.get("layer", _scene.TSZ_SHAPE_COLLIDER)
		var runs = _scene.shape_get_collider_fixtures(_shape, layer, chunk, desc)
		var points = _scene.shape_get_collider_points(_shape, layer, chunk, desc) if runs != null else null
		if points == null:
			return false
		if chunk not in _owners:
			_owners[chunk] = _body.create_shape_owner(_body)
		_body.shape_owner_clear_shapes(_owners[chunk])
		var segments := PackedVector2Array()
		var first := 0
		for run: Dictionary in runs:
			var corners := PackedVector2Array()
			for point: Array in points.slice(first, first + run.count):
				corners.append(to_body * Vector2(point[0], point[1]))
			first += run.count
			if run.type == _scene.TSZ_SHAPE_FIXTURE_POLYGON:
				var polygon := ConvexPolygonShape2D.new()
				polygon.set_point_cloud(corners)
				_body.shape_owner_add_shape(_owners[chunk], polygon)
			elif run.type != _scene.TSZ_SHAPE_FIXTURE_PATH or run.variant in _options.get("paths", []):
				for index: int in run.count - int(run.type != _scene.TSZ_SHAPE_FIXTURE_LOOP):
					segments.append_array([corners[index], corners[(index + 1) % run.count]])
		if segments:
			var rim := ConcavePolygonShape2D.new()
			rim.segments = segments
			_body.shape_owner_add_shape(_owners[chunk], rim)
		return true


# Gives a PackedVector2Array for each collider of the visible items, with two points for each segment, in the node's space.
static func list_outlines(scene: TsuzuraScene, solid_terrains: PackedStringArray) -> Array:
	var y_sign := -1 if scene.get_value(0, "y_axis") == "up" else 1
	var is_visible := scene.get_value.bind("visible")
	var outlines := []
	for shape: int in scene.list(scene.TSZ_KIND_SHAPE).filter(is_visible):
		var points = scene.shape_get_points(shape, scene.TSZ_SHAPE_COLLIDER)
		if points:
			var contours: Array = scene.shape_get_contours(shape, scene.TSZ_SHAPE_COLLIDER)
			outlines.append(_segments(points, contours.filter(func(contour): return not contour.open), y_sign))
	for map: int in scene.list(scene.TSZ_KIND_TILEMAP).filter(is_visible):
		var solid := _find_terrains(scene, map, solid_terrains)
		# Without terrains, a collider is that of the tiles' own shapes.
		for terrains: Array in [[], solid] if solid else [[]]:
			var points = scene.tilemap_get_collider_points(map, terrains)
			if points:
				var lengths: Array = scene.tilemap_get_collider_rings(map, terrains)
				outlines.append(_segments(points, lengths.map(func(length): return {"count": length}), y_sign))
	return outlines


# Each map of a world may have only some of the terrains.
static func _find_terrains(scene: TsuzuraScene, map: int, names: PackedStringArray) -> Array:
	var find := func(name): return scene._probe(scene.tileset_find_terrain.bind(scene._tileset_of(map), name))
	return Array(names).map(find).filter(func(terrain): return terrain != null)


static func _segments(points: Array, contours: Array, y_sign: int) -> PackedVector2Array:
	var segments := PackedVector2Array()
	var first := 0
	for contour: Dictionary in contours:
		for index: int in contour.count:
			for point: Array in [points[first + index], points[first + (index + 1) % contour.count]]:
				segments.append(Vector2(point[0], y_sign * point[1]))
		first += contour.count
	return segments


static func fill(body: StaticBody2D, outlines: Array) -> void:
	for child in body.get_children():
		child.free()
	for segments: PackedVector2Array in outlines:
		var holder := CollisionShape2D.new()
		holder.shape = ConcavePolygonShape2D.new()
		holder.shape.segments = segments
		body.add_child(holder)
