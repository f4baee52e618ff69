@tool
extends RefCounted
## A material, with marrow's skinning and the instance's tint put into its shader.
##
## Materials do not announce their changes, so [method follow] looks for them on every frame.

const Materials := preload("../materials.gd")
const StandardShader := preload("standard_shader.gd")

const SWITCHES: Array[String] = ["MW_INFLUENCES", "MW_MORPHS", "MW_DUAL_QUATERNIONS"]

var source: Material
## Rises with every change.
var version: int = 0

var _preamble: String
## For the source and each next pass: its material, shader, values and priority.
var _passes: Array[Array] = []
var _codes := PackedStringArray()
var _shaders: Array[Shader] = []

## Shaders by their code, so that each is compiled once for all materials and crowds.
static var _known: Dictionary[String, WeakRef] = {}


func _init(switches: Dictionary) -> void:
	for name: String in SWITCHES:
		_preamble += "\n#define %s %d" % [name, switches[name]]
	var folder: String = get_script().resource_path.get_base_dir()
	_preamble += '\n#include "%s/skin.gdshaderinc"\n' % folder


## Returns whether it has changed.
func follow() -> bool:
	var passes: Array[Array] = []
	var material: Material = source
	while material:
		passes.append(_read(material))
		material = material.next_pass
	if passes == _passes:
		return false
	_codes.resize(passes.size())
	_shaders.resize(passes.size())
	for i: int in passes.size():
		_compile(i, passes[i][0], i >= _passes.size() or passes[i][0] != _passes[i][0])
	_passes = passes
	version += 1
	return true


func copy_to(materials: Array[ShaderMaterial]) -> void:
	materials.resize(_passes.size())
	for i: int in _passes.size():
		if not materials[i] or materials[i].shader != _shaders[i]:
			materials[i] = ShaderMaterial.new()
			materials[i].shader = _shaders[i]
		var values: Dictionary = _passes[i][2]
		for name: StringName in values:
			materials[i].set_shader_parameter(name, values[name])
		materials[i].render_priority = _passes[i][3]
		if i > 0:
			materials[i - 1].next_pass = materials[i]
	materials[-1].next_pass = null


static func _is_spatial(material: Material) -> bool:
	var shader: Shader = material.shader if material is ShaderMaterial else null
	return shader and shader.get_mode() == Shader.MODE_SPATIAL


func _read(material: Material) -> Array:
	if not _is_spatial(material):
		var standard := material as BaseMaterial3D
		standard = standard if standard else Materials.get_plain()
		var features: Array = StandardShader.read_features(standard)
		return [material, features, StandardShader.read_values(standard), material.render_priority]
	var values: Dictionary = {}
	for uniform: Dictionary in material.shader.get_shader_uniform_list():
		var value: Variant = material.get_shader_parameter(uniform.name)
		# A VisualShader keeps its textures as defaults.
		if value == null and uniform.type == TYPE_OBJECT:
			value = material.shader.get_default_texture_parameter(uniform.name)
		values[uniform.name] = value
	return [material, material.shader.code, values, material.render_priority]


func _compile(index: int, material: Material, is_new: bool) -> void:
	var code: String
	if _is_spatial(material):
		code = _root_includes(material.shader)
	elif material is BaseMaterial3D:
		code = StandardShader.write(material)
		if is_new:
			StandardShader.warn_of_losses(material)
	else:
		code = StandardShader.write(Materials.get_plain())
		if is_new:
			push_error("marrow: a crowd's material must be a BaseMaterial3D, or a spatial shader")
	if code != _codes[index]:
		_codes[index] = code
		_shaders[index] = _find_shader(_add_skinning(code))


static func _find_shader(code: String) -> Shader:
	var shader: Shader = _known[code].get_ref() if code in _known else null
	if not shader:
		shader = Shader.new()
		shader.code = code
		_known[code] = weakref(shader)
	return shader


# The copy is in no folder.
static func _root_includes(shader: Shader) -> String:
	var relative := RegEx.create_from_string(r'#include\s+"(?!\w+://)')
	var folder: String = shader.resource_path.get_base_dir()
	return relative.sub(shader.code, '#include "' + folder.path_join(""), true)


func _add_skinning(code: String) -> String:
	code = RegEx.create_from_string(r'(?s)("[^"\n]*")|//[^\n]*|/\*.*?\*/').sub(code, "$1", true)
	if "world_vertex_coords" in code:
		push_error("marrow: a crowd's shader cannot use world_vertex_coords; apply MODEL_MATRIX")
	if _find_body(code, "vertex") < 0:
		code += "\nvoid vertex() {}\n"
	if _find_body(code, "fragment") < 0:
		code += "\nvoid fragment() {}\n"
	code = code.insert(_find_body(code, "vertex"), " MARROW_SKIN ")
	var end: int = _find_body(code, "fragment")
	var depth: int = 1
	while depth > 0 and end < code.length():
		depth += int(code[end] == "{") - int(code[end] == "}")
		end += 1
	code = code.insert(end - 1, " ALBEDO *= marrow_tint; ")
	return code.insert(code.find(";", code.find("shader_type")) + 1, _preamble)


# Just after the function's opening brace, or -1.
static func _find_body(code: String, function: String) -> int:
	var start := RegEx.create_from_string(r"\bvoid\s+%s\s*\(\s*\)\s*\{" % function)
	var found: RegExMatch = start.search(code)
	return found.get_end() if found else -1
