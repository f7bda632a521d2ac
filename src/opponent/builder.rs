//! Builds an opponent model in slices short enough for a frame budget.

use std::sync::Arc;

use super::fit::Fit;
use super::mind::{Mind, Outlook};
use super::observations::{Merger, Observations, POOLING_TRIALS, explain, pooling_trial};
use super::{Conflict, Model, ModelOptions, OpponentModel};
use crate::error::Result;
use crate::view::{Fact, Sighting, Trace, View};
use crate::world::{
    AgentId, Among, Controller, Encoder, FrameData, History, Order, Perception, Roster, Similarity, Status, Subject,
};

/// Agent-steps of a trace read in one slice.
const READ_SLICE: usize = 128;

#[derive(Clone, Copy)]
enum Stage {
    /// Reading the traces for choices of target.
    Survey,
    Fit {
        outlook: usize,
    },
    /// Reading the traces again for SAPs, now that each enemy's target can be told at every step.
    Gather,
    /// `lead` is how many more trials the agents' own observations have won than the pooled.
    Pool {
        outlook: usize,
        trial: usize,
        lead: i32,
    },
    Merge,
}

/// A place in the view, with the history up to it.
struct Reader {
    trace: usize,
    step: usize,
    state: FrameData,
    history: History,
    /// The trace's agents that tell something, each with its observations' index.
    agents: Vec<(AgentId, usize)>,
}

pub(crate) struct ModelBuilder {
    roster: Roster,
    options: ModelOptions,
    traces: Vec<Trace>,
    preferred: Vec<Sighting>,
    stage: Stage,
    reader: Option<Reader>,
    next_trace: usize,
    outlooks: Vec<Outlook>,
    fits: Vec<Fit>,
    observations: Vec<Observations>,
    /// Minds still to merge: their agents, outlook and sources.
    plans: Vec<(Vec<AgentId>, usize, Vec<usize>)>,
    merger: Option<Merger>,
    minds: Vec<Mind>,
    mind_of: Vec<Option<usize>>,
    conflicts: Vec<Conflict>,
}

impl ModelBuilder {
    pub fn new(roster: &Roster, view: &View, options: ModelOptions) -> Result<Self> {
        roster.check_same_slots(view.roster(), "the view")?;
        let (data, schema) = (&*roster.0, roster.schema());
        let (mut outlooks, mut observations) = (Vec::<Outlook>::new(), Vec::new());
        let blank = |outlook, agent| Observations {
            outlook,
            agent,
            points: Vec::new(),
            rows: Vec::new(),
            contexts: Vec::new(),
        };
        for agent in roster.controlled_by(Controller::Model) {
            let class = data.slots[agent.index()].class;
            let similarity = match &data.model_encoders[agent.index()] {
                Some(encoder) => encoder.similarity.clone(),
                None if options.self_centred => Similarity::self_centred(schema, class, Subject::Target),
                None => data.encoders[agent.index()].similarity.clone(),
            };
            let known =
                outlooks.iter().position(|outlook| outlook.class == class && outlook.encoder.similarity == similarity);
            if known.is_none() {
                let is_seen =
                    |action| view.traces().iter().any(|trace| trace.0.seen.knows(Fact::Action(class, action)));
                let seen: Vec<_> =
                    schema.classes()[class.index()].actions.iter().copied().filter(|&id| is_seen(id)).collect();
                let encoder = Arc::new(Encoder::new(&similarity, schema, &data.slots)?);
                observations.push(blank(outlooks.len(), None));
                outlooks.push(Outlook::new(data, class, encoder, &seen, options)?);
            }
            observations.push(blank(known.unwrap_or(outlooks.len() - 1), Some(agent)));
        }
        Ok(Self {
            roster: roster.clone(),
            options,
            traces: view.traces().to_vec(),
            preferred: view.preferred.clone(),
            stage: if options.learned_targets { Stage::Survey } else { Stage::Gather },
            reader: None,
            next_trace: 0,
            fits: outlooks.iter().map(|_| Fit::new(schema)).collect(),
            outlooks,
            observations,
            plans: Vec::new(),
            merger: None,
            minds: Vec::new(),
            mind_of: vec![None; data.slots.len()],
            conflicts: Vec::new(),
        })
    }

    /// Does one slice, and returns the model when it is whole.
    pub fn advance(&mut self) -> Option<OpponentModel> {
        let stage = self.stage;
        self.stage = match stage {
            Stage::Survey if self.read(Self::survey) => Stage::Survey,
            Stage::Survey => Stage::Fit { outlook: 0 },
            Stage::Fit { outlook } if outlook == self.outlooks.len() => Stage::Gather,
            Stage::Fit { outlook } => match self.fits[outlook].advance() {
                Some(rankings) => {
                    self.outlooks[outlook].rankings = rankings;
                    Stage::Fit { outlook: outlook + 1 }
                }
                None => stage,
            },
            Stage::Gather if self.read(Self::gather) => Stage::Gather,
            Stage::Gather => Stage::Pool { outlook: 0, trial: 0, lead: 0 },
            Stage::Pool { outlook, .. } if outlook == self.outlooks.len() => Stage::Merge,
            Stage::Pool { outlook, trial, lead } => self.pool(outlook, trial, lead),
            Stage::Merge => return self.merge(),
        };
        None
    }

    /// Gets as far ahead as rayon's threads can take it.
    #[cfg(feature = "parallel")]
    pub fn hurry(&mut self) {
        if let Stage::Fit { outlook } = self.stage {
            self.fits.get_mut(outlook).into_iter().for_each(Fit::hurry);
        }
    }

    /// Visits the agents of the next few frames. Returns false after the last trace.
    fn read(&mut self, visit: fn(&mut Self, &Reader, &Trace, AgentId, usize)) -> bool {
        let Some(mut reader) = self.reader.take().or_else(|| self.open_next_trace()) else {
            self.next_trace = 0;
            return false;
        };
        let trace = self.traces[reader.trace].clone();
        let frames = READ_SLICE.div_ceil(trace.roster().slots().len().max(1));
        for _ in 0..frames.min(trace.frame_count() - reader.step) {
            trace.0.log.read(reader.step, &mut reader.state);
            reader.history.watch(&trace.roster().0, &reader.state);
            reader.agents.iter().for_each(|&(agent, source)| visit(self, &reader, &trace, agent, source));
            reader.step += 1;
        }
        self.reader = (reader.step < trace.frame_count()).then_some(reader);
        true
    }

    fn open_next_trace(&mut self) -> Option<Reader> {
        let roster = self.traces.get(self.next_trace)?.roster();
        let same_slots = roster.has_same_slots(&self.roster);
        let mut agents = Vec::new();
        for (source, Observations { outlook, agent, .. }) in self.observations.iter().enumerate() {
            let outlook = &self.outlooks[*outlook];
            match *agent {
                Some(agent) if same_slots => agents.push((agent, source)),
                None if !same_slots && !outlook.encoder.names_a_slot() => {
                    let is_kin = |slot: &crate::world::Slot| {
                        slot.class == outlook.class && slot.controller != Controller::Strategy
                    };
                    agents.extend(roster.agents().filter(|(_, slot)| is_kin(slot)).map(|(agent, _)| (agent, source)));
                }
                _ => {}
            }
        }
        self.next_trace += 1;
        let (state, history) = (FrameData::new(roster), History::new(roster.slots().len()));
        Some(Reader { trace: self.next_trace - 1, step: 0, state, history, agents })
    }

    fn survey(&mut self, reader: &Reader, trace: &Trace, agent: AgentId, source: usize) {
        if reader.state.status(agent) == Status::Ready
            && let Some(victim) = victim(trace, agent, trace.response(reader.step, agent).flatten())
        {
            let perception = Perception::new(&trace.roster().0, &reader.state, agent, reader.history.target(agent));
            self.fits[self.observations[source].outlook].observe(&perception, &reader.history, victim);
        }
    }

    fn gather(&mut self, reader: &Reader, trace: &Trace, agent: AgentId, source: usize) {
        let Reader { state, history, .. } = reader;
        let memory = &history.agents[agent.index()];
        let order = match state.status(agent) {
            Status::Ready => trace.response(reader.step, agent),
            Status::Busy if !self.options.decision_points => Some(memory.doing),
            _ => None,
        };
        let Some(order) = order else { return };
        let observations = &mut self.observations[source];
        let (outlook, is_stranger) = (&self.outlooks[observations.outlook], observations.agent.is_none());
        let relative = self.options.learned_targets || is_stranger;
        let mut perception = outlook.perception(&trace.roster().0, state, history, agent, 0);
        if self.options.learned_targets {
            perception.target = victim(trace, agent, order).or(perception.target);
        }
        let action = explain(&perception, order, relative);
        if is_stranger && matches!(action.aim.subject(), Some(Subject::Agent(_))) {
            return;
        }
        let start = observations.points.len();
        observations.points.resize(start + outlook.metric.axes(), 0.0);
        let context = outlook.context(&perception, history);
        outlook.project(&perception, context, memory.waited, &mut observations.points[start..]);
        observations.contexts.push(context);
        observations.rows.push((Sighting { trace: reader.trace, step: reader.step, agent }, action));
    }

    /// Runs one trial of whether an outlook's agents are better modelled together, and after the
    /// last plans their minds.
    fn pool(&mut self, outlook: usize, trial: usize, lead: i32) -> Stage {
        let all = &self.observations;
        let sources = (0..all.len()).filter(|&source| all[source].outlook == outlook);
        let seen: Vec<usize> = sources.clone().filter(|&source| !all[source].rows.is_empty()).collect();
        if self.options.self_centred && seen.len() > 1 && trial < POOLING_TRIALS {
            let group: Vec<&Observations> = seen.iter().map(|&source| &all[source]).collect();
            let lead = lead + pooling_trial(&group, &self.outlooks[outlook].metric, trial);
            return Stage::Pool { outlook, trial: trial + 1, lead };
        }
        // A lead of a few trials is noise, and pooled observations cover more ground.
        let apart = !self.options.self_centred || lead > 3;
        let mut together = Vec::new();
        for (source, agent) in sources.filter_map(|source| Some((source, all[source].agent?))) {
            if apart && seen.contains(&source) {
                self.plans.push((vec![agent], outlook, vec![source]));
            } else {
                together.push(agent);
            }
        }
        if !together.is_empty() && !seen.is_empty() {
            self.plans.push((together, outlook, seen));
        }
        Stage::Pool { outlook: outlook + 1, trial: 0, lead: 0 }
    }

    fn merge(&mut self) -> Option<OpponentModel> {
        if let Some(merger) = &mut self.merger {
            let metric = &self.outlooks[merger.outlook()].metric;
            let mind = merger.advance(&self.observations, metric, &self.preferred, &mut self.conflicts)?;
            merger.agents.iter().for_each(|agent| self.mind_of[agent.index()] = Some(self.minds.len()));
            self.minds.push(mind);
            self.merger = None;
            return None;
        }
        if let Some((agents, outlook, sources)) = self.plans.pop() {
            self.merger = Some(Merger::new(agents, outlook, sources, &self.observations));
            return None;
        }
        // Freeing takes time too, so it is spread over slices.
        if self.observations.pop().is_some() || self.fits.pop().is_some() {
            return None;
        }
        use std::mem::take;
        Some(OpponentModel(Arc::new(Model {
            roster: self.roster.clone(),
            options: self.options,
            outlooks: take(&mut self.outlooks),
            minds: take(&mut self.minds),
            mind_of: take(&mut self.mind_of),
            conflicts: take(&mut self.conflicts),
        })))
    }
}

/// The enemy of `agent` that an order was aimed at.
fn victim(trace: &Trace, agent: AgentId, order: Option<Order>) -> Option<AgentId> {
    order?.target.filter(|&target| trace.roster().0.is_among(agent, target, Among::Enemies))
}
