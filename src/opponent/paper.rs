//! The paper's model: each step at which an enemy was seen is a SAP, and the nearest one decides.

use std::mem::take;
use std::sync::Arc;

use super::explain::explain;
use super::interface::{Build, Familiarity, Fight, Model, Play};
use super::observed::{Conflicts, Merger, Observation, Observations, ObservedSaps};
use super::reader::{Moment, ViewReader};
use super::{Conflict, ModelOptions};
use crate::error::bytes_of;
use crate::nearest::Cursor;
use crate::view::{Trace, View};
use crate::world::{AgentId, ClassId, Controller, Encoder, Order, Perception, Roster, Scene, Status, Subject};

/// A situation is unfamiliar when the nearest observed one is farther than this share of the similarity's total weight.
const FAMILIAR: f32 = 0.1;

/// Whose observations one list holds.
struct Source {
    /// An enemy of this encounter, or with `None` all of a class in other encounters.
    agent: Option<AgentId>,
    class: ClassId,
    encoder: Arc<Encoder>,
}

impl Source {
    fn compares_like(&self, other: &Self) -> bool {
        self.class == other.class && self.encoder.similarity == other.encoder.similarity
    }
}

/// The enemies that share a set of SAPs, and the lists that it is made of.
struct PlannedSet {
    agents: Vec<AgentId>,
    sources: Vec<usize>,
}

pub(super) struct Builder {
    /// `None` once the view has been read.
    reader: Option<ViewReader>,
    sources: Vec<Source>,
    /// By source.
    lists: Vec<Observations>,
    planned: Vec<PlannedSet>,
    /// For the last of `planned`.
    merger: Option<Merger>,
    conflicts: Conflicts,
    roster: Roster,
    nearest_legal: bool,
    sets: Vec<(Arc<Encoder>, ObservedSaps)>,
    set_of: Vec<Option<usize>>,
}

/// The most bytes that building takes. Each observation is in a list that grows by doubling, and then
/// in its enemy's index and perhaps its class's.
pub(super) fn most_bytes(roster: &Roster, view: &View) -> u64 {
    const COPIES: u64 = 6;
    let axes = roster.controlled_by(Controller::Model).map(|agent| encoder_of(roster, agent).axes()).max();
    let observation = size_of::<Observation>() + size_of::<f32>() * axes.unwrap_or(0);
    let observations = |trace: &Trace| {
        let observed = trace.roster().slots().iter().filter(|slot| slot.controller != Controller::Strategy);
        trace.frame_count() as u64 * observed.count() as u64
    };
    COPIES * observation as u64 * view.traces().iter().map(observations).sum::<u64>()
}

fn encoder_of(roster: &Roster, agent: AgentId) -> &Arc<Encoder> {
    roster.0.model_encoders[agent.index()].as_ref().unwrap_or(&roster.0.encoders[agent.index()])
}

impl Builder {
    pub fn new(roster: &Roster, view: &View, options: ModelOptions) -> Self {
        let mut sources = Vec::<Source>::new();
        for agent in roster.controlled_by(Controller::Model) {
            let encoder = encoder_of(roster, agent);
            let own =
                Source { agent: Some(agent), class: roster.slots()[agent.index()].class, encoder: encoder.clone() };
            if !sources.iter().any(|source| source.compares_like(&own)) {
                sources.push(Source { agent: None, class: own.class, encoder: encoder.clone() });
            }
            sources.push(own);
        }
        // Each agent's list would otherwise grow in the same slice as all the others.
        let of_encounter = view.traces().iter().filter(|trace| trace.roster().has_same_slots(roster));
        let frames = of_encounter.map(Trace::frame_count).sum();
        let list =
            |source: &Source| Observations::with_capacity(source.agent.map_or(0, |_| frames), source.encoder.axes());
        Self {
            reader: Some(ViewReader::new(view)),
            lists: sources.iter().map(list).collect(),
            sources,
            planned: Vec::new(),
            merger: None,
            conflicts: Conflicts::new(&view.preferred),
            roster: roster.clone(),
            nearest_legal: options.nearest_legal,
            sets: Vec::new(),
            set_of: vec![None; roster.slots().len()],
        }
    }

    fn gather(&mut self, moment: &Moment) {
        let roster = moment.trace.roster();
        let is_this_encounter = roster.has_same_slots(&self.roster);
        for (source, list) in self.sources.iter().zip(&mut self.lists) {
            match source.agent {
                Some(agent) if is_this_encounter => observe(moment, agent, source, list),
                None if !is_this_encounter && !source.encoder.names_a_slot() => {
                    for (agent, slot) in roster.agents() {
                        if slot.class == source.class && slot.controller != Controller::Strategy {
                            observe(moment, agent, source, list);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    /// An enemy that was seen has a set of its own. The others share all that was seen of their class.
    fn plan_sets(&mut self) {
        for class_source in self.sources.iter().filter(|source| source.agent.is_none()) {
            let mut shared = PlannedSet { agents: Vec::new(), sources: Vec::new() };
            for (index, source) in self.sources.iter().enumerate() {
                if !source.compares_like(class_source) {
                    continue;
                }
                if self.lists[index].rows.is_empty() {
                    shared.agents.extend(source.agent);
                } else {
                    shared.sources.push(index);
                    self.planned
                        .extend(source.agent.map(|agent| PlannedSet { agents: vec![agent], sources: vec![index] }));
                }
            }
            if !shared.agents.is_empty() && !shared.sources.is_empty() {
                self.planned.push(shared);
            }
        }
    }

    fn merge(&mut self) {
        let Some(planned) = self.planned.last() else { return };
        let encoder = &self.sources[planned.sources[0]].encoder;
        let merger = self.merger.get_or_insert_with(|| Merger::new(planned.sources.clone(), &self.lists));
        let Some(saps) = merger.advance(&self.lists, &encoder.metric, &mut self.conflicts) else { return };
        for agent in &planned.agents {
            self.set_of[agent.index()] = Some(self.sets.len());
        }
        self.sets.push((encoder.clone(), saps));
        self.merger = None;
        self.planned.pop();
    }
}

/// A busy enemy is observed to do the action under way.
fn observe(moment: &Moment, agent: AgentId, source: &Source, list: &mut Observations) {
    let order = match moment.state.status(agent) {
        Status::Ready => moment.response(agent),
        Status::Busy => Some(moment.history.agents[agent.index()].doing),
        _ => None,
    };
    let Some(order) = order else { return };
    let perception = Perception { history: None, ..moment.scene().seen_by(agent) };
    // The slots of another encounter mean nothing in this one.
    let is_other_encounter = source.agent.is_none();
    let action = explain(&perception, order, is_other_encounter);
    if is_other_encounter && matches!(action.aim.subject(), Some(Subject::Agent(_))) {
        return;
    }
    let point = list.push(Observation { sighting: moment.sighting(agent), action }, source.encoder.axes());
    source.encoder.read(&perception, point);
    source.encoder.scale(point);
}

impl Build for Builder {
    fn advance(&mut self) -> Option<Arc<dyn Model>> {
        if let Some(mut reader) = self.reader.take() {
            if reader.read(|moment| self.gather(moment)) {
                self.reader = Some(reader);
            } else {
                self.plan_sets();
            }
            return None;
        }
        if !self.planned.is_empty() {
            self.merge();
            return None;
        }
        // Freeing takes time too, so it is spread over slices.
        if self.lists.pop().is_some() {
            return None;
        }
        Some(Arc::new(PaperModel {
            nearest_legal: self.nearest_legal,
            sets: take(&mut self.sets),
            set_of: take(&mut self.set_of),
            conflicts: take(&mut self.conflicts.found),
        }))
    }
}

#[derive(Debug)]
struct PaperModel {
    nearest_legal: bool,
    sets: Vec<(Arc<Encoder>, ObservedSaps)>,
    /// By agent. An agent with no set idles.
    set_of: Vec<Option<usize>>,
    conflicts: Vec<Conflict>,
}

impl Model for PaperModel {
    fn player(self: Arc<Self>) -> Box<dyn Play> {
        let axes = self.sets.iter().map(|(encoder, _)| encoder.axes()).max().unwrap_or(0);
        Box::new(Player {
            cursors: self.set_of.iter().map(|set| set.map(|set| self.sets[set].1.cursor())).collect(),
            query: vec![0.0; axes],
            familiarity: Familiarity::default(),
            model: self,
        })
    }

    fn observed_saps(&self) -> usize {
        self.sets.iter().map(|(_, saps)| saps.len()).sum()
    }

    fn conflicts(&self) -> &[Conflict] {
        &self.conflicts
    }

    fn memory(&self) -> usize {
        self.sets.iter().map(|(_, saps)| saps.memory()).sum()
    }
}

#[derive(Clone, Debug)]
struct Player {
    model: Arc<PaperModel>,
    /// By agent.
    cursors: Vec<Option<Cursor>>,
    query: Vec<f32>,
    familiarity: Familiarity,
}

impl Play for Player {
    fn start(&mut self, _: Fight) {
        self.familiarity = Familiarity::default();
    }

    fn decide(&mut self, scene: Scene<'_>, agent: AgentId) -> Option<Order> {
        if scene.state.status(agent) != Status::Ready {
            return None;
        }
        let model = &*self.model;
        self.familiarity.decisions += 1;
        let Some((set, cursor)) = model.set_of[agent.index()].zip(self.cursors[agent.index()].as_mut()) else {
            self.familiarity.unfamiliar += 1;
            return None;
        };
        let (encoder, saps) = &model.sets[set];
        let perception = Perception { history: None, ..scene.seen_by(agent) };
        let query = &mut self.query[..encoder.axes()];
        encoder.read(&perception, query);
        encoder.scale(query);
        let nearest = saps.decide(&perception, query, cursor, model.nearest_legal);
        self.familiarity.unfamiliar += u32::from(nearest.distance > FAMILIAR * encoder.total_weight);
        nearest.order
    }

    fn familiarity(&self) -> Familiarity {
        self.familiarity
    }

    fn memory(&self) -> usize {
        self.cursors.iter().flatten().map(Cursor::memory).sum::<usize>() + bytes_of(&self.query)
    }

    fn boxed_clone(&self) -> Box<dyn Play> {
        Box::new(self.clone())
    }
}
