//! Walks through the frames of a view, a slice at a time.

use crate::portable::Fnv;
use crate::view::{Sighting, Trace, View};
use crate::world::{AgentId, FrameData, History, Muster, Order, Scene};

/// Agent-steps of a trace read in one slice.
const SLICE: usize = 128;

/// One frame of a view, with the history up to it.
pub(super) struct Moment {
    pub trace: Trace,
    pub trace_index: usize,
    pub step: usize,
    pub state: FrameData,
    pub history: History,
    muster: Option<Muster>,
    /// Of the frame's values.
    pub frame_hash: u64,
}

impl Moment {
    pub fn scene(&self) -> Scene<'_> {
        Scene {
            roster: &self.trace.roster().0,
            state: &self.state,
            history: &self.history,
            muster: self.muster.as_ref(),
        }
    }

    pub fn sighting(&self, agent: AgentId) -> Sighting {
        Sighting { trace: self.trace_index, step: self.step, agent }
    }

    /// What an agent did about this frame: `None` if that was not seen, and `Some(None)` if it began nothing.
    pub fn response(&self, agent: AgentId) -> Option<Option<Order>> {
        self.trace.response(self.step, agent)
    }
}

pub(super) struct ViewReader {
    traces: Vec<Trace>,
    next_trace: usize,
    moment: Option<Moment>,
}

impl ViewReader {
    pub fn new(view: &View) -> Self {
        Self { traces: view.traces().to_vec(), next_trace: 0, moment: None }
    }

    /// Visits the next few frames. After the last it returns false, and starts over.
    pub fn read(&mut self, mut visit: impl FnMut(&Moment)) -> bool {
        let Some(mut moment) = self.moment.take().or_else(|| self.open_next_trace()) else {
            self.next_trace = 0;
            return false;
        };
        let frame_count = moment.trace.frame_count();
        let frames = SLICE.div_ceil(moment.trace.roster().slots().len().max(1));
        for _ in 0..frames.min(frame_count - moment.step) {
            moment.trace.0.log.read(moment.step, &mut moment.state);
            moment.history.watch(&moment.trace.roster().0, &moment.state);
            Muster::called(&mut moment.muster, &moment.trace.roster().0, &moment.state);
            moment.frame_hash = Fnv::START.floats(&moment.state.values).0;
            visit(&moment);
            moment.step += 1;
        }
        self.moment = (moment.step < frame_count).then_some(moment);
        true
    }

    fn open_next_trace(&mut self) -> Option<Moment> {
        let trace = self.traces.get(self.next_trace)?.clone();
        self.next_trace += 1;
        Some(Moment {
            trace_index: self.next_trace - 1,
            step: 0,
            frame_hash: 0,
            state: FrameData::new(trace.roster()),
            history: History::new(trace.roster().slots().len()),
            muster: Muster::of(&trace.roster().0),
            trace,
        })
    }
}
