//! Many frames in flat arrays.

use crate::error::{Result, ensure};
use crate::world::{AgentId, Frame, Order, Status};

/// Frames in row-major arrays, as a vectorised simulator has them. An array that is left empty leaves its part as
/// in a cleared frame.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FlatFrames<'a> {
    /// `[frame][value]`, placed by [`Roster::value_index`](crate::Roster::value_index). A row is as long as
    /// [`Frame::values_mut`].
    pub values: &'a [f32],
    /// `[frame][agent]`.
    pub status: &'a [Status],
    /// `[frame][agent]`: bit `i` is the `i`-th action kind that the agent's class lists.
    pub legal: &'a [u64],
    /// `[frame][agent]`: what it was seen to begin in the step that led to the frame.
    pub began: &'a [Option<Order>],
    /// `[frame][agent][target]`: true where the agent cannot aim at the target.
    pub blocked: &'a [bool],
    /// `[frame]`: the host's fitness of the fight so far.
    pub fitness: &'a [f32],
    /// `[frame]`: whether the fight has ended by the game's own rules.
    pub over: &'a [bool],
}

impl<'a> FlatFrames<'a> {
    /// Frames with the two arrays that cannot be left empty.
    pub fn new(values: &'a [f32], status: &'a [Status]) -> Self {
        Self { values, status, legal: &[], began: &[], blocked: &[], fitness: &[], over: &[] }
    }

    /// Replaces a frame's contents with one row, without allocating.
    ///
    /// # Errors
    /// The arrays' lengths do not fit each other and the frame's roster, or there is no such row.
    pub fn read(&self, row: usize, frame: &mut Frame) -> Result<()> {
        let rows = self.rows(frame)?;
        ensure!(row < rows, Invalid, "there is no row {row}; there are {rows}");
        frame.clear();
        self.fill(row, frame);
        Ok(())
    }

    /// How many frames like this one the arrays hold.
    pub(crate) fn rows(&self, frame: &Frame) -> Result<usize> {
        let agents = frame.state.agents.len();
        let rows = self.status.len() / agents.max(1);
        for (name, length, row_length, may_be_empty) in [
            ("status", self.status.len(), agents, false),
            ("values", self.values.len(), frame.state.values.len(), false),
            ("legal", self.legal.len(), agents, true),
            ("began", self.began.len(), agents, true),
            ("blocked", self.blocked.len(), agents * agents, true),
            ("fitness", self.fitness.len(), 1, true),
            ("over", self.over.len(), 1, true),
        ] {
            let fits = length == rows.saturating_mul(row_length) || (may_be_empty && length == 0);
            ensure!(fits, Invalid, "`{name}` has {length} items, and not {rows} rows of {row_length}");
        }
        Ok(rows)
    }

    /// Writes one of the [`rows`](Self::rows) into a cleared frame.
    pub(crate) fn fill(&self, row: usize, frame: &mut Frame) {
        let agents = frame.state.agents.len();
        let values = frame.values_mut();
        values.copy_from_slice(&self.values[row * values.len()..][..values.len()]);
        frame.blank_padding();
        for agent in 0..agents {
            let cell = row * agents + agent;
            let mut writer = frame.agent(AgentId::new(agent), self.status[cell]);
            writer.legal_mask(self.legal.get(cell).copied().unwrap_or(u64::MAX));
            writer.began(self.began.get(cell).copied().flatten());
            let targets = self.blocked.get(cell * agents..(cell + 1) * agents).unwrap_or_default();
            for target in (0..targets.len()).filter(|&target| targets[target]) {
                writer.block(AgentId::new(target));
            }
        }
        frame.set_fitness(self.fitness.get(row).copied().unwrap_or(0.0));
        if self.over.get(row) == Some(&true) {
            frame.set_over();
        }
    }
}
