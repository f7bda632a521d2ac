@tool
extends EditorPlugin

const DebuggerPlugin := preload("debugger_plugin.gd")
const InspectorPlugin := preload("inspector_plugin.gd")

var _debugger := DebuggerPlugin.new()
var _inspector := InspectorPlugin.new()


func _enter_tree() -> void:
	add_debugger_plugin(_debugger)
	add_inspector_plugin(_inspector)


func _exit_tree() -> void:
	remove_debugger_plugin(_debugger)
	remove_inspector_plugin(_inspector)
