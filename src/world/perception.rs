//! A frame as one agent sees it.

use crate::world::{AgentId, Among, Column, FrameData, Point, RosterData, Status, Value};

#[derive(Clone, Copy)]
pub(crate) struct Perception<'a> {
    pub roster: &'a RosterData,
    pub state: &'a FrameData,
    pub me: AgentId,
    pub target: Option<AgentId>,
    /// Whether a dead agent reads as nobody, whatever values the host still gives it.
    pub forget_dead: bool,
}

impl<'a> Perception<'a> {
    #[inline]
    pub fn new(roster: &'a RosterData, state: &'a FrameData, me: AgentId, target: Option<AgentId>) -> Self {
        Self { roster, state, me, target, forget_dead: false }
    }

    #[inline]
    pub fn world(&self, column: Column) -> Value {
        self.read(0, column)
    }

    #[inline]
    pub fn can_read(&self, agent: AgentId) -> bool {
        let status = self.state.status(agent);
        status.is_active() | (status == Status::Dead && !self.forget_dead)
    }

    #[inline(always)]
    pub fn value(&self, agent: AgentId, column: Column) -> Value {
        if self.can_read(agent) { self.read(self.roster.layout.row(agent), column) } else { Value::UNSEEN }
    }

    #[inline]
    fn read(&self, row: usize, column: Column) -> Value {
        Value::read(&self.state.values[row + usize::from(column.offset)..][..usize::from(column.width)])
    }

    #[inline(always)]
    pub fn position(&self, agent: AgentId) -> Option<Point> {
        self.value(agent, self.roster.layout.place).seen()
    }

    #[inline]
    pub fn squared_distance(&self, agent: AgentId) -> Option<f32> {
        Some(Value::squared_distance(self.position(self.me)?, self.position(agent)?))
    }

    /// The living agents in sight that belong to a group.
    #[inline]
    pub fn active(&self, among: Among) -> impl Iterator<Item = AgentId> + Clone {
        let candidates = self.roster.candidates(self.me, among).iter().copied();
        candidates
            .filter(move |&agent| self.state.status(agent).is_active() && (agent != self.me || among == Among::Team))
    }

    #[inline]
    pub fn can_aim_at(&self, target: AgentId, range: f32) -> bool {
        let in_range = || self.squared_distance(target).is_some_and(|squared| squared <= range * range);
        !self.state.is_blocked(self.me, target) && (range == f32::INFINITY || in_range())
    }

    /// Whether `other` belongs to a group, from this agent's point of view.
    #[inline]
    pub fn is_among(&self, other: AgentId, among: Among) -> bool {
        self.roster.is_among(self.me, other, among)
    }
}
