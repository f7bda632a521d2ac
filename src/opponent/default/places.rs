//! The fixed places that a group was seen to go to, and the clues to which one comes next: a patrol, a post, cover.

use super::clue::{Clue, Prior};
use super::context::{Context, distance};
use super::tracker::Intent;
use crate::portable::ln;
use crate::world::{AgentId, Among, Point};

const MOST_TRIPS: usize = 256;

/// One setting out for a known place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Trip {
    pub agent: AgentId,
    pub bit: u8,
    pub from: Option<u8>,
    pub to: u8,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Places {
    pub points: Vec<Point>,
    /// How many of the first were gone to more than once.
    pub revisited: usize,
    /// Two points this near are one place.
    pub tolerance: f32,
    /// Each trip that was seen, and how often.
    pub trips: Vec<(Trip, u16)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PlaceClue {
    /// The first four are logarithms of how often it was gone to.
    ByThisKind,
    ByMe,
    FromHere,
    ByMeFromHere,
    IsDestination,
    IsWhereItStands,
    IsWhereItCameFrom,
    IsAllysDestination,
    Distance,
    EnemyDistance,
    SquaredEnemyDistance,
}

pub(super) const PLACE_CLUES: [Clue<PlaceClue>; 11] = {
    const fn clue(clue: PlaceClue, prior: Prior) -> Clue<PlaceClue> {
        Clue { clue, only_for: None, prior }
    }
    const HABIT: Prior = Prior { chance: 0.6, mean: 1.0, spread: 1.5 };
    [
        clue(PlaceClue::ByThisKind, HABIT),
        clue(PlaceClue::ByMe, HABIT),
        clue(PlaceClue::FromHere, HABIT),
        clue(PlaceClue::ByMeFromHere, HABIT),
        clue(PlaceClue::IsDestination, Prior::either_way(0.3)),
        clue(PlaceClue::IsWhereItStands, Prior { chance: 0.6, mean: -3.0, spread: 5.0 }),
        clue(PlaceClue::IsWhereItCameFrom, Prior::either_way(0.1)),
        clue(PlaceClue::IsAllysDestination, Prior::either_way(0.1)),
        clue(PlaceClue::Distance, Prior { chance: 0.3, mean: -1.0, spread: 6.0 }),
        clue(PlaceClue::EnemyDistance, Prior::either_way(0.2)),
        clue(PlaceClue::SquaredEnemyDistance, Prior::either_way(0.1)),
    ]
};

/// One choice of place that is to be made.
pub(super) struct PlaceChoice<'a> {
    pub context: &'a Context<'a>,
    pub places: &'a Places,
    pub scale: f32,
    pub bit: u8,
    /// Where the agent is, or is believed to be.
    pub here: Option<Point>,
    pub intent: Intent,
    /// While learning from a trip, that trip: it must not count as evidence for itself.
    pub left_out: Option<Trip>,
}

impl Places {
    pub fn find(&self, point: Point) -> Option<u8> {
        self.points.iter().position(|&place| distance(place, point) <= self.tolerance).map(|place| place as u8)
    }

    pub fn count(&mut self, trip: Trip) {
        if let Some((_, count)) = self.trips.iter_mut().find(|known| known.0 == trip) {
            *count = count.saturating_add(1);
        } else if self.trips.len() < MOST_TRIPS {
            self.trips.push((trip, 1));
        }
    }

    /// The place that a trip starts from: the one where the agent stands, or else the last that it set out for.
    pub fn start(&self, here: Option<Point>, intent: Intent) -> Option<u8> {
        here.and_then(|here| self.find(here)).or(intent.place)
    }
}

impl PlaceChoice<'_> {
    /// Adds a clue's value for each place, times a weight, to its score.
    pub fn add(&self, clue: PlaceClue, weight: f32, scores: &mut [f32]) {
        let context = self.context;
        let from = self.places.start(self.here, self.intent);
        let mut mark = |place: Option<u8>| place.into_iter().for_each(|place| scores[usize::from(place)] += weight);
        let enemy_distance = |point| context.gap(Among::Enemies, point).map_or(0.0, |gap| (gap / self.scale).min(10.0));
        match clue {
            PlaceClue::ByThisKind => self.add_habit(|trip| trip.bit == self.bit, weight, scores),
            PlaceClue::ByMe => self.add_habit(|trip| trip.bit == self.bit && trip.agent == context.me, weight, scores),
            PlaceClue::FromHere => self.add_habit(|trip| trip.bit == self.bit && trip.from == from, weight, scores),
            PlaceClue::ByMeFromHere => {
                self.add_habit(
                    |trip| trip.bit == self.bit && trip.agent == context.me && trip.from == from,
                    weight,
                    scores,
                );
            }
            PlaceClue::IsDestination => mark(self.intent.place),
            PlaceClue::IsWhereItStands => mark(self.here.and_then(|here| self.places.find(here))),
            PlaceClue::IsWhereItCameFrom => mark(self.intent.place_before),
            PlaceClue::IsAllysDestination => {
                let orders = context.allies().filter_map(|ally| context.track(ally).order);
                orders.for_each(|order| mark(self.places.find(order.point)));
            }
            PlaceClue::Distance => {
                self.add_each(
                    |point| self.here.map_or(0.0, |here| (distance(here, point) / self.scale).min(10.0)),
                    weight,
                    scores,
                );
            }
            PlaceClue::EnemyDistance => self.add_each(enemy_distance, weight, scores),
            PlaceClue::SquaredEnemyDistance => {
                self.add_each(|point| enemy_distance(point) * enemy_distance(point), weight, scores);
            }
        }
    }

    /// Leaves only the places that the kind was seen to be aimed at.
    pub fn rule_out(&self, scores: &mut [f32]) {
        let trips = self.places.trips.iter().filter(|(trip, _)| trip.bit == self.bit);
        let known = trips.fold(0_u32, |known, (trip, _)| known | 1 << trip.to);
        for (place, score) in scores.iter_mut().enumerate().filter(|_| known != 0) {
            if known >> place & 1 == 0 {
                *score = f32::MIN;
            }
        }
    }

    fn add_each(&self, value: impl Fn(Point) -> f32, weight: f32, scores: &mut [f32]) {
        scores.iter_mut().zip(&self.places.points).for_each(|(score, &point)| *score += weight * value(point));
    }

    fn add_habit(&self, counts: impl Fn(&Trip) -> bool, weight: f32, scores: &mut [f32]) {
        let mut totals = [0.0; super::clue::MOST_CANDIDATES];
        for (trip, count) in self.places.trips.iter().filter(|(trip, _)| counts(trip)) {
            totals[usize::from(trip.to)] += f32::from(count - u16::from(self.left_out == Some(*trip)));
        }
        for (score, total) in scores.iter_mut().zip(totals).filter(|&(_, total)| total > 0.0) {
            *score += weight * ln(1.0 + 4.0 * total);
        }
    }
}
