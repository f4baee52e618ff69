extends "suite.gd"

const BONES: Array[String] = ["hips", "head", "hand_l", "index_3_r", "toe_l"]


func test_an_empty_skeleton_gets_bones_that_move_as_an_animation_player_moves_them() -> void:
	var player: MarrowPlayer = add_player(load(PLAIN))
	player.play("jog")
	player.advance(0.4)
	var expected: Skeleton3D = find_skeleton(add_reference("jog", 0.4))
	for bone: String in BONES:
		check_near(locate_bone(player.skeleton, bone), locate_bone(expected, bone), 0.002, bone)


func test_it_drives_the_skeleton_that_godot_imported() -> void:
	var player := MarrowPlayer.new()
	player.asset = load(PLAIN)
	player.add_meshes = false
	var skeleton: Skeleton3D = find_skeleton(add_reference("", 0))
	skeleton.add_child(player)
	player.play("walk")
	player.advance(0.7)
	var expected: Skeleton3D = find_skeleton(add_reference("walk", 0.7))
	for bone: String in BONES:
		check_near(locate_bone(skeleton, bone), locate_bone(expected, bone), 0.002, bone)


func test_a_skeleton_of_another_build_is_refused() -> void:
	var player := MarrowPlayer.new()
	player.asset = load(PLAIN)
	var skeleton: Skeleton3D = find_skeleton(add_reference("", 0))
	skeleton.set_bone_rest(skeleton.find_bone("shin_l"), at(0, 1, 0))
	skeleton.add_child(player)
	check_logged('the bone "shin_l" has another parent or rest pose')


func test_a_bone_may_be_shrunk_to_nothing_at_rest() -> void:
	var skeleton := Skeleton3D.new()
	skeleton.add_bone("arm")
	skeleton.set_bone_parent(skeleton.add_bone("triangle"), 0)
	skeleton.set_bone_rest(1, Transform3D.IDENTITY.scaled(Vector3.ZERO))
	add_child(skeleton)
	var player := MarrowPlayer.new()
	player.asset = open_asset("res://sources/shrunk.marrow")
	player.add_meshes = false
	skeleton.add_child(player)
	player.advance(0)
	check_equal(skeleton.get_bone_pose_scale(1), Vector3.ZERO)


func test_an_attachment_follows_its_bone_though_it_was_there_before_the_bones() -> void:
	var skeleton := Skeleton3D.new()
	var attachment := BoneAttachment3D.new()
	attachment.bone_name = "hand_r"
	var player := MarrowPlayer.new()
	player.asset = load(PLAIN)
	skeleton.add_child(attachment)
	skeleton.add_child(player)
	add_child(skeleton)
	player.play("jog", 0, 0.2, 0)
	await wait_frames(3)
	var expected: Skeleton3D = find_skeleton(add_reference("jog", 0.2))
	check_near(attachment.global_transform, locate_bone(expected, "hand_r"), 0.002)
	check(player.get_mesh_instance("lantern").is_inside_tree(), "there is no mesh")


func test_a_physical_bone_follows_the_animation_and_then_falls() -> void:
	var player: MarrowPlayer = add_player(load(PLAIN))
	player.auto_advance = true
	player.play("jog", 0, 0.2, 0)
	var simulator := PhysicalBoneSimulator3D.new()
	var head := PhysicalBone3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = SphereShape3D.new()
	head.add_child(shape)
	head.set(&"bone_name", "head")
	simulator.add_child(head)
	player.skeleton.add_child(simulator)
	await wait_frames(3)
	var expected: Vector3 = locate_bone(find_skeleton(add_reference("jog", 0.2)), "head").origin
	check_near(head.global_position, expected, 0.002)
	simulator.physical_bones_start_simulation()
	await wait_frames(30)
	check_near(expected.y - head.global_position.y, 9.8 * 0.5 * 0.5 / 2, 0.15)


func test_it_gives_root_motion_events_and_ends() -> void:
	var player: MarrowPlayer = add_player()
	var heard: Array[String] = []
	player.event_reached.connect(func(event: String, ..._rest: Array) -> void: heard.append(event))
	player.clip_finished.connect(func(clip: String, _layer: int) -> void: heard.append(clip))
	player.play_once("walk", 0, 0.1)
	player.advance(0.5)
	player.advance(1)
	check_equal(heard[0] + heard[-1], "footstepwalk")
	check_near(player.take_root_motion(), at(0, 0, 1.28 - 0.1 * WALK_SPEED), 0.01)
	player.root_motion_target = player.skeleton
	player.skeleton.rotate_y(PI)
	player.play("walk")
	player.advance(WALK_SECONDS)
	check_near(player.skeleton.position, Vector3(0, 0, -1.28), 1e-3)


func test_root_motion_takes_a_body_the_way_that_the_character_in_it_faces() -> void:
	var body := Node3D.new()
	add_child(body)
	body.rotate_y(PI / 2)
	var player: MarrowPlayer = add_player(load(RANGER), body)
	player.skeleton.transform = Transform3D(Basis(Vector3.UP, PI) * 2, Vector3(0, -1, 0.3))
	player.root_motion_target = body
	player.play("walk")
	for i: int in 64:
		player.advance(WALK_SECONDS / 64)
	check_near(body.transform, Transform3D(Basis(Vector3.UP, PI / 2), Vector3(-2.56, 0, 0)), 1e-3)


func test_it_respects_pause_and_time_scale() -> void:
	var player: MarrowPlayer = add_player()
	player.auto_advance = true
	player.play("idle")
	for case: Array in [[0.5, false, 5.0 / 60], [1.0, true, 0.0]]:
		Engine.time_scale = case[0]
		get_tree().paused = case[1]
		await wait_frames(2)
		var before: float = player.get_time()
		await wait_frames(10)
		check_near(player.get_time() - before, case[2], 1e-5)


func test_it_carries_on_with_new_data_and_outlives_its_skeleton() -> void:
	var player: MarrowPlayer = add_player(open_asset(PLAIN))
	player.play("idle", 0, 1)
	player.asset.data = load(RANGER).data
	player.advance(0.5)
	check("wave" in player.asset.get_clip_names(), "the data did not change")
	await wait_frames(1)
	player.reparent(self)
	player.skeleton.free()
	player.advance(0.5)
	check_near(player.get_time(), 2.0, 1e-6)
	check(player.get_mesh_instance("ranger") == null, "a freed mesh is given out")


func test_a_script_on_the_player_has_the_last_word_when_it_is_ready() -> void:
	var player := MarrowPlayer.new()
	player.set_script(compile("""extends MarrowPlayer
func _ready() -> void:
	get_mesh_instance("lantern").hide()
	play("jog")"""))
	player.asset = load(PLAIN)
	player.autoplay = "idle"
	var skeleton := Skeleton3D.new()
	skeleton.add_child(player)
	add_child(skeleton)
	check_equal([player.get_clip(), player.get_mesh_instance("lantern").visible], ["jog", false])


func test_it_poses_the_skeleton_that_it_is_moved_to_or_duplicated_with() -> void:
	var first := Skeleton3D.new()
	var second := Skeleton3D.new()
	var player := MarrowPlayer.new()
	player.asset = load(PLAIN)
	first.add_child(player)
	add_child(first)
	add_child(second)
	await wait_frames(1)
	var copy: Skeleton3D = first.duplicate()
	add_child(copy)
	# As in a pool: the skeleton has been ready before, and enters the tree with its player.
	remove_child(second)
	player.reparent(second)
	add_child(second)
	var expected: Skeleton3D = find_skeleton(add_reference("jog", 0.2))
	for skeleton: Skeleton3D in [second, copy]:
		skeleton.get_child(0).play("jog", 0, 0.2, 0)
		await wait_frames(2)
		check_near(locate_bone(skeleton, "hand_l"), locate_bone(expected, "hand_l"), 0.002)
		check_equal(skeleton.find_children("*", "MeshInstance3D", false, false).size(), 2)
	check_equal(first.find_children("*", "MeshInstance3D", false, false), [])
