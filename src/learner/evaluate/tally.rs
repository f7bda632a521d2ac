//! What a candidate's rollouts add up to.

use serde::{Deserialize, Serialize};

use crate::learner::LearnerOptions;
use crate::simulation::Outcome;

/// Far more games than any candidate is played, and few enough that no sum of them overflows.
pub(super) const MOST_SAVED_GAMES: u32 = 1 << 19;

/// Sums over one candidate's rollouts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::learner) struct Tally {
    pub games: u32,
    pub wins: u32,
    fitness: f64,
    success: f64,
    squared_success: f64,
}

impl Tally {
    pub fn of<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>) -> Self {
        let mut tally = Self::default();
        outcomes.into_iter().for_each(|outcome| tally.add(outcome));
        tally
    }

    pub fn add(&mut self, outcome: &Outcome) {
        self.games += 1;
        self.wins += u32::from(outcome.won);
        self.fitness += f64::from(outcome.fitness);
        // Only a win has a margin: a strategy that keeps out of the fight is not the safer for it.
        let success = f64::from(outcome.peak + if outcome.won { 1.0 + outcome.margin } else { 0.0 });
        self.success += success;
        self.squared_success += success * success;
    }

    pub fn losses(&self) -> u32 {
        self.games - self.wins
    }

    pub fn fitness(&self) -> f32 {
        self.mean(self.fitness)
    }

    /// From 0 to 3: up to 1 for coming near the goal, 1 for reaching it, and up to 1 for the margin.
    pub fn success(&self) -> f32 {
        self.mean(self.success)
    }

    /// The sum of its rollouts' squared deviations from their mean success.
    pub fn scatter(&self) -> f64 {
        (self.squared_success - self.success * self.success / f64::from(self.games.max(1))).max(0.0)
    }

    pub fn wins_mostly(&self) -> bool {
        4 * self.wins >= 3 * self.games
    }

    pub fn is_solution(&self, options: &LearnerOptions) -> bool {
        self.games >= options.confirm_seeds && self.wins_mostly()
    }

    /// Whether one that was read from a save can be counted on with.
    pub fn is_possible(&self) -> bool {
        self.wins <= self.games && self.games <= MOST_SAVED_GAMES
    }

    fn mean(&self, sum: f64) -> f32 {
        (sum / f64::from(self.games.max(1))) as f32
    }
}

/// Weighs a tally against every rollout that the search has seen.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(in crate::learner) struct MeritScale {
    /// The least and the greatest fitness, which put it on a scale of 0 to 1.
    fitness_range: Option<(f32, f32)>,
}

impl MeritScale {
    pub fn include(&mut self, outcome: &Outcome) {
        let (low, high) = self.fitness_range.unwrap_or((outcome.fitness, outcome.fitness));
        self.fitness_range = Some((low.min(outcome.fitness), high.max(outcome.fitness)));
    }

    /// What one unit of fitness is, as a share of its range.
    pub fn per_fitness(&self) -> f32 {
        self.fitness_range.filter(|(low, high)| high > low).map_or(0.0, |(low, high)| 1.0 / (high - low))
    }

    /// What a candidate is worth by its rollouts so far.
    pub fn merit(&self, options: &LearnerOptions, tally: &Tally) -> f32 {
        let (low, high) = self.fitness_range.unwrap_or_default();
        let fitness = if high > low { (tally.fitness() - low) / (high - low) } else { 0.0 };
        if options.rank_by_wins { tally.success() + 0.25 * fitness } else { fitness }
    }
}
