//! A frame as one agent sees it: who its subjects are, and which actions it can take.

use crate::sap::{Action, Aim};
use crate::world::{
    AgentId, Among, Column, FeatureId, FrameData, Order, Point, Rank, RosterData, Selector, Status, Subject, Targeting,
    UNSEEN, Value,
};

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
    pub fn resolve(&self, subject: Subject) -> Option<AgentId> {
        match subject {
            Subject::Me => Some(self.me),
            Subject::Target => self.target.filter(|&target| self.state.status(target).is_active()),
            Subject::Agent(agent) => Some(agent),
            Subject::Select(selector) => self.select(selector),
        }
    }

    /// What a rank orders agents by: the lowest comes first.
    #[inline]
    pub fn key(&self, rank: Rank, agent: AgentId) -> Option<f32> {
        let number =
            |feature: FeatureId| Some(self.value(agent, self.roster.layout.columns[feature.index()]).seen()?[0]);
        match rank {
            Rank::Nearest => self.squared_distance(agent),
            Rank::Farthest => self.squared_distance(agent).map(|key| -key),
            Rank::Lowest(feature) => number(feature),
            Rank::Highest(feature) => number(feature).map(|key| -key),
        }
    }

    fn select(&self, selector: Selector) -> Option<AgentId> {
        let number = |feature: FeatureId, sign: f32| {
            let column = self.roster.layout.columns[feature.index()];
            move |row: usize, _| match self.state.values[row + usize::from(column.offset)] {
                UNSEEN => f32::INFINITY,
                number => sign * number,
            }
        };
        match selector.rank {
            Rank::Nearest => self.least::<true>(selector, |_, squared| squared),
            Rank::Farthest => self.least::<true>(selector, |_, squared| -squared),
            Rank::Lowest(feature) | Rank::Highest(feature) => {
                let key = number(feature, if matches!(selector.rank, Rank::Lowest(_)) { 1.0 } else { -1.0 });
                if selector.within.is_some() {
                    self.least::<true>(selector, key)
                } else {
                    self.least::<false>(selector, key)
                }
            }
        }
    }

    /// The candidate with the least key, which is given its row and, if `SPATIAL`, its squared
    /// distance. Every agent runs this over every other, so it reads the frame directly.
    #[inline(always)]
    fn least<const SPATIAL: bool>(&self, selector: Selector, key: impl Fn(usize, f32) -> f32) -> Option<AgentId> {
        let (layout, FrameData { values, agents, .. }) = (&self.roster.layout, self.state);
        let here = if SPATIAL { self.position(self.me)? } else { [0.0; 3] };
        let (place, is_flat) = (usize::from(layout.place.offset), layout.place.width == 2);
        // The distance to an unseen place overflows, and so is out of any reach.
        let reach = selector.within.map_or(f32::MAX, |reach| (reach * reach).min(f32::MAX));
        let left_out = (selector.among != Among::Team).then_some(self.me);
        let mut best = (f32::INFINITY, None);
        for &agent in self.roster.candidates(self.me, selector.among) {
            let (row, mut squared) = (layout.row(agent), 0.0);
            if SPATIAL {
                let (x, y) = (values[row + place] - here[0], values[row + place + 1] - here[1]);
                let z = if is_flat { 0.0 } else { values[row + place + 2] - here[2] };
                squared = x * x + y * y + z * z;
            }
            let key = key(row, squared);
            if (key < best.0) & (squared <= reach)
                && agents[agent.index()].status.is_active()
                && Some(agent) != left_out
                && selector.class.is_none_or(|class| class == self.roster.slots[agent.index()].class)
            {
                best = (key, Some(agent));
            }
        }
        best.1
    }

    /// The order that carries out `action`: `None` if it is illegal now, `Some(None)` for waiting.
    pub fn order(&self, action: &Action) -> Option<Option<Order>> {
        let Some(kind) = action.kind else { return Some(None) };
        let schema = &self.roster.schema;
        let bit = schema.bit(self.roster.slots[self.me.index()].class, kind)?;
        if self.state.agents[self.me.index()].legal >> bit & 1 == 0 {
            return None;
        }
        let order = Order::new(kind);
        let living = |subject| self.resolve(subject).filter(|&agent| self.state.status(agent).is_active());
        let within = |point, range: f32| Some(Value::squared_distance(self.position(self.me)?, point) <= range * range);
        let order = match (schema.actions()[kind.index()].targeting, action.aim) {
            (Targeting::None, _) => order,
            (Targeting::Agent { among, range }, Aim::On(subject)) => {
                let target = living(subject)?;
                (self.roster.is_among(self.me, target, among) && self.can_aim_at(target, range))
                    .then(|| order.on(target))?
            }
            (Targeting::Point { range }, Aim::On(subject)) => {
                let target = living(subject).filter(|&target| self.can_aim_at(target, range))?;
                order.on(target).at(self.position(target)?)
            }
            (Targeting::Point { range }, Aim::Point(point)) => within(point, range)?.then(|| order.at(point))?,
            (Targeting::Move { .. }, Aim::Point(point)) => order.at(point),
            (Targeting::Move { stride }, Aim::Toward(subject)) => self.stride(order, living(subject)?, stride)?,
            (Targeting::Move { stride }, Aim::Away(subject)) => self.stride(order, living(subject)?, -stride)?,
            _ => return None,
        };
        Some(Some(order))
    }

    #[inline]
    pub fn can_aim_at(&self, target: AgentId, range: f32) -> bool {
        let in_range = || self.squared_distance(target).is_some_and(|squared| squared <= range * range);
        !self.state.is_blocked(self.me, target) && (range == f32::INFINITY || in_range())
    }

    /// A move of `length` toward `other` but not past it, or away if `length` is negative.
    fn stride(&self, order: Order, other: AgentId, length: f32) -> Option<Order> {
        let (here, there) = (self.position(self.me)?, self.position(other)?);
        let distance = Value::squared_distance(here, there).sqrt();
        if distance < length.abs() * 1e-6 || distance == 0.0 {
            return None;
        }
        let fraction = (length / distance).min(1.0);
        let (min, max) = self.roster.schema.features()[self.roster.layout.position?.index()].kind.bounds();
        let point: Point = std::array::from_fn(|axis| {
            (here[axis] + (there[axis] - here[axis]) * fraction).clamp(min[axis], max[axis])
        });
        Some(order.on(other).at(point))
    }
}
