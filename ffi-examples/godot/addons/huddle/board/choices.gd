@tool
extends RefCounted
## What a hint can say in one game, from its vocabulary. Each list holds labels by value, and the
## values are the phrases of a hint's JSON.

const SIDES_OF_GROUP: Dictionary[String, Array] = {
	"enemy": ["enemy"],
	"ally": ["party"],
	"teammate": ["party"],
	"neutral": ["neutral"],
	"other": ["party", "enemy", "neutral"],
	"fallen-ally": ["party"],
	"fallen-enemy": ["enemy"],
}
## As an owner, it stands for one hint for each class of the party.
const EVERYONE := {"everyone": true}
const RESERVED_NAMES: Array[String] = ["me", "target", "world", "it"]
const RANKS: Array[String] = ["nearest", "farthest", "lowest", "highest", "any"]

var vocabulary: Dictionary


func _init(known_vocabulary: Dictionary) -> void:
	vocabulary = known_vocabulary


## The values are the part of a hint that says whose it is.
func owners() -> Dictionary:
	var labels := {}
	for agent: String in vocabulary.agents:
		if is_coached(agent):
			labels[{"agent": agent}] = agent
	for kind: String in vocabulary.classes:
		if followers({"class": kind}).size() > 1:
			labels[{"class": kind}] = "every " + kind
	if expand(EVERYONE).size() > 1:
		labels[EVERYONE] = "everyone"
	return labels


## The owners of the hints that an owner stands for.
func expand(owner: Dictionary) -> Array:
	if owner != EVERYONE:
		return [owner]
	var parts := []
	for kind: String in vocabulary.classes:
		var members := followers({"class": kind})
		if members:
			parts.append({"class": kind} if members.size() > 1 else {"agent": members[0]})
	return parts


func is_coached(agent: String) -> bool:
	return vocabulary.agents.get(agent, {}).get("controller") == "strategy"


## The agents who follow a hint.
func followers(sap: Dictionary) -> Array:
	var follows := func(agent: String) -> bool:
		return (
			is_coached(agent) and (sap.get("agent") == agent or sap.get("class") == vocabulary.agents[agent]["class"])
		)
	return vocabulary.agents.keys().filter(follows)


## The actions that all of an owner's agents have.
func actions(owner: Dictionary) -> Dictionary:
	var shared: Array = vocabulary.actions.keys()
	for part: Dictionary in expand(owner):
		var kind: String = part["class"] if part.has("class") else vocabulary.agents[part.agent]["class"]
		var own: Array = vocabulary.classes.get(kind, {}).get("actions", [])
		shared = own.filter(func(action: String) -> bool: return action in shared)
	var labels := _labelled(shared)
	labels[null] = "wait"
	return labels


func aim_of(action: Variant) -> String:
	return vocabulary.actions[action].aim if action != null else "nothing"


## Whom an action that is aimed at a group can be aimed at.
func targets(group: String) -> Dictionary:
	var labels := _selectors(group)
	if group == "teammate":
		labels["me"] = "myself"
	for agent: String in _agents_in(group):
		labels[subject_of(agent)] = agent
	return labels


## Anyone that a move or a condition can be about.
func subjects() -> Dictionary:
	var labels := {}
	for agent: String in _agents_in("enemy") + _agents_in("ally") + _agents_in("neutral"):
		labels[subject_of(agent)] = agent
	for group: String in ["enemy", "ally", "neutral"]:
		labels.merge(_selectors(group))
	if vocabulary.health:
		labels.merge(_selectors("teammate"))
	labels["target"] = "my last target"
	return labels


func groups() -> Dictionary:
	var labels := {}
	for group: String in ["enemy", "ally", "neutral"]:
		for kind: String in _classes_in(group):
			labels["any " + group] = "any " + group
			labels["any %s of class %s" % [group, _word(kind)]] = "any " + kind
	return labels


## The agents in one of the [method groups]. It knows no other.
func members(group: String) -> Array:
	if not groups().has(group):
		return []
	var kinds := _classes_of(group)
	var is_member := func(agent: String) -> bool: return vocabulary.agents[agent]["class"] in kinds
	return _agents_in(group.get_slice(" ", 1)).filter(is_member)


func measures(subject: String) -> Dictionary:
	if subject.begins_with("any "):
		return {"count": "count"}
	var kinds := _classes_of(subject)
	var labels := {}
	for feature: String in vocabulary.features:
		var has_it := func(kind: String) -> bool: return feature in vocabulary.classes[kind].features
		var described: Dictionary = vocabulary.features[feature]
		if described.type != "position" and (described.world if subject == "world" else kinds.any(has_it)):
			labels[feature] = feature
	if subject == "world":
		labels["seconds"] = "seconds of fighting"
		return labels
	if vocabulary.position and subject != "me":
		labels["distance from me"] = "distance from me"
	if kinds.size() == 1:
		for action: String in vocabulary.classes[kinds[0]].actions:
			labels["seconds since " + action] = "seconds since " + action
	return labels


## A measure, described as a feature is.
func describe_measure(measure: String) -> Dictionary:
	if vocabulary.features.has(measure):
		return vocabulary.features[measure]
	if measure.begins_with("same as "):
		return {"type": "flag"}
	if measure == "offset from me":
		return {"type": "position"}
	return {"type": "scalar", "min": 0.0, "max": extent() / 2.0 if measure.begins_with("distance ") else 4.0}


## The longest side of the bounds.
func extent() -> float:
	if not vocabulary.position:
		return 0.0
	var bounds: Dictionary = vocabulary.features[vocabulary.position]
	var sides: Variant = bounds.max - bounds.min
	return sides[sides.max_axis_index()]


## A hint for the gesture from a party member to another agent's name, or to a place.
func suggest(agent: String, aim: Variant) -> Dictionary:
	var own: Array = actions({"agent": agent}).keys()
	var key := "toward" if aim is String else "to"
	var wanted: Array = ["move"] if aim is String else ["move", "point"]
	if aim is String:
		wanted = (
			["enemy", "ally", "teammate", "neutral", "other"].filter(
				func(group: String) -> bool: return aim in _agents_in(group)
			)
			+ wanted
		)
	for kind: String in wanted:
		for action: Variant in own:
			if aim_of(action) == kind:
				key = {"move": key, "point": "at"}.get(kind, "on")
				return {"agent": agent, "do": action, key: subject_of(aim) if aim is String else aim}
	return {"agent": agent}


## An agent's name as a subject: in quotes, if it would read as a phrase.
func subject_of(agent: String) -> String:
	var is_phrase := agent in RESERVED_NAMES or agent.get_slice(" ", 0) in RANKS or agent.begins_with("target of ")
	return _quoted(agent) if is_phrase or agent.begins_with("'") else agent


func _selectors(group: String) -> Dictionary:
	var labels := {}
	if _agents_in(group).is_empty():
		return labels
	var words := group.replace("-", " ")
	if vocabulary.position and group != "teammate":
		labels["nearest " + group] = "the nearest " + words
		labels["farthest " + group] = "the farthest " + words
		var kinds := _classes_in(group)
		for kind: String in kinds:
			var is_of_kind := func(agent: Dictionary) -> bool: return agent["class"] == kind
			if kinds.size() > 1 and vocabulary.agents.values().filter(is_of_kind).size() > 1:
				labels["nearest %s of class %s" % [group, _word(kind)]] = "the nearest " + kind
	if vocabulary.health and group != "neutral" and not group.begins_with("fallen"):
		labels["lowest %s %s" % [_word(vocabulary.health), group]] = "the weakest " + words
	return labels


func _agents_in(group: String) -> Array:
	var is_in := func(agent: String) -> bool: return vocabulary.agents[agent].side in SIDES_OF_GROUP[group]
	return vocabulary.agents.keys().filter(is_in)


func _classes_in(group: String) -> Array:
	var kinds := {}
	for agent: String in _agents_in(group):
		kinds[vocabulary.agents[agent]["class"]] = true
	return kinds.keys()


## The classes that a subject may be of.
func _classes_of(subject: String) -> Array:
	if vocabulary.agents.has(subject):
		return [vocabulary.agents[subject]["class"]]
	for kind: String in vocabulary.classes:
		if subject.ends_with(" of class " + _word(kind)):
			return [kind]
	var group := "teammate" if subject == "me" else subject.get_slice(" ", subject.get_slice_count(" ") - 1)
	return _classes_in(group) if SIDES_OF_GROUP.has(group) else vocabulary.classes.keys()


static func _labelled(names: Array) -> Dictionary:
	var labels := {}
	for name: String in names:
		labels[name] = name
	return labels


static func _word(name: String) -> String:
	return _quoted(name) if " " in name or name.begins_with("'") else name


static func _quoted(name: String) -> String:
	return "'%s'" % name.replace("'", "''")
