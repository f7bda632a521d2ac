//! One rollout that is asked for, and where its seed comes from.

use serde::{Deserialize, Serialize};

use crate::learner::LearnerOptions;
use crate::opponent::THEORIES;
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
    pub purpose: Purpose,
}

/// Separate streams of seeds, so that the estimate's are ones that the search never saw.
#[derive(Clone, Copy)]
pub(in crate::learner) enum Stream {
    Breeding,
    Search,
    Pruning,
    Estimate,
}

impl Stream {
    pub fn seed(self, options: &LearnerOptions, place: u64) -> u64 {
        self.job(options, place).seed
    }

    /// A job that scores the run's best. Consecutive places take the model's theories in turn.
    pub fn job(self, options: &LearnerOptions, place: u64) -> Job {
        let seed = derive_seed(derive_seed(options.seed, self as u64), place);
        Job::new(seed).with_theory((place % THEORIES as u64) as usize)
    }
}

impl Job {
    /// A job that scores the run's best against the first theory.
    pub fn new(seed: u64) -> Self {
        Self { candidate: None, seed, theory: 0, without: None, purpose: Purpose::Score }
    }

    /// The seed changes with the theory, so that no two theories share the host's luck.
    pub fn with_theory(self, theory: usize) -> Self {
        let seed = (self.seed - self.seed % THEORIES as u64).wrapping_add(theory as u64);
        Self { seed, theory, ..self }
    }
}
