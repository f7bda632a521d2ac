extends "case.gd"
## What the two runs of the sample share.

const Main := preload("res://main.gd")

const FIGHTS := 100
const BEFORE_PATH := "user://before_measuring.save"
const LEARNED_PATH := "user://learned.json"

var main: Main


func start_sample() -> void:
	main = load("res://main.tscn").instantiate()
	main.dice.seed = int(get_argument("seed", "1"))
	root.add_child(main)
	# The tests play each step themselves, so that the machine's speed changes nothing.
	main.get_node("Clock").paused = true
	main.huddle.learning_seed = main.dice.seed
	await settle()


## Plays the fight that is under way to its end, without waiting for the game's clock.
func finish_fight() -> void:
	while main.is_fighting:
		main.play_step()


## The share of real fights that the party wins. They are not added to what the player has seen.
func measure_real_wins() -> float:
	var results: Array[bool] = []
	expect_equal(main.huddle.save_file(BEFORE_PATH), OK)
	var note_result := func(won: bool) -> void: results.append(won)
	main.huddle.fight_ended.connect(note_result)
	main.get_node("%Debugger").huddle = null
	for _fight in FIGHTS:
		main.start_fight()
		finish_fight()
		await process_frame
	main.get_node("%Debugger").huddle = main.huddle
	main.huddle.fight_ended.disconnect(note_result)
	expect_equal(main.huddle.load_file(BEFORE_PATH), OK)
	expect_equal(main.huddle.save_file(), OK)
	expect_equal(results.size(), FIGHTS)
	return results.count(true) / float(FIGHTS)
