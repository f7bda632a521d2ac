//! A learner's options in the binary form. They go by path, so that a later version can add one:
//! what a save leaves out has its default.

use super::loader::Loader;
use super::matcher::Quoted;
use super::record::record;
use super::wire::{OLDEST_FORMAT, Writer};
use crate::error::{Result, error};
use crate::learner::LearnerOptions;
use crate::opponent::ModelOptions;
use crate::sap::Rule;
use crate::simulation::Fitness;

/// The most options that a save may list.
const MOST_OPTIONS: usize = 1024;

record! {
    /// Its feature is a plain number, for the reason that a goal's is.
    enum SavedFitness as "fitness" {
        0 => Nearness,
        1 => HealthDifference { feature: usize },
        2 => Host,
    }
}

record! {
    struct SavedOption<'a> {
        path: &'a str,
        setting: SavedSetting,
    }
}

record! {
    #[derive(PartialEq)]
    enum SavedSetting as "type of option" {
        0 => Flag { flag: bool },
        1 => Count { count: u64 },
        2 => Share { share: f32 },
    }
}

/// An option, and where [`LearnerOptions`] holds it.
struct Binding<'a> {
    /// The format that added it. An option of a later format than the first is written only when it
    /// is not at its default.
    since: u16,
    path: &'static str,
    field: Field<'a>,
}

enum Field<'a> {
    Flag(&'a mut bool),
    Count(&'a mut u32),
    LongCount(&'a mut u64),
    Share(&'a mut f32),
}

/// Every option but the fitness, in the order of a save. A new one does not compile until it is listed.
fn bindings(options: &mut LearnerOptions) -> Vec<Binding<'_>> {
    let LearnerOptions {
        fitness: _,
        rule: Rule { nearest_legal, guards },
        model:
            ModelOptions { nearest_legal: model_nearest_legal, decision_points, context, self_centred, learned_targets },
        seed,
        max_total_steps,
        max_steps,
        max_rollouts,
        max_generations,
        population,
        children,
        initial_saps,
        max_saps,
        confirm_seeds,
        improve_rollouts,
        estimate_seeds,
        mutation_rate,
        give_up,
        coach_only,
        evolve,
        partial_situations,
        selectors,
        skip_lookalikes,
        rank_by_wins,
        prune,
        review_hints,
    } = options;
    let since = |since, path, field| Binding { since, path, field };
    vec![
        since(1, "/seed", Field::LongCount(seed)),
        since(1, "/max_total_steps", Field::LongCount(max_total_steps)),
        since(1, "/max_steps", Field::Count(max_steps)),
        since(1, "/max_rollouts", Field::Count(max_rollouts)),
        since(1, "/max_generations", Field::Count(max_generations)),
        since(1, "/population", Field::Count(population)),
        since(1, "/children", Field::Count(children)),
        since(1, "/initial_saps", Field::Count(initial_saps)),
        since(1, "/max_saps", Field::Count(max_saps)),
        since(1, "/confirm_seeds", Field::Count(confirm_seeds)),
        since(1, "/improve_rollouts", Field::Count(improve_rollouts)),
        since(1, "/estimate_seeds", Field::Count(estimate_seeds)),
        since(1, "/mutation_rate", Field::Share(mutation_rate)),
        since(1, "/give_up", Field::Flag(give_up)),
        since(1, "/coach_only", Field::Flag(coach_only)),
        since(1, "/evolve", Field::Flag(evolve)),
        since(1, "/partial_situations", Field::Flag(partial_situations)),
        since(1, "/selectors", Field::Flag(selectors)),
        since(1, "/skip_lookalikes", Field::Flag(skip_lookalikes)),
        since(1, "/rank_by_wins", Field::Flag(rank_by_wins)),
        since(1, "/prune", Field::Flag(prune)),
        since(1, "/review_hints", Field::Flag(review_hints)),
        since(1, "/rule/nearest_legal", Field::Flag(nearest_legal)),
        since(1, "/rule/guards", Field::Flag(guards)),
        since(1, "/model/nearest_legal", Field::Flag(model_nearest_legal)),
        since(1, "/model/decision_points", Field::Flag(decision_points)),
        since(1, "/model/context", Field::Flag(context)),
        since(1, "/model/self_centred", Field::Flag(self_centred)),
        since(1, "/model/learned_targets", Field::Flag(learned_targets)),
    ]
}

impl Field<'_> {
    fn get(&self) -> SavedSetting {
        match self {
            Self::Flag(flag) => SavedSetting::Flag { flag: **flag },
            Self::Count(count) => SavedSetting::Count { count: u64::from(**count) },
            Self::LongCount(count) => SavedSetting::Count { count: **count },
            Self::Share(share) => SavedSetting::Share { share: **share },
        }
    }

    /// `None` if the field cannot hold the setting.
    fn set(self, setting: SavedSetting) -> Option<()> {
        match (self, setting) {
            (Self::Flag(field), SavedSetting::Flag { flag }) => *field = flag,
            (Self::Count(field), SavedSetting::Count { count }) => *field = count.try_into().ok()?,
            (Self::LongCount(field), SavedSetting::Count { count }) => *field = count,
            (Self::Share(field), SavedSetting::Share { share }) => *field = share,
            _ => return None,
        }
        Some(())
    }
}

impl Writer {
    pub fn options(&mut self, options: &LearnerOptions) {
        self.write(&match options.fitness {
            Fitness::Nearness => SavedFitness::Nearness,
            Fitness::HealthDifference(feature) => SavedFitness::HealthDifference { feature: feature.index() },
            Fitness::Host => SavedFitness::Host,
        });
        let mut options = options.clone();
        let mut defaults = LearnerOptions::default();
        let mut saved = Vec::new();
        for (option, default) in bindings(&mut options).iter().zip(&bindings(&mut defaults)) {
            let setting = option.field.get();
            if option.since == OLDEST_FORMAT || setting != default.field.get() {
                self.require_format(option.since);
                saved.push(SavedOption { path: option.path, setting });
            }
        }
        self.write(&saved);
    }
}

impl Loader<'_> {
    pub fn options(&mut self) -> Result<LearnerOptions> {
        let fitness = match self.input.read()? {
            SavedFitness::Nearness => Ok(Fitness::Nearness),
            SavedFitness::HealthDifference { feature } => {
                self.feature_index(feature).and_then(|saved| self.feature_at(saved)).map(Fitness::HealthDifference)
            }
            SavedFitness::Host => Ok(Fitness::Host),
        };
        let fitness = self.matcher.keep_or_drop(fitness, "the options", "the fitness")?.unwrap_or_default();
        let mut options = LearnerOptions { fitness, ..LearnerOptions::default() };
        for _ in 0..self.input.count(MOST_OPTIONS, "options")? {
            let saved = self.input.read()?;
            let outcome = self.set_option(&mut options, saved);
            self.matcher.keep_or_drop(outcome, "the options", "the option")?;
        }
        Ok(options)
    }

    fn set_option(&self, options: &mut LearnerOptions, SavedOption { path, setting }: SavedOption<'_>) -> Result<()> {
        let mut bindings = bindings(options);
        bindings.retain(|binding| binding.since <= self.format());
        let index = self.matcher.find("option", path, bindings.iter().map(|binding| binding.path))?;
        let field = bindings.swap_remove(index).field;
        field.set(setting).ok_or_else(|| error!(Invalid, "{} has a value that it cannot take", Quoted(path)))
    }
}
