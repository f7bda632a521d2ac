//! The rows of `compare` for whole huddles: one in each game of the gauntlet, and one of 100 against 100.

use std::time::Duration;

use gauntlet::kit::Family;
use gauntlet::{AnyGame, Party, Run};
use huddle::{Huddle, Report};

use crate::army_targets::skirmish;
use crate::cases::Cases;
use crate::rollouts::time;
use crate::{Row, Target};

/// The brains that each game is timed against.
const RUNS: u32 = 3;

/// An army's step is dear, so its huddle gets a budget in steps.
const ARMY_STEPS: u64 = 600_000;

pub fn rows(wanted: &dyn Fn(&str) -> bool) -> Vec<Row> {
    let mut cases = Cases::new(wanted);
    for entry in gauntlet::games::all().iter().filter(|entry| !entry.is_variant) {
        cases.add(format!("Whole huddle, {}, in seconds", entry.name), Target::None, || mean_huddle(&*entry.game));
    }
    let armies = skirmish(100);
    for (number, run) in runs(&armies).enumerate() {
        let case = format!("100 against 100 on two threads, run {number}, in minutes");
        cases.add(case, Target::AtMost(1.0), || army_huddle(&armies, &run));
    }
    cases.rows
}

fn runs(game: &dyn AnyGame) -> impl Iterator<Item = Run<'_>> {
    (0..RUNS).map(|number| Run::new(game, Family::Test, 1, number).unwrap())
}

fn first_huddle(run: &Run<'_>) -> Huddle {
    run.huddle(run.roster()).unwrap()
}

/// The time includes the model and the report.
fn learn(game: &dyn AnyGame, huddle: &Huddle, threads: usize) -> (Report, Duration) {
    time(|| {
        let learner = huddle.learner(None).unwrap();
        std::thread::scope(|scope| {
            for mut lane in (0..threads).map(|_| learner.lane()) {
                scope.spawn(move || lane.run(&mut *game.simulation(huddle.view.roster(), None), u64::MAX).unwrap());
            }
        });
        learner.report().unwrap()
    })
}

fn mean_huddle(game: &dyn AnyGame) -> (f64, String) {
    let huddles: Vec<_> = runs(game).map(|run| learn(game, &first_huddle(&run), 1)).collect();
    let taken: Duration = huddles.iter().map(|(_, taken)| *taken).sum();
    let steps: u64 = huddles.iter().map(|(report, _)| report.steps).sum();
    let detail = format!("{} steps of {:.2?}", steps / u64::from(RUNS), taken.div_f64(steps as f64));
    ((taken / RUNS).as_secs_f64(), detail)
}

/// With what it gained in real fights.
fn army_huddle(game: &dyn AnyGame, run: &Run<'_>) -> (f64, String) {
    let mut huddle = first_huddle(run);
    huddle.options.max_total_steps = ARMY_STEPS;
    let (report, taken) = learn(game, &huddle, 2);
    let [before, after] = [&huddle.hints, &report.strategy].map(|it| run.real_wins(Party::Strategy(it)).unwrap());
    let wins = format!("real wins from {:.0}% to {:.0}%", 100.0 * before, 100.0 * after);
    (taken.as_secs_f64() / 60.0, format!("{taken:.1?} and {} steps take {wins}", report.steps))
}
