extends "collider.gd"
## A grid map. Each cell has surfaces of its own, so that an edit replaces only those.

## What each cell held when it was taken: its item and its orientation.
var _cells: Dictionary[Vector3i, Vector2i] = {}


func rebuild() -> void:
	if is_stale or _layer != (node as GridMap).collision_layer:
		super()
	else:
		_take_cells()
		_start_watching()


func _add_parts() -> void:
	var map: GridMap = node
	_layer = map.collision_layer
	_cells.clear()
	_rebuild_on(map.changed)
	if not map.cell_size_changed.is_connected(_on_cell_size_changed):
		map.cell_size_changed.connect(_on_cell_size_changed)
	if map.mesh_library != null:
		_rebuild_on(map.mesh_library.changed)
	_take_cells()


func _start_watching() -> void:
	_watch(SurefootWorld.WATCHED_GRID_MAP, true)


func _take_cells() -> void:
	var map: GridMap = node
	var cells: Dictionary[Vector3i, Vector2i] = {}
	if _layer != 0 and map.mesh_library != null:
		for cell: Vector3i in map.get_used_cells():
			cells[cell] = Vector2i(map.get_cell_item(cell), map.get_cell_item_orientation(cell))
	for cell: Vector3i in _cells:
		if not cells.has(cell) or cells[cell] != _cells[cell]:
			_remove_parts(cell)
	var items: PackedInt32Array = map.mesh_library.get_item_list() if not cells.is_empty() else PackedInt32Array()
	for cell: Vector3i in cells:
		if (not _cells.has(cell) or cells[cell] != _cells[cell]) and cells[cell].x in items:
			_add_cell(map, cell)
	_cells = cells


func _add_cell(map: GridMap, cell: Vector3i) -> void:
	var place: Transform3D = Transform3D(map.get_cell_item_basis(cell) * map.cell_scale, map.map_to_local(cell))
	# Each shape is followed by its transform.
	var shapes: Array = map.mesh_library.get_item_shapes(map.get_cell_item(cell))
	for index: int in range(0, shapes.size(), 2):
		var shape: Shape3D = shapes[index]
		var transform: Transform3D = shapes[index + 1]
		if shape != null:
			_add_part(cell, index, shape, place * transform, map)


func _on_cell_size_changed(_size: Vector3) -> void:
	invalidate()
