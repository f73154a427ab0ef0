extends SurefootWorld
## Keeps Surefoot's copy of the collision in one [World3D]. The first character to enter that world starts it.

const Self := preload("scene_mirror.gd")
const Mirrored := preload("mirrored_node.gd")
const Character := preload("character.gd")
const BodyCollider := preload("body_collider.gd")
const AreaCollider := preload("area_collider.gd")
const CsgCollider := preload("csg_collider.gd")
const GridMapCollider := preload("grid_map_collider.gd")

## The world holds the mirror, so this is no reference.
var _world_id: int
var _shapes: Dictionary[Array, int] = {}
# These are by the nodes' instance ids.
var _mirrored: Dictionary[int, Mirrored] = {}
var _in_motion: Dictionary[int, bool] = {}
var _to_audit: Array[int] = []


static func of(body: SurefootBody3D) -> SurefootWorld:
	var world: World3D = body.get_world_3d()
	if not world.has_meta(&"_surefoot"):
		var mirror: Self = Self.new()
		world.set_meta(&"_surefoot", mirror)
		mirror._world_id = world.get_instance_id()
		body.get_tree().node_added.connect(mirror._add)
		body.get_tree().node_removed.connect(mirror._remove)
		mirror._add_all(body.get_tree().root)
	return world.get_meta(&"_surefoot")


## The native side calls this before the first move of a tick, and again if a rebuild has been requested since.
## [param ticks] have passed since things were last followed; it is 0 in the second case.
func _catch_up(moved: PackedInt64Array, reshaped: PackedInt64Array, ticks: int) -> void:
	var seconds: float = maxi(ticks, 1) * maxf(Engine.time_scale, 1e-6) / Engine.physics_ticks_per_second
	for id: int in reshaped:
		if _mirrored.has(id):
			_mirrored[id].rebuild()
			_mirrored[id].audit()
			# A body needs its mass before it has ever moved.
			if ticks == 0:
				_mirrored[id].follow(seconds)
			_in_motion[id] = true
	if ticks == 0:
		return
	for id: int in moved:
		_in_motion[id] = true
	for id: int in _in_motion.keys():
		if not (_mirrored.has(id) and _mirrored[id].follow(seconds)):
			_in_motion.erase(id)
	_audit_one()


func _refresh(root: Node) -> void:
	for node: Node in [root] + root.find_children("*", "Node3D", true, false):
		if _mirrored.has(node.get_instance_id()):
			_mirrored[node.get_instance_id()].invalidate()


func _show_stance(body: SurefootBody3D) -> void:
	(_mirrored[body.get_instance_id()] as Character).show_stance()


func _add_all(node: Node) -> void:
	if node.is_inside_tree():
		_add(node)
		for child: Node in node.get_children(true):
			_add_all(child)


func _add(node: Node) -> void:
	_notice_shape(node)
	var spatial: Node3D = node as Node3D
	if spatial == null or _mirrored.has(node.get_instance_id()):
		return
	if not (node is CollisionObject3D or node is CSGShape3D or node is GridMap or node is SoftBody3D):
		return
	if spatial.get_world_3d().get_instance_id() != _world_id:
		return
	var mirrored: Mirrored
	if node is SurefootBody3D:
		mirrored = Character.new(self, _shapes, spatial)
	elif node is PhysicsBody3D:
		mirrored = BodyCollider.new(self, _shapes, spatial)
	elif node is Area3D:
		mirrored = AreaCollider.new(self, _shapes, spatial)
	elif node is CSGShape3D:
		mirrored = CsgCollider.new(self, _shapes, spatial)
	elif node is GridMap:
		mirrored = GridMapCollider.new(self, _shapes, spatial)
	else:
		push_warning("Surefoot: %s: characters pass through a %s." % [node.get_path(), node.get_class()])
		return
	_mirrored[node.get_instance_id()] = mirrored
	mirrored.invalidate()


func _remove(node: Node) -> void:
	_notice_shape(node)
	var id: int = node.get_instance_id()
	if _mirrored.has(id):
		forget(node)
		_mirrored[id].clear()
		_mirrored.erase(id)


func _notice_shape(node: Node) -> void:
	if node is CollisionShape3D or node is CollisionPolygon3D:
		var parent: Node = node.get_parent()
		if parent != null and _mirrored.has(parent.get_instance_id()):
			_mirrored[parent.get_instance_id()].invalidate()


## What is audited only gives warnings, so it can wait its turn.
func _audit_one() -> void:
	if _to_audit.is_empty():
		_to_audit = _mirrored.keys()
	var id: Variant = _to_audit.pop_back()
	if id != null and _mirrored.has(id):
		_mirrored[id].audit()
