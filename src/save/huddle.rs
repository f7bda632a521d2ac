//! Huddles in the binary form.

use super::loader::{Loader, load, save};
use super::matcher::{Loaded, OnMissing};
use super::patch::Patch;
use super::record::record;
use super::wire::{Kind, Writer, ensure_intact};
use crate::error::{Result, make_room};
use crate::huddle::{Attempt, Huddle};
use crate::world::Roster;

record! {
    /// What follows the strategy of an attempt.
    struct SavedOutcome {
        solved: bool,
        wins: u32,
        games: u32,
    }
}

impl Huddle {
    /// The binary save of all of it: hints, goal, options, history and view.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Self { view, hints, goal, options, history, warm_start } = self;
        let head = hints.roster();
        save(Kind::Huddle, head, |out| {
            out.strategy(hints);
            out.goal(goal);
            out.options(options);
            out.list(history, |out, &Attempt { ref strategy, solved, wins, games }| {
                out.own_names(strategy.roster(), head);
                out.strategy(strategy);
                out.write(&SavedOutcome { solved, wins, games });
            });
            out.write(warm_start);
            out.own_names(view.roster(), head);
            out.view(view);
        })
    }

    /// Loads a binary save. Beside what strategies and views drop, an option can be dropped, and
    /// then has its default. A goal that loses a condition is dropped whole, and the huddle cannot
    /// learn until it is given another.
    ///
    /// # Errors
    /// As [`Strategy::from_bytes`](crate::Strategy::from_bytes).
    pub fn from_bytes(roster: &Roster, bytes: &[u8], missing: OnMissing) -> Result<Loaded<Self>> {
        load(Kind::Huddle, roster, bytes, missing, |loader| {
            let hints = loader.strategy("the hints, ")?;
            let goal = loader.goal()?;
            let options = loader.options()?;
            let mut history = Vec::new();
            for number in 1..=loader.input.count(usize::MAX, "attempts")? {
                make_room(&mut history, "the history")?;
                history.push(loader.attempt(number)?);
            }
            let warm_start = loader.input.optional_index(history.len(), "attempt")?;
            let view = loader.with_own_names(Loader::view)?;
            Ok(Self { view, hints, goal, options, history, warm_start })
        })
    }
}

impl Writer {
    /// A host may put a part of another roster into a huddle. Such a part brings its own names.
    fn own_names(&mut self, roster: &Roster, head: &Roster) {
        let has_own_names = !roster.has_same_slots(head);
        self.write(&has_own_names);
        if has_own_names {
            self.names(roster);
        }
    }
}

impl Loader<'_> {
    fn attempt(&mut self, number: usize) -> Result<Attempt> {
        let (strategy, kept) =
            self.with_own_names(|loader| loader.strategy_and_kept(&format!("attempt {number}, ")))?;
        let SavedOutcome { solved, wins, games } = self.input.read()?;
        ensure_intact!(wins <= games, "an attempt won {wins} of {games} games");
        if kept.contains(&false) && (solved || games > 0) {
            self.matcher.note(format!("attempt {number} has lost a SAP, so its wins no longer count"));
            return Ok(Attempt { strategy, solved: false, wins: 0, games: 0 });
        }
        Ok(Attempt { strategy, solved, wins, games })
    }

    fn with_own_names<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let has_own_names: bool = self.input.read()?;
        if !has_own_names {
            return read(self);
        }
        let head_counts = self.input.name_counts;
        let head_names = std::mem::replace(&mut self.names, self.input.names()?.renamed(self.roster));
        let head_patch = std::mem::replace(&mut self.patch, Patch::none(self.roster));
        self.compare_games();
        let part = read(self);
        self.patch = head_patch;
        self.names = head_names;
        self.input.name_counts = head_counts;
        part
    }
}
