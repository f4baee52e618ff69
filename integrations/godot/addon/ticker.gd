@tool
extends Node
## Calls a function late in every frame, once scripts have moved their cameras, even in a pause.

const LATE: int = 1000

var _tick: Callable


func _init(tick: Callable) -> void:
	_tick = tick
	process_mode = PROCESS_MODE_ALWAYS
	process_priority = LATE


func _process(seconds: float) -> void:
	if _tick.is_valid():
		_tick.call(seconds)
