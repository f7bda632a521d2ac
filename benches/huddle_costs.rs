//! The rows of `compare` for whole huddles: one in each game of the gauntlet, and one of 100 against 100.

use std::cell::LazyCell;
use std::fmt;
use std::time::Duration;

use gauntlet::kit::Family;
use gauntlet::{AnyGame, Party, REAL_FIGHTS, Run};
use huddle::{Frame, Huddle, Report, Side, Status, Strategy};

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
    let armies = LazyCell::new(|| {
        let game = skirmish(100);
        runs(&game).map(|run| ArmyHuddle::new(&game, &run)).collect::<Vec<_>>()
    });
    let each = |words: fn(&ArmyHuddle) -> String| armies.iter().map(words).collect::<Vec<_>>().join("; ");
    cases.add("100 against 100: slowest huddle on two threads, in minutes", Target::AtMost(1.0), || {
        let slowest = armies.iter().map(|army| army.taken).max().unwrap_or_default();
        (slowest.as_secs_f64() / 60.0, each(|army| format!("{:.1?} for {} steps", army.taken, army.steps)))
    });
    cases.add("100 against 100: real wins gained on the hints, in points", Target::AtLeast(1.0), || {
        let gain: f64 = armies.iter().map(|army| army.learned.wins - army.hints.wins).sum();
        (gain / f64::from(RUNS), each(|army| format!("from {} to {}", army.hints, army.learned)))
    });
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

struct ArmyHuddle {
    taken: Duration,
    steps: u64,
    hints: RealFights,
    learned: RealFights,
}

impl ArmyHuddle {
    fn new(game: &dyn AnyGame, run: &Run<'_>) -> Self {
        let mut huddle = first_huddle(run);
        huddle.options.max_total_steps = ARMY_STEPS;
        let (report, taken) = learn(game, &huddle, 2);
        let [hints, learned] = [&huddle.hints, &report.strategy].map(|strategy| RealFights::of(game, run, strategy));
        Self { taken, steps: report.steps, hints, learned }
    }
}

/// The percent that were won, and the mean number of enemies left at the end.
struct RealFights {
    wins: f64,
    enemies_left: f64,
}

impl RealFights {
    fn of(game: &dyn AnyGame, run: &Run<'_>, strategy: &Strategy) -> Self {
        let enemies = || run.roster().agents().filter(|(_, slot)| slot.side == Side::Enemy);
        let mut all = Self { wins: 0.0, enemies_left: 0.0 };
        for seed in (0..REAL_FIGHTS).map(|fight| run.fight_seed(fight)) {
            let mut left = 0;
            let mut count = |frame: &Frame| {
                left = enemies().filter(|&(agent, _)| frame.status(agent) == Status::Ready).count();
                Ok(())
            };
            let played = game.watch(run.roster(), Party::Strategy(strategy), run.brain(), seed, &mut count).unwrap();
            all.wins += 100.0 * f64::from(played.won) / f64::from(REAL_FIGHTS);
            all.enemies_left += left as f64 / f64::from(REAL_FIGHTS);
        }
        all
    }
}

impl fmt::Display for RealFights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.0}% with {:.0} enemies left", self.wins, self.enemies_left)
    }
}
