//! Step 5 of docs/tutorial.md: learn within a frame budget.

mod game;
mod player;

use std::time::{Duration, Instant};

use game::Cave;
use huddle::*;

const FRAME_BUDGET: Duration = Duration::from_millis(2);

/// Call this once in each rendered frame. Returns whether the learner has finished.
fn learn_a_little(lane: &mut Lane, rehearsal: &mut Cave) -> Result<bool> {
    let deadline = Instant::now() + FRAME_BUDGET;
    while Instant::now() < deadline {
        if lane.run(rehearsal, 1)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn main() -> Result<()> {
    let mut huddle = player::huddle_after_losing()?;

    let learner = huddle.learner(None)?;
    let mut lane = learner.lane();
    let mut rehearsal = Cave::default();
    let mut shown = None;
    while !learn_a_little(&mut lane, &mut rehearsal)? {
        // A game would draw its frame here, with a progress bar.
        let progress = learner.progress();
        if shown.replace(progress.stage) != Some(progress.stage) {
            println!("{:3.0}% {:?}", 100.0 * progress.fraction, progress.stage);
        }
    }
    let report = learner.report()?;
    huddle.keep(&report)?;

    let in_one_call = player::huddle_after_losing()?.learn(&mut Cave::default())?;
    assert_eq!(report.strategy, in_one_call.strategy);
    println!("The strategy is the one that a single call finds.");
    Ok(())
}

#[test]
fn learning_in_slices_gives_the_same_strategy() -> Result<()> {
    main()
}
