//! The game of the tests of saving, with its patches, for the fuzz targets and their seeds.
#![allow(dead_code, reason = "each program uses a part")]

#[path = "../tests/saving/game.rs"]
pub mod game;
#[path = "../tests/saving/samples.rs"]
pub mod samples;
#[path = "../tests/saving/uses.rs"]
pub mod uses;

use std::sync::LazyLock;

use game::{Game, ORIGINAL, Patch};
use huddle::{Frame, Pilot, Strategy};

/// Each old name is as long as the new, so that a seed can be given the old ones in place.
pub const RENAMES: &[(&str, &str)] =
    &[("Boss", "boss"), ("Hero", "hero"), ("Sword", "sword"), ("White", "white"), ("Strike", "strike")];

/// The game that wrote the golden files, which knows its earlier names, and patches of every other kind.
pub static GAMES: LazyLock<[Game; 5]> = LazyLock::new(|| {
    let renamed = Patch { renames: RENAMES, ..ORIGINAL };
    [
        Game::new(renamed),
        Game::new(Patch { seed: Some(1), ..renamed }),
        Game::new(Patch { size: 90.0, ..renamed }),
        Game::new(Patch { size: 30.0, without: "red", ..renamed }),
        Game::without("sword"),
    ]
});

pub fn expect_plain_text(text: impl ToString) {
    assert!(!text.to_string().contains(char::is_control), "{:?}", text.to_string());
}

/// Does what an editor does with a strategy: hashes, checks, describes and explains it.
pub fn inspect(game: &Game, strategy: &Strategy) {
    strategy.hash();
    strategy.check_hints(None).iter().for_each(expect_plain_text);
    strategy.saps().iter().for_each(|sap| _ = strategy.roster().describe_sap(sap));
    _ = strategy.carry_over(&game.elsewhere);
    let mut pilot = Pilot::new(strategy);
    let mut frame = Frame::new(&game.roster);
    pilot.replay(&samples::trace(game, 0, 3), 2, &mut frame).unwrap();
    pilot.explain(&frame, game.agent("mage")).unwrap();
}
