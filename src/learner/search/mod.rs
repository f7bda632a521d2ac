//! Proposing candidates. Each method is one file behind [`Search`], and [`AnySearch::new`] says
//! which of them a run uses.

mod evolution;
mod operators;
mod paper;
mod population;
mod racing;
mod random;

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

use self::evolution::Evolution;
use self::racing::Racing;
pub(super) use self::racing::round_size;
use super::LearnerOptions;
use super::candidate::Candidate;
use super::evaluate::{Batch, MeritScale, Sample, Tally};
use super::setup::Setup;
use crate::error::Result;

/// A way of finding a strategy, in rounds: it proposes a batch of jobs, and absorbs their outcomes.
/// It knows nothing of lanes, budgets, pruning or reports, and does not allocate once it is made.
pub(super) trait Search {
    /// Does one short unit of work towards the next round. It is called again until it has put
    /// the round's jobs, at least one, in the empty batch.
    fn propose(&mut self, setup: &Setup, batch: &mut Batch);

    /// The candidate that one of its jobs, or its [`best`](Self::best), names.
    fn candidate(&self, id: usize) -> &Candidate;

    /// Takes the decisions that a job sampled, and leaves a sample of the same size in their place.
    fn absorb_sample(&mut self, id: usize, sample: &mut Sample);

    /// Ends a round. Every job of the batch is done.
    fn absorb(&mut self, setup: &Setup, batch: &Batch);

    /// The best candidate that has been played and not rejected.
    fn best(&self, options: &LearnerOptions) -> Option<Leader>;

    /// Notes whether the host has turned a candidate down as a result.
    fn set_rejected(&mut self, id: usize, is_rejected: bool);

    fn status(&self, options: &LearnerOptions) -> SearchStatus;

    /// Every candidate that it holds. A save writes them as strategies, and the rest through serde.
    fn candidates(&self) -> Vec<&Candidate>;

    /// Completes a search that was read from a save, with its [`candidates`](Self::candidates) and
    /// the batch in hand. A save may hold anything, so this checks all that the search relies on.
    fn restore(&mut self, setup: &Setup, candidates: Vec<Candidate>, batch: &Batch) -> Result<()>;

    fn memory(&self) -> usize;
}

/// A search's best candidate.
#[derive(Clone, Copy)]
pub(super) struct Leader {
    pub id: usize,
    pub tally: Tally,
    pub is_solution: bool,
    /// Whether it has won so steadily that a better one could not be told from it.
    pub is_settled: bool,
}

pub(super) struct SearchStatus {
    /// The most rollouts that the next round takes.
    pub next_rollouts: u64,
    /// Whether the first population has been played, so that each round counts as a generation.
    pub has_population: bool,
    pub mean_fitness: f32,
    pub scale: MeritScale,
}

/// Any of the methods. It is an enum, and not a box, so that serde can save it.
#[derive(Serialize, Deserialize)]
pub(super) enum AnySearch {
    Paper(Evolution<paper::Paper>),
    Racing(Racing),
    Random(Evolution<random::Random>),
}

impl AnySearch {
    /// Starts the method that the options ask for, from the candidate `base`. `played` is the
    /// number of rollouts that the run has behind it, whose seeds are not used again.
    ///
    /// The choice reads only options that release 1 had, because a C struct of that release's size
    /// and a format 1 save hold no others:
    ///
    /// | `evolve` | `rank_by_wins` | Method |
    /// | --- | --- | --- |
    /// | Off | Off | Random search over the paper's SAPs |
    /// | Off | On | Random search over the default search's SAPs, judged as it judges them |
    /// | On | Off, as in [`LearnerOptions::paper`] | The paper's genetic algorithm |
    /// | On | On, as in [`LearnerOptions::default`] | The default search |
    ///
    /// So whoever asked for the paper's method keeps it, and whoever asked for the defaults gets
    /// the present ones.
    pub fn new(setup: &Setup, base: Candidate, played: u64) -> Self {
        if setup.options.rank_by_wins {
            Self::Racing(Racing::new(setup, base, played))
        } else if setup.options.evolve {
            Self::Paper(Evolution::new(setup, base, played))
        } else {
            Self::Random(Evolution::new(setup, base, played))
        }
    }

    /// The most samples of decisions that a search holds.
    pub fn most_samples(options: &LearnerOptions) -> usize {
        if options.rank_by_wins { 1 } else { Self::most_candidates(options) }
    }

    /// The most candidates that a search holds.
    pub fn most_candidates(options: &LearnerOptions) -> usize {
        (options.population + options.children) as usize + 1
    }
}

impl Deref for AnySearch {
    type Target = dyn Search;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Paper(search) => search,
            Self::Racing(search) => search,
            Self::Random(search) => search,
        }
    }
}

impl DerefMut for AnySearch {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Paper(search) => search,
            Self::Racing(search) => search,
            Self::Random(search) => search,
        }
    }
}
