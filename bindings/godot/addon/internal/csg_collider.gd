extends "collider.gd"
## A CSG shape. Only the root of a tree of them has collision.


func _add_parts() -> void:
	var csg: CSGShape3D = node
	_layer = csg.collision_layer
	if not csg.is_root_shape() or not csg.use_collision or _layer == 0:
		return
	var shape: ConcavePolygonShape3D = csg.bake_collision_shape()
	if shape != null and not shape.get_faces().is_empty():
		_add_part(0, 0, shape, Transform3D.IDENTITY, csg)


func _start_watching() -> void:
	if (node as CSGShape3D).is_root_shape():
		_watch(SurefootWorld.WATCHED_CSG, true)
