//! Polishing a winner: taking out the learned SAPs that never fire or do not help.

use serde::{Deserialize, Serialize};

use super::budget::{Budget, COMPARISON_SEEDS};
use super::candidate::Candidate;
use super::evaluate::{Batch, Job, MeritScale, Stream, Tally};
use super::setup::Setup;

/// A SAP goes if the strategy's merit without it is no more than this below the baseline's.
const MERIT_TOLERANCE: f32 = 0.01;

/// The run's own copy of the best candidate, which is polished and then reported on.
#[derive(Serialize, Deserialize)]
pub(super) struct Winner {
    #[serde(skip)]
    candidate: Candidate,
    /// By learned SAP: how often it has fired since the counts were cleared.
    fires: Vec<u32>,
}

impl Winner {
    pub fn new(setup: &Setup, candidate: &Candidate) -> Self {
        let mut winner = Self { candidate: Candidate::new(setup), fires: Vec::with_capacity(setup.max_learned()) };
        winner.replace(candidate);
        winner
    }

    pub fn candidate(&self) -> &Candidate {
        &self.candidate
    }

    pub fn replace(&mut self, candidate: &Candidate) {
        self.candidate.copy_from(candidate);
        self.clear_fires();
    }

    pub fn fires(&self) -> &[u32] {
        &self.fires
    }

    pub fn clear_fires(&mut self) {
        self.fires.clear();
        self.fires.resize(self.candidate.len(), 0);
    }

    pub fn add_fires(&mut self, fires: &[u32]) {
        for (total, &more) in self.fires.iter_mut().zip(fires) {
            *total = total.saturating_add(more);
        }
    }

    pub fn keep_hints_alone(&mut self) {
        self.candidate.clear();
        self.clear_fires();
    }

    /// Does nothing unless the options allow it.
    pub fn remove_unfired(&mut self, setup: &Setup) {
        // Under the other rule, a SAP that never fires can still make an agent idle.
        if setup.options.prune && setup.options.rule.nearest_legal {
            while let Some(index) = self.fires.iter().rposition(|&fires| fires == 0) {
                self.remove(index);
            }
        }
    }

    fn remove(&mut self, index: usize) {
        self.candidate.remove(index);
        self.fires.remove(index);
    }
}

/// The next batch of pruning.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Pruning {
    /// The winner as it is, for its fire counts and a result to hold it to.
    Baseline,
    /// The winner less one learned SAP, with its games `so_far`. Those after it have been tried.
    Without { index: usize, baseline: Tally, so_far: Tally },
}

impl Pruning {
    /// The first batch, unless the options or the budget rule pruning out.
    pub fn start(setup: &Setup, budget: &Budget) -> Option<Self> {
        (setup.options.prune && budget.allows_pruning()).then_some(Self::Baseline)
    }

    pub fn plan(self, setup: &Setup, winner: &mut Winner, batch: &mut Batch) {
        let (without, places) = match self {
            Self::Baseline => {
                winner.clear_fires();
                (None, 0..COMPARISON_SEEDS)
            }
            Self::Without { index, so_far, .. } => {
                let played = so_far.games.min(COMPARISON_SEEDS - 1);
                (Some(setup.hint_count() + index), played..(2 * played).clamp(2, COMPARISON_SEEDS))
            }
        };
        for place in places {
            batch.push(Job { without, ..Stream::Pruning.job(&setup.options, place.into()) });
        }
    }

    /// Takes in its finished batch, and returns the next batch if there is one.
    pub fn absorb(
        self,
        setup: &Setup,
        budget: &Budget,
        scale: MeritScale,
        batch: &Batch,
        winner: &mut Winner,
    ) -> Option<Self> {
        let next = |untried: usize, baseline: Tally| {
            let index = untried.checked_sub(1)?;
            budget.allows_pruning().then_some(Self::Without { index, baseline, so_far: Tally::default() })
        };
        match self {
            Self::Baseline => {
                winner.remove_unfired(setup);
                next(winner.candidate.len(), Tally::of(batch.outcomes()))
            }
            Self::Without { index, baseline, mut so_far } => {
                batch.outcomes().for_each(|outcome| so_far.add(outcome));
                if so_far.losses() > baseline.losses() {
                    return next(index, baseline);
                }
                if so_far.games < COMPARISON_SEEDS {
                    return Some(Self::Without { index, baseline, so_far });
                }
                let gain = scale.merit(&setup.options, &so_far) - scale.merit(&setup.options, &baseline);
                // Where luck decides games, these few cannot overrule the races that the SAP has won.
                if gain >= -MERIT_TOLERANCE && (baseline.losses() == 0 || gain <= MERIT_TOLERANCE) {
                    winner.remove(index);
                }
                next(index, baseline)
            }
        }
    }
}
