extends CharacterBody3D
## The player: an ordinary body and skeleton, whose gait follows its speed.

const TURN_RADIANS_PER_SECOND: float = 2.5
const ACCELERATION: float = 6.0

var _speed: float = 0.0

@onready var _player: MarrowPlayer = $Skeleton/Player


func _ready() -> void:
	_player.play_blend_space("move", Vector2.ZERO)
	_player.set_layer(1, "upper_body")
	_player.clip_finished.connect(func(_clip: String, layer: int) -> void: _player.stop(0.3, layer))


func _physics_process(seconds: float) -> void:
	var gait: String = "jog" if Input.is_key_pressed(KEY_SHIFT) else "walk"
	var pace: float = _player.asset.get_clip_info(gait).travel_per_second
	_speed = move_toward(_speed, pace * Input.get_action_strength(&"ui_up"), ACCELERATION * seconds)
	rotate_y(Input.get_axis(&"ui_right", &"ui_left") * TURN_RADIANS_PER_SECOND * seconds)
	velocity = -basis.z * _speed + Vector3(0, velocity.y, 0) + get_gravity() * seconds
	move_and_slide()
	_player.set_blend_position(Vector2(_speed, 0))
	if Input.is_action_just_pressed(&"ui_accept"):
		_player.play_once("wave", 0.2, 0, 1, 1)
