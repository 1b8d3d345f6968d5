# Reads the files of one load from res:// or user://, which in an exported game are not on the disk.
extends Reference

var _root: String


func _init(root: String) -> void:
	_root = root


func _find_entry(folder: String, name: String) -> String:
	var directory := Directory.new()
	if directory.open(folder) != OK or directory.file_exists(name) or directory.list_dir_begin(true) != OK:
		return name
	var found := name
	var entry := directory.get_next()
	while entry and entry != name:
		if entry.trim_suffix(".import").nocasecmp_to(name) == 0:
			found = entry.trim_suffix(".import")
		entry = directory.get_next()
	return name if entry else found


# A map that was drawn on Windows may name its files in another letter case.
func _find(path: String) -> String:
	var found := _root
	for name in path.split("/", false):
		found = found.plus_file(_find_entry(found, name))
	return found


# Gives the bytes, or null.
func read(relative_path: String):
	var file := File.new()
	var path := _root + relative_path if file.file_exists(_root + relative_path) else _find(relative_path)
	if file.open(path, File.READ) == OK:
		return file.get_buffer(file.get_len())
	# An export holds an image only as the texture that it was imported as.
	if ResourceLoader.exists(path, "Texture"):
		var image: Image = load(path).get_data()
		image.decompress()
		return image.save_png_to_buffer()
	return null
