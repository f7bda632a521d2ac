//! The learner's options, which are the same for every game but for its step limit.

use huddle::{FeatureId, LearnerOptions};

/// A way of searching. All three meet the same opponent model, and follow the same hints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Search {
    /// The library's default.
    #[default]
    Default,
    /// Random strategies in the default search's vocabulary, judged as it judges them.
    Random,
    /// The paper's genetic algorithm.
    Paper,
}

/// How the huddle learns.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct Method {
    /// The way of searching.
    #[arg(long, value_enum, default_value_t)]
    pub search: Search,
    /// The steps that a huddle may take, in place of the library's limits on rollouts.
    #[arg(long, value_name = "STEPS")]
    pub budget: Option<u64>,
}

impl Method {
    pub(crate) fn options(self, step_limit: u32, seed: u64) -> LearnerOptions {
        let defaults = LearnerOptions::default();
        let mut options = defaults.clone();
        options.evolve = self.search != Search::Random;
        if self.search == Search::Paper {
            // Not every game has health, so the paper's fitness gives way too.
            options = LearnerOptions::paper(FeatureId::new(0));
            options.fitness = defaults.fitness;
            options.give_up = defaults.give_up;
            options.rule = defaults.rule;
            options.model = defaults.model;
            options.coach_only = defaults.coach_only;
            // It would otherwise stop at its first lucky game.
            options.confirm_seeds = defaults.confirm_seeds;
            options.improve_rollouts = defaults.improve_rollouts;
            options.max_rollouts = defaults.max_rollouts;
            options.max_generations = defaults.max_generations;
        }
        if let Some(steps) = self.budget {
            options.max_total_steps = steps;
            options.max_rollouts = u32::MAX;
            options.improve_rollouts = u32::MAX;
        }
        options.max_steps = step_limit;
        options.seed = seed;
        options
    }
}
