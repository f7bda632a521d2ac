extends "case.gd"
## Lists what a game may use of the add-on, for the test script to compare with api.txt.


func run() -> void:
	var lines := PackedStringArray()
	for named in ClassDB.get_class_list():
		if named.begins_with("Huddle") and _can_scripts_name(named):
			lines += _list(
				named,
				ClassDB.class_get_method_list(named, true),
				ClassDB.class_get_signal_list(named, true),
				ClassDB.class_get_property_list(named, true),
				ClassDB.class_get_integer_constant_list(named, true)
			)
	for global: Dictionary in ProjectSettings.get_global_class_list():
		var script: Script = load(global.path)
		lines += _list(
			global["class"],
			script.get_script_method_list(),
			script.get_script_signal_list(),
			script.get_script_property_list(),
			script.get_script_constant_map().keys()
		)
	lines.sort()
	FileAccess.open("res://api.txt", FileAccess.WRITE).store_string("\n".join(lines) + "\n")


func _can_scripts_name(named: String) -> bool:
	var script := GDScript.new()
	script.source_code = "var value: " + named
	Engine.print_error_messages = false
	var error := script.reload()
	Engine.print_error_messages = true
	return error == OK


func _list(named: String, methods: Array, signals: Array, properties: Array, constants: Array) -> PackedStringArray:
	var members := constants.duplicate()
	for method: Dictionary in methods:
		members.append("%s(%s) -> %s" % [method.name, _describe_all(method.args), _name_type(method["return"])])
	for found: Dictionary in signals:
		members.append("%s: signal(%s)" % [found.name, _describe_all(found.args)])
	for property: Dictionary in properties:
		if not property.usage & (PROPERTY_USAGE_CATEGORY | PROPERTY_USAGE_GROUP):
			members.append(_describe_all([property]))
	var public := members.filter(func(member: String) -> bool: return member[0] not in "_@")
	return public.map(func(member: String) -> String: return named + "." + member)


func _describe_all(values: Array) -> String:
	return ", ".join(values.map(func(value: Dictionary) -> String: return value.name + ": " + _name_type(value)))


func _name_type(value: Dictionary) -> String:
	if value.type == TYPE_NIL:
		return "Variant" if value.usage & PROPERTY_USAGE_NIL_IS_VARIANT else "void"
	return value["class_name"] if value["class_name"] else type_string(value.type)
