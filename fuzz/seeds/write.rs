//! Writes saves that hold vocabulary.json into a folder, in the newest format as it is today.

#[path = "../fixtures.rs"]
mod fixtures;

use std::path::PathBuf;

use fixtures::{GAMES, RENAMES, game, samples};
use huddle::{Frame, LearnerOptions, OnMissing, Pilot, Stage, Strategy};

type Saves = Vec<(String, Vec<u8>)>;

fn binary_saves(strategy: &Strategy) -> huddle::Result<Saves> {
    let game = &GAMES[0];
    let mut pilot = Pilot::new(strategy);
    pilot.replay(&game.watched_brawl(), 5, &mut Frame::new(&game.roster))?;
    let mut huddle = samples::huddle(game, 1, 2);
    huddle.hints = strategy.clone();
    huddle.adopt(strategy.clone())?;
    let mut saves = vec![
        ("strategy".to_owned(), strategy.to_bytes()),
        ("pilot".to_owned(), pilot.to_bytes()),
        ("huddle".to_owned(), huddle.to_bytes()),
    ];

    // A learner of each search at each stage.
    for rank_by_wins in [true, false] {
        let mut options: LearnerOptions = samples::plain_options(1);
        options.rank_by_wins = rank_by_wins;
        let mut huddle = samples::coached(game, options);
        huddle.hints = strategy.clone();
        let learner = huddle.learner(Some(&pilot))?;
        let mut lane = learner.lane();
        let mut brawl = game.brawl();
        let mut saved = None;
        while saved != Some(Stage::Done) {
            let stage = learner.progress().stage;
            if saved.replace(stage) != Some(stage) {
                saves.push((format!("learner-{rank_by_wins}-{stage:?}"), learner.to_bytes()));
            }
            lane.run(&mut brawl, 10)?;
        }
    }
    Ok(saves)
}

fn with_old_names(mut file: Vec<u8>) -> Vec<u8> {
    for (old, now) in RENAMES {
        while let Some(place) = file.windows(now.len()).position(|bytes| bytes == now.as_bytes()) {
            file[place..][..old.len()].copy_from_slice(old.as_bytes());
        }
    }
    file
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, target, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: write-seeds binary|text FOLDER".into());
    };
    let strategy = Strategy::from_json(&GAMES[0].roster, include_str!("vocabulary.json"), OnMissing::Refuse)?.value;
    let saves = match &**target {
        "text" => vec![("strategy".to_owned(), strategy.to_json().into_bytes())],
        _ => binary_saves(&strategy)?,
    };
    let folder = PathBuf::from(folder);
    for (name, file) in saves {
        std::fs::write(folder.join(format!("vocabulary-{name}")), &file)?;
        std::fs::write(folder.join(format!("renamed-{name}")), with_old_names(file))?;
    }
    Ok(())
}
