//! The cells that the screen marks with a shield when a soldier is about to move.

use super::map::{self, Cell, Cover};
use super::rules::{ALIENS, Fight, Kind};

/// A cell with cover toward the nearest alien, at which no alien has an open shot.
pub struct Shelter {
    pub cell: Cell,
    /// Of the soldier's shots from there, in percent.
    pub best_chance: u32,
}

/// Those that the active soldier can reach in one move, with the cell that it stands on first.
pub fn within_reach(fight: &Fight) -> impl Iterator<Item = Shelter> {
    let here = fight.units[fight.active].cell;
    let others = fight.reach().iter().filter(move |&cell| cell != here);
    std::iter::once(here).chain(others).filter_map(|cell| shelter_at(fight, cell))
}

fn shelter_at(fight: &Fight, cell: Cell) -> Option<Shelter> {
    let cell_of = |alien: usize| fight.units[alien].cell;
    let is_open_to = |alien| map::line(cell_of(alien), cell).cover == Cover::None;
    let has_shot = |alien| Kind::of(alien).hit_chance(cell_of(alien), cell) > 0;
    let nearest = fight.living(ALIENS).min_by_key(|&alien| cell_of(alien).squared_distance(cell))?;
    if is_open_to(nearest) || fight.living(ALIENS).any(|alien| is_open_to(alien) && has_shot(alien)) {
        return None;
    }
    let best_chance = fight.living(ALIENS).map(|alien| Kind::Soldier.hit_chance(cell, cell_of(alien))).max()?;
    Some(Shelter { cell, best_chance })
}
