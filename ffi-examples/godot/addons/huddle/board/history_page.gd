@tool
extends VBoxContainer
## Lists every strategy that was learned, the latest first, and goes back to one.

const Widgets := preload("../widgets.gd")

var _content := Widgets.scroll(self)


func show_huddle(huddle: Huddle) -> void:
	Widgets.clear(_content)
	var history := huddle.get_history()
	if history.is_empty():
		Widgets.paragraph(_content, "Each plan that is learned is kept here, to go back to.", &"HuddleMuted")
	for index in range(history.size() - 1, -1, -1):
		var attempt: Dictionary = history[index]
		var saps: Array = attempt.strategy.get_saps()
		var learned := saps.filter(func(sap: Dictionary) -> bool: return sap.learned).size()
		var card := Widgets.card(_content, "Plan%d" % (index + 1))
		var heading := Widgets.row(card)
		Widgets.paragraph(heading, "Plan %d" % (index + 1), &"HuddleTitle")
		var button := Widgets.button(
			heading, "In use" if attempt.in_use else "Go back to it", huddle.backtrack.bind(index)
		)
		button.disabled = attempt.in_use
		Widgets.paragraph(card, "Hints: %d. Learned rules: %d." % [saps.size() - learned, learned])
		Widgets.paragraph(
			card, "In simulation it won %d of %d." % [attempt.simulated_wins, attempt.simulated_games], &"HuddleMuted"
		)
