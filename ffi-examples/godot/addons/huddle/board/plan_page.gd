@tool
extends VBoxContainer
## Shows learning as it goes, and then the verdict and the SAPs of the strategy in use.

signal preview_requested
signal shortfall_requested

const Widgets := preload("../widgets.gd")

const STAGES: Dictionary[String, String] = {
	"modelling": "Studying the enemies",
	"searching": "Looking for a way to win",
	"improving": "Making the win safer",
	"pruning": "Dropping what is not needed",
	"reporting": "Testing the plan",
	"done": "Done",
}
const VERDICTS: Dictionary[String, String] = {
	"trust": "Trust it", "doubt": "It may work", "unlikely": "It is unlikely to work"
}
const VERDICT_COLORS: Dictionary[String, StringName] = {"trust": &"good", "doubt": &"hint", "unlikely": &"bad"}

var _content := Widgets.scroll(self)
var _stage: Label
var _bar: ProgressBar
var _tally: Label


func show_huddle(huddle: Huddle) -> void:
	Widgets.clear(_content)
	_stage = null
	if huddle.is_learning():
		_add_progress(huddle)
	elif not huddle.get_history().any(func(attempt: Dictionary) -> bool: return attempt.in_use):
		Widgets.paragraph(
			_content, "The party follows the hints alone. Press Learn to fill in the rest.", &"HuddleMuted"
		)
	elif huddle._report == null:
		_add_saps(huddle.get_strategy().get_saps())
	else:
		_add_verdict(huddle._report)
		_add_saps(huddle._report.saps)


func show_progress(progress: Dictionary) -> void:
	if _stage == null:
		return
	_stage.text = STAGES[progress.stage]
	_bar.value = progress.fraction
	_tally.text = "%d fights simulated" % progress.rollouts
	if progress.games > 0:
		_tally.text += ". The best plan won %d of its %d." % [progress.wins, progress.games]


func _add_progress(huddle: Huddle) -> void:
	var card := Widgets.card(_content, "Progress")
	_stage = Widgets.label(card, STAGES.modelling, &"HuddleTitle")
	_bar = _add_bar(card, 0.0)
	_tally = Widgets.paragraph(card, "", &"HuddleMuted")
	var buttons := Widgets.row(card)
	Widgets.widen(Widgets.button(buttons, "Stop", huddle.cancel_learning))
	Widgets.widen(Widgets.button(buttons, "Use the best so far", huddle.wrap_up))


func _add_verdict(report: HuddleReport) -> void:
	var card := Widgets.card(_content, "Verdict")
	var heading := Widgets.row(card)
	var title := Widgets.paragraph(heading, VERDICTS[report.verdict], &"HuddleTitle")
	title.add_theme_color_override(&"font_color", Widgets.color(self, VERDICT_COLORS[report.verdict]))
	Widgets.label(heading, "forecast %d%%" % roundi(100.0 * report.forecast), &"HuddleMuted")
	_add_bar(card, report.forecast)
	Widgets.paragraph(card, report.advice)
	Widgets.paragraph(
		card, "In simulation it won %d of %d." % [report.simulated_wins, report.simulated_games], &"HuddleMuted"
	)
	var buttons := Widgets.row(card)
	Widgets.widen(Widgets.button(buttons, "Preview", preview_requested.emit, &"play"))
	if report.shortfall:
		Widgets.widen(Widgets.button(buttons, "Coach where it fails", shortfall_requested.emit, &"edit"))


## What was learned comes first, since it is the news.
func _add_saps(saps: Array) -> void:
	for learned: bool in [true, false]:
		for sap: Dictionary in saps:
			if sap.learned != learned:
				continue
			var card := Widgets.card(_content)
			var heading := Widgets.row(card)
			Widgets.paragraph(heading, Widgets.sentence(sap.owner), &"HuddleLearned" if learned else &"HuddleHint")
			var origin := "learned" if learned else "your hint"
			Widgets.label(
				heading, "%s, fired %d times" % [origin, sap.fires] if sap.has("fires") else origin, &"HuddleMuted"
			)
			Widgets.paragraph(card, Widgets.sentence(sap.text) + ".")
			if sap.get("concern"):
				Widgets.paragraph(card, sap.concern, &"HuddleWarning")


func _add_bar(parent: Node, share: float) -> ProgressBar:
	var bar := ProgressBar.new()
	bar.max_value = 1.0
	bar.step = 0.001
	bar.value = share
	bar.show_percentage = false
	bar.custom_minimum_size.y = 6.0
	return Widgets.add(parent, bar)
