//! The loaders of text: strategies and game descriptions in JSON, and the dungeon's scenarios.
#![no_main]

#[path = "../fixtures.rs"]
mod fixtures;

use std::sync::LazyLock;

use dungeon::Scenario;
use dungeon::coach::Encounter;
use dungeon::players::AllOut;
use fixtures::{GAMES, expect_plain_text, game, inspect, samples};
use huddle::{GameDescription, Huddle, OnMissing, Roster, Strategy};

static DUNGEON: LazyLock<Roster> = LazyLock::new(|| Encounter::new(&Scenario::boss()).unwrap().roster().clone());

/// Whatever loads must come back the same from both forms.
fn load(roster: &Roster, text: &str, missing: OnMissing) -> Option<Strategy> {
    let loaded = Strategy::from_json(roster, text, missing).map_err(expect_plain_text).ok()?;
    loaded.dropped.iter().chain(&loaded.changed).for_each(expect_plain_text);
    let again = Strategy::from_json(roster, &loaded.value.to_json(), OnMissing::Refuse);
    assert_eq!(again.unwrap().value, loaded.value);
    let again = Strategy::from_bytes(roster, &loaded.value.to_bytes(), OnMissing::Refuse);
    assert_eq!(again.unwrap().value, loaded.value);
    loaded.value.check_hints(None).iter().for_each(expect_plain_text);
    Some(loaded.value)
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let text = String::from_utf8_lossy(file);
    let game = &GAMES[file.len() % GAMES.len()];
    for missing in [OnMissing::Refuse, OnMissing::Drop] {
        load(&DUNGEON, &text, missing);
        load(&game.roster, &text, missing).inspect(|strategy| inspect(game, strategy));
    }
    match GameDescription::from_json(&text) {
        Ok(GameDescription { roster, goal, .. }) => {
            let huddle = Huddle::new(&roster, goal);
            Huddle::from_bytes(&roster, &huddle.to_bytes(), OnMissing::Refuse).unwrap();
            huddle.learner(None).map_or_else(expect_plain_text, drop);
        }
        Err(error) => expect_plain_text(error),
    }
    match Scenario::from_bytes(file, "fuzz").map(|scenario| Encounter::new(&scenario)) {
        Ok(Ok(encounter)) => drop(encounter.record(&mut AllOut, 1).unwrap()),
        Ok(Err(error)) => expect_plain_text(error),
        Err(error) => expect_plain_text(error),
    }
});
