extends "case.gd"
## Plays the demo with key presses.

var player: SurefootBody3D


func start(at: Vector3) -> Node3D:
	var yard: Node3D = (load("res://demo/yard.tscn") as PackedScene).instantiate()
	player = yard.get_node("Player")
	player.position = at
	add_child(yard)
	await ticks(10)
	return yard


func hold(key: Key, count: int) -> void:
	for pressed: bool in [true, false]:
		var event := InputEventKey.new()
		event.physical_keycode = key
		event.pressed = pressed
		Input.parse_input_event(event)
		await ticks(count if pressed else 20)


func test_the_stairs_and_the_ladder_lead_to_the_terrace() -> void:
	await start(Vector3(0, 1, 0))
	await hold(KEY_W, 140)
	near(player.position.y, 3 + STANDING, 0.01, "its height after the stairs")
	player.position = Vector3(-5, 1, -7)
	await hold(KEY_W, 140)
	near(player.position.y, 3 + STANDING, 0.01, "its height after the ladder")


func test_the_crate_moves_and_the_flock_wanders() -> void:
	var yard := await start(Vector3(0, 1, 0))
	var wanderer: SurefootBody3D = yard.get_node("Flock").get_child(0)
	var before := wanderer.position
	await hold(KEY_D, 60)
	check((yard.get_node("Crate") as Node3D).position.x > 4, "the crate is pushed")
	check(wanderer.is_on_floor() and wanderer.position.distance_to(before) > 1, "the flock wanders")


func test_the_pool_and_the_lift() -> void:
	await start(Vector3(6, 1.2, -7.5))
	await ticks(170)
	near(player.position.y, 3 + STANDING, 0.02, "its height on the lift")
	player.position = Vector3(-4, 1, 0)
	await hold(KEY_A, 70)
	check(player.get_mover_mode() == SurefootBody3D.MODE_SWIMMING, "it swims")
	await hold(KEY_D, 200)
	check(player.is_on_floor() and player.position.x > -6, "it climbs out")
