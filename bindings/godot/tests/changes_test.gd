extends "case.gd"
## The scene changes while characters are in it.


func test_bodies_come_and_go() -> void:
	ground()
	check(not await is_walled(), "the way is free")
	var obstacle := wall()
	check(await is_walled(), "a new wall stops it")
	remove_child(obstacle)
	check(not await is_walled(), "a removed wall is gone")
	add_child(obstacle)
	check(await is_walled(), "it is back")
	obstacle.process_mode = Node.PROCESS_MODE_DISABLED
	check(not await is_walled(), "a disabled wall is gone")
	obstacle.process_mode = Node.PROCESS_MODE_INHERIT
	check(await is_walled(), "it is back again")
	obstacle.queue_free()
	check(not await is_walled(), "a freed wall is gone")


func test_shapes_change() -> void:
	ground()
	var holder: CollisionShape3D = wall().get_child(0)
	check(await is_walled(), "the wall stops it")
	holder.disabled = true
	check(not await is_walled(), "a disabled shape is gone")
	holder.disabled = false
	check(await is_walled(), "it is back")
	(holder.shape as BoxShape3D).size.y = 0.1
	check(not await is_walled(), "it passes under a resized shape")
	holder.shape = box(Vector3(1, 4, 20))
	check(await is_walled(), "another shape stops it")
	holder.position.y = 10
	check(not await is_walled(), "it passes under a moved shape")


func test_a_far_change_is_known_on_arrival() -> void:
	var islands: Array[StaticBody3D] = []
	for index in 5:
		islands.append(block(Vector3(4, 1, 4), Vector3(100 * index, -0.5, 0)))
	var body := character()
	await slide(body, Vector3.ZERO, 2)
	for island: StaticBody3D in islands.slice(1, 4):
		island.collision_layer = 2
		body.position = island.position + Vector3(0, 0.5 + STANDING, 0)
		await slide(body, Vector3.ZERO, 1)
		check(not body.is_on_floor(), "the island is no longer met")
	body.position = Vector3(0, STANDING, 0)
	(islands[4].get_child(0) as Node3D).position = Vector3(-400, 0.2, 0)
	await slide(body, Vector3.ZERO, 34)
	check(body.get_floor_collider() == islands[4], "a shape that comes from afar is found in its turn")


func test_only_its_own_mask_counts() -> void:
	ground()
	var obstacle := wall()
	obstacle.collision_mask = 0
	check(await is_walled(), "the wall's mask does not matter")
	obstacle.collision_layer = 4
	check(not await is_walled(), "a wall on another layer is not met")
	var body := character()
	body.collision_layer = 0
	body.set_collision_mask_value(3, true)
	await slide(body, Vector3(4, 0, 0), 60)
	near(body.position.x, 1.59, 0.01, "where one with that layer in its mask stops")
	body.set_collision_mask_value(3, false)
	slide_once(body, Vector3(4, 0, 0))
	check(body.position.x > 1.62, "a new mask holds at once")


func test_the_fixed_group_is_read_only_when_told() -> void:
	ground()
	var obstacle := wall()
	add_to_group(&"surefoot_fixed")
	check(await is_walled(), "the wall stops it")
	obstacle.position.y = 10
	check(await is_walled(), "the move is not looked for")
	var body := character(Vector3(-9, 1, 0))
	body.refresh_collision(self)
	check(not await is_walled(), "it is taken when told")


func test_another_world_is_not_met() -> void:
	ground()
	check(not await is_walled(), "the way is free")
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	add_child(viewport)
	wall().reparent(viewport)
	check(not await is_walled(), "the wall is elsewhere")


func test_platforms_carry_it() -> void:
	for platform: StaticBody3D in [AnimatableBody3D.new(), StaticBody3D.new()]:
		place(platform, box(Vector3(4, 1, 4)), Vector3(0, -0.5, 0))
		var body := character()
		await slide(body, Vector3.ZERO, 3)
		var tick := func() -> void:
			platform.position += Vector3(2, -1, 0) * DT
			slide_once(body, Vector3.ZERO)
		await ticks(60, tick)
		check(body.get_platform_velocity().distance_to(Vector3(2, -1, 0)) < 0.01, "it knows the platform's velocity")
		await slide(body, Vector3.ZERO, 3)
		# A static body carries only once it has been seen to move.
		var lag := 0.0 if platform is AnimatableBody3D else 2 * DT
		near(body.position.distance_to(Vector3(2 - lag, STANDING - 1, 0)), 0, 0.005, "the miss on a " + platform.get_class())
		check(body.is_on_floor() and body.get_platform_velocity() == Vector3.ZERO, "both have stopped")
		body.free()
		platform.free()


func test_a_turntable_turns_it_and_a_belt_carries_it() -> void:
	var table := place(AnimatableBody3D.new(), box(Vector3(8, 1, 8)), Vector3(0, -0.5, 0))
	var belt := block(Vector3(8, 1, 8), Vector3(20, -0.5, 0))
	belt.rotation.y = 1
	var rider := character(Vector3(2, STANDING, 0))
	var passenger := character(Vector3(20, STANDING, 0))
	await slide(rider, Vector3.ZERO, 2)
	await slide(passenger, Vector3.ZERO, 2)
	belt.constant_linear_velocity = Vector3(0, 0, 2)
	var turn := 0.0
	for tick in 62:
		await ticks(1)
		if tick < 60:
			table.rotate_y(PI / 120)
		slide_once(rider, Vector3.ZERO)
		slide_once(passenger, Vector3.ZERO)
		turn += rider.get_platform_turn()
	near(rider.position.distance_to(Vector3(0, STANDING, -2)), 0, 0.01, "the rider's miss")
	near(turn, PI / 2, 0.001, "the turn")
	near(passenger.position.distance_to(Vector3(20, STANDING, 2.05)), 0, 0.05, "the passenger's miss")


func test_a_fast_door_shoves_and_then_crushes() -> void:
	ground()
	wall()
	var door := place(AnimatableBody3D.new(), box(Vector3(0.1, 4, 20)), Vector3(-3, 2, 0))
	var body := character()
	var crushes := record(body.crushed)
	await slide(body, Vector3.ZERO, 2)
	door.position.x = 1
	await slide(body, Vector3.ZERO, 3)
	check(body.position.x > 1.4 and crushes.is_empty(), "the door cannot pass it")
	door.position.x = 1.4
	await slide(body, Vector3.ZERO, 3)
	check(not crushes.is_empty() and crushes[0][0] == door, "the door is named")


func test_it_pushes_a_light_crate_further_than_a_heavy_one() -> void:
	ground()
	var ways: Array[float] = []
	for mass: float in [10, 20000]:
		var crate: RigidBody3D = place(RigidBody3D.new(), box(Vector3.ONE), Vector3(2, 0.5, 0))
		crate.mass = mass
		var body := character()
		var pushes := record(body.pushed_body)
		await slide(body, Vector3.ZERO, 60)
		await slide(body, Vector3(2, 0, 0), 120)
		check(not pushes.is_empty() and pushes[0][0] == crate and pushes[0][1].x > 0, "the push is signalled")
		ways.append(crate.position.x - 2)
		body.free()
		crate.free()
	check(ways[0] > 2 and ways[1] < 0.05, "the crates move by their masses, but they went %s" % [ways])


func test_a_heavy_ball_sweeps_it_along() -> void:
	ground()
	var ball: RigidBody3D = place(RigidBody3D.new(), SphereShape3D.new(), Vector3(-3, 0.9, 0))
	ball.mass = 500
	ball.gravity_scale = 0
	ball.linear_velocity = Vector3(6, 0, 0)
	var body := character()
	var hits := record(body.hit_by_body)
	await step(body, 60)
	check(not hits.is_empty() and hits[0][0] == ball, "the hit is signalled")
	check(body.position.x > 1.5, "it is swept along, but it is at %s" % body.position.x)


func test_characters_block_each_other_by_their_masks() -> void:
	ground()
	var idler := character(Vector3(2.4, STANDING, 0))
	check(await is_walled(), "one that never moves is solid")
	idler.position.z = 5
	check(not await is_walled(), "it has been put aside")
	idler.position.z = 0
	idler.process_mode = Node.PROCESS_MODE_DISABLED
	check(not await is_walled(), "it is disabled")
	idler.process_mode = Node.PROCESS_MODE_INHERIT
	check(await is_walled(), "it is back")
	idler.collision_layer = 2
	check(not await is_walled(), "it is on another layer")
	idler.free()
	place(CharacterBody3D.new(), CapsuleShape3D.new(), Vector3(2.5, 1, 0))
	check(await is_walled(), "Godot's own character is solid too")


func test_godot_notices_it() -> void:
	ground()
	var area: Area3D = place(Area3D.new(), box(Vector3.ONE), Vector3(3, 1, 0))
	var body := character()
	var entries := record(area.body_entered)
	var exits := record(area.body_exited)
	await slide(body, Vector3(6, 0, 0), 60)
	check([body] in entries and [body] in exits, "an area sees it come and go")
	var ray := PhysicsRayQueryParameters3D.create(Vector3(6, 5, 0), Vector3(6, 0.5, 0))
	await slide(body, Vector3.ZERO, 3)
	var hit := get_world_3d().direct_space_state.intersect_ray(ray)
	check(hit.get("collider") == body, "a ray hits it")
	near(hit.position.y, 1.81, 0.01, "the top of its head")

	var other: CharacterBody3D = place(CharacterBody3D.new(), CapsuleShape3D.new(), Vector3(9, 1.01, 0))
	other.velocity = Vector3.LEFT * 4
	await ticks(45, func() -> void: other.move_and_collide(other.velocity * DT))
	near(other.position.x, 6.9, 0.05, "where it stops Godot's own character")
