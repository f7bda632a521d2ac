//! The enemy's brains: a commander who picks the moment to attack, over a state machine for each unit, which
//! picks its targets by utility. A seed draws the opening, and each kind's way of targeting, kiting and retreating.

use super::rules::{Battle, Command, Kind, Unit};
use crate::kit::{BrainSeed, Dice, Stream, Vec2, least};

/// A waiting unit joins the fight when the party comes this near, in metres.
const ALERT_RANGE: f32 = 10.0;
/// How much better a new target must score than the present one.
const TARGET_LOYALTY: f32 = 2.0;
/// A unit comes back from a retreat after this many steps, recovered or not.
const LONGEST_RETREAT: u32 = 45;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Opening {
    /// Everyone attacks after a short pause.
    Charge,
    /// Everyone holds the line until one is provoked, or the commander's patience ends.
    Hold,
    /// Every other raider goes round a wing before it attacks.
    Flank,
    /// The slingers go first, and the raiders follow.
    Screen,
}

/// What a unit looks for in a target, besides nearness.
#[derive(Clone, Copy, Debug)]
enum Preference {
    Nearest,
    Wounded,
    Archers,
    LastAttacker,
    /// The target that the commander has called.
    Called,
}

#[derive(Clone, Copy, Debug)]
enum Refuge {
    Camp,
    BehindTheArmy,
    AwayFromTheNearest,
}

/// How one kind of unit fights.
#[derive(Clone, Copy, Debug)]
struct Doctrine {
    preference: Preference,
    /// How many metres farther it will go for a target that it prefers.
    detour: f32,
    /// While it reloads, it backs away from a footman who is this near.
    kite_within: Option<f32>,
    refuge: Option<Refuge>,
    /// The share of its health below which it tests its nerve, and the share at which it comes back.
    retreat_below: f32,
    return_above: f32,
}

impl Doctrine {
    fn draw(dice: &mut Dice, kites: bool, retreats: bool) -> Self {
        use Preference::*;
        let refuges = [Refuge::Camp, Refuge::BehindTheArmy, Refuge::AwayFromTheNearest];
        Self {
            preference: dice.one_of(&[Nearest, Wounded, Archers, LastAttacker, Called]),
            detour: dice.range(3.0, 6.0),
            kite_within: kites.then_some(dice.range(3.0, 5.0)),
            refuge: retreats.then_some(dice.one_of(&refuges)),
            retreat_below: dice.range(0.25, 0.4),
            return_above: dice.range(0.55, 0.75),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Waiting,
    Flanking { waypoint: Vec2 },
    Fighting,
    Retreating { until: u32 },
}

#[derive(Clone, Copy, Debug)]
struct Soldier {
    state: State,
    target: Option<usize>,
    next_thought: u32,
    /// A unit retreats only once.
    has_retreated: bool,
}

pub struct Brain {
    opening: Opening,
    raiders: Doctrine,
    slingers: Doctrine,
    /// A unit thinks every this many steps, or one more.
    thinking_period: u32,
    /// The steps between the commander's calls.
    calling_period: u32,
    /// The step at which the commander orders the attack.
    attack_at: u32,
    called: Option<usize>,
    soldiers: Vec<Soldier>,
    dice: Dice,
}

impl Brain {
    /// The brain that `design` draws from the family. `seed` rolls its dice in one battle.
    pub fn new(design: BrainSeed, seed: u64, army: usize) -> Self {
        let mut design = design.dice();
        let mut dice = Dice::new(seed, Stream::Brain);
        let opening = design.one_of(&[Opening::Charge, Opening::Hold, Opening::Flank, Opening::Screen]);
        let raiders_retreat = design.chance(0.6);
        let slingers_retreat = !raiders_retreat || design.chance(0.6);
        let slingers_kite = design.chance(0.7);
        let patience = if opening == Opening::Hold { dice.between(25, 45) } else { dice.between(0, 5) };
        Self {
            opening,
            raiders: Doctrine::draw(&mut design, false, raiders_retreat),
            slingers: Doctrine::draw(&mut design, slingers_kite, slingers_retreat),
            thinking_period: design.between(2, 4),
            calling_period: design.between(15, 30),
            attack_at: patience,
            called: None,
            soldiers: vec![
                Soldier { state: State::Waiting, target: None, next_thought: 0, has_retreated: false };
                army
            ],
            dice,
        }
    }

    /// Writes the new order of each enemy that has one.
    pub fn think(&mut self, battle: &Battle, commands: &mut [Option<Command>]) {
        self.command(battle);
        for (index, unit) in battle.enemies().iter().enumerate() {
            if !unit.is_alive() || battle.steps < self.soldiers[index].next_thought {
                continue;
            }
            self.soldiers[index].next_thought = battle.steps + self.thinking_period + self.dice.between(0, 1);
            self.soldiers[index].state = self.next_state(index, unit, battle);
            commands[battle.army + index] = self.act(index, unit, battle).filter(|&command| command != unit.command);
        }
    }

    fn command(&mut self, battle: &Battle) {
        let is_provoked = |unit: &Unit| unit.last_attacker.is_some();
        if battle.steps < self.attack_at && battle.enemies().iter().any(is_provoked) {
            self.attack_at = battle.steps;
        }
        let is_stale = self.called.is_none_or(|called| !battle.units[called].is_alive());
        if is_stale || battle.steps.is_multiple_of(self.calling_period) {
            self.called = nearest(battle.party(), centre(battle.enemies()), |_| true);
        }
    }

    fn doctrine(&self, unit: &Unit) -> Doctrine {
        if unit.kind == Kind::Raider { self.raiders } else { self.slingers }
    }

    fn next_state(&mut self, index: usize, unit: &Unit, battle: &Battle) -> State {
        let doctrine = self.doctrine(unit);
        let soldier = &mut self.soldiers[index];
        let is_raider = unit.kind == Kind::Raider;
        let party_within = |range: f32| {
            battle.party().iter().any(|foe| foe.is_alive() && foe.position.is_within(range, unit.position))
        };
        match soldier.state {
            State::Waiting => {
                let delay = if self.opening == Opening::Screen && is_raider { 10 } else { 0 };
                if party_within(ALERT_RANGE) {
                    State::Fighting
                } else if battle.steps < self.attack_at + delay {
                    State::Waiting
                } else if self.opening == Opening::Flank && is_raider && index.is_multiple_of(2) {
                    let wing = if unit.position.y < battle.field.y / 2.0 { -9.0 } else { 9.0 };
                    State::Flanking { waypoint: Vec2::new(centre(battle.party()).x + 6.0, unit.position.y + wing) }
                } else {
                    State::Fighting
                }
            }
            State::Flanking { waypoint } if unit.position.distance(waypoint) < 2.0 || party_within(4.0) => {
                State::Fighting
            }
            State::Fighting => {
                let may_retreat = doctrine.refuge.is_some() && !soldier.has_retreated;
                if may_retreat && unit.health_share() < doctrine.retreat_below && self.dice.chance(0.7) {
                    soldier.has_retreated = true;
                    State::Retreating { until: battle.steps + LONGEST_RETREAT }
                } else {
                    State::Fighting
                }
            }
            State::Retreating { until } if battle.steps >= until || unit.health_share() > doctrine.return_above => {
                State::Fighting
            }
            state => state,
        }
    }

    fn act(&mut self, index: usize, unit: &Unit, battle: &Battle) -> Option<Command> {
        let doctrine = self.doctrine(unit);
        let away_from =
            |foe: usize, metres: f32| Command::Move(unit.position.away_from(battle.units[foe].position, metres));
        match self.soldiers[index].state {
            State::Waiting => None,
            State::Flanking { waypoint } => Some(Command::Move(waypoint)),
            State::Retreating { .. } => match doctrine.refuge? {
                Refuge::Camp => Some(Command::Move(Vec2::new(battle.field.x - 8.0, battle.field.y / 2.0))),
                Refuge::BehindTheArmy => {
                    Some(Command::Move(centre(battle.enemies()).away_from(centre(battle.party()), 8.0)))
                }
                Refuge::AwayFromTheNearest => {
                    let foe = nearest(battle.party(), unit.position, |_| true)?;
                    (battle.units[foe].position.distance(unit.position) < 12.0).then(|| away_from(foe, 4.0))
                }
            },
            State::Fighting => {
                let threat = doctrine.kite_within.filter(|_| unit.reloading > 1).and_then(|range| {
                    let footman = nearest(battle.party(), unit.position, |foe| foe.kind == Kind::Footman)?;
                    (battle.units[footman].position.distance(unit.position) < range).then_some(footman)
                });
                match threat {
                    Some(footman) => Some(away_from(footman, 3.0)),
                    None => self.pick_target(index, unit, battle).map(Command::Attack),
                }
            }
        }
    }

    /// Scores are in metres: each metre beyond the unit's range costs one.
    fn pick_target(&mut self, index: usize, unit: &Unit, battle: &Battle) -> Option<usize> {
        let doctrine = self.doctrine(unit);
        let present = self.soldiers[index].target;
        let mut best = None;
        let mut best_score = f32::MIN;
        for (slot, foe) in battle.party().iter().enumerate().filter(|(_, foe)| foe.is_alive()) {
            let distance = foe.position.distance(unit.position);
            let liking = match doctrine.preference {
                Preference::Nearest => -distance / 10.0,
                Preference::Wounded => 1.0 - foe.health_share(),
                Preference::Archers => f32::from(foe.kind == Kind::Archer),
                Preference::LastAttacker => f32::from(unit.last_attacker == Some(slot)),
                Preference::Called => f32::from(self.called == Some(slot)),
            };
            let loyalty = if present == Some(slot) { TARGET_LOYALTY } else { 0.0 };
            let walk = (distance - unit.kind.stats().range).max(0.0);
            let score = liking * doctrine.detour + loyalty - walk + self.dice.range(0.0, 1.0);
            if score > best_score {
                best = Some(slot);
                best_score = score;
            }
        }
        self.soldiers[index].target = best;
        best
    }
}

fn nearest(units: &[Unit], to: Vec2, admit: impl Fn(&Unit) -> bool) -> Option<usize> {
    let candidates = (0..units.len()).filter(|&slot| units[slot].is_alive() && admit(&units[slot]));
    least(candidates, |slot| units[slot].position.distance(to))
}

/// The mean position of the living.
fn centre(units: &[Unit]) -> Vec2 {
    let living = units.iter().filter(|unit| unit.is_alive());
    let count = living.clone().count().max(1);
    living.fold(Vec2::ZERO, |sum, unit| sum + unit.position) * (1.0 / count as f32)
}
