extends "suite.gd"


func test_the_manuals_script_gives_a_walking_crowd() -> void:
	var scene := Node3D.new()
	scene.set_script(load("res://manual.gd"))
	add_child(scene)
	var crowd: MarrowCrowd = scene.find_children("*", "MarrowCrowdCore", true, false)[0]
	var ids: PackedInt64Array = crowd.get_instances()
	await wait_frames(2)
	var before: PackedVector3Array = crowd.get_instance_positions(ids)
	await wait_frames(64)
	check_equal(ids.size(), 1000)
	check(crowd.get_statistics().drawn > 500, "few are in view")
	check_near(crowd.get_instance_positions(ids)[999].distance_to(before[999]), 1.28, 0.01)


func test_the_demos_player_walks_among_thousands_and_a_click_greets_one() -> void:
	var demo: Node3D = load("res://demo.tscn").instantiate()
	add_child(demo)
	var crowd: MarrowCrowd = demo.get_node("Crowd")
	Input.action_press(&"ui_up")
	await wait_frames(60)
	Input.action_release(&"ui_up")
	check_equal(crowd.get_instance_count(), 3000)
	check_near(demo.get_node("Hero").position, Vector3(0, 0, -1.08), 0.06)
	check(demo.get_node("Hero/Skeleton/Head/Marker").global_position.y > 1.8, "the marker is low")

	var camera: Camera3D = get_viewport().get_camera_3d()
	var id: int = crowd.get_instances()[0]
	var ahead: Vector3 = camera.global_transform * Vector3(0, 0, -1.5)
	crowd.set_instance_transform(id, Transform3D(Basis.IDENTITY, ahead + Vector3.DOWN * 1.2))
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	click.position = camera.unproject_position(ahead)
	get_viewport().push_input(click)
	check_equal(crowd.get_clip(id, 1), "wave")
