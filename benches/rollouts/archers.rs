//! Two lines of archers, of any size, on a field of one size. Everyone decides at every step, and nobody dies.

use std::hint::black_box;

use huddle::*;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

use super::Workload;

const PLACE: FeatureId = FeatureId::new(0);
const HEALTH: FeatureId = FeatureId::new(1);
const WALK: ActionId = ActionId::new(0);
const SHOOT: ActionId = ActionId::new(1);
const ARCHER: ClassId = ClassId::new(0);
const RANGE: f32 = 8.0;
pub const STEPS: usize = 60;

/// How many are on each side.
#[derive(Clone, Copy)]
pub struct Sides {
    pub party: usize,
    pub enemies: usize,
}

impl Sides {
    pub const FEW_AGAINST_MANY: Self = Self { party: 5, enemies: 50 };

    pub fn even(side: usize) -> Self {
        Self { party: side, enemies: side }
    }
}

/// The default similarity is self-centred.
fn roster(sides: Sides) -> Result<Roster> {
    let mut schema = Schema::builder();
    schema.feature("place", FeatureKind::Position2([0.0; 2], [60.0; 2]));
    schema.feature("health", FeatureKind::Scalar(0.0, 100.0));
    schema.health(HEALTH);
    schema.action("walk", Targeting::Move { stride: 0.5 });
    schema.action("shoot", Targeting::Agent { among: Among::Enemies, range: RANGE });
    schema.class("archer", &[PLACE, HEALTH], &[WALK, SHOOT]);
    let mut roster = Roster::builder(&schema.build()?);
    (0..sides.party).for_each(|number| _ = roster.member(format!("ours {number}"), ARCHER));
    (0..sides.enemies).for_each(|number| _ = roster.enemy(format!("theirs {number}"), ARCHER));
    roster.share(ARCHER);
    roster.build()
}

/// Shoot the weakest in reach, close in from afar, and back off when hurt.
fn strategy(roster: &Roster) -> Result<Strategy> {
    let (mut strategy, gap) = (Strategy::new(roster), Measure::distance_to(Subject::NEAREST_ENEMY));
    let weakest = Selector::new(Rank::Lowest(HEALTH), Among::Enemies).within(RANGE);
    for health in [40.0, 60.0, 80.0, 100.0] {
        let sap = |action, distance: f32| {
            Sap::new(ARCHER, action).when(gap, distance).when(Measure::of(Subject::Me, HEALTH), health)
        };
        strategy.push(sap(Action::on(SHOOT, weakest), 6.0))?;
        strategy.push(sap(Action::new(WALK, Aim::Toward(Subject::NEAREST_ENEMY)), 10.0))?;
        strategy.push(sap(Action::new(WALK, Aim::Away(Subject::NEAREST_ENEMY)), 1.0))?;
    }
    Ok(strategy)
}

/// The rules. The party fills the first slots.
pub struct Field {
    sides: Sides,
    places: Vec<[f32; 2]>,
    healths: Vec<f32>,
    orders: Vec<Option<Order>>,
}

impl Field {
    pub fn new(sides: Sides, seed: u64) -> Self {
        let mut rng = Rng::seed_from_u64(seed);
        let count = sides.party + sides.enemies;
        let start = |agent| {
            [rng.random_range(0.0..15.0) + if agent < sides.party { 10.0 } else { 35.0 }, rng.random_range(0.0..60.0)]
        };
        Self { sides, places: (0..count).map(start).collect(), healths: vec![100.0; count], orders: vec![None; count] }
    }

    /// The real enemies go for the nearest.
    fn real_order(&self, enemy: usize) -> Order {
        let [x, y] = self.places[enemy];
        let gap = |foe: usize| (self.places[foe][0] - x).hypot(self.places[foe][1] - y);
        let foe = (0..self.sides.party).min_by(|&a, &b| gap(a).total_cmp(&gap(b))).expect("a side has members");
        let [foe_x, foe_y] = self.places[foe];
        let ahead = [x + (foe_x - x) / gap(foe) / 2.0, y + (foe_y - y) / gap(foe) / 2.0];
        if gap(foe) <= RANGE { Order::new(SHOOT) } else { Order::new(WALK).at(ahead) }.on(AgentId::new(foe))
    }
}

impl Simulation for Field {
    fn reset(&mut self, seed: u64, _: &Knowledge) -> Result<()> {
        *self = Self::new(self.sides, seed);
        Ok(())
    }

    fn observe(&mut self, frame: &mut Frame) -> Result<()> {
        for index in 0..self.places.len() {
            frame
                .agent(AgentId::new(index), Status::Ready)
                .set(PLACE, self.places[index])
                .set(HEALTH, self.healths[index])
                .began(self.orders[index]);
        }
        Ok(())
    }

    fn step(&mut self, orders: &[Option<Order>]) -> Result<()> {
        self.orders.copy_from_slice(orders);
        for (order, place) in orders.iter().zip(&mut self.places) {
            match *order {
                Some(Order { action: WALK, point: [x, y, _], .. }) => *place = [x, y],
                Some(Order { target: Some(foe), .. }) => {
                    self.healths[foe.index()] = (self.healths[foe.index()] - 1.0).max(1.0);
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// Every frame of one real fight.
pub fn fight(sides: Sides, steps: usize, seed: u64) -> Result<Vec<Frame>> {
    let strategy = strategy(&roster(sides)?)?;
    let mut pilot = Pilot::new(&strategy);
    let mut field = Field::new(sides, seed);
    let mut frames = Vec::new();
    for _ in 0..steps {
        let mut frame = Frame::new(strategy.roster());
        field.observe(&mut frame)?;
        let mut orders = pilot.decide(&frame)?.to_vec();
        (sides.party..orders.len()).for_each(|enemy| orders[enemy] = Some(field.real_order(enemy)));
        field.step(&orders)?;
        frames.push(frame);
    }
    Ok(frames)
}

/// A huddle that has seen so many fights.
pub fn huddle(sides: Sides, traces: usize) -> Result<Huddle> {
    let roster = roster(sides)?;
    let mut huddle = Huddle::new(&roster, Goal::victory());
    huddle.hints = strategy(&roster)?;
    huddle.view = View::new(&roster, traces)?;
    huddle.options.max_steps = STEPS as u32;
    let mut recorder = Recorder::new(&roster, STEPS)?;
    for seed in 1..=traces as u64 {
        fight(sides, STEPS, seed)?.iter().try_for_each(|frame| recorder.record(frame))?;
        huddle.view.add(recorder.finish())?;
    }
    Ok(huddle)
}

/// The library's work for the steps of a fight: both sides' decisions, the enemy's by a model of other fights.
pub fn steps(sides: Sides, traces: usize) -> Result<Workload> {
    let huddle = huddle(sides, traces)?;
    let frames = fight(sides, STEPS, 0)?;
    let mut pilot = Pilot::new(&huddle.hints);
    pilot.set_model(Some(&OpponentModel::new(&huddle.view, ModelOptions::default())?))?;
    Ok(Workload::timed(STEPS, move || {
        pilot.reset();
        frames.iter().for_each(|frame| _ = black_box(pilot.decide(frame).unwrap()));
    }))
}
