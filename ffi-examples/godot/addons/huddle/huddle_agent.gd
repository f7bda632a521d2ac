@tool
@icon("icons/agent.svg")
class_name HuddleAgent
extends Node
## Makes its parent one of a [Huddle]'s agents.
##
## Each feature is read from the parent's property of the same name, with underscores for spaces.
## These properties are read too if the parent has them: [code]is_dead[/code], [code]is_busy[/code],
## [code]is_unseen[/code], and the arrays [code]illegal_actions[/code] and
## [code]blocked_targets[/code]. An agent that leaves the tree in a fight counts as dead.

## The agent is to do this now. It comes from the strategy, or from [method act].
signal ordered(order: HuddleOrder)

const _AGENT_GROUP := &"huddle_agents"
const _OPTIONAL_PROPERTIES: Array[String] = ["is_dead", "is_busy", "is_unseen", "illegal_actions", "blocked_targets"]

## Its huddle. It may be left empty if there is only one in the tree.
@export var huddle: Huddle:
	set(value):
		huddle = value
		notify_property_list_changed()
		update_configuration_warnings()
## Which of the game's agents it is. If this is empty, it goes by the parent's name.
@export var agent_name := "":
	set(value):
		agent_name = value
		update_configuration_warnings()
## If the parent only draws a unit, and keeps the unit in a property: that property.
@export var body_property := "":
	set(value):
		body_property = value
		update_configuration_warnings()
## Where to read a feature instead: another property, such as [code]global_position[/code], or a
## node and its property, such as [code]Health:current[/code].
@export var properties: Dictionary[String, String] = {}:
	set(value):
		properties = value
		update_configuration_warnings()

var _game: HuddleGame
var _vocabulary: Dictionary


func _init() -> void:
	add_to_group(_AGENT_GROUP)


## Does something that the game decided, as [method Huddle.give_order] does. Call it from an
## enemy's brain, so that the enemy can be modelled.
func act(action: StringName, aim: Variant = null) -> HuddleOrder:
	if _get_huddle() == null:
		push_error("Huddle: the agent '%s' has no huddle: set its `huddle`" % get_agent_name())
		return null
	return _get_huddle().give_order(get_agent_name(), action, aim)


## Its name in the game's description.
func get_agent_name() -> StringName:
	return StringName(agent_name) if agent_name else get_parent().name


# Its huddle, or else the only one in the tree.
func _get_huddle() -> Huddle:
	if is_instance_valid(huddle):
		return huddle
	var huddles := get_tree().get_nodes_in_group(Huddle._GROUP) if is_inside_tree() else []
	return huddles[0] if huddles.size() == 1 else null


# What the huddle observes of it: a dictionary by property, or null while it has no body.
func _read_properties() -> Variant:
	var body: Variant = get_parent().get(body_property) if body_property else get_parent()
	if properties.is_empty() or not is_instance_valid(body):
		return body
	var values := {}
	for feature: String in _get_features() + _OPTIONAL_PROPERTIES:
		var source := _get_source(feature)
		var holder: Object = get_parent().get_node_or_null(source.get_slice(":", 0)) if ":" in source else body
		var property := source.substr(source.find(":") + 1)
		if holder != null and property.get_slice(":", 0) in holder:
			values[feature.replace(" ", "_")] = holder.get_indexed(property)
	return values


func _validate_property(property: Dictionary) -> void:
	if property.name == "agent_name":
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(_get_vocabulary().get("agents", {}).keys())


func _get_configuration_warnings() -> PackedStringArray:
	# A unit's own scene has no huddle until it is put in a level.
	if _get_huddle() == null:
		var has_several := get_tree().get_node_count_in_group(Huddle._GROUP) > 1
		return ["Set Huddle, since the scene has several."] if has_several else []
	var agents: Dictionary = _get_vocabulary().get("agents", {})
	if agents.is_empty():
		return []
	if not agents.has(get_agent_name()):
		return ["The game has no agent '%s'. It has %s." % [get_agent_name(), ", ".join(agents.keys())]]
	var warnings := PackedStringArray()
	for source: String in [body_property] if body_property else _get_features().map(_get_source):
		if not _is_readable(source):
			warnings.append("%s has no property `%s`." % [get_parent().name, source])
	return warnings


# In the editor, a script's variables that are not exported exist only in its list of properties.
func _is_readable(source: String) -> bool:
	var holder := get_parent().get_node_or_null(source.get_slice(":", 0)) if ":" in source else get_parent()
	if holder == null:
		return false
	var property := source.get_slice(":", 1) if ":" in source else source
	var script: Script = holder.get_script()
	var declared := script.get_script_property_list() if script != null else []
	return property in holder or declared.any(func(found: Dictionary) -> bool: return found.name == property)


func _get_source(feature: String) -> String:
	return properties.get(feature, feature.replace(" ", "_"))


func _get_features() -> Array:
	var vocabulary := _get_vocabulary()
	var agent: Dictionary = vocabulary.get("agents", {}).get(get_agent_name(), {})
	return vocabulary.classes[agent["class"]].features if agent else []


func _get_vocabulary() -> Dictionary:
	var game := _get_huddle().game if _get_huddle() != null else null
	if game != _game or Engine.is_editor_hint():
		_game = game
		_vocabulary = game._get_vocabulary() if game != null else {}
	return _vocabulary
