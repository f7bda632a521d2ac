//! An escort that hits whatever is nearest, and one that knows whom to kill first. Both see only frames.

use huddle::{AgentId, Frame, Side, Status};

use super::integration::{HEALTH, PLACE, SIDE};
use super::rules::{
    ARCHER, BANDITS, DRUID, HEAL_COOLDOWN, HEAL_RANGE, KNIGHT, Kind, MERCHANT, Order, RANGER, SELLSWORD, SHAMAN, UNITS,
    WOLF, WOLF_COOLDOWN,
};
use crate::kit::{Dice, Stream, Vec3, least};

/// To a player, the sellsword who has turned is one more enemy, after the others.
const TURNCOAT: usize = UNITS;

const fn unit_in(slot: usize) -> usize {
    if slot == TURNCOAT { SELLSWORD } else { slot }
}

/// A living unit, by its slot in the frame or as the [`TURNCOAT`].
#[derive(Clone, Copy)]
struct Figure {
    slot: usize,
    place: Vec3,
    /// In percent.
    health: f32,
}

impl Figure {
    fn read(frame: &Frame, slot: usize) -> Option<Self> {
        let agent = Some(AgentId::new(unit_in(slot)));
        let has_turned = frame.value(agent, SIDE) == Some(Side::Enemy.into());
        let health = frame.value(agent, HEALTH)?.number();
        let place = frame.value(agent, PLACE)?.point().into();
        (health > 0.0 && has_turned == (slot == TURNCOAT)).then_some(Self { slot, place, health })
    }

    fn attack(self) -> Order {
        Order::Attack(unit_in(self.slot))
    }
}

fn figures(frame: &Frame, slots: impl Iterator<Item = usize> + Clone) -> impl Iterator<Item = Figure> + Clone {
    slots.filter_map(|slot| Figure::read(frame, slot))
}

fn ready_guards(frame: &Frame) -> impl Iterator<Item = Figure> {
    figures(frame, KNIGHT..=WOLF).filter(|guard| frame.status(AgentId::new(guard.slot)) == Status::Ready)
}

fn enemies(frame: &Frame) -> impl Iterator<Item = Figure> + Clone {
    figures(frame, BANDITS.start..=TURNCOAT)
}

/// Gives orders now and then: an attack on the nearest enemy, or a stroll near the merchant.
pub struct Clumsy {
    dice: Dice,
    /// The chance, each step, that a guard gets an order.
    attention: f32,
}

impl Clumsy {
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed, Stream::Player);
        Self { attention: dice.range(0.4, 0.8), dice }
    }

    pub fn decide(&mut self, frame: &Frame, orders: &mut [Option<Order>]) {
        for me in ready_guards(frame) {
            if self.dice.chance(self.attention) {
                orders[me.slot] = self.command(frame, me);
            }
        }
    }

    fn command(&mut self, frame: &Frame, me: Figure) -> Option<Order> {
        if me.slot == DRUID && self.dice.chance(0.5) {
            let patient = least(figures(frame, MERCHANT..=DRUID), |friend| friend.health)?;
            return Some(if self.dice.chance(0.2) { Order::Summon } else { Order::Heal(patient.slot) });
        }
        let offset = self.dice.offset(6.0);
        let stroll = Order::Move(Figure::read(frame, MERCHANT)?.place + Vec3::new(offset.x, 0.0, offset.y));
        Some(least(enemies(frame), |enemy| enemy.place.distance(me.place)).map_or(stroll, Figure::attack))
    }
}

/// Kills the shaman first, never strikes a spirit, and keeps the wolf for the fights. It remembers only when the
/// druid's cooldowns end, as her action bar would show.
#[derive(Default)]
pub struct Script {
    now: u32,
    heal_ready_at: u32,
    wolf_ready_at: u32,
}

impl Script {
    pub fn decide(&mut self, frame: &Frame, orders: &mut [Option<Order>]) {
        for me in ready_guards(frame) {
            let spell = if me.slot == DRUID { self.spell(frame, me) } else { None };
            let follow = || Figure::read(frame, MERCHANT).map(|merchant| Order::Move(merchant.place));
            orders[me.slot] = spell.or_else(|| target(frame, me).map(Figure::attack)).or_else(follow);
        }
        self.now += 1;
    }

    fn spell(&mut self, frame: &Frame, me: Figure) -> Option<Order> {
        if self.now >= self.wolf_ready_at && enemies(frame).count() >= 3 {
            self.wolf_ready_at = self.now + WOLF_COOLDOWN;
            return Some(Order::Summon);
        }
        // The sellsword is not worth healing.
        let friends = figures(frame, [MERCHANT, KNIGHT, RANGER, DRUID].into_iter());
        let in_range = friends.filter(|friend| friend.place.distance(me.place) <= HEAL_RANGE);
        let patient = least(in_range, |friend| friend.health).filter(|friend| friend.health < 85.0)?;
        (self.now >= self.heal_ready_at).then(|| {
            self.heal_ready_at = self.now + HEAL_COOLDOWN;
            Order::Heal(patient.slot)
        })
    }
}

fn target(frame: &Frame, me: Figure) -> Option<Figure> {
    let first = |slots: &[usize]| slots.iter().find_map(|&slot| Figure::read(frame, slot));
    let weakest_bandit = || least(figures(frame, BANDITS), |bandit| bandit.health);
    let nearest_bandit = || least(figures(frame, BANDITS), |bandit| bandit.place.distance(me.place));
    match Kind::of(me.slot) {
        Kind::Swordsman => nearest_bandit().or_else(|| first(&[TURNCOAT, SHAMAN])),
        Kind::Wolf => first(&[SHAMAN]).or_else(nearest_bandit).or_else(|| first(&[TURNCOAT])),
        _ => first(&[SHAMAN]).or_else(weakest_bandit).or_else(|| first(&[ARCHER, TURNCOAT])),
    }
}
