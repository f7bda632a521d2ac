//! One rollout that is asked for, and where its seed comes from.

use serde::{Deserialize, Serialize};

use crate::learner::LearnerOptions;
use crate::opponent::{Fight, REPORT_THEORIES, SEARCH_THEORIES};
use crate::portable::derive_seed;

/// What a rollout brings back besides its outcome and fire counts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::learner) enum Purpose {
    Score,
    /// A sample of its decisions, for breeding.
    Sample,
    /// How often each of the player's SAPs lost to a learned one.
    Inspect,
    /// Its frames.
    Record,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::learner) struct Job {
    /// The search's id of a candidate, or `None` for the run's best.
    pub candidate: Option<usize>,
    /// What the host resets with.
    pub seed: u64,
    /// Which of the model's theories the enemies follow.
    pub theory: usize,
    /// The index in the strategy of a SAP to leave out.
    pub without: Option<usize>,
    /// Whether every learned SAP is left out.
    pub is_hints_alone: bool,
    /// Whether the party plays under its [handicap](super::Handicap). It never does in a game that is reported.
    pub is_handicapped: bool,
    pub purpose: Purpose,
}

/// Separate streams of seeds, so that the report's seeds and theories are ones that the search never saw.
#[derive(Clone, Copy)]
pub(in crate::learner) enum Stream {
    Breeding,
    Search,
    Pruning,
    Estimate,
    AgainstHints,
}

impl Stream {
    pub fn seed(self, options: &LearnerOptions, place: u64) -> u64 {
        derive_seed(derive_seed(options.seed, self as u64), place)
    }

    /// A job that scores the run's best. Consecutive places take the stream's theories in turn.
    pub fn job(self, options: &LearnerOptions, place: u64) -> Job {
        let theory = match self {
            Self::Estimate | Self::AgainstHints => SEARCH_THEORIES + (place % REPORT_THEORIES as u64) as usize,
            _ => (place % SEARCH_THEORIES as u64) as usize,
        };
        Job {
            candidate: None,
            seed: self.seed(options, place),
            theory,
            without: None,
            is_hints_alone: false,
            is_handicapped: !matches!(self, Self::Estimate),
            purpose: Purpose::Score,
        }
    }
}

impl Job {
    /// How the modelled enemies play it. Their dice are not the host's.
    pub fn fight(&self) -> Fight {
        Fight {
            theory: self.theory,
            seed: derive_seed(self.seed, 0),
            counts_unfamiliar: self.purpose == Purpose::Inspect,
        }
    }
}
