//! The learner's settings and presets.

use crate::error::{Result, ensure};
use crate::limits;
use crate::opponent::ModelOptions;
use crate::sap::Rule;
use crate::simulation::Fitness;
use crate::world::FeatureId;

/// How much coaching the party needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Difficulty {
    /// The learner may use coach-only actions, so it can find the key idea by itself.
    Easy,
    /// The player finds the key idea, and the learner does the rest.
    #[default]
    Normal,
    /// The learner has a tenth of the rollouts and half the SAPs, so the hints must carry more.
    Hard,
}

/// How the learner searches. Start from [`default`](Self::default) or [`paper`](Self::paper).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(test, derive(serde::Serialize, serde::Deserialize))]
pub struct LearnerOptions {
    /// All the learner's randomness, and every rollout's seed, comes from this.
    pub seed: u64,
    /// The steps after which a rollout ends.
    pub max_steps: u32,
    /// The rollouts that a whole run may take, its report included.
    pub max_rollouts: u32,
    /// The steps that a whole run may take, its report included.
    pub max_total_steps: u64,
    /// The generations after the first population.
    pub max_generations: u32,
    /// Whether a rollout ends as soon as someone whom the goal needs alive has died. Turn it off if
    /// the dead can come back.
    pub give_up: bool,
    /// What a rollout is worth.
    pub fitness: Fitness,
    /// How the party decides.
    pub rule: Rule,
    /// How enemies are modelled.
    pub model: ModelOptions,
    /// Whether [coach-only](crate::RosterBuilder::coach_only) action kinds are kept from the learner.
    pub coach_only: bool,

    /// Strategies kept from one generation to the next: 2 to 1024. The default search keeps its
    /// leader, and the leaders of its earlier starts.
    pub population: u32,
    /// Strategies bred in a generation, or in the default search, those that race the leader at
    /// once: 1 to 1024. More lanes than this add little.
    pub children: u32,
    /// SAPs in each set of a random strategy, the player's included. `max_saps` caps it. The
    /// default search has no random strategies: it grows from the hints.
    pub initial_saps: u32,
    /// The most SAPs in a set, the player's included: up to 1024. One can always be learned.
    pub max_saps: u32,
    /// The chance that modifying a SAP replaces each of its values, and its action: 0 to 1. In the
    /// default search, it is the chance that a child gets a second change.
    pub mutation_rate: f32,
    /// Without this, every child is a fresh random strategy: a baseline for the search.
    pub evolve: bool,
    /// New strategies start lean: a new situation sets only a few terms or tests, and a random strategy has
    /// a random number of SAPs up to `initial_saps`.
    pub partial_situations: bool,
    /// Actions may aim at selectors, such as the weakest enemy, and not only at fixed agents.
    pub selectors: bool,
    /// A child that decides as its parent did, in a sample of its decisions, is bred again.
    pub skip_lookalikes: bool,

    /// Strategies are ranked by wins, then by how near they came to the goal and with how much
    /// health to spare, then by fitness. Otherwise they are ranked by fitness alone, and the search
    /// is the paper's genetic algorithm.
    pub rank_by_wins: bool,
    /// A strategy solves the encounter once it has won three quarters of at least this many rollouts.
    pub confirm_seeds: u32,
    /// The most rollouts spent on a safer win after the first solution. The default search stops
    /// sooner where little is left to gain.
    pub improve_rollouts: u32,
    /// Learned SAPs that never fire or do not help are removed at the end.
    pub prune: bool,
    /// The fresh seeds that the result is played on for its report: 1 to 4096.
    pub estimate_seeds: u32,
    /// Whether the result is also played without each of the player's SAPs, to see which cost wins.
    pub review_hints: bool,
}

impl Default for LearnerOptions {
    fn default() -> Self {
        Self {
            seed: 0,
            max_steps: 1200,
            max_rollouts: 10_000,
            max_total_steps: u64::MAX,
            max_generations: u32::MAX,
            give_up: true,
            fitness: Fitness::Nearness,
            rule: Rule::default(),
            model: ModelOptions::default(),
            coach_only: true,
            population: 20,
            children: 16,
            initial_saps: 8,
            max_saps: 12,
            mutation_rate: 0.2,
            evolve: true,
            partial_situations: true,
            selectors: true,
            skip_lookalikes: true,
            rank_by_wins: true,
            confirm_seeds: 8,
            improve_rollouts: 3000,
            prune: true,
            estimate_seeds: 32,
            review_hints: true,
        }
    }
}

impl LearnerOptions {
    /// The paper's method, with its fitness taken over the scalar `health`.
    pub fn paper(health: FeatureId) -> Self {
        Self {
            max_rollouts: u32::MAX,
            max_generations: 50,
            give_up: false,
            fitness: Fitness::HealthDifference(health),
            rule: Rule::paper(),
            model: ModelOptions::paper(),
            coach_only: false,
            population: 20,
            children: 10,
            initial_saps: 8,
            max_saps: 12,
            mutation_rate: 0.2,
            partial_situations: false,
            selectors: false,
            skip_lookalikes: false,
            rank_by_wins: false,
            confirm_seeds: 1,
            improve_rollouts: 0,
            prune: false,
            review_hints: false,
            ..Self::default()
        }
    }

    /// The default preset at a difficulty.
    pub fn with_difficulty(difficulty: Difficulty) -> Self {
        match difficulty {
            Difficulty::Easy => Self { coach_only: false, ..Self::default() },
            Difficulty::Normal => Self::default(),
            Difficulty::Hard => Self { max_rollouts: 1000, max_saps: 6, ..Self::default() },
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        for (name, value, range) in [
            ("max_steps", self.max_steps, 1..=limits::FRAMES as u32 - 1),
            ("population", self.population, 2..=1024),
            ("children", self.children, 1..=1024),
            ("max_saps", self.max_saps, 1..=1024),
            ("initial_saps", self.initial_saps, 0..=1024),
            ("confirm_seeds", self.confirm_seeds, 1..=4096),
            ("estimate_seeds", self.estimate_seeds, 1..=4096),
        ] {
            ensure!(
                range.contains(&value),
                Invalid,
                "{name} is {value}; it must be from {} to {}",
                range.start(),
                range.end()
            );
        }
        ensure!(
            (0.0..=1.0).contains(&self.mutation_rate),
            Invalid,
            "mutation_rate is {}; it must be from 0 to 1",
            self.mutation_rate
        );
        Ok(())
    }
}
