//! The last test of a winner: against the player's hints alone, on seeds and theories that the search never met.

use super::evaluate::{Batch, Job, MeritScale, Stream, Tally};
use super::setup::Setup;

/// What the merit must gain to count, where the wins alone do not decide.
const CLEAR_GAIN: f32 = 0.02;

pub(super) fn plan(setup: &Setup, seeds: u32, batch: &mut Batch) {
    for place in 0..seeds {
        let job = Stream::AgainstHints.job(&setup.options, place.into());
        batch.push(job);
        batch.push(Job { is_hints_alone: true, ..job });
    }
}

pub(super) fn tally_of_hints(batch: &Batch) -> Tally {
    Tally::of(batch.outcomes().skip(1).step_by(2))
}

/// Whether the finished batch shows that the learned SAPs help. A model with a blind spot must show more.
pub(super) fn favours_winner(setup: &Setup, scale: MeritScale, batch: &Batch, is_blind: bool) -> bool {
    let winner = Tally::of(batch.outcomes().step_by(2));
    let hints = tally_of_hints(batch);
    let pairs = || batch.outcomes().step_by(2).zip(batch.outcomes().skip(1).step_by(2));
    let gained = pairs().filter(|(winner, hints)| winner.won && !hints.won).count() as f32;
    let lost = pairs().filter(|(winner, hints)| hints.won && !winner.won).count() as f32;
    if is_blind && hints.wins > 0 {
        return gained - lost >= hints.games as f32 / 3.0;
    }
    if lost == 0.0 {
        return gained > 0.0 || scale.merit(&setup.options, &winner) > scale.merit(&setup.options, &hints) + CLEAR_GAIN;
    }
    // One standard error of a sign test.
    gained - lost > (gained + lost).sqrt()
}
