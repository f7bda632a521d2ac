//! The simulation loop: steps and rollouts a second, whole huddles, the C ABI, threads and growth.

mod rollouts;

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use dungeon::Scenario;
use rollouts::archers::{self, Sides};
use rollouts::{Workload, abi, caverns};

fn measure(criterion: &mut Criterion, group: &str, name: &str, workload: &mut Workload) {
    let mut group = criterion.benchmark_group(group);
    group.throughput(Throughput::Elements(workload.items)).sampling_mode(SamplingMode::Flat);
    group.bench_function(name, |bencher| bencher.iter_custom(|runs| (0..runs).map(|_| (workload.run)()).sum()));
}

fn dungeon(criterion: &mut Criterion) {
    for scenario in caverns::scenarios() {
        let name = scenario.name();
        let campaign = caverns::campaign(&scenario, 4);
        let ([mut library, mut bare], [mut rust, mut c]) =
            (caverns::rollouts(&campaign), abi::decisions(&campaign, false));
        measure(criterion, name, "steps of the bare game", &mut bare);
        measure(criterion, name, "steps", &mut library);
        // The budget is a ceiling, of which the learner leaves a few unused.
        measure(criterion, name, "rollouts", &mut Workload { items: caverns::ROLLOUTS.into(), ..library });
        measure(criterion, name, "decisions from Rust", &mut rust);
        measure(criterion, name, "decisions through the C ABI", &mut c);
        for threads in [1, 2] {
            measure(
                criterion,
                name,
                &format!("huddles on {threads} threads"),
                &mut caverns::whole_huddle(&campaign, threads),
            );
        }
    }
}

fn growth(criterion: &mut Criterion) {
    for traces in [4, 40] {
        let (campaign, group) = (caverns::campaign(&Scenario::minions(), traces), format!("{traces} traces"));
        measure(criterion, &group, "steps", &mut caverns::rollouts(&campaign)[0]);
        measure(criterion, &group, "models", &mut caverns::modelling(&campaign));
    }
    for traces in [4, 40] {
        let mut steps = archers::steps(Sides::FEW_AGAINST_MANY, traces).unwrap();
        measure(criterion, &format!("{traces} traces"), "steps at 5 against 50", &mut steps);
    }
    for side in [10, 30, 100] {
        measure(criterion, &format!("{side} a side"), "steps", &mut archers::steps(Sides::even(side), 1).unwrap());
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    targets = dungeon, growth
}
criterion_main!(benches);
