# Uses the editor as a person would, and says what its viewports show. It never asks for a frame, so a change that
# does not wake the editor makes the test time out.
@tool
extends EditorPlugin

const OPACITY = &"items/tilemap/layers/Ground/opacity"


func _enter_tree() -> void:
	if "check" in OS.get_cmdline_user_args():
		EditorInterface.get_editor_settings().set_setting("interface/inspector/disable_folding", true)
		check.call_deferred()
	elif "warnings" in OS.get_cmdline_user_args():
		report_warnings.call_deferred()


func wait_for_scene() -> void:
	while EditorInterface.get_resource_filesystem().is_scanning() or not EditorInterface.get_edited_scene_root():
		await get_tree().create_timer(0.3).timeout


# The tooltips of the buttons beside the nodes in the Scene dock.
func report_warnings() -> void:
	await wait_for_scene()
	var dock: Node = EditorInterface.get_base_control().find_children("", "SceneTreeDock", true, false)[0]
	var trees := dock.find_children("", "Tree", true, false)
	while not trees.any(func(tree): return tree.is_visible_in_tree() and tree.get_root()):
		await get_tree().process_frame
	for tree: Tree in trees.filter(func(tree): return tree.is_visible_in_tree()):
		for item in tree.get_root().get_children():
			for button in item.get_button_count(0):
				prints(item.get_text(0) + ":", item.get_button_tooltip_text(0, button).replace("\n", " "))
	save_picture("editor-warnings.png")
	get_tree().quit()


func report_2d(step: String, map: Node2D) -> void:
	await RenderingServer.frame_post_draw
	var viewport := EditorInterface.get_editor_viewport_2d()
	var at := viewport.global_canvas_transform * map.to_global(Vector2(4, 4))
	prints(step + ":", viewport.get_texture().get_image().get_pixelv(at).to_html(false))


func check() -> void:
	await wait_for_scene()
	var root := EditorInterface.get_edited_scene_root()
	var map: Node2D = root.get_node("Map")
	EditorInterface.edit_node(map)
	EditorInterface.set_main_screen_editor("2D")
	await get_tree().create_timer(0.5).timeout
	map.queue_redraw()
	await report_2d("opened", map)

	for control in EditorInterface.get_inspector().find_children("", "EditorProperty", true, false):
		if control.get_edited_property() == OPACITY:
			control.emit_changed(OPACITY, 0.0)
	await report_2d("edited", map)
	var history := get_undo_redo().get_history_undo_redo(get_undo_redo().get_object_history_id(map))
	history.undo()
	await report_2d("undone", map)

	var text := FileAccess.get_file_as_string(map.file)
	FileAccess.open(map.file, FileAccess.WRITE).store_string(text.replace(">1,2", ">2,2"))
	await map.loaded
	await report_2d("reloaded", map)
	save_picture("editor-2d.png")
	history.redo()
	EditorInterface.save_scene()

	var land: Node3D = root.get_node("Land")
	EditorInterface.edit_node(land)
	EditorInterface.set_main_screen_editor("3D")
	await get_tree().create_timer(0.5).timeout
	land.waits_for_terrain = true
	for shown in [false, true]:
		land.visible = shown
		await RenderingServer.frame_post_draw
		var picture := EditorInterface.get_editor_viewport_3d().get_texture().get_image()
		var color := picture.get_pixelv(Vector2(picture.get_size()) * Vector2(0.43, 0.9))
		prints("land shown:" if shown else "land hidden:", "green" if color.g > color.b + 0.1 else "grey")
	save_picture("editor-3d.png")
	get_tree().quit()


func save_picture(name: String) -> void:
	if OS.get_environment("TSZ_PICTURES") and DisplayServer.get_name() != "headless":
		get_viewport().get_texture().get_image().save_png(OS.get_environment("TSZ_PICTURES").path_join(name))
