# The files of one load or save. Those in res:// and user:// go through Godot, since an exported game has them in a pack.
@tool
extends RefCounted

var _mount: String
var _watched: Dictionary


# `mount` is "" for the disk. `watched` gets a stamp for each file that is needed, by its path.
func _init(mount: String, watched: Dictionary) -> void:
	_mount = mount
	_watched = watched


# Whether a file differs from its stamp. Times are whole seconds, so a file that was saved in the same second as it was
# stamped is told by its content.
static func any_changed(watched: Dictionary) -> bool:
	for path: String in watched:
		var stamp: Dictionary = watched[path]
		if _modified_time(path) != stamp.modified or stamp.is_fresh:
			watched[path] = _stamp(path)
			if watched[path].hash != stamp.hash:
				return true
	return false


static func _modified_time(path: String) -> int:
	return FileAccess.get_modified_time(path) if FileAccess.file_exists(path) else -1


static func _stamp(path: String) -> Dictionary:
	var modified := _modified_time(path)
	return {
		"modified": modified,
		"is_fresh": absf(Time.get_unix_time_from_system() - modified) < 2,
		"hash": FileAccess.get_md5(path) if modified >= 0 else "",
	}


func _find_entry(folder: String, name: String) -> String:
	var directory := DirAccess.open(folder)
	if not directory or directory.file_exists(name) or directory.dir_exists(name):
		return name
	for entry in directory.get_directories() + directory.get_files():
		if TsuzuraNative.names_match(entry.trim_suffix(".import"), name):
			return entry.trim_suffix(".import")
	return name


# A map that was drawn on Windows may name its files in another letter case.
func _find(relative_path: String) -> String:
	if not _mount or FileAccess.file_exists(_mount + relative_path):
		return _mount + relative_path
	var found := _mount
	for name in relative_path.split("/", false):
		found = found.path_join(_find_entry(found, name))
	return found


# The library calls the rest.


func notice(relative_path: String) -> void:
	var path := _find(relative_path)
	_watched[path] = _stamp(path)


# Gives the bytes, or null.
func read(relative_path: String) -> Variant:
	var path := _find(relative_path)
	var file := FileAccess.open(path, FileAccess.READ)
	if file:
		return file.get_buffer(file.get_length())
	# An export may hold an image only as the texture that it was imported as.
	var texture := load(path) as Texture2D if FileAccess.file_exists(path + ".import") else null
	var image := texture.get_image() if texture else null
	if not image or image.decompress() != OK:
		return null
	return image.save_png_to_buffer()


# Null removes the file. Otherwise it is replaced all at once or not at all.
func write(relative_path: String, bytes: Variant) -> bool:
	var path := _mount + relative_path
	if bytes == null:
		return DirAccess.remove_absolute(path) == OK
	var file := FileAccess.open(path + ".partial", FileAccess.WRITE)
	if not file:
		return false
	var stored := file.store_buffer(bytes)
	file.close()
	if stored and FileAccess.get_file_as_bytes(path + ".partial") == bytes:
		return DirAccess.rename_absolute(path + ".partial", path) == OK
	DirAccess.remove_absolute(path + ".partial")
	return false
