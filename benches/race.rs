//! Timing that holds up on a busy machine.

use std::ops::Range;
use std::time::{Duration, Instant};

/// A pass is timed in stretches of about this long, so that an interruption spoils only one, and
/// is no likelier in a slow contender's than in a fast one's.
const STRETCH: Duration = Duration::from_micros(25);
const TRIAL_PARTS: usize = 16;
const LEAST_ROUNDS: usize = 5;
const LEAST_TIME: Duration = Duration::from_secs(1);

/// Nanoseconds an item for each contender. They take turns to pass over all `items` in order,
/// and each keeps its best time for each stretch.
pub fn race<C>(items: usize, contenders: &mut [C], run: impl Fn(&mut C, Range<usize>)) -> Vec<f64> {
    let time = |contender: &mut C, stretch: Range<usize>| {
        let start = Instant::now();
        run(contender, stretch);
        start.elapsed()
    };
    // The median of a trial pass's parts, since one that was interrupted would mean too many stretches.
    let stretches = |contender: &mut C| {
        let mut parts: [Duration; TRIAL_PARTS] =
            std::array::from_fn(|i| time(contender, items * i / TRIAL_PARTS..items * (i + 1) / TRIAL_PARTS));
        parts.sort();
        let pass = parts[TRIAL_PARTS / 2] * TRIAL_PARTS as u32;
        (pass.div_duration_f64(STRETCH) as usize).clamp(1, items)
    };
    let mut bests: Vec<_> = contenders.iter_mut().map(|one| vec![Duration::MAX; stretches(one)]).collect();
    let (began, mut rounds) = (Instant::now(), 0);
    while rounds < LEAST_ROUNDS || began.elapsed() < LEAST_TIME {
        for (contender, bests) in contenders.iter_mut().zip(&mut bests) {
            let count = bests.len();
            for (i, best) in bests.iter_mut().enumerate() {
                *best = time(contender, items * i / count..items * (i + 1) / count).min(*best);
            }
        }
        rounds += 1;
    }
    bests.iter().map(|bests| bests.iter().sum::<Duration>().as_secs_f64() * 1e9 / items as f64).collect()
}
