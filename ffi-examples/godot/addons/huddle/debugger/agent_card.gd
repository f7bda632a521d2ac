@tool
extends PanelContainer
## One agent's decision in one step: each of its SAPs, with why it did or did not fire.

const Widgets := preload("../widgets.gd")

const REASONS: Dictionary[String, String] = {
	"order": "it is the first in order that applies",
	"guard": "it is a guard, and its situation is near enough",
	"fallback": "nothing else fits",
	"commitment": "the agent is keeping at it",
	"nearest": "its situation is the nearest",
}
const RUNNER_UP_REASONS: Dictionary[String, String] = {
	"order": "it is the next in order that applies",
	"guard": "it is the next guard that is near enough",
	"fallback": "it is the fallback",
	"commitment": "the agent was keeping at it",
	"nearest": "its situation is the next nearest",
}

var _name: Label
var _order: Label
var _rows: VBoxContainer


class SapRow:
	extends VBoxContainer

	var text: Label
	var fires: Label
	var why: Label

	func _init() -> void:
		add_theme_constant_override(&"separation", 0)
		var line := Widgets.row(self)
		text = Widgets.paragraph(line, "", &"HuddleSmall")
		fires = Widgets.label(line, "", &"HuddleSmall")
		fires.size_flags_vertical = SIZE_SHRINK_BEGIN
		why = Widgets.paragraph(self, "", &"HuddleSmall")


func _init() -> void:
	theme_type_variation = &"HuddleCard"
	size_flags_horizontal = SIZE_EXPAND_FILL
	mouse_filter = MOUSE_FILTER_PASS
	var whole := Widgets.column(self)
	var heading := Widgets.row(whole)
	_name = Widgets.label(heading, "")
	_order = Widgets.widen(Widgets.label(heading, ""))
	_order.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	_order.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_rows = Widgets.column(whole)


## [param agent] is one of a snapshot's agents.
func show_agent(agent: Dictionary) -> void:
	name = agent.name
	tooltip_text = Widgets.sentence(agent.situation)
	_name.text = Widgets.sentence(agent.name)
	_name.add_theme_color_override(&"font_color", Widgets.color(self, &"party"))
	_order.text = agent.fired.get("order", "nothing applies") if agent.status == "ready" else agent.status
	if _rows.get_child_count() != agent.saps.size():
		Widgets.clear(_rows)
		for _sap: Dictionary in agent.saps:
			_rows.add_child(SapRow.new())
	for index: int in agent.saps.size():
		_show_sap(_rows.get_child(index), agent.saps[index], agent)


func _show_sap(row: SapRow, sap: Dictionary, agent: Dictionary) -> void:
	var ink := &"muted"
	var why := ""
	if agent.status in ["dead", "absent"]:
		pass
	elif agent.fired.get("index") == sap.index:
		ink = &"good"
		why = ("Fired: " if agent.status == "ready" else "Would fire: ") + _explain(agent.fired, REASONS)
	elif agent.runner_up.get("index") == sap.index:
		ink = &"hint"
		why = "Runner-up (%s): %s" % [agent.runner_up.order, _explain(agent.runner_up, RUNNER_UP_REASONS)]
	elif sap.passed_over:
		why = "Passed over: " + sap.passed_over
	row.text.text = "%s %d: %s" % ["Learned" if sap.learned else "Hint", sap.index + 1, sap.text]
	row.text.modulate.a = 0.6 if ink == &"muted" else 1.0
	row.fires.text = "%d×" % sap.fires
	row.why.text = why
	row.why.visible = not why.is_empty()
	row.why.add_theme_color_override(&"font_color", Widgets.color(self, ink))


func _explain(found: Dictionary, reasons: Dictionary[String, String]) -> String:
	if found.reason != "nearest":
		return reasons[found.reason]
	var words := "%s, %d%% away" % [reasons.nearest, roundi(100.0 * found.distance)]
	return words + ", mostly by " + found.shares[0].measure if found.distance > 0.0 else words
