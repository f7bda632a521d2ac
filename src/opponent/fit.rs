//! Finding the plainest ranking that explains the targets that a class was seen to choose.

use std::collections::VecDeque;

use super::ranking::{self, Ranking, clue};
use crate::history::History;
use crate::scene::Scene;
use crate::{AgentId, Among, Schema};

/// The latest choices kept, and the candidates kept of each. They bound the time that fitting takes.
const CHOICES: usize = 1024;
const CANDIDATES: usize = 6;

/// Passes over the pairs for one family, and the pairs handled in one slice.
const EPOCHS: usize = 120;
const SLICE: usize = 512;

/// How little a pair that is ranked wrongly is tolerated, against how small the weights stay.
const STRICTNESS: f32 = 4.0;

type Clues = Vec<(u16, f32)>;

/// One observed choice of target.
struct Example {
    /// The chosen one first; with each, whether it was the current target.
    candidates: Vec<(Clues, bool)>,
    /// For each simple rule, whether it chose the same.
    explained_by: Vec<bool>,
}

/// Which clues a weighted ranking may use.
#[derive(Clone, Copy)]
struct Family {
    /// Bit `i` admits the counts of the `i`-th rate of fading.
    fades: u8,
    grip: f32,
    looks: bool,
}

/// "The chosen one scores at least 1 above this rival", as a difference of clues.
struct Pair {
    example: usize,
    difference: Clues,
    curvature: f32,
    multiplier: f32,
}

/// Tries simple rules and then families of weighted rankings, a slice at a time. Weights come
/// from dual coordinate descent on a squared hinge loss, which needs only `+ − × ÷`.
pub(super) struct Fit {
    rules: Vec<Ranking>,
    examples: VecDeque<Example>,
    first_deed: usize,
    /// Still to try; the one in hand is last.
    families: Vec<Family>,
    weights: Vec<f32>,
    pairs: Vec<Pair>,
    prepared: usize,
    visits: usize,
    /// The best ranking so far, with the choices it gets wrong.
    best: Option<(Ranking, usize)>,
}

impl Fit {
    pub fn new(schema: &Schema) -> Self {
        let by_deeds = [1.0, 1.15, 1.3, 1.5]
            .into_iter()
            .flat_map(|grip| [0b001, 0b010, 0b100, 0b011, 0b110].map(|fades| Family { fades, grip, looks: false }));
        let by_looks = [0b000, 0b001, 0b111].map(|fades| Family { fades, grip: 1.0, looks: true });
        Self {
            rules: Ranking::rules(schema),
            examples: VecDeque::new(),
            first_deed: ranking::first_deed_column(schema),
            families: by_deeds.chain(by_looks).rev().collect(),
            weights: vec![0.0; ranking::columns(schema)],
            pairs: Vec::new(),
            prepared: 0,
            visits: 0,
            best: None,
        }
    }

    /// Notes that the agent of `scene` went for `chosen`.
    pub fn observe(&mut self, scene: &Scene<'_>, history: &History, chosen: AgentId) {
        let mut rivals: Vec<AgentId> = scene.active(Among::Enemies).filter(|&rival| rival != chosen).collect();
        if rivals.is_empty() || !scene.state.status(chosen).is_active() {
            return;
        }
        // The current target and the nearest are the rivals that tell the most.
        let remoteness =
            |rival| if scene.target == Some(rival) { -1.0 } else { scene.squared_distance(rival).unwrap_or(0.0) };
        rivals.sort_by(|&a, &b| remoteness(a).total_cmp(&remoteness(b)));
        let describe = |candidate| {
            let is_current = scene.target == Some(candidate);
            let mut clues = vec![(clue::CURRENT as u16, f32::from(is_current))];
            ranking::looks(scene, candidate, |column, value| add(&mut clues, column as u16, value));
            ranking::deeds(scene, history, candidate, |column, value| add(&mut clues, column as u16, value));
            (clues, is_current)
        };
        let candidates = [chosen].into_iter().chain(rivals).take(CANDIDATES).map(describe).collect();
        let explained_by = self.rules.iter().map(|rule| rule.choose(scene, history) == Some(chosen)).collect();
        if self.examples.len() == CHOICES {
            self.examples.pop_front();
        }
        self.examples.push_back(Example { candidates, explained_by });
    }

    /// Does one slice, and returns the ranking once there is nothing left to try.
    pub fn advance(&mut self) -> Option<Ranking> {
        let Some((best, errors)) = &self.best else {
            let errors = |rule: usize| self.examples.iter().filter(|example| !example.explained_by[rule]).count();
            let rule = (0..self.rules.len()).min_by_key(|&rule| errors(rule)).unwrap_or(0);
            self.best = Some((self.rules[rule].clone(), errors(rule)));
            return None;
        };
        let Some(&family) = self.families.last().filter(|_| *errors > 0) else { return Some(best.clone()) };
        if self.prepared < self.examples.len() {
            self.prepare(family);
        } else if self.visits < EPOCHS * self.pairs.len() {
            self.descend();
        } else {
            self.judge(family);
        }
        None
    }

    fn prepare(&mut self, family: Family) {
        let end = (self.prepared + SLICE / 16).min(self.examples.len());
        for example in self.prepared..end {
            let candidates = &self.examples[example].candidates;
            for rival in &candidates[1..] {
                let mut difference = Clues::new();
                for ((clues, is_current), sign) in [(&candidates[0], 1.0), (rival, -1.0)] {
                    for &(column, value) in clues {
                        add(&mut difference, column, sign * value * self.factor(family, column, *is_current));
                    }
                }
                let curvature = difference.iter().map(|(_, value)| value * value).sum::<f32>() + 0.5 / STRICTNESS;
                self.pairs.push(Pair { example, difference, curvature, multiplier: 0.0 });
            }
        }
        self.prepared = end;
    }

    /// What a family multiplies a clue by; 0 for one that it may not use.
    fn factor(&self, family: Family, column: u16, is_current: bool) -> f32 {
        let Some(deed) = usize::from(column).checked_sub(self.first_deed) else {
            return f32::from(family.looks || usize::from(column) == clue::CURRENT);
        };
        let lane = deed % clue::LANES;
        let admitted = if lane == clue::UNDER_WAY { family.fades != 0 } else { family.fades >> lane & 1 == 1 };
        f32::from(admitted) * if is_current { family.grip } else { 1.0 }
    }

    fn descend(&mut self) {
        let count = self.pairs.len();
        let end = (self.visits + SLICE).min(EPOCHS * count);
        for visit in self.visits..end {
            // Neighbouring pairs are nearly alike, and descent is far quicker in a scattered order.
            let pair = &mut self.pairs[(visit as u64 * 1_000_003 % count as u64) as usize];
            let slope = lead(&self.weights, pair) - 1.0 + pair.multiplier * (0.5 / STRICTNESS);
            let change = (pair.multiplier - slope / pair.curvature).max(0.0) - pair.multiplier;
            if change.abs() > 1e-9 {
                pair.multiplier += change;
                pair.difference.iter().for_each(|&(column, value)| self.weights[usize::from(column)] += change * value);
            }
        }
        self.visits = end;
    }

    fn judge(&mut self, family: Family) {
        let is_wrong = |pairs: &&[Pair]| pairs.iter().any(|pair| lead(&self.weights, pair) <= 0.0);
        let errors = self.pairs.chunk_by(|a, b| a.example == b.example).filter(is_wrong).count();
        let blank = vec![0.0; self.weights.len()];
        let weights = std::mem::replace(&mut self.weights, blank);
        // More clues can always fit a little better, so a richer family must do clearly better.
        let handicap = if family.looks { errors + 3 } else { errors / 4 };
        if self.best.as_ref().is_none_or(|best| errors + handicap < best.1) {
            self.best = Some((Ranking::Scores { weights, grip: family.grip, uses_looks: family.looks }, errors));
        }
        self.families.pop();
        self.pairs.clear();
        (self.prepared, self.visits) = (0, 0);
    }
}

/// How far the chosen one scores above the rival.
fn lead(weights: &[f32], pair: &Pair) -> f32 {
    pair.difference.iter().map(|&(column, value)| weights[usize::from(column)] * value).sum()
}

fn add(clues: &mut Clues, column: u16, value: f32) {
    // Small values say nothing, and their products could be subnormal.
    if value.abs() < 1e-6 {
        return;
    }
    match clues.iter_mut().find(|clue| clue.0 == column) {
        Some(clue) => clue.1 += value,
        None => clues.push((column, value)),
    }
}
