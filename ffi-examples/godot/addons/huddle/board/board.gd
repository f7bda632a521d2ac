@tool
@icon("../icons/strategy.svg")
class_name HuddleBoard
extends Control
## The screen on which the player coaches: hints, learning, the verdict and the history.
##
## Instantiate [code]board.tscn[/code] over the game, and set [member huddle]. All that it offers
## comes from the game's description and from what the player has seen. Its look is its
## [member Control.theme].

## The player pressed Fight.
signal fight_requested
## The timeline shows this frame of a fight or a preview, as [method HuddleTrace.get_frame] gives
## it. A game can pose its own figures by it.
signal frame_shown(frame: Dictionary)

enum _Page { HINTS, PLAN, HISTORY }

const _Choices := preload("choices.gd")
const _Field := preload("field.gd")
const _HintEditor := preload("hint_editor.gd")
const _HistoryPage := preload("history_page.gd")
const _PlanPage := preload("plan_page.gd")
const _Timeline := preload("timeline.gd")
const _Widgets := preload("../widgets.gd")

## The huddle that it edits.
@export var huddle: Huddle:
	set = _set_huddle
## Where units and places are picked: the [Node2D] whose coordinates the positions are in, or the
## [Camera3D] that looks at them. Without it, the board draws a map.
@export var view: Node:
	set(value):
		view = value
		_queue_refresh()
## Whether it marks the agents over the view. Turn it off if the game follows [signal frame_shown].
@export var draws_agents := true:
	set(value):
		draws_agents = value
		_field.draws_agents = value
## How near to a unit's position a click must be to pick it.
@export_range(4.0, 200.0, 1.0, "suffix:px") var pick_radius := 30.0:
	set(value):
		pick_radius = value
		_field.pick_radius = value
## The width of the panel on the right.
@export_range(320.0, 800.0, 1.0, "suffix:px") var panel_width := 420.0:
	set(value):
		panel_width = value
		_panel.custom_minimum_size.x = value

var _field := _Field.new()
var _timeline := _Timeline.new()
var _panel := PanelContainer.new()
var _tabs := TabContainer.new()
var _hints := _HintEditor.new(true)
var _plan := _PlanPage.new()
var _history := _HistoryPage.new()
var _error: Label
var _buttons: HBoxContainer
var _learn: Button
var _fight: Button
var _choices: _Choices
var _is_refresh_queued := false
var _are_traces_stale := true


func _init() -> void:
	var halves := _Widgets.row(self)
	halves.set_anchors_preset(PRESET_FULL_RECT)
	halves.add_theme_constant_override(&"separation", 0)
	var stage := _Widgets.column(halves)
	stage.add_theme_constant_override(&"separation", 0)
	_Widgets.add(stage, _field, "Field").size_flags_vertical = SIZE_EXPAND_FILL
	_Widgets.add(stage, _timeline, "Timeline")
	_panel.theme_type_variation = &"HuddlePanel"
	_panel.custom_minimum_size.x = panel_width
	var side := _Widgets.column(_Widgets.add(halves, _panel))
	_Widgets.add(side, _tabs, "Tabs").size_flags_vertical = SIZE_EXPAND_FILL
	_Widgets.add(_tabs, _hints, "Hints")
	_Widgets.add(_tabs, _plan, "Plan")
	_Widgets.add(_tabs, _history, "History")
	_error = _Widgets.paragraph(side, "", &"HuddleWarning")
	_error.hide()
	_buttons = _Widgets.row(side)
	_learn = _Widgets.widen(_Widgets.button(_buttons, "Learn", _on_learn_pressed))
	_fight = _Widgets.widen(_Widgets.button(_buttons, "Fight", fight_requested.emit))

	_field.drawn.connect(_on_drawn)
	_timeline.frame_shown.connect(_on_frame_shown)
	_hints.changed.connect(_on_editor_changed)
	_hints.pick_requested.connect(_field.pick)
	_tabs.tab_changed.connect(_queue_refresh.unbind(1))
	_plan.preview_requested.connect(_play_preview)
	_plan.shortfall_requested.connect(_coach_shortfall)
	visibility_changed.connect(_on_traces_changed)
	tree_entered.connect(_queue_refresh)


func _get_configuration_warnings() -> PackedStringArray:
	if huddle == null and owner != null:
		return ["Set Huddle to the node that it edits."]
	if view != null and view is not CanvasItem and view is not Camera3D:
		return ["View must be a Node2D or a Camera3D."]
	return []


func _set_huddle(value: Huddle) -> void:
	if is_instance_valid(huddle):
		huddle.changed.disconnect(_queue_refresh)
		huddle._traces_changed.disconnect(_on_traces_changed)
		huddle.learning_progressed.disconnect(_plan.show_progress)
		huddle.failed.disconnect(_show_error)
	huddle = value
	if huddle != null:
		huddle.changed.connect(_queue_refresh)
		huddle._traces_changed.connect(_on_traces_changed)
		huddle.learning_progressed.connect(_plan.show_progress)
		huddle.failed.connect(_show_error)
	_on_traces_changed()


func _on_traces_changed() -> void:
	_are_traces_stale = true
	_queue_refresh()


# A change often comes from one of the buttons that a refresh replaces.
func _queue_refresh() -> void:
	update_configuration_warnings()
	if not _is_refresh_queued:
		_is_refresh_queued = true
		_refresh.call_deferred()


func _refresh() -> void:
	_is_refresh_queued = false
	if not is_visible_in_tree() or not is_instance_valid(huddle) or huddle._state == null:
		return
	_choices = _Choices.new(huddle._state.get_known_vocabulary())
	_field.set_up(_choices, view)
	var fights := huddle.get_traces()
	if _are_traces_stale:
		_are_traces_stale = false
		_timeline.step_seconds = _choices.vocabulary.step_seconds
		_timeline.set_traces(fights, huddle._report.preview if huddle._report != null else null)
	if huddle.is_learning():
		_tabs.current_tab = _Page.PLAN
	for page: _Page in [_Page.HINTS, _Page.HISTORY]:
		_tabs.set_tab_disabled(page, huddle.is_learning())
	match _tabs.current_tab:
		_Page.HINTS:
			_show_hints()
		_Page.PLAN:
			_plan.show_huddle(huddle)
		_Page.HISTORY:
			_history.show_huddle(huddle)
	var has_plan := huddle.get_history().any(func(attempt: Dictionary) -> bool: return attempt.in_use)
	_learn.disabled = huddle.is_learning() or fights.is_empty()
	_learn.tooltip_text = "Fight once first, to see the enemies." if fights.is_empty() else ""
	_learn.theme_type_variation = &"" if has_plan else &"HuddlePrimaryButton"
	_fight.disabled = huddle.is_learning()
	_fight.theme_type_variation = &"HuddlePrimaryButton" if has_plan else &""
	_on_editor_changed()


func _show_hints() -> void:
	_hints.show_hints(huddle.hints, _choices, huddle._state.check_hints(huddle.hints))


func _on_editor_changed() -> void:
	var is_editing := _hints.form != null and _tabs.current_tab == _Page.HINTS
	_buttons.visible = not is_editing
	_field.cancel_pick()
	_field.hints.clear()
	var saps := huddle.hints.get_saps() if _tabs.current_tab == _Page.HINTS else []
	for index in saps.size():
		if not is_editing or index != _hints.edited_index:
			_field.hints[index + 1] = saps[index].sap
	_field.drafts = _hints.form.get_saps() if is_editing else []


func _on_drawn(agent: String, aim: Variant) -> void:
	_edit_new_hint(_choices.suggest(agent, aim))


func _edit_new_hint(sap: Dictionary) -> void:
	if not huddle.is_learning():
		_tabs.current_tab = _Page.HINTS
		_show_hints()
		_hints.edit(sap)


func _on_frame_shown(frame: Dictionary) -> void:
	_field.frame = frame
	frame_shown.emit(frame)


func _on_learn_pressed() -> void:
	_error.hide()
	huddle.learn()


func _play_preview() -> void:
	_timeline.show_trace(huddle._report.preview, 0)
	_timeline.set_playing(true)


func _coach_shortfall() -> void:
	_timeline.show_trace(huddle._report.preview, huddle._report.shortfall.step)
	_edit_new_hint({"agent": huddle._report.shortfall.agent})


func _show_error(message: String) -> void:
	_error.text = _Widgets.sentence(message)
	_error.show()
