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
    /// The winner less one learned SAP. Those after it have been tried.
    Without { index: usize, baseline: Tally },
}

impl Pruning {
    /// The first batch, unless the options or the budget rule pruning out.
    pub fn start(setup: &Setup, budget: &Budget) -> Option<Self> {
        (setup.options.prune && budget.allows_pruning()).then_some(Self::Baseline)
    }

    pub fn plan(self, setup: &Setup, winner: &mut Winner, batch: &mut Batch) {
        let without = match self {
            Self::Baseline => {
                winner.clear_fires();
                None
            }
            Self::Without { index, .. } => Some(setup.hint_count() + index),
        };
        for place in 0..COMPARISON_SEEDS {
            batch.push(Job { without, ..Stream::Pruning.job(&setup.options, place.into()) });
        }
    }

    /// Takes in the tally of its finished batch, and returns the next batch if there is one.
    pub fn absorb(
        self,
        setup: &Setup,
        budget: &Budget,
        scale: MeritScale,
        tally: Tally,
        winner: &mut Winner,
    ) -> Option<Self> {
        let next = |untried: usize, baseline: Tally| {
            let index = untried.checked_sub(1)?;
            budget.allows_pruning().then_some(Self::Without { index, baseline })
        };
        match self {
            Self::Baseline => {
                winner.remove_unfired(setup);
                next(winner.candidate.len(), tally)
            }
            Self::Without { index, baseline } => {
                let merit = |tally| scale.merit(&setup.options, tally);
                if tally.wins >= baseline.wins && merit(&tally) >= merit(&baseline) - MERIT_TOLERANCE {
                    winner.remove(index);
                }
                next(index, baseline)
            }
        }
    }
}
