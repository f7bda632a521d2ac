//! Timing that holds up on a busy machine.

use std::ops::Range;
use std::time::{Duration, Instant};

/// A pass is timed in this many stretches, so that an interruption spoils only one.
const STRETCHES: usize = 64;
const LEAST_ROUNDS: usize = 3;
const LEAST_TIME: Duration = Duration::from_secs(1);

/// Nanoseconds an item for each contender. They take turns to pass over all `items` in order,
/// and each keeps its best time for each stretch.
pub fn race<C>(items: usize, contenders: &mut [C], run: impl Fn(&mut C, Range<usize>)) -> Vec<f64> {
    let mut bests = vec![[Duration::MAX; STRETCHES]; contenders.len()];
    let (began, mut rounds) = (Instant::now(), 0);
    while rounds < LEAST_ROUNDS || began.elapsed() < LEAST_TIME {
        for (contender, bests) in contenders.iter_mut().zip(&mut bests) {
            for (i, best) in bests.iter_mut().enumerate() {
                let start = Instant::now();
                run(contender, items * i / STRETCHES..items * (i + 1) / STRETCHES);
                *best = start.elapsed().min(*best);
            }
        }
        rounds += 1;
    }
    let total = |bests: &[Duration; STRETCHES]| bests.iter().sum::<Duration>().as_secs_f64();
    bests.iter().map(|bests| total(bests) * 1e9 / items as f64).collect()
}
