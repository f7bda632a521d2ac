//! Why a pilot decides as it does.

use crate::error::{Result, SENTENCE_BYTES, check_room, error};
use crate::pilot::Pilot;
use crate::portable::sort_short;
use crate::sap::{Choice, Obstacle, Origin, Reason, SapSet, Situation};
use crate::world::{AgentId, Frame, Measure, Order, Perception, Value};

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
    /// Why it comes before the others.
    pub reason: Reason,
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
    /// The agent's hints that cannot fire now, however near their situations are.
    pub passed_over: Vec<PassedOver>,
}

/// A hint that cannot fire.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PassedOver {
    /// Its index in the strategy.
    pub sap: usize,
    /// Why not: "it fires only if my health is 30 or less, and my health is 80".
    pub why: String,
}

impl Pilot {
    /// Explains what an agent decides in the frame that the pilot saw last, or for an agent that
    /// is not ready, what it would decide. It allocates.
    ///
    /// # Errors
    /// The frame is wrongly filled in or of another roster, the agent does not follow the strategy, or memory ran out.
    pub fn explain(&self, frame: &Frame, agent: AgentId) -> Result<Decision> {
        let roster = self.roster();
        frame.check(roster)?;
        let name = &roster.slot(agent)?.name;
        let sap_set = self.sap_sets[agent.index()]
            .as_ref()
            .ok_or_else(|| error!(Invalid, "'{name}' does not follow the strategy"))?;
        let sentences = sap_set.rows.len() as u64 * SENTENCE_BYTES;
        check_room(sap_set.memory() as u64 + sentences + roster.fight_bytes(), "an explanation")?;
        let mut sap_set = sap_set.clone();
        let mut frame = frame.clone();
        frame.blank_padding();
        // Those in lower slots had decided already, and the rest had not.
        let mut history = self.history.clone();
        history.intents[agent.index()..].copy_from_slice(&self.earlier_intents[agent.index()..]);
        let perception = Perception::with_history(&roster.0, &frame.state, agent, &history);
        sap_set.measure(&perception);
        let fired = sap_set.choose(&perception, self.strategy.rule(), |_| true);
        let runner_up =
            fired.and_then(|fired| sap_set.choose(&perception, self.strategy.rule(), |row| row != fired.row));
        let mut raw = vec![0.0; sap_set.encoder.axes()];
        sap_set.encoder.read(&perception, &mut raw);
        let [fired, runner_up] = [fired, runner_up].map(|choice| Some(self.match_of(&sap_set, &perception, choice?)));
        let hints = sap_set.rows.iter().enumerate().filter(|(_, row)| row.origin == Origin::Player);
        let passed_over = hints.filter_map(|(index, row)| {
            let sap = row.id as usize;
            let obstacle = sap_set.obstacle(&perception, self.strategy.rule(), index)?;
            let is_fired = fired.as_ref().is_some_and(|fired| fired.sap == sap);
            (!is_fired).then(|| PassedOver { sap, why: self.obstacle_words(obstacle, sap, &perception) })
        });
        let passed_over = passed_over.collect();
        Ok(Decision { situation: Situation::from_raw(&sap_set.encoder, &raw), fired, runner_up, passed_over })
    }

    fn obstacle_words(&self, obstacle: Obstacle, sap: usize, perception: &Perception<'_>) -> String {
        let roster = self.roster();
        let sap = self.strategy.prepare(sap, perception.me);
        match obstacle {
            Obstacle::Test(index) => {
                let test = sap.tests[index];
                let now = perception.measure(&test.measure).map_or(Value::UNSEEN, Value::from);
                let now = roster.value_words(test.measure, now);
                format!("it fires only if {}, and {} is {now}", test.words(roster), test.measure.words(roster))
            }
            Obstacle::Taken => "enough others are doing it".to_owned(),
            Obstacle::Illegal => {
                format!("the game does not allow '{}' now", sap.action.kind.map_or("", |kind| roster.action_name(kind)))
            }
            Obstacle::Nobody => "nobody in sight fits its aim and its tests".to_owned(),
            Obstacle::Aim if sap.action.kind.is_some_and(|kind| roster.schema().is_move(kind)) => {
                "there is nowhere to go, or the agent is there already".to_owned()
            }
            Obstacle::Aim => "what it aims at is out of range or blocked".to_owned(),
        }
    }

    fn match_of(&self, sap_set: &SapSet, perception: &Perception<'_>, choice: Choice) -> Match {
        let encoder = &sap_set.encoder;
        let sap = sap_set.rows[choice.row].id as usize;
        let mut point = self.strategy.raw_numbers(sap, perception.me);
        let mut set = vec![true; encoder.metric.parts().len()];
        let total = encoder.total_weight.max(f32::MIN_POSITIVE);
        let scale = encoder.to_row(&mut point, &mut set) / total;
        let share = |parts: std::ops::Range<usize>| {
            parts.map(|part| encoder.metric.part_distance(part, &sap_set.query, &point)).sum::<f32>() * scale
        };
        let set_terms = encoder.terms.iter().filter(|term| set[term.parts.start]);
        let mut shares: Vec<_> =
            set_terms.map(|term| Share { measure: term.measure, distance: share(term.parts.clone()) }).collect();
        let (own_terms, set_terms) = sap_set.own_terms(choice.row);
        if !own_terms.is_empty() {
            let terms = set_terms + own_terms.iter().map(|term| term.width as f32).sum::<f32>();
            shares.retain(|_| set_terms > 0.0);
            shares.iter_mut().for_each(|share| share.distance *= set_terms / terms);
            shares.extend(
                own_terms
                    .iter()
                    .map(|term| Share { measure: term.measure, distance: term.difference(perception) / terms }),
            );
        }
        sort_short(&mut shares, |share| -share.distance);
        Match {
            sap,
            order: choice.order,
            by_guard: choice.reason == Reason::Guard,
            reason: choice.reason,
            distance: (sap_set.distances()[choice.row] / total).min(1.0),
            shares,
        }
    }
}
