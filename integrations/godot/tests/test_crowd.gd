extends "suite.gd"

const STEP: float = 1.0 / 60


func _run(crowd: MarrowCrowd, seconds: float) -> void:
	for i: int in roundi(seconds / STEP):
		crowd.advance(STEP)


func _add_camera() -> Camera3D:
	var view := SubViewport.new()
	view.size = Vector2i(1000, 1000)
	var camera := Camera3D.new()
	camera.position.y = 1
	view.add_child(camera)
	add_child(view)
	return camera


# ---- Instances ----


func test_instances_keep_their_ids_places_and_playback_as_the_crowd_grows() -> void:
	var crowd: MarrowCrowd = add_crowd()
	var first: int = crowd.add_instance(at(1, 2, 3))
	crowd.play(first, "idle", 0, 1.5)
	crowd.set_instance_tint(first, Color.RED)
	crowd.advance(0.25)
	var more: PackedInt64Array = crowd.add_instances(list_grid(500))
	crowd.advance(0.25)
	check_equal(crowd.get_instance_count(), 501)
	check_equal(crowd.get_statistics().drawn, 501)
	check_equal(crowd.get_instance_transform(first), at(1, 2, 3))
	check_equal(crowd.get_instance_tint(first), Color.RED)
	check_near(crowd.get_time(first), 2.0, 1e-6)
	check_equal(crowd.get_instance_positions(more), list_grid(500))
	crowd.remove_instances(more.slice(0, 400))
	var later: PackedInt64Array = crowd.add_instances(list_grid(450))
	check_equal(crowd.get_instance_positions(later), list_grid(450))
	check_equal(crowd.get_instance_positions(more.slice(400)), list_grid(500).slice(400))
	check_equal(crowd.get_instances().size(), 551)


func test_packed_calls_set_each_instance() -> void:
	var crowd: MarrowCrowd = add_crowd()
	var ids: PackedInt64Array = crowd.add_instances(list_grid(2), [0, PI / 2])
	var turned := Transform3D(Basis(Vector3.UP, PI / 2), Vector3(1, 0, 0))
	check_near(crowd.get_instance_transform(ids[1]), turned, 1e-6)
	crowd.set_instance_transforms(ids.slice(0, 1), [2, 0, 0, 5, 0, 2, 0, 6, 0, 0, 2, 7])
	check_equal(crowd.get_instance_transform(ids[0]), at(5, 6, 7).scaled_local(Vector3(2, 2, 2)))
	crowd.place_instances(ids, [Vector3.UP, Vector3.DOWN])
	check_near(crowd.get_instance_transform(ids[1]), Transform3D(turned.basis, Vector3.DOWN), 1e-6)
	crowd.place_instances(ids, [Vector3.UP, Vector3.DOWN], [PI / 2, 0])
	var doubled := Transform3D(turned.basis * 2, Vector3.UP)
	check_near(crowd.get_instance_transform(ids[0]), doubled, 1e-6)
	crowd.set_instance_tints(ids, [Color.BLUE, Color.YELLOW])
	check_equal(crowd.get_instance_tint(ids[1]), Color.YELLOW)
	crowd.play_many(ids, "idle", 0, [1, 2], [0, -1])
	crowd.advance(0.5)
	check_near(crowd.get_time(ids[0]), 1.0, 1e-6)
	check_near(crowd.get_time(ids[1]), 1.5, 1e-6)
	crowd.set_blend_many(ids, ["walk", "jog"], [0.9, 0.1, 0.2, 0.8])
	check_equal([crowd.get_clip(ids[0]), crowd.get_clip(ids[1])], ["walk", "jog"])


func test_a_new_heading_keeps_an_uneven_scale() -> void:
	var crowd: MarrowCrowd = add_crowd()
	var stout := Vector3(1.5, 0.8, 1.2)
	var id: int = crowd.add_instance(Transform3D.IDENTITY.scaled(stout))
	crowd.place_instances([id], [Vector3.ONE], [1.0])
	var expected := Transform3D(Basis(Vector3.UP, 1), Vector3.ONE).scaled_local(stout)
	check_near(crowd.get_instance_transform(id), expected, 1e-6)


func test_initial_instances_need_no_script() -> void:
	var crowd := MarrowCrowd.new()
	crowd.asset = load(RANGER)
	crowd.initial_count = 9
	crowd.initial_clip = "walk"
	crowd.initial_spacing = 2
	add_child(crowd)
	var ids: PackedInt64Array = crowd.get_instances()
	check_equal(ids.size(), 9)
	check_equal(crowd.get_instance_transform(ids[0]), at(-2, 0, -2))
	check_equal(crowd.get_instance_transform(ids[4]), at(0, 0, 0))
	check_equal(crowd.get_clip(ids[8]), "walk")
	check(crowd.get_time(ids[1]) != crowd.get_time(ids[2]), "they are in step")


func test_a_stale_or_foreign_id_is_an_error_in_every_method() -> void:
	var crowd: MarrowCrowd = add_crowd()
	var stale: int = crowd.add_instance()
	crowd.remove_instance(stale)
	var live: int = crowd.add_instance(at(1, 0, 0))
	var foreign: int = add_crowd().add_instance()
	for method: Dictionary in ClassDB.class_get_method_list("MarrowCrowdCore", true):
		if method.args.is_empty() or method.args[0].name not in ["id", "ids"]:
			continue
		for id: int in [stale, foreign, 0, -1] if method.name != "has_instance" else []:
			var ids := PackedInt64Array([live, id])
			var arguments: Array = [id if method.args[0].name == "id" else ids]
			for argument: Dictionary in method.args.slice(1):
				arguments.append(type_convert(null, argument.type))
			crowd.callv(method.name, arguments)
			check_logged("%s: there is no instance %d" % [method.name, id])
	check(crowd.has_instance(live) and not crowd.has_instance(stale), "has_instance is wrong")
	check_equal(crowd.get_instance_transform(live), at(1, 0, 0))


func test_a_bad_argument_is_an_error_that_names_it_and_changes_nothing() -> void:
	var crowd: MarrowCrowd = add_crowd()
	var id: int = crowd.add_instance()
	crowd.play(id, "idle")
	var calls: Array[Array] = [
		['no clip "wlak"', "play", id, "wlak"],
		["fade", "play", id, "walk", -1.0],
		["finite", "play", id, "walk", 0.0, NAN],
		["layer", "play", id, "walk", 0.0, 0.0, 1.0, 4],
		["layer", "stop", id, 0.0, (1 << 32)],
		["finite", "set_speed", id, INF],
		["one weight for each", "play_blend", id, ["walk", "jog"], [1.0]],
		['no clip "run"', "set_blend", id, ["walk", "run"], [1.0, 1.0]],
		["weight", "set_blend", id, ["walk"], [-1.0]],
		['no blend_space "x"', "play_blend_space", id, "x", Vector2.ZERO],
		["blend space", "set_blend_position", id, Vector2.ZERO],
		['no mask "x"', "set_layer", id, 1, "x"],
		['no joint "x"', "get_socket", id, "x"],
		['no joint "x"', "attach", id, "x", add_crowd()],
		["would carry the crowd", "attach", id, "head", crowd],
		["would carry the crowd", "attach", id, "head", self],
		["at most 100000", "set", "initial_count", 1 << 40],
		['no mesh "x"', "set_mesh_visible", id, "x", false],
		["not finite", "add_instance", at(NAN, 0, 0)],
		["mirrors", "set_instance_transform", id, Transform3D.FLIP_X],
		["from 0 to 1", "set_instance_tint", id, Color(NAN, 0, 0)],
		["not finite", "add_instances", [Vector3.ZERO, Vector3.INF]],
		["headings has 1 items, and should have 2", "add_instances", list_grid(2), [0.0]],
		["positions has 0 items", "place_instances", [id], []],
		["should have 12", "set_instance_transforms", [id], [1.0]],
		["times has 2 items", "play_many", [id], "walk", 0.0, [1.0, 2.0]],
		["ends must be finite", "raycast", Vector3.ONE, Vector3.ONE],
		["cannot advance by -1", "advance", -1.0],
		["Cannot convert argument 2", "play", id, Vector2.ZERO],
		["expected", "play", id],
	]
	for each: Array in calls:
		crowd.callv(each[1], each.slice(2))
		check_logged(each[0])
	check_equal([crowd.get_instance_count(), crowd.get_clip(id)], [1, "idle"])
	check_equal(crowd.get_instance_transform(id), Transform3D.IDENTITY)


# ---- Playback ----


func test_root_motion_moves_an_instance_along_its_own_axes() -> void:
	var crowd: MarrowCrowd = add_crowd()
	var id: int = crowd.add_instance(Transform3D(Basis(Vector3.UP, PI / 2) * 2, Vector3(0, 1, 0)))
	crowd.play(id, "walk")
	_run(crowd, 3 * WALK_SECONDS)
	check_near(crowd.get_instance_transform(id).origin, Vector3(2 * 3 * 1.28, 1, 0), 1e-3)


func test_root_motion_that_moves_nothing_gathers_until_it_is_taken() -> void:
	var crowd: MarrowCrowd = add_crowd()
	var ids: PackedInt64Array = crowd.add_instances([Vector3.ZERO, Vector3.ZERO])
	crowd.play_many(ids, "walk")
	crowd.set_instance_pinned(ids[0], true)
	_run(crowd, WALK_SECONDS)
	crowd.apply_root_motion = false
	_run(crowd, WALK_SECONDS)
	check_equal(crowd.get_instance_transform(ids[0]), Transform3D.IDENTITY)
	check_near(crowd.take_root_motion(ids[0]), at(0, 0, 2.56), 1e-3)
	check_near(crowd.take_root_motion(ids[1]), at(0, 0, 1.28), 1e-3)
	check_equal(crowd.take_root_motion(ids[0]), Transform3D.IDENTITY)


func test_a_blend_space_moves_at_the_speed_that_is_asked() -> void:
	var crowd: MarrowCrowd = add_crowd()
	var ids: PackedInt64Array = crowd.add_instances([Vector3.ZERO, Vector3.ZERO])
	crowd.play_blend_space_many(ids, "move", [Vector2(0.6, 0), Vector2(2, 0)])
	_run(crowd, 1)
	crowd.set_blend_position_many(ids, [Vector2(1, 0), Vector2.ZERO])
	_run(crowd, 1)
	check_near(crowd.get_instance_positions(ids)[0].z, 1.6, 0.01)
	check_near(crowd.get_instance_positions(ids)[1].z, 2.0, 0.01)


func test_a_fade_and_a_blend_turn_joints_halfway() -> void:
	var crowd: MarrowCrowd = add_crowd(load(PLAIN))
	var ids: PackedInt64Array = crowd.add_instances([Vector3.ZERO, Vector3.ZERO])
	crowd.play(ids[0], "walk", 0, 0, 0)
	crowd.play(ids[0], "idle", 1, 0, 0)
	crowd.play_blend(ids[1], ["walk", "idle"], [1, 1])
	crowd.set_speed(ids[1], 0)
	crowd.advance(0.5)
	var turns: Array[Quaternion] = []
	for clip: String in ["walk", "idle"]:
		var skeleton: Skeleton3D = find_skeleton(add_reference(clip, 0))
		turns.append(skeleton.get_bone_pose_rotation(skeleton.find_bone("thigh_l")))
	check(turns[0].angle_to(turns[1]) > 0.2, "the clips are too alike to tell")
	for id: int in ids:
		var hips: Basis = crowd.get_socket(id, "hips").basis
		var local: Basis = hips.inverse() * crowd.get_socket(id, "thigh_l").basis
		var halfway: Quaternion = turns[0].slerp(turns[1], 0.5)
		check_near(local.get_rotation_quaternion().angle_to(halfway), 0.0, 0.005)


func test_a_masked_layer_moves_the_arms_and_leaves_the_legs() -> void:
	var crowd: MarrowCrowd = add_crowd()
	var ids: PackedInt64Array = crowd.add_instances([Vector3.ZERO, Vector3.ZERO])
	crowd.play_many(ids, "walk")
	crowd.set_layer(ids[0], 1, "upper_body")
	crowd.play(ids[0], "wave", 0, 0, 1, 1)
	crowd.advance(1)
	check_near(crowd.get_socket(ids[0], "foot_l"), crowd.get_socket(ids[1], "foot_l"), 1e-5)
	check(crowd.get_socket(ids[0], "hand_r").origin.y > 1.4, "the hand is not raised")
	check(crowd.get_socket(ids[1], "hand_r").origin.y < 1.1, "the other's hand is raised")


func test_events_are_signals_on_the_frames_of_the_recipe_once_for_a_blend() -> void:
	var crowd: MarrowCrowd = add_crowd()
	var ids: PackedInt64Array = crowd.add_instances(list_grid(3))
	crowd.play(ids[1], "walk")
	crowd.play_blend(ids[2], ["walk", "jog"], [1, 0.001])
	var heard: Dictionary[int, Array] = {ids[0]: [], ids[1]: [], ids[2]: []}
	var frame: Array[int] = [0]
	crowd.event_reached.connect(
		func(id: int, event: String, _payload: String, _value: float) -> void:
			heard[id].append([event, frame[0]])
	)
	crowd.advance(0.01)
	for i: int in 40:
		frame[0] += 1
		crowd.advance(1.0 / 30)
	var steps: Array = [["footstep", 0], ["footstep", 16], ["footstep", 32]]
	check_equal(heard.values(), [[], steps, steps])


func test_a_clip_played_once_says_when_it_ends_and_only_then() -> void:
	var crowd: MarrowCrowd = add_crowd()
	var ids: PackedInt64Array = crowd.add_instances(list_grid(3))
	var ends: Array = []
	crowd.clip_finished.connect(func(...given: Array) -> void: ends.append(given))
	crowd.play_once_many(ids, "wave")
	crowd.play(ids[1], "wave")
	crowd.stop(ids[2])
	_run(crowd, 1.9)
	check_equal(ends, [])
	_run(crowd, 3)
	check_equal(ends, [[ids[0], "wave", 0]])


func test_a_clip_that_is_rewound_or_reversed_ends_again() -> void:
	var crowd: MarrowCrowd = add_crowd()
	var ids: PackedInt64Array = crowd.add_instances(list_grid(3))
	crowd.play_once_many(ids, "wave")
	crowd.advance(3)
	var ends: Array = []
	crowd.clip_finished.connect(func(id: int, ..._rest: Array) -> void: ends.append(id))
	crowd.seek(ids[0], 0)
	crowd.set_speed(ids[1], -1)
	crowd.set_speed(ids[2], 0)
	crowd.set_speed(ids[2], 2)
	crowd.advance(3)
	crowd.advance(3)
	check_equal(ends, [ids[0], ids[1]])


func test_it_advances_by_itself_and_respects_pause_and_time_scale() -> void:
	var crowd: MarrowCrowd = add_crowd()
	var id: int = crowd.add_instance()
	crowd.play(id, "idle")
	crowd.auto_advance = true
	# The tests run at a fixed 60 frames a second.
	for case: Array in [[1.0, false, 10 * STEP], [0.5, false, 5 * STEP], [1.0, true, 0.0]]:
		Engine.time_scale = case[0]
		get_tree().paused = case[1]
		await wait_frames(2)
		var before: float = crowd.get_time(id)
		await wait_frames(10)
		check_near(crowd.get_time(id) - before, case[2], 1e-5)


# ---- Sockets and rays ----


func test_sockets_and_attachments_are_where_godot_puts_the_bone() -> void:
	var crowd: MarrowCrowd = add_crowd()
	crowd.transform = Transform3D(Basis(Vector3.UP, 1), Vector3(4, 5, 6))
	var id: int = crowd.add_instance(at(1, 0, 2))
	var sword := Node3D.new()
	add_child(sword)
	crowd.attach(id, "hand_r", sword, at(0, 0.5, 0))
	crowd.play(id, "idle", 0, 1.1, 0)
	var skeleton: Skeleton3D = find_skeleton(add_reference("idle", 1.1))
	var hand: Transform3D = at(1, 0, 2) * locate_bone(skeleton, "hand_r")
	for is_drawn: bool in [true, false]:
		crowd.set_instance_visible(id, is_drawn)
		crowd.advance(0)
		check_equal(crowd.get_instance_detail(id).is_drawn, is_drawn)
		check_near(crowd.get_socket(id, "hand_r"), hand, 0.002)
		check_near(sword.global_transform, crowd.transform * hand * at(0, 0.5, 0), 0.005)
	sword.free()
	crowd.advance(0)


func test_an_attachment_whose_joint_is_gone_is_left_where_it_was() -> void:
	var crowd: MarrowCrowd = add_crowd()
	var hat := Node3D.new()
	add_child(hat)
	crowd.attach(crowd.add_instance(), "head", hat)
	crowd.advance(0)
	crowd.asset = load("res://painted.marrow.json")
	_run(crowd, 0.1)
	check_logged('has no joint "head"')
	check(hat.position.y > 1.4, "it is at %s" % hat.position)


func test_a_ray_misses_a_crowd_that_is_in_no_world_or_has_no_size() -> void:
	var crowd: MarrowCrowd = add_crowd()
	crowd.add_instance()
	remove_child(crowd)
	check_equal(crowd.raycast(Vector3(0, 1, 5), Vector3(0, 1, -5)), {})
	add_child(crowd)
	crowd.scale = Vector3.ZERO
	check_equal(crowd.raycast(Vector3(0, 1, 5), Vector3(0, 1, -5)), {})


func test_a_ray_hits_the_nearest_instance_on_the_right_joint() -> void:
	var crowd: MarrowCrowd = add_crowd()
	crowd.transform = Transform3D(Basis(Vector3.UP, PI / 2), Vector3(0, 10, 0))
	var ids: PackedInt64Array = crowd.add_instances(
		[Vector3(0, 0, -4), Vector3.ZERO, Vector3(0, 0, -2)]
	)
	var from := Vector3(5, 11.65, 0)
	var to := Vector3(-9, 11.65, 0)
	for exact: bool in [false, true]:
		var hit: Dictionary = crowd.raycast(from, to, exact)
		check_equal([hit.id, hit.joint], [ids[1], "head"])
		check_near(hit.position, Vector3(0.12, 11.65, 0), 0.08)
		check(hit.normal.x > 0.5, "the normal is %s" % hit.normal)
		check_equal(crowd.raycast(from, to, exact, [ids[1]]).id, ids[2])
		check_equal(crowd.raycast(from, Vector3(1, 11.65, 0), exact), {})
		check_equal(crowd.raycast(from + Vector3.UP, to + Vector3.UP, exact), {})
	crowd.set_instance_visible(ids[1], false)
	crowd.set_mesh_visible(ids[2], "ranger", false)
	check_equal(crowd.raycast(from, to, true).id, ids[0])


# ---- The camera ----


func test_the_active_camera_culls_and_chooses_lods_and_intervals() -> void:
	var camera: Camera3D = _add_camera()
	var crowd: MarrowCrowd = add_crowd(load(RANGER), camera.get_parent())
	crowd.position.z = -10
	var ids: PackedInt64Array = crowd.add_instances(
		[Vector3(0, 0, 8), Vector3(0, 0, -200), Vector3(0, 0, 30), Vector3(0, 0, 13)]
	)
	_run(crowd, 0.2)
	check_equal(crowd.get_instance_detail(ids[0]), {"is_drawn": true, "lod": 0, "interval": 1})
	check_equal(crowd.get_instance_detail(ids[1]), {"is_drawn": true, "lod": 3, "interval": 6})
	check(not crowd.get_instance_detail(ids[2]).is_drawn, "one far behind is drawn")
	check(crowd.get_instance_detail(ids[3]).is_drawn, "one whose shadow may show is not drawn")

	crowd.auto_advance = true
	get_tree().paused = true
	camera.rotate_y(PI)
	await wait_frames(2)
	check(crowd.get_instance_detail(ids[2]).is_drawn, "a pause keeps it from following the camera")
	crowd.culling = false
	crowd.max_error_pixels = 0
	crowd.max_interval = 1
	_run(crowd, 0.2)
	check_equal(crowd.get_instance_detail(ids[1]), {"is_drawn": true, "lod": 0, "interval": 1})
	crowd.hide()
	crowd.advance(0)
	check_equal(crowd.get_statistics().drawn, 0)


func test_a_distant_instance_is_drawn_still_between_its_poses() -> void:
	var crowd: MarrowCrowd = add_crowd(load(RANGER), _add_camera().get_parent())
	var id: int = crowd.add_instance(at(0, 0, -200))
	crowd.play(id, "walk")
	_run(crowd, 0.5)
	var move_count: int = 0
	for i: int in 60:
		var before: Vector3 = crowd.get_socket(id, "head").origin
		crowd.advance(STEP)
		move_count += int(crowd.get_socket(id, "head").origin.distance_to(before) > 1e-3)
	check_equal(move_count, 10)


# ---- In a scene ----


func test_a_script_on_the_crowd_finds_its_initial_instances_when_it_is_ready() -> void:
	var crowd := MarrowCrowd.new()
	crowd.set_script(compile("""extends MarrowCrowd
func _ready() -> void:
	play_many(get_instances(), "idle")"""))
	crowd.asset = load(RANGER)
	crowd.initial_count = 4
	add_child(crowd)
	var id: int = crowd.get_instances()[3]
	check_equal(crowd.get_clip(id), "idle")
	await wait_frames(2)
	var before: float = crowd.get_time(id)
	await wait_frames(6)
	check_near(crowd.get_time(id) - before, 6 * STEP, 1e-5)


func test_a_crowd_that_loses_its_script_stands_still() -> void:
	var crowd: MarrowCrowdCore = add_crowd()
	var id: int = crowd.add_instance()
	crowd.play(id, "idle")
	crowd.set(&"auto_advance", true)
	crowd.set_script(null)
	await wait_frames(2)
	check_equal(crowd.get_time(id), 0.0)


func test_a_child_may_change_the_asset_as_the_scene_starts() -> void:
	var crowd := MarrowCrowd.new()
	crowd.asset = load(RANGER)
	crowd.initial_count = 4
	var child := Node.new()
	child.ready.connect(crowd.set.bind(&"asset", load(PLAIN)))
	crowd.add_child(child)
	add_child(crowd)
	await wait_frames(2)
	check_equal(crowd.get_statistics().drawn, 4)


func test_a_crowd_may_be_duplicated_packed_and_moved_with_work_in_flight() -> void:
	var crowd := MarrowCrowd.new()
	crowd.asset = load(RANGER)
	crowd.initial_count = 200
	crowd.initial_clip = "walk"
	add_child(crowd)
	await wait_frames(2)
	var scene := PackedScene.new()
	scene.pack(crowd)
	var crowds: Array[Node] = [crowd.duplicate(), scene.instantiate(), crowd]
	remove_child(crowd)
	crowd.advance(STEP)
	for each: Node in crowds:
		add_child(each)
	await wait_frames(2)
	for each: MarrowCrowd in crowds:
		check_equal([each.get_instance_count(), each.get_statistics().drawn], [200, 200])
		check_equal(count_descendants(each), count_descendants(crowd), "the count of nodes")


# ---- With work in flight ----


func test_freeing_a_crowd_or_its_asset_with_work_in_flight_is_safe() -> void:
	for i: int in 12:
		var crowd: MarrowCrowd = add_crowd(open_asset(PLAIN))
		var held: WeakRef = weakref(crowd.asset)
		crowd.play_many(crowd.add_instances(list_grid(600)), "walk")
		crowd.advance(STEP)
		crowd.advance(STEP)
		check_equal(crowd.get_statistics().posed, 600)
		if i % 2:
			crowd.asset = null
			crowd.advance(STEP)
			check_equal(crowd.get_instance_count(), 0)
		crowd.free()
		check(held.get_ref() == null, "the asset leaked")


func test_new_data_with_work_in_flight_keeps_ids_and_playback() -> void:
	var crowd: MarrowCrowd = add_crowd(open_asset(PLAIN))
	var ids: PackedInt64Array = crowd.add_instances(list_grid(600))
	crowd.play_many(ids, "idle")
	for i: int in 9:
		crowd.advance(0.05)
		crowd.advance(0.05)
		crowd.asset.data = load(PLAIN if i % 2 else RANGER).data
	check_equal(crowd.get_instances(), ids)
	check_near(crowd.get_time(ids[599]), 0.9, 1e-5)
	crowd.play(ids[0], "wave")
	crowd.asset = load(PLAIN)
	check_logged("1 instances have stopped")
	check_equal([crowd.get_clip(ids[0]), crowd.get_clip(ids[1])], ["", "idle"])


func test_a_signals_handler_may_remove_add_and_free() -> void:
	var crowd: MarrowCrowd = add_crowd()
	var ids: PackedInt64Array = crowd.add_instances(list_grid(10))
	crowd.play_many(ids, "walk")
	var heard: Array[int] = []
	crowd.event_reached.connect(
		func(id: int, ..._rest: Array) -> void:
			heard.append(id)
			crowd.remove_instances(ids)
			crowd.add_instances(list_grid(200))
			crowd.queue_free()
	)
	crowd.advance(STEP)
	check_equal(heard, [ids[0]])
	await wait_frames(2)
	check(not is_instance_valid(crowd), "it was not freed")


func test_calls_leave_none_of_godots_memory_behind() -> void:
	var crowd: MarrowCrowd = add_crowd()
	crowd.event_reached.connect(func(..._given: Array) -> void: pass)
	var used := PackedInt64Array([0, 0])
	for turn: int in 2:
		for i: int in 100:
			var ids: PackedInt64Array = crowd.add_instances(list_grid(3))
			crowd.play_blend(ids[0], ["walk", "jog"], [1, 1])
			crowd.callv(&"play_many", [ids, &"walk"])
			crowd.advance(STEP)
			crowd.raycast(Vector3(0, 1, 5), Vector3(0, 1, -5))
			crowd.get_clip(ids[0])
			crowd.get_statistics()
			crowd.asset.get_clip_names()
			crowd.remove_instances(ids)
		used[turn] = OS.get_static_memory_usage()
	check_equal(used[1] - used[0], 0, "the growth")


# ---- Materials ----


func test_what_an_override_loses_or_misnames_is_logged() -> void:
	var crowd: MarrowCrowd = add_crowd()
	crowd.add_instance()
	var material := StandardMaterial3D.new()
	material.clearcoat_enabled = true
	var worldly := ShaderMaterial.new()
	worldly.shader = Shader.new()
	worldly.shader.code = "shader_type spatial; render_mode world_vertex_coords;"
	for case: Array in [
		["ranger", worldly, "cannot use world_vertex_coords"],
		["ranger", material, "ignores clearcoat_enabled"],
		["ranger", CanvasItemMaterial.new(), "must be a BaseMaterial3D"],
		["rnager", material, 'no material "rnager"'],
	]:
		crowd.material_overrides = {case[0]: case[1]}
		_run(crowd, 0.1)
		check_logged(case[2])


func test_the_shader_compiles_with_every_switch_on() -> void:
	var shader := Shader.new()
	shader.code = """shader_type spatial;
		#include "res://addons/marrow/drawing/skin.gdshaderinc"
		void vertex() { MARROW_SKIN }"""
	check_equal(shader.get_shader_uniform_list().size(), 4)
