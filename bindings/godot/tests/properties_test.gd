extends "case.gd"
## The settings, and what is refused.


func test_settings_are_saved_with_a_scene() -> void:
	var body := SurefootBody3D.new()
	body.apply_feel_preset(SurefootBody3D.FEEL_PLATFORMER)
	body.mover_braking = INF
	body.floor_snap_length = 0.25
	body.mover_push_dynamics = false
	var scene := PackedScene.new()
	scene.pack(body)
	ResourceSaver.save(scene, "res://saved.tscn")
	var copy: SurefootBody3D = (load("res://saved.tscn") as PackedScene).instantiate()
	for property in body.get_property_list():
		if property.name.begins_with("mover_"):
			check(is_same(copy.get(property.name), body.get(property.name)) or is_equal_approx(copy.get(property.name), body.get(property.name)), property.name + " is kept")
	check(copy.mover_air_jumps == 1 and copy.mover_ground_snap_distance == 0.25, "the preset and the alias are kept")
	check(not "mover_radius" in FileAccess.get_file_as_string("res://saved.tscn"), "a default is left out")
	check(not copy.sync_to_physics, "it is not held back")
	DirAccess.remove_absolute("res://saved.tscn")
	body.free()
	copy.free()


func test_bad_values_are_refused_by_name() -> void:
	ground()
	var body := character()
	body.mover_radius = -1
	expect_message("/Stage/SurefootBody3D: mover_radius: must be greater than 0")
	body.velocity = Vector3(NAN, 0, 0)
	expect_message("velocity must be finite")
	body.up_direction = Vector3.ZERO
	expect_message("up_direction")
	check(body.mover_radius == 0.4 and body.velocity == Vector3.ZERO and body.up_direction == Vector3.UP, "no change")
	await slide(body, Vector3.ZERO, 2)

	body.mover_skin_width = 0.5
	await slide(body, Vector3.RIGHT, 60)
	expect_message("mover_skin_width")
	near(body.position.x, 1, 0.001, "how far its last good settings take it")
	body.mover_skin_width = 0.01

	body.intent_yaw = NAN
	body.move_by_intent(DT)
	expect_message("it has not moved")
	body.move_by_intent(-1)
	expect_message("needs a finite delta")
	check(body.get_slide_collision(7) == null, "there is no such collision")
	expect_message("no slide collision 7")
	near(body.position.x, 1, 0.001, "its place after all that")


func test_bad_calls_are_refused() -> void:
	var body := character()
	var outsider := SurefootBody3D.new()
	outsider.move_and_slide()
	expect_message("move_and_slide works only inside the tree")
	var freed: Array = [body, outsider]
	outsider.free()
	for bodies: Array in [[body, self], [body, null], [body, 3], freed]:
		SurefootBody3D.move_many_by_intent(bodies, DT)
		expect_message("bodies[1] is not a SurefootBody3D")
	SurefootBody3D.move_many_by_intent([body, body], DT)
	expect_message("bodies[1] is listed twice")
	SurefootBody3D.move_many_by_intent([], DT)
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(body.move_by_intent.bind(DT)))
	expect_message("only on the main thread")
	check(body.position == Vector3(0, STANDING, 0), "it has not moved")
