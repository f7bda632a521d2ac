//! Draws a group's theories from its examples. The first is the likeliest, and the others are drawn with dice.

use super::examples::{Decision, Duplicates, Examples, Picks};
use crate::opponent::THEORIES;
use crate::opponent::default::clue::{Clue, Prior, TargetClue, Weights};
use crate::opponent::default::fit::{Choices, Example, SignalTable};
use crate::opponent::default::group::{Group, KindTheory, Theory};
use crate::opponent::default::places::PLACE_CLUES;
use crate::opponent::default::signal::Signal;
use crate::opponent::default::slices::Meter;
use crate::opponent::default::tree::Tree;
use crate::portable::{Dice, exp};
use crate::world::{FADES, Roster};

/// A cooldown is believed if this many uses would have fallen within it, were there none.
const MISSED_USES: f32 = 1.5;

/// Picks in a row are not independent, so their evidence counts for this much.
const TEMPERING: f32 = 0.4;

const TREE_DRAWS: usize = 3;

/// Before any evidence, the chance that a group holds what a target has done against it.
const GRUDGES: f32 = 0.5;

struct Evidence<'a> {
    roster: &'a Roster,
    group: &'a Group,
    /// Each with how many it stands for.
    decisions: Vec<(Decision, f32)>,
    table: SignalTable,
}

pub(super) async fn draw(
    roster: &Roster,
    group: &Group,
    examples: Examples,
    duplicates: &Duplicates,
    meter: &mut Meter,
) -> Vec<Theory> {
    let mut decisions = Vec::new();
    for sample in examples.decisions.into_iter().flatten() {
        let weight = sample.weight();
        decisions.extend(
            sample
                .into_items()
                .filter(|decision| duplicates.counts(decision.sighting))
                .map(|decision| (decision, weight)),
        );
    }
    let rows: Vec<&[f32]> = decisions.iter().map(|(decision, _)| &decision.signals[..]).collect();
    let categories: Vec<bool> = group.signals.iter().map(|signal| signal.is_category(roster)).collect();
    let table = SignalTable::new(&rows, &categories, meter).await;
    let evidence = Evidence { roster, group, decisions, table };
    let focus = choices(examples.focus.into(), group.focus_clues.len(), duplicates, meter).await;
    let places = choices(vec![examples.places], PLACE_CLUES.len(), duplicates, meter).await;
    let mut victims = Vec::new();
    for (kind, picks) in group.kinds.iter().zip(examples.victims) {
        victims.push(choices(vec![picks], kind.victim_clues.len(), duplicates, meter).await);
    }
    let grudges = Grudges::weigh(&focus, &group.focus_clues, meter).await;

    let mut theories = Vec::new();
    for number in 0..THEORIES {
        meter.pause().await;
        // The dice are fixed, so that one view gives one model.
        let mut own_dice = Dice::new((group.members[0].index() * THEORIES + number) as u64);
        let mut dice = (number > 0).then_some(&mut own_dice);
        let focus_priors = priors_with_fade(&group.focus_clues, grudges.draw(dice.as_deref_mut()));
        let mut kinds = Vec::new();
        for (index, kind) in group.kinds.iter().enumerate() {
            let mut ways = Vec::new();
            for way in 0..kind.ways.len().saturating_sub(1) {
                ways.push(evidence.tree_of_way(index, way, dice.as_deref_mut(), meter).await);
            }
            kinds.push(KindTheory {
                when: evidence.tree_of_kind(index, dice.as_deref_mut(), meter).await,
                ways,
                victim: weights(&victims[index], &kind.victim_clues, dice.as_deref_mut(), meter).await,
                haste: evidence.haste(index, dice.as_deref_mut()),
            });
        }
        theories.push(Theory {
            focus: focus.fit(&focus_priors, dice.as_deref_mut(), meter).await.0,
            kinds,
            place: weights(&places, &PLACE_CLUES, dice.as_deref_mut(), meter).await,
            turns_on_another: number % 4 == 3 && !group.seen.knows_out_of_reach(),
            noise: dice.map_or(0.0, Dice::fraction),
        });
    }
    theories
}

async fn choices(samples: Vec<Picks>, clues: usize, duplicates: &Duplicates, meter: &mut Meter) -> Choices {
    let mut picks = Vec::new();
    for sample in samples {
        let weight = sample.weight();
        picks.extend(sample.into_items().filter(|pick| duplicates.counts(pick.0)).map(|pick| (pick.1, weight)));
    }
    Choices::new(picks, clues, meter).await
}

async fn weights<C>(choices: &Choices, clues: &[Clue<C>], dice: Option<&mut Dice>, meter: &mut Meter) -> Weights {
    let priors: Vec<Prior> = clues.iter().map(|clue| clue.prior).collect();
    choices.fit(&priors, dice, meter).await.0
}

/// Of the memories of what a candidate did, only those that fade at this rate may count.
fn priors_with_fade(clues: &[Clue<TargetClue>], fade: Option<u8>) -> Vec<Prior> {
    let prior = |clue: &Clue<TargetClue>| match clue.clue.fade() {
        Some(own) if Some(own) != fade => Prior { chance: 0.0, ..clue.prior },
        _ => clue.prior,
    };
    clues.iter().map(prior).collect()
}

/// Whether the group holds what a target has done against it, and for how long: each answer with its chance.
struct Grudges(Vec<(Option<u8>, f32)>);

impl Grudges {
    async fn weigh(focus: &Choices, clues: &[Clue<TargetClue>], meter: &mut Meter) -> Self {
        let mut costs = Vec::new();
        for fade in [None].into_iter().chain((0..FADES as u8).map(Some)) {
            costs.push((fade, focus.fit(&priors_with_fade(clues, fade), None, meter).await.1));
        }
        let least = costs.iter().map(|cost| cost.1).fold(f32::INFINITY, f32::min);
        let prior = |fade: Option<u8>| if fade.is_some() { GRUDGES / FADES as f32 } else { 1.0 - GRUDGES };
        Self(costs.into_iter().map(|(fade, cost)| (fade, prior(fade) * exp(TEMPERING * (least - cost)))).collect())
    }

    fn draw(&self, dice: Option<&mut Dice>) -> Option<u8> {
        let Some(dice) = dice else { return self.0.iter().rev().max_by(|a, b| a.1.total_cmp(&b.1))?.0 };
        let mut left = dice.fraction() * self.0.iter().map(|answer| answer.1).sum::<f32>();
        let drawn = self.0.iter().find(|answer| {
            left -= answer.1;
            left < 0.0
        });
        drawn?.0
    }
}

impl Evidence<'_> {
    /// How many uses of a kind would have fallen within its cooldown, at the rate of those outside it.
    fn missed_uses(&self, index: usize) -> f32 {
        let asked = self.decisions.iter().filter(|(decision, _)| decision.outcome(index).is_some());
        let total = |counts: &dyn Fn(&Decision) -> bool| -> f32 {
            asked.clone().filter(|one| counts(&one.0)).map(|one| one.1).sum()
        };
        let cooling = total(&|decision| decision.is_cooling(index, &self.group.kinds[index]));
        cooling * total(&|decision| decision.kind == Some(index)) / (total(&|_| true) - cooling).max(1.0)
    }

    /// The real cooldown may be shorter than the shortest gap seen, and the more so the fewer uses were missed.
    fn haste(&self, index: usize, dice: Option<&mut Dice>) -> f32 {
        match self.missed_uses(index) {
            missed if missed < MISSED_USES => 0.0,
            missed => dice.map_or(1.0, |dice| (1.0 - dice.gamma(1) / missed.min(12.0)).max(0.6)),
        }
    }

    async fn tree_of_kind(&self, index: usize, dice: Option<&mut Dice>, meter: &mut Meter) -> Tree {
        let has_cooldown = self.missed_uses(index) >= MISSED_USES;
        let outcome = |decision: &Decision| {
            decision.outcome(index).filter(|_| !(has_cooldown && decision.is_cooling(index, &self.group.kinds[index])))
        };
        self.tree(&outcome, Some(self.group.kinds[index].bit), dice, meter).await
    }

    async fn tree_of_way(&self, index: usize, way: usize, dice: Option<&mut Dice>, meter: &mut Meter) -> Tree {
        let outcome = |decision: &Decision| {
            decision.way.filter(|&taken| decision.kind == Some(index) && taken >= way).map(|taken| taken == way)
        };
        self.tree(&outcome, None, dice, meter).await
    }

    async fn tree(
        &self,
        outcome: &(dyn Fn(&Decision) -> Option<bool> + Sync),
        bit: Option<u8>,
        mut dice: Option<&mut Dice>,
        meter: &mut Meter,
    ) -> Tree {
        let example = |(row, (decision, weight)): (u32, &(Decision, f32))| {
            Some(Example { row, is_done: outcome(decision)?, weight: *weight })
        };
        let examples: Vec<Example> = (0..).zip(&self.decisions).filter_map(example).collect();
        meter.spend(4 * self.decisions.len()).await;
        // One event shows no rhythm, though it may be an answer to the party.
        let has_repeated = examples.iter().filter(|example| example.is_done).count() > 1;
        let signals = self.group.signals.iter();
        let plausibility: Vec<f32> = signals
            .map(|signal| {
                if has_repeated || !signal.is_remembered() || matches!(signal, Signal::SincePartyUse(_)) {
                    signal.plausibility(self.roster, bit)
                } else {
                    0.0
                }
            })
            .collect();
        // A tree is grown one test at a time, and a poor first test spoils it. So the best of a few is taken.
        let mut best = self.table.grow(examples.clone(), &plausibility, dice.as_deref_mut(), meter).await;
        for _ in 1..if dice.is_some() { TREE_DRAWS } else { 1 } {
            let next = self.table.grow(examples.clone(), &plausibility, dice.as_deref_mut(), meter).await;
            if next.1 > best.1 {
                best = next;
            }
        }
        best.0
    }
}
