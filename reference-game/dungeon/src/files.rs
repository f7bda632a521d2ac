//! Strategies and hints on disk.
//!
//! A saved strategy's label is a built-in scenario's name or the whole text of a custom scenario, so the
//! file can be played with nothing beside it.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use huddle::{OnMissing, Strategy};

use crate::Scenario;
use crate::coach::Encounter;

/// Why a file was not read or written: its path, and the cause. Nothing on disk has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError(String);

impl FileError {
    fn new(path: &Path, cause: impl fmt::Display) -> Self {
        Self(format!("{}: {cause}", path.display()))
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for FileError {}

/// A strategy or hints file that has been read, but not yet matched to an encounter.
#[derive(Clone, Debug)]
pub struct StrategyFile {
    path: PathBuf,
    label: String,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    Json(String),
    Binary(Vec<u8>),
}

impl StrategyFile {
    /// Reads a binary save, or JSON in UTF-8 or in UTF-16 with a byte order mark, whatever its name.
    ///
    /// # Errors
    /// The file cannot be read, or is neither.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        Self::from_bytes(path, &fs::read(path).map_err(|cause| FileError::new(path, cause))?)
    }

    /// As [`read`](Self::read), for a file whose bytes are at hand. `path` names it in errors.
    ///
    /// # Errors
    /// The bytes are neither a binary save nor JSON.
    pub fn from_bytes(path: &Path, bytes: &[u8]) -> Result<Self, FileError> {
        // A binary save's first byte is never valid text.
        let (text, _, is_binary) = encoding_rs::UTF_8.decode(bytes);
        let label = Strategy::read_label(if is_binary { bytes } else { text.as_bytes() });
        let label = label.map_err(|cause| FileError::new(path, cause))?;
        let content = if is_binary { Content::Binary(bytes.to_vec()) } else { Content::Json(text.into_owned()) };
        Ok(Self { path: path.to_owned(), label, content })
    }

    /// The scenario that it was saved for. Hints written by hand name none.
    ///
    /// # Errors
    /// As [`scenario_of`].
    pub fn scenario(&self) -> Result<Option<Scenario>, FileError> {
        let scenario = (!self.label.is_empty()).then(|| scenario_of(&self.label));
        scenario.transpose().map_err(|cause| FileError::new(&self.path, format_args!("not a dungeon's save: {cause}")))
    }

    /// Its SAPs, for an encounter.
    ///
    /// # Errors
    /// It holds no strategy, has a mistake, or names something that the encounter lacks.
    pub fn strategy(&self, encounter: &Encounter) -> Result<Strategy, FileError> {
        let loaded = match &self.content {
            Content::Json(text) => Strategy::from_json(encounter.roster(), text, OnMissing::Refuse),
            Content::Binary(bytes) => Strategy::from_bytes(encounter.roster(), bytes, OnMissing::Refuse),
        };
        loaded.map(|loaded| loaded.value).map_err(|cause| FileError::new(&self.path, cause))
    }

    /// Whether it is what [`write_strategy`] writes.
    fn is_ours(&self) -> bool {
        let encounter = self.scenario().ok().flatten().and_then(|scenario| Encounter::new(&scenario).ok());
        encounter.is_some_and(|encounter| self.strategy(&encounter).is_ok())
    }
}

/// Reads a strategy or hints file for an encounter, whichever scenario it was saved for.
///
/// # Errors
/// As [`StrategyFile::read`] and [`StrategyFile::strategy`].
pub fn read_strategy(path: impl AsRef<Path>, encounter: &Encounter) -> Result<Strategy, FileError> {
    StrategyFile::read(path)?.strategy(encounter)
}

/// Saves a strategy with its scenario: as JSON if the name ends in `.json`, else in binary. It
/// replaces an earlier save of a strategy, and no other file.
///
/// # Errors
/// As [`write()`], or the scenario's text is too long for a label.
pub fn write_strategy(path: impl AsRef<Path>, encounter: &Encounter, strategy: &Strategy) -> Result<(), FileError> {
    let path = path.as_ref();
    let strategy = labelled(path, encounter, strategy.clone())?;
    let is_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
    let bytes = if is_json { strategy.to_json().into_bytes() } else { strategy.to_bytes() };
    write(path, &bytes, |old| is_saved_strategy(path, old))
}

/// Finds out whether [`write_strategy`] would be refused, before the work that it is to save.
///
/// # Errors
/// As [`write_strategy`].
pub fn check_destination(path: impl AsRef<Path>, encounter: &Encounter) -> Result<(), FileError> {
    let path = path.as_ref();
    labelled(path, encounter, Strategy::new(encounter.roster()))?;
    let draft = Draft::beside(path, |old| is_saved_strategy(path, old));
    draft.map(drop).map_err(|cause| FileError::new(path, cause))
}

/// Writes a file whole or not at all. One that exists is replaced only if `is_ours` accepts its bytes.
///
/// # Errors
/// The file that exists is not ours or is read-only, or the system refuses.
pub fn write(path: impl AsRef<Path>, bytes: &[u8], is_ours: impl FnOnce(&[u8]) -> bool) -> Result<(), FileError> {
    let path = path.as_ref();
    Draft::beside(path, is_ours).and_then(|draft| draft.publish(bytes)).map_err(|cause| FileError::new(path, cause))
}

/// The label of a save for this scenario.
pub fn label_of(scenario: &Scenario) -> &str {
    let is_built_in = Scenario::built_in(scenario.name()).is_some_and(|other| other.source() == scenario.source());
    if is_built_in { scenario.name() } else { scenario.source() }
}

/// The scenario of a label. A label is never taken for a path.
///
/// # Errors
/// It is neither a built-in scenario's name nor a scenario's text.
pub fn scenario_of(label: &str) -> Result<Scenario, crate::ScenarioError> {
    Scenario::built_in(label).map_or_else(|| Scenario::parse(label, "the scenario in its label"), Ok)
}

fn labelled(path: &Path, encounter: &Encounter, mut strategy: Strategy) -> Result<Strategy, FileError> {
    let set = strategy.set_label(label_of(encounter.scenario()));
    set.map(|()| strategy).map_err(|cause| FileError::new(path, format_args!("the scenario is too long: {cause}")))
}

fn is_saved_strategy(path: &Path, bytes: &[u8]) -> bool {
    StrategyFile::from_bytes(path, bytes).is_ok_and(|file| file.is_ours())
}

/// A temporary file in its target's folder, where a rename is atomic. It is removed if dropped.
struct Draft {
    file: File,
    path: PathBuf,
    target: PathBuf,
}

impl Draft {
    fn beside(target: &Path, is_ours: impl FnOnce(&[u8]) -> bool) -> io::Result<Self> {
        static DRAFTS: AtomicU32 = AtomicU32::new(0);
        let old = match fs::metadata(target) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            found => Some(found?),
        };
        let names_folder = target.to_string_lossy().ends_with(std::path::is_separator) || target.file_name().is_none();
        let refusal = match &old {
            _ if names_folder => Some("a file's name is needed"),
            Some(old) if !old.is_file() || !is_ours(&fs::read(target)?) => {
                Some("it exists and is not a save of this kind, so it is left alone; choose another name")
            }
            Some(old) if old.permissions().readonly() => Some("it is read-only"),
            _ => None,
        };
        if let Some(refusal) = refusal {
            return Err(io::Error::other(refusal));
        }
        // A link stays a link, and the file behind it is replaced.
        let target = if old.is_some() { fs::canonicalize(target)? } else { target.to_owned() };
        let (file, path) = loop {
            let number = DRAFTS.fetch_add(1, Ordering::Relaxed);
            let path = target.with_file_name(format!(".dungeon-{}-{number}.tmp", std::process::id()));
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                created => break (created?, path),
            }
        };
        let draft = Self { file, path, target };
        old.map_or(Ok(()), |old| draft.file.set_permissions(old.permissions()))?;
        Ok(draft)
    }

    fn publish(mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)?;
        self.file.sync_all()?;
        fs::rename(&self.path, &self.target)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // After a rename there is nothing to remove.
        let _ = fs::remove_file(&self.path);
    }
}
