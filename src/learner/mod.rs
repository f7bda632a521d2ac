//! The search for a strategy, as a state machine that the host drives.
//!
//! `run` hands jobs to lanes and takes a run through its phases. `search` proposes candidates,
//! `evaluate` judges them, `polish` prunes the winner, and `report` says how it did.

mod against_hints;
mod budget;
mod candidate;
mod evaluate;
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
use crate::error::{Result, ensure, error};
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
pub struct Learner(Arc<Run>);

impl Learner {
    /// Sets up a run, and reserves its memory. Only the player's SAPs of `hints` are used. The
    /// learner keeps its own copy of every argument.
    ///
    /// # Errors
    /// The arguments are of different rosters, the goal or an option makes no sense, or the budget
    /// is too small for a first population and a report.
    pub fn new(hints: &Strategy, view: &View, goal: &Goal, options: &LearnerOptions, start: Start<'_>) -> Result<Self> {
        if let Some(pilot) = start.pilot {
            hints.roster().check_same_slots(pilot.roster(), "the pilot")?;
        }
        let setup = Setup::new(hints, view, goal, options, start.pilot.map(|pilot| &pilot.history))?;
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
    /// The run has not finished.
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
        Ok(Report::new(&self.0.setup, run))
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
        self.0.lane().run(simulation, u64::MAX)?;
        self.0.report()
    }
}

#[cfg(feature = "ffi")]
impl Learner {
    pub(crate) fn roster(&self) -> &crate::world::Roster {
        self.0.setup.roster()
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
