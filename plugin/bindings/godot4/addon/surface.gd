# The textures that a node's draws for one camera go into.
@tool
extends RefCounted

var size := Vector2i()
var colors: Array[ImageTexture] = []
var depths: Array[ImageTexture] = []

var _with_storage := {}  # the depth textures that the library has given theirs


# The pixels of a viewport's render target, or none if it is not drawn.
static func size_of(viewport: Viewport) -> Vector2i:
	if viewport is SubViewport:
		return viewport.size if viewport.render_target_update_mode != SubViewport.UPDATE_DISABLED else Vector2i()
	return Vector2i((viewport.get_stretch_transform().get_scale() * viewport.get_visible_rect().size).round())


static func _create_textures(count: int, texture_size: Vector2i) -> Array[ImageTexture]:
	var textures: Array[ImageTexture] = []
	for _index in count:
		var blank := Image.create_empty(texture_size.x, texture_size.y, false, Image.FORMAT_RGBA8)
		textures.append(ImageTexture.create_from_image(blank))
	return textures


# Gives true if there are new textures.
func resize(new_size: Vector2i, color_count: int, depth_count: int) -> bool:
	if new_size == size and color_count == colors.size() and depth_count == depths.size():
		return false
	size = new_size
	colors = _create_textures(color_count, size)
	depths = _create_textures(depth_count, Vector2i.ONE)  # Godot cannot make a depth texture, so the library does
	_with_storage.clear()
	return true


# `camera` is a view's origin, view matrix and projection, as 35 numbers. Each of `passes` is [view flags, hidden kinds,
# the index of a colour texture, that of a depth texture if there are any]. `y_sign` takes the node's y to the scene's.
func draw(node: Node, camera: Array, passes: Array, y_sign := 1.0) -> void:
	var scene: TsuzuraScene = node.scene
	var draws := []
	for each: Array in passes:
		var flags: int = each[0] | scene.TSZ_VIEW_FLIP_Y | (0 if node.view_cache else scene.TSZ_VIEW_NO_CACHE)
		var depth := depths[each[3]].get_rid() if depths else RID()
		if depths and not _with_storage.has(depth):
			flags |= scene.TSZ_VIEW_ALLOCATE_DEPTH
			_with_storage[depth] = true
		draws.append([flags, each[1], colors[each[2]].get_rid(), depth])
	var drawn_range := [node.first_order, node.last_order, y_sign * node.first_y, y_sign * node.last_y]
	var view := [size.x, size.y, camera, scene.time, drawn_range]
	scene._get_renderer().draw(get_instance_id(), view, draws, scene._warms_up)
	scene._warms_up = false
