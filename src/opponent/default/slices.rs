//! Lets long work be written as plain loops, and still be done a slice at a time.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

/// The work of one slice. A unit is about one pass of an inner loop.
const SLICE: usize = 100_000;

/// Counts work, and pauses the task after each slice of it.
#[derive(Default)]
pub(super) struct Meter {
    spent: usize,
}

impl Meter {
    pub async fn spend(&mut self, work: usize) {
        self.spent += work;
        if self.spent >= SLICE {
            self.pause().await;
        }
    }

    /// Ends this slice.
    pub async fn pause(&mut self) {
        self.spent = 0;
        let mut has_paused = false;
        poll_fn(|_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }).await;
    }
}

/// Work that pauses only at its [`Meter`], so it needs no executor.
pub(super) struct Task<T>(Pin<Box<dyn Future<Output = T> + Send>>);

impl<T> Task<T> {
    pub fn new(work: impl Future<Output = T> + Send + 'static) -> Self {
        Self(Box::pin(work))
    }

    /// Does one slice. It must not be called again once it has given the result.
    pub fn advance(&mut self) -> Option<T> {
        match self.0.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }
}
