@tool
extends "suite.gd"
## These run in the editor.

## Only so that a fault cannot hang the tests.
const MOST_FRAMES: int = 5000

var _is_importing: bool = false


func _init() -> void:
	var files: EditorFileSystem = EditorInterface.get_resource_filesystem()
	files.resources_reimporting.connect(func(_paths: Variant) -> void: _is_importing = true)
	files.resources_reimported.connect(func(_paths: Variant) -> void: _is_importing = false)


func _wait_until(condition: Callable) -> void:
	var files: EditorFileSystem = EditorInterface.get_resource_filesystem()
	for i: int in MOST_FRAMES:
		await wait_frames(1)
		if not files.is_scanning() and not _is_importing and condition.call():
			return
	check(false, "it never happened")


# Godot drops a request while the thread of its last scan is ending, though it is then not scanning.
func _scan_until(condition: Callable) -> void:
	await _wait_until(
		func() -> bool:
			if condition.call():
				return true
			EditorInterface.get_resource_filesystem().scan()
			return false
	)


func _write(path: String, bytes: PackedByteArray) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes)


func _import(path: String, bytes: PackedByteArray) -> String:
	await _wait_until(func() -> bool: return true)
	_write(path, bytes)
	await _scan_until(func() -> bool: return FileAccess.file_exists(path + ".import"))
	return "\n".join(logged.take())


func _remove(path: String) -> void:
	DirAccess.remove_absolute(path)
	DirAccess.remove_absolute(path + ".import")


func test_a_crowd_shows_in_the_editor_and_stays_in_place() -> void:
	await _wait_until(func() -> bool: return true)
	var crowd := MarrowCrowd.new()
	add_child(crowd)
	check_equal(crowd._get_configuration_warnings().size(), 1)
	crowd.asset = load(RANGER)
	await wait_frames(2)
	check_equal(crowd.get_statistics().drawn, 1)
	crowd.initial_clip = "walk"
	crowd.initial_count = 25
	await wait_frames(5)
	check_equal(crowd.get_statistics().drawn, 25)
	check_equal(crowd.get_instance_transform(crowd.get_instances()[0]).origin.y, 0.0)
	check(Vector3.ZERO in crowd.get_instance_positions(crowd.get_instances()), "they walked off")


func test_a_changed_source_is_baked_again_under_a_running_crowd() -> void:
	var recipe: String = "res://changing.marrow.json"
	DirAccess.copy_absolute("res://sources/painted.gltf", "res://sources/changing.gltf")
	check_equal(await _import(recipe, '{"model": "sources/changing.gltf"}'.to_utf8_buffer()), "")
	var crowd: MarrowCrowd = add_crowd(load(recipe))
	crowd.auto_advance = true
	var ids: PackedInt64Array = crowd.add_instances(list_grid(300))
	var text: String = FileAccess.get_file_as_string("res://sources/changing.gltf")
	_write("res://sources/changing.gltf", text.replace('"paint"', '"varnish"').to_utf8_buffer())
	await _wait_until(func() -> bool: return "varnish" in crowd.asset.get_material_names())
	await wait_frames(2)
	check_equal(crowd.asset.materials[0].resource_name, "varnish")
	check(crowd.get_instance_detail(ids[299]).is_drawn, "the instances are gone")
	_remove(recipe)


func test_an_image_that_godot_ignores_is_read_once_it_appears_and_when_it_changes() -> void:
	var recipe: String = "res://unpainted.marrow.json"
	var text: String = FileAccess.get_file_as_string("res://sources/painted.gltf")
	_write("res://sources/unpainted.gltf", text.replace("ranger.png", "late.png").to_utf8_buffer())
	var said: String = await _import(recipe, '{"model": "sources/unpainted.gltf"}'.to_utf8_buffer())
	check('"late.png" was not found' in said, "it said: " + said)
	var asset: MarrowAsset = add_crowd(load(recipe)).asset
	for width: int in [4, 8]:
		Image.create_empty(width, 4, false, Image.FORMAT_RGB8).save_png("res://sources/late.png")
		await _wait_until(
			func() -> bool:
				var texture: Texture2D = asset.materials[0].albedo_texture
				return texture and texture.get_width() == width
		)
	_remove(recipe)


func test_a_refused_recipe_says_why_and_is_baked_once_its_source_appears() -> void:
	var recipe: String = "res://early.marrow.json"
	var said: String = await _import(recipe, '{"model": "sources/late.gltf"}'.to_utf8_buffer())
	check("marrow: res://early.marrow.json" in said and "late.gltf" in said, "it said: " + said)
	DirAccess.copy_absolute("res://sources/painted.gltf", "res://sources/late.gltf")
	var settings: String = recipe + ".import"
	await _wait_until(func() -> bool: return "path=" in FileAccess.get_file_as_string(settings))
	check(load(recipe).is_open(), "it is empty")
	_remove(recipe)


func test_a_mistake_in_a_recipe_or_a_source_is_shown() -> void:
	var model: PackedByteArray = FileAccess.get_file_as_bytes("res://sources/ranger.fbx")
	_write("res://sources/cut.fbx", model.slice(0, 9000))
	_write("res://sources/other.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n".to_utf8_buffer())
	var cases: Dictionary[String, String] = {
		'{"modle": "x"}': "model",
		'{"model": "sources/cut.fbx"}': "cut.fbx",
		'{"model": "sources/other.obj"}': "export it as FBX",
	}
	for text: String in cases:
		var recipe: String = "res://wrong%d.marrow.json" % text.hash()
		var said: String = await _import(recipe, text.to_utf8_buffer())
		check(cases[text] in said, "it said: " + said)
		_remove(recipe)


func test_a_recipe_that_was_there_first_is_baked_when_the_plugin_is_enabled() -> void:
	var recipe: String = "res://first.marrow.json"
	var files: EditorFileSystem = EditorInterface.get_resource_filesystem()
	EditorInterface.set_plugin_enabled("marrow", false)
	await _wait_until(func() -> bool: return true)
	_write(recipe, '{"model": "sources/painted.gltf"}'.to_utf8_buffer())
	await _scan_until(func() -> bool: return files.get_file_type(recipe) == "JSON")
	EditorInterface.set_plugin_enabled("marrow", true)
	# The editor may quit before it saves that, and the export needs the plugin.
	ProjectSettings.save()
	await _wait_until(func() -> bool: return files.get_file_type(recipe) == "MarrowAsset")
	check(load(recipe) is MarrowAsset, "it is no asset")
	_remove(recipe)


func test_a_damaged_file_is_not_imported() -> void:
	var said: String = await _import("res://cut.marrow", load(PLAIN).data.slice(0, 999))
	check("marrow: res://cut.marrow: " in said and "999" in said, "it said: " + said)
	_remove("res://cut.marrow")
