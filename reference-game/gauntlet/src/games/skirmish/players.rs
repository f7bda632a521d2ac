//! Two players of the skirmish, who see only frames.

use huddle::{AgentId, Frame, Status};

use super::integration::{HEALTH, INCOMING, POSITION, RELOADING};
use super::rules::{Command, Kind};
use crate::kit::{Dice, Stream, Vec2, least};

/// A reloading archer backs away from an enemy who is this near, in metres.
const KITE_WITHIN: f32 = 9.0;
/// A footman with this little health keeps this far from the enemy until he has recovered.
const WOUNDED: f32 = 50.0;
const SAFE_DISTANCE: f32 = 10.0;
/// A footman waits for the enemy to come this near.
const ENGAGE_WITHIN: f32 = 7.0;

/// A living unit, as a frame shows it.
#[derive(Clone, Copy)]
struct Seen {
    slot: usize,
    kind: Kind,
    position: Vec2,
    health: f32,
    incoming: f32,
    is_reloading: bool,
}

fn living(frame: &Frame, slots: std::ops::Range<usize>, army: usize) -> impl Iterator<Item = Seen> + Clone {
    slots.filter(|&slot| frame.status(AgentId::new(slot)) == Status::Ready).filter_map(move |slot| {
        let value = |feature| frame.value(Some(AgentId::new(slot)), feature);
        Some(Seen {
            slot,
            kind: Kind::of_slot(slot, army),
            position: value(POSITION)?.point().into(),
            health: value(HEALTH)?.number(),
            incoming: value(INCOMING)?.number(),
            is_reloading: value(RELOADING)?.number() > 0.0,
        })
    })
}

/// Every few seconds, sends most of the army at one enemy or each unit at the nearest, and now and then pulls a
/// unit back.
pub fn clumsy(army: usize, seed: u64) -> impl FnMut(&Frame, &mut [Option<Command>]) {
    let mut dice = Dice::new(seed, Stream::Player);
    let mut steps_to_wait = 0;
    move |frame, commands| {
        if steps_to_wait > 0 {
            steps_to_wait -= 1;
            return;
        }
        steps_to_wait = dice.between(5, 15);
        let enemies = living(frame, army..2 * army, army);
        let clicked = dice.pick(enemies.clone()).filter(|_| dice.chance(0.4));
        for unit in living(frame, 0..army, army) {
            let Some(nearest) = least(enemies.clone(), |enemy| enemy.position.distance(unit.position)) else { return };
            if dice.chance(0.1) {
                commands[unit.slot] = Some(Command::Move(unit.position.away_from(nearest.position, 5.0)));
            } else if dice.chance(0.85) {
                commands[unit.slot] = Some(Command::Attack(clicked.unwrap_or(nearest).slot));
            }
        }
    }
}

/// Kites, shoots at the weakest whom the arrows in the air will not kill, and rests its wounded.
pub fn script(army: usize) -> impl FnMut(&Frame, &mut [Option<Command>]) {
    let mut enemies = Vec::with_capacity(army);
    move |frame, commands| {
        enemies.clear();
        enemies.extend(living(frame, army..2 * army, army));
        for unit in living(frame, 0..army, army) {
            commands[unit.slot] =
                if unit.kind == Kind::Archer { archer(unit, &enemies) } else { footman(unit, &enemies) };
        }
    }
}

fn archer(me: Seen, enemies: &[Seen]) -> Option<Command> {
    let nearest = nearest(me, enemies)?;
    if me.is_reloading && me.position.is_within(KITE_WITHIN, nearest.position) {
        return Some(Command::Move(me.position.away_from(nearest.position, 3.0)));
    }
    Some(Command::Attack(weakest_in_range(me, enemies).unwrap_or(nearest).slot))
}

fn footman(me: Seen, enemies: &[Seen]) -> Option<Command> {
    let nearest = nearest(me, enemies)?;
    let distance = me.position.distance(nearest.position);
    Some(if me.health < WOUNDED && distance < SAFE_DISTANCE {
        Command::Move(me.position.away_from(nearest.position, 3.0))
    } else if me.health < WOUNDED || distance > ENGAGE_WITHIN {
        Command::Stop
    } else {
        Command::Attack(weakest_in_range(me, enemies).unwrap_or(nearest).slot)
    })
}

fn nearest(me: Seen, enemies: &[Seen]) -> Option<&Seen> {
    least(enemies, |enemy| enemy.position.distance(me.position))
}

/// Leaves out those whom the arrows in the air will kill.
fn weakest_in_range(me: Seen, enemies: &[Seen]) -> Option<&Seen> {
    let range = me.kind.stats().range;
    let worth_a_blow = |enemy: &&Seen| enemy.health > enemy.incoming && me.position.is_within(range, enemy.position);
    least(enemies.iter().filter(worth_a_blow), |enemy| enemy.health)
}
