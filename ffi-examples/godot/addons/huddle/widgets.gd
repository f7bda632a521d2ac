@tool
extends RefCounted
## The small controls that the board, the debugger and the inspectors are made of.

## For a theme that has no colours of the type [code]Huddle[/code].
const COLORS: Dictionary[StringName, Color] = {
	&"party": Color("6cb6ff"),
	&"enemy": Color("ff7a6b"),
	&"neutral": Color("b8bfcc"),
	&"hint": Color("f2b84b"),
	&"learned": Color("b99cff"),
	&"good": Color("74d99f"),
	&"bad": Color("ff7a6b"),
	&"muted": Color("8f99ad"),
	&"map": Color("10131b"),
}

## SVG paths, which need no import and are sharp at any scale.
const ICONS: Dictionary[StringName, String] = {
	&"up": "M3 10l5-5 5 5",
	&"down": "M3 6l5 5 5-5",
	&"edit": "M3 13l1-4 7-7 3 3-7 7z",
	&"remove": "M4 4l8 8m0-8-8 8",
	&"add": "M8 3v10M3 8h10",
	&"pick": "M8 1v4m0 6v4M1 8h4m6 0h4M8 3.500a4.500 4.500 0 1 0 .01 0",
	&"play": "M5 3l8 5-8 5z",
	&"pause": "M5 3v10m6-10v10",
	&"undo": "M6 2L2 6l4 4M2 6h8a4 4 0 0 1 0 8H7",
}
const ICON_SVG := (
	'<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"><path d="%s" fill="none"'
	+ ' stroke="#fff" stroke-width="1.7" stroke-linecap="round" stroke-linejoin="round"/></svg>'
)


static func color(control: Control, name: StringName) -> Color:
	return control.get_theme_color(name, &"Huddle") if control.has_theme_color(name, &"Huddle") else COLORS[name]


static func icon(name: StringName) -> Texture2D:
	return DPITexture.create_from_string(ICON_SVG % ICONS[name])


static func add(parent: Node, control: Control, name := "") -> Control:
	if name:
		control.name = name
	parent.add_child(control)
	return control


static func row(parent: Node, name := "") -> HBoxContainer:
	return add(parent, HBoxContainer.new(), name)


static func column(parent: Node, name := "") -> VBoxContainer:
	return add(parent, widen(VBoxContainer.new()), name)


## Returns the column inside it.
static func card(parent: Node, name := "") -> VBoxContainer:
	var panel := add(parent, PanelContainer.new(), name)
	panel.theme_type_variation = &"HuddleCard"
	return column(panel)


## Returns the column inside it.
static func scroll(parent: Node, name := "") -> VBoxContainer:
	var container: ScrollContainer = add(parent, ScrollContainer.new(), name)
	container.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	container.size_flags_vertical = Control.SIZE_EXPAND_FILL
	container.follow_focus = true
	return column(container)


static func label(parent: Node, text: String, variation := &"") -> Label:
	var made := Label.new()
	made.text = text
	made.theme_type_variation = variation
	return add(parent, made)


static func paragraph(parent: Node, text: String, variation := &"") -> Label:
	var made := label(parent, text, variation)
	made.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	return widen(made)


static func button(parent: Node, text: String, pressed: Callable, icon_name := &"") -> Button:
	var made := Button.new()
	made.text = text
	made.icon = icon(icon_name) if icon_name else null
	made.pressed.connect(pressed)
	return add(parent, made, text)


static func icon_button(parent: Node, icon_name: StringName, tooltip: String, pressed: Callable) -> Button:
	var made := button(parent, "", pressed, icon_name)
	made.name = tooltip
	made.tooltip_text = tooltip
	made.accessibility_name = tooltip
	made.theme_type_variation = &"HuddleIconButton"
	return made


## It does not round, so that opening a hint cannot change it.
static func number(parent: Node, name: String, changed: Callable) -> SpinBox:
	var made := SpinBox.new()
	made.step = 0.0
	made.custom_arrow_step = 1.0
	made.allow_greater = true
	made.allow_lesser = true
	made.select_all_on_focus = true
	made.accessibility_name = name
	made.value_changed.connect(changed.unbind(1))
	return add(parent, widen(made), name)


static func widen(control: Control) -> Control:
	control.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	return control


static func clear(parent: Node) -> void:
	for child in parent.get_children():
		parent.remove_child(child)
		child.queue_free()


static func sentence(text: String) -> String:
	return text.left(1).to_upper() + text.substr(1)
