//! Draws weights for a ranking from among those that explain the observed choices.
//!
//! A few short fights leave much open: whether a taunt angers everyone or only its target, say.
//! One best fit hides that doubt, and the learner then leans on whatever the fit got wrong. So
//! this is a Gibbs sampler over a grid of weights, under a prior that favours few clues. It needs
//! only `+ − × ÷`.

use crate::portable::Dice;

/// Weights are 0, or ± the powers of the cube root of 2 from 1/64 to 64.
const RATIO: f64 = 1.259_921_049_894_873;
const STEPS: usize = 18;
const MAGNITUDES: usize = 2 * STEPS + 1;
const LEVELS: usize = 2 * MAGNITUDES + 1;
const ZERO: usize = MAGNITUDES;

/// How likely a clue is to matter, before any evidence.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prior {
    pub attracts: f64,
    pub repels: f64,
}

/// One clue: in which pairs it tells the chosen from the rival, and by how much.
#[derive(Clone)]
pub(super) struct Column {
    pub clue: usize,
    pub prior: Prior,
    pub differences: Vec<(u32, f32)>,
    pub level: usize,
}

impl Column {
    pub fn new(clue: usize, prior: Prior) -> Self {
        Self { clue, prior, differences: Vec::new(), level: ZERO }
    }
}

#[derive(Clone)]
pub(super) struct Sampler {
    pub columns: Vec<Column>,
    /// By pair: how far the chosen one scores above its rival.
    pub leads: Vec<f64>,
    /// By level.
    weights: [f64; LEVELS],
    shape: [f64; LEVELS],
}

impl Sampler {
    pub fn new() -> Self {
        let (mut weights, mut shape, mut magnitude) = ([0.0; LEVELS], [0.0; LEVELS], 1.0 / 64.0);
        for step in 0..MAGNITUDES {
            // A bell over the logarithm, with long tails: one deed can be worth thirty of another.
            let octaves = (step as f64 - STEPS as f64) / 3.0;
            let bell = 1.0 / (1.0 + octaves * octaves / 8.0);
            (weights[ZERO + 1 + step], weights[ZERO - 1 - step]) = (magnitude, -magnitude);
            (shape[ZERO + 1 + step], shape[ZERO - 1 - step]) = (bell * bell, bell * bell);
            magnitude *= RATIO;
        }
        let total: f64 = shape[..ZERO].iter().sum();
        Self { columns: Vec::new(), leads: Vec::new(), weights, shape: shape.map(|height| height / total) }
    }

    /// Draws one column's weight anew, given the others. Each pair that a weight would rank
    /// wrongly multiplies its chance by `tolerance`.
    pub fn redraw(&mut self, column: usize, tolerance: f64, dice: &mut Dice) {
        let column = &mut self.columns[column];
        let old = self.weights[column.level];
        // A pair is ranked rightly on one side of a threshold, so errors are sums of steps.
        let mut errors = [0_i32; LEVELS + 1];
        for &(pair, difference) in &column.differences {
            let threshold = old - self.leads[pair as usize] / f64::from(difference);
            errors[levels_up_to(threshold)] += if difference > 0.0 { -1 } else { 1 };
        }
        (1..LEVELS).for_each(|level| errors[level] += errors[level - 1]);
        let fewest = errors[..LEVELS].iter().copied().min().unwrap_or(0);
        let Prior { attracts, repels } = column.prior;
        // Neighbouring levels mostly make as many errors.
        let (mut total, mut last) = (0.0, (fewest, 1.0));
        let cumulative: [f64; LEVELS] = std::array::from_fn(|level| {
            let prior = match level {
                ZERO => 1.0 - attracts - repels,
                _ => self.shape[level] * if level > ZERO { attracts } else { repels },
            };
            if errors[level] != last.0 {
                last = (errors[level], power(tolerance, (errors[level] - fewest) as u32));
            }
            total += prior * last.1;
            total
        });
        let draw = f64::from(dice.fraction()) * total;
        column.level = cumulative.partition_point(|&sum| sum <= draw).min(LEVELS - 1);
        let change = self.weights[column.level] - old;
        if change != 0.0 {
            column
                .differences
                .iter()
                .for_each(|&(pair, difference)| self.leads[pair as usize] += change * f64::from(difference));
        }
    }

    /// The pairs ranked wrongly.
    pub fn errors(&self) -> usize {
        self.leads.iter().filter(|&&lead| lead <= 0.0).count()
    }

    /// Each clue that has a weight, with that weight.
    pub fn weights(&self) -> impl Iterator<Item = (usize, f32)> + Clone {
        let used = self.columns.iter().filter(|column| column.level != ZERO);
        used.map(|column| (column.clue, self.weights[column.level] as f32))
    }
}

/// How many weights are at most `threshold`, read off its exponent.
#[inline]
fn levels_up_to(threshold: f64) -> usize {
    let bits = threshold.abs().to_bits();
    let (octave, mantissa) = ((bits >> 52) as i32 - 1023, f64::from_bits(bits & ((1 << 52) - 1) | 1023 << 52));
    let thirds = 3 * octave + i32::from(mantissa >= RATIO) + i32::from(mantissa >= RATIO * RATIO);
    let smaller = (thirds + STEPS as i32 + 1).clamp(0, MAGNITUDES as i32) as usize;
    if threshold < 0.0 { ZERO - smaller } else { ZERO + 1 + smaller }
}

/// Cut to 0 long before it could turn subnormal. `powi` may differ between platforms.
fn power(mut base: f64, mut exponent: u32) -> f64 {
    let mut result = 1.0;
    while exponent > 0 {
        if base < 1e-30 {
            return 0.0;
        }
        result *= if exponent & 1 == 1 { base } else { 1.0 };
        (base, exponent) = (base * base, exponent >> 1);
    }
    result
}

#[test]
fn a_thresholds_level_is_its_place_among_the_weights() {
    let weights = Sampler::new().weights;
    let between = weights.iter().flat_map(|weight| [weight * 0.999, weight * 1.001]);
    for threshold in between.chain([-1e9, -1e-9, 1e-9, 1e9]) {
        assert_eq!(levels_up_to(threshold), weights.partition_point(|&weight| weight <= threshold), "{threshold}");
    }
}
