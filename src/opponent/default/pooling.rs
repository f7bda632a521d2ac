//! Whether the agents of a class are better modelled together or apart.

use crate::nearest::Metric;
use crate::opponent::observed::{Observation, Observations, pattern};
use crate::sap::Action;
use crate::view::Sighting;

/// How many observations the pooling test predicts, and from how many others.
pub(super) const POOLING_TRIALS: usize = 64;
const POOLING_ROWS: usize = 1024;

/// Predicts one observation from the agent's own and from the whole group's, leaving out its
/// neighbours in time. Returns 1 if only its own are right, -1 if only the pooled are, or 0.
pub(super) fn pooling_trial(group: &[&Observations], metric: &Metric, trial: usize) -> i32 {
    let own = group[trial % group.len()];
    let axes = metric.axes();
    let row = trial * own.rows.len() / POOLING_TRIALS;
    let Some(&Observation { sighting, action }) = own.rows.get(row) else { return 0 };
    let nearest = |source: &Observations| {
        let stride = (source.rows.len() * group.len()).div_ceil(POOLING_ROWS).max(1);
        let is_apart = |other: Sighting| other.trace != sighting.trace || other.step.abs_diff(sighting.step) > 50;
        (0..source.rows.len())
            .step_by(stride)
            .filter(|&other| is_apart(source.rows[other].sighting))
            .map(|other| (metric.distance(own.point(row, axes), source.point(other, axes)), source.rows[other].action))
            .min_by(|a, b| a.0.total_cmp(&b.0))
    };
    let pooled = group.iter().filter_map(|source| nearest(source)).min_by(|a, b| a.0.total_cmp(&b.0));
    let is_right =
        |guess: Option<(f32, Action)>| i32::from(guess.is_some_and(|guess| pattern(guess.1) == pattern(action)));
    is_right(nearest(own)) - is_right(pooled)
}
