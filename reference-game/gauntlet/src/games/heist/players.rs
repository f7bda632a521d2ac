//! A clumsy crew and a good one. Both see only frames, and know the map.

use huddle::{AgentId, FeatureId, Frame, Status};

use super::integration::{ALARM, CARRYING, FACING_EAST, FACING_NORTH, GAIT, Gait, HAS_FLASH, PLACE};
use super::map::{self, CORNERS, PLINTH, SENTRY_POST, SOUTH_SHADOWS, VAN};
use super::rules::{self, CREW, GUARDS, LADEN_SPEED, LOOKOUT, Order, REACH, THIEF, THIEF_SPEED};
use crate::kit::{Dice, Stream, Vec2};

fn place(frame: &Frame, who: usize) -> Option<Vec2> {
    frame.value(Some(AgentId::new(who)), PLACE).map(|value| value.point().into())
}

fn number(frame: &Frame, who: usize, feature: FeatureId) -> f32 {
    frame.value(Some(AgentId::new(who)), feature).map_or(0.0, |value| value.number())
}

/// A guard who is out of the fog, and not dazzled.
#[derive(Clone, Copy)]
struct Threat {
    place: Vec2,
    facing: Vec2,
    /// In metres a step.
    speed: f32,
    is_running: bool,
}

fn threats(frame: &Frame) -> impl Iterator<Item = Threat> + Clone {
    GUARDS.filter(|&guard| frame.status(AgentId::new(guard)) == Status::Ready).filter_map(|guard| {
        let gait = number(frame, guard, GAIT) as usize;
        Some(Threat {
            place: place(frame, guard)?,
            facing: Vec2::new(number(frame, guard, FACING_EAST), number(frame, guard, FACING_NORTH)),
            speed: [0.0, rules::WALK_SPEED, rules::RUN_SPEED][gait],
            is_running: gait == Gait::Running as usize,
        })
    })
}

/// Goes from shadow to shadow when it feels like it, without a look at the guards, and runs when they do.
pub fn clumsy(seed: u64) -> impl FnMut(&Frame, &mut [Option<Order>]) {
    let mut dice = Dice::new(seed, Stream::Player);
    let goes_north = CREW.map(|_| dice.chance(0.5)).collect::<Vec<_>>();
    let mut next_shadow = [0; CREW.end];
    move |frame, orders| {
        for crook in CREW {
            let Some(here) = place(frame, crook) else { continue };
            let shadow = SOUTH_SHADOWS.get(next_shadow[crook]);
            let goal = shadow.map_or(PLINTH, |&south| if goes_north[crook] { map::mirrored(south) } else { south });
            let is_chased = threats(frame).any(|guard| guard.is_running && guard.place.is_within(5.0, here));
            if here == goal && dice.chance(0.1) {
                next_shadow[crook] += 1;
            }
            orders[crook] = Some(if is_chased && dice.chance(0.15) {
                Order::Flash
            } else if is_chased || number(frame, crook, CARRYING) > 0.0 {
                Order::Walk(VAN)
            } else if crook == THIEF && here.is_within(REACH, PLINTH) {
                Order::Take
            } else if crook == LOOKOUT && dice.chance(0.03) {
                Order::Throw(here + Vec2::new(6.0, 0.0) + dice.offset(5.0))
            } else {
                Order::Walk(goal)
            });
        }
    }
}

/// The good crew's way in. It comes out by the same way.
const ROUTE: [Vec2; 8] = {
    let [yard, door, west, east, corner, vault] = SOUTH_SHADOWS;
    [VAN, yard, door, west, east, corner, vault, PLINTH]
};
/// The stop from which the lookout draws the sentry away.
const CORNER: usize = 5;
const LURE: Vec2 = Vec2::new(27.5, 17.8);

/// Moves from shadow to shadow when no guard will see it, turns back if one appears, and draws the sentry off with a coin.
pub fn script() -> impl FnMut(&Frame, &mut [Option<Order>]) {
    let mut stops = [0; CREW.end];
    let mut last_stops = stops;
    move |frame, orders| {
        let is_carrying = number(frame, THIEF, CARRYING) > 0.0;
        let is_alarm_on = frame.value(None, ALARM).is_some_and(|alarm| alarm.number() > 0.0);
        for crook in CREW {
            let Some(here) = place(frame, crook) else { continue };
            let stop = stops[crook];
            let next = match crook {
                THIEF if is_carrying => stop.max(1) - 1,
                THIEF => (stop + 1).min(ROUTE.len() - 1),
                _ => stops[THIEF].clamp(stop, CORNER).min(stop + 1),
            };
            let speed = if crook == THIEF && is_carrying { LADEN_SPEED } else { THIEF_SPEED };
            let has_arrived = here == ROUTE[stop];
            let is_cornered = threats(frame).any(|guard| {
                let is_coming = guard.facing.dot((here - guard.place).unit()) > 0.9 && guard.speed > 0.0;
                is_coming && guard.place.is_within(if guard.is_running { 2.5 } else { 1.6 }, here)
            });
            let is_open = |stop: usize| is_safe(frame, here, ROUTE[stop], speed, is_alarm_on);
            if has_arrived && (is_cornered || is_open(next)) {
                last_stops[crook] = stop;
                stops[crook] = next;
            } else if !has_arrived && !is_open(stop) && is_open(last_stops[crook]) {
                std::mem::swap(&mut stops[crook], &mut last_stops[crook]);
            }
            let is_covered = orders[THIEF] == Some(Order::Flash)
                && place(frame, THIEF).is_some_and(|thief| thief.is_within(1.5, here));
            let is_sentry_in_the_way = threats(frame).any(|guard| guard.place.is_within(2.0, SENTRY_POST));
            let must_pass_sentry = stops[THIEF] == CORNER + usize::from(is_carrying);
            orders[crook] = Some(if is_cornered && number(frame, crook, HAS_FLASH) > 0.0 && !is_covered {
                Order::Flash
            } else if crook == THIEF && !is_carrying && here.is_within(REACH, PLINTH) {
                Order::Take
            } else if crook == LOOKOUT && here == ROUTE[CORNER] && must_pass_sentry && is_sentry_in_the_way {
                Order::Throw(LURE)
            } else {
                Order::Walk(ROUTE[stops[crook]])
            });
        }
    }
}

/// Whether a walk stays out of sight, if a guard who walks keeps on to the next corner, and one who stands may turn.
fn is_safe(frame: &Frame, from: Vec2, to: Vec2, speed: f32, is_alarm_on: bool) -> bool {
    let sight = rules::sight(is_alarm_on) + 0.5;
    let mut here = from;
    let mut steps = 0.0;
    while here != to {
        here = here.toward(map::next_waypoint(here, to), speed);
        steps += 1.0;
        let is_seen_by = |guard: Threat| {
            let ahead = map::snap(guard.place + guard.facing * (guard.speed * steps));
            let is_passed = |corner: &Vec2| corner.nearest_on_segment(guard.place, ahead).is_within(0.5, *corner);
            let corner =
                CORNERS.into_iter().find(|corner| is_passed(corner) && guard.facing.dot(*corner - guard.place) > 0.0);
            let there = corner.unwrap_or(ahead);
            let cone = if guard.speed > 0.0 && corner.is_none() { rules::CONE - 0.2 } else { -1.0 };
            let is_in_cone = there.is_within(sight, here) && guard.facing.dot((here - there).unit()) >= cone;
            map::is_clear(there, here) && (there.is_within(2.0, here) || (is_in_cone && !map::is_in_shadow(here)))
        };
        if threats(frame).any(is_seen_by) {
            return false;
        }
    }
    true
}
