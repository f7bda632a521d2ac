//! One threat rule's search for weights. Chains share nothing, so they can run in any order or at once.

use std::collections::VecDeque;

use super::ranking::{TIE, ThreatRule, clue};
use super::sampler::{Column, Prior, Sampler};
use crate::portable::Dice;
use crate::world::{ActionId, AgentId, Among, FADES, Schema, Targeting};

/// Choices turned into pairs in one slice.
const SLICE: usize = 32;

/// Sweeps over all clues: to cool the sampler, and then between two draws.
const COOLING_SWEEPS: usize = 48;
const THEORY_SWEEPS: usize = 16;

/// The draws blended into one theory.
const BLEND: usize = 3;

/// What each wrongly ranked pair multiplies a theory's chance by, once cooled.
const TOLERANCE: f64 = 0.3;

pub(super) type Clues = Vec<(usize, f32)>;

pub(super) struct Candidate {
    /// Its squared distance and its slot, which settle a tie.
    pub precedence: (Option<f32>, AgentId),
    pub is_current: bool,
    pub looks: Clues,
    /// By rate of fading, before any stickiness.
    pub record: [Clues; FADES],
}

/// One observed choice of target.
pub(super) struct Choice {
    /// The chosen one first.
    pub candidates: Vec<Candidate>,
    /// For each simple rule, whether it chose the same.
    pub explained_by: Vec<bool>,
}

/// A sum of draws, each scaled to one length. It explains whatever they all explain, and lies
/// nearer to the middle of what the view allows than any one does.
#[derive(Default)]
pub(super) struct Blend {
    pub weights: Clues,
    pub cost: usize,
    errors: usize,
    draws: usize,
}

impl Blend {
    /// The pairs that a draw ranks wrongly, in the mean.
    pub fn errors(&self) -> usize {
        self.errors / self.draws.max(1)
    }
}

pub(super) struct Chain {
    pub threat_rule: ThreatRule,
    pub sampler: Sampler,
    pub blend: Blend,
    dice: Dice,
    /// The choices turned into pairs so far, and the weights drawn so far.
    prepared: usize,
    draws: usize,
    /// The draws that are to go into its blend, once it has cooled.
    wanted: usize,
}

impl Chain {
    /// A chain that only cools.
    pub fn new(threat_rule: ThreatRule, dice: Dice) -> Self {
        Self { threat_rule, sampler: Sampler::new(), blend: Blend::default(), dice, prepared: 0, draws: 0, wanted: 0 }
    }

    /// A chain that goes on from this cooled one, to blend a theory.
    pub fn branch(&self, dice: Dice) -> Self {
        Self { sampler: self.sampler.clone(), blend: Blend::default(), dice, wanted: BLEND, ..*self }
    }

    /// Errors, and a price for each assumption.
    pub fn cost(&self) -> usize {
        let assumptions = 2 * usize::from(self.threat_rule.fade > 0) + usize::from(self.threat_rule.stickiness > 1.0);
        self.sampler.errors() + assumptions + self.sampler.weights().count() / 2
    }

    /// Does one slice. Returns false if there was none left.
    pub fn advance(&mut self, schema: &Schema, choices: &VecDeque<Choice>) -> bool {
        let count = self.sampler.columns.len();
        let sweep = self.draws.checked_div(count).unwrap_or(usize::MAX);
        let due = COOLING_SWEEPS + THEORY_SWEEPS * (self.blend.draws + 1).min(self.wanted);
        if self.prepared < choices.len() {
            self.prepare(schema, choices);
        } else if sweep < due {
            // The first sweeps tolerate errors more, so that the sampler can leave a poor start.
            let cooled = ((sweep + 1) as f64 / (0.75 * COOLING_SWEEPS as f64)).min(1.0);
            self.sampler.redraw(self.draws % count, 1.0 - (1.0 - TOLERANCE) * cooled * cooled, &mut self.dice);
            self.draws += 1;
        } else if self.blend.draws < self.wanted {
            self.add_to_blend();
        } else {
            return false;
        }
        true
    }

    fn add_to_blend(&mut self) {
        let length: f32 = self.sampler.weights().map(|(_, weight)| weight.abs()).sum();
        self.sampler.weights().for_each(|(clue, weight)| add(&mut self.blend.weights, clue, 8.0 * weight / length));
        self.blend.draws += 1;
        self.blend.cost += self.cost();
        self.blend.errors += self.sampler.errors();
    }

    fn prepare(&mut self, schema: &Schema, choices: &VecDeque<Choice>) {
        let Self { threat_rule, sampler, prepared, .. } = self;
        for Choice { candidates, .. } in choices.iter().skip(*prepared).take(SLICE) {
            for rival in &candidates[1..] {
                let mut differences = Clues::new();
                for (candidate, sign) in [(&candidates[0], 1.0), (rival, -1.0)] {
                    let stickiness =
                        |clue| if candidate.is_current && clue != clue::CURRENT { threat_rule.stickiness } else { 1.0 };
                    let record = candidate.record[threat_rule.fade]
                        .iter()
                        .map(|&(clue, value)| (clue, value * stickiness(clue)));
                    record
                        .chain(candidate.looks.iter().copied())
                        .for_each(|(clue, value)| add(&mut differences, clue, sign * value));
                }
                for (clue, difference) in differences.into_iter().filter(|difference| difference.1.abs() > 1e-5) {
                    let column = sampler.columns.iter().position(|column| column.clue == clue).unwrap_or_else(|| {
                        sampler.columns.push(Column::new(clue, prior(schema, clue)));
                        sampler.columns.len() - 1
                    });
                    sampler.columns[column].differences.push((sampler.leads.len() as u32, difference));
                }
                let keeps_a_tie =
                    candidates[0].is_current || (!rival.is_current && candidates[0].precedence < rival.precedence);
                sampler.leads.push(f64::from(if keeps_a_tie { TIE } else { -TIE }));
            }
            *prepared += 1;
        }
    }
}

/// An action aimed at one agent likely matters to that agent alone, and a deed seldom makes
/// its doer less of a target.
fn prior(schema: &Schema, column: usize) -> Prior {
    let Some(action_count) = column.checked_sub(clue::action_counts(schema, ActionId::new(0))) else {
        return if column < clue::DISTANCE {
            Prior { attracts: 0.3, repels: 0.003 }
        } else {
            Prior { attracts: 0.01, repels: 0.01 }
        };
    };
    let has_one_victim = matches!(
        schema.actions()[action_count / 2].targeting,
        Targeting::Agent { among: Among::Enemies | Among::Others, .. }
    );
    let is_against_chooser = action_count % 2 == 1;
    Prior { attracts: if has_one_victim == is_against_chooser { 0.7 } else { 0.1 }, repels: 0.003 }
}

pub(super) fn add(clues: &mut Clues, clue: usize, value: f32) {
    match clues.iter_mut().find(|known| known.0 == clue) {
        Some(known) => known.1 += value,
        None => clues.push((clue, value)),
    }
}
