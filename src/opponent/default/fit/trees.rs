//! Grows a tree from examples of doing a thing and of not doing it.
//!
//! A test is drawn in proportion to how well it explains them, and its threshold from anywhere in the gap between the
//! examples. The grown tree is then cut back to what the evidence pays for.

use std::ops::Range;

use crate::opponent::default::signal::NONE;
use crate::opponent::default::slices::Meter;
use crate::opponent::default::tree::{Node, Test, Tree};
use crate::portable::{Dice, exp, ln};

const BINS: usize = 128;
const DEPTH: usize = 6;
const MOST_NODES: usize = 63;

/// Before any evidence: that a leaf is "never", which is as likely as "always", and that a node has a test.
const CERTAIN: f32 = 0.3;
const BRANCHING: f32 = 0.4;
/// The logarithm of 1 − 2 × `CERTAIN`.
const LOG_BY_DICE: f32 = -0.916_290_7;

/// What a signal's plausibility gains below a test of itself. The two make a range, such as a delay after a trigger.
const TESTED_AGAIN: f32 = 30.0;

/// The values of one signal, in bins that hold about as many rows each.
struct Column {
    /// By row.
    bins: Vec<u8>,
    /// By bin.
    least: Vec<f32>,
    greatest: Vec<f32>,
    is_category: bool,
}

/// Every signal at each of a group's decisions.
pub(in crate::opponent::default) struct SignalTable {
    columns: Vec<Column>,
    /// By number: the logarithm of its factorial.
    log_factorials: Vec<f64>,
}

#[derive(Clone, Copy)]
pub(in crate::opponent::default) struct Example {
    pub row: u32,
    pub is_done: bool,
    /// How many decisions it stands for.
    pub weight: f32,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    done: u32,
    not_done: u32,
}

impl Counts {
    fn is_empty(self) -> bool {
        self.done + self.not_done == 0
    }

    fn less(self, other: Self) -> Self {
        Self { done: self.done - other.done, not_done: self.not_done - other.not_done }
    }
}

/// A test that passes the bins up to `last`, or for a category that bin alone. The next in use is `next`.
#[derive(Clone, Copy)]
struct Split {
    signal: usize,
    last: usize,
    next: usize,
    /// The evidence of the two sides as leaves.
    log_evidence: f32,
}

struct Grown {
    examples: Range<usize>,
    depth: usize,
    /// The signal that the node above it tests.
    tested: Option<usize>,
    /// With the first child's index, and the log of the prior chance of such a test.
    branch: Option<(Test, usize, f32)>,
    log_evidence: f32,
}

impl Column {
    fn new(values: &[f32], is_category: bool) -> Self {
        // Sorting whole numbers compiles one sort, which the rest of the library shares.
        let key = |value: f32| if value < 0.0 { !value.to_bits() } else { (value + 0.0).to_bits() | 1 << 31 };
        let mut order: Vec<u64> = (0..).zip(values).map(|(row, &value)| u64::from(key(value)) << 32 | row).collect();
        order.sort_unstable();
        let distinct = 1 + order.windows(2).filter(|pair| pair[0] >> 32 != pair[1] >> 32).count();
        let rows_a_bin = if distinct <= BINS { 1 } else { values.len().div_ceil(BINS - 2) };
        let mut column = Self { bins: vec![0; values.len()], least: Vec::new(), greatest: Vec::new(), is_category };
        let mut filled = rows_a_bin;
        for row in order.into_iter().map(|entry| entry as u32 as usize) {
            let value = values[row];
            if column.greatest.last() != Some(&value) && (filled >= rows_a_bin || value == NONE) {
                column.least.push(value);
                column.greatest.push(value);
                filled = 0;
            }
            let bin = column.greatest.len() - 1;
            column.greatest[bin] = value;
            column.bins[row] = bin as u8;
            filled += 1;
        }
        column
    }

    fn passes(&self, split: Split, row: u32) -> bool {
        let bin = usize::from(self.bins[row as usize]);
        if self.is_category { bin == split.last } else { bin <= split.last }
    }

    fn test(&self, split: Split, dice: Option<&mut Dice>) -> Test {
        let below = self.greatest[split.last];
        let value = match self.is_category {
            true => below,
            false if self.least[split.next] == NONE => NONE,
            false => {
                let above = self.least[split.next];
                (below + (above - below) * dice.map_or(0.5, Dice::fraction)).max(below.next_up()).min(above)
            }
        };
        Test { signal: split.signal as u16, value, is_equality: self.is_category }
    }
}

impl SignalTable {
    /// `rows` holds each decision's signals.
    pub async fn new(rows: &[&[f32]], categories: &[bool], meter: &mut Meter) -> Self {
        let mut columns = Vec::new();
        for (signal, &is_category) in categories.iter().enumerate() {
            let values: Vec<f32> = rows.iter().map(|row| row[signal]).collect();
            columns.push(Column::new(&values, is_category));
            meter.spend(30 * rows.len()).await;
        }
        let mut log_factorials = vec![0.0];
        for number in 1..=rows.len() + 1 {
            log_factorials.push(log_factorials[number - 1] + f64::from(ln(number as f32)));
        }
        Self { columns, log_factorials }
    }

    /// The log of the chance of these outcomes at one leaf. The chance in a leaf with dice could be anything alike, so
    /// a rare deed is better explained by an occasion than by a tiny chance at every step.
    #[inline]
    fn log_evidence(&self, Counts { done, not_done }: Counts) -> f32 {
        let factorial = |count: u32| self.log_factorials[count as usize];
        let by_dice = LOG_BY_DICE + (factorial(done) + factorial(not_done) - factorial(done + not_done + 1)) as f32;
        if done == 0 || not_done == 0 { ln(CERTAIN + exp(by_dice)) } else { by_dice }
    }

    /// `plausibility` is by signal, in relative terms; a signal with none is never tested. Also returns the log of
    /// the evidence for the tree.
    pub async fn grow(
        &self,
        mut examples: Vec<Example>,
        plausibility: &[f32],
        mut dice: Option<&mut Dice>,
        meter: &mut Meter,
    ) -> (Tree, f32) {
        let mut nodes =
            vec![Grown { examples: 0..examples.len(), depth: 0, tested: None, branch: None, log_evidence: 0.0 }];
        let mut index = 0;
        while let Some(Grown { examples: range, depth, tested, .. }) = nodes.get(index) {
            let range = range.clone();
            let depth = *depth;
            let tested = *tested;
            let here = &mut examples[range.clone()];
            let counts = count(here);
            nodes[index].log_evidence = self.log_evidence(counts);
            let can_grow = counts.done > 0 && counts.not_done > 0 && depth < DEPTH && nodes.len() + 2 <= MOST_NODES;
            if can_grow
                && let Some((split, log_prior)) =
                    self.draw_split(here, plausibility, tested, dice.as_deref_mut(), meter).await
            {
                let column = &self.columns[split.signal];
                let middle = range.start + partition(here, |example| column.passes(split, example.row));
                nodes[index].branch = Some((column.test(split, dice.as_deref_mut()), nodes.len(), log_prior));
                for examples in [range.start..middle, middle..range.end] {
                    nodes.push(Grown {
                        examples,
                        depth: depth + 1,
                        tested: Some(split.signal),
                        branch: None,
                        log_evidence: 0.0,
                    });
                }
            }
            index += 1;
        }
        prune(&mut nodes, dice.as_deref_mut());
        let mut tree = Vec::new();
        let mut kept = vec![0];
        while let Some(node) = kept.get(tree.len()).map(|&index| &nodes[index]) {
            tree.push(match node.branch {
                Some((test, first, _)) => {
                    kept.extend([first, first + 1]);
                    Node::Branch { test, next: kept.len() as u16 - 2 }
                }
                None => Node::Chance(leaf_chance(&examples[node.examples.clone()], dice.as_deref_mut())),
            });
        }
        (Tree(tree), nodes[0].log_evidence)
    }

    /// Also returns the log of the prior chance of all the tests that would do as well.
    async fn draw_split(
        &self,
        examples: &[Example],
        plausibility: &[f32],
        tested: Option<usize>,
        mut dice: Option<&mut Dice>,
        meter: &mut Meter,
    ) -> Option<(Split, f32)> {
        let all = count(examples);
        let mut draw = Draw::default();
        let mut total_plausibility = 0.0;
        for (signal, column) in self.columns.iter().enumerate() {
            if plausibility[signal] == 0.0 || column.least.len() < 2 {
                continue;
            }
            let mut counts = [Counts::default(); BINS + 1];
            for example in examples {
                let bin = &mut counts[usize::from(column.bins[example.row as usize])];
                bin.done += u32::from(example.is_done);
                bin.not_done += u32::from(!example.is_done);
            }
            meter.spend(2 * examples.len() + 20 * column.least.len()).await;
            let used = (0..column.least.len()).filter(|&bin| !counts[bin].is_empty());
            let (Some(first), Some(end)) = (used.clone().next(), used.clone().next_back()) else { continue };
            if first == end {
                continue;
            }
            let plausibility = plausibility[signal] + if tested == Some(signal) { TESTED_AGAIN } else { 0.0 };
            total_plausibility += plausibility;
            let ways = if column.is_category { used.clone().count() } else { end - first };
            let log_share = ln(plausibility / ways as f32);
            let mut passed = Counts::default();
            for (last, next) in used.clone().zip(used.skip(1).chain(column.is_category.then_some(end))) {
                let before = if column.is_category { Counts::default() } else { passed };
                passed =
                    Counts { done: before.done + counts[last].done, not_done: before.not_done + counts[last].not_done };
                let log_evidence = self.log_evidence(passed) + self.log_evidence(all.less(passed));
                let log_gap = if column.is_category || next == last + 1 { 0.0 } else { ln((next - last) as f32) };
                draw.offer(
                    Split { signal, last, next, log_evidence },
                    log_evidence + log_share + log_gap,
                    dice.as_deref_mut(),
                );
            }
        }
        let split = draw.chosen?;
        let log_prior = draw.best + ln(draw.total) - ln(total_plausibility) - split.log_evidence;
        Some((split, log_prior.min(0.0)))
    }
}

/// Picks one of many splits in proportion to its weight, or without dice the heaviest.
#[derive(Default)]
struct Draw {
    chosen: Option<Split>,
    /// The greatest log weight so far, and the sum of all weights over that one.
    best: f32,
    total: f32,
}

impl Draw {
    #[inline]
    fn offer(&mut self, split: Split, log_weight: f32, dice: Option<&mut Dice>) {
        let is_best = self.chosen.is_none() || log_weight > self.best;
        if is_best {
            self.total *= exp(self.best - log_weight);
            self.best = log_weight;
        } else if log_weight < self.best - 12.0 {
            return;
        }
        let weight = exp(log_weight - self.best);
        self.total += weight;
        if dice.map_or(is_best, |dice| dice.fraction() * self.total < weight) {
            self.chosen = Some(split);
        }
    }
}

/// Keeps each test with the chance that the evidence gives it.
fn prune(nodes: &mut [Grown], mut dice: Option<&mut Dice>) {
    for index in (0..nodes.len()).rev() {
        let Some((_, first, log_prior)) = nodes[index].branch else { continue };
        let as_leaf = ln(1.0 - BRANCHING) + nodes[index].log_evidence;
        let as_branch = ln(BRANCHING) + log_prior + nodes[first].log_evidence + nodes[first + 1].log_evidence;
        let chance = 1.0 / (1.0 + exp(as_leaf - as_branch));
        nodes[index].log_evidence = as_leaf.max(as_branch) - ln(chance.max(1.0 - chance));
        if !dice.as_deref_mut().map_or(chance >= 0.5, |dice| dice.chance(chance)) {
            nodes[index].branch = None;
        }
    }
}

fn leaf_chance(examples: &[Example], dice: Option<&mut Dice>) -> f32 {
    let Counts { done, not_done } = count(examples);
    let weight = |is_done| -> f32 { examples.iter().filter(|one| one.is_done == is_done).map(|one| one.weight).sum() };
    let share = if done == 0 { 0.0 } else { weight(true) / (weight(true) + weight(false)) };
    let Some(dice) = dice else { return share };
    if done == 0 || not_done == 0 {
        let by_dice = (1.0 - 2.0 * CERTAIN) / (std::f32::consts::PI * examples.len() as f32 + 1.0).sqrt();
        if examples.is_empty() || dice.chance(CERTAIN / (CERTAIN + by_dice)) {
            return share;
        }
        let exception = 0.5 * dice.gamma(1) / (weight(done > 0) + 1.0);
        return if done == 0 { exception.min(0.5) } else { 1.0 - exception.min(0.5) };
    }
    let more = weight(true) * dice.gamma(done) / done as f32;
    more / (more + weight(false) * dice.gamma(not_done) / not_done as f32)
}

fn count(examples: &[Example]) -> Counts {
    let done = examples.iter().filter(|example| example.is_done).count() as u32;
    Counts { done, not_done: examples.len() as u32 - done }
}

/// Moves those that pass to the front, and returns how many they are.
fn partition(examples: &mut [Example], passes: impl Fn(&Example) -> bool) -> usize {
    let mut passed = 0;
    for index in 0..examples.len() {
        if passes(&examples[index]) {
            examples.swap(passed, index);
            passed += 1;
        }
    }
    passed
}
