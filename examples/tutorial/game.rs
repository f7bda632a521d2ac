//! The tutorial's game: two slingers meet an ogre in a cave. It is slower than they are, and much stronger.

use huddle::*;

// Ids count up from 0 in the order of declaration.
pub const PLACE: FeatureId = FeatureId::new(0);
pub const HEALTH: FeatureId = FeatureId::new(1);
pub const WALK: ActionId = ActionId::new(0);
pub const THROW: ActionId = ActionId::new(1);
pub const CLUB: ActionId = ActionId::new(2);
pub const SLINGER: ClassId = ClassId::new(0);
pub const BRUTE: ClassId = ClassId::new(1);
pub const ANN: AgentId = AgentId::new(0);
pub const BOB: AgentId = AgentId::new(1);
pub const OGRE: AgentId = AgentId::new(2);

/// The fight is lost if it lasts longer than this.
pub const MAX_STEPS: u32 = 120;

const CAVE_SIZE: f32 = 24.0;
const THROW_RANGE: f32 = 8.0;
const CLUB_RANGE: f32 = 1.5;
/// Metres a step, by agent.
const SPEEDS: [f32; 3] = [1.2, 1.2, 0.7];

pub fn schema() -> Result<Schema> {
    let mut schema = Schema::builder();
    schema.step_seconds(0.25);
    schema.feature("place", FeatureKind::Position2([0.0, 0.0], [CAVE_SIZE, CAVE_SIZE]));
    schema.feature("health", FeatureKind::Scalar(0.0, 100.0));
    schema.health(HEALTH);
    schema.action("walk", Targeting::Move { stride: 2.0 });
    schema.action("throw", Targeting::Agent { among: Among::Enemies, range: THROW_RANGE });
    schema.action("club", Targeting::Agent { among: Among::Enemies, range: CLUB_RANGE });
    schema.class("slinger", &[PLACE, HEALTH], &[WALK, THROW]);
    schema.class("brute", &[PLACE, HEALTH], &[WALK, CLUB]);
    schema.build()
}

pub fn roster() -> Result<Roster> {
    let mut roster = Roster::builder(&schema()?);
    roster.member("ann", SLINGER);
    roster.member("bob", SLINGER);
    roster.enemy("ogre", BRUTE);
    roster.share(SLINGER);
    roster.build()
}

/// The mechanics. They carry out anyone's orders, and decide nothing.
#[derive(Default)]
pub struct Cave {
    units: [Unit; 3],
    steps: u32,
}

#[derive(Clone, Copy, Default)]
struct Unit {
    place: [f32; 2],
    health: f32,
    began: Option<Order>,
}

impl Cave {
    /// The seed decides where the ogre stands.
    pub fn new(seed: u64) -> Self {
        let lair = [20.0, 4.0 + (seed % 161) as f32 / 10.0];
        let units = [[6.0, 10.0], [6.0, 14.0], lair].map(|place| Unit { place, health: 100.0, began: None });
        Self { units, steps: 0 }
    }

    pub fn show(&self, frame: &mut Frame) {
        for (index, unit) in self.units.iter().enumerate() {
            let status = if unit.health > 0.0 { Status::Ready } else { Status::Dead };
            frame.agent(AgentId::new(index), status).set(PLACE, unit.place).set(HEALTH, unit.health).began(unit.began);
        }
    }

    pub fn advance(&mut self, orders: &[Option<Order>]) {
        self.steps += 1;
        for (index, &order) in orders.iter().enumerate() {
            self.units[index].began = order;
            match order {
                Some(Order { action: WALK, point: [x, y, _], .. }) => self.units[index].walk([x, y], SPEEDS[index]),
                Some(Order { action: THROW, target: Some(target), .. }) => self.units[target.index()].hurt(1.5),
                Some(Order { action: CLUB, target: Some(target), .. }) => self.units[target.index()].hurt(20.0),
                _ => {}
            }
        }
    }

    pub fn is_over(&self) -> bool {
        self.steps == MAX_STEPS || self.units.iter().any(|unit| unit.health == 0.0)
    }

    pub fn is_won(&self) -> bool {
        self.units.map(|unit| unit.health > 0.0) == [true, true, false]
    }

    /// The real enemy logic. The learner never calls it, and knows only what the party saw the ogre do.
    pub fn ogre_decides(&self) -> Option<Order> {
        let gap = |slinger: AgentId| distance(self.units[OGRE.index()].place, self.units[slinger.index()].place);
        let nearest = if gap(ANN) <= gap(BOB) { ANN } else { BOB };
        let chase = Order::new(WALK).at(self.units[nearest.index()].place);
        Some(if gap(nearest) <= CLUB_RANGE { Order::new(CLUB).on(nearest) } else { chase })
    }
}

impl Unit {
    fn walk(&mut self, destination: [f32; 2], speed: f32) {
        let share = (speed / distance(self.place, destination)).min(1.0);
        for (here, there) in self.place.iter_mut().zip(destination) {
            *here = (*here + (there - *here) * share).clamp(0.0, CAVE_SIZE);
        }
    }

    fn hurt(&mut self, damage: f32) {
        self.health = (self.health - damage).max(0.0);
    }
}

fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    ((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])).sqrt()
}

impl Simulation for Cave {
    fn reset(&mut self, seed: u64, _: &Knowledge) -> Result<()> {
        *self = Cave::new(seed);
        Ok(())
    }

    fn observe(&mut self, frame: &mut Frame) -> Result<()> {
        self.show(frame);
        Ok(())
    }

    fn step(&mut self, orders: &[Option<Order>]) -> Result<()> {
        self.advance(orders);
        Ok(())
    }
}
