//! A group's decisions as evidence for when it does what: the order that it tries its kinds in, and a tree for each.

use super::examples::{Decision, Duplicates};
use crate::opponent::default::fit::{Example, Sample, SignalTable};
use crate::opponent::default::group::{Group, Kind};
use crate::opponent::default::signal::Signal;
use crate::opponent::default::slices::Meter;
use crate::opponent::default::tree::Tree;
use crate::portable::Dice;
use crate::world::Roster;

/// A cooldown is believed if this many uses would have fallen within it, were there none.
const MISSED_USES: f32 = 1.5;

/// In nats: what a cooldown has to explain, and what it takes to try a kind after a commoner one.
const PRICE_OF_A_COOLDOWN: f32 = 2.0;
const PRICE_OF_A_MOVE: f32 = 1.0;

/// The plausibility of a signal that [prompts](Signal::prompts) a kind's only way of aiming.
const PROMPTED: f32 = 40.0;

const TREE_DRAWS: usize = 2;

pub(super) struct Evidence<'a> {
    roster: &'a Roster,
    group: &'a Group,
    /// Each with how many it stands for.
    decisions: Vec<(Decision, f32)>,
    table: SignalTable,
}

/// A kind, and a bit for each that is tried before it.
#[derive(Clone, Copy)]
pub(super) struct Asking {
    index: usize,
    earlier: u64,
}

impl Asking {
    pub fn of(index: usize, priority: &[usize]) -> Self {
        let earlier = priority.iter().take_while(|&&other| other != index);
        Self { index, earlier: earlier.map(|other| 1 << other).sum() }
    }
}

impl<'a> Evidence<'a> {
    pub async fn new(
        roster: &'a Roster,
        group: &'a Group,
        samples: Vec<[Sample<Decision>; 2]>,
        duplicates: &Duplicates,
        meter: &mut Meter,
    ) -> Self {
        let mut decisions = Vec::new();
        for sample in samples.into_iter().flatten() {
            let weight = sample.weight();
            let counted = sample.into_items().filter(|decision| duplicates.counts(decision.sighting));
            decisions.extend(counted.map(|decision| (decision, weight)));
        }
        let rows: Vec<&[f32]> = decisions.iter().map(|(decision, _)| &decision.signals[..]).collect();
        let categories: Vec<bool> = group.signals.iter().map(|signal| signal.is_category(roster)).collect();
        let table = SignalTable::new(&rows, &categories, meter).await;
        Self { roster, group, decisions, table }
    }

    /// The order of the kinds that makes their trees simplest. The rarest start first, and each in turn moves down to
    /// its best place: what an enemy does for want of anything better may be rare, and needs no tree if it comes last.
    pub async fn priority(&self, meter: &mut Meter) -> Vec<usize> {
        let mut priority: Vec<usize> = (0..self.group.kinds.len()).collect();
        for index in 0..priority.len() {
            let start = priority.iter().position(|&other| other == index).unwrap_or(0);
            let mut trial = priority.clone();
            let mut gain = 0.0;
            let mut most = PRICE_OF_A_MOVE;
            for place in start..priority.len() - 1 {
                gain -= self.log_evidence_of_pair(&trial, place, meter).await;
                trial.swap(place, place + 1);
                gain += self.log_evidence_of_pair(&trial, place, meter).await;
                if gain > most {
                    most = gain;
                    priority.clone_from(&trial);
                }
            }
        }
        priority
    }

    /// Of the kind at a place and the next, which are all that a swap of the two changes.
    async fn log_evidence_of_pair(&self, priority: &[usize], place: usize, meter: &mut Meter) -> f32 {
        let mut sum = 0.0;
        for &index in &priority[place..place + 2] {
            sum += self.tree_of_kind(Asking::of(index, priority), None, meter).await.1;
        }
        sum
    }

    /// How many uses of a kind would have fallen within its cooldown, at the rate of those outside it.
    fn missed_uses(&self, Asking { index, earlier }: Asking) -> f32 {
        let asked = self.decisions.iter().filter(|(decision, _)| decision.outcome(index, earlier).is_some());
        let total = |counts: &dyn Fn(&Decision) -> bool| -> f32 {
            asked.clone().filter(|one| counts(&one.0)).map(|one| one.1).sum()
        };
        let cooling = total(&|decision| decision.is_cooling(index, &self.group.kinds[index]));
        cooling * total(&|decision| decision.kind == Some(index)) / (total(&|_| true) - cooling).max(1.0)
    }

    /// The real cooldown may be shorter than the shortest gap seen, and the more so the fewer uses were missed.
    pub fn haste(&self, asking: Asking, dice: Option<&mut Dice>) -> f32 {
        match self.missed_uses(asking) {
            missed if missed < MISSED_USES => 0.0,
            missed => dice.map_or(1.0, |dice| (1.0 - dice.gamma(1) / missed.min(12.0)).max(0.6)),
        }
    }

    /// Also returns the log of the evidence for the tree.
    pub async fn tree_of_kind(&self, asking: Asking, dice: Option<&mut Dice>, meter: &mut Meter) -> (Tree, f32) {
        let Asking { index, earlier } = asking;
        let has_cooldown = self.missed_uses(asking) >= MISSED_USES;
        let outcome = |decision: &Decision| {
            decision
                .outcome(index, earlier)
                .filter(|_| !(has_cooldown && decision.is_cooling(index, &self.group.kinds[index])))
        };
        let (tree, evidence) = self.tree(&outcome, Some(&self.group.kinds[index]), dice, meter).await;
        (tree, evidence - if has_cooldown { PRICE_OF_A_COOLDOWN } else { 0.0 })
    }

    pub async fn tree_of_way(&self, index: usize, way: usize, dice: Option<&mut Dice>, meter: &mut Meter) -> Tree {
        let outcome = |decision: &Decision| {
            decision.way.filter(|&taken| decision.kind == Some(index) && taken >= way).map(|taken| taken == way)
        };
        self.tree(&outcome, None, dice, meter).await.0
    }

    async fn tree(
        &self,
        outcome: &(dyn Fn(&Decision) -> Option<bool> + Sync),
        kind: Option<&Kind>,
        mut dice: Option<&mut Dice>,
        meter: &mut Meter,
    ) -> (Tree, f32) {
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
                if kind.is_some_and(|kind| matches!(&kind.ways[..], [way] if signal.prompts(way))) {
                    PROMPTED
                } else if has_repeated || !signal.is_remembered() || matches!(signal, Signal::SincePartyUse(_)) {
                    signal.plausibility(self.roster, kind.map(|kind| kind.bit))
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
        best
    }
}
