//! The saves. A file is replaced only if it still holds what this game read from it or wrote
//! to it, so a damaged save, a newer version's and another window's are all left alone.

use std::collections::BTreeMap;

use huddle::{Huddle, OnMissing, Strategy};
use serde::{Deserialize, Serialize};

use super::{Board, Cavern, Failure, Record, Shelf};

const PROGRESS: &str = "progress.json";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    pub guide_seen: bool,
    /// Left out unless set, so that an earlier version can read the file.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_lesson: bool,
    /// By scenario name.
    pub caverns: BTreeMap<String, Record>,
}

/// Writes a file only when what belongs in it has changed.
pub struct Store {
    pub shelf: Box<dyn Shelf>,
    progress: Progress,
    /// By scenario name.
    plans: BTreeMap<String, Strategy>,
    /// By file name: what was last read or written.
    shelved: BTreeMap<String, Vec<u8>>,
    /// By file name: what has yet to be written.
    pending: BTreeMap<String, Vec<u8>>,
}

impl Store {
    pub fn new(shelf: Box<dyn Shelf>) -> Self {
        let (progress, plans, shelved, pending) = Default::default();
        Self { shelf, progress, plans, shelved, pending }
    }

    /// Fills in fresh caverns with whatever was saved of them, and lists what could not be read.
    pub fn load(&mut self, caverns: &mut [Cavern], notices: &mut Vec<String>) -> Progress {
        let parse = |bytes: &[u8]| serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0);
        self.progress = self.read(PROGRESS, parse, notices).unwrap_or_default();
        for cavern in caverns {
            let (name, roster) = (cavern.encounter.scenario().name(), cavern.encounter.roster());
            cavern.record = self.progress.caverns.get(name).cloned().unwrap_or_default();
            let parse = |bytes: &[u8]| Huddle::from_bytes(roster, bytes, OnMissing::Refuse);
            match self.read(&format!("{name}.huddle"), parse, notices) {
                Some(mut loaded) => {
                    // The options are the game's to choose, not the save's.
                    loaded.value.options = cavern.huddle.options.clone();
                    cavern.huddle = loaded.value;
                }
                None => cavern.record.learned_from.clear(),
            }
            let parse = |bytes: &[u8]| Strategy::from_bytes(roster, bytes, OnMissing::Refuse);
            let plan = self.read(&format!("{name}.plan"), parse, notices);
            let plan = plan.map_or_else(|| cavern.huddle.hints.clone(), |loaded| loaded.value);
            self.plans.insert(name.to_owned(), plan.clone());
            cavern.board = Board::new(plan, cavern.huddle.goal.clone());
        }
        self.progress.clone()
    }

    /// Notes what has changed since the last call, and returns whether anything has.
    pub fn stage(&mut self, caverns: &mut [Cavern], guide_seen: bool, in_lesson: bool) -> bool {
        let (mut progress, mut changed) = (Progress { guide_seen, in_lesson, ..self.progress.clone() }, Vec::new());
        for cavern in caverns {
            cavern.sync();
            let (name, plan) = (cavern.encounter.scenario().name(), cavern.board.plan());
            progress.caverns.insert(name.to_owned(), cavern.record.clone());
            if std::mem::take(&mut cavern.unsaved) {
                changed.push((format!("{name}.huddle"), cavern.huddle.to_bytes()));
            }
            // The plan has a small file of its own, so that an edit does not rewrite every trace.
            if self.plans.get(name) != Some(plan) {
                self.plans.insert(name.to_owned(), plan.clone());
                changed.push((format!("{name}.plan"), plan.to_bytes()));
            }
        }
        if progress != self.progress {
            changed.push((PROGRESS.to_owned(), serde_json::to_vec_pretty(&progress).expect("its keys are plain")));
            self.progress = progress;
        }
        let has_changed = !changed.is_empty();
        self.pending.extend(changed);
        has_changed
    }

    /// Writes what is staged. Whatever fails stays staged for the next call.
    pub fn flush(&mut self) -> Vec<Failure> {
        let mut failures = Vec::new();
        for (name, bytes) in std::mem::take(&mut self.pending) {
            let written = self.write(&name, &bytes);
            if written.is_ok() { &mut self.shelved } else { &mut self.pending }.insert(name, bytes);
            failures.extend(written.err());
        }
        failures
    }

    fn read<T, E: Into<Failure>>(
        &mut self,
        name: &str,
        parse: impl FnOnce(&[u8]) -> Result<T, E>,
        notices: &mut Vec<String>,
    ) -> Option<T> {
        let read = self.shelf.read(name).transpose()?;
        let parsed = read.and_then(|bytes| Ok((parse(&bytes).map_err(Into::into)?, bytes)));
        let (path, remedy) = (self.shelf.locate(name), self.shelf.remedy());
        let advice = format!("It is left as it is, and nothing is saved in its place. {remedy}");
        let complain = |cause| notices.push(format!("{} cannot be read: {cause}. {advice}", path.display()));
        let (value, bytes) = parsed.map_err(complain).ok()?;
        self.shelved.insert(name.to_owned(), bytes);
        Some(value)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Failure> {
        if self.shelf.replace(name, self.shelved.get(name).map(Vec::as_slice), bytes)? {
            return Ok(());
        }
        let (path, remedy) = (self.shelf.locate(name), self.shelf.remedy());
        Err(format!("{} could not be read, or something else has changed it. {remedy}", path.display()).into())
    }
}
