//! The turn-based fight as the library sees it. Only the unit whose turn it is is ready.

use huddle::{
    Action, ActionId, AgentId, Aim, Among, ClassId, Condition, Controller, FeatureId, FeatureKind, Frame, Goal,
    Knowledge, Measure, Rank, Result, Roster, Sap, Schema, Selector, Side, Similarity, Status, Strategy, Subject,
    Targeting, Who,
};

use super::brains::Brain;
use super::map::{self, Cell, Cover, HEIGHT, WIDTH};
use super::players::{Clumsy, script};
use super::rules::{ACTIONS_A_TURN, ALIENS, Fight, Kind, Order, ROUNDS, SOLDIERS, THROW_RANGE, UNITS, foes_of};
use super::shelter::{self, Shelter};
use crate::kit::{BrainSeed, Checksum, Outcome, Vec2};
use crate::{Game, Player, Scenery};

pub const CELL: FeatureId = FeatureId::new(0);
pub const HEALTH: FeatureId = FeatureId::new(1);
pub const ACTIONS_LEFT: FeatureId = FeatureId::new(2);
/// The shield over a unit's head: its worst cover against the foes who have a shot at it.
const COVER: FeatureId = FeatureId::new(3);
/// The percentage over a unit's head: the chance that the active unit would hit it.
const HIT_CHANCE: FeatureId = FeatureId::new(4);
const WATCHING: FeatureId = FeatureId::new(5);
const ROUND: FeatureId = FeatureId::new(6);

/// The values of [`COVER`] are those of [`Cover`], and then this.
const OUT_OF_SIGHT: u8 = 3;

const MOVE: ActionId = ActionId::new(0);
const ATTACK: ActionId = ActionId::new(1);
const OVERWATCH: ActionId = ActionId::new(2);
const GRENADE: ActionId = ActionId::new(3);

/// An action has no length in game time. This is about how long it takes to show one.
const STEP_SECONDS: f32 = 1.0;
/// The most [cells with cover](super::shelter) that a frame offers, in the slots after the units.
const SPOTS: usize = 6;
const SPOT: ClassId = ClassId::new(Kind::Brute as usize + 1);

const EASIEST_TARGET: Selector = Selector::new(Rank::Highest(HIT_CHANCE), Among::Enemies);

/// The classes are in the order of [`Kind`].
const fn class(kind: Kind) -> ClassId {
    ClassId::new(kind as usize)
}

fn schema() -> Result<Schema> {
    let mut schema = Schema::builder();
    schema.step_seconds(STEP_SECONDS);
    let features = [
        schema.feature("cell", FeatureKind::Position2([0.0, 0.0], Cell::new(WIDTH - 1, HEIGHT - 1).middle())),
        schema.feature("health", FeatureKind::Scalar(0.0, Kind::Brute.spec().health.into())),
        schema.feature("actions left", FeatureKind::Scalar(0.0, ACTIONS_A_TURN.into())),
        schema.feature("cover", FeatureKind::category(["none", "half", "full", "out of sight"])),
        schema.feature("hit chance", FeatureKind::Scalar(0.0, 100.0)),
        schema.feature("on overwatch", FeatureKind::Flag),
    ];
    schema.world_feature("round", FeatureKind::Scalar(0.0, ROUNDS as f32));
    schema.health(HEALTH);
    // The rules round a length down, so a range reaches nearly a cell further.
    let foe_within = |cells: u8| Targeting::Agent { among: Among::Enemies, range: f32::from(cells) + 0.99 };
    schema.action("move", Targeting::Move { stride: Kind::Soldier.spec().stride.into() });
    schema.action("attack", foe_within(Kind::Soldier.spec().range));
    schema.action("overwatch", Targeting::None);
    schema.action("grenade", foe_within(THROW_RANGE));
    schema.class("soldier", &features, &[MOVE, ATTACK, OVERWATCH]);
    schema.class("trooper", &features, &[MOVE, ATTACK, OVERWATCH]);
    schema.class("grenadier", &features, &[MOVE, ATTACK, OVERWATCH, GRENADE]);
    schema.class("brute", &features, &[MOVE, ATTACK]);
    schema.class("spot", &[CELL, HIT_CHANCE], &[]);
    schema.build()
}

fn worst_cover(fight: &Fight, unit: usize) -> u8 {
    let threats = fight.living(foes_of(unit)).filter(|&foe| fight.hit_chance(foe, unit) > 0);
    let covers = threats.map(|foe| map::line(fight.units[foe].cell, fight.units[unit].cell).cover);
    covers.min().map_or(OUT_OF_SIGHT, |cover| cover as u8)
}

/// The cells are shown while a soldier who has not moved yet is choosing where to go.
fn observe_spots(fight: &Fight, frame: &mut Frame) {
    let is_choosing = SOLDIERS.contains(&fight.active) && fight.actions_left == ACTIONS_A_TURN;
    let mut shelters = is_choosing.then(|| shelter::within_reach(fight)).into_iter().flatten();
    for spot in (UNITS..UNITS + SPOTS).map(AgentId::new) {
        match shelters.next() {
            Some(Shelter { cell, best_chance }) => {
                frame.agent(spot, Status::Busy).set(CELL, cell.middle()).set(HIT_CHANCE, best_chance as f32);
            }
            None => _ = frame.agent(spot, Status::Unseen),
        }
    }
}

fn report(order: Order) -> huddle::Order {
    match order {
        Order::Move(cell) => huddle::Order::new(MOVE).at(cell.middle()),
        Order::Attack(target) => huddle::Order::new(ATTACK).on(AgentId::new(target)),
        Order::Overwatch => huddle::Order::new(OVERWATCH),
        Order::Grenade(target) => huddle::Order::new(GRENADE).on(AgentId::new(target)),
    }
}

pub struct Tactics;

impl Game for Tactics {
    type Fight = Fight;
    type Order = Order;
    type Brain = Brain;

    fn step_seconds(&self) -> f32 {
        STEP_SECONDS
    }

    fn step_limit(&self) -> u32 {
        ROUNDS * UNITS as u32 * u32::from(ACTIONS_A_TURN)
    }

    fn start(&self, seed: u64) -> Fight {
        Fight::new(seed)
    }

    fn step(&self, fight: &mut Fight, orders: &[Option<Order>]) {
        fight.step(orders[fight.active]);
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
        Player::new(script)
    }

    fn roster(&self, enemies: Controller) -> Result<Roster> {
        let mut roster = Roster::builder(&schema()?);
        for number in 1..=SOLDIERS.len() {
            roster.member(format!("soldier {number}"), class(Kind::Soldier));
        }
        for (alien, name) in ALIENS.zip(["trooper 1", "trooper 2", "trooper 3", "grenadier", "brute"]) {
            roster.agent(name, class(Kind::of(alien)), Side::Enemy, enemies);
        }
        for number in 1..=SPOTS {
            roster.agent(format!("spot {number}"), SPOT, Side::Neutral, Controller::Host);
        }
        let similarity = Similarity::new()
            .term(Measure::of(Subject::Me, ACTIONS_LEFT), 1.0)
            .term(Measure::of(Subject::Me, COVER), 1.0)
            .term(Measure::of(EASIEST_TARGET, HIT_CHANCE), 1.0)
            .term(Measure::distance_to(Subject::NEAREST_ENEMY), 1.0)
            .term_with_span(Measure::World(ROUND), 1.0, 4.0);
        roster.similarity(Some(class(Kind::Soldier).into()), similarity);
        roster.build()
    }

    fn goal(&self) -> Goal {
        Goal::new([Condition::Dead(Who::Side(Side::Enemy))])
    }

    fn hints(&self, roster: &Roster) -> Result<Strategy> {
        let soldiers = class(Kind::Soldier);
        let mut hints = Strategy::new(roster);
        // Each soldier opens by running for the crate or wall in front of it.
        for (soldier, cell) in SOLDIERS.zip([(2, 0), (3, 3), (1, 4), (2, 6)]) {
            let take_cover = Sap::new(AgentId::new(soldier), Action::at(MOVE, Cell::new(cell.0, cell.1).middle()));
            hints.push(take_cover.only_if(Measure::World(ROUND).is(0.0)))?;
        }
        let best_chance = Measure::of(EASIEST_TARGET, HIT_CHANCE);
        hints.push(Sap::new(soldiers, Action::on(ATTACK, EASIEST_TARGET)).when(best_chance, 55.0))?;
        hints.push(Sap::new(soldiers, Action::new(OVERWATCH, Aim::None)).when(best_chance, 0.0))?;
        Ok(hints)
    }

    fn observe(&self, fight: &Fight, frame: &mut Frame) {
        frame.set_world(ROUND, fight.round as f32);
        let foes = foes_of(fight.active);
        for (slot, unit) in fight.units.iter().enumerate() {
            let is_active = slot == fight.active;
            let status = match unit.health {
                0 => Status::Dead,
                _ if is_active => Status::Ready,
                _ => Status::Busy,
            };
            let mut agent = frame.agent(AgentId::new(slot), status);
            agent.set(CELL, unit.cell.middle()).set(HEALTH, unit.health);
            agent.began(fight.last_action.filter(|&(actor, _)| actor == slot).map(|(_, order)| report(order)));
            if unit.health == 0 {
                continue;
            }
            let chance = if foes.contains(&slot) { fight.hit_chance(fight.active, slot) } else { 0 };
            agent.set(HIT_CHANCE, chance as f32).set(COVER, worst_cover(fight, slot)).set(WATCHING, unit.is_watching);
            agent.set(ACTIONS_LEFT, if is_active { fight.actions_left } else { 0 });
            if Kind::of(slot) == Kind::Grenadier {
                agent.legal(GRENADE, unit.grenades > 0);
            }
            // A block holds for every kind of action, so the library throws no grenade over a wall.
            for foe in foes.clone().filter(|&foe| is_active && fight.hit_chance(slot, foe) == 0) {
                agent.block(AgentId::new(foe));
            }
        }
        observe_spots(fight, frame);
    }

    fn translate(&self, _: &Fight, _: AgentId, order: huddle::Order) -> Option<Order> {
        let [x, y, _] = order.point;
        match order.action {
            MOVE => Some(Order::Move(Cell::at([x, y]))),
            ATTACK => Some(Order::Attack(order.target?.index())),
            OVERWATCH => Some(Order::Overwatch),
            GRENADE => Some(Order::Grenade(order.target?.index())),
            _ => None,
        }
    }

    /// Every alien is in the first frame of every trace.
    fn keep_out(&self, _: &mut Fight, _: &Knowledge) {}

    fn scenery(&self) -> Vec<Scenery> {
        let cells = (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y)));
        let block = |(x, y)| {
            let half = match map::obstacle(x as i32, y as i32) {
                Cover::None => return None,
                Cover::Half => Vec2::new(0.3, 0.3),
                Cover::Full => Vec2::new(0.5, 0.5),
            };
            let middle = Vec2::new(x as f32, y as f32);
            Some(Scenery::Block { low: middle - half, high: middle + half })
        };
        cells.filter_map(block).collect()
    }
}
