extends "suite.gd"
## Pictures of a crowd, against those of the same model as Godot alone imports, poses and skins it.

const SIZE: int = 192
## Two pixels differ if any channel does by more than this, of 255.
const STEP: int = 12
## Of the pixels that the character and its shadow cover, the part that may differ. Those on an
## edge can fall either way.
const MOST_DIFFERENT: float = 0.01

var _view := SubViewport.new()
var _camera := Camera3D.new()
var _empty: PackedByteArray


func _build_stage(height: float = 1.75) -> void:
	_view.size = Vector2i(SIZE, SIZE)
	_view.own_world_3d = true
	_view.positional_shadow_atlas_size = 0
	_view.render_target_update_mode = SubViewport.UPDATE_DISABLED
	add_child(_view)
	_camera.fov = 40
	_camera.far = 8 * height
	_camera.environment = Environment.new()
	_camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_camera.environment.ambient_light_color = Color(0.3, 0.3, 0.3)
	_view.add_child(_camera)
	_camera.look_at_from_position(Vector3(0.7, 0.9, 1.6) * height, Vector3(0, 0.45 * height, 0))
	var sun := DirectionalLight3D.new()
	sun.rotation = Vector3(-1, -0.4, 0)
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	_view.add_child(sun)
	var ground := MeshInstance3D.new()
	ground.mesh = PlaneMesh.new()
	ground.mesh.size = Vector2.ONE * 3 * height
	_view.add_child(ground)
	_empty = await _shoot()


func _shoot() -> PackedByteArray:
	await wait_frames(1)
	_view.render_target_update_mode = SubViewport.UPDATE_ONCE
	await RenderingServer.frame_post_draw
	var image: Image = _view.get_texture().get_image()
	image.convert(Image.FORMAT_RGB8)
	return image.get_data()


func _shoot_and_free(node: Node) -> PackedByteArray:
	var pixels: PackedByteArray = await _shoot()
	node.free()
	return pixels


func _shoot_crowd(crowd: MarrowCrowd) -> PackedByteArray:
	for id: int in crowd.get_instances():
		crowd.refresh(id)
	crowd.advance(0)
	return await _shoot()


static func _count_different(first: PackedByteArray, second: PackedByteArray) -> int:
	var count: int = 0
	for i: int in range(0, first.size(), 3):
		var red: int = absi(first[i] - second[i])
		var green: int = absi(first[i + 1] - second[i + 1])
		count += int(maxi(maxi(red, green), absi(first[i + 2] - second[i + 2])) > STEP)
	return count


func _check_picture(
	actual: PackedByteArray, expected: PackedByteArray, what: String, is_same: bool = true
) -> void:
	var covered: int = _count_different(expected, _empty)
	var different: int = _count_different(actual, expected)
	var report: String = "%s: %d of %d pixels differ" % [what, different, covered]
	print("    " + report)
	check(covered > SIZE * SIZE / 20.0, what + " covers too little")
	var limit: float = covered * MOST_DIFFERENT
	check(different <= limit if is_same else different > 5 * limit, report)
	var both := Image.create_from_data(SIZE, 2 * SIZE, false, Image.FORMAT_RGB8, actual + expected)
	var renderer: String = RenderingServer.get_current_rendering_method()
	both.save_png("res://../%s %s.png" % [renderer, what.validate_filename()])


func _add_posed(asset: MarrowAsset, clip: String, seconds: float) -> MarrowCrowd:
	var crowd: MarrowCrowd = add_crowd(asset, _view)
	crowd.play(crowd.add_instance(), clip, 0, seconds, 0)
	return crowd


static func _list_meshes(scene: Node) -> Array[Node]:
	return scene.find_children("*", "MeshInstance3D", true, false)


# Godot's importer reads no roughness from this FBX, so its model is given the asset's material.
static func _paint(scene: Node3D, tint: Color = Color.WHITE) -> Node3D:
	for mesh: MeshInstance3D in _list_meshes(scene):
		mesh.material_override = load(PLAIN).materials[0].duplicate()
		mesh.material_override.albedo_color = tint
	return scene


func test_a_crowd_and_a_player_look_as_godots_own_skinning_does() -> void:
	await _build_stage()
	var expected: PackedByteArray = await _shoot_and_free(_paint(add_reference("jog", 0.1, _view)))
	var crowd: MarrowCrowd = _add_posed(load(PLAIN), "jog", 0.1)
	_check_picture(await _shoot_crowd(crowd), expected, "the crowd")
	crowd.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	_check_picture(await _shoot_crowd(crowd), expected, "with no shadow", false)
	crowd.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_ON
	crowd.seek(crowd.get_instances()[0], 0.1 + 1.0 / 30)
	_check_picture(await _shoot_crowd(crowd), expected, "one frame later", false)
	crowd.free()
	var player: MarrowPlayer = add_player(load(PLAIN), _view)
	player.play("jog")
	player.advance(0.1)
	_check_picture(await _shoot(), expected, "the player")


func test_morphs_look_as_godots_blend_shapes_do() -> void:
	await _build_stage()
	var reference: Node3D = add_reference("", 0, _view)
	var player: AnimationPlayer = reference.get_node("AnimationPlayer")
	var face: MeshInstance3D = reference.find_child("ranger", true, false)
	var blink: int = face.find_blend_shape_by_name(&"blink")
	var seconds: float = 0.0
	player.play("idle")
	player.pause()
	while face.get_blend_shape_value(blink) < 0.9 and seconds < 4:
		seconds += 1.0 / 30
		player.seek(seconds, true)
	# Unlit, since Godot's importer has a rule of its own for a shape's normals.
	var unlit: StandardMaterial3D = load(PLAIN).materials[0].duplicate()
	unlit.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	face.material_override = unlit
	var head: Vector3 = locate_bone(find_skeleton(reference), "head").origin + Vector3(0, 0.13, 0)
	_camera.look_at_from_position(head + Vector3(0, 0, 0.4), head)
	var expected: PackedByteArray = await _shoot()
	face.set_blend_shape_value(blink, 0)
	var open: PackedByteArray = await _shoot_and_free(reference)
	var limit: float = _count_different(open, expected) / 4.0
	var crowd: MarrowCrowd = _add_posed(load(PLAIN), "idle", seconds)
	crowd.material_overrides = {"ranger": unlit}
	var different: int = _count_different(await _shoot_crowd(crowd), expected)
	check(different < limit, "in a crowd, %d differ of a blink's %d" % [different, 4 * limit])
	crowd.free()
	var own: MarrowPlayer = add_player(load(PLAIN), _view)
	own.material_overrides = {"ranger": unlit}
	own.play("idle")
	own.advance(seconds)
	different = _count_different(await _shoot(), expected)
	check(different < limit, "on a player, %d differ of a blink's %d" % [different, 4 * limit])


func test_each_instance_has_its_own_place_pose_tint_and_meshes() -> void:
	await _build_stage(2.6)
	var crowd: MarrowCrowd = add_crowd(load(PLAIN), _view)
	crowd.transform = Transform3D(Basis(Vector3.UP, 0.5), Vector3(0, 0, 0.3))
	var references := Node3D.new()
	_view.add_child(references)
	references.transform = crowd.transform
	var tints: Array[Color] = [Color.WHITE, Color8(255, 120, 80), Color8(90, 160, 255)]
	for i: int in 3:
		var place := Transform3D(Basis(Vector3.UP, i - 1.0) * (0.8 + 0.2 * i), Vector3(i - 1, 0, 0))
		var id: int = crowd.add_instance(place)
		crowd.play(id, "idle", 0, i, 0)
		crowd.set_instance_tint(id, tints[i])
		crowd.set_mesh_visible(id, "lantern", i != 1)
		var reference: Node3D = _paint(add_reference("idle", i, references), tints[i])
		reference.transform = place
		for mesh: MeshInstance3D in _list_meshes(reference):
			mesh.visible = mesh.name != "lantern" or i != 1
	var expected: PackedByteArray = await _shoot_and_free(references)
	_check_picture(await _shoot_crowd(crowd), expected, "three instances")


## The other mesh is not skinned, since on Compatibility Godot's skinning spoils its tangents.
func _check_override(material: Material, change: Callable) -> MarrowCrowd:
	var crowd: MarrowCrowd = add_crowd(load(PLAIN), _view)
	crowd.set_mesh_visible(crowd.add_instance(), "lantern", false)
	crowd.material_overrides["ranger"] = material
	crowd.advance(0)
	change.call()
	var player: MarrowPlayer = add_player(load(PLAIN))
	var still := MeshInstance3D.new()
	still.mesh = ArrayMesh.new()
	var arrays: Array = player.get_mesh_instance("ranger").mesh.surface_get_arrays(0)
	arrays[Mesh.ARRAY_BONES] = null
	arrays[Mesh.ARRAY_WEIGHTS] = null
	still.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	still.material_override = material
	player.skeleton.free()
	_view.add_child(still)
	crowd.hide()
	var expected: PackedByteArray = await _shoot_and_free(still)
	crowd.show()
	_check_picture(await _shoot_crowd(crowd), expected, "a " + material.get_class())
	return crowd


func test_a_standard_material_looks_as_on_any_mesh_and_may_change() -> void:
	await _build_stage()
	var material: StandardMaterial3D = load("res://painted.marrow.json").materials[0].duplicate()
	material.uv1_scale = Vector3(0.5, 0.7, 1)
	material.rim_enabled = true
	await _check_override(material, material.set.bind(&"albedo_color", Color.SEA_GREEN))


func test_a_shader_material_looks_as_on_any_mesh_and_gets_tangents_that_follow_the_uvs() -> void:
	await _build_stage()
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = """shader_type spatial; // void vertex() {
		render_mode unshaded;
		uniform float least = 2.0;
		void vertex() { VERTEX.y *= 0.8; } /* } */
		void fragment() {
			mat2 inverted = inverse(mat2(dFdx(UV), dFdy(UV)));
			vec3 right = normalize(dFdx(VERTEX) * inverted[0].x + dFdy(VERTEX) * inverted[0].y);
			vec3 down = normalize(dFdx(VERTEX) * inverted[1].x + dFdy(VERTEX) * inverted[1].y);
			ALBEDO = vec3(0.0, 0.0, 1.0);
			if (min(dot(right, TANGENT), -dot(down, BINORMAL)) < least) { ALBEDO = ALBEDO.zyx; }
		}"""
	var change: Callable = material.set_shader_parameter.bind(&"least", 0.0)
	var crowd: MarrowCrowd = await _check_override(material, change)
	crowd.play(crowd.get_instances()[0], "jog", 0, 0.1, 0)
	var judged: PackedByteArray = await _shoot_crowd(crowd)
	material.set_shader_parameter(&"least", -2.0)
	_check_picture(judged, await _shoot_crowd(crowd), "tangents")


func _count_draw_calls() -> int:
	var calls := Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
	return _view.get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, calls)


func test_a_crowd_of_any_size_takes_the_draw_calls_of_one_character() -> void:
	await _build_stage()
	await _shoot_and_free(_paint(add_reference("", 0, _view)))
	var expected: int = _count_draw_calls()
	var crowd: MarrowCrowd = add_crowd(load(RANGER), _view)
	crowd.max_error_pixels = 1000
	crowd.culling = false
	for count: int in [1, 199]:
		crowd.add_instances(list_grid(count, 14))
		await _shoot_crowd(crowd)
		check_equal(_count_draw_calls(), expected)
	print("    one character or 200: %d draw calls, with the ground" % expected)
	check(expected >= 3 and crowd.get_statistics().drawn == 200, "too little is drawn")


func test_the_mage_looks_as_godots_own_skinning_does() -> void:
	if not ResourceLoader.exists("res://mage.marrow.json"):
		skipped = "the conformance models are not beside the checkout"
		return
	await _build_stage(3)
	var reference: Node3D = add_reference("Running_A", 0.2, _view, "Mage.glb")
	var expected: PackedByteArray = await _shoot_and_free(reference)
	var crowd: MarrowCrowd = _add_posed(load("res://mage.marrow.json"), "Running_A", 0.2)
	_check_picture(await _shoot_crowd(crowd), expected, "the mage")
