extends "sample_case.gd"
## After a restart the sample has the strategy of the first run, and can go back to it.


func run() -> void:
	await start_sample()
	var learned := FileAccess.get_file_as_string(LEARNED_PATH)
	expect_equal(main.huddle.get_strategy().json, learned)

	await click("Remove", find("Hint4"))
	expect_equal(main.huddle.get_strategy().get_saps().size(), 5)
	await open_tab(HuddleBoard._Page.HISTORY)
	await click("Go back to it", find("Plan1"))
	expect_equal(main.huddle.hints.get_saps().size(), 6)
	expect_equal(main.huddle.get_strategy().json, learned)
	print(JSON.stringify({"after_restart": await measure_real_wins()}))
	await _ship_the_strategy(learned)


## A game that ships with a learned strategy plays it at once, and can still learn.
func _ship_the_strategy(learned: String) -> void:
	var huddle := main.huddle
	expect_equal(ResourceSaver.save(huddle.get_strategy(), "user://shipped.tres"), OK)
	huddle.game = huddle.game
	huddle.hints = load("user://shipped.tres")
	expect_equal(huddle.get_strategy().json, learned)
	main.start_fight()
	finish_fight()
	huddle.max_rollouts = 100
	var report := await huddle.learn()
	expect(huddle.get_history()[0].in_use, "what was learned to be in use")
	expect_equal(huddle.get_strategy().json, report.strategy.json)
