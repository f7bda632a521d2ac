//! The command line.

mod args;
mod conduct;
mod curves;
mod floors;
mod replay;
mod show;
mod study;
mod summary;
mod table;

use std::process::ExitCode;

use clap::Parser;

use args::Command;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

pub fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Study(args) => study::study(&args),
        Command::Show(args) => show::show(&args),
        Command::Curves(args) => curves::curves(&args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("error: {cause}");
            ExitCode::FAILURE
        }
    }
}
