//! A copy of the leaves at one byte an axis, for when boxes rule out little: in data with no
//! structure, a search reads nearly every leaf, and this is the least there is to read.

use super::FAN;
use super::block::{self, ROWS};
use super::grid::Grid;
use crate::nearest::bytes;
use crate::nearest::simd::{Lanes, Words};

/// The most axes. Their sum stays far below 32,768.
const MOST_AXES: usize = 64;
/// The fewest leaves, to hold or to read, for which a sieve pays.
pub const FEWEST_LEAVES: usize = 48;

/// A point's bytes, in groups of eight axes. A word holds two.
pub type Bytes = [[u16; 4]; MOST_AXES / 8];

pub struct Sieve {
    /// For each axis, the lowest coordinate told apart, and how many above it are.
    windows: Vec<(u16, u16)>,
    /// Bytes in 65,536 steps of the grid.
    scale: u32,
    groups: usize,
    /// For each leaf and each group, four vectors of four rows.
    blocks: Vec<[Words; 4]>,
}

impl Sieve {
    /// An empty sieve with room for `leaves`, if one would serve.
    pub fn new(grid: &Grid, leaves: usize) -> Option<Sieve> {
        let axes = grid.slots.len();
        if !grid.widths.is_empty() || axes > MOST_AXES || leaves < FEWEST_LEAVES {
            return None;
        }
        // No window is longer than its cap, so caps need no work in a search. It hangs from the
        // top of the data, because missing values lie far below the rest.
        let window = |(&(low, high), &cap): (&(u16, u16), &u16)| {
            let length = high.saturating_sub(low).min(cap);
            (high - length, length)
        };
        let windows: Vec<_> = grid.extents.iter().zip(grid.caps.as_flattened()).map(window).collect();
        let longest = windows.iter().map(|window| u32::from(window.1)).max()?;
        let (scale, groups) = (255 * 65_536 / longest.max(255), axes.div_ceil(8));
        Some(Sieve { windows, scale, groups, blocks: Vec::with_capacity(leaves * groups) })
    }

    /// Adds the next leaf, from its block of rows.
    pub fn push(&mut self, leaf: &[Words]) {
        let start = self.blocks.len();
        self.blocks.resize(start + self.groups, Default::default());
        for member in 0..FAN {
            let point = self.shrink(|axis| {
                let (entry, lane) = block::place(ROWS, member, axis);
                leaf[entry].0[lane]
            });
            for (block, group) in self.blocks[start..].iter_mut().zip(point) {
                block[member / 4].0.as_chunks_mut().0[member % 4] = group;
            }
        }
    }

    #[inline]
    pub fn shrink(&self, coordinate: impl Fn(usize) -> u16) -> Bytes {
        let mut point = Bytes::default();
        for (axis, &(low, length)) in self.windows.iter().enumerate() {
            let byte = (u32::from(coordinate(axis).saturating_sub(low).min(length)) * self.scale) >> 16;
            point.as_flattened_mut()[axis / 2] |= (byte as u16) << (axis % 2 * 8);
        }
        point
    }

    /// How many of `leaves`, from the first on, certainly have no row within `limit` on the grid.
    ///
    /// Inside a window, a difference is at most the capped one on the grid. Rounding both bytes
    /// down adds less than 1 to it. So a row within `limit` has a sum of byte differences below
    /// `limit × scale / 65536 + axes`, and being an integer, at most that rounded down.
    #[inline(always)]
    pub fn skip<L: Lanes>(&self, l: L, point: &Bytes, leaves: &[u32], limit: u16) -> usize {
        let limit = ((u32::from(limit) * self.scale) >> 16) + self.windows.len() as u32;
        let limit = l.splat_word(limit.min(u32::from(u16::MAX)) as u16);
        // Constant lengths unroll the usual cases, and keep the point in registers.
        match self.groups {
            1 => self.skip_with(l, &point[..1], leaves, limit),
            2 => self.skip_with(l, &point[..2], leaves, limit),
            3 => self.skip_with(l, &point[..3], leaves, limit),
            groups => self.skip_with(l, &point[..groups], leaves, limit),
        }
    }

    #[inline(always)]
    fn skip_with<L: Lanes>(&self, l: L, point: &[[u16; 4]], leaves: &[u32], limit: L::W) -> usize {
        for (skipped, &leaf) in leaves.iter().enumerate() {
            let blocks = &self.blocks[leaf as usize * point.len()..][..point.len()];
            let mut sums = [l.splat_word(0); 4];
            for (block, group) in blocks.iter().zip(point) {
                let group = l.splat_four(group);
                for (sum, rows) in sums.iter_mut().zip(block) {
                    *sum = l.wrapping_add(*sum, l.byte_distances(group, l.words(&rows.0)));
                }
            }
            let least = l.min_short(l.min_short(sums[0], sums[1]), l.min_short(sums[2], sums[3]));
            if l.at_most(least, limit) & 0x1111 != 0 {
                return skipped;
            }
        }
        leaves.len()
    }

    pub fn memory(&self) -> usize {
        bytes(&self.windows) + bytes(&self.blocks)
    }
}
