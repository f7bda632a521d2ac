@tool
extends Node2D
## The hall and its figures. It shows the live fight, or any frame that the board's timeline is on.

const Effect := preload("effect.gd")
const Figure := preload("figure.gd")

const SIZE := Vector2(860, 720)
const WALL_HEIGHT := 116.0
const TILE := Vector2(66, 46)
const FLOOR := Color("2c3345")
const WALL := Color("1d2230")
const FLAME := Color("ffb347")
const TORCHES: Array[float] = [130.0, 320.0, 540.0, 730.0]


func _ready() -> void:
	if Engine.is_editor_hint():
		return
	for x in TORCHES:
		_add_torch(Vector2(x, 70))


func get_figures() -> Array[Figure]:
	var figures: Array[Figure] = []
	figures.assign(get_children().filter(func(child: Node) -> bool: return child is Figure))
	return figures


## Shows the units as they are now, having just carried out these orders.
func show_orders(orders: Array[HuddleOrder]) -> void:
	for figure in get_figures():
		figure.pose(figure.unit.position, figure.unit.health, figure.unit.is_busy)
	for order in orders:
		_show_action(order.agent, order.action, order.target)


func show_frame(frame: Dictionary) -> void:
	for agent: String in frame.get("agents", {}):
		var seen: Dictionary = frame.agents[agent]
		get_node(agent).pose(seen.features.position, seen.features.health, seen.features.get("stance") == "winding up")
		_show_action(agent, seen.action, seen.target)


func _show_action(agent: String, action: String, target: String) -> void:
	if target and action != "walk":
		var figure: Figure = get_node(agent)
		figure.lunge_at(get_node(target).position)
		add_child(Effect.new(action, figure.position, get_node(target).position))


func _draw() -> void:
	var dice := RandomNumberGenerator.new()
	dice.seed = 7
	draw_rect(Rect2(Vector2.ZERO, SIZE), FLOOR.darkened(0.45))
	_draw_masonry(Rect2(0, WALL_HEIGHT, SIZE.x, SIZE.y - WALL_HEIGHT), TILE, FLOOR, dice)
	var middle := Vector2(430, 385)
	for radius: float in [190.0, 176.0, 70.0]:
		draw_arc(middle, radius, 0.0, TAU, 80, Color(FLAME, 0.09), 3.0, true)
	for corner in 6:
		var from := middle + 176.0 * Vector2.from_angle(TAU * corner / 6.0)
		draw_line(from, middle + 176.0 * Vector2.from_angle(TAU * (corner + 2) / 6.0), Color(FLAME, 0.06), 2.0, true)
	draw_rect(Rect2(0, 0, SIZE.x, WALL_HEIGHT), WALL.darkened(0.5))
	_draw_masonry(Rect2(0, 0, SIZE.x, WALL_HEIGHT), Vector2(52, 23.2), WALL, dice)
	var shade := Color(0, 0, 0, 0.5)
	var corners: Array[Vector2] = [Vector2(0, 0), Vector2(SIZE.x, 0), Vector2(SIZE.x, 50), Vector2(0, 50)]
	draw_set_transform(Vector2(0, WALL_HEIGHT))
	draw_polygon(corners, [shade, shade, Color(shade, 0.0), Color(shade, 0.0)])
	draw_set_transform(Vector2.ZERO)
	_draw_gate(Vector2(middle.x, WALL_HEIGHT))
	for x in TORCHES:
		draw_colored_polygon([Vector2(x - 7, 72), Vector2(x + 7, 72), Vector2(x, 98)], Color("5b4632"))


func _draw_masonry(area: Rect2, stone: Vector2, base: Color, dice: RandomNumberGenerator) -> void:
	for row in ceili(area.size.y / stone.y):
		for column in ceili(area.size.x / stone.x) + 1:
			var corner := area.position + stone * Vector2(column - 0.5 * (row % 2), row)
			var block := Rect2(corner, stone).grow(-1.0).intersection(area)
			var gloom := 0.5 * (block.get_center().distance_to(SIZE / 2.0) / 520.0) ** 2.0
			draw_rect(block, base.darkened(dice.randf_range(0.0, 0.14) + gloom))


func _draw_gate(foot: Vector2) -> void:
	for layer: Array in [[58.0, Color("3a4259")], [48.0, Color("0d2a33")]]:
		draw_circle(foot + Vector2(0, -54), layer[0] - 6.0, layer[1], true, -1.0, true)
		draw_rect(Rect2(foot.x - layer[0] + 6.0, foot.y - 54, 2.0 * layer[0] - 12.0, 54), layer[1])
	for bar in range(-2, 3):
		draw_line(foot + Vector2(15 * bar, 0), foot + Vector2(15 * bar, -95 + 3 * bar * bar), Color("66708a"), 4.0)
	for height: float in [22.0, 56.0]:
		draw_line(foot + Vector2(-42, -height), foot + Vector2(42, -height), Color("66708a"), 4.0)


func _add_torch(at: Vector2) -> void:
	var glow := GradientTexture2D.new()
	glow.fill = GradientTexture2D.FILL_RADIAL
	glow.fill_from = Vector2(0.5, 0.5)
	glow.fill_to = Vector2(1.0, 0.5)
	glow.gradient = Gradient.new()
	glow.gradient.colors = [Color.WHITE, Color(Color.WHITE, 0.0)]
	var additive := CanvasItemMaterial.new()
	additive.blend_mode = CanvasItemMaterial.BLEND_MODE_ADD
	var halo := Sprite2D.new()
	halo.texture = glow
	halo.material = additive
	halo.modulate = Color(FLAME, 0.17)
	halo.scale = Vector2(4, 4)
	halo.position = at
	add_child(halo)
	var flame := CPUParticles2D.new()
	flame.texture = glow
	flame.material = additive
	flame.color_ramp = Gradient.new()
	flame.color_ramp.colors = [FLAME, Color(0.9, 0.2, 0.05, 0.0)]
	flame.amount = 14
	flame.lifetime = 0.6
	flame.gravity = Vector2(0, -150)
	flame.emission_shape = CPUParticles2D.EMISSION_SHAPE_SPHERE
	flame.emission_sphere_radius = 4.0
	flame.scale_amount_min = 0.18
	flame.scale_amount_max = 0.32
	flame.position = at
	add_child(flame)
