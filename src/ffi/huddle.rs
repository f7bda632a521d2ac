//! The whole loop in one place.

use super::goal::{HuddleGoal, copy_goal};
use super::learner::HuddleLearner;
use super::options::{HuddleLearnerOptions, decode_options};
use super::pilot::HuddlePilot;
use super::prelude::*;
use super::report::HuddleReport;
use super::roster::HuddleRoster;
use super::simulation::{CallbackBuffers, Callbacks, HuddleSimulation};
use super::strategy::HuddleStrategy;
use super::trace::HuddleTrace;
use super::view::HuddleView;
use crate::error::with_room;
use crate::huddle::{Attempt, Huddle};
use crate::sap::Strategy;

/// What the player has seen, wants and has drawn for one encounter, with every strategy learned so
/// far. To change a part, get a copy, change it and set it. Parts are checked when it learns.
pub struct HuddleHuddle;
handle!(HuddleHuddle, Huddle, 20, "huddle");

/// A huddle's history and size.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleHuddleInfo {
    /// The bytes that its traces hold, which is nearly all of it.
    pub memory: u64,
    /// The strategies in its history.
    pub attempt_count: u32,
    /// The one that later runs begin with, or `HUDDLE_NONE`.
    pub starts_from: u32,
}

/// How a strategy in a huddle's history did in simulation.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleAttempt {
    /// 1 if the search confirmed it as a win in simulation.
    pub solved: u32,
    /// Its wins on fresh simulated seeds.
    pub wins: u32,
    /// The games that those are out of.
    pub games: u32,
}

/// A huddle with nothing seen or drawn, and the default preset. Its view keeps the latest 16 traces.
///
/// Free `huddle` with `huddle_huddle_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_huddle_new(
    roster: *const HuddleRoster,
    goal: *const HuddleGoal,
    huddle: *mut *mut HuddleHuddle,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        output(huddle, "huddle")?.put_handle(Huddle::new(&*read(roster, "roster")?, copy_goal(&*read(goal, "goal")?)?))
    })
}

/// A copy of a huddle.
///
/// Free `copy` with `huddle_huddle_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_huddle_clone(
    huddle: *const HuddleHuddle,
    copy: *mut *mut HuddleHuddle,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let copy = output(copy, "copy")?;
        let huddle = read(huddle, "huddle")?;
        copy.put_handle(with_room(huddle.bytes(), "a copy of a huddle", || huddle.clone())?)
    })
}

/// Frees a huddle.
///
/// Needs `huddle` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_huddle_free(huddle: *mut HuddleHuddle, error: *mut HuddleError) -> HuddleStatus {
    boundary(error, || free(huddle, "huddle"))
}

/// A huddle's history and size.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_huddle_info(
    huddle: *const HuddleHuddle,
    info: *mut HuddleHuddleInfo,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let huddle = read(huddle, "huddle")?;
        output(info, "info")?.put(HuddleHuddleInfo {
            memory: huddle.memory() as u64,
            attempt_count: huddle.history().len() as u32,
            starts_from: index_or_none(huddle.starts_from()),
        })
    })
}

/// As `huddle_view_add`, on the huddle's own view.
///
/// Needs `huddle` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_huddle_add_trace(
    huddle: *mut HuddleHuddle,
    trace: *const HuddleTrace,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        write(huddle, "huddle")?.view.add(read(trace, "trace")?.clone())?;
        Ok(())
    })
}

/// A copy of what the player has seen.
///
/// Free `view` with `huddle_view_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_huddle_view(
    huddle: *const HuddleHuddle,
    view: *mut *mut HuddleView,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(view, "view")?.put_handle(read(huddle, "huddle")?.view.try_clone()?))
}

/// Replaces what the player has seen with a copy of `view`.
///
/// Needs `huddle` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_huddle_set_view(
    huddle: *mut HuddleHuddle,
    view: *const HuddleView,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let mut huddle = write(huddle, "huddle")?;
        let view = read(view, "view")?;
        huddle.view.roster().check_same_slots(view.roster(), "the view")?;
        huddle.view = view.try_clone()?;
        Ok(())
    })
}

/// A copy of the player's SAPs.
///
/// Free `hints` with `huddle_strategy_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_huddle_hints(
    huddle: *const HuddleHuddle,
    hints: *mut *mut HuddleStrategy,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(hints, "hints")?.put_handle(read(huddle, "huddle")?.hints.try_clone()?))
}

/// Replaces the player's SAPs with a copy of `hints`.
///
/// Needs `huddle` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_huddle_set_hints(
    huddle: *mut HuddleHuddle,
    hints: *const HuddleStrategy,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let mut huddle = write(huddle, "huddle")?;
        let hints = read(hints, "hints")?;
        huddle.hints.roster().check_same_slots(hints.roster(), "the strategy")?;
        huddle.hints = hints.try_clone()?;
        Ok(())
    })
}

/// A copy of the goal.
///
/// Free `goal` with `huddle_goal_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_huddle_goal(
    huddle: *const HuddleHuddle,
    goal: *mut *mut HuddleGoal,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(goal, "goal")?.put_handle(copy_goal(&read(huddle, "huddle")?.goal)?))
}

/// Replaces the goal with a copy of `goal`.
///
/// Needs `huddle` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_huddle_set_goal(
    huddle: *mut HuddleHuddle,
    goal: *const HuddleGoal,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let goal = read(goal, "goal")?;
        write(huddle, "huddle")?.goal = copy_goal(&goal)?;
        Ok(())
    })
}

/// Fills in options whose `size` is set with the huddle's.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_huddle_options(
    huddle: *const HuddleHuddle,
    options: *mut HuddleLearnerOptions,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || write_sized(options, (&read(huddle, "huddle")?.options).into(), "options"))
}

/// Sets how to learn. Each run mixes the length of the history into the seed, so that learning
/// again finds something new.
///
/// Needs `huddle` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_huddle_set_options(
    huddle: *mut HuddleHuddle,
    options: *const HuddleLearnerOptions,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        write(huddle, "huddle")?.options = decode_options(options)?;
        Ok(())
    })
}

/// Learns to the end in this call, and keeps the result in the history.
///
/// Free `report` with `huddle_report_free`. Needs `huddle` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_huddle_learn(
    huddle: *mut HuddleHuddle,
    simulation: *const HuddleSimulation,
    report: *mut *mut HuddleReport,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let mut huddle = write(huddle, "huddle")?;
        let report = output(report, "report")?;
        let mut buffers = CallbackBuffers::new(huddle.hints.roster());
        let mut callbacks = Callbacks::new(simulation, &mut buffers)?;
        let result = huddle.learner(None)?.run(&mut callbacks)?;
        report.put_handle_after(result, |result| Ok(huddle.keep(result)?))
    })
}

/// A learner to drive at the host's own pace; give its report to `huddle_huddle_keep`. `mid_fight`
/// is NULL, or as for `huddle_learner_new`.
///
/// Free `learner` with `huddle_learner_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_huddle_learner(
    huddle: *const HuddleHuddle,
    mid_fight: *const HuddlePilot,
    learner: *mut *mut HuddleLearner,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let mid_fight = read_optional(mid_fight, "mid_fight")?;
        let pilot = mid_fight.as_ref().map(|state| &state.pilot);
        output(learner, "learner")?.put_handle(read(huddle, "huddle")?.learner(pilot)?)
    })
}

/// Adds a report's strategy to the history.
///
/// Needs `huddle` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_huddle_keep(
    huddle: *mut HuddleHuddle,
    report: *const HuddleReport,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || Ok(write(huddle, "huddle")?.keep(&*read(report, "report")?)?))
}

/// Adds a strategy that was edited or imported to the history, with 0 wins of 0 games.
///
/// Needs `huddle` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_huddle_adopt(
    huddle: *mut HuddleHuddle,
    strategy: *const HuddleStrategy,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || Ok(write(huddle, "huddle")?.adopt(read(strategy, "strategy")?.try_clone()?)?))
}

/// Lists how each strategy in the history did, oldest first.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_huddle_history(
    huddle: *const HuddleHuddle,
    attempts: *mut HuddleAttempt,
    capacity: u32,
    count: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let encode = |&Attempt { solved, wins, games, .. }| HuddleAttempt { solved: solved.into(), wins, games };
        list(attempts, capacity, count, "attempts")?.put(read(huddle, "huddle")?.history().iter().map(encode))
    })
}

/// A copy of a strategy in the history.
///
/// Free `strategy` with `huddle_strategy_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_huddle_strategy(
    huddle: *const HuddleHuddle,
    attempt: u32,
    strategy: *mut *mut HuddleStrategy,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let strategy = output(strategy, "strategy")?;
        let huddle = read(huddle, "huddle")?;
        strategy.put_handle(item(huddle.history(), attempt, "earlier strategy")?.strategy.try_clone()?)
    })
}

/// Makes later runs begin with the learned SAPs of a strategy in the history, or with `HUDDLE_NONE`
/// begin fresh.
///
/// Needs `huddle` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_huddle_start_from(
    huddle: *mut HuddleHuddle,
    attempt: u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || Ok(write(huddle, "huddle")?.start_from((attempt != HUDDLE_NONE).then_some(attempt as usize))?))
}

/// Goes back to a strategy in the history: its hints replace the present ones, which are given back
/// as `replaced`, and later runs begin with it. The history stays whole.
///
/// Free `replaced` with `huddle_strategy_free`. Needs `huddle` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_huddle_backtrack(
    huddle: *mut HuddleHuddle,
    attempt: u32,
    replaced: *mut *mut HuddleStrategy,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let replaced = output(replaced, "replaced")?;
        let mut huddle = write(huddle, "huddle")?;
        replaced.put_handle_after(Strategy::new(huddle.hints.roster()), |hints| {
            *hints = huddle.backtrack(attempt as usize)?;
            Ok(())
        })
    })
}
