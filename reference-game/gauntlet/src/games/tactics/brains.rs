//! The family of alien squads.
//!
//! A state machine gives each alien a stance. A seed chooses what ends the first stance, whether the hurt fall back,
//! whether a gunner finds its cell by utility scores or by a behaviour tree (and that tree's branches), whom the squad
//! shoots, and what draws a grenade.

use super::map::{self, Cell, Cover};
use super::rules::{ACTIONS_A_TURN, ALIENS, Fight, Kind, Order, ROUNDS, SOLDIERS, UNITS, is_in_blast};
use crate::kit::{BrainSeed, Dice, Stream, least};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stance {
    /// Keeps its ground, on overwatch.
    Hold,
    Assault,
    FallBack {
        until_round: u32,
    },
}

/// What, besides the end of its patience, sends the squad from holding to the assault.
#[derive(Clone, Copy, Debug)]
enum Alarm {
    Sighting,
    Wound,
    Nothing,
}

/// A branch of the behaviour tree. The first that finds a cell decides.
#[derive(Clone, Copy, Debug)]
enum Branch {
    /// A cell from which a soldier has no cover, however exposed it is.
    Flank,
    /// The present cell, if it is covered and has a shot.
    StandGround,
    /// The covered cell with the best shot.
    FiringPosition,
}

/// What a cell is worth, in points of the chance of its best shot.
#[derive(Clone, Copy, Debug)]
struct Weights {
    exposure: f32,
    closeness: f32,
    /// A bonus for the present cell, so that a gunner does not hop between two that are nearly as good.
    inertia: f32,
    noise: f32,
}

#[derive(Clone, Copy, Debug)]
enum Positioning {
    Utility(Weights),
    Tree([Branch; 3]),
}

#[derive(Clone, Copy, Debug)]
enum Targeting {
    BestChance,
    Weakest,
    /// Whoever last shot at this alien.
    Grudge,
    /// One soldier, drawn by lot for the whole squad every few rounds.
    Marked,
}

#[derive(Clone, Copy, Debug)]
enum GrenadeRule {
    /// At a soldier who has not moved for two rounds.
    Camper,
    /// At two soldiers who stand together, or late in the fight at one.
    Cluster,
    /// At anyone, when there is no fair shot.
    NoShot,
}

#[derive(Clone, Debug)]
struct Design {
    alarm: Alarm,
    /// The rounds for which the squad holds if nothing alarms it. A garrison holds to the end.
    patience: u32,
    /// The rounds by which the brute's charge follows the assault.
    brute_delay: u32,
    /// The rounds for which a badly hurt gunner falls back, once in a fight. It may be 0.
    retreat_rounds: u32,
    positioning: [Positioning; UNITS],
    targeting: Targeting,
    /// The least chance in percent at which a gunner shoots, and does not go on overwatch.
    least_chance: u32,
    grenade_rule: GrenadeRule,
    /// The rounds between two grenades.
    grenade_period: u32,
}

impl Design {
    fn new(dice: &mut Dice) -> Self {
        let doctrines = [Positioning::new(dice), Positioning::new(dice)];
        Self {
            alarm: dice.one_of(&[Alarm::Sighting, Alarm::Wound, Alarm::Nothing]),
            patience: dice.one_of(&[0, 1, 2, 4, ROUNDS]),
            brute_delay: dice.between(0, 2),
            retreat_rounds: dice.between(0, 2),
            positioning: std::array::from_fn(|_| dice.one_of(&doctrines)),
            targeting: dice.one_of(&[Targeting::BestChance, Targeting::Weakest, Targeting::Grudge, Targeting::Marked]),
            least_chance: dice.one_of(&[1, 25, 35]),
            grenade_rule: dice.one_of(&[GrenadeRule::Camper, GrenadeRule::Cluster, GrenadeRule::NoShot]),
            grenade_period: dice.between(2, 3),
        }
    }
}

impl Positioning {
    fn new(dice: &mut Dice) -> Self {
        if dice.chance(0.5) {
            let mut branches = [Branch::Flank, Branch::StandGround, Branch::FiringPosition];
            dice.shuffle(&mut branches);
            return Self::Tree(branches);
        }
        Self::Utility(Weights {
            exposure: dice.range(0.15, 0.5),
            closeness: dice.range(5.0, 10.0),
            inertia: dice.range(3.0, 12.0),
            noise: dice.range(2.0, 12.0),
        })
    }
}

#[derive(Clone, Copy, Debug)]
struct Alien {
    stance: Stance,
    has_fallen_back: bool,
    grudge: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Brain {
    design: Design,
    dice: Dice,
    aliens: [Alien; UNITS],
    assault_round: Option<u32>,
    /// By soldier, the last round in which it moved.
    moved_in: [u32; SOLDIERS.end],
    marked: usize,
    next_mark_round: u32,
    next_grenade_round: u32,
}

impl Brain {
    pub fn new(brain: BrainSeed, seed: u64) -> Self {
        Self {
            design: Design::new(&mut brain.dice()),
            dice: Dice::new(seed, Stream::Brain),
            aliens: [Alien { stance: Stance::Hold, has_fallen_back: false, grudge: None }; UNITS],
            assault_round: None,
            moved_in: [0; SOLDIERS.end],
            marked: 0,
            next_mark_round: 0,
            next_grenade_round: 1,
        }
    }

    pub fn think(&mut self, fight: &Fight, orders: &mut [Option<Order>]) {
        match fight.last_action {
            Some((soldier, Order::Move(_))) if SOLDIERS.contains(&soldier) => self.moved_in[soldier] = fight.round,
            Some((attacker, Order::Attack(target))) => self.aliens[target].grudge = Some(attacker),
            _ => {}
        }
        if ALIENS.contains(&fight.active) {
            self.update_squad(fight);
            self.update_stance(fight);
            orders[fight.active] =
                if Kind::of(fight.active) == Kind::Brute { self.brute(fight) } else { self.gunner(fight) };
        }
    }

    fn update_squad(&mut self, fight: &Fight) {
        let is_alarmed = match self.design.alarm {
            Alarm::Sighting => fight.living(ALIENS).any(|alien| best_chance(fight, alien, fight.units[alien].cell) > 0),
            Alarm::Wound => ALIENS.into_iter().any(|alien| fight.units[alien].health < Kind::of(alien).spec().health),
            Alarm::Nothing => false,
        };
        if is_alarmed || fight.round >= self.design.patience {
            self.assault_round.get_or_insert(fight.round);
        }
        if fight.round >= self.next_mark_round || fight.units[self.marked].health == 0 {
            self.marked = self.dice.pick(fight.living(SOLDIERS)).unwrap_or(0);
            self.next_mark_round = fight.round + self.dice.between(2, 3);
        }
    }

    fn update_stance(&mut self, fight: &Fight) {
        let kind = Kind::of(fight.active);
        let alien = &mut self.aliens[fight.active];
        let delay = if kind == Kind::Brute { self.design.brute_delay } else { 0 };
        let is_badly_hurt = 2 * fight.units[fight.active].health <= kind.spec().health;
        if is_badly_hurt && kind != Kind::Brute && !alien.has_fallen_back {
            alien.has_fallen_back = true;
            alien.stance = Stance::FallBack { until_round: fight.round + self.design.retreat_rounds };
        }
        let is_over = match alien.stance {
            Stance::Hold => self.assault_round.is_some_and(|round| fight.round >= round + delay),
            Stance::FallBack { until_round } => fight.round >= until_round,
            Stance::Assault => false,
        };
        if is_over {
            alien.stance = Stance::Assault;
        }
    }

    fn brute(&self, fight: &Fight) -> Option<Order> {
        let me = fight.active;
        if let Some(target) = self.pick_target(fight, 1) {
            return Some(Order::Attack(target));
        }
        let walk = |soldier: usize| map::line(fight.units[me].cell, fight.units[soldier].cell).walk;
        let prey = fight.living(SOLDIERS).min_by_key(|&soldier| walk(soldier))?;
        let charges = self.aliens[me].stance == Stance::Assault || walk(prey) <= Kind::Brute.spec().stride;
        charges.then_some(Order::Move(fight.units[prey].cell))
    }

    fn gunner(&mut self, fight: &Fight) -> Option<Order> {
        if fight.actions_left == ACTIONS_A_TURN {
            let cell = self.pick_cell(fight)?;
            if cell != fight.units[fight.active].cell {
                return Some(Order::Move(cell));
            }
        }
        if let Some(target) = self.grenade_target(fight) {
            self.next_grenade_round = fight.round + self.design.grenade_period;
            return Some(Order::Grenade(target));
        }
        Some(self.pick_target(fight, self.design.least_chance).map_or(Order::Overwatch, Order::Attack))
    }

    fn pick_cell(&mut self, fight: &Fight) -> Option<Cell> {
        let me = fight.active;
        let here = fight.units[me].cell;
        let cells = fight.reach();
        match (self.aliens[me].stance, self.design.positioning[me]) {
            (Stance::Hold, _) if is_covered(fight, here) => Some(here),
            (Stance::Hold, _) => nearest(fight, |cell| is_covered(fight, cell)).or(Some(here)),
            (Stance::FallBack { .. }, _) => {
                least(cells.iter(), |cell| exposure(fight, cell) - walk_to_soldiers(fight, cell))
            }
            (Stance::Assault, Positioning::Utility(weights)) => {
                least(cells.iter(), |cell| -weights.score(fight, cell) - self.dice.range(0.0, weights.noise))
            }
            (Stance::Assault, Positioning::Tree(branches)) => {
                let advance = |cell| walk_to_soldiers(fight, cell) + if is_covered(fight, cell) { 0.0 } else { 2.5 };
                branches.iter().find_map(|branch| branch.find_cell(fight)).or_else(|| least(cells.iter(), advance))
            }
        }
    }

    fn pick_target(&self, fight: &Fight, least_chance: u32) -> Option<usize> {
        let me = fight.active;
        let targets = fight.living(SOLDIERS).filter(|&soldier| fight.hit_chance(me, soldier) >= least_chance);
        let preferred = match self.design.targeting {
            Targeting::BestChance => None,
            Targeting::Weakest => targets.clone().min_by_key(|&soldier| fight.units[soldier].health),
            Targeting::Grudge => self.aliens[me].grudge,
            Targeting::Marked => Some(self.marked),
        };
        // A preference is worth this many points of chance, so that an easy shot is still taken.
        let bonus = |soldier| if preferred == Some(soldier) { 30 } else { 0 };
        targets.max_by_key(|&soldier| fight.hit_chance(me, soldier) + bonus(soldier))
    }

    fn grenade_target(&self, fight: &Fight) -> Option<usize> {
        let me = fight.active;
        let caught = |target: usize, side| {
            fight.living(side).filter(|&unit| is_in_blast(fight.units[target].cell, fight.units[unit].cell)).count()
        };
        let is_worth_it = |soldier: usize| match self.design.grenade_rule {
            GrenadeRule::Camper => fight.round >= self.moved_in[soldier] + 2,
            GrenadeRule::Cluster => caught(soldier, SOLDIERS) >= 2 || fight.round >= 5,
            GrenadeRule::NoShot => best_chance(fight, me, fight.units[me].cell) < 50,
        };
        let is_due = fight.round >= self.next_grenade_round;
        let is_safe = |soldier| fight.can_throw_at(me, soldier) && caught(soldier, ALIENS) == 0;
        fight.living(SOLDIERS).find(|&soldier| is_due && is_safe(soldier) && is_worth_it(soldier))
    }
}

impl Weights {
    fn score(self, fight: &Fight, cell: Cell) -> f32 {
        let inertia = if cell == fight.units[fight.active].cell { self.inertia } else { 0.0 };
        let too_far = (walk_to_soldiers(fight, cell) - 4.0).max(0.0);
        best_chance(fight, fight.active, cell) as f32 + inertia
            - self.exposure * exposure(fight, cell)
            - self.closeness * too_far
    }
}

impl Branch {
    fn find_cell(self, fight: &Fight) -> Option<Cell> {
        let me = fight.active;
        let is_firing_position = |cell| is_covered(fight, cell) && best_chance(fight, me, cell) > 0;
        let flanks = |from, to| Kind::of(me).hit_chance(from, to) > 0 && map::line(from, to).cover == Cover::None;
        match self {
            Self::Flank => nearest(fight, |cell| soldier_cells(fight).any(|soldier| flanks(cell, soldier))),
            Self::StandGround => Some(fight.units[me].cell).filter(|&cell| is_firing_position(cell)),
            Self::FiringPosition => {
                let positions = fight.reach().iter().filter(|&cell| is_firing_position(cell));
                positions.max_by_key(|&cell| best_chance(fight, me, cell))
            }
        }
    }
}

fn soldier_cells(fight: &Fight) -> impl Iterator<Item = Cell> {
    fight.living(SOLDIERS).map(|soldier| fight.units[soldier].cell)
}

/// The nearest cell in the active unit's reach that passes a test.
fn nearest(fight: &Fight, passes: impl Fn(Cell) -> bool) -> Option<Cell> {
    let here = fight.units[fight.active].cell;
    fight.reach().iter().filter(|&cell| passes(cell)).min_by_key(|&cell| map::line(here, cell).walk)
}

fn best_chance(fight: &Fight, alien: usize, from: Cell) -> u32 {
    soldier_cells(fight).map(|soldier| Kind::of(alien).hit_chance(from, soldier)).max().unwrap_or(0)
}

/// The sum of the soldiers' chances against a cell.
fn exposure(fight: &Fight, cell: Cell) -> f32 {
    soldier_cells(fight).map(|soldier| Kind::Soldier.hit_chance(soldier, cell)).sum::<u32>() as f32
}

/// Whether a cell has cover against the nearest soldier.
fn is_covered(fight: &Fight, cell: Cell) -> bool {
    let nearest = soldier_cells(fight).min_by_key(|soldier| soldier.squared_distance(cell));
    nearest.is_some_and(|soldier| map::line(soldier, cell).cover != Cover::None)
}

fn walk_to_soldiers(fight: &Fight, cell: Cell) -> f32 {
    soldier_cells(fight).map(|soldier| map::line(cell, soldier).walk).min().unwrap_or(0).into()
}
