//! Makes a trace of a fight as it goes.

use std::sync::Arc;

use super::noticed::Noticed;
use super::{FrameLog, Trace};
use crate::error::{Result, ensure, with_room};
use crate::world::{Frame, Roster};

/// A recording of up to this many bytes is copied into its trace. A longer one is handed over.
const MOST_COPIED: usize = 1 << 18;

/// Stores a fight's frames as they come, in memory reserved up front.
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tutorial/doctests.rs"));
/// # fn main() -> Result<()> {
/// let roster = roster()?;
/// let mut recorder = Recorder::new(&roster, 100)?;
/// let mut frame = Frame::new(&roster);
/// Cave::new(0).show(&mut frame);
/// recorder.record(&frame)?; // Once at each step.
/// let trace = recorder.finish();
/// assert_eq!(trace.frame_count(), 1);
/// # Ok(()) }
/// ```
#[derive(Debug)]
pub struct Recorder {
    pub(crate) roster: Roster,
    log: FrameLog,
    noticed: Noticed,
    capacity: usize,
}

impl Recorder {
    /// A recorder with room for `frames` frames.
    ///
    /// # Errors
    /// That is past [`limits::FRAMES`](crate::limits::FRAMES), or more than memory allows.
    pub fn new(roster: &Roster, frames: usize) -> Result<Self> {
        let log = FrameLog::with_capacity(roster, frames)?;
        let noticed = with_room(Noticed::most_bytes(roster), "a recorder", || Noticed::new(roster))?;
        Ok(Self { roster: roster.clone(), log, noticed, capacity: frames })
    }

    /// Stores the frame of the next step, without allocating.
    ///
    /// # Errors
    /// The frame is wrongly filled in or of another roster. Or the recorder is full
    /// ([`ErrorKind::Limit`](crate::ErrorKind::Limit)), and keeps the frames that it has.
    pub fn record(&mut self, frame: &Frame) -> Result<()> {
        frame.check(&self.roster)?;
        ensure!(self.log.frames < self.capacity, Limit, "the recorder is full at {} frames", self.capacity);
        self.log.push(&self.roster, &frame.state);
        let (values, agents) = self.log.frame(self.log.frames - 1);
        self.noticed.add(&self.roster, values, agents);
        Ok(())
    }

    /// How many frames are stored.
    pub fn frame_count(&self) -> usize {
        self.log.frames
    }

    /// Makes a trace of what is stored, and empties the recorder for the next fight. Its time does not grow with the
    /// length of the fight.
    pub fn finish(&mut self) -> Trace {
        let spare = self.spare();
        let mut trace = self.trace_of(if spare.is_some() { FrameLog::default() } else { self.log.clone() });
        self.hand_over(&mut trace, spare);
        trace
    }

    /// The part of [`finish`](Self::finish) that can fail, which changes nothing. The rest is
    /// [`hand_over`](Self::hand_over).
    #[cfg(feature = "ffi")]
    pub(crate) fn prepare(&self) -> Result<(Trace, Option<FrameLog>)> {
        let spare = self.spare();
        let log = if spare.is_some() { FrameLog::default() } else { self.log.try_clone(&self.roster)? };
        Ok((with_room(self.roster.fight_bytes(), "a trace", || self.trace_of(log))?, spare))
    }

    /// A log for the next fight, if this one is to go to the trace.
    fn spare(&self) -> Option<FrameLog> {
        // A host's allocator cannot shrink a block, so its trace would keep all the room that was not used.
        let is_wasteful = cfg!(feature = "host-allocator") && 2 * self.log.frames < self.capacity;
        let is_long = self.log.memory() / self.capacity.max(1) * self.log.frames > MOST_COPIED;
        (is_long && !is_wasteful).then(|| FrameLog::with_capacity(&self.roster, self.capacity).ok())?
    }

    fn trace_of(&self, log: FrameLog) -> Trace {
        Trace::with_noticed(&self.roster, log, &self.noticed)
    }

    pub(crate) fn hand_over(&mut self, trace: &mut Trace, spare: Option<FrameLog>) {
        if let Some((spare, recording)) = spare.zip(Arc::get_mut(&mut trace.0)) {
            recording.log = std::mem::replace(&mut self.log, spare);
            if !cfg!(feature = "host-allocator") {
                recording.log.shrink_to_fit();
            }
        }
        self.log.clear();
        self.noticed.clear();
    }

    /// The bytes reserved.
    pub fn memory(&self) -> usize {
        self.log.memory() + self.noticed.memory()
    }
}
