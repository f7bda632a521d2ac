//! The genetic algorithm, as a state machine that the host drives.

mod batch;
mod breeding;
mod genome;
mod lane;
mod options;
#[cfg(feature = "parallel")]
mod parallel;
mod population;
mod report;
mod resume;
mod rollout;
mod search;
mod setup;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use lane::{Lane, Request};
pub use options::{Difficulty, LearnerOptions};
pub use report::{Concern, Ending, Estimate, Progress, Report, SapReport, Shortfall, Stage, Unmet};
pub(crate) use resume::{Given, Paused};

use self::breeding::Workbench;
use self::genome::{Genome, Individual};
use self::search::Search;
use self::setup::Setup;
use crate::error::{Result, ensure, error};
use crate::opponent::{ModelBuilder, OpponentModel};
use crate::pilot::Pilot;
use crate::sap::Strategy;
use crate::simulation::{Goal, Simulation};
use crate::view::{FrameLog, Trace, View};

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
pub struct Learner(Arc<Shared>);

struct Shared {
    setup: Setup,
    /// Kept for saving.
    view: View,
    goal: Goal,
    board: Mutex<Board>,
}

/// What lanes take their jobs from and hand their results to.
struct Board {
    builder: Option<ModelBuilder>,
    model: Option<OpponentModel>,
    search: Search,
    bench: Workbench,
    preview: FrameLog,
}

impl Shared {
    fn board(&self) -> MutexGuard<'_, Board> {
        // No host code runs under the lock, so a host's panic leaves the board whole.
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Board {
    /// One unit of the learner's own work, if any can be done now.
    fn advance(&mut self, setup: &Setup) {
        if let Some(builder) = &mut self.builder {
            self.model = builder.advance();
            self.builder.take_if(|_| self.model.is_some());
        } else if self.model.is_some() && self.search.batch.is_finished() {
            self.search.advance(setup, &mut self.bench);
        }
    }
}

impl Learner {
    /// Sets up a run, and reserves its memory. Only the player's SAPs of `hints` are used. The
    /// learner keeps its own copy of every argument.
    ///
    /// # Errors
    /// The arguments are of different rosters, the goal or an option makes no sense, or the budget
    /// is too small for a first population and a report.
    pub fn new(hints: &Strategy, view: &View, goal: &Goal, options: &LearnerOptions, start: Start<'_>) -> Result<Self> {
        start.pilot.map_or(Ok(()), |pilot| hints.roster().check_same_slots(pilot.roster(), "the pilot"))?;
        let setup = Setup::new(hints, view, goal, options, start.pilot.map(|pilot| &pilot.history))?;
        let base = start.strategy.map_or_else(|| Ok(Genome::new(&setup)), |earlier| setup.genome(earlier))?;
        let board = Board {
            builder: Some(ModelBuilder::new(setup.roster(), view, options.model)?),
            model: None,
            preview: FrameLog::with_capacity(setup.roster(), options.max_steps as usize + 1)?,
            search: Search::new(&setup, base)?,
            bench: Workbench::new(&setup),
        };
        Ok(Self(Arc::new(Shared { setup, view: view.clone(), goal: goal.clone(), board: Mutex::new(board) })))
    }

    /// A new lane, for one copy of the game.
    pub fn lane(&self) -> Lane {
        Lane::new(&self.0)
    }

    /// Runs to the end on one new lane.
    ///
    /// # Errors
    /// The learner has another lane, which could hold it up for ever; or as [`Lane::run`]. The
    /// learner can go on afterwards.
    pub fn run(&self, simulation: &mut (impl Simulation + ?Sized)) -> Result<Report> {
        self.check_has_no_lanes()?;
        self.lane().run(simulation, u64::MAX)?;
        self.report()
    }

    /// How far the run has come. It does not allocate.
    pub fn progress(&self) -> Progress {
        let board = self.0.board();
        let progress = board.search.progress(&self.0.setup);
        if board.model.is_none() { Progress { stage: Stage::Modelling, ..progress } } else { progress }
    }

    /// The best strategy so far.
    pub fn best(&self) -> Strategy {
        self.0.setup.strategy(&self.0.board().search.champion)
    }

    /// Ends the search after this generation, and goes on to the report of the best so far.
    pub fn wrap_up(&self) {
        self.0.board().search.wrap_up();
    }

    /// The result.
    ///
    /// # Errors
    /// The run has not finished.
    pub fn report(&self) -> Result<Report> {
        let (setup, board) = (&self.0.setup, self.0.board());
        let model = board.model.as_ref().filter(|_| board.search.is_done());
        let model = model.ok_or_else(|| error!(Invalid, "the learner has not finished, so it has no report yet"))?;
        Ok(Report::new(setup, &board.search, model, Trace::new(setup.roster(), board.preview.clone())))
    }

    /// Turns down a finished run's result, and makes the search go on for another. Returns false,
    /// and changes nothing, if the run has not finished or has nothing left to try.
    pub fn keep_searching(&self) -> bool {
        self.0.board().search.resume(&self.0.setup)
    }

    /// The bytes held, those of its lanes aside.
    pub fn memory(&self) -> usize {
        let board = self.0.board();
        let population: usize = board.search.population.slots.iter().map(Individual::memory).sum();
        population + board.preview.memory() + board.model.as_ref().map_or(0, OpponentModel::memory)
    }

    pub(crate) fn check_has_no_lanes(&self) -> Result<()> {
        ensure!(
            Arc::strong_count(&self.0) == 1,
            Invalid,
            "the learner is being run, or has lanes; serve those, or free them"
        );
        Ok(())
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
