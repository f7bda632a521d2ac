//! One SAP as one agent measures it, ready to be put in a set.

use super::{Action, Manner, Origin, Rule, Situation, Strategy, Test};
use crate::portable::first_equals;
use crate::world::{AgentId, Measure, Perception, Roster, Subject, UNSET, Value};

/// Made once, so that filling a [`SapSet`](super::SapSet) with it need not allocate.
#[derive(Clone, Debug)]
pub(crate) struct PreparedSap {
    /// Its index in the strategy.
    pub index: usize,
    /// Its situation, as the raw numbers of the agent's encoder.
    pub numbers: Vec<f32>,
    pub action: Action,
    pub guard: Option<f32>,
    pub origin: Origin,
    pub tests: Vec<Test>,
    pub(super) manner: Manner,
    pub(super) own_terms: Vec<OwnTerm>,
    pub(super) is_ordered: bool,
    pub(super) task: u32,
}

/// A fact of a hint that the similarity does not measure. It counts as a term of that hint alone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OwnTerm {
    pub measure: Measure,
    value: Value,
    span: f32,
    /// How many terms it counts as: one for each coordinate.
    pub width: usize,
}

impl OwnTerm {
    /// From 0 to its width.
    pub fn difference(&self, perception: &Perception<'_>) -> f32 {
        let now = self.measure.read(perception, |_, &subject| perception.resolve(subject)).and_then(Value::seen);
        match (now, self.value.seen()) {
            (None, None) => 0.0,
            (Some(now), Some(stated)) => {
                (0..self.width).map(|axis| ((now[axis] - stated[axis]).abs() / self.span).min(1.0)).sum()
            }
            _ => self.width as f32,
        }
    }
}

impl Strategy {
    /// An agent's set, in the order that breaks ties.
    pub(crate) fn prepare_set(&self, agent: AgentId) -> impl Iterator<Item = PreparedSap> {
        // SAPs with one action count together toward a limit on agents.
        let mut tasks = None;
        self.set_of(agent).map(move |index| {
            let mut prepared = self.prepare(index, agent);
            if prepared.manner.only.or(prepared.manner.share).is_some() {
                let actions = || self.saps().iter().map(|sap| sap.action).collect::<Vec<_>>();
                prepared.task = tasks.get_or_insert_with(|| first_equals(&actions()))[index] as u32;
            }
            prepared
        })
    }

    /// One SAP, as if no other shared its task.
    pub(crate) fn prepare(&self, index: usize, agent: AgentId) -> PreparedSap {
        let roster = self.roster();
        let sap = &self.saps()[index];
        let mut prepared = PreparedSap {
            index,
            numbers: self.raw_numbers(index, agent),
            action: sap.action,
            guard: sap.guard,
            origin: sap.origin,
            tests: sap.tests.clone(),
            manner: sap.manner,
            own_terms: Vec::new(),
            is_ordered: sap.is_ordered(),
            task: index as u32,
        };
        if sap.origin == Origin::Learned || self.rule() == Rule::paper() {
            return prepared;
        }
        for (measure, value) in sap.situation.unmeasured(roster, agent, &prepared.numbers) {
            let Ok(kind) = measure.kind(roster.schema(), roster.slots()) else { continue };
            // A category or a flag is never nearly right.
            if kind.is_discrete() && value.is_seen() {
                prepared.tests.push(measure.is(value));
            }
            let whole = measure.default_span(&roster.0.spans, roster.schema(), roster.slots());
            let span = if kind.is_discrete() { 0.5 } else { whole };
            prepared.own_terms.push(OwnTerm { measure, value, span, width: kind.width() });
        }
        prepared
    }

    /// A SAP's situation as the raw numbers of an agent's encoder. Nothing is implied for a learned
    /// SAP, which must decide exactly as it did while it was learned.
    pub(crate) fn raw_numbers(&self, index: usize, agent: AgentId) -> Vec<f32> {
        let sap = &self.saps()[index];
        match sap.origin {
            Origin::Player => sap.situation.to_implied_raw(self.roster(), agent),
            Origin::Learned => sap.situation.to_raw(&self.roster().0.encoders[agent.index()]),
        }
    }
}

impl Situation {
    /// The facts that have no part in `numbers`, the raw numbers that the situation gives `me`.
    fn unmeasured(&self, roster: &Roster, me: AgentId, numbers: &[f32]) -> Vec<(Measure, Value)> {
        let encoder = &roster.0.encoders[me.index()];
        let position = roster.schema().position();
        let is_placed = |measure: Measure| matches!(measure, Measure::Feature(Subject::Agent(_) | Subject::Me, feature) if Some(feature) == position);
        // However many facts there are, the game bounds the number that a term can ask for.
        let bearing = self.only(|fact| {
            matches!(fact, Measure::Feature(Subject::Agent(_) | Subject::Me, _))
                || encoder.terms.iter().any(|term| term.measure.may_ask_for(fact))
        });
        let implied = || {
            let set = encoder.terms.iter().filter(|term| numbers[term.axes.start] != UNSET);
            set.map(|term| term.measure).filter(|&measure| bearing.get(measure).is_none())
        };
        // A drawing shows every agent as it happens to stand, and the terms pick what matters of it.
        // Only a category or a flag that no term reads is taken as meant.
        let is_drawing = self.readings().iter().filter(|(measure, _)| is_placed(*measure)).count() > 1;
        let is_drawn = |measure: Measure| match measure {
            Measure::Feature(Subject::Agent(_) | Subject::Me, drawn)
                if !roster.schema().features()[drawn.index()].kind.is_discrete() =>
            {
                true
            }
            Measure::Feature(Subject::Agent(_), drawn) => {
                implied().any(|term| matches!(term, Measure::Feature(Subject::Select(_), read) if read == drawn))
            }
            _ => false,
        };
        let has_part = |measure: Measure| {
            bearing.get(measure).is_some() && bearing.only(|fact| fact != measure).to_implied_raw(roster, me) != numbers
        };
        let is_measured = |measure: Measure| {
            // A term that weighs nothing is the designer's word that this does not matter.
            encoder.similarity.terms().iter().any(|term| term.measure == measure)
                || (is_drawing && is_drawn(measure))
                || has_part(measure)
        };
        self.readings().iter().copied().filter(|&(measure, _)| !is_measured(measure)).collect()
    }
}
