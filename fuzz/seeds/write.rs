//! Writes binary saves of vocabulary.json into a folder, in the newest format as it is today.

#[allow(dead_code)]
#[path = "../../tests/saving/game.rs"]
mod game;

use std::path::PathBuf;

use huddle::{OnMissing, Pilot, Strategy};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: write-seeds FOLDER")?);
    let roster = game::Game::original().roster;
    let strategy = Strategy::from_json(&roster, include_str!("vocabulary.json"), OnMissing::Refuse)?.value;
    std::fs::write(folder.join("vocabulary-strategy.bin"), strategy.to_bytes())?;
    std::fs::write(folder.join("vocabulary-pilot.bin"), Pilot::new(&strategy).to_bytes())?;
    Ok(())
}
