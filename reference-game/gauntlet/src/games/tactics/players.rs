//! A squad that stands in the open, and one that fights from cover. Both see only frames, and know the map.

use huddle::{AgentId, Frame, Status};

use super::integration::{ACTIONS_LEFT, CELL, HEALTH};
use super::map::{self, Cell, Cells, Cover};
use super::rules::{ACTIONS_A_TURN, ALIENS, Kind, Order, SOLDIERS, UNITS};
use crate::kit::{Dice, Stream, least};

#[derive(Clone, Copy)]
struct Piece {
    unit: usize,
    cell: Cell,
    health: f32,
}

/// A frame in which it is a soldier's turn.
struct Board {
    me: Piece,
    has_moved: bool,
    living: [Option<Piece>; UNITS],
}

impl Board {
    fn read(frame: &Frame) -> Option<Self> {
        let active = SOLDIERS.map(AgentId::new).find(|&soldier| frame.status(soldier) == Status::Ready)?;
        let living: [_; UNITS] = std::array::from_fn(|unit| {
            let agent = Some(AgentId::new(unit));
            let [x, y, _] = frame.value(agent, CELL)?.point();
            let health = frame.value(agent, HEALTH)?.number();
            (health > 0.0).then_some(Piece { unit, cell: Cell::at([x, y]), health })
        });
        let has_moved = frame.value(Some(active), ACTIONS_LEFT)?.number() < ACTIONS_A_TURN.into();
        Some(Self { me: living[active.index()]?, has_moved, living })
    }

    fn aliens(&self) -> impl Iterator<Item = Piece> + Clone {
        self.living[ALIENS].iter().flatten().copied()
    }

    fn targets(&self, from: Cell) -> impl Iterator<Item = Piece> + Clone {
        self.aliens().filter(move |alien| Kind::Soldier.hit_chance(from, alien.cell) > 0)
    }

    fn reach(&self) -> Cells {
        let occupied = self.living.iter().flatten().map(|piece| piece.cell).collect();
        map::reach(self.me.cell, Kind::Soldier.spec().stride, occupied)
    }

    fn nearest_alien(&self, cell: Cell) -> Option<Piece> {
        self.aliens().min_by_key(|alien| alien.cell.squared_distance(cell))
    }

    /// Whether no alien has an open shot at a cell, and it has cover toward the nearest.
    fn is_covered(&self, cell: Cell) -> bool {
        let has_cover = |alien: Piece| map::line(alien.cell, cell).cover != Cover::None;
        let has_shot = |alien: &Piece| Kind::of(alien.unit).hit_chance(alien.cell, cell) > 0;
        self.aliens().filter(has_shot).all(has_cover) && self.nearest_alien(cell).is_some_and(has_cover)
    }

    fn best_chance(&self, from: Cell) -> u32 {
        self.aliens().map(|alien| Kind::Soldier.hit_chance(from, alien.cell)).max().unwrap_or(0)
    }
}

/// Walks at the aliens without a thought for cover, and shoots whoever comes to hand.
pub struct Clumsy(Dice);

impl Clumsy {
    pub fn new(seed: u64) -> Self {
        Self(Dice::new(seed, Stream::Player))
    }

    pub fn decide(&mut self, frame: &Frame, orders: &mut [Option<Order>]) {
        if let Some(board) = Board::read(frame) {
            orders[board.me.unit] = self.command(&board);
        }
    }

    fn command(&mut self, board: &Board) -> Option<Order> {
        let dice = &mut self.0;
        if !board.has_moved && dice.chance(0.3) {
            return dice.pick(board.reach().iter()).map(Order::Move);
        }
        match dice.pick(board.targets(board.me.cell)) {
            Some(target) => Some(Order::Attack(target.unit)),
            None if board.has_moved && dice.chance(0.3) => Some(Order::Overwatch),
            None => board.nearest_alien(board.me.cell).map(|alien| Order::Move(alien.cell)),
        }
    }
}

/// Moves to the covered cell with the best shot, and then takes the shot that does the most toward a kill.
pub fn script(frame: &Frame, orders: &mut [Option<Order>]) {
    let Some(board) = Board::read(frame) else { return };
    let here = board.me.cell;
    let better_cell = if board.has_moved { None } else { position(&board).filter(|&cell| cell != here) };
    let target = least(board.targets(here), |alien| alien.health / Kind::Soldier.hit_chance(here, alien.cell) as f32);
    let shot = target.map(|alien| Order::Attack(alien.unit));
    orders[board.me.unit] = better_cell.map(Order::Move).or(shot).or(Some(Order::Overwatch));
}

fn position(board: &Board) -> Option<Cell> {
    let cells = || std::iter::once(board.me.cell).chain(board.reach().iter());
    let covered = || cells().filter(|&cell| board.is_covered(cell));
    let with_shot = |&cell: &Cell| board.best_chance(cell) > 0;
    let by_shot = |cell| -(board.best_chance(cell) as f32);
    let walk = |cell| board.nearest_alien(cell).map_or(0.0, |alien| map::line(cell, alien.cell).walk.into());
    least(covered().filter(with_shot), by_shot).or_else(|| least(covered(), walk)).or_else(|| least(cells(), by_shot))
}
