//! Gathers the rows of a suite, and measures only those that are wanted.

use std::time::{Duration, Instant};

use crate::rollouts::Workload;
use crate::{Row, Target};

pub struct Cases<'a> {
    wanted: &'a dyn Fn(&str) -> bool,
    pub rows: Vec<Row>,
}

impl<'a> Cases<'a> {
    pub fn new(wanted: &'a dyn Fn(&str) -> bool) -> Self {
        Self { wanted, rows: Vec::new() }
    }

    /// `measure` gives the ratio, and the measurements behind it.
    pub fn add(&mut self, case: impl Into<String>, target: Target, measure: impl FnOnce() -> (f64, String)) {
        let case = case.into();
        if (self.wanted)(&case) {
            let (ratio, detail) = measure();
            self.rows.push(Row { case, ratio, target, detail });
        }
    }
}

/// The first workload's time for an item over the second's. They take turns, and each keeps its best.
pub fn duel(mut workloads: [Workload; 2], names: [&str; 2]) -> (f64, String) {
    let (began, mut rounds, mut best) = (Instant::now(), 0, [f64::INFINITY; 2]);
    while rounds < 5 || began.elapsed() < Duration::from_secs(2) {
        for (workload, best) in workloads.iter_mut().zip(&mut best) {
            *best = best.min((workload.run)().as_secs_f64() / workload.items as f64);
        }
        rounds += 1;
    }
    let [first, second] = best.map(Duration::from_secs_f64);
    (best[0] / best[1], format!("{} {first:.1?}, {} {second:.1?}", names[0], names[1]))
}
