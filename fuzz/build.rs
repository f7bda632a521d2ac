//! Writes a call of every function in huddle.h, with arguments from the fuzzer.

use std::fmt::Write;

/// A parameter's type in Rust, and the expression of `Session` that supplies it.
fn argument(function: &str, parameter: &str, handles: &[&str]) -> (&'static str, String) {
    let words: Vec<&str> = parameter.split([' ', '*']).filter(|word| !["", "const", "struct"].contains(word)).collect();
    let (kind, name, stars) = (words[0], words[1], parameter.matches('*').count());
    let is_length = name.ends_with("count") || name == "capacity";
    let pointer = match (handles.iter().position(|&handle| handle == kind), stars, kind) {
        (_, 0, "float") => return ("f32", "f32::from_bits(s.word())".into()),
        (_, 0, "uint64_t") if name == "length" => return ("u64", "s.file_length".into()),
        (_, 0, "uint64_t") => return ("u64", "s.byte().into()".into()),
        (_, 0, _) => return ("u32", if is_length { "s.length()" } else { "s.word()" }.into()),
        (Some(place), 1, _) if function.ends_with("_free") => format!("s.doomed({place})"),
        (Some(place), 1, _) => format!("s.handle({place})"),
        (Some(place), _, _) if name == "pilots" => format!("s.several(|s| s.handle({place}))"),
        (Some(place), _, _) => format!("s.made({place})"),
        (_, 2, "char") => "s.several(Session::text)".into(),
        (_, _, "char") if name == "json" && function.ends_with("from_json") => "s.file()".into(),
        (_, _, "uint8_t") if name == "bytes" => "s.file()".into(),
        (_, _, "char") if name == "json" => "s.json()".into(),
        (_, _, "char") => "s.text()".into(),
        (_, _, "HuddleBuffer") => "s.buffer()".into(),
        (_, _, "HuddleSimulation") => "s.simulation()".into(),
        (_, _, "HuddleFrames") => "s.frames()".into(),
        (_, _, "HuddleLearnerOptions") => "s.options()".into(),
        (_, _, "HuddleCheckOptions") => "s.filled(&[24])".into(),
        (_, _, "HuddleError") => "s.room()".into(),
        _ => "s.filled(&[])".into(),
    };
    ("Pointer", pointer)
}

fn main() {
    println!("cargo::rerun-if-changed=../include/huddle.h");
    println!("cargo::rerun-if-changed=../tests/c_abi/c");
    cc::Build::new().file("../tests/c_abi/c/camp.c").include("../include").compile("camp");

    let header = std::fs::read_to_string("../include/huddle.h").unwrap();
    let opaque = header.lines().filter_map(|line| line.strip_prefix("typedef struct ")?.strip_suffix(';'));
    let handles: Vec<&str> = opaque.filter_map(|names| names.split(' ').next()).collect();
    let (mut calls, mut frees, mut externs) = (String::new(), vec![String::new(); handles.len()], String::new());
    for declaration in header.split("\nHuddleStatus ").skip(1) {
        let (name, parameters) = declaration.split_once(");").unwrap().0.split_once('(').unwrap();
        let parameters = parameters.split(',').map(|parameter| argument(name, parameter.trim(), &handles));
        let (types, values): (Vec<_>, Vec<_>) = parameters.unzip();
        writeln!(externs, "fn {name}(_: {}) -> u32;", types.join(", _: ")).unwrap();
        // The allocator is for the whole process, and the session frees buffers itself.
        if !["huddle_allocator_set", "huddle_buffer_free"].contains(&name) {
            writeln!(calls, "|s| unsafe {{ {name}({}) }},", values.join(", ")).unwrap();
        }
        if let Some(place) = values[0].strip_prefix("s.doomed(") {
            frees[place.trim_end_matches(')').parse::<usize>().unwrap()] = name.to_owned();
        }
    }
    let code = format!(
        "#[allow(dead_code)] unsafe extern \"C\" {{ {externs} }}
        const CALLS: &[fn(&mut Session) -> u32] = &[{calls}];
        const HANDLES: &[&str] = &{handles:?};
        const FREES: &[unsafe extern \"C\" fn(Pointer, Pointer) -> u32] = &[{}];",
        frees.join(", ")
    );
    std::fs::write(std::env::var("OUT_DIR").unwrap() + "/calls.rs", code).unwrap();
}
