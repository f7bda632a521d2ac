//! One simulated fight, a frame at a time.

use super::batch::{Job, Purpose};
use super::genome::{Genome, Outcome, Sample};
use super::setup::Setup;
use crate::error::{Result, ensure, error};
use crate::opponent::{Familiarity, Fight, Opponents};
use crate::pilot::Pilot;
use crate::portable::Dice;
use crate::sap::{Choice, Origin, SapSet};
use crate::simulation::{Fitness, GoalTracker};
use crate::view::FrameLog;
use crate::world::{Frame, Perception, Status, UNSEEN};

/// The same SAP firing again within this many steps is not sampled again. An agent that idles
/// decides at every step, and would otherwise crowd out the rest.
const REPEAT_STEPS: u32 = 10;

pub(super) struct Rollout {
    pub pilot: Pilot,
    pub notes: Notes,
    /// On loan from the learner while recording.
    pub log: FrameLog,
    goal_tracker: GoalTracker,
    outcome: Outcome,
    /// The sum so far of nearness or of health differences.
    fitness: f32,
    /// By health cell: the value when it was last seen.
    health: Vec<f32>,
}

/// What a rollout notes of the party's decisions.
pub(super) struct Notes {
    purpose: Purpose,
    /// By group.
    pub samples: Vec<Sample>,
    /// By hint.
    pub shadowed: Vec<u32>,
    /// By agent: the SAP and step of its last decision that was offered to a sample.
    offered: Vec<Option<(Option<u32>, u32)>>,
    dice: Dice,
}

impl Rollout {
    pub fn new(setup: &Setup) -> Self {
        let mut pilot = Pilot::new(&setup.hints);
        pilot.sap_sets = setup.roster().agents().map(|(agent, _)| setup.sap_set(agent)).collect();
        pilot.fires = vec![0; setup.hints.saps().len() + setup.genes()];
        let notes = Notes {
            purpose: Purpose::Score,
            samples: Sample::for_groups(setup),
            shadowed: vec![0; setup.hints.saps().len()],
            offered: vec![None; setup.roster().slots().len()],
            dice: Dice::new(0),
        };
        let (goal_tracker, health) = (setup.goal_tracker.clone(), vec![UNSEEN; setup.health_cells.len()]);
        Self { pilot, notes, log: FrameLog::default(), goal_tracker, outcome: Outcome::default(), fitness: 0.0, health }
    }

    pub fn start(&mut self, setup: &Setup, job: &Job, genome: &Genome) {
        for ((agent, _), sap_set) in setup.roster().agents().zip(&mut self.pilot.sap_sets) {
            sap_set.iter_mut().for_each(|sap_set| setup.load(sap_set, agent, genome, job.without));
        }
        self.pilot.history.copy_from(&setup.history);
        self.pilot.fires.fill(0);
        if let Some(opponents) = &mut self.pilot.opponents {
            opponents.start(Fight { theory: job.theory(), counts_unfamiliar: job.purpose == Purpose::Inspect });
        }
        self.goal_tracker.reset();
        self.health.fill(UNSEEN);
        self.log.clear();
        (self.outcome, self.fitness) = (Outcome { margin: 1.0, ..Outcome::default() }, 0.0);
        let notes = &mut self.notes;
        (notes.purpose, notes.dice) = (job.purpose, Dice::new(!job.seed));
        notes.samples.iter_mut().for_each(|sample| sample.offered = 0);
        notes.shadowed.fill(0);
        notes.offered.fill(None);
    }

    /// Takes the next frame. Returns the outcome at the end; until then the pilot holds the orders.
    #[inline]
    pub fn take(&mut self, setup: &Setup, frame: &mut Frame) -> Result<Option<Outcome>> {
        let (roster, options, step) = (setup.roster(), &setup.options, self.outcome.steps);
        frame.check(roster)?;
        if let Some(&stranger) = setup.strangers.iter().find(|&&agent| frame.state.status(agent).is_visible()) {
            let name = roster.agent_name(stranger);
            return Err(error!(
                Host,
                "the simulation shows '{name}', whom the view has never seen; leave it out on reset, or add a trace"
            ));
        }
        let standing = self.goal_tracker.assess(&frame.state);
        self.outcome.peak = self.outcome.peak.max(standing.nearness);
        self.outcome.margin = self.outcome.margin.min(standing.margin);
        match options.fitness {
            Fitness::Nearness => self.fitness += standing.nearness,
            Fitness::HealthDifference(_) => self.add_health_changes(setup, frame),
            Fitness::Host => self.fitness = frame.fitness,
        }
        setup.secrets.iter().for_each(|cell| frame.state.values[cell.clone()].fill(UNSEEN));
        if self.notes.purpose == Purpose::Record {
            self.log.push(roster, &frame.state);
        }
        let can_act =
            |agent: &crate::world::AgentId| !matches!(frame.state.status(*agent), Status::Absent | Status::Dead);
        let party_can_act = setup.groups.iter().any(|group| group.agents.iter().any(can_act));
        ensure!(party_can_act || step > 0, Host, "the simulation's first frame has no living party member");
        let is_lost = options.give_up && standing.margin == 0.0;
        if standing.met || is_lost || frame.over || step >= options.max_steps || !party_can_act {
            if options.fitness == Fitness::Nearness {
                let unplayed = (options.max_steps - step) as f32;
                self.fitness = (self.fitness + unplayed * standing.nearness) / (options.max_steps + 1) as f32;
            }
            let Familiarity { decisions, unfamiliar } =
                self.pilot.opponents.as_ref().map(Opponents::familiarity).unwrap_or_default();
            return Ok(Some(Outcome {
                won: standing.met,
                fitness: self.fitness,
                decisions,
                unfamiliar,
                ..self.outcome
            }));
        }
        // A huddle entered mid-fight starts from a frame that its history has taken in already.
        if step > 0 || setup.history.is_blank() {
            self.pilot.history.watch(&roster.0, &frame.state);
        }
        let notes = &mut self.notes;
        self.pilot.choose(&frame.state, |perception, sap_set, choice| match notes.purpose {
            Purpose::Sample => {
                notes.sample(setup, perception, step, choice.map(|choice| (sap_set.rows[choice.row].id, choice)))
            }
            Purpose::Inspect => notes.inspect(setup, perception, sap_set, choice),
            _ => {}
        });
        self.outcome.steps += 1;
        Ok(None)
    }

    fn add_health_changes(&mut self, setup: &Setup, frame: &Frame) {
        for (&(agent, cell, sign), last) in setup.health_cells.iter().zip(&mut self.health) {
            let now = match (frame.state.status(agent), frame.state.values[cell]) {
                (Status::Dead, UNSEEN) => 0.0,
                (Status::Absent, _) => *last,
                (Status::Unseen, _) | (_, UNSEEN) => continue,
                (_, now) => now,
            };
            self.fitness += if *last == UNSEEN { 0.0 } else { sign * (now - *last) };
            // Whoever fills the slot next is someone new.
            *last = if frame.state.status(agent).is_active() { now } else { UNSEEN };
        }
    }
}

impl Notes {
    /// Reservoir sampling, by group.
    fn sample(&mut self, setup: &Setup, perception: &Perception<'_>, step: u32, fired: Option<(u32, Choice)>) {
        let (agent, sap) = (perception.me, fired.map(|(sap, _)| sap));
        let Some(group) = setup.group_of[agent.index()] else { return };
        if self.offered[agent.index()].is_some_and(|(last, then)| last == sap && step - then < REPEAT_STEPS) {
            return;
        }
        self.offered[agent.index()] = Some((sap, step));
        let sample = &mut self.samples[group];
        sample.offered += 1;
        let slot =
            if sample.offered <= sample.slots.len() { sample.offered - 1 } else { self.dice.below(sample.offered) };
        if let Some(moment) = sample.slots.get_mut(slot) {
            moment.state.copy_from(perception.state);
            (moment.agent, moment.target) = (agent, perception.target);
            moment.order = fired.and_then(|(_, choice)| choice.order);
        }
    }

    /// Counts against a hint each decision that it would have made, but for a learned SAP.
    fn inspect(&mut self, setup: &Setup, perception: &Perception<'_>, sap_set: &SapSet, choice: Option<Choice>) {
        let is_hint = |row: usize| sap_set.rows[row].origin == Origin::Player;
        if choice.is_some_and(|choice| !is_hint(choice.row))
            && let Some(hint) = sap_set.choose(perception, setup.options.rule, is_hint)
        {
            self.shadowed[sap_set.rows[hint.row].id as usize] += 1;
        }
    }
}
