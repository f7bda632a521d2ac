extends Node2D
## An arrow, a spell, a blow or a shock wave. It frees itself.

const Battle := preload("battle.gd")

const SECONDS := 0.3
const CHEST := Vector2(0, -22)
const COLORS: Dictionary[String, Color] = {
	"shoot": Color("f4ecd0"), "smite": Color("ffe27a"), "heal": Color("74ffb0"), "strike": Color("e8f4ff")
}
const MONSTER_COLOR := Color("ff7a4d")

var _action: String
var _from: Vector2
var _to: Vector2
var _progress := 0.0


func _init(action: String, from: Vector2, to: Vector2) -> void:
	_action = action
	_from = from
	_to = to
	z_index = 1


func _process(delta: float) -> void:
	_progress += delta / SECONDS
	queue_redraw()
	if _progress >= 1.0:
		queue_free()


func _draw() -> void:
	var color: Color = COLORS.get(_action, MONSTER_COLOR)
	var fading := Color(color, 1.0 - _progress)
	var direction := _from.direction_to(_to)
	var tip := _from.lerp(_to, _progress) + CHEST
	match _action:
		"shoot":
			draw_line(tip - 50.0 * direction, tip, Color(color, 0.2), 2.0, true)
			draw_line(tip - 20.0 * direction, tip, color, 2.0, true)
		"smite":
			draw_circle(tip, 9.0, Color(color, 0.25), true, -1.0, true)
			draw_circle(tip, 4.0, color, true, -1.0, true)
		"heal":
			draw_line(_from + CHEST, _to + CHEST, Color(fading, 0.4 * fading.a), 3.0, true)
			for offset: Vector2 in [Vector2(-16, 0), Vector2(15, -10), Vector2(0, -24)]:
				var spark := _to + CHEST + offset + Vector2(0, -18.0 * _progress)
				draw_line(spark + Vector2(-5, 0), spark + Vector2(5, 0), fading, 3.0)
				draw_line(spark + Vector2(0, -5), spark + Vector2(0, 5), fading, 3.0)
		"slam":
			draw_circle(_to, Battle.SLAM_RADIUS, Color(fading, 0.45 * fading.a))
			draw_arc(_to, Battle.SLAM_RADIUS * sqrt(_progress), 0.0, TAU, 64, fading, 10.0, true)
		_:
			var angle := direction.angle() + 1.6 * _progress - 0.8
			draw_arc(_to + CHEST - 22.0 * direction, 24.0, angle - 0.7, angle + 0.7, 12, fading, 4.0, true)
