extends RefCounted
## What the scene mirror keeps for one node.

const Converted := preload("converted_shape.gd")

var node: Node3D
## Whether [method rebuild] is due.
var is_stale: bool = true

## Not a reference, since the mirror holds this object.
var _world_id: int
var _shapes: Dictionary[Array, int]
## From when it entered the tree, so that its surfaces keep their ids if it is renamed.
var _path: String
var _is_followed: bool = false
var _warned: Dictionary[String, bool] = {}


func _init(world: SurefootWorld, shapes: Dictionary[Array, int], its_node: Node3D) -> void:
	_world_id = world.get_instance_id()
	_shapes = shapes
	node = its_node
	_path = node.get_path()


## Takes the node's collision afresh.
func rebuild() -> void:
	pass


## Takes its surfaces out of the world.
func clear() -> void:
	pass


## Follows the node to where it has come in [param _seconds], and returns whether it is on the move.
func follow(_seconds: float) -> bool:
	return false


## Warns of settings that Surefoot does not honour.
func audit() -> void:
	var body: PhysicsBody3D = node as PhysicsBody3D
	if body == null:
		return
	for other: PhysicsBody3D in body.get_collision_exceptions():
		if other != null and (body is SurefootBody3D or other is SurefootBody3D):
			warn("its collision exception with %s is not honoured; use layers" % other.name)


func invalidate() -> void:
	is_stale = true
	var world: SurefootWorld = _world()
	if world != null:
		world.request_rebuild(node)


func warn(message: String) -> void:
	if not _warned.has(message):
		_warned[message] = true
		push_warning("Surefoot: %s: %s." % [node.get_path(), message])


func _world() -> SurefootWorld:
	return instance_from_id(_world_id) as SurefootWorld


func _rebuild_on(changed: Signal) -> void:
	if not changed.is_connected(invalidate):
		changed.connect(invalidate)


## The id of a surface. It follows from names and not from the order of loading, so all machines of a game agree on it.
func _id_for(part_name: String, index: int) -> int:
	# A JavaScript number holds 52 bits exactly.
	var id: int = ("%s:%s" % [_path, part_name]).md5_buffer().decode_u64(0) & ((1 << 52) - 1)
	var given: Variant = node.get_meta(&"surefoot_id", false)
	if given is int and given > 0:
		id = given + index
		if _world().has_surface(id):
			warn("its surefoot_id gives a surface the id %d, which is in use" % id)
	elif node.has_meta(&"surefoot_id"):
		warn("its surefoot_id is not an integer above 0")
	while id == 0 or _world().has_surface(id):
		id += 1
	return id


## A node whose processing is disabled may have been taken out of its physics space.
func _is_in_space() -> bool:
	var object: CollisionObject3D = node
	if object is Area3D:
		return PhysicsServer3D.area_get_space(object.get_rid()).is_valid()
	return PhysicsServer3D.body_get_space(object.get_rid()).is_valid()


## The group "surefoot_fixed" is a promise that nothing in or under the node will change.
func _watch(kind: SurefootWorld.Watched, follows_moves: bool) -> void:
	var ancestor: Node = node
	while ancestor != null and not ancestor.is_in_group(&"surefoot_fixed"):
		ancestor = ancestor.get_parent()
	var may_be_fixed: bool = kind != SurefootWorld.WATCHED_RIGID_BODY and kind != SurefootWorld.WATCHED_OTHER_BODY
	if ancestor != null and may_be_fixed and not node is AnimatableBody3D:
		_is_followed = false
		_world().forget(node)
	else:
		_is_followed = follows_moves
		_world().watch(node, kind, follows_moves)
