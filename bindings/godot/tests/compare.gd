extends SceneTree
## Times Surefoot beside CharacterBody3D: the same level, capsules and headings, and each moves its nodes.

const Hills := preload("hills.gd")
const DT := 1.0 / 60.0
## The contenders take short turns, since a machine's speed drifts. In the first ones they only land.
const TICKS_IN_A_TURN := 10
const TURNS := 40
const WARM_UP_TURNS := 8
## A tick is timed in slices, so that a median is hardly touched by other programs' turns on the processor.
const SLICE := 20
const TARGET := 15.0

const PROPS := 1000

enum Way { NOBODY, GODOT, SLIDE, INTENT, MANY, PLACE }
const TITLES := {
	Way.GODOT: "CharacterBody3D.move_and_slide",
	Way.SLIDE: "SurefootBody3D.move_and_slide",
	Way.INTENT: "SurefootBody3D.move_by_intent",
	Way.MANY: "SurefootBody3D.move_many_by_intent",
	Way.PLACE: "AnimatableBody3D, only placed",
}


## A crowd in a world of its own.
class Contender extends SubViewport:
	var way: Way
	var bodies: Array[PhysicsBody3D] = []
	var theirs: Array[CharacterBody3D] = []
	var ours: Array[SurefootBody3D] = []
	var headings: PackedVector3Array = []
	var slice_times := {}
	var processor_time := 0.0
	var starts := []

	func _init(its_way: Way, count: int, props: int) -> void:
		way = its_way
		own_world_3d = true
		var scene := Node3D.new()
		add_child(scene)
		# Without spikes and steep creases, which stop the two in different ways, both do the same work.
		scene.add_child(Hills.level(2, false))
		scatter(scene, props)
		var capsule := CapsuleShape3D.new()
		capsule.radius = 0.4
		capsule.height = 1.8
		for index in 0 if way == Way.NOBODY else count:
			var body := new_body()
			var holder := CollisionShape3D.new()
			holder.shape = capsule
			body.add_child(holder)
			# They meet the level and not each other.
			body.collision_layer = 2
			body.position = Hills.start_of(index)
			headings.append(Vector3(0, 0, -4).rotated(Vector3.UP, index / 8.0))
			if body is SurefootBody3D:
				body.mover_move_speed = 4
				body.intent_move = Vector2.UP
				body.intent_yaw = index / 8.0
			scene.add_child(body)
			bodies.append(body)
		theirs.assign(bodies if way == Way.GODOT else [])
		ours.assign(bodies.filter(func(body: Node3D) -> bool: return body is SurefootBody3D))

	func new_body() -> PhysicsBody3D:
		if way != Way.PLACE:
			return CharacterBody3D.new() if way == Way.GODOT else SurefootBody3D.new()
		var body := AnimatableBody3D.new()
		body.sync_to_physics = false
		return body

	## Static boxes, all over the level but above the characters' heads.
	@warning_ignore("integer_division")
	func scatter(scene: Node3D, count: int) -> void:
		var box := BoxShape3D.new()
		for index in count:
			var holder := CollisionShape3D.new()
			holder.shape = box
			var prop := StaticBody3D.new()
			prop.add_child(holder)
			prop.position = Vector3(index % 32 * 4 - 62, 9, index / 32 * 4 - 62)
			scene.add_child(prop)

	func start_clocks() -> void:
		slice_times.clear()
		processor_time = 0
		starts = bodies.map(func(body: Node3D) -> Vector3: return body.position)

	func tick() -> void:
		var slice := Hills.COUNT if way == Way.MANY else SLICE
		for first in range(0, bodies.size(), slice):
			var before := Time.get_ticks_usec()
			move(first, mini(first + slice, bodies.size()))
			var taken := Time.get_ticks_usec() - before
			slice_times.get_or_add(first, []).append(taken)

	func move(first: int, end: int) -> void:
		match way:
			Way.GODOT:
				for index in range(first, end):
					var body := theirs[index]
					body.velocity = headings[index] + Vector3(0, body.velocity.y - 9.81 * DT, 0)
					body.move_and_slide()
			Way.SLIDE:
				for index in range(first, end):
					var body := ours[index]
					body.velocity = headings[index] + Vector3(0, body.velocity.y - 9.81 * DT, 0)
					body.move_and_slide()
			Way.INTENT:
				for index in range(first, end):
					ours[index].move_by_intent(DT)
			Way.MANY:
				SurefootBody3D.move_many_by_intent(ours, DT)
			Way.PLACE:
				for index in range(first, end):
					bodies[index].position += headings[index] * DT

	func time_in_calls() -> float:
		var total := 0.0
		for times: Array in slice_times.values():
			times.sort()
			total += times[times.size() >> 1]
		return total / bodies.size()

	func mean(measure: Callable) -> float:
		return range(bodies.size()).map(measure).reduce(func(a: float, b: float) -> float: return a + b) / bodies.size()

	func is_on_floor(index: int) -> bool:
		return way != Way.PLACE and bodies[index].call("is_on_floor")


func _initialize() -> void:
	await physics_frame
	print("Microseconds for each character, on %s." % ProjectSettings.get_setting("physics/3d/physics_engine"))
	print("\nOne character among %d static bodies:" % PROPS)
	await compare(1, PROPS)
	print("\n%d characters:" % Hills.COUNT)
	var gains := await compare(Hills.COUNT, 0)
	var missed: PackedStringArray = []
	for way: Way in [Way.SLIDE, Way.INTENT, Way.MANY]:
		if gains[way] < TARGET:
			missed.append(TITLES[way])
	print("The target of %d times for these calls is missed by: %s." % [TARGET, ", ".join(missed) if missed else "none"])
	quit(0 if missed.is_empty() else 3)


## Prints a table, and returns how many times faster than Godot's own each way's calls are.
func compare(count: int, props: int) -> Dictionary[Way, float]:
	var all: Array[Contender] = []
	for way: Way in Way.values():
		all.append(Contender.new(way, count, props))
		root.add_child(all[way])
	for turn in WARM_UP_TURNS + TURNS:
		for contender in all:
			if turn == WARM_UP_TURNS:
				contender.start_clocks()
			var space := contender.find_world_3d().space
			PhysicsServer3D.space_set_active(space, true)
			var before := processor_time()
			for tick in TICKS_IN_A_TURN:
				contender.tick()
				await physics_frame
			contender.processor_time += processor_time() - before
			PhysicsServer3D.space_set_active(space, false)
	var gains := report(all, count)
	for contender in all:
		contender.free()
	return gains


func report(all: Array[Contender], count: int) -> Dictionary[Way, float]:
	var whole := func(way: Way) -> float:
		return (all[way].processor_time - all[Way.NOBODY].processor_time) / (TURNS * TICKS_IN_A_TURN * count)
	print("%-36s %6s %6s %11s %6s %7s %9s" % ["", "calls", "times", "whole tick", "times", "metres", "on floor"])
	var gains: Dictionary[Way, float] = {}
	for way: Way in TITLES:
		var one := all[way]
		gains[way] = all[Way.GODOT].time_in_calls() / one.time_in_calls()
		print("%-36s %6.2f %6.1f %11.2f %6.1f %7.1f %8.0f%%" % [
			TITLES[way], one.time_in_calls(), gains[way], whole.call(way), whole.call(Way.GODOT) / whole.call(way),
			one.mean(func(index: int) -> float: return one.bodies[index].position.distance_to(one.starts[index])),
			one.mean(func(index: int) -> float: return 100.0 if one.is_on_floor(index) else 0.0)
		])
	return gains


## Of all the engine's threads, in microseconds. Only Linux tells it, and counts a thread's time when that pauses.
func processor_time() -> float:
	OS.delay_usec(1)
	var total := 0.0
	for thread in DirAccess.get_directories_at("/proc/self/task"):
		var numbers := FileAccess.open("/proc/self/task/%s/schedstat" % thread, FileAccess.READ).get_line()
		total += numbers.get_slice(" ", 0).to_float()
	return total / 1000
