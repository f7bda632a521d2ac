//! A small set that is rewritten often: every row is measured, one row a SIMD lane.

use super::last_query::LastQuery;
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

/// Sixteen rows.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
struct Block {
    /// NaN in the last block's spare lanes, so that none of them is nearest.
    scales: [f32; LANES],
    /// NaN for a row that is not legal, and 0 for the rest.
    bars: [f32; LANES],
    /// The axes of the narrow parts, and then those of the wide ones.
    columns: Vec<Column>,
}

/// A party's SAPs. Methods panic if a point, a query or `set` is too short for the metric.
#[derive(Clone, Debug)]
pub struct Table {
    metric: Metric,
    len: usize,
    blocks: Vec<Block>,
    distances: Vec<[f32; LANES]>,
    /// By row.
    needs: Vec<u64>,
    /// What the blocks' bars were set for.
    legal: u64,
    last_query: LastQuery,
    /// The answer to that query, until the rows or `legal` change.
    last_answer: Option<Option<u32>>,
}

impl Table {
    /// An empty table with room for `rows`.
    pub fn with_capacity(metric: &Metric, rows: usize) -> Table {
        let blocks = rows.div_ceil(LANES);
        let mut table = Table {
            metric: metric.clone(),
            len: 0,
            blocks: Vec::with_capacity(blocks),
            distances: Vec::with_capacity(blocks),
            needs: Vec::new(),
            legal: u64::MAX,
            last_query: LastQuery::new(metric.axes()),
            last_answer: None,
        };
        table.grow(blocks);
        table
    }

    fn grow(&mut self, blocks: usize) {
        let columns = vec![Column::default(); self.metric.axes()];
        self.blocks.resize(blocks, Block { scales: [0.0; LANES], bars: [0.0; LANES], columns });
        self.distances.resize(blocks, [0.0; LANES]);
        self.needs.resize(blocks * LANES, 0);
    }

    /// Removes every row and keeps the room.
    pub fn clear(&mut self) {
        self.len = 0;
        self.last_answer = None;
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
        let columns: usize = self.blocks.iter().map(|block| bytes(&block.columns)).sum();
        let rows = columns + bytes(&self.blocks) + bytes(&self.distances) + bytes(&self.needs);
        self.metric.memory() + rows + self.last_query.memory()
    }

    /// Adds a row. A part that is not `set` adds 0, and the row's sum is multiplied by `|scale|`.
    /// Allocates only when the table is full.
    pub fn push(&mut self, point: &[f32], set: &[bool], scale: f32) {
        let (block, lane) = (self.len / LANES, self.len % LANES);
        if block == self.blocks.len() {
            self.grow(block + 1);
        }
        if lane == 0 {
            self.blocks[block].scales = [f32::NAN; LANES];
        }
        let mut columns = self.blocks[block].columns.iter_mut();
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
        self.blocks[block].scales[lane] = scale.abs();
        self.len += 1;
        self.require(0);
    }

    /// Makes the last row legal only for a search whose `legal` has all the bits of `needs`.
    ///
    /// # Panics
    /// If there is no row.
    pub fn require(&mut self, needs: u64) {
        let row = self.len.checked_sub(1).expect("the table has no row");
        self.needs[row] = needs;
        self.blocks[row / LANES].bars[row % LANES] = bar(needs, self.legal);
        self.last_answer = None;
    }

    /// What each row [requires](Self::require).
    #[inline]
    pub(crate) fn needs(&self) -> &[u64] {
        &self.needs[..self.len]
    }

    /// The distance to each row.
    #[inline]
    pub fn distances(&mut self, query: &[f32]) -> &[f32] {
        self.nearest_legal(query, self.legal);
        self.last_distances()
    }

    /// The [`nearest`](Self::nearest) of the rows that [require](Self::require) nothing beyond
    /// `legal`. This is the scan that a pilot decides by.
    #[inline]
    pub fn nearest_legal(&mut self, query: &[f32], legal: u64) -> Option<u32> {
        if legal != self.legal {
            self.set_legal(legal);
        }
        let is_repeat = self.last_query.replace(&query[..self.metric.axes()]);
        if is_repeat && let Some(answer) = self.last_answer {
            return answer;
        }
        let answer = match self.len {
            1..=LANES => found(0, self.scan(0, query)).map(|found| found.row),
            _ => self.nearest_legal_of_many(query),
        };
        *self.last_answer.insert(answer)
    }

    #[inline(never)]
    fn set_legal(&mut self, legal: u64) {
        for (block, needs) in self.blocks.iter_mut().zip(self.needs.as_chunks::<LANES>().0) {
            block.bars = needs.map(|needs| bar(needs, legal));
        }
        self.legal = legal;
        self.last_answer = None;
    }

    #[inline(never)]
    fn nearest_legal_of_many(&mut self, query: &[f32]) -> Option<u32> {
        let by_block = (0..self.len.div_ceil(LANES)).filter_map(|block| found(block, self.scan(block, query)));
        Some(by_block.min_by(|a, b| a.distance.total_cmp(&b.distance))?.row)
    }

    #[inline(always)]
    fn scan(&mut self, block: usize, query: &[f32]) -> (f32, u32) {
        let (metric, block, distances) = (&self.metric, &self.blocks[block], &mut self.distances[block]);
        match metric.wide.is_empty() {
            true => metric.backend.run_rows(self.len, &mut Scan::<false> { metric, block, query, distances }),
            false => metric.backend.run_rows(self.len, &mut Scan::<true> { metric, block, query, distances }),
        }
    }

    /// Each row's distance in the last call of `distances` or `nearest_legal`.
    #[inline]
    pub(crate) fn last_distances(&self) -> &[f32] {
        &self.distances.as_flattened()[..self.len]
    }

    /// What the last scan found, if it was of these rows and for this `legal`.
    #[inline]
    pub(crate) fn last_nearest(&self, legal: u64) -> Option<usize> {
        self.last_answer.flatten().filter(|_| legal == self.legal).map(|row| row as usize)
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
    fn nearest_in(&self, number: usize, query: &[f32]) -> Option<Found> {
        let (metric, block) = (&self.metric, &self.blocks[number]);
        let least = match metric.wide.is_empty() {
            true => metric.backend.run_rows(self.len, &Least::<false> { metric, block, query }),
            false => metric.backend.run_rows(self.len, &Least::<true> { metric, block, query }),
        };
        found(number, least)
    }
}

impl Block {
    /// The distances to the rows, summed as [`Metric::distance`] sums them. `WIDE` says whether
    /// the metric has a Euclidean part; without one, the kernel needs far fewer registers.
    #[inline(always)]
    fn measure<R: Rows, const WIDE: bool>(&self, r: R, metric: &Metric, query: &[f32]) -> R::F {
        let (Metric { narrow, wide, .. }, columns) = (metric, &self.columns);
        let query = &query[..columns.len()];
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
        r.mul(sum, r.load(&self.scales))
    }
}

#[inline(always)]
fn bar(needs: u64, legal: u64) -> f32 {
    if needs & !legal == 0 { 0.0 } else { f32::NAN }
}

/// The first of a block's rows that have its least distance.
#[inline(always)]
fn found(block: usize, (distance, lanes): (f32, u32)) -> Option<Found> {
    (lanes != 0).then(|| Found { row: (block * LANES) as u32 + lanes.trailing_zeros(), distance })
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
    r.capped(r.sub(r.splat(value), r.load(&column.values)), r.load(&column.caps))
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

/// Stores one block's distances, and is then as [`Least`] for its legal rows.
///
/// Kernels go by reference. Copying one just after it was made would stall the CPU for longer than it runs.
struct Scan<'a, const WIDE: bool> {
    metric: &'a Metric,
    block: &'a Block,
    query: &'a [f32],
    distances: &'a mut [f32; LANES],
}

impl<const WIDE: bool> RowKernel for &mut Scan<'_, WIDE> {
    type Output = (f32, u32);

    #[inline(always)]
    fn run<R: Rows>(self, r: R) -> (f32, u32) {
        let distances = self.block.measure::<R, WIDE>(r, self.metric, self.query);
        let bars = r.load(&self.block.bars);
        r.store(distances, self.distances);
        r.least(r.add(distances, bars))
    }
}

/// One block's least distance, and a bit for each row that has it.
struct Least<'a, const WIDE: bool> {
    metric: &'a Metric,
    block: &'a Block,
    query: &'a [f32],
}

impl<const WIDE: bool> RowKernel for &Least<'_, WIDE> {
    type Output = (f32, u32);

    #[inline(always)]
    fn run<R: Rows>(self, r: R) -> (f32, u32) {
        r.least(self.block.measure::<R, WIDE>(r, self.metric, self.query))
    }
}
