//! `gauntlet study`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use gauntlet::games::{self, Entry};
use gauntlet::{Figures, Run};
use rayon::prelude::*;
use serde_json::json;

use super::args::Study;
use super::summary::{self, Summary};
use super::{Result, floors};

/// The games of these names, or with none, all but the variants.
pub fn chosen_games(names: &[String]) -> Vec<Entry> {
    let mut entries = games::all();
    entries.retain(|entry| match names {
        [] => !entry.is_variant,
        names => names.iter().any(|name| name == entry.name),
    });
    entries
}

pub fn study(args: &Study) -> Result<()> {
    let entries = chosen_games(&args.games);
    let figures = measure(&entries, args)?;
    let of_each_game = entries.iter().zip(figures.chunks(args.runs.get() as usize));
    let summaries: Vec<_> = of_each_game.map(|(entry, runs)| Summary { name: entry.name, runs }).collect();

    let mut out = std::io::stdout().lock();
    if args.json {
        let games: Vec<_> = summaries.iter().map(|summary| summary.to_json(args.each)).collect();
        let study = json!({ "brains": args.draws.brains, "seed": args.draws.seed, "runs": args.runs, "games": games });
        writeln!(out, "{study:#}")?;
    } else {
        if args.each {
            writeln!(out, "{}", summary::table_of_runs(&summaries))?;
        }
        write!(out, "{}", summary::table_of_games(&summaries))?;
    }
    if args.quick { floors::check(&summaries) } else { Ok(()) }
}

/// Every run of every game, in order.
fn measure(entries: &[Entry], args: &Study) -> Result<Vec<Figures>> {
    let jobs: Vec<_> = entries.iter().flat_map(|entry| (0..args.runs.get()).map(move |run| (entry, run))).collect();
    let finished = AtomicUsize::new(0);
    let measure = |&(entry, number): &(&Entry, u32)| -> Result<Figures> {
        let began = Instant::now();
        let figures = Run::new(&*entry.game, args.draws.brains, args.draws.seed, number)
            .and_then(|run| run.with_method(args.method).measure(&args.measure))
            .map_err(|cause| format!("{}, run {number}: {cause}", entry.name))?;
        let count = finished.fetch_add(1, Ordering::Relaxed) + 1;
        eprintln!("[{count}/{}] {}, run {number}: {:.1} s", jobs.len(), entry.name, began.elapsed().as_secs_f32());
        Ok(figures)
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, NonZeroUsize::get)).build()?;
    pool.install(|| jobs.par_iter().with_max_len(1).map(measure).collect())
}
