# Says what its first frame shows, and what its nodes warn of.
extends Node


func _ready() -> void:
	for node in get_children():
		prints("warnings:", node._get_configuration_warnings())
	if DisplayServer.get_name() != "headless":
		await RenderingServer.frame_post_draw
		prints("shown:", get_viewport().get_texture().get_image().get_pixel(12, 12).to_html(false))
	prints("terrain:", $Map.scene.get_terrain($Map.scene.list()[0], Vector2i(1, 0)), $Land.scene.list().size())
	get_tree().quit()
