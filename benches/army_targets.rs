//! The rows of `compare` for how a step's time and a learner's memory grow with the fight.

use gauntlet::games::skirmish::{Reporting, Skirmish};
use gauntlet::kit::Family;
use gauntlet::{AnyGame, Run};
use huddle::{Huddle, LearnerOptions, Stage};

use crate::cases::{Cases, duel};
use crate::rollouts::archers::{self, Sides};
use crate::rollouts::{Workload, time};
use crate::{Row, Target};

/// Enough for a few generations and the report.
const ROLLOUTS: u32 = 120;

/// The sizes that a step is timed at, and those that it is set against.
pub const SIDES: [usize; 3] = [30, 100, 250];
pub const SMALL_SIDE: usize = 10;
pub const MORE_TRACES: [usize; 3] = [12, 40, 120];
pub const FEW_TRACES: usize = 4;

pub fn side_case(side: usize) -> String {
    format!("Growth of a step: skirmish, {side} a side to {SMALL_SIDE}")
}

pub fn traces_case(traces: usize) -> String {
    format!("Growth of a step: 5 against 50, {traces} traces to {FEW_TRACES}")
}

pub fn rows(wanted: &dyn Fn(&str) -> bool) -> Vec<Row> {
    let mut cases = Cases::new(wanted);
    let even = |side| archers::steps(Sides::even(side), 1).unwrap();
    cases.add("Ten times the agents", Target::AtMost(15.0), || duel([100, 10].map(even), ["100 a side", "10 a side"]));
    for side in SIDES {
        let target = if side == 10 * SMALL_SIDE { Target::AtMost(15.0) } else { Target::None };
        cases.add(side_case(side), target, || duel([side, SMALL_SIDE].map(skirmish_steps), ["large", "small"]));
    }
    for traces in MORE_TRACES {
        let target = if traces == 10 * FEW_TRACES { Target::AtMost(2.0) } else { Target::None };
        cases.add(traces_case(traces), target, || {
            let steps = [traces, FEW_TRACES].map(|traces| archers::steps(Sides::FEW_AGAINST_MANY, traces).unwrap());
            duel(steps, ["many", "few"])
        });
    }
    for (side, most) in [(256, 100.0), (512, 250.0)] {
        cases.add(format!("Learner's memory at {side} a side, in MB"), Target::AtMost(most), || memory(side));
    }
    cases.rows
}

pub fn skirmish(side: usize) -> Skirmish {
    Skirmish::new(side, Reporting::Orders)
}

fn first_huddle(game: &dyn AnyGame) -> Huddle {
    let run = Run::new(game, Family::Tuning, 0, 0).unwrap();
    run.huddle(run.roster()).unwrap()
}

/// The steps of a short huddle, with the game's own work and the learner's, but for modelling.
fn skirmish_steps(side: usize) -> Workload {
    let game = skirmish(side);
    let mut huddle = first_huddle(&game);
    huddle.options.max_rollouts = ROLLOUTS;
    let play = move || {
        let learner = huddle.learner(None).unwrap();
        let mut simulation = game.simulation(huddle.view.roster(), None);
        let mut lane = learner.lane();
        while learner.progress().stage == Stage::Modelling {
            lane.run(&mut *simulation, 1).unwrap();
        }
        let (_, taken) = time(|| lane.run(&mut *simulation, u64::MAX).unwrap());
        (learner.progress().steps, taken)
    };
    Workload { items: play().0, run: Box::new(move || play().1) }
}

/// With the default step limit, since the preview has room for a fight of that length.
fn memory(side: usize) -> (f64, String) {
    let game = skirmish(side);
    let mut huddle = first_huddle(&game);
    huddle.options = LearnerOptions::default();
    let learner = huddle.learner(None).unwrap();
    let mut simulation = game.simulation(huddle.view.roster(), None);
    let mut lane = learner.lane();
    while learner.progress().rollouts == 0 {
        lane.run(&mut *simulation, 1).unwrap();
    }
    let [own, of_lane, of_view] =
        [learner.memory(), lane.memory(), huddle.view.memory()].map(|bytes| bytes as f64 / 1e6);
    (own + of_lane, format!("the learner {own:.1} MB, a lane {of_lane:.1} MB; the view holds {of_view:.1} MB besides"))
}
