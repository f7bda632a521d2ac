//! The forms of a strategy and of a game that people read and write.

mod description;
mod description_schema;
mod game;
mod layout;
mod lookup;
mod manner;
mod read;
mod subject;
mod tree;
mod value;
mod vocabulary;
mod write;

pub use description::GameDescription;
pub(super) use read::read_label;

use crate::error::Result;
use crate::sap::Strategy;
use crate::save::{Loaded, OnMissing};
use crate::world::Roster;

impl Strategy {
    /// The strategy as JSON, by names, a few lines to a SAP. It loads back exactly.
    pub fn to_json(&self) -> String {
        write::strategy(self)
    }

    /// Reads hints or a whole strategy. It drops what [`from_bytes`](Self::from_bytes) would.
    ///
    /// ```json
    /// { "saps": [
    ///   { "agent": "mage", "when": { "boss": { "sword": "white" } }, "do": "move", "to": [20, 9.8] },
    ///   { "class": "warrior", "do": "taunt", "on": "nearest enemy" } ] }
    /// ```
    ///
    /// # Errors
    /// The text is not JSON, has an unknown or repeated key, is of a newer format, or passes one of
    /// the [`limits`](crate::limits); or `missing` refuses something. The message gives the line
    /// and column, or the key and the SAP's number, counted from 1.
    pub fn from_json(roster: &Roster, text: &str, missing: OnMissing) -> Result<Loaded<Self>> {
        read::strategy(roster, text, missing)
    }
}

/// One item of a file's `saps`, for an editor that has no Rust types.
#[cfg(feature = "ffi")]
impl crate::sap::Sap {
    pub(crate) fn to_json(&self, roster: &Roster) -> String {
        write::sap(roster, self).replace("\n    ", "\n")
    }

    /// It takes all that a strategy can hold, so that an editor can put back any SAP that it read.
    pub(crate) fn from_json(roster: &Roster, text: &str) -> Result<Self> {
        let matcher = super::matcher::Matcher::new(OnMissing::Refuse);
        lookup::Lookup { roster, matcher: &matcher, format: None }.sap(&tree::Node::parse(text)?)
    }
}
