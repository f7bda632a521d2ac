extends "case.gd"
## A game's mistakes are errors that name their cause, and never crashes.

const Battle := preload("res://battle.gd")

var _huddle: Huddle
var _failures: Array[String] = []


## The sample's rules, with something else done in the third step.
class Meddling:
	extends Battle

	var meddle: Callable
	var _steps := 0

	func step(orders: Array[HuddleOrder]) -> void:
		super(orders)
		_steps += 1
		if _steps == 3:
			meddle.call(self)


class RulesInANode:
	extends Node

	var agents: Dictionary[StringName, Battle.Unit]
	var _battle := Battle.new()

	func reset(fight_seed: int) -> void:
		_battle.reset(fight_seed)
		agents = _battle.agents

	func step(_orders: Array[HuddleOrder]) -> void:
		queue_free()


class LooseFight:
	var agents := {}

	func reset(_seed: int) -> void:
		pass

	func step() -> void:
		pass


func run() -> void:
	await _make_mistakes_in_learning()
	_make_mistakes_in_a_fight()
	_use_agent_nodes()
	_make_mistakes_in_files()
	await _free_the_huddle_as_it_learns()


func _make_mistakes_in_learning() -> void:
	_set_up()
	await _expect_learning_to_fail(null, "set `simulation_script` or `simulation`")
	await _expect_learning_to_fail(RefCounted.new(), "no method `reset`")
	await _expect_learning_to_fail(
		_meddling(func(rules: Battle) -> void: rules.agents[&"nobody"].health = 0.0), "script error"
	)
	await _expect_learning_to_fail(_meddling(func(rules: Battle) -> void: rules.agents[&"soot"].health = NAN), "NaN")
	await _expect_learning_to_fail(_huddle.get_child(0), "the simulation was freed")
	var loose := LooseFight.new()
	loose.agents.knight = {"position": Vector2(99, 199), "health": 50}
	await _expect_learning_to_fail(loose, "`step` cannot be called with one argument")
	loose.agents.knight = Node2D.new()
	loose.agents.knight.free()
	await _expect_learning_to_fail(loose, "the agent 'knight': it was freed")

	_huddle.simulation = _meddling(func(_rules: Battle) -> void: _huddle.cancel_learning())
	expect_equal(await _huddle.learn(), null)
	expect_equal(_failures, [] as Array[String])

	_huddle.simulation = Battle.new()
	_huddle.max_rollouts = 100
	expect(await _huddle.learn() != null, "learning to work after those failures")
	expect_equal(_huddle.game.check_simulation(Battle.new()), "")
	var unfair := _meddling(func(rules: Battle) -> void: rules.agents[&"golem"].health = 5.0)
	expect_in("golem", _huddle.game.check_simulation(unfair))


func _make_mistakes_in_a_fight() -> void:
	_set_up()
	_huddle.tick()
	_expect_failure("call `begin_fight` first")
	var fight := LooseFight.new()
	_huddle.begin_fight(fight)
	for mistake: Array in [
		[{"knight": {"position": Vector2.ZERO}}, "the agent 'knight': it has no property `health`"],
		[{"knight": {"position": 3, "health": 1}}, "its `position` is 3, and must be a Vector2"],
		[{"golem": {"position": Vector2.ZERO, "health": 1, "stance": "sad"}}, "there is no value 'sad'"],
		[{"knihgt": {}}, "there is no agent 'knihgt'; the choices are 'knight'"],
		[{"knight": 7}, "not an object or a dictionary"],
	]:
		fight.agents = mistake[0]
		expect(_huddle.tick().is_empty(), "no orders")
		_expect_failure(mistake[1])
	for mistake: Array in [
		[&"heal", &"golem", "the class of 'golem' has no action 'heal'"],
		[&"walk", &"knight", "'walk' is aimed at a point, not knight"],
		[&"punch", null, "'punch' is aimed at an agent's name"],
		[&"punch", _huddle, "'punch' is aimed at an agent's name"],
	]:
		expect_equal(_huddle.give_order(&"golem", mistake[0], mistake[1]), null)
		_expect_failure(mistake[2])
	_huddle.set_player_controlled(&"paladin", true)
	_expect_failure("there is no agent 'paladin'")
	_huddle.backtrack(-1)
	_expect_failure("the index is -1")


func _use_agent_nodes() -> void:
	_set_up()
	var knight := _add_unit("knight")
	var imp := _add_unit("cinder")
	var orders: Array[HuddleOrder] = []
	knight.ordered.connect(orders.append)
	knight.ordered.connect(imp.get_parent().free.unbind(1), CONNECT_ONE_SHOT)
	_huddle.begin_fight()
	_huddle.set_player_controlled(&"knight", true)
	expect(_huddle.tick().is_empty(), "no order for the player's own unit")
	_huddle.set_player_controlled(&"knight", false)
	_huddle.tick()
	expect_equal([orders[0].action, orders[0].target], [&"strike", &"cinder"])
	expect(_huddle.end_fight(), "an enemy that was freed to count as dead")
	expect_equal(_huddle.get_traces().back().get_frame(0).agents.knight.features.health, 40.0)


func _make_mistakes_in_files() -> void:
	_set_up()
	expect_in("there is no such file", HuddleGame.from_file("res://nothing.json").get_error())
	expect_in("res://main.gd: the JSON is malformed", HuddleGame.from_file("res://main.gd").get_error())
	var hints := _huddle.hints.json
	expect(not _huddle.hints.add_sap({"agent": "knight", "do": "fly"}), "a wrong hint to be refused")
	expect(not _huddle.hints.move_sap(0, 9), "a wrong place to be refused")
	expect(not _huddle.hints.remove_sap(-1), "a place before the first to be refused")
	expect_equal(_huddle.get_traces()[0].get_frame(-1), {})
	expect_equal(_huddle.save_file("user://nowhere/save"), ERR_FILE_NOT_FOUND)
	_expect_failure("cannot be written")
	expect_equal(_huddle.load_file("res://main.gd"), ERR_FILE_CORRUPT)
	expect_equal(_huddle.hints.json, hints)
	expect_equal(_huddle.get_traces().size(), 1)


func _free_the_huddle_as_it_learns() -> void:
	_set_up()
	_huddle.simulation = _meddling(func(_rules: Battle) -> void: _huddle.free())
	_huddle.learn()
	while is_instance_valid(_huddle) and _huddle.is_learning():
		await process_frame
	_expect_failure("script error")
	_huddle.simulation = Battle.new()
	_huddle.learn()
	await settle()
	_huddle.free()
	await settle()


## A huddle of the sample's game that has seen everyone once.
func _set_up() -> void:
	if _huddle != null:
		root.remove_child(_huddle)
		_huddle.queue_free()
	_huddle = Huddle.new()
	_huddle.game = load("res://game.tres")
	_huddle.hints = load("res://habits.tres").duplicate()
	_huddle.max_steps = 20
	_huddle.failed.connect(_failures.append)
	_huddle.add_child(RulesInANode.new())
	root.add_child(_huddle)
	var battle := Battle.new()
	battle.reset(1)
	_huddle.begin_fight(battle)
	_huddle.end_fight()


## Its health is the wait of a timer, to be read from another node.
func _add_unit(name: String) -> HuddleAgent:
	var unit := Node2D.new()
	unit.name = name
	var health := Timer.new()
	health.name = "Health"
	health.wait_time = 40.0
	unit.add_child(health)
	var agent := HuddleAgent.new()
	agent.properties = {"position": "global_position", "health": "Health:wait_time"}
	unit.add_child(agent)
	_huddle.add_child(unit)
	return agent


func _meddling(meddle: Callable) -> Meddling:
	var rules := Meddling.new()
	rules.meddle = meddle
	return rules


func _expect_learning_to_fail(simulation: Object, cause: String) -> void:
	_huddle.simulation = simulation
	expect_equal(await _huddle.learn(), null)
	_expect_failure(cause)


func _expect_failure(cause: String) -> void:
	expect_in(cause, "\n".join(_failures))
	_failures.clear()
