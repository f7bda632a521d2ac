//! A learner's options in the binary form. They go by their fields' names, so that a later version
//! can add one: what a save leaves out has its default.

use serde::Deserialize;
use serde_json::Value as Setting;

use super::loader::Loader;
use super::losses::Quoted;
use super::wire::{Writer, bad_tag};
use crate::error::error;
use crate::{Fitness, LearnerOptions, Result};

/// The most options that a save may list.
const OPTIONS: usize = 1024;

/// The options as a tree of names. The fitness names a feature, so it is saved apart.
fn tree(options: &LearnerOptions) -> Setting {
    serde_json::to_value(LearnerOptions { fitness: Fitness::Nearness, ..options.clone() }).unwrap_or_default()
}

/// Every flag and number under `node`, with its path, such as `/model/context`.
fn leaves<'a>(path: String, node: &'a mut Setting, found: &mut Vec<(String, &'a mut Setting)>) {
    match node {
        Setting::Object(fields) => {
            fields.iter_mut().for_each(|(key, node)| leaves(format!("{path}/{key}"), node, found))
        }
        _ if path == "/fitness" => {}
        _ => found.push((path, node)),
    }
}

fn settings(tree: &mut Setting) -> Vec<(String, &mut Setting)> {
    let mut found = Vec::new();
    leaves(String::new(), tree, &mut found);
    found.sort_by(|a, b| a.0.cmp(&b.0));
    found
}

impl Writer {
    pub fn options(&mut self, options: &LearnerOptions) {
        match options.fitness {
            Fitness::Nearness => self.put(0u8),
            Fitness::HealthDifference(feature) => self.put((1u8, feature)),
            Fitness::Host => self.put(2u8),
        }
        self.list(settings(&mut tree(options)), |out, (path, setting)| match (setting.as_bool(), setting.as_u64()) {
            (Some(flag), _) => out.put((path, 0u8, flag)),
            (_, Some(count)) => out.put((path, 1u8, count)),
            _ => out.put((path, 2u8, setting.as_f64().unwrap_or(f64::NAN) as f32)),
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
        let mut options = LearnerOptions::default();
        for _ in 0..self.input.count(OPTIONS, "options")? {
            let path: &str = self.input.take()?;
            let setting: Setting = match self.input.take()? {
                0u8 => self.input.take::<bool>()?.into(),
                1 => self.input.take::<u64>()?.into(),
                2 => self.input.take::<f32>()?.into(),
                tag => return Err(bad_tag(tag, "type of option")),
            };
            let changed = self.with_setting(&options, path, setting);
            options = self.losses.keep(changed, "the options", "the option")?.unwrap_or(options);
        }
        Ok(LearnerOptions { fitness, ..options })
    }

    fn with_setting(&self, options: &LearnerOptions, path: &str, setting: Setting) -> Result<LearnerOptions> {
        let mut tree = tree(options);
        let mut known = settings(&mut tree);
        let place = self.losses.find("option", path, known.iter().map(|(path, _)| &**path))?;
        *known[place].1 = setting;
        LearnerOptions::deserialize(tree).map_err(|cause| error!(Invalid, "{} has an {cause}", Quoted(path)))
    }
}
