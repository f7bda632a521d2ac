@tool
extends Control
## Lies over the game's view, or is a map. It draws one frame with the hints on it, and lets the
## player pick units and places.

## The player dragged from a party member to another agent's name, or to a place.
signal drawn(agent: String, aim: Variant)

const Choices := preload("choices.gd")
const FieldProjection := preload("projection.gd")
const Widgets := preload("../widgets.gd")

const DRAFT := 0
const MARKER_RADIUS := 12.0
const RING_RADIUS := 30.0
const FLIGHT_LENGTH := 80.0
const SIDES: Array[String] = ["party", "neutral", "enemy"]

var projection: FieldProjection
var draws_agents := true
var pick_radius := RING_RADIUS
## As [method HuddleTrace.get_frame] gives it.
var frame := {}
## The hints to draw, by their numbers.
var hints: Dictionary[int, Dictionary] = {}
## What the open form holds.
var drafts := []

var _choices: Choices
var _picked := Callable()
var _wants_place := false
var _dragged := ""
var _pointer := Vector2.INF


func _init() -> void:
	clip_contents = true
	mouse_exited.connect(func() -> void: _pointer = Vector2.INF)


## The game's camera may move at any time.
func _process(_delta: float) -> void:
	if is_visible_in_tree():
		queue_redraw()


func set_up(choices: Choices, view: Node) -> void:
	_choices = choices
	projection = FieldProjection.new(self, view, choices.vocabulary)


## Calls [param picked] with the place, or the agent's name, that is clicked next.
func pick(wants_place: bool, picked: Callable) -> void:
	_wants_place = wants_place
	_picked = picked


func cancel_pick() -> void:
	_picked = Callable()


## Where an agent is drawn, or [constant Vector2.INF] if it is not.
func locate(agent: String) -> Vector2:
	var seen: Dictionary = frame.get("agents", {}).get(agent, {})
	var vocabulary := _choices.vocabulary
	if not seen or not vocabulary.agents.has(agent):
		return Vector2.INF
	if vocabulary.position:
		var place: Variant = seen.features.get(vocabulary.position)
		return projection.to_control(place) if place != null else Vector2.INF
	# A game without positions has its sides in columns.
	var side: String = vocabulary.agents[agent].side
	var mates: Array = vocabulary.agents.keys().filter(
		func(other: String) -> bool: return vocabulary.agents[other].side == side
	)
	return projection.to_control(Vector2((SIDES.find(side) + 0.5) / 3.0, (mates.find(agent) + 0.5) / mates.size()))


func _gui_input(event: InputEvent) -> void:
	if projection == null or event is not InputEventMouse:
		return
	_pointer = event.position
	if event is not InputEventMouseButton:
		return
	var agent := _find_agent(_pointer)
	if event.button_index == MOUSE_BUTTON_RIGHT:
		cancel_pick()
		_dragged = ""
	elif event.button_index != MOUSE_BUTTON_LEFT:
		return
	elif event.pressed and _picked.is_valid():
		if _wants_place or agent:
			var picked := _picked
			cancel_pick()
			picked.call(projection.to_game(_pointer) if _wants_place else agent)
	elif event.pressed:
		_dragged = agent if _choices.is_coached(agent) else ""
	elif _dragged:
		var member := _dragged
		_dragged = ""
		if agent != member and (agent or _choices.vocabulary.position):
			drawn.emit(member, agent if agent else projection.to_game(_pointer))
	accept_event()


func _find_agent(point: Vector2) -> String:
	var nearest := ""
	var least := pick_radius
	for agent: String in frame.get("agents", {}):
		var distance := point.distance_to(locate(agent))
		if distance < least:
			nearest = agent
			least = distance
	return nearest


func _draw() -> void:
	if projection == null:
		return
	if projection.is_map():
		_draw_map()
	for number in hints:
		for agent: String in _choices.followers(hints[number]):
			_draw_hint(number, hints[number], agent)
	for draft: Dictionary in drafts:
		for agent: String in _choices.followers(draft):
			_draw_hint(DRAFT, draft, agent)
	if draws_agents or projection.is_map():
		for agent: String in frame.get("agents", {}):
			_draw_agent(agent)
	var hovered := _find_agent(_pointer)
	if hovered:
		draw_arc(locate(hovered), RING_RADIUS, 0.0, TAU, 40, Color(1, 1, 1, 0.7), 1.5, true)
		_draw_caption(Vector2(size.x / 2.0, size.y - 40.0), _describe_agent(hovered), Color.WHITE)
	if _dragged and _pointer.is_finite():
		_draw_arrow(locate(_dragged), _pointer, Widgets.color(self, &"hint"))
	var ink := Widgets.color(self, &"hint" if _picked.is_valid() else &"neutral")
	_draw_caption(Vector2(size.x / 2.0, size.y - 16.0), _get_prompt(), ink)


func _get_prompt() -> String:
	if _picked.is_valid():
		return "Click a %s. A right click cancels." % ("place" if _wants_place else "unit")
	if not frame:
		return "No fight has been seen yet."
	return "Drag from one of your party to a unit or a place."


func _describe_agent(agent: String) -> String:
	var parts: Array[String] = [agent]
	var features: Dictionary = frame.agents[agent].features
	for feature: String in features:
		var value: Variant = features[feature]
		if feature != _choices.vocabulary.position:
			parts.append("%s: %s" % [feature, String.num(value, 1).trim_suffix(".0") if value is float else value])
	return "  ·  ".join(parts)


func _draw_map() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), Widgets.color(self, &"map"))
	var bounds := projection.get_map_rect()
	var ink := Widgets.color(self, &"muted")
	for line in range(1, 8):
		var at := bounds.position + bounds.size * line / 8.0
		draw_line(Vector2(at.x, bounds.position.y), Vector2(at.x, bounds.end.y), Color(ink, 0.12))
		draw_line(Vector2(bounds.position.x, at.y), Vector2(bounds.end.x, at.y), Color(ink, 0.12))
	draw_rect(bounds, Color(ink, 0.5), false)


func _draw_agent(agent: String) -> void:
	var at := locate(agent)
	if not at.is_finite():
		return
	var seen: Dictionary = frame.agents[agent]
	var vocabulary := _choices.vocabulary
	var ink := Color(Widgets.color(self, vocabulary.agents[agent].side), 0.3 if seen.status == "dead" else 1.0)
	if locate(seen.target).is_finite():
		draw_line(at, locate(seen.target), Color(ink, 0.35), 1.5, true)
	draw_circle(at, MARKER_RADIUS, ink, true, -1.0, true)
	if seen.features.has(vocabulary.health):
		var bounds: Dictionary = vocabulary.features[vocabulary.health]
		var share := clampf(inverse_lerp(bounds.min, bounds.max, seen.features[vocabulary.health]), 0.0, 1.0)
		draw_arc(
			at, MARKER_RADIUS + 4.0, -PI / 2.0, TAU * share - PI / 2.0, 32, Widgets.color(self, &"good"), 2.5, true
		)
	_draw_caption(at + Vector2(0, MARKER_RADIUS + 18.0), agent, ink)


## An aim at a selector, such as the nearest enemy, is not drawn, since whom it stands for changes.
func _draw_hint(number: int, sap: Dictionary, agent: String) -> void:
	var from := locate(agent)
	if not from.is_finite():
		return
	var ink := Color(Widgets.color(self, &"hint"), 1.0 if number == DRAFT or drafts.is_empty() else 0.35)
	var reach: float = _choices.vocabulary.actions.get(sap.get("do"), {}).get("range", INF)
	if number == DRAFT and is_finite(reach):
		_draw_reach(agent, reach, Color(ink, 0.4))
	var to := Vector2.INF
	for key: String in ["on", "toward", "away", "to", "at"]:
		var aim: Variant = sap.get(key)
		if aim is String and locate(aim).is_finite():
			var direction := from.direction_to(locate(aim))
			to = from - FLIGHT_LENGTH * direction if key == "away" else locate(aim) - RING_RADIUS * direction
		elif aim is Dictionary and aim.has("out_of"):
			_draw_keep_out(aim, agent, ink)
		elif aim is Array:
			to = projection.to_control(projection.from_list(aim))
			draw_arc(to, 7.0, 0.0, TAU, 20, ink, 2.0, true)
	if to.is_finite():
		_draw_arrow(from, to, ink)
		if number != DRAFT:
			_draw_caption(from.lerp(to, 0.6), str(number), ink)


func _draw_keep_out(aim: Dictionary, follower: String, ink: Color) -> void:
	var from := locate(follower)
	for agent: String in _choices.members(aim.out_of):
		if agent == follower or not locate(agent).is_finite() or frame.agents[agent].status == "dead":
			continue
		_draw_reach(agent, aim.distance, Color(ink, 0.6 * ink.a))
		if _get_position(follower).distance_to(_get_position(agent)) <= aim.distance:
			_draw_arrow(from, from + FLIGHT_LENGTH * locate(agent).direction_to(from), ink)


func _get_position(agent: String) -> Variant:
	return frame.agents[agent].features[_choices.vocabulary.position]


func _draw_reach(agent: String, reach: float, ink: Color) -> void:
	var middle: Variant = _get_position(agent)
	var points := PackedVector2Array()
	for corner in 65:
		points.append(projection.to_control(projection.offset(middle, reach * Vector2.from_angle(TAU * corner / 64.0))))
	draw_polyline(points, ink, 1.0, true)


func _draw_arrow(from: Vector2, to: Vector2, ink: Color) -> void:
	if from.distance_to(to) < RING_RADIUS:
		return
	var direction := from.direction_to(to)
	draw_dashed_line(from + 18.0 * direction, to - 10.0 * direction, ink, 2.5, 7.0, true, true)
	draw_colored_polygon([to, to - 15.0 * direction.rotated(0.45), to - 15.0 * direction.rotated(-0.45)], ink)


func _draw_caption(middle: Vector2, text: String, ink: Color) -> void:
	var font := get_theme_default_font()
	var font_size := get_theme_default_font_size() - 2
	var text_size := font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size)
	var corner := (middle - text_size / 2.0).min(size - text_size).maxf(0.0)
	draw_rect(Rect2(corner, text_size).grow_individual(5, 1, 5, 1), Color(Widgets.color(self, &"map"), 0.8 * ink.a))
	draw_string(
		font, corner + Vector2(0, font.get_ascent(font_size)), text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size, ink
	)
