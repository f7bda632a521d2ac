//! The largest inputs that the library accepts. Past a count or a length, a call fails with
//! [`ErrorKind::Limit`](crate::ErrorKind::Limit).

/// Classes in a schema.
pub const CLASSES: usize = 256;
/// Features in a schema, the world's included.
pub const FEATURES: usize = 256;
/// Values of one category.
pub const CATEGORY_VALUES: usize = 256;
/// Action kinds in a schema.
pub const ACTIONS: usize = 1024;
/// Action kinds of one class.
pub const CLASS_ACTIONS: usize = 63;
/// Bytes in a name.
pub const NAME_BYTES: usize = 128;
/// Bytes in a SAP's note.
pub const NOTE_BYTES: usize = 4096;
/// Slots in a roster.
pub const AGENTS: usize = 1024;
/// Terms in a similarity, facts in a situation, and conditions in a goal.
pub const TERMS: usize = 4096;
/// SAPs in a strategy.
pub const SAPS: usize = 65_536;
/// Frames in a trace, and steps in a rollout.
pub const FRAMES: usize = 1 << 22;
/// Traces in a view.
pub const TRACES: usize = 4096;
/// The size of any value, coordinate or bound.
pub const MAGNITUDE: f32 = 1e12;
/// Bytes in a strategy's label.
pub const LABEL_BYTES: usize = 1 << 16;
/// Bytes in a binary save.
pub const SAVE_BYTES: usize = i32::MAX as usize;
/// Bytes in the JSON form of a strategy.
pub const JSON_BYTES: usize = 1 << 26;
