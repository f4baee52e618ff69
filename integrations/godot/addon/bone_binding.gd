@tool
extends RefCounted
## Matches an asset's joints with a skeleton's bones, and copies poses across.

## A joint's floats in a pose: translation, rotation and scale.
const STRIDE: int = 10
## How far two rest poses may differ: as a part of the character's size, and of an axis's length.
const TOLERANCE: float = 0.002
## Marks a skeleton whose bones are ours, so that they follow the asset when it is baked again.
const OURS := &"_marrow_bones"

## -1 for a joint that the skeleton lacks.
var bone_of_joint := PackedInt32Array()
var skeleton: Skeleton3D
## Takes the asset's space to the skeleton's.
var to_skeleton := Transform3D.IDENTITY

var _parents := PackedInt32Array()
## For a joint with no bone above it: what takes the asset's space to that of its bone's parent.
## Godot's own importers keep a model's root nodes outside the skeleton.
var _root_spaces: Dictionary[int, Transform3D] = {}


static func read_transform(locals: PackedFloat32Array, joint: int) -> Transform3D:
	var at: int = joint * STRIDE
	var rotation := Quaternion(locals[at + 3], locals[at + 4], locals[at + 5], locals[at + 6])
	var scale := Vector3(locals[at + 7], locals[at + 8], locals[at + 9])
	var origin := Vector3(locals[at], locals[at + 1], locals[at + 2])
	return Transform3D(Basis(rotation) * Basis.from_scale(scale), origin)


## Returns why it cannot, or nothing.
func bind(asset: MarrowAsset, target: Skeleton3D) -> String:
	var described: Dictionary = asset._describe_skeleton()
	var names: PackedStringArray = _name_bones(described.joints)
	skeleton = target
	for joint: Dictionary in described.joints:
		_parents.append(joint.parent)
	if skeleton.get_bone_count() == 0 or skeleton.has_meta(OURS):
		_add_bones(names, described.rest)
		return ""
	for name: String in names:
		bone_of_joint.append(skeleton.find_bone(name))
	if 2 * bone_of_joint.count(-1) > names.size():
		return "most joints have no bone of their name; give it a Skeleton3D without bones"
	var size: float = asset.get_aabb().get_longest_axis_size()
	for joint: int in names.size():
		if bone_of_joint[joint] >= 0 and not _fit(joint, described.rest, size):
			return (
				'the bone "%s" has another parent or rest pose than its joint; ' % names[joint]
				+ "give it a Skeleton3D without bones"
			)
	return ""


func pose(locals: PackedFloat32Array) -> void:
	if not is_instance_valid(skeleton):
		return
	for joint: int in bone_of_joint.size():
		var bone: int = bone_of_joint[joint]
		if joint in _root_spaces:
			skeleton.set_bone_pose(bone, _root_spaces[joint] * _read_model(locals, joint))
		elif bone >= 0:
			_set_pose(bone, locals, joint * STRIDE)


# Part by part, since a matrix with a scale of zero has lost its rotation.
func _set_pose(bone: int, locals: PackedFloat32Array, at: int) -> void:
	var rotation := Quaternion(locals[at + 3], locals[at + 4], locals[at + 5], locals[at + 6])
	skeleton.set_bone_pose_position(bone, Vector3(locals[at], locals[at + 1], locals[at + 2]))
	skeleton.set_bone_pose_rotation(bone, rotation)
	skeleton.set_bone_pose_scale(bone, Vector3(locals[at + 7], locals[at + 8], locals[at + 9]))


# Godot's bones have unique names, without colons or slashes.
static func _name_bones(joints: Array) -> PackedStringArray:
	var names := PackedStringArray()
	for joint: Dictionary in joints:
		var name: String = joint.name.replace(":", "_").replace("/", "_")
		while name.is_empty() or name in names:
			name += "_"
		names.append(name)
	return names


func _add_bones(names: PackedStringArray, rest: PackedFloat32Array) -> void:
	skeleton.set_meta(OURS, true)
	if String(skeleton.get_concatenated_bone_names()) != ",".join(names):
		skeleton.clear_bones()
		for name: String in names:
			skeleton.add_bone(name)
		# An attachment looks its bone up only when it is given the name.
		for child: Node in skeleton.get_children():
			if child is BoneAttachment3D and child.bone_name in names:
				child.bone_name = child.bone_name
	for joint: int in names.size():
		bone_of_joint.append(joint)
		skeleton.set_bone_parent(joint, _parents[joint])
		skeleton.set_bone_rest(joint, read_transform(rest, joint))
	pose(rest)


func _read_model(locals: PackedFloat32Array, joint: int) -> Transform3D:
	var local: Transform3D = read_transform(locals, joint)
	return local if _parents[joint] < 0 else _read_model(locals, _parents[joint]) * local


func _fit(joint: int, rest: PackedFloat32Array, size: float) -> bool:
	var bone: int = bone_of_joint[joint]
	var bone_rest: Transform3D = skeleton.get_bone_rest(bone)
	var above: int = _parents[joint]
	while above >= 0 and bone_of_joint[above] < 0:
		above = _parents[above]
	if above < 0:
		var model: Transform3D = _read_model(rest, joint)
		var is_flat: bool = model.basis.determinant() == 0
		_root_spaces[joint] = to_skeleton if is_flat else bone_rest * model.affine_inverse()
		if skeleton.get_bone_parent(bone) < 0:
			to_skeleton = _root_spaces[joint]
		return true
	# With no inverse or division, since a scale of zero is a common way to hide a prop.
	var local: Transform3D = read_transform(rest, joint)
	var gap: Vector3 = _read_model(rest, _parents[joint]).basis * (bone_rest.origin - local.origin)
	var fits: bool = gap.length() <= TOLERANCE * size
	for axis: int in 3:
		var stray: float = bone_rest.basis[axis].distance_to(local.basis[axis])
		fits = fits and stray <= TOLERANCE * local.basis[axis].length()
	return fits and skeleton.get_bone_parent(bone) == bone_of_joint[_parents[joint]]
