@tool
extends EditorInspectorPlugin

const GameEditor := preload("game_editor.gd")
const StrategyEditor := preload("strategy_editor.gd")


func _can_handle(object: Object) -> bool:
	return object is HuddleGame or object is HuddleStrategy


func _parse_property(
	object: Object,
	_type: Variant.Type,
	name: String,
	_hint_type: PropertyHint,
	_hint_string: String,
	_usage_flags: int,
	_wide: bool
) -> bool:
	if object is HuddleGame and name == "file":
		add_custom_control(GameEditor.new(object))
	elif object is HuddleStrategy and name == "json":
		add_custom_control(StrategyEditor.new(object))
	return false
