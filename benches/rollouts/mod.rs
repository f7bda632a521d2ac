//! The simulation loop's workloads, for both `simulation` and `compare`.

pub mod abi;
pub mod archers;
pub mod caverns;

use std::time::{Duration, Instant};

/// Work that times itself, so that its setting up is left out.
pub struct Workload {
    /// The steps, or whatever else one run has so many of.
    pub items: u64,
    pub run: Box<dyn FnMut() -> Duration>,
}

impl Workload {
    /// Work with nothing to set up.
    pub fn timed(items: usize, mut work: impl FnMut() + 'static) -> Self {
        Self { items: items as u64, run: Box::new(move || time(&mut work).1) }
    }
}

pub fn time<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (result, start.elapsed())
}
