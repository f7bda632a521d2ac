//! Building an index, a slice at a time.

use std::fmt;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use super::block::{self, BOXES, ROWS};
use super::grid::{Grid, Span};
use super::pace::Pace;
use super::sieve::Sieve;
use super::{FAN, Index, Level, fold_tags, order, tag_bit};
use crate::nearest::Metric;
use crate::nearest::simd::{Floats, Kernel, Lanes, Words};

/// The most nodes in the top level. A search looks at them all, which is quicker than one more
/// level above so few.
const TOP: usize = 8;

/// Builds an [`Index`] in slices, so that a game can spread the work over frames.
pub struct IndexBuilder {
    /// `None` once the index has been handed over.
    work: Option<Pin<Box<dyn Future<Output = Index> + Send + Sync>>>,
}

impl IndexBuilder {
    /// Takes the rows and does no work on them yet. `points` is row major, and there is one tag
    /// below 64 for each row.
    ///
    /// # Panics
    /// If the lengths of `points` and `tags` disagree, or there are 2^31 rows or more.
    pub fn new(metric: &Metric, points: Vec<f32>, tags: Vec<u8>) -> IndexBuilder {
        assert!(
            tags.len().checked_mul(metric.axes()) == Some(points.len()),
            "{} coordinates are not {} rows of {} axes",
            points.len(),
            tags.len(),
            metric.axes()
        );
        assert!(i32::try_from(tags.len()).is_ok(), "too many rows");
        IndexBuilder { work: Some(Box::pin(build(metric.clone(), points, tags))) }
    }

    /// Does one slice of the work, some tens of microseconds. Returns the index once, when it is
    /// complete. The number of slices depends on the rows and the metric, not on the CPU.
    pub fn advance(&mut self) -> Option<Index> {
        let mut context = Context::from_waker(Waker::noop());
        let Poll::Ready(index) = self.work.as_mut()?.as_mut().poll(&mut context) else {
            return None;
        };
        self.work = None;
        Some(index)
    }

    /// Does the rest of the work.
    ///
    /// # Panics
    /// If [`advance`](Self::advance) has already returned the index.
    pub fn finish(mut self) -> Index {
        assert!(self.work.is_some(), "the index has been handed over");
        loop {
            if let Some(index) = self.advance() {
                return index;
            }
        }
    }
}

impl fmt::Debug for IndexBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IndexBuilder").finish_non_exhaustive()
    }
}

/// Every large vector is reserved whole and filled in slices, and none is scratch: growing,
/// zeroing or freeing one would take time in proportion to the rows.
async fn build(metric: Metric, points: Vec<f32>, tags: Vec<u8>) -> Index {
    let pace = &mut Pace::default();
    let axes = metric.axes();
    let mut spans = vec![Span::EMPTY; axes];
    let mut present = 0;
    let mut order = Vec::with_capacity(tags.len());
    for (row, &tag) in tags.iter().enumerate() {
        pace.spend(8 + 2 * axes).await;
        for (span, &value) in spans.iter_mut().zip(&points[row * axes..]) {
            span.include(value);
        }
        present |= tag_bit(tag);
        order.push(row as u32);
    }
    let mut index = Index {
        grid: Grid::new(&metric, &spans),
        metric,
        points,
        tags,
        present,
        order: Vec::new(),
        leaves: Vec::new(),
        sieve: None,
        levels: Vec::new(),
        identity: Arc::new(()),
    };
    order::arrange(&index, &mut order, pace).await;
    index.leaves = leaves(&index, &order, pace).await;
    index.order = order;
    index.sieve = Sieve::new(&index.grid, index.len().div_ceil(FAN));
    if let Some(sieve) = &mut index.sieve {
        for leaf in index.leaves.chunks(block::size(&index.grid, ROWS)) {
            pace.spend(FAN * (20 + 3 * axes)).await;
            sieve.push(leaf);
        }
    }

    let mut level = enclose(&index.grid, &index.leaves, ROWS, pace).await;
    while level.nodes > TOP {
        let above = enclose(&index.grid, &level.boxes, BOXES, pace).await;
        index.levels.push(std::mem::replace(&mut level, above));
    }
    index.levels.push(level);
    index
}

async fn leaves(index: &Index, order: &[u32], pace: &mut Pace) -> Vec<Words> {
    let size = block::size(&index.grid, ROWS);
    let mut blocks = Vec::with_capacity(order.len().div_ceil(FAN) * size);
    let mut slots = vec![[Floats::default(); 2]; index.grid.vectors()];
    for rows in order.chunks(FAN) {
        pace.spend(FAN * (150 + 6 * size)).await;
        let start = blocks.len();
        blocks.resize(start + size, Words::default());
        let (block, slots) = (&mut blocks[start..], &mut slots[..]);
        index.metric.backend.run(FillLeaf { index, rows, block, slots });
    }
    blocks
}

struct FillLeaf<'a> {
    index: &'a Index,
    rows: &'a [u32],
    block: &'a mut [Words],
    slots: &'a mut [[Floats; 2]],
}

impl Kernel for FillLeaf<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, l: L) {
        let FillLeaf { index, rows, block, slots } = self;
        for (member, &row) in rows.iter().enumerate() {
            block[0].0[member] = fold_tags(tag_bit(index.tags[row as usize]));
        }
        // Spare lanes have no tag. They repeat a row, so that they do not widen the leaf's box.
        for (member, &row) in rows.iter().cycle().take(FAN).enumerate() {
            for (&value, &slot) in index.point(row).iter().zip(&index.grid.slots) {
                slots[slot / 16][slot / 8 % 2].0[slot % 8] = value;
            }
            for (vector, [low, high]) in slots.iter().enumerate() {
                let snapped = index.grid.snap(l, vector, [l.floats(&low.0), l.floats(&high.0)]);
                for (slot, value) in (16 * vector..2 * index.grid.pairs).zip(l.to_words(snapped)) {
                    let (entry, lane) = block::place(ROWS, member, slot);
                    block[entry].0[lane] = value;
                }
            }
        }
    }
}

/// The level that has a box around each of `children`, which are blocks of `kind`.
async fn enclose(grid: &Grid, children: &[Words], kind: usize, pace: &mut Pace) -> Level {
    let (size, child_size) = (block::size(grid, BOXES), block::size(grid, kind));
    let nodes = children.len().div_ceil(FAN * child_size);
    let mut boxes = Vec::with_capacity(nodes * size);
    for family in children.chunks(FAN * child_size) {
        let start = boxes.len();
        boxes.resize(start + size, Words::default());
        let node = &mut boxes[start..];
        for (member, child) in family.chunks(child_size).enumerate() {
            node[0].0[member] = child[0].0.iter().fold(0, |all, tags| all | tags);
        }
        for (member, child) in family.chunks(child_size).cycle().take(FAN).enumerate() {
            pace.spend(FAN * size).await;
            for slot in 0..2 * grid.pairs {
                let (mut low, mut high) = (u16::MAX, 0);
                for grandchild in 0..FAN {
                    let (entry, lane) = block::place(kind, grandchild, slot);
                    low = low.min(child[entry].0[lane]);
                    high = high.max(child[entry + kind - 1].0[lane]);
                }
                let (entry, lane) = block::place(BOXES, member, slot);
                node[entry].0[lane] = low;
                node[entry + 1].0[lane] = high;
            }
        }
    }
    Level { nodes, boxes }
}
