//! Finds which clues explain a group's picks, and their weights: a conditional logit with a sparse prior.
//!
//! A theory starts from its own draw of the prior. The picks then correct what they have a bearing on, and the rest
//! stays as drawn, so that theories differ exactly where the view is silent.

use super::linear::solve;
use crate::opponent::default::clue::{Prior, Weights};
use crate::opponent::default::slices::Meter;
use crate::portable::{Dice, exp, ln};

/// The standard deviation of a weight's logarithm before any evidence, and the rivals that a walk weighs in all.
const LOG_SPREAD: f32 = 2.0;
const WALK_WORK: usize = 16_000;

const SMALL_WEIGHT: f32 = 0.2;
const NEWTON_STEPS: usize = 12;
/// The most clues that are tried besides those drawn from the prior, and the failures that end the trying.
const TRIES: usize = 14;
const FAILURES: usize = 2;

/// One pick that was seen.
pub(in crate::opponent::default) struct Choice {
    /// By clue, and then by candidate.
    pub values: Vec<f32>,
    pub candidates: usize,
    pub chosen: usize,
}

impl Choice {
    /// `add` adds a clue's value for each candidate.
    pub fn new<C>(clues: &[C], candidates: usize, chosen: usize, add: impl Fn(&C, &mut [f32])) -> Self {
        let mut values = vec![0.0; clues.len() * candidates];
        clues.iter().zip(values.chunks_exact_mut(candidates)).for_each(|(clue, values)| add(clue, values));
        Self { values, candidates, chosen }
    }
}

/// Every pick, as how each rival differed from the one chosen.
pub(in crate::opponent::default) struct Choices {
    /// By clue, and then by rival. Empty for a clue that never differs.
    columns: Vec<Vec<f32>>,
    /// By pick: where its rivals end, and how many picks it stands for.
    ends: Vec<usize>,
    weights: Vec<f32>,
}

/// Weights for some of the clues, and how well they do.
#[derive(Clone)]
struct Fit {
    clues: Vec<usize>,
    weights: Vec<f32>,
    /// By rival: its chance of being picked.
    chances: Vec<f32>,
    /// The negative logarithm of the posterior.
    cost: f32,
    /// The log of how much the picks narrow the prior down: the price of having fitted the weights to them.
    narrowing: f32,
}

/// One theory's view of the evidence.
struct Problem<'a> {
    choices: &'a Choices,
    priors: Vec<Prior>,
}

impl Choices {
    pub async fn new(picks: Vec<(Choice, f32)>, clues: usize, meter: &mut Meter) -> Self {
        let mut choices = Self { columns: vec![Vec::new(); clues], ends: Vec::new(), weights: Vec::new() };
        let mut end = 0;
        for (Choice { values, candidates, chosen }, weight) in picks {
            for (column, values) in choices.columns.iter_mut().zip(values.chunks_exact(candidates)) {
                column.extend(
                    (0..candidates).filter(|&rival| rival != chosen).map(|rival| values[rival] - values[chosen]),
                );
            }
            end += candidates - 1;
            choices.ends.push(end);
            choices.weights.push(weight);
            meter.spend(3 * values.len()).await;
        }
        for column in &mut choices.columns {
            // Differences too small to matter could turn subnormal when squared.
            column.iter_mut().filter(|value| value.abs() < 1e-6).for_each(|value| *value = 0.0);
            if column.iter().all(|&value| value == 0.0) {
                *column = Vec::new();
            }
            meter.spend(2 * end).await;
        }
        choices
    }

    fn rivals(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    fn picks(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        (0..self.ends.len()).map(|pick| pick.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[pick])
    }

    /// The weights, and their cost: the lower it is, the better they explain the picks.
    pub async fn fit(&self, priors: &[Prior], mut dice: Option<&mut Dice>, meter: &mut Meter) -> (Weights, f32) {
        let mut problem = Problem { choices: self, priors: priors.to_vec() };
        let mut clues = Vec::new();
        for (clue, prior) in problem.priors.iter_mut().enumerate() {
            // An unlikely clue has to be earned. Drawn blindly, it would make theories that no designer would write.
            let is_assumed = dice
                .as_deref_mut()
                .map_or(prior.chance >= 0.5, |dice| prior.chance >= 0.1 && dice.chance(prior.chance));
            if is_assumed {
                clues.push(clue);
            }
            if let Some(dice) = dice.as_deref_mut() {
                prior.mean = match prior.mean == 0.0 {
                    true => 0.5 * prior.spread * dice.normal(),
                    false => prior.mean * dice.gamma(1),
                };
            }
        }
        let start = Fit { weights: vec![0.0; clues.len()], clues, chances: Vec::new(), cost: 0.0, narrowing: 0.0 };
        let mut fit = problem.improve(start, meter).await;
        let mut tried = vec![false; priors.len()];
        let mut failures = 0;
        for _ in 0..TRIES {
            let Some(clue) = problem.most_promising(&fit, &tried, meter).await else { break };
            tried[clue] = true;
            let mut wider = fit.clone();
            wider.clues.push(clue);
            wider.weights.push(0.0);
            let wider = problem.improve(wider, meter).await;
            if wider.cost + wider.narrowing + price(priors[clue]) < fit.cost + fit.narrowing {
                fit = wider;
            } else {
                failures += 1;
                if failures == FAILURES {
                    break;
                }
            }
        }
        // A clue that can only attract is set aside if the picks push its weight below nothing.
        let mut set_aside = Vec::new();
        let is_refuted = |clue: usize, weight: f32| priors[clue].mean > 0.0 && weight < 0.0;
        while let Some(place) = fit.clues.iter().zip(&fit.weights).position(|(&clue, &weight)| is_refuted(clue, weight))
        {
            set_aside.push(fit.clues.remove(place));
            fit.weights.remove(place);
            fit = problem.improve(fit, meter).await;
        }
        let cost = fit.cost + fit.narrowing + fit.clues.iter().map(|&clue| price(priors[clue])).sum::<f32>();
        // That shows only that its weight is small, so the walk may still find one for a clue that was likely.
        for clue in set_aside.into_iter().filter(|&clue| priors[clue].chance >= 0.5 && dice.is_some()) {
            fit.clues.push(clue);
            fit.weights.push(SMALL_WEIGHT);
        }
        problem.wander(&mut fit, dice, meter).await;
        (Weights(fit.clues.iter().zip(fit.weights).map(|(&clue, weight)| (clue as u16, weight)).collect()), cost)
    }
}

/// What a clue has to explain before it is believed.
fn price(prior: Prior) -> f32 {
    if prior.chance >= 0.5 { 0.0 } else { ln((1.0 - prior.chance) / prior.chance) }
}

impl Problem<'_> {
    /// Fills in the chances and the cost that the weights give.
    fn evaluate(&self, fit: &mut Fit) {
        let deviations = fit
            .clues
            .iter()
            .zip(&fit.weights)
            .map(|(&clue, weight)| (weight - self.priors[clue].mean) / self.priors[clue].spread);
        fit.cost = deviations.map(|deviation| 0.5 * deviation * deviation).sum::<f32>() + self.misfit(fit);
    }

    /// Fills in the chances, and returns the negative logarithm of the chance of the picks.
    fn misfit(&self, fit: &mut Fit) -> f32 {
        fit.chances.clear();
        fit.chances.resize(self.choices.rivals(), 0.0);
        for (&clue, &weight) in fit.clues.iter().zip(&fit.weights) {
            fit.chances.iter_mut().zip(&self.choices.columns[clue]).for_each(|(score, value)| *score += weight * value);
        }
        let mut misfit = 0.0;
        for (rivals, weight) in self.choices.picks().zip(&self.choices.weights) {
            let scores = &mut fit.chances[rivals];
            let best = scores.iter().copied().fold(0.0, f32::max);
            // Chances are kept far above zero, so that no product of them is subnormal.
            scores.iter_mut().for_each(|score| *score = exp((*score - best).max(-16.0)));
            let total = exp(-best) + scores.iter().sum::<f32>();
            scores.iter_mut().for_each(|chance| *chance /= total);
            misfit += weight * (best + ln(total));
        }
        misfit
    }

    /// Newton's prior keeps weights moderate, but a designer's are not: most picks go by a rule with no dice in it,
    /// and one action may be worth thirty of another. So the weights take a Metropolis walk through their logarithms,
    /// under a prior with long tails. Without dice it only goes downhill.
    async fn wander(&self, fit: &mut Fit, dice: Option<&mut Dice>, meter: &mut Meter) {
        let cost = |fit: &mut Fit| {
            let sizes = fit
                .clues
                .iter()
                .zip(&fit.weights)
                .map(|(&clue, weight)| ln(weight.abs() / self.priors[clue].spread) / LOG_SPREAD);
            sizes.map(|size| 0.5 * size * size).sum::<f32>() + self.misfit(fit)
        };
        let is_greedy = dice.is_none();
        let mut own_dice = Dice::new(0);
        let dice = dice.unwrap_or(&mut own_dice);
        let size = fit.clues.len();
        let mut next = fit.clone();
        let mut so_far = cost(&mut next);
        let sweeps = (WALK_WORK / self.choices.rivals().max(1)).clamp(3, 24);
        // The last move of each sweep scales all the weights together.
        for moved in (0..sweeps).flat_map(|_| 0..=size) {
            let factor = exp(dice.normal() * if dice.chance(0.5) { 1.0 } else { 0.25 });
            for (place, weight) in next.weights.iter_mut().enumerate() {
                let factor = if moved == place || moved == size { factor } else { 1.0 };
                *weight = (factor * fit.weights[place].abs()).clamp(1e-3, 1e3).copysign(fit.weights[place]);
            }
            let then = cost(&mut next);
            if then < so_far || (!is_greedy && dice.chance(exp(so_far - then))) {
                so_far = then;
                fit.weights.copy_from_slice(&next.weights);
            }
            meter.spend(self.choices.rivals() * (size + 10)).await;
        }
    }

    /// By pick: the mean of a clue under the chances.
    fn means(&self, fit: &Fit, clue: usize) -> Vec<f32> {
        let column = &self.choices.columns[clue];
        let mean = |rivals: std::ops::Range<usize>| rivals.map(|rival| fit.chances[rival] * column[rival]).sum();
        if column.is_empty() { vec![0.0; self.choices.weights.len()] } else { self.choices.picks().map(mean).collect() }
    }

    /// The second derivative of the cost by two clues' weights, the prior aside.
    fn curvature(&self, weighted_chances: &[f32], clues: [usize; 2], means: [&[f32]; 2]) -> f64 {
        let [first, second] = clues.map(|clue| &self.choices.columns[clue]);
        if first.is_empty() || second.is_empty() {
            return 0.0;
        }
        f64::from(triple_product(weighted_chances, first, second))
            - f64::from(triple_product(&self.choices.weights, means[0], means[1]))
    }

    fn weighted_chances(&self, fit: &Fit) -> Vec<f32> {
        let picks = self.choices.picks().zip(&self.choices.weights);
        picks.flat_map(|(rivals, weight)| fit.chances[rivals].iter().map(move |chance| weight * chance)).collect()
    }

    fn slope(&self, means: &[f32]) -> f64 {
        means.iter().zip(&self.choices.weights).map(|(mean, weight)| f64::from(mean * weight)).sum()
    }

    /// Newton's method, with steps halved until they help.
    async fn improve(&self, mut fit: Fit, meter: &mut Meter) -> Fit {
        let size = fit.clues.len();
        let rivals = self.choices.rivals();
        self.evaluate(&mut fit);
        for _ in 0..NEWTON_STEPS {
            let means: Vec<_> = fit.clues.iter().map(|&clue| self.means(&fit, clue)).collect();
            let weighted_chances = self.weighted_chances(&fit);
            let mut matrix = vec![0.0; size * size];
            let mut step = vec![0.0; size];
            for (row, &clue) in fit.clues.iter().enumerate() {
                for column in 0..=row {
                    let curvature =
                        self.curvature(&weighted_chances, [clue, fit.clues[column]], [&means[row], &means[column]]);
                    matrix[row * size + column] = curvature;
                    matrix[column * size + row] = curvature;
                }
                let Prior { mean, spread, .. } = self.priors[clue];
                // The small factor covers rounding, which could leave the matrix indefinite.
                matrix[row * size + row] = 1.001 * matrix[row * size + row].abs() + f64::from(1.0 / (spread * spread));
                step[row] = -self.slope(&means[row]) - f64::from((fit.weights[row] - mean) / (spread * spread));
                meter.spend(rivals * (row + 8) / 2).await;
            }
            solve(&mut matrix, &mut step);
            let spreads = fit.clues.iter().map(|&clue| self.priors[clue].spread);
            let pivots = spreads.enumerate().map(|(row, spread)| matrix[row * size + row] as f32 * spread * spread);
            fit.narrowing = pivots.map(|pivot| 0.5 * ln(pivot.max(1.0))).sum();
            let mut next = fit.clone();
            for length in [1.0, 0.4, 0.1, 0.02] {
                for (row, weight) in next.weights.iter_mut().enumerate() {
                    *weight = fit.weights[row] + length * (step[row] as f32).clamp(-50.0, 50.0);
                }
                self.evaluate(&mut next);
                meter.spend(rivals * (size + 10)).await;
                if next.cost < fit.cost {
                    break;
                }
            }
            let gain = fit.cost - next.cost;
            if gain > 0.0 {
                fit = next;
            }
            if gain.is_nan() || gain < 0.05 {
                break;
            }
        }
        fit
    }

    /// The clue that promises to explain the most beyond its price, by the slope and the curvature at no weight.
    async fn most_promising(&self, fit: &Fit, tried: &[bool], meter: &mut Meter) -> Option<usize> {
        let weighted_chances = self.weighted_chances(fit);
        let mut best = None;
        let mut most = -2.0;
        for (clue, prior) in self.priors.iter().enumerate() {
            if tried[clue] || prior.chance == 0.0 || self.choices.columns[clue].is_empty() || fit.clues.contains(&clue)
            {
                continue;
            }
            let means = self.means(fit, clue);
            let slope = self.slope(&means);
            let curvature = self.curvature(&weighted_chances, [clue; 2], [&means; 2]).abs()
                + f64::from(1.0 / (prior.spread * prior.spread));
            let promise = (slope * slope / (2.0 * curvature)) as f32 - price(*prior);
            if promise > most && (prior.mean <= 0.0 || slope < 0.0) {
                most = promise;
                best = Some(clue);
            }
            meter.spend(3 * self.choices.rivals()).await;
        }
        best
    }
}

/// In eight running sums, so that it vectorises and is still the same on every CPU.
fn triple_product(a: &[f32], b: &[f32], c: &[f32]) -> f32 {
    let mut sums = [0.0; 8];
    let (a, rest_a) = a.as_chunks::<8>();
    let (b, rest_b) = b.as_chunks::<8>();
    let (c, rest_c) = c.as_chunks::<8>();
    for ((a, b), c) in a.iter().zip(b).zip(c) {
        (0..8).for_each(|lane| sums[lane] += a[lane] * b[lane] * c[lane]);
    }
    let rest: f32 = rest_a.iter().zip(rest_b).zip(rest_c).map(|((a, b), c)| a * b * c).sum();
    sums.iter().sum::<f32>() + rest
}
