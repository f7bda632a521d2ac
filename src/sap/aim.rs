//! What a SAP does. All that depends on the kind of an aim is here.

use super::hash::point_key;
use crate::error::{Result, ensure, error};
use crate::world::{
    ActionId, ActionKind, AgentId, ClassId, FeatureKind, Order, Owner, Perception, Point, Roster, Subject, Targeting,
    Value, number_words,
};

/// What an [`Action`] is aimed at.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Aim {
    /// Nothing.
    None,
    /// A subject, or for a kind aimed at a point, where the subject stands.
    On(Subject),
    /// A point or a destination.
    Point(Point),
    /// A move of one stride toward a subject.
    Toward(Subject),
    /// A move of one stride away from a subject.
    Away(Subject),
}

impl Aim {
    pub(crate) fn subject(self) -> Option<Subject> {
        match self {
            Self::On(subject) | Self::Toward(subject) | Self::Away(subject) => Some(subject),
            Self::None | Self::Point(_) => None,
        }
    }

    /// The aim with its fixed agent replaced, unless that has no replacement.
    pub(super) fn remap(self, replace: &dyn Fn(AgentId) -> Option<AgentId>) -> Option<Self> {
        Some(match self {
            Self::None | Self::Point(_) => self,
            Self::On(subject) => Self::On(subject.remap(replace)?),
            Self::Toward(subject) => Self::Toward(subject.remap(replace)?),
            Self::Away(subject) => Self::Away(subject.remap(replace)?),
        })
    }

    /// Refuses an aim that does not suit the action kind.
    fn check(self, kind: &ActionKind, owner: Owner, roster: &Roster) -> Result<()> {
        let name = &kind.name;
        match (kind.targeting, self) {
            (Targeting::Agent { among, .. }, Self::On(subject)) => {
                if let (Owner::Agent(me), Subject::Agent(_) | Subject::Me) = (owner, subject) {
                    let target = if let Subject::Agent(target) = subject { target } else { me };
                    let fits = roster.0.is_among(me, target, among);
                    let [me, target] = [me, target].map(|agent| roster.agent_name(agent));
                    ensure!(fits, Invalid, "'{me}' cannot aim '{name}' at '{target}'");
                }
                Ok(())
            }
            (Targeting::Point { .. } | Targeting::Move { .. }, Self::Point(point)) => {
                let space = roster.schema().space()?;
                let is_inside = (0..3).all(|axis| space.allows(axis, point[axis]));
                let (min, max) = space.bounds();
                ensure!(is_inside, Invalid, "the point {point:?} is outside the bounds {min:?} to {max:?}");
                Ok(())
            }
            (Targeting::None, Self::None)
            | (Targeting::Point { .. }, Self::On(_))
            | (Targeting::Move { .. }, Self::Toward(_) | Self::Away(_)) => Ok(()),
            (Targeting::None, _) => Err(error!(Invalid, "'{name}' is aimed at nothing")),
            (Targeting::Agent { .. }, _) => Err(error!(Invalid, "'{name}' is aimed at an agent")),
            (Targeting::Point { .. }, _) => Err(error!(Invalid, "'{name}' is aimed at a point or an agent")),
            (Targeting::Move { .. }, _) => {
                Err(error!(Invalid, "'{name}' goes to a point, or toward or away from an agent"))
            }
        }
    }

    pub(super) fn words(self, kind: &ActionKind, roster: &Roster) -> String {
        let name = &kind.name;
        match self {
            Self::None => name.clone(),
            Self::On(subject) => format!("{name} on {}", subject.words(roster)),
            Self::Toward(subject) => format!("{name} toward {}", subject.words(roster)),
            Self::Away(subject) => format!("{name} away from {}", subject.words(roster)),
            Self::Point(point) => {
                let width = roster.schema().space().map_or(3, FeatureKind::width);
                let preposition = if matches!(kind.targeting, Targeting::Move { .. }) { "to" } else { "at" };
                format!("{name} {preposition} {}", number_words(&point[..width]))
            }
        }
    }

    /// What follows the kind's name in a strategy's hash. Users store hashes, so a key never changes.
    pub(super) fn key(self, targeting: Targeting, roster: &Roster) -> String {
        match self {
            Self::None => String::new(),
            Self::On(subject) => [" on ", &subject.key(roster)].concat(),
            Self::Toward(subject) => [" toward ", &subject.key(roster)].concat(),
            Self::Away(subject) => [" away from ", &subject.key(roster)].concat(),
            Self::Point(point) => {
                let tag = if matches!(targeting, Targeting::Move { .. }) { " to " } else { " at " };
                [tag, &point_key(point, roster)].concat()
            }
        }
    }
}

/// What a SAP does. The library resolves it to an [`Order`](crate::Order) when the SAP fires.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Action {
    /// The action kind, or `None` to give no order.
    pub kind: Option<ActionId>,
    /// What it is aimed at.
    pub aim: Aim,
}

impl Action {
    /// Gives no order: the agent keeps going, or stays idle.
    pub const WAIT: Self = Self { kind: None, aim: Aim::None };

    /// An action of any aim.
    pub const fn new(kind: ActionId, aim: Aim) -> Self {
        Self { kind: Some(kind), aim }
    }

    /// An action aimed at a subject.
    pub fn on(kind: ActionId, subject: impl Into<Subject>) -> Self {
        Self::new(kind, Aim::On(subject.into()))
    }

    /// An action aimed at a point, or a move to it.
    pub fn at(kind: ActionId, point: impl Into<Value>) -> Self {
        Self::new(kind, Aim::Point(point.into().point()))
    }

    /// Refuses an action that its owner, of this class, could not take.
    pub(super) fn check(self, owner: Owner, class: ClassId, roster: &Roster) -> Result<()> {
        let schema = roster.schema();
        self.aim.subject().map_or(Ok(()), |subject| subject.check(schema, roster.slots()))?;
        let Some(id) = self.kind else {
            ensure!(self.aim == Aim::None, Invalid, "waiting is aimed at nothing");
            return Ok(());
        };
        let kind = schema.action(id)?;
        let owner_name = match owner {
            Owner::Agent(agent) => roster.agent_name(agent),
            Owner::Class(class) => roster.class_name(class),
        };
        ensure!(schema.bit(class, id).is_some(), Invalid, "'{owner_name}' has no action kind '{}'", kind.name);
        self.aim.check(kind, owner, roster)
    }
}

impl Perception<'_> {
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
                (self.is_among(target, among) && self.can_aim_at(target, range)).then(|| order.on(target))?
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

    /// A move of `length` toward `other` but not past it, or away if `length` is negative.
    fn stride(&self, order: Order, other: AgentId, length: f32) -> Option<Order> {
        let here = self.position(self.me)?;
        let there = self.position(other)?;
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
