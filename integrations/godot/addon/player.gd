@tool
class_name MarrowPlayer
extends MarrowPlayerCore
## Plays one character on an ordinary [Skeleton3D], as an [AnimationPlayer] would.

## Playback passed one of a clip's events.
signal event_reached(event: String, payload: String, value: float)
## A clip from [method play_once] reached its end.
signal clip_finished(clip: String, layer: int)

const BoneBinding := preload("bone_binding.gd")
const Materials := preload("materials.gd")
const SkinnedMeshes := preload("skinned_meshes.gd")

## Playback carries on when this changes, with its clips matched by name.
@export var asset: MarrowAsset:
	set(value):
		if asset:
			asset.changed.disconnect(_adopt_asset)
		asset = value
		if asset:
			asset.changed.connect(_adopt_asset)
		_adopt_asset()
## What it poses, by the names of the bones. If null, it is the parent. One without bones is given
## the asset's.
@export var skeleton: Skeleton3D:
	set(value):
		skeleton = value
		_bind()
## Whether the skeleton is given the asset's meshes. Turn it off for one that has its own.
@export var add_meshes: bool = true:
	set(value):
		add_meshes = value
		_bind()
## Replaces the materials of those meshes, by name. To change one, assign the whole dictionary.
@export var material_overrides: Dictionary[String, Material] = {}:
	set(value):
		material_overrides = value
		_bind()
## The clip to loop when the scene starts.
@export var autoplay: String = ""
## What root motion moves: the skeleton or a node above it, such as a body. If null, that gathers
## for [method take_root_motion].
@export var root_motion_target: Node3D
## Whether time passes by itself. If not, call [method advance].
@export var auto_advance: bool = true

var _has_started: bool = false
var _bones: BoneBinding
var _meshes: SkinnedMeshes


## Moves playback on, and poses the skeleton.
func advance(seconds: float) -> void:
	var notices: Array = _advance(seconds)
	if not asset or not asset.is_open():
		return
	if _bones:
		_bones.pose(_get_locals())
	if _meshes:
		_meshes.weigh_shapes(_get_shape_weights())
	if is_instance_valid(root_motion_target):
		_move_target(take_root_motion())
	_emit(self, notices)


## The node that shows one of the asset's meshes, or null. It is replaced when the asset changes.
func get_mesh_instance(mesh: String) -> MeshInstance3D:
	return _meshes.find(mesh) if _meshes else null


func _notification(what: int) -> void:
	match what:
		# This comes just before the _ready of a script that extends this, and after a move.
		NOTIFICATION_POST_ENTER_TREE:
			var is_first: bool = not _has_started
			_has_started = true
			# The editor leaves the skeleton at rest, since it would save any pose into the scene.
			set_process_internal(not Engine.is_editor_hint())
			if not _bones or _bones.skeleton != _find_skeleton():
				_bind()
			if autoplay and is_first:
				play(autoplay)
		NOTIFICATION_INTERNAL_PROCESS:
			if auto_advance and asset and asset.is_open():
				advance(get_process_delta_time())
		NOTIFICATION_PREDELETE:
			if _meshes:
				_meshes.remove()


func _validate_property(property: Dictionary) -> void:
	if property.name == "autoplay" and asset and asset.is_open():
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(asset.get_clip_names())


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	if not asset:
		warnings.append("Set Asset to a .marrow file or a .marrow.json recipe.")
	if not _find_skeleton():
		warnings.append("Make this the child of a Skeleton3D, or set Skeleton.")
	return warnings


# Static, since a handler may free the player.
static func _emit(player: Variant, notices: Array) -> void:
	for notice: Array in notices:
		if not is_instance_valid(player):
			return
		if notice.size() == 4:
			player.event_reached.emit(notice[1], notice[2], notice[3])
		else:
			player.clip_finished.emit(notice[1], notice[2])


func _find_skeleton() -> Skeleton3D:
	return skeleton if is_instance_valid(skeleton) else get_parent() as Skeleton3D


# The character may be turned or scaled within its target, as one that faces +Z in a body is.
func _move_target(motion: Transform3D) -> void:
	var to_target: Transform3D = _bones.to_skeleton if _bones else Transform3D.IDENTITY
	var node: Node = _find_skeleton()
	while node is Node3D and node != root_motion_target:
		to_target = node.transform * to_target
		node = node.get_parent()
	if node == root_motion_target and to_target.basis.determinant() != 0:
		motion = to_target * motion * to_target.affine_inverse()
	# The same rounding on every frame would otherwise add up to a change of scale.
	var turn: Quaternion = motion.basis.get_rotation_quaternion()
	root_motion_target.transform *= Transform3D(turn, motion.origin)


func _adopt_asset() -> void:
	Materials.supply(asset)
	_set_asset(asset)
	_bind()
	notify_property_list_changed()


func _bind() -> void:
	if not _has_started:
		return
	if _meshes:
		_meshes.remove()
	_meshes = null
	_bones = null
	update_configuration_warnings()
	var target: Skeleton3D = _find_skeleton()
	if not target or not asset or not asset.is_open():
		return
	var bones := BoneBinding.new()
	var problem: String = bones.bind(asset, target)
	if problem:
		push_error("marrow: %s cannot pose %s: %s" % [name, target.name, problem])
		return
	_bones = bones
	if add_meshes:
		Materials.check_names(asset, material_overrides)
		_meshes = SkinnedMeshes.new(asset, target, bones.bone_of_joint, material_overrides)
