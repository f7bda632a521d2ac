//! Running: the state that lanes share, and the order in which a run's work is handed to them.

mod lane;
#[cfg(feature = "parallel")]
mod parallel;
mod progress;
mod schedule;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use lane::{Lane, Request};
pub use progress::{Progress, Stage};
pub(super) use schedule::Phase;
pub(crate) use schedule::{Schedule, Score};

use super::setup::Setup;
use crate::error::Result;
use crate::opponent::{ModelBuilder, OpponentModel};
use crate::simulation::Goal;
use crate::view::{FrameLog, View};

/// One run, shared by a learner and its lanes.
pub(super) struct Run {
    pub setup: Setup,
    /// Kept for saving, as is the goal.
    pub view: View,
    pub goal: Goal,
    state: Mutex<RunState>,
}

/// What lanes take their jobs from and hand their results to.
pub(super) struct RunState {
    builder: Option<ModelBuilder>,
    pub model: Option<OpponentModel>,
    pub schedule: Schedule,
    /// It is lent to the lane that records it.
    pub preview: FrameLog,
}

impl Run {
    /// A run that has yet to build its opponent model.
    pub fn new(setup: Setup, view: &View, goal: &Goal, schedule: Schedule) -> Result<Self> {
        let state = RunState {
            builder: Some(ModelBuilder::new(setup.roster(), view, setup.options.model)?),
            model: None,
            schedule,
            preview: FrameLog::with_capacity(setup.roster(), setup.options.max_steps as usize + 1)?,
        };
        Ok(Self { setup, view: view.clone(), goal: goal.clone(), state: Mutex::new(state) })
    }

    pub fn state(&self) -> MutexGuard<'_, RunState> {
        // No host code runs under the lock, so a host's panic leaves the state whole.
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl RunState {
    /// One unit of the learner's own work, if any can be done now.
    pub fn advance(&mut self, setup: &Setup) {
        if let Some(builder) = &mut self.builder {
            self.model = builder.advance();
            self.builder.take_if(|_| self.model.is_some());
        } else if let Some(model) = self.model.as_ref().filter(|_| self.schedule.batch.is_finished()) {
            self.schedule.advance(setup, model);
        }
    }
}
