# A scene among Godot's own nodes: godot3 --tsuzura FILE WIDTH HEIGHT TIME scene|engine|both [OUT.png]
extends Node

const Scene = preload("res://addons/tsuzura/scene.gd")
const Tsuzura2D = preload("res://addons/tsuzura/tsuzura_2d.gd")
const Tsuzura3D = preload("res://addons/tsuzura/tsuzura_3d.gd")

var scene := Scene.new()
var parts: String
var screenshot: String
var size: Vector2
var walker_picture := ImageTexture.new()
var walker: Sprite


func _ready() -> void:
	var arguments := Array(OS.get_cmdline_args())
	arguments = arguments.slice(arguments.find("--tsuzura") + 1, arguments.size() - 1) + [""]
	for index in arguments.size():
		arguments[index] = arguments[index].replace("%25", "%")  # see the script `run`
	parts = arguments[4]
	screenshot = arguments[5]
	size = get_viewport().size
	var image := Image.new()
	scene.load_options.flags = Scene.C.TSZ_LOAD_SHADERS
	if not scene.open(arguments[0]) or not scene.fit_camera(size) or image.load("walker.png") != OK:
		printerr(scene.error)
		get_tree().quit(1)
		return
	walker_picture.create_from_image(image, 0)
	scene.time = float(arguments[3])
	scene.time_scale = 0.0 if screenshot else 1.0

	if parts != "scene" and scene.get_value(0, "type") == "3d":
		build_3d()
	else:
		build_2d()
	if screenshot:
		save_screenshot()


func _process(_delta: float) -> void:
	if walker:
		walker.position.x = size.x / 2 + sin(scene.time / 2) * size.x / 3


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_cancel"):
		get_tree().quit()


func add_scene_node(node: Node) -> void:
	node.scene = scene
	node.waits_for_terrain = screenshot != ""
	node.visible = parts != "engine"
	add_child(node)


func add_walker(position: Vector2, scale: float, alpha := 1.0) -> Sprite:
	var sprite := Sprite.new()
	sprite.texture = walker_picture
	sprite.position = position
	sprite.scale = Vector2.ONE * scale
	sprite.modulate.a = alpha
	sprite.visible = parts != "scene"
	add_child(sprite)
	return sprite


func add_orders(first: int, last: int) -> void:
	var node := Tsuzura2D.new()
	node.first_order = first
	node.last_order = last
	node.use_scene_camera = true  # a game would leave this off, and use a Camera2D
	add_scene_node(node)


func build_2d() -> void:
	get_viewport().transparent_bg = screenshot != ""  # first, or Godot keeps only two bits of alpha
	get_viewport().usage = Viewport.USAGE_2D
	var background := ColorRect.new()
	background.color = scene.get_value(0, "background")
	background.anchor_right = 1
	background.anchor_bottom = 1
	add_child(background)

	add_walker(Vector2(size.x / 4, size.y / 2), 12, 0.25)  # behind everything
	add_orders(-(1 << 31), 0)
	walker = add_walker(size / 2, 4)
	add_orders(1, (1 << 31) - 1)
	for life in range(1, 4):  # in front of everything
		add_walker(Vector2(life * 32 - 12, 20), 2)


func build_3d() -> void:
	var eye: Vector3 = scene.get_value(0, "eye")
	var target: Vector3 = scene.get_value(0, "target")
	var camera := Camera.new()
	camera.fov = scene.get_value(0, "fov")
	camera.near = min(eye.distance_to(target) / 50, 1)
	camera.far = camera.near * 20000
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = scene.get_value(0, "background")
	camera.environment.ambient_light_color = Color(0.5, 0.5, 0.5)
	add_child(camera)
	var up := Vector3.UP if scene.get_value(0, "y_axis") == "up" else Vector3.DOWN
	camera.look_at_from_position(eye, target, up if up.cross(target - eye) else Vector3.FORWARD)

	var sun := DirectionalLight.new()
	sun.rotation_degrees = Vector3(-55, 25, 0)
	add_child(sun)

	var crate := MeshInstance.new()  # where the camera looks
	crate.mesh = CubeMesh.new()
	crate.mesh.size = Vector3.ONE * eye.distance_to(target) / 5
	crate.material_override = SpatialMaterial.new()
	crate.material_override.albedo_color = Color(0.6, 0.44, 0.24)
	crate.translation = target
	add_child(crate)

	add_scene_node(Tsuzura3D.new())
	for life in range(1, 4):
		add_walker(Vector2(life * 32 - 12, 20), 2)


func save_screenshot() -> void:
	for _frame in 2:
		yield(get_tree(), "idle_frame")
	var image := get_viewport().get_texture().get_data()
	image.flip_y()
	image.convert(Image.FORMAT_RGBA8)
	if image.detect_alpha() != Image.ALPHA_NONE:
		var bytes := image.get_data()
		# A PNG's alpha is straight, and must be high enough to carry added light.
		for at in range(0, bytes.size(), 4):
			var alpha := max(max(bytes[at], bytes[at + 1]), max(bytes[at + 2], bytes[at + 3]))
			if alpha > 0 and bytes[at + 3] < 255:
				for channel in 3:
					bytes[at + channel] = int(round(bytes[at + channel] * 255 / alpha))
				bytes[at + 3] = int(alpha)
		image.create_from_data(image.get_width(), image.get_height(), false, Image.FORMAT_RGBA8, bytes)
	get_tree().quit(0 if image.save_png(screenshot) == OK else 1)
