//! Plays the default model's enemies through a fight.

use std::sync::Arc;

use super::DefaultModel;
use super::context::{Context, add_scaled, distance};
use super::decide::{Decider, Luck};
use super::group::Group;
use super::learn::Label;
use super::novelty::is_out_of_reach;
use super::tracker::Tracker;
use crate::error::bytes_of;
use crate::opponent::interface::{Familiarity, Fight, Play, Prediction};
use crate::portable::Dice;
use crate::world::{AgentId, Order, Point, Scene, Status, Value};

/// An order is no surprise if the likeliest theory gave its kind this chance.
const UNSURPRISING: f32 = 0.03;

/// Where an enemy that the party cannot see is believed to be.
#[derive(Clone, Copy, Debug, Default)]
struct Belief {
    position: Option<Point>,
    destination: Option<Point>,
    /// The step at which it walks on, once it has arrived.
    leaves: Option<u32>,
}

#[derive(Clone, Debug)]
pub(super) struct Player {
    model: Arc<DefaultModel>,
    fight: Fight,
    dice: Dice,
    tracker: Tracker,
    /// By agent.
    beliefs: Vec<Belief>,
    /// By agent and then by kind, `most_kinds` apart: the sums of [`Luck::Average`].
    owed: Vec<f32>,
    most_kinds: usize,
    terms: Vec<f32>,
    familiarity: Familiarity,
}

impl Player {
    pub fn new(model: Arc<DefaultModel>) -> Self {
        let agents = model.roster.slots().len();
        let most_kinds = model.groups.iter().map(|group| group.kinds.len()).max().unwrap_or(0);
        let encoders = model.groups.iter().filter_map(|group| group.encoder.as_ref());
        Self {
            fight: Fight::default(),
            dice: Dice::new(0),
            tracker: Tracker::new(&model.roster.0, &model.usual_attacks),
            beliefs: vec![Belief::default(); agents],
            owed: vec![0.0; agents * most_kinds],
            most_kinds,
            terms: vec![0.0; encoders.map(|encoder| encoder.axes()).max().unwrap_or(0)],
            familiarity: Familiarity::default(),
            model,
        }
    }

    /// Lets `decide` make an agent's decision, and keeps what it meant by it.
    #[inline]
    fn with_decider<T>(
        &mut self,
        scene: Scene<'_>,
        agent: AgentId,
        decide: impl FnOnce(&mut Decider<'_>, &mut Belief, &mut Familiarity) -> T,
    ) -> Option<T> {
        let group = &self.model.groups[self.model.group_of[agent.index()]?];
        let context = Context::new(scene, &self.tracker, agent);
        let luck = match self.fight.theory {
            0 => Luck::Average(&mut self.owed[agent.index() * self.most_kinds..]),
            _ => Luck::Dice(&mut self.dice),
        };
        let theory = &group.theories[self.fight.theory];
        let mut decider =
            Decider { context: &context, group, theory, luck, terms: &mut self.terms, intent: context.own().intent };
        let result = decide(&mut decider, &mut self.beliefs[agent.index()], &mut self.familiarity);
        self.tracker.set_intent(agent, decider.intent);
        Some(result)
    }
}

/// An enemy out of sight walks its rounds, or else comes to where it was seen to appear.
fn walk_unseen(decider: &mut Decider<'_>, belief: &mut Belief) -> Option<Order> {
    let Group { out_of_sight, kinds, places, scale, .. } = decider.group;
    let walk = &kinds[out_of_sight.walk?];
    let now = decider.context.tracker.now;
    if let Some((here, there)) = belief.position.zip(belief.destination) {
        let left = distance(here, there);
        if left > out_of_sight.speed {
            belief.position = Some(add_scaled(here, Value::offset(here, there), out_of_sight.speed / left));
            return None;
        }
        belief.position = belief.destination.take();
    }
    let pause = |decider: &mut Decider<'_>| decider.luck.one_of(&out_of_sight.pauses).unwrap_or(0);
    if now < *belief.leaves.get_or_insert_with(|| now.saturating_add(pause(decider))) {
        return None;
    }
    let me = decider.context.me;
    let has_rounds = places.trips.iter().any(|(trip, _)| trip.agent == me && trip.bit == walk.bit);
    let destination = if has_rounds && !out_of_sight.pauses.is_empty() {
        decider.choose_place(walk, belief.position)?
    } else {
        let entrances = out_of_sight.entrances.iter().filter(|entrance| entrance.0 == me);
        let count = entrances.clone().count();
        entrances.clone().nth(decider.luck.below(count))?.1
    };
    belief.leaves = None;
    belief.destination = Some(destination);
    if belief.position.is_none() {
        // It was never seen, so its way is taken to be of a usual length.
        belief.position = belief.destination.take();
        belief.leaves = Some(now.saturating_add((scale / out_of_sight.speed) as u32).saturating_add(pause(decider)));
    }
    Some(Order::new(walk.action).at(destination))
}

impl Play for Player {
    fn start(&mut self, fight: Fight) {
        self.fight = fight;
        self.dice = Dice::new(fight.seed);
        self.tracker.clear();
        self.beliefs.fill(Belief::default());
        self.owed.fill(0.0);
        self.familiarity = Familiarity::default();
    }

    fn watch(&mut self, scene: Scene<'_>) {
        self.tracker.watch(scene);
    }

    fn decide(&mut self, scene: Scene<'_>, agent: AgentId) -> Option<Order> {
        if scene.state.status(agent) == Status::Unseen {
            return self.with_decider(scene, agent, |decider, belief, _| walk_unseen(decider, belief))?;
        }
        let counts_unfamiliar = self.fight.counts_unfamiliar;
        self.with_decider(scene, agent, |decider, belief, familiarity| {
            let Decider { context, group, .. } = *decider;
            let focus = decider.choose_focus();
            let order = decider.decide(focus);
            if counts_unfamiliar {
                familiarity.count(agent, group.seen.novelty(context, is_out_of_reach(group, context, focus)));
            }
            let walk =
                order.filter(|order| group.kinds.iter().any(|kind| kind.action == order.action && kind.is_move()));
            let destination = walk.map(|walk| walk.point).or(belief.destination);
            *belief = Belief { position: context.own().position, destination, leaves: None };
            order
        })?
    }

    fn predict(&mut self, scene: Scene<'_>, agent: AgentId, actual: Option<Order>) -> Prediction {
        let prediction = self.with_decider(scene, agent, |decider, _, _| {
            let Decider { context, group, theory, .. } = *decider;
            let focus = decider.choose_focus();
            let order = decider.decide(focus);
            let label = Label::of(group, context, actual);
            decider.intent = label.intent(group, context);
            let mut left = 1.0;
            for &index in &group.priority {
                let kind = &group.kinds[index];
                let rules = &theory.kinds[index];
                let chance = if group.is_open(kind, context, focus) && !kind.is_cooling(context, rules.haste) {
                    decider.chance(&rules.when, focus)
                } else {
                    0.0
                };
                left *= if label.kind == Some(index) { chance } else { 1.0 - chance };
                if label.kind == Some(index) {
                    break;
                }
            }
            let is_known = actual.is_none() || label.kind.is_some();
            let is_aimed_as_expected = label.focus.is_none() || label.focus == focus;
            Prediction { order, allows_actual: is_known && is_aimed_as_expected && left >= UNSURPRISING }
        });
        prediction.unwrap_or(Prediction { order: None, allows_actual: false })
    }

    fn familiarity(&self) -> Familiarity {
        self.familiarity
    }

    fn memory(&self) -> usize {
        self.tracker.memory() + bytes_of(&self.beliefs) + bytes_of(&self.owed) + bytes_of(&self.terms)
    }

    fn boxed_clone(&self) -> Box<dyn Play> {
        Box::new(self.clone())
    }
}
