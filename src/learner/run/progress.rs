//! How far a run has come.

use super::{Phase, RunState, Schedule};
use crate::learner::LearnerOptions;

/// What the learner is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Building the opponent model.
    Modelling,
    /// Looking for a strategy that wins in simulation.
    Searching,
    /// Making that win safer.
    Improving,
    /// Removing learned SAPs that do nothing.
    Pruning,
    /// Playing the result on fresh seeds.
    Reporting,
    /// Nothing: the report is ready.
    Done,
}

/// How far a run has come. Its wins and fitness are those of the simulation.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// What the learner is doing.
    pub stage: Stage,
    /// For a progress bar, from 0 to 1. It leaps when a solution is found early.
    pub fraction: f32,
    /// The generations bred after the first population.
    pub generations: u32,
    /// The rollouts played.
    pub rollouts: u32,
    /// The steps in them.
    pub steps: u64,
    /// The mean fitness of the best strategy.
    pub best_fitness: f32,
    /// The mean fitness of the population.
    pub mean_fitness: f32,
    /// The best strategy's wins while it was searched for, which flatter it.
    pub best_wins: u32,
    /// The rollouts that those wins are out of.
    pub best_games: u32,
}

impl RunState {
    pub fn progress(&self, options: &LearnerOptions) -> Progress {
        let schedule = &self.schedule;
        let stage = match schedule.phase {
            _ if self.model.is_none() => Stage::Modelling,
            Phase::Search if schedule.score.is_solution => Stage::Improving,
            Phase::Search => Stage::Searching,
            Phase::Prune(_) | Phase::AgainstHints(_) => Stage::Pruning,
            Phase::Report(_) => Stage::Reporting,
            Phase::Done => Stage::Done,
        };
        let fraction = match schedule.phase {
            Phase::Search => 0.9 * schedule.share_of_search(options),
            Phase::Prune(_) | Phase::AgainstHints(_) => 0.92,
            Phase::Report(_) => 0.97,
            Phase::Done => 1.0,
        };
        Progress {
            stage,
            fraction,
            generations: schedule.spent.generations,
            rollouts: schedule.spent.rollouts,
            steps: schedule.spent.steps,
            best_fitness: schedule.score.fitness,
            mean_fitness: schedule.search.status(options).mean_fitness,
            best_wins: schedule.score.wins,
            best_games: schedule.score.games,
        }
    }
}

impl Schedule {
    /// From 0 to 1: how near the search has come to the nearest of its limits.
    pub(super) fn share_of_search(&self, options: &LearnerOptions) -> f32 {
        let spent = self.spent;
        let improved_after = self.solved_after.map_or(u32::MAX, |then| then.saturating_add(options.improve_rollouts));
        let of_rollouts = spent.rollouts as f32 / options.max_rollouts.min(improved_after).max(1) as f32;
        let of_steps = spent.steps as f32 / options.max_total_steps as f32;
        let of_generations = spent.generations as f32 / options.max_generations.max(1) as f32;
        of_rollouts.max(of_steps).max(of_generations).max(self.share_reached).min(1.0)
    }
}
