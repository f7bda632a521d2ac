//! The heist in the library's terms.

use huddle::{
    Action, ActionId, AgentId, Aim, Among, Condition, Controller, FeatureId, FeatureKind, Frame, Goal, Knowledge,
    Measure, Result, Roster, Sap, Schema, Side, Similarity, Status, Strategy, Subject, Targeting, Who,
};

use super::brains::Guards;
use super::map::{self, PLINTH, SHADOW_RADIUS, SIZE, SOUTH_SHADOWS, VAN, VAN_RADIUS, WALLS};
use super::players;
use super::rules::{self, CREW, GUARDS, LOOKOUT, Museum, Order, PEOPLE, REACH, THIEF, THROW_RANGE};
use crate::kit::{BrainSeed, Checksum, Outcome, Vec2};
use crate::{Game, Player, Scenery};

// Ids count up in the order of declaration.
pub const PLACE: FeatureId = FeatureId::new(0);
pub const CARRYING: FeatureId = FeatureId::new(1);
const IN_SHADOW: FeatureId = FeatureId::new(2);
const SPOTTED: FeatureId = FeatureId::new(3);
pub const HAS_FLASH: FeatureId = FeatureId::new(4);
pub const FACING_EAST: FeatureId = FeatureId::new(5);
pub const FACING_NORTH: FeatureId = FeatureId::new(6);
pub const GAIT: FeatureId = FeatureId::new(7);
pub const ALARM: FeatureId = FeatureId::new(8);

const WALK: ActionId = ActionId::new(0);
const TAKE: ActionId = ActionId::new(1);
const THROW: ActionId = ActionId::new(2);
const FLASH: ActionId = ActionId::new(3);
const RUN: ActionId = ActionId::new(4);
const LOOK: ActionId = ActionId::new(5);
const GRAB: ActionId = ActionId::new(6);
const RAISE_ALARM: ActionId = ActionId::new(7);
const ALL_CLEAR: ActionId = ActionId::new(8);

const JEWEL: AgentId = AgentId::new(PEOPLE);
const COIN: AgentId = AgentId::new(PEOPLE + 1);
const FIRST_SHADOW: usize = PEOPLE + 2;

/// The values of [`GAIT`].
pub enum Gait {
    Standing,
    Walking,
    Running,
}

pub struct Heist;

impl Game for Heist {
    type Fight = Museum;
    type Order = Order;
    type Brain = Guards;

    fn step_seconds(&self) -> f32 {
        1.0 / rules::STEPS_PER_SECOND as f32
    }

    fn step_limit(&self) -> u32 {
        rules::STEP_LIMIT
    }

    fn start(&self, seed: u64) -> Museum {
        Museum::new(seed)
    }

    fn step(&self, museum: &mut Museum, orders: &[Option<Order>]) {
        museum.advance(orders);
    }

    fn outcome(&self, museum: &Museum) -> Option<Outcome> {
        museum.outcome()
    }

    fn checksum(&self, museum: &Museum, checksum: &mut Checksum) {
        museum.checksum(checksum);
    }

    fn brain(&self, brain: BrainSeed, seed: u64) -> Guards {
        Guards::new(brain, seed)
    }

    fn think(&self, guards: &mut Guards, museum: &Museum, orders: &mut [Option<Order>]) {
        guards.think(museum, orders);
    }

    fn clumsy(&self, seed: u64) -> Player<Self> {
        Player::new(players::clumsy(seed))
    }

    fn script(&self) -> Player<Self> {
        Player::new(players::script())
    }

    fn roster(&self, enemies: Controller) -> Result<Roster> {
        let mut schema = Schema::builder();
        schema.step_seconds(self.step_seconds());
        schema.feature("place", FeatureKind::Position2([0.0; 2], SIZE.to_array()));
        for flag in ["carrying", "in shadow", "spotted", "has a flash"] {
            schema.feature(flag, FeatureKind::Flag);
        }
        schema.feature("facing east", FeatureKind::Scalar(-1.0, 1.0));
        schema.feature("facing north", FeatureKind::Scalar(-1.0, 1.0));
        schema.feature("gait", FeatureKind::category(["standing", "walking", "running"]));
        schema.world_feature("alarm", FeatureKind::Flag);

        schema.action("walk", Targeting::Move { stride: 3.0 });
        schema.action("take", Targeting::Agent { among: Among::Neutrals, range: REACH });
        schema.action("throw a coin", Targeting::Point { range: THROW_RANGE });
        schema.action("flash", Targeting::None);
        schema.action("run", Targeting::Move { stride: 3.0 });
        schema.action("look", Targeting::Point { range: f32::INFINITY });
        schema.action("grab", Targeting::Agent { among: Among::Enemies, range: REACH });
        schema.action("raise the alarm", Targeting::None);
        schema.action("call all clear", Targeting::None);

        let of_crew = [PLACE, CARRYING, IN_SHADOW, SPOTTED, HAS_FLASH];
        let thief = schema.class("thief", &of_crew, &[WALK, TAKE, FLASH]);
        let lookout = schema.class("lookout", &of_crew, &[WALK, THROW, FLASH]);
        let of_guard = [PLACE, FACING_EAST, FACING_NORTH, GAIT];
        let guard = schema.class("guard", &of_guard, &[WALK, RUN, LOOK, GRAB, RAISE_ALARM, ALL_CLEAR]);
        let thing = schema.class("thing", &[PLACE], &[]);
        let shadow = schema.class("shadow", &[PLACE], &[]);

        let mut roster = Roster::builder(&schema.build()?);
        roster.member("thief", thief);
        roster.member("lookout", lookout);
        for name in ["sentry", "south guard", "north guard"] {
            roster.agent(name, guard, Side::Enemy, enemies);
        }
        for name in ["jewel", "coin"] {
            roster.agent(name, thing, Side::Neutral, Controller::Host);
        }
        for name in ["yard", "door", "west gallery", "east gallery", "corner", "vault"] {
            roster.agent(format!("{name} shadow"), shadow, Side::Neutral, Controller::Host);
        }
        let similarity = Similarity::new()
            .term(Measure::of(Subject::Me, PLACE), 1.0)
            .term(Measure::of(AgentId::new(THIEF), CARRYING), 2.0)
            .term(Measure::of(Subject::Me, IN_SHADOW), 1.0)
            .term(Measure::of(Subject::Me, SPOTTED), 1.0)
            .term(Measure::World(ALARM), 1.0)
            .term_with_span(Measure::distance_to(Subject::NEAREST_ENEMY), 2.0, 12.0);
        roster.similarity(Some(thief.into()), similarity.clone());
        roster.similarity(Some(lookout.into()), similarity);
        roster.build()
    }

    fn goal(&self) -> Goal {
        let jewel_in_van = Condition::Near(Who::Agent(JEWEL), PLACE, VAN.to_array().into(), VAN_RADIUS);
        Goal::new([jewel_in_van, Condition::Alive(Who::Side(Side::Party))])
    }

    fn hints(&self, roster: &Roster) -> Result<Strategy> {
        let thief = AgentId::new(THIEF);
        let lookout = AgentId::new(LOOKOUT);
        let carrying = Measure::of(thief, CARRYING);
        let guard_distance = Measure::distance_to(Subject::NEAREST_ENEMY);
        let flash = Action::new(FLASH, Aim::None);
        let mut hints = Strategy::new(roster);
        for hint in [
            Sap::new(thief, Action::on(TAKE, JEWEL)).only_if(carrying.is(false)),
            Sap::new(thief, flash).only_if(guard_distance.at_most(2.4)),
            Sap::new(thief, Action::at(WALK, PLINTH.to_array())).when(carrying, false),
            Sap::new(thief, Action::at(WALK, VAN.to_array())).when(carrying, true),
            Sap::new(lookout, flash).only_if(guard_distance.at_most(2.4)),
            Sap::new(lookout, Action::at(THROW, map::CORNERS[2].to_array())).when(guard_distance, 8.0),
            Sap::new(lookout, Action::at(WALK, map::mirrored(SOUTH_SHADOWS[2]).to_array())),
        ] {
            hints.push(hint)?;
        }
        Ok(hints)
    }

    fn observe(&self, museum: &Museum, frame: &mut Frame) {
        frame.set_world(ALARM, museum.is_alarm_on);
        CREW.for_each(|crook| observe_crook(museum, crook, frame));
        GUARDS.filter(|&guard| !museum.people[guard].is_out).for_each(|guard| observe_guard(museum, guard, frame));
        frame.agent(JEWEL, Status::Ready).set(PLACE, museum.jewel().to_array());
        if let Some(coin) = museum.coin {
            frame.agent(COIN, Status::Ready).set(PLACE, coin.place.to_array());
        }
        observe_shadows(museum, frame);
    }

    fn translate(&self, _: &Museum, _: AgentId, order: huddle::Order) -> Option<Order> {
        let point = Vec2::from(order.point);
        match order.action {
            WALK => Some(Order::Walk(point)),
            TAKE => (order.target == Some(JEWEL)).then_some(Order::Take),
            THROW => Some(Order::Throw(point)),
            FLASH => Some(Order::Flash),
            RUN => Some(Order::Run(point)),
            LOOK => Some(Order::Look(point)),
            GRAB => order.target.map(|crook| Order::Grab(crook.index())),
            RAISE_ALARM => Some(Order::RaiseAlarm),
            ALL_CLEAR => Some(Order::AllClear),
            _ => None,
        }
    }

    fn keep_out(&self, museum: &mut Museum, known: &Knowledge) {
        for guard in GUARDS {
            museum.people[guard].is_out = !known.knows_agent(AgentId::new(guard));
        }
    }

    fn scenery(&self) -> Vec<Scenery> {
        let shadows = SOUTH_SHADOWS.into_iter().flat_map(|south| [south, map::mirrored(south)]);
        let shadows = shadows.map(|centre| Scenery::Zone { name: "shadow", centre, radius: SHADOW_RADIUS });
        let walls = WALLS.map(|[low, high]| Scenery::Block { low, high });
        shadows.chain(walls).chain([Scenery::Zone { name: "van", centre: VAN, radius: VAN_RADIUS }]).collect()
    }
}

/// Those on the thief's side of the museum, which takes half the slots that all of them would.
fn observe_shadows(museum: &Museum, frame: &mut Frame) {
    let is_north = museum.people[THIEF].place.y > SIZE.y / 2.0;
    for (slot, south) in (FIRST_SHADOW..).zip(SOUTH_SHADOWS) {
        let place = if is_north { map::mirrored(south) } else { south };
        frame.agent(AgentId::new(slot), Status::Busy).set(PLACE, place.to_array());
    }
}

fn observe_crook(museum: &Museum, who: usize, frame: &mut Frame) {
    let crook = &museum.people[who];
    let status = match crook.is_ready() {
        true => Status::Ready,
        false if crook.is_out => Status::Dead,
        false => Status::Busy,
    };
    let mut agent = frame.agent(AgentId::new(who), status);
    agent
        .set(PLACE, crook.place.to_array())
        .set(CARRYING, who == THIEF && museum.is_jewel_taken)
        .set(IN_SHADOW, map::is_in_shadow(crook.place))
        .set(SPOTTED, GUARDS.into_iter().any(|guard| museum.guard_sees(guard, crook.place)))
        .set(HAS_FLASH, crook.has_flash)
        .legal(FLASH, crook.has_flash)
        .began(crook.began.map(report));
    if who == THIEF {
        agent.legal(TAKE, museum.can_take());
    } else {
        agent.legal(THROW, museum.can_throw());
    }
}

fn observe_guard(museum: &Museum, who: usize, frame: &mut Frame) {
    let guard = &museum.people[who];
    if !museum.crew_senses(guard.place) {
        frame.agent(AgentId::new(who), Status::Unseen);
        return;
    }
    let gait = match guard.is_moving() {
        true if guard.is_running() => Gait::Running,
        true => Gait::Walking,
        false => Gait::Standing,
    };
    let mut agent = frame.agent(AgentId::new(who), if guard.is_ready() { Status::Ready } else { Status::Busy });
    agent
        .set(PLACE, guard.place.to_array())
        .set(FACING_EAST, guard.facing.x.clamp(-1.0, 1.0))
        .set(FACING_NORTH, guard.facing.y.clamp(-1.0, 1.0))
        .set(GAIT, gait as u8)
        .legal(RAISE_ALARM, !museum.is_alarm_on)
        .legal(ALL_CLEAR, museum.is_alarm_on)
        .began(guard.began.map(report));
    for crook in CREW.filter(|&crook| !museum.guard_sees(who, museum.people[crook].place)) {
        agent.block(AgentId::new(crook));
    }
}

fn report(order: Order) -> huddle::Order {
    let at = |action, point: Vec2| huddle::Order::new(action).at(point.to_array());
    match order {
        Order::Walk(point) => at(WALK, point),
        Order::Take => huddle::Order::new(TAKE).on(JEWEL),
        Order::Throw(point) => at(THROW, point),
        Order::Flash => huddle::Order::new(FLASH),
        Order::Run(point) => at(RUN, point),
        Order::Look(point) => at(LOOK, point),
        Order::Grab(crook) => huddle::Order::new(GRAB).on(AgentId::new(crook)),
        Order::RaiseAlarm => huddle::Order::new(RAISE_ALARM),
        Order::AllClear => huddle::Order::new(ALL_CLEAR),
    }
}
