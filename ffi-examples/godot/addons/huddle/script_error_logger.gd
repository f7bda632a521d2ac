extends Logger
## Collects script errors, since GDScript goes on after one and tells its caller nothing.

var messages: Array = []


func _log_error(
	function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	if error_type == ERROR_TYPE_SCRIPT and Thread.is_main_thread():
		var cause := code if rationale.is_empty() else rationale
		messages.append("%s (in %s, %s:%d)" % [cause, function, file, line])
