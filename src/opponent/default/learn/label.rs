//! What an order that was seen amounts to, in the model's terms.

use super::ways::{aimed, way_taken};
use crate::opponent::default::context::Context;
use crate::opponent::default::group::{Group, Way};
use crate::opponent::default::tracker::Intent;
use crate::world::{AgentId, Among, Order};

#[derive(Clone, Copy, Default)]
pub(in crate::opponent::default) struct Label {
    /// An index into the group's kinds. `None` for no order, and for a mere change of a standing order's target.
    pub kind: Option<usize>,
    pub way: Option<usize>,
    /// Whom it is shown to be fighting, and the victim that it picked for this action alone.
    pub focus: Option<AgentId>,
    pub victim: Option<AgentId>,
    pub place: Option<u8>,
}

impl Label {
    pub fn of(group: &Group, context: &Context<'_>, order: Option<Order>) -> Self {
        let is_enemy =
            |&agent: &AgentId| context.is_active(agent) && context.perception.is_among(agent, Among::Enemies);
        let standing = group.standing_attack(context);
        let Some(order) = order else { return Self { focus: standing.map(|(_, target)| target), ..Self::default() } };
        if standing.is_some_and(|(attack, _)| attack.action == order.action) {
            return Self { focus: order.target.filter(is_enemy), ..Self::default() };
        }
        let mut kinds = group.kinds.iter().enumerate().filter(|(_, kind)| kind.action == order.action);
        let Some((commonest, kind)) = kinds.clone().next_back() else { return Self::default() };
        let mut label = Self { kind: Some(commonest), ..Self::default() };
        let mut target = order.target;
        if let Some(here) = context.own().position.filter(|_| !kind.ways.is_empty()) {
            let aimed = aimed(context, here, order, &group.anchors);
            let accounts = kinds.by_ref().filter_map(|(index, kind)| Some((index, way_taken(group, kind, &aimed)?)));
            target = None;
            if let Some((index, taken)) = accounts.max_by(|a, b| a.1.log_chance.total_cmp(&b.1.log_chance)) {
                label.kind = Some(index);
                label.way = Some(taken.way);
                target = taken.target;
                if matches!(group.kinds[index].ways[taken.way], Way::KnownPlace) {
                    label.place = group.places.find(order.point);
                }
            }
        }
        if kind.follows_focus() {
            label.focus = target.filter(is_enemy);
        } else {
            label.victim = target;
        }
        label
    }

    /// The agent's intent once it has given the order.
    pub fn intent(&self, group: &Group, context: &Context<'_>) -> Intent {
        let mut intent = context.own().intent;
        intent.focus = self.focus.or(intent.focus);
        if let Some(kind) = self.kind {
            group.begin(context, kind, self.way.unwrap_or(0), &mut intent);
        }
        if let Some(place) = self.place {
            intent.set_out_for(place);
        }
        intent
    }
}
