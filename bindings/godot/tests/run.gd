extends SceneTree
## Runs each test_ function of each *_test.gd here, or those whose names contain the argument after "--".
## A test fails by an error or a warning that it did not expect, so a failed check is only an error.

const Case := preload("case.gd")


class Recorder extends Logger:
	var messages: PackedStringArray = []

	func _log_error(
		_function: String, _file: String, _line: int, code: String, rationale: String, _notify: bool, _type: int,
		_traces: Array[ScriptBacktrace]
	) -> void:
		# Jolt says this when the machine is busy.
		if not "maximum number of jobs" in code:
			messages.append(code + rationale)


func _initialize() -> void:
	var recorder := Recorder.new()
	OS.add_logger(recorder)
	var wanted := "".join(OS.get_cmdline_user_args())
	var count := 0
	var failures: PackedStringArray = []
	await physics_frame
	for file in ResourceLoader.list_directory("res://tests"):
		if not file.ends_with("_test.gd"):
			continue
		var script: GDScript = load("res://tests/" + file)
		if not script.can_instantiate():
			failures.append(file + " does not compile")
		for method in script.get_script_method_list():
			var test: String = method.name
			if not test.begins_with("test_") or not (wanted.is_empty() or wanted in file + test):
				continue
			# A viewport gives each test a world of its own.
			var viewport := SubViewport.new()
			viewport.name = "Test"
			viewport.own_world_3d = true
			root.add_child(viewport)
			var case: Case = script.new()
			case.name = "Stage"
			case.messages = func() -> PackedStringArray: return recorder.messages
			viewport.add_child(case)
			await case.call(test)
			if case.checks == 0:
				push_error("It checks nothing.")
			viewport.free()
			for message in recorder.messages:
				failures.append("%s, %s: %s" % [file, test, message])
			recorder.messages.clear()
			count += 1
	OS.remove_logger(recorder)
	for failure in failures:
		print("FAILED ", failure)
	var engine: String = ProjectSettings.get_setting("physics/3d/physics_engine")
	print("%d tests on %s, with %d failures." % [count, engine, failures.size()])
	quit(0 if failures.is_empty() and count > 0 else 1)
