//! One decision of a modelled enemy under one theory: whom to fight, what to do, and at whom or where.

use super::aiming::Anchor;
use super::clue::{Clue, MOST_CANDIDATES, TargetChoice, TargetClue, Weights, pick};
use super::context::{Context, add_scaled, distance};
use super::group::{Group, Kind, Theory, Way, foes};
use super::novelty::is_out_of_reach;
use super::places::{PLACE_CLUES, PlaceChoice};
use super::tracker::Intent;
use super::tree::Tree;
use crate::portable::Dice;
use crate::world::{AgentId, Order, Point, Targeting, Value};

/// Where chances turn into deeds.
pub(super) enum Luck<'a> {
    Dice(&'a mut Dice),
    /// The likeliest pick is taken, and a thing is done each time that its chances, summed by kind, come to one.
    Average(&'a mut [f32]),
}

impl Luck<'_> {
    fn dice(&mut self) -> Option<&mut Dice> {
        if let Self::Dice(dice) = self { Some(dice) } else { None }
    }

    #[inline]
    fn uses(&mut self, kind: usize, chance: f32) -> bool {
        match self {
            Self::Dice(dice) => chance > 0.0 && dice.chance(chance),
            Self::Average(owed) => {
                owed[kind] += chance;
                let is_due = owed[kind] >= 0.5;
                owed[kind] -= f32::from(is_due);
                is_due
            }
        }
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.dice().map_or(0, |dice| dice.below(count))
    }

    pub fn one_of<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    fn takes(&mut self, chance: f32) -> bool {
        self.dice().map_or(chance >= 0.5, |dice| dice.chance(chance))
    }
}

pub(super) struct Decider<'a> {
    pub context: &'a Context<'a>,
    pub group: &'a Group,
    pub theory: &'a Theory,
    pub luck: Luck<'a>,
    /// Room for the numbers of the host's model similarity.
    pub terms: &'a mut [f32],
    /// It is brought up to date with the order.
    pub intent: Intent,
}

impl Decider<'_> {
    pub fn choose_focus(&mut self) -> Option<AgentId> {
        let enemies = foes(self.context);
        let mut focus = self.choose(&self.group.focus_clues, &self.theory.focus, None, &enemies);
        if self.theory.turns_on_another && is_out_of_reach(self.group, self.context, focus) {
            let in_reach =
                enemies.iter().copied().filter(|&enemy| !is_out_of_reach(self.group, self.context, Some(enemy)));
            focus = self.context.nearest_among(self.context.own().position, in_reach).or(focus);
        }
        self.group.read_terms(self.context, focus, self.terms);
        focus
    }

    pub fn decide(&mut self, focus: Option<AgentId>) -> Option<Order> {
        for &index in &self.group.priority {
            let kind = &self.group.kinds[index];
            let theory = &self.theory.kinds[index];
            if !kind.is_cooling(self.context, theory.haste) && self.group.is_open(kind, self.context, focus) {
                let chance = self.chance(&theory.when, focus);
                if self.luck.uses(index, chance)
                    && let Some(order) = self.order(index, focus)
                {
                    return Some(order);
                }
            }
        }
        self.change_standing_target(focus).or_else(|| self.strike(focus)).or_else(|| self.chase(focus))
    }

    #[inline]
    pub fn chance(&self, tree: &Tree, focus: Option<AgentId>) -> f32 {
        tree.chance(|signal| self.group.signals[signal].read(self.group, self.context, focus, self.terms))
    }

    fn choose(
        &mut self,
        clues: &[Clue<TargetClue>],
        weights: &Weights,
        bit: Option<u8>,
        candidates: &[AgentId],
    ) -> Option<AgentId> {
        if let [] | [_] = candidates {
            return candidates.first().copied();
        }
        let choice = TargetChoice { context: self.context, group: self.group, bit, candidates };
        let scores = &mut [0.0; MOST_CANDIDATES][..candidates.len()];
        for &(clue, weight) in &weights.0 {
            choice.add(&clues[usize::from(clue)], weight, scores);
        }
        pick(scores, self.luck.dice()).map(|place| candidates[place])
    }

    fn order(&mut self, index: usize, focus: Option<AgentId>) -> Option<Order> {
        let kind = &self.group.kinds[index];
        let target = match kind.targeting {
            Targeting::None => None,
            _ if kind.follows_focus() => focus,
            _ => self.choose(
                &kind.victim_clues,
                &self.theory.kinds[index].victim,
                Some(kind.bit),
                &kind.victims(self.context),
            ),
        };
        let order = Order::new(kind.action);
        let order = match kind.targeting {
            Targeting::None => order,
            Targeting::Agent { .. } => order.on(target?),
            Targeting::Point { .. } | Targeting::Move { .. } => return self.order_at_point(index, focus, target),
        };
        if kind.is_usual_attack {
            self.intent.focus = target;
        }
        self.group.begin(self.context, index, 0, &mut self.intent);
        Some(order)
    }

    fn order_at_point(&mut self, index: usize, focus: Option<AgentId>, target: Option<AgentId>) -> Option<Order> {
        let kind = &self.group.kinds[index];
        let trees = &self.theory.kinds[index].ways;
        for (number, way) in kind.ways.iter().enumerate() {
            if let Some(tree) = trees.get(number) {
                let chance = self.chance(tree, focus);
                if !self.luck.takes(chance) {
                    continue;
                }
            }
            let aim = match way {
                Way::KnownPlace => self.choose_place(kind, self.context.own().position).map(|point| (point, None)),
                Way::Formula(formula) => {
                    formula.aim(self.context, target, self.luck.dice().map(|dice| (self.theory.noise, dice)))
                }
            };
            let Some((point, named)) = aim else { continue };
            if kind.is_move() && matches!(way, Way::Formula(formula) if formula.anchor == Anchor::Target) {
                self.intent.focus = target;
            }
            self.group.begin(self.context, index, number, &mut self.intent);
            return Some(Order { action: kind.action, target: named, point: self.within_limits(kind, point) });
        }
        None
    }

    pub fn choose_place(&mut self, kind: &Kind, here: Option<Point>) -> Option<Point> {
        let Group { places, scale, .. } = self.group;
        let choice = PlaceChoice {
            context: self.context,
            places,
            scale: *scale,
            bit: kind.bit,
            here,
            intent: self.intent,
            left_out: None,
        };
        let scores = &mut [0.0; MOST_CANDIDATES][..places.points.len()];
        for &(clue, weight) in &self.theory.place.0 {
            choice.add(PLACE_CLUES[usize::from(clue)].clue, weight, scores);
        }
        choice.rule_out(scores);
        let place = pick(scores, self.luck.dice())?;
        self.intent.set_out_for(place as u8);
        Some(places.points[place])
    }

    /// The nearest point that is on the map and in range.
    fn within_limits(&self, kind: &Kind, mut point: Point) -> Point {
        if let Some(here) = self.context.own().position.filter(|&here| distance(here, point) > kind.range) {
            point = add_scaled(here, Value::offset(here, point), 0.999 * kind.range / distance(here, point));
        }
        let Ok(space) = self.context.perception.roster.schema.space() else { return point };
        let (min, max) = space.bounds();
        std::array::from_fn(|axis| point[axis].clamp(min[axis], max[axis]))
    }

    fn change_standing_target(&mut self, focus: Option<AgentId>) -> Option<Order> {
        let (attack, target) = self.group.standing_attack(self.context)?;
        let focus = focus.filter(|&focus| focus != target && attack.is_possible(self.context, Some(focus)))?;
        self.intent.focus = Some(focus);
        Some(Order::new(attack.action).on(focus))
    }

    /// A gap in its rules does not keep an enemy from its usual attack for long.
    fn strike(&mut self, focus: Option<AgentId>) -> Option<Order> {
        let Self { context, group, .. } = *self;
        let index =
            group.kinds.iter().rposition(|kind| kind.is_usual_attack).filter(|_| group.seen.is_overdue(context))?;
        let attack = &group.kinds[index];
        let is_ready =
            !attack.is_cooling(context, self.theory.kinds[index].haste) && group.is_open(attack, context, focus);
        if is_ready { self.order(index, focus) } else { None }
    }

    /// An enemy that was never seen to leave its focus alone goes after it, where its rules have a gap.
    fn chase(&mut self, focus: Option<AgentId>) -> Option<Order> {
        let context = self.context;
        let may_idle = self.group.seen.idles_out_of_reach() && !self.group.seen.is_overdue(context);
        if may_idle || !is_out_of_reach(self.group, context, focus) {
            return None;
        }
        let walk = self.group.kinds.iter().rfind(|kind| kind.is_move() && kind.is_possible(context, focus))?;
        self.intent.focus = focus;
        Some(Order::new(walk.action).on(focus?).at(context.track(focus?).position?))
    }
}
