//! One copy of the host's game, and the requests that the learner makes of it.

use std::sync::Arc;

use super::{Run, RunState};
use crate::error::{Result, ensure};
use crate::learner::evaluate::{Evaluator, Job, Purpose};
use crate::simulation::{Outcome, Simulation};
use crate::view::Knowledge;
use crate::world::{Frame, Order};

/// What a [`Lane`] needs next. A host must serve every kind, so there will never be another.
#[derive(Clone, Copy, Debug)]
pub enum Request<'a> {
    /// Put the game back to the save point, then fill in the frame and submit it.
    #[non_exhaustive]
    Reset {
        /// Where all the game's randomness must come from.
        seed: u64,
        /// A modelled agent that is not known must stay out of the fight.
        known: &'a Knowledge,
    },
    /// Step the game with these orders, one a slot, then fill in the frame and submit it.
    Step(&'a [Option<Order>]),
    /// Nothing for now. The call did a slice of the learner's own work, or other lanes have yet to
    /// finish a generation. Ask again.
    Wait,
    /// The learner has finished.
    Done,
}

#[derive(Clone, Copy)]
struct Task {
    ticket: usize,
    job: Job,
    started: bool,
}

/// The learner's line to one copy of the game. Ask for a [`request`](Self::request), carry it out,
/// fill in [`frame_mut`](Self::frame_mut), [`submit`](Self::submit), and repeat.
///
/// A learner can have any number of lanes, served in any order and from any threads, and its
/// result is the same. A lane with a request open holds up the generation until it is served or
/// dropped. After its first rollout a lane does not allocate.
pub struct Lane {
    run: Arc<Run>,
    evaluator: Evaluator,
    frame: Frame,
    task: Option<Task>,
}

impl Lane {
    pub(in crate::learner) fn new(run: &Arc<Run>) -> Self {
        Self {
            run: run.clone(),
            evaluator: Evaluator::new(&run.setup),
            frame: Frame::new(run.setup.roster()),
            task: None,
        }
    }

    /// What the lane needs next. It stays the same until it is answered. Each call is at most one
    /// unit of the learner's work.
    #[inline]
    pub fn request(&mut self) -> Request<'_> {
        let is_done = self.task.is_none() && self.look_for_work();
        match self.task {
            Some(Task { started: true, .. }) => Request::Step(self.evaluator.orders()),
            Some(Task { job, .. }) => Request::Reset { seed: job.seed, known: &self.run.setup.known },
            None if is_done => Request::Done,
            None => Request::Wait,
        }
    }

    /// The frame to answer with. It is clear until the host fills it in.
    #[inline]
    pub fn frame_mut(&mut self) -> &mut Frame {
        &mut self.frame
    }

    /// Answers the open request with the frame.
    ///
    /// # Errors
    /// No request is open; or the frame is wrongly filled in, or shows an enemy that the view has
    /// never seen. The rollout is then [abandoned](Self::abandon).
    #[inline]
    pub fn submit(&mut self) -> Result<()> {
        ensure!(self.task.is_some(), Invalid, "the lane has no open request to answer");
        match self.evaluator.advance(&self.run.setup, &mut self.frame) {
            Ok(None) => self.task.iter_mut().for_each(|task| task.started = true),
            Ok(Some(outcome)) => self.hand_in(outcome),
            Err(error) => {
                self.abandon();
                return Err(error);
            }
        }
        self.frame.clear();
        Ok(())
    }

    /// Gives up the rollout in hand. Some lane will play it again from its start, so the
    /// learner's result does not change.
    pub fn abandon(&mut self) {
        if let Some(Task { ticket, job, .. }) = self.task.take() {
            let mut state = self.run.state();
            state.schedule.batch.give_back(ticket);
            swap_preview(&job, &mut state, &mut self.evaluator);
        }
        self.frame.clear();
    }

    /// Serves up to `budget` requests with a simulation, which must be left alone between calls.
    /// Returns whether the learner has finished.
    ///
    /// # Errors
    /// The simulation failed, or [`submit`](Self::submit) did. The rollout is then abandoned, and
    /// a later call goes on.
    pub fn run(&mut self, simulation: &mut (impl Simulation + ?Sized), budget: u64) -> Result<bool> {
        for _ in 0..budget {
            let carried_out = match self.request() {
                Request::Reset { seed, known } => simulation.reset(seed, known),
                Request::Step(orders) => simulation.step(orders),
                Request::Wait => continue,
                Request::Done => return Ok(true),
            };
            if let Err(error) = carried_out.and_then(|()| simulation.observe(&mut self.frame)) {
                self.abandon();
                return Err(error);
            }
            self.submit()?;
        }
        Ok(false)
    }

    /// The bytes that the lane holds.
    pub fn memory(&self) -> usize {
        self.evaluator.memory() + self.frame.state.memory()
    }

    #[cfg(any(feature = "parallel", feature = "ffi"))]
    pub(crate) fn is_idle(&self) -> bool {
        self.task.is_none()
    }

    /// Takes a job, or else does a unit of planning. Returns whether the learner has finished.
    fn look_for_work(&mut self) -> bool {
        let setup = &self.run.setup;
        let mut state = self.run.state();
        let Some((ticket, job)) = state.schedule.batch.take() else {
            state.advance(setup);
            return state.schedule.is_done();
        };
        swap_preview(&job, &mut state, &mut self.evaluator);
        self.evaluator.start(setup, state.model.as_ref(), &job, state.schedule.candidate_of(&job));
        self.frame.clear();
        self.task = Some(Task { ticket, job, started: false });
        false
    }

    fn hand_in(&mut self, outcome: Outcome) {
        let Some(Task { ticket, job, .. }) = self.task.take() else { return };
        let mut state = self.run.state();
        swap_preview(&job, &mut state, &mut self.evaluator);
        state.schedule.batch.finish(ticket, outcome);
        state.schedule.take_notes(&self.run.setup, &job, &mut self.evaluator);
    }
}

/// Lends the run's one frame log to a job that records, or gives it back.
fn swap_preview(job: &Job, state: &mut RunState, evaluator: &mut Evaluator) {
    if job.purpose == Purpose::Record {
        std::mem::swap(evaluator.log_mut(), &mut state.preview);
    }
}

impl Drop for Lane {
    fn drop(&mut self) {
        self.abandon();
    }
}

impl std::fmt::Debug for Lane {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Lane").field("job", &self.task.map(|task| task.job)).finish_non_exhaustive()
    }
}
