//! Reading a binary save into today's game: each saved index becomes the id of its namesake.

use super::codes::{Code, Shape};
use super::losses::{Loaded, Losses, OnMissing, Quoted};
use super::names::{Names, values_of};
use super::wire::{Kind, Reader, Writer, sound};
use crate::error::{Result, ensure};
use crate::world::{ActionId, AgentId, ClassId, FeatureId, Roster, Value};

/// What a saved item is in today's game, or why it has no place there. It is read inside a
/// `Result` of its own: damage ends the reading, and a misfit does not.
pub(super) type Fit<T> = Result<T>;

/// Loaded frames may take this many times the file's size, and a little more. In an unchanged game
/// they take less: under 54 times with the most agents, and about twice as a rule.
pub(super) const GROWTH: usize = 64;
pub(super) const SLACK: usize = 1 << 22;

pub(super) struct Loader<'a> {
    pub input: Reader<'a>,
    pub names: Names<'a>,
    pub roster: &'a Roster,
    pub losses: Losses,
    /// The bytes that frames may still take in memory.
    allowance: usize,
}

pub(super) fn save(kind: Kind, roster: &Roster, contents: impl FnOnce(&mut Writer)) -> Vec<u8> {
    let mut out = Writer::new(kind);
    out.names(roster);
    contents(&mut out);
    out.finish()
}

pub(super) fn load<'a, T>(
    kind: Kind,
    roster: &'a Roster,
    file: &'a [u8],
    missing: OnMissing,
    contents: impl FnOnce(&mut Loader<'a>) -> Result<T>,
) -> Result<Loaded<T>> {
    let (found, mut input) = Reader::open(file)?;
    ensure!(found == kind, Format, "the save holds a {}, not a {}", found.word(), kind.word());
    let allowance = file.len().saturating_mul(GROWTH).saturating_add(SLACK);
    let mut loader = Loader { names: input.names()?, input, roster, losses: Losses::new(missing), allowance };
    let value = contents(&mut loader)?;
    loader.input.finish()?;
    Ok(loader.losses.finish(value))
}

impl Losses {
    pub fn agent(&self, roster: &Roster, name: &str) -> Fit<AgentId> {
        self.find("agent", name, roster.slots().iter().map(|slot| &*slot.name)).map(AgentId::new)
    }

    pub fn class(&self, roster: &Roster, name: &str) -> Fit<ClassId> {
        self.find("class", name, roster.schema().classes().iter().map(|class| &*class.name)).map(ClassId::new)
    }

    pub fn feature(&self, roster: &Roster, name: &str, of_world: bool) -> Fit<FeatureId> {
        let features = roster.schema().features();
        let found = roster.schema().find_feature(name).filter(|id| features[id.index()].of_world == of_world);
        let choices = features.iter().filter(|feature| feature.of_world == of_world).map(|feature| &*feature.name);
        found.ok_or_else(|| self.unknown(if of_world { "world feature" } else { "feature" }, name, choices))
    }

    pub fn category_value(&self, roster: &Roster, feature: FeatureId, name: &str) -> Fit<u8> {
        let feature = &roster.schema().features()[feature.index()];
        let values = values_of(&feature.kind).iter().map(String::as_str);
        self.find(&format!("{} value", feature.name), name, values).map(|index| index as u8)
    }

    /// The action kind of this name among those of a class.
    pub fn action_of(&self, roster: &Roster, class: ClassId, name: &str) -> Fit<ActionId> {
        let (schema, class) = (roster.schema(), &roster.schema().classes()[class.index()]);
        let choices = class.actions.iter().map(|action| &*schema.actions()[action.index()].name);
        self.find(&format!("{} action", class.name), name, choices).map(|place| class.actions[place])
    }
}

impl Loader<'_> {
    /// The format that the header states.
    #[allow(dead_code, reason = "every record so far is of format 1")]
    pub fn format(&self) -> u16 {
        self.input.format()
    }

    /// Keeps a small file from claiming a large allocation.
    pub fn spend(&mut self, bytes: usize) -> Result<()> {
        ensure!(bytes <= self.allowance, Limit, "in this game the save would take over {GROWTH} times its size");
        self.allowance -= bytes;
        Ok(())
    }

    pub fn agent_at(&self, saved: usize) -> Fit<AgentId> {
        self.losses.agent(self.roster, self.names.slots[saved].name)
    }

    pub fn class_at(&self, saved: usize) -> Fit<ClassId> {
        self.losses.class(self.roster, self.names.classes[saved].name)
    }

    pub fn feature_at(&self, saved: usize) -> Fit<FeatureId> {
        let saved = &self.names.features[saved];
        let feature = self.losses.feature(self.roster, saved.name, saved.of_world)?;
        let now = Shape::of(&self.roster.schema().features()[feature.index()].kind);
        let (name, then) = (Quoted(saved.name), saved.shape);
        ensure!(now == then, Missing, "the feature {name} was a {} and is now a {}", then.word(), now.word());
        Ok(feature)
    }

    /// A value of a saved feature. A category's is matched by name.
    pub fn value_at(&self, saved: usize, value: Value) -> Fit<Value> {
        let feature = self.feature_at(saved)?;
        let number = value.number();
        match self.names.features[saved].values.get(number as usize) {
            Some(name) if number >= 0.0 && number.fract() == 0.0 => {
                self.losses.category_value(self.roster, feature, name).map(Value::from)
            }
            _ => Ok(value),
        }
    }

    pub fn agent(&mut self) -> Result<Fit<AgentId>> {
        self.input.index(self.names.slots.len(), "agent").map(|saved| self.agent_at(saved))
    }

    pub fn class(&mut self) -> Result<Fit<ClassId>> {
        self.input.index(self.names.classes.len(), "class").map(|saved| self.class_at(saved))
    }

    pub fn saved_feature(&mut self) -> Result<usize> {
        self.input.index(self.names.features.len(), "feature")
    }

    pub fn feature(&mut self) -> Result<Fit<FeatureId>> {
        self.saved_feature().map(|saved| self.feature_at(saved))
    }

    pub fn value(&mut self) -> Result<Value> {
        let mut numbers = [0.0; 3];
        let width: u8 = self.input.take()?;
        sound!(width <= 3, "a value has {width} numbers");
        for number in &mut numbers[..width.into()] {
            *number = self.input.take()?;
        }
        Ok(if width == 0 { Value::UNSEEN } else { Value(numbers) })
    }
}

impl Writer {
    /// No numbers for the unseen; otherwise from one to three, less any zeros at the end.
    pub fn value(&mut self, value: Value) {
        let width = 1 + value.0.iter().rposition(|number| number.to_bits() != 0).unwrap_or(0);
        self.put(&value.0[..if value == Value::UNSEEN { 0 } else { width }]);
    }
}
