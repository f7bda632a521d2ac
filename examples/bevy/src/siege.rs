//! The game: three sappers dig at a tower, which takes aim at one of them and then fires.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use huddle::{
    ActionId, AgentId, Among, ClassId, FeatureId, FeatureKind, Frame, Knowledge, Order, Roster, Schema, Simulation,
    Status, Targeting,
};

// Ids count up from 0 in the order of declaration.
pub const HEALTH: FeatureId = FeatureId::new(0);
pub const MARKED: FeatureId = FeatureId::new(1);
pub const DIG: ActionId = ActionId::new(0);
pub const DUCK: ActionId = ActionId::new(1);
pub const AIM: ActionId = ActionId::new(2);
pub const FIRE: ActionId = ActionId::new(3);
pub const SAPPER: ClassId = ClassId::new(0);
pub const TOWER: AgentId = AgentId::new(3);
pub const MAX_STEPS: u32 = 30;

pub fn roster() -> huddle::Result<Roster> {
    let mut schema = Schema::builder();
    schema.feature("health", FeatureKind::Scalar(0.0, 100.0));
    schema.feature("marked", FeatureKind::Flag);
    schema.health(HEALTH);
    let at_a_foe = Targeting::Agent { among: Among::Enemies, range: f32::INFINITY };
    schema.action("dig", at_a_foe);
    schema.action("duck", Targeting::None);
    schema.action("aim", at_a_foe);
    schema.action("fire", Targeting::None);
    schema.class("sapper", &[HEALTH, MARKED], &[DIG, DUCK]);
    let tower = schema.class("tower", &[HEALTH, MARKED], &[AIM, FIRE]);

    let mut roster = Roster::builder(&schema.build()?);
    for name in ["Ada", "Bo", "Cy"] {
        roster.member(name, SAPPER);
    }
    roster.enemy("tower", tower);
    roster.share(SAPPER);
    roster.build()
}

#[derive(Component)]
pub struct Unit {
    pub id: AgentId,
    pub health: f32,
    /// Whether the tower has it in its sights.
    pub marked: bool,
    /// What it does in this step, and was seen to do in the last.
    pub order: Option<Order>,
}

/// One step of the mechanics. The real world and the rehearsal run the same schedule.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mechanics;

pub fn mechanics() -> Schedule {
    let mut schedule = Schedule::new(Mechanics);
    schedule.add_systems((dig, shoot).chain());
    schedule
}

fn does(unit: &Unit, action: ActionId) -> bool {
    unit.order.is_some_and(|order| order.action == action)
}

fn dig(mut units: Query<&mut Unit>) {
    let diggers = units.iter().filter(|unit| does(unit, DIG)).count();
    for mut tower in units.iter_mut().filter(|unit| unit.id == TOWER) {
        tower.health = (tower.health - 2.0 * diggers as f32).max(0.0);
    }
}

fn shoot(mut units: Query<&mut Unit>) {
    let order = units.iter().find(|unit| unit.id == TOWER).and_then(|tower| tower.order);
    for mut unit in &mut units {
        if order.is_some_and(|order| order.action == FIRE) && unit.marked && !does(&unit, DUCK) {
            unit.health = (unit.health - 45.0).max(0.0);
        }
        unit.marked = order.is_some_and(|order| order.target == Some(unit.id));
    }
}

/// The real tower, which aims at the healthiest. The rehearsal has no such system.
pub fn tower_decides(mut units: Query<&mut Unit>) {
    let sappers = units.iter().filter(|unit| unit.id != TOWER);
    let healthiest = sappers.max_by(|a, b| a.health.total_cmp(&b.health).then(b.id.cmp(&a.id))).map(|unit| unit.id);
    let has_aimed = units.iter().any(|unit| unit.marked);
    for mut tower in units.iter_mut().filter(|unit| unit.id == TOWER) {
        tower.order = if has_aimed { Some(Order::new(FIRE)) } else { healthiest.map(|id| Order::new(AIM).on(id)) };
    }
}

/// The units at the start of a fight.
pub fn units(seed: u64) -> [Unit; 4] {
    std::array::from_fn(|index| {
        let id = AgentId::new(index);
        let wounds = if id == TOWER { 0 } else { (seed >> (4 * index)) % 16 };
        Unit { id, health: 100.0 - wounds as f32, marked: false, order: None }
    })
}

/// Fills in a cleared frame with what the sappers see.
pub fn observe<'a>(units: impl Iterator<Item = &'a Unit> + Clone, frame: &mut Frame) {
    let has_aimed = units.clone().any(|unit| unit.marked);
    for unit in units {
        let mut agent = frame.agent(unit.id, if unit.health > 0.0 { Status::Ready } else { Status::Dead });
        agent.set(HEALTH, unit.health).set(MARKED, unit.marked).began(unit.order);
        if unit.id == TOWER {
            agent.legal(FIRE, has_aimed);
        }
    }
}

/// A second `World`, in which the library gives every order.
pub struct Rehearsal {
    world: World,
    units: QueryState<&'static mut Unit>,
    schedule: Schedule,
}

impl Rehearsal {
    pub fn new() -> Self {
        let mut world = World::new();
        world.spawn_batch(units(0));
        Self { units: world.query(), world, schedule: mechanics() }
    }
}

impl Simulation for Rehearsal {
    fn reset(&mut self, seed: u64, _: &Knowledge) -> huddle::Result<()> {
        self.units.iter_mut(&mut self.world).zip(units(seed)).for_each(|(mut unit, fresh)| *unit = fresh);
        Ok(())
    }

    fn observe(&mut self, frame: &mut Frame) -> huddle::Result<()> {
        observe(self.units.iter(&self.world), frame);
        Ok(())
    }

    fn step(&mut self, orders: &[Option<Order>]) -> huddle::Result<()> {
        self.units.iter_mut(&mut self.world).for_each(|mut unit| unit.order = orders[unit.id.index()]);
        self.schedule.run(&mut self.world);
        Ok(())
    }
}
