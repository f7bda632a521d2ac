//! The museum: its walls and shadows, lines of sight, and the way from one place to another.
//!
//! The van waits in a yard to the west. Two doors lead to a ring of galleries, and the vault lies to the east.

use std::sync::LazyLock;

use crate::kit::{Vec2, least};

/// In metres, as is every length here.
pub const SIZE: Vec2 = Vec2::new(36.0, 20.0);
pub const VAN: Vec2 = Vec2::new(2.0, 10.0);
pub const VAN_RADIUS: f32 = 2.0;
pub const PLINTH: Vec2 = Vec2::new(33.5, 10.0);
pub const SENTRY_POST: Vec2 = Vec2::new(28.0, 10.0);
/// The corners of the ring, anticlockwise from the south-west.
pub const CORNERS: [Vec2; 4] = [Vec2::new(9.5, 4.5), Vec2::new(26.0, 4.5), Vec2::new(26.0, 15.5), Vec2::new(9.5, 15.5)];

/// Each by its south-west and its north-east corner.
pub const WALLS: [[Vec2; 2]; 6] = [
    [Vec2::new(12.0, 7.0), Vec2::new(24.0, 13.0)],
    [Vec2::new(6.0, 0.0), Vec2::new(7.0, 2.0)],
    [Vec2::new(6.0, 5.0), Vec2::new(7.0, 15.0)],
    [Vec2::new(6.0, 18.0), Vec2::new(7.0, 20.0)],
    [Vec2::new(29.0, 0.0), Vec2::new(30.0, 8.0)],
    [Vec2::new(29.0, 12.0), Vec2::new(30.0, 20.0)],
];

/// Those of the south side, from the yard to the vault. The north side mirrors them.
pub const SOUTH_SHADOWS: [Vec2; 6] = [
    Vec2::new(4.5, 1.2),
    Vec2::new(9.0, 1.2),
    Vec2::new(15.0, 1.2),
    Vec2::new(21.0, 1.2),
    Vec2::new(27.0, 1.2),
    Vec2::new(31.5, 6.5),
];
pub const SHADOW_RADIUS: f32 = 1.3;

/// How near a walker comes to a wall that it is sent into.
const CLEARANCE: f32 = 0.3;

/// Both sides of each door, and the corners of the middle block.
const WAYPOINTS: [Vec2; 10] = [
    Vec2::new(5.4, 3.5),
    Vec2::new(7.6, 3.5),
    Vec2::new(5.4, 16.5),
    Vec2::new(7.6, 16.5),
    Vec2::new(28.4, 9.0),
    Vec2::new(30.6, 9.0),
    Vec2::new(11.4, 6.4),
    Vec2::new(24.6, 6.4),
    Vec2::new(24.6, 13.6),
    Vec2::new(11.4, 13.6),
];

/// The length of the shortest walk between each two waypoints.
static WALKS: LazyLock<[[f32; WAYPOINTS.len()]; WAYPOINTS.len()]> = LazyLock::new(|| {
    let mut walks = WAYPOINTS.map(|from| WAYPOINTS.map(|to| straight_walk(from, to)));
    for via in 0..WAYPOINTS.len() {
        for from in 0..WAYPOINTS.len() {
            for to in 0..WAYPOINTS.len() {
                walks[from][to] = walks[from][to].min(walks[from][via] + walks[via][to]);
            }
        }
    }
    walks
});

/// The same place on the other side of the museum.
pub fn mirrored(place: Vec2) -> Vec2 {
    Vec2::new(place.x, SIZE.y - place.y)
}

pub fn is_in_shadow(place: Vec2) -> bool {
    let south = if place.y > SIZE.y / 2.0 { mirrored(place) } else { place };
    SOUTH_SHADOWS.iter().any(|shadow| shadow.is_within(SHADOW_RADIUS, south))
}

/// Whether no wall lies between two places.
pub fn is_clear(from: Vec2, to: Vec2) -> bool {
    let across = (to - from).perpendicular();
    WALLS.iter().all(|&[low, high]| {
        let half = (high - low) * 0.5;
        from.x.max(to.x) <= low.x
            || from.x.min(to.x) >= high.x
            || from.y.max(to.y) <= low.y
            || from.y.min(to.y) >= high.y
            || across.dot(low + half - from).abs() > across.x.abs() * half.x + across.y.abs() * half.y
    })
}

/// The nearest place where someone can stand.
pub fn snap(place: Vec2) -> Vec2 {
    let margin = Vec2::new(CLEARANCE, CLEARANCE);
    let on_floor = |place: Vec2| place.clamp(margin, SIZE - margin);
    let place = on_floor(place);
    let mut padded_walls = WALLS.iter().map(|&[low, high]| [low - margin, high + margin]);
    let Some([low, high]) = padded_walls.find(|&[low, high]| place.clamp(low, high) == place) else { return place };
    let ways_out =
        [Vec2::new(low.x, place.y), Vec2::new(high.x, place.y), Vec2::new(place.x, low.y), Vec2::new(place.x, high.y)];
    least(ways_out.into_iter().filter(|&way| on_floor(way) == way), |way| way.distance(place)).unwrap_or(place)
}

/// Where to head for now, on the shortest walk to `goal`.
pub fn next_waypoint(from: Vec2, goal: Vec2) -> Vec2 {
    if is_clear(from, goal) {
        return goal;
    }
    let last_legs = WAYPOINTS.map(|waypoint| straight_walk(waypoint, goal));
    let length_by = |first: usize| {
        let rest = WALKS[first].iter().zip(last_legs).map(|(walk, last_leg)| walk + last_leg);
        straight_walk(from, WAYPOINTS[first]) + rest.fold(f32::INFINITY, f32::min)
    };
    let others = (0..WAYPOINTS.len()).filter(|&index| WAYPOINTS[index] != from);
    least(others, length_by).map_or(from, |index| WAYPOINTS[index])
}

fn straight_walk(from: Vec2, to: Vec2) -> f32 {
    if is_clear(from, to) { from.distance(to) } else { f32::INFINITY }
}
