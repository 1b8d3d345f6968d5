# A scene among Godot's own nodes: godot -- FILE WIDTH HEIGHT TIME scene|engine|both [OUT.png]
extends Node

var scene := TsuzuraScene.new()
var parts: String
var screenshot: String
var walker: Sprite2D

@onready var size := get_viewport().get_visible_rect().size
@onready var walker_picture := ImageTexture.create_from_image(
		Image.load_from_file(ProjectSettings.globalize_path("res://walker.png")))


func _ready() -> void:
	# See the script `run` about the "%".
	var arguments := Array(OS.get_cmdline_user_args()).map(func(word): return word.replace("%25", "%")) + [""]
	parts = arguments[4]
	screenshot = arguments[5]
	if not scene.open(arguments[0], {"flags": scene.TSZ_LOAD_SHADERS}) or not scene.fit_camera(size):
		get_tree().quit(1)
		return
	scene.time = float(arguments[3])
	scene.time_scale = 0.0 if screenshot else 1.0

	if parts != "scene" and scene.get_value(0, "camera.type") == "3d":
		build_3d()
	else:
		build_2d()
	for life in range(1, 4):  # in front of everything
		add_walker(Vector2(life * 32 - 12, 20), 2)
	if screenshot:
		await RenderingServer.frame_post_draw
		get_tree().quit(0 if to_straight_alpha(get_viewport().get_texture().get_image()).save_png(screenshot) == OK else 1)


func _process(_delta: float) -> void:
	if walker:
		walker.position.x = size.x * (0.5 + sin(scene.time / 2) / 3)
	if Input.is_action_pressed("ui_cancel"):
		get_tree().quit()


func show_scene(node: Node, first_order: int, last_order: int) -> void:
	node.scene = scene
	node.first_order = first_order
	node.last_order = last_order
	node.waits_for_terrain = screenshot != ""
	node.visible = parts != "engine"
	if node is Tsuzura2D:
		node.use_scene_camera = true  # a game would leave this off, and use a Camera2D
	add_child(node)


func add_walker(at: Vector2, scale: float, alpha := 1.0) -> Sprite2D:
	var sprite := Sprite2D.new()
	sprite.texture = walker_picture
	sprite.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	sprite.transform = Transform2D(0, Vector2(scale, scale), 0, at)
	sprite.modulate.a = alpha
	sprite.visible = parts != "scene"
	add_child(sprite)
	return sprite


func build_2d() -> void:
	get_viewport().transparent_bg = screenshot != ""
	var background := ColorRect.new()
	background.color = scene.get_value(0, "background")
	background.set_anchors_preset(Control.PRESET_FULL_RECT)
	add_child(background)

	add_walker(size * Vector2(0.25, 0.5), 12, 0.25)  # behind everything
	show_scene(Tsuzura2D.new(), -(1 << 31), 0)
	walker = add_walker(size / 2, 4)
	show_scene(Tsuzura2D.new(), 1, (1 << 31) - 1)


func build_3d() -> void:
	var eye: Vector3 = scene.get_value(0, "camera.eye")
	var target: Vector3 = scene.get_value(0, "camera.target")
	var up := Vector3.UP if scene.get_value(0, "y_axis") == "up" else Vector3.DOWN
	var camera := Camera3D.new()
	camera.transform = Transform3D(Basis.looking_at(target - eye, up if up.cross(target - eye) else Vector3.FORWARD), eye)
	camera.fov = scene.get_value(0, "camera.fov")
	camera.near = minf(eye.distance_to(target) / 50, 1)
	camera.far = camera.near * 20000
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = scene.get_value(0, "background")
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.GRAY
	add_child(camera)

	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-55, 25, 0)
	add_child(sun)

	var crate := MeshInstance3D.new()  # where the camera looks
	crate.mesh = BoxMesh.new()
	crate.mesh.size = Vector3.ONE * eye.distance_to(target) / 5
	crate.mesh.material = StandardMaterial3D.new()
	crate.mesh.material.albedo_color = Color(0.6, 0.44, 0.24)
	crate.position = target
	add_child(crate)

	show_scene(Tsuzura3D.new(), -(1 << 31), (1 << 31) - 1)


# A PNG's alpha is straight, and must be high enough to carry added light.
func to_straight_alpha(image: Image) -> Image:
	for y in image.get_height() if image.detect_alpha() != Image.ALPHA_NONE else 0:
		for x in image.get_width():
			var color := image.get_pixel(x, y)
			var alpha := maxf(color.v, color.a)
			if alpha > 0 and color.a < 1:
				image.set_pixel(x, y, Color(color / alpha, alpha) + Color(0.5, 0.5, 0.5, 0.5) / 255)
	return image
