//! `dungeon study`: many independent runs of the loop.

use std::time::Instant;

use dungeon::Outcome;
use dungeon::coach::{Campaign, Encounter};
use huddle::Strategy;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::args::{Preset, Study};
use super::output::{Result, count, percent, progress_bar, say_all, say_json};
use super::paper_count::{PaperCount, search_for_real_win};
use super::plan::{Draw, Plan, derive_seed, hash_text, pool};
use super::statistics::Sample;

/// The fresh real games that each run's first strategy plays. Its huddles never see them.
const FIRST_TRY_GAMES: u32 = 20;
const ROUNDS: u32 = 3;

/// How a run's first huddle did.
#[derive(Serialize)]
pub struct FirstHuddle {
    solved_in_simulation: bool,
    simulated_win_rate: f64,
    unfamiliar: f32,
    first_try_win_rate: f64,
    rollouts: u32,
    steps: u64,
    seconds: f64,
    strategy_hash: String,
}

impl FirstHuddle {
    /// Huddles on this thread, and measures the strategy that comes of it.
    pub fn hold(campaign: &mut Campaign, seed: u64) -> huddle::Result<(Self, Strategy)> {
        let start = Instant::now();
        let report = campaign.learn()?;
        let seconds = start.elapsed().as_secs_f64();
        let first = Self {
            solved_in_simulation: report.solved,
            simulated_win_rate: f64::from(report.estimate.wins) / f64::from(report.estimate.games),
            unfamiliar: report.estimate.unfamiliar,
            first_try_win_rate: real_win_rate(campaign.encounter(), &report.strategy, seed)?,
            rollouts: report.rollouts,
            steps: report.steps,
            seconds,
            strategy_hash: hash_text(&report.strategy),
        };
        Ok((first, report.strategy))
    }
}

/// The share that a strategy wins of the fresh real games of the run with this seed.
pub fn real_win_rate(encounter: &Encounter, strategy: &Strategy, seed: u64) -> huddle::Result<f64> {
    let games = (0..FIRST_TRY_GAMES).map(|game| derive_seed(seed, Draw::Game, game));
    Ok(f64::from(encounter.real_wins(strategy, games)?) / f64::from(FIRST_TRY_GAMES))
}

/// The first huddles of one or more runs.
#[derive(Serialize)]
pub struct Summary {
    pub runs: usize,
    pub solved_in_simulation: usize,
    pub simulated_win_rate: f64,
    pub unfamiliar: f64,
    pub first_try_win_rate: f64,
    /// Over runs, not games: one strategy's games are far from independent.
    pub first_try_standard_error: Option<f64>,
    pub median_rollouts: f64,
    pub median_steps: f64,
    pub median_seconds: f64,
}

impl Summary {
    pub fn of<'a>(runs: impl Iterator<Item = &'a FirstHuddle> + Clone) -> Self {
        let sample = |figure: fn(&FirstHuddle) -> f64| Sample::of(runs.clone().map(figure));
        let first_try = sample(|run| run.first_try_win_rate);
        Self {
            runs: runs.clone().count(),
            solved_in_simulation: runs.clone().filter(|run| run.solved_in_simulation).count(),
            simulated_win_rate: sample(|run| run.simulated_win_rate).mean().unwrap_or_default(),
            unfamiliar: sample(|run| run.unfamiliar.into()).mean().unwrap_or_default(),
            first_try_win_rate: first_try.mean().unwrap_or_default(),
            first_try_standard_error: first_try.error(),
            median_rollouts: sample(|run| run.rollouts.into()).median().unwrap_or_default(),
            median_steps: sample(|run| run.steps as f64).median().unwrap_or_default(),
            median_seconds: sample(|run| run.seconds).median().unwrap_or_default(),
        }
    }

    /// The first-try real win rate, with its standard error in points.
    pub fn first_try(&self) -> String {
        let error = self.first_try_standard_error.map(|error| format!(" ± {:.1}", 100.0 * error));
        percent(self.first_try_win_rate) + &error.unwrap_or_default()
    }
}

/// Plays each run whole on one of the pool's threads, given its seed. The results are in order.
pub fn each_run<T: Send>(
    title: &str,
    pool: &rayon::ThreadPool,
    (seed, runs): (u64, u32),
    play: impl Fn(u64) -> huddle::Result<T> + Sync,
) -> huddle::Result<Vec<T>> {
    let bar = progress_bar(title, runs.into());
    bar.tick();
    let run = |index: u32| play(derive_seed(seed, Draw::Run, index)).inspect(|_| bar.inc(1));
    pool.install(|| (0..runs).into_par_iter().with_max_len(1).map(run).collect())
}

#[derive(Serialize)]
struct Run {
    /// `solve --seed` with this plays the run again.
    seed: u64,
    #[serde(flatten)]
    first: FirstHuddle,
    won_in_round: Option<u32>,
    #[serde(skip)]
    paper_generation: Option<u32>,
}

fn play(plan: &Plan, preset: Preset, seed: u64) -> huddle::Result<Run> {
    let (mut campaign, _) = plan.begin(seed)?;
    let winner = if preset == Preset::Paper { search_for_real_win(campaign.clone())?.winner } else { None };
    let paper_generation = winner.map(|winner| winner.generation);
    let (first, mut strategy) = FirstHuddle::hold(&mut campaign, seed)?;
    let mut round = 1;
    let won_in_round = loop {
        let won = campaign.try_for_real(&strategy)?.outcome == Outcome::Won;
        if won || round == ROUNDS {
            break won.then_some(round);
        }
        (strategy, round) = (campaign.learn()?.strategy, round + 1);
    };
    Ok(Run { seed, first, won_in_round, paper_generation })
}

pub fn run(args: &Study) -> Result<()> {
    let (flags, common) = (&args.learning, &args.common);
    let plan = Plan::from_flags(flags, common)?;
    let name = plan.encounter.scenario().name();
    let runs = each_run(name, &pool(common)?, (common.seed, args.runs), |seed| play(&plan, flags.preset, seed))?;
    let (total, summary) = (args.runs, Summary::of(runs.iter().map(|run| &run.first)));
    let won_in = |round: u32| runs.iter().filter(|run| run.won_in_round == Some(round)).count();
    let by_round: Vec<usize> = (1..=ROUNDS).map(won_in).collect();
    let won: usize = by_round.iter().sum();
    let paper_count = PaperCount::of(runs.iter().filter_map(|run| run.paper_generation));

    if common.json {
        let mut object = json!(summary);
        object["won_within_3_rounds"] = json!(won);
        object["won_by_round"] = json!(by_round);
        if flags.preset == Preset::Paper {
            object["paper_count"] = json!(paper_count);
        }
        object["settings"] = json!({
            "scenario": name,
            "seed": common.seed,
            "preset": flags.preset,
            "difficulty": flags.difficulty,
            "hints": plan.hints.saps().len(),
            "unlock": flags.unlock,
            "against": flags.against,
            "targeting": common.targeting,
        });
        object["each_run"] = json!(runs);
        return say_json(&object);
    }

    let row = |what: &str, figure: String| format!("  {what:<34}{figure}");
    let by_round = by_round.iter().map(usize::to_string).collect::<Vec<_>>().join(" + ");
    let hints = count(plan.hints.saps().len() as u64, "hint");
    let mut lines = vec![
        format!("Scenario '{name}' with {hints}: {} from seed {}.", count(total, "run"), common.seed),
        String::new(),
        format!("In simulation: the first huddle, against {}", plan.opponents()),
        row("Solved", format!("{} of {total}", summary.solved_in_simulation)),
        row("Mean win rate on fresh seeds", percent(summary.simulated_win_rate)),
        row("Unfamiliar enemy decisions", percent(summary.unfamiliar)),
        row("Median rollouts", format!("{:.0}", summary.median_rollouts)),
        row("Median steps", format!("{:.0}", summary.median_steps)),
        row("Median seconds, on one thread", format!("{:.2}", summary.median_seconds)),
        String::new(),
        "For real".to_owned(),
        row("First-try win rate", format!("{} ({FIRST_TRY_GAMES} games a run)", summary.first_try())),
        row("Won within three rounds", format!("{won} of {total} (by round: {by_round})")),
    ];
    if flags.preset == Preset::Paper {
        let limit = plan.options.max_generations;
        lines.push(String::new());
        lines.push(format!("As the paper counts: a simulated win that also wins for real, within {limit} generations"));
        lines.push(row("Runs with such a win", format!("{} of {total}", paper_count.runs_with_real_win)));
        lines.extend(paper_count.mean_generation.map(|mean| row("Mean generation", format!("{mean:.1}"))));
        lines.extend(
            paper_count.standard_deviation.map(|deviation| row("Standard deviation", format!("{deviation:.2}"))),
        );
        lines.extend(paper_count.range.map(|[least, most]| row("Range", format!("{least} to {most}"))));
    }
    say_all(lines)
}
