//! One copy of the host's game, and the requests that the learner makes of it.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use super::{Run, RunState};
use crate::error::{Result, check_granted, ensure};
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

/// What a lane found when it looked for work.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Work {
    /// It has a rollout in hand.
    Rollout,
    /// It did a unit of modelling or planning.
    Own,
    /// All that is left of the batch is in other lanes' hands.
    Elsewhere,
    Done,
}

thread_local! {
    /// Whether this thread is inside [`Lane::run`].
    static IS_SERVING: Cell<bool> = const { Cell::new(false) };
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
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tutorial/doctests.rs"));
/// # fn main() -> Result<()> {
/// let learner = huddle_after_losing()?.learner(None)?;
/// let mut lane = learner.lane();
/// let mut cave = Cave::default();
/// loop {
///     match lane.request() {
///         Request::Reset { seed, .. } => cave = Cave::new(seed),
///         Request::Step(orders) => cave.advance(orders),
///         Request::Wait => continue,
///         Request::Done => break,
///     }
///     cave.show(lane.frame_mut());
///     lane.submit()?;
/// }
/// assert!(learner.report()?.solved);
/// # Ok(()) }
/// ```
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
    /// unit of the learner's work. While memory is too short to model the enemies, it is to wait.
    #[inline]
    pub fn request(&mut self) -> Request<'_> {
        let work = self.find_work().unwrap_or(Work::Elsewhere);
        self.request_after(work)
    }

    #[inline]
    pub(crate) fn request_after(&self, work: Work) -> Request<'_> {
        self.open_request().unwrap_or(if work == Work::Done { Request::Done } else { Request::Wait })
    }

    #[inline]
    pub(crate) fn open_request(&self) -> Option<Request<'_>> {
        self.task.as_ref().map(|task| match task.started {
            true => Request::Step(self.evaluator.orders()),
            false => Request::Reset { seed: task.job.seed, known: &self.run.setup.known },
        })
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
    /// The simulation failed, [`submit`](Self::submit) did, or memory ran out. The rollout is then
    /// abandoned, as it is if the simulation panics, and a later call goes on.
    ///
    /// Or the budget is `u64::MAX`, and the call would have to wait although it was made from inside
    /// another lane's simulation. That happens when a job system runs one job while another waits.
    pub fn run(&mut self, simulation: &mut (impl Simulation + ?Sized), budget: u64) -> Result<bool> {
        let is_nested = IS_SERVING.replace(true);
        let may_wait = !is_nested || budget < u64::MAX;
        let served = catch_unwind(AssertUnwindSafe(|| self.serve(simulation, budget, may_wait)));
        IS_SERVING.set(is_nested);
        if !matches!(served, Ok(Ok(_))) {
            self.abandon();
        }
        served.unwrap_or_else(|panic| resume_unwind(panic))
    }

    fn serve(&mut self, simulation: &mut (impl Simulation + ?Sized), budget: u64, may_wait: bool) -> Result<bool> {
        for _ in 0..budget {
            match self.find_work()? {
                Work::Rollout => self.answer(simulation)?,
                Work::Own => {}
                Work::Elsewhere => {
                    ensure!(
                        may_wait,
                        Invalid,
                        "a lane that is run from inside another's simulation cannot wait for it"
                    );
                }
                Work::Done => return Ok(true),
            }
        }
        Ok(false)
    }

    /// Plays rollouts for as long as the batch has any that nobody has taken. It never waits.
    #[cfg(feature = "parallel")]
    pub(super) fn play_batch(&mut self, simulation: &mut impl Simulation) -> Result<()> {
        while self.task.is_some() || self.find_new_work(false)? == Work::Rollout {
            self.answer(simulation)?;
        }
        Ok(())
    }

    /// Carries out the open request, and submits the frame.
    #[inline]
    fn answer(&mut self, simulation: &mut (impl Simulation + ?Sized)) -> Result<()> {
        match self.open_request() {
            Some(Request::Reset { seed, known }) => simulation.reset(seed, known)?,
            _ => simulation.step(self.evaluator.orders())?,
        }
        simulation.observe(&mut self.frame)?;
        self.submit()
    }

    /// The bytes that the lane holds.
    pub fn memory(&self) -> usize {
        self.evaluator.memory() + self.frame.state.memory()
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.task.is_none()
    }

    /// Takes a job unless it has one, or else does a unit of the learner's own work.
    #[inline]
    pub(crate) fn find_work(&mut self) -> Result<Work> {
        if self.task.is_some() { Ok(Work::Rollout) } else { self.find_new_work(true) }
    }

    /// Without `may_plan`, it only takes a job.
    fn find_new_work(&mut self, may_plan: bool) -> Result<Work> {
        let setup = &self.run.setup;
        let mut state = self.run.state();
        if let Some((ticket, job)) = state.schedule.batch.take() {
            self.task = Some(Task { ticket, job, started: false });
            swap_preview(&job, &mut state, &mut self.evaluator);
            self.evaluator.start(setup, state.model.as_ref(), &job, state.schedule.candidate_of(&job));
            self.frame.clear();
            return check_granted("the modelled enemies").map(|()| Work::Rollout);
        }
        if !may_plan || !state.schedule.batch.is_finished() {
            return Ok(Work::Elsewhere);
        }
        let RunState { model: Some(model), schedule, .. } = &mut *state else {
            drop(state);
            return self.run.advance_model().map(|()| Work::Own);
        };
        schedule.advance(setup, model);
        Ok(if schedule.is_done() { Work::Done } else { Work::Own })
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
