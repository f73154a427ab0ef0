extends "collider.gd"
## A static, animatable, rigid or character body of Godot's own.


func audit() -> void:
	super()
	if node is StaticBody3D and (node as StaticBody3D).constant_angular_velocity != Vector3.ZERO:
		warn("its constant_angular_velocity carries no character; turn the body itself")


func _add_parts() -> void:
	_is_moving = _is_moving or node is AnimatableBody3D or not node is StaticBody3D
	_layer = (node as CollisionObject3D).collision_layer
	if _layer != 0:
		_add_shapes()


func _add_shapes() -> void:
	if not _is_in_space():
		return
	var object: CollisionObject3D = node
	var place: int = 0
	for shape_owner: int in object.get_shape_owners():
		place += 1
		if object.is_shape_owner_disabled(shape_owner):
			continue
		var transform: Transform3D = object.shape_owner_get_transform(shape_owner)
		var holder: Object = object.shape_owner_get_owner(shape_owner)
		for index: int in object.shape_owner_get_shape_count(shape_owner):
			_add_part(place, index, object.shape_owner_get_shape(shape_owner, index), transform, holder)


func _start_watching() -> void:
	var kind: SurefootWorld.Watched = SurefootWorld.WATCHED_OTHER_BODY
	if node is StaticBody3D:
		kind = SurefootWorld.WATCHED_STATIC_BODY
	elif node is RigidBody3D:
		kind = SurefootWorld.WATCHED_RIGID_BODY
	_watch(kind, true)


func _set_motion(world: SurefootWorld, part: Part, linear: Vector3, angular: Vector3, seconds: float) -> String:
	var body: RID = (node as CollisionObject3D).get_rid()
	if node is Area3D or PhysicsServer3D.body_get_mode(body) < PhysicsServer3D.BODY_MODE_RIGID:
		return super(world, part, linear, angular, seconds)
	var state: PhysicsDirectBodyState3D = PhysicsServer3D.body_get_direct_state(body)
	if state == null:
		return "its motion cannot be read outside a physics frame"
	var axes: Basis = state.principal_inertia_axes
	axes = Converted.rotation_of(axes) if axes.determinant() != 0.0 else _pose.basis
	var mass_frame: Transform3D = (_pose * part.pose).inverse() * Transform3D(axes, _pose.origin + state.center_of_mass)
	return world.set_motion(
		part.id,
		state.linear_velocity,
		state.angular_velocity,
		mass_frame,
		state.inverse_mass,
		state.inverse_inertia,
		seconds
	)
