extends "case.gd"
## What a script that was written for CharacterBody3D relies on.


func test_it_falls_lands_and_walks() -> void:
	var floor_body := ground()
	var body := character(Vector3(0, 3, 0))
	var landings := record(body.landed)
	await slide(body, Vector3.ZERO, 10)
	check(not body.is_on_floor() and body.get_slide_collision_count() == 0, "it is in the air")
	check(body.get_last_slide_collision() == null, "it has met nothing")
	await slide(body, Vector3.ZERO, 50)
	check(body.is_on_floor_only() and body.velocity == Vector3.ZERO, "it is at rest")
	check(body.get_floor_collider() == floor_body, "it names its floor")
	check(landings.size() == 1, "it lands once")
	near(landings[0][0], sqrt(2 * 9.8 * (3 - STANDING)), 0.2, "the speed of landing")
	await slide(body, Vector3(0, 0, -3), 60)
	near(body.position.distance_to(Vector3(0, STANDING, -3)), 0, 0.005, "the miss")
	near(body.get_real_velocity().z, -3, 1e-4, "the real velocity")
	near(body.get_position_delta().z, -3 * DT, 1e-5, "the last move")


func test_it_slides_along_a_wall_and_names_it() -> void:
	ground()
	var obstacle := wall()
	var body := character()
	await slide(body, Vector3(4, 0, 2), 60)
	check(body.is_on_wall() and body.is_on_floor() and not body.is_on_floor_only(), "it is on both")
	check(body.get_wall_normal().is_equal_approx(Vector3.LEFT), "the wall faces it")
	near(body.velocity.distance_to(Vector3(0, 0, 2)), 0, 1e-4, "the velocity's miss")
	near(body.position.z, 2, 0.01, "the way along the wall")
	var collision := body.get_last_slide_collision()
	check(collision.get_collider() == obstacle and collision.get_reference_count() == 1, "it names the wall")
	near(collision.get_position().x, 2, 1e-3, "the point")
	near(collision.get_angle(), PI / 2, 1e-3, "the angle")
	var untyped: RefCounted = body.call("get_slide_collision", body.get_slide_collision_count() - 1)
	check(untyped.call("get_normal") == Vector3.UP and untyped.get_reference_count() == 1, "the floor comes last")
	obstacle.free()
	check(collision.get_collider() == null, "a freed collider is null")


func test_a_jump_ends_at_a_ceiling() -> void:
	ground()
	block(Vector3(4, 1, 4), Vector3(0, 2.8, 0))
	var body := character()
	await slide(body, Vector3.ZERO, 2)
	var hits := record(body.hit_ceiling)
	var take_offs := record(body.left_floor)
	body.velocity.y = 6
	for tick in 20:
		if not body.is_on_ceiling():
			await slide(body, Vector3.ZERO, 1)
	check(body.is_on_ceiling_only() and body.velocity.y == 0, "the ceiling stops it")
	check(hits.size() == 1 and take_offs.size() == 1, "each signal comes once")


func test_it_climbs_stairs_unless_told_not_to() -> void:
	ground()
	for stair in 10:
		block(Vector3(20, 0.18, 10), Vector3(11 + 0.3 * stair, 0.09 + 0.18 * stair, 0))
	var climber := character()
	var steps := record(climber.stepped_up)
	var stumbler := character(Vector3(0, STANDING, 3))
	stumbler.mover_step_height = 0
	await slide(climber, Vector3(3, 0, 0), 120)
	await slide(stumbler, Vector3(3, 0, 0), 60)
	near(climber.position.y, STANDING + 1.8, 0.01, "its height")
	check(steps.size() == 10, "ten steps are signalled, not %d" % steps.size())
	check(stumbler.position.x < 1, "the other is stopped")


func test_floor_max_angle_decides_what_is_floor() -> void:
	block(Vector3(100, 1, 100), Vector3.ZERO).rotation.z = deg_to_rad(40)
	var body := character(Vector3(0, 2, 0))
	await slide(body, Vector3.ZERO, 40)
	near(body.get_floor_angle(), deg_to_rad(40), 1e-3, "the floor's angle")
	near(body.get_floor_normal().x, -sin(deg_to_rad(40)), 1e-3, "the normal's lean")
	body.floor_max_angle = deg_to_rad(30)
	await slide(body, Vector3.ZERO, 40)
	check(body.is_on_wall_only() and body.position.x < -0.5, "it slides down")


func test_jumping_at_a_steep_face_does_not_climb_it() -> void:
	ground()
	block(Vector3(40, 1, 40), Vector3(3, 0, 0)).rotation.z = deg_to_rad(55)
	var body := character()
	var highest := 0.0
	for tick in 240:
		if body.is_on_floor():
			body.velocity.y = 3
		await slide(body, Vector3(8, 0, 0), 1)
		highest = maxf(highest, body.position.y)
	near(highest, STANDING + 0.46, 0.1, "the highest that it gets")


func test_floating_meets_only_walls() -> void:
	ground()
	var body := character(Vector3(0, 2, 0))
	body.motion_mode = SurefootBody3D.MOTION_MODE_FLOATING
	await slide(body, Vector3.RIGHT, 60)
	check(body.is_on_wall_only() and body.get_wall_normal().y > 0.99, "the floor is a wall")


func test_up_direction_makes_a_wall_the_floor() -> void:
	wall()
	var body := character(Vector3(0, 2, 0))
	body.up_direction = Vector3.LEFT
	var fall := func() -> void:
		body.velocity = Vector3(body.velocity.x + 9.8 * DT, 0, 1)
		body.move_and_slide()
	await ticks(60, fall)
	check(body.is_on_floor() and body.get_floor_normal().is_equal_approx(Vector3.LEFT), "it stands on the wall")
	near(body.position.distance_to(Vector3(2 - STANDING, 2, 1)), 0, 0.02, "the miss")
	body.up_direction = Vector3.UP
	await slide(body, Vector3.ZERO, 10)
	check(not body.is_on_floor() and body.get_mover_frame().is_equal_approx(Quaternion.IDENTITY), "it turns back")


func test_its_collision_shape_gives_the_capsule() -> void:
	ground()
	wall()
	var body := character(Vector3(0, 1, 0))
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.25
	capsule.height = 1.2
	give(body, capsule, Vector3(0, 0.6, 0))
	await slide(body, Vector3(4, 0, 0), 60)
	near(body.position.y, 0.01, 0.002, "the height of its feet")
	near(body.position.x, 1.74, 0.002, "where the wall stops it")
	capsule.radius = 0.5
	await slide(body, Vector3(4, 0, 0), 10)
	near(body.position.x, 1.49, 0.002, "where the wall stops it now")
	var holder: CollisionShape3D = body.get_child(0)
	holder.position.y = 0.3
	await slide(body, Vector3.ZERO, 2)
	near(body.position.y, 0.31, 0.002, "its height once the shape has moved")
	holder.shape = null
	await slide(body, Vector3.ZERO, 2)
	near(body.position.y, STANDING, 0.002, "its height with the settings' capsule")
	holder.shape = SphereShape3D.new()
	await slide(body, Vector3.ZERO, 30)
	near(body.position.y, 0.21, 0.002, "its height as a ball")
	holder.free()
	await slide(body, Vector3.ZERO, 2)
	give(body, capsule)
	await slide(body, Vector3.ZERO, 30)
	near(body.position.y, 0.61, 0.002, "its height with a new child")
	check(PhysicsServer3D.body_get_shape_count(body.get_rid()) == 1, "Godot sees just that shape")


func test_a_script_may_teleport_turn_and_reparent_it() -> void:
	ground()
	var parent := Node3D.new()
	parent.transform = Transform3D(Basis(Vector3.UP, 1), Vector3(3, 1, 2))
	add_child(parent)
	var body := character()
	await slide(body, Vector3.ZERO, 2)
	var landings := record(body.landed)
	body.position.z = 0.25
	body.rotate_y(0.5)
	await slide(body, Vector3.ZERO, 1)
	check(body.is_on_floor() and landings.is_empty() and body.position.z == 0.25, "a nudge keeps it on its feet")
	body.reparent(parent)
	body.global_position = Vector3(10, 2, 10)
	await slide(body, Vector3.RIGHT, 60)
	near(body.global_position.distance_to(Vector3(11, STANDING, 10)), 0, 0.005, "the miss")
	near(body.global_rotation.y, 0.5, 1e-4, "its heading")


func test_the_first_example_of_the_manual_walks() -> void:
	ground()
	var body := SurefootBody3D.new()
	body.set_script(load("res://tests/first_example.gd"))
	body.position.y = 2
	add_child(body)
	await ticks(60)
	Input.action_press(&"ui_up")
	await ticks(60)
	Input.action_release(&"ui_up")
	check(body.is_on_floor(), "it has landed")
	near(body.position.z, -5, 0.1, "how far it walks")
