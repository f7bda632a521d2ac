//! Tells an integrator what their simulation gets wrong.

use std::fmt;

use crate::error::Result;
use crate::portable::{Dice, derive_seed};
use crate::sap::Strategy;
use crate::simulation::{ActionMenu, MenuOptions, Simulation};
use crate::view::{FrameLog, Knowledge, View};
use crate::world::{AgentId, Controller, FeatureId, Frame, Order, Perception, Roster, Status, UNSEEN};

/// How [`check_host`] plays.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CheckOptions {
    /// Where the fights' seeds and orders come from.
    pub seed: u64,
    /// How many different fights are played.
    pub fights: u32,
    /// The most steps in each.
    pub max_steps: u32,
    /// Whether the host claims that one seed and the same orders give the same fight. If not,
    /// only its values are checked.
    pub deterministic: bool,
}

impl Default for CheckOptions {
    fn default() -> Self {
        Self { seed: 0, fights: 4, max_steps: 300, deterministic: true }
    }
}

/// A way in which a simulation misleads the learner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HostFaultKind {
    /// One seed and the same orders gave different fights.
    NotDeterministic,
    /// Something of the fight before survived a reset.
    IncompleteReset,
    /// A value lies outside what the schema declares.
    OutOfSchema,
}

/// The first fault that [`check_host`] found. It displays as one sentence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HostFault {
    /// What is wrong.
    pub kind: HostFaultKind,
    /// The seed of the fight.
    pub seed: u64,
    /// The step; 0 is the frame after the reset.
    pub step: usize,
    /// The agent, or `None` for the world.
    pub agent: Option<AgentId>,
    /// The feature, or `None` if it is the agent's status, orders or targets.
    pub feature: Option<FeatureId>,
    message: String,
}

impl fmt::Display for HostFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// Where in a fight something is wrong, and what was found there.
#[derive(PartialEq)]
struct Spot {
    step: usize,
    agent: Option<AgentId>,
    feature: Option<FeatureId>,
    found: String,
}

/// Plays a simulation with random legal orders, and returns its first fault, if it has one. Every
/// agent counts as known. Run it in the game's own tests; it allocates.
///
/// # Errors
/// The simulation failed or filled in a frame wrongly, or `max_steps` is more than can be recorded.
pub fn check_host(
    roster: &Roster,
    simulation: &mut (impl Simulation + ?Sized),
    options: &CheckOptions,
) -> Result<Option<HostFault>> {
    let mut view = View::empty(roster, 1);
    roster.agents().try_for_each(|(agent, _)| view.reveal(crate::view::Fact::Agent(agent)))?;
    let known = view.knowledge();
    let menu_options = MenuOptions { coach_only: false, selectors: true };
    let menu = |(agent, slot): (AgentId, &crate::world::Slot)| {
        (slot.controller != Controller::Host)
            .then(|| ActionMenu::new(&Strategy::new(roster), &[agent], known, menu_options))
    };
    let player =
        Player { roster, known, menus: roster.agents().map(menu).collect(), max_steps: options.max_steps as usize };
    for fight in 0..options.fights {
        let seed = derive_seed(options.seed, fight.into());
        let fault = |kind, spot| Ok(Some(HostFault::new(roster, kind, seed, spot)));
        let first = player.play(simulation, seed)?;
        if let Some(spot) = out_of_schema(roster, &first) {
            return fault(HostFaultKind::OutOfSchema, spot);
        }
        if !options.deterministic {
            continue;
        }
        // The second and third have the same fight before them, and the fourth has another.
        let (second, third) = (player.play(simulation, seed)?, player.play(simulation, seed)?);
        player.play(simulation, !seed)?;
        let fourth = player.play(simulation, seed)?;
        if let Some(spot) = difference(roster, &second, &third) {
            return fault(
                if spot.step == 0 { HostFaultKind::IncompleteReset } else { HostFaultKind::NotDeterministic },
                spot,
            );
        }
        if let Some(spot) = difference(roster, &first, &second).or_else(|| difference(roster, &second, &fourth)) {
            return fault(HostFaultKind::IncompleteReset, spot);
        }
    }
    Ok(None)
}

impl HostFault {
    fn new(roster: &Roster, kind: HostFaultKind, seed: u64, Spot { step, agent, feature, found }: Spot) -> Self {
        let fault = match kind {
            HostFaultKind::NotDeterministic => "the simulation is not deterministic",
            HostFaultKind::IncompleteReset => "the simulation does not reset fully",
            HostFaultKind::OutOfSchema => "the simulation reports a value outside its schema",
        };
        let holder = agent.map_or("the world", |agent| roster.agent_name(agent));
        let part = feature.map_or("state", |feature| roster.feature_name(feature));
        let message = format!("{fault}: at step {step} of seed {seed}, {holder}'s {part} is {found}");
        Self { kind, seed, step, agent, feature, message }
    }
}

struct Player<'a> {
    roster: &'a Roster,
    known: &'a Knowledge,
    /// By agent; `None` for the host's own.
    menus: Vec<Option<ActionMenu>>,
    max_steps: usize,
}

impl Player<'_> {
    fn play(&self, simulation: &mut (impl Simulation + ?Sized), seed: u64) -> Result<FrameLog> {
        let (mut dice, mut frame) = (Dice::new(seed), Frame::new(self.roster));
        let mut log = FrameLog::with_capacity(self.roster, self.max_steps.saturating_add(1))?;
        simulation.reset(seed, self.known)?;
        loop {
            frame.clear();
            simulation.observe(&mut frame)?;
            frame.check(self.roster).map_err(|error| error.at(format_args!("step {} of seed {seed}", log.frames)))?;
            log.push(self.roster, &frame.state);
            if frame.over || log.frames > self.max_steps {
                return Ok(log);
            }
            let order = |((agent, _), menu): ((AgentId, _), &Option<ActionMenu>)| -> Option<Order> {
                let menu = menu.as_ref().filter(|_| frame.state.status(agent) == Status::Ready)?;
                let perception = Perception::new(&self.roster.0, &frame.state, agent, None);
                (0..4).find_map(|_| perception.order(&menu.draw(&mut dice)))?
            };
            simulation.step(&self.roster.agents().zip(&self.menus).map(order).collect::<Vec<_>>())?;
        }
    }
}

fn frame_of(roster: &Roster, log: &FrameLog, step: usize) -> crate::world::FrameData {
    let mut state = crate::world::FrameData::new(roster);
    log.read(step, &mut state);
    state
}

fn out_of_schema(roster: &Roster, log: &FrameLog) -> Option<Spot> {
    (0..log.frames).find_map(|step| {
        let state = frame_of(roster, log, step);
        roster.cells().find_map(|(agent, feature, cell)| {
            let (kind, numbers) = (&roster.schema().features()[feature.index()].kind, &state.values[cell]);
            let is_outside =
                numbers.iter().enumerate().any(|(axis, &number)| number != UNSEEN && !kind.allows(axis, number));
            let (min, max) = kind.bounds();
            let found = || format!("{numbers:?}, not from {:?} to {:?}", &min[..numbers.len()], &max[..numbers.len()]);
            is_outside.then(|| Spot { step, agent, feature: Some(feature), found: found() })
        })
    })
}

fn difference(roster: &Roster, one: &FrameLog, other: &FrameLog) -> Option<Spot> {
    let shared = one.frames.min(other.frames);
    let in_frame = |step| {
        let (one, other) = (frame_of(roster, one, step), frame_of(roster, other, step));
        let spot = |agent, feature, found| Spot { step, agent, feature, found };
        if let Some((agent, feature, cell)) =
            roster.cells().find(|(_, _, cell)| one.values[cell.clone()] != other.values[cell.clone()])
        {
            return Some(spot(
                agent,
                Some(feature),
                format!("{:?} in one run and {:?} in another", &one.values[cell.clone()], &other.values[cell]),
            ));
        }
        roster.agents().find_map(|(agent, _)| {
            let (a, b) = (one.agents[agent.index()], other.agents[agent.index()]);
            let same_blocks =
                roster.agents().all(|(target, _)| one.is_blocked(agent, target) == other.is_blocked(agent, target));
            let part = [
                (a.status != b.status, "status"),
                (a.began != b.began, "order begun"),
                (a.legal != b.legal, "legal kinds"),
                (!same_blocks, "blocked targets"),
            ];
            let (_, part) = part.into_iter().find(|(differs, _)| *differs)?;
            Some(spot(Some(agent), None, format!("different from run to run in its {part}")))
        })
    };
    let ends_apart = || Spot {
        step: shared - 1,
        agent: None,
        feature: None,
        found: "over in one run and not in another".to_owned(),
    };
    (0..shared).find_map(in_frame).or_else(|| (one.frames != other.frames).then(ends_apart))
}
