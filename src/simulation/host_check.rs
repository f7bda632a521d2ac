//! Tells an integrator what their simulation gets wrong.

use std::fmt;

use crate::error::{Result, with_room};
use crate::portable::{Dice, derive_seed};
use crate::sap::Strategy;
use crate::simulation::{ActionMenu, MenuOptions, Simulation};
use crate::view::{Fact, FrameLog, Knowledge, View};
use crate::world::{AgentId, Controller, FeatureId, Frame, FrameData, Order, Perception, Roster, Status, UNSEEN};

/// Random actions that are tried for an agent before it is left without an order.
const ORDER_TRIES: usize = 4;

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
struct Flaw {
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
    roster.agents().try_for_each(|(agent, _)| view.reveal(Fact::Agent(agent)))?;
    let player = RandomPlayer::new(roster, view.knowledge(), options.max_steps as usize)?;
    for fight in 0..options.fights {
        let seed = derive_seed(options.seed, fight.into());
        let fault = |kind, flaw| Ok(Some(HostFault::new(roster, kind, seed, flaw)));
        let first = player.play(simulation, seed)?;
        if let Some(flaw) = out_of_schema(roster, &first) {
            return fault(HostFaultKind::OutOfSchema, flaw);
        }
        if !options.deterministic {
            continue;
        }
        // The second and third have the same fight before them, and the fourth has another.
        let second = player.play(simulation, seed)?;
        let third = player.play(simulation, seed)?;
        player.play(simulation, !seed)?;
        let fourth = player.play(simulation, seed)?;
        if let Some(flaw) = difference(roster, &second, &third) {
            let kind = if flaw.step == 0 { HostFaultKind::IncompleteReset } else { HostFaultKind::NotDeterministic };
            return fault(kind, flaw);
        }
        if let Some(flaw) = difference(roster, &first, &second).or_else(|| difference(roster, &second, &fourth)) {
            return fault(HostFaultKind::IncompleteReset, flaw);
        }
    }
    Ok(None)
}

impl HostFault {
    fn new(roster: &Roster, kind: HostFaultKind, seed: u64, flaw: Flaw) -> Self {
        let Flaw { step, agent, feature, found } = flaw;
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

/// Gives random legal orders.
struct RandomPlayer<'a> {
    roster: &'a Roster,
    known: &'a Knowledge,
    /// By agent; `None` for the host's own.
    menus: Vec<Option<ActionMenu>>,
    max_steps: usize,
}

impl<'a> RandomPlayer<'a> {
    fn new(roster: &'a Roster, known: &'a Knowledge, max_steps: usize) -> Result<Self> {
        let no_hints = Strategy::new(roster);
        let options = MenuOptions { coach_only: false, selectors: true };
        let menus = roster.agents().map(|(agent, slot)| {
            let menu = || ActionMenu::new(&no_hints, &[agent], known, options);
            with_room(ActionMenu::most_bytes(roster, agent), "the check", || {
                (slot.controller != Controller::Host).then(menu)
            })
        });
        Ok(Self { roster, known, menus: menus.collect::<Result<_>>()?, max_steps })
    }

    fn order(&self, state: &FrameData, agent: AgentId, dice: &mut Dice) -> Option<Order> {
        let menu = self.menus[agent.index()].as_ref().filter(|_| state.status(agent) == Status::Ready)?;
        let perception = Perception::new(&self.roster.0, state, agent, None);
        (0..ORDER_TRIES).find_map(|_| perception.order(&menu.draw(dice)))?
    }

    fn play(&self, simulation: &mut (impl Simulation + ?Sized), seed: u64) -> Result<FrameLog> {
        let mut dice = Dice::new(seed);
        let mut frame = Frame::new(self.roster);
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
            let orders = self.roster.agents().map(|(agent, _)| self.order(&frame.state, agent, &mut dice));
            simulation.step(&orders.collect::<Vec<_>>())?;
        }
    }
}

fn frame_of(roster: &Roster, log: &FrameLog, step: usize) -> FrameData {
    let mut state = FrameData::new(roster);
    log.read(step, &mut state);
    state
}

fn out_of_schema(roster: &Roster, log: &FrameLog) -> Option<Flaw> {
    (0..log.frames).find_map(|step| {
        let state = frame_of(roster, log, step);
        roster.cells().find_map(|(agent, feature, cell)| {
            let kind = &roster.schema().features()[feature.index()].kind;
            let numbers = &state.values[cell];
            let is_outside =
                numbers.iter().enumerate().any(|(axis, &number)| number != UNSEEN && !kind.allows(axis, number));
            let (min, max) = kind.bounds();
            let found = || format!("{numbers:?}, not from {:?} to {:?}", &min[..numbers.len()], &max[..numbers.len()]);
            is_outside.then(|| Flaw { step, agent, feature: Some(feature), found: found() })
        })
    })
}

/// The first way in which two fights differ.
fn difference(roster: &Roster, one: &FrameLog, other: &FrameLog) -> Option<Flaw> {
    let shared_frames = one.frames.min(other.frames);
    for step in 0..shared_frames {
        let one = frame_of(roster, one, step);
        let other = frame_of(roster, other, step);
        for (agent, feature, cell) in roster.cells() {
            let first = &one.values[cell.clone()];
            let second = &other.values[cell];
            if first != second {
                let found = format!("{first:?} in one run and {second:?} in another");
                return Some(Flaw { step, agent, feature: Some(feature), found });
            }
        }
        for (agent, _) in roster.agents() {
            if let Some(part) = differing_part(roster, agent, &one, &other) {
                let found = format!("different from run to run in its {part}");
                return Some(Flaw { step, agent: Some(agent), feature: None, found });
            }
        }
    }
    (one.frames != other.frames).then(|| Flaw {
        step: shared_frames - 1,
        agent: None,
        feature: None,
        found: "over in one run and not in another".to_owned(),
    })
}

/// What differs about an agent in two frames, its features aside.
fn differing_part(roster: &Roster, agent: AgentId, one: &FrameData, other: &FrameData) -> Option<&'static str> {
    let first = one.agents[agent.index()];
    let second = other.agents[agent.index()];
    if first.status != second.status {
        Some("status")
    } else if first.began != second.began {
        Some("order begun")
    } else if first.legal != second.legal {
        Some("legal kinds")
    } else if roster.agents().any(|(target, _)| one.is_blocked(agent, target) != other.is_blocked(agent, target)) {
        Some("blocked targets")
    } else {
        None
    }
}
