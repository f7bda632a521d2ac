//! One search: a good first guess, then the tree level by level, then the surviving rows.

use super::block::{BOXES, Probe, ROWS};
use super::cursor::Memory;
use super::grid::NOTHING;
use super::sieve::{FEWEST_LEAVES, Sieve};
use super::{Cursor, FAN, Index, fold_tags, tag_bit};
use crate::nearest::Found;
use crate::nearest::simd::{Floats, Kernel, Lanes, Words};

/// Jumps that skip the tree after it has ruled out little, before it gets another chance.
const SCANS: u8 = 15;
/// Leaves that are bounded before any of their rows is measured: one for each lane.
const BATCH: usize = 16;

/// `point` has the metric's length, and some row has a tag in `allowed`.
pub struct Query<'a> {
    pub index: &'a Index,
    pub point: &'a [f32],
    pub allowed: u64,
    pub cursor: &'a mut Cursor,
}

impl Kernel for Query<'_> {
    type Output = Found;

    #[inline(always)]
    fn run<L: Lanes>(self, l: L) -> Found {
        match self.index.metric.wide.is_empty() {
            true => self.answer::<L, false>(l),
            false => self.answer::<L, true>(l),
        }
    }
}

impl Query<'_> {
    #[inline(always)]
    fn answer<L: Lanes, const WIDE: bool>(mut self, l: L) -> Found {
        let moved = self.remember::<L, WIDE>(l);
        if !moved && self.allowed == self.cursor.allowed {
            return self.cursor.answer;
        }
        let step = self.travel(l);
        let Query { index, point, allowed, cursor } = self;
        let grid = &index.grid;
        let mut search = Search::<L, WIDE> {
            index,
            point,
            slots: &cursor.point,
            allowed,
            probe: Probe {
                lanes: l,
                grid,
                point: &cursor.snapped.as_flattened().as_chunks().0[..grid.pairs],
                caps: &grid.caps.as_flattened().as_chunks().0[..grid.pairs],
                allowed: l.splat_word(fold_tags(allowed)),
            },
            best: Found { row: u32::MAX, distance: f32::INFINITY },
            limit: NOTHING - 1,
        };
        search.try_row(cursor.answer.row);
        let jumped = step > u32::from(search.limit) / 2 || search.best.row == u32::MAX;
        if jumped {
            search.dive();
        }
        // The sieve leaves no bounds behind, so it suits only queries that keep jumping.
        let sieve = index.sieve.as_ref().filter(|_| !WIDE && jumped);
        let all = index.len().div_ceil(FAN);
        if let Some(sieve) = sieve
            && cursor.scans > 0
        {
            cursor.scans -= 1;
            search.sift(sieve, &cursor.leaves[..all]);
        } else {
            let count = search.sweep(&mut cursor.levels, &mut cursor.leaves, cursor.travelled);
            match sieve.filter(|_| count >= FEWEST_LEAVES) {
                Some(sieve) => search.sift(sieve, &cursor.leaves[..count]),
                None => search.visit(&cursor.leaves[..count], &mut cursor.levels[0].bounds),
            }
            tighten(l, &mut cursor.levels);
            cursor.scans = 0;
            if sieve.is_some() && count > all / 4 * 3 {
                cursor.scans = SCANS;
                cursor.leaves.iter_mut().zip(0..).for_each(|(leaf, number)| *leaf = number);
            }
        }
        cursor.allowed = allowed;
        cursor.answer = search.best;
        search.best
    }

    /// Copies the query into the cursor's slots, and tells whether it differs from the last.
    #[inline(always)]
    fn remember<L: Lanes, const WIDE: bool>(&mut self, l: L) -> bool {
        let mut moved = false;
        if WIDE {
            for (&value, &slot) in self.point.iter().zip(&self.index.grid.slots) {
                let old = &mut self.cursor.point[slot / 16][slot / 8 % 2].0[slot % 8];
                moved |= *old != value;
                *old = value;
            }
        } else {
            let (whole, rest) = self.point.as_chunks::<8>();
            let mut slots = self.cursor.point.as_flattened_mut().iter_mut();
            let mut same = 0xff;
            for (values, old) in whole.iter().zip(&mut slots) {
                same &= l.equal(l.floats(values), l.floats(&old.0));
                old.0 = *values;
            }
            if let Some(old) = slots.next() {
                let values = l.floats_padded(rest);
                same &= l.equal(values, l.floats(&old.0));
                old.0 = l.to_floats(values);
            }
            moved = same != 0xff;
        }
        moved
    }

    /// Rounds the query, and adds its step from the last one to the path.
    ///
    /// The step is an integer sum of capped differences by axis, which is no less than the grid
    /// distance between the two queries: a Euclidean length is at most the sum of its sides.
    #[inline(always)]
    fn travel<L: Lanes>(&mut self, l: L) -> u32 {
        let (grid, cursor) = (&self.index.grid, &mut *self.cursor);
        // A part has at most one slot in any lane, so the lanes cannot overflow.
        let mut steps = l.splat_word(0);
        let vectors = cursor.point.iter().zip(&mut cursor.snapped).zip(&grid.caps);
        for (vector, (([low, high], old), caps)) in vectors.enumerate() {
            let new = grid.snap(l, vector, [l.floats(&low.0), l.floats(&high.0)]);
            steps = l.wrapping_add(steps, l.min_short(l.abs_diff(new, l.words(old)), l.words(caps)));
            *old = l.to_words(new);
        }
        let step = l.sum_words(steps);
        // The bounds say nothing of rows that were not allowed. The longest step erases them.
        let widened = self.allowed & !cursor.allowed != 0;
        cursor.travelled += u64::from(if widened { u32::from(NOTHING) } else { step });
        step
    }
}

struct Search<'a, L: Lanes, const WIDE: bool> {
    index: &'a Index,
    point: &'a [f32],
    slots: &'a [[Floats; 2]],
    allowed: u64,
    probe: Probe<'a, L>,
    best: Found,
    /// Whatever has a bound above this cannot replace `best`: see `Grid::limit`.
    limit: u16,
}

impl<L: Lanes, const WIDE: bool> Search<'_, L, WIDE> {
    /// [`Metric::distance`](crate::nearest::Metric::distance) to a row.
    #[inline(always)]
    fn exact(&self, row: u32) -> f32 {
        let (l, other) = (self.probe.lanes, self.index.point(row));
        if WIDE {
            return self.index.metric.distance(self.point, other);
        }
        let mut sums = l.splat(0.0);
        let (whole, rest) = other.as_chunks::<8>();
        let mut ours = self.slots.as_flattened().iter().zip(&self.index.grid.exact_caps);
        for (theirs, (ours, caps)) in whole.iter().zip(&mut ours) {
            sums = l.deal(sums, capped_gaps(l, ours, l.floats(theirs), caps));
        }
        if let Some((ours, caps)) = ours.next() {
            sums = l.deal(sums, capped_gaps(l, ours, l.floats_padded(rest), caps));
        }
        l.total(sums)
    }

    #[inline(always)]
    fn try_row(&mut self, row: u32) {
        if row == self.best.row || tag_bit(self.index.tags[row as usize]) & self.allowed == 0 {
            return;
        }
        // A distance is never negative or NaN, so its bits order as it does.
        let rank = |found: Found| u64::from(found.distance.to_bits()) << 32 | u64::from(found.row);
        let best = rank(self.best).min(rank(Found { row, distance: self.exact(row) }));
        self.best = Found { row: best as u32, distance: f32::from_bits((best >> 32) as u32) };
        self.limit = self.index.grid.limit(self.best.distance);
    }

    #[inline(always)]
    fn try_leaf(&mut self, leaf: usize) {
        let bounds = self.probe.bounds::<ROWS, WIDE>(&self.index.leaves, leaf);
        let least = self.probe.lanes.least_word(bounds);
        if least <= self.limit {
            self.try_rows(leaf, bounds, least);
        }
    }

    /// Measures a leaf's rows that are within the limit. The `least` of their `bounds` is.
    #[inline(always)]
    fn try_rows(&mut self, leaf: usize, bounds: L::W, least: u16) {
        let l = self.probe.lanes;
        // The likeliest row goes first, and usually rules the others out.
        let mut lanes = l.at_most(bounds, l.splat_word(least));
        let mut untried = u32::MAX;
        while lanes != 0 {
            let lane = lanes.trailing_zeros();
            self.try_row(self.index.order[leaf * FAN + lane as usize]);
            untried &= !(1 << lane);
            lanes = l.at_most(bounds, l.splat_word(self.limit)) & untried;
        }
    }

    /// Follows the nearest box down to one leaf, for a first guess after a jump.
    #[inline(always)]
    fn dive(&mut self) {
        let l = self.probe.lanes;
        let mut nodes = 0..self.index.levels.last().map_or(0, |top| top.nodes);
        for level in self.index.levels.iter().rev() {
            let mut nearest = u64::MAX;
            for node in nodes {
                let bounds = self.probe.bounds::<BOXES, WIDE>(&level.boxes, node);
                let least = l.least_word(bounds);
                let lane = l.at_most(bounds, l.splat_word(least)).trailing_zeros();
                let child = (node * FAN) as u64 + u64::from(lane);
                nearest = nearest.min(u64::from(least) << 32 | child);
            }
            let child = nearest as u32 as usize;
            nodes = child..child + 1;
        }
        self.try_leaf(nodes.start);
    }

    /// Lists and counts the leaves that the bounds cannot rule out. Going level by level, not
    /// depth first, makes long loops of independent work, and few branches for the CPU to guess.
    #[inline(always)]
    fn sweep(&self, levels: &mut [Memory], leaves: &mut [u32], travelled: u64) -> usize {
        let l = self.probe.lanes;
        let limit = l.splat_word(self.limit);
        let mut count = 0;
        for (height, level) in self.index.levels.iter().enumerate().rev() {
            let (below, rest) = levels.split_at_mut(height);
            let Memory { bounds, stamps, visits, visited } = &mut rest[0];
            let children = below.last_mut().map_or(&mut *leaves, |below| &mut below.visits);
            count = 0;
            for &node in &visits[..*visited] {
                let (memory, stamp) = (&mut bounds[node as usize], &mut stamps[node as usize]);
                // By the triangle inequality, no row has come nearer by more than the query has
                // travelled. This is on the grid and in integers, so nothing is rounded.
                let since = (travelled - *stamp).min(u64::from(NOTHING)) as u16;
                let mut bounds = l.saturating_sub(l.words(&memory.0), l.splat_word(since));
                if l.at_most(bounds, limit) != 0 {
                    let boxes = self.probe.bounds::<BOXES, WIDE>(&level.boxes, node as usize);
                    bounds = l.max_word(bounds, boxes);
                    count += list(&mut children[count..], node * FAN as u32, l.at_most(bounds, limit));
                }
                memory.0 = l.to_words(bounds);
                *stamp = travelled;
            }
            if let Some(below) = below.last_mut() {
                below.visited = count;
            }
        }
        count
    }

    /// Tries each leaf, and remembers how far it is. Bounds come a batch at a time, so that the
    /// likeliest leaf of each can go first.
    #[inline(always)]
    fn visit(&mut self, leaves: &[u32], bounds: &mut [Words]) {
        let l = self.probe.lanes;
        let mut rows = [l.splat_word(0); BATCH];
        for batch in leaves.chunks(BATCH) {
            let mut leasts = [NOTHING; BATCH];
            let mut nearest = u32::MAX;
            for (i, &leaf) in batch.iter().enumerate() {
                rows[i] = self.probe.bounds::<ROWS, WIDE>(&self.index.leaves, leaf as usize);
                leasts[i] = l.least_word(rows[i]);
                bounds[leaf as usize / FAN].0[leaf as usize % FAN] = leasts[i];
                nearest = nearest.min(u32::from(leasts[i]) << 16 | i as u32);
            }
            let mut next = u32::from((nearest >> 16) as u16 <= self.limit) << (nearest & 0xffff);
            let mut untried = u32::MAX;
            while next != 0 {
                let i = next.trailing_zeros() as usize;
                self.try_rows(batch[i] as usize, rows[i], leasts[i]);
                untried &= !(1 << i);
                next = l.at_most(l.words(&leasts), l.splat_word(self.limit)) & untried;
            }
        }
    }

    /// Tries each leaf that gets through the sieve.
    #[inline(always)]
    fn sift(&mut self, sieve: &Sieve, mut leaves: &[u32]) {
        let snapped = self.probe.point.as_flattened();
        let point = sieve.shrink(|axis| snapped[axis]);
        loop {
            let skipped = sieve.skip(self.probe.lanes, &point, leaves, self.limit);
            let [leaf, rest @ ..] = &leaves[skipped..] else {
                return;
            };
            self.try_leaf(*leaf as usize);
            leaves = rest;
        }
    }
}

#[inline(always)]
fn capped_gaps<L: Lanes>(l: L, ours: &Floats, theirs: L::F, caps: &Floats) -> L::F {
    l.min(l.abs(l.sub(l.floats(&ours.0), theirs)), l.floats(&caps.0))
}

/// Raises each visited node's bound to that of its nearest child, usually far beyond its box.
#[inline(always)]
fn tighten<L: Lanes>(l: L, levels: &mut [Memory]) {
    for height in 1..levels.len() {
        let (below, above) = levels.split_at_mut(height);
        let (below, above) = (&below[height - 1], &mut above[0]);
        for &node in &below.visits[..below.visited] {
            let least = l.least_word(l.words(&below.bounds[node as usize].0));
            above.bounds[node as usize / FAN].0[node as usize % FAN] = least;
        }
    }
}

/// For each byte, the positions of its set bits.
static SET_BITS: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (byte, bit) = (entry / 8, entry % 8);
        if byte >> bit & 1 == 1 {
            table[byte][(byte & ((1 << bit) - 1)).count_ones() as usize] = bit as u8;
        }
        entry += 1;
    }
    table
};

/// Writes `first + i` for each of the 16 `bits` that is set, without branching, and counts them.
/// Overwrites up to 16 places.
#[inline(always)]
fn list(out: &mut [u32], first: u32, bits: u32) -> usize {
    let out = &mut out[..FAN];
    let mut count = 0;
    for shift in [0, 8] {
        let byte = (bits >> shift) as u8;
        let numbers = SET_BITS[usize::from(byte)].map(|bit| first + shift + u32::from(bit));
        out[count..count + 8].copy_from_slice(&numbers);
        count += byte.count_ones() as usize;
    }
    count
}
