//! A large set that never changes.

use super::{Found, Metric};

/// Builds an [`Index`] in slices.
#[derive(Debug)]
pub struct IndexBuilder(Option<Index>);

impl IndexBuilder {
    /// `points` is row major, with one tag below 64 for each row.
    pub fn new(metric: &Metric, points: Vec<f32>, tags: Vec<u8>) -> IndexBuilder {
        let metric = metric.clone();
        IndexBuilder(Some(Index {
            metric,
            points,
            tags,
        }))
    }

    /// Does one slice of the work, and returns the index once, when it is complete.
    pub fn advance(&mut self) -> Option<Index> {
        self.0.take()
    }

    /// Does the rest of the work.
    pub fn finish(mut self) -> Index {
        self.advance()
            .expect("`advance` has already returned the index")
    }
}

/// Observed SAPs.
#[derive(Debug)]
pub struct Index {
    metric: Metric,
    points: Vec<f32>,
    tags: Vec<u8>,
}

/// One agent's search cache. It never changes a result.
#[derive(Clone, Debug)]
pub struct Cursor(());

impl Cursor {
    /// Bytes held on the heap.
    pub fn memory(&self) -> usize {
        0
    }
}

impl Index {
    /// The number of rows.
    pub fn len(&self) -> usize {
        self.tags.len()
    }

    /// Whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Bytes held on the heap.
    pub fn memory(&self) -> usize {
        4 * self.points.capacity() + self.tags.capacity()
    }

    /// A new cursor for this index.
    pub fn cursor(&self) -> Cursor {
        Cursor(())
    }

    /// The nearest row whose tag's bit is in `allowed`.
    pub fn nearest(&self, query: &[f32], allowed: u64, _cursor: &mut Cursor) -> Option<Found> {
        (0..self.len())
            .filter(|&row| allowed >> self.tags[row] & 1 == 1)
            .map(|row| Found {
                row: row as u32,
                distance: self
                    .metric
                    .distance(query, &self.points[row * self.metric.axes()..]),
            })
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}
