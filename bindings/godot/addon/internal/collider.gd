extends "mirrored_node.gd"
## A node that has surfaces in the world: places them, and makes them follow it.

const SurfaceMaterial := preload("../surefoot_material.gd")
const EVERY_LAYER: int = 0xffffffff
## What goes further than this in one tick has been put there, and sweeps nothing on its way. In metres.
const TELEPORT_DISTANCE: float = 8.0
## A smaller change of scale is taken for rounding.
const STRETCH_TOLERANCE: float = 1e-4


class Part:
	var id: int
	var shape: Converted
	## In the node's unscaled frame.
	var pose: Transform3D


## By a key of the subclass's choice, so that it can replace some and keep the rest.
var _parts: Dictionary[Variant, Array] = {}
var _part_count: int = 0
## The node's global transform is this rigid one, after [member _stretch].
var _pose: Transform3D
var _stretch: Basis
var _has_pose: bool = false
## Fixed surfaces are the cheapest to walk on, so a node counts as moving only once it has moved.
var _is_moving: bool = false
var _layer: int = 0


func rebuild() -> void:
	# What is not watched has not been followed either.
	if not _has_pose or not _is_followed:
		_take_transform()
	# The old conversions live until the new parts have had the chance to share them.
	var old_parts: Dictionary[Variant, Array] = _parts.duplicate()
	clear()
	if is_zero_approx(node.global_basis.determinant() * 1e6):
		warn("it is left out, since its scale is zero")
	else:
		_add_parts()
	old_parts.clear()
	is_stale = false
	_start_watching()


func clear() -> void:
	for key: Variant in _parts.keys():
		_remove_parts(key)


func follow(seconds: float) -> bool:
	var before: Transform3D = _pose
	var is_restretched: bool = _take_transform()
	var has_moved: bool = _pose != before
	if is_restretched or (has_moved and not _is_moving):
		_is_moving = _is_moving or has_moved
		is_stale = true
		rebuild()
	if not _is_moving:
		return false
	var linear: Vector3 = Vector3.ZERO
	var angular: Vector3 = Vector3.ZERO
	if has_moved and _pose.origin.distance_to(before.origin) <= TELEPORT_DISTANCE:
		linear = (_pose.origin - before.origin) / seconds
		angular = _turn_between(before.basis, _pose.basis) / seconds
	var world: SurefootWorld = _world()
	for parts: Array[Part] in _parts.values():
		for part: Part in parts:
			_report(world.move_surface(part.id, _pose * part.pose))
			_report(_set_motion(world, part, linear, angular, seconds))
	return has_moved


## Calls [method _add_part] for each of the node's shapes.
func _add_parts() -> void:
	pass


func _start_watching() -> void:
	pass


func _set_motion(world: SurefootWorld, part: Part, linear: Vector3, angular: Vector3, seconds: float) -> String:
	return world.set_motion(part.id, linear, angular, part.pose.inverse(), 0.0, Vector3.ZERO, seconds)


## Adds the surface, and returns why it could not.
func _add_surface(part: Part, holder: Object) -> String:
	var world: SurefootWorld = _world()
	var problem: String = world.add_surface(
		part.id, part.shape, _pose * part.pose, node, _is_moving, _layer, EVERY_LAYER, false
	)
	var material: SurfaceMaterial = _material_of(holder)
	var belt: Vector3 = (node as StaticBody3D).constant_linear_velocity if node is StaticBody3D else Vector3.ZERO
	if problem.is_empty() and (material != null or belt != Vector3.ZERO):
		if material == null:
			material = SurfaceMaterial.new()
		belt = belt * (_pose.basis * part.pose.basis)
		_report(
			world.set_material(
				part.id, material.traction, material.speed_scale, belt, material.one_way, material.walkable
			)
		)
	return problem


## [param holder] is the node that gives the shape, and [param transform] is in the frame of [member node].
func _add_part(key: Variant, index: int, shape: Shape3D, transform: Transform3D, holder: Object) -> void:
	var placed: Transform3D = Transform3D(_stretch) * transform
	if is_zero_approx(placed.basis.determinant() * 1e6):
		warn("%s is left out: its scale is zero" % _describe(shape, holder))
		return
	var rotation: Basis = Converted.rotation_of(placed.basis)
	var part: Part = Part.new()
	part.shape = Converted.shared(_shapes, shape, rotation.transposed() * placed.basis)
	part.pose = Transform3D(rotation, placed.origin) * part.shape.offset
	part.id = _id_for("%s:%d" % [key, index], _part_count)
	_rebuild_on(shape.changed)

	var problem: String = part.shape.problem
	if problem.is_empty():
		problem = _add_surface(part, holder)
	if not problem.is_empty():
		warn("%s is left out: %s" % [_describe(shape, holder), problem])
		return
	if not part.shape.caveat.is_empty():
		warn("%s is not exact: %s" % [_describe(shape, holder), part.shape.caveat])
	if not _parts.has(key):
		var none: Array[Part] = []
		_parts[key] = none
	_parts[key].append(part)
	_part_count += 1


func _remove_parts(key: Variant) -> void:
	for part: Part in _parts.get(key, []):
		_world().remove_surface(part.id)
		_part_count -= 1
	_parts.erase(key)


func _material_of(holder: Object) -> SurfaceMaterial:
	for giver: Object in [holder, node]:
		if giver == null or not giver.has_meta(&"surefoot_material"):
			continue
		var given: Variant = giver.get_meta(&"surefoot_material")
		if given is SurfaceMaterial:
			var material: SurfaceMaterial = given
			_rebuild_on(material.changed)
			return material
		warn("its surefoot_material is not a SurefootMaterial")
	return null


## Returns whether the scale or the shear has changed.
func _take_transform() -> bool:
	var transform: Transform3D = node.global_transform
	if not transform.is_finite() or transform.basis.determinant() == 0.0:
		var had_size: bool = _stretch.determinant() != 0.0
		_stretch = Basis.from_scale(Vector3.ZERO)
		return had_size
	_pose = Transform3D(Converted.rotation_of(transform.basis), transform.origin)
	var stretch: Basis = _pose.basis.transposed() * transform.basis
	var change: Vector3 = (stretch.x - _stretch.x).abs() + (stretch.y - _stretch.y).abs() + (stretch.z - _stretch.z).abs()
	if _has_pose and change.length() <= STRETCH_TOLERANCE * (_stretch * Vector3.ONE).length():
		return false
	_stretch = Basis.IDENTITY if stretch.is_equal_approx(Basis.IDENTITY) else stretch
	_has_pose = true
	return true


func _report(problem: String) -> void:
	if not problem.is_empty():
		warn(problem)


func _describe(shape: Shape3D, holder: Object) -> String:
	if holder is Node and holder != node:
		return "the %s of %s" % [shape.get_class(), (holder as Node).name]
	return "its %s" % shape.get_class()


## The axis of the shortest turn, times its angle.
static func _turn_between(from: Basis, to: Basis) -> Vector3:
	if from == to:
		return Vector3.ZERO
	var turn: Quaternion = (to * from.transposed()).get_rotation_quaternion()
	var axis: Vector3 = Vector3(turn.x, turn.y, turn.z) * (1.0 if turn.w >= 0.0 else -1.0)
	# An arc cosine would lose a small angle in single precision.
	return axis.normalized() * 2.0 * atan2(axis.length(), absf(turn.w))
