//! The `dungeon` program, run as a user runs it.

mod bad_input;
mod commands;
mod files;
mod paper;

use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;

const BOSS: &str = include_str!("../../scenarios/boss.toml");
const BOSS_HINTS: &str = include_str!("../../hints/boss.json");

/// An empty folder that the program runs in, with two quick scenarios: `pushover.toml`, which any
/// attack wins, and `hopeless.toml`, which ends before anything can.
struct Folder(PathBuf);

impl Folder {
    fn new(name: &str) -> Self {
        let folder = Self(PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("command-line").join(name));
        let _ = std::fs::remove_dir_all(&folder.0);
        std::fs::create_dir_all(&folder.0).unwrap();
        let short = |seconds: u32| with_line(BOSS, "time_limit =", &format!("time_limit = {seconds}"));
        let weak = with_line(&short(6), "buff =", "buff = { at = [0.5], cast = 1, blow = 1, blow_cast = 1 }");
        let boss_health = weak.split("[classes.boss]").nth(1).unwrap().lines().nth(1).unwrap();
        folder.write("pushover.toml", weak.replace(boss_health, "health = 3"));
        folder.write("hopeless.toml", short(3));
        folder
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.0.join(name), content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dungeon"));
        command.current_dir(&self.0).args(arguments.split(' ').filter(|word| !word.is_empty()));
        command
    }

    fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// What a command that must succeed prints.
    fn text(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert_eq!(
            (output.status.code(), String::from_utf8_lossy(&output.stderr)),
            (Some(0), "".into()),
            "{arguments}"
        );
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{arguments} --json"))).unwrap()
    }

    /// Holds a command to exit code 2, no output, and one line of error with these words.
    fn refuses(&self, arguments: &str, words: &[&str]) {
        let output = self.run(arguments);
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), error.lines().count()), (Some(2), 1), "{arguments}: {error}");
        assert!(output.stdout.is_empty() && words.iter().all(|word| error.contains(word)), "{arguments}: {error}");
    }
}

/// A text with the first line that begins so replaced.
fn with_line(text: &str, beginning: &str, line: &str) -> String {
    text.replacen(text.lines().find(|old| old.starts_with(beginning)).unwrap(), line, 1)
}
