//! The search for a strategy, as a state machine that the host drives.
//!
//! `run` hands jobs to lanes and takes a run through its phases. `search` proposes candidates,
//! `evaluate` judges them, `polish` prunes the winner, and `report` says how it did.

mod against_hints;
mod budget;
mod candidate;
mod evaluate;
mod footprint;
mod gene;
mod lane_batch;
mod options;
mod polish;
mod report;
mod resume;
mod run;
mod search;
mod setup;
mod vocabulary;

use std::sync::Arc;

pub(crate) use budget::Spent;
pub use lane_batch::LaneBatch;
pub use options::{Difficulty, LearnerOptions};
pub use report::{Concern, Ending, Estimate, Forecast, Report, SapReport, Shortfall, Unmet, Verdict};
pub(crate) use report::{Findings, HintCounts};
pub(crate) use resume::{Checkpoint, Given, LIVE_STATE_VERSION, LiveState, Milestone};
pub use run::{Lane, Progress, Request, Stage};
pub(crate) use run::{Schedule, Score};

use self::candidate::Candidate;
use self::report::FinishedRun;
use self::run::Run;
use self::setup::Setup;
use crate::error::{Result, check_room, ensure, error, reserve, with_room};
use crate::pilot::Pilot;
use crate::sap::Strategy;
use crate::simulation::{Goal, Simulation};
use crate::view::View;

/// Where a run begins. The default is a fresh search from the start of the fight.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Start<'a> {
    /// An earlier strategy whose learned SAPs the search begins with.
    pub strategy: Option<&'a Strategy>,
    /// For a huddle entered mid-fight: the real game's pilot, once it has been given the frame
    /// that the simulation resets to. Every rollout starts with what it remembers.
    pub pilot: Option<&'a Pilot>,
}

/// Adds SAPs to the player's until the goal is reached in simulation.
///
/// It does nothing by itself. Either [`run`](Self::run) it to the end, or take [`Lane`]s and serve
/// their requests at the host's own pace. Stopping is safe at any time. Its methods may be called
/// from any thread while lanes run.
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tutorial/doctests.rs"));
/// # fn main() -> Result<()> {
/// let mut huddle = huddle_after_losing()?;
/// let learner = huddle.learner(None)?;
/// let mut lane = learner.lane();
/// let mut rehearsal = Cave::default();
/// while !lane.run(&mut rehearsal, 4)? {
///     if learner.progress().rollouts >= 100 {
///         learner.wrap_up(); // The player has stopped waiting.
///     }
/// }
/// huddle.keep(&learner.report()?)?;
/// assert_eq!(huddle.history().len(), 1);
/// # Ok(()) }
/// ```
pub struct Learner(Arc<Run>);

impl Learner {
    /// Sets up a run, and reserves its memory. Only the player's SAPs of `hints` are used. The
    /// learner keeps its own copy of every argument.
    ///
    /// # Errors
    /// The arguments are of different rosters, the goal or an option makes no sense, the budget
    /// is too small for a first population and a report, or memory ran out.
    pub fn new(hints: &Strategy, view: &View, goal: &Goal, options: &LearnerOptions, start: Start<'_>) -> Result<Self> {
        if let Some(pilot) = start.pilot {
            hints.roster().check_same_slots(pilot.roster(), "the pilot")?;
        }
        let setup = Setup::new(hints, view, goal, options, start.pilot.map(|pilot| &pilot.history))?;
        check_room(setup.schedule_bytes(), "the search")?;
        let base = match start.strategy {
            Some(earlier) => Candidate::adapted_from(&setup, earlier)?,
            None => Candidate::new(&setup),
        };
        let schedule = Schedule::new(&setup, base, Spent::default())?;
        Ok(Self(Arc::new(Run::new(setup, view, goal, schedule)?)))
    }

    /// A new lane, for one copy of the game.
    pub fn lane(&self) -> Lane {
        Lane::new(&self.0)
    }

    /// `count` new lanes, if memory allows.
    pub(crate) fn lanes(&self, count: usize) -> Result<Vec<Lane>> {
        let mut lanes = reserve(count, "the lanes")?;
        let lane_bytes = self.0.setup.lane_bytes();
        for _ in 0..count {
            lanes.push(with_room(lane_bytes, "a lane", || self.lane())?);
            // The first shows what all will take, so that too many are refused before they fill memory.
            if let [first] = &lanes[..] {
                check_room((count as u64 - 1) * first.memory() as u64, "the lanes")?;
            }
        }
        Ok(lanes)
    }

    /// Runs to the end on one new lane.
    ///
    /// # Errors
    /// The learner is being run, or has another lane, which could hold it up for ever; or as
    /// [`Lane::run`]. The learner can go on afterwards, and also after a panic.
    pub fn run(&self, simulation: &mut (impl Simulation + ?Sized)) -> Result<Report> {
        self.claim()?.run(simulation)
    }

    /// How far the run has come. It does not allocate.
    pub fn progress(&self) -> Progress {
        self.0.state().progress(&self.0.setup.options)
    }

    /// The best strategy so far.
    pub fn best(&self) -> Strategy {
        self.0.state().schedule.winner.candidate().strategy(&self.0.setup)
    }

    /// Ends the search after this generation, and goes on to the report of the best so far.
    pub fn wrap_up(&self) {
        self.0.state().schedule.is_wrapping_up = true;
    }

    /// The result.
    ///
    /// # Errors
    /// The run has not finished, or memory ran out.
    pub fn report(&self) -> Result<Report> {
        let state = self.0.state();
        let schedule = &state.schedule;
        let model = state.model.as_ref().filter(|_| schedule.is_done());
        let model = model.ok_or_else(|| error!(Invalid, "the learner has not finished, so it has no report yet"))?;
        let run = FinishedRun {
            winner: &schedule.winner,
            solved: schedule.score.is_solution,
            spent: schedule.spent,
            findings: &schedule.findings,
            preview: &state.preview,
            model,
        };
        Report::new(&self.0.setup, run)
    }

    /// Turns down a finished run's result, and makes the search go on for another. Returns false,
    /// and changes nothing, if the run has not finished or has nothing left to try.
    pub fn keep_searching(&self) -> bool {
        self.0.state().schedule.keep_searching(&self.0.setup)
    }

    /// The bytes held, those of its lanes aside.
    pub fn memory(&self) -> usize {
        let state = self.0.state();
        let model = state.model.as_ref().map_or(0, |model| model.memory());
        state.schedule.search.memory() + state.preview.memory() + model
    }

    pub(crate) fn claim(&self) -> Result<Claim> {
        // Under the lock, so that of two calls at once only one succeeds.
        let _state = self.0.state();
        let is_free = Arc::strong_count(&self.0) == 1;
        ensure!(is_free, Invalid, "the learner is being run, or has lanes; serve those, or free them");
        Ok(Claim(Self(self.0.clone())))
    }
}

/// The right to run a learner to the end. While it lives, no other is given.
pub(crate) struct Claim(Learner);

impl Claim {
    pub fn run(self, simulation: &mut (impl Simulation + ?Sized)) -> Result<Report> {
        self.0.lanes(1)?[0].run(simulation, u64::MAX)?;
        self.0.report()
    }
}

#[cfg(feature = "ffi")]
impl Learner {
    pub(crate) fn roster(&self) -> &crate::world::Roster {
        self.0.setup.roster()
    }

    pub(crate) fn try_best(&self) -> Result<Strategy> {
        let setup = &self.0.setup;
        let state = self.0.state();
        let best = state.schedule.winner.candidate();
        with_room(setup.strategy_bytes(best), "a strategy", || best.strategy(setup))
    }

    /// The bytes of all that a save of it holds, as they are in memory.
    pub(crate) fn saved_bytes(&self) -> u64 {
        let Run { setup, view, .. } = &*self.0;
        let state = self.0.state();
        let search = &state.schedule.search;
        let candidates: u64 = search.candidates().iter().map(|candidate| setup.learned_bytes(candidate)).sum();
        // The preview's spare room is not saved, but the save is padded for it.
        let padding = state.preview.memory() / 32;
        let frames = view.memory() + state.preview.frames * crate::world::FrameData::new(setup.roster()).memory();
        let strategy = setup.strategy_bytes(state.schedule.winner.candidate());
        strategy + candidates + view.bytes() + (frames + padding + search.memory()) as u64
    }

    pub(crate) fn knowledge(&self) -> &crate::view::Knowledge {
        &self.0.setup.known
    }
}

impl std::fmt::Debug for Learner {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Learner").field(&self.progress()).finish()
    }
}
