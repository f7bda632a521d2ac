//! A learner in mid-run, in the binary form.

mod checkpoint;
mod digests;
mod format1;

use self::digests::{Digests, check_unchanged, digests};
use super::loader::{GROWTH, Loader, SLACK, load, save};
use super::matcher::OnMissing;
use super::wire::{Kind, Writer, damaged, ensure_intact};
use crate::error::{Error, ErrorKind, Result};
use crate::learner::{Given, LIVE_STATE_VERSION, Learner, LiveState, Schedule};
use crate::sap::Strategy;
use crate::world::Roster;

impl Learner {
    /// The binary save of the run so far, with everything that it was given. It may be called while
    /// lanes run; their rollouts in hand are played again after loading.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.with_snapshot(|snapshot| {
            let given = &snapshot.given;
            let roster = given.hints.roster();
            save(Kind::Learner, roster, |out| {
                out.require_format(2);
                out.put(given.hints.label());
                out.put(LIVE_STATE_VERSION);
                out.put(digests(roster));
                out.strategy(given.hints);
                out.goal(given.goal);
                out.options(given.options);
                out.history(given.history);
                out.view(given.view);
                out.frames(&snapshot.preview);
                out.checkpoint(&snapshot.checkpoint);
                out.with_length(|out| out.live_state(&snapshot.live));
                // A small file may not claim a large allocation, so one that needs it is made larger.
                out.put(vec![0u8; snapshot.reserved_bytes.saturating_sub(SLACK).div_ceil(GROWTH)]);
            })
        })
    }

    /// Takes up a saved run. If it had its opponent model, this call builds that again.
    ///
    /// In the release that saved it, the run ends exactly as it would have. In a later one it keeps
    /// what it was given, its [best strategy](Self::best) and its counts, and goes on from there;
    /// one that had finished keeps its report.
    ///
    /// # Errors
    /// The bytes are not a whole save of a learner, or pass one of the [`limits`](crate::limits).
    /// Or, with [`ErrorKind::Mismatch`], the roster or the schema has changed in any
    /// way but a declared rename: a run cannot go on in another game, though a [`Huddle`](crate::Huddle) can.
    pub fn from_bytes(roster: &Roster, bytes: &[u8]) -> Result<Self> {
        load(Kind::Learner, roster, bytes, OnMissing::Refuse, Loader::learner).map(|loaded| loaded.value)
    }
}

impl Writer {
    fn live_state(&mut self, live: &LiveState<&Schedule>) {
        self.put(live.has_model);
        self.put(live.schedule);
        self.list(&live.candidates, Self::strategy);
    }
}

impl Loader<'_> {
    fn learner(&mut self) -> Result<Learner> {
        let _label: &str = self.input.take()?;
        let live_version: u32 = self.input.take()?;
        check_unchanged(self.roster, &self.names, self.format(), self.input.take::<Digests>()?)?;
        let hints = self.strategy("the hints, ")?;
        let goal = self.goal()?;
        let options = self.options()?;
        let history = self.history()?;
        let view = self.view()?;
        let preview = self.trace("the preview")?;
        let (checkpoint, live) = match self.input.format() {
            1 => (self.format1_checkpoint()?, None),
            _ => (self.checkpoint()?, self.live_state(live_version)?),
        };
        let _padding: &[u8] = self.input.take()?;

        let given = Given { hints: &hints, view: &view, goal: &goal, options: &options, history: &history };
        let learner = Learner::resume(given, &preview, checkpoint, live, |bytes| self.spend(bytes));
        learner.map_err(as_damage)
    }

    /// SAPs that the learner made. The game is unchanged, so one that does not fit it is damage.
    fn learned(&mut self) -> Result<Strategy> {
        let learned = self.strategy("a learned strategy, ");
        learned.map_err(|error| if error.kind() == ErrorKind::Format { error } else { as_damage(error) })
    }

    /// Skips a live state of any version but this release's.
    fn live_state(&mut self, version: u32) -> Result<Option<LiveState<Schedule>>> {
        if version != LIVE_STATE_VERSION {
            let _skipped: &[u8] = self.input.take()?;
            return Ok(None);
        }
        let length = self.input.count(usize::MAX, "bytes of live state")?;
        let left_after = self.input.left() - length;
        let has_model = self.input.take()?;
        let schedule = self.input.take()?;
        let count = self.input.count(usize::MAX, "candidates")?;
        let candidates = (0..count).map(|_| self.learned()).collect::<Result<_>>()?;
        ensure_intact!(self.input.left() == left_after, "its live state is not of the length that it states");
        Ok(Some(LiveState { has_model, schedule, candidates }))
    }
}

fn as_damage(error: Error) -> Error {
    if error.kind() == ErrorKind::Limit { error } else { damaged(error) }
}
