@tool
class_name MarrowCrowd
extends MarrowCrowdCore
## Animates and draws any number of one character.
##
## Each instance has an id, from [method add_instance]. Transforms are in this node's space.

## Playback passed one of a clip's events.
signal event_reached(id: int, event: String, payload: String, value: float)
## A clip from [method play_once] reached its end.
signal clip_finished(id: int, clip: String, layer: int)

const Drawer := preload("drawing/drawer.gd")
const Materials := preload("materials.gd")
const Ticker := preload("ticker.gd")

## The editor adds them as the number is typed, and a stray digit must not use up its memory.
const MOST_INITIAL: int = 100_000

## Instances carry on when this changes, with their clips matched by name.
@export var asset: MarrowAsset:
	set(value):
		if asset:
			asset.changed.disconnect(_adopt_asset)
		asset = value
		if asset:
			asset.changed.connect(_adopt_asset)
		_adopt_asset()
## Replaces the asset's materials, by name. Each is a [BaseMaterial3D] or a [ShaderMaterial].
@export var material_overrides: Dictionary[String, Material] = {}
## Whether root motion moves instances. If not, it gathers for [method take_root_motion].
@export var apply_root_motion: bool = true
## Whether time passes by itself. If not, call [method advance].
@export var auto_advance: bool = true

@export_group("Initial instances", "initial_")
## How many to add in a grid when the scene starts. The editor shows at least one.
@export_range(0, 10000, 1, "or_greater") var initial_count: int = 0:
	set(value):
		if value > MOST_INITIAL:
			push_error("marrow: initial_count may be at most %d" % MOST_INITIAL)
			return
		initial_count = maxi(value, 0)
		_show_preview()
## What they loop, each from its own time. If empty, they are at rest.
@export var initial_clip: String = "":
	set(value):
		initial_clip = value
		_show_preview()
@export_range(0.1, 10, 0.1, "or_greater", "suffix:m") var initial_spacing: float = 1.5:
	set(value):
		initial_spacing = value
		_show_preview()

@export_group("Detail")
## What decides culling and detail. If null, it is the viewport's active camera.
@export var camera: Camera3D
## Whether instances out of the camera's view are left out. Turn it off for a split screen.
@export var culling: bool = true
## How far out of view an instance is still drawn, so that its shadow can fall into view.
@export_range(0, 50, 0.1, "or_greater", "suffix:m") var cull_margin: float = 4.0
## How far a LOD may stray from the full mesh. At 0, only the full mesh is drawn.
@export_range(0, 16, 0.1, "or_greater", "suffix:px") var max_error_pixels: float = 1.0
## An instance of this size is posed on every frame, one of half the size on every other, and so on.
@export_range(1, 1000, 1, "or_greater", "suffix:px") var full_rate_pixels: float = 200.0
## The most frames from one pose to the next.
@export_range(1, 32) var max_interval: int = 6
## Smaller instances have their times rounded, so that many share one pose.
@export_range(0, 1000, 1, "or_greater", "suffix:px") var share_below_pixels: float = 0.0

@export_group("Drawing")
@export var cast_shadow := GeometryInstance3D.SHADOW_CASTING_SETTING_ON
@export_flags_3d_render var layers: int = 1

## The parent of its internal nodes. The crowd itself takes no children while its own are entering
## the tree, and one of those may set the asset.
var _inside: Node3D = _add_inside()
var _drawer: Drawer
var _has_started: bool = false
var _initial_ids := PackedInt64Array()
## By each node's instance id: the crowd's id, the joint and the offset.
var _attachments: Dictionary[int, Array] = {}


## Moves every instance on, and draws the result.
func advance(seconds: float) -> void:
	_look_through(_find_camera())
	var moves: bool = apply_root_motion and not Engine.is_editor_hint()
	var is_shown: bool = is_visible_in_tree() and is_inside_tree()
	var notices: Array = _advance(seconds, is_shown, moves, event_reached.has_connections())
	if _drawer:
		_drawer.draw(self)
	_move_attachments()
	_emit(self, notices)


## The first instance between two points of the world: its [code]id[/code], and the
## [code]position[/code], [code]normal[/code] and [code]joint[/code] of the hit. It is empty after a
## miss. The ray is tested against fitted capsules or, if [param exact], against triangles.
func raycast(
	from: Vector3, to: Vector3, exact: bool = false, exclude := PackedInt64Array()
) -> Dictionary:
	if not is_inside_tree() or global_basis.determinant() == 0:
		return {}
	var to_world: Transform3D = global_transform
	var to_crowd: Transform3D = to_world.affine_inverse()
	var hit: Dictionary = _raycast(to_crowd * from, to_crowd * to, exact, exclude)
	if hit:
		hit.position = to_world * hit.position
		hit.normal = (to_crowd.basis.transposed() * hit.normal).normalized()
	return hit


## Keeps [param node] at a joint of an instance, until either is gone.
func attach(id: int, joint: String, node: Node3D, offset := Transform3D.IDENTITY) -> void:
	if not node:
		push_error("marrow: attach: the node is null")
	elif node == self or node.is_ancestor_of(self):
		push_error("marrow: attach: %s would carry the crowd with it" % node.name)
	elif not has_instance(id):
		push_error("marrow: attach: there is no instance %d" % id)
	elif joint not in asset.get_joint_names():
		push_error('marrow: attach: the asset has no joint "%s"' % joint)
	else:
		_attachments[node.get_instance_id()] = [id, joint, offset]


func detach(node: Node3D) -> void:
	if node:
		_attachments.erase(node.get_instance_id())


# Godot calls this for every script in the chain, so one that extends this may define any callback.
func _notification(what: int) -> void:
	# This comes just before that script's _ready, which may look for the instances.
	if what == NOTIFICATION_POST_ENTER_TREE and not _has_started:
		_has_started = true
		_add_initial_instances()


func _validate_property(property: Dictionary) -> void:
	if property.name == "initial_clip" and asset and asset.is_open():
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(asset.get_clip_names())


func _get_configuration_warnings() -> PackedStringArray:
	return [] if asset else ["Set Asset to a .marrow file or a .marrow.json recipe."]


# Static, since a handler may free the crowd, or remove an instance that is still to be heard.
static func _emit(crowd: Variant, notices: Array) -> void:
	for notice: Array in notices:
		if not is_instance_valid(crowd) or not crowd.has_instance(notice[0]):
			continue
		if notice.size() == 4:
			crowd.event_reached.emit(notice[0], notice[1], notice[2], notice[3])
		else:
			crowd.clip_finished.emit(notice[0], notice[1], notice[2])


func _add_inside() -> Node3D:
	# One is left over if the node has been given another script.
	if has_node(^"MarrowInside"):
		get_node(^"MarrowInside").free()
	var inside := Node3D.new()
	inside.name = &"MarrowInside"
	inside.add_child(Ticker.new(_tick))
	add_child(inside, false, INTERNAL_MODE_BACK)
	return inside


# A paused crowd still follows the camera, which may turn to instances that were culled.
func _tick(seconds: float) -> void:
	if auto_advance or Engine.is_editor_hint():
		advance(seconds if can_process() else 0.0)


func _adopt_asset() -> void:
	Materials.supply(asset)
	if _drawer:
		_drawer.free()
	_drawer = Drawer.new(asset) if _set_asset(asset) else null
	if _drawer:
		_inside.add_child(_drawer)
		_drop_lost_attachments()
	_show_preview()
	notify_property_list_changed()
	update_configuration_warnings()


func _drop_lost_attachments() -> void:
	var joints: PackedStringArray = asset.get_joint_names()
	for key: int in _attachments.keys():
		var joint: String = _attachments[key][1]
		if joint not in joints:
			push_warning('marrow: a node is detached, as the new asset has no joint "%s"' % joint)
			_attachments.erase(key)


func _show_preview() -> void:
	if Engine.is_editor_hint() and is_inside_tree():
		_add_initial_instances()


func _add_initial_instances() -> void:
	remove_instances(Array(_initial_ids).filter(has_instance))
	var count: int = maxi(initial_count, 1) if Engine.is_editor_hint() else initial_count
	if count == 0 or (Engine.is_editor_hint() and not _drawer):
		return
	var columns: int = ceili(sqrt(count))
	var middle := Vector3(columns - 1, 0, (count - 1.0) / columns).floor() / 2
	var positions := PackedVector3Array()
	var times := PackedFloat32Array()
	for i: int in count:
		var cell := Vector3(i % columns, 0, floorf(float(i) / columns))
		positions.append((cell - middle) * initial_spacing)
		# Steps of the golden ratio spread evenly over a clip of any length.
		times.append(fmod(i * 0.618034, 1.0))
	_initial_ids = add_instances(positions)
	if initial_clip and _initial_ids:
		var info: Dictionary = asset.get_clip_info(initial_clip)
		if info:
			for i: int in count:
				times[i] *= info.duration_seconds
			play_many(_initial_ids, initial_clip, 0, times)


func _find_camera() -> Camera3D:
	if not is_inside_tree():
		return null
	if Engine.is_editor_hint():
		return Engine.get_singleton(&"EditorInterface").get_editor_viewport_3d().get_camera_3d()
	if is_instance_valid(camera) and camera.is_inside_tree():
		return camera
	return get_viewport().get_camera_3d()


func _look_through(viewer: Camera3D) -> void:
	_set_policy(max_error_pixels, full_rate_pixels, max_interval, share_below_pixels)
	var planes := PackedVector4Array()
	if not viewer or global_basis.determinant() == 0:
		_set_view(planes, Vector3.ZERO, 0, false)
		return
	var to_crowd: Transform3D = global_transform.affine_inverse()
	# The editor may have several views.
	if culling and not Engine.is_editor_hint():
		for plane: Plane in viewer.get_frustum():
			var local: Plane = to_crowd * Plane(plane.normal, plane.d + cull_margin)
			planes.append(Vector4(local.x, local.y, local.z, local.d))
	var is_perspective: bool = viewer.projection != Camera3D.PROJECTION_ORTHOGONAL
	var pixels: float = viewer.get_camera_projection().y.y * viewer.get_viewport().size.y / 2.0
	if not is_perspective:
		pixels *= global_basis.y.length()
	_set_view(planes, to_crowd * viewer.global_position, pixels, is_perspective)


func _move_attachments() -> void:
	for key: int in _attachments.keys():
		var node := instance_from_id(key) as Node3D
		var attachment: Array = _attachments[key]
		if not node or not has_instance(attachment[0]):
			_attachments.erase(key)
		elif node.is_inside_tree() and is_inside_tree():
			var socket: Transform3D = get_socket(attachment[0], attachment[1])
			node.global_transform = global_transform * socket * attachment[2]
