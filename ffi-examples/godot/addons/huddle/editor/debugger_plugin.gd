@tool
extends EditorDebuggerPlugin
## The Huddle tab of the editor's Debugger panel. It has a page for each huddle of the running game.

const Widgets := preload("../widgets.gd")

var _tabs: Dictionary[int, TabContainer] = {}


func _has_capture(capture: String) -> bool:
	return capture == "huddle"


func _setup_session(session_id: int) -> void:
	var pages := TabContainer.new()
	pages.name = "Huddle"
	pages.tabs_visible = false
	pages.add_child(HuddleDebugger.new())
	_tabs[session_id] = pages
	var session := get_session(session_id)
	session.add_session_tab(pages)
	session.started.connect(Widgets.clear.bind(pages))


func _capture(message: String, data: Array, session_id: int) -> bool:
	if message != "huddle:snapshot":
		return false
	var pages := _tabs[session_id]
	var title: String = data[0].trim_prefix("/root/").validate_node_name()
	if not pages.has_node(title):
		Widgets.add(pages, HuddleDebugger.new(), title)
		pages.tabs_visible = pages.get_tab_count() > 1
	pages.get_node(title)._add_snapshot(data[1])
	return true
