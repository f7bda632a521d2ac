@tool
extends VBoxContainer
## Edits a game's description in the inspector, and checks it at each key.

const Widgets := preload("../widgets.gd")

const TEMPLATE := """{
  "step_seconds": 0.25,
  "health": "health",
  "features": [
    { "name": "position", "type": "position", "min": [0, 0], "max": [1152, 648] },
    { "name": "health", "type": "scalar", "min": 0, "max": 100 }
  ],
  "actions": [
    { "name": "walk", "aim": "move", "stride": 40 },
    { "name": "hit", "aim": "enemy", "range": 50 }
  ],
  "classes": [{ "name": "fighter", "features": ["position", "health"], "actions": ["walk", "hit"] }],
  "agents": [
    { "name": "hero", "class": "fighter", "side": "party" },
    { "name": "orc", "class": "fighter", "side": "enemy" }
  ]
}
"""

var _game: HuddleGame
var _code := CodeEdit.new()
var _verdict: Label
var _save: Button
var _dialog := EditorFileDialog.new()


func _init(game: HuddleGame) -> void:
	_game = game
	_code.custom_minimum_size.y = 320.0 * EditorInterface.get_editor_scale()
	_code.gutters_draw_line_numbers = true
	_code.indent_use_spaces = true
	_code.indent_size = 2
	_code.syntax_highlighter = _make_highlighter()
	_code.text_changed.connect(_check)
	Widgets.add(self, _code, "Description")
	_verdict = Widgets.paragraph(self, "")
	_save = Widgets.button(self, "Save the description", _on_save_pressed)
	_save.disabled = true
	_dialog.add_filter("*.json", "A game's description")
	_dialog.file_selected.connect(_write)
	add_child(_dialog)


func _ready() -> void:
	_game.changed.connect(_read, CONNECT_DEFERRED)
	_game._reload()


## The inspector is rebuilt without warning, which must not lose what was typed.
func _exit_tree() -> void:
	if _has_file() and not _save.disabled:
		_write(_game.file)


func _has_file() -> bool:
	return FileAccess.file_exists(_game.file)


func _read() -> void:
	var text := FileAccess.get_file_as_string(_game.file) if _has_file() else TEMPLATE
	if _code.text != text:
		_code.text = text
	_code.tag_saved_version()
	_check()


func _check() -> void:
	var error := HuddleGame._check_json(_code.text)
	_verdict.text = Widgets.sentence(error) if error else "The description is sound."
	_verdict.add_theme_color_override(&"font_color", Widgets.color(self, &"bad" if error else &"good"))
	_save.disabled = _has_file() and _code.get_version() == _code.get_saved_version()


func _on_save_pressed() -> void:
	if _has_file():
		_write(_game.file)
	else:
		_dialog.popup_file_dialog()


func _write(path: String) -> void:
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null or not file.store_string(_code.text):
		push_error("Huddle: %s cannot be written: %s" % [path, error_string(FileAccess.get_open_error())])
		return
	file.close()
	EditorInterface.get_resource_filesystem().update_file(ResourceUID.ensure_path(path))
	if path != _game.file:
		EditorInterface.set_object_edited(_game, true)
	_game.file = path


func _make_highlighter() -> CodeHighlighter:
	var settings := EditorInterface.get_editor_settings()
	var highlighter := CodeHighlighter.new()
	highlighter.number_color = settings.get_setting("text_editor/theme/highlighting/number_color")
	highlighter.symbol_color = settings.get_setting("text_editor/theme/highlighting/symbol_color")
	highlighter.add_color_region('"', '"', settings.get_setting("text_editor/theme/highlighting/string_color"))
	return highlighter
