//! The skirmish as the library sees it.

use huddle::{
    Action, ActionId, AgentId, Aim, Among, ClassId, Condition, Controller, FeatureId, FeatureKind, Frame, Goal,
    Knowledge, Measure, Order, Rank, Result, Roster, Sap, Schema, Selector, Side, Similarity, Status, Strategy,
    Subject, Targeting, Who,
};

use super::brains::Brain;
use super::players;
use super::rules::{Activity, Battle, Command, Kind, MAX_STEPS, STEP, Unit};
use crate::kit::{BrainSeed, Checksum, Outcome};
use crate::{Game, Player};

// Ids count up from 0 in the order of declaration.
pub const POSITION: FeatureId = FeatureId::new(0);
pub const HEALTH: FeatureId = FeatureId::new(1);
pub const RELOADING: FeatureId = FeatureId::new(2);
pub const INCOMING: FeatureId = FeatureId::new(3);
const MOVE: ActionId = ActionId::new(0);
const STOP: ActionId = ActionId::new(1);
const ATTACK: ActionId = ActionId::new(2);
const STAB: ActionId = ActionId::new(3);
const SLING: ActionId = ActionId::new(4);
const FOOTMAN: ClassId = class_of(Kind::Footman);
const ARCHER: ClassId = class_of(Kind::Archer);
const RAIDER: ClassId = class_of(Kind::Raider);

/// The most incoming damage that a frame tells apart.
const MOST_INCOMING: f32 = 120.0;

const fn class_of(kind: Kind) -> ClassId {
    ClassId::new(kind as usize)
}

/// How frames tell of what the enemies do. The battle is the same either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reporting {
    /// An attack is one order, of any range, that chases by itself.
    Orders,
    /// Each step of a chase is a move, and each blow is an attack of the weapon's true range.
    Moves,
}

#[derive(Clone, Copy, Debug)]
pub struct Skirmish {
    army: usize,
    reporting: Reporting,
}

impl Skirmish {
    /// A battle with `army` units on each side.
    pub fn new(army: usize, reporting: Reporting) -> Self {
        Self { army, reporting }
    }

    fn schema(&self) -> Result<Schema> {
        let mut schema = Schema::builder();
        schema.step_seconds(STEP);
        let field = Battle::field_for(self.army).to_array();
        let most_health = Kind::Footman.stats().health.max(Kind::Raider.stats().health);
        schema.feature("position", FeatureKind::Position2([0.0, 0.0], field));
        schema.feature("health", FeatureKind::Scalar(0.0, most_health));
        schema.feature("reloading", FeatureKind::Flag);
        schema.feature("incoming damage", FeatureKind::Scalar(0.0, MOST_INCOMING));
        schema.health(HEALTH);

        let enemy_within = |range| Targeting::Agent { among: Among::Enemies, range };
        schema.action("move", Targeting::Move { stride: 3.0 });
        schema.action("stop", Targeting::None);
        schema.action("attack", enemy_within(f32::INFINITY));
        let [raider_attack, slinger_attack] = match self.reporting {
            Reporting::Orders => [ATTACK, ATTACK],
            Reporting::Moves => [
                schema.action("stab", enemy_within(Kind::Raider.stats().range)),
                schema.action("sling", enemy_within(Kind::Slinger.stats().range)),
            ],
        };

        let features = [POSITION, HEALTH, RELOADING, INCOMING];
        schema.class("footman", &features, &[MOVE, STOP, ATTACK]);
        schema.class("archer", &features, &[MOVE, STOP, ATTACK]);
        schema.class("raider", &features, &[MOVE, raider_attack]);
        schema.class("slinger", &features, &[MOVE, slinger_attack]);
        schema.build()
    }

    /// What a unit was seen to begin in the last step.
    fn began(&self, unit: &Unit, is_enemy: bool) -> Option<Order> {
        let is_told_as_moves = is_enemy && self.reporting == Reporting::Moves;
        match (unit.accepted, unit.activity) {
            (Some(Command::Move(point)), _) => Some(Order::new(MOVE).at(point.to_array())),
            (_, Activity::Chasing { toward }) if is_told_as_moves => Some(Order::new(MOVE).at(toward.to_array())),
            (_, Activity::Striking { target }) if is_told_as_moves => {
                Some(Order::new(if unit.kind.is_ranged() { SLING } else { STAB }).on(AgentId::new(target)))
            }
            _ if is_told_as_moves => None,
            (Some(Command::Attack(target)), _) => Some(Order::new(ATTACK).on(AgentId::new(target))),
            (Some(Command::Stop), _) => Some(Order::new(STOP)),
            (None, _) => None,
        }
    }
}

impl Game for Skirmish {
    type Fight = Battle;
    type Order = Command;
    type Brain = Brain;

    fn step_seconds(&self) -> f32 {
        STEP
    }

    fn step_limit(&self) -> u32 {
        MAX_STEPS
    }

    fn start(&self, seed: u64) -> Battle {
        Battle::new(self.army, seed)
    }

    fn step(&self, battle: &mut Battle, commands: &[Option<Command>]) {
        battle.step(commands);
    }

    fn outcome(&self, battle: &Battle) -> Option<Outcome> {
        battle.outcome()
    }

    fn checksum(&self, battle: &Battle, checksum: &mut Checksum) {
        battle.checksum(checksum);
    }

    fn brain(&self, brain: BrainSeed, seed: u64) -> Brain {
        Brain::new(brain, seed, self.army)
    }

    fn think(&self, brain: &mut Brain, battle: &Battle, commands: &mut [Option<Command>]) {
        brain.think(battle, commands);
    }

    fn clumsy(&self, seed: u64) -> Player<Self> {
        Player::new(players::clumsy(self.army, seed))
    }

    fn script(&self) -> Player<Self> {
        Player::new(players::script(self.army))
    }

    fn roster(&self, enemies: Controller) -> Result<Roster> {
        let schema = self.schema()?;
        let mut roster = Roster::builder(&schema);
        for slot in 0..2 * self.army {
            let class = class_of(Kind::of_slot(slot, self.army));
            let name = format!("{} {}", schema.classes()[class.index()].name, slot % self.army + 1);
            if slot < self.army {
                roster.member(name, class);
            } else {
                roster.agent(name, class, Side::Enemy, enemies);
            }
        }
        let similarity = Similarity::new()
            .term(Measure::of(Subject::Me, HEALTH), 1.0)
            .term(Measure::of(Subject::Me, RELOADING), 1.0)
            .term_with_span(Measure::distance_to(Subject::NEAREST_ENEMY), 1.0, 12.0)
            .term(Measure::of(Subject::NEAREST_ENEMY, HEALTH), 1.0);
        for class in [FOOTMAN, ARCHER] {
            roster.similarity(Some(class.into()), similarity.clone());
            roster.share(class);
        }
        roster.build()
    }

    fn goal(&self) -> Goal {
        Goal::new([Condition::Dead(Who::Side(Side::Enemy))])
    }

    fn hints(&self, roster: &Roster) -> Result<Strategy> {
        let bowshot = Kind::Archer.stats().range;
        let weakest = Selector::new(Rank::Lowest(HEALTH), Among::Enemies).within(bowshot);
        let nearest_raider = Selector::new(Rank::Nearest, Among::Enemies).of_class(RAIDER);
        let distance = Measure::distance_to(Subject::NEAREST_ENEMY);
        let health = Measure::of(Subject::Me, HEALTH);
        let mut hints = Strategy::new(roster);
        // Footmen fight whoever is nearest, and get out when they are nearly dead.
        hints.push(Sap::new(FOOTMAN, Action::on(ATTACK, Subject::NEAREST_ENEMY)).when(health, 60.0))?;
        hints.push(Sap::new(FOOTMAN, Action::new(MOVE, Aim::Away(Subject::NEAREST_ENEMY))).when(health, 0.0))?;
        // Archers finish off the weakest in range, and back away from a raider who is upon them.
        hints.push(Sap::new(ARCHER, Action::on(ATTACK, weakest)).when(distance, 5.0))?;
        hints.push(Sap::new(ARCHER, Action::new(MOVE, Aim::Away(nearest_raider.into()))).when(distance, 1.0))?;
        hints.push(Sap::new(ARCHER, Action::on(ATTACK, Subject::NEAREST_ENEMY)).when(distance, 13.0))?;
        Ok(hints)
    }

    fn observe(&self, battle: &Battle, frame: &mut Frame) {
        for (slot, unit) in battle.units.iter().enumerate().filter(|(_, unit)| !unit.is_withdrawn) {
            frame
                .agent(AgentId::new(slot), if unit.is_alive() { Status::Ready } else { Status::Dead })
                .set(POSITION, unit.position.to_array())
                .set(HEALTH, unit.health)
                .set(RELOADING, unit.reloading > 0)
                .set(INCOMING, unit.incoming.min(MOST_INCOMING))
                .began(self.began(unit, slot >= self.army));
        }
    }

    fn translate(&self, _: &Battle, _: AgentId, order: Order) -> Option<Command> {
        match order.action {
            MOVE => Some(Command::Move(order.point.into())),
            STOP => Some(Command::Stop),
            _ => order.target.map(|target| Command::Attack(target.index())),
        }
    }

    fn keep_out(&self, battle: &mut Battle, known: &Knowledge) {
        for slot in (self.army..2 * self.army).filter(|&slot| !known.knows_agent(AgentId::new(slot))) {
            battle.withdraw(slot);
        }
    }
}
