//! Builds the default model in slices.

use std::mem::take;
use std::sync::Arc;

use super::fit::Fit;
use super::habits::Habits;
use super::pooling::{POOLING_TRIALS, pooling_trial};
use super::{ClassModel, DefaultModel, ObservedSet};
use crate::error::Result;
use crate::opponent::ModelOptions;
use crate::opponent::explain::explain;
use crate::opponent::interface::{Build, Model};
use crate::opponent::observed::{Conflicts, Merger, Observation, Observations};
use crate::opponent::reader::{Moment, ViewReader};
use crate::view::{Fact, View};
use crate::world::{AgentId, Among, Controller, Encoder, Order, Perception, Roster, Similarity, Status, Subject};

#[derive(Clone, Copy)]
enum Stage {
    /// Reading the traces for choices of target.
    ReadTargets,
    FitTargets {
        class: usize,
    },
    /// Reading the traces again for SAPs, now that each enemy's target can be told at every step.
    ReadSaps,
    /// `lead` is how many more trials the agents' own observations have won than the pooled.
    Pool {
        class: usize,
        trial: usize,
        lead: i32,
    },
    Merge,
}

/// Whose observations one list holds.
struct Source {
    /// An index into the class models.
    class: usize,
    /// An enemy of this encounter, or with `None` all of a class in other encounters.
    agent: Option<AgentId>,
    habits: Habits,
}

struct PlannedSet {
    agents: Vec<AgentId>,
    class: usize,
    sources: Vec<usize>,
}

pub(in crate::opponent) struct Builder {
    roster: Roster,
    options: ModelOptions,
    stage: Stage,
    reader: Option<ViewReader>,
    classes: Vec<ClassModel>,
    /// By class model.
    fits: Vec<Fit>,
    sources: Vec<Source>,
    /// By source.
    lists: Vec<Observations>,
    planned: Vec<PlannedSet>,
    /// For the last of `planned`.
    merger: Option<Merger>,
    sets: Vec<ObservedSet>,
    set_of: Vec<Option<usize>>,
    conflicts: Conflicts,
}

impl Builder {
    pub fn new(roster: &Roster, view: &View, options: ModelOptions) -> Result<Self> {
        let schema = roster.schema();
        let mut classes = Vec::<ClassModel>::new();
        let mut sources = Vec::new();
        for agent in roster.controlled_by(Controller::Model) {
            let class = roster.slots()[agent.index()].class;
            let similarity = match &roster.0.model_encoders[agent.index()] {
                Some(encoder) => encoder.similarity.clone(),
                None if options.self_centred => Similarity::self_centred(schema, class, Subject::Target),
                None => roster.0.encoders[agent.index()].similarity.clone(),
            };
            let known = classes.iter().position(|model| model.class == class && model.encoder.similarity == similarity);
            if known.is_none() {
                let is_seen =
                    |action| view.traces().iter().any(|trace| trace.0.seen.knows(Fact::Action(class, action)));
                let seen: Vec<_> =
                    schema.classes()[class.index()].actions.iter().copied().filter(|&id| is_seen(id)).collect();
                let encoder = Arc::new(Encoder::new(&similarity, schema, roster.slots())?);
                sources.push(Source { class: classes.len(), agent: None, habits: Habits::default() });
                classes.push(ClassModel::new(&roster.0, class, encoder, &seen, options)?);
            }
            let class = known.unwrap_or(classes.len() - 1);
            sources.push(Source { class, agent: Some(agent), habits: Habits::default() });
        }
        Ok(Self {
            roster: roster.clone(),
            options,
            stage: if options.learned_targets { Stage::ReadTargets } else { Stage::ReadSaps },
            reader: Some(ViewReader::new(view)),
            fits: classes.iter().map(|_| Fit::new(schema)).collect(),
            classes,
            lists: sources.iter().map(|_| Observations::default()).collect(),
            sources,
            planned: Vec::new(),
            merger: None,
            sets: Vec::new(),
            set_of: vec![None; roster.slots().len()],
            conflicts: Conflicts::new(&view.preferred),
        })
    }

    /// Visits the agents of the next few frames, each with its source. Returns false after the last trace.
    fn read(&mut self, visit: fn(&mut Self, &Moment, AgentId, usize)) -> bool {
        let Some(mut reader) = self.reader.take() else { return false };
        let has_read = reader.read(|moment| {
            let roster = moment.trace.roster();
            let is_this_encounter = roster.has_same_slots(&self.roster);
            for source in 0..self.sources.len() {
                let model = &self.classes[self.sources[source].class];
                let class = model.class;
                match self.sources[source].agent {
                    Some(agent) if is_this_encounter => visit(self, moment, agent, source),
                    None if !is_this_encounter && !model.encoder.names_a_slot() => {
                        for (agent, slot) in roster.agents() {
                            if slot.class == class && slot.controller != Controller::Strategy {
                                visit(self, moment, agent, source);
                            }
                        }
                    }
                    _ => {}
                }
            }
        });
        self.reader = Some(reader);
        has_read
    }

    fn observe_target(&mut self, moment: &Moment, agent: AgentId, source: usize) {
        if moment.state.status(agent) == Status::Ready
            && let Some(victim) = victim(moment, agent, moment.response(agent).flatten())
        {
            let perception =
                Perception::new(&moment.trace.roster().0, &moment.state, agent, moment.history.target(agent));
            self.fits[self.sources[source].class].observe(&perception, &moment.history, victim);
        }
    }

    fn observe_sap(&mut self, moment: &Moment, agent: AgentId, index: usize) {
        let Moment { state, history, .. } = moment;
        let memory = &history.agents[agent.index()];
        let order = match state.status(agent) {
            Status::Ready => moment.response(agent),
            Status::Busy if !self.options.decision_points => Some(memory.doing),
            _ => None,
        };
        let Some(order) = order else { return };
        let source = &mut self.sources[index];
        let model = &self.classes[source.class];
        let is_other_encounter = source.agent.is_none();
        let mut perception = model.perception(&moment.trace.roster().0, state, history, agent, 0);
        if self.options.learned_targets {
            perception.target = victim(moment, agent, order).or(perception.target);
        }
        let action = explain(&perception, order, self.options.learned_targets || is_other_encounter);
        if is_other_encounter && matches!(action.aim.subject(), Some(Subject::Agent(_))) {
            return;
        }
        let context = model.context(&perception, history);
        if let Some(context) = context {
            source.habits.observe(context, Some(action));
        }
        let observation = Observation { sighting: moment.sighting(agent), action };
        model.project(&perception, context, memory.waited, self.lists[index].push(observation, model.metric.axes()));
    }

    /// Runs one trial of whether a class's agents are better modelled together, and after the last plans their sets.
    fn pool(&mut self, class: usize, trial: usize, lead: i32) -> Stage {
        let sources = (0..self.sources.len()).filter(|&source| self.sources[source].class == class);
        let seen: Vec<usize> = sources.clone().filter(|&source| !self.lists[source].rows.is_empty()).collect();
        if self.options.self_centred && seen.len() > 1 && trial < POOLING_TRIALS {
            let group: Vec<&Observations> = seen.iter().map(|&source| &self.lists[source]).collect();
            let lead = lead + pooling_trial(&group, &self.classes[class].metric, trial);
            return Stage::Pool { class, trial: trial + 1, lead };
        }
        // A lead of a few trials is noise, and pooled observations cover more ground.
        let apart = !self.options.self_centred || lead > 3;
        let mut together = Vec::new();
        for (source, agent) in sources.filter_map(|source| Some((source, self.sources[source].agent?))) {
            if apart && seen.contains(&source) {
                self.planned.push(PlannedSet { agents: vec![agent], class, sources: vec![source] });
            } else {
                together.push(agent);
            }
        }
        if !together.is_empty() && !seen.is_empty() {
            self.planned.push(PlannedSet { agents: together, class, sources: seen });
        }
        Stage::Pool { class: class + 1, trial: 0, lead: 0 }
    }

    fn merge(&mut self) -> Option<Arc<dyn Model>> {
        if let Some(planned) = self.planned.last() {
            let merger = self.merger.get_or_insert_with(|| Merger::new(planned.sources.clone(), &self.lists));
            let saps = merger.advance(&self.lists, &self.classes[planned.class].metric, &mut self.conflicts)?;
            let habits = Habits::merged(planned.sources.iter().map(|&source| &self.sources[source].habits));
            planned.agents.iter().for_each(|agent| self.set_of[agent.index()] = Some(self.sets.len()));
            self.sets.push(ObservedSet { class: planned.class, saps, habits });
            self.merger = None;
            self.planned.pop();
            return None;
        }
        // Freeing takes time too, so it is spread over slices.
        if self.lists.pop().is_some() || self.fits.pop().is_some() {
            return None;
        }
        Some(Arc::new(DefaultModel {
            roster: self.roster.clone(),
            options: self.options,
            classes: take(&mut self.classes),
            sets: take(&mut self.sets),
            set_of: take(&mut self.set_of),
            conflicts: take(&mut self.conflicts.found),
        }))
    }
}

impl Build for Builder {
    fn advance(&mut self) -> Option<Arc<dyn Model>> {
        let stage = self.stage;
        self.stage = match stage {
            Stage::ReadTargets if self.read(Self::observe_target) => stage,
            Stage::ReadTargets => Stage::FitTargets { class: 0 },
            Stage::FitTargets { class } if class == self.classes.len() => Stage::ReadSaps,
            Stage::FitTargets { class } => match self.fits[class].advance() {
                Some(rankings) => {
                    self.classes[class].rankings = rankings;
                    Stage::FitTargets { class: class + 1 }
                }
                None => stage,
            },
            Stage::ReadSaps if self.read(Self::observe_sap) => stage,
            Stage::ReadSaps => Stage::Pool { class: 0, trial: 0, lead: 0 },
            Stage::Pool { class, .. } if class == self.classes.len() => Stage::Merge,
            Stage::Pool { class, trial, lead } => self.pool(class, trial, lead),
            Stage::Merge => return self.merge(),
        };
        None
    }

    #[cfg(feature = "parallel")]
    fn hurry(&mut self) {
        if let Stage::FitTargets { class } = self.stage {
            self.fits.get_mut(class).into_iter().for_each(Fit::hurry);
        }
    }
}

/// The enemy of `agent` that an order was aimed at.
fn victim(moment: &Moment, agent: AgentId, order: Option<Order>) -> Option<AgentId> {
    order?.target.filter(|&target| moment.trace.roster().0.is_among(agent, target, Among::Enemies))
}
