//! The geometry of moves and places. It uses only arithmetic that every platform rounds alike.

use crate::world::{Point, RosterData, Value};

/// A move has arrived within this share of its stride.
pub(super) const ARRIVAL: f32 = 0.1;
/// How far, in strides, one who flees looks along a wall.
const WALL_STRIDES: f32 = 10.0;
/// The cosines of 16 directions round the compass. Each sine stands four places earlier.
const COSINES: [f32; 16] = {
    let [near, half, far] = [0.923_879_5, std::f32::consts::FRAC_1_SQRT_2, 0.382_683_43];
    [1.0, near, half, far, 0.0, -far, -half, -near, -1.0, -near, -half, -far, 0.0, far, half, near]
};

/// The bounds of the position feature, and which way is up.
pub(super) struct Ground {
    min: Point,
    max: Point,
    up: Option<usize>,
}

impl Ground {
    #[inline]
    pub fn of(roster: &RosterData) -> Option<Self> {
        let (min, max) = roster.schema.features()[roster.layout.position?.index()].kind.bounds();
        Some(Self { min, max, up: roster.layout.up })
    }

    #[inline]
    pub fn clamp(&self, point: Point) -> Point {
        std::array::from_fn(|axis| point[axis].clamp(self.min[axis], self.max[axis]))
    }

    /// `point`, at the height of `other`.
    #[inline]
    pub fn level_with(&self, mut point: Point, other: Point) -> Point {
        if let Some(up) = self.up {
            point[up] = other[up];
        }
        point
    }

    /// The distance along the ground.
    pub fn distance(&self, from: Point, to: Point) -> f32 {
        Value::squared_distance(from, self.level_with(to, from)).sqrt()
    }

    /// The point `length` from `from` on the level line through `through`, or back from it if
    /// `length` is negative. Where the two coincide, the line follows the first axis of the ground.
    pub fn along(&self, from: Point, through: Point, length: f32) -> Point {
        let distance = self.distance(from, through);
        if distance <= length.abs() * 1e-6 {
            return advance(from, unit(self.axes()[0], 1.0), length);
        }
        advance(from, Value::offset(from, self.level_with(through, from)), length / distance)
    }

    /// A stride away from a threat. One who stands against the bounds follows them if that
    /// leads farther from the threat than staying would.
    pub fn flee(&self, here: Point, threat: Point, stride: f32) -> Point {
        let straight = self.along(here, threat, -stride);
        let mut best = self.clamp(straight);
        let is_against_bounds = (0..3).any(|axis| best[axis] != straight[axis] && best[axis] == here[axis]);
        if !is_against_bounds {
            return best;
        }
        let mut best_gap = self.distance(best, threat);
        let to_threat = Value::offset(here, threat);
        let gap = self.distance(here, threat);
        for axis in (0..3).filter(|&axis| Some(axis) != self.up) {
            for direction in [unit(axis, 1.0), unit(axis, -1.0)] {
                let runs_into_threat = Value::dot(direction, to_threat) > 0.9 * gap;
                let end_gap = self.distance(self.clamp(advance(here, direction, WALL_STRIDES * stride)), threat);
                if end_gap > best_gap && !runs_into_threat {
                    best_gap = end_gap;
                    best = self.clamp(advance(here, direction, stride));
                }
            }
        }
        best
    }

    /// The nearest point in bounds, of 16 directions, that is a little past the last of the balls in its way. `around`
    /// gives the centre of a ball that a point is in, and there are at most `balls` of them. Returns `None` if `here`
    /// is in none, or there is no such point.
    pub fn way_out(
        &self,
        here: Point,
        around: impl Fn(Point) -> Option<Point>,
        balls: usize,
        radius: f32,
    ) -> Option<Point> {
        let margin = radius * 0.05;
        let first_centre = around(here)?;
        let [first, second] = self.axes();
        let leave = |compass: usize, point: Point, centre: Point| {
            let mut direction = [0.0; 3];
            direction[first] = COSINES[compass];
            direction[second] = COSINES[(compass + 12) % 16];
            let to_centre = Value::offset(point, centre);
            let ahead = Value::dot(to_centre, direction);
            let half_chord = (radius * radius - Value::dot(to_centre, to_centre) + ahead * ahead).max(0.0).sqrt();
            advance(point, direction, ahead + half_chord + margin)
        };
        // How far each direction has been followed, and how many balls that has left.
        let mut ways: [_; COSINES.len()] = std::array::from_fn(|compass| Some((leave(compass, here, first_centre), 1)));
        // Only the shortest is followed further, so in a crowd most are never followed to their ends.
        loop {
            let open = ways.iter().enumerate().filter_map(|(compass, way)| Some((compass, (*way)?)));
            let length = |point: Point| Value::squared_distance(here, point);
            let (compass, (point, left)) = open.min_by(|one, other| length(one.1.0).total_cmp(&length(other.1.0)))?;
            // A straight line leaves each ball once at most.
            ways[compass] = match around(point).filter(|_| left < balls) {
                Some(centre) => Some((leave(compass, point, centre), left + 1)),
                None if self.clamp(point) == point => return Some(point),
                None => None,
            };
        }
    }

    /// The two axes that are not up.
    fn axes(&self) -> [usize; 2] {
        match self.up {
            Some(0) => [1, 2],
            Some(1) => [0, 2],
            _ => [0, 1],
        }
    }
}

#[inline]
pub(super) fn advance(from: Point, direction: Point, length: f32) -> Point {
    std::array::from_fn(|axis| from[axis] + direction[axis] * length)
}

fn unit(axis: usize, sign: f32) -> Point {
    std::array::from_fn(|each| if each == axis { sign } else { 0.0 })
}
