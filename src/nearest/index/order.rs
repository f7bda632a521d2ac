//! Puts rows in an order where each aligned run of 16, 256, 4,096... lies close together.

use super::pace::Pace;
use super::{FAN, Index};

/// Rows looked at to choose a split.
const SAMPLE: usize = 32;
/// Rows handled between two chances to end a slice.
const BATCH: usize = 128;
/// The most coordinates that stay in the cache.
const CACHED: usize = 1 << 20;

/// Splits the rows again and again, as a k-d tree does, but only between whole subtrees.
pub async fn arrange(index: &Index, order: &mut [u32], pace: &mut Pace) {
    // Units of work to read one coordinate of some row.
    let read = if index.points.len() <= CACHED { 15 } else { 45 };
    let mut pending = vec![order];
    while let Some(rows) = pending.pop() {
        if rows.len() <= FAN {
            continue;
        }
        pace.spend(SAMPLE * (3 * read + 2 * index.metric.axes())).await;
        let axis = widest_axis(index, rows);
        let mut subtree = FAN;
        while subtree * FAN < rows.len() {
            subtree *= FAN;
        }
        let middle = rows.len().div_ceil(subtree) / 2 * subtree;
        // Equal values go by row number, which keeps the frames of one fight together.
        let key = |row: u32| {
            let bits = index.point(row).get(axis).map_or(0, |value| value.to_bits());
            let ordered = bits ^ ((bits as i32 >> 31) as u32 | 1 << 31);
            u64::from(ordered) << 32 | u64::from(row)
        };
        select(rows, middle, key, read, pace).await;
        let (low, high) = rows.split_at_mut(middle);
        pending.extend([high, low]);
    }
}

/// The axis on which a sample of the rows differs most.
fn widest_axis(index: &Index, rows: &[u32]) -> usize {
    let count = rows.len().min(SAMPLE);
    let mut sample: [&[f32]; SAMPLE] = [&[]; SAMPLE];
    for (i, point) in sample[..count].iter_mut().enumerate() {
        *point = index.point(rows[i * rows.len() / count]);
    }
    let sample = &sample[..count];
    let mut widest = (0, 0.0);
    for axis in 0..index.metric.axes() {
        let slot = index.grid.slots[axis];
        let cap = index.grid.exact_caps[slot / 8].0[slot % 8];
        let mean = sample.iter().map(|point| point[axis]).sum::<f32>() / count as f32;
        let spread: f32 = sample.iter().map(|point| (point[axis] - mean).abs().min(cap)).sum();
        if spread > widest.1 {
            widest = (axis, spread);
        }
    }
    widest.0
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
