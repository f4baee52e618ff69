@tool
extends EditorImportPlugin
## Imports a baked file as a [MarrowAsset], with its materials.

const Materials := preload("../materials.gd")
const Sources := preload("sources.gd")
const Textures := preload("../textures.gd")

var _sources: Sources


func _init(sources: Sources) -> void:
	_sources = sources


func _get_importer_name() -> String:
	return "marrow.asset"


func _get_visible_name() -> String:
	return "marrow asset"


func _get_recognized_extensions() -> PackedStringArray:
	return ["marrow"]


func _get_save_extension() -> String:
	return "res"


func _get_resource_type() -> String:
	return "MarrowAsset"


# After the textures that its materials use.
func _get_import_order() -> int:
	return IMPORT_ORDER_SCENE


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	return []


func _can_import_threaded() -> bool:
	return false


func _import(
	source: String, save_path: String, _options: Dictionary, _variants: Array[String],
	_generated: Array[String]
) -> Error:
	_sources.begin(source)
	var bytes: PackedByteArray = FileAccess.get_file_as_bytes(source)
	return _save(source, bytes, [source.get_base_dir()], {}, save_path)


func _save(
	source: String, bytes: PackedByteArray, folders: PackedStringArray, images: Dictionary,
	save_path: String
) -> Error:
	var asset := MarrowAsset.new()
	var problem: String = asset._open(bytes)
	if problem:
		push_error("marrow: %s: %s" % [source, problem])
		return ERR_FILE_CORRUPT
	var textures := Textures.new(asset, source, folders, images)
	asset.materials = Materials.build(asset, source, textures)
	_sources.record(source, textures.tried)
	return ResourceSaver.save(asset, save_path + ".res", ResourceSaver.FLAG_COMPRESS)
