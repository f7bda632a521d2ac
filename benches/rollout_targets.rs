//! The simulation loop's rows of `compare`.

use std::time::{Duration, Instant};

use dungeon::Scenario;
use dungeon::coach::{Campaign, Rehearsal};
use huddle::{Trace, View};

use crate::rollouts::{Workload, abi, caverns, skirmish, time};
use crate::{Row, Target};

const FRAME_BUDGET: Duration = Duration::from_millis(2);

/// The first workload's time for an item over the second's. They take turns, and each keeps its best.
fn ratio(target: Target, mut workloads: [Workload; 2], names: [&str; 2]) -> (f64, Target, String) {
    let (began, mut rounds, mut best) = (Instant::now(), 0, [f64::INFINITY; 2]);
    while rounds < 5 || began.elapsed() < Duration::from_secs(2) {
        for (workload, best) in workloads.iter_mut().zip(&mut best) {
            *best = best.min((workload.run)().as_secs_f64() / workload.items as f64);
        }
        rounds += 1;
    }
    let [first, second] = best.map(Duration::from_secs_f64);
    (best[0] / best[1], target, format!("{} {first:.1?}, {} {second:.1?}", names[0], names[1]))
}

pub fn rows(wanted: &dyn Fn(&str) -> bool) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut add = |case: String, measure: &dyn Fn() -> (f64, Target, String)| {
        if wanted(&case) {
            let (ratio, target, detail) = measure();
            rows.push(Row { case, ratio, target, detail });
        }
    };
    for scenario in caverns::scenarios() {
        let name = scenario.name();
        let [few, many] = [4, 40].map(|traces| caverns::campaign(&scenario, traces));
        let sizes = ["40 traces", "4 traces"];
        add(format!("Rollout to bare game, {name}"), &|| {
            ratio(Target::AtMost(3.0), caverns::rollouts(&few), ["a step", "bare"])
        });
        add(format!("Two threads, {name}"), &|| {
            ratio(Target::AtLeast(1.7), [1, 2].map(|threads| caverns::whole_huddle(&few, threads)), ["one", "two"])
        });
        add(format!("Ten times the traces: rollout, {name}"), &|| {
            let steps = [&many, &few].map(caverns::rollouts).map(|[library, _]| library);
            ratio(Target::AtMost(2.0), steps, sizes)
        });
        add(format!("Ten times the traces: model time, {name}"), &|| {
            ratio(Target::AtMost(12.0), [&many, &few].map(caverns::modelling), sizes)
        });
        add(format!("Ten times the traces: model memory, {name}"), &|| {
            // Four traces vary much in length, so the forty are set against the mean of their own ten fours.
            let view = &many.huddle.view;
            let part = |traces: &[Trace]| {
                let mut part = View::new(view.roster(), traces.len()).unwrap();
                traces.iter().for_each(|trace| drop(part.add(trace.clone()).unwrap()));
                caverns::model(&part).memory()
            };
            let (large, small) = (part(view.traces()), view.traces().chunks(4).map(part).sum::<usize>() / 10);
            (large as f64 / small as f64, Target::AtMost(12.0), format!("40 traces {large} bytes, 4 traces {small}"))
        });
        for (what, all_steps, target) in [("decision", false, Target::AtMost(1.2)), ("step", true, Target::None)] {
            add(format!("C ABI {what} to Rust, {name}"), &|| {
                let [rust, c] = abi::decisions(&few, all_steps);
                ratio(target, [c, rust], ["C", "Rust"])
            });
        }
    }
    add("Ten times the agents".to_owned(), &|| {
        ratio(Target::AtMost(25.0), [100, 10].map(|side| skirmish::steps(side).unwrap()), ["100 a side", "10 a side"])
    });
    add("Slowest call of a sliced huddle, in 2 ms".to_owned(), &|| {
        slowest_call(&caverns::campaign(&Scenario::minions(), 16))
    });
    rows
}

/// Runs are alike call for call, so each call keeps its best time of three.
fn slowest_call(campaign: &Campaign) -> (f64, Target, String) {
    let run = || {
        let mut game = Rehearsal::new(campaign.encounter());
        let (learner, making) = time(|| campaign.learner().unwrap());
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
        "16 traces; setting up {making:.0?}, one unit {:.0?}, 32 units {:.0?}, the report {report:.0?}",
        slowest(units),
        slowest(&in_a_row)
    );
    (slowest(&times).as_secs_f64() / FRAME_BUDGET.as_secs_f64(), Target::AtMost(1.0), detail)
}
