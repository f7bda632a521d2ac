extends "sample_case.gd"
## A player loses, draws a hint, learns and fights again. It prints what it measured.


func run() -> void:
	await start_sample()
	await click("StartFight")
	finish_fight()
	await settle()
	expect_in("Defeat", read(main))
	expect("Fired" not in read(find("Agents")), "the debugger to show the last step, in which all are dead")
	var figures := {"seed": main.dice.seed, "uncoached": await measure_real_wins()}
	expect(figures.uncoached < 0.1, "the fight to be lost without coaching")

	await click("OpenBoard")
	await _draw_hint()
	figures.hints_alone = await measure_real_wins()
	await click("OpenBoard")
	figures.merge(await _learn())
	expect_in("In simulation it won", read(find("Verdict")))
	await click("Preview")
	await create_timer(2.0 if get_argument("screenshots") else 0.0).timeout
	await take_screenshot("plan")

	await click("Fight")
	await _watch_the_debugger()
	finish_fight()
	figures.first_try = await measure_real_wins()
	FileAccess.open(LEARNED_PATH, FileAccess.WRITE).store_string(main.huddle.get_strategy().json)
	for sap: Dictionary in main.huddle.get_strategy().get_saps():
		print("%s %s: %s" % ["learned" if sap.learned else "hint", sap.owner, sap.text])
	print(JSON.stringify(figures, "", false))


func _draw_hint() -> void:
	var timeline: HSlider = find("Step", find("Timeline"))
	await click_at(timeline.global_position + timeline.size * Vector2(0.23, 0.5))
	var field := find("Field")
	await drag(field.locate("knight"), field.locate("golem"))
	expect_in("Knight: strike on golem", read(find("HintForm")))
	await choose("Who", "everyone")
	await choose("Way", "out of reach of")
	await choose("Target", "any golem")
	await type_number("Distance", "140")
	await click("Condition")
	await click("Pick a unit")
	await click_at(field.locate("golem"))
	await choose("Measure", "stance")
	await choose("Value", "winding up")
	await take_screenshot("board")
	await click("Save hint")
	expect_in("over 140 from every enemy (golem) if golem's stance is winding up.", read(find("Hint6")))


## The time runs from the click on Learn until the verdict has been drawn.
func _learn() -> Dictionary:
	var frame_ends: Array[int] = []
	var note_frame := func() -> void: frame_ends.append(Time.get_ticks_usec())
	process_frame.connect(note_frame)
	await click("Learn")
	expect(main.huddle.is_learning(), "learning to go on over frames")
	var report: HuddleReport = await main.huddle.learning_finished
	await settle()
	process_frame.disconnect(note_frame)
	expect(not report.is_hints_alone, "a learned rule, since the hint alone loses")
	var slowest := 0
	for frame in range(1, frame_ends.size()):
		slowest = maxi(slowest, frame_ends[frame] - frame_ends[frame - 1])
	return {
		"seconds": snappedf((frame_ends.back() - frame_ends.front()) / 1e6, 0.1),
		"slowest_frame_ms": snappedf(slowest / 1e3, 0.1),
		"rollouts": report.rollouts,
		"steps": report.steps,
		"forecast": snappedf(report.forecast, 0.01),
	}


func _watch_the_debugger() -> void:
	var knight := ""
	while (
		main.is_fighting
		and "Fired: it is the first in order" not in knight.get_slice("Hint 4", 1).get_slice("Learned", 0)
	):
		if get_argument("screenshots"):
			await create_timer(Main.STEP_SECONDS).timeout
		main.play_step()
		await process_frame
		knight = read(find("knight", find("Agents")))
	expect_in("Runner-up", knight)
	expect_in("×", knight)
	await create_timer(0.5 if get_argument("screenshots") else 0.0).timeout
	await take_screenshot("debugger")
