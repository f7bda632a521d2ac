//! Rollouts that may run in any order, on any lanes.

use serde::{Deserialize, Serialize};

use super::Job;
use super::tally::MOST_SAVED_GAMES;
use crate::error::{Result, ensure};
use crate::learner::LearnerOptions;
use crate::learner::budget::SEEDS_AGAINST_HINTS;
use crate::learner::search::round_size;
use crate::opponent::THEORIES;
use crate::simulation::Outcome;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum JobState {
    Waiting,
    Running,
    Done(Outcome),
}

#[derive(Debug, Serialize, Deserialize)]
struct Entry {
    job: Job,
    state: JobState,
}

/// A run moves on only when a whole batch is done, and reads its outcomes in the order of its
/// jobs. So lanes, threads and slicing cannot change a result.
#[derive(Debug, Serialize, Deserialize)]
pub(in crate::learner) struct Batch {
    entries: Vec<Entry>,
    /// No job before this one is waiting.
    #[serde(skip)]
    next: usize,
    #[serde(skip)]
    unfinished: usize,
}

impl Batch {
    /// An empty one, with room for the most jobs that any part of a run asks for at once.
    pub fn new(options: &LearnerOptions) -> Self {
        let generation = options.population.max(round_size(options) as u32);
        let most = generation.max(options.estimate_seeds).max(2 * SEEDS_AGAINST_HINTS);
        Self { entries: Vec::with_capacity(most as usize), next: 0, unfinished: 0 }
    }

    pub fn push(&mut self, job: Job) {
        self.entries.push(Entry { job, state: JobState::Waiting });
        self.unfinished += 1;
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.next = 0;
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn is_finished(&self) -> bool {
        self.unfinished == 0
    }

    /// Hands out the next waiting job, with its ticket.
    pub fn take(&mut self) -> Option<(usize, Job)> {
        self.next += self.entries[self.next..].iter().position(|entry| entry.state == JobState::Waiting)?;
        let entry = &mut self.entries[self.next];
        entry.state = JobState::Running;
        Some((self.next, entry.job))
    }

    pub fn give_back(&mut self, ticket: usize) {
        self.entries[ticket].state = JobState::Waiting;
        self.next = self.next.min(ticket);
    }

    pub fn finish(&mut self, ticket: usize, outcome: Outcome) {
        self.entries[ticket].state = JobState::Done(outcome);
        self.unfinished -= 1;
    }

    pub fn jobs(&self) -> impl Iterator<Item = &Job> {
        self.entries.iter().map(|entry| &entry.job)
    }

    /// The jobs that are done.
    pub fn results(&self) -> impl Iterator<Item = (&Job, &Outcome)> {
        self.entries.iter().filter_map(|entry| match &entry.state {
            JobState::Done(outcome) => Some((&entry.job, outcome)),
            JobState::Waiting | JobState::Running => None,
        })
    }

    pub fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.results().map(|(_, outcome)| outcome)
    }

    /// Checks a batch that was read from a save, and puts the jobs that were running back in line.
    pub fn restore(&mut self, options: &LearnerOptions) -> Result<()> {
        let is_possible = self.entries.len() <= MOST_SAVED_GAMES as usize
            && self.jobs().all(|job| job.theory < THEORIES)
            && self.outcomes().all(|outcome| outcome.steps <= options.max_steps);
        ensure!(is_possible, Format, "it has a rollout that it cannot have planned");
        let saved = std::mem::replace(self, Self::new(options));
        for (ticket, entry) in saved.entries.into_iter().enumerate() {
            self.push(entry.job);
            if let JobState::Done(outcome) = entry.state {
                self.finish(ticket, outcome);
            }
        }
        Ok(())
    }
}
