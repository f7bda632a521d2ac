//! The family of bandit gangs.
//!
//! A seed chooses how the bandits open an ambush, how each enemy picks its target (by a fixed duty, by utility scores
//! or by lot), the order of the shaman's behaviour tree, and in which ambush and on what cue the sellsword is turned.

use super::rules::{BANDITS, DRUID, Fight, Kind, MERCHANT, Order, RANGER, SHAMAN, SPIRITS, UNITS};
use crate::kit::{BrainSeed, Dice, Stream, Vec3, least};

#[derive(Clone, Copy, Debug)]
enum Opening {
    Rush,
    /// Each bandit sets off this many steps after the one before.
    Staggered(u32),
    /// They run along the walls of the ravine for this many steps before they turn in.
    Pincer(u32),
}

/// What a target is worth, in metres of distance.
#[derive(Clone, Copy, Debug)]
struct Weights {
    merchant: f32,
    wounds: f32,
    /// For whoever is attacking the one who chooses.
    revenge: f32,
    /// For the present target, so that it is not dropped for one that is barely better.
    loyalty: f32,
}

#[derive(Clone, Copy, Debug)]
enum Targeting {
    /// This unit while it lives, and then the merchant.
    Hunt(usize),
    /// The guard nearest to it.
    Pin,
    Utility(Weights),
    Lot,
}

#[derive(Clone, Copy, Debug)]
enum ShamanBranch {
    /// Backs away from a guard who comes near, until that one is well off or his nerve returns.
    Flee,
    Summon,
}

/// What the bandits wait for before they whistle, though never for longer than their patience.
#[derive(Clone, Copy, Debug)]
enum Cue {
    BanditDown,
    MerchantHurt,
    Nothing,
}

#[derive(Clone, Debug)]
struct Design {
    opening: Opening,
    targeting: [Targeting; UNITS],
    /// The steps between two looks at the choice of target.
    think_period: u32,
    /// The steps that a unit takes to start on the fight, or on a new target when its own has gone.
    reaction: u32,
    /// The shaman attacks when neither branch has anything to do.
    shaman_tree: [ShamanBranch; 2],
    /// How near a guard must come for the shaman to flee.
    fear_range: f32,
    summon_period: u32,
    /// The ambush, from 1, from which the bandits may whistle.
    betrayal_wave: usize,
    cue: Cue,
    patience: u32,
}

impl Design {
    fn new(dice: &mut Dice) -> Self {
        let openings = [Opening::Rush, Opening::Staggered(dice.between(1, 3)), Opening::Pincer(dice.between(4, 7))];
        let mut targeting: [_; UNITS] = std::array::from_fn(|_| Targeting::new(dice));
        // One bandit always goes for the prize, and the spirits are of one mind.
        targeting[BANDITS.start] = Targeting::Hunt(MERCHANT);
        targeting[SPIRITS.start + 1] = targeting[SPIRITS.start];
        let mut shaman_tree = [ShamanBranch::Flee, ShamanBranch::Summon];
        dice.shuffle(&mut shaman_tree);
        Self {
            opening: dice.one_of(&openings),
            targeting,
            think_period: dice.between(4, 10),
            reaction: dice.between(1, 2),
            shaman_tree,
            fear_range: dice.range(3.0, 7.0),
            summon_period: dice.between(16, 20),
            betrayal_wave: dice.one_of(&[2, 3]),
            cue: dice.one_of(&[Cue::BanditDown, Cue::MerchantHurt, Cue::Nothing]),
            patience: dice.between(6, 12),
        }
    }
}

impl Targeting {
    fn new(dice: &mut Dice) -> Self {
        match dice.below(6) {
            0 => Self::Hunt(MERCHANT),
            1 => Self::Hunt(dice.one_of(&[RANGER, DRUID])),
            2 => Self::Pin,
            3 => Self::Lot,
            _ => Self::Utility(Weights {
                merchant: dice.range(0.0, 8.0),
                wounds: dice.range(0.0, 10.0),
                revenge: dice.range(0.0, 8.0),
                loyalty: dice.range(1.0, 4.0),
            }),
        }
    }
}

/// What one enemy remembers of its present life.
#[derive(Clone, Copy, Debug)]
struct Mind {
    woke_at: u32,
    target: Option<usize>,
    thinks_at: u32,
}

#[derive(Clone, Debug)]
pub struct Brain {
    design: Design,
    dice: Dice,
    minds: [Option<Mind>; UNITS],
    summons_at: u32,
    /// While the shaman flees, the step at which he stops whatever happens.
    flees_until: Option<u32>,
    /// The step before which he will not flee again.
    stands_until: u32,
    has_whistled: bool,
}

impl Brain {
    pub fn new(brain: BrainSeed, seed: u64) -> Self {
        Self {
            design: Design::new(&mut brain.dice()),
            dice: Dice::new(seed, Stream::Brain),
            minds: [None; UNITS],
            summons_at: 0,
            flees_until: None,
            stands_until: 0,
            has_whistled: false,
        }
    }

    /// Writes orders by unit, so a sellsword who has turned gets his in his own place.
    pub fn think(&mut self, fight: &Fight, orders: &mut [Option<Order>]) {
        for (unit, order) in orders.iter_mut().enumerate().take(UNITS) {
            if !fight.is_alive(unit) || !fight.is_hostile(unit) {
                self.minds[unit] = None;
                continue;
            }
            let mut mind = self.minds[unit].unwrap_or_else(|| self.wake(unit, fight.now));
            if fight.is_free(unit) && fight.now >= mind.woke_at + self.design.reaction {
                *order = self.command(fight, unit, &mut mind);
            }
            self.minds[unit] = Some(mind);
        }
    }

    fn wake(&mut self, unit: usize, now: u32) -> Mind {
        if unit == SHAMAN {
            self.summons_at = now + self.dice.between(1, 3);
            self.flees_until = None;
        }
        Mind { woke_at: now, target: None, thinks_at: now }
    }

    fn command(&mut self, fight: &Fight, unit: usize, mind: &mut Mind) -> Option<Order> {
        let age = fight.now - mind.woke_at;
        let special = match (Kind::of(unit), self.design.opening) {
            (Kind::Shaman, _) => self.design.shaman_tree.into_iter().find_map(|branch| self.try_branch(fight, branch)),
            (Kind::Bandit, _) if self.is_time_to_whistle(fight, age) => {
                self.has_whistled = true;
                Some(Order::Whistle)
            }
            (Kind::Bandit, Opening::Staggered(gap)) if age < gap * (unit - BANDITS.start + 1) as u32 => return None,
            (Kind::Bandit, Opening::Pincer(steps)) if age <= steps => {
                let across = if unit.is_multiple_of(2) { 6.0 } else { -6.0 };
                Some(Order::Move(fight.units[MERCHANT].place + Vec3::new(0.0, 0.0, across)))
            }
            _ => None,
        };
        special.or_else(|| self.attack(fight, unit, mind))
    }

    fn is_time_to_whistle(&self, fight: &Fight, age: u32) -> bool {
        let is_cued = match self.design.cue {
            Cue::BanditDown => BANDITS.into_iter().any(|bandit| !fight.is_alive(bandit)),
            Cue::MerchantHurt => fight.health_share(MERCHANT) < 0.9,
            Cue::Nothing => false,
        };
        !self.has_whistled && fight.waves >= self.design.betrayal_wave && (is_cued || age >= self.design.patience)
    }

    fn try_branch(&mut self, fight: &Fight, branch: ShamanBranch) -> Option<Order> {
        match branch {
            ShamanBranch::Flee => self.flee(fight),
            ShamanBranch::Summon if fight.now >= self.summons_at => {
                self.summons_at = fight.now + self.design.summon_period + self.dice.between(0, 3);
                Some(Order::Summon)
            }
            ShamanBranch::Summon => None,
        }
    }

    fn flee(&mut self, fight: &Fight) -> Option<Order> {
        let guard = least(fight.guards(), |guard| fight.distance(SHAMAN, guard))?;
        let distance = fight.distance(SHAMAN, guard);
        match self.flees_until {
            None if distance < self.design.fear_range && fight.now >= self.stands_until => {
                self.flees_until = Some(fight.now + self.dice.between(3, 6));
            }
            Some(until) if fight.now >= until || distance > 2.0 * self.design.fear_range => {
                self.flees_until = None;
                self.stands_until = fight.now + 6;
            }
            _ => {}
        }
        self.flees_until.map(|_| Order::Move(fight.units[SHAMAN].place.away_from(fight.units[guard].place, 4.0)))
    }

    fn attack(&mut self, fight: &Fight, unit: usize, mind: &mut Mind) -> Option<Order> {
        if mind.target.take_if(|&mut target| !fight.is_alive(target) || fight.is_hostile(target)).is_some() {
            mind.thinks_at = fight.now + self.design.reaction;
        }
        if fight.now >= mind.thinks_at {
            mind.target = self.pick_target(fight, unit, mind.target);
            mind.thinks_at = fight.now + self.design.think_period + self.dice.between(0, 2);
        }
        mind.target.map(Order::Attack)
    }

    fn pick_target(&mut self, fight: &Fight, unit: usize, present: Option<usize>) -> Option<usize> {
        match self.design.targeting[unit] {
            Targeting::Hunt(prey) => Some(if fight.is_alive(prey) { prey } else { MERCHANT }),
            Targeting::Pin => least(fight.guards(), |guard| fight.distance(unit, guard)),
            Targeting::Lot => self.dice.pick(fight.party()),
            Targeting::Utility(weights) => least(fight.party(), |target| {
                let bonus = |holds: bool, weight: f32| if holds { weight } else { 0.0 };
                fight.distance(unit, target)
                    - bonus(target == MERCHANT, weights.merchant)
                    - bonus(fight.units[target].standing == Some(Order::Attack(unit)), weights.revenge)
                    - bonus(Some(target) == present, weights.loyalty)
                    - weights.wounds * (1.0 - fight.health_share(target))
            }),
        }
    }
}
