//! The most memory that each part of a run takes, to be checked for before it is made.

use super::candidate::Candidate;
use super::evaluate::Sample;
use super::gene::MOST_TESTS;
use super::search::AnySearch;
use super::setup::Setup;
use crate::pilot::Pilot;
use crate::sap::{Sap, SapSet, Test};
use crate::world::{Measure, Value};

/// What a search keeps about a candidate, and about the rollouts that are planned for it.
const RECORD_BYTES: u64 = 4096;

/// What a batch keeps about one rollout.
const JOB_BYTES: u64 = 256;

impl Setup {
    /// A schedule: the search, its batch and its winner.
    pub fn schedule_bytes(&self) -> u64 {
        // Beside the search's own there are the winner and a few to work in.
        let candidates = AnySearch::most_candidates(&self.options) as u64 + 4;
        let samples = AnySearch::most_samples(&self.options) as u64;
        candidates * (Candidate::reserved_bytes(self) as u64 + RECORD_BYTES)
            + samples * Sample::reserved_bytes(self) as u64
            + u64::from(self.options.estimate_seeds) * JOB_BYTES
            + self.sap_sets_bytes()
            + self.roster().fight_bytes()
    }

    pub fn lane_bytes(&self) -> u64 {
        let sample = Sample::reserved_bytes(self) as u64;
        Pilot::most_bytes(&self.hints) + self.sap_sets_bytes() + sample + self.goal_bytes + self.roster().fight_bytes()
    }

    /// A candidate's SAPs as a strategy.
    pub fn learned_bytes(&self, candidate: &Candidate) -> u64 {
        let terms = self.groups.iter().map(|group| group.encoder.terms.len()).max().unwrap_or(0);
        let facts = 2 * terms * size_of::<(Measure, Value)>();
        candidate.len() as u64 * (2 * size_of::<Sap>() + facts + MOST_TESTS * size_of::<Test>()) as u64
    }

    /// The hints and a candidate's SAPs as a strategy, whose list is moved once as it grows.
    pub fn strategy_bytes(&self, candidate: &Candidate) -> u64 {
        3 * self.hints.bytes() + self.learned_bytes(candidate)
    }

    fn sap_sets_bytes(&self) -> u64 {
        SapSet::most_bytes(&self.hints, self.options.max_saps as usize)
    }
}
