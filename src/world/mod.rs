//! What the host describes and reports: the schema, the roster with its similarities, and frames;
//! and how one agent reads a frame.

mod encoder;
mod frame;
mod history;
mod measure;
mod perception;
mod roster;
mod schema;
mod similarity;
mod subject;
mod words;

pub(crate) use encoder::{EncodedTerm, Encoder, UNSET};
pub(crate) use frame::{AgentState, FrameData};
pub use frame::{AgentWriter, Frame, Order, Status};
pub(crate) use history::{ActionCount, AgentMemory, FADES, History, REMEMBERED_ACTIONS};
pub use measure::Measure;
pub(crate) use perception::Perception;
pub(crate) use roster::RosterData;
pub use roster::{Controller, Owner, Roster, RosterBuilder, Side, Slot};
pub use schema::{
    ActionId, ActionKind, AgentId, Among, Class, ClassId, Feature, FeatureId, FeatureKind, Point, Schema,
    SchemaBuilder, Targeting, UNSEEN, Value,
};
pub(crate) use schema::{Column, Layout, check_names, look_up};
pub use similarity::{Similarity, Term};
pub use subject::{Rank, Selector, Subject};
pub(crate) use words::number_words;
