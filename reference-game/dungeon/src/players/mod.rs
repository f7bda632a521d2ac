//! Scripted parties. They see only what a player sees, and work in any scenario.

mod clumsy;
mod competent;

pub use clumsy::Clumsy;
pub use competent::Competent;

use crate::{Action, Class, Fight, Order, Orders, Side, UnitId};

/// Whoever gives the party its orders.
pub trait Player {
    /// Fills in the party's orders for the next step. `orders` arrives empty.
    fn orders(&mut self, fight: &Fight, orders: &mut Orders);
}

/// A function that decides for one ready party member is a player.
impl<F: FnMut(&Fight, UnitId) -> Option<Order>> Player for F {
    fn orders(&mut self, fight: &Fight, orders: &mut Orders) {
        for unit in fight.ready().and(fight.rules().side(Side::Party)).iter() {
            orders[unit.index()] = self(fight, unit);
        }
    }
}

/// Everyone attacks the weakest enemy with all they have. Nobody taunts, heals or hides.
#[derive(Clone, Copy, Debug, Default)]
pub struct AllOut;

impl Player for AllOut {
    fn orders(&mut self, fight: &Fight, orders: &mut Orders) {
        let mut decide = |fight: &Fight, unit: UnitId| {
            let foe = weakest(fight, Side::Enemy)?;
            let class: Class = fight.rules().unit(unit).class;
            let attack = class.attack()?;
            legal(fight, unit, Order::on(Action::Rain, foe)).or_else(|| use_or_approach(fight, unit, attack, foe))
        };
        decide.orders(fight, orders);
    }
}

fn weakest(fight: &Fight, side: Side) -> Option<UnitId> {
    fight.living(side).least(|unit| fight.health_share(unit))
}

fn legal(fight: &Fight, unit: UnitId, order: Order) -> Option<Order> {
    fight.is_legal(unit, order).then_some(order)
}

/// Uses an ability, walks to where it reaches, or waits for its cooldown.
fn use_or_approach(fight: &Fight, unit: UnitId, action: Action, target: UnitId) -> Option<Order> {
    if fight.targets(unit, action).contains(target) {
        legal(fight, unit, Order::on(action, target))
    } else {
        Some(Order::on(Action::Move, target))
    }
}
