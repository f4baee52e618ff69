@tool
extends Node3D
## What every test has. Any error or warning that a test does not expect fails it.

## From samples/models/README.md.
const WALK_SECONDS: float = 32.0 / 30
const WALK_SPEED: float = 1.2
const JOG_SPEED: float = 2.7

## The sample with root motion, events and LODs; and with none of those, as Godot would import it.
const RANGER: String = "res://ranger.marrow.json"
const PLAIN: String = "res://plain.marrow"

const GENERATE_TANGENTS: int = 8

var logged: Log
var problems := PackedStringArray()
var skipped: String
var check_count: int = 0


class Log:
	extends Logger

	var _messages := PackedStringArray()
	var _mutex := Mutex.new()

	func _log_error(
		_function: String, _file: String, _line: int, code: String, rationale: String,
		_notify: bool, _type: int, _backtraces: Array[ScriptBacktrace]
	) -> void:
		_mutex.lock()
		_messages.append(rationale if rationale else code)
		_mutex.unlock()

	func take() -> PackedStringArray:
		_mutex.lock()
		var taken: PackedStringArray = _messages
		_messages = PackedStringArray()
		_mutex.unlock()
		return taken


func check(holds: bool, what: String) -> void:
	check_count += 1
	if not holds:
		problems.append(what)


func check_equal(actual: Variant, expected: Variant, what: String = "") -> void:
	check(actual == expected, "%s is %s, not %s" % [what, actual, expected])


## For numbers, vectors and transforms.
func check_near(actual: Variant, expected: Variant, margin: float, what: String = "") -> void:
	var gap: float = 0.0
	if expected is Transform3D:
		gap = actual.origin.distance_to(expected.origin)
		for axis: int in 3:
			gap = maxf(gap, 0.1 * actual.basis[axis].distance_to(expected.basis[axis]))
	else:
		gap = actual.distance_to(expected) if expected is Vector3 else absf(actual - expected)
	check(gap <= margin, "%s is %s, not %s" % [what, actual, expected])


## Checks that the log has had just one message since it was last looked at, and that it has `text`.
func check_logged(text: String) -> void:
	var messages: PackedStringArray = logged.take()
	check(messages.size() == 1 and text in messages[0], 'logged %s, not "%s"' % [messages, text])


func wait_frames(count: int) -> void:
	for i: int in count:
		await get_tree().process_frame


## One that moves only when it is advanced.
func add_crowd(asset: MarrowAsset = load(RANGER), parent: Node = self) -> MarrowCrowd:
	var crowd := MarrowCrowd.new()
	crowd.asset = asset
	crowd.auto_advance = false
	parent.add_child(crowd)
	return crowd


func add_player(asset: MarrowAsset = load(RANGER), parent: Node = self) -> MarrowPlayer:
	var player := MarrowPlayer.new()
	player.asset = asset
	player.auto_advance = false
	player.skeleton = Skeleton3D.new()
	player.skeleton.add_child(player)
	parent.add_child(player.skeleton)
	return player


## A model as Godot alone reads and poses it. Given no clip, it is at rest.
func add_reference(
	clip: String, seconds: float, parent: Node = self, model: String = "ranger.fbx"
) -> Node3D:
	var is_fbx: bool = model.ends_with(".fbx")
	var document: GLTFDocument = FBXDocument.new() if is_fbx else GLTFDocument.new()
	var state: GLTFState = FBXState.new() if is_fbx else GLTFState.new()
	# The sample's image is in res:// too, where Godot has imported it.
	document.append_from_file("res://sources/" + model, state, GENERATE_TANGENTS, "res://")
	var scene: Node3D = document.generate_scene(state)
	parent.add_child(scene)
	if clip:
		var player: AnimationPlayer = scene.get_node("AnimationPlayer")
		player.play(clip)
		player.seek(seconds, true)
		player.pause()
	return scene


static func find_skeleton(scene: Node) -> Skeleton3D:
	return scene.find_children("*", "Skeleton3D", true, false)[0]


static func locate_bone(skeleton: Skeleton3D, bone: String) -> Transform3D:
	return skeleton.global_transform * skeleton.get_bone_global_pose(skeleton.find_bone(bone))


static func at(x: float, y: float, z: float) -> Transform3D:
	return Transform3D(Basis.IDENTITY, Vector3(x, y, z))


static func list_grid(count: int, columns: int = 10) -> PackedVector3Array:
	var positions := PackedVector3Array()
	for i: int in count:
		positions.append(Vector3(i % columns, 0, -floorf(float(i) / columns)))
	return positions


static func open_asset(path: String) -> MarrowAsset:
	var asset := MarrowAsset.new()
	asset.data = FileAccess.get_file_as_bytes(path)
	return asset


static func compile(code: String) -> GDScript:
	var script := GDScript.new()
	script.source_code = code
	script.reload()
	return script


## Internal ones too.
static func count_descendants(node: Node) -> int:
	return node.find_children("*", "", true, false).size()
