//! A small game that can be patched: reordered, added to, and cut. Everything goes by name, so the
//! same content can be made in two versions of it without going through a save.

use huddle::*;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn upto(&mut self, most: f32) -> f32 {
        self.below(1 << 24) as f32 / (1 << 24) as f32 * most
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

/// Awkward names on purpose: each would read as something else in JSON.
pub const PARTY: [&str; 3] = ["mage", "me", "Zoë's \"twin\""];
pub const ENEMIES: [&str; 3] = ["boss", "world", "nearest enemy"];
pub const FEATURES: [&str; 5] = ["position", "health", "sword", "stunned", "distance from home"];
pub const SWORDS: [&str; 3] = ["grey", "white", "red"];
pub const ACTIONS: [&str; 4] = ["strike", "rain", "move", "shout"];
pub const CLASSES: [&str; 2] = ["hero", "ogre's kin"];

#[derive(Clone, Copy)]
pub struct Patch {
    /// Shuffles every list of declarations, and adds to each.
    pub seed: Option<u64>,
    /// The name of something to leave out.
    pub without: &'static str,
    pub size: f32,
    /// Earlier names, each with today's.
    pub renames: &'static [(&'static str, &'static str)],
}

pub const ORIGINAL: Patch = Patch { seed: None, without: "", size: 40.0, renames: &[] };

#[derive(Clone)]
pub struct Game {
    pub roster: Roster,
    /// Another encounter of the same schema.
    pub elsewhere: Roster,
}

impl Game {
    pub fn original() -> Self {
        Self::new(ORIGINAL)
    }

    pub fn shuffled(seed: u64) -> Self {
        Self::new(Patch { seed: Some(seed), ..ORIGINAL })
    }

    pub fn without(name: &'static str) -> Self {
        Self::new(Patch { without: name, ..ORIGINAL })
    }

    pub fn new(patch: Patch) -> Self {
        let mut dice = patch.seed.map(Dice::new);
        let mut patched = |names: &[&'static str], new: &'static str| {
            let mut names: Vec<_> = names.iter().copied().filter(|&name| name != patch.without).collect();
            if let Some(dice) = &mut dice {
                names.push(new);
                (1..names.len()).for_each(|last| names.swap(last, dice.below(last + 1)));
            }
            names
        };
        let mut schema = Schema::builder();
        let mut features = Vec::new();
        let mut actions = Vec::new();
        let swords = patched(&SWORDS, "new sword");
        for name in patched(&[&FEATURES[..], &["night", "wind"]].concat(), "new feature") {
            let kind = match name {
                "position" => FeatureKind::Position2([0.0; 2], [patch.size; 2]),
                "sword" => FeatureKind::category(swords.clone()),
                "stunned" | "night" => FeatureKind::Flag,
                "wind" => FeatureKind::Position3([0.0; 3], [9.0; 3]),
                _ => FeatureKind::Scalar(0.0, 100.0),
            };
            if ["night", "wind"].contains(&name) {
                schema.world_feature(name, kind);
                continue;
            }
            features.push(schema.feature(name, kind));
            if name == "health" {
                schema.health(features[features.len() - 1]);
            }
        }
        for name in patched(&ACTIONS, "new action") {
            let targeting = match name {
                "strike" => Targeting::Agent { among: Among::Enemies, range: 12.0 },
                "rain" => Targeting::Point { range: 30.0 },
                "move" => Targeting::Move { stride: 3.0 },
                _ => Targeting::None,
            };
            actions.push(schema.action(name, targeting));
        }
        for name in patched(&[&CLASSES[..], &["rat"]].concat(), "new class") {
            schema.class(name, &features, &actions);
        }
        let of_schema = patch.renames.iter().filter(|(_, now)| !PARTY.contains(now) && !ENEMIES.contains(now));
        of_schema.for_each(|&(old, now)| schema.renamed(old, now));
        let schema = schema.build().unwrap();
        let encounter = |names: &[&str]| {
            let mut roster = Roster::builder(&schema);
            for &name in names {
                if PARTY.contains(&name) {
                    roster.member(name, schema.find_class(CLASSES[0]).unwrap());
                } else if let Some(class) = schema.find_class(if name == "a rat" { "rat" } else { CLASSES[1] }) {
                    roster.enemy(name, class);
                }
            }
            let of_agents = patch.renames.iter().filter(|(_, now)| names.contains(now));
            of_agents.for_each(|&(old, now)| roster.renamed(old, now));
            roster.build().unwrap()
        };
        let roster = encounter(&patched(&[PARTY, ENEMIES].concat(), "new agent"));
        Self { roster, elsewhere: encounter(&["a rat", "mage", "whelp"]) }
    }

    pub fn agent(&self, name: &str) -> AgentId {
        self.roster.find_agent(name).unwrap()
    }

    pub fn feature(&self, name: &str) -> FeatureId {
        self.roster.schema().find_feature(name).unwrap()
    }

    pub fn action(&self, name: &str) -> ActionId {
        self.roster.schema().find_action(name).unwrap()
    }

    pub fn class(&self, name: &str) -> ClassId {
        self.roster.schema().find_class(name).unwrap()
    }

    pub fn sword(&self, name: &str) -> Option<u8> {
        let schema = self.roster.schema();
        let FeatureKind::Category(names) = &schema.features()[schema.find_feature("sword")?.index()].kind else {
            unreachable!()
        };
        names.iter().position(|known| known == name).map(|index| index as u8)
    }

    pub fn brawl(&self) -> Brawl {
        let ids = (self.feature("position"), self.feature("health"), self.action("strike"), self.action("move"));
        Brawl { ids, fighters: vec![Fighter::default(); self.roster.slots().len()], dice: Dice::new(0) }
    }

    /// A real fight, in which everyone strikes whoever stands opposite.
    pub fn watched_brawl(&self) -> Trace {
        let mut brawl = self.brawl();
        let mut frame = Frame::new(&self.roster);
        let mut recorder = Recorder::new(&self.roster, 12).unwrap();
        brawl.start(1);
        let strike = |index: usize| Some(Order::new(self.action("strike")).on(AgentId::new((index + 3) % 6)));
        for _ in 0..12 {
            frame.clear();
            brawl.observe(&mut frame).unwrap();
            recorder.record(&frame).unwrap();
            brawl.step(&Vec::from_iter((0..6).map(strike))).unwrap();
        }
        recorder.finish()
    }
}

#[derive(Clone, Copy, Default)]
struct Fighter {
    place: [f32; 2],
    health: f32,
    began: Option<Order>,
}

/// The original game's mechanics.
pub struct Brawl {
    ids: (FeatureId, FeatureId, ActionId, ActionId),
    fighters: Vec<Fighter>,
    dice: Dice,
}

impl Brawl {
    fn start(&mut self, seed: u64) {
        self.dice = Dice::new(seed);
        for (index, fighter) in self.fighters.iter_mut().enumerate() {
            let place = [16.0 + self.dice.upto(8.0), 16.0 + self.dice.upto(8.0)];
            *fighter = Fighter { place, health: if index < 3 { 100.0 } else { 45.0 }, began: None };
        }
    }
}

impl Simulation for Brawl {
    fn reset(&mut self, seed: u64, _: &Knowledge) -> Result<()> {
        self.start(seed);
        Ok(())
    }

    fn observe(&mut self, frame: &mut Frame) -> Result<()> {
        for (index, fighter) in self.fighters.iter().enumerate() {
            let status = if fighter.health > 0.0 { Status::Ready } else { Status::Dead };
            let mut agent = frame.agent(AgentId::new(index), status);
            agent.set(self.ids.0, fighter.place).set(self.ids.1, fighter.health).began(fighter.began);
        }
        Ok(())
    }

    fn step(&mut self, orders: &[Option<Order>]) -> Result<()> {
        for (index, &order) in orders.iter().enumerate() {
            let order = order.filter(|_| self.fighters[index].health > 0.0);
            self.fighters[index].began = order;
            match order {
                Some(Order { action, target: Some(target), .. }) if action == self.ids.2 => {
                    let health = &mut self.fighters[target.index()].health;
                    *health = (*health - 5.0 - self.dice.upto(8.0)).max(0.0);
                }
                Some(Order { action, point, .. }) if action == self.ids.3 => {
                    self.fighters[index].place = [point[0], point[1]];
                }
                _ => {}
            }
        }
        Ok(())
    }
}
