//! Recordings of what the party saw.

use std::sync::Arc;

use crate::error::{Result, bytes_of, check_room, ensure, error, reserve, with_room};
use crate::limits;
use crate::view::Knowledge;
use crate::view::noticed::Noticed;
use crate::world::{AgentState, Frame, FrameData, Roster, Status, UNSEEN};

/// Frames end to end, in the layout of [`FrameData`].
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct FrameLog {
    pub frames: usize,
    pub values: Vec<f32>,
    pub agents: Vec<AgentState>,
    pub blocked: Vec<u64>,
}

impl FrameLog {
    pub fn with_capacity(roster: &Roster, frames: usize) -> Result<Self> {
        ensure!(frames <= limits::FRAMES, Limit, "a trace holds at most {} frames, not {frames}", limits::FRAMES);
        let what = format!("a recording of {frames} frames");
        check_room(roster.fight_bytes(), &what)?;
        let shape = FrameData::new(roster);
        let log = Self {
            frames: 0,
            values: reserve(frames.saturating_mul(shape.values.len()), &what)?,
            agents: reserve(frames.saturating_mul(shape.agents.len()), &what)?,
            blocked: reserve(frames.saturating_mul(shape.blocked.len()), &what)?,
        };
        // Something must be left to work with.
        check_room(0, &what).map(|()| log)
    }

    /// Its frames as a trace.
    pub fn to_trace(&self, roster: &Roster) -> Result<Trace> {
        let log = self.try_clone(roster)?;
        with_room(Noticed::most_bytes(roster), "a trace", || Trace::new(roster, log))
    }

    pub fn try_clone(&self, roster: &Roster) -> Result<Self> {
        let mut log = Self::with_capacity(roster, self.frames)?;
        log.frames = self.frames;
        log.values.extend_from_slice(&self.values);
        log.agents.extend_from_slice(&self.agents);
        log.blocked.extend_from_slice(&self.blocked);
        Ok(log)
    }

    pub fn shrink_to_fit(&mut self) {
        self.values.shrink_to_fit();
        self.agents.shrink_to_fit();
        self.blocked.shrink_to_fit();
    }

    /// The values and the agents of one step.
    pub fn frame(&self, step: usize) -> (&[f32], &[AgentState]) {
        let [values, agents] = [self.values.len(), self.agents.len()].map(|all| all / self.frames);
        (&self.values[step * values..][..values], &self.agents[step * agents..][..agents])
    }

    pub fn clear(&mut self) {
        self.frames = 0;
        self.values.clear();
        self.agents.clear();
        self.blocked.clear();
    }

    /// Appends a frame, less its padding and whatever it says of agents that the party cannot see.
    pub fn push(&mut self, roster: &Roster, state: &FrameData) {
        let first_value = self.values.len();
        let first_agent = self.agents.len();
        let first_block = self.blocked.len();
        self.values.extend_from_slice(&state.values);
        self.agents.extend_from_slice(&state.agents);
        self.blocked.extend_from_slice(&state.blocked);
        self.frames += 1;
        roster.0.blank_padding(&mut self.values[first_value..]);
        let layout = &roster.0.layout;
        for ((agent, _), seen) in roster.agents().zip(&mut self.agents[first_agent..]) {
            if !seen.status.is_visible() {
                *seen = AgentState { status: seen.status, ..AgentState::ABSENT };
                self.values[first_value + layout.row(agent)..][..layout.stride].fill(UNSEEN);
                let hidden = agent.index();
                let count = state.agents.len();
                for bit in (0..count).flat_map(|other| [hidden * count + other, other * count + hidden]) {
                    self.blocked[first_block + bit / 64] &= !(1 << (bit % 64));
                }
            }
        }
    }

    pub fn read(&self, step: usize, state: &mut FrameData) {
        fn copy<T: Copy>(into: &mut [T], from: &[T], step: usize) {
            into.copy_from_slice(&from[step * into.len()..][..into.len()]);
        }
        copy(&mut state.values, &self.values, step);
        copy(&mut state.agents, &self.agents, step);
        copy(&mut state.blocked, &self.blocked, step);
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.values) + bytes_of(&self.agents) + bytes_of(&self.blocked)
    }
}

/// One recorded fight. It is immutable, and a clone shares it.
#[derive(Clone, Debug)]
pub struct Trace(pub(crate) Arc<Recording>);

#[derive(Debug)]
pub(crate) struct Recording {
    pub roster: Roster,
    pub log: FrameLog,
    pub seen: Knowledge,
    /// Whether anyone joined the fight after its first frame.
    pub has_arrivals: bool,
}

impl Trace {
    pub(crate) fn new(roster: &Roster, log: FrameLog) -> Self {
        let mut noticed = Noticed::new(roster);
        for (values, agents) in (0..log.frames).map(|step| log.frame(step)) {
            noticed.add(roster, values, agents);
        }
        Self::with_noticed(roster, log, &noticed)
    }

    pub(super) fn with_noticed(roster: &Roster, log: FrameLog, noticed: &Noticed) -> Self {
        let seen = noticed.knowledge(roster);
        Self(Arc::new(Recording { roster: roster.clone(), log, seen, has_arrivals: noticed.has_arrivals }))
    }

    /// The roster it was recorded with.
    pub fn roster(&self) -> &Roster {
        &self.0.roster
    }

    /// How many frames it has.
    pub fn frame_count(&self) -> usize {
        self.0.log.frames
    }

    /// Copies the frame of one step into `frame`, without allocating.
    ///
    /// # Errors
    /// There is no such step, or the frame is of another roster.
    pub fn read(&self, step: usize, frame: &mut Frame) -> Result<()> {
        self.roster().check_same_slots(frame.roster(), "the frame")?;
        if step >= self.frame_count() {
            return Err(error!(Invalid, "there is no step {step}; the trace has {} frames", self.frame_count()));
        }
        frame.clear();
        self.0.log.read(step, &mut frame.state);
        Ok(())
    }

    /// What an agent was seen to do about the frame of `step`: `None` if that is not known, and
    /// `Some(None)` if it began nothing.
    pub(crate) fn response(&self, step: usize, agent: crate::world::AgentId) -> Option<Option<crate::world::Order>> {
        let next = self.0.log.agents.get((step + 1) * self.roster().slots().len() + agent.index())?;
        (next.status.is_active() || (next.status == Status::Dead && next.began.is_some())).then_some(next.began)
    }

    /// The bytes held.
    pub fn memory(&self) -> usize {
        self.0.log.memory()
    }
}

impl PartialEq for Trace {
    fn eq(&self, other: &Self) -> bool {
        self.roster().has_same_slots(other.roster()) && self.0.log == other.0.log
    }
}
