//! Builds C and C++ programs against the library that cargo built for these tests.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::path;

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// What a command prints. It must succeed.
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    let [printed, complaints] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{command:?}: {}\n{printed}{complaints}", output.status);
    printed
}

fn compiler(is_cpp: bool, headers: &str) -> Command {
    let (variable, usual, standard) = if is_cpp { ("CXX", "c++", "-std=c++17") } else { ("CC", "cc", "-std=c99") };
    let mut command = Command::new(std::env::var(variable).unwrap_or(usual.into()));
    command.args([standard, "-Wall", "-Wextra", "-pedantic", "-Werror", "-ffp-contract=off", "-pthread", "-I"]);
    command.arg(path(headers));
    command
}

/// A command that runs the program. `cpp_flags` apply to its C++ sources.
pub fn build(name: &str, sources: &[&str], cpp_flags: &[&str]) -> Command {
    build_against("include", name, sources, cpp_flags)
}

/// As [`build`], with the huddle.h of the folder `headers`.
pub fn build_against(headers: &str, name: &str, sources: &[&str], cpp_flags: &[&str]) -> Command {
    let libraries = std::env::current_exe().unwrap().parent().unwrap().to_owned();
    let mut link = compiler(true, headers);
    for (index, source) in sources.iter().enumerate() {
        let is_cpp = source.ends_with(".cpp");
        let object = scratch(&format!("{name}{index}.o"));
        let flags = if is_cpp { cpp_flags } else { &[] };
        run(compiler(is_cpp, headers).args(flags).arg("-c").arg(path(source)).arg("-o").arg(&object));
        link.arg(object);
    }
    link.arg("-L").arg(&libraries).args(["-lhuddle", "-Xlinker", "-rpath", "-Xlinker"]).arg(&libraries);
    run(link.arg("-o").arg(scratch(name)));
    let mut program = Command::new(scratch(name));
    // Cargo points this at folders that can hold another build of the library.
    program.env_remove("LD_LIBRARY_PATH");
    program
}
