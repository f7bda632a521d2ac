//! The nearest-neighbour rule beside its peers. An iteration is one pass over a case's queries.

mod nearest;
mod race;

use std::cell::LazyCell;
use std::time::Duration;

use criterion::{BatchSize, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use huddle::nearest::{IndexBuilder, Table};

fn searches(criterion: &mut Criterion) {
    for plan in nearest::PLANS {
        let case = (plan.make)();
        // Peers are compiled and tuned only for the cases that criterion's filter lets through.
        let mut contenders = None;
        let mut group = criterion.benchmark_group(plan.name);
        group.throughput(Throughput::Elements(case.queries() as u64));
        group.sampling_mode(SamplingMode::Flat);
        for (place, family) in nearest::families(&case).into_iter().enumerate() {
            group.bench_function(family, |bencher| {
                let contender = &mut contenders.get_or_insert_with(|| nearest::contenders(&case))[place];
                bencher.iter(|| contender.run(0..case.queries()));
            });
        }
        group.finish();
    }
}

fn building(criterion: &mut Criterion) {
    let saps = nearest::fights::saps(16);
    let mut table = Table::with_capacity(&saps.metric, 16);
    let set = vec![true; saps.metric.parts().len()];
    criterion.bench_function("refill a table/16", |bencher| {
        bencher.iter(|| {
            table.clear();
            (0..16).for_each(|row| table.push(saps.point(row), &set, 1.0));
        });
    });
    for rows in [1_000, 10_000, 100_000] {
        let case = LazyCell::new(|| nearest::fights::observed(rows));
        criterion.bench_function(&format!("build an index/{rows}"), |bencher| {
            let builder = || IndexBuilder::new(&case.metric, case.points.clone(), case.tags.clone());
            bencher.iter_batched(builder, IndexBuilder::finish, BatchSize::PerIteration);
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    targets = searches, building
}
criterion_main!(benches);
