# Offers the two nodes in the editor's list.
tool
extends EditorPlugin


func _enter_tree() -> void:
	add_custom_type("Tsuzura2D", "Node2D", preload("tsuzura_2d.gd"), null)
	add_custom_type("Tsuzura3D", "Spatial", preload("tsuzura_3d.gd"), null)


func _exit_tree() -> void:
	remove_custom_type("Tsuzura2D")
	remove_custom_type("Tsuzura3D")
