extends "case.gd"
## Each kind of shape must be where Godot's own physics has it.


## Drops a needle of a character at some places, and compares where it stops with Godot's ray.
func compare_with_rays(places: Array[Vector2], tolerance: float = 0.01) -> void:
	var needle := character(Vector3(0, 50, 0))
	needle.collision_layer = 0
	needle.mover_radius = 0.004
	needle.mover_skin_width = 0.001
	needle.mover_half_height = 0.1
	needle.mover_slope_limit = 1.5
	needle.mover_step_height = 0
	await ticks(3)
	for at in places:
		var from := Vector3(at.x, 8, at.y)
		var ray := PhysicsRayQueryParameters3D.create(from, from + Vector3.DOWN * 12)
		var hit := get_world_3d().direct_space_state.intersect_ray(ray)
		needle.position = from
		for fall in 12:
			needle.velocity = Vector3.DOWN
			needle.move_and_slide_for(1)
		check(needle.is_on_floor() != hit.is_empty(), "both or neither find something at %s" % at)
		if not hit.is_empty():
			near(needle.position.y - 0.105, hit.position.y, tolerance, "the height at %s" % at)
	needle.free()


func bumpy_map() -> HeightMapShape3D:
	var map := HeightMapShape3D.new()
	map.map_width = 4
	map.map_depth = 3
	map.map_data = [0, 0.5, 0.1, 0.9, 0.7, 0, 0.8, 0.2, 0.3, 0.6, 0, 0.4]
	return map


func test_every_kind_when_turned_scaled_and_offset() -> void:
	var hull := ConvexPolygonShape3D.new()
	hull.points = [Vector3(-1, 0, -1), Vector3(1, 0, -1), Vector3(1, 0, 1), Vector3(-1, 0, 1), Vector3(0.2, 0.6, 0)]
	var mesh := SphereMesh.new().create_trimesh_shape()
	for shape: Shape3D in [box(Vector3(1, 2, 3)), SphereShape3D.new(), CapsuleShape3D.new(), CylinderShape3D.new(), hull, mesh, bumpy_map()]:
		var body := StaticBody3D.new()
		give(body, shape, Vector3(0.05, 0.1, 0)).rotation.y = 0.7
		body.transform = Transform3D(Basis(Vector3.RIGHT, 0.1) * 2.0, Vector3(0, 1, 0))
		add_child(body)
		await compare_with_rays([Vector2(0.1, 0.3), Vector2(0.5, 0.5), Vector2(-0.3, 0.1), Vector2(0.3, -0.2), Vector2(9, 0)])
		body.free()


func test_height_maps_split_their_cells_as_godot_does() -> void:
	var body := place(StaticBody3D.new(), bumpy_map(), Vector3.ZERO)
	var places: Array[Vector2] = [Vector2(-1.2, -0.7), Vector2(-0.7, -0.3), Vector2(0.3, 0.3), Vector2(1.2, 0.6)]
	await compare_with_rays(places)
	body.scale = Vector3(2, 0.5, 1.5)
	await compare_with_rays(places)


func test_a_height_map_may_have_holes() -> void:
	var map := HeightMapShape3D.new()
	map.map_width = 9
	map.map_depth = 9
	var heights := map.map_data
	heights[6 * 9 + 6] = NAN
	map.map_data = heights
	place(StaticBody3D.new(), map, Vector3.ZERO)
	var stander := character(Vector3(-2, 1, -2))
	var faller := character(Vector3(2, 1, 2))
	await slide(stander, Vector3.ZERO, 40)
	await slide(faller, Vector3.ZERO, 40)
	check(stander.is_on_floor() and faller.position.y < 0, "only the hole lets one through")


func test_uneven_scales_shear_and_mirroring() -> void:
	var parent := Node3D.new()
	parent.scale = Vector3(-4, 1, 2)
	add_child(parent)
	var sheared := StaticBody3D.new()
	give(sheared, box(Vector3(2, 2, 2)))
	sheared.rotation.z = PI / 4
	parent.add_child(sheared)
	var body := character(Vector3(2, 3, 0))
	await slide(body, Vector3.ZERO, 60)
	near(body.get_floor_angle(), atan(0.25), 1e-3, "the slope of a sheared box")
	near(body.get_last_slide_collision().get_position().y, sqrt(2) - 0.25 * 1.9, 0.01, "its height")

	var dome := place(StaticBody3D.new(), SphereShape3D.new(), Vector3(20, 0, 0))
	dome.scale = Vector3(10, 2, 10)
	body.position = Vector3(20, 3, 0)
	await slide(body, Vector3.ZERO, 60)
	near(body.position.y, 1 + STANDING, 0.01, "the height on a flattened sphere")
	expect_message("the SphereShape3D of CollisionShape3D is not exact")
	forgive_jolt_scale_warnings()


func test_a_world_boundary_and_a_collision_polygon() -> void:
	var boundary := WorldBoundaryShape3D.new()
	boundary.plane = Plane(Vector3(0.1, 1, 0).normalized(), 0)
	place(StaticBody3D.new(), boundary, Vector3(0, -1, 0))
	var polygon := CollisionPolygon3D.new()
	polygon.polygon = [Vector2(0, 0), Vector2(4, 0), Vector2(4, 2), Vector2(2, 1), Vector2(0, 2)]
	var body := StaticBody3D.new()
	body.add_child(polygon)
	add_child(body)
	await compare_with_rays([Vector2(-9, 3), Vector2(1, 0), Vector2(3.5, 0.2)])
	# Godot's two engines disagree on the sign of a plane's distance. This is the one that its manual gives.
	boundary.plane = Plane(Vector3.UP, 3)
	var stander := character(Vector3(50, 4, 0))
	await slide(stander, Vector3.ZERO, 40)
	near(stander.position.y, 2 + STANDING, 0.005, "the height on a raised plane")


func test_csg_follows_its_edits() -> void:
	var slab := CSGBox3D.new()
	slab.size = Vector3(10, 2, 10)
	slab.use_collision = true
	var pit := CSGBox3D.new()
	pit.operation = CSGShape3D.OPERATION_SUBTRACTION
	pit.position = Vector3(2, 1, 0)
	slab.add_child(pit)
	add_child(slab)
	var places: Array[Vector2] = [Vector2(2, 0), Vector2(-2, 0)]
	await compare_with_rays(places)
	pit.position.x = -2
	await compare_with_rays(places)
	slab.position.y = 1
	await compare_with_rays(places)
	slab.use_collision = false
	await compare_with_rays(places)


func test_a_grid_map_follows_its_edits() -> void:
	var library := MeshLibrary.new()
	library.create_item(0)
	library.set_item_shapes(0, [box(Vector3(2, 2, 2)), Transform3D.IDENTITY])
	library.create_item(1)
	library.set_item_shapes(1, [box(Vector3(1, 1, 2)), Transform3D(Basis.IDENTITY, Vector3(0.5, -0.5, 0))])
	var map := GridMap.new()
	map.mesh_library = library
	map.position.y = -1
	map.set_cell_item(Vector3i(0, 0, 0), 0)
	map.set_cell_item(Vector3i(1, 0, 0), 1, map.get_orthogonal_index_from_basis(Basis(Vector3.UP, PI)))
	add_child(map)
	var places: Array[Vector2] = [Vector2(1, 1), Vector2(2.7, 1), Vector2(3.5, 1), Vector2(-1, 1)]
	await compare_with_rays(places)
	map.set_cell_item(Vector3i(0, 0, 0), GridMap.INVALID_CELL_ITEM)
	map.set_cell_item(Vector3i(-1, 1, 0), 0)
	await compare_with_rays(places)
	map.set_cell_item(Vector3i(1, 0, 0), 1)
	await compare_with_rays(places)
	map.cell_size = Vector3(2, 3, 2)
	await compare_with_rays(places)


func test_what_it_cannot_take_is_named() -> void:
	ground().constant_angular_velocity = Vector3.UP
	place(StaticBody3D.new(), SeparationRayShape3D.new(), Vector3(9, 0, 0)).name = "Ray"
	place(SurefootVolume3D.new(), BoxMesh.new().create_trimesh_shape(), Vector3(-9, 0, 0)).name = "Pond"
	var crate: RigidBody3D = place(RigidBody3D.new(), box(Vector3.ONE), Vector3(0, 0.5, 9))
	var body := character()
	give(body, CylinderShape3D.new())
	give(body, SphereShape3D.new())
	var cloth := SoftBody3D.new()
	add_child(cloth)
	cloth.free()
	await slide(body, Vector3.ZERO, 2)
	body.axis_lock_linear_z = true
	crate.add_collision_exception_with(body)
	await slide(body, Vector3.ZERO, 20)
	expect_message("/Stage/Ray: the SeparationRayShape3D of CollisionShape3D is left out")
	expect_message("/Stage/Pond: the ConcavePolygonShape3D of CollisionShape3D is left out")
	expect_message("constant_angular_velocity")
	expect_message("fitted to its CylinderShape3D")
	expect_message("only its first shape counts")
	expect_message("pass through a SoftBody3D")
	expect_message("axis locks")
	expect_message("collision exception with SurefootBody3D")


## Jolt has its own objections to an uneven scale.
func forgive_jolt_scale_warnings() -> void:
	var logged: PackedStringArray = messages.call()
	for index in range(logged.size() - 1, -1, -1):
		if "Jolt" in logged[index]:
			logged.remove_at(index)
