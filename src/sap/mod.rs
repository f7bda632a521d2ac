//! Situation-action pairs, and strategies made of them.

mod set;
mod situation;
mod strategy;
mod words;

pub(crate) use set::{Choice, SapSet};
pub use situation::Situation;
pub use strategy::{Rule, Strategy};

use crate::error::{Result, ensure, error};
use crate::limits;
use crate::world::{ActionId, Controller, Measure, Owner, Point, Roster, Subject, Targeting, Value};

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
}

/// Who wrote a SAP.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// The player. The learner never alters it.
    Player,
    /// The learner.
    Learned,
}

/// A situation-action pair: in a situation like this, do that.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sap {
    /// The agent whose set it is in, or the class that shares it.
    pub owner: Owner,
    /// When it applies.
    pub situation: Situation,
    /// What it does.
    pub action: Action,
    /// Who wrote it.
    pub origin: Origin,
    /// If set, the SAP fires before any other whenever it is legal and its distance, as a share of
    /// the similarity's total weight, is at most this. From 0 to 1; the player's SAPs only.
    pub guard: Option<f32>,
    /// The player's own words. It changes no decision.
    pub note: String,
}

impl Sap {
    /// A SAP of the player's, with an empty situation.
    pub fn new(owner: impl Into<Owner>, action: Action) -> Self {
        let (owner, situation) = (owner.into(), Situation::new());
        Self { owner, situation, action, origin: Origin::Player, guard: None, note: String::new() }
    }

    /// Sets one fact of the situation.
    pub fn when(mut self, measure: Measure, value: impl Into<Value>) -> Self {
        self.situation.set(measure, value);
        self
    }

    /// Makes the SAP a [guard](field@Self::guard).
    pub fn guard(self, tolerance: f32) -> Self {
        Self { guard: Some(tolerance), ..self }
    }

    pub(crate) fn check(&self, roster: &Roster) -> Result<()> {
        let schema = roster.schema();
        let (class, owner) = match self.owner {
            Owner::Class(class) => (class, &schema.class(class)?.name),
            Owner::Agent(agent) => {
                let slot = roster.slot(agent)?;
                ensure!(
                    slot.controller == Controller::Strategy,
                    Invalid,
                    "'{}' does not follow the strategy",
                    slot.name
                );
                (slot.class, &slot.name)
            }
        };
        self.situation.check(roster)?;
        if let Some(tolerance) = self.guard {
            ensure!(
                (0.0..=1.0).contains(&tolerance),
                Invalid,
                "a guard's tolerance is {tolerance}; it must be from 0 to 1"
            );
            ensure!(self.origin == Origin::Player, Invalid, "only the player's SAPs can be guards");
        }
        ensure!(self.note.len() <= limits::NOTE_BYTES, Limit, "a note has over {} bytes", limits::NOTE_BYTES);
        let Action { kind, aim } = self.action;
        aim.subject().map_or(Ok(()), |subject| subject.check(schema, roster.slots()))?;
        let Some(kind) = kind else {
            ensure!(aim == Aim::None, Invalid, "waiting is aimed at nothing");
            return Ok(());
        };
        let name = &schema.action(kind)?.name;
        ensure!(schema.bit(class, kind).is_some(), Invalid, "'{owner}' has no action kind '{name}'");
        match (schema.action(kind)?.targeting, aim) {
            (Targeting::Agent { among, .. }, Aim::On(subject)) => {
                if let (Owner::Agent(me), Subject::Agent(_) | Subject::Me) = (self.owner, subject) {
                    let target = if let Subject::Agent(target) = subject { target } else { me };
                    let target_name = &roster.slots()[target.index()].name;
                    let fits = roster.0.is_among(me, target, among);
                    ensure!(fits, Invalid, "'{owner}' cannot aim '{name}' at '{target_name}'");
                }
                Ok(())
            }
            (Targeting::Point { .. } | Targeting::Move { .. }, Aim::Point(point)) => {
                let space = schema.space()?;
                let (inside, (min, max)) = ((0..3).all(|axis| space.allows(axis, point[axis])), space.bounds());
                ensure!(inside, Invalid, "the point {point:?} is outside the bounds {min:?} to {max:?}");
                Ok(())
            }
            (Targeting::None, Aim::None)
            | (Targeting::Point { .. }, Aim::On(_))
            | (Targeting::Move { .. }, Aim::Toward(_) | Aim::Away(_)) => Ok(()),
            (Targeting::None, _) => Err(error!(Invalid, "'{name}' is aimed at nothing")),
            (Targeting::Agent { .. }, _) => Err(error!(Invalid, "'{name}' is aimed at an agent")),
            (Targeting::Point { .. }, _) => Err(error!(Invalid, "'{name}' is aimed at a point or an agent")),
            (Targeting::Move { .. }, _) => {
                Err(error!(Invalid, "'{name}' goes to a point, or toward or away from an agent"))
            }
        }
    }
}
