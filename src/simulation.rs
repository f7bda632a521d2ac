//! The host's side of a rollout.

use crate::{Frame, Knowledge, Order, Result};

/// A copy of the game that the huddle can play. It supplies the mechanics, and the library
/// supplies the decisions of the party and of the modelled enemies.
///
/// It needs no snapshots, and need not be deterministic; if it is, one seed gives one strategy.
/// Report a failure with [`Error::host`](crate::Error::host).
pub trait Simulation {
    /// Goes back to the save point, with all randomness drawn from `seed`. A modelled agent that is
    /// not `known` must stay out of the fight.
    fn reset(&mut self, seed: u64, known: &Knowledge) -> Result<()>;

    /// Fills in a cleared frame with what the party sees now.
    fn observe(&mut self, frame: &mut Frame) -> Result<()>;

    /// Advances to the next decision tick, given one order a slot. The game may refuse an order.
    fn step(&mut self, orders: &[Option<Order>]) -> Result<()>;
}

impl<S: Simulation + ?Sized> Simulation for Box<S> {
    fn reset(&mut self, seed: u64, known: &Knowledge) -> Result<()> {
        (**self).reset(seed, known)
    }

    fn observe(&mut self, frame: &mut Frame) -> Result<()> {
        (**self).observe(frame)
    }

    fn step(&mut self, orders: &[Option<Order>]) -> Result<()> {
        (**self).step(orders)
    }
}

impl<S: Simulation + ?Sized> Simulation for &mut S {
    fn reset(&mut self, seed: u64, known: &Knowledge) -> Result<()> {
        (**self).reset(seed, known)
    }

    fn observe(&mut self, frame: &mut Frame) -> Result<()> {
        (**self).observe(frame)
    }

    fn step(&mut self, orders: &[Option<Order>]) -> Result<()> {
        (**self).step(orders)
    }
}
