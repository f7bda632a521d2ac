//! The floor: where one can stand, what one can see, and the way round obstacles.

use serde::Deserialize;

pub(crate) const MAX_OBSTACLES: usize = 8;
/// Metres between obstacles, and from each to the walls, so that every corner can be rounded.
pub(crate) const MIN_GAP: f32 = 1.5;
/// No unit's centre comes closer to an obstacle than this, in metres.
const BODY_RADIUS: f32 = 0.5;
/// Destinations and corners keep a little more room, so that rounding never blocks a path.
const BERTH: f32 = BODY_RADIUS + 0.05;

/// A place on the floor, in metres east and north of the south-west corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Metres east.
    pub x: f32,
    /// Metres north.
    pub y: f32,
}

impl Point {
    /// The point `x` metres east and `y` metres north.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// Metres in a straight line.
    #[inline]
    pub fn distance(self, other: Self) -> f32 {
        self.distance_squared(other).sqrt()
    }

    /// Whether `other` is at most `range` metres away.
    #[inline]
    pub fn is_within(self, range: f32, other: Self) -> bool {
        self.distance_squared(other) <= range * range
    }

    #[inline]
    fn distance_squared(self, other: Self) -> f32 {
        let (dx, dy) = (other.x - self.x, other.y - self.y);
        dx * dx + dy * dy
    }

    #[inline]
    pub(crate) fn toward(self, other: Self, share: f32) -> Self {
        Self::new(self.x + (other.x - self.x) * share, self.y + (other.y - self.y) * share)
    }

    pub(crate) fn mean(points: impl Iterator<Item = Self>) -> Option<Self> {
        let (x, y, count) = points.fold((0.0, 0.0, 0.0), |(x, y, n), p| (x + p.x, y + p.y, n + 1.0));
        (count > 0.0).then(|| Self::new(x / count, y / count))
    }
}

/// How an obstacle is drawn. Both kinds block walking and sight alike.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum ObstacleKind {
    /// The centrepiece of the minions' cavern.
    Pyramid,
    /// Cover from the boss.
    Pillar,
}

/// A square block whose sides run along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    /// How it is drawn.
    pub kind: ObstacleKind,
    /// Its middle.
    pub centre: Point,
    /// Metres from the middle to each side.
    pub half_width: f32,
}

impl Obstacle {
    /// Whether the segment enters the square grown by `margin`: a separating-axis test.
    #[inline]
    fn cuts(&self, from: Point, to: Point, margin: f32) -> bool {
        let half = self.half_width + margin;
        let (dx, dy) = ((to.x - from.x) * 0.5, (to.y - from.y) * 0.5);
        let x = (from.x + to.x) * 0.5 - self.centre.x;
        let y = (from.y + to.y) * 0.5 - self.centre.y;
        x.abs() < half + dx.abs()
            && y.abs() < half + dy.abs()
            && (x * dy - y * dx).abs() <= half * (dx.abs() + dy.abs())
    }

    fn corners(&self) -> [Point; 4] {
        let (Point { x, y }, half) = (self.centre, self.half_width + BERTH);
        [(-half, -half), (half, -half), (half, half), (-half, half)].map(|(dx, dy)| Point::new(x + dx, y + dy))
    }
}

/// A rectangular floor with obstacles. Units do not block each other.
#[derive(Clone, Debug)]
pub struct Arena {
    size: Point,
    obstacles: Vec<Obstacle>,
    corners: Vec<Point>,
    /// The shortest walk between each pair of corners, row by row.
    walks: Vec<f32>,
}

impl Arena {
    pub(crate) fn new(size: Point, obstacles: Vec<Obstacle>) -> Self {
        let corners: Vec<Point> = obstacles.iter().flat_map(Obstacle::corners).collect();
        let count = corners.len();
        let mut arena = Self { size, obstacles, corners, walks: Vec::new() };
        let mut walks: Vec<f32> = (0..count * count)
            .map(|pair| arena.straight_walk(arena.corners[pair / count], arena.corners[pair % count]))
            .collect();
        for via in 0..count {
            for from in 0..count {
                for to in 0..count {
                    let detour = walks[from * count + via] + walks[via * count + to];
                    walks[from * count + to] = walks[from * count + to].min(detour);
                }
            }
        }
        arena.walks = walks;
        arena
    }

    /// The north-east corner: the floor's width and depth.
    pub fn size(&self) -> Point {
        self.size
    }

    /// The pyramid or the pillars.
    pub fn obstacles(&self) -> &[Obstacle] {
        &self.obstacles
    }

    /// Whether no obstacle lies between two points.
    #[inline]
    pub fn in_sight(&self, from: Point, to: Point) -> bool {
        !self.obstacles.iter().any(|block| block.cuts(from, to, 0.0))
    }

    /// The nearest point where a unit can stand.
    #[inline]
    pub fn snap(&self, point: Point) -> Point {
        let mut point = Point::new(point.x.clamp(0.0, self.size.x), point.y.clamp(0.0, self.size.y));
        for block in &self.obstacles {
            let half = block.half_width + BERTH;
            let (dx, dy) = (point.x - block.centre.x, point.y - block.centre.y);
            if dx.abs() < half && dy.abs() < half {
                if dx.abs() > dy.abs() {
                    point.x = block.centre.x + half.copysign(dx);
                } else {
                    point.y = block.centre.y + half.copysign(dy);
                }
            }
        }
        point
    }

    #[inline]
    fn is_walkable(&self, from: Point, to: Point) -> bool {
        !self.obstacles.iter().any(|block| block.cuts(from, to, BODY_RADIUS))
    }

    fn straight_walk(&self, from: Point, to: Point) -> f32 {
        if self.is_walkable(from, to) { from.distance(to) } else { f32::INFINITY }
    }

    /// The first corner on the shortest way, or `None` if the way is straight.
    #[inline]
    pub(crate) fn next_corner(&self, from: Point, to: Point) -> Option<Point> {
        if self.is_walkable(from, to) { None } else { Some(self.detour(from, to)) }
    }

    fn detour(&self, from: Point, to: Point) -> Point {
        let mut last_legs = [f32::INFINITY; 4 * MAX_OBSTACLES];
        for (leg, &corner) in last_legs.iter_mut().zip(&self.corners) {
            *leg = self.straight_walk(corner, to);
        }
        // With no way at all the walker stays put, rather than cross an obstacle.
        let (mut best, mut shortest) = (from, f32::INFINITY);
        for (&corner, walks) in self.corners.iter().zip(self.walks.chunks(self.corners.len())) {
            let first_leg = self.straight_walk(from, corner);
            if first_leg == 0.0 || first_leg >= shortest {
                continue;
            }
            for (walk, last_leg) in walks.iter().zip(&last_legs) {
                let length = first_leg + walk + last_leg;
                if length < shortest {
                    (best, shortest) = (corner, length);
                }
            }
        }
        best
    }
}
