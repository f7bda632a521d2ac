//! The mechanics of an indirect free kick in small-sided football, where the ball stays on the ground and there is
//! no offside. They carry out anyone's orders and decide nothing.
//! Lengths are in metres and times in seconds.

use super::geometry::{
    BLOCKING_REACH, GOAL_HALF_WIDTH, HALF_WIDTH, KEEPER_REACH, Opening, clearance, on_the_pitch, opening,
};
use crate::kit::{Checksum, Dice, Stream, Vec2};

pub const TICK: f32 = 1.0 / 60.0;
/// The chance is gone after six seconds.
pub const MAX_TICKS: u32 = 360;

pub const PLAYERS: usize = 7;
pub const TAKER: usize = 0;
pub const STRIKER: usize = 1;
pub const WINGER: usize = 2;
pub const ATTACKERS: std::ops::Range<usize> = 0..3;
pub const DEFENDERS: std::ops::Range<usize> = 3..6;
pub const KEEPER: usize = 6;
const LINE_UP: [Vec2; PLAYERS] = [
    Vec2::new(-11.0, 20.0),
    Vec2::new(-1.0, 22.0),
    Vec2::new(7.0, 21.0),
    Vec2::new(-8.0, 14.5),
    Vec2::new(-1.0, 17.0),
    Vec2::new(5.5, 16.0),
    Vec2::new(-0.8, 1.0),
];

const RUN_SPEED: f32 = 6.5;
const DRIBBLE_SPEED: f32 = 4.5;
const DEFENDER_SPEED: f32 = 6.0;
const KEEPER_SPEED: f32 = 3.5;
const ACCELERATION: f32 = 14.0;

const PASS_SPEED: f32 = 17.0;
const SHOT_SPEED: f32 = 20.0;
const BALL_DRAG: f32 = 3.0;
/// From the order to the kick. The player can be tackled meanwhile.
const BACKSWING: f32 = 0.1;
/// How long after a kick the kicker cannot take an order.
const FOLLOW_THROUGH: f32 = 0.25;
/// The most that a kick strays sideways, for each metre that it travels.
const PASS_SCATTER: f32 = 0.03;
const SHOT_SCATTER: f32 = 0.04;

/// How near the ball must come to be taken by the player it is meant for.
const RECEIVING_REACH: f32 = 1.0;

pub const TACKLE_RANGE: f32 = 1.6;
/// A tackle arrives after this long, and wins the ball with this chance if it is still in range.
const LUNGE: f32 = 0.2;
const TACKLE_CHANCE: f32 = 0.7;
const DIVE_SPEED: f32 = 6.0;
const DIVE: f32 = 0.3;
/// How long a player stays down after a missed tackle or a dive.
const GETTING_UP: f32 = 0.6;

/// A run stands until another order replaces it. The rest cannot be broken off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Run(Vec2),
    /// Plays the ball into the path of a team-mate.
    Pass(usize),
    /// Shoots at the more open corner.
    Shoot,
    Tackle(usize),
    Dive(Vec2),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stance {
    Free,
    /// Committed to an order that takes effect when the time is up.
    Committed {
        command: Command,
        time_left: f32,
    },
    Recovering {
        time_left: f32,
    },
    Withdrawn,
}

#[derive(Clone, Copy, Debug)]
pub struct Player {
    pub position: Vec2,
    pub velocity: Vec2,
    /// The order that it took in the last step.
    pub accepted: Option<Command>,
    pub destination: Vec2,
    stance: Stance,
}

impl Player {
    pub fn is_free(&self) -> bool {
        self.stance == Stance::Free
    }

    pub fn is_withdrawn(&self) -> bool {
        self.stance == Stance::Withdrawn
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Possession {
    /// At the taker's feet. He may only pass.
    FreeKick,
    Carried {
        by: usize,
    },
    Passed {
        to: usize,
    },
    Shot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Goal,
    /// Tackled, intercepted, blocked or saved.
    Lost,
    Out,
    TimeUp,
}

#[derive(Clone, Debug)]
pub struct Pitch {
    pub players: [Player; PLAYERS],
    pub ball: Vec2,
    pub ball_velocity: Vec2,
    pub possession: Possession,
    pub ending: Option<Ending>,
    ticks: u32,
    dice: Dice,
}

impl Pitch {
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed, Stream::Rules);
        let players = LINE_UP.map(|spot| {
            let position = spot + dice.offset(0.7);
            Player { position, velocity: Vec2::ZERO, accepted: None, destination: position, stance: Stance::Free }
        });
        Self {
            players,
            ball: players[TAKER].position,
            ball_velocity: Vec2::ZERO,
            possession: Possession::FreeKick,
            ending: None,
            ticks: 0,
            dice,
        }
    }

    /// Takes a player out of the game before the whistle, to well beyond the touchline.
    pub fn withdraw(&mut self, who: usize) {
        self.players[who].stance = Stance::Withdrawn;
        self.players[who].position = Vec2::new(10.0 * HALF_WIDTH, 0.0);
    }

    pub fn checksum(&self, checksum: &mut Checksum) {
        checksum.vec2(self.ball);
        for player in &self.players {
            checksum.vec2(player.position).word(player.is_free());
        }
    }

    /// The time since the whistle.
    pub fn time(&self) -> f32 {
        self.ticks as f32 * TICK
    }

    pub fn carrier(&self) -> Option<usize> {
        match self.possession {
            Possession::FreeKick => Some(TAKER),
            Possession::Carried { by } => Some(by),
            Possession::Passed { .. } | Possession::Shot => None,
        }
    }

    pub fn may_run(&self, who: usize) -> bool {
        who != TAKER || self.possession != Possession::FreeKick
    }

    /// Whether `who` has the ball in open play, and so may shoot or be tackled.
    pub fn is_dribbling(&self, who: usize) -> bool {
        self.possession == Possession::Carried { by: who }
    }

    /// The more open corner of the goal, seen from a point.
    pub fn opening_from(&self, point: Vec2) -> Opening {
        opening(point, DEFENDERS.map(|who| self.players[who].position), self.players[KEEPER].position)
    }

    /// How near a defender stands to the line of a pass to `mate`.
    pub fn lane_to(&self, mate: usize) -> f32 {
        let opponents = self.players[DEFENDERS.start..].iter().map(|player| player.position);
        clearance(self.ball, self.lead(mate), opponents)
    }

    /// Takes each player's new order, if he has one, and plays some ticks.
    pub fn step(&mut self, commands: &[Option<Command>], ticks: u32) {
        for (who, command) in commands[..PLAYERS].iter().enumerate() {
            self.players[who].accepted = command.and_then(|command| self.accept(who, command));
        }
        for _ in 0..ticks {
            if self.ending.is_none() {
                self.tick();
            }
        }
    }

    fn accept(&mut self, who: usize, command: Command) -> Option<Command> {
        let is_near_the_ball = || self.players[who].position.distance(self.ball) <= TACKLE_RANGE;
        let time_left = match command {
            _ if !self.players[who].is_free() => return None,
            Command::Run(point) if self.may_run(who) => {
                self.players[who].destination = on_the_pitch(point);
                return Some(Command::Run(on_the_pitch(point)));
            }
            Command::Pass(mate) if self.carrier() == Some(who) && mate != who && ATTACKERS.contains(&mate) => BACKSWING,
            Command::Shoot if self.is_dribbling(who) => BACKSWING,
            Command::Tackle(victim) if !ATTACKERS.contains(&who) && self.is_dribbling(victim) && is_near_the_ball() => {
                LUNGE
            }
            Command::Dive(_) if who == KEEPER => DIVE,
            _ => return None,
        };
        self.players[who].stance = Stance::Committed { command, time_left };
        Some(command)
    }

    fn tick(&mut self) {
        for who in 0..PLAYERS {
            if !self.players[who].is_withdrawn() {
                self.run(who);
                self.count_down(who);
            }
        }
        match self.carrier() {
            Some(carrier) => self.ball = self.players[carrier].position,
            None => self.roll_ball(),
        }
        self.ticks += 1;
        if self.ticks >= MAX_TICKS {
            self.ending.get_or_insert(Ending::TimeUp);
        }
    }

    fn run(&mut self, who: usize) {
        let top_speed = match who {
            KEEPER => KEEPER_SPEED,
            _ if DEFENDERS.contains(&who) => DEFENDER_SPEED,
            _ if self.is_dribbling(who) => DRIBBLE_SPEED,
            _ => RUN_SPEED,
        };
        let destination = match self.possession {
            Possession::Passed { to } if to == who => self.meeting_point(who),
            _ => self.players[who].destination,
        };
        let player = &mut self.players[who];
        if let Stance::Committed { command: Command::Dive(point), .. } = player.stance {
            player.velocity = Vec2::ZERO;
            player.position = on_the_pitch(player.position.toward(point, DIVE_SPEED * TICK));
            return;
        }
        let is_down = !ATTACKERS.contains(&who) && matches!(player.stance, Stance::Recovering { .. });
        // He slows down over the last quarter of a second, so as not to overshoot.
        let wanted = Vec2::ZERO.toward((destination - player.position) * 4.0, top_speed);
        player.velocity = player.velocity.toward(if is_down { Vec2::ZERO } else { wanted }, ACCELERATION * TICK);
        player.position = on_the_pitch(player.position + player.velocity * TICK);
    }

    /// Where a pass's receiver goes, whatever his orders: the nearest point of the ball's path to where he is heading.
    fn meeting_point(&self, who: usize) -> Vec2 {
        let player = &self.players[who];
        let heading = player.position + player.velocity * 0.25;
        let direction = self.ball_velocity.unit();
        self.ball + direction * (heading - self.ball).dot(direction).max(0.0)
    }

    /// Where `mate` will be when a pass reaches him.
    fn lead(&self, mate: usize) -> Vec2 {
        let mate = &self.players[mate];
        let flight = self.ball.distance(mate.position) / PASS_SPEED;
        let run = mate.velocity.length() * flight;
        on_the_pitch(mate.position.toward(mate.destination, run))
    }

    fn count_down(&mut self, who: usize) {
        let stance = &mut self.players[who].stance;
        let (Stance::Committed { time_left, .. } | Stance::Recovering { time_left }) = stance else { return };
        *time_left -= TICK;
        // Half a tick of slack keeps rounding from adding a tick.
        if *time_left < TICK / 2.0 {
            self.players[who].stance = match *stance {
                Stance::Committed { command, .. } => Stance::Recovering { time_left: self.carry_out(who, command) },
                _ => Stance::Free,
            };
        }
    }

    /// Returns how long the player needs to recover.
    fn carry_out(&mut self, who: usize, command: Command) -> f32 {
        match command {
            Command::Pass(mate) => {
                self.kick(self.lead(mate), PASS_SPEED, PASS_SCATTER);
                self.possession = Possession::Passed { to: mate };
                FOLLOW_THROUGH
            }
            Command::Shoot => {
                self.kick(self.opening_from(self.ball).corner, SHOT_SPEED, SHOT_SCATTER);
                self.possession = Possession::Shot;
                FOLLOW_THROUGH
            }
            Command::Tackle(victim) => {
                let is_in_range = self.players[who].position.distance(self.ball) <= TACKLE_RANGE;
                if self.is_dribbling(victim) && is_in_range && self.dice.chance(TACKLE_CHANCE) {
                    self.ending = Some(Ending::Lost);
                }
                GETTING_UP
            }
            Command::Run(_) | Command::Dive(_) => GETTING_UP,
        }
    }

    fn kick(&mut self, at: Vec2, speed: f32, scatter: f32) {
        let aim = (at - self.ball).unit();
        let stray = (self.dice.range(-scatter, scatter) + self.dice.range(-scatter, scatter)) / 2.0;
        self.ball_velocity = (aim + aim.perpendicular() * stray).unit() * speed;
    }

    fn roll_ball(&mut self) {
        let before = self.ball;
        self.ball = before + self.ball_velocity * TICK;
        self.ball_velocity = self.ball_velocity.toward(Vec2::ZERO, BALL_DRAG * TICK);
        let reaches = |who: usize, reach: f32| self.players[who].position.is_within(reach, self.ball);
        if reaches(KEEPER, KEEPER_REACH) || DEFENDERS.into_iter().any(|who| reaches(who, BLOCKING_REACH)) {
            self.ending = Some(Ending::Lost);
        } else if self.ball.y < 0.0 {
            let crossing = before.x + (self.ball.x - before.x) * before.y / (before.y - self.ball.y);
            let is_goal = self.possession == Possession::Shot && crossing.abs() < GOAL_HALF_WIDTH;
            self.ending = Some(if is_goal { Ending::Goal } else { Ending::Out });
        } else if self.ball != on_the_pitch(self.ball) {
            self.ending = Some(Ending::Out);
        } else if let Possession::Passed { to } = self.possession
            && reaches(to, RECEIVING_REACH)
        {
            self.possession = Possession::Carried { by: to };
            self.ball = self.players[to].position;
            self.ball_velocity = Vec2::ZERO;
        }
    }
}
