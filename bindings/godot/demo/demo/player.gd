extends SurefootBody3D
## Turns the keys into an intent. The feel and the abilities are set in the inspector.

const TURN_SPEED: float = 2.5

var _held_jump: bool = false

@onready var _model: Node3D = $Model
@onready var _status: Label = $Status
@onready var _start: Vector3 = position


func _ready() -> void:
	($Arm as SpringArm3D).add_excluded_object(get_rid())


func _physics_process(delta: float) -> void:
	rotate_y(_axis(KEY_RIGHT, KEY_LEFT) * TURN_SPEED * delta + get_platform_turn())
	var holds_jump: bool = Input.is_physical_key_pressed(KEY_SPACE)
	intent_yaw = rotation.y
	intent_move = Vector2(_axis(KEY_A, KEY_D), _axis(KEY_W, KEY_S))
	intent_rise = _axis(KEY_C, KEY_SPACE)
	intent_jump = holds_jump and not _held_jump
	intent_jump_released = not holds_jump
	intent_crouch = Input.is_physical_key_pressed(KEY_C)
	intent_sprint = Input.is_physical_key_pressed(KEY_SHIFT)
	_held_jump = holds_jump
	move_by_intent(delta)

	_model.position.y = -get_capsule_drop()
	_model.scale.y = 1.0 - get_capsule_drop() / 0.9
	_status.text = "WASD walk, arrows turn, Space jumps, C crouches, Shift sprints\n%.1f m/s" % velocity.length()
	if position.y < -20.0:
		position = _start
		velocity = Vector3.ZERO
		reset_physics_interpolation()


func _axis(negative: Key, positive: Key) -> float:
	return float(Input.is_physical_key_pressed(positive)) - float(Input.is_physical_key_pressed(negative))
