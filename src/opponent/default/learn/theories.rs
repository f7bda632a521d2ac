//! Draws a group's theories from its examples. The first is the likeliest, and the others are drawn with dice.

use super::doctrines::Doctrines;
use super::evidence::{Asking, Evidence};
use super::examples::{Duplicates, Examples, Picks};
use crate::opponent::THEORIES;
use crate::opponent::default::clue::{Clue, Prior, Weights};
use crate::opponent::default::fit::Choices;
use crate::opponent::default::group::{Group, KindTheory, Theory};
use crate::opponent::default::places::PLACE_CLUES;
use crate::opponent::default::slices::Meter;
use crate::portable::Dice;
use crate::world::Roster;

/// Fills in the group's priority and theories.
pub(super) async fn draw(
    roster: &Roster,
    group: &mut Group,
    examples: Examples,
    duplicates: &Duplicates,
    meter: &mut Meter,
) {
    let evidence = Evidence::new(roster, group, examples.decisions, duplicates, meter).await;
    let priority = evidence.priority(meter).await;
    let focus = choices(examples.focus.into(), group.focus_clues.len(), duplicates, meter).await;
    let places = choices(vec![examples.places], PLACE_CLUES.len(), duplicates, meter).await;
    let mut victims = Vec::new();
    for (kind, picks) in group.kinds.iter().zip(examples.victims) {
        victims.push(choices(vec![picks], kind.victim_clues.len(), duplicates, meter).await);
    }
    let doctrines = Doctrines::weigh(roster, &focus, &group.focus_clues, meter).await;

    let mut theories = Vec::new();
    for number in 0..THEORIES {
        meter.pause().await;
        // The dice are fixed, so that one view gives one model.
        let mut own_dice = Dice::new((group.members[0].index() * THEORIES + number) as u64);
        let mut dice = (number > 0).then_some(&mut own_dice);
        let mut kinds = Vec::new();
        for (index, kind) in group.kinds.iter().enumerate() {
            let asking = Asking::of(index, &priority);
            let mut ways = Vec::new();
            for way in 0..kind.ways.len().saturating_sub(1) {
                ways.push(evidence.tree_of_way(index, way, dice.as_deref_mut(), meter).await);
            }
            kinds.push(KindTheory {
                when: evidence.tree_of_kind(asking, dice.as_deref_mut(), meter).await.0,
                ways,
                victim: weights(&victims[index], &kind.victim_clues, dice.as_deref_mut(), meter).await,
                haste: evidence.haste(asking, dice.as_deref_mut()),
            });
        }
        theories.push(Theory {
            focus: focus.fit(doctrines.priors(number), dice.as_deref_mut(), meter).await.0,
            kinds,
            place: weights(&places, &PLACE_CLUES, dice.as_deref_mut(), meter).await,
            turns_on_another: number % 4 == 3 && !group.seen.knows_out_of_reach(),
            noise: dice.map_or(0.0, Dice::fraction),
        });
    }
    group.theories = theories;
    group.priority = priority;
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
