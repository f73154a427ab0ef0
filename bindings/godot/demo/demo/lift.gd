extends AnimatableBody3D
## Goes up and down. Nothing here knows of Surefoot.

const HEIGHT: float = 2.8
const PERIOD: float = 6.0

var _time: float = 0.0

@onready var _bottom: float = position.y


func _physics_process(delta: float) -> void:
	_time += delta
	position.y = _bottom + HEIGHT * (0.5 - 0.5 * cos(TAU * _time / PERIOD))
