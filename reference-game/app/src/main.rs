//! Opens the dungeon's window.

#![cfg_attr(all(windows, not(debug_assertions)), windows_subsystem = "windows")]

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::UNIX_EPOCH;

use dungeon_app::game::{Failure, Game};
use dungeon_app::{App, DESIGN_SIZE};
use eframe::egui::ViewportBuilder;
use lexopt::prelude::{Long, Short, ValueExt};

const USAGE: &str = "\
Huddle's dungeon, with the coach's drawing board.

Usage: dungeon-app [--data FOLDER] [--seed N]

  --data FOLDER  Where attempts, hints and strategies are kept [default: huddle-dungeon in your data folder]
  --seed N       The luck of the fights and of the learner [default: from the clock]";

/// The game that the arguments ask for, or `None` if they ask for help.
fn open() -> Result<Option<Game>, Failure> {
    let mut folder = dirs::data_dir().map(|folder| folder.join("huddle-dungeon"));
    let mut seed = UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs());
    let mut arguments = lexopt::Parser::from_env();
    while let Some(argument) = arguments.next()? {
        match argument {
            Long("data") => folder = Some(PathBuf::from(arguments.value()?)),
            Long("seed") => seed = arguments.value()?.parse().map_err(|cause| format!("--seed: {cause}"))?,
            Short('h') | Long("help") => return Ok(None),
            _ => return Err(format!("{}; see --help", argument.unexpected()).into()),
        }
    }
    Ok(Some(Game::open(folder.ok_or("this system has no data folder; name one with --data")?, seed)?))
}

fn main() -> ExitCode {
    let game = match open() {
        Ok(Some(game)) => game,
        Ok(None) => {
            println!("{USAGE}");
            return ExitCode::SUCCESS;
        }
        Err(failure) => {
            eprintln!("dungeon-app: {failure}");
            return ExitCode::from(2);
        }
    };
    let viewport = ViewportBuilder::default().with_inner_size(DESIGN_SIZE).with_min_inner_size(DESIGN_SIZE * 0.75);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let Err(cause) = eframe::run_native("The Huddle", options, Box::new(|_| Ok(Box::new(App::new(game))))) else {
        return ExitCode::SUCCESS;
    };
    eprintln!("dungeon-app: cannot open a window. It needs a display with OpenGL.");
    eprintln!("With no display, `dungeon solve` plays the same loop: cargo run --release -p dungeon -- solve boss");
    eprintln!("Cause: {cause}");
    ExitCode::FAILURE
}
