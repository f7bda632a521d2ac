//! `gauntlet curves`.

use std::fmt::Write as _;
use std::io::Write as _;

use gauntlet::games::Entry;
use gauntlet::{Method, Party, Run, Search};
use rayon::prelude::*;

use super::Result;
use super::args::Curves;
use super::study::chosen_games;
use super::table::table;

/// Each search, with its name and its colour.
const SEARCHES: [(Search, &str, &str); 3] = [
    (Search::Default, "default search", "#0072b2"),
    (Search::Random, "random search", "#e69f00"),
    (Search::Paper, "paper's GA", "#777777"),
];

/// The plot has a panel for each game. Sizes are in pixels.
const COLUMNS: usize = 4;
const PANEL_WIDTH: usize = 230;
const PANEL_HEIGHT: usize = 190;
const PLOT_WIDTH: f64 = 170.0;
const PLOT_HEIGHT: f64 = 130.0;

/// Means over the runs of one game, search and budget.
struct Point {
    steps: f64,
    wins: f64,
}

struct Panel {
    game: &'static str,
    /// By search, then budget.
    curves: Vec<Vec<Point>>,
}

pub fn curves(args: &Curves) -> Result<()> {
    let mut panels = Vec::new();
    let mut rows = Vec::new();
    for entry in chosen_games(&args.games) {
        let mut curves = Vec::new();
        for (search, name, _) in SEARCHES {
            let mut curve = Vec::new();
            for &budget in &args.budgets {
                let point = measure(&entry, args, Method { search, budget: Some(budget), without: None })?;
                let figures = [budget as f64, point.steps, 100.0 * point.wins].map(|figure| format!("{figure:.0}"));
                rows.push([entry.name, name].map(String::from).into_iter().chain(figures).collect());
                curve.push(point);
            }
            eprintln!("{}, {name}: done", entry.name);
            curves.push(curve);
        }
        panels.push(Panel { game: entry.name, curves });
    }
    write!(std::io::stdout(), "{}", table(&["game", "search", "budget", "steps", "first_try"], 2, rows))?;
    Ok(std::fs::write(&args.out, plot(&panels)?).map_err(|cause| format!("{}: {cause}", args.out.display()))?)
}

fn measure(entry: &Entry, args: &Curves, method: Method) -> Result<Point> {
    let play = |number: u32| -> huddle::Result<Point> {
        let run = Run::new(&*entry.game, args.draws.brains, args.draws.seed, number)?.with_method(method);
        let (_, report) = run.first_huddle()?;
        Ok(Point { steps: report.steps as f64, wins: run.real_wins(Party::Strategy(&report.strategy))? })
    };
    let runs: huddle::Result<Vec<_>> = (0..args.runs.get()).into_par_iter().map(play).collect();
    let runs = runs.map_err(|cause| format!("{}: {cause}", entry.name))?;
    let mean = |figure: fn(&Point) -> f64| runs.iter().map(figure).sum::<f64>() / runs.len() as f64;
    Ok(Point { steps: mean(|run| run.steps), wins: mean(|run| run.wins) })
}

fn plot(panels: &[Panel]) -> Result<String> {
    let powers = || panels.iter().flat_map(|panel| panel.curves.iter().flatten()).map(|it| it.steps.max(1.0).log10());
    let least = powers().fold(f64::MAX, f64::min).floor();
    let most = powers().fold(least + 1.0, f64::max).ceil();
    let x = |power: f64| PLOT_WIDTH * (power - least) / (most - least);
    let y = |wins: f64| PLOT_HEIGHT * (1.0 - wins);

    let width = COLUMNS * PANEL_WIDTH;
    let height = panels.len().div_ceil(COLUMNS) * PANEL_HEIGHT + 40;
    let mut svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" "#);
    writeln!(svg, r#"font-family="sans-serif" font-size="12"><rect width="100%" height="100%" fill="white"/>"#)?;
    writeln!(svg, r#"<text x="10" y="20">Real wins at the first try, against the simulated steps taken</text>"#)?;
    for (index, (_, name, colour)) in SEARCHES.iter().enumerate() {
        writeln!(svg, r#"<text x="{}" y="20" fill="{colour}" font-weight="bold">{name}</text>"#, 500 + 130 * index)?;
    }
    for (index, panel) in panels.iter().enumerate() {
        let left = index % COLUMNS * PANEL_WIDTH + 45;
        let top = index / COLUMNS * PANEL_HEIGHT + 60;
        writeln!(
            svg,
            r#"<g transform="translate({left} {top})"><text y="-9" font-weight="bold">{}</text>"#,
            panel.game
        )?;
        for wins in [0.0, 0.5, 1.0] {
            writeln!(svg, r#"<path d="M0 {}h{PLOT_WIDTH}" stroke="gainsboro"/>"#, y(wins))?;
            writeln!(svg, r#"<text x="-5" y="{}" text-anchor="end">{}%</text>"#, y(wins) + 4.0, 100.0 * wins)?;
        }
        for power in least as u32..=most as u32 {
            let label = format!("{}{}", 10_u32.pow(power % 3), ["", "k", "M", "G", "T", "P", "E"][power as usize / 3]);
            let place = format!(r#"x="{:.1}" y="{}""#, x(power.into()), PLOT_HEIGHT + 16.0);
            writeln!(svg, r#"<text {place} text-anchor="middle">{label}</text>"#)?;
        }
        for (curve, (_, _, colour)) in panel.curves.iter().zip(SEARCHES).rev() {
            let mut line = String::new();
            for point in curve {
                let [x, y] = [x(point.steps.max(1.0).log10()), y(point.wins)];
                write!(line, "{x:.1},{y:.1} ")?;
                writeln!(svg, r#"<circle cx="{x:.1}" cy="{y:.1}" r="3" fill="{colour}"/>"#)?;
            }
            writeln!(svg, r#"<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>"#)?;
        }
        writeln!(svg, "</g>")?;
    }
    Ok(svg + "</svg>\n")
}
