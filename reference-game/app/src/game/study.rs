//! One run of the learner, a slice of each frame at a time.

use std::time::Duration;

use dungeon::coach::Rehearsal;
use huddle::{Lane, Learner, Progress, Report, Result, Stage};
use web_time::Instant;

/// Steps played between two looks at the clock. One unit of modelling takes about as long as all of them.
const BURST: u64 = 200;

pub struct Study {
    learner: Learner,
    lane: Lane,
    rehearsal: Rehearsal,
    stopping: bool,
}

impl Study {
    pub fn new(learner: Learner, rehearsal: Rehearsal) -> Self {
        Self { lane: learner.lane(), learner, rehearsal, stopping: false }
    }

    /// Learns for about `slice`, adds each new generation to `curve`, and returns the report if
    /// that was the end. How the run is sliced does not change its result.
    pub fn advance(&mut self, slice: Duration, curve: &mut Vec<Progress>) -> Result<Option<Report>> {
        let began = Instant::now();
        let mut now = self.progress();
        loop {
            let units = if now.stage == Stage::Modelling { 1 } else { BURST };
            let is_done = self.lane.run(&mut self.rehearsal, units)?;
            now = self.progress();
            if now.best_games > 0 && curve.last().is_none_or(|last| last.generations != now.generations) {
                curve.push(now);
            }
            if is_done {
                return self.learner.report().map(Some);
            }
            if began.elapsed() >= slice {
                return Ok(None);
            }
        }
    }

    pub fn progress(&self) -> Progress {
        self.learner.progress()
    }

    /// Ends the search, and goes on to the report of the best so far.
    pub fn stop(&mut self) {
        self.stopping = true;
        self.learner.wrap_up();
    }

    pub fn is_stopping(&self) -> bool {
        self.stopping
    }
}
