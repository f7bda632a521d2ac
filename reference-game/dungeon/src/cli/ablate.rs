//! `dungeon ablate`: what each part of the default preset is worth.

use dungeon::coach::Enemy;
use huddle::Strategy;
use serde_json::json;

use super::args::Ablate;
use super::output::{Result, percent, say, say_json};
use super::plan::{Plan, pool};
use super::study::{FirstHuddle, Summary, each_run};

/// The name for `--only`, the title, and the change to the default.
pub struct Row(pub &'static str, &'static str, fn(&mut Plan));

#[rustfmt::skip]
pub const ROWS: &[Row] = &[
    Row("default", "Default", |_| {}),
    Row("decision-points", "Model: every tick, not decision points", |p| p.options.model.decision_points = false),
    Row("context", "Model: no context", |p| p.options.model.context = false),
    Row("self-centred", "Model: not self-centred or pooled", |p| p.options.model.self_centred = false),
    Row("learned-targets", "Model: no learned targets", |p| p.options.model.learned_targets = false),
    Row("nearest-legal", "Party: idles if the nearest is illegal", |p| p.options.rule.nearest_legal = false),
    Row("guards", "Party: no guards", |p| p.options.rule.guards = false),
    Row("partial-situations", "Search: whole situations and full sets", |p| p.options.partial_situations = false),
    Row("selectors", "Search: no selectors", |p| p.options.selectors = false),
    Row("skip-lookalikes", "Search: plays lookalikes", |p| p.options.skip_lookalikes = false),
    Row("give-up", "Search: plays on after a death", |p| p.options.give_up = false),
    Row("rank-by-wins", "Search: ranks by fitness alone", |p| p.options.rank_by_wins = false),
    Row("confirmation", "Win: not confirmed", |p| p.options.confirm_seeds = 1),
    Row("margin", "Win: not improved for margin", |p| p.options.improve_rollouts = 0),
    Row("pruning", "Win: not pruned", |p| p.options.prune = false),
    Row("paper", "The paper preset", |p| p.options = p.paper_options()),
    Row("random-search", "Random search, same budget", |p| p.options.evolve = false),
    Row("no-hints", "No hints, unlocked", |p| (p.hints, p.options.coach_only) = (Strategy::new(p.hints.roster()), false)),
    Row("real-logic", "Against the real logic (a ceiling)", |p| p.enemy = Enemy::Real),
];

pub fn run(args: &Ablate) -> Result<()> {
    let (common, pool) = (&args.common, pool(&args.common)?);
    let plans = args.scenarios.iter().map(|scenario| Plan::new(scenario, args.hints.as_deref(), common));
    let plans = plans.collect::<Result<Vec<_>>>()?;
    if !common.json {
        let columns = |plan: &Plan| {
            let name = markdown(plan.encounter.scenario().name());
            format!(" {name}: solved in simulation | {name}: simulated wins | {name}: real wins, first try |")
        };
        say(format!("| Variant |{}", plans.iter().map(columns).collect::<String>()))?;
        say(format!("| --- |{}", " ---: |".repeat(3 * plans.len())))?;
    }
    let mut rows = Vec::new();
    for Row(key, title, change) in ROWS.iter().filter(|row| args.only.is_empty() || args.only.contains(&row.0.into())) {
        let (mut line, mut cells) = (format!("| {title} |"), Vec::new());
        for mut plan in plans.iter().cloned() {
            change(&mut plan);
            let name = plan.encounter.scenario().name();
            // Every row has the same seeds, and so the same clumsy attempts and real games.
            let play = |seed: u64| Ok(FirstHuddle::hold(&mut plan.begin(seed)?.0, seed)?.0);
            let runs = each_run(&format!("{key}, {name}"), &pool, (common.seed, args.runs), play)?;
            let summary = Summary::of(runs.iter());
            let (solved, simulated) = (summary.solved_in_simulation, percent(summary.simulated_win_rate));
            line += &format!(" {solved} of {} | {simulated} | {} |", summary.runs, summary.first_try());
            let mut cell = json!(summary);
            cell["scenario"] = json!(name);
            cells.push(cell);
        }
        rows.push(json!({ "row": key, "title": title, "scenarios": cells }));
        if !common.json {
            say(line)?;
        }
    }
    if common.json { say_json(&json!({ "runs": args.runs, "seed": common.seed, "rows": rows })) } else { Ok(()) }
}

/// Text that stays text in a table's cell.
fn markdown(text: &str) -> String {
    let escape = |letter: char| letter.is_ascii_punctuation().then_some('\\').into_iter().chain([letter]);
    text.chars().flat_map(escape).collect()
}
