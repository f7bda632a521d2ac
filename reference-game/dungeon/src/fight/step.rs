//! One tick of a fight.

use super::{Charge, Colour, Event, Fight};
use crate::{Action, Order, Point, TICKS_PER_SECOND, UnitId, UnitSet};

/// The longest that one move keeps a unit busy.
const STRIDE_TICKS: u32 = 5;
/// The shortest and longest life of a decoy colour.
const DECOY_TICKS: (u32, u32) = (20, 60);

impl Fight {
    /// Advances a tenth of a second. `orders` is indexed by [`UnitId::index`] and may be short.
    ///
    /// Every order is judged on the fight as it stood before the step, and an illegal one is
    /// dropped, or becomes a stride under [`Rules::walk_into_range`](crate::Rules::walk_into_range).
    /// Units then act in file order. A cast that has begun lands wherever its target goes.
    pub fn step(&mut self, orders: &[Option<Order>]) {
        self.event_count = 0;
        self.begun = UnitSet::EMPTY;
        if self.is_over() {
            return;
        }
        for id in self.ready().iter() {
            let Some(&Some(order)) = orders.get(id.index()) else { continue };
            if self.is_legal(id, order) {
                self.begin(id, order);
            } else if self.rules.walk_into_range && self.is_only_out_of_reach(id, order) {
                self.begin(id, Order { action: Action::Move, ..order });
            }
        }
        self.tick += 1;
        for id in self.healing.iter() {
            self.keep_healing(id);
        }
        for id in self.busy.iter() {
            // It may have been killed earlier in this loop.
            if self.busy.contains(id) {
                self.carry_on(id);
            }
        }
        for id in self.coloured.and(self.alive).iter() {
            self.change_decoys(id);
        }
        for id in self.awaited.iter() {
            if self.rules.unit(id).arrives <= self.tick {
                self.awaited.remove(id);
                self.alive.insert(id);
                self.report(Event::Arrived { unit: id });
            }
        }
    }

    fn begin(&mut self, id: UnitId, mut order: Order) {
        match (order.action, order.target) {
            (Action::Buff, _) => (order.target, order.point) = (None, self.position(id)),
            (_, Some(target)) => order.point = self.position(target),
            (_, None) => order.point = self.rules.arena.snap(order.point),
        }
        let (rules, unit) = (self.rules.unit(id), &mut self.units[id.index()]);
        let ability = rules.ability(order.action);
        let length = match order.action {
            Action::Move => {
                unit.corner = self.rules.arena.next_corner(unit.position, order.point);
                STRIDE_TICKS
            }
            Action::Sword if unit.charge == Charge::Blow => rules.ability(Action::Buff).duration,
            _ => ability.cast,
        };
        if order.action != Action::Buff {
            unit.target = order.target;
        }
        unit.cooled[order.action as usize] = self.tick + ability.cooldown;
        (unit.order, unit.began, unit.ends) = (order, self.tick, self.tick + length);
        self.busy.insert(id);
        self.begun.insert(id);
    }

    #[inline]
    fn carry_on(&mut self, id: UnitId) {
        let unit = &self.units[id.index()];
        let (ticks_left, action) = (unit.ends - self.tick, unit.order.action);
        let mut is_done = ticks_left == 0;
        match action {
            Action::Move => is_done |= self.walk(id),
            Action::Rain if ticks_left.is_multiple_of(TICKS_PER_SECOND) => self.rain(id),
            _ if is_done => self.land(id),
            _ => {}
        }
        if is_done {
            self.busy.remove(id);
        }
    }

    /// Returns whether the stride ends early.
    fn walk(&mut self, id: UnitId) -> bool {
        let Order { target, point, .. } = self.units[id.index()].order;
        let goal: Point = target.map_or(point, |target| self.position(target));
        let (arena, rules, unit) = (&self.rules.arena, self.rules.unit(id), &mut self.units[id.index()]);
        if target.is_some() && unit.corner.is_none() {
            unit.corner = arena.next_corner(unit.position, goal);
        }
        let mut metres = rules.speed / TICKS_PER_SECOND as f32;
        // A tick's walk can round a corner or two; the bound also ends a walk that has no way on.
        for _ in 0..3 {
            let next = unit.corner.unwrap_or(goal);
            let distance = unit.position.distance(next);
            if distance > metres {
                unit.position = unit.position.toward(next, metres / distance);
                break;
            }
            unit.position = next;
            if unit.corner.is_none() {
                return true;
            }
            metres -= distance;
            unit.corner = arena.next_corner(next, goal);
        }
        target.is_some_and(|target| {
            !self.alive.contains(target)
                || rules.class.attack().is_some_and(|attack| self.can_target(id, attack, target))
        })
    }

    fn rain(&mut self, id: UnitId) {
        let (centre, rain) = (self.units[id.index()].order.point, *self.rules.unit(id).ability(Action::Rain));
        for foe in self.foes(id).iter() {
            if centre.is_within(rain.radius, self.position(foe)) {
                self.hurt(id, foe, Action::Rain, rain.amount);
            }
        }
    }

    fn land(&mut self, id: UnitId) {
        let unit = &mut self.units[id.index()];
        let Order { action, target, .. } = unit.order;
        match (action, unit.charge) {
            (Action::Buff, _) => {
                unit.charge = Charge::HitThenBlow;
                unit.buffs_used += 1;
            }
            (Action::Sword, Charge::HitThenBlow) => unit.charge = Charge::Blow,
            (Action::Sword, Charge::Blow) => return self.blow(id),
            _ => {}
        }
        let Some(target) = target.filter(|&target| self.alive.contains(target)) else {
            return;
        };
        let ability = *self.rules.unit(id).ability(action);
        match action {
            Action::Heal => self.heal(id, target, action),
            Action::HealOverTime => {
                // A fresh one replaces the old, but keeps its beat, or recasting would lose pulses.
                let patient = &mut self.units[target.index()];
                let early = patient.healing_ticks.next_multiple_of(TICKS_PER_SECOND) - patient.healing_ticks;
                (patient.healer, patient.healing_ticks) = (id, ability.duration - early);
                self.healing.insert(target);
                self.report(Event::HealingBegan { source: id, target });
            }
            _ => self.hurt(id, target, action, ability.amount),
        }
    }

    fn blow(&mut self, id: UnitId) {
        self.units[id.index()].charge = Charge::Plain;
        self.report(Event::Blow { source: id });
        let amount = self.rules.unit(id).ability(Action::Buff).amount;
        for foe in self.foes(id).iter() {
            if self.in_sight(id, foe) {
                self.hurt(id, foe, Action::Sword, amount);
            }
        }
    }

    pub(super) fn foes(&self, id: UnitId) -> UnitSet {
        self.living(self.rules.unit(id).class.side().opposite())
    }

    fn hurt(&mut self, source: UnitId, target: UnitId, action: Action, amount: f32) {
        let luck = 1.0 + self.dice.spread(self.rules.damage_spread);
        let unit = &mut self.units[target.index()];
        let amount = (amount * luck * self.rules.unit(target).damage_taken).min(unit.health);
        unit.health -= amount;
        self.report(Event::Damage { source, target, action, amount });
        if self.health(target) <= 0.0 {
            self.units[target.index()].healing_ticks = 0;
            self.alive.remove(target);
            self.busy.remove(target);
            self.healing.remove(target);
            self.dead.insert(target);
            self.report(Event::Died { unit: target });
        }
    }

    fn heal(&mut self, source: UnitId, target: UnitId, action: Action) {
        let before = self.health(target);
        let after = (before + self.rules.unit(source).ability(action).amount).min(self.rules.unit(target).health);
        self.units[target.index()].health = after;
        self.report(Event::Heal { source, target, action, amount: after - before });
    }

    fn keep_healing(&mut self, id: UnitId) {
        let unit = &mut self.units[id.index()];
        unit.healing_ticks -= 1;
        if unit.healing_ticks == 0 {
            self.healing.remove(id);
        }
        if unit.healing_ticks.is_multiple_of(TICKS_PER_SECOND) {
            let healer = unit.healer;
            self.heal(healer, id, Action::HealOverTime);
        }
    }

    fn change_decoys(&mut self, id: UnitId) {
        let unit = &mut self.units[id.index()];
        let parts = [(&mut unit.decoys.body, Colour::White), (&mut unit.decoys.sword, Colour::Blue)];
        for ((colour, last_choice), due) in parts.into_iter().zip(&mut unit.recolour) {
            if *due <= self.tick {
                *colour = Colour::ALL[self.dice.between(0, last_choice as u32) as usize];
                *due = self.tick + self.dice.between(DECOY_TICKS.0, DECOY_TICKS.1);
            }
        }
    }

    #[inline]
    fn report(&mut self, event: Event) {
        self.events[self.event_count] = event;
        self.event_count += 1;
    }
}
