//! The rules of the turn-based fight. In each round the soldiers act one after another, and then the aliens.
//!
//! A step is one action of one unit. A turn has two actions: a move takes one, even if it gets nowhere, and any
//! other order ends the turn, even if it is refused. So does no order.

use std::ops::Range;

use super::map::{self, Cell, Cells, Cover};
use crate::kit::{Checksum, Dice, Outcome, Stream};

pub const SOLDIERS: Range<usize> = 0..4;
pub const ALIENS: Range<usize> = 4..9;
pub const UNITS: usize = 9;
pub const ACTIONS_A_TURN: u8 = 2;
/// The mission fails when this many rounds have passed.
pub const ROUNDS: u32 = 11;
/// In cells.
pub const THROW_RANGE: u8 = 6;
const GRENADE_DAMAGE: u8 = 3;
/// What a hit on a unit without cover adds.
const FLANKING_DAMAGE: u8 = 2;
/// A shot from overwatch has this percentage of the usual chance.
const REACTION_PERCENT: u32 = 70;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Soldier,
    Trooper,
    Grenadier,
    /// Fights with its claws.
    Brute,
}

#[derive(Clone, Copy, Debug)]
pub struct Spec {
    pub health: u8,
    /// The chance in percent of hitting a near unit in the open.
    pub aim: u32,
    /// The least that a hit takes. Dice may add one.
    pub damage: u8,
    /// In whole cells, rounded down.
    pub range: u8,
    /// The cells that one move covers.
    pub stride: u8,
    pub grenades: u8,
}

impl Kind {
    pub const fn of(unit: usize) -> Self {
        match unit {
            0..4 => Self::Soldier,
            4..7 => Self::Trooper,
            7 => Self::Grenadier,
            _ => Self::Brute,
        }
    }

    pub const fn spec(self) -> Spec {
        match self {
            Self::Soldier => Spec { health: 12, aim: 95, damage: 3, range: 7, stride: 4, grenades: 0 },
            Self::Trooper => Spec { health: 8, aim: 90, damage: 2, range: 7, stride: 3, grenades: 0 },
            Self::Grenadier => Spec { health: 8, aim: 80, damage: 2, range: 7, stride: 3, grenades: 2 },
            Self::Brute => Spec { health: 14, aim: 90, damage: 3, range: 1, stride: 4, grenades: 0 },
        }
    }

    /// The chance in percent of hitting a unit on one cell from another. It is 0 if there is no shot.
    pub fn hit_chance(self, from: Cell, to: Cell) -> u32 {
        let line = map::line(from, to);
        if !line.in_sight || line.length > self.spec().range {
            return 0;
        }
        let cover = match line.cover {
            Cover::None => 0,
            Cover::Half => 35,
            Cover::Full => 50,
        };
        self.spec().aim - cover - 4 * u32::from(line.length.saturating_sub(4))
    }
}

pub fn foes_of(unit: usize) -> Range<usize> {
    if SOLDIERS.contains(&unit) { ALIENS } else { SOLDIERS }
}

/// Whether a grenade that lands on one cell hurts a unit on another.
pub fn is_in_blast(centre: Cell, cell: Cell) -> bool {
    centre.squared_distance(cell) <= 2
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// As near to a cell as one move gets, round obstacles and units.
    Move(Cell),
    Attack(usize),
    /// Shoots at the first foe who ends a move in sight, until the unit's next turn.
    Overwatch,
    /// Hurts everyone on and round a unit's cell, whatever their cover. It needs no line of sight.
    Grenade(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Unit {
    pub cell: Cell,
    pub health: u8,
    pub grenades: u8,
    pub is_watching: bool,
}

#[derive(Clone, Debug)]
pub struct Fight {
    pub units: [Unit; UNITS],
    /// Whose turn it is.
    pub active: usize,
    pub actions_left: u8,
    /// From 0.
    pub round: u32,
    /// Who acted in the last step, and what it did. A move has the cell where it ended.
    pub last_action: Option<(usize, Order)>,
    dice: Dice,
}

impl Fight {
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed, Stream::Rules);
        let mut posts = [(12, 0), (11, 2), (13, 2), (11, 3), (13, 4), (13, 5), (11, 7), (13, 8)];
        dice.shuffle(&mut posts);
        let units = std::array::from_fn(|unit| {
            let (x, y) = if SOLDIERS.contains(&unit) { (0, 1 + 2 * unit) } else { posts[unit - ALIENS.start] };
            let Spec { health, grenades, .. } = Kind::of(unit).spec();
            Unit { cell: Cell::new(x, y), health, grenades, is_watching: false }
        });
        Self { units, active: 0, actions_left: ACTIONS_A_TURN, round: 0, last_action: None, dice }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if self.living(ALIENS).next().is_none() {
            return Some(Outcome::Won);
        }
        (self.round >= ROUNDS || self.living(SOLDIERS).next().is_none()).then_some(Outcome::Lost)
    }

    pub fn living(&self, units: Range<usize>) -> impl Iterator<Item = usize> + Clone {
        units.filter(|&unit| self.units[unit].health > 0)
    }

    pub fn hit_chance(&self, attacker: usize, target: usize) -> u32 {
        Kind::of(attacker).hit_chance(self.units[attacker].cell, self.units[target].cell)
    }

    pub fn can_throw_at(&self, thrower: usize, target: usize) -> bool {
        let length = map::line(self.units[thrower].cell, self.units[target].cell).length;
        self.units[thrower].grenades > 0 && length <= THROW_RANGE
    }

    /// Where the active unit can be after one move, or none.
    pub fn reach(&self) -> Cells {
        let occupied = self.living(0..UNITS).map(|unit| self.units[unit].cell).collect();
        map::reach(self.units[self.active].cell, Kind::of(self.active).spec().stride, occupied)
    }

    /// Carries out the active unit's order.
    pub fn step(&mut self, order: Option<Order>) {
        let done = order.and_then(|order| self.carry_out(order));
        self.last_action = done.map(|order| (self.active, order));
        self.actions_left = if matches!(order, Some(Order::Move(_))) { self.actions_left - 1 } else { 0 };
        if self.actions_left == 0 || self.units[self.active].health == 0 {
            self.pass_turn();
        }
    }

    fn carry_out(&mut self, order: Order) -> Option<Order> {
        let me = self.active;
        let is_foe = |target| self.living(foes_of(me)).any(|foe| foe == target);
        match order {
            Order::Move(goal) => return self.walk(goal).map(Order::Move),
            Order::Attack(target) if is_foe(target) && self.hit_chance(me, target) > 0 => self.attack(me, target, 100),
            Order::Grenade(target) if is_foe(target) && self.can_throw_at(me, target) => self.throw(target),
            Order::Overwatch if Kind::of(me) != Kind::Brute => self.units[me].is_watching = true,
            _ => return None,
        }
        Some(order)
    }

    fn walk(&mut self, goal: Cell) -> Option<Cell> {
        let me = self.active;
        let from = self.units[me].cell;
        let to = self.reach().iter().min_by_key(|&cell| (map::line(cell, goal).walk, map::line(from, cell).walk))?;
        if to == from {
            return None;
        }
        self.units[me].cell = to;
        for foe in foes_of(me) {
            if self.units[foe].is_watching && self.units[me].health > 0 && self.hit_chance(foe, me) > 0 {
                self.units[foe].is_watching = false;
                self.attack(foe, me, REACTION_PERCENT);
            }
        }
        Some(to)
    }

    fn attack(&mut self, attacker: usize, target: usize, percent: u32) {
        if self.dice.between(1, 100) > self.hit_chance(attacker, target) * percent / 100 {
            return;
        }
        let is_flanked = map::line(self.units[attacker].cell, self.units[target].cell).cover == Cover::None;
        let damage = Kind::of(attacker).spec().damage + self.dice.one_of(&[0, 1]);
        self.hurt(target, if is_flanked { damage + FLANKING_DAMAGE } else { damage });
    }

    fn throw(&mut self, target: usize) {
        self.units[self.active].grenades -= 1;
        for unit in 0..UNITS {
            if is_in_blast(self.units[target].cell, self.units[unit].cell) {
                self.hurt(unit, GRENADE_DAMAGE);
            }
        }
    }

    /// Any harm breaks a unit's overwatch.
    fn hurt(&mut self, unit: usize, damage: u8) {
        self.units[unit].health = self.units[unit].health.saturating_sub(damage);
        self.units[unit].is_watching = false;
    }

    fn pass_turn(&mut self) {
        let later = self.living(self.active + 1..UNITS).next();
        self.round += u32::from(later.is_none());
        self.active = later.or_else(|| self.living(0..UNITS).next()).unwrap_or(0);
        self.actions_left = ACTIONS_A_TURN;
        self.units[self.active].is_watching = false;
    }

    pub fn checksum(&self, checksum: &mut Checksum) {
        checksum.word(self.active as u64).word(self.actions_left);
        for unit in &self.units {
            let [x, y] = unit.cell.middle();
            checksum.number(x).number(y).word(unit.health).word(unit.grenades).word(unit.is_watching);
        }
    }
}
