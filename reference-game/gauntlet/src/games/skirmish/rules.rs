//! The mechanics of a real-time battle on an open field. They carry out anyone's orders and decide nothing.

use crate::kit::{Checksum, Dice, Outcome, Stream, Vec2};

/// The length of a step, in seconds.
pub const STEP: f32 = 0.2;
/// The battle is lost if an enemy still stands after this many steps.
pub const MAX_STEPS: u32 = 250;
/// The field's length from camp to camp, in metres. Its width grows with the armies.
const FIELD_LENGTH: f32 = 56.0;
/// The distance between neighbours in a starting line.
const FILE_SPACING: f32 = 2.0;
/// Units nearer than this push each other apart.
const BODY_WIDTH: f32 = 1.0;
/// In metres a second.
const MISSILE_SPEED: f32 = 10.0;
/// A unit that has not been hurt for this many steps begins to recover.
const RECOVERY_DELAY: u32 = 15;
/// In health a second.
const RECOVERY_RATE: f32 = 4.0;

/// The party has footmen and archers, and the enemy has raiders and slingers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Footman,
    Archer,
    Raider,
    Slinger,
}

pub struct Stats {
    pub health: f32,
    /// In metres a second.
    pub speed: f32,
    /// In metres, between centres.
    pub range: f32,
    /// The mean of a blow, which varies by a fifth either way.
    pub damage: f32,
    /// The steps from one blow to the next.
    pub reload: u32,
}

impl Kind {
    pub const fn stats(self) -> &'static Stats {
        match self {
            Self::Footman => &Stats { health: 120.0, speed: 3.2, range: 1.5, damage: 12.0, reload: 5 },
            Self::Archer => &Stats { health: 50.0, speed: 3.8, range: 9.0, damage: 14.0, reload: 8 },
            Self::Raider => &Stats { health: 140.0, speed: 3.5, range: 1.5, damage: 16.0, reload: 5 },
            Self::Slinger => &Stats { health: 60.0, speed: 3.4, range: 8.0, damage: 15.0, reload: 8 },
        }
    }

    pub const fn is_ranged(self) -> bool {
        matches!(self, Self::Archer | Self::Slinger)
    }

    /// The kind in a slot. The party fills the first `army` slots, and each side's melee units come first.
    pub const fn of_slot(slot: usize, army: usize) -> Self {
        if slot < army / 3 {
            Self::Footman
        } else if slot < army {
            Self::Archer
        } else if slot < army + army / 2 {
            Self::Raider
        } else {
            Self::Slinger
        }
    }
}

/// An order stands until it is done or another replaces it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Move(Vec2),
    /// Chases the unit in this slot, and strikes it whenever it can, until it dies.
    Attack(usize),
    Stop,
}

/// What a unit was seen to do in the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    Standing,
    Walking,
    Chasing { toward: Vec2 },
    Striking { target: usize },
}

#[derive(Clone, Debug)]
pub struct Unit {
    pub kind: Kind,
    pub position: Vec2,
    pub health: f32,
    /// The steps until its weapon is ready.
    pub reloading: u32,
    /// The damage of the missiles that are flying at it.
    pub incoming: f32,
    /// The order that it is carrying out.
    pub command: Command,
    /// The order that it took in the last step.
    pub accepted: Option<Command>,
    pub activity: Activity,
    pub last_attacker: Option<usize>,
    pub is_withdrawn: bool,
    steps_unhurt: u32,
}

impl Unit {
    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    /// From 0 to 1.
    pub fn health_share(&self) -> f32 {
        self.health / self.kind.stats().health
    }
}

/// A blow on its way. A missile follows its target, and is wasted if the target dies first.
#[derive(Clone, Copy, Debug)]
struct Blow {
    attacker: usize,
    target: usize,
    damage: f32,
    position: Vec2,
}

pub struct Battle {
    /// The party, and then the enemy.
    pub units: Vec<Unit>,
    /// The units on each side.
    pub army: usize,
    /// The corner of the field opposite the origin. The party starts at low x.
    pub field: Vec2,
    pub steps: u32,
    blows: Vec<Blow>,
    /// The living, in order of y, so that only neighbours are tested for overlap.
    sweep: Vec<usize>,
    dice: Dice,
}

impl Battle {
    /// Draws both armies up in two ragged lines, the melee units in front.
    pub fn new(army: usize, seed: u64) -> Self {
        let mut battle = Self {
            units: Vec::with_capacity(2 * army),
            army,
            field: Self::field_for(army),
            steps: 0,
            // A missile lands before its thrower has reloaded twice.
            blows: Vec::with_capacity(4 * army),
            sweep: (0..2 * army).collect(),
            dice: Dice::new(seed, Stream::Rules),
        };
        battle.draw_up(Kind::Footman, 18.0);
        battle.draw_up(Kind::Archer, 15.0);
        battle.draw_up(Kind::Raider, 38.0);
        battle.draw_up(Kind::Slinger, 41.0);
        battle
    }

    pub fn field_for(army: usize) -> Vec2 {
        Vec2::new(FIELD_LENGTH, 24.0 + army as f32 * FILE_SPACING * 2.0 / 3.0)
    }

    fn draw_up(&mut self, kind: Kind, x: f32) {
        let count = (0..2 * self.army).filter(|&slot| Kind::of_slot(slot, self.army) == kind).count();
        let middle = self.field.y / 2.0 + self.dice.range(-2.0, 2.0);
        for file in 0..count {
            let y = middle + (file as f32 - (count - 1) as f32 / 2.0) * FILE_SPACING;
            let position = Vec2::new(x + self.dice.range(-1.0, 1.0), y + self.dice.range(-0.4, 0.4));
            self.units.push(Unit {
                kind,
                position,
                health: kind.stats().health,
                reloading: 0,
                incoming: 0.0,
                command: Command::Stop,
                accepted: None,
                activity: Activity::Standing,
                last_attacker: None,
                is_withdrawn: false,
                steps_unhurt: 0,
            });
        }
    }

    pub fn party(&self) -> &[Unit] {
        &self.units[..self.army]
    }

    pub fn enemies(&self) -> &[Unit] {
        &self.units[self.army..]
    }

    /// Takes a unit out of the battle before it begins.
    pub fn withdraw(&mut self, slot: usize) {
        self.units[slot].health = 0.0;
        self.units[slot].is_withdrawn = true;
    }

    pub fn checksum(&self, checksum: &mut Checksum) {
        for unit in &self.units {
            checksum.vec2(unit.position).number(unit.health).word(unit.reloading);
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let is_wiped_out = |side: &[Unit]| !side.iter().any(Unit::is_alive);
        if is_wiped_out(self.party()) {
            Some(Outcome::Lost)
        } else {
            is_wiped_out(self.enemies()).then_some(Outcome::Won)
        }
    }

    /// Plays one step, given each slot's new order, if it has one.
    pub fn step(&mut self, commands: &[Option<Command>]) {
        for (slot, &command) in commands.iter().enumerate() {
            self.accept(slot, command);
            self.choose_activity(slot);
        }
        // Everyone has chosen before anyone moves or is hurt, so that a low slot is no advantage.
        for slot in 0..self.units.len() {
            self.act(slot);
        }
        self.land_blows();
        self.push_apart();
        self.steps += 1;
    }

    fn accept(&mut self, slot: usize, command: Option<Command>) {
        let is_foe = |target: usize| (target < self.army) != (slot < self.army);
        let accepted = command.filter(|_| self.units[slot].is_alive()).and_then(|command| match command {
            Command::Move(point) => Some(Command::Move(self.inside(point))),
            Command::Attack(target) => (is_foe(target) && self.units.get(target)?.is_alive()).then_some(command),
            Command::Stop => Some(command),
        });
        let unit = &mut self.units[slot];
        unit.accepted = accepted;
        unit.command = accepted.unwrap_or(unit.command);
    }

    fn choose_activity(&mut self, slot: usize) {
        let unit = &self.units[slot];
        let activity = match unit.command {
            _ if !unit.is_alive() => Activity::Standing,
            Command::Stop => Activity::Standing,
            Command::Move(_) => Activity::Walking,
            Command::Attack(target) => {
                let victim = &self.units[target];
                let range = unit.kind.stats().range;
                if !victim.is_alive() {
                    self.units[slot].command = Command::Stop;
                    Activity::Standing
                } else if !unit.position.is_within(range, victim.position) {
                    Activity::Chasing { toward: victim.position }
                } else if unit.reloading == 0 {
                    Activity::Striking { target }
                } else {
                    Activity::Standing
                }
            }
        };
        self.units[slot].activity = activity;
    }

    fn act(&mut self, slot: usize) {
        let unit = &mut self.units[slot];
        if !unit.is_alive() {
            return;
        }
        let stats = unit.kind.stats();
        match (unit.activity, unit.command) {
            (Activity::Walking, Command::Move(point)) => {
                unit.position = unit.position.toward(point, stats.speed * STEP);
                if unit.position == point {
                    unit.command = Command::Stop;
                }
            }
            (Activity::Chasing { toward }, _) => unit.position = unit.position.toward(toward, stats.speed * STEP),
            (Activity::Striking { target }, _) => {
                unit.reloading = stats.reload;
                let damage = stats.damage * self.dice.range(0.8, 1.2);
                self.blows.push(Blow { attacker: slot, target, damage, position: unit.position });
            }
            _ => {}
        }
        unit.reloading = unit.reloading.saturating_sub(1);
        unit.incoming = 0.0;
        unit.steps_unhurt += 1;
        if unit.steps_unhurt > RECOVERY_DELAY {
            unit.health = (unit.health + RECOVERY_RATE * STEP).min(stats.health);
        }
    }

    fn land_blows(&mut self) {
        self.blows.retain_mut(|blow| {
            let is_missile = self.units[blow.attacker].kind.is_ranged();
            let victim = &mut self.units[blow.target];
            if !victim.is_alive() {
                return false;
            }
            blow.position = blow.position.toward(victim.position, MISSILE_SPEED * STEP);
            if is_missile && blow.position != victim.position {
                victim.incoming += blow.damage;
                return true;
            }
            victim.health = (victim.health - blow.damage).max(0.0);
            victim.steps_unhurt = 0;
            victim.last_attacker = Some(blow.attacker);
            false
        });
    }

    fn push_apart(&mut self) {
        self.sweep.retain(|&slot| self.units[slot].is_alive());
        // An insertion sort, as the order hardly changes from step to step.
        for sorted in 1..self.sweep.len() {
            let y = |slot: usize| self.units[slot].position.y;
            let mut place = sorted;
            while place > 0 && y(self.sweep[place - 1]) > y(self.sweep[place]) {
                self.sweep.swap(place - 1, place);
                place -= 1;
            }
        }
        for (place, &first) in self.sweep.iter().enumerate() {
            for &second in &self.sweep[place + 1..] {
                let offset = self.units[second].position - self.units[first].position;
                if offset.y >= BODY_WIDTH {
                    break;
                }
                if offset.dot(offset) < BODY_WIDTH * BODY_WIDTH {
                    let gap = offset.length();
                    let direction = if gap > 0.0 { offset * (1.0 / gap) } else { Vec2::new(0.0, 1.0) };
                    let push = direction * ((BODY_WIDTH - gap) / 2.0);
                    self.units[first].position = self.inside(self.units[first].position - push);
                    self.units[second].position = self.inside(self.units[second].position + push);
                }
            }
        }
    }

    fn inside(&self, point: Vec2) -> Vec2 {
        point.clamp(Vec2::ZERO, self.field)
    }
}
