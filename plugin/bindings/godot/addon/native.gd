# The way into the library. It is never unloaded, since a terrain's thread may outlive any one script.
extends Reference

var _native := GDNative.new()


func _init() -> void:
	_native.library = load("res://addons/tsuzura/tsuzura.gdnlib")
	if not _native.initialize():
		push_error("tsuzura: cannot load the add-on's libraries")


func run(name: String, arguments: Array):
	return _native.call_native("standard_varcall", "tsz_godot_" + name, arguments)
