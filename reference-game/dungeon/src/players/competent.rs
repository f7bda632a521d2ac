//! The intended solutions, as one script with no memory and no timing.

use super::{Player, legal, use_or_approach, weakest};
use crate::{Action, Class, Colour, Fight, Order, Orders, Point, Side, UnitId};

/// Metres from a pillar's side to the hiding spot behind it.
const HUG: f32 = 0.7;
/// Metres within which a unit counts as having arrived.
const NEAR: f32 = 0.3;

/// Holds the enemies on the warrior, heals the weakest, rains on a cluster and hides from a white
/// sword. Each switch takes one of those ideas away; the default has them all.
#[derive(Clone, Copy, Debug)]
pub struct Competent {
    /// The warrior taunts whoever is not attacking him.
    pub taunts: bool,
    /// The priest heals.
    pub heals: bool,
    /// The mage rains on gathered minions.
    pub rain: bool,
    /// The priest and the mage take cover from a white sword.
    pub hiding: bool,
}

impl Default for Competent {
    fn default() -> Self {
        Self { taunts: true, heals: true, rain: true, hiding: true }
    }
}

impl Player for Competent {
    fn orders(&mut self, fight: &Fight, orders: &mut Orders) {
        (|fight: &Fight, unit: UnitId| self.decide(fight, unit)).orders(fight, orders);
    }
}

impl Competent {
    fn decide(&self, fight: &Fight, unit: UnitId) -> Option<Order> {
        let boss = fight.living(Side::Enemy).iter().find(|&foe| fight.colours(foe).is_some());
        let danger =
            boss.filter(|&boss| self.hiding && fight.colours(boss).is_some_and(|glow| glow.sword == Colour::White));
        match (fight.rules().unit(unit).class, danger) {
            (Class::Warrior, _) => self.warrior(fight, unit, boss.is_some()),
            (_, Some(boss)) => Some(Order::at(Action::Move, cover(fight, unit, boss)?)),
            (Class::Priest, None) => self.priest(fight, unit),
            _ => self.mage(fight, unit),
        }
    }

    fn warrior(&self, fight: &Fight, unit: UnitId, faces_boss: bool) -> Option<Order> {
        let (foes, here) = (fight.living(Side::Enemy), fight.position(unit));
        let distance = |foe: UnitId| here.distance(fight.position(foe));
        let mut strays = foes.iter().filter(|&foe| self.taunts && fight.target(foe) != Some(unit));
        if let Some(taunt) = strays.find_map(|foe| legal(fight, unit, Order::on(Action::Taunt, foe))) {
            return Some(taunt);
        }
        let nearest = foes.least(distance)?;
        if fight.target(nearest).is_none() && !is_hurt(fight, nearest) {
            return use_or_approach(fight, unit, if self.taunts { Action::Taunt } else { Action::Sword }, nearest);
        }
        let arena = fight.rules().arena();
        if faces_boss
            && let Some(post) = Point::mean(arena.obstacles().iter().map(|pillar| pillar.centre))
            && !here.is_within(NEAR, arena.snap(post))
        {
            return Some(Order::at(Action::Move, post));
        }
        // He lets them come to him, which is what gathers them.
        let is_held = |foe: UnitId| fight.target(foe) == Some(unit) && !is_walking(fight, foe);
        if foes.iter().all(is_held) {
            use_or_approach(fight, unit, Action::Sword, nearest)
        } else {
            legal(fight, unit, Order::on(Action::Sword, nearest))
        }
    }

    fn priest(&self, fight: &Fight, unit: UnitId) -> Option<Order> {
        let patient = weakest(fight, Side::Party).filter(|&ally| self.heals && is_hurt(fight, ally))?;
        legal(fight, unit, Order::on(Action::HealOverTime, patient))
            .filter(|_| fight.healing_ticks(patient) == 0)
            .or_else(|| use_or_approach(fight, unit, Action::Heal, patient))
    }

    fn mage(&self, fight: &Fight, unit: UnitId) -> Option<Order> {
        let foes = fight.living(Side::Enemy);
        // The warrior opens.
        if !foes.iter().any(|foe| is_hurt(fight, foe)) {
            return None;
        }
        let centre = Point::mean(foes.iter().map(|foe| fight.position(foe)))?;
        let radius = fight.rules().unit(unit).ability(Action::Rain).radius;
        let is_gathered = |foe: UnitId| {
            fight.colours(foe).is_none() && !is_walking(fight, foe) && centre.is_within(radius, fight.position(foe))
        };
        legal(fight, unit, Order::at(Action::Rain, centre))
            .filter(|_| self.rain && foes.iter().all(is_gathered))
            .or_else(|| {
                let foe = weakest(fight, Side::Enemy)?;
                let order = use_or_approach(fight, unit, Action::Fireball, foe)?;
                (order.action != Action::Move || !is_walking(fight, foe)).then_some(order)
            })
    }
}

fn is_hurt(fight: &Fight, unit: UnitId) -> bool {
    fight.health_share(unit) < 1.0
}

/// Whether an enemy has yet to get its target within reach.
fn is_walking(fight: &Fight, foe: UnitId) -> bool {
    let aim = fight.rules().unit(foe).class.attack().zip(fight.target(foe));
    !aim.is_some_and(|(attack, target)| fight.targets(foe, attack).contains(target))
}

/// The nearest spot that has an obstacle squarely between it and the boss.
fn cover(fight: &Fight, unit: UnitId, boss: UnitId) -> Option<Point> {
    let (here, threat) = (fight.position(unit), fight.position(boss));
    let spots = fight.rules().arena().obstacles().iter().map(|pillar| {
        let (Point { x, y }, reach) = (pillar.centre, pillar.half_width + HUG);
        let (dx, dy) = (x - threat.x, y - threat.y);
        let scale = reach / dx.abs().max(dy.abs());
        Point::new(x + dx * scale, y + dy * scale)
    });
    spots.min_by(|a, b| here.distance(*a).total_cmp(&here.distance(*b)))
}
