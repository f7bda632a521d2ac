//! Puts rows in an order where each aligned run of 16, 256, 4,096... lies close together.

use super::pace::Pace;
use super::{FAN, Index};

/// Rows looked at to choose a split.
const SAMPLE: usize = 64;
/// Times that a split is turned to fit the two halves that it makes.
const TURNS: usize = 2;
/// With fewer, queries jump more, and a first guess is better among boxes that do not overlap.
const FEWEST_AXES_TO_TURN: usize = 8;
/// Rows handled between two chances to end a slice.
const BATCH: usize = 128;
/// The most coordinates that stay in the cache.
const CACHED: usize = 1 << 20;

/// Splits the rows again and again, but only between whole subtrees. A split may face any way,
/// which leaves a search fewer boxes to open than a k-d tree's splits along one axis.
pub async fn arrange(index: &Index, order: &mut [u32], pace: &mut Pace) {
    // Units of work to find how far one row lies along a direction.
    let read = index.metric.axes() / 2 + if index.points.len() <= CACHED { 15 } else { 60 };
    let turns = if index.metric.axes() < FEWEST_AXES_TO_TURN { 0 } else { TURNS };
    let mut direction = vec![0.0; index.metric.axes()];
    let mut pending = vec![order];
    while let Some(rows) = pending.pop() {
        if rows.len() <= FAN {
            continue;
        }
        let mut subtree = FAN;
        while subtree * FAN < rows.len() {
            subtree *= FAN;
        }
        let middle = rows.len().div_ceil(subtree) / 2 * subtree;
        let mut sample = [0; SAMPLE];
        let sample = &mut sample[..rows.len().min(SAMPLE)];
        let count = sample.len();
        sample.iter_mut().enumerate().for_each(|(i, row)| *row = rows[i * rows.len() / count]);

        pace.spend(count * (3 * read + index.metric.axes())).await;
        face_widest_axis(index, sample, &mut direction);
        let below = (count * middle / rows.len()).max(1);
        for _ in 0..turns {
            select(sample, below, |row| rank(index, row, &direction), read, pace).await;
            pace.spend(count * read).await;
            face_means(index, sample.split_at(below), &mut direction);
        }
        select(rows, middle, |row| rank(index, row, &direction), read, pace).await;
        let (low, high) = rows.split_at_mut(middle);
        pending.extend([high, low]);
    }
}

/// Sorts rows along a direction. Equal ones go by row number, which keeps the frames of one fight together.
fn rank(index: &Index, row: u32, direction: &[f32]) -> u64 {
    let (point, direction) = (index.point(row).as_chunks::<4>(), direction.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (values, weights) in point.0.iter().zip(direction.0) {
        sums = std::array::from_fn(|lane| sums[lane] + values[lane] * weights[lane]);
    }
    let rest: f32 = point.1.iter().zip(direction.1).map(|(value, weight)| value * weight).sum();
    let along = (sums[0] + sums[2]) + (sums[1] + sums[3]) + rest;
    // CPUs disagree on the sign of a NaN.
    let bits = if along.is_nan() { 0 } else { along.to_bits() };
    let ordered = bits ^ ((bits as i32 >> 31) as u32 | 1 << 31);
    u64::from(ordered) << 32 | u64::from(row)
}

/// Points along the axis on which the rows differ most.
fn face_widest_axis(index: &Index, rows: &[u32], direction: &mut [f32]) {
    let mut sample: [&[f32]; SAMPLE] = [&[]; SAMPLE];
    sample.iter_mut().zip(rows).for_each(|(point, &row)| *point = index.point(row));
    let sample = &sample[..rows.len()];
    let mut widest = (0, 0.0);
    for axis in 0..index.metric.axes() {
        let slot = index.grid.slots[axis];
        let cap = index.grid.exact_caps[slot / 8].0[slot % 8];
        let mean = sample.iter().map(|point| point[axis]).sum::<f32>() / rows.len() as f32;
        let spread: f32 = sample.iter().map(|point| (point[axis] - mean).abs().min(cap)).sum();
        if spread > widest.1 {
            widest = (axis, spread);
        }
    }
    direction.iter_mut().enumerate().for_each(|(axis, weight)| *weight = f32::from(axis == widest.0));
}

/// Points from the mean of the low rows to that of the high ones.
fn face_means(index: &Index, (low, high): (&[u32], &[u32]), direction: &mut [f32]) {
    direction.fill(0.0);
    for (rows, share) in [(low, -1.0 / low.len() as f32), (high, 1.0 / high.len() as f32)] {
        for &row in rows {
            direction.iter_mut().zip(index.point(row)).for_each(|(weight, value)| *weight += share * value);
        }
    }
}

/// Quickselect that can pause: moves the `count` rows with the least keys, all distinct, to the
/// front. The order within each side depends on the input alone.
async fn select(mut rows: &mut [u32], mut count: usize, key: impl Fn(u32) -> u64, read: usize, pace: &mut Pace) {
    while rows.len() > BATCH {
        pace.spend(SAMPLE * read).await;
        let mut sample: [u64; SAMPLE] = std::array::from_fn(|i| key(rows[rows.len() / SAMPLE * i]));
        sample.sort_unstable();
        // Never the least key, so that both sides shrink.
        let pivot = sample[(count as u64 * SAMPLE as u64 / rows.len() as u64).clamp(2, SAMPLE as u64 - 2) as usize];
        let mut below = 0;
        for start in (0..rows.len()).step_by(BATCH) {
            pace.spend(BATCH * read).await;
            for i in start..rows.len().min(start + BATCH) {
                let less = key(rows[i]) < pivot;
                rows.swap(i, below);
                below += usize::from(less);
            }
        }
        if count < below {
            rows = &mut rows[..below];
        } else {
            rows = &mut rows[below..];
            count -= below;
        }
    }
    pace.spend(rows.len() * read).await;
    let mut keys = [0; BATCH];
    let keys = &mut keys[..rows.len()];
    for (slot, &row) in keys.iter_mut().zip(&*rows) {
        *slot = key(row);
    }
    keys.sort_unstable();
    for (row, key) in rows.iter_mut().zip(keys) {
        *row = *key as u32;
    }
}
