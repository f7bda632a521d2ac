//! The learner's options, which are the same for every game but for its step limit.

use huddle::{FeatureId, LearnerOptions, ModelOptions};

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

/// A part of the default opponent model, which a study can leave out to see what it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Part {
    /// Clocks, cooldowns and the memory of what an enemy did last.
    Clocks,
    /// Modelling a class together, by all that its agents see.
    Classes,
    /// The clues to whom an enemy picks, other than a liking for certain slots.
    TargetClues,
    /// Counting as decisions only the steps at which an enemy was ready.
    DecisionPoints,
    /// All of it, which leaves the paper's model.
    Theories,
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
    /// A part of the opponent model to leave out.
    #[arg(long, value_enum, value_name = "PART")]
    pub without: Option<Part>,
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
        match self.without {
            None => {}
            Some(Part::Clocks) => options.model.context = false,
            Some(Part::Classes) => options.model.self_centred = false,
            Some(Part::TargetClues) => options.model.learned_targets = false,
            Some(Part::DecisionPoints) => options.model.decision_points = false,
            Some(Part::Theories) => options.model = ModelOptions::paper(),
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
