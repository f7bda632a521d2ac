//! The whole loop in one place.

use crate::error::{Result, make_room};
use crate::learner::{Learner, LearnerOptions, Report, Start};
use crate::pilot::Pilot;
use crate::portable::derive_seed;
use crate::sap::Strategy;
use crate::simulation::{Goal, Simulation};
use crate::view::View;
use crate::world::{Roster, look_up};

/// The traces that a new huddle's view keeps.
const TRACES: usize = 16;

/// A strategy that a huddle came up with, and how it did in simulation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attempt {
    /// The player's SAPs of that time, and the learned.
    pub strategy: Strategy,
    /// Whether the search confirmed it as a win in simulation.
    pub solved: bool,
    /// Its wins on fresh simulated seeds.
    pub wins: u32,
    /// The games that those are out of.
    pub games: u32,
}

/// What the player has seen, wants and has drawn for one encounter, with every strategy learned
/// so far. Change its public parts freely; they are checked when it learns.
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tutorial/doctests.rs"));
/// # fn main() -> Result<()> {
/// let roster = roster()?;
/// let mut huddle = Huddle::new(&roster, Goal::victory());
/// huddle.options.max_steps = MAX_STEPS;
/// huddle.hints.push(Sap::new(SLINGER, Action::on(THROW, OGRE)).approach())?;
/// let (_, lost_fight) = fight(&huddle.hints, 0)?;
/// huddle.view.add(lost_fight)?;
///
/// let report = huddle.learn(&mut Cave::default())?;
/// assert!(real_wins(&report.strategy)? > real_wins(&huddle.hints)?);
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Huddle {
    /// What the player has seen. It starts empty, and keeps the latest 16 traces.
    pub view: View,
    /// The player's SAPs.
    pub hints: Strategy,
    /// What the player wants.
    pub goal: Goal,
    /// How to learn. Each run mixes the length of the history into the seed, so that learning
    /// again finds something new.
    pub options: LearnerOptions,
    pub(crate) history: Vec<Attempt>,
    pub(crate) warm_start: Option<usize>,
}

impl Huddle {
    /// A huddle with nothing seen or drawn, and the default preset.
    pub fn new(roster: &Roster, goal: Goal) -> Self {
        Self {
            view: View::empty(roster, TRACES),
            hints: Strategy::new(roster),
            goal,
            options: LearnerOptions::default(),
            history: Vec::new(),
            warm_start: None,
        }
    }

    /// Learns to the end in this call, and keeps the result in the history.
    ///
    /// # Errors
    /// As [`Learner::new`] and [`Learner::run`].
    pub fn learn(&mut self, simulation: &mut (impl Simulation + ?Sized)) -> Result<Report> {
        let report = self.learner(None)?.run(simulation)?;
        self.keep(&report)?;
        Ok(report)
    }

    /// A learner to drive at the host's own pace; [`keep`](Self::keep) its report afterwards. For
    /// a huddle entered mid-fight, give the real game's [pilot](Start::pilot).
    ///
    /// # Errors
    /// As [`Learner::new`].
    pub fn learner(&self, mid_fight: Option<&Pilot>) -> Result<Learner> {
        let seed = derive_seed(self.options.seed, self.history.len() as u64);
        let start = Start { strategy: self.warm_start.map(|index| &self.history[index].strategy), pilot: mid_fight };
        Learner::new(&self.hints, &self.view, &self.goal, &LearnerOptions { seed, ..self.options.clone() }, start)
    }

    /// Adds a report's strategy to the history.
    ///
    /// # Errors
    /// The report is of another roster.
    pub fn keep(&mut self, report: &Report) -> Result<()> {
        self.hints.roster().check_same_slots(report.strategy.roster(), "the report")?;
        make_room(&mut self.history, "the history")?;
        self.history.push(Attempt {
            strategy: report.strategy.try_clone()?,
            solved: report.solved,
            wins: report.estimate.wins,
            games: report.estimate.games,
        });
        Ok(())
    }

    /// Every strategy kept, oldest first.
    pub fn history(&self) -> &[Attempt] {
        &self.history
    }

    /// Makes later runs begin with the learned SAPs of a strategy in the history, or with `None`
    /// begin fresh.
    ///
    /// # Errors
    /// The history has no such strategy.
    pub fn start_from(&mut self, attempt: Option<usize>) -> Result<()> {
        attempt.map_or(Ok(()), |index| look_up(&self.history, index, "earlier strategy").map(drop))?;
        self.warm_start = attempt;
        Ok(())
    }

    /// The strategy in the history that later runs begin with.
    pub fn starts_from(&self) -> Option<usize> {
        self.warm_start
    }

    /// Goes back to a strategy in the history: its hints replace the present ones, which are
    /// returned, and later runs begin with it. The history stays whole.
    ///
    /// # Errors
    /// The history has no such strategy.
    pub fn backtrack(&mut self, attempt: usize) -> Result<Strategy> {
        let hints = look_up(&self.history, attempt, "earlier strategy")?.strategy.try_hints()?;
        self.warm_start = Some(attempt);
        Ok(std::mem::replace(&mut self.hints, hints))
    }

    /// Adds a strategy that was edited or imported to the history, with 0 wins of 0 games.
    ///
    /// # Errors
    /// The strategy is of another roster.
    pub fn adopt(&mut self, strategy: Strategy) -> Result<()> {
        self.hints.roster().check_same_slots(strategy.roster(), "the strategy")?;
        make_room(&mut self.history, "the history")?;
        self.history.push(Attempt { strategy, solved: false, wins: 0, games: 0 });
        Ok(())
    }

    /// The bytes of a copy, which shares the traces.
    #[cfg(feature = "ffi")]
    pub(crate) fn bytes(&self) -> u64 {
        let history: u64 = self.history.iter().map(|attempt| attempt.strategy.bytes()).sum();
        history + size_of_val(&*self.history) as u64 + self.hints.bytes() + self.view.bytes()
    }

    /// The bytes that its traces hold, which is nearly all of it.
    pub fn memory(&self) -> usize {
        self.view.memory()
    }
}
