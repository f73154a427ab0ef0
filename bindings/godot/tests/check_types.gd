extends SceneTree
## Compiles each script of the addon and the demo with Godot's warnings as errors.

const PREFIX := "debug/gdscript/warnings/"
## The first forbids `:=` even for a preloaded script, and the second objects to each `append` and `connect`.
const LEFT_OFF: Array[String] = ["inferred_declaration", "return_value_discarded"]


func _initialize() -> void:
	for property in ProjectSettings.get_property_list():
		var setting: String = property.name
		if setting.begins_with(PREFIX) and property.type == TYPE_INT:
			ProjectSettings.set_setting(setting, 0 if setting.trim_prefix(PREFIX) in LEFT_OFF else 2)
	ProjectSettings.set_setting(PREFIX + "directory_rules", {})
	ProjectSettings.settings_changed.emit()

	var paths := scripts_in("res://addons") + scripts_in("res://demo")
	var failures := 0
	for path in paths:
		if not (load(path) as GDScript).can_instantiate():
			failures += 1
	print("%d scripts have been checked, with %d failures." % [paths.size(), failures])
	quit(0 if failures == 0 and not paths.is_empty() else 1)


func scripts_in(folder: String) -> PackedStringArray:
	var paths: PackedStringArray = []
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			paths.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		paths += scripts_in(folder.path_join(inner))
	return paths
