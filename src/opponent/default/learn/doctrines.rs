//! The plain rules by which a designer has an enemy pick its focus, and how far the view bears each out.
//!
//! An enemy that keeps to its first victim fits most of them, and a plan that beats one may lose to the next. So each
//! gets its share of the theories.

use crate::opponent::default::clue::{Clue, Prior, Quantity, TargetClue};
use crate::opponent::default::fit::Choices;
use crate::opponent::default::slices::Meter;
use crate::portable::exp;
use crate::world::{FADES, Roster};

/// Picks in a row are not independent, so their evidence counts for this much.
const TEMPERING: f32 = 0.4;

/// The chance of a clue that is some other doctrine's. It is low enough that the picks must earn it.
const BESIDES: f32 = 0.05;

/// The clue that is the rule mostly outweighs the others, which then break its ties.
const RULE: Prior = Prior { chance: 1.0, mean: 20.0, spread: 20.0 };

/// Any run of its multiples has fractional parts that are spread evenly.
const GOLDEN_RATIO: f32 = 1.618_034;

#[derive(Clone, Copy, PartialEq)]
enum Doctrine {
    /// It goes by nothing, or by whatever clues the picks show.
    Open,
    Clue(TargetClue),
    /// It holds what a target has done against it, by one of the history's rates of fading.
    Grudge {
        fade: u8,
    },
}

impl Doctrine {
    /// Each with its chance before any evidence.
    fn all(roster: &Roster) -> Vec<(Self, f32)> {
        let mut all = vec![
            (Self::Open, 0.1),
            (Self::Clue(TargetClue::IsLowest(Quantity::Distance)), 0.2),
            (Self::Clue(TargetClue::Amount(Quantity::Distance)), 0.1),
            (Self::Clue(TargetClue::IsLastAttacker), 0.05),
        ];
        let weakest = roster.schema().health().map(|health| TargetClue::IsLowest(Quantity::Feature(health)));
        all.extend(weakest.map(|clue| (Self::Clue(clue), 0.2)));
        all.extend((0..FADES as u8).map(|fade| (Self::Grudge { fade }, 0.35 / FADES as f32)));
        all
    }

    /// What it believes of a clue.
    fn prior(self, clue: &Clue<TargetClue>, all: &[(Self, f32)]) -> Prior {
        let with_chance = |chance| Prior { chance, ..clue.prior };
        let as_doctrine = Self::Clue(clue.clue);
        match (self, clue.clue.fade()) {
            _ if clue.only_for.is_some() => clue.prior,
            // Whatever its rule, an enemy may begin with whoever roused it.
            (Self::Clue(_), _) if clue.clue == (TargetClue::StruckFirst { fade: FADES as u8 - 1 }) => clue.prior,
            (_, Some(fade)) if self != (Self::Grudge { fade }) => with_chance(0.0),
            _ if self == as_doctrine && clue.prior.mean > 0.0 => RULE,
            _ if self == as_doctrine => with_chance(1.0),
            _ if all.iter().any(|other| other.0 == as_doctrine) => with_chance(clue.prior.chance.min(BESIDES)),
            _ => clue.prior,
        }
    }
}

/// For each doctrine, what it believes of the clues and its share of the theories.
pub(super) struct Doctrines(Vec<(Vec<Prior>, f32)>);

impl Doctrines {
    pub async fn weigh(roster: &Roster, picks: &Choices, clues: &[Clue<TargetClue>], meter: &mut Meter) -> Self {
        let all = Doctrine::all(roster);
        let mut weighed = Vec::new();
        for &(doctrine, chance) in &all {
            let priors: Vec<Prior> = clues.iter().map(|clue| doctrine.prior(clue, &all)).collect();
            let cost = picks.fit(&priors, None, meter).await.1;
            weighed.push((priors, chance, cost));
        }
        let least = weighed.iter().map(|one| one.2).fold(f32::INFINITY, f32::min);
        let share = |(priors, chance, cost): (_, f32, f32)| (priors, chance * exp(TEMPERING * (least - cost)));
        Self(weighed.into_iter().map(share).collect())
    }

    /// The first theory has the likeliest doctrine. The rest are dealt out evenly, since a few draws by lot could
    /// miss one.
    pub fn priors(&self, theory: usize) -> &[Prior] {
        let likeliest = self.0.iter().max_by(|a, b| a.1.total_cmp(&b.1));
        let mut left = (theory as f32 * GOLDEN_RATIO).fract() * self.0.iter().map(|one| one.1).sum::<f32>();
        let dealt = self.0.iter().find(|one| {
            left -= one.1;
            left < 0.0
        });
        dealt.filter(|_| theory > 0).or(likeliest).map_or(&[], |one| &one.0)
    }
}
