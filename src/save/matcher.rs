//! Matching a save's names to today's game, and what becomes of the parts that it no longer has.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use crate::error::{Error, ErrorKind, Result, error};
use crate::limits;
use crate::world::{ActionId, AgentId, ClassId, FeatureId, FeatureKind, Roster};

/// The most valid choices that a message lists.
const CHOICES: usize = 40;

/// What loading does about something that the game no longer has, or that no longer fits it.
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tutorial/doctests.rs"));
/// # fn main() -> Result<()> {
/// let json = r#"{ "saps": [{ "agent": "cat", "do": "throw", "on": "ogre" }] }"#;
/// let refused = Strategy::from_json(&roster()?, json, OnMissing::Refuse).unwrap_err();
/// assert_eq!(refused.kind(), ErrorKind::Missing);
///
/// let loaded = Strategy::from_json(&roster()?, json, OnMissing::Drop)?;
/// assert_eq!(loaded.dropped, ["SAP 1: 'agent': there is no agent 'cat'; dropped the SAP"]);
/// # Ok(()) }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OnMissing {
    /// Fails: with [`ErrorKind::Missing`] for a name, which the message gives with the valid
    /// choices, and with [`ErrorKind::Invalid`] for what does not fit, such as a point out of bounds.
    Refuse,
    /// Loads the rest, and lists what was left out in [`Loaded::dropped`].
    Drop,
}

/// What was loaded, and what was left out of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Loaded<T> {
    /// What was loaded.
    pub value: T,
    /// One line for each thing dropped, by name. Empty under [`OnMissing::Refuse`].
    pub dropped: Vec<String>,
    /// One line for each change to the game that bears on what was kept, such as a wider range or
    /// another order of agents. It is filled under either [`OnMissing`].
    pub changed: Vec<String>,
}

/// One of the game's lists of names.
#[derive(Clone, Copy)]
pub(super) enum NameList<'a> {
    Agents,
    Classes,
    Features,
    Actions,
    Values(&'a FeatureKind),
}

impl NameList<'_> {
    /// What a saved name is today: itself, unless the designer has renamed it.
    pub fn current<'a>(self, roster: &'a Roster, name: &'a str) -> &'a str {
        let schema = roster.schema();
        let renames = if let Self::Agents = self { &roster.0.renames } else { schema.renames() };
        renames.current(name, &|name| match self {
            Self::Agents => roster.find_agent(name).is_some(),
            Self::Classes => schema.find_class(name).is_some(),
            Self::Features => schema.find_feature(name).is_some(),
            Self::Actions => schema.find_action(name).is_some(),
            Self::Values(kind) => kind.values().iter().any(|value| value == name),
        })
    }
}

/// Looks names up, applies the host's [`OnMissing`], and keeps the lists of what was dropped and changed.
pub(super) struct Matcher {
    missing: OnMissing,
    dropped: Vec<String>,
    changed: BTreeSet<String>,
}

impl Matcher {
    pub fn new(missing: OnMissing) -> Self {
        Self { missing, dropped: Vec::new(), changed: BTreeSet::new() }
    }

    /// The place of `name` among `choices`.
    pub fn find<'a>(&self, what: &str, name: &str, choices: impl Iterator<Item = &'a str> + Clone) -> Result<usize> {
        choices.clone().position(|choice| choice == name).ok_or_else(|| self.unknown(what, name, choices))
    }

    /// The error for a name that is not among `choices`. Only a refusal lists them.
    pub fn unknown<'a>(&self, what: &str, name: &str, choices: impl Iterator<Item = &'a str>) -> Error {
        match self.missing {
            OnMissing::Refuse => error!(Missing, "there is no {what} {}; {}", Quoted(name), list_choices(choices)),
            OnMissing::Drop => error!(Missing, "there is no {what} {}", Quoted(name)),
        }
    }

    /// Passes on what fits the game. What does not is refused, or noted as dropping `what`.
    /// A malformed file is refused either way.
    pub fn keep_or_drop<T>(&mut self, found: Result<T>, place: impl Display, what: &str) -> Result<Option<T>> {
        match found {
            Ok(found) => Ok(Some(found)),
            Err(error) => {
                let is_misfit = matches!(error.kind(), ErrorKind::Missing | ErrorKind::Invalid);
                if self.missing == OnMissing::Refuse || !is_misfit {
                    return Err(error.at(place));
                }
                self.dropped.push(format!("{place}: {error}; dropped {what}"));
                Ok(None)
            }
        }
    }

    /// Says, once, what has changed about something that is kept.
    pub fn note(&mut self, change: String) {
        self.changed.insert(change);
    }

    pub fn finish<T>(self, value: T) -> Loaded<T> {
        Loaded { value, dropped: self.dropped, changed: self.changed.into_iter().collect() }
    }
}

impl Matcher {
    pub fn agent(&self, roster: &Roster, name: &str) -> Result<AgentId> {
        self.find("agent", name, roster.slots().iter().map(|slot| &*slot.name)).map(AgentId::new)
    }

    pub fn class(&self, roster: &Roster, name: &str) -> Result<ClassId> {
        self.find("class", name, roster.schema().classes().iter().map(|class| &*class.name)).map(ClassId::new)
    }

    pub fn feature(&self, roster: &Roster, name: &str, of_world: bool) -> Result<FeatureId> {
        let features = roster.schema().features();
        let found = roster.schema().find_feature(name).filter(|id| features[id.index()].of_world == of_world);
        let choices = features.iter().filter(|feature| feature.of_world == of_world).map(|feature| &*feature.name);
        found.ok_or_else(|| self.unknown(if of_world { "world feature" } else { "feature" }, name, choices))
    }

    pub fn category_value(&self, roster: &Roster, feature: FeatureId, name: &str) -> Result<u8> {
        let feature = &roster.schema().features()[feature.index()];
        let values = feature.kind.values().iter().map(String::as_str);
        self.find(&format!("{} value", feature.name), name, values).map(|index| index as u8)
    }

    /// The action kind of this name among those of a class.
    pub fn action_of(&self, roster: &Roster, class: ClassId, name: &str) -> Result<ActionId> {
        let schema = roster.schema();
        let class = &schema.classes()[class.index()];
        let choices = class.actions.iter().map(|action| &*schema.actions()[action.index()].name);
        self.find(&format!("{} action", class.name), name, choices).map(|place| class.actions[place])
    }
}

pub(super) fn list_choices<'a>(mut choices: impl Iterator<Item = &'a str>) -> String {
    let listed: Vec<String> = choices.by_ref().take(CHOICES).map(|choice| Quoted(choice).to_string()).collect();
    match choices.count() {
        _ if listed.is_empty() => "there are none to choose from".to_owned(),
        0 => format!("the choices are {}", listed.join(", ")),
        more => format!("the choices are {} and {more} more", listed.join(", ")),
    }
}

/// Text from a file, cut short and escaped so that it stays text in a terminal.
pub(super) struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = &self.0[..self.0.floor_char_boundary(limits::NAME_BYTES)];
        write!(f, "'{}{}'", shown.escape_debug(), if shown.len() < self.0.len() { "..." } else { "" })
    }
}
