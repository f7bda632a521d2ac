//! Points rounded to 15-bit integers, and how far that can move a distance.
//!
//! The *grid distance* is the metric's formula in real numbers, on rounded points and with caps
//! rounded down. It obeys the triangle inequality exactly, as any sum of capped norms does.
//! All bounds in the tree are integer lower bounds on it, so the only rounding to argue about is
//! in [`Grid::limit`].

use crate::nearest::simd::{Floats, Lanes};
use crate::nearest::{Metric, bytes};

/// The greatest coordinate.
const EDGE: f32 = 32_767.0;
/// The most that the caps add up to, so that a sum never overflows its lane.
const ALL_CAPS: f64 = 65_000.0;
/// The bound of a lane that holds nothing allowed. It is above every limit.
pub const NOTHING: u16 = u16::MAX;

/// The least and greatest finite value on an axis.
#[derive(Clone, Copy)]
pub struct Span {
    pub low: f32,
    pub high: f32,
}

impl Span {
    pub const EMPTY: Span = Span { low: f32::INFINITY, high: f32::NEG_INFINITY };

    #[inline]
    pub fn include(&mut self, value: f32) {
        if value.is_finite() {
            self.low = self.low.min(value);
            self.high = self.high.max(value);
        }
    }

    fn length(self) -> f64 {
        (f64::from(self.high) - f64::from(self.low)).max(0.0)
    }
}

/// Axes are moved into *slots*, which are measured two at a time: first the narrow parts, then a
/// pair for each 2D part and two pairs for each 3D part. A spare slot is always 0.
pub struct Grid {
    /// Steps of the grid in one unit of distance.
    scale: f32,
    /// Steps by which rounding can lengthen a distance.
    slack: f32,
    /// The slot of each axis; its own number when there is no wide part.
    pub slots: Vec<usize>,
    /// For each axis, roughly the least and greatest coordinate of any row.
    pub extents: Vec<(u16, u16)>,
    pub narrow_pairs: usize,
    pub pairs: usize,
    /// The width of each wide part.
    pub widths: Vec<usize>,
    /// For each slot, the value at coordinate 0.
    origins: Vec<[Floats; 2]>,
    /// For each slot, its part's cap in steps.
    pub caps: Vec<[u16; 16]>,
    /// For each slot, its part's cap as given.
    pub exact_caps: Vec<Floats>,
}

impl Grid {
    pub fn new(metric: &Metric, spans: &[Span]) -> Grid {
        let terms = || metric.narrow.iter().chain(&metric.wide);
        let longest = spans.iter().map(|span| span.length()).fold(0.0, f64::max);
        // A query beyond the grid is moved to its edge. That is always safe, and loses nothing
        // if the edge is a whole cap from the data. A vast cap is not worth the resolution.
        let margin = |cap: f32| match f64::from(cap) {
            cap if cap <= 1000.0 * longest => cap,
            _ => longest,
        };
        let reach = |cap: f32, spans: &[Span]| {
            let across: f64 = spans.iter().map(|span| span.length()).sum();
            f64::from(cap).min(across + margin(cap))
        };
        let all_reaches: f64 = terms().map(|term| reach(term.cap, &spans[term.axes()])).sum();
        let mut fitting = (ALL_CAPS / all_reaches).min(1e12);
        for term in terms() {
            for span in &spans[term.axes()] {
                fitting = fitting.min(f64::from(EDGE) / (span.length() + 2.0 * margin(term.cap)));
            }
        }
        let scale = fitting.max(1e-30) as f32;
        let cap_scale = fitting.min(f64::from(scale));

        let narrow_pairs = metric.narrow.len().div_ceil(2);
        let widths: Vec<usize> = metric.wide.iter().map(|term| term.width).collect();
        let pairs = narrow_pairs + widths.iter().map(|width| width.div_ceil(2)).sum::<usize>();
        let vectors = pairs.div_ceil(8);
        let mut grid = Grid {
            scale,
            slack: 1.02 * metric.axes() as f32 + 1.0,
            slots: vec![0; metric.axes()],
            extents: vec![(0, 0); metric.axes()],
            narrow_pairs,
            pairs,
            widths,
            origins: vec![[Floats::default(); 2]; vectors],
            caps: vec![[0; 16]; vectors],
            exact_caps: vec![Floats::default(); 2 * vectors],
        };
        let mut slot: usize = 0;
        for term in terms() {
            if term.width > 1 {
                slot = slot.next_multiple_of(2);
            }
            let cap = (reach(term.cap, &spans[term.axes()]) * cap_scale).min(f64::from(EDGE));
            for axis in term.axes() {
                let low = Some(spans[axis].low).filter(|low| low.is_finite()).unwrap_or(0.0);
                let origin = (f64::from(low) - margin(term.cap)) as f32;
                let steps = |value: f32| ((value - origin) * scale) as u16;
                grid.slots[axis] = slot;
                grid.extents[axis] = (steps(low), steps(spans[axis].high));
                grid.origins[slot / 16][slot / 8 % 2].0[slot % 8] = origin.max(f32::MIN);
                grid.caps[slot / 16][slot % 16] = cap as u16;
                grid.exact_caps[slot / 8].0[slot % 8] = term.cap;
                slot += 1;
            }
        }
        grid
    }

    /// How many vectors of 16 slots a point fills.
    pub fn vectors(&self) -> usize {
        self.caps.len()
    }

    /// Rounds the 16 slots of one vector of a point. NaN becomes 0.
    #[inline(always)]
    pub fn snap<L: Lanes>(&self, l: L, vector: usize, mut values: [L::F; 2]) -> L::W {
        for (values, origins) in values.iter_mut().zip(&self.origins[vector]) {
            let steps = l.mul(l.sub(*values, l.floats(&origins.0)), l.splat(self.scale));
            *values = l.min(l.max(steps, l.splat(0.0)), l.splat(EDGE));
        }
        l.round(values[0], values[1])
    }

    /// The greatest grid distance of any row whose exact distance is `distance` or less. A row
    /// beyond it can neither win nor tie.
    ///
    /// With u = 2^-24, and counting in steps:
    /// - `snap` rounds twice before it clamps, which moves a value below 2^15 by under
    ///   2u × 2^15 < 0.004, and then by at most 0.5. Clamping never widens a difference. So a
    ///   difference on one axis grows by under 1.008, and a part by no more than its axes do.
    /// - A cap on the grid is at most `scale` times the real one.
    /// - The exact distance is rounded too: at most `axes + 5` times on the way from any one
    ///   coordinate, and twice more here. All terms are positive, so below 2^16 steps that loses
    ///   under (axes + 7) × u × 2^16 < 0.004 × (axes + 7).
    /// - Underflow in a square, flushed to zero or not, loses under 10^-18 of a length, and
    ///   `scale` is at most 10^12. `scale` is at least 10^-30, so a subtraction in `snap`
    ///   overflows only far beyond the clamp. Where the exact distance meets an overflow or a
    ///   NaN, the part adds its whole cap, which no part on the grid exceeds.
    ///
    /// That is under 1.012 × axes + 0.03, which `slack` exceeds. Bounds are integers, so rounding
    /// the limit down loses nothing, and no grid distance is above [`ALL_CAPS`].
    #[inline(always)]
    pub fn limit(&self, distance: f32) -> u16 {
        (distance * self.scale + self.slack).min(f32::from(NOTHING - 1)) as u16
    }

    pub fn memory(&self) -> usize {
        let caps = bytes(&self.extents) + bytes(&self.caps) + bytes(&self.exact_caps);
        bytes(&self.slots) + bytes(&self.widths) + bytes(&self.origins) + caps
    }
}
