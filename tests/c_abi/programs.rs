//! The programs in c/, and the examples.

use std::fs;
use std::process::Command;

use crate::compiler::{build, build_against, run, scratch};
use crate::path;

fn test_program(name: &str) -> Command {
    build(name, &[&format!("tests/c_abi/c/{name}.c"), "tests/c_abi/c/camp.c"], &[])
}

fn golden_hash() -> String {
    fs::read_to_string(path("tests/golden/huddle.hash")).unwrap()
}

/// Each function of the header that returns a status, with the number of its parameters.
fn functions() -> Vec<(String, usize)> {
    let header = fs::read_to_string(path("include/huddle.h")).unwrap();
    let declarations = header.split("\nHuddleStatus ").skip(1).map(|rest| rest.split_once(';').unwrap().0);
    let functions: Vec<_> =
        declarations.map(|text| (text.split_once('(').unwrap().0.to_owned(), text.split(',').count())).collect();
    assert!(functions.len() > 150);
    functions
}

#[test]
fn what_is_described_can_be_read_back() {
    run(&mut test_program("describing"));
}

#[test]
fn a_game_loads_from_its_description() {
    run(&mut test_program("description"));
}

#[test]
fn pilots_views_and_models_work() {
    run(&mut test_program("playing"));
}

#[test]
fn hints_can_be_edited_checked_and_explained() {
    run(&mut test_program("hints"));
}

#[test]
fn every_way_to_drive_the_learner_gives_one_strategy() {
    run(&mut test_program("learning"));
}

#[test]
fn saves_come_back_whole() {
    run(&mut test_program("saving"));
}

#[test]
fn misuse_is_an_error_that_names_its_cause() {
    run(&mut test_program("errors"));
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn a_cap_on_memory_gives_errors_and_leaves_handles_as_they_were() {
    run(&mut test_program("capped"));
}

#[test]
fn the_c_tests_call_every_function_and_the_cpp_headers_wrap_it() {
    for folder in ["tests/c_abi/c", "include/huddle"] {
        let files = fs::read_dir(path(folder)).unwrap().map(|entry| entry.unwrap().path());
        let text: String = files.map(|file| fs::read_to_string(file).unwrap()).collect();
        let words: Vec<&str> = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
        let missing: Vec<_> = functions().into_iter().filter(|(name, _)| !words.contains(&name.as_str())).collect();
        assert!(missing.is_empty(), "{folder} lacks {missing:?}");
    }
}

#[test]
fn every_function_refuses_null_pointers_but_those_that_free() {
    let call = |(name, parameters): (String, usize)| {
        let status = if name.ends_with("_free") { "HUDDLE_OK" } else { "HUDDLE_ERROR_NULL" };
        let zeros = vec!["0"; parameters].join(", ");
        format!("if ({name}({zeros}) != {status}) return puts(\"{name}\"), 1;\n")
    };
    let calls: String = functions().into_iter().map(call).collect();
    let source = scratch("nulls.c");
    fs::write(&source, format!("#include <huddle.h>\n#include <stdio.h>\nint main(void) {{\n{calls}}}\n")).unwrap();
    run(&mut build("nulls", &[source.to_str().unwrap()], &[]));
}

/// After a change to the search: `HUDDLE_REWRITE_GOLDEN=huddle.hash cargo test --test c_abi one_game`.
#[test]
fn one_game_in_c_cpp_and_rust_gives_the_golden_hash() {
    let from_rust = format!("{:016x}\n", crate::twin::twin_hash());
    if std::env::var("HUDDLE_REWRITE_GOLDEN").is_ok_and(|names| names.contains("huddle.hash")) {
        fs::write(path("tests/golden/huddle.hash"), &from_rust).unwrap();
    }
    assert_eq!(from_rust, golden_hash());
    let mut program = test_program("golden");
    assert_eq!(run(&mut program), golden_hash());
    assert_eq!(run(program.arg("flush-to-zero")), golden_hash());
    for flags in [&[][..], &["-fno-exceptions", "-fno-rtti"]] {
        let sources = ["tests/c_abi/c/wrapper.cpp", "tests/c_abi/c/camp.c"];
        assert_eq!(run(&mut build("wrapper", &sources, flags)), golden_hash());
    }
}

#[test]
fn the_c_example_loses_and_then_wins() {
    let story = run(&mut build("duel", &["ffi-examples/c/duel.c"], &[]));
    assert!(story.starts_with("Real fight: lost") && story.contains("Real fight: won"), "{story}");
    assert!(story.contains("%. This plan"), "{story}");
}

#[test]
fn the_cpp_example_scores_for_real_from_its_save() {
    let mut program = build("set_play", &["ffi-examples/cpp/set_play.cpp", "ffi-examples/cpp/pitch.cpp"], &[]);
    let story = run(program.arg(scratch("set_play.huddle")));
    assert!(story.contains("Huddled for") && story.contains("Reloaded from"), "{story}");
}

/// Its folder comes before `include` in the search for huddle.h, so it sees the first release's header.
#[test]
fn a_program_of_the_first_release_still_runs() {
    let story = run(&mut build("release-1", &["tests/golden/release-1/duel.c"], &[]));
    assert!(story.contains("Real fight: won"), "{story}");
}

#[test]
fn a_program_of_the_first_release_can_describe_and_copy_what_is_learned() {
    let sources = ["tests/c_abi/c/walking.c", "tests/c_abi/c/camp.c"];
    run(&mut build_against("tests/golden/release-1", "walking", &sources, &[]));
}
