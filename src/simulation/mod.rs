//! The host's side of a rollout, the goal, the playing of one rollout, and the check of a host.

mod goal;
mod goal_tracker;
mod host_check;
mod menu;
mod rollout;
mod waves;

pub use goal::{Condition, Fitness, Goal, Who};
pub(crate) use goal_tracker::GoalTracker;
pub use host_check::{CheckOptions, HostFault, HostFaultKind, check_host};
pub(crate) use menu::{ActionMenu, MenuOptions};
pub(crate) use rollout::{Outcome, Rollout, RolloutOptions, Scenario};

use crate::error::Result;
use crate::view::Knowledge;
use crate::world::{Frame, Order};

/// A copy of the game that the huddle can play. It supplies the mechanics, and the library
/// supplies the decisions of the party and of the modelled enemies.
///
/// It needs no snapshots, and need not be deterministic; if it is, one seed gives one strategy.
/// Report a failure with [`Error::host`](crate::Error::host).
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tutorial/doctests.rs"));
/// # fn main() -> Result<()> {
/// /// The game's own mechanics, without its enemy logic.
/// struct Rehearsal(Cave);
///
/// impl Simulation for Rehearsal {
///     fn reset(&mut self, seed: u64, _: &Knowledge) -> Result<()> {
///         self.0 = Cave::new(seed);
///         Ok(())
///     }
///
///     fn observe(&mut self, frame: &mut Frame) -> Result<()> {
///         self.0.show(frame);
///         Ok(())
///     }
///
///     fn step(&mut self, orders: &[Option<Order>]) -> Result<()> {
///         self.0.advance(orders);
///         Ok(())
///     }
/// }
///
/// let fault = check_host(&roster()?, &mut Rehearsal(Cave::new(0)), &CheckOptions::default())?;
/// assert!(fault.is_none());
/// # Ok(()) }
/// ```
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
