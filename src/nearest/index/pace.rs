//! Slices of work. The build is an `async fn`, so that it reads as plain loops and the compiler
//! writes the state machine; nothing here waits, and there is no executor.

use std::future::poll_fn;
use std::task::Poll;

/// Units in a slice. A unit is about a nanosecond on a desktop CPU.
const SLICE: usize = 14_000;

#[derive(Default)]
pub struct Pace {
    spent: usize,
}

impl Pace {
    /// Counts work about to be done, and first ends the slice if that would overfill it.
    pub fn spend(&mut self, units: usize) -> impl Future<Output = ()> {
        let mut full = self.spent + units > SLICE;
        self.spent = if full { units } else { self.spent + units };
        poll_fn(move |_| match std::mem::take(&mut full) {
            true => Poll::Pending,
            false => Poll::Ready(()),
        })
    }
}
