//! The player's view of an encounter: a bounded set of traces.

mod hint_check;
mod knowledge;
mod noticed;
mod recorder;
mod trace;

pub use hint_check::{HintFault, HintFaultKind};
pub use knowledge::{Fact, Knowledge};
pub use recorder::Recorder;
pub(crate) use trace::FrameLog;
pub use trace::Trace;

use crate::error::{Result, check_room, ensure, make_room, with_room};
use crate::limits;
use crate::world::{AgentId, Roster, look_up};

/// One agent at one step of one of a view's traces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sighting {
    /// The index in [`View::traces`].
    pub trace: usize,
    /// The step in that trace.
    pub step: usize,
    /// The agent, in that trace's roster.
    pub agent: AgentId,
}

/// The traces that enemies are modelled from, and what the player knows by them.
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tutorial/doctests.rs"));
/// # fn main() -> Result<()> {
/// let roster = roster()?;
/// let mut view = View::new(&roster, 16)?;
/// assert!(!view.knowledge().knows_agent(OGRE));
///
/// let (_, trace) = fight(&hints(&roster)?, 0)?;
/// view.add(trace)?;
/// assert!(view.knowledge().knows(Fact::Action(BRUTE, CLUB)));
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct View {
    pub(crate) roster: Roster,
    pub(crate) traces: Vec<Trace>,
    pub(crate) capacity: usize,
    pub(crate) knowledge: Knowledge,
    /// The player's choices among conflicting observations, the latest last.
    pub(crate) preferred: Vec<Sighting>,
}

impl View {
    /// An empty view that keeps the latest `traces` traces.
    ///
    /// # Errors
    /// That is 0, or past [`limits::TRACES`].
    pub fn new(roster: &Roster, traces: usize) -> Result<Self> {
        let most = limits::TRACES;
        ensure!((1..=most).contains(&traces), Limit, "a view holds from 1 to {most} traces, not {traces}");
        Ok(Self::empty(roster, traces))
    }

    pub(crate) fn empty(roster: &Roster, capacity: usize) -> Self {
        let knowledge = Knowledge::of_party(roster);
        Self { roster: roster.clone(), traces: Vec::new(), capacity, knowledge, preferred: Vec::new() }
    }

    /// Adds a trace, which may be of another encounter. A full view makes room by giving back its
    /// oldest trace; what that showed stays known, but no longer shapes the opponent model.
    ///
    /// # Errors
    /// The trace belongs to another schema.
    pub fn add(&mut self, trace: Trace) -> Result<Option<Trace>> {
        ensure!(trace.roster().schema() == self.roster.schema(), Mismatch, "the trace belongs to another schema");
        make_room(&mut self.traces, "a trace")?;
        self.knowledge.absorb(&trace.0.seen, self.roster.has_same_slots(trace.roster()));
        self.traces.push(trace);
        if self.traces.len() <= self.capacity {
            return Ok(None);
        }
        self.preferred.retain(|sighting| sighting.trace > 0);
        self.preferred.iter_mut().for_each(|sighting| sighting.trace -= 1);
        Ok(Some(self.traces.remove(0)))
    }

    /// Tells the player something that no trace has shown.
    ///
    /// # Errors
    /// The fact does not fit the roster.
    pub fn reveal(&mut self, fact: Fact) -> Result<()> {
        fact.check(&self.roster)?;
        self.knowledge.facts.insert(fact);
        Ok(())
    }

    /// Settles a [`Conflict`](crate::Conflict) in favour of this observation, in place of the latest.
    /// Take it from [`conflicts_in`](crate::OpponentModel::conflicts_in), which follows traces that have moved up.
    ///
    /// # Errors
    /// The view has no such trace, step or agent.
    pub fn prefer(&mut self, sighting: Sighting) -> Result<()> {
        let trace = look_up(&self.traces, sighting.trace, "trace")?;
        trace.roster().slot(sighting.agent)?;
        ensure!(sighting.step < trace.frame_count(), Invalid, "trace {} has no step {}", sighting.trace, sighting.step);
        make_room(&mut self.preferred, "a preference")?;
        self.preferred.retain(|&earlier| earlier != sighting);
        self.preferred.push(sighting);
        Ok(())
    }

    /// The view for another encounter of the same schema. The traces and what is known of classes
    /// carry over; its enemies are unknown until seen or revealed.
    ///
    /// # Errors
    /// The roster belongs to another schema, or memory ran out.
    pub fn carry_over(&self, roster: &Roster) -> Result<Self> {
        ensure!(roster.schema() == self.roster.schema(), Mismatch, "the roster belongs to another schema");
        check_room(self.bytes(), "a copy of a view")?;
        let mut view = Self::empty(roster, self.capacity);
        view.knowledge.absorb(&self.knowledge, roster.has_same_slots(&self.roster));
        self.traces.iter().try_for_each(|trace| view.add(trace.clone()).map(drop))?;
        view.preferred.clone_from(&self.preferred);
        Ok(view)
    }

    /// The bytes of a copy, which shares the traces.
    pub(crate) fn bytes(&self) -> u64 {
        let facts = 4 * size_of::<Fact>() * self.knowledge.facts.len();
        (facts + size_of_val(&*self.traces) + size_of_val(&*self.preferred)) as u64
    }

    pub(crate) fn try_clone(&self) -> Result<Self> {
        with_room(self.bytes(), "a copy of a view", || self.clone())
    }

    /// The roster.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// The traces, oldest first.
    pub fn traces(&self) -> &[Trace] {
        &self.traces
    }

    /// What the player knows.
    pub fn knowledge(&self) -> &Knowledge {
        &self.knowledge
    }

    /// The bytes that its traces hold.
    pub fn memory(&self) -> usize {
        self.traces.iter().map(Trace::memory).sum()
    }
}
