# Runs the nodes' draws where Godot's GL context is current: on the render thread, just before each frame.
# A SceneTree has one, and each scene that is drawn has one renderer here.
extends Reference

const Native = preload("native.gd")

var _native := Native.new()
# These change only while the render thread is idle.
var _surfaces := []
var _retired := []
var _renderers := {}


func _init() -> void:
	VisualServer.sync()
	var status := VisualServer.connect("frame_pre_draw", self, "_draw")
	assert(status == OK)


# The game is ending, and the context goes with it.
func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		VisualServer.sync()
		for renderer in _retired + _renderers.values():
			_native.run("renderer_destroy", [renderer, false])


func add(surface) -> void:
	VisualServer.sync()
	if not _renderers.has(surface.scene):
		var desc: Array = surface.scene._to_native(surface.scene.renderer_options)
		_renderers[surface.scene] = surface.scene._run("renderer_create", [desc], 0)
	_surfaces.append(surface)


func remove(surface) -> void:
	VisualServer.sync()
	_surfaces.erase(surface)
	for other in _surfaces:
		if other.scene == surface.scene:
			return
	_retired.append(_renderers[surface.scene])
	var erased := _renderers.erase(surface.scene)
	assert(erased)


func _draw() -> void:
	while _retired:
		_native.run("renderer_destroy", [_retired.pop_back(), true])
	var drawn := {}
	for surface in _surfaces:
		if surface.draw(_native, _renderers[surface.scene], drawn.has(surface.scene)):
			drawn[surface.scene] = true
