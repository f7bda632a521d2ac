//! Three heroes, three enemies and some things in a square yard. Only walking has an effect.

use huddle::*;

pub const PLACE: FeatureId = FeatureId::new(0);
pub const HEALTH: FeatureId = FeatureId::new(1);
pub const SWORD: FeatureId = FeatureId::new(2);
pub const POISONED: FeatureId = FeatureId::new(3);
pub const FLYING: FeatureId = FeatureId::new(4);
pub const HEIGHT: FeatureId = FeatureId::new(5);
pub const SIDE: FeatureId = FeatureId::new(6);

pub const WALK: ActionId = ActionId::new(0);
pub const SHOOT: ActionId = ActionId::new(1);
pub const CAST: ActionId = ActionId::new(3);

pub const HERO: ClassId = ClassId::new(0);

pub const ANN: AgentId = AgentId::new(0);
pub const BOB: AgentId = AgentId::new(1);
pub const CAT: AgentId = AgentId::new(2);
pub const BOSS: AgentId = AgentId::new(3);
pub const IMP: AgentId = AgentId::new(4);
pub const ELF: AgentId = AgentId::new(5);
pub const FIRE: AgentId = AgentId::new(6);
pub const BLAZE: AgentId = AgentId::new(7);
pub const PILLAR: AgentId = AgentId::new(8);
pub const MEDKIT: AgentId = AgentId::new(9);
pub const HILL: AgentId = AgentId::new(10);
pub const MOUND: AgentId = AgentId::new(11);
pub const BALL: AgentId = AgentId::new(12);
pub const GOAL: AgentId = AgentId::new(13);

pub const WHITE: u8 = 1;

pub fn roster() -> Roster {
    roster_with(false)
}

pub fn roster_with(changes_sides: bool) -> Roster {
    let mut schema = Schema::builder();
    let mut features = vec![
        schema.feature("place", FeatureKind::Position2([-50.0; 2], [50.0; 2])),
        schema.feature("health", FeatureKind::Scalar(0.0, 100.0)),
        schema.feature("sword", FeatureKind::category(["red", "white"])),
        schema.feature("poisoned", FeatureKind::Flag),
        schema.feature("flying", FeatureKind::Flag),
        schema.feature("height", FeatureKind::Scalar(0.0, 10.0)),
    ];
    features.extend(changes_sides.then(|| schema.side_feature("side")));
    schema.health(HEALTH);
    let within = |among, range| Targeting::Agent { among, range };
    let actions = [
        schema.action("walk", Targeting::Move { stride: 1.0 }),
        schema.action("shoot", within(Among::Enemies, 12.0)),
        schema.action("heal", within(Among::Team, 12.0)),
        schema.action("cast", Targeting::None),
        schema.action("revive", within(Among::FallenAllies, 2.0)),
        schema.action("take", within(Among::Neutrals, 1.5)),
        schema.action("bomb", Targeting::Point { range: 20.0 }),
        schema.action("taunt", within(Among::Enemies, f32::INFINITY)),
        schema.action("pass", within(Among::Allies, f32::INFINITY)),
        schema.action("brace", Targeting::None),
    ];
    let [_, boss, imp] = ["hero", "boss", "imp"].map(|name| schema.class(name, &features, &actions));
    let [fire, pillar, medkit, spot, marker] =
        ["fire", "pillar", "medkit", "spot", "marker"].map(|name| schema.class(name, &[PLACE, HEIGHT], &[]));

    let mut roster = Roster::builder(&schema.build().unwrap());
    for name in ["ann", "bob", "cat"] {
        roster.member(name, HERO);
    }
    for (name, class) in [("boss", boss), ("imp", imp), ("elf", imp)] {
        roster.enemy(name, class);
    }
    let names = ["fire", "blaze", "pillar", "medkit", "hill", "mound", "ball", "goal"];
    for (name, class) in names.into_iter().zip([fire, fire, pillar, medkit, spot, spot, marker, marker]) {
        roster.agent(name, class, Side::Neutral, Controller::Host);
    }
    roster.build().unwrap()
}

/// Hints for every hero, each given as the rest of its JSON object.
pub fn try_hints(roster: &Roster, hints: &[&str]) -> Result<Strategy> {
    let saps: Vec<String> = hints.iter().map(|hint| format!(r#"{{ "class": "hero", {hint} }}"#)).collect();
    let text = format!(r#"{{ "saps": [{}] }}"#, saps.join(", "));
    Ok(Strategy::from_json(roster, &text, OnMissing::Refuse)?.value)
}

/// Also holds that the hints come back from both kinds of file as they were.
pub fn hints(hints: &[&str]) -> Strategy {
    let roster = roster();
    let strategy = try_hints(&roster, hints).unwrap();
    assert_eq!(Strategy::from_json(&roster, &strategy.to_json(), OnMissing::Refuse).unwrap().value, strategy);
    assert_eq!(Strategy::from_bytes(&roster, &strategy.to_bytes(), OnMissing::Refuse).unwrap().value, strategy);
    strategy
}

#[derive(Clone)]
struct Unit {
    status: Status,
    place: [f32; 2],
    values: Vec<(FeatureId, Value)>,
    began: Option<Order>,
    blocked: Option<AgentId>,
    illegal: Option<ActionId>,
}

#[derive(Clone)]
pub struct Fight {
    pub pilot: Pilot,
    /// The one that the pilot saw last.
    pub frame: Frame,
    units: Vec<Unit>,
}

impl Fight {
    /// A fight in which Ann stands alone at the origin.
    pub fn new(strategy: &Strategy) -> Self {
        let roster = strategy.roster();
        let absent = Unit {
            status: Status::Absent,
            place: [0.0; 2],
            values: Vec::new(),
            began: None,
            blocked: None,
            illegal: None,
        };
        let mut fight =
            Self { pilot: Pilot::new(strategy), frame: Frame::new(roster), units: vec![absent; roster.slots().len()] };
        fight.put(ANN, [0.0, 0.0]);
        fight
    }

    pub fn of(texts: &[&str]) -> Self {
        Self::new(&hints(texts))
    }

    pub fn put(&mut self, agent: AgentId, place: [f32; 2]) -> &mut Self {
        self.units[agent.index()].place = place;
        self.status(agent, Status::Ready)
    }

    pub fn status(&mut self, agent: AgentId, status: Status) -> &mut Self {
        self.units[agent.index()].status = status;
        self
    }

    pub fn set(&mut self, agent: AgentId, feature: FeatureId, value: impl Into<Value>) -> &mut Self {
        self.units[agent.index()].values.push((feature, value.into()));
        self
    }

    pub fn began(&mut self, agent: AgentId, order: Order) -> &mut Self {
        self.units[agent.index()].began = Some(order);
        self
    }

    pub fn block(&mut self, agent: AgentId, target: AgentId) -> &mut Self {
        self.units[agent.index()].blocked = Some(target);
        self
    }

    pub fn forbid(&mut self, agent: AgentId, kind: impl Into<Option<ActionId>>) -> &mut Self {
        self.units[agent.index()].illegal = kind.into();
        self
    }

    pub fn place(&self, agent: AgentId) -> [f32; 2] {
        self.units[agent.index()].place
    }

    pub fn gap(&self, one: AgentId, other: AgentId) -> f32 {
        distance(self.place(one), self.place(other))
    }

    pub fn observe(&mut self) -> &Frame {
        self.frame.clear();
        for (index, unit) in self.units.iter().enumerate().filter(|(_, unit)| unit.status != Status::Absent) {
            let mut agent = self.frame.agent(AgentId::new(index), unit.status);
            agent.set(PLACE, unit.place).began(unit.began);
            if index < FIRE.index() {
                agent.set(HEALTH, 100.0).set(SWORD, 0).set(POISONED, false).set(FLYING, false).set(HEIGHT, 0.0);
            }
            unit.values.iter().for_each(|&(feature, value)| _ = agent.set(feature, value));
            unit.blocked.iter().for_each(|&target| _ = agent.block(target));
            unit.illegal.iter().for_each(|&kind| _ = agent.legal(kind, false));
        }
        &self.frame
    }

    /// Plays one step, and returns the heroes' orders in words.
    pub fn step(&mut self) -> [String; 3] {
        self.observe();
        let orders = self.pilot.decide(&self.frame).unwrap();
        for (unit, &order) in self.units.iter_mut().zip(orders) {
            unit.began = order;
            if let Some(Order { action: WALK, point: [x, y, _], .. }) = order {
                let share = (1.0 / distance(unit.place, [x, y])).min(1.0);
                unit.place = [unit.place[0] + (x - unit.place[0]) * share, unit.place[1] + (y - unit.place[1]) * share];
            }
        }
        [ANN, BOB, CAT].map(|hero| self.frame.roster().describe_order(orders[hero.index()]))
    }

    /// Plays one step, and returns Ann's order.
    pub fn ann(&mut self) -> String {
        let [ann, ..] = self.step();
        ann
    }

    pub fn play(&mut self, steps: usize) -> &mut Self {
        (0..steps).for_each(|_| _ = self.step());
        self
    }

    /// The steps, of the next `steps`, at which Ann does something.
    pub fn acts_at(&mut self, steps: usize) -> Vec<usize> {
        (0..steps).filter(|_| self.ann() != "wait").collect()
    }

    #[track_caller]
    pub fn assert_at(&self, agent: AgentId, place: [f32; 2]) {
        assert!(distance(self.place(agent), place) <= 0.11, "{:?} is not {place:?}", self.place(agent));
    }
}

fn distance(one: [f32; 2], other: [f32; 2]) -> f32 {
    (one[0] - other[0]).hypot(one[1] - other[1])
}
