//! The rows of `compare` for the simulation loop in the dungeon.

use dungeon::coach::Campaign;
use huddle::{Trace, View};

use crate::cases::{Cases, duel};
use crate::rollouts::{abi, caverns};
use crate::{Row, Target};

pub fn rows(wanted: &dyn Fn(&str) -> bool) -> Vec<Row> {
    let mut cases = Cases::new(wanted);
    for scenario in caverns::scenarios() {
        let name = scenario.name();
        let few = || caverns::campaign(&scenario, 4);
        let many = || caverns::campaign(&scenario, 40);
        let sizes = ["40 traces", "4 traces"];
        cases.add(format!("Rollout to bare game, {name}"), Target::AtMost(2.5), || {
            duel(caverns::rollouts(&few()), ["a step", "bare"])
        });
        cases.add(format!("Two threads, {name}"), Target::AtLeast(1.7), || {
            duel([1, 2].map(|threads| caverns::whole_huddle(&few(), threads)), ["one", "two"])
        });
        cases.add(format!("Ten times the traces: rollout, {name}"), Target::AtMost(2.0), || {
            duel([&many(), &few()].map(caverns::rollouts).map(|[library, _]| library), sizes)
        });
        cases.add(format!("Ten times the traces: model time, {name}"), Target::AtMost(12.0), || {
            duel([&many(), &few()].map(caverns::modelling), sizes)
        });
        cases.add(
            format!("Ten times the traces: model memory, {name}"),
            Target::AtMost(12.0),
            || model_memory(&many()),
        );
        for (what, all_steps, target) in [("decision", false, Target::AtMost(1.1)), ("step", true, Target::None)] {
            cases.add(format!("C ABI {what} to Rust, {name}"), target, || {
                let [rust, c] = abi::decisions(&few(), all_steps);
                duel([c, rust], ["C", "Rust"])
            });
        }
    }
    cases.rows
}

/// Four traces vary much in length, so the forty are set against the mean of their own ten fours.
fn model_memory(campaign: &Campaign) -> (f64, String) {
    let view = &campaign.huddle.view;
    let part = |traces: &[Trace]| {
        let mut part = View::new(view.roster(), traces.len()).unwrap();
        traces.iter().for_each(|trace| drop(part.add(trace.clone()).unwrap()));
        caverns::model(&part).memory()
    };
    let (large, small) = (part(view.traces()), view.traces().chunks(4).map(part).sum::<usize>() / 10);
    (large as f64 / small as f64, format!("40 traces {large} bytes, 4 traces {small}"))
}
