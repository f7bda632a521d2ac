//! The game of c/camp.c, in Rust. CI also builds this file alone, for WebAssembly.

use huddle::*;

const PLACE: FeatureId = FeatureId::new(0);
pub const HEALTH: FeatureId = FeatureId::new(1);
const WEATHER: FeatureId = FeatureId::new(2);
const WALK: ActionId = ActionId::new(0);
const HIT: ActionId = ActionId::new(1);
const SHOOT: ActionId = ActionId::new(2);
pub const STEPS: u32 = 40;

fn roster() -> Result<Roster> {
    let mut schema = Schema::builder();
    schema.feature("place", FeatureKind::Position2([0.0, 0.0], [20.0, 10.0]));
    schema.feature("health", FeatureKind::Scalar(0.0, 100.0));
    schema.world_feature("weather", FeatureKind::category(["dry", "wet"]));
    schema.health(HEALTH);
    schema.action("walk", Targeting::Move { stride: 2.0 });
    schema.action("hit", Targeting::Agent { among: Among::Enemies, range: 3.0 });
    schema.action("shoot", Targeting::Agent { among: Among::Enemies, range: f32::INFINITY });
    let scout = schema.class("scout", &[PLACE, HEALTH], &[WALK, HIT, SHOOT]);
    let wolf = schema.class("wolf", &[PLACE, HEALTH], &[WALK, HIT]);
    let mut roster = Roster::builder(&schema.build()?);
    roster.member("ann", scout);
    roster.member("bob", scout);
    roster.enemy("fang", wolf);
    roster.enemy("grey", wolf);
    roster.build()
}

#[derive(Default)]
struct Camp {
    place: [[f32; 2]; 4],
    health: [f32; 4],
    began: [Option<Order>; 4],
    dice: u64,
}

impl Camp {
    fn roll(&mut self) -> f32 {
        self.dice = self.dice.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.dice >> 54) as f32 / 1024.0
    }

    fn gap(&self, who: usize, point: &[f32]) -> f32 {
        let (x, y) = (point[0] - self.place[who][0], point[1] - self.place[who][1]);
        (x * x + y * y).sqrt()
    }

    fn real_wolf(&self, wolf: usize) -> Option<Order> {
        let is_bob_nearer = self.gap(wolf, &self.place[1]) < self.gap(wolf, &self.place[0]);
        let prey = usize::from(self.health[0] <= 0.0 || (self.health[1] > 0.0 && is_bob_nearer));
        (self.health[wolf] > 0.0).then(|| match self.gap(wolf, &self.place[prey]) {
            ..=3.0 => Order::new(HIT).on(AgentId::new(prey)),
            _ => Order::new(WALK).at(self.place[prey]),
        })
    }
}

impl Simulation for Camp {
    fn reset(&mut self, dice: u64, _: &Knowledge) -> Result<()> {
        let place = [[2.0, 3.0], [2.0, 7.0], [14.0, 1.0], [16.0, 6.0]];
        *self = Self { place, health: [100.0; 4], began: [None; 4], dice };
        (0..4).for_each(|who| self.place[who][1] += 2.0 * self.roll());
        Ok(())
    }

    fn observe(&mut self, frame: &mut Frame) -> Result<()> {
        frame.set_world(WEATHER, 0);
        for who in 0..4 {
            let status = if self.health[who] > 0.0 { Status::Ready } else { Status::Dead };
            let mut agent = frame.agent(AgentId::new(who), status);
            agent.set(PLACE, self.place[who]).set(HEALTH, self.health[who]).began(self.began[who]);
        }
        Ok(())
    }

    fn step(&mut self, orders: &[Option<Order>]) -> Result<()> {
        self.began.copy_from_slice(orders);
        for (who, order) in orders.iter().enumerate() {
            match *order {
                Some(Order { action: WALK, point, .. }) => {
                    let share = (2.0 / self.gap(who, &point)).min(1.0);
                    self.place[who].iter_mut().zip(point).for_each(|(here, there)| *here += (there - *here) * share);
                }
                Some(Order { action, target: Some(target), .. }) => {
                    let melee = if who < 2 { 16.0 } else { 12.0 };
                    let harm = if action == SHOOT { 4.0 } else { melee } + 2.0 * self.roll();
                    self.health[target.index()] = (self.health[target.index()] - harm).max(0.0);
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn fight(huddle: &Huddle, seed: u64) -> Result<Trace> {
    let roster = huddle.hints.roster();
    let mut camp = Camp::default();
    let mut pilot = Pilot::new(&huddle.hints);
    let mut frame = Frame::new(roster);
    let mut recorder = Recorder::new(roster, STEPS as usize + 1)?;
    camp.reset(seed, huddle.view.knowledge())?;
    loop {
        frame.clear();
        camp.observe(&mut frame)?;
        recorder.record(&frame)?;
        if recorder.frame_count() > STEPS as usize || camp.health.chunks(2).any(|side| side == [0.0; 2]) {
            return Ok(recorder.finish());
        }
        let orders = pilot.decide(&frame)?;
        camp.step(&[orders[0], orders[1], camp.real_wolf(2), camp.real_wolf(3)])?;
    }
}

/// The hash of a whole huddle, as `camp_hash` takes it.
pub fn hash_with(options: LearnerOptions) -> Result<u64> {
    let mut huddle = Huddle::new(&roster()?, Goal::victory());
    huddle.hints.push(Sap::new(ClassId::new(0), Action::on(SHOOT, Subject::NEAREST_ENEMY)))?;
    for seed in 1..=3 {
        huddle.view.add(fight(&huddle, seed)?)?;
    }
    huddle.options = options;
    let report = huddle.learn(&mut Camp::default())?;
    let bytes = [huddle.to_bytes(), report.preview.to_bytes()].concat();
    Ok(bytes.into_iter().fold(report.steps, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(1099511628211)))
}

/// What c/golden.c prints.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
pub extern "C" fn twin_hash() -> u64 {
    let mut options = LearnerOptions::default();
    options.max_steps = STEPS;
    options.max_rollouts = 800;
    options.improve_rollouts = 200;
    hash_with(options).unwrap()
}
