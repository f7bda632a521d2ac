//! Lets long work be written as plain loops, and still be done a slice at a time.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

/// The work of one slice. A unit is about one pass of an inner loop.
const SLICE: usize = 50_000;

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
        #[cfg(test)]
        tests::LONGEST_SLICE.set(tests::LONGEST_SLICE.get().max(self.spent));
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

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::SLICE;
    use crate::opponent::{ModelOptions, OpponentModel};
    use crate::portable::Dice;
    use crate::view::{Recorder, View};
    use crate::world::{AgentId, Among, FeatureKind, Frame, Order, Roster, Schema, Status, Targeting};

    thread_local! {
        pub static LONGEST_SLICE: Cell<usize> = const { Cell::new(0) };
    }

    #[test]
    fn no_slice_overruns_much_in_a_crowd_that_acts_at_random() {
        let mut schema = Schema::builder();
        let place = schema.feature("place", FeatureKind::Position2([0.0; 2], [1.0; 2]));
        let walk = schema.action("walk", Targeting::Move { stride: 0.1 });
        let hit = schema.action("hit", Targeting::Agent { among: Among::Enemies, range: 2.0 });
        let class = schema.class("ant", &[place], &[walk, hit]);
        let mut roster = Roster::builder(&schema.build().unwrap());
        (0..5).for_each(|slot| _ = roster.member(slot.to_string(), class));
        (5..55).for_each(|slot| _ = roster.enemy(slot.to_string(), class));
        let roster = roster.build().unwrap();
        let mut recorder = Recorder::new(&roster, 1000).unwrap();
        let mut frame = Frame::new(&roster);
        let mut dice = Dice::new(1);
        for _ in 0..1000 {
            for (agent, _) in roster.agents() {
                let [here, there] = [0; 2].map(|_| [dice.fraction(), dice.fraction()]);
                let orders =
                    [Some(Order::new(walk).at(there)), Some(Order::new(hit).on(AgentId::new(dice.below(5)))), None];
                frame.agent(agent, Status::Ready).set(place, here).began(orders[dice.below(3)]);
            }
            recorder.record(&frame).unwrap();
            frame.clear();
        }
        let mut view = View::new(&roster, 1).unwrap();
        view.add(recorder.finish()).unwrap();
        OpponentModel::new(&view, ModelOptions::default()).unwrap();
        assert!((SLICE..4 * SLICE).contains(&LONGEST_SLICE.get()), "{}", LONGEST_SLICE.get());
    }
}
