//! The raid's mechanics. Lengths are in metres, and times in steps of half a second.

use std::ops::Range;

use crate::kit::{Checksum, Dice, Outcome, Stream, Vec2, least};

pub const STEP_SECONDS: f32 = 0.5;
/// The step at which the boss enrages and the raid is lost.
pub const ENRAGE: u32 = 165;
pub const ARENA: Vec2 = Vec2::new(40.0, 40.0);

pub const TANK: usize = 0;
pub const HEALER: usize = 1;
pub const ARCHERS: Range<usize> = 2..4;
pub const PARTY: Range<usize> = 0..4;
pub const BOSS: usize = 4;
pub const IMPS: Range<usize> = 5..8;
pub const UNITS: usize = 8;
pub const FIRES: usize = 3;

pub const FIRE_RADIUS: f32 = 2.5;
const FIRE_STEPS: u32 = 45;
const FIRE_DAMAGE: f32 = 15.0;
pub const NOVA_RADIUS: f32 = 7.0;
const NOVA_DAMAGE: f32 = 150.0;
const BRACE_STEPS: u32 = 6;
const BRACED_SHARE: f32 = 0.25;
/// The share of a weapon's damage that passes the tank's armour. Spells ignore armour.
const ARMOURED_SHARE: f32 = 0.5;
const IMPS_A_SUMMONS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Tank,
    Healer,
    Archer,
    Boss,
    Imp,
}

impl Role {
    pub const fn of(unit: usize) -> Self {
        match unit {
            TANK => Self::Tank,
            HEALER => Self::Healer,
            BOSS => Self::Boss,
            _ if unit < BOSS => Self::Archer,
            _ => Self::Imp,
        }
    }

    pub const fn full_health(self) -> f32 {
        match self {
            Self::Tank => 200.0,
            Self::Healer | Self::Archer => 100.0,
            Self::Boss => 3000.0,
            Self::Imp => 50.0,
        }
    }

    pub const fn speed(self) -> f32 {
        match self {
            Self::Tank | Self::Healer | Self::Archer => 1.6,
            Self::Boss | Self::Imp => 1.8,
        }
    }

    pub const fn abilities(self) -> &'static [Ability] {
        use Ability::*;
        match self {
            Self::Tank => &[Strike, Taunt, Brace],
            Self::Healer => &[Heal, Revive],
            Self::Archer => &[Shoot],
            Self::Boss => &[Swing, Crush, Bolt, Firefall, Nova, Summon, Doom],
            Self::Imp => &[Bite],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ability {
    Strike,
    /// Does no harm. What an enemy makes of it is up to its brain.
    Taunt,
    /// Softens all damage for a few steps.
    Brace,
    Heal,
    Revive,
    Shoot,
    Swing,
    /// A slow blow that kills or nearly kills a tank who is not braced.
    Crush,
    Bolt,
    /// Sets the ground under its victim on fire.
    Firefall,
    /// Hurts everyone near the boss.
    Nova,
    /// Brings imps in from the edge of the arena.
    Summon,
    /// Kills its victim outright.
    Doom,
    Bite,
}

/// Whom an ability can be used on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Caster,
    Foe,
    Friend,
    FallenFriend,
}

#[derive(Clone, Copy, Debug)]
pub struct Spec {
    pub target: Target,
    /// Checked when the cast begins.
    pub range: f32,
    /// A cast of one step lands in the step that it begins. No cast can be broken off.
    pub cast_steps: u32,
    /// The enemies have none: how often they use an ability is up to their brain.
    pub cooldown: u32,
}

impl Ability {
    pub const COUNT: usize = Self::Bite as usize + 1;

    pub const fn spec(self) -> Spec {
        match self {
            Self::Strike => Spec { target: Target::Foe, range: 3.0, cast_steps: 1, cooldown: 0 },
            Self::Taunt => Spec { target: Target::Foe, range: 20.0, cast_steps: 1, cooldown: 12 },
            Self::Brace => Spec { target: Target::Caster, range: 0.0, cast_steps: 1, cooldown: 14 },
            Self::Heal => Spec { target: Target::Friend, range: 18.0, cast_steps: 2, cooldown: 0 },
            Self::Revive => Spec { target: Target::FallenFriend, range: 18.0, cast_steps: 4, cooldown: 30 },
            Self::Shoot => Spec { target: Target::Foe, range: 15.0, cast_steps: 1, cooldown: 0 },
            Self::Swing => Spec { target: Target::Foe, range: 3.0, cast_steps: 2, cooldown: 0 },
            Self::Crush => Spec { target: Target::Foe, range: 3.0, cast_steps: 4, cooldown: 0 },
            Self::Bolt | Self::Firefall => Spec { target: Target::Foe, range: 60.0, cast_steps: 2, cooldown: 0 },
            Self::Nova => Spec { target: Target::Caster, range: 0.0, cast_steps: 6, cooldown: 0 },
            Self::Summon => Spec { target: Target::Caster, range: 0.0, cast_steps: 3, cooldown: 0 },
            Self::Doom => Spec { target: Target::Foe, range: 60.0, cast_steps: 6, cooldown: 0 },
            Self::Bite => Spec { target: Target::Foe, range: 2.0, cast_steps: 2, cooldown: 0 },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    /// One step toward a place.
    Move(Vec2),
    Use(Ability, usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Cast {
    pub ability: Ability,
    target: usize,
    steps_left: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Unit {
    pub place: Vec2,
    /// An imp that has not been summoned has none.
    pub health: f32,
    pub cast: Option<Cast>,
    /// The order that it took up in the last step.
    pub began: Option<Order>,
    /// Whether it has been in the fight at all.
    pub has_entered: bool,
    /// Whether it may never enter.
    pub is_barred: bool,
    ready_at: [u32; Ability::COUNT],
    braced_until: u32,
}

impl Unit {
    fn entering(role: Role, place: Vec2) -> Self {
        Self { place, health: role.full_health(), has_entered: true, ..Self::default() }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    pub fn is_free(&self) -> bool {
        self.is_alive() && self.cast.is_none()
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Fire {
    pub place: Vec2,
    pub steps_left: u32,
}

#[derive(Clone, Debug)]
pub struct Fight {
    pub units: [Unit; UNITS],
    pub fires: [Fire; FIRES],
    /// Whom the boss last struck with its weapon, and so faces.
    pub faced: Option<usize>,
    pub now: u32,
    dice: Dice,
}

impl Fight {
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed, Stream::Rules);
        let mut units = [Unit::default(); UNITS];
        let places = [(20.0, 14.0), (20.0, 8.0), (15.0, 10.0), (25.0, 10.0), (20.0, 24.0)];
        for (unit, (x, y)) in places.into_iter().enumerate() {
            units[unit] = Unit::entering(Role::of(unit), Vec2::new(x, y) + dice.offset(1.0));
        }
        Self { units, fires: [Fire::default(); FIRES], faced: None, now: 0, dice }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if !self.units[BOSS].is_alive() {
            return Some(Outcome::Won);
        }
        self.living(PARTY).next().is_none().then_some(Outcome::Lost)
    }

    pub fn living(&self, units: Range<usize>) -> impl Iterator<Item = usize> + Clone {
        units.filter(|&unit| self.units[unit].is_alive())
    }

    /// From 0 to 1.
    pub fn health_share(&self, unit: usize) -> f32 {
        self.units[unit].health / Role::of(unit).full_health()
    }

    pub fn distance(&self, from: usize, to: usize) -> f32 {
        self.units[from].place.distance(self.units[to].place)
    }

    pub fn is_ready(&self, unit: usize, ability: Ability) -> bool {
        self.units[unit].ready_at[ability as usize] <= self.now
    }

    pub fn can_use(&self, unit: usize, ability: Ability, target: usize) -> bool {
        let Some(other) = self.units.get(target) else { return false };
        let spec = ability.spec();
        let is_friend = PARTY.contains(&unit) == PARTY.contains(&target);
        let fits = match spec.target {
            Target::Caster => target == unit,
            Target::Foe => !is_friend && other.is_alive(),
            Target::Friend => is_friend && other.is_alive(),
            Target::FallenFriend => is_friend && !other.is_alive(),
        };
        fits && Role::of(unit).abilities().contains(&ability)
            && self.is_ready(unit, ability)
            && self.units[unit].place.is_within(spec.range, other.place)
    }

    pub fn step(&mut self, orders: &[Option<Order>]) {
        // Casts begin before anyone moves, so that all are judged by the places that their casters saw.
        for (unit, order) in orders.iter().enumerate().take(UNITS) {
            self.units[unit].began = order.filter(|&order| self.accept(unit, order));
        }
        for unit in 0..UNITS {
            self.carry_on(unit);
        }
        self.burn();
        self.now += 1;
    }

    fn accept(&mut self, unit: usize, order: Order) -> bool {
        if !self.units[unit].is_free() {
            return false;
        }
        let Order::Use(ability, target) = order else { return true };
        let is_allowed = self.can_use(unit, ability, target);
        if is_allowed {
            self.units[unit].cast = Some(Cast { ability, target, steps_left: ability.spec().cast_steps });
            self.units[unit].ready_at[ability as usize] = self.now + ability.spec().cooldown;
        }
        is_allowed
    }

    fn carry_on(&mut self, unit: usize) {
        let me = &mut self.units[unit];
        if let Some(cast) = &mut me.cast {
            cast.steps_left -= 1;
            if let Some(cast) = me.cast.take_if(|cast| cast.steps_left == 0) {
                self.land(unit, cast);
            }
        } else if let Some(Order::Move(goal)) = me.began.filter(|_| me.is_alive()) {
            me.place = me.place.toward(goal, Role::of(unit).speed()).clamp(Vec2::ZERO, ARENA);
        }
    }

    fn land(&mut self, caster: usize, Cast { ability, target, .. }: Cast) {
        if matches!(ability, Ability::Swing | Ability::Crush) {
            self.faced = Some(target);
        }
        match ability {
            Ability::Strike => self.wound(target, 7.0),
            Ability::Shoot => self.wound(target, 10.0),
            Ability::Swing => self.wound(target, 26.0),
            Ability::Crush => self.wound(target, 360.0),
            Ability::Bite => self.wound(target, 12.0),
            Ability::Bolt => self.hurt(target, 30.0),
            Ability::Doom => self.hurt(target, f32::MAX),
            Ability::Taunt => {}
            Ability::Brace => self.units[caster].braced_until = self.now + BRACE_STEPS,
            Ability::Heal if !self.units[target].is_alive() => {}
            Ability::Heal => self.restore(target, 28.0),
            Ability::Revive => self.restore(target, 0.6 * Role::of(target).full_health()),
            Ability::Firefall => self.kindle(self.units[target].place),
            Ability::Nova => self.hurt_party_within(NOVA_RADIUS, self.units[caster].place, NOVA_DAMAGE),
            Ability::Summon => self.summon(),
        }
    }

    /// A weapon's damage, which varies by a fifth and is softened by armour.
    fn wound(&mut self, unit: usize, damage: f32) {
        let rolled = damage * self.dice.range(0.8, 1.2);
        self.hurt(unit, if unit == TANK { rolled * ARMOURED_SHARE } else { rolled });
    }

    fn hurt(&mut self, unit: usize, damage: f32) {
        let unit = &mut self.units[unit];
        let taken = if self.now < unit.braced_until { damage * BRACED_SHARE } else { damage };
        unit.health = (unit.health - taken).max(0.0);
        if !unit.is_alive() {
            unit.cast = None;
        }
    }

    fn hurt_party_within(&mut self, radius: f32, centre: Vec2, damage: f32) {
        for unit in PARTY {
            if self.units[unit].place.is_within(radius, centre) {
                self.hurt(unit, damage);
            }
        }
    }

    fn restore(&mut self, unit: usize, health: f32) {
        self.units[unit].health = (self.units[unit].health + health).min(Role::of(unit).full_health());
    }

    /// With every fire burning, the oldest goes out.
    fn kindle(&mut self, place: Vec2) {
        let place = (place + self.dice.offset(0.7)).clamp(Vec2::ZERO, ARENA);
        if let Some(oldest) = least(0..FIRES, |fire| self.fires[fire].steps_left as f32) {
            self.fires[oldest] = Fire { place, steps_left: FIRE_STEPS };
        }
    }

    fn burn(&mut self) {
        for fire in 0..FIRES {
            let Fire { place, steps_left } = self.fires[fire];
            // A fire does no harm in the step in which it appears.
            if (1..FIRE_STEPS).contains(&steps_left) {
                self.hurt_party_within(FIRE_RADIUS, place, FIRE_DAMAGE);
            }
            self.fires[fire].steps_left = steps_left.saturating_sub(1);
        }
    }

    fn summon(&mut self) {
        let free = self.units[IMPS].iter_mut().filter(|imp| !imp.is_alive() && !imp.is_barred);
        for imp in free.take(IMPS_A_SUMMONS) {
            let gate = Vec2::new(self.dice.one_of(&[0.0, ARENA.x]), self.dice.range(10.0, 30.0));
            *imp = Unit::entering(Role::Imp, gate);
        }
    }

    pub fn checksum(&self, checksum: &mut Checksum) {
        for unit in &self.units {
            checksum.vec2(unit.place).number(unit.health).word(unit.cast.map_or(0, |cast| cast.steps_left));
        }
        for fire in &self.fires {
            checksum.vec2(fire.place).word(fire.steps_left);
        }
    }
}
