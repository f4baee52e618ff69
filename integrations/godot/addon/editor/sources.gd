@tool
extends RefCounted
## Remembers which files each recipe was baked from, between runs of the editor too. A baked file
## counts as a recipe, whose sources are its images.

## For each recipe, and each of its files: [its MD5, or "" if it is missing; when it was modified].
var _records := ConfigFile.new()
var _path: String
## The Unix time at which the latest import began.
var _started: int


func _init() -> void:
	var paths: EditorPaths = EditorInterface.get_editor_paths()
	_path = paths.get_project_settings_dir().path_join("marrow_sources.cfg")
	_records.load(_path)


## Forgets a recipe's files, as its import begins.
func begin(recipe: String) -> void:
	_started = int(Time.get_unix_time_from_system())
	_records.set_value("recipes", recipe.uri_encode(), {})


func record(recipe: String, files: PackedStringArray) -> void:
	var states: Dictionary = _records.get_value("recipes", recipe.uri_encode())
	for file: String in files:
		var path: String = ProjectSettings.localize_path(file)
		# What was saved during the bake may not be what was baked.
		var modified: int = _read_time(path)
		var is_doubtful: bool = modified > _started and modified <= Time.get_unix_time_from_system()
		states[path] = ["?", -1] if is_doubtful else _read_state(path)
	_records.set_value("recipes", recipe.uri_encode(), states)
	_records.save(_path)


## The recipes that are out of date. Each is named once, and then not until it has been baked.
func take_changed() -> PackedStringArray:
	var changed := PackedStringArray()
	if not _records.has_section("recipes"):
		return changed
	for key: String in _records.get_section_keys("recipes"):
		var recipe: String = key.uri_decode()
		if FileAccess.file_exists(recipe) and _has_changed(_records.get_value("recipes", key)):
			changed.append(recipe)
			_records.erase_section_key("recipes", key)
	return changed


static func _has_changed(states: Dictionary) -> bool:
	for path: String in states:
		if _read_time(path) != states[path][1]:
			var now: Array = _read_state(path)
			if now[0] != states[path][0]:
				return true
			states[path] = now
	return false


static func _read_time(path: String) -> int:
	return FileAccess.get_modified_time(path) if FileAccess.file_exists(path) else 0


# Times are whole seconds, so that of a file which has only just been written proves nothing.
static func _read_state(path: String) -> Array:
	var modified: int = _read_time(path)
	var is_settled: bool = absf(Time.get_unix_time_from_system() - modified) > 2
	return [FileAccess.get_md5(path) if modified else "", modified if is_settled else -1]
