//! Huddles in the binary form.

use super::loader::{Fit, Loader, load, save};
use super::losses::{Loaded, OnMissing};
use super::wire::{Kind, Writer, bad_tag, sound};
use crate::error::Result;
use crate::huddle::{Attempt, Huddle};
use crate::limits;
use crate::simulation::{Condition, Goal, Who};
use crate::world::{FeatureId, Roster, Value, look_up};

impl Huddle {
    /// The binary save of all of it: hints, goal, options, history and view.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Self { view, hints, goal, options, history, warm_start } = self;
        let head = hints.roster();
        save(Kind::Huddle, head, |out| {
            out.strategy(hints);
            out.goal(goal);
            out.options(options);
            out.list(history, |out, Attempt { strategy, solved, wins, games }| {
                out.own_names(strategy.roster(), head);
                out.strategy(strategy);
                out.put((solved, wins, games));
            });
            out.put(warm_start);
            out.own_names(view.roster(), head);
            out.view(view);
        })
    }

    /// Loads a binary save. Beside what strategies and views drop, a condition of the goal can be
    /// dropped, or an option, which then has its default.
    ///
    /// # Errors
    /// As [`Strategy::from_bytes`](crate::Strategy::from_bytes).
    pub fn from_bytes(roster: &Roster, bytes: &[u8], missing: OnMissing) -> Result<Loaded<Self>> {
        load(Kind::Huddle, roster, bytes, missing, |loader| {
            let (hints, goal, options) = (loader.strategy("the hints, ")?, loader.goal()?, loader.options()?);
            let mut history = Vec::new();
            for number in 1..=loader.input.count(usize::MAX, "attempts")? {
                let strategy = loader.with_own_names(|loader| loader.strategy(&format!("attempt {number}, ")))?;
                let (solved, wins, games) = loader.input.take()?;
                sound!(wins <= games, "an attempt won {wins} of {games} games");
                history.push(Attempt { strategy, solved, wins, games });
            }
            let warm_start = loader.input.optional_index(history.len(), "attempt")?;
            Ok(Self { view: loader.with_own_names(Loader::view)?, hints, goal, options, history, warm_start })
        })
    }
}

impl Writer {
    /// A host may put a part of another roster into a huddle. Such a part brings its own names.
    fn own_names(&mut self, roster: &Roster, head: &Roster) {
        self.put(!roster.has_same_slots(head));
        if !roster.has_same_slots(head) {
            self.names(roster);
        }
    }

    pub fn goal(&mut self, goal: &Goal) {
        self.list(&goal.conditions, |out, &condition| match condition {
            Condition::Dead(who) => out.tagged_who(0, who),
            Condition::Alive(who) => out.tagged_who(1, who),
            Condition::Between(who, feature, min, max) => {
                out.tagged_who(2, who);
                out.put((feature, min, max));
            }
            Condition::Near(who, feature, value, tolerance) => {
                out.tagged_who(3, who);
                out.put(feature);
                out.value(value);
                out.put(tolerance);
            }
        });
    }

    fn tagged_who(&mut self, tag: u8, who: Who) {
        self.put(tag);
        match who {
            Who::World => self.put(0u8),
            Who::Agent(agent) => self.put((1u8, agent)),
            Who::Class(class) => self.put((2u8, class)),
            Who::Side(side) => {
                self.put(3u8);
                self.code(side);
            }
        }
    }
}

impl Loader<'_> {
    fn with_own_names<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if !self.input.take::<bool>()? {
            return read(self);
        }
        let head = std::mem::replace(&mut self.names, self.input.names()?);
        let part = read(self);
        self.names = head;
        part
    }

    pub fn goal(&mut self) -> Result<Goal> {
        let mut goal = Goal::default();
        for number in 1..=self.input.count(limits::TERMS, "conditions in its goal")? {
            let (condition, place) = (self.condition()?, format_args!("the goal, condition {number}"));
            goal.conditions.extend(self.losses.keep(condition, place, "the condition")?);
        }
        Ok(goal)
    }

    fn condition(&mut self) -> Result<Fit<Condition>> {
        let (tag, who) = (self.input.take()?, self.who()?);
        Ok(match tag {
            0u8 => who.map(Condition::Dead),
            1 => who.map(Condition::Alive),
            2 => {
                let (saved, min, max) = self.input.take()?;
                who.and_then(|who| self.between(who, saved, min, max))
            }
            3 => {
                let (saved, value, tolerance) = (self.input.take()?, self.value()?, self.input.take()?);
                who.and_then(|who| {
                    Ok(Condition::Near(who, self.unchecked_feature(saved)?, self.value_at(saved, value)?, tolerance))
                })
            }
            tag => return Err(bad_tag(tag, "condition")),
        })
    }

    /// A range of a category stands for the values in it, which must still form a range.
    fn between(&self, who: Who, saved: usize, min: f32, max: f32) -> Fit<Condition> {
        let feature = self.unchecked_feature(saved)?;
        let within = |count: usize| (0..count).map(|value| value as f32).filter(|value| (min..=max).contains(value));
        let moved = |value: f32| self.value_at(saved, value.into()).map(Value::number);
        let values: Vec<f32> = within(self.names.features[saved].values.len()).map(moved).collect::<Result<_>>()?;
        let today = super::names::values_of(&self.roster.schema().features()[feature.index()].kind).len();
        if within(today).eq(values.iter().copied()) {
            return Ok(Condition::Between(who, feature, min, max));
        }
        let (min, max) = values.iter().fold((f32::MAX, f32::MIN), |(min, max), &next| (min.min(next), max.max(next)));
        let name = self.roster.feature_name(feature);
        let is_range = max - min + 1.0 == values.len() as f32;
        crate::error::ensure!(is_range, Invalid, "the values of '{name}' that it asks for are no longer a range");
        Ok(Condition::Between(who, feature, min, max))
    }

    /// A huddle checks its goal and options only when it learns, so a wrong id in them is the
    /// host's slip and not damage: the rest can still be loaded.
    pub fn unchecked_feature(&self, saved: usize) -> Fit<FeatureId> {
        look_up(&self.names.features, saved, "feature").and_then(|_| self.feature_at(saved))
    }

    fn who(&mut self) -> Result<Fit<Who>> {
        Ok(match self.input.take()? {
            0u8 => Ok(Who::World),
            1 => {
                let saved = self.input.take()?;
                look_up(&self.names.slots, saved, "agent").and_then(|_| self.agent_at(saved)).map(Who::Agent)
            }
            2 => {
                let saved = self.input.take()?;
                look_up(&self.names.classes, saved, "class").and_then(|_| self.class_at(saved)).map(Who::Class)
            }
            3 => Ok(Who::Side(self.input.code()?)),
            tag => return Err(bad_tag(tag, "holder of a condition")),
        })
    }
}
