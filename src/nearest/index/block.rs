//! Sixteen rows or boxes side by side, and their distances on the grid.
//!
//! A block is a vector of folded tags and then two entries for each pair of slots `(x, y)`. The
//! first holds `x` of the even members and `y` of the odd ones; the second holds the rest, each
//! in its neighbour's lane. One broadcast of the query's pair therefore serves both, and one
//! shuffle at the end brings each member's two sums together. A row's entry is one vector; a
//! box's is two, its low and high corner.

use super::grid::Grid;
use crate::nearest::simd::{Lanes, Words};

/// Vectors in an entry of rows.
pub const ROWS: usize = 1;
/// Vectors in an entry of boxes.
pub const BOXES: usize = 2;

/// Vectors in a block.
#[inline(always)]
pub fn size(grid: &Grid, kind: usize) -> usize {
    1 + 2 * kind * grid.pairs
}

/// Where a member's slot lies in its block: the entry's first vector, and the lane.
#[inline(always)]
pub fn place(kind: usize, member: usize, slot: usize) -> (usize, usize) {
    let second = (member ^ slot) & 1;
    (1 + kind * ((slot & !1) + second), member ^ second)
}

/// A query, ready to be measured against blocks.
#[derive(Clone, Copy)]
pub struct Probe<'a, L: Lanes> {
    pub lanes: L,
    pub grid: &'a Grid,
    /// Coordinates and caps, by pair.
    pub point: &'a [[u16; 2]],
    pub caps: &'a [[u16; 2]],
    /// The allowed tags, folded, in every lane.
    pub allowed: L::W,
}

impl<L: Lanes> Probe<'_, L> {
    /// For each member of block `number`, a lower bound on the grid distance to any row in it,
    /// or `NOTHING` if it has no allowed tag. `WIDE` says whether the metric has a wide part.
    #[inline(always)]
    pub fn bounds<const KIND: usize, const WIDE: bool>(&self, blocks: &[Words], number: usize) -> L::W {
        let l = self.lanes;
        let pairs = self.point.len();
        let size = 1 + 2 * KIND * pairs;
        let block = &blocks[number * size..][..size];
        let entries = &block[1..].as_chunks::<KIND>().0.as_chunks::<2>().0[..pairs];
        let caps = &self.caps[..pairs];
        let narrow = if WIDE { self.grid.narrow_pairs } else { pairs };

        let mut sums = [l.splat_word(0); 2];
        for ((entry, point), caps) in entries[..narrow].iter().zip(self.point).zip(caps) {
            let (point, caps) = (l.splat_pair(point), l.splat_pair(caps));
            for (sum, entry) in sums.iter_mut().zip(entry) {
                *sum = l.wrapping_add(*sum, l.min_short(gap(l, entry, point), caps));
            }
        }
        let mut sum = l.wrapping_add(sums[0], l.swap_pairs(sums[1]));
        if WIDE {
            let mut pair = narrow;
            for &width in &self.grid.widths {
                let cap = l.splat_word(caps[pair][0]);
                let [x, y] = gaps(l, &entries[pair], &self.point[pair]);
                let mut length = capped_length(l, x, y, cap);
                pair += 1;
                if width == 3 {
                    // One of the two is the spare slot's, and so 0.
                    let [a, b] = gaps(l, &entries[pair], &self.point[pair]);
                    length = capped_length(l, length, l.wrapping_add(a, b), cap);
                    pair += 1;
                }
                sum = l.wrapping_add(sum, length);
            }
        }
        l.max_word(sum, l.disjoint(l.words(&block[0].0), self.allowed))
    }
}

/// How far `point` is from a row, or outside a box. Integers: nothing is rounded, and no row of
/// a box is nearer on this axis.
#[inline(always)]
fn gap<L: Lanes, const KIND: usize>(l: L, entry: &[Words; KIND], point: L::W) -> L::W {
    let (low, high) = (l.words(&entry[0].0), l.words(&entry[KIND - 1].0));
    match KIND {
        ROWS => l.abs_diff(point, low),
        _ => l.wrapping_sub(l.max_short(point, low), l.min_short(point, high)),
    }
}

/// Each member's two gaps on a pair of slots, in the member's own lane and in either order.
#[inline(always)]
fn gaps<L: Lanes, const KIND: usize>(l: L, entries: &[[Words; KIND]; 2], point: &[u16; 2]) -> [L::W; 2] {
    let point = l.splat_pair(point);
    [gap(l, &entries[0], point), l.swap_pairs(gap(l, &entries[1], point))]
}

/// A lower bound on `min(sqrt(a² + b²), cap)`, within 0.7% and two steps.
///
/// No projection on a direction of length at most 1 is longer than the vector. These directions
/// are at 0°, 13°, 26° and 39° from the longer side, with both components rounded down, as are
/// the products. A projection is below 2^15 × √2, so it fits its lane.
#[inline(always)]
fn capped_length<L: Lanes>(l: L, a: L::W, b: L::W, cap: L::W) -> L::W {
    const DIRECTIONS: [(u16, u16); 3] = [(63_856, 14_742), (58_903, 28_729), (50_931, 41_243)];
    let (long, short) = (l.max_short(a, b), l.min_short(a, b));
    let mut length = long;
    for (cosine, sine) in DIRECTIONS {
        let along = l.mul_high(long, l.splat_word(cosine));
        length = l.max_word(length, l.wrapping_add(along, l.mul_high(short, l.splat_word(sine))));
    }
    l.wrapping_sub(length, l.saturating_sub(length, cap))
}
