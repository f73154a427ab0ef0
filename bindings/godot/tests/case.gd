extends Node3D
## What the tests share: checks, and short ways to build a scene.

const DT := 1.0 / 60.0
## How high the default capsule's centre rests above a floor.
const STANDING := 0.91

var messages: Callable
var checks := 0


func check(holds: bool, what: String) -> void:
	checks += 1
	if not holds:
		push_error("Expected: " + what)


func near(value: float, wanted: float, tolerance: float, what: String) -> void:
	check(absf(value - wanted) <= tolerance, "%s is %s, but it is %s" % [what, wanted, value])


## Takes the errors and warnings that contain [param text] out of the log. There must be just one.
func expect_message(text: String) -> void:
	var logged: PackedStringArray = messages.call()
	var found := 0
	for index in range(logged.size() - 1, -1, -1):
		if text in logged[index]:
			logged.remove_at(index)
			found += 1
	check(found == 1, "one message with '%s', but there are %d" % [text, found])


func ticks(count: int, each: Callable = Callable()) -> void:
	for tick in count:
		await get_tree().physics_frame
		if each.is_valid():
			each.call()


## Moves it as a script for CharacterBody3D would.
func slide(body: SurefootBody3D, across: Vector3, count: int) -> void:
	await ticks(count, slide_once.bind(body, across))


func slide_once(body: SurefootBody3D, across: Vector3) -> void:
	body.velocity = across + Vector3.UP * (body.velocity.y - 9.8 * DT)
	body.move_and_slide()


func step(body: SurefootBody3D, count: int) -> void:
	await ticks(count, body.move_by_intent.bind(DT))


func character(at: Vector3 = Vector3(0, STANDING, 0), parent: Node = self) -> SurefootBody3D:
	var body := SurefootBody3D.new()
	body.position = at
	body.mover_move_speed = 4
	parent.add_child(body, true)
	return body


func box(size: Vector3) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


func give(object: CollisionObject3D, shape: Shape3D, at: Vector3 = Vector3.ZERO) -> CollisionShape3D:
	var holder := CollisionShape3D.new()
	holder.shape = shape
	holder.position = at
	object.add_child(holder, true)
	return holder


func place(object: CollisionObject3D, shape: Shape3D, at: Vector3) -> CollisionObject3D:
	give(object, shape)
	object.position = at
	add_child(object, true)
	return object


func block(size: Vector3, at: Vector3) -> StaticBody3D:
	return place(StaticBody3D.new(), box(size), at)


## Its top is at 0.
func ground() -> StaticBody3D:
	return block(Vector3(100, 1, 100), Vector3(0, -0.5, 0))


## Its near face is at x = 2.
func wall() -> StaticBody3D:
	return block(Vector3(1, 4, 20), Vector3(2.5, 2, 0))


## Whether a new character that walks along +X for a second is stopped where [method wall] would stop it.
func is_walled() -> bool:
	var body := character()
	await slide(body, Vector3(4, 0, 0), 60)
	var x := body.position.x
	body.free()
	check(absf(x - 1.59) < 0.01 or absf(x - 4) < 0.01, "it is stopped or free, but it is at %s" % x)
	return x < 2


## Collects the arguments of each emission.
func record(source: Signal) -> Array[Array]:
	var seen: Array[Array] = []
	source.connect(func(...arguments: Array) -> void: seen.append(arguments))
	return seen
