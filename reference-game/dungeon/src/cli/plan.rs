//! From flags to what a run is given.

use std::path::Path;

use dungeon::coach::{Campaign, Encounter, Enemy, RealFight};
use dungeon::{Scenario, TargetRule, files};
use huddle::{LearnerOptions, Strategy};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::args::{Against, Common, Difficulty, Learning, Preset, Targeting};
use super::output::{Failure, Result};

/// Everything that decides a run, but for its seed.
#[derive(Clone)]
pub struct Plan {
    pub encounter: Encounter,
    pub hints: Strategy,
    pub options: LearnerOptions,
    pub enemy: Enemy,
}

impl Plan {
    /// The default preset, against the model.
    pub fn new(scenario: &Path, hints: Option<&Path>, common: &Common) -> Result<Self> {
        let encounter = encounter(Scenario::load(scenario)?, common)?;
        let hints = match hints {
            Some(path) if path == Path::new("none") => Strategy::new(encounter.roster()),
            Some(path) => files::read_strategy(path, &encounter)?.hints(),
            None => encounter.built_in_hints().map_err(|cause| {
                let (path, name) = (scenario.display(), encounter.scenario().name());
                Failure::Input(format!("{path}: the built-in hints for '{name}' do not fit ({cause}); pass --hints"))
            })?,
        };
        Ok(Self { encounter, hints, options: LearnerOptions::default(), enemy: Enemy::Modelled })
    }

    pub fn from_flags(flags: &Learning, common: &Common) -> Result<Self> {
        let mut plan = Self::new(&flags.scenario, flags.hints.as_deref(), common)?;
        plan.options = match (flags.preset, flags.difficulty) {
            (Preset::Default, Difficulty::Easy) => LearnerOptions::with_difficulty(huddle::Difficulty::Easy),
            (Preset::Default, Difficulty::Normal) => LearnerOptions::with_difficulty(huddle::Difficulty::Normal),
            (Preset::Default, Difficulty::Hard) => LearnerOptions::with_difficulty(huddle::Difficulty::Hard),
            (Preset::Paper, Difficulty::Normal) => plan.paper_options(),
            (Preset::Paper, _) => return Err(Failure::Input("--preset paper has no --difficulty".to_owned())),
        };
        plan.options.coach_only &= !flags.unlock;
        plan.enemy = if flags.against == Against::RealLogic { Enemy::Real } else { Enemy::Modelled };
        Ok(plan)
    }

    pub fn paper_options(&self) -> LearnerOptions {
        LearnerOptions::paper(self.encounter.features().hit_points)
    }

    /// A campaign that is ready for its first huddle, and the attempts that it has seen: the clumsy
    /// ones, then any of the hints alone.
    pub fn begin(&self, seed: u64) -> huddle::Result<(Campaign, Vec<RealFight>)> {
        let scenario = self.encounter.scenario();
        let mut campaign = Campaign::new(scenario, &self.hints, self.options.clone(), self.enemy, seed)?;
        let mut attempts =
            (0..Campaign::FAILED_ATTEMPTS).map(|_| campaign.fumble()).collect::<huddle::Result<Vec<_>>>()?;
        if !self.hints.saps().is_empty() {
            for _ in 0..scenario.hint_attempts() {
                attempts.push(campaign.try_hints()?);
            }
        }
        Ok((campaign, attempts))
    }

    /// Whom the huddle's simulation plays against, in words.
    pub fn opponents(&self) -> &'static str {
        if self.enemy == Enemy::Real { "the real logic, which cheats" } else { "the model of what was seen" }
    }
}

/// A scenario's encounter, with `--targeting` applied.
pub fn encounter(scenario: Scenario, common: &Common) -> Result<Encounter> {
    let scenario = match common.targeting {
        Some(rule) => with_targeting(scenario, rule)?,
        None => scenario,
    };
    Encounter::new(&scenario).map_err(|cause| Failure::Input(format!("scenario '{}': {cause}", scenario.name())))
}

/// The rule is changed in the scenario's text, because a saved strategy carries that text.
fn with_targeting(scenario: Scenario, rule: Targeting) -> Result<Scenario> {
    let rule = toml::Value::try_from(rule)?;
    if rule.clone().try_into::<TargetRule>()? == scenario.target_rule() {
        return Ok(scenario);
    }
    let mut file: toml::Table = scenario.source().parse()?;
    if let Some(toml::Value::Table(enemies)) = file.get_mut("enemies") {
        enemies.insert("targeting".to_owned(), rule);
    }
    Ok(Scenario::parse(&toml::to_string(&file)?, scenario.name())?)
}

/// The threads that `--threads` asks for.
pub fn pool(common: &Common) -> Result<rayon::ThreadPool> {
    let threads = common.threads.map_or(0, usize::from);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|cause| Failure::Input(format!("cannot start the threads ({cause}); lower --threads")))
}

/// What a seed is drawn for. Each use has seeds of its own, apart from a campaign's.
#[derive(Clone, Copy)]
pub enum Draw {
    Run = 1,
    Game,
}

/// Each word is mixed in by itself, so that neighbouring seeds share no runs or games. The result
/// has 53 bits, which every reader of JSON keeps exact.
pub fn derive_seed(seed: u64, draw: Draw, index: u32) -> u64 {
    let mix = |hash: u64, word: u64| SplitMix64::seed_from_u64(hash ^ word).next_u64();
    [seed, draw as u64, index.into()].into_iter().fold(0, mix) >> 11
}

/// A strategy's hash as JSON and the text show it.
pub fn hash_text(strategy: &Strategy) -> String {
    format!("{:016x}", strategy.hash())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_seeds_share_no_runs_or_games() {
        let of_seed = |seed| (0..500).flat_map(move |i| [Draw::Run, Draw::Game].map(|draw| derive_seed(seed, draw, i)));
        assert_eq!((0..50).flat_map(of_seed).collect::<std::collections::BTreeSet<_>>().len(), 50_000);
    }
}
