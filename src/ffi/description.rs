//! A game described in JSON.

use super::goal::HuddleGoal;
use super::prelude::*;
use super::roster::HuddleRoster;
use super::save::input_json;
use crate::save::GameDescription;

/// Reads a game's description, which is `length` bytes of JSON, into a roster and a goal. Ids count
/// up in the order of the file's lists, and `huddle_roster_schema` gives the schema. An error names
/// the line and column, or the item and the key.
///
/// Free `roster` with `huddle_roster_free`, and `goal` with `huddle_goal_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_game_description_from_json(
    json: *const c_char,
    length: u64,
    roster: *mut *mut HuddleRoster,
    goal: *mut *mut HuddleGoal,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let roster = output(roster, "roster")?;
        let goal = output(goal, "goal")?;
        let game = GameDescription::from_json(input_json(json, length)?)?;
        roster.put_handle_after(game.roster, |_| goal.put_handle(game.goal))
    })
}
