extends "body_collider.gd"
## An area. It has surfaces only while it is water, a ladder or a source of gravity.

const Volume := preload("../surefoot_volume_3d.gd")


func _add_parts() -> void:
	if node is Volume:
		_rebuild_on((node as Volume).volume_changed)
	if node is Volume or _turns_gravity():
		_add_shapes()


func _start_watching() -> void:
	_watch(SurefootWorld.WATCHED_AREA, node is Volume or _turns_gravity())


func _add_surface(part: Part, _holder: Object) -> String:
	var area: Area3D = node
	var world: SurefootWorld = _world()
	var pose: Transform3D = _pose * part.pose
	var problem: String = world.add_surface(
		part.id, part.shape, pose, node, _is_moving, EVERY_LAYER, area.collision_mask, true
	)
	if not problem.is_empty():
		return problem
	if area is Volume:
		var volume: Volume = area
		problem = world.set_volume(part.id, volume.kind == Volume.Kind.LADDER, volume.current * part.pose.basis)
	if problem.is_empty() and _turns_gravity():
		var zone: Transform3D
		if area.gravity_point:
			zone = Transform3D(_pose.basis, area.global_transform * area.gravity_point_center)
		else:
			zone = Transform3D(Basis(Quaternion(Vector3.DOWN, area.gravity_direction.normalized())))
		problem = world.set_gravity_zone(part.id, area.gravity_point, area.priority, pose.inverse() * zone)
	if not problem.is_empty():
		world.remove_surface(part.id)
	return problem


func _turns_gravity() -> bool:
	var area: Area3D = node
	if area.gravity_space_override == Area3D.SPACE_OVERRIDE_DISABLED:
		return false
	return area.gravity_point or not area.gravity_direction.is_zero_approx()
