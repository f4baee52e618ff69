extends "suite.gd"


func test_a_recipe_gives_the_bytes_that_the_command_does() -> void:
	var expected: PackedByteArray = FileAccess.get_file_as_bytes("res://sources/ranger.marrow")
	check(expected.size() > 0 and load(RANGER).data == expected, "the bytes differ")


func test_an_asset_lists_what_its_recipe_names() -> void:
	var asset: MarrowAsset = load(RANGER)
	check_equal(Array(asset.get_clip_names()), ["idle", "walk", "jog", "wave", "wave_additive"])
	check_equal(Array(asset.get_mesh_names()), ["ranger", "lantern"])
	check_equal(Array(asset.get_mask_names()), ["upper_body"])
	check_equal(Array(asset.get_blend_space_names()), ["move"])
	check_equal(asset.get_lod_count(), 4)
	check_near(asset.get_aabb().size.y, 1.75, 0.05)
	check_near(asset.get_clip_info("walk").duration_seconds, WALK_SECONDS, 1e-5)
	check_near(asset.get_clip_info("jog").travel_per_second, JOG_SPEED, 1e-3)


func test_materials_are_godots_own_with_embedded_or_imported_textures() -> void:
	for path: String in [RANGER, PLAIN]:
		var material: StandardMaterial3D = load(path).materials[0]
		check_equal(material.albedo_texture.get_size(), Vector2(1024, 1024), path)
	check_equal(load(PLAIN).materials[0].albedo_texture.resource_path, "res://ranger.png")


func test_a_gltf_material_becomes_what_godots_own_importer_makes() -> void:
	var scene: Node3D = add_reference("", 0, self, "painted.gltf")
	var mesh: Mesh = scene.find_children("*", "MeshInstance3D", true, false)[0].mesh
	var expected: StandardMaterial3D = mesh.surface_get_material(0)
	var actual: StandardMaterial3D = load("res://painted.marrow.json").materials[0]
	for name: String in [
		"metallic", "roughness", "alpha_scissor_threshold", "normal_scale", "transparency",
		"metallic_texture_channel", "roughness_texture_channel", "ao_texture_channel", "ao_enabled",
		"cull_mode", "normal_enabled", "emission_enabled"
	]:
		check_near(float(actual.get(name)), float(expected.get(name)), 1e-6, name)
	for name: String in ["albedo_color", "emission"]:
		check(actual.get(name).is_equal_approx(expected.get(name)), name + " differs")
	for name: String in ["albedo", "normal", "metallic", "roughness", "ao"]:
		check(actual.get(name + "_texture") != null, "there is no %s texture" % name)


func test_a_mesh_without_a_material_shows_its_vertex_colours_as_godots_import_does() -> void:
	var scene: Node3D = add_reference("", 0, self, "bare.gltf")
	var mesh: Mesh = scene.find_children("*", "MeshInstance3D", true, false)[0].mesh
	var expected: StandardMaterial3D = mesh.surface_get_material(0)
	var player: MarrowPlayer = add_player(open_asset("res://sources/bare.marrow"))
	mesh = player.get_mesh_instance(player.asset.get_mesh_names()[0]).mesh
	check(expected.vertex_color_use_as_albedo, "Godot does not show them")
	check(mesh.surface_get_material(0) != null, "it has Godot's grey")
	for name: String in ["albedo_color", "vertex_color_use_as_albedo", "roughness"]:
		check_equal(mesh.surface_get_material(0).get(name), expected.get(name), name)


func test_an_asset_opened_by_a_script_gets_its_materials_when_it_is_used() -> void:
	var asset: MarrowAsset = open_asset("res://sources/ranger.marrow")
	add_crowd(asset)
	check_equal(asset.materials[0].albedo_texture.get_width(), 1024)
	asset.data = load("res://painted.marrow.json").data
	check_equal(asset.materials[0].resource_name, "paint")


# The formulas are those of marrow/asset.h.
func test_opacity_and_glossiness_maps_are_converted() -> void:
	const Textures := preload("res://addons/marrow/textures.gd")
	var image := Image.create_empty(2, 2, false, Image.FORMAT_RGB8)
	image.fill(Color8(100, 200, 0))
	var textures := Textures.new(load(PLAIN), "", [], {"ranger.png": image.save_png_to_buffer()})
	var map: Dictionary = {"texture": 0, "is_in_alpha": false}
	var read: Callable = func(made: Texture2D) -> Color: return made.get_image().get_pixel(1, 1)
	check_equal(read.call(textures.with_opacity(map, map)), Color8(100, 200, 0, 100))
	check_equal(read.call(textures.with_opacity({}, map)), Color8(255, 255, 255, 100))
	check_equal(read.call(textures.from_glossiness(map, 0.25)).r8, 255 - 150)
	check_equal(Textures.new(load(PLAIN), "hero", [], {}).plain(map), null)
	check_logged('hero: the image "ranger.png" was not found')


func test_a_damaged_file_is_an_error_and_changes_nothing() -> void:
	var asset: MarrowAsset = open_asset(PLAIN)
	var whole: PackedByteArray = asset.data
	for length: int in [0, 3, 64, 1000, whole.size() - 1]:
		asset.data = whole.slice(0, length)
		check_logged("marrow: set_data: ")
	for at_byte: int in [0, 20, 300, 5000, whole.size() - 100]:
		var damaged: PackedByteArray = whole.duplicate()
		damaged[at_byte] ^= 0x55
		asset.data = damaged
		check_logged("marrow: set_data: ")
	check(asset.data == whole and "walk" in asset.get_clip_names(), "the asset changed")


func test_a_file_for_other_axes_or_units_is_refused_with_the_remedy() -> void:
	check(not open_asset("res://sources/z_up.marrow").is_open(), "it opened")
	check_logged('bake again without "up"')
	check(not open_asset("res://sources/in_cm.marrow").is_open(), "it opened")
	check_logged('bake again without "units"')


func test_a_zstd_file_opens() -> void:
	check("jog" in open_asset("res://sources/zstd.marrow").get_clip_names(), "it has no jog")


func test_an_empty_asset_is_an_error_wherever_it_is_used() -> void:
	var asset := MarrowAsset.new()
	check_equal(asset.get_clip_names().size(), 0)
	check_logged("is empty")
	check_equal(add_crowd(asset).add_instance(), 0)
	check_logged("has no asset")
	add_player(asset).play("walk")
	check_logged("has no asset")
