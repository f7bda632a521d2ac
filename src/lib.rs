//! Coach a squad instead of micromanaging it.
//!
//! The player draws a few situation-action pairs ([`Sap`]s). The library models the enemies from
//! what the player has seen, and a genetic algorithm fills in the rest by playing the host game's
//! own [`Simulation`].
//!
//! | To | Use |
//! | --- | --- |
//! | Describe the game, once | [`Schema`], [`Roster`], [`Similarity`]; or a [`GameDescription`] in JSON |
//! | Report what the party sees, each step | [`Frame`], [`Recorder`] |
//! | Hold what the player has seen, wants and drew | [`Huddle`]: a [`View`], a [`Goal`], a [`Strategy`] |
//! | Write a hint, and check it | [`Sap`], [`Test`], [`Selector`], [`Place`], [`Manner`], [`Strategy::check_hints`] |
//! | Learn | [`Huddle::learn`], or a [`Learner`] and its [`Lane`]s |
//! | Play the result | [`Pilot`] |
//! | Explain it | [`Report`], [`Pilot::explain`], [`OpponentModel::compare`] |
//! | Save and load | `to_bytes` and `from_bytes` of each part, [`Strategy::from_json`], [`OnMissing`] |
//! | Test an integration | [`check_host`] |
//!
//! The examples in these pages play the small game of the tutorial, in which the slingers `ANN` and `BOB` fight an
//! `OGRE`. Its `Cave`, its ids and functions such as `roster` and `fight` are in this package's `examples/tutorial`.
//!
//! The library has no global state, and uses no clock, file, entropy or thread of its own. With a
//! deterministic simulation, one seed gives one strategy on every machine.

// A module imports only from those above it in the table of docs/architecture.md.
mod error;
#[cfg(feature = "ffi")]
mod ffi;
mod huddle;
mod learner;
pub mod limits;
pub mod nearest;
mod opponent;
mod pilot;
mod portable;
mod sap;
mod save;
mod simulation;
mod view;
mod world;

pub use error::{Error, ErrorKind, Result};
pub use huddle::{Attempt, Huddle};
pub use learner::{
    Concern, Difficulty, Ending, Estimate, Forecast, Lane, LaneBatch, Learner, LearnerOptions, Progress, Report,
    Request, SapReport, Shortfall, Stage, Start, Unmet, Verdict,
};
pub use opponent::{Comparison, Conflict, ModelOptions, OpponentModel, Surprise};
pub use pilot::{Decision, Match, PassedOver, Pilot, Share};
pub use sap::{Action, Aim, Keep, Manner, Origin, Place, Prefer, Reason, Rule, Sap, Situation, Strategy, Test};
pub use save::{GameDescription, Loaded, OnMissing};
pub use simulation::{CheckOptions, Condition, Fitness, Goal, HostFault, HostFaultKind, Simulation, Who, check_host};
pub use view::{Fact, HintFault, HintFaultKind, Knowledge, Recorder, Sighting, Trace, View};
pub use world::{
    ActionId, ActionKind, AgentId, AgentWriter, Among, Anchor, Class, ClassId, Controller, Feature, FeatureId,
    FeatureKind, FlatFrames, Frame, Measure, Order, Owner, Point, Range, Rank, Roster, RosterBuilder, Schema,
    SchemaBuilder, Selector, Side, Similarity, Slot, Status, Subject, Targeting, Term, UNSEEN, Value,
};
