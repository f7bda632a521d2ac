//! The loaders of text: strategies in JSON, and the dungeon's scenarios.
#![no_main]

#[allow(dead_code)]
#[path = "../../tests/saving/game.rs"]
mod game;

use std::sync::LazyLock;

use dungeon::Scenario;
use dungeon::coach::Encounter;
use dungeon::players::AllOut;
use huddle::{OnMissing, Roster, Strategy};

static ROSTERS: LazyLock<[Roster; 2]> =
    LazyLock::new(|| [game::Game::original().roster, Encounter::new(&Scenario::boss()).unwrap().roster().clone()]);

fn expect_plain_text(error: impl ToString) {
    assert!(!error.to_string().contains(char::is_control), "{:?}", error.to_string());
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let text = String::from_utf8_lossy(file);
    for (roster, missing) in ROSTERS.iter().flat_map(|roster| [(roster, OnMissing::Refuse), (roster, OnMissing::Drop)])
    {
        match Strategy::from_json(roster, &text, missing) {
            Ok(loaded) => {
                loaded.dropped.iter().for_each(expect_plain_text);
                let again = Strategy::from_json(roster, &loaded.value.to_json(), OnMissing::Refuse);
                assert_eq!(again.unwrap().value, loaded.value);
                let again = Strategy::from_bytes(roster, &loaded.value.to_bytes(), OnMissing::Refuse);
                assert_eq!(again.unwrap().value, loaded.value);
                loaded.value.check_hints(None).iter().for_each(expect_plain_text);
            }
            Err(error) => expect_plain_text(error),
        }
    }
    match Scenario::from_bytes(file, "fuzz").map(|scenario| Encounter::new(&scenario)) {
        Ok(Ok(encounter)) => drop(encounter.record(&mut AllOut, 1).unwrap()),
        Ok(Err(error)) => expect_plain_text(error),
        Err(error) => expect_plain_text(error),
    }
});
