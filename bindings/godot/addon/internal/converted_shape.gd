extends SurefootShape
## One of Godot's shapes in Surefoot's form. Surefoot's surfaces have no scale, so that is baked in here.

const Self := preload("converted_shape.gd")
## Of the box that stands for an endless plane, in metres.
const BOUNDARY_SIZE: float = 2000.0
## Of the hull that stands for a round shape which is no longer round.
const HULL_SIDES: int = 24
const SCALE_TOLERANCE: float = 1e-4

## Why there is no shape. It is empty if there is one.
var problem: String = ""
## How the shape differs from Godot's. It is empty if it does not.
var caveat: String = ""
## Where the shape stands in the frame of the one that it was made from.
var offset: Transform3D = Transform3D.IDENTITY
## Held so that no other shape can come to have its address, by which a change is noticed.
var source: Shape3D

var _cache: Dictionary[Array, int]
var _key: Array


## The rotation in [param basis], without its scale, shear or mirroring.
static func rotation_of(basis: Basis) -> Basis:
	var rotation: Basis = basis.orthonormalized()
	return rotation if rotation.determinant() > 0.0 else rotation * -1.0


## Instances of one shape at one scale share a conversion for as long as any of them lives. The cache only names them.
static func shared(cache: Dictionary[Array, int], shape: Shape3D, stretch: Basis) -> Self:
	if stretch.is_equal_approx(Basis.IDENTITY):
		stretch = Basis.IDENTITY
	var key: Array = [shape.get_instance_id(), stretch]
	if cache.has(key):
		return instance_from_id(cache[key]) as Self
	var converted: Self = Self.new()
	converted.source = shape
	converted._cache = cache
	converted._key = key
	converted.problem = converted._convert(stretch)
	cache[key] = converted.get_instance_id()
	shape.changed.connect(converted._forget, CONNECT_ONE_SHOT)
	return converted


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_cache.erase(_key)


func _forget() -> void:
	_cache.erase(_key)
	_key = []


func _convert(stretch: Basis) -> String:
	var scale: Vector3 = Vector3(stretch.x.x, stretch.y.y, stretch.z.z)
	var shear: float = absf(stretch.y.x) + absf(stretch.z.x) + absf(stretch.z.y)
	var size: Vector3 = scale.abs()
	var tolerance: float = SCALE_TOLERANCE * size[size.max_axis_index()]
	var is_square: bool = shear < tolerance
	var is_round: bool = is_square and absf(size.x - size.z) < tolerance
	var is_uniform: bool = is_round and absf(size.x - size.y) < tolerance
	var stretched: Transform3D = Transform3D(stretch)

	if source is BoxShape3D:
		var half: Vector3 = (source as BoxShape3D).size / 2.0
		return make_box(half * size) if is_square else make_hull(stretched * _corners(half))
	if source is SphereShape3D:
		var radius: float = (source as SphereShape3D).radius
		return make_sphere(radius * size.x) if is_uniform else _make_lathed(stretched, radius, 0.0, true)
	if source is CapsuleShape3D:
		var capsule: CapsuleShape3D = source
		var half_height: float = capsule.height / 2.0 - capsule.radius
		if not is_uniform:
			return _make_lathed(stretched, capsule.radius, half_height, true)
		if half_height <= 0.0:
			return make_sphere(capsule.radius * size.x)
		return make_capsule(capsule.radius * size.x, half_height * size.x)
	if source is CylinderShape3D:
		var cylinder: CylinderShape3D = source
		if not is_round:
			return _make_lathed(stretched, cylinder.radius, cylinder.height / 2.0, false)
		return make_cylinder(cylinder.radius * size.x, cylinder.height / 2.0 * size.y)
	if source is ConvexPolygonShape3D:
		return make_hull(stretched * (source as ConvexPolygonShape3D).points)
	if source is ConcavePolygonShape3D:
		return make_mesh(stretched * (source as ConcavePolygonShape3D).get_faces())
	if source is HeightMapShape3D:
		var map: HeightMapShape3D = source
		return make_height_map(map.map_width, map.map_depth, map.map_data, stretched)
	if source is WorldBoundaryShape3D:
		var plane: Plane = stretched * (source as WorldBoundaryShape3D).plane.normalized()
		if plane.normal.is_zero_approx():
			return "its plane has no normal"
		var half_size: float = BOUNDARY_SIZE / 2.0
		offset = Transform3D(Basis(Quaternion(Vector3.UP, plane.normal)), plane.normal * (plane.d - half_size))
		return make_box(Vector3.ONE * half_size)
	return "Surefoot has no such shape"


static func _corners(half: Vector3) -> PackedVector3Array:
	var box: AABB = AABB(-half, half * 2.0)
	var corners: PackedVector3Array = []
	for corner: int in 8:
		corners.append(box.get_endpoint(corner))
	return corners


## The hull of a cylinder, with or without a half sphere at each end.
func _make_lathed(stretched: Transform3D, radius: float, half_height: float, has_caps: bool) -> String:
	caveat = "it is scaled unevenly, so it is taken as a hull with %d sides" % HULL_SIDES
	var points: PackedVector3Array = []
	var turn: float = TAU / HULL_SIDES
	for ring: int in (HULL_SIDES >> 2 if has_caps else 1):
		var height: float = half_height + radius * sin(ring * turn)
		var width: float = radius * cos(ring * turn)
		for side: int in HULL_SIDES:
			var point: Vector3 = Vector3(width * cos(side * turn), height, width * sin(side * turn))
			points.append_array([point, point * Vector3(1, -1, 1)])
	if has_caps:
		points.append_array([Vector3.UP * (half_height + radius), Vector3.DOWN * (half_height + radius)])
	return make_hull(stretched * points)
