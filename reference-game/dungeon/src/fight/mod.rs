//! The mechanics: a fight's state, and what a player can see of it.

mod legal;
mod seen;
mod step;

pub use seen::{Area, Cast, Colour, Colours, Event, Outcome, State};

use crate::dice::{Dice, Stream};
use crate::{Action, Class, MAX_UNITS, Order, Point, Rules, Scenario, Side, UnitId, UnitSet};
use std::sync::Arc;

/// In one step each unit hits each foe at most once (half of this), and adds a few other events.
const MAX_EVENTS: usize = MAX_UNITS * MAX_UNITS;

/// How far a sword is on the way to its blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Charge {
    Plain,
    HitThenBlow,
    Blow,
}

#[derive(Clone, Copy, Debug)]
struct Unit {
    position: Point,
    health: f32,
    /// The latest order, under way while the unit is busy.
    order: Order,
    target: Option<UnitId>,
    /// The tick at which that order began, and the one by which it ends.
    began: u32,
    ends: u32,
    /// The corner that a walker is making for.
    corner: Option<Point>,
    /// By action, the tick at which its cooldown is over.
    cooled: [u32; Action::ALL.len()],
    healer: UnitId,
    healing_ticks: u32,
    charge: Charge,
    buffs_used: u8,
    decoys: Colours,
    /// The ticks at which the body and the sword next change colour.
    recolour: [u32; 2],
}

impl Unit {
    const ABSENT: Self = Self {
        position: Point::new(0.0, 0.0),
        health: 0.0,
        order: Order::at(Action::Move, Point::new(0.0, 0.0)),
        target: None,
        began: 0,
        ends: 0,
        corner: None,
        cooled: [0; Action::ALL.len()],
        healer: UnitId(0),
        healing_ticks: 0,
        charge: Charge::Plain,
        buffs_used: 0,
        decoys: Colours { body: Colour::Plain, sword: Colour::Plain },
        recolour: [0; 2],
    };
}

/// One fight's mechanics, at ten steps a second. It decides nothing: enemies need orders too.
///
/// No method allocates, `clone` included, so a copy is a save point. A unit that the scenario does
/// not have reads as absent.
#[derive(Clone, Debug)]
pub struct Fight {
    rules: Arc<Rules>,
    dice: Dice,
    tick: u32,
    units: [Unit; MAX_UNITS],
    // These sets let a step visit only the units that something happens to.
    alive: UnitSet,
    dead: UnitSet,
    awaited: UnitSet,
    busy: UnitSet,
    begun: UnitSet,
    healing: UnitSet,
    coloured: UnitSet,
    events: [Event; MAX_EVENTS],
    event_count: usize,
}

impl Fight {
    /// A fight at its start.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        let mut fight = Self {
            rules: Arc::clone(&scenario.rules),
            dice: Dice::new(seed, Stream::Mechanics),
            tick: 0,
            units: [Unit::ABSENT; MAX_UNITS],
            alive: UnitSet::EMPTY,
            dead: UnitSet::EMPTY,
            awaited: UnitSet::EMPTY,
            busy: UnitSet::EMPTY,
            begun: UnitSet::EMPTY,
            healing: UnitSet::EMPTY,
            coloured: UnitSet::EMPTY,
            events: [Event::Died { unit: UnitId(0) }; MAX_EVENTS],
            event_count: 0,
        };
        fight.reset(seed);
        fight
    }

    /// Starts again.
    pub fn reset(&mut self, seed: u64) {
        self.reset_without(seed, UnitSet::EMPTY);
    }

    /// Starts again, with some units absent for good.
    pub fn reset_without(&mut self, seed: u64, kept_out: UnitSet) {
        self.reseed(seed);
        (self.tick, self.event_count) = (0, 0);
        [self.alive, self.dead, self.awaited, self.busy, self.begun, self.healing, self.coloured] = [UnitSet::EMPTY; 7];
        for id in self.rules.ids() {
            let (rules, spread) = (self.rules.unit(id), self.rules.start_spread);
            let start = Point::new(rules.start.x + self.dice.spread(spread), rules.start.y + self.dice.spread(spread));
            self.units[id.index()] =
                Unit { position: self.rules.arena.snap(start), health: rules.health, ..Unit::ABSENT };
            if rules.class == Class::Boss {
                self.coloured.insert(id);
            }
            if rules.arrives == 0 {
                self.alive.insert(id);
            } else {
                self.awaited.insert(id);
            }
        }
        self.keep_out(kept_out);
    }

    /// Changes the luck from here on, and nothing else.
    pub fn reseed(&mut self, seed: u64) {
        self.dice = Dice::new(seed, Stream::Mechanics);
    }

    /// Makes units absent until the next reset. A win does not need them dead, or alive.
    pub fn keep_out(&mut self, units: UnitSet) {
        for set in
            [&mut self.alive, &mut self.dead, &mut self.awaited, &mut self.busy, &mut self.begun, &mut self.healing]
        {
            *set = set.without(units);
        }
    }

    /// The arena, the units' numbers and the time limit.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Steps since the start.
    #[inline]
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The result, as soon as it is certain. A lost fight can go on until [`Self::is_over`].
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        let has_fallen = if self.rules.deaths_allowed {
            self.is_beaten(Side::Party)
        } else {
            !self.dead.and(self.rules.side(Side::Party)).is_empty()
        };
        if has_fallen {
            Some(Outcome::Fallen)
        } else if self.is_beaten(Side::Enemy) {
            Some(Outcome::Won)
        } else {
            self.is_over().then_some(Outcome::OutOfTime)
        }
    }

    /// Whether time is up or a whole side is gone. Further steps do nothing.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.tick >= self.rules.time_limit || self.is_beaten(Side::Enemy) || self.is_beaten(Side::Party)
    }

    #[inline]
    fn is_beaten(&self, side: Side) -> bool {
        self.living(side).is_empty() && self.awaited.and(self.rules.side(side)).is_empty()
    }

    /// One side's units that are present and alive.
    #[inline]
    pub fn living(&self, side: Side) -> UnitSet {
        self.alive.and(self.rules.side(side))
    }

    /// The units that would take an order.
    #[inline]
    pub fn ready(&self) -> UnitSet {
        self.alive.without(self.busy)
    }

    /// Absent, dead, busy or ready.
    #[inline]
    pub fn state(&self, unit: UnitId) -> State {
        if self.busy.contains(unit) {
            State::Busy
        } else if self.alive.contains(unit) {
            State::Ready
        } else if self.dead.contains(unit) {
            State::Dead
        } else {
            State::Absent
        }
    }

    /// Where a unit stands or fell.
    #[inline]
    pub fn position(&self, unit: UnitId) -> Point {
        self.units[unit.index()].position
    }

    /// Hit points; 0 for the dead.
    #[inline]
    pub fn health(&self, unit: UnitId) -> f32 {
        self.units[unit.index()].health
    }

    /// Hit points as a share of the unit's most, from 0 to 1.
    #[inline]
    pub fn health_share(&self, unit: UnitId) -> f32 {
        self.rules.units.get(unit.index()).map_or(0.0, |rules| self.health(unit) / rules.health)
    }

    /// Whether no obstacle lies between two units.
    #[inline]
    pub fn in_sight(&self, from: UnitId, to: UnitId) -> bool {
        self.rules.arena.in_sight(self.position(from), self.position(to))
    }

    /// The order that a unit began in the last step. `None` after an order means it was refused.
    #[inline]
    pub fn began(&self, unit: UnitId) -> Option<Order> {
        self.begun.contains(unit).then(|| self.units[unit.index()].order)
    }

    /// The target of a unit's latest order other than Buff, while both live.
    #[inline]
    pub fn target(&self, unit: UnitId) -> Option<UnitId> {
        let target = self.units[unit.index()].target?;
        (self.alive.contains(unit) && self.alive.contains(target)).then_some(target)
    }

    /// The cast or stride that keeps a unit busy.
    #[inline]
    pub fn cast(&self, unit: UnitId) -> Option<Cast> {
        let Unit { order, began, ends, charge, .. } = self.units[unit.index()];
        self.busy.contains(unit).then(|| Cast {
            order,
            elapsed: self.tick - began,
            length: ends - began,
            is_blow: order.action == Action::Sword && charge == Charge::Blow,
        })
    }

    /// Ticks until an ability is off cooldown.
    #[inline]
    pub fn cooldown(&self, unit: UnitId, action: Action) -> u32 {
        self.units[unit.index()].cooled[action as usize].saturating_sub(self.tick)
    }

    /// Ticks of Heal over Time left on a unit.
    #[inline]
    pub fn healing_ticks(&self, unit: UnitId) -> u32 {
        self.units[unit.index()].healing_ticks
    }

    /// A boss's colours; `None` for other classes.
    #[inline]
    pub fn colours(&self, unit: UnitId) -> Option<Colours> {
        let Unit { decoys, charge, .. } = self.units[unit.index()];
        let sword = if charge == Charge::Plain { decoys.sword } else { Colour::White };
        self.coloured.contains(unit).then_some(Colours { sword, ..decoys })
    }

    /// Each Rain of Fire that is falling.
    pub fn areas(&self) -> impl Iterator<Item = Area> {
        self.busy.iter().filter_map(|caster| {
            let Unit { order, ends, .. } = self.units[caster.index()];
            (order.action == Action::Rain).then(|| Area {
                caster,
                centre: order.point,
                radius: self.rules.unit(caster).ability(Action::Rain).radius,
                ticks_left: ends - self.tick,
            })
        })
    }

    /// What happened in the last step, in order.
    #[inline]
    pub fn events(&self) -> &[Event] {
        &self.events[..self.event_count]
    }
}
