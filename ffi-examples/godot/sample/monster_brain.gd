extends RefCounted
## How the monsters really decide. A huddle never calls this: it knows only what the party saw.

const Battle := preload("battle.gd")

const SLAM_REACH := 90.0


## The golem goes for the nearest hero, and slams whenever it can. The imps hunt the cleric.
static func think(agent: HuddleAgent, battle: Battle) -> void:
	var me := battle.agents[agent.get_agent_name()]
	if me.health <= 0.0 or me.is_busy:
		return
	var is_golem := agent.get_agent_name() == &"golem"
	var hunts_cleric := not is_golem and battle.agents[&"cleric"].health > 0.0
	var prey := &"cleric" if hunts_cleric else _find_nearest_hero(me, battle)
	var distance := me.position.distance_to(battle.agents[prey].position)
	var attack := &"punch" if is_golem else &"bite"
	if is_golem and distance <= SLAM_REACH and &"slam" not in me.illegal_actions:
		agent.act(&"slam")
	elif distance <= Battle.RANGES[attack]:
		agent.act(attack, prey)
	else:
		agent.act(&"walk", battle.agents[prey].position)


static func _find_nearest_hero(me: Battle.Unit, battle: Battle) -> StringName:
	var nearest := &""
	var least := INF
	for agent in battle.agents:
		var other := battle.agents[agent]
		var distance := me.position.distance_to(other.position)
		if other.is_hero and other.health > 0.0 and distance < least:
			nearest = agent
			least = distance
	return nearest
