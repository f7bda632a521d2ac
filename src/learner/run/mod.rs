//! Running: the state that lanes share, and the order in which a run's work is handed to them.

mod lane;
#[cfg(feature = "parallel")]
mod parallel;
mod progress;
mod schedule;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(super) use lane::Work;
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
    /// It is taken out for each slice, so one that fails or panics leaves none, and the next starts over.
    builder: Mutex<Option<ModelBuilder>>,
    state: Mutex<RunState>,
}

/// What lanes take their jobs from and hand their results to.
pub(super) struct RunState {
    pub model: Option<OpponentModel>,
    pub schedule: Schedule,
    /// It is lent to the lane that records it.
    pub preview: FrameLog,
}

impl Run {
    /// A run that has yet to build its opponent model.
    pub fn new(setup: Setup, view: &View, goal: &Goal, schedule: Schedule) -> Result<Self> {
        let preview = FrameLog::with_capacity(setup.roster(), setup.options.max_steps as usize + 1)?;
        let state = Mutex::new(RunState { model: None, schedule, preview });
        Ok(Self { setup, view: view.try_clone()?, goal: goal.clone(), builder: Mutex::new(None), state })
    }

    pub fn state(&self) -> MutexGuard<'_, RunState> {
        // No host code runs under the lock, so a host's panic leaves the state whole.
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does one slice of modelling, unless there is a model. The state can be read meanwhile.
    pub fn advance_model(&self) -> Result<()> {
        let mut place = self.builder.lock().unwrap_or_else(PoisonError::into_inner);
        if self.state().model.is_some() {
            return Ok(());
        }
        let mut builder = match place.take() {
            Some(builder) => builder,
            None => ModelBuilder::new(self.setup.roster(), &self.view, self.setup.options.model)?,
        };
        match builder.advance()? {
            Some(model) => self.state().model = Some(model),
            None => *place = Some(builder),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::panic::catch_unwind;

    use crate::learner::{Learner, LearnerOptions, Request, Start};
    use crate::sap::Strategy;
    use crate::simulation::Goal;
    use crate::view::View;
    use crate::world::{Roster, Schema};

    #[test]
    fn modelling_starts_over_after_a_slice_that_panicked() {
        let mut schema = Schema::builder();
        let ghost = schema.class("ghost", &[], &[]);
        let mut roster = Roster::builder(&schema.build().unwrap());
        roster.member("ann", ghost);
        roster.enemy("gruk", ghost);
        let hints = Strategy::new(&roster.build().unwrap());
        let view = View::empty(hints.roster(), 1);
        let options = LearnerOptions::default();
        let learner = Learner::new(&hints, &view, &Goal::victory(), &options, Start::default()).unwrap();

        let slice_that_panics = || {
            let mut place = learner.0.builder.lock().unwrap();
            let _builder = place.take();
            panic!("a fault in the model");
        };
        assert!(catch_unwind(slice_that_panics).is_err());

        let mut lane = learner.lane();
        assert!((0..10_000).any(|_| matches!(lane.request(), Request::Reset { .. })));
    }
}
