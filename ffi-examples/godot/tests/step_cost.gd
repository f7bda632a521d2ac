extends "sample_case.gd"
## Prints the microseconds that a simulated step of the sample takes: in all, and in its GDScript rules.


class TimedBattle:
	extends "res://battle.gd"

	var microseconds := 0

	func step(orders: Array[HuddleOrder]) -> void:
		var start := Time.get_ticks_usec()
		super(orders)
		microseconds += Time.get_ticks_usec() - start


func run() -> void:
	await start_sample()
	main.start_fight()
	finish_fight()
	var rules := TimedBattle.new()
	main.huddle.simulation = rules
	main.huddle.frame_budget = 1000.0
	main.huddle.max_rollouts = 500
	var start := Time.get_ticks_usec()
	var report := await main.huddle.learn()
	var steps := float(report.steps)
	var figures := {
		"step_us": snappedf((Time.get_ticks_usec() - start) / steps, 0.1),
		"of_which_gdscript_us": snappedf(rules.microseconds / steps, 0.1),
	}
	print(JSON.stringify(figures, "", false))
