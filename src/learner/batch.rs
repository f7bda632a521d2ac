//! Rollouts that may run in any order, on any lanes.

use serde::{Deserialize, Serialize};

use super::genome::Outcome;
use crate::opponent::THEORIES;

/// What a rollout brings back besides its outcome and fire counts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Purpose {
    Score,
    /// A sample of its decisions, for breeding.
    Sample,
    /// How often each of the player's SAPs lost to a learned one.
    Inspect,
    /// Its frames.
    Record,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Job {
    /// A slot of the population, or `None` for the champion.
    pub slot: Option<usize>,
    pub seed: u64,
    /// The id of a SAP to leave out.
    pub without: Option<usize>,
    pub purpose: Purpose,
}

impl Job {
    /// Which of the model's theories the enemies follow.
    pub fn theory(&self) -> usize {
        (self.seed % THEORIES as u64) as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Progress {
    Waiting,
    Running,
    Done(Outcome),
}

/// The search moves on only when a whole batch is done, and reads its outcomes in the order of
/// its jobs. So lanes, threads and slicing cannot change a result.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Batch {
    pub jobs: Vec<(Job, Progress)>,
    /// No job before this one is waiting.
    #[serde(skip)]
    next: usize,
    #[serde(skip)]
    unfinished: usize,
}

impl Batch {
    pub fn with_capacity(jobs: usize) -> Self {
        Self { jobs: Vec::with_capacity(jobs), next: 0, unfinished: 0 }
    }

    pub fn push(&mut self, job: Job) {
        self.jobs.push((job, Progress::Waiting));
        self.unfinished += 1;
    }

    pub fn clear(&mut self) {
        self.jobs.clear();
        self.next = 0;
    }

    pub fn is_empty(&self) -> bool {
        self.jobs.is_empty()
    }

    pub fn is_finished(&self) -> bool {
        self.unfinished == 0
    }

    /// Hands out the next waiting job, with its ticket.
    pub fn take(&mut self) -> Option<(usize, Job)> {
        self.next += self.jobs[self.next..].iter().position(|job| job.1 == Progress::Waiting)?;
        self.jobs[self.next].1 = Progress::Running;
        Some((self.next, self.jobs[self.next].0))
    }

    pub fn give_back(&mut self, ticket: usize) {
        self.jobs[ticket].1 = Progress::Waiting;
        self.next = self.next.min(ticket);
    }

    pub fn finish(&mut self, ticket: usize, outcome: Outcome) {
        self.jobs[ticket].1 = Progress::Done(outcome);
        self.unfinished -= 1;
    }

    pub fn results(&self) -> impl Iterator<Item = (&Job, &Outcome)> + Clone {
        self.jobs.iter().filter_map(
            |(job, progress)| if let Progress::Done(outcome) = progress { Some((job, outcome)) } else { None },
        )
    }

    pub fn outcomes(&self) -> impl Iterator<Item = &Outcome> + Clone {
        self.results().map(|(_, outcome)| outcome)
    }
}
