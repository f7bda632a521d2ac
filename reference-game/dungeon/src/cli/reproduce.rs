//! `dungeon reproduce`: the paper's experiments, and what their results depend on.

use std::path::Path;

use dungeon::coach::{Campaign, Encounter, Enemy};
use dungeon::{Outcome, Scenario};
use huddle::{OnMissing, Strategy};
use serde::Serialize;
use serde_json::json;

use super::args::Reproduce;
use super::output::{Result, percent, say, say_json};
use super::paper_count::{PaperCount, Winner, search_for_real_win};
use super::plan::{Plan, pool};
use super::statistics::Sample;
use super::study::{each_run, real_win_rate};

const BOSS_HINTS: &str = include_str!("../../hints/boss.json");
const MINIONS_ADDITIONS: &str = include_str!("../../hints/paper-minions-additions.json");
/// Where the warrior's two later SAPs stand among the hints of `paper-boss`.
const PILLAR_HINTS: [usize; 2] = [1, 2];

/// One row of the table.
pub struct Variant {
    /// For `--only`.
    pub name: &'static str,
    title: &'static str,
    scenario: &'static str,
    change: Change,
}

/// How a row differs from `study SCENARIO --preset paper`.
#[derive(Clone, Copy)]
enum Change {
    Nothing,
    /// This key of the scenario file is back at its default.
    Without(&'static str),
    PartialHints,
    NoHints,
    RealLogic,
    RandomSearch,
    /// The view comes from the boss's first skeleton: its tries, and that of a strategy learned from it.
    EarlierHuddle,
    /// After one huddle and its real try, the player adds hints and goes on from its strategy.
    SecondHuddle,
}

const fn boss(name: &'static str, title: &'static str, change: Change) -> Variant {
    Variant { name, title, scenario: "paper-boss", change }
}

const fn minions(name: &'static str, title: &'static str, change: Change) -> Variant {
    Variant { name, title, scenario: "paper-minions", change }
}

pub const VARIANTS: &[Variant] = &[
    boss("paper-boss", "`paper-boss`", Change::Nothing),
    boss("goal", "The whole party must live", Change::Without("deaths_allowed")),
    boss("view", "The view holds only clumsy attempts", Change::Without("hint_attempts")),
    boss("situations", "The skeleton's situations are partial", Change::PartialHints),
    boss("walking", "Nobody walks into range", Change::Without("walk_into_range")),
    Variant { name: "boss", title: "All four undone, which is `boss`", scenario: "boss", change: Change::Nothing },
    boss("earlier-huddle", "The view is of the first skeleton and its huddle", Change::EarlierHuddle),
    boss("no-hints", "No skeleton", Change::NoHints),
    boss("random-search", "Random search, same budget", Change::RandomSearch),
    boss("real-logic", "Against the real logic (a cheat)", Change::RealLogic),
    minions("paper-minions", "`paper-minions`, first huddle", Change::Nothing),
    minions("second-huddle", "`paper-minions`, second huddle", Change::SecondHuddle),
];

impl Variant {
    fn plan(&self, args: &Reproduce) -> Result<Plan> {
        let mut plan = Plan::new(Path::new(self.scenario), None, &args.common)?;
        plan.options = plan.paper_options();
        match self.change {
            Change::Nothing | Change::EarlierHuddle | Change::SecondHuddle => {}
            Change::Without(key) => {
                let mut file: toml::Table = plan.encounter.scenario().source().parse()?;
                file.remove(key);
                plan.encounter = Encounter::new(&Scenario::parse(&toml::to_string(&file)?, self.scenario)?)?;
                plan.hints = plan.encounter.built_in_hints()?;
            }
            Change::PartialHints => plan.hints = read_hints(&plan.encounter, BOSS_HINTS)?,
            Change::NoHints => plan.hints = Strategy::new(plan.encounter.roster()),
            Change::RealLogic => plan.enemy = Enemy::Real,
            Change::RandomSearch => plan.options.evolve = false,
        }
        Ok(plan)
    }

    /// A campaign that is ready for the huddle that is counted.
    fn begin(&self, plan: &Plan, seed: u64) -> huddle::Result<Campaign> {
        match self.change {
            Change::EarlierHuddle => {
                let earlier = Plan { hints: first_boss_skeleton(&plan.hints)?, ..plan.clone() };
                let mut campaign = after_one_round(&earlier, seed)?;
                campaign.huddle.hints = plan.hints.clone();
                Ok(campaign)
            }
            Change::SecondHuddle => {
                let mut campaign = after_one_round(plan, seed)?;
                for sap in read_hints(campaign.encounter(), MINIONS_ADDITIONS)?.saps() {
                    campaign.huddle.hints.push(sap.clone())?;
                }
                campaign.huddle.start_from(Some(0))?;
                Ok(campaign)
            }
            _ => Ok(plan.begin(seed)?.0),
        }
    }

    fn play(&self, plan: &Plan, seed: u64) -> huddle::Result<Run> {
        let campaign = self.begin(plan, seed)?;
        let encounter = campaign.encounter().clone();
        let skeleton_won = campaign.clone().try_hints()?.outcome == Outcome::Won;
        let search = search_for_real_win(campaign)?;
        let replay = |winner: &Winner| real_win_rate(&encounter, &winner.strategy, seed);
        Ok(Run {
            skeleton_won,
            has_simulated_win: search.has_simulated_win,
            real_games: search.real_games,
            generation: search.winner.as_ref().map(|winner| winner.generation),
            winner_win_rate: search.winner.as_ref().map(replay).transpose()?,
        })
    }
}

fn after_one_round(plan: &Plan, seed: u64) -> huddle::Result<Campaign> {
    let (mut campaign, _) = plan.begin(seed)?;
    let report = campaign.learn()?;
    campaign.try_for_real(&report.strategy)?;
    Ok(campaign)
}

/// The skeleton before the player thought of leading the boss to the pillars.
fn first_boss_skeleton(second: &Strategy) -> huddle::Result<Strategy> {
    let mut first = Strategy::new(second.roster());
    for (index, sap) in second.saps().iter().enumerate() {
        if !PILLAR_HINTS.contains(&index) {
            first.push(sap.clone())?;
        }
    }
    Ok(first)
}

fn read_hints(encounter: &Encounter, text: &str) -> huddle::Result<Strategy> {
    Ok(Strategy::from_json(encounter.roster(), text, OnMissing::Refuse)?.value)
}

#[derive(Serialize)]
struct Run {
    /// Whether the player's SAPs alone won one real game.
    skeleton_won: bool,
    has_simulated_win: bool,
    real_games: u32,
    generation: Option<u32>,
    /// In further real games.
    winner_win_rate: Option<f64>,
}

#[derive(Serialize)]
struct Row {
    row: &'static str,
    title: &'static str,
    skeleton_wins: usize,
    runs_with_simulated_win: usize,
    paper_count: PaperCount,
    median_real_games: f64,
    winner_win_rate: Option<f64>,
    each_run: Vec<Run>,
}

impl Row {
    const COLUMNS: [&str; 8] = [
        "Skeleton alone wins",
        "Simulated win",
        "Real win",
        "Mean generation",
        "Standard deviation",
        "Range",
        "Median real games",
        "The winner wins again",
    ];

    fn of(variant: &Variant, runs: Vec<Run>) -> Self {
        Self {
            row: variant.name,
            title: variant.title,
            skeleton_wins: runs.iter().filter(|run| run.skeleton_won).count(),
            runs_with_simulated_win: runs.iter().filter(|run| run.has_simulated_win).count(),
            paper_count: PaperCount::of(runs.iter().filter_map(|run| run.generation)),
            median_real_games: Sample::of(runs.iter().map(|run| run.real_games)).median().unwrap_or_default(),
            winner_win_rate: Sample::of(runs.iter().filter_map(|run| run.winner_win_rate)).mean(),
            each_run: runs,
        }
    }

    fn cells(&self) -> [String; Self::COLUMNS.len()] {
        let of_runs = |number: usize| format!("{number} of {}", self.each_run.len());
        let count = &self.paper_count;
        [
            of_runs(self.skeleton_wins),
            of_runs(self.runs_with_simulated_win),
            of_runs(count.runs_with_real_win),
            count.mean_generation.map(|mean| format!("{mean:.1}")).unwrap_or_default(),
            count.standard_deviation.map(|deviation| format!("{deviation:.2}")).unwrap_or_default(),
            count.range.map(|[least, most]| format!("{least} to {most}")).unwrap_or_default(),
            self.median_real_games.to_string(),
            self.winner_win_rate.map(percent).unwrap_or_default(),
        ]
    }
}

pub fn run(args: &Reproduce) -> Result<()> {
    let common = &args.common;
    let pool = pool(common)?;
    if !common.json {
        say(format!("| Variant | {} |", Row::COLUMNS.join(" | ")))?;
        say(format!("| --- |{}", " ---: |".repeat(Row::COLUMNS.len())))?;
    }
    let mut rows = Vec::new();
    for variant in VARIANTS.iter().filter(|variant| args.only.is_empty() || args.only.contains(&variant.name.into())) {
        let plan = variant.plan(args)?;
        let runs = each_run(variant.name, &pool, (common.seed, args.runs), |seed| variant.play(&plan, seed))?;
        let row = Row::of(variant, runs);
        if !common.json {
            say(format!("| {} | {} |", row.title, row.cells().join(" | ")))?;
        }
        rows.push(row);
    }
    if common.json { say_json(&json!({ "runs": args.runs, "seed": common.seed, "rows": rows })) } else { Ok(()) }
}
