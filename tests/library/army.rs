//! The toy game's heroes and orcs in two ranks of any length.

use huddle::*;

use crate::toy::*;

pub struct Army {
    heroes: usize,
    places: Vec<[f32; 2]>,
    healths: Vec<f32>,
    orders: Vec<Option<Order>>,
}

impl Army {
    pub fn new(heroes: usize, orcs: usize) -> Self {
        let rank = |count: usize, y: f32| (0..count).map(move |file| [20.0 * (file as f32 + 0.3) / count as f32, y]);
        let places: Vec<_> = rank(heroes, 4.0).chain(rank(orcs, 6.0)).collect();
        Self { heroes, healths: vec![100.0; places.len()], orders: vec![None; places.len()], places }
    }

    pub fn roster(&self) -> Roster {
        let mut roster = Roster::builder(&schema_builder().build().unwrap());
        (0..self.heroes).for_each(|slot| _ = roster.member(format!("hero {slot}"), HERO));
        (self.heroes..self.places.len()).for_each(|slot| _ = roster.enemy(format!("orc {slot}"), ORC));
        roster.share(HERO);
        roster.build().unwrap()
    }

    pub fn nearest_hero(&self, orc: usize) -> Option<AgentId> {
        let gap = |hero: usize| (self.places[hero][0] - self.places[orc][0]).abs();
        let living = (0..self.heroes).filter(|&hero| self.healths[hero] > 0.0);
        living.min_by(|&one, &other| gap(one).total_cmp(&gap(other))).map(AgentId::new)
    }

    pub fn kill(&mut self, slot: usize) {
        self.healths[slot] = 0.0;
    }

    /// A fight in which the heroes stand still, and each orc shoots the nearest.
    pub fn frames(mut self, steps: usize) -> Vec<Frame> {
        let roster = self.roster();
        let next = |_| {
            let mut frame = Frame::new(&roster);
            self.observe(&mut frame).unwrap();
            let shot = |slot| Some(Order::new(SHOOT).on(self.nearest_hero(slot).filter(|_| slot >= self.heroes)?));
            self.step(&Vec::from_iter((0..self.places.len()).map(shot))).unwrap();
            frame
        };
        (0..steps).map(next).collect()
    }

    pub fn huddle(self, steps: usize) -> Huddle {
        let roster = self.roster();
        let mut huddle = Huddle::new(&roster, Goal::victory());
        huddle.hints.push(Sap::new(HERO, Action::on(SHOOT, Subject::NEAREST_ENEMY))).unwrap();
        let mut recorder = Recorder::new(&roster, steps).unwrap();
        self.frames(steps).iter().for_each(|frame| recorder.record(frame).unwrap());
        huddle.view.add(recorder.finish()).unwrap();
        huddle
    }
}

impl Simulation for Army {
    fn reset(&mut self, _: u64, _: &Knowledge) -> Result<()> {
        self.healths.fill(100.0);
        self.orders.fill(None);
        Ok(())
    }

    fn observe(&mut self, frame: &mut Frame) -> Result<()> {
        for (slot, &health) in self.healths.iter().enumerate() {
            let status = if health > 0.0 { Status::Ready } else { Status::Dead };
            let mut agent = frame.agent(AgentId::new(slot), status);
            agent.set(PLACE, self.places[slot]).set(HEALTH, health).began(self.orders[slot]);
        }
        Ok(())
    }

    fn step(&mut self, orders: &[Option<Order>]) -> Result<()> {
        self.orders.copy_from_slice(orders);
        for target in orders.iter().flatten().filter(|order| order.action == SHOOT).filter_map(|order| order.target) {
            self.healths[target.index()] = (self.healths[target.index()] - 2.0).max(0.0);
        }
        Ok(())
    }
}
