extends RefCounted
## The level of the scenario that every binding runs, bindings/c/examples/hills.c: 32,768 triangles.

const COUNT := 200


## [param flatness] divides the heights.
static func level(flatness: float = 1, has_spikes: bool = true) -> StaticBody3D:
	var vertex := func(row: int, column: int) -> Vector3:
		var along := row % 16
		var across := column % 16
		var spike := 64 if has_spikes and (row * 7 + column * 3) % 61 == 0 else 0
		var height := along * (16 - along) + across * (16 - across) + spike
		return Vector3(column - 64, height / 32.0 / flatness, row - 64)
	var faces: PackedVector3Array = []
	for row in 128:
		for column in 128:
			var below: Vector3 = vertex.call(row + 1, column)
			var beside: Vector3 = vertex.call(row, column + 1)
			# Godot's own physics meets only a face that is clockwise from outside.
			faces.append_array([vertex.call(row, column), beside, below, beside, vertex.call(row + 1, column + 1), below])
	var shape := ConcavePolygonShape3D.new()
	shape.set_faces(faces)
	var holder := CollisionShape3D.new()
	holder.shape = shape
	var body := StaticBody3D.new()
	body.add_child(holder)
	return body


@warning_ignore("integer_division")
static func start_of(index: int) -> Vector3:
	return Vector3(index % 20 * 2 - 19.25, 7, index / 20 * 4 - 18.5)
