//! Who is told to do what.

use crate::Point;
use serde::Deserialize;

/// The most units a scenario can hold, both sides together.
pub const MAX_UNITS: usize = 12;

/// A unit, by its place in the scenario file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(pub(crate) u8);

impl UnitId {
    /// The unit at `index`, if that is below [`MAX_UNITS`].
    #[inline]
    pub fn new(index: usize) -> Option<Self> {
        (index < MAX_UNITS).then_some(Self(index as u8))
    }

    /// Its place in [`Orders`] and in [`Rules::units`](crate::Rules::units).
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A set of units. It iterates in file order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UnitSet(u16);

impl UnitSet {
    /// Nobody.
    pub const EMPTY: Self = Self(0);

    /// Whether `unit` is a member.
    #[inline]
    pub fn contains(self, unit: UnitId) -> bool {
        self.0 >> unit.0 & 1 == 1
    }

    /// Adds `unit`.
    #[inline]
    pub fn insert(&mut self, unit: UnitId) {
        self.0 |= 1 << unit.0;
    }

    /// Takes `unit` out.
    #[inline]
    pub fn remove(&mut self, unit: UnitId) {
        self.0 &= !(1 << unit.0);
    }

    /// Whether it has no member.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The members of both sets.
    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The members that are not in `other`.
    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The members, in file order.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = UnitId> + Clone {
        std::iter::from_fn(move || {
            (self.0 != 0).then(|| {
                let first = UnitId(self.0.trailing_zeros() as u8);
                self.0 &= self.0 - 1;
                first
            })
        })
    }

    /// The first member with the lowest `cost`.
    pub(crate) fn least(self, cost: impl Fn(UnitId) -> f32) -> Option<UnitId> {
        self.iter().min_by(|&a, &b| cost(a).total_cmp(&cost(b)))
    }
}

impl FromIterator<UnitId> for UnitSet {
    fn from_iter<I: IntoIterator<Item = UnitId>>(units: I) -> Self {
        Self(units.into_iter().fold(0, |bits, unit| bits | 1 << unit.0))
    }
}

/// A move or an ability.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    /// One stride toward a point or after a unit.
    Move,
    /// A scratch that enemies resent.
    Taunt,
    /// Sword Attack.
    Sword,
    /// Restores an ally's health at once.
    Heal,
    /// Restores an ally's health once a second.
    HealOverTime,
    /// A ranged attack on one foe.
    Fireball,
    /// Rain of Fire: an area attack, once a second throughout its cast.
    Rain,
    /// Buff Sword: the second Sword Attack after it is the blow.
    Buff,
}

impl Action {
    /// Every action, in the order of their discriminants.
    pub const ALL: [Self; 8] =
        [Self::Move, Self::Taunt, Self::Sword, Self::Heal, Self::HealOverTime, Self::Fireball, Self::Rain, Self::Buff];

    /// Its name in files.
    pub fn name(self) -> &'static str {
        ["move", "taunt", "sword", "heal", "heal-over-time", "fireball", "rain", "buff"][self as usize]
    }

    /// Its name on screen.
    pub fn title(self) -> &'static str {
        ["Move", "Taunt", "Sword Attack", "Heal", "Heal over Time", "Fireball", "Rain of Fire", "Buff Sword"]
            [self as usize]
    }

    /// Whether it needs an ally, or the caster, as its target.
    #[inline]
    pub fn targets_ally(self) -> bool {
        matches!(self, Self::Heal | Self::HealOverTime)
    }

    /// Whether it needs a foe as its target.
    #[inline]
    pub fn targets_foe(self) -> bool {
        matches!(self, Self::Taunt | Self::Sword | Self::Fireball)
    }
}

/// A set of actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ActionSet(u8);

impl ActionSet {
    /// Whether `action` is a member.
    #[inline]
    pub fn contains(self, action: Action) -> bool {
        self.0 >> action as u8 & 1 == 1
    }

    /// The members, in the order of [`Action::ALL`].
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Action> + Clone {
        std::iter::from_fn(move || {
            let first = *Action::ALL.get(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(first)
        })
    }
}

impl FromIterator<Action> for ActionSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Self {
        Self(actions.into_iter().fold(0, |bits, action| bits | 1 << action as u8))
    }
}

/// What one unit is told to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    /// The move or ability.
    pub action: Action,
    /// Whom it is for. A move follows this unit, and Rain falls where it stands as the cast begins.
    pub target: Option<UnitId>,
    /// Where a move or Rain without a target goes, snapped to the floor. Otherwise ignored.
    pub point: Point,
}

/// At most one order a unit, by [`UnitId::index`].
pub type Orders = [Option<Order>; MAX_UNITS];

impl Order {
    /// Buff Sword.
    pub const BUFF: Self = Self::at(Action::Buff, Point::new(0.0, 0.0));

    /// An action aimed at a unit.
    #[inline]
    pub const fn on(action: Action, target: UnitId) -> Self {
        Self { action, target: Some(target), point: Point::new(0.0, 0.0) }
    }

    /// A move or Rain aimed at a point.
    #[inline]
    pub const fn at(action: Action, point: Point) -> Self {
        Self { action, target: None, point }
    }
}
