//! The rows of `compare` for the calls that a game makes within a frame.

use std::time::Duration;

use dungeon::Scenario;
use dungeon::coach::Rehearsal;
use huddle::{Huddle, ModelOptions, Recorder, Simulation};

use crate::cases::Cases;
use crate::rollouts::archers::{self, Field, Sides};
use crate::rollouts::{caverns, time};
use crate::{Row, Target};

const MILLISECOND: Target = Target::AtMost(1.0);

pub fn rows(wanted: &dyn Fn(&str) -> bool) -> Vec<Row> {
    let mut cases = Cases::new(wanted);
    cases.add("Slowest call of a sliced huddle, in 2 ms", Target::AtMost(1.0), || {
        let campaign = caverns::campaign(&Scenario::minions(), 16);
        let (milliseconds, detail) = slowest_call(&campaign.huddle, || Rehearsal::new(campaign.encounter()));
        (milliseconds / 2.0, detail)
    });
    let sides = Sides::FEW_AGAINST_MANY;
    let crowd = |traces, model| {
        let mut huddle = archers::huddle(sides, traces).unwrap();
        huddle.options.max_rollouts = 200;
        huddle.options.model = model;
        slowest_call(&huddle, || Field::new(sides, 0))
    };
    cases.add("Slowest call at 5 against 50, in ms", MILLISECOND, || crowd(16, ModelOptions::default()));
    let traces = 700_000_usize.div_ceil(sides.enemies * (archers::STEPS - 1));
    for (name, model) in [("default", ModelOptions::default()), ("paper", ModelOptions::paper())] {
        let case = format!("Slowest call with 700,000 observed SAPs, {name} model, in ms");
        cases.add(case, MILLISECOND, || crowd(traces, model));
    }
    cases.add("Recorder::finish at 5 against 50, in ms", MILLISECOND, || finish(sides, 14_000));
    cases.rows
}

/// Runs are alike call for call, so each call keeps its best time of three.
fn slowest_call<S: Simulation>(huddle: &Huddle, new_game: impl Fn() -> S) -> (f64, String) {
    let run = || {
        let mut game = new_game();
        let (learner, making) = time(|| huddle.learner(None).unwrap());
        let (mut lane, opening) = time(|| learner.lane());
        let mut times = vec![making, opening];
        loop {
            let (is_done, slice) = time(|| lane.run(&mut game, 1).unwrap());
            times.push(slice);
            if is_done {
                times.push(time(|| learner.report().unwrap()).1);
                return times;
            }
        }
    };
    let runs = [run(), run(), run()];
    let times: Vec<Duration> = (0..runs[0].len()).filter_map(|call| runs.iter().map(|run| run[call]).min()).collect();
    let slowest = |times: &[Duration]| times.iter().copied().max().unwrap_or_default();
    let (making, units, report) = (slowest(&times[..2]), &times[2..times.len() - 1], times[times.len() - 1]);
    let in_a_row: Vec<Duration> = units.windows(32).map(|units| units.iter().sum()).collect();
    let detail = format!(
        "{} traces; setting up {making:.0?}, one unit {:.0?}, 32 units {:.0?}, the report {report:.0?}",
        huddle.view.traces().len(),
        slowest(units),
        slowest(&in_a_row)
    );
    (slowest(&times).as_secs_f64() * 1e3, detail)
}

fn finish(sides: Sides, steps: usize) -> (f64, String) {
    let frames = archers::fight(sides, steps, 0).unwrap();
    let mut recorder = Recorder::new(frames[0].roster(), steps + steps / 2).unwrap();
    let mut once = || {
        frames.iter().for_each(|frame| recorder.record(frame).unwrap());
        time(|| recorder.finish()).1
    };
    let best = once().min(once()).min(once());
    (best.as_secs_f64() * 1e3, format!("{steps} frames, {best:.0?}"))
}
