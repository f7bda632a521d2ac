//! One SAP as JSON, which holds the whole vocabulary of hints, and the check of hints.

use super::prelude::*;
use super::strategy::HuddleStrategy;
use super::view::HuddleView;
use crate::error::{SENTENCE_BYTES, with_room};
use crate::sap::Sap;
use crate::view::{HintFault, HintFaultKind};

/// Adds a SAP before the one at `index`, or with `HUDDLE_NONE` at the end. `json` is one item of a
/// strategy's "saps", and can say all that docs/hints.md teaches:
/// `{ "agent": "mage", "do": "heal", "on": "me", "if": { "me": { "health": { "at_most": 30 } } } }`.
/// `huddle_strategy_check_hints` finds what fits the roster but cannot work.
///
/// Needs `strategy` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_insert_json(
    strategy: *mut HuddleStrategy,
    index: u32,
    json: *const c_char,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let mut strategy = write(strategy, "strategy")?;
        let sap = Sap::from_json(strategy.roster(), text(json, "json")?)?;
        let index = if index == HUDDLE_NONE { strategy.saps().len() } else { index as usize };
        Ok(strategy.insert(index, sap)?)
    })
}

/// As `huddle_strategy_insert_json`, but in place of the SAP at `index`.
///
/// Needs `strategy` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_replace_json(
    strategy: *mut HuddleStrategy,
    index: u32,
    json: *const c_char,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let mut strategy = write(strategy, "strategy")?;
        let sap = Sap::from_json(strategy.roster(), text(json, "json")?)?;
        strategy.replace(index as usize, sap)?;
        Ok(())
    })
}

/// The whole SAP at `index`, as JSON that `huddle_strategy_insert_json` takes back exactly.
///
/// Free `json` with `huddle_buffer_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_sap_json(
    strategy: *const HuddleStrategy,
    index: u32,
    json: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let strategy = read(strategy, "strategy")?;
        output(json, "json")?.put_buffer(item(strategy.saps(), index, "SAP")?.to_json(strategy.roster()))
    })
}

/// The whole SAP at `index` in one line, without its owner: "brace if my health is 30 or less".
///
/// Free `words` with `huddle_buffer_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_describe_sap(
    strategy: *const HuddleStrategy,
    index: u32,
    words: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let strategy = read(strategy, "strategy")?;
        output(words, "words")?.put_buffer(strategy.roster().describe_sap(item(strategy.saps(), index, "SAP")?))
    })
}

/// What is wrong with a hint: one of `HUDDLE_HINT_FAULT_*`.
pub type HuddleHintFaultKind = u32;
/// `HuddleHintFaultKind`: nobody follows it, one of its tests can never hold, or it has nobody to aim at.
pub const HUDDLE_HINT_FAULT_NEVER_FIRES: HuddleHintFaultKind = 0;
/// `HuddleHintFaultKind`: its action is not for those whom it aims at.
pub const HUDDLE_HINT_FAULT_WRONG_SIDE: HuddleHintFaultKind = 1;
/// `HuddleHintFaultKind`: it waits, and does not say when.
pub const HUDDLE_HINT_FAULT_NO_ACTION: HuddleHintFaultKind = 2;
/// `HuddleHintFaultKind`: another hint fires whenever it could.
pub const HUDDLE_HINT_FAULT_SHADOWED: HuddleHintFaultKind = 3;
/// `HuddleHintFaultKind`: it names something that the player has not seen.
pub const HUDDLE_HINT_FAULT_NEVER_SEEN: HuddleHintFaultKind = 4;

/// Something wrong with a hint.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HuddleHintFault {
    /// The hint's index in the strategy.
    pub sap: u32,
    /// What is wrong.
    pub kind: HuddleHintFaultKind,
    /// One sentence for the player, which counts hints from 1. It ends as a `HuddleError`'s does.
    pub message: [c_char; HUDDLE_MESSAGE_BYTES],
}

impl From<&HintFault> for HuddleHintFault {
    fn from(fault: &HintFault) -> Self {
        let kind = match fault.kind {
            HintFaultKind::NeverFires => HUDDLE_HINT_FAULT_NEVER_FIRES,
            HintFaultKind::WrongSide => HUDDLE_HINT_FAULT_WRONG_SIDE,
            HintFaultKind::NoAction => HUDDLE_HINT_FAULT_NO_ACTION,
            HintFaultKind::Shadowed => HUDDLE_HINT_FAULT_SHADOWED,
            HintFaultKind::NeverSeen => HUDDLE_HINT_FAULT_NEVER_SEEN,
        };
        Self { sap: fault.sap as u32, kind, message: encode_message(&fault.message) }
    }
}

/// Lists what is wrong with the player's hints, as far as can be told without playing. `view` may
/// be NULL; with it, a hint must also name only what has been seen.
///
/// Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_check_hints(
    strategy: *const HuddleStrategy,
    view: *const HuddleView,
    faults: *mut HuddleHintFault,
    capacity: u32,
    count: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let faults = list(faults, capacity, count, "faults")?;
        let strategy = read(strategy, "strategy")?;
        let view = read_optional(view, "view")?;
        if let Some(view) = &view {
            strategy.roster().check_same_slots(view.roster(), "the view")?;
        }
        // A hint can have one fault of each kind.
        const FAULT_KINDS: u64 = 5;
        let bytes = strategy.saps().len() as u64 * FAULT_KINDS * SENTENCE_BYTES;
        let known = view.as_ref().map(|view| view.knowledge());
        let found = with_room(bytes, "the check of hints", || strategy.check_hints(known))?;
        faults.put(found.iter().map(Into::into))
    })
}
