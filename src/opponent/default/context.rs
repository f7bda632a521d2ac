//! One enemy's moment: the frame as it sees it, and all that is remembered of the fight.

use super::tracker::{Track, Tracker, When};
use crate::world::{AgentId, Among, ClassId, FeatureId, FrameData, History, Perception, Point, RosterData, Value};

#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub perception: Perception<'a>,
    pub tracker: &'a Tracker,
    pub history: &'a History,
    pub me: AgentId,
    /// Whether the fight is of the roster that is modelled, so that its slots mean something.
    pub is_own_encounter: bool,
}

impl<'a> Context<'a> {
    #[inline]
    pub fn new(
        roster: &'a RosterData,
        state: &'a FrameData,
        history: &'a History,
        tracker: &'a Tracker,
        me: AgentId,
    ) -> Self {
        Self {
            perception: Perception::with_history(roster, state, me, history),
            tracker,
            history,
            me,
            is_own_encounter: true,
        }
    }

    #[inline]
    pub fn track(&self, agent: AgentId) -> &'a Track {
        &self.tracker.tracks[agent.index()]
    }

    #[inline]
    pub fn own(&self) -> &'a Track {
        self.track(self.me)
    }

    #[inline]
    pub fn is_active(&self, agent: AgentId) -> bool {
        self.perception.state.status(agent).is_active()
    }

    #[inline]
    pub fn is_blocked(&self, agent: AgentId) -> bool {
        self.perception.state.is_blocked(self.me, agent)
    }

    #[inline]
    pub fn class(&self, agent: AgentId) -> ClassId {
        self.perception.roster.slots[agent.index()].class
    }

    #[inline]
    pub fn steps_since(&self, when: When) -> Option<f32> {
        when.map(|step| self.tracker.now.saturating_sub(step) as f32)
    }

    /// The first number of an agent's feature.
    #[inline]
    pub fn feature(&self, agent: AgentId, feature: FeatureId) -> Option<f32> {
        Some(self.perception.value(agent, self.perception.roster.layout.columns[feature.index()]).seen()?[0])
    }

    #[inline]
    pub fn distance_to(&self, agent: AgentId) -> Option<f32> {
        Some(distance(self.own().position?, self.track(agent).position?))
    }

    #[inline]
    pub fn enemies(&self) -> impl Iterator<Item = AgentId> + Clone {
        self.perception.active(Among::Enemies)
    }

    #[inline]
    pub fn allies(&self) -> impl Iterator<Item = AgentId> + Clone {
        self.perception.active(Among::Allies)
    }

    /// The living agents in sight of one class, on any side.
    pub fn of_class(&self, class: ClassId) -> impl Iterator<Item = AgentId> {
        self.perception.active(Among::Others).filter(move |&agent| self.class(agent) == class)
    }

    /// Of those who were not there from the start.
    pub fn newest(&self, class: ClassId) -> Option<AgentId> {
        let appeared = |agent: &AgentId| self.track(*agent).appeared;
        self.of_class(class).filter(|agent| appeared(agent) > 1).max_by_key(appeared)
    }

    /// In a game without positions, the first.
    #[inline]
    pub fn nearest(&self, mut agents: impl Iterator<Item = AgentId>) -> Option<AgentId> {
        let Some(here) = self.own().position else { return agents.next() };
        let mut nearest = None;
        let mut least = f32::INFINITY;
        for agent in agents {
            let squared = self.track(agent).position.map_or(f32::MAX, |there| Value::squared_distance(here, there));
            if squared < least {
                least = squared;
                nearest = Some(agent);
            }
        }
        nearest
    }

    pub fn centre(&self, agents: impl Iterator<Item = AgentId>) -> Option<Point> {
        let mut sum = [0.0; 3];
        let mut count = 0.0;
        for position in agents.filter_map(|agent| self.track(agent).position) {
            sum = add_scaled(sum, position, 1.0);
            count += 1.0;
        }
        (count > 0.0).then(|| sum.map(|total| total / count))
    }
}

#[inline]
pub(super) fn distance(from: Point, to: Point) -> f32 {
    Value::squared_distance(from, to).sqrt()
}

#[inline]
pub(super) fn add_scaled(point: Point, vector: Point, factor: f32) -> Point {
    std::array::from_fn(|axis| point[axis] + factor * vector[axis])
}
