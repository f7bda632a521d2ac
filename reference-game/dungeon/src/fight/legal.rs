//! Which orders a fight accepts.

use super::{Charge, Fight};
use crate::{Action, ActionSet, Order, Point, UnitId, UnitSet};

impl Fight {
    /// A living unit's actions that are off cooldown, busy or not and whatever is in range.
    /// Buff is among them only while one is due.
    #[inline]
    pub fn available(&self, unit: UnitId) -> ActionSet {
        if !self.alive.contains(unit) {
            return ActionSet::default();
        }
        let actions = self.rules.unit(unit).class.actions();
        actions.iter().filter(|&action| self.is_available(unit, action)).collect()
    }

    /// The actions for which some order would be accepted now.
    pub fn usable(&self, unit: UnitId) -> ActionSet {
        if !self.ready().contains(unit) {
            return ActionSet::default();
        }
        let foes = self.foes(unit);
        let has_use =
            |&action: &Action| !action.targets_foe() || foes.iter().any(|foe| self.can_target(unit, action, foe));
        self.available(unit).iter().filter(has_use).collect()
    }

    /// The units on the right side, in range and in sight for an action, cooldown aside.
    pub fn targets(&self, unit: UnitId, action: Action) -> UnitSet {
        if !self.alive.contains(unit) || !self.rules.unit(unit).class.actions().contains(action) {
            return UnitSet::EMPTY;
        }
        self.alive.iter().filter(|&target| self.can_target(unit, action, target)).collect()
    }

    /// Whether the next step would accept an order.
    #[inline]
    pub fn is_legal(&self, unit: UnitId, order: Order) -> bool {
        let Order { action, target, point } = order;
        if !self.ready().contains(unit)
            || !self.rules.unit(unit).class.actions().contains(action)
            || !self.is_available(unit, action)
        {
            return false;
        }
        let is_finite = point.x.is_finite() && point.y.is_finite();
        match (action, target) {
            (Action::Buff, _) => true,
            (_, Some(target)) => self.alive.contains(target) && self.can_target(unit, action, target),
            (Action::Move, None) => is_finite,
            (Action::Rain, None) => is_finite && self.reaches(unit, action, self.rules.arena.snap(point)),
            (_, None) => false,
        }
    }

    /// Whether range or sight is all that is wrong with a ready unit's illegal order.
    pub(super) fn is_only_out_of_reach(&self, unit: UnitId, order: Order) -> bool {
        let Order { action, target, point } = order;
        let has_aim = match target {
            Some(target) => self.alive.contains(target) && self.is_on_right_side(unit, action, target),
            None => action == Action::Rain && point.x.is_finite() && point.y.is_finite(),
        };
        has_aim && self.available(unit).contains(action)
    }

    #[inline]
    fn is_available(&self, id: UnitId, action: Action) -> bool {
        let unit = &self.units[id.index()];
        if action == Action::Buff {
            let threshold = self.rules.unit(id).buff_at.get(usize::from(unit.buffs_used));
            unit.charge == Charge::Plain && threshold.is_some_and(|&health| unit.health <= health)
        } else {
            unit.cooled[action as usize] <= self.tick
        }
    }

    #[inline]
    pub(super) fn can_target(&self, unit: UnitId, action: Action, target: UnitId) -> bool {
        match action {
            Action::Move => unit != target,
            Action::Buff => false,
            _ => self.is_on_right_side(unit, action, target) && self.reaches(unit, action, self.position(target)),
        }
    }

    #[inline]
    fn is_on_right_side(&self, unit: UnitId, action: Action, target: UnitId) -> bool {
        let is_ally = self.rules.side(self.rules.unit(unit).class.side()).contains(target);
        is_ally == action.targets_ally()
    }

    #[inline]
    fn reaches(&self, unit: UnitId, action: Action, point: Point) -> bool {
        let from = self.position(unit);
        from.is_within(self.rules.unit(unit).ability(action).range, point) && self.rules.arena.in_sight(from, point)
    }
}
