//! Two players of the set play, who see only frames.

use huddle::{AgentId, FeatureId, Frame};

use super::integration::{CLOCK, HAS_BALL, KICK_TAKEN, PASSING_LANE, POSITION, SHOOTING_ROOM, TO_GOAL};
use super::rules::{ATTACKERS, Command, DEFENDERS, KEEPER, STRIKER, TAKER};
use crate::kit::{Dice, Stream, Vec2, least};

/// Before the kick, the striker comes short and the winger goes wide.
const SHORT_OPTION: Vec2 = Vec2::new(-15.0, 19.0);
const WIDE_OPTION: Vec2 = Vec2::new(9.0, 14.0);
/// After it, the taker runs across to the far side, the striker to the near post and the winger at the goal.
const RUNS: [Vec2; 3] = [Vec2::new(7.5, 8.0), Vec2::new(-2.5, 5.0), Vec2::new(1.0, 0.0)];
/// The carrier goes down the wing, to cut the ball back.
const DRIBBLE_TO: Vec2 = Vec2::new(-15.5, 0.5);
/// A shot is on from this near the goal, with this much room.
const SHOOT_WITHIN: f32 = 9.5;
const SHOOT_ROOM: f32 = 0.1;
/// A team-mate this near the goal is worth a pass.
const ASSIST_WITHIN: f32 = 10.5;
/// A pass is on when no defender is this near its line.
const SAFE_LANE: f32 = 0.8;
/// A carrier with a defender this near looks for any pass.
const PRESSED_WITHIN: f32 = 1.8;

/// An attacker, as a frame shows him.
#[derive(Clone, Copy)]
struct Seen {
    who: usize,
    position: Vec2,
    has_ball: bool,
    to_goal: f32,
    shooting_room: f32,
    passing_lane: f32,
}

fn number(frame: &Frame, who: Option<usize>, feature: FeatureId) -> f32 {
    frame.value(who.map(AgentId::new), feature).map_or(0.0, |value| value.number())
}

fn position(frame: &Frame, who: usize) -> Vec2 {
    frame.value(Some(AgentId::new(who)), POSITION).map_or(Vec2::ZERO, |value| value.point().into())
}

fn attackers(frame: &Frame) -> [Seen; ATTACKERS.end] {
    std::array::from_fn(|who| Seen {
        who,
        position: position(frame, who),
        has_ball: number(frame, Some(who), HAS_BALL) > 0.0,
        to_goal: number(frame, Some(who), TO_GOAL),
        shooting_room: number(frame, Some(who), SHOOTING_ROOM),
        passing_lane: number(frame, Some(who), PASSING_LANE),
    })
}

/// Sends his players forward anyhow, dwells on the ball, and then passes or shoots without looking.
pub fn clumsy(seed: u64) -> impl FnMut(&Frame, &mut [Option<Command>]) {
    let mut dice = Dice::new(seed, Stream::Player);
    let mut next_thought = [dice.range(0.5, 1.5), 0.0, 0.0];
    move |frame, commands| {
        let clock = number(frame, None, CLOCK);
        let is_kick_taken = number(frame, None, KICK_TAKEN) > 0.0;
        for me in attackers(frame) {
            if clock < next_thought[me.who] {
                continue;
            }
            next_thought[me.who] = clock + dice.range(0.4, 1.0);
            commands[me.who] = if me.has_ball && is_kick_taken && me.to_goal < 15.0 && dice.chance(0.5) {
                Some(Command::Shoot)
            } else if me.has_ball && (!is_kick_taken || dice.chance(0.5)) {
                dice.pick(ATTACKERS.filter(|&mate| mate != me.who)).map(Command::Pass)
            } else {
                Some(Command::Run(me.position.toward(Vec2::ZERO, 1.5) + dice.offset(4.0)))
            };
        }
    }
}

/// Plays a short free kick, sends runners through the defence, and moves the ball on until a shot is open.
pub fn script(frame: &Frame, commands: &mut [Option<Command>]) {
    let team = attackers(frame);
    let is_kick_taken = number(frame, None, KICK_TAKEN) > 0.0;
    for me in team {
        let open_mates = team.into_iter().filter(|mate| mate.who != me.who && mate.passing_lane >= SAFE_LANE);
        let near_the_goal = open_mates.clone().filter(|mate| mate.to_goal <= ASSIST_WITHIN);
        let assist = least(near_the_goal, |mate| -mate.shooting_room).map(|mate| Command::Pass(mate.who));
        let safest_pass = least(open_mates, |mate| -mate.passing_lane).map(|mate| Command::Pass(mate.who));
        let is_pressed =
            || (DEFENDERS.start..=KEEPER).any(|who| position(frame, who).is_within(PRESSED_WITHIN, me.position));
        commands[me.who] = if !is_kick_taken {
            match me.who {
                TAKER => safest_pass,
                STRIKER => Some(Command::Run(SHORT_OPTION)),
                _ => Some(Command::Run(WIDE_OPTION)),
            }
        } else if !me.has_ball {
            Some(Command::Run(RUNS[me.who]))
        } else if me.to_goal <= SHOOT_WITHIN && me.shooting_room >= SHOOT_ROOM {
            Some(Command::Shoot)
        } else {
            assist.or(safest_pass.filter(|_| is_pressed())).or(Some(Command::Run(DRIBBLE_TO)))
        };
    }
}
