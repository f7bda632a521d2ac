//! A small set that is rewritten often: every row is measured, one row a SIMD lane.

use super::simd::{Floats, Kernel, Lanes};
use super::{Found, Metric, bytes};

/// Rows in a block.
const LANES: usize = 8;

/// One axis of a block. A part that a row leaves unset has a cap of 0 there.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
struct Column {
    values: [f32; LANES],
    caps: [f32; LANES],
}

/// A party's SAPs. Methods panic if a point, a query or `set` is too short for the metric.
#[derive(Clone, Debug)]
pub struct Table {
    metric: Metric,
    len: usize,
    /// For each block, the axes of the narrow parts and then those of the wide ones.
    columns: Vec<Column>,
    /// For each block. NaN in the last block's spare lanes, so that none of them is nearest.
    scales: Vec<Floats>,
    distances: Vec<[f32; LANES]>,
}

impl Table {
    /// An empty table with room for `rows`.
    pub fn with_capacity(metric: &Metric, rows: usize) -> Table {
        let mut table =
            Table { metric: metric.clone(), len: 0, columns: Vec::new(), scales: Vec::new(), distances: Vec::new() };
        table.grow(rows.div_ceil(LANES));
        table
    }

    fn grow(&mut self, blocks: usize) {
        self.columns.resize(blocks * self.metric.axes(), Column::default());
        self.scales.resize(blocks, Floats::default());
        self.distances.resize(blocks, [0.0; LANES]);
    }

    /// Removes every row and keeps the room.
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Bytes held on the heap.
    pub fn memory(&self) -> usize {
        self.metric.memory() + bytes(&self.columns) + bytes(&self.scales) + bytes(&self.distances)
    }

    /// Adds a row. A part that is not `set` adds 0, and the row's sum is multiplied by `scale`.
    /// Allocates only when the table is full.
    pub fn push(&mut self, point: &[f32], set: &[bool], scale: f32) {
        let (block, lane) = (self.len / LANES, self.len % LANES);
        if block == self.scales.len() {
            self.grow(block + 1);
        }
        if lane == 0 {
            self.scales[block] = Floats([f32::NAN; LANES]);
        }
        let mut columns = self.columns[block * self.metric.axes()..].iter_mut();
        for (term, column) in self.metric.narrow.iter().zip(&mut columns) {
            column.values[lane] = point[term.start];
            column.caps[lane] = if set[term.part] { term.cap } else { 0.0 };
        }
        for term in &self.metric.wide {
            for (axis, column) in term.axes().zip(&mut columns) {
                column.values[lane] = point[axis];
                column.caps[lane] = if set[term.part] { term.cap } else { 0.0 };
            }
        }
        self.scales[block].0[lane] = scale;
        self.len += 1;
    }

    /// The distance to each row.
    pub fn distances(&mut self, query: &[f32]) -> &[f32] {
        self.metric.backend.run(Distances { table: self, query });
        &self.distances.as_flattened()[..self.len]
    }

    /// The nearest row. A row whose scale makes its distance NaN is never nearest.
    #[inline]
    pub fn nearest(&self, query: &[f32]) -> Option<Found> {
        self.metric.backend.run(Nearest { table: self, query })
    }

    /// The distances to `N` blocks from `first` on, summed as [`Metric::distance`] sums them.
    #[inline(always)]
    fn measure<L: Lanes, const N: usize>(&self, l: L, first: usize, query: &[f32]) -> [L::F; N] {
        let Metric { narrow, wide, .. } = &self.metric;
        let axes = self.metric.axes();
        let query = &query[..axes];
        let mut blocks: [&[Column]; N] = [&[]; N];
        for (n, block) in blocks.iter_mut().enumerate() {
            *block = &self.columns[(first + n) * axes..][..axes];
        }
        let mut sums;
        if wide.is_empty() {
            sums = sum_narrow(l, blocks, query, |&value| value);
        } else {
            sums = sum_narrow(l, blocks, narrow, |term| query[term.start]);
            let mut column = narrow.len();
            for term in wide {
                for (sum, block) in sums.iter_mut().zip(blocks) {
                    let length = euclidean(l, &block[column..], &query[term.axes()]);
                    *sum = l.add(*sum, length);
                }
                column += term.width;
            }
        }
        for (sum, scales) in sums.iter_mut().zip(&self.scales[first..][..N]) {
            *sum = l.mul(*sum, l.floats(&scales.0));
        }
        sums
    }
}

/// Sums each block's first columns, one for each of `sources`, against the query's `coordinate`.
#[inline(always)]
fn sum_narrow<L: Lanes, T, const N: usize>(
    l: L,
    blocks: [&[Column]; N],
    sources: &[T],
    coordinate: impl Fn(&T) -> f32,
) -> [L::F; N] {
    let mut sums = [[l.splat(0.0); 4]; N];
    let (fours, rest) = sources.as_chunks::<4>();
    let mut columns: [(&[[Column; 4]], &[Column]); N] = [(&[], &[]); N];
    for n in 0..N {
        columns[n] = blocks[n][..sources.len()].as_chunks();
    }
    for (i, four) in fours.iter().enumerate() {
        for (turn, source) in four.iter().enumerate() {
            let value = l.splat(coordinate(source));
            for n in 0..N {
                sums[n][turn] = l.add(sums[n][turn], absolute(l, &columns[n].0[i][turn], value));
            }
        }
    }
    // A constant trip count keeps the sums in registers.
    #[allow(clippy::needless_range_loop)]
    for turn in 0..3 {
        let Some(source) = rest.get(turn) else { break };
        let value = l.splat(coordinate(source));
        for n in 0..N {
            sums[n][turn] = l.add(sums[n][turn], absolute(l, &columns[n].1[turn], value));
        }
    }
    let mut totals = [l.splat(0.0); N];
    for (total, [s0, s1, s2, s3]) in totals.iter_mut().zip(sums) {
        *total = l.add(l.add(s0, s2), l.add(s1, s3));
    }
    totals
}

#[inline(always)]
fn absolute<L: Lanes>(l: L, column: &Column, value: L::F) -> L::F {
    l.min(l.abs(l.sub(value, l.floats(&column.values))), l.floats(&column.caps))
}

#[inline(always)]
fn euclidean<L: Lanes>(l: L, columns: &[Column], position: &[f32]) -> L::F {
    let mut squares = l.splat(0.0);
    for (column, &value) in columns.iter().zip(position) {
        let difference = l.sub(l.splat(value), l.floats(&column.values));
        squares = l.add(squares, l.mul(difference, difference));
    }
    l.min(l.sqrt(squares), l.floats(&columns[0].caps))
}

struct Distances<'a> {
    table: &'a mut Table,
    query: &'a [f32],
}

impl Kernel for Distances<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, l: L) {
        let Distances { table, query } = self;
        let blocks = table.len.div_ceil(LANES);
        for first in (0..blocks / 2).map(|pair| 2 * pair) {
            let [low, high] = table.measure(l, first, query);
            table.distances[first] = l.to_floats(low);
            table.distances[first + 1] = l.to_floats(high);
        }
        if blocks % 2 == 1 {
            let [last] = table.measure(l, blocks - 1, query);
            table.distances[blocks - 1] = l.to_floats(last);
        }
    }
}

struct Nearest<'a> {
    table: &'a Table,
    query: &'a [f32],
}

impl Nearest<'_> {
    #[inline(always)]
    fn among<L: Lanes, const N: usize>(&self, l: L, first: usize) -> Option<Found> {
        let distances: [L::F; N] = self.table.measure(l, first, self.query);
        let mut least = l.splat(f32::INFINITY);
        for block in distances {
            least = l.min(block, least);
        }
        least = l.least(least);
        let mut rows = 0;
        for (n, block) in distances.into_iter().enumerate() {
            rows |= l.equal(block, least) << (n * LANES);
        }
        (rows != 0)
            .then_some(Found { row: (first * LANES) as u32 + rows.trailing_zeros(), distance: l.to_floats(least)[0] })
    }
}

impl Kernel for Nearest<'_> {
    type Output = Option<Found>;

    #[inline(always)]
    fn run<L: Lanes>(self, l: L) -> Option<Found> {
        match self.table.len.div_ceil(LANES) {
            1 => self.among::<L, 1>(l, 0),
            2 => self.among::<L, 2>(l, 0),
            3 => self.among::<L, 3>(l, 0),
            _ => self.table.metric.backend.run(NearestOfMany(self)),
        }
    }
}

/// A kernel of its own, which keeps its loop's registers out of the common case.
struct NearestOfMany<'a>(Nearest<'a>);

impl Kernel for NearestOfMany<'_> {
    type Output = Option<Found>;

    #[inline(always)]
    fn run<L: Lanes>(self, l: L) -> Option<Found> {
        let blocks = self.0.table.len.div_ceil(LANES);
        let mut best: Option<Found> = None;
        for first in (0..blocks).step_by(2) {
            let found = match blocks - first {
                1 => self.0.among::<L, 1>(l, first),
                _ => self.0.among::<L, 2>(l, first),
            };
            if found.is_some_and(|found| best.is_none_or(|best| found.distance < best.distance)) {
                best = found;
            }
        }
        best
    }
}
