//! A small set that is rewritten often.

use super::{Found, Metric};

/// A party's SAPs.
#[derive(Clone, Debug)]
pub struct Table {
    metric: Metric,
    points: Vec<f32>,
    set: Vec<bool>,
    scales: Vec<f32>,
    distances: Vec<f32>,
}

impl Table {
    /// An empty table with room for `rows`.
    pub fn with_capacity(metric: &Metric, rows: usize) -> Table {
        Table {
            metric: metric.clone(),
            points: Vec::with_capacity(rows * metric.axes()),
            set: Vec::with_capacity(rows * metric.parts().len()),
            scales: Vec::with_capacity(rows),
            distances: Vec::with_capacity(rows),
        }
    }

    /// Removes every row and keeps the room.
    pub fn clear(&mut self) {
        self.points.clear();
        self.set.clear();
        self.scales.clear();
        self.distances.clear();
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.scales.len()
    }

    /// Whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Bytes held on the heap.
    pub fn memory(&self) -> usize {
        4 * (self.points.capacity() + 2 * self.scales.capacity()) + self.set.capacity()
    }

    /// Adds a row. A part that is not `set` adds 0, and the row's sum is multiplied by `scale`.
    pub fn push(&mut self, point: &[f32], set: &[bool], scale: f32) {
        self.points.extend(&point[..self.metric.axes()]);
        self.set.extend(&set[..self.metric.parts().len()]);
        self.scales.push(scale);
        self.distances.push(0.0);
    }

    fn distance(&self, row: usize, query: &[f32]) -> f32 {
        let point = &self.points[row * self.metric.axes()..];
        let set = &self.set[row * self.metric.parts().len()..];
        let term = |part: usize| match set[part] {
            true => self.metric.part_distance(part, query, point),
            false => 0.0,
        };
        self.metric.sum(term) * self.scales[row]
    }

    /// The distance to each row.
    pub fn distances(&mut self, query: &[f32]) -> &[f32] {
        for row in 0..self.len() {
            self.distances[row] = self.distance(row, query);
        }
        &self.distances
    }

    /// The nearest row.
    pub fn nearest(&self, query: &[f32]) -> Option<Found> {
        (0..self.len())
            .map(|row| Found {
                row: row as u32,
                distance: self.distance(row, query),
            })
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}
