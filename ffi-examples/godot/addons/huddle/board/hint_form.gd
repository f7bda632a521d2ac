@tool
extends VBoxContainer
## Edits one hint, and reads it back in English. What it has no control for stays as it was.

signal changed
signal accepted(saps: Array)
signal cancelled
signal pick_requested(wants_place: bool, picked: Callable)

const AimEditor := preload("aim_editor.gd")
const ChoiceButton := preload("choice_button.gd")
const Choices := preload("choices.gd")
const ConditionEditor := preload("condition_editor.gd")
const Widgets := preload("../widgets.gd")

const EDITED_KEYS: Array[String] = ["agent", "class", "do", "if", "when", "approach", "in_order", "for"]

var _game: HuddleGame
var _choices: Choices
var _can_pick: bool
var _other_keys: Dictionary
var _who := ChoiceButton.new("Who", _on_owner_chosen)
var _action := ChoiceButton.new("Action", _on_action_chosen)
var _aim: AimEditor
var _aim_title: Label
var _conditions: VBoxContainer
var _approach: CheckBox
var _in_order: CheckBox
var _seconds: SpinBox
var _sentence: Label
var _accept: Button


func _init(game: HuddleGame, choices: Choices, sap: Dictionary, is_on_board: bool) -> void:
	name = "HintForm"
	size_flags_vertical = SIZE_EXPAND_FILL
	_game = game
	_choices = choices
	_can_pick = is_on_board
	_build(Widgets.scroll(self) if is_on_board else Widgets.column(self))
	_load(sap)
	changed.connect(_read_back)
	_read_back()


## The hint, or for everyone, one for each class.
func get_saps() -> Array:
	return _choices.expand(_who.value).map(_make_sap)


func _make_sap(whose: Dictionary) -> Dictionary:
	var sap := whose.merged({"do": _action.value}).merged(_aim.get_aim())
	for editor: ConditionEditor in _conditions.get_children():
		var part := editor.get_condition()
		if part:
			sap.get_or_add(part.key, []).append(part.condition)
	if _approach.visible and _approach.button_pressed:
		sap.approach = true
	if _in_order.button_pressed:
		sap.in_order = true
	if _seconds.value > 0.0:
		sap["for"] = _seconds.value
	return sap.merged(_other_keys)


func _build(body: VBoxContainer) -> void:
	var grid: GridContainer = Widgets.add(body, GridContainer.new())
	grid.columns = 2
	Widgets.label(grid, "Who", &"HuddleMuted")
	grid.add_child(_who)
	Widgets.label(grid, "Does", &"HuddleMuted")
	grid.add_child(_action)
	_aim_title = Widgets.label(grid, "Aim", &"HuddleMuted")
	_aim = Widgets.add(grid, AimEditor.new(_choices, _can_pick))
	_aim.changed.connect(changed.emit)
	_aim.pick_requested.connect(pick_requested.emit)

	var heading := Widgets.row(body)
	Widgets.widen(Widgets.label(heading, "Only if", &"HuddleMuted"))
	Widgets.button(heading, "Condition", _add_condition, &"add")
	_conditions = Widgets.column(body, "Conditions")

	_approach = _add_check_box(body, "Walk into range first")
	_in_order = _add_check_box(body, "Before the hints below it")
	var commitment := Widgets.row(body)
	Widgets.widen(Widgets.label(commitment, "Keep at it for", &"HuddleMuted"))
	_seconds = Widgets.number(commitment, "Seconds", changed.emit)
	_seconds.allow_lesser = false
	_seconds.suffix = "s"

	_sentence = Widgets.paragraph(Widgets.card(self), "")
	var buttons := Widgets.row(self)
	Widgets.widen(Widgets.button(buttons, "Cancel", cancelled.emit))
	_accept = Widgets.widen(Widgets.button(buttons, "Save hint", func() -> void: accepted.emit(get_saps())))
	_accept.theme_type_variation = &"HuddlePrimaryButton"


func _add_check_box(parent: Node, text: String) -> CheckBox:
	var box: CheckBox = Widgets.add(parent, CheckBox.new(), text)
	box.text = text
	box.toggled.connect(changed.emit.unbind(1))
	return box


func _load(sap: Dictionary) -> void:
	_other_keys = sap.duplicate()
	for key in EDITED_KEYS + AimEditor.KEYS:
		_other_keys.erase(key)
	var owners := _choices.owners()
	if sap.has("class"):
		owners[{"class": sap["class"]}] = "every " + sap["class"]
	_who.set_choices(owners)
	for key: String in ["agent", "class"]:
		if sap.has(key):
			_who.value = {key: sap[key]}
	_on_owner_chosen()
	if sap.has("do"):
		_action.value = sap["do"]
		_on_action_chosen()
	_aim.load_aim(sap)
	for key: String in ["if", "when"]:
		var parts: Variant = sap.get(key, [])
		for part: Dictionary in parts if parts is Array else [parts]:
			for subject: String in part:
				for measure: String in part[subject]:
					_add_condition().load_condition(key, subject, measure, part[subject][measure])
	_approach.button_pressed = sap.get("approach", false)
	_in_order.button_pressed = sap.get("in_order", false)
	_seconds.value = sap.get("for", 0.0)
	_seconds.get_parent().visible = not sap.has("until")


func _add_condition() -> ConditionEditor:
	var editor := ConditionEditor.new(_choices, _can_pick)
	_conditions.add_child(editor)
	editor.changed.connect(changed.emit)
	editor.pick_requested.connect(pick_requested.emit)
	changed.emit()
	return editor


func _on_owner_chosen() -> void:
	_action.set_choices(_choices.actions(_who.value))
	_on_action_chosen()


func _on_action_chosen() -> void:
	var aim := _choices.aim_of(_action.value)
	var can_move: bool = "move" in _choices.actions(_who.value).keys().map(_choices.aim_of)
	_aim.visible = aim != "nothing"
	_aim_title.visible = _aim.visible
	_approach.visible = can_move and aim not in ["nothing", "move"]
	_aim.set_kind(aim)


func _read_back() -> void:
	var error := ""
	for each: Dictionary in get_saps():
		error = error if error else _game._check_sap(each)
	var sap: Dictionary = get_saps()[0]
	_accept.disabled = not error.is_empty()
	_sentence.theme_type_variation = &"HuddleWarning" if error else &""
	_sentence.text = Widgets.sentence(error if error else "%s: %s" % [_who.text, _game._describe_sap(sap)]) + "."
