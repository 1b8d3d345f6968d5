# The table: a body for each part of the drawing, the three designs, and the land that breaks.
extends Tsuzura2D

const Flipper = preload("flipper.gd")

const DESIGNS = ["grassland", "desert", "forest"]
# All three designs have these details, and this variant of edge.
const BUMPER_CAP = 0
const TREE = 2
const STRIPES = 3
const CAP_RADIUS = 23.0
const CRATER_RADIUS = 30.0

var design := 0
var trees := []
var plunger: Rect2
var drain: Rect2

var _land: Object  # its fixtures


# After each load, since all handles are new then.
func build() -> void:
	for body in get_children():
		body.free()
	for part in ["bumpers", "slingshots", "left flipper", "right flipper"]:
		_stripe(scene.find(part))
	for part in ["walls", "bumpers", "slingshots"]:
		_add_body(StaticBody2D.new(), part)
	_land = _add_body(StaticBody2D.new(), "land")
	for side in ["left", "right"]:
		var flipper := Flipper.new(side)
		flipper.position = _boxes(side + " pivot")[0].get_center()
		flipper.fixtures = _add_body(flipper, side + " flipper")

	plunger = _boxes("plunger")[0]
	drain = _boxes("drain")[0]
	scene.shape_set_props(scene.find("bumpers"), _boxes("bumpers").map(func(box: Rect2):
		return {at = box.get_center() + Vector2(0, 5), detail = BUMPER_CAP, scale = box.size.x / 2 / CAP_RADIUS}))
	_replace_design(DESIGNS[0], DESIGNS[design])
	grow_land()


func grow_land() -> void:
	scene.set_values(scene.find("land"), {file = "table.svg", element = "Breakable land"})
	_land.update()
	trees = _boxes("trees").map(func(box: Rect2): return {at = box.get_center(), detail = TREE})
	scene.shape_set_props(scene.find("land"), trees)


func next_design() -> void:
	var old: String = DESIGNS[design]
	design = (design + 1) % DESIGNS.size()
	_replace_design(old, DESIGNS[design])


# Carves a crater, and gives the places of the trees that stood there.
func break_land(at: Vector2) -> Array:
	var land := scene.find("land")
	scene.subtract_circle(land, at, CRATER_RADIUS)
	_land.update()
	var fallen := trees.filter(func(tree): return tree.at.distance_to(at) < CRATER_RADIUS + 6)
	if fallen:
		trees = trees.filter(func(tree): return tree not in fallen)
		scene.shape_set_props(land, trees)
	return fallen.map(func(tree): return tree.at)


func _add_body(body: PhysicsBody2D, part: String) -> Object:
	body.name = part
	add_child(body)
	return scene.add_fixtures(body, scene.find(part), {node = self})


# The box around each ring of a shape.
func _boxes(part: String) -> Array:
	return scene.get_polygons(scene.find(part)).map(func(ring: PackedVector2Array):
		return Array(ring).reduce(func(box: Rect2, point): return box.expand(point), Rect2(ring[0], Vector2())))


func _stripe(shape: int) -> void:
	var nodes: Array = scene.shape_get_nodes(shape)
	for index in nodes.size():
		nodes[index].variant = STRIPES
		scene.shape_set_node(shape, index, nodes[index])


func _replace_design(old: String, new: String) -> void:
	for part in ["", " sea"]:
		var kind := TsuzuraScene.TSZ_KIND_SHAPE_DESIGN
		scene.shape_design_replace(scene.find(old + part, kind), scene.find(new + part, kind))
