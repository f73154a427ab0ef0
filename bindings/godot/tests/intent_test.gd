extends "case.gd"
## Surefoot's own step, with its modes.


func test_it_walks_by_its_yaw_and_jumps_once() -> void:
	ground()
	var body := character()
	body.mover_jump_height = 1
	body.intent_move = Vector2.UP
	body.intent_yaw = PI / 2
	await step(body, 60)
	near(body.position.distance_to(Vector3(-4, STANDING, 0)), 0, 0.005, "the miss")
	near(body.velocity.x, -4, 1e-4, "the velocity")
	var jumps := record(body.jumped)
	body.intent_jump = true
	var highest := 0.0
	for tick in 120:
		await step(body, 1)
		highest = maxf(highest, body.position.y)
	near(highest, STANDING + 1, 0.01, "the top of the jump")
	check(jumps.size() == 1 and not body.intent_jump, "a press is used up")


func test_a_written_velocity_throws_it() -> void:
	ground()
	var body := character()
	await step(body, 2)
	body.velocity = Vector3(2, 5, 0)
	await step(body, 30)
	check(not body.is_on_floor(), "it is in the air")
	near(body.position.x, 1, 0.01, "how far it has flown")


func test_crouching_keeps_the_node_and_lowers_what_godot_sees() -> void:
	ground()
	for has_shape: bool in [false, true]:
		var body := character()
		var capsule := CapsuleShape3D.new()
		capsule.radius = 0.4
		capsule.height = 1.8
		if has_shape:
			give(body, capsule)
		for crouches: bool in [true, false]:
			body.intent_crouch = crouches
			await step(body, 4)
			var ray := PhysicsRayQueryParameters3D.create(Vector3(0, 5, 0), Vector3.ZERO)
			var top: float = get_world_3d().direct_space_state.intersect_ray(ray).position.y
			check(body.is_mover_crouched() == crouches, "it takes the stance")
			near(body.position.y, STANDING, 0.002, "the node's height")
			near(top, 1.21 if crouches else 1.81, 0.005, "the top of its head")
			near(body.get_eye_position().y, top - 0.4, 0.005, "its eye")
			near(capsule.height, 1.8, 1e-6, "the given shape's height")
		body.free()


func test_it_swims_with_the_current() -> void:
	var pool: SurefootVolume3D = place(SurefootVolume3D.new(), box(Vector3(40, 10, 40)), Vector3(0, -5, 0))
	var body := character(Vector3(0, -1, 0))
	body.mover_swim_speed = 2
	var modes := record(body.mode_changed)
	await step(body, 180)
	check(modes == [[SurefootBody3D.MODE_SWIMMING]], "it starts to swim")
	near(body.position.y, -0.45, 0.1, "where it floats")
	pool.current = Vector3.RIGHT
	await step(body, 120)
	near(body.get_real_velocity().x, 1, 0.05, "its drift")
	pool.collision_mask = 2
	await step(body, 2)
	check(body.get_mover_mode() == SurefootBody3D.MODE_WALKING, "water that does not look for it is not there")


func test_it_climbs_a_ladder_and_mantles() -> void:
	ground()
	block(Vector3(20, 4, 20), Vector3(12, 2, 0))
	var ladder: SurefootVolume3D = place(SurefootVolume3D.new(), box(Vector3(0.2, 4, 1)), Vector3(1.9, 2, 0))
	ladder.kind = SurefootVolume3D.Kind.LADDER
	var body := character()
	body.mover_climb_speed = 3
	body.intent_move = Vector2.RIGHT
	var modes := record(body.mode_changed)
	await step(body, 180)
	check([SurefootBody3D.MODE_CLIMBING] in modes and [SurefootBody3D.MODE_MANTLING] in modes, "it has done both")
	near(body.position.y, 4 + STANDING, 0.01, "its height")


func test_it_flies_and_passes_through_walls() -> void:
	wall()
	var body := character()
	body.mover_fly_speed = 4
	body.intent_fly = true
	body.intent_move = Vector2.RIGHT
	await step(body, 60)
	near(body.position.distance_to(Vector3(1.59, STANDING, 0)), 0, 0.01, "the miss in flight")
	body.intent_noclip = true
	await step(body, 60)
	check(body.position.x > 4 and body.get_mover_mode() == SurefootBody3D.MODE_NOCLIP, "it is through")


func test_an_area_with_gravity_makes_a_planet() -> void:
	var planet := SphereShape3D.new()
	planet.radius = 5
	place(StaticBody3D.new(), planet, Vector3(30, 0, 0))
	var area: Area3D = place(Area3D.new(), box(Vector3.ONE * 30), Vector3(30, 0, 0))
	var body := character(Vector3(30, 6, 0))
	body.mover_up_source = SurefootBody3D.UP_SOURCE_GRAVITY
	await step(body, 1)
	area.gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE
	area.gravity_point = true
	area.gravity_point_center = Vector3.ZERO
	body.intent_move = Vector2.UP
	await step(body, 270)
	var up := (body.position - Vector3(30, 0, 0)).normalized()
	check(body.is_on_floor() and up.y < -0.9, "it has walked to the other side")
	near(body.basis.y.dot(up), 1, 0.001, "how upright the node is")


func test_materials() -> void:
	ground()
	var material := SurefootMaterial.new()
	material.one_way = true
	block(Vector3(40, 0.2, 40), Vector3(0, 1.9, 0)).get_child(0).set_meta(&"surefoot_material", material)
	var body := character()
	body.intent_launch = Vector3(0, 8, 0)
	await step(body, 100)
	near(body.position.y, 2 + STANDING, 0.01, "its height after a jump through")
	material.speed_scale = 0.5
	body.intent_move = Vector2.RIGHT
	await step(body, 5)
	near(body.velocity.x, 2, 1e-4, "its speed in mud")
	body.intent_drop_through = true
	await slide(body, Vector3.ZERO, 60)
	near(body.position.y, STANDING, 0.01, "its height after a drop through")


func test_a_crowd_keeps_apart_and_handlers_may_free_it() -> void:
	ground()
	var crowd: Array[SurefootBody3D] = []
	for index in 8:
		var body := character(Vector3(0, 1.5, 4).rotated(Vector3.UP, TAU * index / 8))
		body.intent_yaw = TAU * index / 8
		body.intent_move = Vector2.UP
		crowd.append(body)
	var victim := character(Vector3(20, 1.5, 0))
	crowd[0].landed.connect(func(_speed: float) -> void: victim.free())
	var closest := INF
	for tick in 90:
		await ticks(1)
		SurefootBody3D.move_many_by_intent(crowd + [victim] if is_instance_valid(victim) else crowd, DT)
		for index in 8:
			closest = minf(closest, crowd[index].position.distance_to(crowd[index - 1].position))
	check(closest > 0.75 and closest < 0.9, "they meet and do not overlap, but came within %s" % closest)
	check(not is_instance_valid(victim), "the handler has run")
