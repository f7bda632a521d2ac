//! A frame as one agent sees it.

use crate::world::{AgentId, Among, Column, FrameData, History, Point, RosterData, Side, Status, Value};

#[derive(Clone, Copy)]
pub(crate) struct Perception<'a> {
    pub roster: &'a RosterData,
    pub state: &'a FrameData,
    pub me: AgentId,
    pub target: Option<AgentId>,
    /// Without it, times and the targets of others are unseen, and nobody is committed to anything.
    pub history: Option<&'a History>,
    /// Whom [`Subject::Candidate`](super::Subject::Candidate) stands for.
    pub candidate: Option<AgentId>,
}

impl<'a> Perception<'a> {
    #[inline]
    pub fn new(roster: &'a RosterData, state: &'a FrameData, me: AgentId, target: Option<AgentId>) -> Self {
        Self { roster, state, me, target, history: None, candidate: None }
    }

    /// A perception that knows the fight so far. The history has taken in this frame.
    #[inline]
    pub fn with_history(roster: &'a RosterData, state: &'a FrameData, me: AgentId, history: &'a History) -> Self {
        Self { history: Some(history), ..Self::new(roster, state, me, history.target(me)) }
    }

    /// The time since the history was at `step`, rounded so that nine steps of 0.1 s are just 0.9 s.
    pub fn seconds_since(&self, step: u32) -> Option<f32> {
        let seconds = f64::from(self.history?.step.checked_sub(step)?) * f64::from(self.roster.schema.step_seconds());
        Some(((seconds * 1e4).round() / 1e4) as f32)
    }

    #[inline]
    pub fn world(&self, column: Column) -> Value {
        self.read(0, column)
    }

    #[inline]
    pub fn can_read(&self, agent: AgentId) -> bool {
        self.state.status(agent).is_visible()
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

    /// The agents in sight that belong to a group now: the living, unless it is a group of the fallen.
    #[inline]
    pub fn active(&self, among: Among) -> impl Iterator<Item = AgentId> + Clone {
        let sides_change = self.roster.layout.side.is_some();
        let candidates = if sides_change { &self.roster.everyone } else { self.roster.candidates(self.me, among) };
        candidates.iter().copied().filter(move |&agent| {
            self.has_status_of(agent, among)
                && if sides_change { self.is_among(agent, among) } else { agent != self.me || among == Among::Team }
        })
    }

    /// Whether an agent is in sight, and alive or dead as the group's members are.
    #[inline]
    pub fn has_status_of(&self, agent: AgentId, among: Among) -> bool {
        let status = self.state.status(agent);
        if among.is_fallen() { status == Status::Dead } else { status.is_active() }
    }

    #[inline]
    pub fn side(&self, agent: AgentId) -> Side {
        self.roster.side(self.state, agent)
    }

    #[inline]
    pub fn can_aim_at(&self, target: AgentId, range: f32) -> bool {
        let in_range = || self.squared_distance(target).is_some_and(|squared| squared <= range * range);
        !self.state.is_blocked(self.me, target) && (range == f32::INFINITY || in_range())
    }

    /// Whether `other` is on the side of a group now, alive or not.
    #[inline]
    pub fn is_among(&self, other: AgentId, among: Among) -> bool {
        self.side(self.me).counts_among(self.side(other), among) && (other != self.me || among == Among::Team)
    }
}
