//! The guards' logic: a state machine for each, and an alarm that they share.

use super::map::{CORNERS, PLINTH, SENTRY_POST};
use super::rules::{CREW, GUARDS, Museum, Order, PEOPLE, REACH, SENTRY, STEPS_PER_SECOND, THIEF};
use crate::kit::{BrainSeed, Dice, Stream, Vec2, least};

/// How far away a guard hears a coin land, in metres.
const EARSHOT: f32 = 9.0;
/// Where a sentry stands to check on the jewel.
const VAULT_DOOR: Vec2 = Vec2::new(30.6, 10.0);

/// What a guard does while all is quiet.
#[derive(Clone, Copy, PartialEq)]
enum Beat {
    /// Round the ring, by this many corners at a time: 1 is anticlockwise, and 3 clockwise.
    Rounds(usize),
    /// To and fro between two corners.
    Between(usize, usize),
    /// To either neighbouring corner, by the toss of a coin.
    Wander,
    /// Stands before the vault, and looks from side to side.
    Post,
    /// As `Post`, but goes to look at the jewel after this many glances.
    PostAndInspect(u32),
}

/// Where the guards who see nobody go when the alarm is raised.
#[derive(Clone, Copy)]
enum Response {
    Converge,
    SecureVault,
    CoverDoors,
}

/// Whom a guard chases when he sees both of the crew.
#[derive(Clone, Copy)]
enum Quarry {
    Nearest,
    Thief,
    FirstSeen,
}

/// What a brain's seed decides. Times are in steps.
struct Design {
    /// By guard, from the sentry on.
    beats: [Beat; 3],
    response: Response,
    quarry: Quarry,
    /// Whether a guard raises the alarm before he gives chase, or only once he has lost his quarry.
    radios_first: bool,
    /// Whether every guard in earshot goes to look at a coin, or only the nearest.
    all_investigate: bool,
    /// How long a guard must see someone before he is sure.
    reaction: u32,
    pause: u32,
    search: u32,
    /// How long after the last sighting the alarm is called off.
    alarm: u32,
}

impl Design {
    fn new(brain: BrainSeed) -> Self {
        let mut dice = brain.dice();
        let inspecting = Beat::PostAndInspect(dice.between(8, 14));
        let sentry = dice.one_of(&[Beat::Post, inspecting]);
        let south = dice.one_of(&[Beat::Rounds(1), Beat::Rounds(3), Beat::Between(0, 1), Beat::Wander]);
        let north = dice.one_of(&[Beat::Rounds(1), Beat::Rounds(3), Beat::Between(2, 3), Beat::Between(3, 0)]);
        Self {
            beats: [sentry, south, north],
            response: dice.one_of(&[Response::Converge, Response::SecureVault, Response::CoverDoors]),
            quarry: dice.one_of(&[Quarry::Nearest, Quarry::Thief, Quarry::FirstSeen]),
            radios_first: dice.chance(0.5),
            all_investigate: dice.chance(0.5),
            reaction: dice.between(3, 5),
            pause: dice.between(STEPS_PER_SECOND, 3 * STEPS_PER_SECOND),
            search: dice.between(4 * STEPS_PER_SECOND, 7 * STEPS_PER_SECOND),
            alarm: dice.between(8 * STEPS_PER_SECOND, 16 * STEPS_PER_SECOND),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// Waits on his beat until this step.
    Pausing(u32),
    Patrolling,
    /// On his way to a noise, a glimpse or his place in an alarm.
    Investigating,
    /// Looks about until this step.
    Searching(u32),
    Chasing(usize),
}

#[derive(Clone, Copy)]
struct Guard {
    state: State,
    /// The corner that he is at or bound for.
    corner: Option<usize>,
    glances: u32,
    /// It rises while he sees someone, and falls while he does not.
    suspicion: u32,
    last_sighting: Vec2,
    has_answered_alarm: bool,
}

pub struct Guards {
    design: Design,
    dice: Dice,
    /// By person; the crew's entries are not used.
    guards: [Guard; PEOPLE],
    last_sighting: Vec2,
    all_clear_at: u32,
    is_theft_known: bool,
}

impl Guards {
    pub fn new(brain: BrainSeed, seed: u64) -> Self {
        let guard = Guard {
            state: State::Pausing(0),
            corner: None,
            glances: 0,
            suspicion: 0,
            last_sighting: Vec2::ZERO,
            has_answered_alarm: false,
        };
        Self {
            design: Design::new(brain),
            dice: Dice::new(seed, Stream::Brain),
            guards: [guard; PEOPLE],
            last_sighting: PLINTH,
            all_clear_at: 0,
            is_theft_known: false,
        }
    }

    pub fn think(&mut self, museum: &Museum, orders: &mut [Option<Order>]) {
        for who in GUARDS.filter(|&who| museum.people[who].is_ready()) {
            orders[who] = self
                .react_to_crew(museum, who)
                .or_else(|| self.mind_alarm(museum, who))
                .or_else(|| self.react_to_coin(museum, who))
                .or_else(|| self.carry_on(museum, who));
        }
    }

    fn react_to_crew(&mut self, museum: &Museum, who: usize) -> Option<Order> {
        let here = museum.people[who].place;
        let guard = &mut self.guards[who];
        let in_sight = CREW.filter(|&crook| museum.guard_sees(who, museum.people[crook].place));
        let seen = least(in_sight, |crook| match self.design.quarry {
            Quarry::Thief if crook == THIEF => 0.0,
            Quarry::FirstSeen if guard.state == State::Chasing(crook) => 0.0,
            _ => here.distance(museum.people[crook].place),
        });
        let Some(crook) = seen else {
            let was_chasing = matches!(guard.state, State::Chasing(_));
            if was_chasing && !museum.is_alarm_on {
                return Some(Order::RaiseAlarm);
            }
            let is_curious = 2 * guard.suspicion > self.design.reaction;
            guard.suspicion = if is_curious { 0 } else { guard.suspicion.saturating_sub(1) };
            if !was_chasing && !is_curious {
                return None;
            }
            guard.state = State::Investigating;
            guard.has_answered_alarm = museum.is_alarm_on;
            return Some(if was_chasing { Order::Run(guard.last_sighting) } else { Order::Walk(guard.last_sighting) });
        };
        let there = museum.people[crook].place;
        guard.last_sighting = there;
        guard.suspicion += if museum.is_alarm_on { 2 } else { 1 };
        if guard.suspicion < self.design.reaction && !matches!(guard.state, State::Chasing(_)) {
            return None;
        }
        guard.state = State::Chasing(crook);
        self.last_sighting = there;
        self.all_clear_at = museum.step + self.design.alarm;
        Some(if here.is_within(REACH, there) {
            Order::Grab(crook)
        } else if self.design.radios_first && !museum.is_alarm_on {
            Order::RaiseAlarm
        } else {
            Order::Run(there)
        })
    }

    fn mind_alarm(&mut self, museum: &Museum, who: usize) -> Option<Order> {
        let guard = &mut self.guards[who];
        if museum.is_jewel_taken && !self.is_theft_known && museum.guard_sees(who, PLINTH) {
            self.is_theft_known = true;
            self.last_sighting = PLINTH;
            self.all_clear_at = museum.step + self.design.alarm;
            return Some(Order::RaiseAlarm);
        }
        if !museum.is_alarm_on {
            guard.has_answered_alarm = false;
            return None;
        }
        if who == SENTRY && museum.step >= self.all_clear_at {
            guard.state = State::Searching(museum.step);
            return Some(Order::AllClear);
        }
        if std::mem::replace(&mut guard.has_answered_alarm, true) {
            return None;
        }
        guard.state = State::Investigating;
        Some(Order::Run(match self.design.response {
            Response::Converge => self.last_sighting,
            Response::SecureVault => [VAULT_DOOR, CORNERS[1], CORNERS[2]][who - SENTRY],
            Response::CoverDoors => [SENTRY_POST, CORNERS[0], CORNERS[3]][who - SENTRY],
        }))
    }

    fn react_to_coin(&mut self, museum: &Museum, who: usize) -> Option<Order> {
        let coin = museum.coin.filter(|coin| coin.age + 1 == self.design.reaction && !museum.is_alarm_on)?;
        let distance = |guard: usize| museum.people[guard].place.distance(coin.place);
        let on_beat = GUARDS.filter(|&guard| matches!(self.guards[guard].state, State::Pausing(_) | State::Patrolling));
        let goes = distance(who) <= EARSHOT && (self.design.all_investigate || least(on_beat, distance) == Some(who));
        goes.then(|| {
            self.guards[who].state = State::Investigating;
            Order::Walk(coin.place)
        })
    }

    fn carry_on(&mut self, museum: &Museum, who: usize) -> Option<Order> {
        let me = &museum.people[who];
        let now = museum.step;
        let guard = &mut self.guards[who];
        match guard.state {
            State::Patrolling if !me.is_moving() => {
                guard.state = State::Pausing(now + self.design.pause + self.dice.between(0, STEPS_PER_SECOND));
                (me.place == SENTRY_POST).then_some(Order::Look(me.place + Vec2::new(-1.0, 0.0)))
            }
            State::Investigating if !me.is_moving() => {
                guard.state = State::Searching(now + self.design.search);
                None
            }
            State::Searching(until) if now < until || (museum.is_alarm_on && now < self.all_clear_at) => {
                let turn = Vec2::new(0.5, self.dice.one_of(&[-0.87, 0.87]));
                now.is_multiple_of(STEPS_PER_SECOND).then_some(Order::Look(me.place + me.facing.rotated(turn)))
            }
            State::Searching(_) => {
                guard.corner = None;
                Some(self.next_leg(museum, who))
            }
            State::Pausing(until) if now >= until => Some(self.next_leg(museum, who)),
            _ => None,
        }
    }

    fn next_leg(&mut self, museum: &Museum, who: usize) -> Order {
        let here = museum.people[who].place;
        let guard = &mut self.guards[who];
        guard.state = State::Patrolling;
        let corner = match (self.design.beats[who - SENTRY], guard.corner) {
            (Beat::Post | Beat::PostAndInspect(_), _) if here != SENTRY_POST => return Order::Walk(SENTRY_POST),
            (Beat::PostAndInspect(glances), _) if guard.glances >= glances => {
                guard.glances = 0;
                return Order::Walk(VAULT_DOOR);
            }
            (Beat::Post | Beat::PostAndInspect(_), _) => {
                guard.glances += 1;
                guard.state = State::Pausing(museum.step + self.design.pause + STEPS_PER_SECOND);
                return Order::Look(here + Vec2::new(-1.0, [0.0, -1.5, 0.0, 1.5][guard.glances as usize % 4]));
            }
            (Beat::Between(first, second), at) => {
                if at == Some(first) {
                    second
                } else {
                    first
                }
            }
            (_, None) => least(0..CORNERS.len(), |corner| here.distance(CORNERS[corner])).unwrap_or(0),
            (Beat::Rounds(stride), Some(at)) => (at + stride) % CORNERS.len(),
            (Beat::Wander, Some(at)) => (at + self.dice.one_of(&[1, 3])) % CORNERS.len(),
        };
        guard.corner = Some(corner);
        Order::Walk(CORNERS[corner])
    }
}
