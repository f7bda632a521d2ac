//! The family of raid bosses.
//!
//! A seed chooses the phases and the abilities of each, how the abilities are scheduled, whom each picks as its victim,
//! what makes the boss forget its threat table, and whom the imps go for.

use super::rules::{ARCHERS, Ability, BOSS, Fight, HEALER, IMPS, Order, PARTY, TANK, UNITS};
use crate::kit::{BrainSeed, Dice, Stream, least};

const SPECIALS: [Ability; 5] = [Ability::Crush, Ability::Bolt, Ability::Firefall, Ability::Nova, Ability::Summon];

/// How the boss decides that a special ability is due.
#[derive(Clone, Copy, Debug)]
enum Schedule {
    /// Each has a timer of its own, and the first in the list wins a tie.
    Timers,
    /// They come in a fixed order.
    Rotation,
    /// One is drawn by lot after each pause, from those that were not used lately.
    Lottery,
}

#[derive(Clone, Copy, Debug)]
enum Victim {
    Anyone,
    NotTheTank,
    NotTheLastOne,
    /// The farthest on two casts of three, and otherwise anyone.
    MostlyFarthest,
}

#[derive(Clone, Copy, Debug)]
enum Prey {
    Healer,
    Random,
    Nearest,
    Weakest,
}

#[derive(Clone, Copy, Debug)]
struct Special {
    ability: Ability,
    first_phase: usize,
    last_phase: usize,
    /// The steps between two uses, under [`Schedule::Timers`].
    period: u32,
    victim: Victim,
}

#[derive(Clone, Debug)]
struct Design {
    /// The shares of health at which a new phase begins. A boss of two phases has 0 for the second.
    thresholds: [f32; 2],
    specials: [Special; SPECIALS.len()],
    schedule: Schedule,
    /// The steps between two specials, under the schedules without timers.
    pause: u32,
    /// The most steps that dice add to a period or a pause.
    jitter: u32,
    /// How many times the present target's threat it takes to draw the boss away.
    pull: f32,
    forgets_threat_after: Option<Ability>,
    prey: Prey,
    /// The steps for which a new imp stands still.
    imp_delay: u32,
    /// The steps after which an imp thinks again about its prey.
    imp_patience: u32,
}

impl Design {
    fn new(dice: &mut Dice) -> Self {
        let phases = dice.between(2, 3) as usize;
        let thresholds = match phases {
            2 => [dice.range(0.6, 0.75), 0.0],
            _ => [dice.range(0.7, 0.8), dice.range(0.3, 0.45)],
        };
        let mut specials = SPECIALS.map(|ability| Special::new(ability, phases, dice));
        dice.shuffle(&mut specials);
        // The fight opens with at least two specials.
        for special in &mut specials[..2] {
            special.first_phase = 0;
        }
        Self {
            thresholds,
            specials,
            schedule: dice.one_of(&[Schedule::Timers, Schedule::Rotation, Schedule::Lottery]),
            pause: dice.between(6, 8),
            jitter: dice.between(1, 4),
            pull: dice.range(1.1, 1.3),
            forgets_threat_after: dice.one_of(&[None, Some(Ability::Nova), Some(Ability::Doom)]),
            prey: dice.one_of(&[Prey::Healer, Prey::Random, Prey::Nearest, Prey::Weakest]),
            imp_delay: dice.between(1, 4),
            imp_patience: dice.between(8, 30),
        }
    }
}

impl Special {
    fn new(ability: Ability, phases: usize, dice: &mut Dice) -> Self {
        let period = match ability {
            Ability::Bolt | Ability::Firefall => dice.between(13, 20),
            Ability::Crush => dice.between(24, 34),
            _ => dice.between(36, 48),
        };
        let first_phase = dice.below(2);
        // Fires and imps stay to the end, and the others may give way in the last phase.
        let may_end = !matches!(ability, Ability::Firefall | Ability::Summon) && dice.chance(0.3);
        let last_phase = if may_end { first_phase.max(phases - 2) } else { phases - 1 };
        let victim = dice.one_of(&[Victim::Anyone, Victim::NotTheTank, Victim::NotTheLastOne, Victim::MostlyFarthest]);
        Self { ability, first_phase, last_phase, period, victim }
    }
}

#[derive(Clone, Copy, Debug)]
struct Imp {
    wakes_at: u32,
    prey: usize,
    reconsiders_at: u32,
}

#[derive(Clone, Debug)]
pub struct Brain {
    design: Design,
    dice: Dice,
    phase: usize,
    /// By special, the step from which it may be used again.
    due_at: [u32; SPECIALS.len()],
    /// The step from which any special may be used.
    pause_ends_at: u32,
    /// Where the rotation goes on.
    cursor: usize,
    last_victim: usize,
    threat: [f32; PARTY.end],
    target: usize,
    imps: [Option<Imp>; UNITS],
}

impl Brain {
    pub fn new(brain: BrainSeed, seed: u64) -> Self {
        let mut brain = Self {
            design: Design::new(&mut brain.dice()),
            dice: Dice::new(seed, Stream::Brain),
            phase: 0,
            due_at: [0; SPECIALS.len()],
            pause_ends_at: 0,
            cursor: 0,
            last_victim: TANK,
            threat: [0.0; PARTY.end],
            target: TANK,
            imps: [None; UNITS],
        };
        brain.threat[TANK] = 40.0;
        brain.begin_phase(0, 0);
        brain
    }

    pub fn think(&mut self, fight: &Fight, orders: &mut [Option<Order>]) {
        self.weigh_threat(fight);
        if fight.units[BOSS].is_free() {
            orders[BOSS] = self.command_boss(fight);
        }
        for imp in IMPS {
            orders[imp] = self.command_imp(fight, imp);
        }
    }

    fn begin_phase(&mut self, phase: usize, now: u32) {
        self.phase = phase;
        self.pause_ends_at = now + 10;
        if let Schedule::Timers = self.design.schedule {
            for (due_at, special) in self.due_at.iter_mut().zip(&self.design.specials) {
                *due_at = (*due_at).max(now + special.period / 2 + self.dice.between(0, self.design.jitter));
            }
        }
    }

    fn weigh_threat(&mut self, fight: &Fight) {
        for member in PARTY {
            let highest = self.threat.into_iter().fold(0.0, f32::max);
            match fight.units[member].began {
                _ if !fight.units[member].is_alive() => self.threat[member] = 0.0,
                Some(Order::Use(Ability::Strike, BOSS)) => self.threat[member] += 14.0,
                Some(Order::Use(Ability::Shoot, BOSS) | Order::Use(Ability::Heal, _)) => self.threat[member] += 10.0,
                Some(Order::Use(Ability::Taunt, BOSS)) => {
                    self.threat[member] = highest + 60.0;
                    self.target = member;
                }
                _ => {}
            }
        }
        let Some(rival) = least(fight.living(PARTY), |member| -self.threat[member]) else { return };
        if !fight.units[self.target].is_alive() || self.threat[rival] > self.design.pull * self.threat[self.target] {
            self.target = rival;
        }
    }

    fn command_boss(&mut self, fight: &Fight) -> Option<Order> {
        let order = self.change_phase(fight).or_else(|| self.use_special(fight));
        if matches!(order, Some(Order::Use(ability, _)) if Some(ability) == self.design.forgets_threat_after) {
            self.threat = [0.0; PARTY.end];
        }
        order.or(Some(close_in(fight, BOSS, Ability::Swing, self.target)))
    }

    /// Each new phase opens with the doom of one archer.
    fn change_phase(&mut self, fight: &Fight) -> Option<Order> {
        if fight.health_share(BOSS) > *self.design.thresholds.get(self.phase)? {
            return None;
        }
        self.begin_phase(self.phase + 1, fight.now);
        Some(Order::Use(Ability::Doom, self.dice.pick(fight.living(ARCHERS))?))
    }

    fn use_special(&mut self, fight: &Fight) -> Option<Order> {
        if fight.now < self.pause_ends_at {
            return None;
        }
        let index = self.due_special(fight.now)?;
        let special = self.design.specials[index];
        let target = match special.ability {
            Ability::Crush => self.target,
            Ability::Nova | Ability::Summon => BOSS,
            _ => self.pick_victim(fight, special.victim)?,
        };
        if !fight.can_use(BOSS, special.ability, target) {
            return None;
        }
        let jitter = self.dice.between(0, self.design.jitter);
        let lands_at = fight.now + special.ability.spec().cast_steps;
        self.cursor = index + 1;
        if let Schedule::Timers = self.design.schedule {
            self.due_at[index] = fight.now + special.period + jitter;
            self.pause_ends_at = lands_at + 2;
        } else {
            self.due_at[index] = fight.now + special.period * 3 / 4;
            self.pause_ends_at = lands_at + self.design.pause + jitter - 3;
        }
        Some(Order::Use(special.ability, target))
    }

    fn due_special(&mut self, now: u32) -> Option<usize> {
        let is_in_phase = |&index: &usize| {
            let special = self.design.specials[index];
            (special.first_phase..=special.last_phase).contains(&self.phase)
        };
        let is_due = |&index: &usize| self.due_at[index] <= now;
        let mut due = (0..SPECIALS.len()).filter(is_in_phase).filter(is_due);
        match self.design.schedule {
            Schedule::Timers => due.next(),
            Schedule::Lottery => self.dice.pick(due),
            Schedule::Rotation => (self.cursor..SPECIALS.len()).chain(0..self.cursor).find(is_in_phase).filter(is_due),
        }
    }

    fn pick_victim(&mut self, fight: &Fight, rule: Victim) -> Option<usize> {
        let living = fight.living(PARTY);
        let preferred = match rule {
            Victim::NotTheTank => self.dice.pick(living.clone().filter(|&member| member != self.target)),
            Victim::NotTheLastOne => self.dice.pick(living.clone().filter(|&member| member != self.last_victim)),
            Victim::MostlyFarthest if self.dice.chance(2.0 / 3.0) => {
                least(living.clone(), |member| -fight.distance(BOSS, member))
            }
            Victim::MostlyFarthest | Victim::Anyone => None,
        };
        self.last_victim = preferred.or_else(|| self.dice.pick(living))?;
        Some(self.last_victim)
    }

    fn command_imp(&mut self, fight: &Fight, unit: usize) -> Option<Order> {
        if !fight.units[unit].is_alive() {
            self.imps[unit] = None;
            return None;
        }
        let newborn = Imp { wakes_at: fight.now + self.design.imp_delay, prey: HEALER, reconsiders_at: 0 };
        let mut imp = self.imps[unit].unwrap_or(newborn);
        if fight.units[TANK].began == Some(Order::Use(Ability::Taunt, unit)) {
            imp.prey = TANK;
            imp.reconsiders_at = fight.now + self.design.imp_patience;
        }
        if fight.now >= imp.reconsiders_at || !fight.units[imp.prey].is_alive() {
            imp.prey = self.pick_prey(fight, unit)?;
            imp.reconsiders_at = fight.now + self.design.imp_patience;
        }
        self.imps[unit] = Some(imp);
        (fight.now >= imp.wakes_at).then(|| close_in(fight, unit, Ability::Bite, imp.prey))
    }

    fn pick_prey(&mut self, fight: &Fight, imp: usize) -> Option<usize> {
        let living = fight.living(PARTY);
        match self.design.prey {
            Prey::Healer if fight.units[HEALER].is_alive() => Some(HEALER),
            Prey::Healer | Prey::Random => self.dice.pick(living),
            Prey::Nearest => least(living, |member| fight.distance(imp, member)),
            Prey::Weakest => least(living, |member| fight.units[member].health),
        }
    }
}

/// Attacks the target, or walks up to it.
fn close_in(fight: &Fight, unit: usize, attack: Ability, target: usize) -> Order {
    if fight.can_use(unit, attack, target) {
        return Order::Use(attack, target);
    }
    Order::Move(fight.units[target].place.toward(fight.units[unit].place, 1.0))
}
