@tool
extends EditorPlugin
## Tries the warnings, the inspectors, the help, a reload of the extension and the debugger tab.

const EXTENSION := "res://addons/huddle/huddle.gdextension"
const HABITS := "res://habits.tres"
const STEPS: Array[StringName] = [
	&"_open_scene",
	&"_check_warnings",
	&"_check_inspectors",
	&"_check_help",
	&"_reload",
	&"_check_reloaded",
	&"_check_debugger",
	&"_quit",
]
const IDLE_FRAMES := 20

var _has_failed := false
var _next_step := 0
var _is_busy := false
var _idle_frames := 0


## Without a graphics card, drawing every frame would take minutes.
func _enter_tree() -> void:
	RenderingServer.render_loop_enabled = false


## A scan or a reload of the extension reloads scripts, which cancels a coroutine. So none spans two steps.
func _process(_delta: float) -> void:
	_idle_frames = 0 if _is_busy or EditorInterface.get_resource_filesystem().is_scanning() else _idle_frames + 1
	if _idle_frames > IDLE_FRAMES and _next_step < STEPS.size():
		_is_busy = true
		print(STEPS[_next_step])
		await call(STEPS[_next_step])
		_next_step += 1
		_is_busy = false


func _open_scene() -> void:
	EditorInterface.open_scene_from_path("res://main.tscn")
	EditorInterface.set_main_screen_editor("2D")


func _quit() -> void:
	if not _has_failed:
		print("passed")
	get_tree().quit()


func _check_warnings() -> void:
	var scene := EditorInterface.get_edited_scene_root()
	var agent := scene.get_node("Arena/knight/HuddleAgent")
	for node: Node in [scene.get_node("Huddle"), agent, scene.get_node("%Board")]:
		_expect(_get_warnings(node).is_empty(), "no warning on %s: %s" % [node.name, _get_warnings(node)])
	agent.body_property = ""
	_expect("knight has no property `health`" in _get_warnings(agent), "a warning of a missing property")
	agent.agent_name = "paladin"
	_expect("no agent 'paladin'" in _get_warnings(agent), "a warning of an unknown agent")
	agent.agent_name = ""
	agent.body_property = "unit"
	var huddle := Huddle.new()
	huddle.simulation_script = load("res://figure.gd")
	_expect("Set Game" in _get_warnings(huddle) and "no method `step`" in _get_warnings(huddle), "a huddle's warnings")
	huddle.free()


func _check_inspectors() -> void:
	var game: HuddleGame = load("res://game.tres")
	EditorInterface.edit_resource(game)
	await _wait(func() -> bool: return _find_in_inspector("Description") != null)
	var code: CodeEdit = _find_in_inspector("Description")
	await _wait(func() -> bool: return "winding up" in code.text)
	code.insert_text('"note": "Edited",', 1, 0)
	await _wait(func() -> bool: return not _find_in_inspector("Save the description").disabled)
	_find_in_inspector("Save the description").pressed.emit()
	_expect(
		"Edited" in FileAccess.get_file_as_string(game.file) and not game.get_error(), "the description to be saved"
	)

	var habits: HuddleStrategy = load(HABITS)
	EditorInterface.edit_resource(habits)
	await _wait(func() -> bool: return _find_in_inspector("Hint3") != null)
	_find_in_inspector("Remove").pressed.emit()
	await _wait(func() -> bool: return habits.get_saps().size() == 2)
	var history := get_undo_redo()
	history.get_history_undo_redo(history.get_object_history_id(habits)).undo()
	await _wait(func() -> bool: return _find_in_inspector("Hint3") != null)
	EditorInterface.save_all_scenes()


func _check_help() -> void:
	var pages := {"HuddleOrder": "What one agent is to do", "HuddleAgent": "Makes its parent one of"}
	for page: String in pages:
		EditorInterface.get_script_editor().goto_help("class_name:" + page)
		var has_words := func(label: RichTextLabel) -> bool: return pages[page] in label.get_parsed_text()
		await _wait(
			func() -> bool: return _find_all(EditorInterface.get_script_editor(), "RichTextLabel").any(has_words)
		)


func _reload() -> void:
	_expect(GDExtensionManager.reload_extension(EXTENSION) == GDExtensionManager.LOAD_STATUS_OK, "a reload")


func _check_reloaded() -> void:
	var hints: HuddleStrategy = EditorInterface.get_edited_scene_root().get_node("Huddle").hints
	_expect(hints.get_saps().size() == 3, "a strategy to outlive the reload")
	_check_warnings()


func _check_debugger() -> void:
	EditorInterface.play_custom_scene("res://addons/editor_check/autoplay.tscn")
	var says_why := func(label: Label) -> bool: return label.text.begins_with("Fired: ")
	var is_debugger := func(node: Node) -> bool: return node is HuddleDebugger and node.name == &"Main_Huddle"
	await _wait(func() -> bool: return _find_all(EditorInterface.get_base_control(), "PanelContainer").any(is_debugger))
	var debugger: Control = _find_all(EditorInterface.get_base_control(), "PanelContainer").filter(is_debugger)[0]
	var page: Node = debugger
	while page != EditorInterface.get_base_control():
		if page is EditorDock:
			page.make_visible()
		elif page.get_parent() is TabContainer:
			page.show()
		page = page.get_parent()
	debugger.custom_minimum_size.y = 330.0
	await _wait(func() -> bool: return _find_all(debugger, "Label").any(says_why))
	EditorInterface.stop_playing_scene()
	EditorInterface.set_main_screen_editor("2D")
	EditorInterface.edit_resource(load(HABITS))
	await _take_screenshot("editor")


func _get_warnings(node: Node) -> String:
	return "\n".join(node.call(&"_get_configuration_warnings"))


func _find_in_inspector(named: String) -> Control:
	return EditorInterface.get_inspector().find_child(named, true, false)


func _find_all(within: Node, type: String) -> Array[Node]:
	return within.find_children("*", type, true, false)


## The test script's time limit ends a wait that never does.
func _wait(condition: Callable) -> void:
	await get_tree().create_timer(0.2).timeout
	while not condition.call():
		await get_tree().create_timer(0.2).timeout


func _expect(holds: bool, what: String) -> void:
	if not holds:
		_has_failed = true
		push_error("expected: " + what)


func _take_screenshot(named: String) -> void:
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--screenshots="):
			RenderingServer.render_loop_enabled = true
			await get_tree().create_timer(4.0).timeout
			get_tree().root.get_texture().get_image().save_png(argument.get_slice("=", 1).path_join(named + ".png"))
