//! The real enemy logic. It sees a fight only as a player does, and the fight knows nothing of it.

use crate::dice::{Dice, Stream};
use crate::{Action, Event, Fight, MAX_UNITS, Order, Orders, Scenario, Side, TICKS_PER_SECOND, UnitId, UnitSet};
use serde::Deserialize;

/// Under [`TargetRule::DecayingThreat`], a rival must exceed the target's threat by this factor.
const SWITCH_ABOVE: f32 = 1.3;
/// Less threat than this is forgotten, which keeps decay clear of subnormal numbers.
const LEAST_THREAT: f32 = 1e-3;

/// How an enemy chooses whom to attack. On a tie it keeps its target.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum TargetRule {
    /// The highest threat, as in the paper.
    #[default]
    Threat,
    /// The shortest distance.
    Nearest,
    /// The lowest share of health.
    Weakest,
    /// Threat that fades, with a switch only above 130% of the target's.
    DecayingThreat,
}

/// A scenario's numbers for the enemy logic.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Temper {
    pub(crate) rule: TargetRule,
    /// By action.
    pub(crate) threat: [f32; Action::ALL.len()],
    /// What the first attacker earns with every enemy.
    pub(crate) rousing_threat: f32,
    /// The share of threat lost in a second.
    pub(crate) decay: f32,
    /// The most ticks that an enemy takes to react to being roused.
    pub(crate) reaction: u32,
}

/// The enemies' hidden state. Call [`Self::orders`] before each step and [`Self::watch`] after it.
#[derive(Clone, Debug)]
pub struct Enemies {
    temper: Temper,
    dice: Dice,
    first_attacker: Option<UnitId>,
    /// By enemy, the tick from which it acts; `None` until it is roused.
    wakes: [Option<u32>; MAX_UNITS],
    targets: [Option<UnitId>; MAX_UNITS],
    /// By enemy, then by party member.
    threat: [[f32; MAX_UNITS]; MAX_UNITS],
    /// By caster, whom the current Rain has hit: it earns threat once, not with every pulse.
    rained_on: [UnitSet; MAX_UNITS],
}

impl Enemies {
    /// Enemies at rest.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        Self::at_rest(scenario.temper, seed)
    }

    fn at_rest(temper: Temper, seed: u64) -> Self {
        Self {
            temper,
            dice: Dice::new(seed, Stream::Enemies),
            first_attacker: None,
            wakes: [None; MAX_UNITS],
            targets: [None; MAX_UNITS],
            threat: [[0.0; MAX_UNITS]; MAX_UNITS],
            rained_on: [UnitSet::EMPTY; MAX_UNITS],
        }
    }

    /// Forgets the fight.
    pub fn reset(&mut self, seed: u64) {
        *self = Self::at_rest(self.temper, seed);
    }

    /// Changes the luck from here on, and nothing else.
    pub fn reseed(&mut self, seed: u64) {
        self.dice = Dice::new(seed, Stream::Enemies);
    }

    /// Writes every enemy's entry in `orders`, and leaves the party's alone.
    pub fn orders(&mut self, fight: &Fight, orders: &mut Orders) {
        for enemy in fight.rules().side(Side::Enemy).iter() {
            let acts =
                fight.ready().contains(enemy) && self.wakes[enemy.index()].is_some_and(|tick| tick <= fight.tick());
            orders[enemy.index()] = if acts { self.decide(fight, enemy) } else { None };
        }
    }

    fn decide(&mut self, fight: &Fight, enemy: UnitId) -> Option<Order> {
        if fight.is_legal(enemy, Order::BUFF) {
            return Some(Order::BUFF);
        }
        let target = self.choose_target(fight, enemy)?;
        self.targets[enemy.index()] = Some(target);
        let attack = Order::on(fight.rules().unit(enemy).class.attack()?, target);
        if fight.is_legal(enemy, attack) {
            Some(attack)
        } else if fight.targets(enemy, attack.action).contains(target) {
            // In reach, and waiting for a cooldown.
            None
        } else {
            Some(Order::on(Action::Move, target))
        }
    }

    fn choose_target(&self, fight: &Fight, enemy: UnitId) -> Option<UnitId> {
        let party = fight.living(Side::Party);
        let current = self.targets[enemy.index()].filter(|&unit| party.contains(unit));
        let cost = |unit: UnitId| -> f32 {
            let threat = self.threat[enemy.index()][unit.index()];
            match self.temper.rule {
                TargetRule::DecayingThreat if current == Some(unit) => -threat * SWITCH_ABOVE,
                TargetRule::Threat | TargetRule::DecayingThreat => -threat,
                TargetRule::Nearest => fight.position(enemy).distance(fight.position(unit)),
                TargetRule::Weakest => fight.health_share(unit),
            }
        };
        let rival = party.least(cost)?;
        Some(current.filter(|&unit| cost(unit) <= cost(rival)).unwrap_or(rival))
    }

    /// Takes in the step that the fight has just made.
    pub fn watch(&mut self, fight: &Fight) {
        let (party, enemies) = (fight.rules().side(Side::Party), fight.living(Side::Enemy));
        for unit in party.iter().filter(|&unit| fight.began(unit).is_some()) {
            self.rained_on[unit.index()] = UnitSet::EMPTY;
        }
        if self.temper.rule == TargetRule::DecayingThreat {
            self.fade(enemies);
        }
        for &event in fight.events() {
            match event {
                Event::Damage { source, target, action, .. } if party.contains(source) => {
                    if self.first_attacker.is_none() {
                        self.first_attacker = Some(source);
                        enemies.iter().for_each(|enemy| self.rouse(enemy, fight.tick()));
                    }
                    let hit = &mut self.rained_on[source.index()];
                    if action != Action::Rain || !hit.contains(target) {
                        hit.insert(target);
                        self.resent(target, source, action);
                    }
                }
                Event::Heal { source, action: Action::Heal, .. } => {
                    enemies.iter().for_each(|enemy| self.resent(enemy, source, Action::Heal));
                }
                Event::HealingBegan { source, .. } => {
                    enemies.iter().for_each(|enemy| self.resent(enemy, source, Action::HealOverTime));
                }
                Event::Arrived { unit } if enemies.contains(unit) => self.rouse(unit, fight.tick()),
                _ => {}
            }
        }
    }

    fn rouse(&mut self, enemy: UnitId, tick: u32) {
        if let (Some(attacker), None) = (self.first_attacker, self.wakes[enemy.index()]) {
            self.wakes[enemy.index()] = Some(tick + self.dice.between(0, self.temper.reaction));
            self.targets[enemy.index()] = Some(attacker);
            self.threat[enemy.index()][attacker.index()] += self.temper.rousing_threat;
        }
    }

    fn resent(&mut self, enemy: UnitId, unit: UnitId, action: Action) {
        if self.wakes[enemy.index()].is_some() {
            self.threat[enemy.index()][unit.index()] += self.temper.threat[action as usize];
        }
    }

    fn fade(&mut self, enemies: UnitSet) {
        let kept = 1.0 - self.temper.decay / TICKS_PER_SECOND as f32;
        for enemy in enemies.iter() {
            for threat in &mut self.threat[enemy.index()] {
                *threat = if *threat < LEAST_THREAT { 0.0 } else { *threat * kept };
            }
        }
    }
}
