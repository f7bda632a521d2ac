extends Node
## The Golem's Gate: fight, huddle, and fight again.

const Arena := preload("arena.gd")
const Battle := preload("battle.gd")
const Figure := preload("figure.gd")
const MonsterBrain := preload("monster_brain.gd")

const STEP_SECONDS := 0.3
const FAST_FORWARD := 4.0

var dice := RandomNumberGenerator.new()
var is_fighting := false

var _battle := Battle.new()
var _orders: Array[HuddleOrder] = []
var _steps := 0

@onready var huddle: Huddle = $Huddle
@onready var _arena: Arena = $Arena
@onready var _clock: Timer = $Clock
@onready var _board: HuddleBoard = %Board
@onready var _debugger: HuddleDebugger = %Debugger


func _ready() -> void:
	for figure in _arena.get_figures():
		figure.agent.ordered.connect(_orders.append)
	_set_up_battle()
	if huddle.load_file() == OK:
		_open_board()
	else:
		_announce("The Golem's Gate", "Your party fights by itself. Watch how it goes, and then coach it.")
		%OpenBoard.hide()


func _notification(what: int) -> void:
	if what == NOTIFICATION_WM_CLOSE_REQUEST and not huddle.get_traces().is_empty():
		huddle.save_file()


func start_fight() -> void:
	_board.hide()
	%Banner.hide()
	_debugger.show()
	%Fast.show()
	_set_up_battle()
	huddle.begin_fight()
	is_fighting = true
	_clock.start()


func play_step() -> void:
	_orders.clear()
	huddle.tick()
	for figure in _arena.get_figures():
		if not figure.unit.is_hero:
			MonsterBrain.think(figure.agent, _battle)
	_battle.step(_orders)
	_arena.show_orders(_orders)
	_steps += 1
	if _battle.is_decided() or _steps >= huddle.max_steps:
		_end_fight()


func _set_up_battle() -> void:
	_battle.reset(dice.randi())
	_steps = 0
	for figure in _arena.get_figures():
		figure.unit = _battle.agents[figure.agent.get_agent_name()]
	_arena.show_orders([])


func _end_fight() -> void:
	is_fighting = false
	_clock.stop()
	%OpenBoard.show()
	if huddle.end_fight():
		_announce("The gate is open", "All three came through.")
	elif _steps >= huddle.max_steps:
		_announce("The torches have burned out", "The party took too long.")
	else:
		_announce("Defeat", "Everyone must live. What should they do when the golem winds up?")
	huddle.save_file()


func _announce(title: String, words: String) -> void:
	%Title.text = title
	%Words.text = words
	%Banner.show()


func _open_board() -> void:
	%Banner.hide()
	%Fast.hide()
	_debugger.hide()
	_board.show()


func _on_learning_finished(_report: HuddleReport) -> void:
	huddle.save_file()


func _on_fast_toggled(is_fast: bool) -> void:
	_clock.wait_time = STEP_SECONDS / (FAST_FORWARD if is_fast else 1.0)
