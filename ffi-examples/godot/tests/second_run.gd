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
