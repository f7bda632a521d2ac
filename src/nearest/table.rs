//! A small set that is rewritten often: every row is measured, one row a SIMD lane.

use super::simd::{RowKernel, Rows};
use super::{Found, Metric, bytes};

/// Rows in a block.
const LANES: usize = 16;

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
    scales: Vec<[f32; LANES]>,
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
        self.scales.resize(blocks, [0.0; LANES]);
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

    /// Adds a row. A part that is not `set` adds 0, and the row's sum is multiplied by `|scale|`.
    /// Allocates only when the table is full.
    pub fn push(&mut self, point: &[f32], set: &[bool], scale: f32) {
        let (block, lane) = (self.len / LANES, self.len % LANES);
        if block == self.scales.len() {
            self.grow(block + 1);
        }
        if lane == 0 {
            self.scales[block] = [f32::NAN; LANES];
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
        self.scales[block][lane] = scale.abs();
        self.len += 1;
    }

    /// The distance to each row.
    #[inline]
    pub fn distances(&mut self, query: &[f32]) -> &[f32] {
        match self.metric.wide.is_empty() {
            true => self.metric.backend.run_rows(self.len, &mut Distances::<false> { table: self, query }),
            false => self.metric.backend.run_rows(self.len, &mut Distances::<true> { table: self, query }),
        }
        self.last_distances()
    }

    /// What [`distances`](Self::distances) last returned.
    #[inline]
    pub(crate) fn last_distances(&self) -> &[f32] {
        &self.distances.as_flattened()[..self.len]
    }

    /// The nearest row. A row whose scale makes its distance NaN is never nearest.
    #[inline]
    pub fn nearest(&self, query: &[f32]) -> Option<Found> {
        if (1..=LANES).contains(&self.len) { self.nearest_in(0, query) } else { self.nearest_of_many(query) }
    }

    #[inline(never)]
    fn nearest_of_many(&self, query: &[f32]) -> Option<Found> {
        let by_block = (0..self.len.div_ceil(LANES)).filter_map(|block| self.nearest_in(block, query));
        by_block.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    #[inline(always)]
    fn nearest_in(&self, block: usize, query: &[f32]) -> Option<Found> {
        let (distance, lanes) = match self.metric.wide.is_empty() {
            true => self.metric.backend.run_rows(self.len, &Least::<false> { table: self, block, query }),
            false => self.metric.backend.run_rows(self.len, &Least::<true> { table: self, block, query }),
        };
        (lanes != 0).then(|| Found { row: (block * LANES) as u32 + lanes.trailing_zeros(), distance })
    }

    /// The distances to a block's rows, summed as [`Metric::distance`] sums them. `WIDE` says whether
    /// the metric has a Euclidean part; without one, the kernel needs far fewer registers.
    #[inline(always)]
    fn measure<R: Rows, const WIDE: bool>(&self, r: R, block: usize, query: &[f32]) -> R::F {
        let (Metric { narrow, wide, .. }, axes) = (&self.metric, self.metric.axes());
        let (columns, query) = (&self.columns[block * axes..][..axes], &query[..axes]);
        let mut sum;
        if !WIDE {
            sum = sum_narrow(r, columns, query, |&value| value);
        } else {
            sum = sum_narrow(r, columns, narrow, |term| query[term.start]);
            let mut column = narrow.len();
            for term in wide {
                sum = r.add(sum, euclidean(r, &columns[column..], &query[term.axes()]));
                column += term.width;
            }
        }
        r.mul(sum, r.load(&self.scales[block]))
    }
}

/// Sums the first columns, one for each of `sources`, against the query's `coordinate`.
#[inline(always)]
fn sum_narrow<R: Rows, T>(r: R, columns: &[Column], sources: &[T], coordinate: impl Fn(&T) -> f32) -> R::F {
    let mut sums = [r.splat(0.0); 4];
    let ((fours, rest), columns) = (sources.as_chunks::<4>(), columns[..sources.len()].as_chunks::<4>());
    let mut fours = fours.iter().zip(columns.0);
    // The first four need no adding to zero.
    if let Some((sources, columns)) = fours.next() {
        for turn in 0..4 {
            sums[turn] = absolute(r, &columns[turn], coordinate(&sources[turn]));
        }
    }
    for (sources, columns) in fours {
        for turn in 0..4 {
            sums[turn] = r.add(sums[turn], absolute(r, &columns[turn], coordinate(&sources[turn])));
        }
    }
    // A constant trip count keeps the sums in registers.
    #[allow(clippy::needless_range_loop)]
    for turn in 0..3 {
        let Some(source) = rest.get(turn) else { break };
        sums[turn] = r.add(sums[turn], absolute(r, &columns.1[turn], coordinate(source)));
    }
    r.add(r.add(sums[0], sums[2]), r.add(sums[1], sums[3]))
}

#[inline(always)]
fn absolute<R: Rows>(r: R, column: &Column, value: f32) -> R::F {
    r.capped(r.sub(r.load(&column.values), r.splat(value)), r.load(&column.caps))
}

#[inline(always)]
fn euclidean<R: Rows>(r: R, columns: &[Column], position: &[f32]) -> R::F {
    let mut squares = r.splat(0.0);
    for (column, &value) in columns.iter().zip(position) {
        let difference = r.sub(r.splat(value), r.load(&column.values));
        squares = r.add(squares, r.mul(difference, difference));
    }
    r.capped(r.sqrt(squares), r.load(&columns[0].caps))
}

/// Kernels go by reference. Copying one just after it was made would stall the CPU for longer than it runs.
struct Distances<'a, const WIDE: bool> {
    table: &'a mut Table,
    query: &'a [f32],
}

impl<const WIDE: bool> RowKernel for &mut Distances<'_, WIDE> {
    type Output = ();

    #[inline(always)]
    fn run<R: Rows>(self, r: R) {
        let Distances { table, query } = self;
        for block in 0..table.len.div_ceil(LANES) {
            r.store(table.measure::<R, WIDE>(r, block, query), &mut table.distances[block]);
        }
    }
}

/// One block's least distance, and a bit for each row that has it.
struct Least<'a, const WIDE: bool> {
    table: &'a Table,
    block: usize,
    query: &'a [f32],
}

impl<const WIDE: bool> RowKernel for &Least<'_, WIDE> {
    type Output = (f32, u32);

    #[inline(always)]
    fn run<R: Rows>(self, r: R) -> (f32, u32) {
        r.least(self.table.measure::<R, WIDE>(r, self.block, self.query))
    }
}
