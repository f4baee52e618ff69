@tool
extends EditorPlugin
## Adds the importers, and bakes a recipe again when one of its sources changes.

const Importer := preload("importer.gd")
const RecipeImporter := preload("recipe_importer.gd")
const Sources := preload("sources.gd")

## Godot reports no change in a folder that it ignores or outside the project, so this looks.
const POLL_SECONDS: float = 1.0

var _sources := Sources.new()
var _importers: Array[EditorImportPlugin] = [Importer.new(_sources), RecipeImporter.new(_sources)]
var _timer := Timer.new()
## Frames go on during an import, and another must not begin in them.
var _is_importing: bool = false
var _is_first_poll: bool = true


func _init() -> void:
	_timer.wait_time = POLL_SECONDS
	_timer.autostart = true
	_timer.timeout.connect(_bake_changed)
	add_child(_timer)
	var files: EditorFileSystem = EditorInterface.get_resource_filesystem()
	files.resources_reimporting.connect(_note_import.bind(true).unbind(1))
	files.resources_reimported.connect(_note_import.bind(false).unbind(1))


func _enter_tree() -> void:
	for importer: EditorImportPlugin in _importers:
		add_import_plugin(importer)
	# An export from the command line does not wait for the timer.
	for recipe: String in _sources.take_changed():
		_discard_import(recipe)


func _exit_tree() -> void:
	for importer: EditorImportPlugin in _importers:
		remove_import_plugin(importer)


# Godot's first scan imports whatever has lost its result.
static func _discard_import(recipe: String) -> void:
	var settings := ConfigFile.new()
	if settings.load(recipe + ".import") == OK and settings.has_section_key("remap", "path"):
		DirAccess.remove_absolute(settings.get_value("remap", "path"))


# Godot goes on taking a recipe for plain JSON if it saw that before this plugin was enabled.
static func _list_unimported(folder: EditorFileSystemDirectory) -> PackedStringArray:
	var recipes := PackedStringArray()
	for i: int in folder.get_file_count():
		var path: String = folder.get_file_path(i)
		if path.ends_with(".marrow.json") and not FileAccess.file_exists(path + ".import"):
			recipes.append(path)
	for i: int in folder.get_subdir_count():
		recipes += _list_unimported(folder.get_subdir(i))
	return recipes


func _note_import(is_importing: bool) -> void:
	_is_importing = is_importing


func _bake_changed() -> void:
	var files: EditorFileSystem = EditorInterface.get_resource_filesystem()
	if files.is_scanning() or _is_importing:
		return
	var recipes: PackedStringArray = _sources.take_changed()
	if _is_first_poll:
		_is_first_poll = false
		recipes += _list_unimported(files.get_filesystem())
	if recipes:
		_is_importing = true
		files.reimport_files(recipes)
		_is_importing = false
