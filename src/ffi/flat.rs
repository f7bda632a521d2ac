//! Many frames in flat arrays.

use super::frame::{HuddleAgentStatus, HuddleFrame, STATUSES};
use super::prelude::*;
use crate::world::{AgentId, Frame};

/// Frames in the caller's row-major arrays, which are read only during a call. The last five may
/// be NULL, which leaves them as in a cleared frame.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleFrames {
    /// `sizeof(HuddleFrames)`.
    pub size: u32,
    /// The rows of every array.
    pub frame_count: u32,
    /// As in `HuddleRosterInfo`.
    pub agent_count: u32,
    /// As in `HuddleRosterInfo`.
    pub value_count: u32,
    /// `[frame][value]`, placed by `huddle_roster_value_index`. Other places are ignored.
    pub values: *const f32,
    /// `[frame][agent]`.
    pub status: *const HuddleAgentStatus,
    /// `[frame][agent]`: bit `i` is the `i`-th action kind that the agent's class lists.
    pub legal: *const u64,
    /// `[frame][agent]`: what it was seen to begin in the step that led to the frame.
    pub began: *const HuddleOrder,
    /// `[frame][agent][target]`: not 0 where the agent cannot aim at the target.
    pub blocked: *const u8,
    /// `[frame]`: the host's fitness of the fight so far.
    pub fitness: *const f32,
    /// `[frame]`: not 0 if the fight has ended by the game's own rules.
    pub over: *const u8,
}

impl Extensible for HuddleFrames {
    const FIRST_LAST_FIELD: usize = std::mem::offset_of!(Self, over);
}

/// A `HuddleFrames` with its pointers checked. An array that was left out is empty.
pub(super) struct FlatFrames<'a> {
    shape: HuddleFrames,
    values: &'a [f32],
    status: &'a [HuddleAgentStatus],
    legal: &'a [u64],
    began: &'a [HuddleOrder],
    blocked: &'a [u8],
    fitness: &'a [f32],
    over: &'a [u8],
}

impl FlatFrames<'_> {
    pub unsafe fn new(frames: *const HuddleFrames) -> Outcome<Self> {
        unsafe fn optional<'a, T>(pointer: *const T, count: usize, name: &str) -> Outcome<&'a [T]> {
            items(pointer, if pointer.is_null() { 0 } else { count }, name)
        }
        let shape = read_sized(frames, HuddleFrames::default(), "frames")?;
        let rows = shape.frame_count as usize;
        let agents = shape.agent_count as usize;
        let cells = rows.saturating_mul(agents);
        Ok(Self {
            shape,
            values: items(shape.values, rows.saturating_mul(shape.value_count as usize), "values")?,
            status: items(shape.status, cells, "status")?,
            legal: optional(shape.legal, cells, "legal")?,
            began: optional(shape.began, cells, "began")?,
            blocked: optional(shape.blocked, cells.saturating_mul(agents), "blocked")?,
            fitness: optional(shape.fitness, rows, "fitness")?,
            over: optional(shape.over, rows, "over")?,
        })
    }

    pub fn rows(&self) -> u32 {
        self.shape.frame_count
    }

    pub fn agents(&self) -> usize {
        self.shape.agent_count as usize
    }

    pub fn fits(&self, frame: &Frame) -> Outcome {
        same_length(self.shape.agent_count, frame.state.agents.len(), "agent_count")?;
        same_length(self.shape.value_count, frame.state.values.len(), "value_count")
    }

    /// Writes a row into a cleared frame that [`fits`](Self::fits).
    pub fn fill(&self, row: usize, frame: &mut Frame) -> Outcome {
        let agents = self.agents();
        let values = frame.values_mut();
        values.copy_from_slice(&self.values[row * values.len()..][..values.len()]);
        frame.blank_padding();
        for agent in 0..agents {
            let cell = row * agents + agent;
            let mut writer = frame.agent(AgentId::new(agent), STATUSES.decode(self.status[cell])?);
            if let Some(&mask) = self.legal.get(cell) {
                writer.legal_mask(mask);
            }
            if let Some(order) = self.began.get(cell) {
                writer.began(order.decode()?);
            }
            if !self.blocked.is_empty() {
                for (target, &blocked) in self.blocked[cell * agents..][..agents].iter().enumerate() {
                    if blocked != 0 {
                        writer.block(AgentId::new(target));
                    }
                }
            }
        }
        frame.set_fitness(self.fitness.get(row).copied().unwrap_or(0.0));
        if self.over.get(row).is_some_and(|&over| over != 0) {
            frame.set_over();
        }
        Ok(())
    }
}

/// Replaces a frame's contents with one row of flat arrays. A row that is wrong leaves it cleared.
///
/// Needs `frame` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_frame_fill(
    frame: *mut HuddleFrame,
    frames: *const HuddleFrames,
    row: u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let mut frame = write(frame, "frame")?;
        let flat = FlatFrames::new(frames)?;
        flat.fits(&frame)?;
        if row >= flat.rows() {
            return Err(no_such("row", row));
        }
        frame.clear();
        flat.fill(row as usize, &mut frame).and_then(|()| Ok(frame.check_setters()?)).inspect_err(|_| frame.clear())
    })
}
