//! The party's SAP sets.

use super::{Origin, Sap};
use crate::error::{ErrorKind, Result, check_granted, check_room, ensure, make_room, with_room};
use crate::limits;
use crate::world::{AgentId, Controller, Roster, Span, look_up};

/// How a strategy turns distances into a decision. It is saved with the strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(test, derive(serde::Serialize, serde::Deserialize))]
pub struct Rule {
    /// When the nearest SAP is illegal, the nearest legal one fires. Otherwise the agent idles.
    pub nearest_legal: bool,
    /// [Guards](field@Sap::guard) fire first. Otherwise they compete like any other SAP.
    pub guards: bool,
}

impl Rule {
    /// The paper's: the nearest SAP decides, or nothing does.
    pub const fn paper() -> Self {
        Self { nearest_legal: false, guards: false }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self { nearest_legal: true, guards: true }
    }
}

/// The party's SAPs, the player's and the learned, each checked against a roster.
///
/// An agent's set is its own SAPs and those of its class. Of those whose tests hold and whose
/// action is legal, the first of these decides:
///
/// 1. the player's SAPs that are [taken in order](Sap::is_ordered), the lowest index first, up
///    to the last that has a test or gets out of something;
/// 2. the [guards](field@Sap::guard) that are within their tolerance, the nearest first;
/// 3. the learned SAPs that are taken in order;
/// 4. the player's fallbacks, which are the rest of those taken in order. They say what to do
///    otherwise, so the learner may make exceptions to them;
/// 5. the nearest of the rest. In a tie the player's come before the learned, and then the lowest
///    index wins.
///
/// An ordered SAP keeps its place while the agent is [committed](super::Keep) to it. Any other
/// comes before the rest of its kind, and if it is the player's, before all that is learned.
///
/// The selector of a hint's aim chooses among the targets that are legal now, and a hint to flee
/// slides along the bounds. So does a learned SAP with a test or a manner. A plain learned SAP,
/// and any plain SAP under [`Rule::paper`], is taken to the letter.
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tutorial/doctests.rs"));
/// # fn main() -> Result<()> {
/// let roster = roster()?;
/// let mut in_code = Strategy::new(&roster);
/// in_code.push(Sap::new(ANN, Action::on(THROW, Subject::NEAREST_ENEMY)))?;
///
/// let json = r#"{ "saps": [{ "agent": "ann", "do": "throw", "on": "nearest enemy" }] }"#;
/// assert_eq!(Strategy::from_json(&roster, json, OnMissing::Refuse)?.value, in_code);
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Strategy {
    roster: Roster,
    saps: Vec<Sap>,
    rule: Rule,
    label: String,
}

impl Strategy {
    /// A strategy with no SAPs.
    pub fn new(roster: &Roster) -> Self {
        Self { roster: roster.clone(), saps: Vec::new(), rule: Rule::default(), label: String::new() }
    }

    /// The roster.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// Every SAP. A SAP's index here is how reports and explanations refer to it.
    pub fn saps(&self) -> &[Sap] {
        &self.saps
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Changes the rule. A learner goes by the rule of its [options](crate::LearnerOptions::rule).
    pub fn set_rule(&mut self, rule: Rule) {
        self.rule = rule;
    }

    /// A text of the host's own, such as which encounter this is for. Saves keep it, as does what
    /// is learned from these hints; [`hash`](Self::hash) and `==` ignore it.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Changes the label.
    ///
    /// # Errors
    /// It is longer than [`limits::LABEL_BYTES`].
    pub fn set_label(&mut self, label: impl Into<String>) -> Result<()> {
        let label = label.into();
        Self::check_label(&label).map(|()| self.label = label)
    }

    pub(crate) fn check_label(label: &str) -> Result<()> {
        ensure!(label.len() <= limits::LABEL_BYTES, Limit, "a label has over {} bytes", limits::LABEL_BYTES);
        Ok(())
    }

    /// Adds a SAP at the end.
    ///
    /// # Errors
    /// As [`insert`](Self::insert).
    pub fn push(&mut self, sap: Sap) -> Result<()> {
        self.insert(self.saps.len(), sap)
    }

    /// Adds a SAP before the one at `index`.
    ///
    /// # Errors
    /// The index is past the end, the strategy is at its limit, or the SAP does not fit the
    /// roster: its owner lacks the action, the aim or the manner does not suit it, or a value is
    /// out of bounds. [`check_hints`](Self::check_hints) finds what fits but cannot work.
    pub fn insert(&mut self, index: usize, sap: Sap) -> Result<()> {
        let count = self.saps.len();
        ensure!(index <= count, Invalid, "there is no place {index} among {count} SAPs");
        ensure!(count < limits::SAPS, Limit, "a strategy holds at most {} SAPs", limits::SAPS);
        sap.check(&self.roster)?;
        make_room(&mut self.saps, "a SAP")?;
        // A load goes on to read another like it.
        check_room(4 * sap.bytes(), "a SAP")?;
        self.saps.insert(index, sap);
        Ok(())
    }

    /// Puts a SAP in place of the one at `index`, and returns that one.
    ///
    /// # Errors
    /// As [`insert`](Self::insert).
    pub fn replace(&mut self, index: usize, sap: Sap) -> Result<Sap> {
        look_up(&self.saps, index, "SAP")?;
        sap.check(&self.roster)?;
        check_granted("a SAP")?;
        Ok(std::mem::replace(&mut self.saps[index], sap))
    }

    /// Takes out the SAP at `index`.
    ///
    /// # Errors
    /// There is no such SAP.
    pub fn remove(&mut self, index: usize) -> Result<Sap> {
        look_up(&self.saps, index, "SAP")?;
        Ok(self.saps.remove(index))
    }

    /// The player's SAPs alone.
    pub fn hints(&self) -> Self {
        let hints = self.saps.iter().filter(|sap| sap.origin == Origin::Player);
        let mut saps = Vec::with_capacity(hints.clone().count());
        saps.extend(hints.cloned());
        Self { roster: self.roster.clone(), saps, rule: self.rule, label: self.label.clone() }
    }

    /// The strategy for another encounter of the same schema, and the indexes of the SAPs left
    /// behind because they name an agent that it lacks, or do not fit it.
    /// Agents are matched by name, and the SAPs keep their default [spans](crate::Term::span).
    ///
    /// # Errors
    /// The roster belongs to another schema.
    pub fn carry_over(&self, roster: &Roster) -> Result<(Self, Vec<usize>)> {
        ensure!(roster.schema() == self.roster.schema(), Mismatch, "the roster belongs to another schema");
        let mut carried =
            Self { rule: self.rule, label: self.label.clone(), ..Self::new(&roster.with_spans(&self.spans())?) };
        let namesake = |agent: AgentId| roster.find_agent(&self.roster.slots()[agent.index()].name);
        let mut left = Vec::new();
        for (index, sap) in self.saps.iter().enumerate() {
            match sap.remap(&namesake).map(|sap| carried.push(sap)) {
                Some(Ok(())) => {}
                Some(Err(error)) if error.kind() == ErrorKind::Limit => return Err(error),
                _ => left.push(index),
            }
        }
        Ok((carried, left))
    }

    /// The default spans that give its facts their meaning.
    pub(crate) fn spans(&self) -> Vec<Span> {
        let facts = self.saps.iter().flat_map(|sap| sap.situation.readings());
        self.roster.spans_of(&mut facts.map(|&(measure, _)| measure))
    }

    /// The bytes of a copy.
    pub(crate) fn bytes(&self) -> u64 {
        self.saps.iter().map(Sap::bytes).sum::<u64>() + self.label.len() as u64
    }

    pub(crate) fn try_clone(&self) -> Result<Self> {
        with_room(self.bytes(), "a copy of a strategy", || self.clone())
    }

    pub(crate) fn try_hints(&self) -> Result<Self> {
        with_room(self.bytes(), "a copy of the hints", || self.hints())
    }

    /// Appends SAPs that the library made itself.
    pub(crate) fn extend_trusted(&mut self, saps: impl Iterator<Item = Sap>) {
        self.saps.extend(saps);
    }

    /// The indexes of an agent's set, in the order that breaks ties.
    pub(crate) fn set_of(&self, agent: AgentId) -> impl Iterator<Item = usize> {
        let follows = self.roster.slots()[agent.index()].controller == Controller::Strategy;
        [Origin::Player, Origin::Learned].into_iter().flat_map(move |origin| {
            let belongs = move |sap: &Sap| follows && sap.origin == origin && self.roster.owns(sap.owner, agent);
            (0..self.saps.len()).filter(move |&index| belongs(&self.saps[index]))
        })
    }
}

impl PartialEq for Strategy {
    fn eq(&self, other: &Self) -> bool {
        self.roster.has_same_slots(&other.roster) && self.rule == other.rule && self.saps == other.saps
    }
}
