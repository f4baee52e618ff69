@tool
extends Node3D
## Draws a crowd: one upload of its poses, and one instanced draw for each LOD and submesh in use.

const Materials := preload("../materials.gd")
const SkinnedMaterial := preload("skinned_material.gd")
const Surfaces := preload("../surfaces.gd")

const ROW_TEXELS: int = 2048
const MOST_ROWS: int = 16384
## The frame's texture and bounds have this much room to spare. More means that they are replaced
## less often as the view changes, and more bytes in every upload.
const SPARE: float = 0.125

var _asset: MarrowAsset
var _packed: Dictionary
var _asset_texture: ImageTexture
var _frame_image: Image
var _frame_texture := ImageTexture.new()
## By the index of the asset's material.
var _materials: Dictionary[int, SkinnedMaterial] = {}
var _overrides: Dictionary[String, Material] = {}
## By LOD, and then by submesh.
var _draws: Array[Array] = []
var _shown: Array[Draw] = []
## What those were last set up for: the LOD, submesh, first instance and count of each, and so on.
var _numbers := PackedInt32Array()
var _look: Array = []
var _bounds := AABB()


class Draw:
	extends MultiMeshInstance3D

	var first_vertex: int
	var source: SkinnedMaterial
	## The material and its next passes. Each draw has its own, for its place in the frame.
	var passes: Array[ShaderMaterial] = []
	var version: int = -1

	## The shader places each instance, so every transform is the identity.
	func reserve(count: int) -> void:
		if count > multimesh.instance_count:
			var buffer := PackedFloat32Array([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0])
			while buffer.size() < 12 * count:
				buffer += buffer
			multimesh.instance_count = nearest_po2(count)
			multimesh.buffer = buffer


func _init(asset: MarrowAsset) -> void:
	_asset = asset
	_packed = asset._pack_texels()
	if _packed.get("row_count", MOST_ROWS + 1) > MOST_ROWS:
		push_error("marrow: %s is too large for a texture, and is not drawn" % asset.resource_path)
		return
	if _packed.cut_vertex_count:
		push_warning("marrow: %d vertices keep only eight joints" % _packed.cut_vertex_count)
	var image := Image.create_from_data(
		ROW_TEXELS, _packed.row_count, false, Image.FORMAT_RGBAF, _packed.texels
	)
	_asset_texture = ImageTexture.create_from_image(image)
	_packed.erase("texels")
	for lod: int in asset.get_lod_count():
		var vertices: Dictionary = asset._unpack_lod(lod)
		_draws.append(vertices.submeshes.map(_add_draw.bind(vertices)))


func draw(crowd: MarrowCrowd) -> void:
	var frame: Array = crowd._pack() if _asset_texture else []
	var numbers: PackedInt32Array = frame[1] if frame else PackedInt32Array()
	var look: Array = [crowd.layers, crowd.cast_shadow]
	var is_same: bool = numbers == _numbers and look == _look
	if frame:
		_upload(crowd, frame[0])
		is_same = not _follow_materials(crowd.material_overrides) and is_same
		is_same = not _follow_bounds(frame[2]) and is_same
	if is_same:
		return
	_numbers = numbers
	_look = look
	var was_shown: Array[Draw] = _shown
	_shown = []
	for at: int in range(0, numbers.size(), 4):
		var each: Draw = _draws[numbers[at]][numbers[at + 1]]
		_aim(each, numbers[at + 2], numbers[at + 3])
		if each.layers != crowd.layers or each.cast_shadow != crowd.cast_shadow:
			each.layers = crowd.layers
			each.cast_shadow = crowd.cast_shadow
		_shown.append(each)
	for each: Draw in was_shown:
		each.visible = each in _shown


func _add_draw(submesh: Dictionary, vertices: Dictionary) -> Draw:
	if submesh.indices.is_empty():
		return null
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, Surfaces.cut_surface(vertices, submesh))
	if submesh.material not in _materials:
		_materials[submesh.material] = SkinnedMaterial.new(_packed)
		_materials[submesh.material].source = Materials.choose(_asset, {}, submesh.material)
	var added := Draw.new()
	added.first_vertex = submesh.first_vertex
	added.source = _materials[submesh.material]
	added.visible = false
	added.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	added.gi_mode = GeometryInstance3D.GI_MODE_DYNAMIC
	added.multimesh = MultiMesh.new()
	added.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	added.multimesh.mesh = mesh
	add_child(added)
	return added


func _upload(crowd: MarrowCrowd, row_count: int) -> void:
	var spare: int = ceili(row_count * SPARE)
	var height: int = _frame_image.get_height() if _frame_image else 0
	var fits: bool = height >= row_count and height <= row_count + 3 * spare
	if not fits:
		height = mini(row_count + spare, MOST_ROWS)
		_frame_image = Image.create_empty(ROW_TEXELS, height, false, Image.FORMAT_RGBAF)
	crowd._copy_frame(_frame_image)
	if fits:
		_frame_texture.update(_frame_image)
	else:
		_frame_texture.set_image(_frame_image)


# These two say whether anything changed.
func _follow_bounds(bounds: AABB) -> bool:
	var slack: float = SPARE * bounds.get_longest_axis_size()
	if _bounds.encloses(bounds) and bounds.grow(3 * slack).encloses(_bounds):
		return false
	_bounds = bounds.grow(slack)
	return true


func _follow_materials(overrides: Dictionary[String, Material]) -> bool:
	if overrides != _overrides:
		_overrides = overrides.duplicate()
		Materials.check_names(_asset, overrides)
		for index: int in _materials:
			_materials[index].source = Materials.choose(_asset, overrides, index)
	var has_changed: bool = false
	for material: SkinnedMaterial in _materials.values():
		has_changed = material.follow() or has_changed
	return has_changed


func _aim(each: Draw, first_instance: int, count: int) -> void:
	if each.version != each.source.version:
		each.version = each.source.version
		each.source.copy_to(each.passes)
		each.material_override = each.passes[0]
		for material: ShaderMaterial in each.passes:
			material.set_shader_parameter(&"marrow_asset_texels", _asset_texture)
			material.set_shader_parameter(&"marrow_frame_texels", _frame_texture)
			material.set_shader_parameter(&"marrow_first_vertex", each.first_vertex)
	for material: ShaderMaterial in each.passes:
		material.set_shader_parameter(&"marrow_first_instance", first_instance)
	if each.multimesh.custom_aabb != _bounds:
		each.multimesh.custom_aabb = _bounds
	each.reserve(count)
	each.multimesh.visible_instance_count = count
	each.visible = true
