@tool
extends PanelContainer
## One condition of a hint: a test under its "if", or a fact of the situation under its "when".

signal changed
signal pick_requested(wants_place: bool, picked: Callable)

const ChoiceButton := preload("choice_button.gd")
const Choices := preload("choices.gd")
const Widgets := preload("../widgets.gd")

const NUMBER_RELATIONS := {"at_most": "is at most", "at_least": "is at least", "is": "is exactly", "about": "is about"}
const NAME_RELATIONS := {"is": "is", "not": "is not", "about": "is usually"}

var _choices: Choices
var _subject := ChoiceButton.new("Subject", _on_subject_chosen)
var _measure := ChoiceButton.new("Measure", _on_measure_chosen)
var _relation := ChoiceButton.new("Relation", changed.emit)
var _named_value := ChoiceButton.new("Value", changed.emit)
var _number: SpinBox
var _controls: VBoxContainer
## A condition that these controls cannot show, which is kept as it was written.
var _as_written := {}


func _init(choices: Choices, can_pick: bool) -> void:
	_choices = choices
	theme_type_variation = &"HuddleCard"
	var whole := Widgets.row(self)
	_controls = Widgets.column(whole)
	var about := Widgets.row(_controls)
	about.add_child(_subject)
	Widgets.icon_button(about, &"pick", "Pick a unit", pick_requested.emit.bind(false, _on_picked)).visible = can_pick
	about.add_child(_measure)
	var comparison := Widgets.row(_controls)
	comparison.add_child(_relation)
	comparison.add_child(_named_value)
	_number = Widgets.number(comparison, "Number", changed.emit)
	Widgets.icon_button(whole, &"remove", "Remove the condition", _remove).size_flags_vertical = SIZE_SHRINK_BEGIN

	var subjects := {"me": "me"}.merged(choices.subjects()).merged(choices.groups())
	subjects["world"] = "the world"
	_subject.set_choices(subjects)
	_on_subject_chosen()


## [param key] is "if" or "when", and [param form] is what stands under the measure.
func load_condition(key: String, subject: String, measure: String, form: Variant) -> void:
	_subject.value = subject
	_on_subject_chosen()
	_measure.value = measure
	_on_measure_chosen()
	var relation := "about" if key == "when" else "is"
	var value: Variant = form
	if form is Dictionary and form.size() == 1:
		relation = form.keys()[0]
		value = form[relation]
	if _number.visible and value is float and NUMBER_RELATIONS.has(relation):
		_number.set_value_no_signal(value)
	elif _named_value.visible and (value is String or value is bool) and NAME_RELATIONS.has(relation):
		_named_value.value = value
	else:
		_as_written = {"key": key, "condition": {subject: {measure: form}}}
		for control in _controls.get_children():
			control.hide()
		Widgets.paragraph(_controls, "%s: %s %s" % [subject, measure, JSON.stringify(form)])
		return
	_relation.value = relation


## The "key" of a hint that it goes under, and the "condition" itself. Empty if nothing is chosen.
func get_condition() -> Dictionary:
	if _as_written or _measure.value == null:
		return _as_written
	var relation: String = _relation.value
	var value: Variant = _number.value if _number.visible else _named_value.value
	var form: Variant = value if relation in ["is", "about"] else {relation: value}
	return {"key": "when" if relation == "about" else "if", "condition": {_subject.value: {_measure.value: form}}}


func _on_subject_chosen() -> void:
	_measure.set_choices(_choices.measures(_subject.value))
	_on_measure_chosen()


func _on_measure_chosen() -> void:
	var measure := _choices.describe_measure(str(_measure.value))
	_number.visible = measure.type == "scalar"
	_named_value.visible = measure.type in ["flag", "category"]
	_relation.set_choices(NUMBER_RELATIONS if _number.visible else NAME_RELATIONS)
	if _number.visible:
		var span: float = measure.max - measure.min
		_number.custom_arrow_step = pow(10.0, floorf(log(span / 4.0) / log(10.0)))
		_number.set_value_no_signal(snappedf(measure.min + span / 2.0, _number.custom_arrow_step))
	var values := {true: "on", false: "off"} if measure.type == "flag" else {}
	for value: String in measure.get("values", []):
		values[value] = value
	_named_value.set_choices(values)
	changed.emit()


func _on_picked(agent: String) -> void:
	_subject.value = _choices.subject_of(agent)
	_on_subject_chosen()


func _remove() -> void:
	get_parent().remove_child(self)
	queue_free()
	changed.emit()
