//! The host's game behind a table of callbacks, and the check of it.

use std::ffi::c_void;

use super::frame::HuddleFrame;
use super::prelude::*;
use super::roster::HuddleRoster;
use crate::error::Error;
use crate::simulation::{CheckOptions, HostFaultKind, Simulation, check_host};
use crate::view::Knowledge;
use crate::world::{AgentId, Frame, Order, Roster};

/// A copy of the game that the library can play. Callbacks run on the calling thread, and their
/// pointers are valid until they return. They must not throw or `longjmp`. To fail, return anything
/// but `HUDDLE_OK`; what is written to `error` becomes part of the call's own message.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleSimulation {
    /// `sizeof(HuddleSimulation)`.
    pub size: u32,
    /// Passed to every callback.
    pub user: *mut c_void,
    /// Goes back to the save point, with all randomness from `seed`. A modelled agent not `known` stays out.
    pub reset: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            seed: u64,
            known: *const u8,
            agent_count: u32,
            error: *mut HuddleError,
        ) -> HuddleStatus,
    >,
    /// Fills in a cleared frame, which the library owns, with what the party sees now.
    pub observe: Option<
        unsafe extern "C" fn(user: *mut c_void, frame: *mut HuddleFrame, error: *mut HuddleError) -> HuddleStatus,
    >,
    /// Advances to the next decision tick, given one order a slot. The game may refuse an order. A
    /// modelled enemy may get a move while it is unseen.
    pub step: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            orders: *const HuddleOrder,
            order_count: u32,
            error: *mut HuddleError,
        ) -> HuddleStatus,
    >,
    /// May be NULL. After each `observe`, gives the fitness of the fight so far.
    pub fitness:
        Option<unsafe extern "C" fn(user: *mut c_void, fitness: *mut f32, error: *mut HuddleError) -> HuddleStatus>,
}

impl Extensible for HuddleSimulation {
    const FIRST_LAST_FIELD: usize = std::mem::offset_of!(Self, fitness);
}

/// What callbacks are handed. A lane keeps its own, so that serving it does not allocate.
pub struct CallbackBuffers {
    frame: Cell<HuddleFrame>,
    orders: Vec<HuddleOrder>,
    known: Vec<u8>,
}

impl CallbackBuffers {
    pub fn new(roster: &Roster) -> Self {
        let agents = roster.slots().len();
        Self { frame: Cell::lent(Frame::new(roster)), orders: vec![None.into(); agents], known: vec![0; agents] }
    }
}

pub(super) struct Callbacks<'a> {
    table: HuddleSimulation,
    buffers: &'a mut CallbackBuffers,
    error: HuddleError,
}

impl<'a> Callbacks<'a> {
    /// The table's functions must be as the header says, for as long as the result lives.
    pub unsafe fn new(simulation: *const HuddleSimulation, buffers: &'a mut CallbackBuffers) -> Outcome<Self> {
        let table = read_sized(simulation, HuddleSimulation::default(), "simulation")?;
        let needed =
            [("reset", table.reset.is_some()), ("observe", table.observe.is_some()), ("step", table.step.is_some())];
        if let Some((name, _)) = needed.iter().find(|&&(_, is_set)| !is_set) {
            return Err(Failure::new(HUDDLE_ERROR_NULL, format_args!("the `{name}` callback is NULL")));
        }
        Ok(Self { table, buffers, error: HuddleError { message: [0; HUDDLE_MESSAGE_BYTES] } })
    }

    /// `status` is `None` for a callback that was left out.
    #[inline]
    fn finish(&mut self, name: &str, status: Option<HuddleStatus>) -> crate::error::Result<()> {
        match status {
            None | Some(HUDDLE_OK) => {
                self.error.message[0] = 0;
                Ok(())
            }
            Some(status) => Err(self.failure(name, status)),
        }
    }

    #[cold]
    fn failure(&self, name: &str, status: HuddleStatus) -> Error {
        let bytes: Vec<u8> =
            self.error.message.iter().map(|byte| byte.to_ne_bytes()[0]).take_while(|&byte| byte != 0).collect();
        let colon = if bytes.is_empty() { "" } else { ": " };
        Error::host(format_args!(
            "the `{name}` callback failed with status {status}{colon}{}",
            String::from_utf8_lossy(&bytes)
        ))
    }
}

impl Simulation for Callbacks<'_> {
    fn reset(&mut self, seed: u64, knowledge: &Knowledge) -> crate::error::Result<()> {
        let known = &mut self.buffers.known;
        for (agent, known) in known.iter_mut().enumerate() {
            *known = knowledge.knows_agent(AgentId::new(agent)).into();
        }
        // SAFETY: `new` vouches for the callback, and the array and the buffer outlive it.
        let status = self
            .table
            .reset
            .map(|reset| unsafe { reset(self.table.user, seed, known.as_ptr(), known.len() as u32, &mut self.error) });
        self.finish("reset", status)
    }

    fn observe(&mut self, frame: &mut Frame) -> crate::error::Result<()> {
        let lent = &mut self.buffers.frame;
        std::mem::swap(frame, lent.get_mut());
        // SAFETY: `new` vouches for the callback, and the lent frame and the buffer outlive it.
        let status =
            self.table.observe.map(|observe| unsafe { observe(self.table.user, lent.as_handle(), &mut self.error) });
        std::mem::swap(frame, lent.get_mut());
        self.finish("observe", status)?;
        // SAFETY: `new` vouches for the callback, and the number and the buffer outlive it.
        let status =
            self.table.fitness.map(|fitness| unsafe { fitness(self.table.user, &mut frame.fitness, &mut self.error) });
        self.finish("fitness", status)
    }

    fn step(&mut self, orders: &[Option<Order>]) -> crate::error::Result<()> {
        let plain = &mut self.buffers.orders;
        plain.iter_mut().zip(orders).for_each(|(plain, &order)| *plain = order.into());
        // SAFETY: `new` vouches for the callback, and the array and the buffer outlive it.
        let status = self
            .table
            .step
            .map(|step| unsafe { step(self.table.user, plain.as_ptr(), plain.len() as u32, &mut self.error) });
        self.finish("step", status)
    }
}

/// How `huddle_check_host` plays. Set `size`, call `huddle_check_options_init`, then change the rest.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleCheckOptions {
    /// `sizeof(HuddleCheckOptions)`.
    pub size: u32,
    /// How many different fights are played.
    pub fights: u32,
    /// Where the fights' seeds and orders come from.
    pub seed: u64,
    /// The most steps in each.
    pub max_steps: u32,
    /// 1 if one seed and the same orders should give the same fight. With 0, only values are checked.
    pub deterministic: u32,
}

impl Extensible for HuddleCheckOptions {
    const FIRST_LAST_FIELD: usize = std::mem::offset_of!(Self, deterministic);
}

fn default_check_options() -> HuddleCheckOptions {
    let CheckOptions { seed, fights, max_steps, deterministic } = CheckOptions::default();
    HuddleCheckOptions {
        size: size_of::<HuddleCheckOptions>() as u32,
        fights,
        seed,
        max_steps,
        deterministic: deterministic.into(),
    }
}

/// A way in which a simulation misleads the learner: one of `HUDDLE_HOST_FAULT_*`.
pub type HuddleHostFaultKind = u32;
/// `HuddleHostFaultKind`: no fault was found.
pub const HUDDLE_HOST_FAULT_NONE: HuddleHostFaultKind = 0;
/// `HuddleHostFaultKind`: one seed and the same orders gave different fights.
pub const HUDDLE_HOST_FAULT_NOT_DETERMINISTIC: HuddleHostFaultKind = 1;
/// `HuddleHostFaultKind`: something of the fight before survived a reset.
pub const HUDDLE_HOST_FAULT_INCOMPLETE_RESET: HuddleHostFaultKind = 2;
/// `HuddleHostFaultKind`: a value lies outside what the schema declares.
pub const HUDDLE_HOST_FAULT_OUT_OF_SCHEMA: HuddleHostFaultKind = 3;

/// The first fault that `huddle_check_host` found.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleHostFault {
    /// The seed of the fight.
    pub seed: u64,
    /// What is wrong.
    pub kind: HuddleHostFaultKind,
    /// The step; 0 is the frame after the reset.
    pub step: u32,
    /// The agent, or `HUDDLE_NONE` for the world.
    pub agent: u32,
    /// The feature, or `HUDDLE_NONE` if it is the agent's status, orders or targets.
    pub feature: u32,
}

/// Fills in options whose `size` is set with the defaults.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_check_options_init(
    options: *mut HuddleCheckOptions,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || write_sized(options, default_check_options(), "options"))
}

/// Plays a simulation with random legal orders, and gives its first fault, also as a sentence, which
/// is empty if it has none. Every agent counts as known. Run it in the game's own tests.
///
/// Free `words` with `huddle_buffer_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_check_host(
    roster: *const HuddleRoster,
    simulation: *const HuddleSimulation,
    options: *const HuddleCheckOptions,
    fault: *mut HuddleHostFault,
    words: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let roster = read(roster, "roster")?;
        let fault = output(fault, "fault")?;
        let words = output(words, "words")?;
        let HuddleCheckOptions { fights, seed, max_steps, deterministic, .. } =
            read_sized(options, default_check_options(), "options")?;
        let options = CheckOptions { seed, fights, max_steps, deterministic: flag(deterministic, "deterministic")? };
        let Some(found) =
            check_host(&roster, &mut Callbacks::new(simulation, &mut CallbackBuffers::new(&roster))?, &options)?
        else {
            words.put_buffer("")?;
            return fault.put(HuddleHostFault {
                seed: 0,
                kind: HUDDLE_HOST_FAULT_NONE,
                step: 0,
                agent: HUDDLE_NONE,
                feature: HUDDLE_NONE,
            });
        };
        let kind = match found.kind {
            HostFaultKind::NotDeterministic => HUDDLE_HOST_FAULT_NOT_DETERMINISTIC,
            HostFaultKind::IncompleteReset => HUDDLE_HOST_FAULT_INCOMPLETE_RESET,
            HostFaultKind::OutOfSchema => HUDDLE_HOST_FAULT_OUT_OF_SCHEMA,
        };
        let agent = id_or_none(found.agent);
        let feature = id_or_none(found.feature);
        words.put_buffer(found.to_string())?;
        fault.put(HuddleHostFault { seed: found.seed, kind, step: found.step as u32, agent, feature })
    })
}
