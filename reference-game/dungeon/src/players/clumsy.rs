//! A newcomer at the controls: the source of the failed attempts that a huddle learns from.

use super::{Player, use_or_approach, weakest};
use crate::dice::{Dice, Stream};
use crate::{Action, Class, Fight, Order, Orders, Point, Side, UnitId};

/// The least and most ticks spent on one character.
const ATTENTION: (u32, u32) = (20, 50);
/// The least and most ticks lost in switching to another.
const SWITCH: (u32, u32) = (3, 8);
/// The most ticks lost between two abilities.
const HESITATION: u32 = 4;
/// Metres by which a walk or a Rain can miss its mark.
const WANDER: f32 = 6.0;
const MISAIM: f32 = 3.0;

/// Controls one character at a time, switches every few seconds, reacts slowly, and tries every
/// ability on all sorts of targets. It does not know the boss's tell.
#[derive(Clone, Debug)]
pub struct Clumsy {
    dice: Dice,
    selected: Option<UnitId>,
    /// What the selected character is trying to do; it may have to walk first.
    plan: Option<Order>,
    switches_at: u32,
    acts_at: u32,
}

impl Clumsy {
    /// A player for one fight.
    pub fn new(seed: u64) -> Self {
        Self { dice: Dice::new(seed, Stream::Player), selected: None, plan: None, switches_at: 0, acts_at: 0 }
    }

    fn switch(&mut self, fight: &Fight) {
        let party = fight.living(Side::Party);
        let is_raining = |unit: UnitId| fight.areas().any(|area| area.caster == unit);
        let is_anyone_hurt = party.iter().any(|unit| fight.health_share(unit) < 0.9);
        let class = |unit: UnitId| fight.rules().unit(unit).class;
        let others = party.iter().filter(|&unit| {
            Some(unit) != self.selected && !is_raining(unit) && (is_anyone_hurt || class(unit) != Class::Priest)
        });
        // Even a newcomer mostly sends the warrior in first.
        let opener = party.iter().find(|&unit| class(unit) == Class::Warrior);
        let opener = opener.filter(|_| self.selected.is_none() && self.dice.chance(75));
        self.selected = opener.or(self.dice.pick(others)).or(party.iter().next());
        self.plan = None;
        self.acts_at = fight.tick() + self.dice.between(SWITCH.0, SWITCH.1);
        self.switches_at = self.acts_at + self.dice.between(ATTENTION.0, ATTENTION.1);
    }

    fn think(&mut self, fight: &Fight, unit: UnitId) -> Option<Order> {
        if self.dice.chance(8) {
            let point = self.near(fight.position(unit), WANDER);
            return Some(Order::at(Action::Move, fight.rules().arena().snap(point)));
        }
        let action = self.dice.pick(fight.available(unit).iter().filter(|&action| action != Action::Move))?;
        let target = if !action.targets_ally() {
            self.dice.pick(fight.living(Side::Enemy).iter())
        } else if self.dice.chance(80) {
            weakest(fight, Side::Party)
        } else {
            self.dice.pick(fight.living(Side::Party).iter())
        };
        Some(Order::on(action, target?))
    }

    fn near(&mut self, point: Point, reach: f32) -> Point {
        Point::new(point.x + self.dice.spread(reach), point.y + self.dice.spread(reach))
    }

    fn pursue(&mut self, fight: &Fight, unit: UnitId, plan: Order) -> Option<Order> {
        let Some(target) = plan.target else {
            return (fight.position(unit) != plan.point).then_some(plan);
        };
        let order = use_or_approach(fight, unit, plan.action, target).filter(|&order| fight.is_legal(unit, order))?;
        if order.action == Action::Rain {
            let rain = Order::at(Action::Rain, self.near(fight.position(target), MISAIM));
            return Some(if fight.is_legal(unit, rain) { rain } else { order });
        }
        Some(order)
    }
}

impl Player for Clumsy {
    fn orders(&mut self, fight: &Fight, orders: &mut Orders) {
        let is_gone = !self.selected.is_some_and(|unit| fight.living(Side::Party).contains(unit));
        if is_gone || fight.tick() >= self.switches_at {
            self.switch(fight);
        }
        let Some(unit) = self.selected.filter(|&unit| fight.ready().contains(unit) && fight.tick() >= self.acts_at)
        else {
            return;
        };
        let plan = self.plan.or_else(|| self.think(fight, unit));
        let order = plan.and_then(|plan| self.pursue(fight, unit, plan));
        self.plan = plan.filter(|_| order.is_some_and(|order| order.action == Action::Move));
        if let Some(order) = order.filter(|order| order.action != Action::Move) {
            let cast = fight.rules().unit(unit).ability(order.action).cast;
            self.acts_at = fight.tick() + cast + self.dice.between(1, HESITATION);
        }
        orders[unit.index()] = order;
    }
}
