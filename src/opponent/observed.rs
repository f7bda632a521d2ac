//! Observed SAPs: cleared of duplicates, and indexed for the nearest-neighbour rule.

use std::collections::BTreeMap;
use std::mem::take;

use super::Conflict;
use crate::error::bytes_of;
use crate::nearest::{Cursor, Index, IndexBuilder, Metric};
use crate::portable::{Fnv, derive_seed};
use crate::sap::{Action, Aim};
use crate::view::Sighting;
use crate::world::{Order, Perception};

const MERGE_SLICE: usize = 128;
const MOST_CONFLICTS: usize = 256;

/// Past this many patterns of action, the rest share one tag.
const LAST_TAG: usize = 63;

#[derive(Clone, Copy)]
pub(super) struct Observation {
    pub sighting: Sighting,
    pub action: Action,
}

/// Observations in the order seen, each with its situation's coordinates.
pub(super) struct Observations {
    pub rows: Vec<Observation>,
    points: Vec<f32>,
}

impl Observations {
    pub fn with_capacity(rows: usize, axes: usize) -> Self {
        Self { rows: Vec::with_capacity(rows), points: Vec::with_capacity(rows * axes) }
    }

    /// Adds a row, and returns its coordinates to fill in.
    pub fn push(&mut self, observation: Observation, axes: usize) -> &mut [f32] {
        self.rows.push(observation);
        let start = self.points.len();
        self.points.resize(start + axes, 0.0);
        &mut self.points[start..]
    }

    pub fn point(&self, row: usize, axes: usize) -> &[f32] {
        &self.points[row * axes..][..axes]
    }
}

/// An action with its point left out: what decides whether it is legal, and whether two are alike.
pub(super) fn pattern(action: Action) -> Action {
    if let Aim::Point(_) = action.aim { Action { aim: Aim::Point([0.0; 3]), ..action } } else { action }
}

/// One SAP for each situation that was seen.
#[derive(Debug)]
pub(super) struct ObservedSaps {
    index: Index,
    actions: Vec<Action>,
    /// By row. Rows of one tag are legal or illegal together, as a rule.
    tags: Vec<u8>,
}

/// What the nearest-neighbour rule makes of a situation.
pub(super) struct Nearest {
    pub order: Option<Order>,
    /// To the nearest observed situation, whether or not its action is legal.
    pub distance: f32,
}

impl ObservedSaps {
    pub fn len(&self) -> usize {
        self.actions.len()
    }

    pub fn cursor(&self) -> Cursor {
        self.index.cursor()
    }

    /// If the nearest SAP is illegal the agent idles, or with `nearest_legal` the nearest legal one fires.
    #[inline]
    pub fn decide(
        &self,
        perception: &Perception<'_>,
        query: &[f32],
        cursor: &mut Cursor,
        nearest_legal: bool,
    ) -> Nearest {
        let mut allowed = u64::MAX;
        let mut nearest = Nearest { order: None, distance: 0.0 };
        while let Some(found) = self.index.nearest(query, allowed, cursor) {
            if allowed == u64::MAX {
                nearest.distance = found.distance;
            }
            let order = perception.order(&self.actions[found.row as usize]);
            if order.is_some() || !nearest_legal {
                nearest.order = order.flatten();
                break;
            }
            allowed &= !(1 << self.tags[found.row as usize]);
        }
        nearest
    }

    pub fn memory(&self) -> usize {
        self.index.memory() + bytes_of(&self.actions) + bytes_of(&self.tags)
    }
}

/// Settles which of two observations of one situation counts, and lists those that disagree.
pub(super) struct Conflicts {
    /// Each with its place among the player's choices.
    preferred: BTreeMap<Sighting, usize>,
    pub found: Vec<Conflict>,
}

impl Conflicts {
    pub fn new(preferred: &[Sighting]) -> Self {
        let mut conflicts = Self { preferred: BTreeMap::new(), found: Vec::new() };
        conflicts.preferred.extend(preferred.iter().copied().zip(0..));
        conflicts
    }

    pub fn is_preferred(&self, sighting: Sighting) -> bool {
        self.preferred.contains_key(&sighting)
    }

    /// The player's latest choice outranks the latest observation.
    pub fn settle(&mut self, old: Observation, new: Observation) -> Observation {
        let rank = |sighting| (self.preferred.get(&sighting), sighting);
        let (kept, dropped) = if rank(new.sighting) > rank(old.sighting) { (new, old) } else { (old, new) };
        // Whatever lost to the dropped one has now lost to this one, unless the two agree.
        self.found.retain_mut(|earlier| {
            if earlier.kept == dropped.sighting {
                earlier.kept = kept.sighting;
                earlier.kept_action = kept.action;
            }
            earlier.kept_action != earlier.dropped_action
        });
        if kept.action != dropped.action && self.found.len() < MOST_CONFLICTS {
            self.found.push(Conflict {
                kept: kept.sighting,
                kept_action: kept.action,
                dropped: dropped.sighting,
                dropped_action: dropped.action,
            });
        }
        kept
    }
}

/// Merges lists of observations into [`ObservedSaps`], a slice at a time.
pub(super) struct Merger {
    /// Indexes of the lists still to merge; the one in hand is last.
    sources: Vec<usize>,
    next_row: usize,
    points: Vec<f32>,
    sightings: Vec<Sighting>,
    actions: Vec<Action>,
    tags: Vec<u8>,
    /// By tag.
    patterns: Vec<Action>,
    /// Open addressing over the points; 1 + the row, or 0 where empty. It never has to grow, which
    /// would take longer than a slice.
    buckets: Vec<u32>,
    index: Option<IndexBuilder>,
}

impl Merger {
    pub fn new(mut sources: Vec<usize>, lists: &[Observations]) -> Self {
        let rows: usize = sources.iter().map(|&source| lists[source].rows.len()).sum();
        let numbers = sources.iter().map(|&source| lists[source].points.len()).sum();
        sources.reverse();
        Self {
            sources,
            next_row: 0,
            points: Vec::with_capacity(numbers),
            sightings: Vec::with_capacity(rows),
            actions: Vec::with_capacity(rows),
            tags: Vec::with_capacity(rows),
            patterns: Vec::new(),
            buckets: vec![0; (2 * rows + 1).next_power_of_two()],
            index: None,
        }
    }

    pub fn advance(
        &mut self,
        lists: &[Observations],
        metric: &Metric,
        conflicts: &mut Conflicts,
    ) -> Option<ObservedSaps> {
        if let Some(&source) = self.sources.last() {
            let source = &lists[source];
            let end = (self.next_row + MERGE_SLICE).min(source.rows.len());
            for row in self.next_row..end {
                self.merge(source.point(row, metric.axes()), source.rows[row], conflicts);
            }
            self.next_row = end;
            if end == source.rows.len() {
                self.sources.pop();
                self.next_row = 0;
            }
            return None;
        }
        let start_index = || IndexBuilder::new(metric, take(&mut self.points), self.tags.clone());
        let index = self.index.get_or_insert_with(start_index).advance()?;
        Some(ObservedSaps { index, actions: take(&mut self.actions), tags: take(&mut self.tags) })
    }

    fn merge(&mut self, point: &[f32], new: Observation, conflicts: &mut Conflicts) {
        let mask = self.buckets.len() - 1;
        let mut bucket = (derive_seed(Fnv::START.floats(point).0, 0) >> 32) as usize & mask;
        while let Some(row) = (self.buckets[bucket] as usize).checked_sub(1) {
            if self.points[row * point.len()..][..point.len()] == *point {
                let old = Observation { sighting: self.sightings[row], action: self.actions[row] };
                let kept = conflicts.settle(old, new);
                self.sightings[row] = kept.sighting;
                self.actions[row] = kept.action;
                self.tags[row] = self.tag(kept.action);
                return;
            }
            bucket = (bucket + 1) & mask;
        }
        let tag = self.tag(new.action);
        self.points.extend_from_slice(point);
        self.sightings.push(new.sighting);
        self.actions.push(new.action);
        self.tags.push(tag);
        self.buckets[bucket] = self.actions.len() as u32;
    }

    fn tag(&mut self, action: Action) -> u8 {
        let known = self.patterns.iter().position(|&known| known == pattern(action));
        let tag = known.unwrap_or(self.patterns.len());
        if known.is_none() && tag < LAST_TAG {
            self.patterns.push(pattern(action));
        }
        tag as u8
    }
}
