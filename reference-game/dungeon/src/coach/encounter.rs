//! A scenario in the library's terms: its schema, roster and frames.

use huddle::{
    ActionId, AgentId, Among, Condition, Controller, FeatureId, FeatureKind, Frame, Goal, Measure, OnMissing, Roster,
    Schema, Similarity, Status, Strategy, Targeting, Who,
};

use crate::{Action, Class, Colour, Fight, Order, Orders, Point, Rules, Scenario, Side, State, UnitId, UnitRules};

/// Metres ahead that a move toward or away from someone aims: a little over one stride.
const STRIDE: f32 = 3.0;

/// What the library is told about each unit. All of it is on screen.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    /// Where it stands.
    pub position: FeatureId,
    /// Its health bar, in percent.
    pub health: FeatureId,
    /// The number on that bar, which the paper's fitness is counted in.
    pub hit_points: FeatureId,
    /// A boss's body colour, as an index into [`Colour::ALL`].
    pub body: FeatureId,
    /// A boss's sword colour, likewise.
    pub sword: FeatureId,
}

/// Translates between a scenario's fights and the library. Agent ids are unit ids.
#[derive(Clone, Debug)]
pub struct Encounter {
    scenario: Scenario,
    roster: Roster,
    features: Features,
    /// By class, then action.
    kinds: [[Option<ActionId>; Action::ALL.len()]; Class::ALL.len()],
    /// By action kind.
    actions: Vec<Action>,
}

impl Encounter {
    /// The encounter whose enemies the huddle models.
    ///
    /// # Errors
    /// The library refuses one of the scenario's names or weights.
    pub fn new(scenario: &Scenario) -> huddle::Result<Self> {
        Self::with_enemies(scenario, Controller::Model)
    }

    /// The encounter with another controller for its enemies.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn with_enemies(scenario: &Scenario, enemies: Controller) -> huddle::Result<Self> {
        let (rules, mut schema) = (scenario.rules(), Schema::builder());
        let (size, colours) = (rules.arena().size(), FeatureKind::category(Colour::ALL.map(Colour::name)));
        let most_health = rules.units().iter().map(|unit| unit.health).fold(1.0, f32::max);
        let features = Features {
            position: schema.feature("position", FeatureKind::Position2([0.0; 2], [size.x, size.y])),
            health: schema.feature("health", FeatureKind::Scalar(0.0, 100.0)),
            hit_points: schema.feature("hit points", FeatureKind::Scalar(0.0, most_health)),
            body: schema.feature("body", colours.clone()),
            sword: schema.feature("sword", colours),
        };
        schema.health(features.health);
        let walk = schema.action(Action::Move.name(), Targeting::Move { stride: STRIDE });
        let (mut kinds, mut actions) = ([[None; Action::ALL.len()]; Class::ALL.len()], vec![Action::Move]);
        let mut classes = [None; Class::ALL.len()];
        for class in Class::ALL {
            let Some(unit) = rules.units().iter().find(|unit| unit.class == class) else { continue };
            let mut own = Vec::new();
            for action in class.actions().iter() {
                own.push(if action == Action::Move {
                    walk
                } else {
                    schema.action(kind_name(class, action), targeting(rules, unit, action))
                });
                actions.extend((action != Action::Move).then_some(action));
                kinds[class as usize][action as usize] = own.last().copied();
            }
            let Features { position, health, hit_points, body, sword } = features;
            let seen = &[position, health, hit_points, body, sword][..if class == Class::Boss { 5 } else { 3 }];
            classes[class as usize] = Some(schema.class(class.name(), seen, &own));
        }
        let mut roster = Roster::builder(&schema.build()?);
        for (unit, class) in rules.units().iter().filter_map(|unit| Some((unit, classes[unit.class as usize]?))) {
            match unit.class.side() {
                Side::Party => roster.member(&unit.name, class),
                Side::Enemy => roster.agent(&unit.name, class, huddle::Side::Enemy, enemies),
            };
        }
        roster.similarity(None, similarity(scenario, features));
        let locked = (0..actions.len()).filter(|&kind| scenario.coach_only().contains(actions[kind]));
        locked.for_each(|kind| roster.coach_only(ActionId::new(kind)));
        Ok(Self { scenario: scenario.clone(), roster: roster.build()?, features, kinds, actions })
    }

    /// The scenario.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The roster.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// The features.
    pub fn features(&self) -> Features {
        self.features
    }

    /// What wins the scenario.
    pub fn goal(&self) -> Goal {
        if self.scenario.rules().deaths_allowed() {
            Goal::new([Condition::Dead(Who::Side(huddle::Side::Enemy))])
        } else {
            Goal::victory()
        }
    }

    /// The hints built in for the scenario of this name, or none for any other.
    ///
    /// # Errors
    /// The scenario has a built-in one's name, but lacks something that its hints name.
    pub fn built_in_hints(&self) -> huddle::Result<Strategy> {
        let text = match self.scenario.name() {
            "minions" => include_str!("../../hints/minions.json"),
            "boss" => include_str!("../../hints/boss.json"),
            "paper-minions" => include_str!("../../hints/paper-minions.json"),
            "paper-boss" => include_str!("../../hints/paper-boss.json"),
            _ => return Ok(Strategy::new(&self.roster)),
        };
        Ok(Strategy::from_json(&self.roster, text, OnMissing::Refuse)?.value)
    }

    /// The library's action kind for one of a class's actions.
    #[inline]
    pub fn kind(&self, class: Class, action: Action) -> Option<ActionId> {
        self.kinds[class as usize][action as usize]
    }

    /// The action that one of the library's action kinds stands for.
    #[inline]
    pub fn action(&self, kind: ActionId) -> Option<Action> {
        self.actions.get(kind.index()).copied()
    }

    /// Fills in a cleared frame with what the party sees.
    pub fn observe(&self, fight: &Fight, frame: &mut Frame) {
        let (rules, features) = (fight.rules(), self.features);
        for id in rules.ids() {
            let status = match fight.state(id) {
                State::Absent => continue,
                State::Dead => Status::Dead,
                State::Busy => Status::Busy,
                State::Ready => Status::Ready,
            };
            let (class, at) = (rules.unit(id).class, fight.position(id));
            let mut agent = frame.agent(AgentId::new(id.index()), status);
            agent.set(features.position, [at.x, at.y]);
            agent.set(features.health, 100.0 * fight.health_share(id)).set(features.hit_points, fight.health(id));
            if let Some(colours) = fight.colours(id) {
                agent.set(features.body, colours.body as u8).set(features.sword, colours.sword as u8);
            }
            if let Some(Order { action, target, point }) = fight.began(id)
                && let Some(kind) = self.kind(class, action)
            {
                let order = huddle::Order::new(kind).at([point.x, point.y]);
                agent.began(target.map_or(order, |target| order.on(AgentId::new(target.index()))));
            }
            if status == Status::Ready {
                let available = fight.available(id);
                let bits = class
                    .actions()
                    .iter()
                    .enumerate()
                    .map(|(bit, action)| u64::from(available.contains(action)) << bit);
                agent.legal_mask(bits.sum());
                let aims_at = if class.attack().is_some() { class.side().opposite() } else { class.side() };
                let is_blocked = |&other: &UnitId| !rules.walk_into_range() && !fight.in_sight(id, other);
                for hidden in fight.living(aims_at).iter().filter(is_blocked) {
                    agent.block(AgentId::new(hidden.index()));
                }
            }
        }
        if fight.is_over() {
            frame.set_over();
        }
    }

    /// Puts the library's orders into `orders`, and leaves the other entries alone.
    #[inline]
    pub fn translate(&self, fight: &Fight, given: &[Option<huddle::Order>], orders: &mut Orders) {
        for (id, given) in fight.rules().ids().zip(given) {
            let Some((given, action)) = given.and_then(|given| Some((given, self.action(given.action)?))) else {
                continue;
            };
            let point = Point::new(given.point[0], given.point[1]);
            // A move with a target follows it, which is wrong for a move away from it.
            let is_wanted = |&target: &UnitId| {
                let (here, there) = (fight.position(id), fight.position(target));
                action != Action::Move
                    || (point.x - here.x) * (there.x - here.x) + (point.y - here.y) * (there.y - here.y) > 0.0
            };
            let target = given.target.and_then(|target| UnitId::new(target.index())).filter(is_wanted);
            orders[id.index()] = Some(Order { action, target, point });
        }
    }
}

/// An enemy's attack has another range than the party's of the same name, so it is another kind.
fn kind_name(class: Class, action: Action) -> String {
    match class.side() {
        Side::Enemy if class.attack() == Some(action) => format!("{}-{}", class.name(), action.name()),
        _ => action.name().to_owned(),
    }
}

fn targeting(rules: &Rules, unit: &UnitRules, action: Action) -> Targeting {
    let range = if rules.walk_into_range() { f32::INFINITY } else { unit.ability(action).range };
    match action {
        Action::Rain => Targeting::Point { range },
        _ if action.targets_ally() => Targeting::Agent { among: Among::Team, range },
        _ if action.targets_foe() => Targeting::Agent { among: Among::Enemies, range },
        _ => Targeting::None,
    }
}

/// The paper's: everyone's position and health, and a boss's colours.
fn similarity(scenario: &Scenario, features: Features) -> Similarity {
    let (weights, mut similarity) = (scenario.weights(), Similarity::new());
    for (index, (unit, weight)) in scenario.rules().units().iter().zip(&weights.units).enumerate() {
        let terms = [
            (features.position, weight.position),
            (features.health, weight.health),
            (features.body, weights.body_colour),
            (features.sword, weights.sword_colour),
        ];
        for &(feature, weight) in &terms[..if unit.class == Class::Boss { 4 } else { 2 }] {
            similarity = similarity.term(Measure::of(AgentId::new(index), feature), weight);
        }
    }
    similarity
}
