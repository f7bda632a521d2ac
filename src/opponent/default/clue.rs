//! How an enemy picks one of several targets or places: each scores a weighted sum of clues, and the chance of
//! being picked grows exponentially with the score. Large weights make a rule, and none make a lottery.

use super::context::{Context, distance};
use super::group::{Group, Kind};
use super::signal::{classes_on, features_of};
use crate::portable::{Dice, exp};
use crate::world::{
    ActionId, AgentId, Among, ClassId, Controller, FADES, FeatureId, FeatureKind, Roster, Side, Targeting,
};

/// A choice is among at most this many. Of a larger group, it is among [a few that are near](super::crowd).
pub(super) const MOST_CANDIDATES: usize = 32;

/// Slots get clues of their own only while there are this few on each side.
const FEW_SLOTS: usize = 8;

/// What is believed of a clue's weight before any evidence.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prior {
    /// That it matters at all.
    pub chance: f32,
    pub mean: f32,
    pub spread: f32,
}

impl Prior {
    pub const fn either_way(chance: f32) -> Self {
        Self { chance, mean: 0.0, spread: 6.0 }
    }

    pub const fn attracts(chance: f32) -> Self {
        Self { chance, mean: 3.0, spread: 5.0 }
    }
}

/// A number about a candidate, from about 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Quantity {
    Distance,
    DistanceFromHome,
    DistanceFromAllies,
    DistanceFrom(ClassId),
    Feature(FeatureId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TargetClue {
    Amount(Quantity),
    IsLowest(Quantity),
    IsHighest(Quantity),
    IsMe,
    IsFocus,
    IsLastVictim,
    IsBlocked,
    IsInReach,
    IsFocusInReach,
    /// How far it lies beyond the reach of the usual attack.
    DistanceBeyondReach,
    IsLastAttacker,
    IsAimingAtMe,
    /// The share of allies whose focus it is.
    AlliesOnIt,
    IsClass(ClassId),
    IsSlot(AgentId),
    /// The last three go by one of the history's rates of fading.
    StruckFirst {
        fade: u8,
    },
    /// How often it has taken an action, against anyone or against the chooser.
    Used {
        action: ActionId,
        fade: u8,
    },
    UsedOnMe {
        action: ActionId,
        fade: u8,
    },
}

/// A clue that counts for a whole group, or for one of its agents.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clue<C> {
    pub clue: C,
    pub only_for: Option<AgentId>,
    pub prior: Prior,
}

/// One choice of target that is to be made.
pub(super) struct TargetChoice<'a> {
    pub context: &'a Context<'a>,
    pub group: &'a Group,
    /// The place in the class of the kind that it is for.
    pub bit: Option<u8>,
    pub candidates: &'a [AgentId],
}

impl TargetChoice<'_> {
    /// Adds a clue's value for each candidate, times a weight, to its score.
    pub fn add(&self, clue: &Clue<TargetClue>, weight: f32, scores: &mut [f32]) {
        let context = self.context;
        let me = context.me;
        if clue.only_for.is_some_and(|agent| agent != me || !context.is_own_encounter) {
            return;
        }
        let focus = context.own().intent.focus;
        let in_reach = |agent| self.group.attack().is_some_and(|kind| kind.reaches(context, agent));
        let count = |agent, action, fade: u8, only_on_me: bool| -> f32 {
            let counts = context.history.action_counts(agent).iter();
            let wanted = counts.filter(|count| count.action == action && (!only_on_me || count.target == Some(me)));
            wanted.map(|count| count.counts[usize::from(fade)]).sum()
        };
        match clue.clue {
            TargetClue::Amount(quantity) => {
                self.for_each_amount(quantity, |place, amount| scores[place] += weight * amount)
            }
            TargetClue::IsLowest(quantity) => self.add_to_extreme(quantity, 1.0, weight, scores),
            TargetClue::IsHighest(quantity) => self.add_to_extreme(quantity, -1.0, weight, scores),
            TargetClue::IsMe => self.add_to(Some(me), weight, scores),
            TargetClue::IsFocus => self.add_to(focus, weight, scores),
            TargetClue::IsLastVictim => {
                let victim = self.bit.and_then(|bit| context.tracker.own_uses(me, bit).victim);
                self.add_to(victim, weight, scores);
            }
            TargetClue::IsBlocked => self.add_each(weight, scores, |agent| context.is_blocked(agent).into()),
            TargetClue::IsInReach => self.add_each(weight, scores, |agent| in_reach(agent).into()),
            TargetClue::IsFocusInReach => self.add_to(focus.filter(|&agent| in_reach(agent)), weight, scores),
            TargetClue::DistanceBeyondReach => {
                let reach = self.group.attack().map_or(0.0, |kind| kind.range);
                self.add_each(weight, scores, |agent| {
                    context.distance_to(agent).map_or(0.0, |gap| (gap - reach).max(0.0) / self.group.scale)
                });
            }
            TargetClue::IsLastAttacker => self.add_to(context.own().attacker, weight, scores),
            TargetClue::IsAimingAtMe => {
                self.add_each(weight, scores, |agent| (context.history.target(agent) == Some(me)).into())
            }
            TargetClue::AlliesOnIt => self.add_allies_on_each(weight, scores),
            TargetClue::IsClass(class) => self.add_each(weight, scores, |agent| (context.class(agent) == class).into()),
            TargetClue::IsSlot(slot) => {
                self.add_each(weight, scores, |agent| (context.is_own_encounter && agent == slot).into())
            }
            TargetClue::StruckFirst { fade } => {
                self.add_each(weight, scores, |agent| {
                    context.history.agents[agent.index()].struck_first[usize::from(fade)]
                });
            }
            TargetClue::Used { action, fade } => {
                self.add_each(weight, scores, |agent| count(agent, action, fade, false))
            }
            TargetClue::UsedOnMe { action, fade } => {
                self.add_each(weight, scores, |agent| count(agent, action, fade, true))
            }
        }
    }

    /// One agent gets the weight, if it is a candidate.
    fn add_to(&self, agent: Option<AgentId>, weight: f32, scores: &mut [f32]) {
        if let Some(place) = agent.and_then(|agent| self.candidates.iter().position(|&each| each == agent)) {
            scores[place] += weight;
        }
    }

    #[inline(always)]
    fn add_each(&self, weight: f32, scores: &mut [f32], value: impl Fn(AgentId) -> f32) {
        scores.iter_mut().zip(self.candidates).for_each(|(score, &agent)| *score += weight * value(agent));
    }

    fn add_allies_on_each(&self, weight: f32, scores: &mut [f32]) {
        let context = self.context;
        let share = weight / context.count(Among::Allies).max(1) as f32;
        let Some(crowd) = &context.tracker.crowd else {
            return context.allies().for_each(|ally| self.add_to(context.track(ally).intent.focus, share, scores));
        };
        let side = context.perception.side(context.me);
        for (score, &agent) in scores.iter_mut().zip(self.candidates) {
            let allies =
                crowd.focused_on(agent, side).saturating_sub((context.own().intent.focus == Some(agent)).into());
            // One at a time, so that the sum is rounded as it is without a crowd.
            (0..allies).for_each(|_| *score += share);
        }
    }

    /// Those who tie for the least of `sign` times the quantity all get the weight.
    fn add_to_extreme(&self, quantity: Quantity, sign: f32, weight: f32, scores: &mut [f32]) {
        let mut least = f32::MAX;
        let mut tied = 0_u32;
        self.for_each_amount(quantity, |place, amount| {
            let key = sign * amount;
            tied = if key < least { 0 } else { tied } | u32::from(key <= least) << place;
            least = if key < least { key } else { least };
        });
        while tied != 0 {
            scores[tied.trailing_zeros() as usize] += weight;
            tied &= tied - 1;
        }
    }

    /// Shows `visit` the place of each candidate that has the quantity, and how much it has.
    #[inline(always)]
    fn for_each_amount(&self, quantity: Quantity, mut visit: impl FnMut(usize, f32)) {
        let context = self.context;
        let candidates = self.candidates.iter().copied().enumerate();
        let from = match quantity {
            Quantity::Feature(feature) => {
                let (min, max) = context.perception.roster.schema.features()[feature.index()].kind.bounds();
                let extent = (max[0] - min[0]).max(f32::MIN_POSITIVE);
                let numbers = candidates.filter_map(|(place, agent)| Some((place, context.feature(agent, feature)?)));
                return numbers.for_each(|(place, number)| visit(place, ((number - min[0]) / extent).clamp(0.0, 1.0)));
            }
            Quantity::Distance => context.own().position,
            Quantity::DistanceFromHome => context.own().home,
            Quantity::DistanceFromAllies => context.centre(Among::Team),
            Quantity::DistanceFrom(class) => context.nearest_of(class).and_then(|thing| context.track(thing).position),
        };
        let Some(from) = from else { return };
        let positions = candidates.filter_map(|(place, agent)| Some((place, context.track(agent).position?)));
        positions.for_each(|(place, there)| visit(place, (distance(from, there) / self.group.scale).min(100.0)));
    }
}

impl TargetClue {
    /// The rate of fading that it goes by, if it is a memory of what the candidate did.
    pub fn fade(self) -> Option<u8> {
        match self {
            Self::StruckFirst { fade } | Self::Used { fade, .. } | Self::UsedOnMe { fade, .. } => Some(fade),
            _ => None,
        }
    }
}

/// The clues to a group's focus, or with a kind to the victims of that.
pub(super) fn target_clues(
    roster: &Roster,
    group: &Group,
    kind: Option<&Kind>,
    is_learned: bool,
) -> Vec<Clue<TargetClue>> {
    use Quantity::*;
    use TargetClue::*;
    let among = kind.map_or(Among::Enemies, Kind::among);
    // The enemies of a party member who has changed sides are the party.
    let has_turned = roster.slots()[group.members[0].index()].controller == Controller::Strategy;
    let slots =
        roster.0.candidates(group.members[0], if has_turned && among == Among::Enemies { Among::Team } else { among });
    let mut clues = Vec::new();
    let mut add = |clue, prior| clues.push(Clue { clue, only_for: None, prior });
    if slots.len() <= FEW_SLOTS || !is_learned {
        slots.iter().take(MOST_CANDIDATES).for_each(|&slot| add(IsSlot(slot), Prior::attracts(0.02)));
    }
    if !is_learned {
        return clues;
    }
    add(IsFocus, if kind.is_none() { Prior::attracts(0.6) } else { Prior::either_way(0.5) });
    add(IsLowest(Distance), Prior::attracts(0.2));
    add(IsHighest(Distance), Prior::attracts(0.03));
    add(Amount(Distance), Prior { chance: 0.1, mean: -3.0, spread: 12.0 });
    add(DistanceBeyondReach, Prior { chance: 0.03, mean: -3.0, spread: 12.0 });
    add(Amount(DistanceFromHome), Prior { chance: 0.01, mean: -3.0, spread: 12.0 });
    add(IsLowest(DistanceFromAllies), Prior::attracts(0.01));
    add(IsBlocked, Prior { chance: 0.1, mean: -3.0, spread: 5.0 });
    for clue in [IsInReach, IsFocusInReach, IsLastAttacker, IsAimingAtMe, AlliesOnIt] {
        add(clue, Prior::attracts(0.03));
    }
    if kind.is_some() {
        add(IsLastVictim, Prior::either_way(0.1));
    }
    if among == Among::Team {
        add(IsMe, Prior::attracts(0.5));
    }
    for class in classes_on(roster, Side::Neutral) {
        add(IsLowest(DistanceFrom(class)), Prior::attracts(0.02));
    }
    let classes = (0..roster.schema().classes().len()).map(ClassId::new);
    let classes = classes.filter(|&class| slots.iter().any(|slot| roster.slots()[slot.index()].class == class));
    // An ability is often meant for one role, where an enemy's focus seldom is.
    let class_chance = if kind.is_some() { 0.4 } else { 0.02 };
    classes.clone().for_each(|class| add(IsClass(class), Prior::either_way(class_chance)));
    for feature in features_of(roster, classes.clone()).into_iter().take(MOST_CANDIDATES) {
        let is_health = Some(feature) == roster.schema().health();
        add(IsLowest(Feature(feature)), Prior::attracts(if is_health { 0.1 } else { 0.01 }));
        if !matches!(roster.schema().features()[feature.index()].kind, FeatureKind::Flag) {
            add(IsHighest(Feature(feature)), Prior::attracts(0.01));
        }
        add(Amount(Feature(feature)), Prior::either_way(0.02));
    }
    if kind.is_none() {
        threat_clues(roster, classes, add);
        if (2..=FEW_SLOTS).contains(&group.members.len()) {
            for &member in &group.members {
                let own_slots = slots.iter().filter(|_| slots.len() <= FEW_SLOTS).map(|&slot| IsSlot(slot));
                for clue in own_slots.chain([IsLowest(Distance), IsFocus]) {
                    clues.push(Clue { clue, only_for: Some(member), prior: Prior::either_way(0.01) });
                }
            }
        }
    }
    clues
}

/// An action aimed at one agent likely matters to that agent alone, and any other to all.
fn threat_clues(roster: &Roster, classes: impl Iterator<Item = ClassId>, mut add: impl FnMut(TargetClue, Prior)) {
    let schema = roster.schema();
    let mut actions = Vec::new();
    for &action in classes.flat_map(|class| &schema.classes()[class.index()].actions) {
        let is_move = matches!(schema.actions()[action.index()].targeting, Targeting::Move { .. });
        if !is_move && !actions.contains(&action) && actions.len() < 16 {
            actions.push(action);
        }
    }
    for fade in 0..FADES as u8 {
        add(TargetClue::StruckFirst { fade }, Prior::attracts(0.5));
        for &action in &actions {
            let targeting = schema.actions()[action.index()].targeting;
            let has_one_victim = matches!(targeting, Targeting::Agent { among: Among::Enemies | Among::Others, .. });
            if has_one_victim {
                add(TargetClue::UsedOnMe { action, fade }, Prior::attracts(0.7));
            }
            add(TargetClue::Used { action, fade }, Prior::attracts(if has_one_victim { 0.03 } else { 0.7 }));
        }
    }
}

/// The clues that matter in one theory, each as its index and its weight.
#[derive(Clone, Debug, Default)]
pub(super) struct Weights(pub Vec<(u16, f32)>);

/// Picks by the scores, which it overwrites. Without dice it takes the first of the best.
pub(super) fn pick(scores: &mut [f32], dice: Option<&mut Dice>) -> Option<usize> {
    let best = scores.iter().copied().reduce(f32::max)?;
    let Some(dice) = dice else { return scores.iter().position(|&score| score == best) };
    let mut total = 0.0;
    // Apart from the running sum, so that it vectorises.
    scores.iter_mut().for_each(|score| *score = exp(*score - best));
    for score in scores.iter_mut() {
        total += *score;
        *score = total;
    }
    let draw = dice.fraction() * total;
    scores.iter().position(|&sum| draw < sum).or(Some(scores.len() - 1))
}
