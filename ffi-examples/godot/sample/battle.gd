extends RefCounted
## The rules. They need no scene tree and decide nothing, so the real fight and the huddle's
## simulation both run on them.

enum Stance { CALM, WINDING_UP }

const BOUNDS := Rect2(60, 150, 740, 460)
const RANGES: Dictionary[StringName, float] = {
	&"strike": 70.0, &"shoot": 280.0, &"smite": 240.0, &"heal": 280.0, &"punch": 75.0, &"bite": 45.0
}
## In hit points. Healing is negative.
const DAMAGE: Dictionary[StringName, float] = {
	&"strike": 10.0, &"shoot": 7.0, &"smite": 3.0, &"heal": -12.0, &"punch": 13.0, &"bite": 4.0
}
const SLAM_DAMAGE := 110.0
const SLAM_RADIUS := 125.0
const PERSONAL_SPACE := 42.0
const WIND_UP_STEPS := 4
const SLAM_COOLDOWN_STEPS := 14

## Huddle reads each agent's features from the properties of these.
var agents: Dictionary[StringName, Unit] = {}

var _golem: Unit
var _steps_since_slam := 0
var _dice := RandomNumberGenerator.new()


class Unit:
	var position: Vector2
	## In percent.
	var health := 100.0
	var stance := Stance.CALM
	var is_busy := false
	var illegal_actions: Array[StringName] = []
	var is_hero: bool
	var hit_points: float
	var speed: float

	func hurt(damage: float) -> void:
		health = clampf(health - 100.0 * damage / hit_points, 0.0, 100.0)


func reset(fight_seed: int) -> void:
	_dice.seed = fight_seed
	_add(&"knight", Vector2(270, 380), 160.0, 26.0).is_hero = true
	_add(&"archer", Vector2(150, 290), 80.0, 26.0).is_hero = true
	_add(&"cleric", Vector2(150, 470), 80.0, 24.0).is_hero = true
	_golem = _add(&"golem", Vector2(620, 380), 500.0, 13.0)
	_add(&"cinder", Vector2(710, 220), 70.0, 30.0)
	_add(&"soot", Vector2(710, 540), 70.0, 30.0)
	_steps_since_slam = SLAM_COOLDOWN_STEPS


func step(orders: Array[HuddleOrder]) -> void:
	for order in orders:
		var unit := agents[order.agent]
		var action := order.action
		if unit.health <= 0.0:
			order.refuse()
		elif action == &"walk":
			_walk(unit, order.point)
		elif action == &"slam":
			_wind_up()
		else:
			var target := agents[order.target]
			if target.health > 0.0:
				target.hurt(DAMAGE[action] * _dice.randf_range(0.7, 1.3))
	_steps_since_slam += 1
	if _steps_since_slam == WIND_UP_STEPS + 1 and _golem.health > 0.0:
		_slam()
	elif _steps_since_slam == SLAM_COOLDOWN_STEPS:
		_golem.illegal_actions.clear()


## Whether one side has nobody left.
func is_decided() -> bool:
	var living := agents.values().filter(func(unit: Unit) -> bool: return unit.health > 0.0)
	var heroes := living.filter(func(unit: Unit) -> bool: return unit.is_hero)
	return heroes.is_empty() or heroes.size() == living.size()


func _add(agent: StringName, post: Vector2, hit_points: float, speed: float) -> Unit:
	var unit := Unit.new()
	unit.position = post + Vector2(_dice.randf_range(-25.0, 25.0), _dice.randf_range(-25.0, 25.0))
	unit.hit_points = hit_points
	unit.speed = speed
	agents[agent] = unit
	return unit


func _walk(unit: Unit, destination: Vector2) -> void:
	var next := unit.position.move_toward(destination, unit.speed)
	for other: Unit in agents.values():
		if other != unit and other.health > 0.0 and next.distance_to(other.position) < PERSONAL_SPACE:
			next = other.position + PERSONAL_SPACE * other.position.direction_to(next)
	unit.position = next.clamp(BOUNDS.position, BOUNDS.end)


func _wind_up() -> void:
	_steps_since_slam = 0
	_golem.stance = Stance.WINDING_UP
	_golem.is_busy = true
	_golem.illegal_actions.append(&"slam")


func _slam() -> void:
	_golem.stance = Stance.CALM
	_golem.is_busy = false
	for unit: Unit in agents.values():
		if unit.is_hero and unit.position.distance_to(_golem.position) <= SLAM_RADIUS:
			unit.hurt(SLAM_DAMAGE)
