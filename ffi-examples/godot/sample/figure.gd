@tool
extends Node2D
## Draws one unit. Its HuddleAgent reads the features from [member unit].

const Battle := preload("battle.gd")
const Effect := preload("effect.gd")

const GLIDE_RATE := 12.0
const DANGER := Color("ff5a3c")

@export var picture: Texture2D
@export var height := 64.0

var unit: Battle.Unit

var _destination := Vector2.INF
var _health := 100.0
var _is_winding_up := false
var _wind_up := 0.0
var _lunge := Vector2.ZERO
var _flash := 0.0
var _facing := 1.0
var _stride := 0.0

@onready var agent: HuddleAgent = $HuddleAgent


func _ready() -> void:
	set_process(not Engine.is_editor_hint())


func _process(delta: float) -> void:
	var before := position
	position = position.lerp(_destination, 1.0 - exp(-GLIDE_RATE * delta))
	_stride += before.distance_to(position) / 8.0
	_lunge = _lunge.move_toward(Vector2.ZERO, 40.0 * delta)
	_flash = move_toward(_flash, 0.0, 5.0 * delta)
	_wind_up = move_toward(_wind_up, 1.0, delta / 1.2) if _is_winding_up else 0.0
	queue_redraw()


func pose(at: Vector2, health: float, is_winding_up: bool) -> void:
	if not _destination.is_finite():
		position = at
		_facing = 1.0 if unit.is_hero else -1.0
	if absf(at.x - position.x) > 4.0:
		_facing = signf(at.x - position.x)
	if health < _health:
		_flash = 1.0
	if _is_winding_up and not is_winding_up and health > 0.0:
		add_sibling(Effect.new("slam", at, at))
	_destination = at
	_health = health
	_is_winding_up = is_winding_up and health > 0.0


func lunge_at(target: Vector2) -> void:
	_lunge = 8.0 * position.direction_to(target)
	if not is_equal_approx(target.x, position.x):
		_facing = signf(target.x - position.x)


func _draw() -> void:
	if _is_winding_up:
		draw_circle(Vector2.ZERO, Battle.SLAM_RADIUS, Color(DANGER, 0.13))
		draw_circle(Vector2.ZERO, Battle.SLAM_RADIUS * _wind_up, Color(DANGER, 0.16))
		draw_arc(Vector2.ZERO, Battle.SLAM_RADIUS, 0.0, TAU, 64, Color(DANGER, 0.9), 2.0, true)
	draw_set_transform(Vector2(0, 6), 0.0, Vector2(1.0, 0.32))
	draw_circle(Vector2.ZERO, 0.33 * height, Color(0, 0, 0, 0.38), true, -1.0, true)
	var body := Rect2(-height / 2.0, 9.0 - height, height, height)
	if _health <= 0.0:
		draw_set_transform(Vector2(0.35 * height * _facing, 0), -_facing * PI / 2.0, Vector2(0.7 * _facing, 0.9))
		draw_texture_rect(picture, body, false, Color(0.45, 0.45, 0.55, 0.6))
		return
	var hop := Vector2(0, -3.0 * absf(sin(_stride)) - 10.0 * _wind_up)
	draw_set_transform(_lunge + hop, 0.05 * sin(_stride), Vector2(_facing, 1.0))
	draw_texture_rect(picture, body, false, Color.WHITE.lerp(Color(1.7, 1.0, 0.85), maxf(0.6 * _flash, _wind_up)))
	draw_set_transform(Vector2.ZERO)
	if unit == null:
		return
	var bar := Rect2(-0.3 * height, 15.0, 0.6 * height, 4.0)
	draw_rect(bar.grow(1.5), Color(0, 0, 0, 0.7))
	bar.size.x *= _health / 100.0
	draw_rect(bar, Color("74d99f") if unit.is_hero else Color("ff7a6b"))
