@tool
@icon("icons/huddle.svg")
class_name Huddle
extends Node
## Plays the party, records what it sees, and learns a strategy from the player's hints.
##
## In a real fight, call [method begin_fight], then [method tick] at each step, and then
## [method end_fight]. After a lost one, let the player draw hints on a [HuddleBoard], and call
## [method learn]. The next fight is played with what was learned.

## The party's orders for this step. Each [HuddleAgent] also emits its own.
signal orders_given(orders: Array[HuddleOrder])
## A real fight was recorded. [param won] says whether its last step met the goal.
signal fight_ended(won: bool)
## A slice of learning is done. [param progress] has the [code]stage[/code] in a word, the
## [code]fraction[/code] done, the [code]rollouts[/code] played, and the best strategy's simulated
## [code]wins[/code] of [code]games[/code].
signal learning_progressed(progress: Dictionary)
## Learning is over. [param report] is null if it failed or was cancelled.
signal learning_finished(report: HuddleReport)
## The game, the hints, the fights seen or the strategy in use have changed, or learning has begun.
signal changed
## Something went wrong, and was also pushed as an error.
signal failed(message: String)

# For the debugger: this step's decisions and their reasons.
signal _decided(snapshot: Dictionary)
# For the board: the fights seen, or the report's preview, have changed.
signal _traces_changed

const _GROUP := &"huddles"
const _ScriptErrorLogger := preload("script_error_logger.gd")

## The encounter. Setting it forgets the fights seen and the strategies learned.
@export var game: HuddleGame:
	set = _set_game
## The player's hints. Those that you give it are how the party fights before any coaching.
@export var hints: HuddleStrategy:
	set = _set_hints
## The rules that a huddle plays: a script with [code]agents[/code], [code]reset(seed)[/code] and
## [code]step(orders)[/code], which needs no scene tree. See also [member simulation].
@export var simulation_script: Script:
	set(value):
		simulation_script = value
		update_configuration_warnings()
## The node that has the world's features as properties. Without it, that is the parent.
@export var world: Node

@export_group("Learning")
## How long learning may take in each frame.
@export_range(0.5, 100.0, 0.5, "or_greater", "suffix:ms") var frame_budget := 8.0
## The steps after which a simulated fight counts as lost.
@export_range(1, 5000, 1, "or_greater") var max_steps := 300
## The most fights that one huddle simulates.
@export_range(100, 10000, 1, "or_greater") var max_rollouts := 2000
## After this time the search ends, and the best strategy so far is tested for its report. With 0
## there is no limit, and one seed gives one strategy on any machine.
@export_range(0.0, 120.0, 1.0, "or_greater", "suffix:s") var max_search_time := 0.0
## Ends a simulated fight once someone whom the goal needs has died. Turn it off if the dead can
## come back.
@export var give_up := true
## Where all the learner's randomness comes from.
@export var learning_seed := 0

@export_group("Recording")
## The steps of a real fight that are recorded. The party plays on after them.
@export_range(1, 10000, 1, "or_greater") var max_recorded_steps := 3600

## An object to simulate with, in place of a new instance of [member simulation_script].
var simulation: Object

# The HuddleState, once there is a sound game. A script cannot name the extension's internal classes.
var _state: RefCounted
# The result of the last huddle, until another strategy is put in use.
var _report: HuddleReport:
	set(value):
		_report = value
		_traces_changed.emit()
var _pilot: RefCounted
var _fight: Object
var _reads_nodes := true
var _learner: RefCounted
var _logger: _ScriptErrorLogger
var _learning_since_msec := 0
var _last_frame_sent := -1


func _init() -> void:
	add_to_group(_GROUP)


func _exit_tree() -> void:
	cancel_learning()


## Starts a real fight, with the strategy in use. The agents are the [HuddleAgent] nodes. Or pass
## an object like the simulation, and they are read from its [code]agents[/code].
func begin_fight(fight: Object = null) -> void:
	if not _has_state():
		return
	_fight = fight
	_reads_nodes = fight == null
	_pilot = _state.make_pilot(hints, max_recorded_steps)
	if _pilot == null:
		_fail(_state.error)


## Observes and records one step, and returns the party's orders. An agent with no order goes on
## as it was.
func tick() -> Array[HuddleOrder]:
	if not _observe():
		return []
	var orders: Array[HuddleOrder] = _pilot.get_orders()
	_publish_snapshot()
	for order in orders:
		_deliver(order)
	orders_given.emit(orders)
	return orders


## Makes an order that the game decided in this step, as an enemy's brain or the player does, and
## notes that [param agent] began it. The enemies are modelled from these. [param aim] is an
## agent's name, a point or nothing, as the action needs.
func give_order(agent: StringName, action: StringName, aim: Variant = null) -> HuddleOrder:
	if not _has_pilot():
		return null
	var given: Variant = _pilot.give_order(agent, action, aim)
	if given is String:
		_fail(given)
		return null
	_deliver(given)
	return given


## Takes a party member from the strategy for the rest of this fight, or gives it back.
func set_player_controlled(agent: StringName, is_controlled: bool) -> void:
	var error: String = _pilot.set_override(agent, is_controlled) if _has_pilot() else ""
	if error:
		_fail(error)


## Observes how the fight ended, adds it to what the player has seen, and returns whether the goal
## was met.
func end_fight() -> bool:
	if not _has_pilot():
		return false
	var won: bool = _observe() and _pilot.is_goal_met()
	_last_frame_sent = -1
	_publish_snapshot()
	var trace: HuddleTrace = _pilot.finish()
	_pilot = null
	_fight = null
	if trace.get_frame_count() > 0:
		_state.add_trace(trace)
		_traces_changed.emit()
	changed.emit()
	fight_ended.emit(won)
	return won


## Learns over the next frames, also while the tree is paused, and puts the result in use. Await
## it for the report, or connect to [signal learning_finished].
func learn() -> HuddleReport:
	if not is_learning() and not _start_learning():
		learning_finished.emit(null)
		return null
	return await learning_finished


## Whether a huddle is under way.
func is_learning() -> bool:
	return _learner != null


## Ends the search early. The best strategy so far is tested and reported as usual.
func wrap_up() -> void:
	if is_learning():
		_learner.wrap_up()


## Stops learning, and keeps nothing of it.
func cancel_learning() -> void:
	if is_learning():
		_finish_learning(null)


## What the party plays: the last strategy put in use, or the hints alone if they have changed
## since it was learned. It is a copy, which you can save as a resource.
func get_strategy() -> HuddleStrategy:
	return _state.get_strategy(hints) if _has_state() else null


## The real fights that the player has seen, oldest first. The latest 16 are kept.
func get_traces() -> Array[HuddleTrace]:
	return _state.get_traces() if _state != null else [] as Array[HuddleTrace]


## A dictionary for each [code]strategy[/code] that was learned, oldest first, with its
## [code]simulated_wins[/code] of [code]simulated_games[/code], and whether it is [code]in_use[/code].
func get_history() -> Array:
	return _state.get_history(hints) if _state != null else []


## Goes back to a strategy in the history, and to the hints that it was learned from.
func backtrack(index: int) -> void:
	if _has_state():
		_take_hints(_state.backtrack(index))


## Saves the hints, the fights seen and the history. An earlier save is replaced only once the new
## one is whole.
func save_file(path := "user://huddle.save") -> Error:
	if not _has_state():
		return ERR_UNCONFIGURED
	var bytes: PackedByteArray = _state.save_bytes(hints)
	if bytes.is_empty():
		_fail(_state.error)
		return ERR_INVALID_DATA
	var error := _write(path + ".new", bytes)
	if error == OK:
		error = DirAccess.rename_absolute(path + ".new", path)
	if error != OK:
		_fail("%s cannot be written: %s" % [path, error_string(error)])
	return error


## Loads what [method save_file] wrote. If there is no such file, it only returns
## [constant ERR_FILE_NOT_FOUND]. A save that cannot be read changes nothing.
func load_file(path := "user://huddle.save") -> Error:
	if not FileAccess.file_exists(path):
		return ERR_FILE_NOT_FOUND
	if not _has_state():
		return ERR_UNCONFIGURED
	cancel_learning()
	return OK if _take_hints(_state.load_bytes(FileAccess.get_file_as_bytes(path))) else ERR_FILE_CORRUPT


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	if game == null:
		warnings.append("Set Game to a HuddleGame.")
	elif game.get_error():
		warnings.append(game.get_error())
	elif hints != null and hints.get_error():
		warnings.append("Hints: " + hints.get_error())
	if simulation_script == null:
		warnings.append("It cannot learn without a Simulation Script, or a `simulation` set in code.")
		return warnings
	var methods := simulation_script.get_script_method_list()
	for method: String in ["reset", "step"]:
		if not methods.any(func(found: Dictionary) -> bool: return found.name == method):
			warnings.append("The Simulation Script has no method `%s`." % method)
	return warnings


func _set_game(value: HuddleGame) -> void:
	cancel_learning()
	_follow(game, value)
	game = value
	_pilot = null
	_report = null
	if not Engine.is_editor_hint():
		_state = game._make_state() if game != null else null
	_set_hints(hints)


func _set_hints(value: HuddleStrategy) -> void:
	if value == null and not Engine.is_editor_hint():
		value = HuddleStrategy.new()
	_follow(hints, value)
	hints = value
	if hints != null and game != null and hints.game != game:
		hints.game = game
	_on_resource_changed()


func _follow(old: Resource, new: Resource) -> void:
	if old != null:
		old.changed.disconnect(_on_resource_changed)
	if new != null:
		new.changed.connect(_on_resource_changed)


func _on_resource_changed() -> void:
	update_configuration_warnings()
	changed.emit()


func _take_hints(taken: HuddleStrategy) -> bool:
	if taken == null:
		return _fail(_state.error)
	_report = null
	hints.json = taken.json
	return true


func _observe() -> bool:
	if not _has_pilot():
		return false
	var error := ""
	if _reads_nodes:
		var bodies := {}
		for agent in _find_agents():
			if bodies.has(agent.get_agent_name()):
				return _fail("two HuddleAgent nodes are both '%s'" % agent.get_agent_name())
			bodies[agent.get_agent_name()] = agent._read_properties()
		error = _pilot.advance(world if is_instance_valid(world) else get_parent(), bodies)
	elif is_instance_valid(_fight) and _fight.get(&"agents") is Dictionary:
		error = _pilot.advance(_fight, _fight.get(&"agents"))
	else:
		error = "the fight was freed, or has no Dictionary `agents`"
	return error.is_empty() or _fail(error)


func _find_agents() -> Array[HuddleAgent]:
	var agents: Array[HuddleAgent] = []
	for agent: HuddleAgent in get_tree().get_nodes_in_group(HuddleAgent._AGENT_GROUP):
		if agent._get_huddle() == self:
			agents.append(agent)
	return agents


# The node is looked up for each order, since one agent's handler may free another.
func _deliver(order: HuddleOrder) -> void:
	if not _reads_nodes or not is_inside_tree():
		return
	for agent in _find_agents():
		if agent.get_agent_name() == order.agent:
			agent.ordered.emit(order)
			return


func _publish_snapshot() -> void:
	# The editor drops messages that come too fast, so it gets at most one in a frame.
	var is_editor_due := EngineDebugger.is_active() and _last_frame_sent != Engine.get_process_frames()
	if not is_editor_due and not _decided.has_connections():
		return
	var snapshot: Dictionary = _pilot.get_snapshot()
	if is_editor_due:
		_last_frame_sent = Engine.get_process_frames()
		EngineDebugger.send_message("huddle:snapshot", [str(get_path() if is_inside_tree() else name), snapshot])
	_decided.emit(snapshot)


func _start_learning() -> bool:
	if not _has_state():
		return false
	if not is_inside_tree():
		return _fail("it can learn only inside the scene tree")
	var rules := simulation
	if not is_instance_valid(rules):
		if simulation_script == null:
			return _fail("set `simulation_script` or `simulation` before learning")
		rules = simulation_script.call(&"new")
		if rules is Node:
			# Nothing else would free it.
			simulation = rules
			add_child(simulation)
	_logger = _ScriptErrorLogger.new()
	_state.set_options(learning_seed, max_steps, max_rollouts, give_up)
	_learner = _state.make_learner(hints, rules, _logger.messages)
	if _learner == null:
		return _fail(_state.error)
	_learning_since_msec = Time.get_ticks_msec()
	get_tree().process_frame.connect(_learn_slice)
	changed.emit()
	return true


func _learn_slice() -> void:
	var learner := _learner
	var logger := _logger
	if max_search_time > 0.0 and Time.get_ticks_msec() - _learning_since_msec >= 1000.0 * max_search_time:
		learner.wrap_up()
	OS.add_logger(logger)
	var is_over: bool = learner.run(frame_budget)
	OS.remove_logger(logger)
	if learner != _learner:
		return
	if not is_over:
		learning_progressed.emit(learner.get_progress())
	elif learner.error:
		_fail(learner.error)
		if learner == _learner:
			_finish_learning(null)
	else:
		_report = _state.keep(learner)
		_finish_learning(_report)


func _finish_learning(result: HuddleReport) -> void:
	_learner = null
	get_tree().process_frame.disconnect(_learn_slice)
	changed.emit()
	learning_finished.emit(result)


func _write(path: String, bytes: PackedByteArray) -> Error:
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	var is_stored := file.store_buffer(bytes)
	file.close()
	return OK if is_stored and FileAccess.get_size(path) == bytes.size() else ERR_FILE_CANT_WRITE


func _has_state() -> bool:
	return _state != null or _fail("it has no `game`" if game == null else game.get_error())


func _has_pilot() -> bool:
	return _pilot != null or _fail("no fight is under way: call `begin_fight` first")


# Returns false, for the caller to pass on.
func _fail(message: String) -> bool:
	push_error("Huddle: " + message)
	failed.emit(message)
	return false
