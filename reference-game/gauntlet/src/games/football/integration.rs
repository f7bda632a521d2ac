//! The set play as the library sees it.

use huddle::{
    Action, ActionId, AgentId, Aim, Among, ClassId, Condition, Controller, FeatureId, FeatureKind, Frame, Goal,
    Knowledge, Measure, Order, Rank, Result, Roster, Sap, Schema, Selector, Side, Similarity, Status, Strategy,
    Subject, Targeting, Who,
};

use super::brains::Brain;
use super::geometry::{DEPTH, GOAL_HALF_WIDTH, HALF_WIDTH, on_the_pitch};
use super::players;
use super::rules::{
    ATTACKERS, Command, DEFENDERS, Ending, KEEPER, MAX_TICKS, PLAYERS, Pitch, STRIKER, TACKLE_RANGE, TAKER, TICK,
    WINGER,
};
use crate::kit::{BrainSeed, Checksum, Outcome, Vec2};
use crate::{Game, Player, Scenery};

// Ids count up from 0 in the order of declaration.
pub const POSITION: FeatureId = FeatureId::new(0);
pub const HAS_BALL: FeatureId = FeatureId::new(1);
pub const TO_GOAL: FeatureId = FeatureId::new(2);
pub const SHOOTING_ROOM: FeatureId = FeatureId::new(3);
pub const PASSING_LANE: FeatureId = FeatureId::new(4);
pub const CLOCK: FeatureId = FeatureId::new(5);
pub const KICK_TAKEN: FeatureId = FeatureId::new(6);
const SCORED: FeatureId = FeatureId::new(7);
const RUN: ActionId = ActionId::new(0);
const PASS: ActionId = ActionId::new(1);
const SHOOT: ActionId = ActionId::new(2);
const TACKLE: ActionId = ActionId::new(3);
const DIVE: ActionId = ActionId::new(4);
const ATTACKER: ClassId = ClassId::new(0);
const BALL: AgentId = AgentId::new(PLAYERS);

const FARTHEST_FROM_GOAL: f32 = 35.0;
/// The room for a shot or a pass beyond which a frame tells no difference, in metres.
const AMPLE_ROOM: f32 = 3.0;

#[derive(Clone, Copy, Debug)]
pub struct Football {
    /// How many of the rules' 60 ticks a second make one step.
    pub ticks_per_step: u32,
}

fn schema(step_seconds: f32) -> Result<Schema> {
    let mut schema = Schema::builder();
    schema.step_seconds(step_seconds);
    schema.feature("position", FeatureKind::Position2([-HALF_WIDTH, 0.0], [HALF_WIDTH, DEPTH]));
    schema.feature("has the ball", FeatureKind::Flag);
    schema.feature("distance to goal", FeatureKind::Scalar(0.0, FARTHEST_FROM_GOAL));
    schema.feature("room to shoot", FeatureKind::Scalar(0.0, AMPLE_ROOM));
    schema.feature("passing lane", FeatureKind::Scalar(0.0, AMPLE_ROOM));
    schema.world_feature("clock", FeatureKind::Scalar(0.0, MAX_TICKS as f32 * TICK));
    schema.world_feature("kick taken", FeatureKind::Flag);
    schema.world_feature("scored", FeatureKind::Flag);

    schema.action("run", Targeting::Move { stride: 3.0 });
    schema.action("pass", Targeting::Agent { among: Among::Allies, range: f32::INFINITY });
    schema.action("shoot", Targeting::None);
    schema.action("tackle", Targeting::Agent { among: Among::Enemies, range: TACKLE_RANGE });
    schema.action("dive", Targeting::Move { stride: 2.0 });

    schema.class("attacker", &[POSITION, HAS_BALL, TO_GOAL, SHOOTING_ROOM, PASSING_LANE], &[RUN, PASS, SHOOT]);
    schema.class("defender", &[POSITION], &[RUN, TACKLE]);
    schema.class("keeper", &[POSITION], &[RUN, TACKLE, DIVE]);
    schema.class("ball", &[POSITION], &[]);
    schema.build()
}

fn order_of(command: Command) -> Order {
    match command {
        Command::Run(point) => Order::new(RUN).at(point.to_array()),
        Command::Pass(mate) => Order::new(PASS).on(AgentId::new(mate)),
        Command::Shoot => Order::new(SHOOT),
        Command::Tackle(victim) => Order::new(TACKLE).on(AgentId::new(victim)),
        Command::Dive(point) => Order::new(DIVE).at(on_the_pitch(point).to_array()),
    }
}

impl Game for Football {
    type Fight = Pitch;
    type Order = Command;
    type Brain = Brain;

    fn step_seconds(&self) -> f32 {
        self.ticks_per_step as f32 * TICK
    }

    fn step_limit(&self) -> u32 {
        MAX_TICKS.div_ceil(self.ticks_per_step)
    }

    fn start(&self, seed: u64) -> Pitch {
        Pitch::new(seed)
    }

    fn step(&self, pitch: &mut Pitch, commands: &[Option<Command>]) {
        pitch.step(commands, self.ticks_per_step);
    }

    fn outcome(&self, pitch: &Pitch) -> Option<Outcome> {
        pitch.ending.map(|ending| if ending == Ending::Goal { Outcome::Won } else { Outcome::Lost })
    }

    fn checksum(&self, pitch: &Pitch, checksum: &mut Checksum) {
        pitch.checksum(checksum);
    }

    fn brain(&self, brain: BrainSeed, seed: u64) -> Brain {
        Brain::new(brain, seed)
    }

    fn think(&self, brain: &mut Brain, pitch: &Pitch, commands: &mut [Option<Command>]) {
        brain.think(pitch, commands);
    }

    fn clumsy(&self, seed: u64) -> Player<Self> {
        Player::new(players::clumsy(seed))
    }

    fn script(&self) -> Player<Self> {
        Player::new(players::script)
    }

    fn roster(&self, enemies: Controller) -> Result<Roster> {
        let mut roster = Roster::builder(&schema(self.step_seconds())?);
        let [defender, keeper, ball] = [1, 2, 3].map(ClassId::new);
        for name in ["taker", "striker", "winger"] {
            roster.member(name, ATTACKER);
        }
        for name in ["left back", "centre back", "right back"] {
            roster.agent(name, defender, Side::Enemy, enemies);
        }
        roster.agent("keeper", keeper, Side::Enemy, enemies);
        roster.agent("ball", ball, Side::Neutral, Controller::Host);
        let similarity = Similarity::new()
            .term(Measure::of(Subject::Me, HAS_BALL), 2.0)
            .term_with_span(Measure::of(Subject::Me, TO_GOAL), 1.0, 15.0)
            .term(Measure::of(Subject::Me, SHOOTING_ROOM), 1.0)
            .term_with_span(Measure::distance_to(Subject::NEAREST_ENEMY), 1.0, 6.0)
            .term(Measure::World(CLOCK), 1.0);
        roster.similarity(Some(ATTACKER.into()), similarity);
        roster.build()
    }

    fn goal(&self) -> Goal {
        // The ball's place adds nothing to a goal, but lets a near miss count for more than a lost ball.
        let in_the_goalmouth = Condition::Near(Who::Agent(BALL), POSITION, [0.0, 0.0].into(), GOAL_HALF_WIDTH + 0.5);
        Goal::new([Condition::Near(Who::World, SCORED, true.into(), 0.0), in_the_goalmouth])
    }

    fn hints(&self, roster: &Roster) -> Result<Strategy> {
        let [taker, striker, winger] = [TAKER, STRIKER, WINGER].map(AgentId::new);
        let has_ball = Measure::of(Subject::Me, HAS_BALL);
        let to_goal = Measure::of(Subject::Me, TO_GOAL);
        let pressure = Measure::distance_to(Subject::NEAREST_ENEMY);
        let most_open = Selector::new(Rank::Highest(PASSING_LANE), Among::Allies);
        let mut hints = Strategy::new(roster);
        // The striker attacks the near post and the winger the far one, and the taker finds whoever is open.
        hints.push(Sap::new(striker, Action::at(RUN, [-2.5, 6.0])).when(has_ball, false))?;
        hints.push(Sap::new(winger, Action::at(RUN, [3.5, 5.0])).when(has_ball, false))?;
        hints.push(Sap::new(taker, Action::on(PASS, most_open)).when(has_ball, true))?;
        // Carry the ball toward the goal, shoot from close in, and pass when closed down.
        hints.push(Sap::new(ATTACKER, Action::at(RUN, [0.0, 5.0])).when(has_ball, true).when(to_goal, 16.0))?;
        let shoot = Action::new(SHOOT, Aim::None);
        let with_ball = |action| Sap::new(ATTACKER, action).only_if(has_ball.is(true));
        hints.push(with_ball(shoot).only_if(to_goal.at_most(10.6)))?;
        hints.push(with_ball(Action::on(PASS, most_open)).only_if(pressure.at_most(1.9)))?;
        Ok(hints)
    }

    fn observe(&self, pitch: &Pitch, frame: &mut Frame) {
        frame.set_world(CLOCK, pitch.time().min(MAX_TICKS as f32 * TICK));
        frame.set_world(KICK_TAKEN, pitch.may_run(TAKER));
        frame.set_world(SCORED, pitch.ending == Some(Ending::Goal));
        frame.agent(BALL, Status::Busy).set(POSITION, on_the_pitch(pitch.ball).to_array());
        for (who, player) in pitch.players.iter().enumerate().filter(|(_, player)| !player.is_withdrawn()) {
            let mut agent = frame.agent(AgentId::new(who), if player.is_free() { Status::Ready } else { Status::Busy });
            agent.set(POSITION, player.position.to_array()).began(player.accepted.map(order_of));
            if ATTACKERS.contains(&who) {
                let has_ball = pitch.carrier() == Some(who);
                agent
                    .set(HAS_BALL, has_ball)
                    .set(TO_GOAL, player.position.length())
                    .set(SHOOTING_ROOM, pitch.opening_from(player.position).room.clamp(0.0, AMPLE_ROOM))
                    .set(PASSING_LANE, pitch.lane_to(who).min(AMPLE_ROOM))
                    .legal(RUN, pitch.may_run(who))
                    .legal(PASS, has_ball)
                    .legal(SHOOT, pitch.is_dribbling(who));
            } else {
                for attacker in ATTACKERS.filter(|&attacker| !pitch.is_dribbling(attacker)) {
                    agent.block(AgentId::new(attacker));
                }
            }
        }
    }

    fn translate(&self, _: &Pitch, _: AgentId, order: Order) -> Option<Command> {
        match order.action {
            RUN => Some(Command::Run(order.point.into())),
            PASS => order.target.map(|mate| Command::Pass(mate.index())),
            SHOOT => Some(Command::Shoot),
            TACKLE => order.target.map(|victim| Command::Tackle(victim.index())),
            DIVE => Some(Command::Dive(order.point.into())),
            _ => None,
        }
    }

    fn keep_out(&self, pitch: &mut Pitch, known: &Knowledge) {
        for who in (DEFENDERS.start..=KEEPER).filter(|&who| !known.knows_agent(AgentId::new(who))) {
            pitch.withdraw(who);
        }
    }

    fn scenery(&self) -> Vec<Scenery> {
        let goal = Scenery::Block { low: Vec2::new(-GOAL_HALF_WIDTH, 0.0), high: Vec2::new(GOAL_HALF_WIDTH, 0.2) };
        vec![goal]
    }
}
