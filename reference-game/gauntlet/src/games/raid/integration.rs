//! The raid as the library sees it.

use std::ops::Range;

use huddle::{
    Action, ActionId, AgentId, Aim, Among, ClassId, Condition, Controller, FeatureId, FeatureKind, Frame, Goal,
    Knowledge, Measure, Rank, Result, Roster, Sap, Schema, Selector, Side, Similarity, Status, Strategy, Subject,
    Targeting, Who,
};

use super::brains::Brain;
use super::players::{Clumsy, Script};
use super::rules::{
    ARENA, Ability, BOSS, ENRAGE, FIRES, Fight, HEALER, IMPS, Order, PARTY, Role, STEP_SECONDS, TANK, Target, UNITS,
};
use crate::kit::{BrainSeed, Checksum, Outcome};
use crate::{Game, Player};

pub const PLACE: FeatureId = FeatureId::new(0);
/// In percent, as a health bar shows it.
pub const HEALTH: FeatureId = FeatureId::new(1);
pub const FACED: FeatureId = FeatureId::new(2);
pub const CASTING: FeatureId = FeatureId::new(3);

/// The action kinds are these, in the order of [`Ability`], and then the move.
const ABILITIES: [(Ability, &str); Ability::COUNT] = [
    (Ability::Strike, "strike"),
    (Ability::Taunt, "taunt"),
    (Ability::Brace, "brace"),
    (Ability::Heal, "heal"),
    (Ability::Revive, "revive"),
    (Ability::Shoot, "shoot"),
    (Ability::Swing, "swing"),
    (Ability::Crush, "crush"),
    (Ability::Bolt, "bolt"),
    (Ability::Firefall, "firefall"),
    (Ability::Nova, "nova"),
    (Ability::Summon, "summon"),
    (Ability::Doom, "doom"),
    (Ability::Bite, "bite"),
];
const MOVE: ActionId = ActionId::new(Ability::COUNT);

/// The classes are these, in the order of [`Role`], and then the fire.
const ROLES: [(Role, &str); 5] = [
    (Role::Tank, "tank"),
    (Role::Healer, "healer"),
    (Role::Archer, "archer"),
    (Role::Boss, "boss"),
    (Role::Imp, "imp"),
];
const FIRE: ClassId = ClassId::new(ROLES.len());

/// A fire is a neutral agent, since only agents have places that a hint can speak of.
pub const FIRE_SLOTS: Range<usize> = UNITS..UNITS + FIRES;

const THE_BOSS: AgentId = AgentId::new(BOSS);
const NEAREST_FIRE: Selector = Selector::new(Rank::Nearest, Among::Neutrals).of_class(FIRE);
const NEAREST_IMP: Selector = Selector::new(Rank::Nearest, Among::Enemies).of_class(class(Role::Imp));
const NEAREST_FALLEN: Selector = Selector::new(Rank::Nearest, Among::FallenAllies);
const WEAKEST_MEMBER: Selector = Selector::new(Rank::Lowest(HEALTH), Among::Team);

const fn class(role: Role) -> ClassId {
    ClassId::new(role as usize)
}

const fn action(ability: Ability) -> ActionId {
    ActionId::new(ability as usize)
}

/// The value of [`CASTING`]: 0 for nothing, and then the boss's abilities.
pub fn cast_bar(ability: Option<Ability>) -> u8 {
    Role::Boss.abilities().iter().position(|&known| Some(known) == ability).map_or(0, |index| index as u8 + 1)
}

fn schema() -> Result<Schema> {
    let mut schema = Schema::builder();
    schema.step_seconds(STEP_SECONDS);
    schema.feature("place", FeatureKind::Position2([0.0, 0.0], ARENA.to_array()));
    schema.feature("health", FeatureKind::Scalar(0.0, 100.0));
    schema.feature("faced by the boss", FeatureKind::Flag);
    let casts = Role::Boss.abilities().iter().map(|&ability| ABILITIES[ability as usize].1);
    schema.feature("casting", FeatureKind::category(std::iter::once("nothing").chain(casts)));
    schema.health(HEALTH);
    for (ability, name) in ABILITIES {
        let range = ability.spec().range;
        let targeting = match ability.spec().target {
            Target::Foe => Targeting::Agent { among: Among::Enemies, range },
            Target::Friend => Targeting::Agent { among: Among::Team, range },
            Target::FallenFriend => Targeting::Agent { among: Among::FallenAllies, range },
            Target::Caster => Targeting::None,
        };
        schema.action(name, targeting);
    }
    schema.action("move", Targeting::Move { stride: 2.0 });
    for (role, name) in ROLES {
        let features: &[_] = match role {
            Role::Boss => &[PLACE, HEALTH, CASTING],
            Role::Imp => &[PLACE, HEALTH],
            _ => &[PLACE, HEALTH, FACED],
        };
        let actions: Vec<_> = role.abilities().iter().copied().map(action).chain([MOVE]).collect();
        schema.class(name, features, &actions);
    }
    schema.class("fire", &[PLACE], &[]);
    schema.build()
}

fn similarity(role: Role) -> Similarity {
    let common = Similarity::new()
        .term(Measure::of(THE_BOSS, CASTING), 1.0)
        .term_with_span(Measure::distance_to(THE_BOSS), 1.0, 15.0)
        .term_with_span(Measure::distance_to(NEAREST_FIRE), 1.0, 6.0);
    match role {
        Role::Tank => common.term(Measure::of(Subject::Me, FACED), 1.0),
        Role::Healer => common.term(Measure::of(WEAKEST_MEMBER, HEALTH), 1.0),
        _ => common.term_with_span(Measure::distance_to(NEAREST_IMP), 1.0, 15.0),
    }
}

fn report(order: Order) -> huddle::Order {
    match order {
        Order::Move(place) => huddle::Order::new(MOVE).at(place.to_array()),
        Order::Use(ability, target) => huddle::Order::new(action(ability)).on(AgentId::new(target)),
    }
}

pub struct Raid;

impl Game for Raid {
    type Fight = Fight;
    type Order = Order;
    type Brain = Brain;

    fn step_seconds(&self) -> f32 {
        STEP_SECONDS
    }

    fn step_limit(&self) -> u32 {
        ENRAGE
    }

    fn start(&self, seed: u64) -> Fight {
        Fight::new(seed)
    }

    fn step(&self, fight: &mut Fight, orders: &[Option<Order>]) {
        fight.step(orders);
    }

    fn outcome(&self, fight: &Fight) -> Option<Outcome> {
        fight.outcome()
    }

    fn checksum(&self, fight: &Fight, checksum: &mut Checksum) {
        fight.checksum(checksum);
    }

    fn brain(&self, brain: BrainSeed, seed: u64) -> Brain {
        Brain::new(brain, seed)
    }

    fn think(&self, brain: &mut Brain, fight: &Fight, orders: &mut [Option<Order>]) {
        brain.think(fight, orders);
    }

    fn clumsy(&self, seed: u64) -> Player<Self> {
        let mut clumsy = Clumsy::new(seed);
        Player::new(move |frame, orders| clumsy.decide(frame, orders))
    }

    fn script(&self) -> Player<Self> {
        let mut script = Script::default();
        Player::new(move |frame, orders| script.decide(frame, orders))
    }

    fn roster(&self, enemies: Controller) -> Result<Roster> {
        let mut roster = Roster::builder(&schema()?);
        for (member, name) in PARTY.zip(["tank", "healer", "archer 1", "archer 2"]) {
            roster.member(name, class(Role::of(member)));
        }
        roster.agent("boss", class(Role::Boss), Side::Enemy, enemies);
        for number in 1..=IMPS.len() {
            roster.agent(format!("imp {number}"), class(Role::Imp), Side::Enemy, enemies);
        }
        for number in 1..=FIRES {
            roster.agent(format!("fire {number}"), FIRE, Side::Neutral, Controller::Host);
        }
        for role in [Role::Tank, Role::Healer, Role::Archer] {
            roster.similarity(Some(class(role).into()), similarity(role));
        }
        roster.share(class(Role::Archer));
        roster.build()
    }

    fn goal(&self) -> Goal {
        Goal::new([Condition::Dead(Who::Agent(THE_BOSS))])
    }

    fn hints(&self, roster: &Roster) -> Result<Strategy> {
        let tank = AgentId::new(TANK);
        let healer = AgentId::new(HEALER);
        let archers = class(Role::Archer);
        let leave_fire = Action::new(MOVE, Aim::Away(NEAREST_FIRE.into()));
        let in_fire = |sap: Sap| sap.only_if(Measure::distance_to(NEAREST_FIRE).at_most(2.7));
        let mut hints = Strategy::new(roster);
        for hint in [
            Sap::new(tank, Action::on(action(Ability::Taunt), THE_BOSS))
                .only_if(Measure::of(Subject::Me, FACED).is(false)),
            Sap::new(tank, Action::on(action(Ability::Strike), THE_BOSS)),
            Sap::new(tank, Action::new(MOVE, Aim::Toward(THE_BOSS.into()))),
            in_fire(Sap::new(healer, leave_fire)),
            Sap::new(healer, Action::on(action(Ability::Revive), NEAREST_FALLEN)),
            Sap::new(healer, Action::on(action(Ability::Heal), WEAKEST_MEMBER)),
            in_fire(Sap::new(archers, leave_fire)),
            Sap::new(archers, Action::on(action(Ability::Shoot), THE_BOSS)),
        ] {
            hints.push(hint)?;
        }
        Ok(hints)
    }

    fn observe(&self, fight: &Fight, frame: &mut Frame) {
        for (slot, unit) in fight.units.iter().enumerate().filter(|(_, unit)| unit.has_entered) {
            let status = match unit.cast {
                _ if !unit.is_alive() => Status::Dead,
                Some(_) => Status::Busy,
                None => Status::Ready,
            };
            let mut agent = frame.agent(AgentId::new(slot), status);
            agent.set(PLACE, unit.place.to_array()).set(HEALTH, 100.0 * fight.health_share(slot));
            agent.began(unit.began.map(report));
            if PARTY.contains(&slot) {
                agent.set(FACED, fight.faced == Some(slot));
            }
            match slot {
                TANK => {
                    for ability in [Ability::Taunt, Ability::Brace] {
                        agent.legal(action(ability), fight.is_ready(TANK, ability));
                    }
                }
                HEALER => _ = agent.legal(action(Ability::Revive), fight.is_ready(HEALER, Ability::Revive)),
                BOSS => _ = agent.set(CASTING, cast_bar(unit.cast.map(|cast| cast.ability))),
                _ => {}
            }
        }
        for (slot, fire) in FIRE_SLOTS.zip(&fight.fires).filter(|(_, fire)| fire.steps_left > 0) {
            frame.agent(AgentId::new(slot), Status::Busy).set(PLACE, fire.place.to_array());
        }
    }

    fn translate(&self, _: &Fight, agent: AgentId, order: huddle::Order) -> Option<Order> {
        if order.action == MOVE {
            return Some(Order::Move(order.point.into()));
        }
        let (ability, _) = *ABILITIES.get(order.action.index())?;
        let target = match ability.spec().target {
            Target::Caster => agent.index(),
            Target::Foe | Target::Friend | Target::FallenFriend => order.target?.index(),
        };
        Some(Order::Use(ability, target))
    }

    fn keep_out(&self, fight: &mut Fight, known: &Knowledge) {
        // The boss is in the first frame of every trace.
        for imp in IMPS {
            fight.units[imp].is_barred = !known.knows_agent(AgentId::new(imp));
        }
    }
}
