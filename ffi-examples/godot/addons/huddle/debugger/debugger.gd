@tool
@icon("../icons/agent.svg")
class_name HuddleDebugger
extends PanelContainer
## Shows why each party member does what it does.
##
## For each agent it gives the SAP that fired, the runner-up, why the others did not, and fire
## counts. It keeps the latest steps to scrub through. Instantiate [code]debugger.tscn[/code] in a
## game, and set [member huddle]. The editor's Debugger panel has the same view as its Huddle tab.

const _AgentCard := preload("agent_card.gd")
const _Widgets := preload("../widgets.gd")

const _MOST_SNAPSHOTS := 1200
const _CARD_WIDTH := 340.0

## The huddle that it watches.
@export var huddle: Huddle:
	set(value):
		if is_instance_valid(huddle):
			huddle._decided.disconnect(_add_snapshot)
		huddle = value
		if huddle != null:
			huddle._decided.connect(_add_snapshot)

var _snapshots: Array[Dictionary] = []
var _live := CheckBox.new()
var _slider := HSlider.new()
var _clock: Label
var _empty: Label
var _cards := GridContainer.new()


func _init() -> void:
	var whole := _Widgets.column(self)
	var controls := _Widgets.row(whole)
	_live.text = "Live"
	_live.button_pressed = true
	_live.toggled.connect(_show_snapshot.unbind(1))
	_Widgets.add(controls, _live, "Live")
	_slider.max_value = 0.0
	_slider.size_flags_vertical = SIZE_SHRINK_CENTER
	_slider.accessibility_name = "Step"
	_slider.value_changed.connect(_on_scrubbed.unbind(1))
	_Widgets.add(controls, _Widgets.widen(_slider), "Step")
	_clock = _Widgets.label(controls, "", &"HuddleMuted")
	_empty = _Widgets.paragraph(whole, "Each decision of the party shows here during a fight.", &"HuddleMuted")
	_Widgets.add(_Widgets.scroll(whole), _cards, "Agents")
	resized.connect(_show_snapshot)
	visibility_changed.connect(_show_snapshot)


func _add_snapshot(snapshot: Dictionary) -> void:
	if not _snapshots.is_empty() and snapshot.step <= _snapshots.back().step:
		_snapshots.clear()
		_live.set_pressed_no_signal(true)
	_snapshots.append(snapshot)
	_slider.set_block_signals(true)
	if _snapshots.size() > _MOST_SNAPSHOTS:
		_snapshots.pop_front()
		_slider.value -= 1.0
	_slider.max_value = _snapshots.size() - 1
	_slider.set_block_signals(false)
	if _live.button_pressed:
		_show_snapshot()


func _on_scrubbed() -> void:
	_live.set_pressed_no_signal(false)
	_show_snapshot()


func _show_snapshot() -> void:
	if _snapshots.is_empty() or not is_visible_in_tree():
		return
	if _live.button_pressed:
		_slider.set_value_no_signal(_slider.max_value)
	var snapshot := _snapshots[int(_slider.value)]
	var agents: Array = snapshot.agents
	_empty.hide()
	_clock.text = "step %d, %.1f s" % [snapshot.step, snapshot.seconds]
	if _cards.get_child_count() != agents.size():
		_Widgets.clear(_cards)
		for _agent: Dictionary in agents:
			_cards.add_child(_AgentCard.new())
	_cards.columns = maxi(mini(int(size.x / (_CARD_WIDTH * get_theme_default_base_scale())), agents.size()), 1)
	for index in agents.size():
		_cards.get_child(index).show_agent(agents[index])
