//! Plays Huddle's loop in the dungeon: fail, huddle, try for real, repeat.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
