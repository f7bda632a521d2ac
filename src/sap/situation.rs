//! The "when" of a SAP.

use crate::error::{Result, ensure};
use crate::limits;
use crate::portable::first_equals;
use crate::world::{
    AgentId, EncodedTerm, Encoder, FrameData, Measure, Perception, Point, Roster, Status, Subject, UNSET, Value,
};

/// Facts about a moment: each a measure and its value. What is left out does not matter.
///
/// A situation does not depend on a similarity. In the player's SAPs, offsets, distances and
/// selectors also follow from the facts about fixed agents, so an editor only has to say where
/// everyone stands. Any other fact of a hint that no term measures is a term of that hint alone,
/// and if it is a category or a flag, the hint fires only while it holds. A learned SAP, and the
/// [paper's rule](super::Rule::paper), ignore such facts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Situation {
    facts: Vec<(Measure, Value)>,
}

impl Situation {
    /// A situation with no facts.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets a fact, in place of any earlier one of the same measure.
    pub fn set(&mut self, measure: Measure, value: impl Into<Value>) {
        let value = value.into().seen().map_or(Value::UNSEEN, Value);
        match self.facts.iter_mut().find(|fact| fact.0 == measure) {
            Some(fact) => fact.1 = value,
            None => self.facts.push((measure, value)),
        }
    }

    /// Leaves a fact out.
    pub fn unset(&mut self, measure: Measure) {
        self.facts.retain(|fact| fact.0 != measure);
    }

    /// The value of a fact.
    pub fn get(&self, measure: Measure) -> Option<Value> {
        self.facts.iter().find(|fact| fact.0 == measure).map(|fact| fact.1)
    }

    /// The facts, in the order they were first set.
    pub fn readings(&self) -> &[(Measure, Value)] {
        &self.facts
    }

    /// A situation of the facts in a save, which may not give one twice.
    pub(crate) fn from_saved(roster: &Roster, mut facts: Vec<(Measure, Value)>) -> Result<Self> {
        ensure!(facts.len() <= limits::TERMS, Limit, "a situation has over {} facts", limits::TERMS);
        facts.iter_mut().for_each(|(_, value)| *value = value.seen().map_or(Value::UNSEEN, Value));
        let measures: Vec<_> = facts.iter().map(|fact| fact.0).collect();
        for (index, first) in first_equals(&measures).into_iter().enumerate() {
            ensure!(first == index, Format, "{} is given twice", roster.describe_measure(measures[index]));
        }
        Ok(Self { facts })
    }

    /// A copy with only some of the facts.
    pub(super) fn only(&self, keeps: impl Fn(Measure) -> bool) -> Self {
        Self { facts: self.facts.iter().copied().filter(|fact| keeps(fact.0)).collect() }
    }

    /// The situation that an encoder's raw numbers stand for.
    pub(crate) fn from_raw(encoder: &Encoder, raw: &[f32]) -> Self {
        let set = encoder.terms.iter().filter(|term| raw[term.axes.start] != UNSET);
        let fact = |term: &EncodedTerm| {
            let value = Value::read(&raw[term.axes.clone()]);
            let (min, max) = term.kind.bounds();
            // The encoder treats a value beyond its bounds as the bound, so this changes no decision.
            let bounded = |mut point: Point| {
                // No SAP may hold a fraction of a category, whatever a host reports.
                point[0] = if term.kind.is_discrete() { point[0].round() } else { point[0] };
                Value(std::array::from_fn(|axis| point[axis].clamp(min[axis], max[axis])))
            };
            (term.measure, value.seen().map_or(value, bounded))
        };
        Self { facts: set.map(fact).collect() }
    }

    /// The raw numbers of exactly the facts that the encoder measures.
    pub(crate) fn to_raw(&self, encoder: &Encoder) -> Vec<f32> {
        raw_numbers(encoder, |measure| self.get(measure))
    }

    /// The raw numbers of what the facts state or imply for `me`.
    pub(crate) fn to_implied_raw(&self, roster: &Roster, me: AgentId) -> Vec<f32> {
        let mut state = FrameData::new(roster);
        for &(measure, value) in &self.facts {
            let (agent, feature) = match measure {
                Measure::Feature(Subject::Agent(agent), feature) => (agent, feature),
                Measure::Feature(Subject::Me, feature) => (me, feature),
                _ => continue,
            };
            if let Some(start) = roster.value_index(Some(agent), feature) {
                let width = roster.schema().features()[feature.index()].kind.width();
                value.write(&mut state.values[start..start + width]);
                state.agents[agent.index()].status = Status::Ready;
            }
        }
        let drawn = Perception::new(&roster.0, &state, me, None);
        let stated = |measure| self.get(measure);
        raw_numbers(&roster.0.encoders[me.index()], |measure| {
            stated(measure).or_else(|| measure.implied(&stated, &drawn))
        })
    }

    pub(crate) fn check(&self, roster: &Roster) -> Result<()> {
        ensure!(self.facts.len() <= limits::TERMS, Limit, "a situation has over {} facts", limits::TERMS);
        for &(measure, value) in &self.facts {
            let kind = measure.kind(roster.schema(), roster.slots())?;
            let is_of_candidate = measure.subjects().any(Subject::needs_candidate);
            ensure!(!is_of_candidate, Invalid, "{} can be a test, but not a fact", measure.words(roster));
            let width = kind.width();
            let (min, max) = kind.bounds();
            ensure!(
                !value.is_seen() || (0..3).all(|axis| kind.allows(axis, value.0[axis])),
                Invalid,
                "{} cannot be {:?}; it goes from {:?} to {:?}",
                roster.describe_measure(measure),
                &value.0[..width],
                &min[..width],
                &max[..width]
            );
        }
        Ok(())
    }
}

fn raw_numbers(encoder: &Encoder, value_of: impl Fn(Measure) -> Option<Value>) -> Vec<f32> {
    let mut raw = vec![UNSET; encoder.axes()];
    for term in &encoder.terms {
        if let Some(value) = value_of(term.measure) {
            value.write(&mut raw[term.axes.clone()]);
        }
    }
    raw
}
