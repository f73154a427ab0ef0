extends Node3D
## Wanderers that all take their step in one call.

const COUNT: int = 12

var _bodies: Array[SurefootBody3D] = []


func _ready() -> void:
	var capsule: CapsuleMesh = CapsuleMesh.new()
	capsule.radius = 0.25
	capsule.height = 0.9
	for index: int in COUNT:
		var model: MeshInstance3D = MeshInstance3D.new()
		model.mesh = capsule
		var body: SurefootBody3D = SurefootBody3D.new()
		body.mover_radius = 0.25
		body.mover_half_height = 0.2
		body.mover_move_speed = 1.5
		body.mover_max_drop = 0.5
		body.intent_move = Vector2.UP
		body.intent_yaw = TAU * index / COUNT
		body.position = Vector3(0, 0.5, -2).rotated(Vector3.UP, body.intent_yaw)
		body.add_child(model)
		add_child(body, true)
		_bodies.append(body)


func _physics_process(delta: float) -> void:
	for body: SurefootBody3D in _bodies:
		body.intent_yaw += delta * (4.0 if body.is_on_wall() else 0.8)
	SurefootBody3D.move_many_by_intent(_bodies, delta)
