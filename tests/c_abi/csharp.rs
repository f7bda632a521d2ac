//! The Unity package's raw layer is what csbindgen makes of the source.

use std::fs;

use crate::expect_fresh;
use crate::header::sources;

/// To Windows, huddle.dll and the managed Huddle.dll are one name, so the package renames the native one there.
const WINDOWS_NAME: &str = r#"#elif UNITY_EDITOR_WIN || (UNITY_STANDALONE_WIN && !UNITY_EDITOR)
        const string __DllName = "huddle_native";
#else"#;

fn generate() -> String {
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("Raw.g.cs");
    let builder = sources().into_iter().fold(csbindgen::Builder::default(), csbindgen::Builder::input_extern_file);
    builder
        .csharp_namespace("HuddleAI")
        .csharp_class_name("Raw")
        .csharp_dll_name("huddle")
        .csharp_dll_name_if("(UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR", "__Internal")
        .csharp_use_function_pointer(false)
        .csharp_generate_const_filter(|name| name.starts_with("HUDDLE_"))
        .generate_csharp_file(&file)
        .unwrap();
    // csbindgen leaves out an array's length where that is a constant.
    let text = ["message", "why"].iter().fold(fs::read_to_string(file).unwrap(), |text, field| {
        text.replace(&format!("{field}[]"), &format!("{field}[(int)Raw.HUDDLE_MESSAGE_BYTES]"))
    });
    let text = text.replacen("#else", WINDOWS_NAME, 1);
    let code: Vec<_> = text.lines().filter(|line| !line.trim().starts_with("///") && !line.trim().is_empty()).collect();
    let empty_structs = code.windows(3).filter(|lines| lines[0].contains(" struct ") && lines[2].trim() == "}");
    let handles: Vec<_> = empty_structs.filter_map(|lines| lines[0].rsplit(' ').next()).collect();
    code.iter().map(|line| with_safe_handles(line, &handles) + "\n").collect()
}

/// A handle goes in as the `SafeHandle` itself, which keeps it alive through the call.
fn with_safe_handles(line: &str, handles: &[&str]) -> String {
    let passed = if line.contains("_free(") { "IntPtr " } else { "SafeHandle " };
    let line = line.replace("HuddleError* error)", "ref HuddleError error)");
    handles
        .iter()
        .fold(line, |line, name| line.replace(&format!("{name}** "), "IntPtr* ").replace(&format!("{name}* "), passed))
}

#[test]
fn the_raw_csharp_layer_is_up_to_date() {
    expect_fresh("ffi-examples/unity/Runtime/Raw.g.cs", &generate());
}
