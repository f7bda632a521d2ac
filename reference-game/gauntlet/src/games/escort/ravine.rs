//! The ground: a road that climbs along x through a ravine, under a ledge, in one small part of a large world.

use crate::kit::Vec3;

/// The far corner of the world, in metres, with y up.
pub const WORLD: Vec3 = Vec3::new(2000.0, 400.0, 2000.0);
/// Where the escort sets out.
pub const START: Vec3 = Vec3::new(1380.0, 112.0, 640.0);
pub const ROAD_LENGTH: f32 = 48.0;
/// How far the ravine goes on past either end of the journey.
pub const MARGIN: f32 = 20.0;
pub const HALF_WIDTH: f32 = 7.0;
const SLOPE: f32 = 0.12;
const LEDGE_HEIGHT: f32 = 6.0;

/// No path leads from one level to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Floor,
    Ledge,
}

impl Level {
    /// The place on this level that is nearest, seen from above, to one `along` the road and `across` from its middle.
    pub fn place(self, along: f32, across: f32) -> Vec3 {
        let along = along.clamp(-MARGIN, ROAD_LENGTH + MARGIN);
        let offset = match self {
            Self::Floor => Vec3::new(along, SLOPE * along, across.clamp(-HALF_WIDTH, HALF_WIDTH)),
            Self::Ledge => {
                Vec3::new(along, SLOPE * along + LEDGE_HEIGHT, across.clamp(HALF_WIDTH + 1.0, HALF_WIDTH + 4.0))
            }
        };
        START + offset
    }

    /// Puts any point on this level's ground, as a navigation mesh would.
    pub fn snap(self, point: Vec3) -> Vec3 {
        self.place(point.x - START.x, point.z - START.z)
    }
}
