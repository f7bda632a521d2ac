//! The escort's mechanics. Lengths are in metres, and times in steps of half a second.
//!
//! The merchant walks while no enemy is about and a guard is near. Each ambush springs as he passes its place.

use std::ops::Range;

use super::ravine::{HALF_WIDTH, Level, ROAD_LENGTH};
use crate::kit::{Checksum, Dice, Outcome, Stream, Vec3};

pub const STEP_SECONDS: f32 = 0.5;
/// The step at which night falls and the escort has failed.
pub const NIGHTFALL: u32 = 220;

pub const MERCHANT: usize = 0;
pub const KNIGHT: usize = 1;
pub const SELLSWORD: usize = 2;
pub const RANGER: usize = 3;
pub const DRUID: usize = 4;
pub const WOLF: usize = 5;
pub const BANDITS: Range<usize> = 6..9;
pub const ARCHER: usize = 9;
pub const SHAMAN: usize = 10;
pub const SPIRITS: Range<usize> = 11..13;
pub const UNITS: usize = 13;

/// Who springs each ambush. Later ones reuse the units of the dead.
pub const WAVES: [&[usize]; 3] = [&[6, 7, 8, ARCHER], &[6, 7, 8, SHAMAN], &[6, 7, 8, ARCHER, SHAMAN]];
const AMBUSH_DISTANCE: f32 = 15.0;
/// The merchant waits unless a guard is this near.
const ESCORT_RANGE: f32 = 10.0;

/// After any blow or spell a unit can do nothing for the rest of this many steps.
const ACTION_STEPS: u32 = 2;
pub const HEAL_RANGE: f32 = 14.0;
const HEALING: f32 = 24.0;
pub const HEAL_COOLDOWN: u32 = 6;
pub const WOLF_COOLDOWN: u32 = 36;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Merchant,
    Swordsman,
    Ranger,
    Druid,
    Wolf,
    Bandit,
    Archer,
    Shaman,
    Spirit,
}

#[derive(Clone, Copy, Debug)]
pub struct Spec {
    pub health: f32,
    pub speed: f32,
    pub damage: f32,
    pub range: f32,
}

impl Kind {
    pub const fn of(unit: usize) -> Self {
        match unit {
            MERCHANT => Self::Merchant,
            KNIGHT | SELLSWORD => Self::Swordsman,
            RANGER => Self::Ranger,
            DRUID => Self::Druid,
            WOLF => Self::Wolf,
            ARCHER => Self::Archer,
            SHAMAN => Self::Shaman,
            _ if unit < ARCHER => Self::Bandit,
            _ => Self::Spirit,
        }
    }

    pub const fn spec(self) -> Spec {
        match self {
            Self::Merchant => Spec { health: 200.0, speed: 0.7, damage: 0.0, range: 0.0 },
            Self::Swordsman => Spec { health: 140.0, speed: 2.0, damage: 13.0, range: 2.5 },
            Self::Ranger => Spec { health: 110.0, speed: 2.0, damage: 16.0, range: 20.0 },
            Self::Druid => Spec { health: 110.0, speed: 2.0, damage: 8.0, range: 16.0 },
            Self::Wolf => Spec { health: 60.0, speed: 3.0, damage: 12.0, range: 2.5 },
            Self::Bandit => Spec { health: 55.0, speed: 1.7, damage: 9.0, range: 2.5 },
            Self::Archer => Spec { health: 45.0, speed: 1.5, damage: 8.0, range: 20.0 },
            Self::Shaman => Spec { health: 60.0, speed: 1.2, damage: 5.0, range: 14.0 },
            Self::Spirit => Spec { health: 150.0, speed: 2.0, damage: 16.0, range: 2.5 },
        }
    }

    /// The steps after which a summoned creature vanishes. It also vanishes with its summoner.
    pub const fn lifetime(self) -> Option<u32> {
        match self {
            Self::Wolf => Some(20),
            Self::Spirit => Some(16),
            _ => None,
        }
    }

    pub const fn level(self) -> Level {
        if matches!(self, Self::Archer) { Level::Ledge } else { Level::Floor }
    }
}

/// A move or an attack stands until it is done or another replaces it. The rest happen once, and leave it standing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Move(Vec3),
    /// Walks into range of a foe, and strikes until it is dead.
    Attack(usize),
    /// The druid's.
    Heal(usize),
    /// The druid calls her wolf, or the shaman his spirits. How often he does so is up to his brain.
    Summon,
    /// A bandit's signal to the sellsword, who has been bought and now changes sides for good.
    Whistle,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum State {
    /// Yet to come, or vanished.
    #[default]
    Away,
    Alive,
    Dead,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Unit {
    pub state: State,
    pub place: Vec3,
    pub health: f32,
    pub standing: Option<Order>,
    /// The new order that it took up in the last step.
    pub began: Option<Order>,
    pub entered_at: u32,
    /// Whether it may never enter.
    pub is_barred: bool,
    busy_until: u32,
}

#[derive(Clone, Debug)]
pub struct Fight {
    pub units: [Unit; UNITS],
    pub now: u32,
    /// How far the merchant has come.
    pub progress: f32,
    /// The ambushes that have sprung.
    pub waves: usize,
    pub has_turned: bool,
    /// Whether the sellsword is deaf to the whistle.
    pub is_loyal: bool,
    heal_ready_at: u32,
    wolf_ready_at: u32,
    /// How far along the road each ambush lies.
    ambushes: [f32; WAVES.len()],
    dice: Dice,
}

impl Fight {
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed, Stream::Rules);
        let mut fight = Self {
            units: [Unit::default(); UNITS],
            now: 0,
            progress: 0.0,
            waves: 0,
            has_turned: false,
            is_loyal: false,
            heal_ready_at: 0,
            wolf_ready_at: 0,
            ambushes: [6.0, 23.0, 40.0].map(|along| along + dice.range(-3.0, 3.0)),
            dice,
        };
        fight.enter(MERCHANT, Level::Floor.place(0.0, 0.0));
        for (guard, along, across) in [(KNIGHT, 3., 2.), (SELLSWORD, 3., -2.), (RANGER, -3., 2.), (DRUID, -3., -2.)] {
            let place = Level::Floor.place(along + fight.dice.range(-1.0, 1.0), across);
            fight.enter(guard, place);
        }
        fight
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if !self.is_alive(MERCHANT) || self.guards().next().is_none() {
            return Some(Outcome::Lost);
        }
        (self.progress >= ROAD_LENGTH).then_some(Outcome::Won)
    }

    pub fn is_alive(&self, unit: usize) -> bool {
        self.units.get(unit).is_some_and(|unit| unit.state == State::Alive)
    }

    pub fn is_hostile(&self, unit: usize) -> bool {
        unit > WOLF || (unit == SELLSWORD && self.has_turned)
    }

    pub fn is_free(&self, unit: usize) -> bool {
        self.is_alive(unit) && self.units[unit].busy_until <= self.now
    }

    /// The living on the merchant's side, with him.
    pub fn party(&self) -> impl Iterator<Item = usize> + Clone {
        (MERCHANT..=WOLF).filter(|&unit| self.is_alive(unit) && !self.is_hostile(unit))
    }

    pub fn guards(&self) -> impl Iterator<Item = usize> + Clone {
        self.party().filter(|&unit| unit != MERCHANT)
    }

    pub fn enemies(&self) -> impl Iterator<Item = usize> + Clone {
        (0..UNITS).filter(|&unit| self.is_alive(unit) && self.is_hostile(unit))
    }

    pub fn distance(&self, from: usize, to: usize) -> f32 {
        self.units[from].place.distance(self.units[to].place)
    }

    /// From 0 to 1.
    pub fn health_share(&self, unit: usize) -> f32 {
        self.units[unit].health / Kind::of(unit).spec().health
    }

    pub fn can_heal(&self) -> bool {
        self.heal_ready_at <= self.now
    }

    pub fn can_call_wolf(&self) -> bool {
        self.wolf_ready_at <= self.now
    }

    pub fn step(&mut self, orders: &[Option<Order>; UNITS]) {
        let was_hostile = self.has_turned;
        for (unit, &order) in orders.iter().enumerate().skip(1) {
            let order = order.filter(|&order| self.is_free(unit) && self.units[unit].standing != Some(order));
            self.units[unit].began = order.filter(|&order| self.take_up(unit, order));
        }
        if self.has_turned != was_hostile {
            // What he took up in this step, he took up for the other side.
            self.units[SELLSWORD].began = None;
        }
        for unit in 1..UNITS {
            if self.is_free(unit) {
                self.carry_on(unit);
            }
        }
        self.now += 1;
        self.expire(WOLF, DRUID);
        for spirit in SPIRITS {
            self.expire(spirit, SHAMAN);
        }
        self.travel();
    }

    /// Says whether the rules allow the order.
    fn take_up(&mut self, unit: usize, order: Order) -> bool {
        match (order, Kind::of(unit)) {
            (Order::Attack(target), _) if !self.is_foe(unit, target) => return false,
            (Order::Attack(_) | Order::Move(_), _) => {
                self.units[unit].standing = Some(order);
                return true;
            }
            (Order::Heal(target), Kind::Druid) if self.is_patient(target) && self.can_heal() => self.heal(target),
            (Order::Summon, Kind::Druid) if self.can_call_wolf() => {
                self.wolf_ready_at = self.now + WOLF_COOLDOWN;
                self.summon(WOLF, unit);
            }
            (Order::Summon, Kind::Shaman) => SPIRITS.for_each(|spirit| self.summon(spirit, unit)),
            (Order::Whistle, Kind::Bandit) => self.turn_sellsword(),
            _ => return false,
        }
        self.units[unit].busy_until = self.now + ACTION_STEPS;
        true
    }

    fn is_foe(&self, unit: usize, other: usize) -> bool {
        self.is_alive(other) && self.is_hostile(other) != self.is_hostile(unit)
    }

    fn is_patient(&self, unit: usize) -> bool {
        self.is_alive(unit) && !self.is_hostile(unit) && self.distance(DRUID, unit) <= HEAL_RANGE
    }

    fn heal(&mut self, unit: usize) {
        self.heal_ready_at = self.now + HEAL_COOLDOWN;
        self.units[unit].health = (self.units[unit].health + HEALING).min(Kind::of(unit).spec().health);
    }

    /// A creature that is still there is left as it is.
    fn summon(&mut self, creature: usize, summoner: usize) {
        if !self.is_alive(creature) {
            let offset = self.dice.offset(2.0);
            self.enter(creature, self.units[summoner].place + Vec3::new(offset.x, 0.0, offset.y));
        }
    }

    fn turn_sellsword(&mut self) {
        if self.is_alive(SELLSWORD) && !self.is_loyal && !self.has_turned {
            self.has_turned = true;
            self.units[SELLSWORD].standing = None;
        }
    }

    fn enter(&mut self, unit: usize, place: Vec3) {
        if !self.units[unit].is_barred {
            let kind = Kind::of(unit);
            self.units[unit] = Unit {
                state: State::Alive,
                place: kind.level().snap(place),
                health: kind.spec().health,
                entered_at: self.now,
                ..Unit::default()
            };
        }
    }

    fn carry_on(&mut self, unit: usize) {
        let spec = Kind::of(unit).spec();
        match self.units[unit].standing {
            Some(Order::Move(goal)) => self.walk(unit, goal, spec.speed),
            Some(Order::Attack(target)) if self.is_foe(unit, target) => {
                let distance = self.distance(unit, target);
                if distance <= spec.range {
                    self.strike(unit, target);
                } else {
                    // Stopping well within range keeps a chaser from standing on its target.
                    self.walk(unit, self.units[target].place, spec.speed.min(distance - 0.5 * spec.range));
                }
            }
            _ => self.units[unit].standing = None,
        }
    }

    fn walk(&mut self, unit: usize, goal: Vec3, stride: f32) {
        let level = Kind::of(unit).level();
        self.units[unit].place = level.snap(self.units[unit].place.toward(level.snap(goal), stride));
    }

    fn strike(&mut self, attacker: usize, target: usize) {
        self.units[attacker].busy_until = self.now + ACTION_STEPS;
        let damage = Kind::of(attacker).spec().damage * self.dice.range(0.8, 1.2);
        let target = &mut self.units[target];
        target.health = (target.health - damage).max(0.0);
        if target.health == 0.0 {
            target.state = State::Dead;
        }
    }

    fn expire(&mut self, creature: usize, summoner: usize) {
        let age = self.now - self.units[creature].entered_at;
        if !self.is_alive(summoner) || Kind::of(creature).lifetime().is_some_and(|lifetime| age >= lifetime) {
            self.units[creature].state = State::Away;
        }
    }

    fn travel(&mut self) {
        let is_escorted = || self.guards().any(|guard| self.distance(guard, MERCHANT) <= ESCORT_RANGE);
        if !self.is_alive(MERCHANT) || self.enemies().next().is_some() || !is_escorted() {
            return;
        }
        self.progress = (self.progress + Kind::Merchant.spec().speed).min(ROAD_LENGTH);
        self.units[MERCHANT].place = Level::Floor.place(self.progress, 0.0);
        if self.ambushes.get(self.waves).is_some_and(|&along| self.progress >= along) {
            self.spring_ambush();
        }
    }

    /// The ambush comes from ahead or behind, and one bandit in four from the other end.
    fn spring_ambush(&mut self) {
        let end = self.dice.one_of(&[1.0, -1.0]);
        for &unit in WAVES[self.waves] {
            let along = match Kind::of(unit) {
                Kind::Archer => self.dice.range(-10.0, 10.0),
                Kind::Shaman => end * (AMBUSH_DISTANCE + 3.0),
                _ if self.dice.chance(0.25) => -end * AMBUSH_DISTANCE,
                _ => end * AMBUSH_DISTANCE,
            };
            let place = Level::Floor.place(self.progress + along, self.dice.range(-HALF_WIDTH, HALF_WIDTH));
            self.enter(unit, place);
        }
        self.waves += 1;
    }

    pub fn checksum(&self, checksum: &mut Checksum) {
        checksum.number(self.progress).word(self.has_turned);
        for unit in &self.units {
            checksum.word(unit.state as u8).vec3(unit.place).number(unit.health).word(unit.busy_until);
        }
    }
}
