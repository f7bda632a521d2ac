//! The rows of `compare` for whole huddles: one in each game of the gauntlet, and one of 100 against 100.

use std::time::Duration;

use gauntlet::kit::Family;
use gauntlet::{AnyGame, Party, Run};
use huddle::Report;

use crate::army_targets::skirmish;
use crate::cases::Cases;
use crate::rollouts::time;
use crate::{Row, Target};

/// The brains that each game is timed against.
const RUNS: u32 = 3;

pub fn rows(wanted: &dyn Fn(&str) -> bool) -> Vec<Row> {
    let mut cases = Cases::new(wanted);
    for entry in gauntlet::games::all().iter().filter(|entry| !entry.is_variant) {
        cases.add(format!("Whole huddle, {}, in seconds", entry.name), Target::None, || mean_huddle(&*entry.game));
    }
    cases.add("100 against 100 on two threads, in minutes", Target::AtMost(1.0), army_huddles);
    cases.rows
}

fn runs(game: &dyn AnyGame) -> impl Iterator<Item = Run<'_>> {
    (0..RUNS).map(|number| Run::new(game, Family::Test, 1, number).unwrap())
}

/// A first huddle with the default options, model and report included.
fn learn(game: &dyn AnyGame, run: &Run<'_>, threads: usize) -> (Report, Duration) {
    let huddle = run.huddle(run.roster()).unwrap();
    time(|| {
        let learner = huddle.learner(None).unwrap();
        std::thread::scope(|scope| {
            for mut lane in (0..threads).map(|_| learner.lane()) {
                scope.spawn(move || lane.run(&mut *game.simulation(run.roster(), None), u64::MAX).unwrap());
            }
        });
        learner.report().unwrap()
    })
}

fn mean_huddle(game: &dyn AnyGame) -> (f64, String) {
    let huddles: Vec<_> = runs(game).map(|run| learn(game, &run, 1)).collect();
    let taken: Duration = huddles.iter().map(|(_, taken)| *taken).sum();
    let steps: u64 = huddles.iter().map(|(report, _)| report.steps).sum();
    let detail = format!("{} steps of {:.2?}", steps / u64::from(RUNS), taken.div_f64(steps as f64));
    ((taken / RUNS).as_secs_f64(), detail)
}

/// The slowest, with what each huddle gained in real fights.
fn army_huddles() -> (f64, String) {
    let game = skirmish(100);
    let mut slowest = Duration::ZERO;
    let mut details = Vec::new();
    for run in runs(&game) {
        let (report, taken) = learn(&game, &run, 2);
        let hints = game.hints(run.roster()).unwrap();
        let [before, after] = [&hints, &report.strategy].map(|it| 100.0 * run.real_wins(Party::Strategy(it)).unwrap());
        slowest = slowest.max(taken);
        details.push(format!("{taken:.1?} and {} steps take real wins from {before:.0}% to {after:.0}%", report.steps));
    }
    (slowest.as_secs_f64() / 60.0, details.join("; "))
}
