@tool
extends RefCounted
## Between a game's positions and a control that lies over its view, or that is a map of its own.

const MAP_MARGIN := 56.0

var _control: Control
var _view: Node
var _low: Variant
var _high: Variant
## The axes that lie on the ground.
var _axes: Array[int] = [0, 1]
var _up_axis := 2


func _init(control: Control, view: Node, vocabulary: Dictionary) -> void:
	_control = control
	var bounds: Dictionary = vocabulary.features.get(vocabulary.position, {"min": Vector2.ZERO, "max": Vector2.ONE})
	_low = bounds.min
	_high = bounds.max
	var fits := view is Camera3D if _low is Vector3 else view is CanvasItem
	_view = view if fits and vocabulary.position else null
	if _low is Vector3:
		_up_axis = vocabulary.up_axis if vocabulary.up_axis >= 0 else Vector3.AXIS_Y
		_axes.assign([0, 1, 2].filter(func(axis: int) -> bool: return axis != _up_axis))


func is_map() -> bool:
	return not is_instance_valid(_view)


## The bounds, in the control.
func get_map_rect() -> Rect2:
	return _map_transform() * Rect2(_on_ground(_low), _on_ground(_high - _low))


func to_control(position: Variant) -> Vector2:
	if is_map():
		return _map_transform() * _on_ground(position)
	var camera := _view as Camera3D
	var on_screen: Vector2 = (
		camera.unproject_position(position) if camera else _view.get_global_transform_with_canvas() * position
	)
	return _control.get_global_transform_with_canvas().affine_inverse() * on_screen


## The place within the bounds that is nearest to a point of the control. In 3D it is on the ground,
## which is the plane at height 0.
func to_game(point: Vector2) -> Variant:
	var on_screen := _control.get_global_transform_with_canvas() * point
	var position: Variant = _low * 0.0
	if is_map():
		position = offset(position, _map_transform().affine_inverse() * point)
	elif _view is Camera3D:
		var up := Vector3.ZERO
		up[_up_axis] = 1.0
		var hit: Variant = Plane(up).intersects_ray(
			_view.project_ray_origin(on_screen), _view.project_ray_normal(on_screen)
		)
		position = hit if hit != null else position
	else:
		position = _view.get_global_transform_with_canvas().affine_inverse() * on_screen
	var precision := pow(10.0, floorf(log((_high - _low).length() / 300.0) / log(10.0)))
	return position.snappedf(precision).clamp(_low, _high)


## A position moved along the ground.
func offset(position: Variant, by: Vector2) -> Variant:
	position[_axes[0]] += by.x
	position[_axes[1]] += by.y
	return position


func from_list(numbers: Array) -> Variant:
	var position: Variant = _low
	for axis in numbers.size():
		position[axis] = numbers[axis]
	return position


func _on_ground(position: Variant) -> Vector2:
	return Vector2(position[_axes[0]], position[_axes[1]])


func _map_transform() -> Transform2D:
	var sides := _on_ground(_high - _low).maxf(0.001)
	var room := (_control.size - 2.0 * MAP_MARGIN * Vector2.ONE).maxf(1.0) / sides
	var zoom := minf(room.x, room.y)
	var middle := _on_ground(_low) + sides / 2.0
	return Transform2D(0.0, zoom * Vector2.ONE, 0.0, _control.size / 2.0 - zoom * middle)
