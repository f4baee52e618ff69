@tool
extends "importer.gd"
## Bakes a recipe, and imports the result.

const LIBRARIES: Dictionary[String, String] = {
	"Linux": "bin/libmarrow-bake.so", "Windows": "bin/marrow-bake.dll"
}

enum Level { NOTE, WARNING, ERROR }


func _get_importer_name() -> String:
	return "marrow.recipe"


func _get_visible_name() -> String:
	return "marrow recipe"


func _get_recognized_extensions() -> PackedStringArray:
	return ["marrow.json"]


func _import(
	source: String, save_path: String, _options: Dictionary, _variants: Array[String],
	_generated: Array[String]
) -> Error:
	var folder: String = get_script().resource_path.get_base_dir()
	var library: String = folder.path_join(LIBRARIES[OS.get_name()])
	var recipe: String = ProjectSettings.globalize_path(source)
	_sources.begin(source)
	var baked: Dictionary = MarrowBaker.new()._bake(
		ProjectSettings.globalize_path(library), recipe, recipe.trim_suffix(".json")
	)
	var inputs: PackedStringArray = baked.get("inputs", PackedStringArray())
	_sources.record(source, inputs)
	for message: Array in baked.get("messages", []):
		_show(source, message[0], message[1])
	if not baked.get("bytes"):
		return ERR_PARSE_ERROR
	var folders := PackedStringArray()
	for input: String in inputs:
		folders.append(ProjectSettings.localize_path(input.get_base_dir()))
	return _save(source, baked.bytes, folders, baked.images, save_path)


static func _show(recipe: String, level: Level, text: String) -> void:
	text = text.replace(ProjectSettings.globalize_path("res://"), "res://")
	text = "marrow: " + (text if text.begins_with(recipe) else "%s: %s" % [recipe, text])
	# The baker's own remedy is for those who build it.
	text = text.replace("build marrow with -Dassimp=enabled", "bake it with the marrow command")
	match level:
		Level.NOTE:
			print(text)
		Level.WARNING:
			push_warning(text)
		_:
			push_error(text)
