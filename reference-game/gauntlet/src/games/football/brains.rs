//! The defence's brains. Each player works from what he saw a reaction time ago, down a behaviour tree: tackle, cut
//! out the pass, press the ball, or else mark a man or hold a zone. A seed draws the scheme, the way of marking and
//! of pressing, and the keeper's style. All times are in seconds, so a brain plays alike at any length of step.

use std::collections::VecDeque;

use super::geometry::GOAL_HALF_WIDTH;
use super::rules::{ATTACKERS, Command, DEFENDERS, KEEPER, Pitch, Possession, STRIKER, TACKLE_RANGE, TAKER, WINGER};
use crate::kit::{BrainSeed, Dice, Stream, Vec2, least};

/// How many glimpses are remembered: half a second's worth at 60 steps a second.
const MEMORY: usize = 32;
const GOAL: Vec2 = Vec2::ZERO;
/// The middles of the three zones, from left to right.
const ZONES: [Vec2; 3] = [Vec2::new(-5.0, 9.5), Vec2::new(0.0, 11.0), Vec2::new(5.0, 9.5)];
/// The shortest reaction times in the family.
const QUICKEST_REACTION: f32 = 0.22;
const QUICKEST_KEEPER: f32 = 0.13;
/// A defender goes for a ball whose path is this near.
const INTERCEPTION_RANGE: f32 = 1.5;
const BALL_WATCHING_TIME: f32 = 0.3;
const SWEEPER_DEPTH: f32 = 7.0;
/// How many metres nearer a team-mate must be to take over the pressing.
const HANDOVER_MARGIN: f32 = 1.5;
/// A zonal defender lets his man go this many metres beyond where he would pick him up.
const RELEASE_MARGIN: f32 = 1.5;

#[derive(Clone, Copy, Debug)]
enum Duty {
    Mark {
        man: usize,
    },
    /// Holds a spot, and picks up whoever comes near it.
    Zone {
        middle: Vec2,
    },
    /// Stays between the ball and the goal, behind the others.
    Sweep,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Marking {
    GoalSide,
    /// Half way round toward the ball, to cut out the pass.
    BallSide,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pressing {
    /// Each closes down only his own man.
    OwnMan,
    /// The nearest leaves his duty for the ball.
    Nearest,
    /// The same, but only once the ball is this near the goal.
    NearTheGoal { within: f32 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Keeping {
    OnTheLine,
    /// Stands off his line to narrow the angle.
    Advanced,
    /// Comes out at a carrier who is this near the goal.
    Rushing {
        within: f32,
    },
}

/// What could be seen at one moment.
#[derive(Clone, Copy, Debug)]
struct Glimpse {
    time: f32,
    positions: [Vec2; 3],
    velocities: [Vec2; 3],
    ball: Vec2,
    ball_velocity: Vec2,
    possession: Possession,
}

impl Glimpse {
    fn of(pitch: &Pitch) -> Self {
        Self {
            time: pitch.time(),
            positions: std::array::from_fn(|who| pitch.players[who].position),
            velocities: std::array::from_fn(|who| pitch.players[who].velocity),
            ball: pitch.ball,
            ball_velocity: pitch.ball_velocity,
            possession: pitch.possession,
        }
    }

    /// The attacker who has the ball in open play, or is about to.
    fn danger_man(&self) -> Option<usize> {
        match self.possession {
            Possession::Carried { by: man } | Possession::Passed { to: man } => Some(man),
            Possession::FreeKick | Possession::Shot => None,
        }
    }

    /// The point of the ball's path that is nearest to `point`, unless the ball has gone by.
    fn path_nearest(&self, point: Vec2) -> Option<Vec2> {
        let direction = self.ball_velocity.unit();
        let ahead = (point - self.ball).dot(direction);
        (ahead > 0.0).then(|| self.ball + direction * ahead)
    }
}

#[derive(Clone, Copy, Debug)]
struct Defender {
    duty: Duty,
    reaction: f32,
    next_thought: f32,
    /// The man whom he has picked up in his zone.
    picked_up: Option<usize>,
}

pub struct Brain {
    defenders: [Defender; 3],
    marking: Marking,
    pressing: Pressing,
    keeping: Keeping,
    /// How far from his man a marker stands.
    cushion: f32,
    /// How far ahead he projects a run that he sees.
    anticipation: f32,
    zone_radius: f32,
    /// The chances, at each thought, that he tackles when he can, and that he stops to watch a pass.
    aggression: f32,
    ball_watching: f32,
    keeper_reaction: f32,
    keeper_next_thought: f32,
    presser: Option<usize>,
    /// One glimpse a step, the latest first.
    memory: VecDeque<Glimpse>,
    dice: Dice,
}

impl Brain {
    /// The brain that `design` draws from the family. `seed` rolls its dice in one play.
    pub fn new(design: BrainSeed, seed: u64) -> Self {
        let mut design = design.dice();
        let [left, centre, right] = ZONES.map(|middle| Duty::Zone { middle });
        let [taker, striker, winger] = [TAKER, STRIKER, WINGER].map(|man| Duty::Mark { man });
        let schemes = [
            [taker, striker, winger],
            [left, centre, right],
            [Duty::Sweep, striker, winger],
            [left, striker, right],
            [left, centre, winger],
        ];
        let defenders = design.one_of(&schemes).map(|duty| Defender {
            duty,
            reaction: design.range(QUICKEST_REACTION, QUICKEST_REACTION + 0.12),
            next_thought: 0.0,
            picked_up: None,
        });
        let deep_press = Pressing::NearTheGoal { within: design.range(11.0, 15.0) };
        let rushing = Keeping::Rushing { within: design.range(6.0, 8.0) };
        Self {
            defenders,
            marking: design.one_of(&[Marking::GoalSide, Marking::BallSide]),
            pressing: design.one_of(&[Pressing::OwnMan, Pressing::Nearest, deep_press]),
            keeping: design.one_of(&[Keeping::OnTheLine, Keeping::Advanced, rushing]),
            cushion: design.range(1.2, 2.0),
            anticipation: design.range(0.1, 0.3),
            zone_radius: design.range(3.5, 5.0),
            aggression: design.range(0.3, 0.7),
            ball_watching: design.range(0.05, 0.2),
            keeper_reaction: design.range(QUICKEST_KEEPER, QUICKEST_KEEPER + 0.06),
            keeper_next_thought: 0.0,
            presser: None,
            memory: VecDeque::with_capacity(MEMORY),
            dice: Dice::new(seed, Stream::Brain),
        }
    }

    /// Writes the new order of each player who has one. Call it once a step.
    pub fn think(&mut self, pitch: &Pitch, commands: &mut [Option<Command>]) {
        self.memory.truncate(MEMORY - 1);
        self.memory.push_front(Glimpse::of(pitch));
        for (who, player) in pitch.players.iter().enumerate().skip(DEFENDERS.start) {
            let command = match who {
                _ if !player.is_free() => None,
                KEEPER => self.keep_goal(pitch),
                _ => self.defend(who, pitch),
            };
            let is_new =
                |command: &Command| !matches!(command, Command::Run(to) if to.distance(player.destination) < 0.1);
            commands[who] = command.filter(is_new);
        }
    }

    /// The remembered moment nearest to `delay` ago.
    fn recall(&self, delay: f32) -> Glimpse {
        let step = self.memory.get(1).map_or(delay, |before| self.memory[0].time - before.time);
        let steps_ago = (delay / step + 0.5) as usize;
        self.memory[steps_ago.min(self.memory.len() - 1)]
    }

    fn defend(&mut self, who: usize, pitch: &Pitch) -> Option<Command> {
        let index = who - DEFENDERS.start;
        if pitch.time() < self.defenders[index].next_thought {
            return None;
        }
        self.defenders[index].next_thought = pitch.time() + self.dice.range(0.08, 0.18);
        let seen = self.recall(self.defenders[index].reaction);
        let here = pitch.players[who].position;
        if let Possession::Carried { by } = seen.possession
            && here.distance(pitch.ball) <= TACKLE_RANGE
            && pitch.is_dribbling(by)
            && self.dice.chance(self.aggression)
        {
            return Some(Command::Tackle(by));
        }
        if matches!(seen.possession, Possession::Passed { .. } | Possession::Shot) {
            if let Some(point) = seen.path_nearest(here).filter(|point| point.distance(here) < INTERCEPTION_RANGE) {
                return Some(Command::Run(point));
            }
            if self.dice.chance(self.ball_watching) {
                self.defenders[index].next_thought += BALL_WATCHING_TIME;
                return Some(Command::Run(here));
            }
        }
        self.choose_presser(&seen, pitch);
        Some(Command::Run(match seen.danger_man() {
            Some(man) if self.presser == Some(who) => self.marking_spot(man, &seen),
            _ => self.duty_spot(index, &seen),
        }))
    }

    fn choose_presser(&mut self, seen: &Glimpse, pitch: &Pitch) {
        let is_pressed = |place: &Vec2| match self.pressing {
            Pressing::OwnMan => false,
            Pressing::Nearest => true,
            Pressing::NearTheGoal { within } => place.distance(GOAL) < within,
        };
        let place = seen.danger_man().map(|man| seen.positions[man]).filter(is_pressed);
        self.presser = place.and_then(|place| {
            let head_start = |who: usize| if self.presser == Some(who) { HANDOVER_MARGIN } else { 0.0 };
            least(DEFENDERS, |who| pitch.players[who].position.distance(place) - head_start(who))
        });
    }

    fn duty_spot(&mut self, index: usize, seen: &Glimpse) -> Vec2 {
        match self.defenders[index].duty {
            // Until the kick is taken, the taker's marker stands off as a one-man wall.
            Duty::Mark { man: TAKER } if seen.possession == Possession::FreeKick => seen.ball.toward(GOAL, 6.0),
            Duty::Mark { man } => self.marking_spot(man, seen),
            Duty::Sweep => GOAL.toward(seen.ball, SWEEPER_DEPTH),
            Duty::Zone { middle } => {
                let gap = |man: &usize| seen.positions[*man].distance(middle);
                let kept = self.defenders[index].picked_up.filter(|man| gap(man) < self.zone_radius + RELEASE_MARGIN);
                let intruders = ATTACKERS.filter(|man| gap(man) < self.zone_radius);
                let man = kept.or_else(|| least(intruders, |man| gap(&man)));
                self.defenders[index].picked_up = man;
                man.map_or(middle.toward(seen.ball, 1.5), |man| self.marking_spot(man, seen))
            }
        }
    }

    fn marking_spot(&self, man: usize, seen: &Glimpse) -> Vec2 {
        let expected = seen.positions[man] + seen.velocities[man] * self.anticipation;
        if seen.danger_man() == Some(man) {
            return expected.toward(GOAL, 0.8);
        }
        let goal_side = (GOAL - expected).unit();
        let side = match self.marking {
            Marking::GoalSide => goal_side,
            Marking::BallSide => (goal_side + (seen.ball - expected).unit()).unit(),
        };
        expected + side * self.cushion
    }

    fn keep_goal(&mut self, pitch: &Pitch) -> Option<Command> {
        let seen = self.recall(self.keeper_reaction);
        let here = pitch.players[KEEPER].position;
        if seen.possession == Possession::Shot {
            return seen.path_nearest(here).map(Command::Dive);
        }
        if pitch.time() < self.keeper_next_thought {
            return None;
        }
        self.keeper_next_thought = pitch.time() + self.dice.range(0.08, 0.18);
        let off_the_line = match (self.keeping, seen.possession) {
            (Keeping::Rushing { within }, Possession::Carried { by }) if seen.ball.distance(GOAL) < within => {
                let can_smother = pitch.is_dribbling(by) && here.distance(pitch.ball) <= TACKLE_RANGE;
                return Some(if can_smother { Command::Tackle(by) } else { Command::Run(seen.ball) });
            }
            (Keeping::Advanced, _) => 2.0,
            _ => 1.2,
        };
        let spot = GOAL.toward(seen.ball, off_the_line);
        Some(Command::Run(Vec2::new(spot.x.clamp(-GOAL_HALF_WIDTH, GOAL_HALF_WIDTH), spot.y)))
    }
}
