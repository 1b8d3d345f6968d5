# The world as a TileMapLayer for each layer, or as one Tsuzura2D. See ../godot_files.c and ../engine_hooks.c.
extends SceneTree

var folder := OS.get_environment("TSUZURA_BENCH_FOLDER")
var lines := FileAccess.get_file_as_string(folder.path_join("workload.txt")).split("\n")
var head := lines[0].split_floats(" ", false)
var cameras := lines[2].split_floats(" ", false)


func make_tile_set(kinds: int, tile: int, shapes: int) -> TileSet:
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.load_from_file(folder.path_join("atlas.png")))
	atlas.texture_region_size = Vector2i(tile, tile)
	atlas.margins = Vector2i(1, 1)
	atlas.separation = Vector2i(2, 2)
	for index in kinds * shapes:
		atlas.create_tile(Vector2i(index % shapes, index / shapes))
	var tile_set := TileSet.new()
	tile_set.tile_size = atlas.texture_region_size
	tile_set.add_source(atlas, 0)
	return tile_set


func add_layers() -> void:
	var tile_set := make_tile_set(int(head[2]), int(head[3]), lines[1].split(" ", false).size())
	for index in int(head[1]):
		var layer := TileMapLayer.new()
		layer.tile_set = tile_set
		layer.rendering_quadrant_size = int(head[4])
		layer.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR if head[8] else CanvasItem.TEXTURE_FILTER_NEAREST
		var cells := FileAccess.get_file_as_bytes(folder.path_join("layer%d.var" % index)).to_int32_array()
		for at in range(2, cells.size(), 3):
			layer.set_cell(Vector2i(cells[at] & 0xffff, cells[at] >> 16), 0, Vector2i(cells[at + 2], cells[at + 1] - 1))
		root.add_child(layer)
		layer.update_internals()


func build() -> void:
	if OS.get_cmdline_user_args()[0] == "TileMapLayer":
		add_layers()
	else:
		var node := Tsuzura2D.new()
		node.file = folder.path_join("world.json")
		root.add_child(node)


func _initialize() -> void:
	RenderingServer.render_loop_enabled = false


func _process(_delta: float) -> bool:
	if not OS.has_environment("TSUZURA_BENCH_STEP"):
		return false
	var step := int(OS.get_environment("TSUZURA_BENCH_STEP"))
	if root.get_child_count() == 0:
		build()
	if step == 2:
		var calls := root.get_render_info(Viewport.RENDER_INFO_TYPE_CANVAS, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME)
		calls += root.get_child(0).scene.get_stats().draw_calls if root.get_child(0) is Tsuzura2D else 0
		FileAccess.open(folder.path_join("godot-counts.txt"), FileAccess.WRITE).store_line("%d %d" % [head[7], calls])
	var at := 2 * step % cameras.size()
	var zoom := head[6]
	root.canvas_transform = Transform2D(0, Vector2(zoom, zoom), 0, -zoom * Vector2(cameras[at], cameras[at + 1]))
	RenderingServer.force_draw(false)
	return false
