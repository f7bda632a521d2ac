//! What one agent's searches remember.

use std::sync::Arc;

use super::{FAN, Index};
use crate::nearest::simd::{Floats, Words};
use crate::nearest::{Found, bytes};

/// One agent's search cache for one [`Index`]. It never changes a result.
#[derive(Clone, Debug)]
pub struct Cursor {
    pub(super) identity: Arc<()>,
    /// The last query by slot, as given and on the grid.
    pub(super) point: Vec<[Floats; 2]>,
    pub(super) snapped: Vec<[u16; 16]>,
    /// The last query's tags; 0 before the first.
    pub(super) allowed: u64,
    pub(super) answer: Found,
    /// An upper bound on the length of the path through all queries so far, in steps.
    pub(super) travelled: u64,
    pub(super) levels: Vec<Memory>,
    /// The leaves that a search visits, with room to write a whole node's past the end.
    pub(super) leaves: Vec<u32>,
    /// Jumps left that skip the tree. While there are any, `leaves` lists every leaf.
    pub(super) scans: u8,
}

/// What is known of one level of the tree.
#[derive(Clone, Debug)]
pub(super) struct Memory {
    /// For each child of each node, a lower bound on the grid distance to its allowed rows.
    pub bounds: Vec<Words>,
    /// For each node, `travelled` when its bounds were right.
    pub stamps: Vec<u64>,
    /// The nodes that a search visits, with the same room as `Cursor::leaves`, and their number.
    pub visits: Vec<u32>,
    pub visited: usize,
}

impl Cursor {
    pub(super) fn new(index: &Index) -> Cursor {
        let memory = |nodes: usize| Memory {
            bounds: vec![Words::default(); nodes],
            stamps: vec![0; nodes],
            visits: (0..(nodes + FAN) as u32).collect(),
            visited: nodes,
        };
        Cursor {
            identity: Arc::clone(&index.identity),
            point: vec![Default::default(); index.grid.vectors()],
            snapped: vec![[0; 16]; index.grid.vectors()],
            allowed: 0,
            answer: Found { row: 0, distance: 0.0 },
            travelled: 0,
            scans: 0,
            levels: index.levels.iter().map(|level| memory(level.nodes)).collect(),
            leaves: vec![0; index.len().div_ceil(FAN) + FAN],
        }
    }

    /// Bytes held on the heap.
    pub fn memory(&self) -> usize {
        let level = |level: &Memory| bytes(&level.bounds) + bytes(&level.stamps) + bytes(&level.visits);
        let levels = bytes(&self.levels) + self.levels.iter().map(level).sum::<usize>();
        bytes(&self.point) + bytes(&self.snapped) + bytes(&self.leaves) + levels
    }
}
