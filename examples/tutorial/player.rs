//! What the player does in the tutorial: draws a hint, and fights for real.

#![allow(dead_code, reason = "each step uses only a part of it")]

use huddle::*;

use super::game::{self, Cave, MAX_STEPS, OGRE, SLINGER, THROW};

pub fn hints(roster: &Roster) -> Result<Strategy> {
    let mut hints = Strategy::new(roster);
    hints.push(Sap::new(SLINGER, Action::on(THROW, OGRE)).approach())?;
    Ok(hints)
}

/// Plays one real fight. Returns whether it was won, and what the party saw.
pub fn fight(strategy: &Strategy, seed: u64) -> Result<(bool, Trace)> {
    let mut cave = Cave::new(seed);
    let mut pilot = Pilot::new(strategy);
    let mut frame = Frame::new(strategy.roster());
    let mut recorder = Recorder::new(strategy.roster(), MAX_STEPS as usize + 1)?;
    loop {
        frame.clear();
        cave.show(&mut frame);
        recorder.record(&frame)?;
        if cave.is_over() {
            return Ok((cave.is_won(), recorder.finish()));
        }
        let orders = pilot.decide(&frame)?;
        cave.advance(&[orders[0], orders[1], cave.ogre_decides()]);
    }
}

/// The wins in 100 real fights, none of which is learned from.
pub fn real_wins(strategy: &Strategy) -> Result<u32> {
    (1000..1100).map(|seed| Ok(u32::from(fight(strategy, seed)?.0))).sum()
}

/// The huddle of a player who has drawn the hint, and has lost three fights with it.
pub fn huddle_after_losing() -> Result<Huddle> {
    let roster = game::roster()?;
    let mut huddle = Huddle::new(&roster, Goal::victory());
    huddle.options.max_steps = MAX_STEPS;
    huddle.hints = hints(&roster)?;
    for seed in [0, 70, 150] {
        let (_, trace) = fight(&huddle.hints, seed)?;
        huddle.view.add(trace)?;
    }
    Ok(huddle)
}
