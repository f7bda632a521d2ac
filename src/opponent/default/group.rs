//! What is known of the enemies that are modelled together, and the theories of how they decide.

use std::sync::Arc;

use smallvec::SmallVec;

use super::aiming::{Anchor, Formula};
use super::clue::{Clue, MOST_CANDIDATES, TargetClue, Weights};
use super::context::Context;
use super::crowd::{NEIGHBOURS, Neighbours};
use super::novelty::SeenRanges;
use super::places::Places;
use super::signal::Signal;
use super::tracker::Intent;
use super::tree::Tree;
use crate::error::bytes_of;
use crate::world::{ActionId, AgentId, Among, ClassId, Encoder, Perception, Point, Selector, Targeting};

/// The ways of aiming that one kind can have.
pub(super) const MOST_WAYS: usize = 8;

/// The kinds that a group can have, each with a bit in a word.
pub(super) const MOST_KINDS: usize = u64::BITS as usize;

pub(super) type Candidates = SmallVec<[AgentId; MOST_CANDIDATES]>;

/// One way of picking a point.
#[derive(Clone, Copy, Debug)]
pub(super) enum Way {
    Formula(Formula),
    KnownPlace,
}

/// The one ability that a kind was always seen to follow, and whether it was also seen to come first of all.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    pub follows: ActionId,
    pub opens: bool,
}

impl Turn {
    pub fn comes_after(self, last: Option<ActionId>) -> bool {
        last.map_or(self.opens, |last| last == self.follows)
    }
}

/// An action kind that the group was seen to use. A rare and exact way of aiming one, such as walking to a noise, has
/// an occasion of its own, and so counts as another kind of the same action.
#[derive(Clone, Debug)]
pub(super) struct Kind {
    pub action: ActionId,
    /// Its place in the class.
    pub bit: u8,
    pub targeting: Targeting,
    /// How often it was seen.
    pub uses: usize,
    /// The declared range, or infinity if it was ordered from beyond that: the order then does its own chasing.
    pub range: f32,
    pub needs_sight: bool,
    /// Whether it is what the group mostly does to its enemies.
    pub is_usual_attack: bool,
    /// Whether one order lasts until the next, so that giving none keeps the target.
    pub is_standing: bool,
    /// The fewest steps between two uses.
    pub cooldown: f32,
    /// Where it stands in a rotation, if it is part of one.
    pub turn: Option<Turn>,
    /// For a kind that is aimed at a point, the rarest first.
    pub ways: Vec<Way>,
    /// The clues to its victim. Empty if it goes for the focus, or for nobody.
    pub victim_clues: Vec<Clue<TargetClue>>,
}

impl Kind {
    pub fn is_move(&self) -> bool {
        matches!(self.targeting, Targeting::Move { .. })
    }

    pub fn is_ability(&self) -> bool {
        !self.is_move() && !self.is_usual_attack
    }

    /// Whether it is aimed at the focus, and not at a victim of its own.
    pub fn follows_focus(&self) -> bool {
        self.is_move() || self.is_usual_attack
    }

    pub fn among(&self) -> Among {
        if let Targeting::Agent { among, .. } = self.targeting { among } else { Among::Enemies }
    }

    #[inline]
    pub fn reaches(&self, context: &Context<'_>, target: AgentId) -> bool {
        let is_in_range =
            self.range == f32::INFINITY || context.distance_to(target).is_some_and(|gap| gap <= self.range);
        is_in_range && !(self.needs_sight && context.is_blocked(target))
    }

    /// Whether it would come sooner after its last use than was ever seen, or out of turn. `haste` scales that
    /// time, and at 0 lifts both limits.
    #[inline]
    pub fn is_cooling(&self, context: &Context<'_>, haste: f32) -> bool {
        let since = context.steps_since(context.tracker.own_uses(context.me, self.bit).last);
        let is_out_of_turn = |turn: Turn| !turn.comes_after(context.own().ability);
        since.is_some_and(|since| since < haste * self.cooldown)
            || (haste > 0.0 && self.turn.is_some_and(is_out_of_turn))
    }

    /// Whether the game allows it now, and there is something to aim it at.
    #[inline]
    pub fn is_possible(&self, context: &Context<'_>, focus: Option<AgentId>) -> bool {
        let is_legal = context.perception.state.agents[context.me.index()].legal >> self.bit & 1 == 1;
        is_legal
            && match self.targeting {
                Targeting::Agent { .. } if self.is_usual_attack => {
                    focus.is_some_and(|focus| self.reaches(context, focus))
                }
                Targeting::Agent { among, .. } => {
                    // The slack covers the rounding of a distance's root.
                    let in_range = Selector::any(among).in_range(1.001 * self.range);
                    match context.perception.muster {
                        Some(_) => context.perception.select(&in_range, |agent| self.reaches(context, agent)).is_some(),
                        None => context.perception.active(among).any(|agent| self.reaches(context, agent)),
                    }
                }
                _ => match self.ways[..] {
                    [Way::Formula(formula)] if formula.anchor != Anchor::Target => {
                        formula.anchor.locate(context, focus).is_some()
                    }
                    _ => true,
                },
            }
    }

    /// Whom it could be aimed at now.
    pub fn victims(&self, context: &Context<'_>) -> Candidates {
        let reaches = |agent| self.reaches(context, agent);
        if !faces_too_many(&context.perception, self.among()) {
            return all_of(context, self.among(), reaches);
        }
        few_of(context, self.among(), Neighbours::of(&context.perception, self.among(), reaches).agents(), reaches)
    }
}

/// Whether a group has more slots than a choice can weigh.
#[inline]
pub(super) fn faces_too_many(perception: &Perception<'_>, among: Among) -> bool {
    let roster = perception.roster;
    let has_turned = perception.side(perception.me) != roster.slots[perception.me.index()].side;
    let among = match among {
        Among::Enemies if has_turned => Among::Team,
        Among::Allies | Among::Team if has_turned => Among::Enemies,
        among => among,
    };
    roster.candidates(perception.me, among).len() > MOST_CANDIDATES
}

/// Whom an enemy picks its focus from.
#[inline]
pub(super) fn foes(context: &Context<'_>) -> Candidates {
    match context.tracker.crowd.as_ref().filter(|_| faces_too_many(&context.perception, Among::Enemies)) {
        Some(crowd) => few_of(context, Among::Enemies, crowd.neighbours(context.me), |_| true),
        None => all_of(context, Among::Enemies, |_| true),
    }
}

#[inline]
fn all_of(context: &Context<'_>, among: Among, accepted: impl Fn(AgentId) -> bool) -> Candidates {
    let mut candidates = Candidates::new();
    let members = context.perception.active(among).filter(|&agent| accepted(agent));
    members.take(MOST_CANDIDATES).for_each(|agent| candidates.push(agent));
    candidates
}

/// The focus and the neighbours, or with no neighbour left the first few of the roster.
fn few_of(
    context: &Context<'_>,
    among: Among,
    neighbours: &[AgentId],
    accepted: impl Fn(AgentId) -> bool,
) -> Candidates {
    let perception = &context.perception;
    let fits = |&agent: &AgentId| perception.has_status_of(agent, among) && perception.is_among(agent, among);
    let is_still_there =
        |agent: &AgentId| if perception.roster.layout.side.is_some() { fits(agent) } else { context.is_active(*agent) };
    let mut candidates = Candidates::new();
    neighbours.iter().copied().filter(is_still_there).for_each(|agent| candidates.push(agent));
    if candidates.is_empty() {
        candidates.extend(perception.active(among).filter(|&agent| accepted(agent)).take(NEIGHBOURS));
    }
    let focus = context.own().intent.focus.filter(|focus| !candidates.contains(focus));
    candidates.extend(focus.filter(|focus| fits(focus) && accepted(*focus)));
    candidates
}

/// How one theory has a group use one kind.
#[derive(Clone, Debug)]
pub(super) struct KindTheory {
    /// The chance of using it, if no kind before it is used.
    pub when: Tree,
    /// For each way but the last, the chance of aiming so, if no way before it is taken.
    pub ways: Vec<Tree>,
    pub victim: Weights,
    /// What its cooldown is multiplied by.
    pub haste: f32,
}

/// One account of a group that explains the view.
#[derive(Clone, Debug)]
pub(super) struct Theory {
    pub focus: Weights,
    /// As the group's kinds.
    pub kinds: Vec<KindTheory>,
    pub place: Weights,
    /// Whether it leaves a focus that is out of reach for an enemy that is not.
    pub turns_on_another: bool,
    /// The share of a formula's scatter that is added to its point.
    pub noise: f32,
}

/// What the group does where the party cannot see it.
#[derive(Clone, Debug, Default)]
pub(super) struct OutOfSight {
    /// The kind that it walks with, as an index.
    pub walk: Option<usize>,
    /// The distance that it covers in a step.
    pub speed: f32,
    /// The steps that it was seen to stand before it set out for a known place.
    pub pauses: Vec<u32>,
    /// Where its agents first came into sight.
    pub entrances: Vec<(AgentId, Point)>,
}

#[derive(Debug)]
pub(super) struct Group {
    pub class: ClassId,
    pub members: Vec<AgentId>,
    /// The similarity that the host gave the model, if it did.
    pub encoder: Option<Arc<Encoder>>,
    /// A usual distance between the two sides. Lengths are judged against it, and never against the map's bounds.
    pub scale: f32,
    /// The rarest first.
    pub kinds: Vec<Kind>,
    /// The order that they are tried in.
    pub priority: Vec<usize>,
    pub signals: Vec<Signal>,
    pub focus_clues: Vec<Clue<TargetClue>>,
    /// What its formulas may be relative to, besides its target.
    pub anchors: Vec<Anchor>,
    pub places: Places,
    pub out_of_sight: OutOfSight,
    pub seen: SeenRanges,
    /// The moves whose destination no way of aiming accounts for.
    pub unexplained_moves: usize,
    pub theories: Vec<Theory>,
}

impl Group {
    /// A group of which nothing has been seen.
    pub fn new(class: ClassId, member: AgentId, encoder: Option<Arc<Encoder>>) -> Self {
        Self {
            class,
            members: vec![member],
            encoder,
            scale: 1.0,
            kinds: Vec::new(),
            priority: Vec::new(),
            signals: Vec::new(),
            focus_clues: Vec::new(),
            anchors: Vec::new(),
            places: Places::default(),
            out_of_sight: OutOfSight::default(),
            seen: SeenRanges::default(),
            unexplained_moves: 0,
            theories: Vec::new(),
        }
    }

    /// Whether its similarity is about fixed slots, so that other encounters can teach it nothing.
    pub fn names_slots(&self) -> bool {
        self.encoder.as_ref().is_some_and(|encoder| encoder.names_a_slot())
    }

    /// The attack that an agent keeps up without further orders, and its living target.
    #[inline]
    pub fn standing_attack(&self, context: &Context<'_>) -> Option<(&Kind, AgentId)> {
        let attack = self.attack().filter(|attack| attack.is_standing)?;
        let target = context.own().order.filter(|order| order.action == attack.action)?.target?;
        (context.is_active(target) && context.perception.is_among(target, Among::Enemies)).then_some((attack, target))
    }

    #[inline]
    pub fn attack(&self) -> Option<&Kind> {
        self.kinds.iter().rfind(|kind| kind.is_usual_attack)
    }

    /// Whether there is a decision to make about a kind: it is possible, and not the attack that is being kept up.
    #[inline]
    pub fn is_open(&self, kind: &Kind, context: &Context<'_>, focus: Option<AgentId>) -> bool {
        kind.is_possible(context, focus) && !(kind.is_standing && self.standing_attack(context).is_some())
    }

    /// The number that [`Signal::LastBehaviour`] knows a kind and a way by.
    pub fn behaviour(kind: usize, way: usize) -> u16 {
        (kind * MOST_WAYS + way) as u16
    }

    /// The formula of a behaviour, if it has one.
    pub fn formula(&self, behaviour: u16) -> Option<&Formula> {
        let behaviour = usize::from(behaviour);
        match self.kinds[behaviour / MOST_WAYS].ways.get(behaviour % MOST_WAYS)? {
            Way::Formula(formula) => Some(formula),
            Way::KnownPlace => None,
        }
    }

    /// Notes in an intent that an order of this kind and way is given now.
    pub fn begin(&self, context: &Context<'_>, kind: usize, way: usize, intent: &mut Intent) {
        let behaviour = Self::behaviour(kind, way);
        intent.behaviour = Some(behaviour);
        intent.aimed_at = self.formula(behaviour).and_then(|formula| Some(formula.aim(context, intent.focus, None)?.0));
    }

    /// Reads the host's model similarity into `terms`, if there is one.
    #[inline]
    pub fn read_terms(&self, context: &Context<'_>, focus: Option<AgentId>, terms: &mut [f32]) {
        if let Some(encoder) = &self.encoder {
            let mut perception = context.perception;
            perception.target = focus;
            encoder.read(&perception, &mut terms[..encoder.axes()]);
        }
    }

    pub fn memory(&self) -> usize {
        let trees =
            self.theories.iter().flat_map(|theory| &theory.kinds).flat_map(|kind| kind.ways.iter().chain([&kind.when]));
        trees.map(|tree| bytes_of(&tree.0)).sum::<usize>()
            + bytes_of(&self.theories)
            + bytes_of(&self.signals)
            + bytes_of(&self.focus_clues)
            + bytes_of(&self.places.trips)
    }
}
