//! The dungeon's two scenarios. A brain is one of the dungeon's targeting rules.

use dungeon::coach::Encounter;
use dungeon::players::{self, Clumsy, Competent};
use dungeon::{Enemies, Fight, MAX_UNITS, Order, Orders, Scenario, State, TICKS_PER_SECOND, UnitSet};
use huddle::{AgentId, Controller, Frame, Goal, Knowledge, Result, Roster, Status, Strategy};

use crate::kit::{BrainSeed, Checksum, Outcome, Vec2};
use crate::{Game, Player, Scenery};

const TARGETING: [&str; 4] = ["threat", "decaying-threat", "nearest", "weakest"];

pub struct Dungeon {
    encounter: Encounter,
    /// The scenario under each targeting rule.
    brains: Vec<Scenario>,
}

pub struct Cavern {
    fight: Fight,
    /// In a simulation, the units that the player knows of.
    expected: UnitSet,
}

impl Dungeon {
    pub fn minions() -> Self {
        Self::new(&Scenario::minions())
    }

    pub fn boss() -> Self {
        Self::new(&Scenario::boss())
    }

    fn new(scenario: &Scenario) -> Self {
        let with_rule = |rule| {
            let text = scenario.source().replace(r#"targeting = "threat""#, &format!(r#"targeting = "{rule}""#));
            Scenario::parse(&text, scenario.name()).expect("the dungeon has each of these rules")
        };
        Self {
            encounter: Encounter::new(scenario).expect("the built-in scenarios fit the library"),
            brains: TARGETING.map(with_rule).into(),
        }
    }

    fn player(mut player: impl players::Player + 'static) -> Player<Self> {
        Player::OfFight(Box::new(move |cavern: &Cavern, orders| {
            edit(orders, |orders| player.orders(&cavern.fight, orders));
        }))
    }
}

/// The dungeon's orders are an array as long as its largest roster.
fn padded(orders: &[Option<Order>]) -> Orders {
    std::array::from_fn(|unit| orders.get(unit).copied().flatten())
}

fn edit(orders: &mut [Option<Order>], change: impl FnOnce(&mut Orders)) {
    let mut all = padded(orders);
    change(&mut all);
    orders.copy_from_slice(&all[..orders.len()]);
}

impl Game for Dungeon {
    type Fight = Cavern;
    type Order = Order;
    type Brain = Enemies;

    fn step_seconds(&self) -> f32 {
        1.0 / TICKS_PER_SECOND as f32
    }

    fn step_limit(&self) -> u32 {
        self.encounter.scenario().rules().time_limit()
    }

    fn start(&self, seed: u64) -> Cavern {
        Cavern { fight: Fight::new(self.encounter.scenario(), seed), expected: UnitSet::EMPTY }
    }

    fn step(&self, cavern: &mut Cavern, orders: &[Option<Order>]) {
        cavern.fight.step(&padded(orders));
    }

    fn outcome(&self, cavern: &Cavern) -> Option<Outcome> {
        let outcome = cavern.fight.outcome()?;
        Some(if outcome == dungeon::Outcome::Won { Outcome::Won } else { Outcome::Lost })
    }

    fn is_over(&self, cavern: &Cavern) -> bool {
        cavern.fight.is_over()
    }

    fn checksum(&self, Cavern { fight, .. }: &Cavern, checksum: &mut Checksum) {
        for unit in fight.rules().ids() {
            let place = fight.position(unit);
            checksum.number(place.x).number(place.y).number(fight.health(unit));
        }
    }

    fn brain(&self, brain: BrainSeed, seed: u64) -> Enemies {
        Enemies::new(&self.brains[brain.dice().below(self.brains.len())], seed)
    }

    fn think(&self, enemies: &mut Enemies, Cavern { fight, .. }: &Cavern, orders: &mut [Option<Order>]) {
        enemies.watch(fight);
        edit(orders, |orders| enemies.orders(fight, orders));
    }

    fn clumsy(&self, seed: u64) -> Player<Self> {
        Self::player(Clumsy::new(seed))
    }

    fn script(&self) -> Player<Self> {
        Self::player(Competent::default())
    }

    fn roster(&self, enemies: Controller) -> Result<Roster> {
        Ok(Encounter::with_enemies(self.encounter.scenario(), enemies)?.roster().clone())
    }

    fn goal(&self) -> Goal {
        Goal::victory()
    }

    fn hints(&self, roster: &Roster) -> Result<Strategy> {
        Ok(self.encounter.built_in_hints()?.carry_over(roster)?.0)
    }

    fn observe(&self, cavern: &Cavern, frame: &mut Frame) {
        self.encounter.observe(&cavern.fight, frame);
        // A reinforcement that the player knows of has to be beaten too, though it is not here yet.
        for unit in cavern.expected.iter().filter(|&unit| cavern.fight.state(unit) == State::Absent) {
            frame.agent(AgentId::new(unit.index()), Status::Unseen);
        }
    }

    fn translate(&self, cavern: &Cavern, agent: AgentId, order: huddle::Order) -> Option<Order> {
        let mut given = [None; MAX_UNITS];
        given[agent.index()] = Some(order);
        let mut orders = [None; MAX_UNITS];
        self.encounter.translate(&cavern.fight, &given, &mut orders);
        orders[agent.index()]
    }

    fn keep_out(&self, Cavern { fight, expected }: &mut Cavern, known: &Knowledge) {
        *expected = fight.rules().ids().filter(|unit| known.knows_agent(AgentId::new(unit.index()))).collect();
        fight.keep_out(fight.rules().ids().filter(|&unit| !expected.contains(unit)).collect());
    }

    fn scenery(&self) -> Vec<Scenery> {
        let block = |obstacle: &dungeon::Obstacle| {
            let centre = Vec2::new(obstacle.centre.x, obstacle.centre.y);
            let half = Vec2::new(obstacle.half_width, obstacle.half_width);
            Scenery::Block { low: centre - half, high: centre + half }
        };
        self.encounter.scenario().rules().arena().obstacles().iter().map(block).collect()
    }
}
