//! One copy of the host's game, and the requests that the learner makes of it.

use std::sync::Arc;

use super::batch::{Job, Purpose};
use super::genome::Outcome;
use super::rollout::Rollout;
use super::{Board, Shared};
use crate::error::{Result, ensure};
use crate::opponent::Opponents;
use crate::simulation::Simulation;
use crate::view::Knowledge;
use crate::world::{Frame, Order};

/// What a [`Lane`] needs next. A host must serve every kind, so there will never be another.
#[derive(Clone, Copy, Debug)]
pub enum Request<'a> {
    /// Put the game back to the save point, then fill in the frame and submit it.
    #[non_exhaustive]
    Reset {
        /// Where all the game's randomness must come from.
        seed: u64,
        /// A modelled agent that is not known must stay out of the fight.
        known: &'a Knowledge,
    },
    /// Step the game with these orders, one a slot, then fill in the frame and submit it.
    Step(&'a [Option<Order>]),
    /// Nothing for now. The call did a slice of the learner's own work, or other lanes have yet to
    /// finish a generation. Ask again.
    Wait,
    /// The learner has finished.
    Done,
}

#[derive(Clone, Copy)]
struct Task {
    ticket: usize,
    job: Job,
    started: bool,
}

/// The learner's line to one copy of the game. Ask for a [`request`](Self::request), carry it out,
/// fill in [`frame_mut`](Self::frame_mut), [`submit`](Self::submit), and repeat.
///
/// A learner can have any number of lanes, served in any order and from any threads, and its
/// result is the same. A lane with a request open holds up the generation until it is served or
/// dropped. After its first rollout a lane does not allocate.
pub struct Lane {
    shared: Arc<Shared>,
    rollout: Rollout,
    frame: Frame,
    task: Option<Task>,
}

impl Lane {
    pub(super) fn new(shared: &Arc<Shared>) -> Self {
        Self {
            shared: shared.clone(),
            rollout: Rollout::new(&shared.setup),
            frame: Frame::new(shared.setup.roster()),
            task: None,
        }
    }

    /// What the lane needs next. It stays the same until it is answered. Each call is at most one
    /// unit of the learner's work.
    #[inline]
    pub fn request(&mut self) -> Request<'_> {
        let is_done = self.task.is_none() && self.look_for_work();
        match self.task {
            Some(Task { started: true, .. }) => Request::Step(&self.rollout.pilot.orders),
            Some(Task { job, .. }) => Request::Reset { seed: job.seed, known: &self.shared.setup.known },
            None if is_done => Request::Done,
            None => Request::Wait,
        }
    }

    /// The frame to answer with. It is clear until the host fills it in.
    #[inline]
    pub fn frame_mut(&mut self) -> &mut Frame {
        &mut self.frame
    }

    /// Answers the open request with the frame.
    ///
    /// # Errors
    /// No request is open; or the frame is wrongly filled in, or shows an enemy that the view has
    /// never seen. The rollout is then [abandoned](Self::abandon).
    #[inline]
    pub fn submit(&mut self) -> Result<()> {
        ensure!(self.task.is_some(), Invalid, "the lane has no open request to answer");
        match self.rollout.take(&self.shared.setup, &mut self.frame) {
            Ok(None) => self.task.iter_mut().for_each(|task| task.started = true),
            Ok(Some(outcome)) => self.hand_in(outcome),
            Err(error) => {
                self.abandon();
                return Err(error);
            }
        }
        self.frame.clear();
        Ok(())
    }

    /// Gives up the rollout in hand. Some lane will play it again from its start, so the
    /// learner's result does not change.
    pub fn abandon(&mut self) {
        if let Some(Task { ticket, job, .. }) = self.task.take() {
            let mut board = self.shared.board();
            board.search.batch.give_back(ticket);
            self.rollout.swap_log(&job, &mut board);
        }
        self.frame.clear();
    }

    /// Serves up to `budget` requests with a simulation, which must be left alone between calls.
    /// Returns whether the learner has finished.
    ///
    /// # Errors
    /// The simulation failed, or [`submit`](Self::submit) did. The rollout is then abandoned, and
    /// a later call goes on.
    pub fn run(&mut self, simulation: &mut (impl Simulation + ?Sized), budget: u64) -> Result<bool> {
        for _ in 0..budget {
            let carried_out = match self.request() {
                Request::Reset { seed, known } => simulation.reset(seed, known),
                Request::Step(orders) => simulation.step(orders),
                Request::Wait => continue,
                Request::Done => return Ok(true),
            };
            if let Err(error) = carried_out.and_then(|()| simulation.observe(&mut self.frame)) {
                self.abandon();
                return Err(error);
            }
            self.submit()?;
        }
        Ok(false)
    }

    /// The bytes that the lane holds.
    pub fn memory(&self) -> usize {
        let samples: usize = self.rollout.notes.samples.iter().map(super::genome::Sample::memory).sum();
        self.rollout.pilot.memory() + self.frame.state.memory() + samples
    }

    #[cfg(any(feature = "parallel", feature = "ffi"))]
    pub(crate) fn is_idle(&self) -> bool {
        self.task.is_none()
    }

    /// Takes a job, or else does a unit of planning. Returns whether the learner has finished.
    fn look_for_work(&mut self) -> bool {
        let (setup, mut board) = (&self.shared.setup, self.shared.board());
        let Some((ticket, job)) = board.search.batch.take() else {
            board.advance(setup);
            return board.search.is_done();
        };
        if self.rollout.pilot.opponents.is_none() {
            self.rollout.pilot.opponents = board.model.as_ref().map(Opponents::new);
        }
        self.rollout.swap_log(&job, &mut board);
        let search = &board.search;
        self.rollout.start(
            setup,
            &job,
            job.slot.map_or(&search.champion, |slot| &search.population.slots[slot].genome),
        );
        self.frame.clear();
        self.task = Some(Task { ticket, job, started: false });
        false
    }

    /// Counts only add up, and one job alone samples for a slot, so the order of lanes is immaterial.
    fn hand_in(&mut self, outcome: Outcome) {
        let Some(Task { ticket, job, .. }) = self.task.take() else { return };
        let mut board = self.shared.board();
        self.rollout.swap_log(&job, &mut board);
        let (search, notes) = (&mut board.search, &mut self.rollout.notes);
        search.batch.finish(ticket, outcome);
        let (hint_fires, gene_fires) = self.rollout.pilot.fires.split_at(search.findings.hints.len());
        if job.slot.is_none() && job.without.is_none() && job.purpose != Purpose::Record {
            for (gene, &fires) in search.champion.genes.iter_mut().zip(gene_fires) {
                gene.fires = gene.fires.saturating_add(fires);
            }
        }
        match (job.purpose, job.slot) {
            (Purpose::Sample, Some(slot)) => {
                std::mem::swap(&mut search.population.slots[slot].samples, &mut notes.samples)
            }
            (Purpose::Inspect, _) => {
                for ((hint, &fires), &shadowed) in search.findings.hints.iter_mut().zip(hint_fires).zip(&notes.shadowed)
                {
                    hint.fires = hint.fires.saturating_add(fires);
                    hint.shadowed = hint.shadowed.saturating_add(shadowed);
                }
            }
            _ => {}
        }
    }
}

impl Rollout {
    /// Borrows the learner's one preview frame log for a job that records, or gives it back.
    fn swap_log(&mut self, job: &Job, board: &mut Board) {
        if job.purpose == Purpose::Record {
            std::mem::swap(&mut self.log, &mut board.preview);
        }
    }
}

impl Drop for Lane {
    fn drop(&mut self) {
        self.abandon();
    }
}

impl std::fmt::Debug for Lane {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Lane").field("job", &self.task.map(|task| task.job)).finish_non_exhaustive()
    }
}
