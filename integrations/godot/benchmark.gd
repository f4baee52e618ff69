extends SceneTree
## Animates 1,000 of a model in two ways by turns, each at its own time and on every frame.
##
## It measures the processor time of all of Godot's threads, from Linux's /proc, over whole frames.
## Nothing is drawn, since a software renderer would hide all else. A renderer is still given its
## poses.

const COUNT: int = 1000
const ROUNDS: int = 7
## The clock ticks every 10 ms, so each way runs for this long in each round.
const LEAST_MILLISECONDS: float = 1500.0


func _initialize() -> void:
	RenderingServer.render_loop_enabled = false
	await process_frame
	var clip: String = OS.get_cmdline_user_args()[1]
	var asset: MarrowAsset = load("res://model.marrow.json")
	if not asset or not asset.get_clip_info(clip):
		quit(1)
		return
	var camera := Camera3D.new()
	root.add_child(camera)
	camera.look_at_from_position(Vector3(40, 60, 100), Vector3(40, 0, 25))
	var players: Node3D = _make_players(load(OS.get_cmdline_user_args()[0]), clip)
	var crowd: MarrowCrowd = _make_crowd(asset, clip)
	var ratios: Array[float] = []
	for turn: int in ROUNDS:
		var theirs: float = await _measure(players)
		var ours: float = await _measure(crowd)
		ratios.append(theirs / ours)
		print("AnimationPlayer %.2f ms, crowd %.3f ms: %.1f times" % [theirs, ours, ratios[-1]])
	ratios.sort()
	var statistics: Dictionary = crowd.get_statistics()
	print("The crowd posed %d a frame, for %d draws" % [statistics.posed, statistics.draws])
	print("Median %.1f times, from %.1f to %.1f" % [ratios[ROUNDS >> 1], ratios[0], ratios[-1]])
	players.free()
	crowd.free()
	quit(int(statistics.posed != COUNT))


static func _place(index: int) -> Transform3D:
	return Transform3D(Basis.IDENTITY, 2 * Vector3(index % 40, 0, floorf(index / 40.0)))


# The model as the editor imports it, with its default settings.
func _make_players(model: PackedScene, clip: String) -> Node3D:
	var players := Node3D.new()
	root.add_child(players)
	for i: int in COUNT:
		var one: Node3D = model.instantiate()
		one.transform = _place(i)
		players.add_child(one)
		var player: AnimationPlayer = one.get_node("AnimationPlayer")
		player.get_animation(clip).loop_mode = Animation.LOOP_LINEAR
		player.play(clip)
		player.seek(player.current_animation_length * i / COUNT, true)
	root.remove_child(players)
	return players


func _make_crowd(asset: MarrowAsset, clip: String) -> MarrowCrowd:
	var crowd := MarrowCrowd.new()
	crowd.asset = asset
	crowd.max_error_pixels = 0
	crowd.max_interval = 1
	var seconds: float = asset.get_clip_info(clip).duration_seconds
	for i: int in COUNT:
		crowd.play(crowd.add_instance(_place(i)), clip, 0, seconds * i / COUNT)
	return crowd


func _measure(node: Node) -> float:
	root.add_child(node)
	for i: int in 10:
		await process_frame
	var start: float = _read_milliseconds()
	var frame_count: int = 0
	while _read_milliseconds() - start < LEAST_MILLISECONDS:
		for i: int in 20:
			await process_frame
		frame_count += 20
	var each: float = (_read_milliseconds() - start) / frame_count
	root.remove_child(node)
	return each


# The 14th and 15th fields: user and system time.
static func _read_milliseconds() -> float:
	var line: String = FileAccess.open("/proc/self/stat", FileAccess.READ).get_line()
	var fields: PackedStringArray = line.substr(line.rfind(")") + 2).split(" ")
	return 10.0 * (fields[11].to_int() + fields[12].to_int())
