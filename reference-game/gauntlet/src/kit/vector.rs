//! Vectors whose arithmetic is exact to the bit on every platform.

use std::ops::{Add, AddAssign, Mul, Sub};

macro_rules! vector {
    ($(#[$doc:meta])* $name:ident, $width:literal, $($axis:ident),+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct $name {
            $(pub $axis: f32),+
        }

        impl $name {
            pub const ZERO: Self = Self { $($axis: 0.0),+ };

            pub const fn new($($axis: f32),+) -> Self {
                Self { $($axis),+ }
            }

            pub const fn to_array(self) -> [f32; $width] {
                [$(self.$axis),+]
            }

            pub fn dot(self, other: Self) -> f32 {
                0.0 $(+ self.$axis * other.$axis)+
            }

            pub fn length(self) -> f32 {
                self.dot(self).sqrt()
            }

            pub fn distance(self, other: Self) -> f32 {
                (other - self).length()
            }

            /// Whether `other` is at most `range` away.
            pub fn is_within(self, range: f32, other: Self) -> bool {
                (other - self).dot(other - self) <= range * range
            }

            /// The same direction with length 1, or zero if it has no direction.
            pub fn unit(self) -> Self {
                let length = self.length();
                if length > 1e-6 { self * (1.0 / length) } else { Self::ZERO }
            }

            /// Moved by at most `stride` toward `goal`.
            pub fn toward(self, goal: Self, stride: f32) -> Self {
                let distance = self.distance(goal);
                if distance <= stride { goal } else { self + (goal - self) * (stride / distance) }
            }

            /// Moved by `stride` straight away from `threat`.
            pub fn away_from(self, threat: Self, stride: f32) -> Self {
                self + (self - threat).unit() * stride
            }

            /// The nearest point of the box between two corners.
            pub fn clamp(self, low: Self, high: Self) -> Self {
                Self { $($axis: self.$axis.clamp(low.$axis, high.$axis)),+ }
            }

            /// The nearest point of the segment between two ends.
            pub fn nearest_on_segment(self, from: Self, to: Self) -> Self {
                let along = to - from;
                from + along * ((self - from).dot(along) / along.dot(along).max(1e-12)).clamp(0.0, 1.0)
            }
        }

        impl Add for $name {
            type Output = Self;

            fn add(self, other: Self) -> Self {
                Self { $($axis: self.$axis + other.$axis),+ }
            }
        }

        impl AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl Sub for $name {
            type Output = Self;

            fn sub(self, other: Self) -> Self {
                Self { $($axis: self.$axis - other.$axis),+ }
            }
        }

        impl Mul<f32> for $name {
            type Output = Self;

            fn mul(self, factor: f32) -> Self {
                Self { $($axis: self.$axis * factor),+ }
            }
        }
    };
}

vector!(
    /// A place or a direction on the ground.
    Vec2, 2, x, y
);

vector!(
    /// A place or a direction in space, with y up.
    Vec3, 3, x, y, z
);

impl Vec2 {
    /// Turned a quarter anticlockwise.
    pub fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Turned by the angle whose cosine and sine are the `x` and `y` of `turn`.
    pub fn rotated(self, turn: Self) -> Self {
        self * turn.x + self.perpendicular() * turn.y
    }
}

/// The first two numbers of one of the library's points.
impl From<[f32; 3]> for Vec2 {
    fn from([x, y, _]: [f32; 3]) -> Self {
        Self::new(x, y)
    }
}

impl From<[f32; 3]> for Vec3 {
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self::new(x, y, z)
    }
}
