@tool
extends PanelContainer
## Plays and scrubs the last fight, or the preview of a plan.

signal frame_shown(frame: Dictionary)

const ChoiceButton := preload("choice_button.gd")
const Widgets := preload("../widgets.gd")

var step_seconds := 0.1

var _source := ChoiceButton.new("Recording", func() -> void: show_trace(_source.value, 0))
var _play: Button
var _slider := HSlider.new()
var _clock: Label
var _is_playing := false
var _seconds_on_step := 0.0


func _init() -> void:
	theme_type_variation = &"HuddlePanel"
	var line := Widgets.row(self)
	_source.size_flags_horizontal = SIZE_FILL
	_source.custom_minimum_size.x = 190.0
	line.add_child(_source)
	_play = Widgets.icon_button(line, &"play", "Play", func() -> void: set_playing(not _is_playing))
	_slider.size_flags_vertical = SIZE_SHRINK_CENTER
	_slider.accessibility_name = "Step"
	_slider.value_changed.connect(_show_frame.unbind(1))
	_slider.drag_started.connect(set_playing.bind(false))
	Widgets.add(line, Widgets.widen(_slider), "Step")
	_clock = Widgets.label(line, "", &"HuddleMuted")
	_clock.custom_minimum_size.x = 48.0
	_clock.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT


func _process(delta: float) -> void:
	if not _is_playing or not is_visible_in_tree():
		return
	_seconds_on_step += delta
	_slider.value += floorf(_seconds_on_step / step_seconds)
	_seconds_on_step = fmod(_seconds_on_step, step_seconds)
	if _slider.value >= _slider.max_value:
		set_playing(false)


## Offers the real fights, the latest first, and a preview unless that is null.
func set_traces(fights: Array[HuddleTrace], preview: HuddleTrace) -> void:
	var labels := {}
	for index in range(fights.size() - 1, -1, -1):
		labels[fights[index]] = "Last fight" if index == fights.size() - 1 else "Fight %d" % (index + 1)
	if preview != null:
		labels[preview] = "Simulated preview"
	_source.set_choices(labels)
	visible = not labels.is_empty()
	show_trace(_source.value, 0)


func show_trace(trace: HuddleTrace, step: int) -> void:
	set_playing(false)
	if trace != null:
		_source.value = trace
		_slider.max_value = trace.get_frame_count() - 1
		_slider.set_value_no_signal(step)
	_show_frame()


func set_playing(is_playing: bool) -> void:
	_is_playing = is_playing
	_play.icon = Widgets.icon(&"pause" if is_playing else &"play")
	if is_playing and _slider.value >= _slider.max_value:
		_slider.value = 0.0


func _show_frame() -> void:
	var trace: HuddleTrace = _source.value
	_clock.text = "%.1f s" % (_slider.value * step_seconds)
	frame_shown.emit(trace.get_frame(int(_slider.value)) if trace != null else {})
