//! A large set that never changes: a 16-ary tree of boxes over rows rounded to 16 bits.
//!
//! The tree only rules rows out. Every row that it cannot rule out is measured exactly, so
//! neither the tree's shape nor a cursor's state can change an answer.

mod block;
mod build;
mod cursor;
mod grid;
mod order;
mod pace;
mod search;
mod sieve;

use std::fmt;
use std::sync::Arc;

use super::simd::Words;
use super::{Found, Metric, bytes};
pub use build::IndexBuilder;
pub use cursor::Cursor;
use grid::Grid;
use sieve::Sieve;

/// Rows in a leaf, and children of a node.
const FAN: usize = 16;

/// Observed SAPs. [`IndexBuilder`] makes one.
pub struct Index {
    metric: Metric,
    grid: Grid,
    /// As given, row major.
    points: Vec<f32>,
    tags: Vec<u8>,
    /// A bit for each tag that some row has.
    present: u64,
    /// The rows in the tree's order: leaf `i` holds `order[16 * i..][..16]`.
    order: Vec<u32>,
    /// A block of rows for each leaf.
    leaves: Vec<Words>,
    sieve: Option<Sieve>,
    /// From the leaves' parents up. Node `i` of a level has children `16 * i..` of the one below.
    levels: Vec<Level>,
    /// Shared with this index's cursors, to tell them from another's.
    identity: Arc<()>,
}

struct Level {
    nodes: usize,
    /// A block of boxes for each node.
    boxes: Vec<Words>,
}

impl Index {
    /// The number of rows.
    pub fn len(&self) -> usize {
        self.tags.len()
    }

    /// Whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.tags.is_empty()
    }

    /// Bytes held on the heap.
    pub fn memory(&self) -> usize {
        let boxes: usize = self.levels.iter().map(|level| bytes(&level.boxes)).sum();
        let tree = bytes(&self.order) + bytes(&self.leaves) + bytes(&self.levels) + boxes;
        let tree = tree + self.sieve.as_ref().map_or(0, Sieve::memory);
        self.metric.memory() + self.grid.memory() + bytes(&self.points) + bytes(&self.tags) + tree
    }

    /// A new cursor for this index. Allocates.
    pub fn cursor(&self) -> Cursor {
        Cursor::new(self)
    }

    /// The nearest row whose tag's bit is in `allowed`.
    ///
    /// Does not allocate, unless `cursor` belongs to another index and has to be replaced.
    ///
    /// # Panics
    /// If `query` is shorter than [`Metric::axes`].
    pub fn nearest(&self, query: &[f32], allowed: u64, cursor: &mut Cursor) -> Option<Found> {
        let query = &query[..self.metric.axes()];
        let allowed = allowed & self.present;
        if allowed == 0 {
            return None;
        }
        if !Arc::ptr_eq(&self.identity, &cursor.identity) {
            *cursor = self.cursor();
        }
        Some(self.metric.backend.run(search::Query { index: self, point: query, allowed, cursor }))
    }

    #[inline(always)]
    fn point(&self, row: u32) -> &[f32] {
        let axes = self.metric.axes();
        &self.points[row as usize * axes..][..axes]
    }
}

impl fmt::Debug for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Index").field("rows", &self.len()).field("axes", &self.metric.axes()).finish_non_exhaustive()
    }
}

/// A tag's bit. A tag of 64 or more has none, so no search finds its row.
#[inline(always)]
fn tag_bit(tag: u8) -> u64 {
    1u64.checked_shl(u32::from(tag)).unwrap_or(0)
}

/// A set of tags in one lane. Tags 16 apart share a bit, so the tree may pass a row that the
/// exact test then refuses, but never the reverse.
#[inline(always)]
fn fold_tags(tags: u64) -> u16 {
    let half = tags | tags >> 32;
    (half | half >> 16) as u16
}
