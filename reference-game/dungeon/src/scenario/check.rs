//! From a file's values to a scenario: the checks that involve more than one value.

use super::file::{self, File, ticks};
use super::{Fault, Scenario, UnitWeights, Weights};
use crate::arena::{MAX_OBSTACLES, MIN_GAP};
use crate::enemies::Temper;
use crate::{Ability, Action, Arena, Class, MAX_UNITS, Obstacle, Point, Rules, Side, UnitId, UnitRules, UnitSet};
use std::sync::Arc;
use toml::Spanned;

const MAX_BUFFS: usize = 100;

pub(super) fn scenario(file: File, source: &str) -> Result<Scenario, Fault> {
    let arena = arena(&file.arena)?;
    let mut units: Vec<UnitRules> = Vec::new();
    let mut sides = [UnitSet::EMPTY; 2];
    for entry in file.units.get_ref() {
        let id =
            UnitId::new(units.len()).ok_or_else(|| Fault::new(entry.span(), format!("more than {MAX_UNITS} units")))?;
        let unit = unit(entry.get_ref(), &file, &arena)?;
        if units.iter().any(|other| other.name == unit.name) {
            return Err(Fault::new(entry.get_ref().name.span(), format!("a second unit is called `{}`", unit.name)));
        }
        sides[unit.class.side() as usize].insert(id);
        units.push(unit);
    }
    for side in [Side::Party, Side::Enemy] {
        if sides[side as usize].is_empty() {
            let classes = Class::ALL.into_iter().filter(|class| class.side() == side);
            let message =
                format!("a side is empty: add a unit whose class is one of {}", choices(classes.map(Class::name)));
            return Err(Fault::new(file.units.span(), message));
        }
    }
    Ok(Scenario {
        source: source.to_owned(),
        weights: weights(&file.weights, &units)?,
        coach_only: file.coach_only.iter().copied().collect(),
        hint_attempts: file.hint_attempts.0.round() as usize,
        temper: temper(&file),
        rules: Arc::new(Rules {
            arena,
            units,
            sides,
            time_limit: ticks(file.time_limit.0),
            deaths_allowed: file.deaths_allowed,
            walk_into_range: file.walk_into_range,
            damage_spread: file.luck.damage.0,
            start_spread: file.luck.start.0,
        }),
        name: file.name,
    })
}

fn choices<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.map(|name| format!("`{name}`")).collect::<Vec<String>>().join(", ")
}

fn point(place: &file::Place) -> Result<Point, Fault> {
    match place.get_ref()[..] {
        [x, y] => Ok(Point::new(x.0, y.0)),
        _ => Err(Fault::new(place.span(), "expected two numbers, [east, north]")),
    }
}

fn arena(arena: &file::Arena) -> Result<Arena, Fault> {
    let size = Point::new(arena.width.0, arena.depth.0);
    let mut obstacles: Vec<Obstacle> = Vec::new();
    for entry in &arena.obstacles {
        let file::Obstacle { kind, at, width } = entry.get_ref();
        let (centre, half_width) = (point(at)?, width.0 / 2.0);
        let room = half_width + MIN_GAP;
        let crowds = |other: &Obstacle| {
            (centre.x - other.centre.x).abs().max((centre.y - other.centre.y).abs()) < room + other.half_width
        };
        let mistake = if obstacles.len() == MAX_OBSTACLES {
            format!("more than {MAX_OBSTACLES} obstacles")
        } else if centre.x.min(centre.y).min(size.x - centre.x).min(size.y - centre.y) < room {
            format!("an obstacle must stand at least {MIN_GAP} m inside the walls")
        } else if obstacles.iter().any(crowds) {
            format!("obstacles must stand at least {MIN_GAP} m apart")
        } else {
            obstacles.push(Obstacle { kind: *kind, centre, half_width });
            continue;
        };
        return Err(Fault::new(entry.span(), mistake));
    }
    Ok(Arena::new(size, obstacles))
}

fn unit(entry: &file::Unit, file: &File, arena: &Arena) -> Result<UnitRules, Fault> {
    let (name, class) = (entry.name.get_ref(), *entry.class.get_ref());
    if name.trim().is_empty() || name.contains(char::is_control) {
        return Err(Fault::new(entry.name.span(), "a unit's name must be one line of text"));
    }
    let (start, size) = (point(&entry.at)?, arena.size());
    if start.x > size.x || start.y > size.y {
        return Err(Fault::new(
            entry.at.span(),
            format!("`{name}` starts outside the {} by {} m arena", size.x, size.y),
        ));
    }
    if !arena.in_sight(start, start) {
        return Err(Fault::new(entry.at.span(), format!("`{name}` starts inside an obstacle")));
    }
    if let Some(late) = entry.arrives.as_ref().filter(|time| time.get_ref().0 >= file.time_limit.0) {
        return Err(Fault::new(
            late.span(),
            format!("`{name}` must arrive before the time limit of {} s", file.time_limit.0),
        ));
    }

    macro_rules! class {
        ($table:ident, $($action:ident = $ability:ident),*) => {{
            let table = file.classes.$table.as_ref().ok_or_else(|| {
                Fault::new(entry.class.span(), format!("`{name}` needs a [classes.{}] table", class.name()))
            })?;
            let mut abilities = [Ability::default(); Action::ALL.len()];
            $(abilities[Action::$action as usize] = Ability::from(&table.$ability);)*
            (table.health.0, table.speed.0, table.damage_taken, abilities)
        }};
    }
    let (health, speed, damage_taken, abilities) = match class {
        Class::Warrior => class!(warrior, Taunt = taunt, Sword = sword),
        Class::Priest => class!(priest, Heal = heal, HealOverTime = heal_over_time),
        Class::Mage => class!(mage, Fireball = fireball, Rain = rain),
        Class::Minion => class!(minion, Fireball = fireball),
        Class::Boss => class!(boss, Sword = sword, Buff = buff),
    };
    Ok(UnitRules {
        name: name.clone(),
        class,
        start,
        arrives: entry.arrives.as_ref().map_or(0, |time| ticks(time.get_ref().0)),
        health,
        speed,
        damage_taken: damage_taken.map_or(1.0, |share| share.0),
        abilities,
        buff_at: match &file.classes.boss {
            Some(boss) if class == Class::Boss => buff_thresholds(&boss.buff.at, health)?,
            _ => Vec::new(),
        },
    })
}

fn buff_thresholds(at: &Spanned<Vec<file::Share>>, health: f32) -> Result<Vec<f32>, Fault> {
    let shares = at.get_ref();
    if shares.len() > MAX_BUFFS || !shares.is_sorted_by(|a, b| a.0 > b.0) {
        return Err(Fault::new(at.span(), format!("expected at most {MAX_BUFFS} shares of health, from high to low")));
    }
    Ok(shares.iter().map(|share| share.0 * health).collect())
}

fn weights(weights: &file::Weights, units: &[UnitRules]) -> Result<Weights, Fault> {
    let mut by_unit = vec![UnitWeights { position: 1.0, health: 1.0 }; units.len()];
    for (name, entry) in &weights.units {
        let index = units.iter().position(|unit| unit.name == *name.get_ref()).ok_or_else(|| {
            let names = choices(units.iter().map(|unit| unit.name.as_str()));
            Fault::new(name.span(), format!("unknown unit `{}`, expected one of {names}", name.get_ref()))
        })?;
        by_unit[index] = UnitWeights { position: entry.position.0, health: entry.health.0 };
    }
    Ok(Weights { units: by_unit, body_colour: weights.body_colour.0, sword_colour: weights.sword_colour.0 })
}

fn temper(file: &File) -> Temper {
    let threat = &file.enemies.threat;
    Temper {
        rule: file.enemies.targeting,
        threat: Action::ALL.map(|action| match action {
            Action::Taunt => threat.taunt.0,
            Action::Sword => threat.sword.0,
            Action::Heal => threat.heal.0,
            Action::HealOverTime => threat.heal_over_time.0,
            Action::Fireball => threat.fireball.0,
            Action::Rain => threat.rain.0,
            Action::Move | Action::Buff => 0.0,
        }),
        rousing_threat: threat.rousing.0,
        decay: file.enemies.decay.0,
        reaction: ticks(file.luck.reaction.0),
    }
}

impl From<&file::Direct> for Ability {
    fn from(file: &file::Direct) -> Self {
        Self {
            amount: file.amount.0,
            cast: ticks(file.cast.0),
            cooldown: ticks(file.cooldown.0),
            range: file.range.0,
            ..Self::default()
        }
    }
}

impl From<&file::HealOverTime> for Ability {
    fn from(file: &file::HealOverTime) -> Self {
        Self {
            amount: file.per_second.0,
            cast: ticks(file.cast.0),
            cooldown: ticks(file.cooldown.0),
            range: file.range.0,
            radius: 0.0,
            duration: ticks(file.lasts.0),
        }
    }
}

impl From<&file::Rain> for Ability {
    fn from(file: &file::Rain) -> Self {
        Self {
            amount: file.per_second.0,
            cast: ticks(file.cast.0),
            cooldown: ticks(file.cooldown.0),
            range: file.range.0,
            radius: file.radius.0,
            duration: 0,
        }
    }
}

impl From<&file::Buff> for Ability {
    fn from(file: &file::Buff) -> Self {
        Self { amount: file.blow.0, cast: ticks(file.cast.0), duration: ticks(file.blow_cast.0), ..Self::default() }
    }
}
