@tool
extends SceneTree
## Runs each test_ function of the suites that follow "--", and prints a line for each.

const Suite := preload("suite.gd")


func _initialize() -> void:
	var logged := Suite.Log.new()
	OS.add_logger(logged)
	await process_frame
	for name: String in OS.get_cmdline_user_args():
		var script: GDScript = load("res://tests/test_%s.gd" % name)
		if not script or not script.can_instantiate():
			print("FAILED %s does not compile" % name)
			continue
		for method: Dictionary in script.get_script_method_list():
			if method.name.begins_with("test_"):
				await _run(script.new(), method.name, logged)
	OS.remove_logger(logged)
	print("finished")
	quit()


func _run(suite: Suite, test: String, logged: Suite.Log) -> void:
	suite.logged = logged
	root.add_child(suite)
	await suite.call(test)
	var problems: PackedStringArray = suite.problems
	var skipped: String = suite.skipped
	if suite.check_count == 0 and not skipped:
		problems.append("it checked nothing")
	suite.free()
	paused = false
	Engine.time_scale = 1
	await process_frame
	for message: String in logged.take():
		problems.append("the log has: " + message)
	var title: String = test.trim_prefix("test_").replace("_", " ")
	if problems:
		print("FAILED %s\n    - %s" % [title, "\n    - ".join(problems)])
	else:
		print("skipped %s: %s" % [title, skipped] if skipped else "ok " + title)
