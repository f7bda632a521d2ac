//! Goals in the binary form.

use super::loader::Loader;
use super::record::{AgentIndex, ClassIndex, FeatureIndex, record};
use super::vocabulary::SavedValue;
use super::wire::Writer;
use crate::error::{Result, ensure};
use crate::limits;
use crate::simulation::{Condition, Goal, Who};
use crate::world::{Side, look_up};

// A huddle checks its goal only when it learns, so a wrong id in it is the host's slip and not
// damage. These indexes are therefore plain numbers, which are checked as they are resolved.
record! {
    enum SavedCondition as "condition" {
        0 => Dead { who: SavedWho },
        1 => Alive { who: SavedWho },
        2 => Between { who: SavedWho, feature: usize, min: f32, max: f32 },
        3 => Near { who: SavedWho, feature: usize, value: SavedValue, tolerance: f32 },
    }
}

record! {
    enum SavedWho as "holder of a condition" {
        0 => World,
        1 => Agent { agent: usize },
        2 => Class { class: usize },
        3 => Side { side: Side },
    }
}

impl From<Condition> for SavedCondition {
    fn from(condition: Condition) -> Self {
        match condition {
            Condition::Dead(who) => Self::Dead { who: who.into() },
            Condition::Alive(who) => Self::Alive { who: who.into() },
            Condition::Between(who, feature, min, max) => {
                Self::Between { who: who.into(), feature: feature.index(), min, max }
            }
            Condition::Near(who, feature, value, tolerance) => {
                Self::Near { who: who.into(), feature: feature.index(), value: value.into(), tolerance }
            }
        }
    }
}

impl SavedCondition {
    fn resolve(self, loader: &Loader<'_>) -> Result<Condition> {
        match self {
            Self::Dead { who } => who.resolve(loader).map(Condition::Dead),
            Self::Alive { who } => who.resolve(loader).map(Condition::Alive),
            Self::Between { who, feature, min, max } => {
                loader.between(who.resolve(loader)?, loader.feature_index(feature)?, min, max)
            }
            Self::Near { who, feature, value, tolerance } => {
                let who = who.resolve(loader)?;
                let saved = loader.feature_index(feature)?;
                Ok(Condition::Near(who, loader.feature_at(saved)?, loader.value_at(saved, value.into())?, tolerance))
            }
        }
    }
}

impl From<Who> for SavedWho {
    fn from(who: Who) -> Self {
        match who {
            Who::World => Self::World,
            Who::Agent(agent) => Self::Agent { agent: agent.index() },
            Who::Class(class) => Self::Class { class: class.index() },
            Who::Side(side) => Self::Side { side },
        }
    }
}

impl SavedWho {
    fn resolve(self, loader: &Loader<'_>) -> Result<Who> {
        match self {
            Self::World => Ok(Who::World),
            Self::Agent { agent } => {
                look_up(&loader.names.slots, agent, "agent")?;
                loader.agent_at(AgentIndex(agent)).map(Who::Agent)
            }
            Self::Class { class } => {
                look_up(&loader.names.classes, class, "class")?;
                loader.class_at(ClassIndex(class)).map(Who::Class)
            }
            Self::Side { side } => Ok(Who::Side(side)),
        }
    }
}

impl Writer {
    pub fn goal(&mut self, goal: &Goal) {
        self.list(&goal.conditions, |out, &condition| out.write(&SavedCondition::from(condition)));
    }
}

impl Loader<'_> {
    pub fn goal(&mut self) -> Result<Goal> {
        let mut goal = Goal::default();
        for number in 1..=self.input.count(limits::TERMS, "conditions in its goal")? {
            let condition = self.input.read::<SavedCondition>()?.resolve(self);
            let place = format_args!("the goal, condition {number}");
            goal.conditions.extend(self.matcher.keep_or_drop(condition, place, "the condition")?);
        }
        Ok(goal)
    }

    /// A range of a category stands for the values in it, which must still form a range.
    fn between(&self, who: Who, saved: FeatureIndex, min: f32, max: f32) -> Result<Condition> {
        let feature = self.feature_at(saved)?;
        let in_range = |count: usize| (0..count).map(|value| value as f32).filter(|value| (min..=max).contains(value));
        let mut values = Vec::new();
        for value in in_range(self.names.features[saved.0].values.len()) {
            values.push(self.value_at(saved, value.into())?.number());
        }
        let count_today = self.roster.schema().features()[feature.index()].kind.values().len();
        if in_range(count_today).eq(values.iter().copied()) {
            return Ok(Condition::Between(who, feature, min, max));
        }
        let min = values.iter().copied().fold(f32::MAX, f32::min);
        let max = values.iter().copied().fold(f32::MIN, f32::max);
        let name = self.roster.feature_name(feature);
        let is_range = max - min + 1.0 == values.len() as f32;
        ensure!(is_range, Invalid, "the values of '{name}' that it asks for are no longer a range");
        Ok(Condition::Between(who, feature, min, max))
    }
}
