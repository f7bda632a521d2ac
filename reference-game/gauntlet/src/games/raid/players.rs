//! A beginners' raid, and one that has read the guide. Both see only frames.

use std::ops::Range;

use huddle::{AgentId, FeatureId, Frame, Status, Value};

use super::integration::{CASTING, FACED, FIRE_SLOTS, HEALTH, PLACE, cast_bar};
use super::rules::{ARENA, Ability, BOSS, FIRE_RADIUS, HEALER, IMPS, NOVA_RADIUS, Order, PARTY, Role, TANK};
use crate::kit::{Dice, Stream, Vec2, least};

/// The frame, as one member of the party reads it.
#[derive(Clone, Copy)]
struct Screen<'a> {
    frame: &'a Frame,
    me: usize,
}

impl Screen<'_> {
    fn value(self, unit: usize, feature: FeatureId) -> Value {
        self.frame.value(Some(AgentId::new(unit)), feature).unwrap_or(Value::UNSEEN)
    }

    fn place(self, unit: usize) -> Vec2 {
        self.value(unit, PLACE).point().into()
    }

    fn health(self, unit: usize) -> f32 {
        self.value(unit, HEALTH).number()
    }

    fn distance(self, unit: usize) -> f32 {
        self.place(self.me).distance(self.place(unit))
    }

    fn is_alive(self, unit: usize) -> bool {
        matches!(self.frame.status(AgentId::new(unit)), Status::Ready | Status::Busy)
    }

    fn living(self, units: Range<usize>) -> impl Iterator<Item = usize> + Clone {
        units.filter(move |&unit| self.is_alive(unit))
    }

    fn boss_casts(self, ability: Ability) -> bool {
        self.value(BOSS, CASTING) == cast_bar(Some(ability)).into()
    }

    fn weakest_member(self) -> Option<usize> {
        least(self.living(PARTY), |member| self.health(member))
    }

    /// Uses an ability, or walks into its range.
    fn use_on(self, ability: Ability, target: usize) -> Order {
        let is_in_range = self.place(self.me).is_within(ability.spec().range, self.place(target));
        if is_in_range { Order::Use(ability, target) } else { Order::Move(self.place(target)) }
    }

    /// How deep a place lies in the fires, and in the nova that is being cast.
    fn danger(self, place: Vec2) -> f32 {
        let depth = |unit, radius: f32| (radius + 0.3 - place.distance(self.place(unit))).max(0.0);
        let fires: f32 = self.living(FIRE_SLOTS).map(|fire| depth(fire, FIRE_RADIUS)).sum();
        fires + if self.boss_casts(Ability::Nova) { 2.0 * depth(BOSS, NOVA_RADIUS) } else { 0.0 }
    }

    /// The safest of eight steps, and of equally safe ones the nearest to `goal`.
    fn safest_step(self, goal: Vec2) -> Option<Order> {
        let compass = [(1., 0.), (1., 1.), (0., 1.), (-1., 1.), (-1., 0.), (-1., -1.), (0., -1.), (1., -1.)];
        let step = |(x, y)| self.place(self.me) + Vec2::new(x, y).unit() * Role::of(self.me).speed();
        let places = compass.map(|direction| step(direction).clamp(Vec2::ZERO, ARENA));
        least(places, |place| 100.0 * self.danger(place) + place.distance(goal)).map(Order::Move)
    }
}

/// The screens of the members who can take an order.
fn ready_members(frame: &Frame) -> impl Iterator<Item = Screen<'_>> {
    PARTY.filter(|&me| frame.status(AgentId::new(me)) == Status::Ready).map(move |me| Screen { frame, me })
}

/// Knows the roles, but is slow to leave a fire, ignores the cast bar, and often the imps and the fallen.
pub struct Clumsy {
    dice: Dice,
    /// The chance, each step, of noticing something that calls for a change.
    alertness: f32,
}

impl Clumsy {
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed, Stream::Player);
        Self { alertness: dice.range(0.2, 0.5), dice }
    }

    pub fn decide(&mut self, frame: &Frame, orders: &mut [Option<Order>]) {
        for screen in ready_members(frame) {
            orders[screen.me] = self.command(screen);
        }
    }

    fn command(&mut self, screen: Screen<'_>) -> Option<Order> {
        let here = screen.place(screen.me);
        if self.dice.chance(0.1) {
            return Some(Order::Move(here + self.dice.offset(3.0)));
        }
        let notices = self.dice.chance(self.alertness);
        let fire = screen.living(FIRE_SLOTS).find(|&fire| screen.distance(fire) <= FIRE_RADIUS);
        if let Some(fire) = fire.filter(|_| notices) {
            return Some(Order::Move(here.away_from(screen.place(fire), 3.0)));
        }
        Some(match screen.me {
            TANK if notices && screen.value(TANK, FACED) == false.into() => Order::Use(Ability::Taunt, BOSS),
            TANK => screen.use_on(Ability::Strike, BOSS),
            HEALER => match PARTY.into_iter().find(|&member| !screen.is_alive(member)) {
                Some(fallen) if notices && self.dice.chance(0.3) => screen.use_on(Ability::Revive, fallen),
                _ => screen.use_on(Ability::Heal, screen.weakest_member()?),
            },
            _ => {
                let imp = screen.living(IMPS).find(|&imp| notices && screen.distance(imp) < 4.0);
                screen.use_on(Ability::Shoot, imp.unwrap_or(BOSS))
            }
        })
    }
}

/// Follows the raid guide. It remembers only when its own cooldowns end, as its action bar would show.
#[derive(Default)]
pub struct Script {
    now: u32,
    ready_at: [u32; Ability::COUNT],
}

impl Script {
    pub fn decide(&mut self, frame: &Frame, orders: &mut [Option<Order>]) {
        for screen in ready_members(frame) {
            orders[screen.me] = self.command(screen);
            if let Some(Order::Use(ability, _)) = orders[screen.me] {
                self.ready_at[ability as usize] = self.now + ability.spec().cooldown;
            }
        }
        self.now += 1;
    }

    fn is_ready(&self, ability: Ability) -> bool {
        self.ready_at[ability as usize] <= self.now
    }

    fn command(&self, screen: Screen<'_>) -> Option<Order> {
        if screen.me == TANK && screen.boss_casts(Ability::Crush) && self.is_ready(Ability::Brace) {
            return Some(Order::Use(Ability::Brace, TANK));
        }
        if screen.danger(screen.place(screen.me)) > 0.0 {
            return screen.safest_step(ARENA * 0.5);
        }
        let order = match screen.me {
            TANK => self.tank(screen),
            HEALER => self.healer(screen)?,
            _ => archer(screen),
        };
        match order {
            Order::Move(goal) => screen.safest_step(goal),
            Order::Use(..) => Some(order),
        }
    }

    fn tank(&self, screen: Screen<'_>) -> Order {
        let has_lost_boss = screen.value(TANK, FACED) == false.into() || screen.distance(BOSS) > 4.0;
        let ability = if has_lost_boss && self.is_ready(Ability::Taunt) { Ability::Taunt } else { Ability::Strike };
        screen.use_on(ability, BOSS)
    }

    fn healer(&self, screen: Screen<'_>) -> Option<Order> {
        let weakest = screen.weakest_member()?;
        let fallen = PARTY.into_iter().find(|&member| !screen.is_alive(member));
        match fallen {
            Some(fallen) if screen.health(weakest) > 45.0 && self.is_ready(Ability::Revive) => {
                Some(screen.use_on(Ability::Revive, fallen))
            }
            _ => (screen.health(weakest) < 90.0).then(|| screen.use_on(Ability::Heal, weakest)),
        }
    }
}

fn archer(screen: Screen<'_>) -> Order {
    let in_range = screen.living(IMPS).filter(|&imp| screen.distance(imp) <= Ability::Shoot.spec().range);
    screen.use_on(Ability::Shoot, least(in_range, |imp| screen.health(imp)).unwrap_or(BOSS))
}
