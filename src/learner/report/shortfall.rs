//! Where a failed attempt went wrong, and whom a hint would help.

use super::{Ending, Shortfall, Unmet};
use crate::sap::Situation;
use crate::simulation::Scenario;
use crate::view::FrameLog;
use crate::world::{AgentId, Controller, FrameData, Perception, Status};

/// A hint should come at least this many steps before the harm that it is to prevent.
const WARNING_STEPS: usize = 20;

/// How one condition fared for one agent, or for the world.
struct CheckRecord {
    name: Unmet,
    /// Its index among its condition's checks.
    check: usize,
    held_at_start: bool,
    /// The step since which it has not held.
    unmet_since: Option<usize>,
}

/// How a whole attempt fared against the goal.
struct Failure {
    /// The checks that do not hold at the end.
    unmet: Vec<CheckRecord>,
    /// The first step at which the goal was nearest.
    nearest_step: usize,
    ending: Ending,
}

impl Shortfall {
    /// Returns `None` if the attempt met the goal.
    pub(super) fn of(scenario: &Scenario, attempt: &FrameLog) -> Option<Self> {
        let failure = Failure::of(scenario, attempt)?;
        let broken = failure.unmet.iter().filter(|record| record.held_at_start).min_by_key(|record| record.unmet_since);
        let turning_step = broken.and_then(|record| record.unmet_since).unwrap_or(failure.nearest_step);

        let slots = scenario.roster.slots();
        let is_ready =
            |step: usize, agent: AgentId| attempt.agents[step * slots.len() + agent.index()].status == Status::Ready;
        let is_in_party = |agent: &AgentId| slots[agent.index()].controller == Controller::Strategy;
        let fallen = broken.and_then(|record| record.name.agent).filter(is_in_party);
        // With nobody fallen, the one who idled most after the turn has the most to learn.
        let idle_steps =
            |&agent: &AgentId| (turning_step..attempt.frames).filter(|&step| is_ready(step, agent)).count();
        let agent = fallen.or_else(|| scenario.roster.controlled_by(Controller::Strategy).max_by_key(idle_steps))?;

        let latest = turning_step.saturating_sub(if broken.is_some() { WARNING_STEPS } else { 0 });
        let hint_step = (0..=latest).rfind(|&step| is_ready(step, agent)).unwrap_or(latest);
        Some(Self {
            ending: failure.ending,
            unmet: failure.unmet.iter().map(|record| record.name).collect(),
            broken: broken.map(|record| record.name),
            turning_step,
            agent,
            hint_step,
            situation: situation_at(scenario, attempt, hint_step, agent),
        })
    }
}

impl Failure {
    fn of(scenario: &Scenario, attempt: &FrameLog) -> Option<Self> {
        let mut tracker = scenario.goal_tracker.clone();
        let mut records = Vec::new();
        for (condition, clause) in tracker.clauses.iter().enumerate() {
            for (check, about) in clause.checks.iter().enumerate() {
                let name = Unmet { condition, agent: about.agent };
                records.push(CheckRecord { name, check, held_at_start: false, unmet_since: None });
            }
        }

        let mut state = FrameData::new(&scenario.roster);
        let mut best_nearness = 0.0;
        let mut nearest_step = 0;
        for step in 0..attempt.frames {
            attempt.read(step, &mut state);
            let progress = tracker.assess(&state);
            // Before the last frame, that was a pause between waves.
            if progress.met && step + 1 == attempt.frames {
                return None;
            }
            if progress.nearness > best_nearness {
                best_nearness = progress.nearness;
                nearest_step = step;
            }
            for record in &mut records {
                let met = tracker.clauses[record.name.condition].assess(record.check, &state).map(|part| part.met);
                record.held_at_start |= step == 0 && met == Some(true);
                record.unmet_since = if met == Some(false) { record.unmet_since.or(Some(step)) } else { None };
            }
        }
        records.retain(|record| record.unmet_since.is_some());

        let ending = if !scenario.party_can_act(&state) {
            Ending::PartyLost
        } else if scenario.options.give_up && tracker.assess(&state).margin == 0.0 {
            Ending::Fallen
        } else if attempt.frames > scenario.options.max_steps as usize {
            Ending::OutOfSteps
        } else {
            Ending::Over
        };
        Some(Self { unmet: records, nearest_step, ending })
    }
}

fn situation_at(scenario: &Scenario, attempt: &FrameLog, step: usize, agent: AgentId) -> Situation {
    let roster = &scenario.roster;
    let mut state = FrameData::new(roster);
    let mut history = scenario.history.clone();
    for earlier in 0..=step {
        attempt.read(earlier, &mut state);
        history.watch(&roster.0, &state);
    }
    let encoder = &roster.0.encoders[agent.index()];
    let mut numbers = vec![0.0; encoder.axes()];
    encoder.read(&Perception::with_history(&roster.0, &state, agent, &history), &mut numbers);
    Situation::from_raw(encoder, &numbers)
}
