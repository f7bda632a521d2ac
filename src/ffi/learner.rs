//! The genetic algorithm.

use super::goal::HuddleGoal;
use super::options::{HuddleLearnerOptions, decode_options};
use super::pilot::HuddlePilot;
use super::prelude::*;
use super::report::HuddleReport;
use super::simulation::{CallbackBuffers, Callbacks, HuddleSimulation};
use super::strategy::HuddleStrategy;
use super::view::{HuddleFact, HuddleView};
use crate::learner::{Learner, Stage, Start};

/// Adds SAPs to the player's until the goal is reached in simulation. It does nothing by itself:
/// run it to the end, or serve its lanes. It has its own lock, so its functions take it as `const`
/// and may be called from any thread or callback while lanes run.
pub struct HuddleLearner;
handle!(HuddleLearner, Learner, 16, "learner");

/// What the learner is doing: one of `HUDDLE_STAGE_*`.
pub type HuddleStage = u32;
/// `HuddleStage`: building the opponent model.
pub const HUDDLE_STAGE_MODELLING: HuddleStage = 0;
/// `HuddleStage`: looking for a strategy that wins in simulation.
pub const HUDDLE_STAGE_SEARCHING: HuddleStage = 1;
/// `HuddleStage`: making that win safer.
pub const HUDDLE_STAGE_IMPROVING: HuddleStage = 2;
/// `HuddleStage`: removing learned SAPs that do nothing.
pub const HUDDLE_STAGE_PRUNING: HuddleStage = 3;
/// `HuddleStage`: playing the result on fresh seeds.
pub const HUDDLE_STAGE_REPORTING: HuddleStage = 4;
/// `HuddleStage`: nothing; the report is ready.
pub const HUDDLE_STAGE_DONE: HuddleStage = 5;

/// How far a run has come. Its wins and fitness are those of the simulation.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleProgress {
    /// The steps played.
    pub steps: u64,
    /// What the learner is doing.
    pub stage: HuddleStage,
    /// For a progress bar, from 0 to 1. It leaps when a solution is found early.
    pub fraction: f32,
    /// The generations bred after the first population.
    pub generations: u32,
    /// The rollouts played.
    pub rollouts: u32,
    /// The mean fitness of the best strategy.
    pub best_fitness: f32,
    /// The mean fitness of the population.
    pub mean_fitness: f32,
    /// The best strategy's wins while it was searched for, which flatter it.
    pub best_wins: u32,
    /// The rollouts that those wins are out of.
    pub best_games: u32,
}

/// Sets up a run, and reserves its memory. Only the player's SAPs of `hints` are used. `earlier` is
/// NULL, or a strategy whose learned SAPs the search begins with. `mid_fight` is NULL, or the real
/// game's pilot once it has been given the frame that the simulation resets to.
///
/// Free `learner` with `huddle_learner_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_learner_new(
    hints: *const HuddleStrategy,
    view: *const HuddleView,
    goal: *const HuddleGoal,
    options: *const HuddleLearnerOptions,
    earlier: *const HuddleStrategy,
    mid_fight: *const HuddlePilot,
    learner: *mut *mut HuddleLearner,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let hints = read(hints, "hints")?;
        let view = read(view, "view")?;
        let goal = read(goal, "goal")?;
        let earlier = read_optional(earlier, "earlier")?;
        let mid_fight = read_optional(mid_fight, "mid_fight")?;
        let start = Start { strategy: earlier.as_deref(), pilot: mid_fight.as_ref().map(|state| &state.pilot) };
        output(learner, "learner")?.put_handle(Learner::new(&hints, &view, &goal, &decode_options(options)?, start)?)
    })
}

/// Frees a learner. Its lanes and batches go on working.
///
/// Needs `learner` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_learner_free(learner: *mut HuddleLearner, error: *mut HuddleError) -> HuddleStatus {
    boundary(error, || free(learner, "learner"))
}

/// Runs to the end on this thread. After a failure it can be called again, and goes on. A learner
/// that has lanes or is being run is `HUDDLE_ERROR_BUSY`, since they could hold it up for ever.
///
/// Free `report` with `huddle_report_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_learner_run(
    learner: *const HuddleLearner,
    simulation: *const HuddleSimulation,
    report: *mut *mut HuddleReport,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let learner = read(learner, "learner")?;
        let report = output(report, "report")?;
        let claim = learner.claim().map_err(|cause| Failure::new(HUDDLE_ERROR_BUSY, format_args!("{cause}")))?;
        let mut buffers = CallbackBuffers::new(learner.roster());
        report.put_handle(claim.run(&mut Callbacks::new(simulation, &mut buffers)?)?)
    })
}

/// How far the run has come.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_learner_progress(
    learner: *const HuddleLearner,
    progress: *mut HuddleProgress,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let now = read(learner, "learner")?.progress();
        let stage = match now.stage {
            Stage::Modelling => HUDDLE_STAGE_MODELLING,
            Stage::Searching => HUDDLE_STAGE_SEARCHING,
            Stage::Improving => HUDDLE_STAGE_IMPROVING,
            Stage::Pruning => HUDDLE_STAGE_PRUNING,
            Stage::Reporting => HUDDLE_STAGE_REPORTING,
            Stage::Done => HUDDLE_STAGE_DONE,
        };
        output(progress, "progress")?.put(HuddleProgress {
            steps: now.steps,
            stage,
            fraction: now.fraction,
            generations: now.generations,
            rollouts: now.rollouts,
            best_fitness: now.best_fitness,
            mean_fitness: now.mean_fitness,
            best_wins: now.best_wins,
            best_games: now.best_games,
        })
    })
}

/// Whether the player knew a fact when the learner was made: 1 or 0. On a reset, a modelled agent
/// that is not known must stay out of the fight.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_learner_knows(
    learner: *const HuddleLearner,
    fact: *const HuddleFact,
    known: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let learner = read(learner, "learner")?;
        output(known, "known")?.put(learner.knowledge().knows(input(fact, "fact")?.decode(learner.roster())?).into())
    })
}

/// The best strategy so far.
///
/// Free `strategy` with `huddle_strategy_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_learner_best(
    learner: *const HuddleLearner,
    strategy: *mut *mut HuddleStrategy,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(strategy, "strategy")?.put_handle(read(learner, "learner")?.try_best()?))
}

/// Ends the search after this generation, and goes on to the report of the best so far.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_learner_wrap_up(
    learner: *const HuddleLearner,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        read(learner, "learner")?.wrap_up();
        Ok(())
    })
}

/// The result. It is `HUDDLE_ERROR_INVALID` until the run has finished.
///
/// Free `report` with `huddle_report_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_learner_report(
    learner: *const HuddleLearner,
    report: *mut *mut HuddleReport,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(report, "report")?.put_handle(read(learner, "learner")?.report()?))
}

/// Turns down a finished run's result, and makes the search go on for another. `resumed` is 0, and
/// nothing changes, if the run has not finished or has nothing left to try.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_learner_keep_searching(
    learner: *const HuddleLearner,
    resumed: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(resumed, "resumed")?.put(read(learner, "learner")?.keep_searching().into()))
}

/// The bytes that a learner holds, those of its lanes aside.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_learner_memory(
    learner: *const HuddleLearner,
    bytes: *mut u64,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(bytes, "bytes")?.put(read(learner, "learner")?.memory() as u64))
}
