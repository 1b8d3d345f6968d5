# What one camera sees of a Tsuzura3D. Godot lets nothing draw inside its 3D pass. So the library draws two pictures with
# their depths beforehand, one of beams and one of the rest, and a quad for each lays it into the pass.
@tool
extends RefCounted

const Api = preload("api.gd")
const Surface = preload("surface.gd")

enum { GROUND, BEAMS }

const SHADERS = [preload("ground.gdshader"), preload("beams.gdshader")]
const PRIORITIES = [Material.RENDER_PRIORITY_MIN, Material.RENDER_PRIORITY_MAX]
const BEAM_KIND = 1 << Api.TSZ_KIND_BEAM
const TERRAIN_KIND = 1 << Api.TSZ_KIND_TERRAIN
const ALL_BUT_BEAMS = (1 << Api.TSZ_KIND_IMAGE) - 1 - BEAM_KIND

var _surface := Surface.new()
var _quad := QuadMesh.new()
var _materials: Array[ShaderMaterial] = []
var _instances: Array[RID] = []


func _init(world: World3D) -> void:
	for layer in SHADERS.size():
		var material := ShaderMaterial.new()
		material.shader = SHADERS[layer]
		material.render_priority = PRIORITIES[layer]
		var instance := RenderingServer.instance_create2(_quad.get_rid(), world.scenario)
		RenderingServer.instance_geometry_set_material_override(instance, material.get_rid())
		RenderingServer.instance_geometry_set_cast_shadows_setting(instance, RenderingServer.SHADOW_CASTING_SETTING_OFF)
		RenderingServer.instance_set_ignore_culling(instance, true)
		_materials.append(material)
		_instances.append(instance)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for instance in _instances:
			RenderingServer.free_rid(instance)


func _list_passes(scene: TsuzuraScene) -> Array:
	var beams := scene._count(Api.TSZ_KIND_BEAM)
	var ground := scene._count(Api.TSZ_KIND_ANY_ITEM) - beams
	var passes := [[Api.TSZ_VIEW_CLEAR_TEXTURES, BEAM_KIND, GROUND, GROUND]]
	if beams > 0:
		passes.append([Api.TSZ_VIEW_DEPTH_ONLY | Api.TSZ_VIEW_CLEAR_TEXTURES, ALL_BUT_BEAMS, BEAMS, BEAMS])
		passes.append([0, ALL_BUT_BEAMS, BEAMS, GROUND])
	if ground > scene._count(Api.TSZ_KIND_TERRAIN):  # flat items write no depth by themselves
		passes.append([Api.TSZ_VIEW_DEPTH_ONLY, TERRAIN_KIND | BEAM_KIND, GROUND, GROUND])
	RenderingServer.instance_set_visible(_instances[GROUND], ground > 0)
	RenderingServer.instance_set_visible(_instances[BEAMS], beams > 0)
	return passes


func draw(node: Node3D, placement: Transform3D, camera: Camera3D) -> void:
	var eye := camera.get_camera_transform()
	var projection := camera.get_camera_projection()
	var resized := _surface.resize(Surface.size_of(camera.get_viewport()), SHADERS.size(), SHADERS.size())
	for layer in SHADERS.size():
		RenderingServer.instance_set_layer_mask(_instances[layer], node.layers)
		_materials[layer].set_shader_parameter("eye", eye)
		_materials[layer].set_shader_parameter("focal_length", projection.x.x)
		if resized:
			_materials[layer].set_shader_parameter("picture", _surface.colors[layer])
			_materials[layer].set_shader_parameter("depths", _surface.depths[layer])
			_materials[layer].set_shader_parameter("ground_depths", _surface.depths[GROUND])

	var origin := placement.affine_inverse() * eye.origin
	var numbers := [origin.x, origin.y, origin.z]
	for matrix: Projection in [Projection(Transform3D(eye.basis.inverse() * placement.basis, Vector3())), projection]:
		for column in 4:
			numbers.append_array([matrix[column].x, matrix[column].y, matrix[column].z, matrix[column].w])
	_surface.draw(node, numbers, _list_passes(node.scene))
