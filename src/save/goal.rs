//! Goals in the binary form.

use super::loader::Loader;
use super::matcher::Quoted;
use super::record::{AgentIndex, ClassIndex, FeatureIndex, record};
use super::vocabulary::SavedValue;
use super::wire::Writer;
use crate::error::{Result, ensure};
use crate::limits;
use crate::simulation::{Condition, Goal, Who};
use crate::world::{Side, Value, look_up};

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
                loader.near(who.resolve(loader)?, loader.feature_index(feature)?, value.into(), tolerance)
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
    /// Without any one of its conditions a goal would be easier, so it is kept whole or not at all.
    pub fn goal(&mut self) -> Result<Goal> {
        let mut goal = Goal::default();
        let count = self.input.count(limits::TERMS, "conditions in its goal")?;
        for number in 1..=count {
            let condition = self.input.read::<SavedCondition>()?.resolve(self);
            let place = format_args!("the goal, condition {number}");
            goal.conditions.extend(self.matcher.keep_or_drop(condition, place, "the whole goal")?);
        }
        if goal.conditions.len() < count {
            return Ok(Goal::default());
        }
        self.note_leavers(&goal);
        Ok(goal)
    }

    /// A condition about a class or a side is about whoever is in it today.
    fn note_leavers(&mut self, goal: &Goal) {
        for saved in &self.names.slots {
            let class = self.roster.schema().find_class(self.names.classes[saved.class.0].name);
            let slot = self.roster.find_agent(saved.name).map(|agent| &self.roster.slots()[agent.index()]);
            let has_left = |condition: &Condition| match condition.who() {
                Who::Class(group) => class == Some(group) && slot.is_none_or(|slot| slot.class != group),
                Who::Side(group) => saved.side == group && slot.is_none_or(|slot| slot.side != group),
                Who::World | Who::Agent(_) => false,
            };
            if goal.conditions.iter().any(has_left) {
                self.matcher.note(format!("{} has left a class or a side that the goal is about", Quoted(saved.name)));
            }
        }
    }

    /// With a tolerance, a category's value stands for its neighbours too.
    fn near(&self, who: Who, saved: FeatureIndex, value: Value, tolerance: f32) -> Result<Condition> {
        let feature = self.feature_at(saved)?;
        let number = value.number();
        if self.names.features[saved.0].values.is_empty() || (tolerance < 1.0 && number.fract() == 0.0) {
            return Ok(Condition::Near(who, feature, self.value_at(saved, value)?, tolerance));
        }
        let min = number - tolerance;
        let max = number + tolerance;
        let range = self.between(who, saved, min, max)?;
        let is_unmoved = range == Condition::Between(who, feature, min, max);
        Ok(if is_unmoved { Condition::Near(who, feature, value, tolerance) } else { range })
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
