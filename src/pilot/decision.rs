//! Why a pilot decides as it does.

use crate::error::{Result, error};
use crate::pilot::Pilot;
use crate::portable::sort_short;
use crate::sap::{Choice, SapSet, Situation};
use crate::world::{AgentId, Frame, Measure, Order, Perception};

/// How near one SAP is to a moment.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Match {
    /// The SAP's index in the strategy.
    pub sap: usize,
    /// The order that it gives; `None` if it waits.
    pub order: Option<Order>,
    /// Whether it comes first as a guard.
    pub by_guard: bool,
    /// Its distance as a share of the similarity's total weight: 0 is the very situation, and 1
    /// is different in every way.
    pub distance: f32,
    /// What each term that the SAP sets adds to that distance, the largest first.
    pub shares: Vec<Share>,
}

/// What one term adds to a [`Match`]'s distance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Share {
    /// The term's measure.
    pub measure: Measure,
    /// What it adds.
    pub distance: f32,
}

/// One agent's decision, explained.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The moment, in the terms of the agent's similarity. With an action it makes a SAP.
    pub situation: Situation,
    /// The SAP that fires, unless none is legal.
    pub fired: Option<Match>,
    /// The SAP that would fire without that one.
    pub runner_up: Option<Match>,
}

impl Pilot {
    /// Explains what an agent decides in the frame that the pilot saw last, or for an agent that
    /// is not ready, what it would decide. It allocates.
    ///
    /// # Errors
    /// The frame is wrongly filled in or of another roster, or the agent does not follow the strategy.
    pub fn explain(&self, frame: &Frame, agent: AgentId) -> Result<Decision> {
        let roster = self.roster();
        frame.check(roster)?;
        let name = &roster.slot(agent)?.name;
        let mut sap_set = self.sap_sets[agent.index()]
            .clone()
            .ok_or_else(|| error!(Invalid, "'{name}' does not follow the strategy"))?;
        let perception = Perception::new(&roster.0, &frame.state, agent, self.history.target(agent));
        sap_set.measure(&perception);
        let fired = sap_set.choose(&perception, self.strategy.rule(), |_| true);
        let runner_up =
            fired.and_then(|fired| sap_set.choose(&perception, self.strategy.rule(), |row| row != fired.row));
        let mut raw = vec![0.0; sap_set.encoder.axes()];
        sap_set.encoder.read(&perception, &mut raw);
        let [fired, runner_up] = [fired, runner_up].map(|choice| Some(self.match_of(&sap_set, agent, choice?)));
        Ok(Decision { situation: Situation::from_raw(&sap_set.encoder, &raw), fired, runner_up })
    }

    fn match_of(&self, sap_set: &SapSet, agent: AgentId, choice: Choice) -> Match {
        let encoder = &sap_set.encoder;
        let sap = sap_set.rows[choice.row].id as usize;
        let mut point = self.strategy.raw_numbers(sap, agent);
        let mut set = vec![true; encoder.metric.parts().len()];
        let total = encoder.total_weight.max(f32::MIN_POSITIVE);
        let scale = encoder.to_row(&mut point, &mut set) / total;
        let share = |parts: std::ops::Range<usize>| {
            parts.map(|part| encoder.metric.part_distance(part, &sap_set.query, &point)).sum::<f32>() * scale
        };
        let set_terms = encoder.terms.iter().filter(|term| set[term.parts.start]);
        let mut shares: Vec<_> =
            set_terms.map(|term| Share { measure: term.measure, distance: share(term.parts.clone()) }).collect();
        sort_short(&mut shares, |share| -share.distance);
        Match {
            sap,
            order: choice.order,
            by_guard: choice.by_guard,
            distance: (sap_set.distances()[choice.row] / total).min(1.0),
            shares,
        }
    }
}
