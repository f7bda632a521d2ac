//! Situation-action pairs, and strategies made of them.

mod aim;
mod hash;
mod set;
mod situation;
mod strategy;
mod words;

pub use aim::{Action, Aim};
pub(crate) use set::{Choice, SapSet};
pub use situation::Situation;
pub use strategy::{Rule, Strategy};

use crate::error::{Result, ensure};
use crate::limits;
use crate::world::{AgentId, Controller, Measure, Owner, Roster, Value};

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
        Self {
            owner: owner.into(),
            situation: Situation::new(),
            action,
            origin: Origin::Player,
            guard: None,
            note: String::new(),
        }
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
        let class = match self.owner {
            Owner::Class(class) => roster.schema().class(class).map(|_| class)?,
            Owner::Agent(agent) => {
                let slot = roster.slot(agent)?;
                let follows = slot.controller == Controller::Strategy;
                ensure!(follows, Invalid, "'{}' does not follow the strategy", slot.name);
                slot.class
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
        self.action.check(self.owner, class, roster)
    }

    /// The SAP with each fixed agent replaced, unless one has no replacement.
    fn remap(&self, replace: &dyn Fn(AgentId) -> Option<AgentId>) -> Option<Self> {
        let mut sap = Self { situation: Situation::new(), ..self.clone() };
        if let Owner::Agent(agent) = self.owner {
            sap.owner = Owner::Agent(replace(agent)?);
        }
        sap.action.aim = self.action.aim.remap(replace)?;
        for &(measure, value) in self.situation.readings() {
            sap.situation.set(measure.remap(replace)?, value);
        }
        Some(sap)
    }
}
