//! The party's SAP sets.

use super::options::{HuddleRule, decode_rule, encode_rule};
use super::prelude::*;
use super::roster::HuddleRoster;
use super::sap::{HuddleReading, HuddleSap, decode_sap, encode_readings};
use crate::sap::Strategy;

/// The party's SAPs, the player's and the learned. An agent's set is its own and its class's.
pub struct HuddleStrategy;
handle!(HuddleStrategy, Strategy, 7, "strategy");

/// A strategy's size and rule.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleStrategyInfo {
    /// Its SAPs. Reports and explanations refer to them by index.
    pub sap_count: u32,
    /// How it turns distances into a decision.
    pub rule: HuddleRule,
}

/// A strategy with no SAPs.
///
/// Free `strategy` with `huddle_strategy_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_new(
    roster: *const HuddleRoster,
    strategy: *mut *mut HuddleStrategy,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(strategy, "strategy")?.put_handle(Strategy::new(&*read(roster, "roster")?)))
}

/// A copy of a strategy.
///
/// Free `copy` with `huddle_strategy_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_clone(
    strategy: *const HuddleStrategy,
    copy: *mut *mut HuddleStrategy,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(copy, "copy")?.put_handle(read(strategy, "strategy")?.try_clone()?))
}

/// Frees a strategy.
///
/// Needs `strategy` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_free(strategy: *mut HuddleStrategy, error: *mut HuddleError) -> HuddleStatus {
    boundary(error, || free(strategy, "strategy"))
}

/// A strategy's size and rule.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_info(
    strategy: *const HuddleStrategy,
    info: *mut HuddleStrategyInfo,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let strategy = read(strategy, "strategy")?;
        output(info, "info")?
            .put(HuddleStrategyInfo { sap_count: strategy.saps().len() as u32, rule: encode_rule(strategy.rule()) })
    })
}

/// A strategy's roster.
///
/// Free `roster` with `huddle_roster_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_roster(
    strategy: *const HuddleStrategy,
    roster: *mut *mut HuddleRoster,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(roster, "roster")?.put_handle(read(strategy, "strategy")?.roster().clone()))
}

/// Changes how a strategy turns distances into a decision. A learner goes by the rule of its options.
///
/// Needs `strategy` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_set_rule(
    strategy: *mut HuddleStrategy,
    rule: HuddleRule,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        write(strategy, "strategy")?.set_rule(decode_rule(rule)?);
        Ok(())
    })
}

/// Adds a SAP at the end, if it fits the roster. `readings` is its situation; with none it is a
/// fallback. `note` is the player's own words, or NULL.
///
/// Needs `strategy` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_push(
    strategy: *mut HuddleStrategy,
    sap: *const HuddleSap,
    readings: *const HuddleReading,
    reading_count: u32,
    note: *const c_char,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || Ok(write(strategy, "strategy")?.push(decode_sap(sap, readings, reading_count, note, None)?)?))
}

/// As `huddle_strategy_push`, but before the SAP at `index`.
///
/// Needs `strategy` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_insert(
    strategy: *mut HuddleStrategy,
    index: u32,
    sap: *const HuddleSap,
    readings: *const HuddleReading,
    reading_count: u32,
    note: *const c_char,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        Ok(write(strategy, "strategy")?
            .insert(index as usize, decode_sap(sap, readings, reading_count, note, None)?)?)
    })
}

/// As `huddle_strategy_push`, but in place of the SAP at `index`. With `HUDDLE_AIM_OTHER` it keeps
/// that SAP's aim, tests and manner, and with any other aim it has only those that are given.
///
/// Needs `strategy` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_replace(
    strategy: *mut HuddleStrategy,
    index: u32,
    sap: *const HuddleSap,
    readings: *const HuddleReading,
    reading_count: u32,
    note: *const c_char,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let mut strategy = write(strategy, "strategy")?;
        let sap = decode_sap(sap, readings, reading_count, note, strategy.saps().get(index as usize))?;
        strategy.replace(index as usize, sap)?;
        Ok(())
    })
}

/// Takes out the SAP at `index`.
///
/// Needs `strategy` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_remove(
    strategy: *mut HuddleStrategy,
    index: u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        write(strategy, "strategy")?.remove(index as usize)?;
        Ok(())
    })
}

/// The SAP at `index`. If it says more than the struct can hold, its aim is `HUDDLE_AIM_OTHER`.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_sap(
    strategy: *const HuddleStrategy,
    index: u32,
    sap: *mut HuddleSap,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        output(sap, "sap")?.put(HuddleSap::encode(item(read(strategy, "strategy")?.saps(), index, "SAP")?))
    })
}

/// Lists the readings of the SAP at `index`: its facts, then its tests, then its manner if it has one.
/// With `HUDDLE_AIM_OTHER` they are its facts alone.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_situation(
    strategy: *const HuddleStrategy,
    index: u32,
    readings: *mut HuddleReading,
    capacity: u32,
    count: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let readings = list(readings, capacity, count, "readings")?;
        let strategy = read(strategy, "strategy")?;
        readings.put(encode_readings(item(strategy.saps(), index, "SAP")?))
    })
}

/// The note of the SAP at `index`.
///
/// Free `note` with `huddle_buffer_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_note(
    strategy: *const HuddleStrategy,
    index: u32,
    note: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        output(note, "note")?.put_buffer(item(read(strategy, "strategy")?.saps(), index, "SAP")?.note.as_str())
    })
}

/// The player's SAPs alone.
///
/// Free `hints` with `huddle_strategy_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_hints(
    strategy: *const HuddleStrategy,
    hints: *mut *mut HuddleStrategy,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(hints, "hints")?.put_handle(read(strategy, "strategy")?.try_hints()?))
}

/// The strategy for another encounter of the same schema, with agents matched by name. `left` lists
/// the indexes of the SAPs left behind because they name an agent that `roster` does not have.
///
/// Free `carried` with `huddle_strategy_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_carry_over(
    strategy: *const HuddleStrategy,
    roster: *const HuddleRoster,
    carried: *mut *mut HuddleStrategy,
    left: *mut u32,
    capacity: u32,
    count: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let carried = output(carried, "carried")?;
        let left = list(left, capacity, count, "left")?;
        let (made, indexes) = read(strategy, "strategy")?.carry_over(&*read(roster, "roster")?)?;
        carried.put_handle_after(made, |_| left.put(indexes.iter().map(|&index| index as u32)))
    })
}

/// A hash of everything that decides, by name: the same on every platform.
///
/// Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_hash(
    strategy: *const HuddleStrategy,
    hash: *mut u64,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(hash, "hash")?.put(read(strategy, "strategy")?.hash()))
}

/// Whether two strategies have the same agents, rule and SAPs, notes included: 1 or 0.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_equals(
    strategy: *const HuddleStrategy,
    other: *const HuddleStrategy,
    equal: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(equal, "equal")?.put((*read(strategy, "strategy")? == *read(other, "other")?).into()))
}
