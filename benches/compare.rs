//! Every speed target as a ratio measured within one run. `benches/compare` runs this.
//!
//! To add targets, write a function that returns rows, and add it to `SUITES`.

mod army_targets;
mod cases;
mod growth_plot;
mod huddle_costs;
mod nearest;
mod race;
mod rollout_targets;
mod rollouts;
mod slice_targets;

use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use huddle::nearest::IndexBuilder;
use serde_json::json;

/// Returns the rows of the cases whose name the filter accepts.
type Suite = fn(&dyn Fn(&str) -> bool) -> Vec<Row>;

const SUITES: &[Suite] =
    &[nearest_rows, slice_rows, rollout_targets::rows, army_targets::rows, slice_targets::rows, huddle_costs::rows];

#[derive(Clone, Copy)]
enum Target {
    AtLeast(f64),
    AtMost(f64),
    /// The ratio is only reported.
    None,
}

struct Row {
    case: String,
    ratio: f64,
    target: Target,
    /// The measurements behind the ratio.
    detail: String,
}

impl Row {
    /// The target's sign and number, and whether the ratio meets it.
    fn verdict(&self) -> Option<(&'static str, f64, bool)> {
        match self.target {
            Target::AtLeast(least) => Some((">=", least, self.ratio >= least)),
            Target::AtMost(most) => Some(("<=", most, self.ratio <= most)),
            Target::None => None,
        }
    }
}

fn nearest_rows(wanted: &dyn Fn(&str) -> bool) -> Vec<Row> {
    let mut rows = Vec::new();
    for plan in nearest::PLANS.iter().filter(|plan| wanted(plan.name)) {
        let case = (plan.make)();
        let mut contenders = nearest::contenders(&case);
        let times = race::race(case.queries(), &mut contenders, |one, queries| one.run(queries));
        let results = || contenders.iter().zip(times.iter().copied());
        let best_peer = results().filter(|(one, _)| one.is_peer()).map(|(_, time)| time);
        let details = results().map(|(one, time)| format!("{} {time:.1} ns", one.name));
        rows.push(Row {
            case: plan.name.to_owned(),
            ratio: best_peer.fold(f64::INFINITY, f64::min) / times[0],
            target: plan.target.map_or(Target::None, Target::AtLeast),
            detail: format!("{}; {}", case.describe(), details.collect::<Vec<_>>().join(", ")),
        });
    }
    rows
}

/// Builds are alike slice for slice, so each slice keeps its best time of three.
fn slice_rows(wanted: &dyn Fn(&str) -> bool) -> Vec<Row> {
    const CASE: &str = "Slowest slice of an index build, in 50 µs";
    if !wanted(CASE) {
        return Vec::new();
    }
    let case = nearest::fights::uniform(1_000_000);
    let build = || {
        let mut builder = IndexBuilder::new(&case.metric, case.points.clone(), case.tags.clone());
        let (mut times, mut index) = (Vec::new(), None);
        while index.is_none() {
            let start = Instant::now();
            index = builder.advance();
            times.push(start.elapsed());
        }
        times
    };
    let builds = [build(), build(), build()];
    let best = |slice: usize| builds.iter().map(|times| times[slice]).min();
    let times: Vec<Duration> = (0..builds[0].len()).filter_map(best).collect();
    let slowest = times.iter().max().expect("a build has a slice");
    let all: Duration = times.iter().sum();
    vec![Row {
        case: CASE.to_owned(),
        ratio: slowest.as_secs_f64() / 50e-6,
        target: Target::AtMost(1.0),
        detail: format!("1,000,000 rows, {} slices, {all:.2?} in all, slowest {slowest:.1?}", times.len()),
    }]
}

fn main() -> ExitCode {
    let (mut as_json, mut filter) = (false, String::new());
    let mut plot_file = None;
    let mut arguments = std::env::args().skip(1).peekable();
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--json" => as_json = true,
            "--plot" if arguments.peek().is_some_and(|file| !file.starts_with('-')) => plot_file = arguments.next(),
            "--bench" => {} // Cargo adds it.
            text if !text.starts_with('-') && filter.is_empty() => filter = argument,
            _ => {
                eprintln!("unexpected `{argument}`; usage: benches/compare [--json] [--plot FILE] [TEXT]");
                return ExitCode::from(2);
            }
        }
    }
    let wanted = |case: &str| case.contains(&filter);
    let rows: Vec<Row> = SUITES.iter().flat_map(|suite| suite(&wanted)).collect();
    if rows.is_empty() {
        eprintln!("no case's name contains `{filter}`");
        return ExitCode::from(2);
    }
    if as_json {
        print_json(&rows);
    } else {
        print_table(&rows);
    }
    match plot_file.map_or(Ok(()), |file| write_plot(&rows, &file)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("{cause}");
            ExitCode::from(2)
        }
    }
}

/// Cargo runs a benchmark in its package's folder, so the file is taken from the project's root.
fn write_plot(rows: &[Row], file: &str) -> Result<(), String> {
    let plot = growth_plot::plot(rows).ok_or("the plot needs all the cases that `Growth` picks")?;
    std::fs::write(Path::new("..").join(file), plot).map_err(|cause| format!("{file}: {cause}"))
}

/// `target` and `met` are null for a case that has no target.
fn print_json(rows: &[Row]) {
    let objects = rows.iter().map(|row| {
        let (target, met) = row.verdict().map(|(_, target, met)| (target, met)).unzip();
        json!({ "case": row.case, "ratio": row.ratio, "target": target, "met": met })
    });
    println!("{:#}", objects.collect::<serde_json::Value>());
}

fn print_table(rows: &[Row]) {
    let width = rows.iter().map(|row| row.case.chars().count()).max().unwrap_or(0);
    println!("{:width$}  {:>7}  {:7}  Met", "Case", "Ratio", "Target");
    for row in rows {
        let verdict = row
            .verdict()
            .map(|(sign, target, met)| format!("  {sign} {target:<4}  {}", if met { "yes" } else { "no" }));
        println!("{:width$}  {:7.2}{}", row.case, row.ratio, verdict.unwrap_or_default());
    }
    println!();
    for row in rows {
        println!("{}: {}", row.case, row.detail);
    }
}
