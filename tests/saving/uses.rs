//! Loading a save and using all of it, for the tests of damage and for the fuzzer.

use huddle::OnMissing::{Drop, Refuse};
use huddle::*;

use crate::game::*;
use crate::samples;

pub fn whole<T>(loaded: Result<Loaded<T>>) -> T {
    let Loaded { value, dropped, .. } = loaded.unwrap();
    assert_eq!(dropped, [""; 0]);
    value
}

/// Loads a save, and then uses what it holds.
pub type Use = fn(&Game, &[u8]) -> Result<()>;

pub fn fly(game: &Game, mut pilot: Pilot) {
    let trace = samples::trace(game, 0, 3);
    let mut frame = Frame::new(&game.roster);
    for step in 0..trace.frame_count() {
        trace.read(step, &mut frame).unwrap();
        pilot.decide(&frame).unwrap();
    }
    let strategy = pilot.strategy();
    assert_eq!(&whole(Strategy::from_json(&game.roster, &strategy.to_json(), Refuse)), strategy);
    whole(Pilot::from_bytes(&game.roster, &pilot.to_bytes(), Refuse));
}

fn study(game: &Game, view: &View) {
    for options in [ModelOptions::default(), ModelOptions::paper()] {
        let model = OpponentModel::new(view, options).unwrap();
        let mut pilot = Pilot::new(&Strategy::new(&game.roster));
        pilot.set_model(Some(&model)).unwrap();
        fly(game, pilot);
    }
    whole(View::from_bytes(&game.roster, &view.to_bytes(), Refuse));
}

fn go_on(game: &Game, learner: &Learner) -> Result<()> {
    learner.lane().run(&mut game.brawl(), 150)?;
    learner.wrap_up();
    learner.lane().run(&mut game.brawl(), 1500)?;
    _ = (learner.progress(), learner.best().to_json(), learner.report(), learner.keep_searching(), learner.to_bytes());
    Ok(())
}

pub const RESUME: Use = |game, file| go_on(game, &Learner::from_bytes(&game.roster, file)?);

/// A save of each kind, in the order of their codes.
pub fn saves(game: &Game) -> [(Vec<u8>, Use); 6] {
    [
        (samples::strategy(game, 1, 6).to_bytes(), |game, file| {
            Strategy::from_bytes(&game.roster, file, Drop).map(|loaded| fly(game, Pilot::new(&loaded.value)))
        }),
        (samples::trace(game, 1, 3).to_bytes(), |game, file| {
            let mut view = View::new(&game.roster, 1)?;
            view.add(Trace::from_bytes(&game.roster, file, Drop)?.value).map(|_| study(game, &view))
        }),
        (samples::view(game, 1, 2).to_bytes(), |game, file| {
            View::from_bytes(&game.roster, file, Drop).map(|loaded| study(game, &loaded.value))
        }),
        (samples::huddle(game, 1, 2).to_bytes(), |game, file| {
            let mut huddle = Huddle::from_bytes(&game.roster, file, Drop)?.value;
            huddle.options.max_steps = huddle.options.max_steps.min(16);
            go_on(game, &huddle.learner(None)?)
        }),
        (samples::pilot(game, 1, 4).to_bytes(), |game, file| {
            Pilot::from_bytes(&game.roster, file, Drop).map(|loaded| fly(game, loaded.value))
        }),
        (samples::learner(game, samples::plain_options(1), 300).to_bytes(), RESUME),
    ]
}

/// CRC-32 a bit at a time, from its definition.
fn crc(bytes: impl Iterator<Item = u8>) -> u32 {
    let step = |crc: u32, _| (crc >> 1) ^ if crc & 1 == 1 { 0xedb8_8320 } else { 0 };
    !bytes.fold(!0, |crc, byte| (0..8).fold(crc ^ u32::from(byte), step))
}

/// Makes the length and the checksum right.
pub fn seal(mut file: Vec<u8>) -> Vec<u8> {
    let length = file.len() as u64 - 24;
    file[12..20].copy_from_slice(&length.to_le_bytes());
    let checksum = crc(file[..20].iter().chain(&file[24..]).copied());
    file[20..24].copy_from_slice(&checksum.to_le_bytes());
    file
}
