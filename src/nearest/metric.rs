//! The distance between two situations.

use super::Simd;

/// One summand of a distance. Coordinates arrive already multiplied by their weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    /// Axes covered: 1 for an absolute difference, 2 or 3 for a Euclidean length.
    pub width: u8,
    /// The most that the part can add; may be infinite.
    pub cap: f32,
}

/// A sum of capped parts, each over the next `width` axes of a point.
#[derive(Clone, Debug)]
pub struct Metric {
    parts: Vec<Part>,
    starts: Vec<usize>,
    axes: usize,
    simd: Simd,
}

impl Metric {
    /// `None` if a width is not 1, 2 or 3, or a cap is negative or NaN.
    pub fn new(parts: Vec<Part>) -> Option<Metric> {
        let mut starts = Vec::new();
        let mut axes = 0;
        for part in &parts {
            if !((1..=3).contains(&part.width) && part.cap >= 0.0) {
                return None;
            }
            starts.push(axes);
            axes += usize::from(part.width);
        }
        Some(Metric {
            parts,
            starts,
            axes,
            simd: Simd::Scalar,
        })
    }

    /// Searches with `level` instead of the best that the CPU has.
    pub fn with_simd(mut self, level: Simd) -> Metric {
        self.simd = level;
        self
    }

    /// The parts, as given.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The length of a point.
    pub fn axes(&self) -> usize {
        self.axes
    }

    /// The reference that every search equals bit for bit.
    ///
    /// Parts of width 1 are dealt in turn to four sums, which combine as `(s0 + s2) + (s1 + s3)`.
    /// The Euclidean parts are then added in order.
    pub fn distance(&self, a: &[f32], b: &[f32]) -> f32 {
        self.sum(|part| self.part_distance(part, a, b))
    }

    pub(super) fn sum(&self, term: impl Fn(usize) -> f32) -> f32 {
        let parts = 0..self.parts.len();
        let mut sums = [0.0; 4];
        for (turn, part) in parts
            .clone()
            .filter(|&p| self.parts[p].width == 1)
            .enumerate()
        {
            sums[turn % 4] += term(part);
        }
        parts
            .filter(|&p| self.parts[p].width > 1)
            .fold((sums[0] + sums[2]) + (sums[1] + sums[3]), |sum, p| {
                sum + term(p)
            })
    }

    /// What one part adds to the distance between two whole points.
    pub fn part_distance(&self, part: usize, a: &[f32], b: &[f32]) -> f32 {
        let Part { width, cap } = self.parts[part];
        let start = self.starts[part];
        let length = if width == 1 {
            (a[start] - b[start]).abs()
        } else {
            (start..start + usize::from(width))
                .fold(0.0f32, |sum, i| sum + (a[i] - b[i]) * (a[i] - b[i]))
                .sqrt()
        };
        if length < cap { length } else { cap }
    }
}
