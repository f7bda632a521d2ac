@tool
extends VBoxContainer
## Whom or where a hint's action is aimed at.

signal changed
signal pick_requested(wants_place: bool, picked: Callable)

const ChoiceButton := preload("choice_button.gd")
const Choices := preload("choices.gd")
const Widgets := preload("../widgets.gd")

const KEYS: Array[String] = ["on", "at", "to", "toward", "away"]
const MOVE_WAYS := {
	"toward": "toward",
	"away": "away from",
	"place": "to a place",
	"distance": "to a distance from",
	"out_of": "out of reach of",
}
const POINT_WAYS := {"on": "on", "place": "at a place"}
const AS_WRITTEN := "as written"

var _choices: Choices
var _can_pick: bool
var _aim := "nothing"
var _way := ChoiceButton.new("Way", _on_way_chosen)
var _subject := ChoiceButton.new("Target", changed.emit)
var _pick: Button
var _distance: SpinBox
var _coordinates: Array[SpinBox] = []
var _place_row: HBoxContainer
## An aim that these controls cannot show.
var _as_written := {}


func _init(choices: Choices, can_pick: bool) -> void:
	_choices = choices
	_can_pick = can_pick
	size_flags_horizontal = SIZE_EXPAND_FILL
	var line := Widgets.row(self)
	line.add_child(_way)
	line.add_child(_subject)
	_pick = Widgets.icon_button(line, &"pick", "Pick the aim", _request_pick)
	_distance = Widgets.number(self, "Distance", changed.emit)
	_distance.prefix = "distance"
	_distance.set_value_no_signal(ceilf(choices.extent() / 5.0))
	_place_row = Widgets.row(self)
	if choices.vocabulary.position:
		var bounds: Dictionary = choices.vocabulary.features[choices.vocabulary.position]
		for axis in 2 if bounds.min is Vector2 else 3:
			var coordinate := Widgets.number(_place_row, "XYZ"[axis], changed.emit)
			coordinate.prefix = "xyz"[axis]
			coordinate.set_value_no_signal((bounds.min[axis] + bounds.max[axis]) / 2.0)
			_coordinates.append(coordinate)


## Offers what suits an action that has this aim in the game's description.
func set_kind(aim: String) -> void:
	_aim = aim
	_way.visible = aim in ["move", "point"]
	_way.set_choices({"move": MOVE_WAYS, "point": POINT_WAYS}.get(aim, {"on": "on"}))
	_on_way_chosen()


func load_aim(sap: Dictionary) -> void:
	for key in KEYS:
		var aim: Variant = sap.get(key)
		if aim is String:
			_choose(key, aim)
		elif aim is Dictionary and aim.has("out_of"):
			_choose("out_of", aim.out_of, aim.distance)
		elif aim is Dictionary and _aim == "move" and aim.has("distance") and aim.get("toward", "me") == "me":
			_choose("distance", aim.from, aim.distance)
		elif aim is Dictionary:
			_as_written = {key: aim}
			_way.value = AS_WRITTEN
			_on_way_chosen()
		elif aim != null:
			_set_place(aim)


## The key and the value that a hint has for this aim, if any.
func get_aim() -> Dictionary:
	if _aim == "nothing":
		return {}
	var place_key := "to" if _aim == "move" else "at"
	match _way.value:
		AS_WRITTEN:
			return _as_written
		"place":
			return {place_key: _coordinates.map(func(coordinate: SpinBox) -> float: return coordinate.value)}
		"distance":
			return {place_key: {"from": _subject.value, "distance": _distance.value}}
		"out_of":
			return {place_key: {"out_of": _subject.value, "distance": _distance.value}}
	return {_way.value: _subject.value}


func _choose(way: String, subject: String, distance: float = _distance.value) -> void:
	_way.value = way
	_on_way_chosen()
	_subject.value = subject
	_distance.set_value_no_signal(distance)
	changed.emit()


func _set_place(place: Variant) -> void:
	_way.value = "place"
	for axis in _coordinates.size():
		# A vector has 32-bit numbers, whose last digits would show.
		_coordinates[axis].set_value_no_signal(place[axis] if place is Array else snappedf(place[axis], 0.001))
	_on_way_chosen()


func _on_way_chosen() -> void:
	var way: String = _way.value
	_subject.visible = way not in ["place", AS_WRITTEN]
	_place_row.visible = way == "place"
	_distance.visible = way in ["distance", "out_of"]
	_pick.visible = _can_pick and way not in ["out_of", AS_WRITTEN]
	if Choices.SIDES_OF_GROUP.has(_aim):
		_subject.set_choices(_choices.targets(_aim))
	else:
		_subject.set_choices(_choices.groups() if way == "out_of" else _choices.subjects())
	changed.emit()


func _request_pick() -> void:
	if _way.value == "place":
		pick_requested.emit(true, _set_place)
	else:
		pick_requested.emit(false, func(agent: String) -> void: _choose(_way.value, _choices.subject_of(agent)))
