//! The distance between two situations.

use std::ops::Range;

use super::simd::{Backend, Simd};

/// One summand of a distance. Coordinates arrive already multiplied by their weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    /// Axes covered: 1 for an absolute difference, 2 or 3 for a Euclidean length.
    pub width: u8,
    /// The most that the part can add, which is also what it adds for a NaN. May be infinite.
    pub cap: f32,
}

/// A part with its place in a point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Term {
    pub part: usize,
    pub start: usize,
    pub width: usize,
    pub cap: f32,
}

impl Term {
    pub fn axes(&self) -> Range<usize> {
        self.start..self.start + self.width
    }

    #[inline]
    fn absolute(&self, a: &[f32], b: &[f32]) -> f32 {
        self.capped((a[self.start] - b[self.start]).abs())
    }

    #[inline]
    fn euclidean(&self, a: &[f32], b: &[f32]) -> f32 {
        let square = |axis: usize| (a[axis] - b[axis]) * (a[axis] - b[axis]);
        let mut squares = square(self.start) + square(self.start + 1);
        if self.width == 3 {
            squares += square(self.start + 2);
        }
        self.capped(squares.sqrt())
    }

    #[inline]
    fn capped(&self, length: f32) -> f32 {
        if length < self.cap { length } else { self.cap }
    }
}

/// A sum of capped parts, each over the next `width` axes of a point.
#[derive(Clone, Debug)]
pub struct Metric {
    parts: Vec<Part>,
    terms: Vec<Term>,
    axes: usize,
    /// The parts of width 1, in order.
    pub(super) narrow: Vec<Term>,
    /// The Euclidean parts, in order.
    pub(super) wide: Vec<Term>,
    pub(super) backend: Backend,
}

impl Metric {
    /// `None` if a width is not 1, 2 or 3, or a cap is negative or NaN.
    pub fn new(parts: Vec<Part>) -> Option<Metric> {
        let mut terms = Vec::with_capacity(parts.len());
        let mut axes = 0;
        for (part, &Part { width, cap }) in parts.iter().enumerate() {
            if !((1..=3).contains(&width) && cap >= 0.0) {
                return None;
            }
            let width = usize::from(width);
            // `abs` removes a negative zero, on whose minimum CPUs disagree.
            terms.push(Term { part, start: axes, width, cap: cap.abs() });
            axes += width;
        }
        let (narrow, wide) = terms.iter().partition(|term| term.width == 1);
        Some(Metric { parts, terms, axes, narrow, wide, backend: Backend::best() })
    }

    /// Searches with `level` instead of the best that the CPU has. A level that is not among
    /// [`Simd::available`] changes nothing.
    pub fn with_simd(mut self, level: Simd) -> Metric {
        self.backend = Backend::new(level).unwrap_or(self.backend);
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
    ///
    /// # Panics
    /// If a point is shorter than [`axes`](Self::axes).
    pub fn distance(&self, a: &[f32], b: &[f32]) -> f32 {
        let mut sums = [0.0; 4];
        for four in self.narrow.chunks(4) {
            for (sum, term) in sums.iter_mut().zip(four) {
                *sum += term.absolute(a, b);
            }
        }
        let narrow = (sums[0] + sums[2]) + (sums[1] + sums[3]);
        self.wide.iter().fold(narrow, |sum, term| sum + term.euclidean(a, b))
    }

    /// What one part adds to the distance between two whole points.
    pub(crate) fn part_distance(&self, part: usize, a: &[f32], b: &[f32]) -> f32 {
        let term = &self.terms[part];
        match term.width {
            1 => term.absolute(a, b),
            _ => term.euclidean(a, b),
        }
    }

    pub(super) fn memory(&self) -> usize {
        use super::bytes;
        bytes(&self.parts) + bytes(&self.terms) + bytes(&self.narrow) + bytes(&self.wide)
    }
}
