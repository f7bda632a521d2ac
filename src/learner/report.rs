//! What a run of the learner tells the player.

use super::search::{HintCounts, Search};
use super::setup::Setup;
use crate::opponent::OpponentModel;
use crate::sap::{Situation, Strategy};
use crate::view::Trace;
use crate::world::{AgentId, Controller, FrameData, Perception, Status};

/// What the learner is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Building the opponent model.
    Modelling,
    /// Looking for a strategy that wins in simulation.
    Searching,
    /// Making that win safer.
    Improving,
    /// Removing learned SAPs that do nothing.
    Pruning,
    /// Playing the result on fresh seeds.
    Reporting,
    /// Nothing: the report is ready.
    Done,
}

/// How far a run has come. Its wins and fitness are those of the simulation.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// What the learner is doing.
    pub stage: Stage,
    /// For a progress bar, from 0 to 1. It leaps when a solution is found early.
    pub fraction: f32,
    /// The generations bred after the first population.
    pub generations: u32,
    /// The rollouts played.
    pub rollouts: u32,
    /// The steps in them.
    pub steps: u64,
    /// The mean fitness of the best strategy.
    pub best_fitness: f32,
    /// The mean fitness of the population.
    pub mean_fitness: f32,
    /// The best strategy's wins while it was searched for, which flatter it.
    pub best_wins: u32,
    /// The rollouts that those wins are out of.
    pub best_games: u32,
}

/// What is wrong with one of the player's SAPs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Concern {
    /// It was never the nearest legal one, even of the player's SAPs.
    NeverFires,
    /// Learned SAPs took over nine in ten of the decisions that it would have made.
    Shadowed,
    /// Without it, the strategy won a fifth or more of the games besides.
    CostsWins,
}

/// How one SAP did in the rollouts of the estimate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SapReport {
    /// How often it decided.
    pub fires: u32,
    /// For a SAP of the player's: how often it would have decided, but for a learned one.
    pub shadowed: u32,
    /// For a SAP of the player's that was reviewed: the wins without it, to set against
    /// [`Estimate::review_wins`].
    pub wins_without: Option<u32>,
    /// For a SAP of the player's: what is wrong with it, if anything.
    pub concern: Option<Concern>,
}

/// How the result did in simulation, on seeds that the search never used. The real game may differ.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The rollouts played.
    pub games: u32,
    /// Those that reached the goal.
    pub wins: u32,
    /// The share of the modelled enemies' decisions that lay far from anything observed, from 0
    /// to 1. The higher it is, the less the wins are to be trusted.
    pub unfamiliar: f32,
    /// How many of the games were played again without each of the player's SAPs.
    pub review_games: u32,
    /// The whole strategy's wins in those.
    pub review_wins: u32,
}

/// How a failed attempt ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// No party member could act.
    PartyLost,
    /// Someone whom the goal needs alive died, and the learner gave up.
    Fallen,
    /// The steps ran out.
    OutOfSteps,
    /// The host said that the fight was over.
    Over,
}

/// A condition of the goal that does not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unmet {
    /// Its index in the goal.
    pub condition: usize,
    /// The agent for whom it does not hold, or `None` for the world.
    pub agent: Option<AgentId>,
}

/// When and how the best attempt fell short. Its steps are those of [`Report::preview`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shortfall {
    /// How it ended.
    pub ending: Ending,
    /// What was not met at the end.
    pub unmet: Vec<Unmet>,
    /// The first of those that had held at the start, such as a party member's life.
    pub broken: Option<Unmet>,
    /// The step at which that broke, or else the one after which the goal came no nearer.
    pub turning_step: usize,
    /// The party member who most needs a hint.
    pub agent: AgentId,
    /// A step shortly before the turn at which that member could decide.
    pub hint_step: usize,
    /// Its situation at that step. With a better action, it makes a hint.
    pub situation: Situation,
}

/// The result of a run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The player's SAPs, untouched and first, and then the learned.
    pub strategy: Strategy,
    /// Whether the search confirmed it as a win in simulation.
    pub solved: bool,
    /// The generations bred after the first population.
    pub generations: u32,
    /// The rollouts played in all.
    pub rollouts: u32,
    /// The steps in them.
    pub steps: u64,
    /// How it did on fresh simulated seeds.
    pub estimate: Estimate,
    /// One for each SAP of the strategy.
    pub saps: Vec<SapReport>,
    /// The frames of its best attempt against the modelled enemies.
    pub preview: Trace,
    /// How that attempt fell short, if it did.
    pub shortfall: Option<Shortfall>,
    /// The model it was learned against. [Compare](OpponentModel::compare) it with the real fight.
    pub model: OpponentModel,
}

/// A hint should come at least this many steps before the harm that it is to prevent.
const WARNING_STEPS: usize = 20;

impl Report {
    pub(super) fn new(setup: &Setup, search: &Search, model: &OpponentModel, preview: Trace) -> Self {
        let findings = &search.findings;
        let estimate = Estimate {
            games: findings.tally.games,
            wins: findings.tally.wins,
            unfamiliar: findings.unfamiliar as f32 / findings.decisions.max(1) as f32,
            review_games: findings.review_games,
            review_wins: findings.review_wins,
        };
        let hints = findings.hints.iter().map(|hint| SapReport {
            fires: hint.fires,
            shadowed: hint.shadowed,
            wins_without: hint.wins_without,
            concern: concern(hint, &estimate),
        });
        let learned = search.champion.genes.iter().map(|gene| SapReport { fires: gene.fires, ..SapReport::default() });
        Self {
            strategy: setup.strategy(&search.champion),
            solved: search.solved,
            generations: search.generations,
            rollouts: search.rollouts,
            steps: search.steps,
            estimate,
            saps: hints.chain(learned).collect(),
            shortfall: shortfall(setup, &preview),
            preview,
            model: model.clone(),
        }
    }
}

fn concern(hint: &HintCounts, estimate: &Estimate) -> Option<Concern> {
    let gain = hint.wins_without.map_or(0, |wins| wins.saturating_sub(estimate.review_wins));
    if gain > 0 && 5 * gain >= estimate.review_games {
        Some(Concern::CostsWins)
    } else if u64::from(hint.shadowed) > 9 * u64::from(hint.fires) {
        Some(Concern::Shadowed)
    } else {
        (hint.fires == 0).then_some(Concern::NeverFires)
    }
}

fn shortfall(setup: &Setup, preview: &Trace) -> Option<Shortfall> {
    let (roster, log) = (setup.roster(), &preview.0.log);
    let (mut goal_tracker, mut state) = (setup.goal_tracker.clone(), FrameData::new(roster));
    let clauses = goal_tracker.clauses.iter().enumerate();
    let checks: Vec<_> =
        clauses.flat_map(|(clause, of)| (0..of.checks.len()).map(move |check| (clause, check))).collect();
    // By check: whether it held at the start, and since when it has not held.
    let mut fates = vec![(false, None); checks.len()];
    let mut peak = (0.0, 0);
    for step in 0..log.frames {
        log.read(step, &mut state);
        let standing = goal_tracker.assess(&state);
        if standing.met {
            return None;
        }
        peak = if standing.nearness > peak.0 { (standing.nearness, step) } else { peak };
        for (&(clause, check), fate) in checks.iter().zip(&mut fates) {
            let met = goal_tracker.clauses[clause].assess(check, &state).map(|standing| standing.met);
            *fate = (
                fate.0 || (step == 0 && met == Some(true)),
                if met == Some(false) { fate.1.or(Some(step)) } else { None },
            );
        }
    }
    let name = |index: usize| {
        let (condition, check) = checks[index];
        Unmet { condition, agent: goal_tracker.clauses[condition].checks[check].agent }
    };
    let unmet = (0..checks.len()).filter(|&index| fates[index].1.is_some());
    let broken = unmet.clone().filter(|&index| fates[index].0).min_by_key(|&index| fates[index].1);
    let turning_step = broken.and_then(|index| fates[index].1).unwrap_or(peak.1);
    let party = roster.controlled_by(Controller::Strategy);
    let ending = if party.clone().all(|agent| matches!(state.status(agent), Status::Absent | Status::Dead)) {
        Ending::PartyLost
    } else if setup.options.give_up && goal_tracker.clone().assess(&state).margin == 0.0 {
        Ending::Fallen
    } else if log.frames > setup.options.max_steps as usize {
        Ending::OutOfSteps
    } else {
        Ending::Over
    };
    let status = |step: usize, agent: AgentId| log.agents[step * roster.slots().len() + agent.index()].status;
    // With nobody fallen, the one who idled most after the turn has the most to learn.
    let idleness =
        |&agent: &AgentId| (turning_step..log.frames).filter(|&step| status(step, agent) == Status::Ready).count();
    let fallen = broken.and_then(|index| name(index).agent).filter(|agent| setup.group_of[agent.index()].is_some());
    let agent = fallen.or_else(|| party.max_by_key(idleness))?;
    let latest = turning_step.saturating_sub(if broken.is_some() { WARNING_STEPS } else { 0 });
    let hint_step = (0..=latest).rfind(|&step| status(step, agent) == Status::Ready).unwrap_or(latest);
    let mut history = setup.history.clone();
    for step in 0..=hint_step {
        log.read(step, &mut state);
        history.watch(&roster.0, &state);
    }
    let encoder = &roster.0.encoders[agent.index()];
    let mut raw = vec![0.0; encoder.axes()];
    encoder.read(&Perception::new(&roster.0, &state, agent, history.target(agent)), &mut raw);
    let situation = Situation::from_raw(encoder, &raw);
    Some(Shortfall {
        ending,
        unmet: unmet.map(name).collect(),
        broken: broken.map(name),
        turning_step,
        agent,
        hint_step,
        situation,
    })
}
