extends SceneTree
## Times Surefoot beside CharacterBody3D: the same level, capsules and headings, and each moves its nodes.

const Hills := preload("hills.gd")
const DT := 1.0 / 60.0
const TICKS := 300
const ROUNDS := 3
## A tick is timed in slices, so that a median is hardly touched by other programs' turns on the processor.
const SLICE := 20
const TARGET := 15.0

enum Way { NOBODY, GODOT, SLIDE, INTENT, MANY }
const TITLES := {
	Way.GODOT: "CharacterBody3D.move_and_slide",
	Way.SLIDE: "SurefootBody3D.move_and_slide",
	Way.INTENT: "SurefootBody3D.move_by_intent",
	Way.MANY: "SurefootBody3D.move_many_by_intent",
}

var theirs: Array[CharacterBody3D] = []
var ours: Array[SurefootBody3D] = []
var scene := Node3D.new()
var headings: PackedVector3Array = []


func _initialize() -> void:
	# Without spikes and steep creases, which stop the two in different ways, both do the same work.
	scene.add_child(Hills.level(2, false))
	root.add_child(scene)
	for index in Hills.COUNT:
		headings.append(Vector3(0, 0, -4).rotated(Vector3.UP, index / 8.0))
	var runs := {}
	for turn in ROUNDS:
		for way: Way in Way.values():
			runs.get_or_add(way, []).append(await run(way))
	var figure := func(way: Way, key: String) -> float:
		return median(runs[way].map(func(one: Dictionary) -> float: return one[key]))
	var whole := func(way: Way) -> float: return figure.call(way, "tick") - figure.call(Way.NOBODY, "tick")

	print("Microseconds for each of %d characters, on %s:" % [Hills.COUNT, ProjectSettings.get_setting("physics/3d/physics_engine")])
	print("%-36s %6s %6s %11s %6s %7s %9s" % ["", "calls", "times", "whole tick", "times", "metres", "on floor"])
	var is_met := true
	for way: Way in TITLES:
		var times: float = figure.call(Way.GODOT, "calls") / figure.call(way, "calls")
		is_met = is_met and (way == Way.GODOT or times >= TARGET)
		print("%-36s %6.2f %6.1f %11.2f %6.1f %7.1f %8.0f%%" % [
			TITLES[way], figure.call(way, "calls"), times, whole.call(way), whole.call(Way.GODOT) / whole.call(way),
			figure.call(way, "distance"), 100 * figure.call(way, "grounded")
		])
	print("The target of %d times for the calls is %s." % [TARGET, "met" if is_met else "missed"])
	quit(0 if is_met else 3)


func run(way: Way) -> Dictionary:
	var bodies := populate(way)
	# They land, and the level is prepared, before the clocks start.
	for tick in 80:
		await physics_frame
		move(way, 0, bodies.size())
	var starts := bodies.map(func(body: Node3D) -> Vector3: return body.position)
	var slice := Hills.COUNT if way == Way.MANY else SLICE
	var times := {}
	var processor_before := processor_time()
	for tick in TICKS:
		await physics_frame
		for first in range(0, bodies.size(), slice):
			var before := Time.get_ticks_usec()
			move(way, first, first + slice)
			var taken := Time.get_ticks_usec() - before
			times.get_or_add(first, []).append(taken)
	var result := {tick = (processor_time() - processor_before) / TICKS / Hills.COUNT, calls = 0.0, distance = 0.0, grounded = 0.0}
	for samples: Array in times.values():
		result.calls += median(samples) / Hills.COUNT
	for index in bodies.size():
		result.distance += bodies[index].position.distance_to(starts[index]) / Hills.COUNT
		result.grounded += float(bodies[index].call("is_on_floor")) / Hills.COUNT
		bodies[index].free()
	return result


func populate(way: Way) -> Array[PhysicsBody3D]:
	var bodies: Array[PhysicsBody3D] = []
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.4
	capsule.height = 1.8
	for index in 0 if way == Way.NOBODY else Hills.COUNT:
		var body: PhysicsBody3D = CharacterBody3D.new() if way == Way.GODOT else SurefootBody3D.new()
		var holder := CollisionShape3D.new()
		holder.shape = capsule
		body.add_child(holder)
		# They meet the level and not each other.
		body.collision_layer = 2
		body.position = Hills.start_of(index)
		if body is SurefootBody3D:
			body.mover_move_speed = 4
			body.intent_move = Vector2.UP
			body.intent_yaw = index / 8.0
		scene.add_child(body)
		bodies.append(body)
	theirs.assign(bodies if way == Way.GODOT else [])
	ours.assign(bodies if way != Way.GODOT else [])
	return bodies


func move(way: Way, first: int, end: int) -> void:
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


## Of all the engine's threads, in microseconds. Only Linux tells it.
func processor_time() -> float:
	var total := 0.0
	for thread in DirAccess.get_directories_at("/proc/self/task"):
		total += FileAccess.open("/proc/self/task/%s/schedstat" % thread, FileAccess.READ).get_line().get_slice(" ", 0).to_float()
	return total / 1000


func median(values: Array) -> float:
	values.sort()
	return values[values.size() >> 1]
