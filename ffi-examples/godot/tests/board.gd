extends "case.gd"
## The board edits hints for games that it was not written for: two of the gauntlet's, and one in 3D.

var _huddle: Huddle
var _board: HuddleBoard


class MadeUpFight:
	var agents := {}

	## Each feature of the world.
	func _get(property: StringName) -> Variant:
		return {&"clock": 0.0, &"kick_taken": false, &"scored": false}.get(property)


func run() -> void:
	await _edit_the_raid()
	await _edit_football()
	await _pick_through_a_camera()


func _edit_the_raid() -> void:
	await _open("raid")
	await click("Add a hint")
	expect_equal(list_choices("Who"), ["tank", "healer", "archer 1", "archer 2", "every archer", "everyone"])
	expect("boss" not in list_choices("Target"), "no enemy to be offered before one is seen")
	await click("Cancel")
	await _see_a_fight()

	var field := find("Field")
	await drag(field.locate("healer"), field.locate("tank"))
	await click("Condition")
	await click("Pick a unit")
	await click_at(field.locate("tank"))
	await type_number("Number", "35")
	await click("Walk into range first")
	await click("Save hint")
	expect_in("Heal on tank if tank's health is 35 or less, walking into range.", read(find("Hint1")))

	await click("Add a hint")
	await choose("Who", "every archer")
	await choose("Action", "move")
	await choose("Way", "out of reach of")
	await choose("Target", "any fire")
	await click("Condition")
	await choose("Subject", "boss")
	await choose("Measure", "casting")
	expect_equal(list_choices("Value"), ["nothing", "swing", "crush"])
	await click("Save hint")
	await click("Move up", find("Hint2"))
	expect_in("Every archer", read(find("Hint1")))

	await click("Edit", find("Hint2"))
	await choose("Relation", "is at least")
	await type_number("Number", "200")
	await click("Save hint")
	expect_in("Hint 2 can never fire", read(find("Hint2")))
	await click("Remove", find("Hint1"))
	expect_equal(_huddle.hints.get_saps().size(), 1)
	await click("Undo")
	expect_equal(_huddle.hints.get_saps().size(), 2)
	await take_screenshot("raid")
	await _reopen_every_hint("raid")


func _edit_football() -> void:
	await _open("football")
	await _see_a_fight()
	var field := find("Field")
	await drag(field.locate("winger"), field.projection.to_control(Vector2(3.5, 5.0)))
	await click("Condition")
	await choose("Measure", "has the ball")
	await choose("Value", "off")
	await click("Save hint")
	expect_in("Run to (3.5, 5) if my has the ball is off.", read(find("Hint1")))
	await drag(field.locate("taker"), field.locate("striker"))
	await click("Save hint")
	expect_in("Pass on striker", read(find("Hint2")))
	await click("Edit", find("Hint1"))
	await click("Pick the aim")
	await click_at(field.projection.to_control(Vector2(-2.5, 6.0)))
	await click("Save hint")
	expect_in("Run to (-2.5, 6)", read(find("Hint1")))
	await _reopen_every_hint("football")


func _pick_through_a_camera() -> void:
	await _open("hill")
	var camera := Camera3D.new()
	_huddle.add_child(camera)
	camera.look_at_from_position(Vector3(14, 22, 32), Vector3(14, 0, 10))
	_board.view = camera
	await _see_a_fight()
	var mage: Vector3 = _huddle.get_traces()[0].get_frame(0).agents.mage.features.position
	await drag(camera.unproject_position(mage), camera.unproject_position(Vector3(9, 0, 3)))
	expect_in("Mage: blast at (9, 0, 3)", read(find("HintForm")))
	await choose("Way", "on")
	await click("Save hint")
	expect_in("Blast on troll", read(find("Hint1")))


## Opening and saving a hint that was written by hand changes nothing of it.
func _reopen_every_hint(game: String) -> void:
	_huddle.hints.json = FileAccess.get_file_as_string("res://tests/games/%s_hints.json" % game)
	var written := _huddle.hints.get_saps()
	expect(written.size() >= 10, "a whole strategy")
	await settle()
	for index in written.size():
		await click("Edit", find("Hint%d" % (index + 1)))
		await click("Save hint")
		expect_equal(_huddle.hints.get_saps()[index], written[index])


func _open(game: String) -> void:
	if _huddle != null:
		_huddle.free()
	_huddle = Huddle.new()
	_huddle.game = HuddleGame.from_file("res://tests/games/%s.json" % game)
	_board = load("res://addons/huddle/board/board.tscn").instantiate()
	_board.huddle = _huddle
	_huddle.add_child(_board)
	root.add_child(_huddle)
	await settle()


## Three steps with everyone in a ring, which show the first three values of each category.
func _see_a_fight() -> void:
	var vocabulary := _huddle.game._get_vocabulary()
	var fight := MadeUpFight.new()
	_huddle.begin_fight(fight)
	for step in 3:
		for agent: String in vocabulary.agents:
			var angle: float = TAU * vocabulary.agents.keys().find(agent) / vocabulary.agents.size()
			fight.agents[agent] = {}
			for feature: String in vocabulary.features:
				fight.agents[agent][feature.replace(" ", "_")] = _make_up(vocabulary.features[feature], angle, step)
		_huddle.tick()
	_huddle.end_fight()
	await settle()


func _make_up(feature: Dictionary, angle: float, step: int) -> Variant:
	match feature.type:
		"flag":
			return false
		"category":
			return step
		"scalar":
			return 0.8 * feature.max
	var share := Vector2(0.5, 0.6) + 0.3 * Vector2.from_angle(angle)
	return (
		feature.min + (feature.max - feature.min) * (share if feature.min is Vector2 else Vector3(share.x, 0, share.y))
	)
