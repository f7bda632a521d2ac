//! Enemies modelled from what the player has seen.

use super::options::{HuddleModelOptions, decode_model};
use super::prelude::*;
use super::sap::HuddleAction;
use super::trace::HuddleTrace;
use super::view::{HuddleSighting, HuddleView};
use crate::opponent::{Comparison, Conflict, OpponentModel, Surprise};

/// What has been learned of every agent that the roster leaves to the opponent model. It is immutable.
pub struct HuddleModel;
handle!(HuddleModel, OpponentModel, 13, "model");

/// How well a model foresaw the enemies of one fight. It is immutable.
pub struct HuddleComparison;
handle!(HuddleComparison, Comparison, 14, "comparison");

/// The size of an opponent model.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleModelInfo {
    /// The observed decisions that it was learned from. The paper's model counts each situation once.
    pub observed_saps: u64,
    /// The bytes held.
    pub memory: u64,
}

/// Two observations of one situation with different actions. The paper's model follows the later, and
/// the default model takes both as chance. Either follows the one given to `huddle_view_prefer`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleConflict {
    /// The later observation, or the one that the player prefers.
    pub kept: HuddleSighting,
    /// Its action.
    pub kept_action: HuddleAction,
    /// The other one.
    pub dropped: HuddleSighting,
    /// Its action.
    pub dropped_action: HuddleAction,
}

/// A decision of a real enemy that the model would have made otherwise.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleSurprise {
    /// The step of the trace at which it decided.
    pub step: u32,
    /// The enemy.
    pub agent: u32,
    /// What the model would have done.
    pub predicted: HuddleOrder,
    /// What the enemy did.
    pub actual: HuddleOrder,
}

/// Builds an opponent model in one call. A learner builds its own, in slices. The default `parts`
/// are the `model` of `huddle_learner_options_init`.
///
/// Free `model` with `huddle_model_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_model_new(
    view: *const HuddleView,
    parts: HuddleModelOptions,
    model: *mut *mut HuddleModel,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        output(model, "model")?.put_handle(OpponentModel::new(&*read(view, "view")?, decode_model(parts)?)?)
    })
}

/// Frees a model.
///
/// Needs `model` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_model_free(model: *mut HuddleModel, error: *mut HuddleError) -> HuddleStatus {
    boundary(error, || free(model, "model"))
}

/// The size of an opponent model.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_model_info(
    model: *const HuddleModel,
    info: *mut HuddleModelInfo,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let model = read(model, "model")?;
        output(info, "info")?
            .put(HuddleModelInfo { observed_saps: model.observed_saps() as u64, memory: model.memory() as u64 })
    })
}

/// Lists the first 256 conflicts between observations. They count traces as the view did when it was
/// modelled.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_model_conflicts(
    model: *const HuddleModel,
    conflicts: *mut HuddleConflict,
    capacity: u32,
    count: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        list(conflicts, capacity, count, "conflicts")?
            .put(read(model, "model")?.conflicts().iter().map(encode_conflict))
    })
}

/// Lists those conflicts for a view that may have given back traces since, ready for
/// `huddle_view_prefer`. One is left out if the view lacks either of its traces.
///
/// Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_model_conflicts_in(
    model: *const HuddleModel,
    view: *const HuddleView,
    conflicts: *mut HuddleConflict,
    capacity: u32,
    count: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let found = read(model, "model")?.conflicts_in(&*read(view, "view")?);
        list(conflicts, capacity, count, "conflicts")?.put(found.iter().map(encode_conflict))
    })
}

fn encode_conflict(conflict: &Conflict) -> HuddleConflict {
    HuddleConflict {
        kept: conflict.kept.into(),
        kept_action: HuddleAction::encode(conflict.kept_action),
        dropped: conflict.dropped.into(),
        dropped_action: HuddleAction::encode(conflict.dropped_action),
    }
}

/// Replays a trace, and asks the model at each of its enemies' decisions.
///
/// Free `comparison` with `huddle_comparison_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_model_compare(
    model: *const HuddleModel,
    trace: *const HuddleTrace,
    comparison: *mut *mut HuddleComparison,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        output(comparison, "comparison")?.put_handle(read(model, "model")?.compare(&*read(trace, "trace")?)?)
    })
}

/// Frees a comparison.
///
/// Needs `comparison` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_comparison_free(
    comparison: *mut HuddleComparison,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || free(comparison, "comparison"))
}

/// The decisions at which the enemy or the model did anything.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_comparison_decisions(
    comparison: *const HuddleComparison,
    decisions: *mut u64,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(decisions, "decisions")?.put(read(comparison, "comparison")?.decisions as u64))
}

/// Lists those that differ in action kind or target, or move the other way, in order. The same
/// action a few steps sooner or later is no surprise.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_comparison_surprises(
    comparison: *const HuddleComparison,
    surprises: *mut HuddleSurprise,
    capacity: u32,
    count: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let encode = |&Surprise { step, agent, predicted, actual }| HuddleSurprise {
            step: step as u32,
            agent: agent.number(),
            predicted: predicted.into(),
            actual: actual.into(),
        };
        list(surprises, capacity, count, "surprises")?.put(read(comparison, "comparison")?.surprises.iter().map(encode))
    })
}
