//! Coach a squad instead of micromanaging it.
//!
//! The player draws a few situation-action pairs ([`Sap`]s). The library models the enemies from
//! what the player has seen, and a genetic algorithm fills in the rest by playing the host game's
//! own [`Simulation`].
//!
//! | To | Use |
//! | --- | --- |
//! | Describe the game, once | [`Schema`], [`Roster`], [`Similarity`] |
//! | Report what the party sees, each step | [`Frame`], [`Recorder`] |
//! | Hold what the player has seen, wants and drew | [`Huddle`]: a [`View`], a [`Goal`], a [`Strategy`] |
//! | Learn | [`Huddle::learn`], or a [`Learner`] and its [`Lane`]s |
//! | Play the result | [`Pilot`] |
//! | Explain it | [`Report`], [`Pilot::explain`], [`OpponentModel::compare`] |
//! | Save and load | `to_bytes` and `from_bytes` of each part, [`Strategy::from_json`], [`OnMissing`] |
//! | Test an integration | [`check_host`] |
//!
//! The library has no global state, and uses no clock, file, entropy or thread of its own. With a
//! deterministic simulation, one seed gives one strategy on every machine.

mod decision;
mod dice;
mod error;
#[cfg(feature = "ffi")]
mod ffi;
mod frame;
mod goal;
mod hash;
mod history;
mod host_check;
mod huddle;
mod knowledge;
mod learner;
pub mod limits;
pub mod nearest;
mod opponent;
mod pilot;
mod roster;
mod sap;
mod save;
mod scene;
mod schema;
mod similarity;
mod simulation;
mod sort;
mod subject;
mod trace;
mod view;

pub use decision::{Decision, Match, Share};
pub use error::{Error, ErrorKind, Result};
pub use frame::{AgentWriter, Frame, Order, Status};
pub use goal::{Condition, Fitness, Goal, Who};
pub use host_check::{CheckOptions, HostFault, HostFaultKind, check_host};
pub use huddle::{Attempt, Huddle};
pub use knowledge::{Fact, Knowledge};
pub use learner::{
    Concern, Difficulty, Ending, Estimate, Lane, Learner, LearnerOptions, Progress, Report, Request, SapReport,
    Shortfall, Stage, Start, Unmet,
};
pub use opponent::{Comparison, Conflict, ModelOptions, OpponentModel, Surprise};
pub use pilot::Pilot;
pub use roster::{Controller, Owner, Roster, RosterBuilder, Side, Slot};
pub use sap::{Action, Aim, Origin, Rule, Sap, Situation, Strategy};
pub use save::{Loaded, OnMissing};
pub use schema::{
    ActionId, ActionKind, AgentId, Among, Class, ClassId, Feature, FeatureId, FeatureKind, Point, Schema,
    SchemaBuilder, Targeting, UNSEEN, Value,
};
pub use similarity::{Measure, Similarity, Term};
pub use simulation::Simulation;
pub use subject::{Rank, Selector, Subject};
pub use trace::{Recorder, Trace};
pub use view::{Sighting, View};
