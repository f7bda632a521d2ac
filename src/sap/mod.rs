//! Situation-action pairs, and strategies made of them.

mod aim;
mod attempt;
mod ground;
mod hash;
mod manner;
mod place;
mod prepared;
mod set;
mod situation;
mod strategy;
mod test;
mod words;

pub use aim::{Action, Aim};
pub(crate) use attempt::Obstacle;
pub use manner::{Keep, Manner, Prefer};
pub use place::Place;
pub(crate) use prepared::PreparedSap;
pub use set::Reason;
pub(crate) use set::{Choice, SapSet};
pub use situation::Situation;
pub use strategy::{Rule, Strategy};
pub use test::Test;

use crate::error::{Result, ensure};
use crate::limits;
use crate::world::{Controller, Measure, Owner, Remap, Roster, Subject, Value};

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
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tutorial/doctests.rs"));
/// # fn main() -> Result<()> {
/// let is_near = Measure::distance_to(OGRE).at_most(3.0);
/// let flee = Sap::new(SLINGER, Action::new(WALK, Aim::Away(OGRE.into()))).only_if(is_near);
/// assert_eq!(roster()?.describe_sap(&flee), "walk away from ogre if the distance to ogre is 3 or less");
/// # Ok(()) }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sap {
    /// The agent whose set it is in, or the class that shares it.
    pub owner: Owner,
    /// When it applies.
    pub situation: Situation,
    /// What must all hold for it to fire.
    pub tests: Vec<Test>,
    /// How it is carried out.
    pub manner: Manner,
    /// What it does.
    pub action: Action,
    /// Who wrote it.
    pub origin: Origin,
    /// If set, the SAP fires whenever it is legal and its distance, as a share of the similarity's
    /// total weight, is at most this. Only a nearer guard or an ordered hint can come before it, as
    /// [`Strategy`] explains. From 0 to 1; the player's SAPs only.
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
            tests: Vec::new(),
            manner: Manner::default(),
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

    /// Adds a test.
    pub fn only_if(mut self, test: Test) -> Self {
        self.tests.push(test);
        self
    }

    /// Sets [`Manner::in_order`].
    pub fn in_order(mut self) -> Self {
        self.manner.in_order = true;
        self
    }

    /// Sets [`Manner::approach`].
    pub fn approach(mut self) -> Self {
        self.manner.approach = true;
        self
    }

    /// Sets [`Manner::prefer`].
    pub fn prefer(mut self, prefer: Prefer) -> Self {
        self.manner.prefer = Some(prefer);
        self
    }

    /// Sets [`Manner::keep`].
    pub fn keep(mut self, keep: Keep) -> Self {
        self.manner.keep = Some(keep);
        self
    }

    /// Sets [`Manner::share`].
    pub fn share(mut self, agents_a_target: u16) -> Self {
        self.manner.share = Some(agents_a_target);
        self
    }

    /// Sets [`Manner::only`].
    pub fn only(mut self, agents: u16) -> Self {
        self.manner.only = Some(agents);
        self
    }

    /// Whether it is taken in the order of the list, and not compared by distance.
    /// That is a SAP with no situation that has a test, gets [out of](Place::OutOf) something, or
    /// asks to be.
    pub fn is_ordered(&self) -> bool {
        let has_condition = !self.tests.is_empty() || matches!(self.action.aim, Aim::Place(Place::OutOf(..)));
        self.situation.readings().is_empty() && (has_condition || self.manner.in_order)
    }

    /// Whether it has tests or a manner.
    pub(crate) fn is_qualified(&self) -> bool {
        !self.tests.is_empty() || self.manner != Manner::default()
    }

    /// The bytes of a copy.
    pub(crate) fn bytes(&self) -> u64 {
        let lists = size_of_val(self.situation.readings()) + size_of_val(&*self.tests);
        (size_of::<Self>() + lists + self.note.len()) as u64
    }

    /// Every measure that it reads.
    pub(crate) fn measures(&self) -> impl Iterator<Item = Measure> {
        let facts = self.situation.readings().iter().map(|&(measure, _)| measure);
        let tests = self.tests.iter().copied().chain(self.manner.end_test()).map(|test| test.measure);
        facts.chain(tests).chain(self.manner.prefer.map(Prefer::measure))
    }

    /// Everyone whom it names.
    pub(crate) fn subjects(&self) -> impl Iterator<Item = Subject> {
        self.action.aim.subjects().chain(self.measures().flat_map(Measure::subjects))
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
        self.action.check(self.owner, class, roster)?;
        ensure!(self.tests.len() <= limits::TERMS, Limit, "a SAP has over {} tests", limits::TERMS);
        self.tests.iter().try_for_each(|test| test.check(roster))?;
        self.manner.check(self.action, class, roster)?;
        let is_compared = !self.situation.readings().is_empty();
        ensure!(!(self.manner.in_order && is_compared), Invalid, "a SAP that is taken in order has tests, not facts");
        ensure!(
            self.action.aim.subject().is_some() || !self.subjects().any(Subject::needs_candidate),
            Invalid,
            "it speaks of a candidate, but '{}' aims at nobody",
            roster.describe_action(&self.action)
        );
        Ok(())
    }

    /// The SAP with each fixed agent replaced, unless one has no replacement.
    fn remap(&self, replace: Remap<'_>) -> Option<Self> {
        let mut sap = Self { situation: Situation::new(), ..self.clone() };
        if let Owner::Agent(agent) = self.owner {
            sap.owner = Owner::Agent(replace(agent)?);
        }
        sap.action.aim = self.action.aim.remap(replace)?;
        sap.manner = self.manner.remap(replace)?;
        sap.tests = self.tests.iter().map(|test| test.remap(replace)).collect::<Option<_>>()?;
        for &(measure, value) in self.situation.readings() {
            sap.situation.set(measure.remap(replace)?, value);
        }
        Some(sap)
    }
}
