//! Scenario files.

mod check;
mod file;

use crate::enemies::Temper;
use crate::{ActionSet, Rules, TargetRule};
use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

const MINIONS: &str = include_str!("../../scenarios/minions.toml");
const BOSS: &str = include_str!("../../scenarios/boss.toml");
const PAPER_MINIONS: &str = include_str!("../../scenarios/paper-minions.toml");
const PAPER_BOSS: &str = include_str!("../../scenarios/paper-boss.toml");

/// How much one unit counts when two situations are compared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UnitWeights {
    /// Of its position.
    pub position: f32,
    /// Of its health.
    pub health: f32,
}

/// The similarity weights of the party's situation-action pairs.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// By [`UnitId::index`](crate::UnitId::index).
    pub units: Vec<UnitWeights>,
    /// Of a boss's body colour.
    pub body_colour: f32,
    /// Of a boss's sword colour.
    pub sword_colour: f32,
}

/// A checked scenario file.
#[derive(Clone, Debug)]
pub struct Scenario {
    name: String,
    source: String,
    weights: Weights,
    coach_only: ActionSet,
    hint_attempts: usize,
    pub(crate) rules: Arc<Rules>,
    pub(crate) temper: Temper,
}

impl Scenario {
    /// The paper's first scenario.
    pub fn minions() -> Self {
        Self::parse(MINIONS, "minions").expect("the built-in scenarios are tested")
    }

    /// The paper's second scenario.
    pub fn boss() -> Self {
        Self::parse(BOSS, "boss").expect("the built-in scenarios are tested")
    }

    /// The scenario called `minions`, `boss`, `paper-minions` or `paper-boss`.
    pub fn built_in(name: &str) -> Option<Self> {
        let text = match name {
            "minions" => MINIONS,
            "boss" => BOSS,
            "paper-minions" => PAPER_MINIONS,
            "paper-boss" => PAPER_BOSS,
            _ => return None,
        };
        Some(Self::parse(text, name).expect("the built-in scenarios are tested"))
    }

    /// A [built-in](Self::built_in) scenario, or the scenario file at a path.
    ///
    /// # Errors
    /// If the file cannot be read, or as [`Self::from_bytes`].
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self, ScenarioError> {
        let path = name_or_path.as_ref();
        if let Some(scenario) = path.to_str().and_then(Self::built_in) {
            return Ok(scenario);
        }
        let origin = path.display().to_string();
        let bytes = std::fs::read(path).map_err(|cause| {
            let expected = "`minions`, `boss`, `paper-minions`, `paper-boss` or a scenario file";
            ScenarioError::new(&format!("{origin}: {cause}; expected {expected}"))
        })?;
        Self::from_bytes(&bytes, &origin)
    }

    /// Reads UTF-8, or UTF-16 with a byte order mark. `origin` names the file in errors.
    ///
    /// # Errors
    /// If the bytes are neither, or as [`Self::parse`].
    pub fn from_bytes(bytes: &[u8], origin: &str) -> Result<Self, ScenarioError> {
        let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed {
            let encoding = encoding.name();
            return Err(ScenarioError::new(&format!("{origin}: not valid {encoding}; save it as UTF-8")));
        }
        Self::parse(&text, origin)
    }

    /// Reads a scenario's text. `origin` names the file in errors.
    ///
    /// # Errors
    /// On bad TOML, an unknown key or name, a number out of range, or a layout that cannot be played.
    pub fn parse(text: &str, origin: &str) -> Result<Self, ScenarioError> {
        toml::from_str(text)
            .map_err(|error: toml::de::Error| Fault::new(error.span().unwrap_or(0..0), error.message()))
            .and_then(|file| check::scenario(file, text))
            .map_err(|Fault { at, message }| {
                let before = text.get(..at).unwrap_or(text);
                let line = before.matches('\n').count() + 1;
                let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
                ScenarioError::new(&format!("{origin}:{line}:{column}: {message}"))
            })
    }

    /// The name that the file gives.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file's text; [`Self::parse`] turns it back into this scenario.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The arena, the units and the time limit.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The similarity weights.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The actions that a learner may give a character only once a hint of the player's does.
    pub fn coach_only(&self) -> ActionSet {
        self.coach_only
    }

    /// How often the player tries the hints alone, for real, before the first huddle.
    pub fn hint_attempts(&self) -> usize {
        self.hint_attempts
    }

    /// How the real enemies choose their targets.
    pub fn target_rule(&self) -> TargetRule {
        self.temper.rule
    }
}

/// A mistake at a byte of the text.
struct Fault {
    at: usize,
    message: String,
}

impl Fault {
    fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { at: span.start, message: message.into() }
    }
}

/// Why a scenario was refused: one line, with the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScenarioError(String);

impl ScenarioError {
    fn new(message: &str) -> Self {
        // A quoted key or a path can hold a line break.
        Self(message.replace(char::is_control, " "))
    }
}

impl fmt::Display for ScenarioError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for ScenarioError {}
