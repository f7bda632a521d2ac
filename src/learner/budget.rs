//! What a run has spent, and what that leaves for each of its parts.

use serde::{Deserialize, Serialize};

use super::setup::Setup;

/// The seeds on which a strategy is compared with itself less one SAP.
pub(super) const COMPARISON_SEEDS: u32 = 16;

/// The seeds on which it is compared with the hints alone.
pub(super) const SEEDS_AGAINST_HINTS: u32 = 32;

/// Pruning and the review of hints may each take one part in this many of the budget.
const SIDE_SHARE: u64 = 10;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Spent {
    pub generations: u32,
    pub rollouts: u32,
    pub steps: u64,
}

/// Every figure is a number of rollouts.
pub(super) struct Budget {
    /// What the limits on rollouts and on steps both still allow, were each to run to the step limit.
    pub left: u64,
    /// What the estimate and the preview take.
    pub report: u64,
    /// What the search leaves for pruning.
    pub pruning: u64,
    /// What the search and pruning leave for the comparison with the hints alone.
    pub against_hints: u64,
    /// What all of those leave for the review of hints.
    pub review: u64,
}

impl Budget {
    pub fn new(setup: &Setup, spent: Spent) -> Self {
        let options = &setup.options;
        let left_after = |spent: Spent| {
            let by_steps = options.max_total_steps.saturating_sub(spent.steps) / u64::from(options.max_steps);
            by_steps.min(options.max_rollouts.saturating_sub(spent.rollouts).into())
        };
        let most_aside = left_after(Spent::default()) / SIDE_SHARE;
        let set_aside = |comparisons: usize| (comparisons as u64 * u64::from(COMPARISON_SEEDS)).min(most_aside);
        Self {
            left: left_after(spent),
            report: u64::from(options.estimate_seeds) + 1,
            pruning: if options.prune { set_aside(setup.max_learned() + 1) } else { 0 },
            against_hints: if options.prune { most_aside.min(u64::from(2 * SEEDS_AGAINST_HINTS)) } else { 0 },
            review: if options.review_hints { set_aside(setup.hint_count()) } else { 0 },
        }
    }

    /// The seeds that there is room to play both the winner and the hints alone on.
    pub fn seeds_against_hints(&self) -> u32 {
        (self.against_hints.min(self.left.saturating_sub(self.report)) / 2) as u32
    }

    /// Whether one more comparison for pruning leaves enough for the report and the review.
    pub fn allows_pruning(&self) -> bool {
        self.left >= u64::from(COMPARISON_SEEDS) + self.against_hints + self.report + self.review
    }
}
