//! The `dungeon` command line.

mod ablate;
mod args;
mod output;
mod paper_count;
mod plan;
mod replay;
mod reproduce;
mod solve;
mod statistics;
mod story;
mod study;

use std::process::ExitCode;

use clap::Parser;

use self::args::Command;
use self::output::{Failure, Result};

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    run().map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run() -> Result<()> {
    match Command::try_parse() {
        Ok(Command::Solve(args)) => solve::run(&args),
        Ok(Command::Study(args)) => study::run(&args),
        Ok(Command::Verify(args)) => replay::verify(&args),
        Ok(Command::Explain(args)) => replay::explain(&args),
        Ok(Command::Ablate(args)) => ablate::run(&args),
        Ok(Command::Reproduce(args)) => reproduce::run(&args),
        Err(error) if error.use_stderr() => Err(Failure::Input(args::one_line(&error))),
        Err(help) => output::say_all(help.to_string().lines()),
    }
}
