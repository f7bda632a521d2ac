//! The escort as the library sees it.

use huddle::{
    Action, ActionId, AgentId, Aim, Among, ClassId, Condition, Controller, Fact, FeatureId, FeatureKind, Frame, Goal,
    Knowledge, Measure, Rank, Result, Roster, Sap, Schema, Selector, Side, Similarity, Status, Strategy, Subject,
    Targeting, Who,
};

use super::brains::Brain;
use super::players::{Clumsy, Script};
use super::ravine::{HALF_WIDTH, Level, MARGIN, ROAD_LENGTH, WORLD};
use super::rules::{
    ARCHER, BANDITS, DRUID, Fight, HEAL_RANGE, Kind, MERCHANT, NIGHTFALL, Order, STEP_SECONDS, State, UNITS,
};
use crate::kit::{BrainSeed, Checksum, Outcome, Vec2};
use crate::{Game, Player, Scenery};

pub const PLACE: FeatureId = FeatureId::new(0);
/// In percent, as a health bar shows it.
pub const HEALTH: FeatureId = FeatureId::new(1);
const PROGRESS: FeatureId = FeatureId::new(2);
/// The colour of a swordsman's name plate.
pub const SIDE: FeatureId = FeatureId::new(3);

const MOVE: ActionId = ActionId::new(0);
const ATTACK: ActionId = ActionId::new(1);
const HEAL: ActionId = ActionId::new(2);
const SUMMON: ActionId = ActionId::new(3);
const WHISTLE: ActionId = ActionId::new(4);

const NAMES: [&str; UNITS] = [
    "merchant",
    "knight",
    "sellsword",
    "ranger",
    "druid",
    "wolf",
    "bandit 1",
    "bandit 2",
    "bandit 3",
    "archer",
    "shaman",
    "spirit 1",
    "spirit 2",
];

const THE_MERCHANT: AgentId = AgentId::new(MERCHANT);
const WEAKEST_FRIEND: Selector = Selector::new(Rank::Lowest(HEALTH), Among::Team);
/// In metres. The default span of a distance would be the whole world's.
const FIGHT_SPAN: f32 = 20.0;

/// The classes are in the order of [`Kind`].
const fn class(kind: Kind) -> ClassId {
    ClassId::new(kind as usize)
}

fn schema() -> Result<Schema> {
    let mut schema = Schema::builder();
    schema.step_seconds(STEP_SECONDS);
    schema.up_axis(1);
    let features = [
        schema.feature("place", FeatureKind::Position3([0.0; 3], WORLD.to_array())),
        schema.feature("health", FeatureKind::Scalar(0.0, 100.0)),
    ];
    schema.world_feature("progress", FeatureKind::Scalar(0.0, ROAD_LENGTH));
    schema.side_feature("side");
    schema.health(HEALTH);
    schema.action("move", Targeting::Move { stride: 3.0 });
    // An attack walks into range by itself.
    schema.action("attack", Targeting::Agent { among: Among::Enemies, range: f32::INFINITY });
    schema.action("heal", Targeting::Agent { among: Among::Team, range: HEAL_RANGE });
    schema.action("summon", Targeting::None);
    schema.action("whistle", Targeting::None);
    schema.class("merchant", &features, &[]);
    schema.class("swordsman", &[PLACE, HEALTH, SIDE], &[MOVE, ATTACK]);
    schema.class("ranger", &features, &[MOVE, ATTACK]);
    schema.class("druid", &features, &[MOVE, ATTACK, HEAL, SUMMON]);
    schema.class("wolf", &features, &[MOVE, ATTACK]);
    schema.class("bandit", &features, &[MOVE, ATTACK, WHISTLE]);
    schema.class("archer", &features, &[MOVE, ATTACK]);
    schema.class("shaman", &features, &[MOVE, ATTACK, SUMMON]);
    schema.class("spirit", &features, &[MOVE, ATTACK]);
    schema.build()
}

fn report(order: Order) -> huddle::Order {
    match order {
        Order::Move(place) => huddle::Order::new(MOVE).at(place.to_array()),
        Order::Attack(target) => huddle::Order::new(ATTACK).on(AgentId::new(target)),
        Order::Heal(target) => huddle::Order::new(HEAL).on(AgentId::new(target)),
        Order::Summon => huddle::Order::new(SUMMON),
        Order::Whistle => huddle::Order::new(WHISTLE),
    }
}

pub struct Escort;

impl Game for Escort {
    type Fight = Fight;
    type Order = Order;
    type Brain = Brain;

    fn step_seconds(&self) -> f32 {
        STEP_SECONDS
    }

    fn step_limit(&self) -> u32 {
        NIGHTFALL
    }

    fn start(&self, seed: u64) -> Fight {
        Fight::new(seed)
    }

    fn step(&self, fight: &mut Fight, orders: &[Option<Order>]) {
        fight.step(&std::array::from_fn(|unit| orders[unit]));
    }

    fn outcome(&self, fight: &Fight) -> Option<Outcome> {
        fight.outcome()
    }

    fn checksum(&self, fight: &Fight, checksum: &mut Checksum) {
        fight.checksum(checksum);
    }

    fn brain(&self, brain: BrainSeed, seed: u64) -> Brain {
        Brain::new(brain, seed)
    }

    fn think(&self, brain: &mut Brain, fight: &Fight, orders: &mut [Option<Order>]) {
        brain.think(fight, orders);
    }

    fn clumsy(&self, seed: u64) -> Player<Self> {
        let mut clumsy = Clumsy::new(seed);
        Player::new(move |frame, orders| clumsy.decide(frame, orders))
    }

    fn script(&self) -> Player<Self> {
        let mut script = Script::default();
        Player::new(move |frame, orders| script.decide(frame, orders))
    }

    fn roster(&self, enemies: Controller) -> Result<Roster> {
        let mut roster = Roster::builder(&schema()?);
        for (unit, name) in NAMES.into_iter().enumerate() {
            let (side, controller) = match unit {
                MERCHANT => (Side::Party, Controller::Host),
                _ if unit < BANDITS.start => (Side::Party, Controller::Strategy),
                _ => (Side::Enemy, enemies),
            };
            roster.agent(name, class(Kind::of(unit)), side, controller);
        }
        let similarity = Similarity::new()
            .term(Measure::of(Subject::Me, HEALTH), 1.0)
            .term(Measure::of(WEAKEST_FRIEND, HEALTH), 1.0)
            .term_with_span(Measure::distance_to(Subject::NEAREST_ENEMY), 1.0, FIGHT_SPAN)
            .term_with_span(Measure::distance_to(THE_MERCHANT), 1.0, FIGHT_SPAN);
        for kind in [Kind::Swordsman, Kind::Ranger, Kind::Druid, Kind::Wolf] {
            roster.similarity(Some(class(kind).into()), similarity.clone());
        }
        roster.build()
    }

    /// "Every enemy dead" would be met in the first pause.
    fn goal(&self) -> Goal {
        let arrival = Condition::Between(Who::World, PROGRESS, ROAD_LENGTH, ROAD_LENGTH);
        Goal::new([arrival, Condition::Alive(Who::Agent(THE_MERCHANT))])
    }

    fn hints(&self, roster: &Roster) -> Result<Strategy> {
        let attack_nearest = Action::on(ATTACK, Subject::NEAREST_ENEMY);
        let follow = Action::new(MOVE, Aim::Toward(THE_MERCHANT.into()));
        let druid = AgentId::new(DRUID);
        let mut hints = Strategy::new(roster);
        for hint in [
            Sap::new(class(Kind::Swordsman), attack_nearest),
            Sap::new(class(Kind::Swordsman), follow),
            Sap::new(class(Kind::Ranger), Action::on(ATTACK, AgentId::new(ARCHER))),
            Sap::new(class(Kind::Ranger), attack_nearest),
            Sap::new(class(Kind::Wolf), attack_nearest),
            Sap::new(druid, Action::on(HEAL, WEAKEST_FRIEND))
                .only_if(Measure::of(WEAKEST_FRIEND, HEALTH).at_most(80.0)),
            Sap::new(druid, Action::new(SUMMON, Aim::None))
                .only_if(Measure::distance_to(Subject::NEAREST_ENEMY).at_most(15.0)),
            Sap::new(druid, follow).when(Measure::distance_to(THE_MERCHANT), 5.0),
        ] {
            hints.push(hint)?;
        }
        Ok(hints)
    }

    fn observe(&self, fight: &Fight, frame: &mut Frame) {
        frame.set_world(PROGRESS, fight.progress);
        for (index, unit) in fight.units.iter().enumerate() {
            let status = match unit.state {
                State::Away => continue,
                State::Dead => Status::Dead,
                State::Alive if index != MERCHANT && fight.is_free(index) => Status::Ready,
                State::Alive => Status::Busy,
            };
            let mut agent = frame.agent(AgentId::new(index), status);
            agent.set(PLACE, unit.place.to_array()).set(HEALTH, 100.0 * fight.health_share(index));
            agent.began(unit.began.map(report));
            if Kind::of(index) == Kind::Swordsman {
                agent.set(SIDE, if fight.is_hostile(index) { Side::Enemy } else { Side::Party });
            }
            match Kind::of(index) {
                Kind::Druid => _ = agent.legal(HEAL, fight.can_heal()).legal(SUMMON, fight.can_call_wolf()),
                // No sword or fang reaches the ledge.
                Kind::Swordsman | Kind::Wolf => _ = agent.block(AgentId::new(ARCHER)),
                _ => {}
            }
        }
    }

    fn translate(&self, _: &Fight, _: AgentId, order: huddle::Order) -> Option<Order> {
        let target = order.target.map(AgentId::index);
        match order.action {
            MOVE => Some(Order::Move(order.point.into())),
            ATTACK => target.map(Order::Attack),
            HEAL => target.map(Order::Heal),
            SUMMON => Some(Order::Summon),
            WHISTLE => Some(Order::Whistle),
            _ => None,
        }
    }

    fn keep_out(&self, fight: &mut Fight, known: &Knowledge) {
        for unit in BANDITS.start..UNITS {
            fight.units[unit].is_barred = !known.knows_agent(AgentId::new(unit));
        }
        fight.is_loyal = !known.knows(Fact::Value(SIDE, Side::Enemy as u8));
    }

    fn scenery(&self) -> Vec<Scenery> {
        let from_above = |along, across| {
            let place = Level::Floor.place(along, across);
            Vec2::new(place.x, place.z)
        };
        let line =
            |across| Scenery::Line { from: from_above(-MARGIN, across), to: from_above(ROAD_LENGTH + MARGIN, across) };
        let end = Scenery::Zone { name: "the pass", centre: from_above(ROAD_LENGTH, 0.0), radius: 2.0 };
        vec![line(-HALF_WIDTH), line(0.0), line(HALF_WIDTH), end]
    }
}
