//! The pitch, and how much room a pass or a shot has on it. The middle of the goal is the origin, y runs up the
//! pitch, and lengths are in metres.

use crate::kit::Vec2;

pub const HALF_WIDTH: f32 = 16.0;
pub const DEPTH: f32 = 30.0;
pub const GOAL_HALF_WIDTH: f32 = 2.5;
/// How near a moving ball must come to be stopped by a defender, and by the keeper.
pub const BLOCKING_REACH: f32 = 0.5;
pub const KEEPER_REACH: f32 = 0.7;
/// A shot is aimed this far inside the post.
const INSIDE_THE_POST: f32 = 0.4;

/// A corner of the goal, and the room that a shot at it has.
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    pub corner: Vec2,
    /// By how many metres the shot would miss the reach of everyone as they stand. Below 0, it would hit someone.
    pub room: f32,
}

/// The nearest point that is in play.
pub fn on_the_pitch(point: Vec2) -> Vec2 {
    point.clamp(Vec2::new(-HALF_WIDTH, 0.0), Vec2::new(HALF_WIDTH, DEPTH))
}

/// The more open corner.
pub fn opening(from: Vec2, defenders: impl Iterator<Item = Vec2> + Clone, keeper: Vec2) -> Opening {
    let [left, right] = [-1.0, 1.0].map(|side| {
        let corner = Vec2::new(side * (GOAL_HALF_WIDTH - INSIDE_THE_POST), 0.0);
        let past_defenders = clearance(from, corner, defenders.clone());
        let past_keeper = clearance(from, corner, [keeper]);
        Opening { corner, room: (past_defenders - BLOCKING_REACH).min(past_keeper - KEEPER_REACH) }
    });
    if left.room > right.room { left } else { right }
}

/// The least distance of any of `points` from the segment between `from` and `to`.
pub fn clearance(from: Vec2, to: Vec2, points: impl IntoIterator<Item = Vec2>) -> f32 {
    let squared = |point: Vec2| {
        let offset = point - point.nearest_on_segment(from, to);
        offset.dot(offset)
    };
    points.into_iter().map(squared).fold(f32::MAX, f32::min).sqrt()
}
