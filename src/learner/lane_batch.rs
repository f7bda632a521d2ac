//! Many lanes served in two calls a step.

use super::run::Work;
use super::{Lane, Learner, Request};
use crate::error::{Error, Result, ensure};
use crate::world::{FlatFrames, Frame};

/// [`Lane`]s that are served together through flat arrays, as a vectorised simulator wants. Go through the
/// [`requests`](Self::requests), carry them out, [`submit`](Self::submit) a frame for each lane, and repeat.
#[derive(Debug)]
pub struct LaneBatch {
    pub(crate) lanes: Vec<Lane>,
    /// By lane: what it found last. It is a rollout only until the host has answered.
    found: Vec<Work>,
}

impl LaneBatch {
    pub(crate) const MOST_LANES: usize = 65_536;

    /// A batch of new lanes.
    ///
    /// # Errors
    /// There are not from 1 to 65,536 of them, or memory ran out.
    pub fn new(learner: &Learner, lanes: usize) -> Result<Self> {
        let most = Self::MOST_LANES;
        ensure!((1..=most).contains(&lanes), Limit, "a batch has from 1 to {most} lanes, not {lanes}");
        Ok(Self { lanes: learner.lanes(lanes)?, found: vec![Work::Own; lanes] })
    }

    /// What each lane needs next. While no lane has anything to play, it first does up to `budget` units of the
    /// learner's own work. If the batch has all of the learner's lanes, `u64::MAX` makes sure that some lane has a
    /// request, or that all are done.
    ///
    /// # Errors
    /// As [`Lane::run`], apart from what a simulation causes.
    pub fn requests(&mut self, budget: u64) -> Result<impl ExactSizeIterator<Item = Request<'_>>> {
        if self.lanes.iter().all(Lane::is_idle) {
            for _ in 0..budget {
                if self.lanes[0].find_work()? != Work::Own {
                    break;
                }
            }
        }
        for (lane, found) in self.lanes.iter_mut().zip(&mut self.found) {
            *found = lane.find_work()?;
        }
        Ok(self.lanes.iter().zip(&self.found).map(|(lane, &found)| lane.request_after(found)))
    }

    /// Answers each lane that was given a reset or a step with its row of `frames`. Other rows are not read.
    ///
    /// # Errors
    /// The arrays do not have one row a lane. Or a row is wrong: its lane abandons its rollout, the rest go on, and
    /// the first is reported.
    pub fn submit(&mut self, frames: &FlatFrames<'_>) -> Result<()> {
        let rows = frames.rows(self.lanes[0].frame_mut())?;
        ensure!(rows == self.lanes.len(), Invalid, "there are {rows} frames for {} lanes", self.lanes.len());
        let submitted: std::result::Result<(), (usize, Error)> = self.submit_each(|row, frame| {
            frames.fill(row, frame);
            Ok(())
        });
        submitted.map_err(|(lane, error)| error.at(format_args!("lane {lane}")))
    }

    /// Answers each lane that was asked with what `fill` writes. Returns the first failure, with its lane.
    pub(crate) fn submit_each<E: From<Error>>(
        &mut self,
        mut fill: impl FnMut(usize, &mut Frame) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), (usize, E)> {
        let mut outcome = Ok(());
        for (index, lane) in self.lanes.iter_mut().enumerate() {
            if std::mem::replace(&mut self.found[index], Work::Own) == Work::Rollout
                && let Err(failure) = fill(index, lane.frame_mut()).and_then(|()| Ok(lane.submit()?))
            {
                lane.abandon();
                outcome = outcome.and(Err((index, failure)));
            }
        }
        outcome
    }

    /// Gives up every rollout in hand. They will be played again, so the result does not change.
    pub fn abandon(&mut self) {
        self.lanes.iter_mut().for_each(Lane::abandon);
        self.found.fill(Work::Own);
    }

    /// The bytes that its lanes hold.
    pub fn memory(&self) -> usize {
        self.lanes.iter().map(Lane::memory).sum()
    }
}
