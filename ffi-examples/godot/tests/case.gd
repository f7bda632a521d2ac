extends SceneTree
## What the tests share. A test overrides [method run], and works the controls with the mouse and
## the keyboard. With [code]-- --screenshots=FOLDER[/code] in a real window, it saves pictures.

var _has_failed := false


func _initialize() -> void:
	Engine.max_fps = 60
	# Without a graphics card, drawing every frame would take minutes.
	RenderingServer.render_loop_enabled = false
	root.size = Vector2i(1280, 720)
	await settle()
	root.notify_mouse_entered()
	await run()
	if not _has_failed:
		print("passed")
	quit(1 if _has_failed else 0)


func run() -> void:
	await settle()


func expect(holds: bool, what: String) -> void:
	if not holds:
		_has_failed = true
		push_error("expected: " + what)
		quit(1)


func expect_equal(found: Variant, wanted: Variant) -> void:
	expect(typeof(found) == typeof(wanted) and found == wanted, "%s, and found %s" % [wanted, found])


func expect_in(wanted: String, text: String) -> void:
	expect(wanted in text, "'%s' in '%s'" % [wanted, text])


func get_argument(name: String, otherwise := "") -> String:
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--%s=" % name):
			return argument.get_slice("=", 1)
	return otherwise


## Waits for deferred refreshes, and for containers to lay out.
func settle() -> void:
	for _frame in 3:
		await process_frame


## The last visible control of this name.
func find(name: String, within: Node = root) -> Control:
	var shown := within.find_children(name, "Control", true, false).filter(
		func(control: Control) -> bool: return control.is_visible_in_tree()
	)
	expect(not shown.is_empty(), "a visible control '%s'" % name)
	return shown.back()


## All that the visible labels say.
func read(within: Node) -> String:
	var lines := PackedStringArray()
	for label: Label in within.find_children("*", "Label", true, false):
		if label.is_visible_in_tree():
			lines.append(label.text)
	return "\n".join(lines)


func click(name: String, within: Node = root) -> void:
	var control := find(name, within)
	# This scrolls it into view.
	control.grab_focus()
	await settle()
	await click_at(control.get_global_rect().get_center())


func click_at(point: Vector2) -> void:
	await drag(point, point)


func drag(from: Vector2, to: Vector2) -> void:
	_move_mouse(from)
	_press_mouse(from, true)
	_move_mouse(to)
	_press_mouse(to, false)
	await settle()


func open_tab(index: int) -> void:
	var bar: TabBar = find("Tabs").get_tab_bar()
	await click_at(bar.global_position + bar.get_tab_rect(index).get_center())


func list_choices(name: String) -> Array:
	var button: OptionButton = find(name)
	return range(button.item_count).map(button.get_item_text)


func choose(name: String, label: String) -> void:
	var button: OptionButton = find(name)
	var index := list_choices(name).find(label)
	expect(index >= 0, "'%s' among %s" % [label, list_choices(name)])
	button.grab_focus()
	await _press_key(KEY_SPACE)
	button.get_popup().set_focused_item(index)
	await _press_key(KEY_ENTER)
	expect_equal(button.text, label)


func type_number(name: String, number: String) -> void:
	await click_at(find(name).get_line_edit().get_global_rect().get_center())
	for letter in number:
		await _press_key(KEY_NONE, letter.unicode_at(0))
	await _press_key(KEY_ENTER)


func take_screenshot(name: String) -> void:
	if get_argument("screenshots"):
		await settle()
		RenderingServer.force_draw()
		root.get_texture().get_image().save_png(get_argument("screenshots").path_join(name + ".png"))


func _move_mouse(to: Vector2) -> void:
	var event := InputEventMouseMotion.new()
	event.position = to
	root.push_input(event, true)


func _press_mouse(at: Vector2, is_down: bool) -> void:
	var event := InputEventMouseButton.new()
	event.position = at
	event.button_index = MOUSE_BUTTON_LEFT
	event.pressed = is_down
	root.push_input(event, true)


func _press_key(key: Key, unicode := 0) -> void:
	for is_down: bool in [true, false]:
		var event := InputEventKey.new()
		event.keycode = key
		event.unicode = unicode
		event.pressed = is_down
		Input.parse_input_event(event)
		await settle()
