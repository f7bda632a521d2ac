//! The numbers that the mechanics run on. They say nothing of how enemies choose.

use crate::{Action, ActionSet, Arena, Point, UnitId, UnitSet};
use serde::Deserialize;

/// Steps in one second of a fight.
pub const TICKS_PER_SECOND: u32 = 10;

/// Whose unit it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The player's.
    Party,
    /// The dungeon's.
    Enemy,
}

impl Side {
    /// The other side.
    #[inline]
    pub fn opposite(self) -> Self {
        match self {
            Self::Party => Self::Enemy,
            Self::Enemy => Self::Party,
        }
    }
}

/// What kind of unit it is.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[serde(rename_all = "kebab-case")]
pub enum Class {
    /// Taunt and Sword Attack.
    Warrior,
    /// Heal and Heal over Time.
    Priest,
    /// Fireball and Rain of Fire.
    Mage,
    /// Fireball.
    Minion,
    /// Sword Attack and Buff Sword.
    Boss,
}

impl Class {
    /// Every class, in the order of their discriminants.
    pub const ALL: [Self; 5] = [Self::Warrior, Self::Priest, Self::Mage, Self::Minion, Self::Boss];

    /// Its name in files.
    pub fn name(self) -> &'static str {
        ["warrior", "priest", "mage", "minion", "boss"][self as usize]
    }

    /// The side it fights on.
    #[inline]
    pub fn side(self) -> Side {
        match self {
            Self::Warrior | Self::Priest | Self::Mage => Side::Party,
            Self::Minion | Self::Boss => Side::Enemy,
        }
    }

    /// Its move and abilities.
    #[inline]
    pub fn actions(self) -> ActionSet {
        use Action::{Buff, Fireball, Heal, HealOverTime, Move, Rain, Sword, Taunt};
        match self {
            Self::Warrior => ActionSet::from_iter([Move, Taunt, Sword]),
            Self::Priest => ActionSet::from_iter([Move, Heal, HealOverTime]),
            Self::Mage => ActionSet::from_iter([Move, Fireball, Rain]),
            Self::Minion => ActionSet::from_iter([Move, Fireball]),
            Self::Boss => ActionSet::from_iter([Move, Sword, Buff]),
        }
    }

    /// Its everyday attack, whose range ends a chase.
    #[inline]
    pub fn attack(self) -> Option<Action> {
        match self {
            Self::Warrior | Self::Boss => Some(Action::Sword),
            Self::Mage | Self::Minion => Some(Action::Fireball),
            Self::Priest => None,
        }
    }
}

/// One ability's numbers. A field that does not apply is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Ability {
    /// Hit points: per pulse for Rain and Heal over Time, and the blow's for Buff.
    pub amount: f32,
    /// Ticks for which the caster is busy.
    pub cast: u32,
    /// Ticks from the start of one cast until the next may start.
    pub cooldown: u32,
    /// Metres.
    pub range: f32,
    /// Metres that Rain covers round its point.
    pub radius: f32,
    /// Ticks that Heal over Time lasts, or that Buff's blow takes to cast.
    pub duration: u32,
}

/// One unit's numbers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct UnitRules {
    /// Unique in its scenario.
    pub name: String,
    /// Its class, and so its side.
    pub class: Class,
    /// Where it starts, before the seed shifts it.
    pub start: Point,
    /// The tick at which it joins the fight; 0 unless it is a reinforcement.
    pub arrives: u32,
    /// Hit points when unhurt.
    pub health: f32,
    /// Metres a second.
    pub speed: f32,
    /// The share of each hit that it suffers.
    pub damage_taken: f32,
    pub(crate) abilities: [Ability; Action::ALL.len()],
    /// Hit points at or below which each Buff becomes legal, highest first.
    pub(crate) buff_at: Vec<f32>,
}

impl UnitRules {
    /// The numbers of one of its class's abilities.
    #[inline]
    pub fn ability(&self, action: Action) -> &Ability {
        &self.abilities[action as usize]
    }
}

/// A scenario's arena, units and limits.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) arena: Arena,
    pub(crate) units: Vec<UnitRules>,
    pub(crate) sides: [UnitSet; 2],
    pub(crate) time_limit: u32,
    pub(crate) deaths_allowed: bool,
    pub(crate) walk_into_range: bool,
    pub(crate) damage_spread: f32,
    pub(crate) start_spread: f32,
}

impl Rules {
    /// The floor.
    #[inline]
    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    /// Every unit's numbers, by [`UnitId::index`].
    #[inline]
    pub fn units(&self) -> &[UnitRules] {
        &self.units
    }

    /// One unit's numbers.
    ///
    /// # Panics
    /// If the scenario has no such unit.
    #[inline]
    pub fn unit(&self, unit: UnitId) -> &UnitRules {
        &self.units[unit.index()]
    }

    /// Every unit, in file order.
    #[inline]
    pub fn ids(&self) -> impl Iterator<Item = UnitId> + Clone + use<> {
        (0..self.units.len() as u8).map(UnitId)
    }

    /// The unit called `name`.
    pub fn find(&self, name: &str) -> Option<UnitId> {
        self.ids().find(|&unit| self.unit(unit).name == name)
    }

    /// One side's units, present or not.
    #[inline]
    pub fn side(&self, side: Side) -> UnitSet {
        self.sides[side as usize]
    }

    /// Ticks until the fight is lost.
    #[inline]
    pub fn time_limit(&self) -> u32 {
        self.time_limit
    }

    /// Whether the party can still win after a member has died.
    #[inline]
    pub fn deaths_allowed(&self) -> bool {
        self.deaths_allowed
    }

    /// Whether a unit that is told to use an ability out of range or sight takes a stride toward its aim.
    #[inline]
    pub fn walk_into_range(&self) -> bool {
        self.walk_into_range
    }
}
