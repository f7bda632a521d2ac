//! The things that a fight shows on screen.

use crate::{Action, Order, Point, UnitId};

/// Whether a unit is there, and whether it would take an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// Yet to arrive, or kept out.
    Absent,
    /// Out of hit points.
    Dead,
    /// Casting or in mid-stride.
    Busy,
    /// Waiting for an order.
    Ready,
}

/// How a fight went for the party.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Every enemy dead in time and, unless the scenario allows deaths, the whole party alive.
    Won,
    /// A member of the party died, or all of them where the scenario allows deaths.
    Fallen,
    /// The time limit passed.
    OutOfTime,
}

/// A glow on the boss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// No glow.
    Plain,
    /// A decoy.
    Blue,
    /// A decoy, on the body only.
    Red,
    /// A decoy, on the body only.
    Green,
    /// On the sword, the tell. On the body, a decoy.
    White,
}

impl Colour {
    /// Every colour, in the order of their discriminants.
    pub const ALL: [Self; 5] = [Self::Plain, Self::Blue, Self::Red, Self::Green, Self::White];

    /// Its name in files.
    pub fn name(self) -> &'static str {
        ["plain", "blue", "red", "green", "white"][self as usize]
    }
}

/// How a boss glows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colours {
    /// Any colour, at random.
    pub body: Colour,
    /// Plain or blue at random; white from Buff Sword until the blow lands.
    pub sword: Colour,
}

/// An order under way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cast {
    /// The order, with its point snapped to the floor.
    pub order: Order,
    /// Ticks so far.
    pub elapsed: u32,
    /// Ticks in all. A stride may end sooner.
    pub length: u32,
    /// Whether this Sword Attack is the blow.
    pub is_blow: bool,
}

/// A Rain of Fire.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    /// The mage.
    pub caster: UnitId,
    /// Its middle.
    pub centre: Point,
    /// Metres.
    pub radius: f32,
    /// Ticks until it stops.
    pub ticks_left: u32,
}

/// Something that happened in a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A hit, or one pulse of Rain on one unit.
    Damage {
        /// Who dealt it.
        source: UnitId,
        /// Who suffered it.
        target: UnitId,
        /// With what. The blow is a Sword Attack.
        action: Action,
        /// Hit points lost.
        amount: f32,
    },
    /// A Heal, or one pulse of Heal over Time.
    Heal {
        /// The priest.
        source: UnitId,
        /// Who was healed.
        target: UnitId,
        /// With what.
        action: Action,
        /// Hit points gained; 0 on the unhurt.
        amount: f32,
    },
    /// Heal over Time took hold.
    HealingBegan {
        /// The priest.
        source: UnitId,
        /// Who will be healed.
        target: UnitId,
    },
    /// The blow landed. Its damage follows.
    Blow {
        /// The boss.
        source: UnitId,
    },
    /// A unit ran out of hit points.
    Died {
        /// Who.
        unit: UnitId,
    },
    /// A reinforcement joined the fight.
    Arrived {
        /// Who.
        unit: UnitId,
    },
}
