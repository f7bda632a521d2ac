//! What the host describes and reports: the schema, the roster with its similarities, and frames;
//! and how one agent reads a frame.

mod encoder;
mod flat;
mod frame;
mod history;
mod intent;
mod measure;
mod muster;
mod perception;
mod range;
mod roster;
mod schema;
mod selecting;
mod selector;
mod similarity;
mod span;
mod subject;
mod words;

pub(crate) use encoder::{EncodedTerm, Encoder, UNSET};
pub use flat::FlatFrames;
pub(crate) use frame::{AgentState, FrameData};
pub use frame::{AgentWriter, Frame, Order, Status};
pub(crate) use history::{ActionCount, AgentMemory, FADES, History, REMEMBERED_ACTIONS};
pub(crate) use intent::{Claim, Commitment, Intent};
pub use measure::Measure;
pub(crate) use muster::{LARGEST_SCANNED, Muster, Part};
pub(crate) use perception::{Perception, Scene};
pub use range::Range;
pub(crate) use roster::RosterData;
pub use roster::{Controller, Owner, Roster, RosterBuilder, Side, Slot};
pub use schema::{
    ActionId, ActionKind, AgentId, Among, Class, ClassId, Feature, FeatureId, FeatureKind, Point, Schema,
    SchemaBuilder, Targeting, UNSEEN, Value,
};
pub(crate) use schema::{Column, DEFAULT_STEP_SECONDS, Layout, Renames, check_names, look_up};
pub use selector::{Rank, Selector};
pub use similarity::{Similarity, Term};
pub(crate) use span::{Scale, Span};
pub(crate) use subject::Remap;
pub use subject::{Anchor, Subject};
