# A scene's outlines as Godot's collision shapes.
@tool
extends RefCounted


# Gives a PackedVector2Array for each collider of the visible items, with two points for each segment, in the node's space.
static func list_outlines(scene: TsuzuraScene, solid_terrains: PackedStringArray) -> Array:
	var y_sign := -1 if scene.get_value(0, "y_axis") == "up" else 1
	var is_visible := scene.get_value.bind("visible")
	var outlines := []
	for shape: int in scene.list(scene.TSZ_KIND_SHAPE).filter(is_visible):
		var points = scene.shape_get_points(shape, scene.TSZ_SHAPE_COLLIDER)
		if points:
			outlines.append(_segments(points, scene.shape_get_contours(shape, scene.TSZ_SHAPE_COLLIDER), y_sign))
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
		for index: int in contour.count - contour.get("open", 0):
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
