# A scene's outlines as Godot's collision shapes.
@tool
extends RefCounted


# Gives a PackedVector2Array for each item that has outlines, with two points for each segment, in the node's space.
static func list_outlines(scene: TsuzuraScene, _solid_terrains: PackedStringArray) -> Array:
	var y_sign := -1 if scene.get_value(0, "y_axis") == "up" else 1
	var outlines := []
	for shape: int in scene.list(scene.TSZ_KIND_SHAPE):
		var points = scene.shape_get_points(shape, scene.TSZ_SHAPE_COLLIDER)
		var contours = scene.shape_get_contours(shape, scene.TSZ_SHAPE_COLLIDER)
		if points and contours and scene.get_value(shape, "visible"):
			outlines.append(_segments(points, contours, y_sign))
	return outlines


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
