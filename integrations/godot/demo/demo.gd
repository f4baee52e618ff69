extends Node3D
## Thousands stroll and jog about a field. One who is clicked turns red, and waves.

const HELP: String = "Arrows: walk and turn    Shift: jog    Space: wave    Click: greet someone"
const FIELD_RADIUS: float = 60.0
## How many choose a new way on each frame.
const STEERED_COUNT: int = 20

var _ids: PackedInt64Array

@onready var _crowd: MarrowCrowd = $Crowd
@onready var _help: Label = $Help


func _ready() -> void:
	_ids = _crowd.get_instances()
	var positions: PackedVector3Array = _crowd.get_instance_positions(_ids)
	var headings := PackedFloat32Array()
	var paces := PackedVector2Array()
	var times := PackedFloat32Array()
	var tints := PackedColorArray()
	var walk: float = _crowd.asset.get_clip_info("walk").travel_per_second
	var jog: float = _crowd.asset.get_clip_info("jog").travel_per_second
	for i: int in _ids.size():
		positions[i] += Vector3(randf_range(-0.6, 0.6), 0, randf_range(-0.6, 0.6))
		headings.append(randf() * TAU)
		paces.append(Vector2([0.0, 0.7 * walk, walk, walk, jog].pick_random(), 0))
		times.append(randf() * 10)
		tints.append(Color.from_hsv(randf(), randf() * 0.5, randf_range(0.75, 1)))
	_crowd.place_instances(_ids, positions, headings)
	_crowd.play_blend_space_many(_ids, "move", paces, 0, times)
	_crowd.set_instance_tints(_ids, tints)
	_crowd.clip_finished.connect(_on_clip_finished)


func _process(_seconds: float) -> void:
	for i: int in STEERED_COUNT:
		_turn_back(_ids[(Engine.get_process_frames() * STEERED_COUNT + i) % _ids.size()])
	var statistics: Dictionary = _crowd.get_statistics()
	_help.text = "%s\n%d people, %d drawn, in %d draws" % [
		HELP, _ids.size(), statistics.drawn, statistics.draws
	]


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		var camera: Camera3D = get_viewport().get_camera_3d()
		var from: Vector3 = camera.project_ray_origin(click.position)
		var to: Vector3 = from + 200 * camera.project_ray_normal(click.position)
		var hit: Dictionary = _crowd.raycast(from, to)
		if hit:
			_crowd.set_instance_tint(hit.id, Color.TOMATO)
			_crowd.set_layer(hit.id, 1, "upper_body")
			_crowd.play_once(hit.id, "wave", 0.2, 0, 1, 1)


func _turn_back(id: int) -> void:
	var place: Transform3D = _crowd.get_instance_transform(id)
	if place.origin.length() > FIELD_RADIUS and place.basis.z.dot(place.origin) > 0:
		_crowd.set_instance_transform(id, place.rotated_local(Vector3.UP, randf_range(2, 4)))


func _on_clip_finished(id: int, _clip: String, layer: int) -> void:
	_crowd.stop(id, 0.3, layer)
