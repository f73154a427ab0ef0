extends "mirrored_node.gd"
## A [SurefootBody3D]. Takes its capsule from its collision shape, or else gives it a shape for Godot to see.

## A capsule needs a straight part, however short. In metres.
const LEAST_HALF_HEIGHT: float = 1e-4

## Godot sees this in place of a missing shape, and while the character is crouched.
var _stand_in: CapsuleShape3D = CapsuleShape3D.new()
var _stand_in_owner: int = -1
## The owner of the shape that the capsule was taken from, and that shape.
var _given_owner: int = -1
var _given: Shape3D
var _id: int = 0
var _radius: float
var _half_height: float
var _centre: Vector3


func rebuild() -> void:
	var body: SurefootBody3D = node
	if _id == 0:
		_id = _id_for("capsule", 0)
	_restore_given()
	var is_enabled: bool = _find_given()
	var scale: Vector3 = body.global_basis.get_scale().abs()
	if _given == null:
		_radius = body.mover_radius
		_half_height = body.mover_half_height
		_centre = Vector3.ZERO
		if not scale.is_equal_approx(Vector3.ONE):
			warn("its scale does not apply to mover_radius and mover_half_height")
	else:
		_fit_given(scale)
	_world().set_capsule(body, _id, _given != null, _radius, _half_height, _centre, is_enabled and _is_in_space())
	show_stance()
	is_stale = false
	_world().watch(node, SurefootWorld.WATCHED_CHARACTER, false)
	var owners: PackedInt32Array = body.get_shape_owners()
	if owners.size() == 1 and owners[0] == _stand_in_owner:
		_world().glance_at(body, -1)
	elif owners.size() == 1 and body.shape_owner_get_owner(owners[0]) is CollisionShape3D:
		_world().glance_at(body, owners[0])


func invalidate() -> void:
	super()
	# The owner that is glanced at may be gone.
	if _world() != null:
		_world().forget(node)


func clear() -> void:
	_restore_given()
	_remove_stand_in()


func audit() -> void:
	super()
	var body: SurefootBody3D = node
	if body.axis_lock_linear_x or body.axis_lock_linear_y or body.axis_lock_linear_z:
		warn("its axis locks are not honoured")
	if body.sync_to_physics:
		warn("sync_to_physics holds it back; turn that off")


## Makes the shape that Godot sees as tall as the capsule now is.
func show_stance() -> void:
	var body: SurefootBody3D = node
	var drop: float = body.get_capsule_drop()
	if _given != null:
		_remove_stand_in()
		if drop == 0.0:
			_restore_given()
			return
	if not (_radius > 0.0 and _half_height > drop):
		return
	var scale: Vector3 = body.global_basis.get_scale().abs()
	_stand_in.radius = _radius / scale.x
	_stand_in.height = 2.0 * (_radius + _half_height - drop) / scale.y
	var transform: Transform3D = Transform3D(Basis.IDENTITY, _centre + Vector3.DOWN * drop / scale.y)
	if _given != null:
		# The given shape may be shared, so only the physics server hears of the change.
		var index: int = body.shape_owner_get_shape_index(_given_owner, 0)
		PhysicsServer3D.body_set_shape(body.get_rid(), index, _stand_in.get_rid())
		PhysicsServer3D.body_set_shape_transform(body.get_rid(), index, transform)
		return
	if _stand_in_owner < 0:
		_stand_in_owner = body.create_shape_owner(self)
		body.shape_owner_add_shape(_stand_in_owner, _stand_in)
	body.shape_owner_set_transform(_stand_in_owner, transform)


## Chooses the first shape that is enabled, or else the first of all. Returns false in that last case.
func _find_given() -> bool:
	var body: SurefootBody3D = node
	var enabled: PackedInt32Array = []
	var disabled: PackedInt32Array = []
	for shape_owner: int in body.get_shape_owners():
		if shape_owner != _stand_in_owner and body.shape_owner_get_shape_count(shape_owner) > 0:
			(disabled if body.is_shape_owner_disabled(shape_owner) else enabled).append(shape_owner)
	_given = null
	_given_owner = -1
	if enabled.is_empty() and disabled.is_empty():
		return true
	_given_owner = (enabled + disabled)[0]
	_given = body.shape_owner_get_shape(_given_owner, 0)
	_rebuild_on(_given.changed)
	if enabled.size() > 1 or body.shape_owner_get_shape_count(_given_owner) > 1:
		warn("it moves as one capsule, so only its first shape counts")
	return not enabled.is_empty()


func _fit_given(scale: Vector3) -> void:
	var transform: Transform3D = (node as SurefootBody3D).shape_owner_get_transform(_given_owner)
	var box: AABB
	if _given is CapsuleShape3D:
		var capsule: CapsuleShape3D = _given
		box.size = Vector3(2.0 * capsule.radius, capsule.height, 2.0 * capsule.radius)
		box.position = box.size / -2.0
	else:
		box = _given.get_debug_mesh().get_aabb()
	var is_upright: bool = is_equal_approx(absf(transform.basis.y.normalized().y), 1.0)
	var size: Vector3 = (box.size * transform.basis.get_scale().abs() if is_upright else (transform * box).size) * scale
	_radius = minf(maxf(size.x, size.z), size.y) / 2.0
	_half_height = maxf(size.y / 2.0 - _radius, LEAST_HALF_HEIGHT)
	_centre = transform * box.get_center()
	if not ((_given is CapsuleShape3D and is_upright) or _given is SphereShape3D):
		warn("it moves as an upright capsule, which has been fitted to its %s" % _given.get_class())


func _restore_given() -> void:
	var body: SurefootBody3D = node
	if _given == null or not _given_owner in body.get_shape_owners() or body.shape_owner_get_shape_count(_given_owner) == 0:
		return
	var index: int = body.shape_owner_get_shape_index(_given_owner, 0)
	if PhysicsServer3D.body_get_shape(body.get_rid(), index) == _stand_in.get_rid():
		PhysicsServer3D.body_set_shape(body.get_rid(), index, body.shape_owner_get_shape(_given_owner, 0).get_rid())
		PhysicsServer3D.body_set_shape_transform(body.get_rid(), index, body.shape_owner_get_transform(_given_owner))


func _remove_stand_in() -> void:
	if _stand_in_owner >= 0:
		(node as SurefootBody3D).remove_shape_owner(_stand_in_owner)
		_stand_in_owner = -1
