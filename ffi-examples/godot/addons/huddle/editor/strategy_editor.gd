@tool
extends VBoxContainer
## The board's list and form in the inspector. It edits a copy, and hands each change to the editor's
## undo history.

const Choices := preload("../board/choices.gd")
const HintEditor := preload("../board/hint_editor.gd")
const Widgets := preload("../widgets.gd")

var _strategy: HuddleStrategy
var _copy := HuddleStrategy.new()
var _hints := HintEditor.new(false)
var _error := Widgets.paragraph(self, "")


func _init(strategy: HuddleStrategy) -> void:
	_strategy = strategy
	add_child(_hints)
	strategy.changed.connect(_refresh, CONNECT_DEFERRED)
	_copy.changed.connect(_commit, CONNECT_DEFERRED)
	_refresh()


func _refresh() -> void:
	_error.text = Widgets.sentence(_strategy.get_error())
	_error.visible = not _error.text.is_empty()
	_hints.visible = not _error.visible
	_copy.set_block_signals(true)
	_copy.game = _strategy.game
	_copy.json = _strategy.json
	_copy.set_block_signals(false)
	if _hints.visible:
		_hints.show_hints(_copy, Choices.new(_copy.game._get_vocabulary()), _copy.check_hints())


func _commit() -> void:
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Edit hints", UndoRedo.MERGE_DISABLE, _strategy)
	history.add_do_property(_strategy, &"json", _copy.json)
	history.add_undo_property(_strategy, &"json", _strategy.json)
	history.commit_action()
