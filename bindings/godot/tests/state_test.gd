extends "case.gd"
## States as bytes, and the same bits as everywhere else.

const Hills := preload("hills.gd")


func rough_course() -> void:
	ground()
	wall()
	block(Vector3(1, 0.2, 20), Vector3(1, 0.1, 0)).rotation.y = 0.1


## As a script for CharacterBody3D might, it acts on what the last move left.
func play(body: SurefootBody3D, count: int) -> void:
	for tick in count:
		slide_once(body, Vector3(-2, 0, 1) if body.is_on_wall() else Vector3(3, 0, 0.7))
		if body.is_on_floor() and body.is_on_wall():
			body.velocity.y = 3


func test_a_rollback_repeats_the_bits() -> void:
	rough_course()
	var body := character()
	give(body, CapsuleShape3D.new(), Vector3(0, 0.1, 0))
	await ticks(1)
	var states: Array[PackedByteArray] = []
	var places: Array[Vector3] = []
	for tick in 90:
		states.append(body.save_state())
		places.append(body.position)
		play(body, 1)
	var last := body.save_state()
	check(last != states[0], "it has moved")
	for tick in 90:
		check(body.load_state(states[tick]) and body.position == places[tick], "the node goes back")
		body.rotate_y(0.3)
		play(body, 90 - tick)
		check(body.save_state() == last, "the same bits from tick %d" % tick)


func test_a_rollback_on_a_platform() -> void:
	var lift := block(Vector3(4, 1, 4), Vector3(0, -0.5, 0))
	var body := character()
	body.intent_move = Vector2(0.2, 0)
	var replay := func(first: int, end: int) -> void:
		for tick in range(first, end):
			lift.position = Vector3(0, -0.5, 0) + Vector3(0, 0.01, 0.02) * tick
			body.sync_scene()
			body.move_by_intent(DT)
	replay.call(0, 30)
	var saved := body.save_state()
	replay.call(30, 60)
	var last := body.save_state()
	replay.call(29, 30)
	body.load_state(saved)
	replay.call(30, 60)
	check(body.save_state() == last and body.position.z > 1, "the same bits")


func test_the_order_of_loading_does_not_matter() -> void:
	var results: Array[PackedByteArray] = []
	rough_course()
	var pieces := get_children()
	for run in 2:
		var body := character()
		await step(body, 1)
		play(body, 100)
		results.append(body.save_state())
		body.free()
		pieces.reverse()
		for piece in pieces:
			remove_child(piece)
		for piece in pieces:
			add_child(piece)
	check(results[0] == results[1], "the same bits")


func test_the_first_version_is_read_and_bad_bytes_are_refused() -> void:
	var body := character()
	var kept := FileAccess.get_file_as_string("res://tests/version-1.state").strip_edges().hex_decode()
	check(body.load_state(kept) and body.is_on_floor() and body.is_on_wall(), "it is read")
	near(body.position.x, 1.59, 0.001, "its place")
	check(body.velocity == Vector3(0, 3, 1), "the velocity that a script wrote is kept")
	var before := body.save_state()
	var later := kept.duplicate()
	later[later.size() - 32] = 2
	check(not body.load_state(later), "a later version is refused")
	expect_message("has version 2")
	for bytes: PackedByteArray in [PackedByteArray(), kept.slice(0, 9), kept.slice(0, -1), PackedByteArray([99, 1])]:
		check(not body.load_state(bytes) and body.save_state() == before, "bad bytes change nothing")
		expect_message("load_state has changed nothing")
	check(body.load_state(kept.slice(0, -32)) and not body.is_on_wall(), "another binding's state is read")


func test_the_hills_give_the_checksum_of_every_binding() -> void:
	add_child(Hills.level())
	var crowd: Array[SurefootBody3D] = []
	for index in Hills.COUNT:
		var body := character(Hills.start_of(index))
		body.collision_layer = 2
		body.apply_feel_preset(SurefootBody3D.FEEL_SHOOTER)
		body.intent_move = Vector2.UP
		crowd.append(body)
	var checksum := 2166136261
	for tick in 600:
		for index in Hills.COUNT:
			crowd[index].intent_yaw = (index * 32 + tick) / 256.0
			crowd[index].intent_jump = (index + tick) % 200 == 0
		# Both ways to step must give the same.
		SurefootBody3D.move_many_by_intent(crowd.slice(20), DT)
		for body in crowd.slice(0, 20):
			body.move_by_intent(DT)
		if tick % 60 == 59:
			for body in crowd:
				for byte in body.get_exact_centre().to_byte_array():
					checksum = ((checksum ^ byte) * 16777619) & 0xffffffff
	var recorded := FileAccess.get_file_as_string("res://tests/hills.checksum").strip_edges()
	check("%08x" % checksum == recorded, "the checksum %s, but it is %08x" % [recorded, checksum])
