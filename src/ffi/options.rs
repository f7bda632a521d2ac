//! The learner's settings. Switches are bits, so a new one does not change a struct.

use super::prelude::*;
use crate::learner::{Difficulty, LearnerOptions};
use crate::opponent::ModelOptions;
use crate::sap::Rule;
use crate::simulation::Fitness;

/// Maps each `bool` field of a type to its bit, both ways.
macro_rules! switches {
    ($type:ty, $name:literal, $decode:ident, $encode:ident, { $($field:ident: $bit:ident,)* }) => {
        pub(super) fn $decode(bits: u32) -> Outcome<$type> {
            if bits & !($($bit)|*) != 0 {
                return Err(no_such($name, bits));
            }
            let mut value = <$type>::default();
            $(value.$field = bits & $bit != 0;)*
            Ok(value)
        }

        pub(super) fn $encode(value: $type) -> u32 {
            $((u32::from(value.$field) * $bit))|*
        }
    };
}

/// How a strategy turns distances into a decision: any of `HUDDLE_RULE_*`, or'ed. The paper's is 0.
pub type HuddleRule = u32;
/// `HuddleRule`: when the nearest SAP is illegal, the nearest legal one fires.
pub const HUDDLE_RULE_NEAREST_LEGAL: HuddleRule = 1;
/// `HuddleRule`: guards fire first.
pub const HUDDLE_RULE_GUARDS: HuddleRule = 2;

switches!(Rule, "HuddleRule", decode_rule, encode_rule, {
    nearest_legal: HUDDLE_RULE_NEAREST_LEGAL,
    guards: HUDDLE_RULE_GUARDS,
});

/// How enemies are modelled: any of `HUDDLE_MODEL_*`, or'ed. With none, or only the first, it is the
/// paper's model. Otherwise it is the default model, less the parts that are left out.
pub type HuddleModelOptions = u32;
/// `HuddleModelOptions`: in the paper's model, when the nearest observed SAP is illegal, the nearest
/// legal one fires. The default model always goes on to something legal.
pub const HUDDLE_MODEL_NEAREST_LEGAL: HuddleModelOptions = 1;
/// `HuddleModelOptions`: only the steps at which an enemy was ready count as its decisions.
pub const HUDDLE_MODEL_DECISION_POINTS: HuddleModelOptions = 2;
/// `HuddleModelOptions`: an enemy has clocks and cooldowns, and remembers what it did last.
pub const HUDDLE_MODEL_CONTEXT: HuddleModelOptions = 4;
/// `HuddleModelOptions`: a class is modelled together, by all that its agents can see, unless it has
/// a model similarity.
pub const HUDDLE_MODEL_SELF_CENTRED: HuddleModelOptions = 8;
/// `HuddleModelOptions`: whom an enemy picks is learned from how the candidates look and what they have done.
pub const HUDDLE_MODEL_LEARNED_TARGETS: HuddleModelOptions = 16;

switches!(ModelOptions, "HuddleModelOptions", decode_model, encode_model, {
    nearest_legal: HUDDLE_MODEL_NEAREST_LEGAL,
    decision_points: HUDDLE_MODEL_DECISION_POINTS,
    context: HUDDLE_MODEL_CONTEXT,
    self_centred: HUDDLE_MODEL_SELF_CENTRED,
    learned_targets: HUDDLE_MODEL_LEARNED_TARGETS,
});

/// How the learner searches: any of `HUDDLE_SEARCH_*`, or'ed.
pub type HuddleSearchOptions = u32;
/// `HuddleSearchOptions`: coach-only action kinds are kept from the learner.
pub const HUDDLE_SEARCH_COACH_ONLY: HuddleSearchOptions = 1;
/// `HuddleSearchOptions`: children are bred. Without it, each is a fresh random strategy.
pub const HUDDLE_SEARCH_EVOLVE: HuddleSearchOptions = 2;
/// `HuddleSearchOptions`: a new situation sets only a few terms, and a random strategy has up to `initial_saps`.
pub const HUDDLE_SEARCH_PARTIAL_SITUATIONS: HuddleSearchOptions = 4;
/// `HuddleSearchOptions`: actions may aim at selectors, and not only at fixed agents.
pub const HUDDLE_SEARCH_SELECTORS: HuddleSearchOptions = 8;
/// `HuddleSearchOptions`: a child that decides as its parent did is bred again.
pub const HUDDLE_SEARCH_SKIP_LOOKALIKES: HuddleSearchOptions = 16;
/// `HuddleSearchOptions`: strategies are ranked by wins first, and not by fitness alone.
pub const HUDDLE_SEARCH_RANK_BY_WINS: HuddleSearchOptions = 32;
/// `HuddleSearchOptions`: learned SAPs that never fire or do not help are removed at the end.
pub const HUDDLE_SEARCH_PRUNE: HuddleSearchOptions = 64;
/// `HuddleSearchOptions`: the result is also played without each of the player's SAPs.
pub const HUDDLE_SEARCH_REVIEW_HINTS: HuddleSearchOptions = 128;
/// `HuddleSearchOptions`: a rollout ends once someone whom the goal needs alive has died.
pub const HUDDLE_SEARCH_GIVE_UP: HuddleSearchOptions = 256;

switches!(LearnerOptions, "HuddleSearchOptions", decode_search, encode_search, {
    coach_only: HUDDLE_SEARCH_COACH_ONLY,
    evolve: HUDDLE_SEARCH_EVOLVE,
    partial_situations: HUDDLE_SEARCH_PARTIAL_SITUATIONS,
    selectors: HUDDLE_SEARCH_SELECTORS,
    skip_lookalikes: HUDDLE_SEARCH_SKIP_LOOKALIKES,
    rank_by_wins: HUDDLE_SEARCH_RANK_BY_WINS,
    prune: HUDDLE_SEARCH_PRUNE,
    review_hints: HUDDLE_SEARCH_REVIEW_HINTS,
    give_up: HUDDLE_SEARCH_GIVE_UP,
});

/// What the learner maximises over a rollout: one of `HUDDLE_FITNESS_*`.
pub type HuddleFitness = u32;
/// `HuddleFitness`: nearness to the goal, averaged over the step limit.
pub const HUDDLE_FITNESS_NEARNESS: HuddleFitness = 0;
/// `HuddleFitness`: the party's change in `fitness_feature`, less the enemies'.
pub const HUDDLE_FITNESS_HEALTH_DIFFERENCE: HuddleFitness = 1;
/// `HuddleFitness`: the fitness that the host reports in the last frame.
pub const HUDDLE_FITNESS_HOST: HuddleFitness = 2;

/// Settings to start from: one of `HUDDLE_PRESET_*`.
pub type HuddlePreset = u32;
/// `HuddlePreset`: the player finds the key idea, and the learner does the rest.
pub const HUDDLE_PRESET_DEFAULT: HuddlePreset = 0;
/// `HuddlePreset`: the learner may use coach-only actions.
pub const HUDDLE_PRESET_EASY: HuddlePreset = 1;
/// `HuddlePreset`: the learner has fewer rollouts and SAPs, so the hints must carry more.
pub const HUDDLE_PRESET_HARD: HuddlePreset = 2;
/// `HuddlePreset`: the paper's method.
pub const HUDDLE_PRESET_PAPER: HuddlePreset = 3;

/// How the learner searches. Set `size`, call `huddle_learner_options_init`, then change the rest.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleLearnerOptions {
    /// `sizeof(HuddleLearnerOptions)`.
    pub size: u32,
    /// The steps after which a rollout ends.
    pub max_steps: u32,
    /// All the learner's randomness, and every rollout's seed, comes from this.
    pub seed: u64,
    /// The steps that a whole run may take, its report included.
    pub max_total_steps: u64,
    /// The rollouts that a whole run may take, its report included.
    pub max_rollouts: u32,
    /// The generations after the first population.
    pub max_generations: u32,
    /// What a rollout is worth.
    pub fitness: HuddleFitness,
    /// The scalar of `HUDDLE_FITNESS_HEALTH_DIFFERENCE`.
    pub fitness_feature: u32,
    /// How the party decides.
    pub rule: HuddleRule,
    /// How enemies are modelled.
    pub model: HuddleModelOptions,
    /// How strategies are bred, ranked and reported.
    pub search: HuddleSearchOptions,
    /// Strategies kept from one generation to the next: 2 to 1024.
    pub population: u32,
    /// Strategies bred in a generation: 1 to 1024. More lanes than this add little.
    pub children: u32,
    /// SAPs in each set of a random strategy, the player's included. `max_saps` caps it.
    pub initial_saps: u32,
    /// The most SAPs in a set, the player's included: up to 1024.
    pub max_saps: u32,
    /// The chance that modifying a SAP replaces each of its values, and its action: 0 to 1.
    pub mutation_rate: f32,
    /// A solution has won three quarters of at least this many rollouts.
    pub confirm_seeds: u32,
    /// The rollouts spent on a safer win after the first solution.
    pub improve_rollouts: u32,
    /// The fresh seeds that the result is played on for its report: 1 to 4096.
    pub estimate_seeds: u32,
    /// Leave it 0.
    pub reserved: u32,
}

impl Extensible for HuddleLearnerOptions {
    const FIRST_LAST_FIELD: usize = std::mem::offset_of!(Self, reserved);
}

/// Copies the fields that have one name and type on both sides.
macro_rules! with_numbers {
    ($to:expr, $from:expr) => {
        with_numbers!($to, $from, max_steps seed max_total_steps max_rollouts max_generations population children
            initial_saps max_saps mutation_rate confirm_seeds improve_rollouts estimate_seeds)
    };
    ($to:expr, $from:expr, $($field:ident)*) => {{
        let mut to = $to;
        $(to.$field = $from.$field;)*
        to
    }};
}

impl From<&LearnerOptions> for HuddleLearnerOptions {
    fn from(options: &LearnerOptions) -> Self {
        let (fitness, fitness_feature) = match options.fitness {
            Fitness::Nearness => (HUDDLE_FITNESS_NEARNESS, HUDDLE_NONE),
            Fitness::HealthDifference(feature) => (HUDDLE_FITNESS_HEALTH_DIFFERENCE, feature.number()),
            Fitness::Host => (HUDDLE_FITNESS_HOST, HUDDLE_NONE),
        };
        let rule = encode_rule(options.rule);
        let model = encode_model(options.model);
        let search = encode_search(options.clone());
        let size = size_of::<Self>() as u32;
        with_numbers!(Self { size, fitness, fitness_feature, rule, model, search, ..Self::default() }, options)
    }
}

pub(super) unsafe fn decode_options(options: *const HuddleLearnerOptions) -> Outcome<LearnerOptions> {
    let options = read_sized(options, (&LearnerOptions::default()).into(), "options")?;
    let fitness = match options.fitness {
        HUDDLE_FITNESS_NEARNESS => Fitness::Nearness,
        HUDDLE_FITNESS_HEALTH_DIFFERENCE => Fitness::HealthDifference(id(options.fitness_feature)?),
        HUDDLE_FITNESS_HOST => Fitness::Host,
        other => return Err(no_such("HuddleFitness", other)),
    };
    let rule = decode_rule(options.rule)?;
    let model = decode_model(options.model)?;
    Ok(with_numbers!(LearnerOptions { fitness, rule, model, ..decode_search(options.search)? }, options))
}

/// Fills in options whose `size` is set. `health` is the scalar that the paper's fitness is taken
/// over; the other presets ignore it.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_learner_options_init(
    preset: HuddlePreset,
    health: u32,
    options: *mut HuddleLearnerOptions,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let preset = match preset {
            HUDDLE_PRESET_DEFAULT => LearnerOptions::default(),
            HUDDLE_PRESET_EASY => LearnerOptions::with_difficulty(Difficulty::Easy),
            HUDDLE_PRESET_HARD => LearnerOptions::with_difficulty(Difficulty::Hard),
            HUDDLE_PRESET_PAPER => LearnerOptions::paper(id(health)?),
            other => return Err(no_such("HuddlePreset", other)),
        };
        write_sized(options, (&preset).into(), "options")
    })
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// Every way to change one field. Serde finds the fields, so that none can be forgotten.
    fn variants(value: &Value) -> Vec<Value> {
        match value {
            Value::Bool(flag) => vec![json!(!flag)],
            Value::Number(_) => vec![json!(3)],
            Value::Object(fields) => {
                let with = |name: &String, field| {
                    let mut changed = value.clone();
                    changed[name] = field;
                    changed
                };
                fields
                    .iter()
                    .flat_map(|(name, field)| variants(field).into_iter().map(move |field| with(name, field)))
                    .collect()
            }
            _ => vec![json!("Host"), json!({ "HealthDifference": 2 })],
        }
    }

    #[test]
    fn every_option_survives_the_trip_through_c() {
        for variant in variants(&json!(LearnerOptions::default())) {
            let options: LearnerOptions = serde_json::from_value(variant).unwrap();
            // SAFETY: the pointer is to a whole, live struct.
            let back = unsafe { decode_options(&HuddleLearnerOptions::from(&options)) };
            assert_eq!(back.ok(), Some(options));
        }
    }
}
