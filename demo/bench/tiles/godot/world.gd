# The world as a TileMap for each layer, with Godot's own autotiles. See ../godot_files.c and ../engine_hooks.c.
extends Node2D

# Godot's bit for each neighbour, clockwise from north.
const NEIGHBOUR_BITS = [
	TileSet.BIND_TOP, TileSet.BIND_TOPRIGHT, TileSet.BIND_RIGHT, TileSet.BIND_BOTTOMRIGHT,
	TileSet.BIND_BOTTOM, TileSet.BIND_BOTTOMLEFT, TileSet.BIND_LEFT, TileSet.BIND_TOPLEFT,
]
const SAVED_WITH_AUTOTILES = 1

var folder = OS.get_environment("TSUZURA_BENCH_FOLDER")
var layers = []
var edits_a_step
var zoom
var items
var cameras
var edits


func open_file(name, mode):
	var file = File.new()
	file.open(folder.plus_file(name), mode)
	return file


func make_tile_set(kinds, tile, masks, linear):
	var image = Image.new()
	image.load(folder.plus_file("atlas.png"))
	var texture = ImageTexture.new()
	texture.create_from_image(image, Texture.FLAG_FILTER if linear else 0)
	var tile_set = TileSet.new()
	for kind in range(1, kinds + 1):
		tile_set.create_tile(kind)
		tile_set.tile_set_texture(kind, texture)
		tile_set.tile_set_region(kind, Rect2(1, (kind - 1) * (tile + 2) + 1, masks.size() * (tile + 2) - 2, tile))
		tile_set.tile_set_tile_mode(kind, TileSet.AUTO_TILE)
		tile_set.autotile_set_size(kind, Vector2(tile, tile))
		tile_set.autotile_set_spacing(kind, 2)
		tile_set.autotile_set_bitmask_mode(kind, TileSet.BITMASK_3X3_MINIMAL)
		for shape in masks.size():
			var bits = TileSet.BIND_CENTER
			for neighbour in NEIGHBOUR_BITS.size():
				if int(masks[shape]) & (1 << neighbour):
					bits |= NEIGHBOUR_BITS[neighbour]
			tile_set.autotile_set_bitmask(kind, Vector2(shape, 0), bits)
	return tile_set


func build():
	var lines = open_file("workload.txt", File.READ).get_as_text().split("\n")
	var head = lines[0].split_floats(" ", false)
	edits_a_step = int(head[5])
	zoom = head[6]
	items = head[7]
	cameras = lines[2].split_floats(" ", false)
	edits = lines[3].split_floats(" ", false)
	var tile_set = make_tile_set(int(head[2]), head[3], lines[1].split_floats(" ", false), head[8] > 0)
	for index in int(head[1]):
		var layer = TileMap.new()
		var saved = open_file("layer%d.var" % index, File.READ)
		layer.tile_set = tile_set
		layer.cell_size = Vector2(head[3], head[3])
		layer.cell_quadrant_size = int(head[4])
		layer.set("format", SAVED_WITH_AUTOTILES)
		layer.set("tile_data", bytes2var(saved.get_buffer(saved.get_len())))
		add_child(layer)
		layers.append(layer)


func edit(step):
	for index in range(step * edits_a_step, (step + 1) * edits_a_step):
		var at = 4 * index % edits.size()
		var layer = layers[edits[at]]
		var cell = Vector2(edits[at + 1], edits[at + 2])
		layer.set_cellv(cell, edits[at + 3] if edits[at + 3] > 0 else TileMap.INVALID_CELL)
		layer.update_bitmask_area(cell)


func _ready():
	# It saves a pass over the screen.
	get_viewport().render_direct_to_screen = true


func _process(_delta):
	var step = int(OS.get_environment("TSUZURA_BENCH_STEP"))
	if layers.empty():
		build()
	if step == 2:
		var counts = open_file("godot-counts.txt", File.WRITE)
		counts.store_line("%d %d" % [items, Performance.get_monitor(Performance.RENDER_2D_DRAW_CALLS_IN_FRAME)])
		counts.close()
	edit(step)
	var at = 2 * step % cameras.size()
	var corner = Vector2(cameras[at], cameras[at + 1])
	get_viewport().canvas_transform = Transform2D(Vector2(zoom, 0), Vector2(0, zoom), -corner * zoom)
