//! One observation of the game, filled in place by the host.

use serde::{Deserialize, Serialize};

use crate::error::{Result, bytes_of, ensure, error};
use crate::limits;
use crate::world::{ActionId, AgentId, Column, FeatureId, Point, Roster, RosterData, Targeting, UNSEEN, Value};

/// An agent's part in a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// The slot is empty.
    Absent,
    /// Out of the fight. Its features can still be read.
    Dead,
    /// In the fight, but hidden from the party. Whatever else the frame says of it is ignored.
    Unseen,
    /// Doing something that it cannot break off.
    Busy,
    /// Able to take an order. Report an agent whose action can be interrupted as ready.
    Ready,
}

/// Serde for a status within a learner's live state, which keeps it out of the public type's traits.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Status")]
enum SerdeStatus {
    Absent,
    Dead,
    Unseen,
    Busy,
    Ready,
}

impl Status {
    /// Alive and in sight.
    #[inline]
    pub(crate) fn is_active(self) -> bool {
        matches!(self, Self::Busy | Self::Ready)
    }

    /// In sight, alive or not.
    #[inline]
    pub(crate) fn is_visible(self) -> bool {
        !matches!(self, Self::Absent | Self::Unseen)
    }
}

/// A concrete thing for one agent to do. No order means "keep going", or stay idle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Order {
    /// The action kind.
    pub action: ActionId,
    /// Its target. For a kind aimed at a point, the agent whom that point is at, toward or away
    /// from, if any.
    pub target: Option<AgentId>,
    /// The point or destination, for a kind that has one. The host may snap it to its navmesh.
    pub point: Point,
}

impl Order {
    /// An order aimed at nothing.
    #[inline]
    pub const fn new(action: ActionId) -> Self {
        Self { action, target: None, point: [0.0; 3] }
    }

    /// Sets the target.
    #[inline]
    pub const fn on(self, target: AgentId) -> Self {
        Self { target: Some(target), ..self }
    }

    /// Sets the point.
    #[inline]
    pub fn at(self, point: impl Into<Value>) -> Self {
        Self { point: point.into().point(), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct AgentState {
    #[serde(with = "SerdeStatus")]
    pub status: Status,
    /// Bit `i` is the `i`-th action kind of the agent's class.
    pub legal: u64,
    pub began: Option<Order>,
}

impl AgentState {
    pub const ABSENT: Self = Self { status: Status::Absent, legal: u64::MAX, began: None };
}

/// A frame's contents, apart from its roster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FrameData {
    pub values: Vec<f32>,
    pub agents: Vec<AgentState>,
    /// Bit `actor × agents + target` is set where the actor cannot aim at the target.
    pub blocked: Vec<u64>,
}

impl FrameData {
    pub fn new(roster: &Roster) -> Self {
        let agents = roster.slots().len();
        Self {
            values: vec![UNSEEN; roster.0.layout.row(AgentId::new(agents))],
            agents: vec![AgentState::ABSENT; agents],
            blocked: vec![0; (agents * agents).div_ceil(64)],
        }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.values.copy_from_slice(&other.values);
        self.agents.copy_from_slice(&other.agents);
        self.blocked.copy_from_slice(&other.blocked);
    }

    #[inline]
    pub fn status(&self, agent: AgentId) -> Status {
        self.agents[agent.index()].status
    }

    #[inline]
    pub fn is_blocked(&self, actor: AgentId, target: AgentId) -> bool {
        let bit = actor.index() * self.agents.len() + target.index();
        self.blocked[bit / 64] >> (bit % 64) & 1 == 1
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.values) + bytes_of(&self.agents) + bytes_of(&self.blocked)
    }
}

/// The first misuse of a setter, kept until the frame is used so that filling in needs no `?`.
#[derive(Clone, Copy, Debug)]
enum Fault {
    Agent(AgentId),
    Feature(Option<AgentId>, FeatureId),
    Width(Option<AgentId>, FeatureId),
    Action(AgentId, ActionId),
    Point(AgentId),
}

/// What the party can see at one step. Nothing in it allocates after [`new`](Self::new).
///
/// A cleared frame has every agent absent and every value unseen. A setter given a wrong id, or
/// a value with too many numbers, does nothing, and whichever call then uses the frame fails and names it.
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tutorial/doctests.rs"));
/// # fn main() -> Result<()> {
/// let mut frame = Frame::new(&roster()?);
/// frame.agent(ANN, Status::Ready).set(PLACE, [6.0, 10.0]).set(HEALTH, 80.0).legal(THROW, false);
/// frame.agent(OGRE, Status::Busy).set(PLACE, [7.0, 10.0]).began(Order::new(CLUB).on(ANN));
/// assert_eq!(frame.value(Some(ANN), HEALTH), Some(80.0.into()));
/// assert_eq!(frame.value(Some(OGRE), HEALTH), None);
/// assert_eq!(frame.status(BOB), Status::Absent);
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Frame {
    pub(crate) roster: Roster,
    pub(crate) state: FrameData,
    pub(crate) fitness: f32,
    pub(crate) over: bool,
    /// Whether the host has had the chance to write where no feature is.
    pub(crate) has_written_padding: bool,
    /// Where writes go for an agent that the roster does not have.
    nobody: AgentState,
    fault: Option<Fault>,
}

impl Frame {
    /// A cleared frame.
    pub fn new(roster: &Roster) -> Self {
        let state = FrameData::new(roster);
        Self {
            roster: roster.clone(),
            state,
            fitness: 0.0,
            over: false,
            has_written_padding: false,
            nobody: AgentState::ABSENT,
            fault: None,
        }
    }

    /// Makes every agent absent and every value unseen.
    #[inline]
    pub fn clear(&mut self) {
        self.state.values.fill(UNSEEN);
        self.state.agents.fill(AgentState::ABSENT);
        self.state.blocked.fill(0);
        self.fitness = 0.0;
        self.over = false;
        self.has_written_padding = false;
        self.fault = None;
    }

    /// Sets an agent's status, and returns a writer for the rest of what is seen of it.
    #[inline]
    pub fn agent(&mut self, agent: AgentId, status: Status) -> AgentWriter<'_> {
        let Self { roster: Roster(roster), state: FrameData { values, agents, blocked }, nobody, fault, .. } = self;
        let (state, columns, values) = match agents.get_mut(agent.index()) {
            Some(state) => {
                let columns = roster.layout.of_class(roster.slots[agent.index()].class);
                (state, columns, &mut values[roster.layout.row(agent)..])
            }
            None => {
                refuse(fault, Fault::Agent(agent));
                (nobody, &[][..], &mut [][..])
            }
        };
        state.status = status;
        AgentWriter { roster, agent, state, columns, values, blocked, fault }
    }

    /// Sets a feature of the world.
    #[inline]
    pub fn set_world(&mut self, feature: FeatureId, value: impl Into<Value>) {
        match self.roster.value_index(None, feature) {
            Some(start) => {
                let width = usize::from(self.roster.0.layout.columns[feature.index()].width);
                store(
                    value.into(),
                    &mut self.state.values[start..start + width],
                    &mut self.fault,
                    Fault::Width(None, feature),
                );
            }
            None => refuse(&mut self.fault, Fault::Feature(None, feature)),
        }
    }

    /// Reports the host's own fitness of the fight so far, for [`Fitness::Host`](crate::Fitness).
    #[inline]
    pub fn set_fitness(&mut self, fitness: f32) {
        self.fitness = fitness;
    }

    /// Says that the fight has ended by the game's own rules, which ends a rollout.
    #[inline]
    pub fn set_over(&mut self) {
        self.over = true;
    }

    /// Every number of the frame, for a host that fills it in bulk. [`Roster::value_index`] gives
    /// the places, and [`UNSEEN`] marks what is not seen. A finite number at any other place is ignored.
    #[inline]
    pub fn values_mut(&mut self) -> &mut [f32] {
        self.has_written_padding = !self.roster.0.padding.is_empty();
        &mut self.state.values
    }

    #[inline]
    pub(crate) fn blank_padding(&mut self) {
        if std::mem::take(&mut self.has_written_padding) {
            self.roster.0.blank_padding(&mut self.state.values);
        }
    }

    /// The roster.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// An agent's status. An id outside the roster is absent.
    pub fn status(&self, agent: AgentId) -> Status {
        self.state.agents.get(agent.index()).map_or(Status::Absent, |state| state.status)
    }

    /// An agent's feature, or with `None` the world's, if it is seen.
    pub fn value(&self, agent: Option<AgentId>, feature: FeatureId) -> Option<Value> {
        let start = self.roster.value_index(agent, feature)?;
        let width = usize::from(self.roster.0.layout.columns[feature.index()].width);
        let value = Value::read(&self.state.values[start..start + width]);
        (value.is_seen() && agent.is_none_or(|agent| self.status(agent).is_visible())).then_some(value)
    }

    /// The order that an agent was seen to begin in the step that led to this frame.
    pub fn began(&self, agent: AgentId) -> Option<Order> {
        self.state.agents.get(agent.index()).filter(|state| state.status.is_visible())?.began
    }

    /// Refuses a frame of another roster, or one that the host filled in wrongly.
    #[inline]
    pub(crate) fn check(&self, roster: &Roster) -> Result<()> {
        roster.check_same_slots(&self.roster, "the frame")?;
        // No early exit, so that the loop vectorises.
        let sound = self.state.values.iter().fold(is_finite(self.fitness), |all, &number| all & is_usable(number));
        if sound && self.fault.is_none() { Ok(()) } else { self.diagnose() }
    }

    /// Refuses a frame whose setters were misused, whatever its values.
    #[cfg(feature = "ffi")]
    #[inline]
    pub(crate) fn check_setters(&self) -> Result<()> {
        if self.fault.is_none() { Ok(()) } else { self.diagnose() }
    }

    #[cold]
    fn diagnose(&self) -> Result<()> {
        let roster = &self.roster;
        let schema = roster.schema();
        let name = |agent: Option<AgentId>| match agent {
            Some(agent) => format!("'{}'", roster.slots()[agent.index()].name),
            None => "the world".to_owned(),
        };
        let misuse = || -> Result<()> {
            match self.fault {
                None => Ok(()),
                Some(Fault::Point(agent)) => {
                    Err(error!(Host, "{} began an order at a point that is not finite", name(Some(agent))))
                }
                Some(Fault::Agent(agent)) => roster.slot(agent).map(drop),
                Some(Fault::Feature(agent, feature)) => {
                    Err(error!(Host, "{} has no feature '{}'", name(agent), schema.feature(feature)?.name))
                }
                Some(Fault::Width(agent, feature)) => {
                    Err(error!(Host, "the '{}' of {} has too many numbers", schema.feature(feature)?.name, name(agent)))
                }
                Some(Fault::Action(agent, action)) => {
                    Err(error!(Host, "{} has no action kind '{}'", name(Some(agent)), schema.action(action)?.name))
                }
            }
        };
        misuse().map_err(|error| error!(Host, "the frame is wrong: {error}"))?;
        for (agent, feature, cell) in roster.cells() {
            if let Some(number) = self.state.values[cell].iter().find(|&&number| !is_usable(number)) {
                let feature = &schema.features()[feature.index()].name;
                return Err(error!(Host, "the frame gives {} the '{feature}' {number}", name(agent)));
            }
        }
        ensure!(is_finite(self.fitness), Host, "the frame gives the fitness {}", self.fitness);
        Err(error!(Host, "the frame has an unusable number at a place that belongs to no feature"))
    }
}

#[inline]
fn is_finite(number: f32) -> bool {
    number.abs() <= limits::MAGNITUDE
}

#[inline]
fn is_usable(number: f32) -> bool {
    is_finite(number) | (number == UNSEEN)
}

#[inline(always)]
fn store(value: Value, numbers: &mut [f32], first: &mut Option<Fault>, fault: Fault) {
    // By width, so that the test is compiled out wherever the value's own type passes it.
    match numbers.len() {
        1 if value.fits(1) => value.write(&mut numbers[..1]),
        2 if value.fits(2) => value.write(&mut numbers[..2]),
        3 => value.write(numbers),
        _ => refuse(first, fault),
    }
}

#[cold]
fn refuse(first: &mut Option<Fault>, fault: Fault) {
    first.get_or_insert(fault);
}

/// Fills in one agent of a [`Frame`].
#[derive(Debug)]
pub struct AgentWriter<'a> {
    roster: &'a RosterData,
    agent: AgentId,
    state: &'a mut AgentState,
    /// By feature: its place in `values`, of width 0 if the agent lacks it.
    columns: &'a [Column],
    values: &'a mut [f32],
    blocked: &'a mut [u64],
    fault: &'a mut Option<Fault>,
}

impl AgentWriter<'_> {
    /// Sets a feature. One that is not set stays unseen.
    #[inline]
    pub fn set(&mut self, feature: FeatureId, value: impl Into<Value>) -> &mut Self {
        match self.columns.get(feature.index()) {
            Some(&Column { offset, width: width @ 1.. }) => {
                let numbers = &mut self.values[offset.into()..][..width.into()];
                store(value.into(), numbers, self.fault, Fault::Width(Some(self.agent), feature));
            }
            _ => refuse(self.fault, Fault::Feature(Some(self.agent), feature)),
        }
        self
    }

    /// Says whether an action kind is legal now, its target aside. All are, until this says no.
    #[inline]
    pub fn legal(&mut self, action: ActionId, legal: bool) -> &mut Self {
        if let Some(bit) = self.bit(action) {
            self.state.legal = self.state.legal & !(1 << bit) | u64::from(legal) << bit;
        }
        self
    }

    /// Sets all legal kinds at once: bit `i` is the `i`-th action kind that the class lists.
    #[inline]
    pub fn legal_mask(&mut self, mask: u64) -> &mut Self {
        self.state.legal = mask;
        self
    }

    /// Says that the agent cannot aim at `target` now, as when a wall is between them. It can
    /// still move toward or away from it. Only a ready agent's blocks are read.
    #[inline]
    pub fn block(&mut self, target: AgentId) -> &mut Self {
        let agents = self.roster.slots.len();
        if target.index() >= agents {
            refuse(self.fault, Fault::Agent(target));
        } else if self.agent.index() < agents {
            let bit = self.agent.index() * agents + target.index();
            self.blocked[bit / 64] |= 1 << (bit % 64);
        }
        self
    }

    /// Reports the order that the agent was seen to begin in the step that led to this frame.
    /// Leave out one that the game refused. Enemies are modelled from these.
    #[inline]
    pub fn began(&mut self, order: impl Into<Option<Order>>) -> &mut Self {
        let Some(mut order) = order.into().filter(|order| self.bit(order.action).is_some()) else { return self };
        match self.roster.schema.actions()[order.action.index()].targeting {
            Targeting::None => order = Order::new(order.action),
            Targeting::Agent { .. } => order.point = [0.0; 3],
            Targeting::Point { .. } | Targeting::Move { .. } => {}
        }
        match order.target {
            Some(target) if target.index() >= self.roster.slots.len() => refuse(self.fault, Fault::Agent(target)),
            _ if !Value(order.point).is_finite() => refuse(self.fault, Fault::Point(self.agent)),
            _ => self.state.began = Some(order),
        }
        self
    }

    #[inline]
    fn bit(&mut self, action: ActionId) -> Option<u8> {
        let bit = self.roster.schema.bit(self.roster.slots.get(self.agent.index())?.class, action);
        if bit.is_none() {
            refuse(self.fault, Fault::Action(self.agent, action));
        }
        bit
    }
}
