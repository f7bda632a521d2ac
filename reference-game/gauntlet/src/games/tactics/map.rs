//! The battlefield: a grid of crates and walls, and what they do to paths, sight and cover.

use std::sync::LazyLock;

pub const WIDTH: usize = 14;
pub const HEIGHT: usize = 9;
const CELLS: usize = WIDTH * HEIGHT;

/// A crate (`o`) blocks paths and gives half cover. A wall (`#`) also blocks sight, and gives full cover.
const PLAN: [&[u8; WIDTH]; HEIGHT] = [
    b"...o..#....o..",
    b"......#.o.....",
    b".#..o.......#.",
    b"....o...#.o...",
    b"..o...o.......",
    b".....#...o..o.",
    b".#.o.#........",
    b".......o..#...",
    b"....o..#....o.",
];

const SIDES: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cover {
    None,
    Half,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(u8);

impl Cell {
    pub const fn new(x: usize, y: usize) -> Self {
        Self((y * WIDTH + x) as u8)
    }

    /// The cell whose middle is nearest to a point.
    pub fn at([x, y]: [f32; 2]) -> Self {
        Self::new(((x + 0.5) as usize).min(WIDTH - 1), ((y + 0.5) as usize).min(HEIGHT - 1))
    }

    pub fn middle(self) -> [f32; 2] {
        [self.x() as f32, self.y() as f32]
    }

    pub fn squared_distance(self, other: Self) -> i32 {
        (self.x() - other.x()).pow(2) + (self.y() - other.y()).pow(2)
    }

    fn x(self) -> i32 {
        (self.index() % WIDTH) as i32
    }

    fn y(self) -> i32 {
        (self.index() / WIDTH) as i32
    }

    fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of cells, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cells(u128);

impl Cells {
    pub fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.0 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Cell> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let cell = (left != 0).then(|| Cell(left.trailing_zeros() as u8))?;
            left &= left - 1;
            Some(cell)
        })
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        Self(cells.into_iter().fold(0, |bits, cell| bits | 1 << cell.0))
    }
}

/// What lies between two cells.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub in_sight: bool,
    /// What the second cell has against a shot from the first.
    pub cover: Cover,
    /// In whole cells, rounded down.
    pub length: u8,
    /// The steps of the shortest path, were no unit in the way. Only its last cell may be an obstacle.
    pub walk: u8,
}

struct Tables {
    floor: Cells,
    west_edge: Cells,
    east_edge: Cells,
    lines: Vec<Line>,
}

static TABLES: LazyLock<Tables> = LazyLock::new(Tables::new);

pub fn line(from: Cell, to: Cell) -> Line {
    TABLES.lines[from.index() * CELLS + to.index()]
}

/// The cells that can be reached in at most `steps` without crossing an `occupied` one, and `from` itself.
pub fn reach(from: Cell, steps: u8, occupied: Cells) -> Cells {
    let tables = &*TABLES;
    let free = tables.floor.0 & !occupied.0;
    Cells((0..steps).fold(1 << from.0, |reached, _| reached | tables.neighbours(reached) & free))
}

impl Tables {
    fn new() -> Self {
        let all = || (0..CELLS as u8).map(Cell);
        let mut tables = Self {
            floor: all().filter(|cell| obstacle(cell.x(), cell.y()) == Cover::None).collect(),
            west_edge: all().filter(|cell| cell.x() == 0).collect(),
            east_edge: all().filter(|cell| cell.x() == WIDTH as i32 - 1).collect(),
            lines: Vec::with_capacity(CELLS * CELLS),
        };
        for from in all() {
            for to in all() {
                let length = from.squared_distance(to).isqrt() as u8;
                let walk = tables.walk(from, to);
                tables.lines.push(Line { in_sight: in_sight(from, to), cover: cover(from, to), length, walk });
            }
        }
        tables
    }

    fn neighbours(&self, cells: u128) -> u128 {
        (cells & !self.east_edge.0) << 1 | (cells & !self.west_edge.0) >> 1 | cells << WIDTH | cells >> WIDTH
    }

    fn walk(&self, from: Cell, to: Cell) -> u8 {
        let open = self.floor.0 | 1 << to.0;
        let mut reached = Cells(1 << from.0);
        let mut steps = 0;
        while !reached.contains(to) && steps < CELLS as u8 {
            reached.0 |= self.neighbours(reached.0) & open;
            steps += 1;
        }
        steps
    }
}

pub fn obstacle(x: i32, y: i32) -> Cover {
    match PLAN.get(y as usize).and_then(|row| row.get(x as usize)) {
        Some(b'o') => Cover::Half,
        Some(b'#') => Cover::Full,
        _ => Cover::None,
    }
}

/// Sight is lost where the line passes within 0.4 cells of a wall's middle, so a unit can shoot round a corner.
fn in_sight(from: Cell, to: Cell) -> bool {
    let (across, down) = (to.x() - from.x(), to.y() - from.y());
    let squared_length = from.squared_distance(to);
    let blocks = |x: i32, y: i32| {
        let off_line = across * (y - from.y()) - down * (x - from.x());
        obstacle(x, y) == Cover::Full && 25 * off_line * off_line < 4 * squared_length
    };
    let mut columns = from.x().min(to.x())..=from.x().max(to.x());
    !columns.any(|x| (from.y().min(to.y())..=from.y().max(to.y())).any(|y| blocks(x, y)))
}

/// An obstacle beside the target covers it from shots within about 63 degrees of that side.
fn cover(shooter: Cell, target: Cell) -> Cover {
    let (across, down) = (shooter.x() - target.x(), shooter.y() - target.y());
    let faces_shooter = |&&(x, y): &&(i32, i32)| {
        let ahead = x * across + y * down;
        ahead > 0 && 2 * ahead >= (x * down - y * across).abs()
    };
    let obstacles = SIDES.iter().filter(faces_shooter).map(|(x, y)| obstacle(target.x() + x, target.y() + y));
    obstacles.max().unwrap_or(Cover::None)
}
