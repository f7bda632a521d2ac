@tool
extends OptionButton
## A drop-down list of values. A value that it does not offer is added when it is set, so that a
## hint written by hand survives editing.

var value: Variant:
	get:
		return get_item_metadata(selected) if selected >= 0 else null
	set(wanted):
		if _find(wanted) < 0:
			_offer(wanted, str(wanted))
		select(_find(wanted))


func _init(title: String, changed: Callable) -> void:
	name = title
	accessibility_name = title
	fit_to_longest_item = false
	text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	size_flags_horizontal = Control.SIZE_EXPAND_FILL
	item_selected.connect(changed.unbind(1))


## Takes labels by value. It keeps its value if that is still offered, and otherwise takes the first.
func set_choices(labels: Dictionary) -> void:
	var before: Variant = value
	var had_value := selected >= 0
	clear()
	for choice: Variant in labels:
		_offer(choice, labels[choice])
	if item_count > 0:
		select(maxi(_find(before), 0) if had_value else 0)


func _offer(choice: Variant, label: String) -> void:
	add_item(label)
	set_item_metadata(item_count - 1, choice)


func _find(wanted: Variant) -> int:
	for index in item_count:
		var offered: Variant = get_item_metadata(index)
		if typeof(offered) == typeof(wanted) and offered == wanted:
			return index
	return -1
