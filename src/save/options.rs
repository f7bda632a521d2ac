//! A learner's options in the binary form. They go by name, so that a later version can add one:
//! what a save leaves out has its default.

use super::loader::Loader;
use super::losses::Quoted;
use super::wire::{Writer, bad_tag};
use crate::error::{Result, error};
use crate::learner::LearnerOptions;
use crate::opponent::ModelOptions;
use crate::sap::Rule;
use crate::simulation::Fitness;

/// The most options that a save may list.
const OPTIONS: usize = 1024;

enum Place<'a> {
    Flag(&'a mut bool),
    Count(&'a mut u32),
    LongCount(&'a mut u64),
    Share(&'a mut f32),
}

enum Setting {
    Flag(bool),
    Count(u64),
    Share(f32),
}

/// Every option but the fitness, which names a feature. A new one does not compile until it is listed.
fn places(options: &mut LearnerOptions) -> Vec<(&'static str, Place<'_>)> {
    macro_rules! list {
        ($type:ident { $($rest:tt)* } = $value:expr, $prefix:literal: $($kind:ident $($field:ident)+),+) => {{
            let $type { $($(ref mut $field,)+)+ $($rest)* } = $value;
            [$($((concat!($prefix, stringify!($field)), Place::$kind($field))),+),+]
        }};
    }
    let rule = list!(Rule {} = options.rule, "/rule/": Flag nearest_legal guards);
    let model = list!(ModelOptions {} = options.model, "/model/": Flag nearest_legal decision_points context self_centred learned_targets);
    let own = list!(LearnerOptions { fitness: _, rule: _, model: _ } = *options, "/":
        LongCount seed max_total_steps,
        Count max_steps max_rollouts max_generations population children initial_saps max_saps
            confirm_seeds improve_rollouts estimate_seeds,
        Share mutation_rate,
        Flag give_up coach_only evolve partial_situations selectors skip_lookalikes rank_by_wins
            prune review_hints);
    own.into_iter().chain(rule).chain(model).collect()
}

impl Writer {
    pub fn options(&mut self, options: &LearnerOptions) {
        match options.fitness {
            Fitness::Nearness => self.put(0u8),
            Fitness::HealthDifference(feature) => self.put((1u8, feature)),
            Fitness::Host => self.put(2u8),
        }
        self.list(places(&mut options.clone()), |out, (path, place)| match place {
            Place::Flag(flag) => out.put((path, 0u8, *flag)),
            Place::Count(count) => out.put((path, 1u8, u64::from(*count))),
            Place::LongCount(count) => out.put((path, 1u8, *count)),
            Place::Share(share) => out.put((path, 2u8, *share)),
        });
    }
}

impl Loader<'_> {
    pub fn options(&mut self) -> Result<LearnerOptions> {
        let fitness = match self.input.take()? {
            0u8 => Ok(Fitness::Nearness),
            1 => self.input.take().map(|saved| self.unchecked_feature(saved))?.map(Fitness::HealthDifference),
            2 => Ok(Fitness::Host),
            tag => return Err(bad_tag(tag, "fitness")),
        };
        let fitness = self.losses.keep(fitness, "the options", "the fitness")?.unwrap_or_default();
        let mut options = LearnerOptions { fitness, ..LearnerOptions::default() };
        for _ in 0..self.input.count(OPTIONS, "options")? {
            let path: &str = self.input.take()?;
            let setting = match self.input.take()? {
                0u8 => Setting::Flag(self.input.take()?),
                1 => Setting::Count(self.input.take()?),
                2 => Setting::Share(self.input.take()?),
                tag => return Err(bad_tag(tag, "type of option")),
            };
            let applied = self.apply(&mut options, path, setting);
            self.losses.keep(applied, "the options", "the option")?;
        }
        Ok(options)
    }

    fn apply(&self, options: &mut LearnerOptions, path: &str, setting: Setting) -> Result<()> {
        let mut places = places(options);
        let index = self.losses.find("option", path, places.iter().map(|place| place.0))?;
        match (places.swap_remove(index).1, setting) {
            (Place::Flag(place), Setting::Flag(flag)) => *place = flag,
            (Place::Count(place), Setting::Count(count)) if count <= u32::MAX.into() => *place = count as u32,
            (Place::LongCount(place), Setting::Count(count)) => *place = count,
            (Place::Share(place), Setting::Share(share)) => *place = share,
            _ => return Err(error!(Invalid, "{} has a value that it cannot take", Quoted(path))),
        }
        Ok(())
    }
}
