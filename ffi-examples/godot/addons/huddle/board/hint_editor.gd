@tool
extends VBoxContainer
## A strategy's list of hints, which gives way to a form while one is edited. The board and the
## inspector both use it.

## The list or the form has changed.
signal changed
signal pick_requested(wants_place: bool, picked: Callable)

const Choices := preload("choices.gd")
const HintForm := preload("hint_form.gd")
const Widgets := preload("../widgets.gd")

const NEW_HINT := -1

## The open form, or null.
var form: HintForm
## The hint that the form edits.
var edited_index := NEW_HINT

var _is_on_board: bool
var _strategy: HuddleStrategy
var _choices: Choices
var _overview: VBoxContainer
var _cards: VBoxContainer
var _add: Button
var _undo: Button
## The strategy's text as it is shown, and as it was before each change.
var _json := ""
var _earlier_json: Array[String] = []


func _init(is_on_board: bool) -> void:
	_is_on_board = is_on_board
	_overview = Widgets.column(self)
	_overview.size_flags_vertical = SIZE_EXPAND_FILL
	_cards = Widgets.scroll(_overview) if is_on_board else Widgets.column(_overview)
	_cards.name = "Cards"
	var buttons := Widgets.row(_overview)
	_add = Widgets.widen(Widgets.button(buttons, "Add a hint", edit.bind({}), &"add"))
	_undo = Widgets.button(buttons, "Undo", _take_back, &"undo")
	# The inspector has the editor's own undo.
	_undo.visible = is_on_board


## [param faults] are those of [method HuddleStrategy.check_hints].
func show_hints(strategy: HuddleStrategy, choices: Choices, faults: Array) -> void:
	if strategy != _strategy or strategy.json != _json:
		close_form()
		if strategy == _strategy:
			_earlier_json.append(_json)
		else:
			_earlier_json.clear()
	_strategy = strategy
	_json = strategy.json
	_choices = choices
	_undo.disabled = _earlier_json.is_empty()
	_add.disabled = not strategy.get_error().is_empty() or choices.owners().is_empty()
	Widgets.clear(_cards)
	var saps := strategy.get_saps()
	for index in saps.size():
		var card := _add_card(index, saps[index], saps.size())
		for fault: Dictionary in faults:
			if fault.index == index:
				Widgets.paragraph(card, fault.message, &"HuddleWarning")
	if strategy.get_error():
		Widgets.paragraph(_cards, Widgets.sentence(strategy.get_error()), &"HuddleWarning")
	elif saps.is_empty():
		Widgets.paragraph(_cards, "There are no hints yet. A hint says who does what, and when.", &"HuddleMuted")
	changed.emit()


## Opens the form on a hint, or on as much of one as is given.
func edit(sap: Dictionary, index := NEW_HINT) -> void:
	close_form()
	edited_index = index
	form = HintForm.new(_strategy.game, _choices, sap, _is_on_board)
	form.changed.connect(changed.emit)
	form.pick_requested.connect(pick_requested.emit)
	form.accepted.connect(_on_accepted)
	form.cancelled.connect(close_form)
	add_child(form)
	_overview.hide()
	changed.emit()


func close_form() -> void:
	if form == null:
		return
	remove_child(form)
	form.queue_free()
	form = null
	_overview.show()
	changed.emit()


func _add_card(index: int, sap: Dictionary, count: int) -> VBoxContainer:
	var card := Widgets.card(_cards, "Hint%d" % (index + 1))
	var heading := Widgets.row(card)
	var title := "%d  %s" % [index + 1, Widgets.sentence(sap.owner)]
	Widgets.paragraph(heading, title, &"HuddleLearned" if sap.learned else &"HuddleHint")
	Widgets.icon_button(heading, &"up", "Move up", _move.bind(index, index - 1)).disabled = index == 0
	Widgets.icon_button(heading, &"down", "Move down", _move.bind(index, index + 1)).disabled = index == count - 1
	Widgets.icon_button(heading, &"edit", "Edit", edit.bind(sap.sap, index))
	Widgets.icon_button(heading, &"remove", "Remove", func() -> void: _strategy.remove_sap(index))
	Widgets.paragraph(card, Widgets.sentence(sap.text) + ".")
	return card


func _move(from: int, to: int) -> void:
	_strategy.move_sap(from, to)


func _on_accepted(saps: Array) -> void:
	if edited_index != NEW_HINT:
		_strategy.replace_sap(edited_index, saps.pop_front())
	for sap: Dictionary in saps:
		_strategy.add_sap(sap)
	close_form()


func _take_back() -> void:
	_json = _earlier_json.pop_back()
	_strategy.json = _json
