# Draws a scene among 3D nodes, under its own transform, for the viewport's Camera. It needs the GLES3 renderer.
# Godot 3 lets nothing draw inside its 3D pass. So the library draws two pictures with their depths beforehand, one
# of beams and one of the rest, and a quad for each lays it into the pass.
extends Spatial

const C = preload("constants.gd")
const Composite = preload("composite.shader")
const Scene = preload("scene.gd")
const Surface = preload("surface.gd")

enum { GROUND, BEAMS }

const BEAM_KIND = 1 << C.TSZ_KIND_BEAM
const TERRAIN_KIND = 1 << C.TSZ_KIND_TERRAIN
const ALL_BUT_BEAMS = (1 << C.TSZ_KIND_IMAGE) - 1 - BEAM_KIND

# Opened when the node first enters the tree.
export(String, FILE, "*.json,*.tmx,*.tmj,*.csv,*.tsv") var file := ""
export var first_order := -2147483648
export var last_order := 2147483647
# Makes all the terrain in view before each frame, for screenshots and loading screens.
export var waits_for_terrain := false
# Keeps still 2D content in textures, which is faster and takes GL memory.
export var view_cache := true

var scene := Scene.new()

var _surface: Surface
var _quads := []
var _opened := false
var _warms_up := false


func _init() -> void:
	var without_depth := Shader.new()
	without_depth.code = Composite.code.replace("depth_draw_always", "depth_draw_never")
	_add_quad(Composite, Material.RENDER_PRIORITY_MIN)
	_add_quad(without_depth, Material.RENDER_PRIORITY_MAX)
	_quads[BEAMS].material_override.set_shader_param("shows_beams", true)


func _add_quad(shader: Shader, priority: int) -> void:
	var quad := MeshInstance.new()
	quad.mesh = QuadMesh.new()
	quad.material_override = ShaderMaterial.new()
	quad.material_override.shader = shader
	quad.material_override.render_priority = priority
	quad.cast_shadow = GeometryInstance.SHADOW_CASTING_SETTING_OFF
	quad.visible = false
	add_child(quad)
	_quads.append(quad)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			if file and not _opened:
				_opened = scene.open(file)
			if OS.get_current_video_driver() != OS.VIDEO_DRIVER_GLES3:
				push_error("tsuzura: Tsuzura3D needs the GLES3 renderer")
			set_process_internal(OS.get_current_video_driver() == OS.VIDEO_DRIVER_GLES3)
		NOTIFICATION_INTERNAL_PROCESS:
			scene._advance(get_process_delta_time())
			# Timers run after every node and camera has moved.
			var status := get_tree().create_timer(-1).connect("timeout", self, "_request")
			assert(status == OK)
		NOTIFICATION_EXIT_TREE:
			_close()


# Makes the next frame link every program that the scene can need, so that no later one stalls.
func warm_up() -> void:
	_warms_up = true


func _close() -> void:
	if _surface:
		_surface.scene._stop_streaming(self)
		_surface.close()
		_surface = null


# Godot does not give a camera's projection, so this makes the same one.
func _projection_of(camera: Camera, aspect: float) -> Array:
	var near := camera.near
	var far := camera.far
	var half := camera.size / 2
	var shift := Vector2()
	if camera.projection == Camera.PROJECTION_PERSPECTIVE:
		half = near * tan(deg2rad(camera.fov) / 2)
	elif camera.projection == Camera.PROJECTION_FRUSTUM:
		shift = camera.frustum_offset
	var x := 1 / (half if camera.keep_aspect == Camera.KEEP_WIDTH else half * aspect)
	var y := x * aspect
	if camera.projection == Camera.PROJECTION_ORTHOGONAL:
		return [x, 0, 0, 0, 0, y, 0, 0, 0, 0, 2 / (near - far), 0, 0, 0, (far + near) / (near - far), 1]
	var z_column := [shift.x * x, shift.y * y, (far + near) / (near - far), -1]
	return [near * x, 0, 0, 0, 0, near * y, 0, 0] + z_column + [0, 0, 2 * far * near / (near - far), 0]


func _count(kind: int) -> int:
	return scene._run("scene_count", [kind], 0)


func _list_passes() -> Array:
	var passes := []
	var beams := _count(C.TSZ_KIND_BEAM)
	var ground := _count(C.TSZ_KIND_ANY_ITEM) - beams
	var clear: int = C.TSZ_VIEW_CLEAR_TEXTURES
	if ground or beams:
		passes.append([C.TSZ_VIEW_LINEAR | clear, BEAM_KIND, GROUND, GROUND])
	if beams:
		passes.append([C.TSZ_VIEW_DEPTH_ONLY | clear, ALL_BUT_BEAMS, BEAMS, BEAMS])
		passes.append([C.TSZ_VIEW_LINEAR, ALL_BUT_BEAMS, BEAMS, GROUND])
	if ground > _count(C.TSZ_KIND_TERRAIN):  # flat items write no depth by themselves
		passes.append([C.TSZ_VIEW_DEPTH_ONLY, TERRAIN_KIND | BEAM_KIND, GROUND, GROUND])
	_quads[GROUND].visible = ground > 0
	_quads[BEAMS].visible = beams > 0
	return passes


func _request() -> void:
	var camera := get_viewport().get_camera() if is_inside_tree() else null
	if not camera or not is_visible_in_tree() or global_transform.basis.determinant() == 0:
		return
	if _surface and _surface.scene != scene:
		_close()
	if not _surface:
		_surface = Surface.new(get_tree(), scene, Image.FORMAT_RGBAH, _quads.size())
	var resized := _surface.resize(get_viewport().size)
	var eye := camera.get_camera_transform()
	for layer in _quads.size():
		# The shader fills the screen; this only keeps the quad from being culled.
		_quads[layer].global_transform = eye.translated(Vector3(0, 0, -(camera.near + camera.far) / 2))
		if resized:
			_quads[layer].material_override.set_shader_param("picture", _surface.colors[layer])
			_quads[layer].material_override.set_shader_param("depths", _surface.depths[layer])
			_quads[layer].material_override.set_shader_param("ground_depths", _surface.depths[GROUND])

	var origin := to_local(eye.origin)
	var turn := eye.basis.inverse() * global_transform.basis
	var numbers := [origin.x, origin.y, origin.z]
	for column in [turn.x, turn.y, turn.z]:
		numbers += [column.x, column.y, column.z, 0]
	numbers += [0, 0, 0, 1] + _projection_of(camera, _surface.size.aspect())
	scene._stream(self, origin.x, origin.z, waits_for_terrain)
	_surface.request(self, numbers, _list_passes())
	for quad in _quads:
		quad.force_update_transform()
