# A scene's renderer, and the way to the render thread, where Godot's GL context is current. Draws travel in the
# RenderingServer's own queue, so they arrive together with Godot's changes for the same frame.
@tool
extends RefCounted

const Api = preload("api.gd")

const STATS = ["draw_calls", "triangles", "uploaded_bytes", "gpu_bytes", "cpu_bytes"]

var _pointer: int
var _frame := -1
var _drawn := {}  # the surfaces that drew in that frame
var _last_error := ""  # the render thread's


static func is_supported() -> bool:
	return RenderingServer.get_current_rendering_method() == "gl_compatibility"


func _init(pointer: int) -> void:
	_pointer = pointer


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _pointer:
		RenderingServer.call_on_render_thread(TsuzuraNative.renderer_destroy.bind(_pointer, true))
		# At a game's end, the queue must not outlive the scripts. The render thread cannot wait for itself.
		if not RenderingServer.is_on_render_thread():
			RenderingServer.force_sync()


# `view` and each of `passes` are the first and the last arguments of the native renderer_draw, with RIDs for textures.
func draw(surface_id: int, view: Array, passes: Array, warms_up: bool) -> void:
	if _frame != Engine.get_frames_drawn() or _drawn.has(surface_id):
		_frame = Engine.get_frames_drawn()
		_drawn.clear()
	RenderingServer.call_on_render_thread(_draw.bind(self, view, passes, warms_up, not _drawn.is_empty()))
	_drawn[surface_id] = true


func bind_texture(image: int, texture: RID, flags: int) -> void:
	RenderingServer.call_on_render_thread(_bind_texture.bind(self, image, texture, flags))


func get_stats() -> Dictionary:
	RenderingServer.force_sync()
	var figures: Array = TsuzuraNative.renderer_get_stats(_pointer)
	var stats := {}
	for index in STATS.size():
		stats[STATS[index]] = int(figures[index])
	return stats


# The rest runs on the render thread. Each call is bound to its renderer, which keeps that alive until then.


func _draw(_self: RefCounted, view: Array, passes: Array, warms_up: bool, same_frame: bool) -> void:
	for each: Array in passes:
		var flags: int = each[0] | (Api.TSZ_VIEW_SAME_FRAME if same_frame else 0)
		_report(TsuzuraNative.renderer_draw(_pointer, view[0], view[1], view[2], view[3], view[4], flags,
				each[1], _name_of(each[2]), _name_of(each[3]), warms_up))
		same_frame = true


func _bind_texture(_self: RefCounted, image: int, texture: RID, flags: int) -> void:
	_report(TsuzuraNative.renderer_bind_texture(_pointer, image, _name_of(texture), flags))


func _name_of(texture: RID) -> int:
	return RenderingServer.texture_get_native_handle(texture) if texture.is_valid() else 0


func _report(error: String) -> void:
	if error and error != _last_error:
		push_error("tsuzura: " + error)
		_last_error = error
