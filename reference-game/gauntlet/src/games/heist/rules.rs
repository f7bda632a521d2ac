//! The heist's mechanics. The crew wins when the jewel reaches the van, and loses when one of them is caught.

use std::ops::Range;

use super::map::{self, CORNERS, PLINTH, SENTRY_POST, VAN, VAN_RADIUS};
use crate::kit::{Checksum, Dice, Outcome, Stream, Vec2};

pub const STEPS_PER_SECOND: u32 = 4;
pub const STEP_LIMIT: u32 = 150 * STEPS_PER_SECOND;

pub const THIEF: usize = 0;
pub const LOOKOUT: usize = 1;
pub const SENTRY: usize = 2;
pub const CREW: Range<usize> = 0..2;
pub const GUARDS: Range<usize> = 2..5;
pub const PEOPLE: usize = 5;

// Speeds are in metres a step.
pub const THIEF_SPEED: f32 = 0.85;
pub const LADEN_SPEED: f32 = 0.7;
const LOOKOUT_SPEED: f32 = 1.05;
pub const WALK_SPEED: f32 = 0.35;
pub const RUN_SPEED: f32 = 0.95;

/// How far a guard sees, and how far while the alarm has the lights on.
const SIGHT: f32 = 7.0;
const ALARMED_SIGHT: f32 = 10.0;
/// The cosine of half the sight cone's angle.
pub const CONE: f32 = 0.7;
/// A guard notices anyone this near, even in shadow or behind him.
const TOUCH: f32 = 1.2;
/// The crew sees this far in the open, and hears footsteps this far through walls.
const CREW_SIGHT: f32 = 16.0;
const CREW_HEARING: f32 = 8.0;

pub const REACH: f32 = 1.2;
pub const THROW_RANGE: f32 = 17.0;
pub const FLASH_RADIUS: f32 = 4.0;
const TAKE_STEPS: u32 = 2 * STEPS_PER_SECOND;
const THROW_COOLDOWN: u32 = 5 * STEPS_PER_SECOND;
const COIN_STEPS: u32 = 2 * STEPS_PER_SECOND;
const DAZZLE_STEPS: u32 = 5 * STEPS_PER_SECOND;
const RADIO_STEPS: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    /// Goes on until the place is reached, or another order is given.
    Walk(Vec2),
    /// The thief opens the jewel's case, which is locked while the alarm rings.
    Take,
    /// The lookout throws a coin, which rings where it lands.
    Throw(Vec2),
    /// Dazzles the guards nearby. Each of the crew has one flash.
    Flash,
    // The rest are the guards'.
    Run(Vec2),
    Look(Vec2),
    Grab(usize),
    RaiseAlarm,
    AllClear,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Person {
    pub place: Vec2,
    /// Of length 1.
    pub facing: Vec2,
    /// Whether it is caught or, for a guard, not in this heist.
    pub is_out: bool,
    pub has_flash: bool,
    pub busy_steps: u32,
    pub began: Option<Order>,
    journey: Option<Journey>,
}

#[derive(Clone, Copy, Debug)]
struct Journey {
    goal: Vec2,
    waypoint: Vec2,
    is_run: bool,
}

impl Person {
    pub fn is_ready(&self) -> bool {
        !self.is_out && self.busy_steps == 0
    }

    pub fn is_moving(&self) -> bool {
        self.journey.is_some()
    }

    pub fn is_running(&self) -> bool {
        self.journey.is_some_and(|journey| journey.is_run)
    }

    fn face(&mut self, place: Vec2) {
        if !self.place.is_within(0.01, place) {
            self.facing = (place - self.place).unit();
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Coin {
    pub place: Vec2,
    /// The steps since it landed.
    pub age: u32,
}

#[derive(Clone, Debug)]
pub struct Museum {
    pub people: [Person; PEOPLE],
    pub is_jewel_taken: bool,
    pub is_alarm_on: bool,
    pub coin: Option<Coin>,
    pub step: u32,
    next_throw: u32,
}

pub fn sight(is_alarm_on: bool) -> f32 {
    if is_alarm_on { ALARMED_SIGHT } else { SIGHT }
}

impl Museum {
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed, Stream::Rules);
        let mut in_gallery = |corner: Vec2| Vec2::new(dice.range(CORNERS[0].x + 3.0, CORNERS[1].x), corner.y);
        let places = [VAN, VAN + Vec2::new(1.0, 0.5), SENTRY_POST, in_gallery(CORNERS[0]), in_gallery(CORNERS[3])];
        let person = |index| Person {
            place: places[index],
            facing: Vec2::new(-1.0, 0.0),
            has_flash: CREW.contains(&index),
            ..Person::default()
        };
        let people = std::array::from_fn(person);
        Self { people, is_jewel_taken: false, is_alarm_on: false, coin: None, step: 0, next_throw: 0 }
    }

    pub fn jewel(&self) -> Vec2 {
        if self.is_jewel_taken { self.people[THIEF].place } else { PLINTH }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if self.people[CREW].iter().any(|crook| crook.is_out) {
            Some(Outcome::Lost)
        } else if self.jewel().is_within(VAN_RADIUS, VAN) {
            Some(Outcome::Won)
        } else {
            (self.step >= STEP_LIMIT).then_some(Outcome::Lost)
        }
    }

    /// Whether a guard sees whatever is at a place.
    pub fn guard_sees(&self, guard: usize, place: Vec2) -> bool {
        let guard = &self.people[guard];
        let distance = guard.place.distance(place);
        let is_in_cone =
            distance <= sight(self.is_alarm_on) && guard.facing.dot(place - guard.place) >= CONE * distance;
        guard.is_ready()
            && (distance <= TOUCH || (is_in_cone && !map::is_in_shadow(place)))
            && map::is_clear(guard.place, place)
    }

    /// Whether a place is out of the fog.
    pub fn crew_senses(&self, place: Vec2) -> bool {
        self.people[CREW].iter().any(|crook| {
            crook.place.is_within(CREW_HEARING, place)
                || (crook.place.is_within(CREW_SIGHT, place) && map::is_clear(crook.place, place))
        })
    }

    pub fn can_take(&self) -> bool {
        !self.is_jewel_taken && !self.is_alarm_on
    }

    pub fn can_throw(&self) -> bool {
        self.step >= self.next_throw
    }

    pub fn advance(&mut self, orders: &[Option<Order>]) {
        self.coin = self.coin.map(|coin| Coin { age: coin.age + 1, ..coin }).filter(|coin| coin.age < COIN_STEPS);
        for (who, order) in orders[..PEOPLE].iter().enumerate() {
            let order = order.filter(|&order| self.people[who].is_ready() && self.allows(who, order));
            self.people[who].began = order;
            if let Some(order) = order {
                self.begin(who, order);
            }
        }
        for who in 0..PEOPLE {
            self.walk(who);
            self.people[who].busy_steps = self.people[who].busy_steps.saturating_sub(1);
        }
        self.step += 1;
    }

    fn allows(&self, who: usize, order: Order) -> bool {
        let me = &self.people[who];
        let reaches = |range, place| me.place.is_within(range, place) && map::is_clear(me.place, place);
        let is_guard = GUARDS.contains(&who);
        match order {
            Order::Walk(_) => true,
            Order::Take => who == THIEF && self.can_take() && reaches(REACH, PLINTH),
            Order::Throw(place) => who == LOOKOUT && self.can_throw() && reaches(THROW_RANGE, map::snap(place)),
            Order::Flash => me.has_flash,
            Order::Run(_) | Order::Look(_) => is_guard,
            Order::Grab(crook) => is_guard && CREW.contains(&crook) && reaches(REACH, self.people[crook].place),
            Order::RaiseAlarm => is_guard && !self.is_alarm_on,
            Order::AllClear => is_guard && self.is_alarm_on,
        }
    }

    fn begin(&mut self, who: usize, order: Order) {
        let me = &mut self.people[who];
        let earlier = me.journey.take();
        match order {
            Order::Walk(place) | Order::Run(place) => {
                let goal = map::snap(place);
                let waypoint =
                    earlier.filter(|journey| journey.goal == goal).map_or(me.place, |journey| journey.waypoint);
                me.journey = Some(Journey { goal, waypoint, is_run: matches!(order, Order::Run(_)) });
            }
            Order::Take => {
                me.busy_steps = TAKE_STEPS;
                self.is_jewel_taken = true;
            }
            Order::Throw(place) => {
                self.coin = Some(Coin { place: map::snap(place), age: 0 });
                self.next_throw = self.step + THROW_COOLDOWN;
            }
            Order::Flash => {
                me.has_flash = false;
                let centre = me.place;
                for guard in &mut self.people[GUARDS] {
                    if guard.place.is_within(FLASH_RADIUS, centre) && map::is_clear(guard.place, centre) {
                        guard.busy_steps = DAZZLE_STEPS;
                        guard.journey = None;
                    }
                }
            }
            Order::Look(place) => me.face(place),
            Order::Grab(crook) => self.people[crook].is_out = true,
            Order::RaiseAlarm | Order::AllClear => {
                me.busy_steps = RADIO_STEPS;
                self.is_alarm_on = order == Order::RaiseAlarm;
            }
        }
    }

    fn walk(&mut self, who: usize) {
        let me = &mut self.people[who];
        let Some(mut journey) = me.journey else { return };
        if me.place == journey.waypoint {
            journey.waypoint = map::next_waypoint(me.place, journey.goal);
        }
        let speed = match who {
            THIEF if self.is_jewel_taken => LADEN_SPEED,
            THIEF => THIEF_SPEED,
            LOOKOUT => LOOKOUT_SPEED,
            _ if journey.is_run => RUN_SPEED,
            _ => WALK_SPEED,
        };
        me.face(journey.waypoint);
        me.place = me.place.toward(journey.waypoint, speed);
        me.journey = (me.place != journey.goal).then_some(journey);
    }

    pub fn checksum(&self, checksum: &mut Checksum) {
        for person in &self.people {
            checksum.vec2(person.place).vec2(person.facing).word(person.busy_steps).word(person.is_out);
        }
        checksum.word(self.is_jewel_taken).word(self.is_alarm_on).word(self.next_throw);
    }
}
