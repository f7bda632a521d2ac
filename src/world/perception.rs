//! A frame as one agent sees it.

use crate::world::{
    AgentId, Among, ClassId, Column, FeatureId, FrameData, History, Muster, Part, Point, RosterData, Side, Status,
    UNSEEN, Value,
};

/// One step of a fight, which the history and the muster have taken in.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub roster: &'a RosterData,
    pub state: &'a FrameData,
    pub history: &'a History,
    pub muster: Option<&'a Muster>,
}

impl<'a> Scene<'a> {
    #[inline]
    pub fn seen_by(self, me: AgentId) -> Perception<'a> {
        Perception { muster: self.muster, ..Perception::with_history(self.roster, self.state, me, self.history) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Perception<'a> {
    pub roster: &'a RosterData,
    pub state: &'a FrameData,
    pub me: AgentId,
    pub target: Option<AgentId>,
    /// Without it, times and the targets of others are unseen, and nobody is committed to anything.
    pub history: Option<&'a History>,
    /// Without it, selectors scan the roster.
    pub muster: Option<&'a Muster>,
    /// The nearest enemy, if it has been [looked up](Self::with_nearest_enemy) for the selectors to share.
    pub nearest_enemy: Option<AgentId>,
    /// Whom [`Subject::Candidate`](super::Subject::Candidate) stands for.
    pub candidate: Option<AgentId>,
}

impl<'a> Perception<'a> {
    #[inline]
    pub fn new(roster: &'a RosterData, state: &'a FrameData, me: AgentId, target: Option<AgentId>) -> Self {
        Self { roster, state, me, target, history: None, muster: None, nearest_enemy: None, candidate: None }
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
        let Column { offset, width } = self.roster.layout.place;
        let start = self.roster.layout.row(agent) + usize::from(offset);
        let number = |axis: usize| self.state.values[start + axis];
        if width == 0 || !self.can_read(agent) {
            return None;
        }
        let [x, y, z] = [number(0), number(1), if width == 3 { number(2) } else { 0.0 }];
        ((x != UNSEEN) & (y != UNSEEN) & (z != UNSEEN)).then_some([x, y, z])
    }

    /// A one-number feature.
    #[inline(always)]
    pub fn number(&self, agent: AgentId, feature: FeatureId) -> Option<f32> {
        let layout = &self.roster.layout;
        let number = self.state.values[layout.row(agent) + usize::from(layout.columns[feature.index()].offset)];
        (self.can_read(agent) & (number != UNSEEN)).then_some(number)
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

    #[inline]
    pub fn part(&self, among: Among, class: Option<ClassId>) -> Part {
        Part { side: self.side(self.me), among, class }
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
