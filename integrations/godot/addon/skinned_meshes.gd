@tool
extends RefCounted
## An asset's meshes as children of a skeleton, for Godot to skin. They are not saved in the scene.

const Materials := preload("materials.gd")
const Surfaces := preload("surfaces.gd")

var _nodes: Array[MeshInstance3D] = []
var _names := PackedStringArray()
## For each node, the asset's shapes that are its blend shapes.
var _shapes: Array[PackedInt32Array] = []


func _init(
	asset: MarrowAsset,
	skeleton: Skeleton3D,
	bone_of_joint: PackedInt32Array,
	overrides: Dictionary[String, Material]
) -> void:
	var vertices: Dictionary = asset._unpack_lod(0).merged(asset._unpack_skin())
	var skin := Skin.new()
	for binding: Array in vertices.bindings:
		if bone_of_joint[binding[0]] < 0:
			var joint: String = asset.get_joint_names()[binding[0]]
			push_error('marrow: the meshes need a bone "%s"; turn add_meshes off' % joint)
			return
		skin.add_bind(bone_of_joint[binding[0]], binding[1])
	if vertices.has_dual_quaternions:
		push_warning("marrow: Godot skins linearly, and this asset has dual quaternions")
	if vertices.cut_vertex_count:
		push_warning("marrow: %d vertices keep only eight joints" % vertices.cut_vertex_count)

	var shapes: Array = range(vertices.shape_count).map(asset._unpack_shape)
	var names: PackedStringArray = asset.get_mesh_names()
	for mesh: int in names.size():
		var submeshes: Array = vertices.submeshes.filter(
			func(submesh: Dictionary) -> bool: return submesh.mesh == mesh and submesh.indices
		)
		if submeshes.is_empty():
			continue
		var node := MeshInstance3D.new()
		node.name = names[mesh].validate_node_name() if names[mesh] else "Mesh"
		_shapes.append(_find_shapes(shapes, submeshes))
		var own_shapes: Array = Array(_shapes[-1]).map(func(i: int) -> Dictionary: return shapes[i])
		node.mesh = _build_mesh(vertices, submeshes, own_shapes)
		for i: int in submeshes.size():
			var material: Material = Materials.choose(asset, overrides, submeshes[i].material)
			node.mesh.surface_set_material(i, material)
		node.skin = skin
		node.skeleton = ^".."
		_nodes.append(node)
		_names.append(names[mesh])
	# A node takes no children while those that it has are entering the tree.
	_add_nodes.call_deferred(weakref(skeleton))


func find(mesh: String) -> MeshInstance3D:
	var index: int = _names.find(mesh)
	return _nodes[index] if index >= 0 and is_instance_valid(_nodes[index]) else null


func weigh_shapes(weights: PackedFloat32Array) -> void:
	for i: int in _nodes.size():
		for k: int in _shapes[i].size() if is_instance_valid(_nodes[i]) else 0:
			_nodes[i].set_blend_shape_value(k, weights[_shapes[i][k]])


func remove() -> void:
	for node: Variant in _nodes:
		if is_instance_valid(node):
			node.hide()
			node.queue_free()


func _add_nodes(skeleton: WeakRef) -> void:
	for node: Variant in _nodes:
		if skeleton.get_ref() and is_instance_valid(node):
			skeleton.get_ref().add_child(node, false, Node.INTERNAL_MODE_BACK)


static func _find_shapes(shapes: Array, submeshes: Array) -> PackedInt32Array:
	var found := PackedInt32Array()
	for i: int in shapes.size():
		var shape: Dictionary = shapes[i]
		for submesh: Dictionary in submeshes:
			if shape.first_vertex < submesh.end_vertex and shape.end_vertex > submesh.first_vertex:
				found.append(i)
				break
	return found


static func _build_mesh(vertices: Dictionary, submeshes: Array, shapes: Array) -> ArrayMesh:
	var mesh := ArrayMesh.new()
	mesh.blend_shape_mode = Mesh.BLEND_SHAPE_MODE_NORMALIZED
	for shape: Dictionary in shapes:
		mesh.add_blend_shape(shape.name)
		if "tangents" in vertices:
			shape.tangents = vertices.tangents
	for submesh: Dictionary in submeshes:
		var targets: Array[Array] = []
		targets.assign(shapes.map(Surfaces.cut_vertices.bind(submesh)))
		var arrays: Array = Surfaces.cut_surface(vertices, submesh)
		var flags: int = Mesh.ARRAY_FLAG_USE_8_BONE_WEIGHTS
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, targets, {}, flags)
	return mesh
