@tool
## Turns an asset's materials into Godot's own.

const Textures := preload("textures.gd")

static var _plain: StandardMaterial3D


## An asset whose data was set by a script, and not by an import, has no materials yet.
static func supply(asset: MarrowAsset) -> void:
	if asset and asset.is_open() and asset.materials.is_empty():
		const LABEL: String = "a MarrowAsset"
		asset.materials.assign(build(asset, LABEL, Textures.new(asset, LABEL, ["res://"], {})))


## The override of a material, or else the asset's own. An index of -1 is for a submesh without one.
static func choose(
	asset: MarrowAsset, overrides: Dictionary[String, Material], index: int
) -> Material:
	var name: String = asset.get_material_names()[index] if index >= 0 else ""
	if overrides.get(name):
		return overrides[name]
	var materials: Array = asset.materials
	var own: Variant = materials[index] if index >= 0 and index < materials.size() else null
	return own if own is Material else get_plain()


## White, or the colours of the vertices, as Godot imports a mesh that has no material.
static func get_plain() -> StandardMaterial3D:
	if not _plain:
		_plain = StandardMaterial3D.new()
		_plain.vertex_color_use_as_albedo = true
	return _plain


static func check_names(asset: MarrowAsset, overrides: Dictionary[String, Material]) -> void:
	var names: PackedStringArray = asset.get_material_names()
	for name: String in overrides:
		if name and name not in names:
			push_error('marrow: there is no material "%s" to override, only %s' % [name, names])


## [param label] names the asset in warnings.
static func build(asset: MarrowAsset, label: String, textures: Textures) -> Array:
	var materials: Array = []
	for source: Dictionary in asset._describe_materials():
		var material := StandardMaterial3D.new()
		_copy_factors(source, material)
		_copy_maps(source, textures, material)
		for loss: String in _place_maps(source, material):
			push_warning('marrow: %s: the material "%s" loses %s' % [label, source.name, loss])
		materials.append(material)
	return materials


static func _copy_factors(source: Dictionary, material: StandardMaterial3D) -> void:
	material.resource_name = source.name
	material.albedo_color = source.base_color.linear_to_srgb()
	material.vertex_color_use_as_albedo = source.uses_vertex_color
	material.metallic = source.metalness
	material.roughness = source.roughness
	if source.is_double_sided:
		material.cull_mode = BaseMaterial3D.CULL_DISABLED
	if source.is_unlit:
		material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	if source.is_masked:
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
		material.alpha_scissor_threshold = source.alpha_cutoff
	elif source.is_blended:
		# The prepass gives it a shadow, and keeps instances from showing through each other.
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS
	var emissive: Vector3 = source.emissive
	if emissive != Vector3.ZERO:
		var energy: float = maxf(emissive[emissive.max_axis_index()], 1.0)
		material.emission_enabled = true
		material.emission_energy_multiplier = energy
		emissive /= energy
		material.emission = Color(emissive.x, emissive.y, emissive.z).linear_to_srgb()


static func _copy_maps(
	source: Dictionary, textures: Textures, material: StandardMaterial3D
) -> void:
	var maps: Dictionary = source.maps
	if "opacity" in maps and material.transparency != BaseMaterial3D.TRANSPARENCY_DISABLED:
		material.albedo_texture = textures.with_opacity(maps.get("base_color", {}), maps.opacity)
	elif "base_color" in maps:
		material.albedo_texture = textures.plain(maps.base_color)
	if "normal" in maps:
		material.normal_texture = textures.normals(maps.normal)
		material.normal_enabled = material.normal_texture != null
		material.normal_scale = source.normal_scale
	if "roughness" in maps and maps.roughness.is_glossiness:
		material.roughness_texture = textures.from_glossiness(maps.roughness, source.roughness)
		material.roughness = 1.0 if material.roughness_texture else source.roughness
	elif "roughness" in maps:
		material.roughness_texture = textures.plain(maps.roughness)
		material.roughness_texture_channel = _choose_channel(maps.roughness, 1)
	if "metalness" in maps:
		material.metallic_texture = textures.plain(maps.metalness)
		material.metallic_texture_channel = _choose_channel(maps.metalness, 2)
	if "occlusion" in maps:
		material.ao_enabled = true
		material.ao_texture = textures.plain(maps.occlusion)
		material.ao_texture_channel = _choose_channel(maps.occlusion, 0)
		material.ao_on_uv2 = maps.occlusion.uv_set == 1
	if "emissive" in maps and material.emission_enabled:
		material.emission_texture = textures.plain(maps.emissive)
		material.emission_operator = BaseMaterial3D.EMISSION_OP_MULTIPLY
		material.emission_on_uv2 = maps.emissive.uv_set == 1


static func _choose_channel(map: Dictionary, usual: int) -> BaseMaterial3D.TextureChannel:
	return (3 if map.is_in_alpha else usual) as BaseMaterial3D.TextureChannel


# Godot reads all of a material's maps in one way, so they follow the first. Returns what is lost.
static func _place_maps(source: Dictionary, material: StandardMaterial3D) -> PackedStringArray:
	var maps: Dictionary = source.maps
	var losses := PackedStringArray()
	if "occlusion" in maps and source.occlusion_strength != 1:
		losses.append("the strength of its occlusion map")
	if maps.erase("specular"):
		losses.append("its specular map")
	if maps.is_empty():
		return losses
	var first: Dictionary = maps.values()[0]
	var placing: Transform2D = first.transform
	material.uv1_scale = Vector3(placing.x.x, placing.y.y, 1)
	material.uv1_offset = Vector3(placing.origin.x, placing.origin.y, 0)
	material.texture_repeat = not first.clamps
	if first.is_nearest:
		material.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST_WITH_MIPMAPS
	placing.x.y = 0
	placing.y.x = 0
	for name: String in maps:
		var map: Dictionary = maps[name]
		if map.uv_set > (1 if name in ["occlusion", "emissive"] else 0):
			losses.append("the UV set of its %s map" % name)
		elif not map.transform.is_equal_approx(Transform2D.IDENTITY if map.uv_set else placing):
			losses.append("the placing of its %s map" % name)
		elif map.wraps_oddly or map.clamps != first.clamps:
			losses.append("the wrapping of its %s map" % name)
	return losses
