//! Whether an enemy is in a kind of situation that the view never showed.

use super::context::Context;
use super::group::Group;
use crate::opponent::Novelty;
use crate::world::{AgentId, Among};

/// The extremes of what was seen at a group's decisions.
#[derive(Clone, Debug, Default)]
pub(super) struct SeenRanges {
    pub decisions: usize,
    /// Those at which hostilities had begun and its focus was out of reach.
    out_of_reach: usize,
    /// Those of them at which it gave no order.
    idle_out_of_reach: usize,
    /// The most steps that one of them let pass in a row, once hostilities had begun.
    longest_wait: u32,
    least_health: Option<f32>,
    most_health: f32,
    farthest_enemy: f32,
    fewest_allies: Option<usize>,
    latest_step: u32,
}

/// With fewer decisions than this, what is done about a target out of reach counts as never seen.
const FEW: usize = 4;

pub(super) fn is_out_of_reach(group: &Group, context: &Context<'_>, focus: Option<AgentId>) -> bool {
    context.history.hostile && group.attack().zip(focus).is_some_and(|(attack, focus)| !attack.reaches(context, focus))
}

fn waited(context: &Context<'_>) -> u32 {
    context.history.agents[context.me.index()].waited
}

fn enemy_distance(context: &Context<'_>) -> f32 {
    context.nearest(Among::Enemies).and_then(|enemy| context.distance_to(enemy)).unwrap_or(0.0)
}

impl SeenRanges {
    pub fn add(&mut self, context: &Context<'_>, is_out_of_reach: bool, is_idle: bool) {
        self.idle_out_of_reach += usize::from(is_out_of_reach && is_idle);
        self.decisions += 1;
        if is_idle && context.history.hostile {
            self.longest_wait = self.longest_wait.max(waited(context) + 1);
        }
        self.out_of_reach += usize::from(is_out_of_reach);
        if let Some(health) = context.own().health {
            self.least_health = Some(self.least_health.map_or(health, |least| least.min(health)));
            self.most_health = self.most_health.max(health);
        }
        self.farthest_enemy = self.farthest_enemy.max(enemy_distance(context));
        let allies = context.count(Among::Allies);
        self.fewest_allies = Some(self.fewest_allies.map_or(allies, |fewest| fewest.min(allies)));
        self.latest_step = self.latest_step.max(context.tracker.now);
    }

    /// Whether it was seen to leave a focus out of reach alone.
    pub fn idles_out_of_reach(&self) -> bool {
        self.idle_out_of_reach >= FEW.max(self.out_of_reach / 50)
    }

    /// Whether it has stood about for much longer than any was seen to.
    pub fn is_overdue(&self, context: &Context<'_>) -> bool {
        context.history.hostile && waited(context) >= self.longest_wait.saturating_mul(2)
    }

    pub fn knows_out_of_reach(&self) -> bool {
        self.out_of_reach >= FEW
    }

    /// The most telling way in which a moment lies well outside what was seen.
    pub fn novelty(&self, context: &Context<'_>, is_out_of_reach: bool) -> Option<Novelty> {
        let health = context.own().health.zip(self.least_health);
        if self.decisions == 0 {
            Some(Novelty::Anything)
        } else if is_out_of_reach && !self.knows_out_of_reach() {
            Some(Novelty::TargetOutOfReach)
        } else if enemy_distance(context) > 1.25 * self.farthest_enemy {
            Some(Novelty::NobodyNear)
        } else if health.is_some_and(|(health, least)| health < least - 0.1 * self.most_health) {
            Some(Novelty::LowHealth)
        } else if self.fewest_allies.is_some_and(|fewest| 2 * context.count(Among::Allies) < fewest) {
            Some(Novelty::FewAllies)
        } else {
            (context.tracker.now > self.latest_step + self.latest_step / 4).then_some(Novelty::LongFight)
        }
    }
}
