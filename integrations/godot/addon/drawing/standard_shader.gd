@tool
## Writes the shader of a [BaseMaterial3D], since Godot keeps its own from scripts.

## The properties that choose the code.
const FEATURES: Array[StringName] = [
	&"transparency", &"blend_mode", &"cull_mode", &"depth_draw_mode", &"shading_mode",
	&"diffuse_mode", &"specular_mode", &"disable_receive_shadows", &"disable_ambient_light",
	&"disable_fog", &"texture_filter", &"texture_repeat", &"vertex_color_use_as_albedo",
	&"emission_enabled", &"emission_operator", &"emission_on_uv2", &"normal_enabled", &"ao_enabled",
	&"ao_on_uv2", &"rim_enabled", &"grow",
]
## The properties that are uniforms of the same name.
const VALUES: Array[StringName] = [
	&"albedo_color", &"albedo_texture", &"alpha_scissor_threshold", &"alpha_hash_scale",
	&"metallic", &"metallic_specular", &"metallic_texture", &"metallic_texture_channel",
	&"roughness", &"roughness_texture", &"roughness_texture_channel",
	&"emission", &"emission_energy_multiplier", &"emission_texture",
	&"normal_scale", &"normal_texture", &"ao_light_affect", &"ao_texture",
	&"ao_texture_channel", &"rim", &"rim_tint", &"grow_amount", &"uv1_scale", &"uv1_offset",
]

const CODE: String = """
uniform vec4 albedo_color : source_color;
uniform sampler2D albedo_texture : source_color, SAMPLING;
uniform float alpha_scissor_threshold;
uniform float alpha_hash_scale;
uniform float metallic;
uniform float metallic_specular;
uniform sampler2D metallic_texture : hint_default_white, SAMPLING;
uniform int metallic_texture_channel;
uniform float roughness;
uniform sampler2D roughness_texture : hint_default_white, SAMPLING;
uniform int roughness_texture_channel;
uniform vec4 emission : source_color;
uniform float emission_energy_multiplier;
uniform sampler2D emission_texture : source_color, hint_default_black, SAMPLING;
uniform float normal_scale;
uniform sampler2D normal_texture : hint_normal, SAMPLING;
uniform float ao_light_affect;
uniform sampler2D ao_texture : hint_default_white, SAMPLING;
uniform int ao_texture_channel;
uniform float rim;
uniform float rim_tint;
uniform float grow_amount;
uniform vec3 uv1_scale;
uniform vec3 uv1_offset;

float pick(vec4 texel, int channel) {
	return channel == 4 ? (texel.r + texel.g + texel.b) / 3.0 : marrow_pick(texel, channel);
}

void vertex() {
	UV = UV * uv1_scale.xy + uv1_offset.xy;
	%s
}

void fragment() {
	vec4 albedo = albedo_color * texture(albedo_texture, UV);
	%s
}
"""
const SURFACE: String = """ALBEDO = albedo.rgb;
	METALLIC = metallic * pick(texture(metallic_texture, UV), metallic_texture_channel);
	SPECULAR = metallic_specular;
	ROUGHNESS = roughness * pick(texture(roughness_texture, UV), roughness_texture_channel);"""

# These are in the order of Godot's enums.
const BLEND_MODES: Array[String] = ["mix", "add", "sub", "mul", "premul_alpha"]
const CULL_MODES: Array[String] = ["back", "front", "disabled"]
const DEPTH_MODES: Array[String] = ["opaque", "always", "never"]
const DIFFUSE_MODES: Array[String] = ["burley", "lambert", "lambert_wrap", "toon"]
const SPECULAR_MODES: Array[String] = ["schlick_ggx", "toon", "disabled"]
const FILTERS: Array[String] = [
	"nearest", "linear", "nearest_mipmap", "linear_mipmap", "nearest_mipmap_anisotropic",
	"linear_mipmap_anisotropic",
]


static func read_features(material: BaseMaterial3D) -> Array:
	return FEATURES.map(material.get)


static func read_values(material: BaseMaterial3D) -> Dictionary:
	var values: Dictionary = {}
	for name: StringName in VALUES:
		values[name] = material.get(name)
	if material is ORMMaterial3D:
		values.merge({&"metallic": 1.0, &"roughness": 1.0, &"metallic_specular": 0.5}, true)
		for channel: int in 3:
			var map: String = ["ao", "roughness", "metallic"][channel]
			values[StringName(map + "_texture")] = material.orm_texture
			values[StringName(map + "_texture_channel")] = channel
	return values


static func write(material: BaseMaterial3D) -> String:
	var sampling: String = "filter_%s, repeat_%s" % [
		FILTERS[material.texture_filter], "enable" if material.texture_repeat else "disable"
	]
	var grow: String = "VERTEX += NORMAL * grow_amount;" if material.grow else ""
	var body: String = CODE.replace("SAMPLING", sampling) % [grow, _write_fragment(material)]
	return "shader_type spatial;\nrender_mode %s;\n%s" % [", ".join(_list_modes(material)), body]


static func warn_of_losses(material: BaseMaterial3D) -> void:
	const OTHERS: Array[StringName] = [&"orm_texture", &"render_priority", &"next_pass", &"script"]
	var usual: BaseMaterial3D = ClassDB.instantiate(material.get_class())
	var losses := PackedStringArray()
	for property: Dictionary in material.get_property_list():
		var name: StringName = property.name
		var is_kept: bool = name in FEATURES or name in VALUES or name in OTHERS
		var is_setting: bool = property.usage & PROPERTY_USAGE_STORAGE and name in usual
		if is_setting and not is_kept and not name.begins_with("resource_"):
			if material.get(name) != usual.get(name):
				losses.append(name)
	if losses:
		push_warning(
			'marrow: a crowd ignores %s of the material "%s"; convert it to a ShaderMaterial'
			% [", ".join(losses), material.resource_name]
		)


static func _list_modes(material: BaseMaterial3D) -> PackedStringArray:
	var modes := PackedStringArray([
		"blend_" + BLEND_MODES[material.blend_mode],
		"cull_" + CULL_MODES[material.cull_mode],
		"depth_draw_" + DEPTH_MODES[material.depth_draw_mode],
		"diffuse_" + DIFFUSE_MODES[material.diffuse_mode],
		"specular_" + SPECULAR_MODES[material.specular_mode],
	])
	var switches: Dictionary[String, bool] = {
		"unshaded": material.shading_mode == BaseMaterial3D.SHADING_MODE_UNSHADED,
		"vertex_lighting": material.shading_mode == BaseMaterial3D.SHADING_MODE_PER_VERTEX,
		"depth_prepass_alpha":
			material.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS,
		"shadows_disabled": material.disable_receive_shadows,
		"ambient_light_disabled": material.disable_ambient_light,
		"fog_disabled": material.disable_fog,
	}
	for mode: String in switches:
		if switches[mode]:
			modes.append(mode)
	return modes


static func _write_fragment(material: BaseMaterial3D) -> String:
	var lines := PackedStringArray()
	if material.vertex_color_use_as_albedo:
		lines.append("albedo *= COLOR;")
	lines.append(SURFACE)
	if material.normal_enabled:
		lines.append("NORMAL_MAP = texture(normal_texture, UV).rgb;")
		lines.append("NORMAL_MAP_DEPTH = normal_scale;")
	if material.emission_enabled:
		lines.append(
			"EMISSION = (emission.rgb %s texture(emission_texture, %s).rgb);"
			% ["+*"[material.emission_operator], "UV2" if material.emission_on_uv2 else "UV"]
		)
		lines.append("EMISSION *= emission_energy_multiplier;")
	if material.ao_enabled:
		var uv: String = "UV2" if material.ao_on_uv2 else "UV"
		lines.append("AO = pick(texture(ao_texture, %s), ao_texture_channel);" % uv)
		lines.append("AO_LIGHT_AFFECT = ao_light_affect;")
	if material.rim_enabled:
		lines.append("RIM = rim; RIM_TINT = rim_tint;")
	if material.transparency != BaseMaterial3D.TRANSPARENCY_DISABLED:
		lines.append("ALPHA = albedo.a;")
	if material.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR:
		lines.append("ALPHA_SCISSOR_THRESHOLD = alpha_scissor_threshold;")
	elif material.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_HASH:
		lines.append("ALPHA_HASH_SCALE = alpha_hash_scale;")
	return "\n\t".join(lines)
