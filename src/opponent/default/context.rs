//! One enemy's moment: the frame as it sees it, and all that is remembered of the fight.

use super::tracker::{Track, Tracker, When};
use crate::world::{AgentId, Among, ClassId, FeatureId, History, Perception, Point, Rank, Scene, Selector, Value};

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
    pub fn new(scene: Scene<'a>, tracker: &'a Tracker, me: AgentId) -> Self {
        Self { perception: scene.seen_by(me), tracker, history: scene.history, me, is_own_encounter: true }
    }

    #[inline]
    pub fn track(&self, agent: AgentId) -> &'a Track {
        self.tracker.track(agent)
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

    /// An agent's one-number feature.
    #[inline]
    pub fn feature(&self, agent: AgentId, feature: FeatureId) -> Option<f32> {
        self.perception.number(agent, feature)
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

    #[inline]
    pub fn count(&self, among: Among) -> usize {
        self.perception.count_members(&Selector::any(among))
    }

    /// Of the living agents in sight of one class, on any side, that were not there from the start.
    pub fn newest(&self, class: ClassId) -> Option<AgentId> {
        let arrival =
            |agent| Some((self.track(agent).appeared, agent)).filter(|&(step, _)| step > 1 && agent != self.me);
        let latest = match self.perception.muster {
            Some(muster) => muster.members(self.perception.part(Among::Others, Some(class))).filter_map(arrival).max(),
            None => self.members(Among::Others, Some(class)).filter_map(arrival).max(),
        };
        latest.map(|(_, agent)| agent)
    }

    #[inline]
    fn members(&self, among: Among, class: Option<ClassId>) -> impl Iterator<Item = AgentId> {
        self.perception.active(among).filter(move |&agent| class.is_none_or(|class| self.class(agent) == class))
    }

    #[inline]
    pub fn nearest(&self, among: Among) -> Option<AgentId> {
        self.nearest_to(self.own().position, among, None, |_| true)
    }

    /// On any side.
    pub fn nearest_of(&self, class: ClassId) -> Option<AgentId> {
        self.nearest_to(self.own().position, Among::Others, Some(class), |_| true)
    }

    /// The one of a group other than itself that is nearest to a point. Without positions, it is the first.
    #[inline]
    pub fn nearest_to(
        &self,
        point: Option<Point>,
        among: Among,
        class: Option<ClassId>,
        accepted: impl Fn(AgentId) -> bool,
    ) -> Option<AgentId> {
        if let Some((muster, point)) = self.perception.muster.zip(point) {
            let part = self.perception.part(among, class);
            let nearest = muster.nearest(part, point, f32::MAX, |agent| agent != self.me && accepted(agent));
            if nearest.is_some() || !muster.has_unplaced(part) {
                return nearest;
            }
        }
        self.nearest_among(point, self.members(among, class).filter(|&agent| accepted(agent)))
    }

    #[inline]
    pub fn nearest_among(&self, point: Option<Point>, mut agents: impl Iterator<Item = AgentId>) -> Option<AgentId> {
        let Some(point) = point else { return agents.next() };
        let mut nearest = None;
        let mut least = f32::INFINITY;
        for agent in agents {
            let squared = self.track(agent).position.map_or(f32::MAX, |there| Value::squared_distance(point, there));
            if squared < least {
                least = squared;
                nearest = Some(agent);
            }
        }
        nearest
    }

    /// How far the nearest of a group is from a point.
    pub fn gap(&self, among: Among, point: Point) -> Option<f32> {
        Some(distance(self.track(self.nearest_to(Some(point), among, None, |_| true)?).position?, point))
    }

    pub fn centre(&self, among: Among) -> Option<Point> {
        self.perception.middle(&Selector::any(among))
    }

    /// The lowest or the highest value of a feature in a group.
    pub fn extreme(&self, among: Among, rank: fn(FeatureId) -> Rank, feature: FeatureId) -> Option<f32> {
        self.feature(self.perception.resolve(Selector::new(rank(feature), among).into())?, feature)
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
