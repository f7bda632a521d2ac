//! All six binary loaders, behind a right checksum too, and then the use of what they load.
#![no_main]

#[allow(dead_code)]
#[path = "../../tests/saving/game.rs"]
mod game;
#[allow(dead_code)]
#[path = "../../tests/saving/samples.rs"]
mod samples;
#[path = "../../tests/saving/uses.rs"]
mod uses;

use std::sync::LazyLock;

use game::Game;

/// The game that wrote the golden files, and two patches of it.
static GAMES: LazyLock<[Game; 3]> = LazyLock::new(|| [Game::original(), Game::shuffled(1), Game::without("sword")]);
static USES: LazyLock<[uses::Use; 6]> = LazyLock::new(|| uses::saves(&GAMES[0]).map(|(_, load)| load));

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    _ = huddle::Strategy::read_label(file);
    if file.len() >= 24 {
        // The checksum's bytes are free, since they are overwritten, so one picks the game.
        let game = &GAMES[usize::from(file[20]).saturating_sub(192) % GAMES.len()];
        let (load, sealed) = (USES[usize::from(file[10].wrapping_sub(1)) % USES.len()], uses::seal(file.to_vec()));
        _ = huddle::Strategy::read_label(&sealed);
        _ = load(game, &sealed);
    }
});
