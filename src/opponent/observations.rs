//! Observed SAPs: made from what was seen, tested for pooling, and cleared of duplicates.

use super::Conflict;
use super::habits::{Context, Habits};
use super::mind::Mind;
use crate::nearest::{IndexBuilder, Metric};
use crate::portable::Fnv;
use crate::sap::{Action, Aim};
use crate::view::Sighting;
use crate::world::{AgentId, Among, Order, Perception, Rank, Selector, Subject, Targeting, Value};

/// The observed SAPs of one agent, or of all of a class in other encounters, in the order seen.
pub(super) struct Observations {
    pub outlook: usize,
    pub agent: Option<AgentId>,
    pub points: Vec<f32>,
    pub rows: Vec<(Sighting, Action)>,
    /// By row.
    pub contexts: Vec<Option<Context>>,
}

impl Observations {
    fn point(&self, row: usize, axes: usize) -> &[f32] {
        &self.points[row * axes..][..axes]
    }
}

/// The action that an observed order stands for. With `relative`, it names subjects and not slots
/// wherever one explains it; `perception.target` is then whom the agent was going for.
pub(super) fn explain(perception: &Perception<'_>, order: Option<Order>, relative: bool) -> Action {
    let Some(order) = order else { return Action::WAIT };
    let schema = &perception.roster.schema;
    let weakest = |among| schema.health().map(|health| Selector::new(Rank::Lowest(health), among).into());
    let subjects = [Some(Subject::Me), Some(Subject::Target), weakest(Among::Team), weakest(Among::Allies)]
        .into_iter()
        .flatten()
        .chain([Subject::NEAREST_ENEMY, Subject::NEAREST_ALLY, Selector::new(Rank::Nearest, Among::Others).into()])
        .filter(|_| relative);
    let name =
        |agent| subjects.clone().find(|&subject| perception.resolve(subject) == Some(agent)).unwrap_or(agent.into());
    // The cosine between the move and the way to an agent.
    let heading = |agent| {
        let here = perception.position(perception.me)?;
        let (way, there) = (Value::offset(here, order.point), Value::offset(here, perception.position(agent)?));
        let lengths = Value::dot(way, way).sqrt() * Value::dot(there, there).sqrt();
        (lengths > 0.0).then(|| Value::dot(way, there) / lengths)
    };
    let along = |subject, cosine: f32| if cosine < 0.0 { Aim::Away(subject) } else { Aim::Toward(subject) };
    let aim = match (schema.actions()[order.action.index()].targeting, order.target) {
        (Targeting::None, _) => Aim::None,
        // It was seen to act, but not on whom.
        (Targeting::Agent { .. }, None) => Aim::On(Subject::Target),
        (Targeting::Agent { .. } | Targeting::Point { .. }, Some(target)) => Aim::On(name(target)),
        (Targeting::Move { .. }, Some(target)) => along(name(target), heading(target).unwrap_or(1.0)),
        (Targeting::Move { .. }, None) => [Subject::Target, Subject::NEAREST_ENEMY, Subject::NEAREST_ALLY]
            .into_iter()
            .filter(|_| relative)
            // Within 45 degrees, so that a game of four directions is explained too.
            .find_map(|subject| {
                Some(along(subject, heading(perception.resolve(subject)?).filter(|cosine| cosine.abs() > 0.7)?))
            })
            .unwrap_or(Aim::Point(order.point)),
        (Targeting::Point { .. }, None) => {
            let reach = schema.space().map_or(0.0, |space| space.extent() / 20.0);
            let is_hit = |&subject: &Subject| {
                let place = perception.resolve(subject).and_then(|agent| perception.position(agent));
                place.is_some_and(|place| Value::squared_distance(place, order.point) <= reach * reach)
            };
            subjects.clone().find(is_hit).map_or(Aim::Point(order.point), Aim::On)
        }
    };
    Action::new(order.action, aim)
}

/// An action with its point left out: what decides whether it is legal, and whether two are alike.
fn manner(action: Action) -> Action {
    if let Aim::Point(_) = action.aim { Action { aim: Aim::Point([0.0; 3]), ..action } } else { action }
}

/// How many observations the pooling test predicts, and from how many others.
pub(super) const POOLING_TRIALS: usize = 64;
const POOLING_ROWS: usize = 1024;

/// Predicts one observation from the agent's own and from the whole group's, leaving out its
/// neighbours in time. Returns 1 if only its own are right, -1 if only the pooled are, or 0.
pub(super) fn pooling_trial(group: &[&Observations], metric: &Metric, trial: usize) -> i32 {
    let (own, axes) = (group[trial % group.len()], metric.axes());
    let row = trial * own.rows.len() / POOLING_TRIALS;
    let Some(&(sighting, action)) = own.rows.get(row) else { return 0 };
    let nearest = |source: &Observations| {
        let stride = (source.rows.len() * group.len()).div_ceil(POOLING_ROWS).max(1);
        let is_apart = |other: Sighting| other.trace != sighting.trace || other.step.abs_diff(sighting.step) > 50;
        (0..source.rows.len())
            .step_by(stride)
            .filter(|&other| is_apart(source.rows[other].0))
            .map(|other| (metric.distance(own.point(row, axes), source.point(other, axes)), source.rows[other].1))
            .min_by(|a, b| a.0.total_cmp(&b.0))
    };
    let pooled = group.iter().filter_map(|source| nearest(source)).min_by(|a, b| a.0.total_cmp(&b.0));
    let is_right =
        |guess: Option<(f32, Action)>| i32::from(guess.is_some_and(|guess| manner(guess.1) == manner(action)));
    is_right(nearest(own)) - is_right(pooled)
}

/// Merges observations into one mind, a slice at a time, with one SAP for each situation.
pub(super) struct Merger {
    pub agents: Vec<AgentId>,
    outlook: usize,
    /// Indexes of the observations still to merge; the one in hand is last.
    sources: Vec<usize>,
    next_row: usize,
    points: Vec<f32>,
    sightings: Vec<Sighting>,
    actions: Vec<Action>,
    tags: Vec<u8>,
    manners: Vec<Action>,
    habits: Habits,
    /// Open addressing over the points; 1 + the row, or 0 where empty. It never has to grow, which
    /// would take longer than a slice.
    buckets: Vec<u32>,
    index: Option<IndexBuilder>,
}

const MERGE_SLICE: usize = 128;
const MOST_CONFLICTS: usize = 256;

impl Merger {
    pub fn new(agents: Vec<AgentId>, outlook: usize, mut sources: Vec<usize>, all: &[Observations]) -> Self {
        let rows: usize = sources.iter().map(|&source| all[source].rows.len()).sum();
        let numbers = sources.iter().map(|&source| all[source].points.len()).sum();
        sources.reverse();
        Self {
            agents,
            outlook,
            sources,
            next_row: 0,
            points: Vec::with_capacity(numbers),
            sightings: Vec::with_capacity(rows),
            actions: Vec::with_capacity(rows),
            tags: Vec::with_capacity(rows),
            manners: Vec::new(),
            habits: Habits::default(),
            buckets: vec![0; (2 * rows + 1).next_power_of_two()],
            index: None,
        }
    }

    pub fn outlook(&self) -> usize {
        self.outlook
    }

    pub fn advance(
        &mut self,
        all: &[Observations],
        metric: &Metric,
        preferred: &[Sighting],
        conflicts: &mut Vec<Conflict>,
    ) -> Option<Mind> {
        if let Some(&source) = self.sources.last() {
            let source = &all[source];
            let end = (self.next_row + MERGE_SLICE).min(source.rows.len());
            for row in self.next_row..end {
                if let Some(context) = source.contexts[row] {
                    self.habits.observe(context, source.rows[row].1);
                }
                let conflict = self.merge(source.point(row, metric.axes()), source.rows[row], preferred);
                conflicts.extend(conflict.filter(|_| conflicts.len() < MOST_CONFLICTS));
            }
            self.next_row = end;
            if end == source.rows.len() {
                self.sources.pop();
                self.next_row = 0;
            }
            return None;
        }
        let (points, tags) = (&mut self.points, &self.tags);
        let index = self
            .index
            .get_or_insert_with(|| IndexBuilder::new(metric, std::mem::take(points), tags.clone()))
            .advance()?;
        Some(Mind {
            outlook: self.outlook,
            index,
            actions: std::mem::take(&mut self.actions),
            tags: std::mem::take(&mut self.tags),
            habits: std::mem::take(&mut self.habits),
        })
    }

    fn merge(&mut self, point: &[f32], new: (Sighting, Action), preferred: &[Sighting]) -> Option<Conflict> {
        let mask = self.buckets.len() - 1;
        let mut bucket = (crate::portable::derive_seed(Fnv::START.floats(point).0, 0) >> 32) as usize & mask;
        while let Some(row) = (self.buckets[bucket] as usize).checked_sub(1) {
            if self.points[row * point.len()..][..point.len()] == *point {
                let old = (self.sightings[row], self.actions[row]);
                // The player's latest choice outranks the latest observation.
                let standing = |sighting| (preferred.iter().position(|&chosen| chosen == sighting), sighting);
                let (kept, dropped) = if standing(new.0) > standing(old.0) { (new, old) } else { (old, new) };
                (self.sightings[row], self.actions[row], self.tags[row]) = (kept.0, kept.1, self.tag(kept.1));
                let ((kept, kept_action), (dropped, dropped_action)) = (kept, dropped);
                return (kept_action != dropped_action).then_some(Conflict {
                    kept,
                    kept_action,
                    dropped,
                    dropped_action,
                });
            }
            bucket = (bucket + 1) & mask;
        }
        let tag = self.tag(new.1);
        self.points.extend_from_slice(point);
        self.sightings.push(new.0);
        self.actions.push(new.1);
        self.tags.push(tag);
        self.buckets[bucket] = self.actions.len() as u32;
        None
    }

    /// Past 63 manners, the rest share the last tag.
    fn tag(&mut self, action: Action) -> u8 {
        let known = self.manners.iter().position(|&known| known == manner(action));
        let tag = known.unwrap_or(self.manners.len());
        if known.is_none() && tag < 63 {
            self.manners.push(manner(action));
        }
        tag as u8
    }
}
