//! One simulated fight, a frame at a time: a pilot plays for a goal, and an outcome comes of it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Fitness, Goal, GoalTracker};
use crate::error::{Result, ensure, error};
use crate::opponent::{Fight, Novelty, Opponents};
use crate::pilot::Pilot;
use crate::sap::{Choice, SapSet};
use crate::view::{Fact, FrameLog, View};
use crate::world::{
    AgentId, Controller, FeatureId, FeatureKind, Frame, FrameData, History, Perception, Roster, Side, Status, UNSEEN,
};

/// How one rollout went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Outcome {
    pub won: bool,
    pub steps: u32,
    pub fitness: f32,
    /// The greatest nearness to the goal at any step.
    pub peak: f32,
    /// The lowest health, at any step, of those who must live.
    pub margin: f32,
    /// The party's mean health at the end, from 0 to 1.
    pub party_health: f32,
    /// The modelled enemies' decisions.
    pub decisions: u32,
    /// Those of them that were far from anything observed.
    pub unfamiliar: u32,
    /// The first of those: whose it was, and what was new about it.
    pub novelty: Option<(AgentId, Novelty)>,
}

/// When a rollout ends, and what it is worth.
#[derive(Clone, Copy)]
pub(crate) struct RolloutOptions {
    pub max_steps: u32,
    /// Whether it ends as soon as someone whom the goal needs alive has died.
    pub give_up: bool,
    pub fitness: Fitness,
}

/// What every rollout of one encounter has in common.
pub(crate) struct Scenario {
    pub roster: Roster,
    pub options: RolloutOptions,
    pub goal_tracker: GoalTracker,
    /// What the party remembers at the start.
    pub history: History,
    party: Vec<AgentId>,
    /// Modelled agents that the view has never seen, which must not appear.
    unknown_agents: Vec<AgentId>,
    /// Values that the view has never seen, which must not be read.
    hidden_cells: Vec<Range<usize>>,
    /// Empty unless the fitness is the health difference.
    health_cells: Vec<HealthCell>,
}

/// Where a frame holds one agent's health.
struct HealthCell {
    agent: AgentId,
    index: usize,
    /// 1 for the party, and -1 for an enemy.
    sign: f32,
}

impl Scenario {
    pub fn new(
        roster: &Roster,
        view: &View,
        goal: &Goal,
        history: Option<&History>,
        options: RolloutOptions,
    ) -> Result<Self> {
        let known = view.knowledge();
        let mut goal_tracker = GoalTracker::new(goal, roster)?;
        goal_tracker.expect(view, history.is_some_and(|history| !history.is_blank()));
        let is_hidden = |agent: Option<AgentId>, feature: FeatureId| {
            let slot = agent.map(|agent| &roster.slots()[agent.index()]);
            let is_modelled = slot.map_or(!view.traces().is_empty(), |slot| slot.controller == Controller::Model);
            is_modelled && !known.knows(Fact::Feature(slot.map(|slot| slot.class), feature))
        };
        let hidden_cells = roster
            .cells()
            .filter(|(agent, feature, cell)| is_hidden(*agent, *feature) && !goal_tracker.asks_about(cell))
            .map(|(_, _, cell)| cell)
            .collect();
        Ok(Self {
            roster: roster.clone(),
            options,
            goal_tracker,
            history: history.cloned().unwrap_or_else(|| History::new(roster.slots().len())),
            party: roster.controlled_by(Controller::Strategy).collect(),
            unknown_agents: roster
                .controlled_by(Controller::Model)
                .filter(|&agent| !known.knows_agent(agent))
                .collect(),
            hidden_cells,
            health_cells: health_cells(roster, options.fitness)?,
        })
    }

    #[inline]
    pub fn party_can_act(&self, state: &FrameData) -> bool {
        self.party.iter().any(|&agent| !matches!(state.status(agent), Status::Absent | Status::Dead))
    }

    /// In a game without health, it is the share of the party that lives.
    fn party_health(&self, state: &FrameData) -> f32 {
        let schema = self.roster.schema();
        let shown_health = |agent| {
            let health = schema.health()?;
            let ([low, ..], [high, ..]) = schema.features()[health.index()].kind.bounds();
            let now = state.values[self.roster.value_index(Some(agent), health)?];
            (now != UNSEEN && high > low).then(|| ((now - low) / (high - low)).clamp(0.0, 1.0))
        };
        let living = self.party.iter().filter(|&&agent| state.status(agent).is_active());
        living.map(|&agent| shown_health(agent).unwrap_or(1.0)).sum::<f32>() / self.party.len().max(1) as f32
    }

    #[inline]
    fn check_frame(&self, frame: &Frame) -> Result<()> {
        frame.check(&self.roster)?;
        match self.unknown_agents.iter().find(|&&agent| frame.state.status(agent).is_visible()) {
            None => Ok(()),
            Some(&agent) => Err(error!(
                Host,
                "the simulation shows '{}', whom the view has never seen; leave it out on reset, or add a trace",
                self.roster.agent_name(agent)
            )),
        }
    }
}

fn health_cells(roster: &Roster, fitness: Fitness) -> Result<Vec<HealthCell>> {
    let Fitness::HealthDifference(health) = fitness else { return Ok(Vec::new()) };
    let feature = roster.schema().feature(health)?;
    let fits = matches!(feature.kind, FeatureKind::Scalar(..)) && !feature.of_world;
    ensure!(fits, Invalid, "the health difference needs a scalar of agents, which '{}' is not", feature.name);
    let fighters = roster.agents().filter(|(_, slot)| slot.side != Side::Neutral);
    let cells = fighters.filter_map(|(agent, slot)| {
        let index = roster.value_index(Some(agent), health)?;
        let sign = if slot.side == Side::Party { 1.0 } else { -1.0 };
        Some(HealthCell { agent, index, sign })
    });
    Ok(cells.collect())
}

/// A fight in progress. It is started again and again, and never allocates after it is made.
pub(crate) struct Rollout {
    pub pilot: Pilot,
    /// The frames so far, if it is recording. The caller gives it room for them.
    pub log: FrameLog,
    is_recording: bool,
    goal_tracker: GoalTracker,
    /// For how many frames in a row the goal has held.
    held_steps: u32,
    /// Until the end, its fitness is the sum so far of nearness or of health differences.
    outcome: Outcome,
    /// By health cell: the value when it was last seen.
    last_health: Vec<f32>,
}

impl Rollout {
    pub fn new(scenario: &Scenario, pilot: Pilot) -> Self {
        Self {
            pilot,
            log: FrameLog::default(),
            is_recording: false,
            goal_tracker: scenario.goal_tracker.clone(),
            held_steps: 0,
            outcome: Outcome::default(),
            last_health: vec![UNSEEN; scenario.health_cells.len()],
        }
    }

    /// Goes back to before the first frame. The pilot keeps its SAPs.
    pub fn start(&mut self, scenario: &Scenario, fight: Fight, is_recording: bool) {
        self.pilot.history.copy_from(&scenario.history);
        self.pilot.fires.fill(0);
        if let Some(opponents) = &mut self.pilot.opponents {
            opponents.start(fight);
        }
        self.log.clear();
        self.is_recording = is_recording;
        self.goal_tracker.reset();
        self.held_steps = 0;
        self.outcome = Outcome { margin: 1.0, ..Outcome::default() };
        self.last_health.fill(UNSEEN);
    }

    /// The steps played so far.
    #[inline]
    pub fn steps(&self) -> u32 {
        self.outcome.steps
    }

    /// Takes the next frame, and shows each of the party's decisions to `witness`. Returns the
    /// outcome at the end; until then the pilot holds the orders for the next step.
    #[inline]
    pub fn advance(
        &mut self,
        scenario: &Scenario,
        frame: &mut Frame,
        witness: impl FnMut(&Perception<'_>, &SapSet, Option<Choice>),
    ) -> Result<Option<Outcome>> {
        let options = &scenario.options;
        let step = self.outcome.steps;
        scenario.check_frame(frame)?;
        frame.blank_padding();

        let progress = self.goal_tracker.assess(&frame.state);
        self.outcome.peak = self.outcome.peak.max(progress.nearness);
        self.outcome.margin = self.outcome.margin.min(progress.margin);
        match options.fitness {
            Fitness::Nearness => self.outcome.fitness += progress.nearness,
            Fitness::HealthDifference(_) => self.add_health_changes(scenario, &frame.state),
            Fitness::Host => self.outcome.fitness = frame.fitness,
        }

        for cell in &scenario.hidden_cells {
            frame.state.values[cell.clone()].fill(UNSEEN);
        }
        if self.is_recording {
            self.log.push(&scenario.roster, &frame.state);
        }

        let party_can_act = scenario.party_can_act(&frame.state);
        ensure!(party_can_act || step > 0, Host, "the simulation's first frame has no living party member");
        let gives_up = options.give_up && progress.margin == 0.0;
        let is_at_limit = step >= options.max_steps;
        let is_over = frame.over || !party_can_act;
        self.held_steps = if progress.met { self.held_steps + 1 } else { 0 };
        let fight_step = scenario.history.step.saturating_add(step);
        let won = progress.met && (is_over || self.goal_tracker.is_final(fight_step, self.held_steps, is_at_limit));
        if won || gives_up || is_over || is_at_limit {
            self.outcome.party_health = scenario.party_health(&frame.state);
            return Ok(Some(self.final_outcome(options, won, if won { 1.0 } else { progress.nearness })));
        }

        // A huddle entered mid-fight starts from a frame that its history has taken in already.
        if step > 0 || scenario.history.is_blank() {
            self.pilot.history.watch(&scenario.roster.0, &frame.state);
        }
        self.pilot.choose(&frame.state, witness);
        self.outcome.steps += 1;
        Ok(None)
    }

    fn final_outcome(&self, options: &RolloutOptions, won: bool, last_nearness: f32) -> Outcome {
        let mut fitness = self.outcome.fitness;
        if options.fitness == Fitness::Nearness {
            let unplayed = (options.max_steps - self.outcome.steps) as f32;
            fitness = (fitness + unplayed * last_nearness) / (options.max_steps + 1) as f32;
        }
        let familiarity = self.pilot.opponents.as_ref().map(Opponents::familiarity).unwrap_or_default();
        Outcome {
            won,
            fitness,
            decisions: familiarity.decisions,
            unfamiliar: familiarity.unfamiliar,
            novelty: familiarity.first,
            ..self.outcome
        }
    }

    fn add_health_changes(&mut self, scenario: &Scenario, state: &FrameData) {
        for (cell, last) in scenario.health_cells.iter().zip(&mut self.last_health) {
            let status = state.status(cell.agent);
            let now = match (status, state.values[cell.index]) {
                (Status::Dead, UNSEEN) => 0.0,
                (Status::Absent, _) => *last,
                (Status::Unseen, _) | (_, UNSEEN) => continue,
                (_, now) => now,
            };
            self.outcome.fitness += if *last == UNSEEN { 0.0 } else { cell.sign * (now - *last) };
            // Whoever fills the slot next is someone new.
            *last = if status.is_active() { now } else { UNSEEN };
        }
    }
}
