//! All six binary loaders, behind a right checksum too, and then the use of what they load.
#![no_main]

#[path = "../fixtures.rs"]
mod fixtures;

use std::sync::LazyLock;

use fixtures::{GAMES, expect_plain_text, game, inspect, samples, uses};
use huddle::{OnMissing, Strategy};

static USES: LazyLock<[uses::Use; 6]> = LazyLock::new(|| uses::saves(&GAMES[0]).map(|(_, load)| load));

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    _ = Strategy::read_label(file);
    if file.len() >= 24 {
        // The checksum's bytes are free, since they are overwritten, so one picks the game.
        let game = &GAMES[usize::from(file[20]).saturating_sub(128) % GAMES.len()];
        let load = USES[usize::from(file[10].wrapping_sub(1)) % USES.len()];
        let sealed = uses::seal(file.to_vec());
        _ = Strategy::read_label(&sealed);
        load(game, &sealed).unwrap_or_else(expect_plain_text);
        if let Ok(loaded) = Strategy::from_bytes(&game.roster, &sealed, OnMissing::Drop) {
            loaded.dropped.iter().chain(&loaded.changed).for_each(expect_plain_text);
            inspect(game, &loaded.value);
        }
    }
});
