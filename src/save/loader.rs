//! Reading a binary save into today's game: each saved index becomes the id of its namesake.

use super::codes::{Aimed, Code, Shape};
use super::matcher::{Loaded, Matcher, OnMissing, Quoted};
use super::names::Names;
use super::patch::Patch;
use super::record::{ActionIndex, AgentIndex, ClassIndex, FeatureIndex, Since};
use super::wire::{Kind, Reader, Writer};
use crate::error::{Result, ensure};
use crate::world::{ActionId, AgentId, ClassId, DEFAULT_STEP_SECONDS, FeatureId, Roster, Span, Value, look_up};

/// Loaded frames may take this many times the file's size, and a little more. In an unchanged game
/// they take less: under 54 times with the most agents, and about twice as a rule.
pub(super) const GROWTH: usize = 64;
pub(super) const SLACK: usize = 1 << 22;

/// Loading takes two steps for each record. Reading it fails on damage, which ends the load.
/// Resolving it fails if today's game has no place for it, and the [`Matcher`] may then drop it.
pub(super) struct Loader<'a> {
    pub input: Reader<'a>,
    pub names: Names<'a>,
    pub roster: &'a Roster,
    pub matcher: Matcher,
    /// Since the game of `names`.
    pub patch: Patch,
    /// The rosters that its strategies have so far, by their spans.
    pub rosters: Vec<(Vec<Span>, Roster)>,
    /// The bytes that frames may still take in memory.
    memory_budget: usize,
}

/// These count in steps. A strategy counts in seconds, and a learner has the step in its checksums.
fn ends_with_step(kind: Kind) -> bool {
    matches!(kind, Kind::Trace | Kind::View | Kind::Huddle | Kind::Pilot)
}

/// `contents` may be called twice: see [`Writer::file`].
pub(super) fn save(kind: Kind, roster: &Roster, mut contents: impl FnMut(&mut Writer)) -> Vec<u8> {
    Writer::file(kind, &mut |out| {
        out.names(roster);
        contents(out);
        if ends_with_step(kind) {
            let seconds = roster.schema().step_seconds();
            out.write(&Since::<2, _>((seconds != DEFAULT_STEP_SECONDS).then_some(seconds)));
        }
    })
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
    let memory_budget = file.len().saturating_mul(GROWTH).saturating_add(SLACK);
    let mut loader = Loader {
        names: input.names()?.renamed(roster),
        input,
        roster,
        matcher: Matcher::new(missing),
        patch: Patch::none(roster),
        rosters: Vec::new(),
        memory_budget,
    };
    loader.compare_games();
    let value = contents(&mut loader)?;
    // Format 1 had no word of how long a step is.
    if ends_with_step(kind) && loader.format() >= 2 {
        let then = loader.input.read::<Option<f32>>()?.unwrap_or(DEFAULT_STEP_SECONDS);
        let now = roster.schema().step_seconds();
        if then != now {
            loader
                .matcher
                .note(format!("a step lasted {then} seconds and now lasts {now}; saved steps count as today's"));
        }
    }
    loader.input.finish()?;
    Ok(loader.matcher.finish(value))
}

impl Loader<'_> {
    /// The format that the header states.
    pub fn format(&self) -> u16 {
        self.input.format()
    }

    /// Keeps a small file from claiming a large allocation.
    pub fn spend(&mut self, bytes: usize) -> Result<()> {
        ensure!(bytes <= self.memory_budget, Limit, "in this game the save would take over {GROWTH} times its size");
        self.memory_budget -= bytes;
        Ok(())
    }

    pub fn agent_at(&self, saved: AgentIndex) -> Result<AgentId> {
        self.matcher.agent(self.roster, self.names.slots[saved.0].name)
    }

    pub fn class_at(&self, saved: ClassIndex) -> Result<ClassId> {
        self.matcher.class(self.roster, self.names.classes[saved.0].name)
    }

    /// Checks a number that was read without a check.
    pub fn feature_index(&self, saved: usize) -> Result<FeatureIndex> {
        look_up(&self.names.features, saved, "feature").map(|_| FeatureIndex(saved))
    }

    /// A feature that still has the shape that it had.
    pub fn feature_at(&self, saved: FeatureIndex) -> Result<FeatureId> {
        let saved = &self.names.features[saved.0];
        let feature = self.matcher.feature(self.roster, saved.name, saved.of_world)?;
        let shape = Shape::of(&self.roster.schema().features()[feature.index()].kind);
        let name = Quoted(saved.name);
        ensure!(
            shape == saved.shape,
            Missing,
            "the feature {name} was a {} and is now a {}",
            saved.shape.word(),
            shape.word()
        );
        Ok(feature)
    }

    /// A value of a saved feature. A category's is matched by name.
    pub fn value_at(&self, saved: FeatureIndex, value: Value) -> Result<Value> {
        let feature = self.feature_at(saved)?;
        let number = value.number();
        match self.names.features[saved.0].values.get(number as usize) {
            Some(name) if number >= 0.0 && number.fract() == 0.0 => {
                self.matcher.category_value(self.roster, feature, name).map(Value::from)
            }
            _ => Ok(value),
        }
    }

    /// An action kind that is still aimed as it was.
    pub fn action_at(&self, saved: ActionIndex) -> Result<ActionId> {
        let saved = &self.names.actions[saved.0];
        let actions = self.roster.schema().actions();
        let index = self.matcher.find("action kind", saved.name, actions.iter().map(|action| &*action.name))?;
        let aimed = Aimed::of(actions[index].targeting);
        let name = Quoted(saved.name);
        ensure!(
            aimed == saved.aimed,
            Missing,
            "{name} was aimed at {} and is now aimed at {}",
            saved.aimed.word(),
            aimed.word()
        );
        Ok(ActionId::new(index))
    }

    /// An action kind that the class still has, and that is still aimed as it was.
    pub fn class_action_at(&self, class: ClassId, saved: ActionIndex) -> Result<ActionId> {
        self.matcher.action_of(self.roster, class, self.names.actions[saved.0].name)?;
        self.action_at(saved)
    }
}
