//! Feature values.

use crate::limits;

/// A place. In a flat game the third number is 0.
pub type Point = [f32; 3];

/// The number that stands for "not seen" among a frame's flat values.
pub const UNSEEN: f32 = f32::MIN;

/// The value of a feature: a number, a point, a category's index or a flag.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value(pub(crate) Point);

impl Value {
    /// The value of something unseen, or of a subject that is nobody.
    pub const UNSEEN: Self = Self([UNSEEN; 3]);

    /// Whether this is a real value and not [`UNSEEN`](Self::UNSEEN).
    #[inline]
    pub fn is_seen(self) -> bool {
        self.0[0] != UNSEEN
    }

    /// A scalar, a category's index, or a flag as 0 or 1.
    #[inline]
    pub fn number(self) -> f32 {
        self.0[0]
    }

    /// A position or an offset.
    #[inline]
    pub fn point(self) -> Point {
        self.0
    }

    /// From one to three numbers, of which any unseen one makes the whole unseen.
    #[inline]
    pub(crate) fn read(numbers: &[f32]) -> Self {
        let point = match *numbers {
            [x] => [x, 0.0, 0.0],
            [x, y] => [x, y, 0.0],
            [x, y, z] => [x, y, z],
            _ => return Self::UNSEEN,
        };
        if (point[0] == UNSEEN) | (point[1] == UNSEEN) | (point[2] == UNSEEN) { Self::UNSEEN } else { Self(point) }
    }

    /// Copies as many numbers as `numbers` has room for.
    #[inline]
    pub(crate) fn write(self, numbers: &mut [f32]) {
        match numbers {
            [x] => *x = self.0[0],
            [x, y] => [*x, *y] = [self.0[0], self.0[1]],
            [x, y, z] => [*x, *y, *z] = self.0,
            _ => {}
        }
    }

    /// Whether nothing is lost by keeping only the first `width` numbers.
    #[inline]
    pub(crate) fn fits(self, width: usize) -> bool {
        ((self.0[1] == 0.0) | (width > 1)) & ((self.0[2] == 0.0) | (width > 2)) || !self.is_seen()
    }

    #[inline]
    pub(crate) fn seen(self) -> Option<Point> {
        self.is_seen().then_some(self.0)
    }

    #[inline]
    pub(crate) fn is_finite(self) -> bool {
        self.0.iter().all(|number| number.abs() <= limits::MAGNITUDE)
    }

    #[inline]
    pub(crate) fn offset(from: Point, to: Point) -> Point {
        [to[0] - from[0], to[1] - from[1], to[2] - from[2]]
    }

    #[inline]
    pub(crate) fn dot(a: Point, b: Point) -> f32 {
        a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
    }

    #[inline]
    pub(crate) fn squared_distance(from: Point, to: Point) -> f32 {
        let offset = Self::offset(from, to);
        Self::dot(offset, offset)
    }
}

impl From<f32> for Value {
    #[inline]
    fn from(number: f32) -> Self {
        Self([number, 0.0, 0.0])
    }
}

impl From<[f32; 2]> for Value {
    #[inline]
    fn from([x, y]: [f32; 2]) -> Self {
        Self([x, y, 0.0])
    }
}

impl From<Point> for Value {
    #[inline]
    fn from(point: Point) -> Self {
        Self(point)
    }
}

impl From<bool> for Value {
    #[inline]
    fn from(flag: bool) -> Self {
        f32::from(flag).into()
    }
}

impl From<u8> for Value {
    #[inline]
    fn from(category: u8) -> Self {
        f32::from(category).into()
    }
}
