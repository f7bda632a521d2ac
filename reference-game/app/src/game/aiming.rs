//! The ways to aim a move or an area attack, and where an aim points among the board's markers.

use dungeon::{Point, UnitId};
use huddle::{Aim, Among, Place, Rank, Selector, Subject};

use super::sketch::Mark;
use super::{Palette, point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AimKind {
    Spot,
    On,
    Toward,
    Away,
    Distance,
    Behind,
    Between,
    Beside,
    Middle,
    Clear,
}

impl AimKind {
    pub const OF_MOVES: &[Self] = &[
        Self::Spot,
        Self::Toward,
        Self::Away,
        Self::Distance,
        Self::Behind,
        Self::Between,
        Self::Beside,
        Self::Middle,
        Self::Clear,
    ];
    pub const OF_AREAS: &[Self] = &[Self::Spot, Self::On, Self::Middle, Self::Between, Self::Beside];

    /// `None` for an aim that the board has no controls for.
    pub fn of(aim: Aim) -> Option<Self> {
        Some(match aim {
            Aim::Point(_) => Self::Spot,
            Aim::On(_) => Self::On,
            Aim::Toward(_) => Self::Toward,
            Aim::Away(_) => Self::Away,
            Aim::Place(Place::Line { distance: ..0.0, .. }) => Self::Behind,
            Aim::Place(Place::Line { toward: Subject::Me, .. }) => Self::Distance,
            Aim::Place(Place::Line { .. }) => Self::Between,
            Aim::Place(Place::Offset(..)) => Self::Beside,
            Aim::Place(Place::Middle(_)) => Self::Middle,
            Aim::Place(Place::OutOf(..)) => Self::Clear,
            _ => return None,
        })
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Spot => "a fixed spot",
            Self::On => "on",
            Self::Toward => "toward",
            Self::Away => "away from",
            Self::Distance => "at a distance from",
            Self::Behind => "behind",
            Self::Between => "between",
            Self::Beside => "beside",
            Self::Middle => "the middle of",
            Self::Clear => "clear of",
        }
    }

    /// An aim of this kind for the player to start from.
    pub fn first_guess(self, palette: Palette<'_>) -> Aim {
        let enemy = Subject::NEAREST_ENEMY;
        let ally = Subject::NEAREST_ALLY;
        match self {
            Self::Spot => palette.first_spot(),
            Self::On => Aim::On(enemy),
            Self::Toward => Aim::Toward(enemy),
            Self::Away => Aim::Away(enemy),
            Self::Distance => Aim::Place(Place::Line { from: enemy, toward: Subject::Me, distance: 8.0 }),
            Self::Behind => Aim::Place(Place::Line { from: ally, toward: enemy, distance: -3.0 }),
            Self::Between => Aim::Place(Place::Line { from: ally, toward: enemy, distance: 3.0 }),
            Self::Beside => Aim::Place(Place::Offset(ally, [3.0, 0.0, 0.0])),
            Self::Middle => Aim::Place(Place::Middle(Selector::any(Among::Enemies))),
            Self::Clear => Aim::Place(Place::OutOf(Selector::any(Among::Enemies), 6.0)),
        }
    }
}

/// The fight as the markers show it. It only illustrates a hint: in a fight, the library decides.
pub struct Example<'a> {
    pub palette: Palette<'a>,
    pub marks: &'a [Mark],
    pub me: UnitId,
}

impl Example<'_> {
    /// Metres that the arrow of a move away from someone is long.
    const RETREAT: f32 = 6.0;

    pub fn position(&self, unit: UnitId) -> Point {
        self.marks[unit.index()].place.unwrap_or(self.palette.encounter.scenario().rules().unit(unit).start)
    }

    pub fn members(&self, group: Selector) -> Vec<UnitId> {
        let mut units = self.palette.could_be(group.into());
        units.retain(|&unit| unit != self.me || group.among == Among::Team);
        units
    }

    /// Whom a subject could be, unless that depends on who targets whom.
    pub fn unit(&self, subject: Subject) -> Option<UnitId> {
        let selector = match subject {
            Subject::Me => return Some(self.me),
            Subject::Agent(id) => return UnitId::new(id.index()),
            Subject::Select(selector) => selector,
            _ => return None,
        };
        let origin = self.position(self.unit(selector.from.into())?);
        let health = |unit: UnitId| self.marks[unit.index()].health.unwrap_or(100.0);
        let key = |unit: UnitId| match selector.rank {
            Rank::Nearest => self.position(unit).distance(origin),
            Rank::Farthest => -self.position(unit).distance(origin),
            Rank::Lowest(_) => health(unit),
            Rank::Highest(_) => -health(unit),
            _ => 0.0,
        };
        self.members(selector).into_iter().min_by(|&one, &other| key(one).total_cmp(&key(other)))
    }

    pub fn locate(&self, subject: Subject) -> Option<Point> {
        self.unit(subject).map(|unit| self.position(unit))
    }

    /// Where an aim points.
    pub fn destination(&self, aim: Aim) -> Option<Point> {
        match aim {
            Aim::Point(spot) => Some(point(spot)),
            Aim::On(subject) | Aim::Toward(subject) => self.locate(subject),
            Aim::Away(subject) => along(self.position(self.me), self.locate(subject)?, -Self::RETREAT),
            Aim::Place(Place::Line { from, toward, distance }) => {
                along(self.locate(from)?, self.locate(toward)?, distance)
            }
            Aim::Place(Place::Offset(subject, [east, north, _])) => {
                self.locate(subject).map(|at| Point::new(at.x + east, at.y + north))
            }
            Aim::Place(Place::Middle(group)) => {
                let places: Vec<Point> = self.members(group).into_iter().map(|unit| self.position(unit)).collect();
                let mean = |axis: fn(&Point) -> f32| places.iter().map(axis).sum::<f32>() / places.len() as f32;
                (!places.is_empty()).then(|| Point::new(mean(|at| at.x), mean(|at| at.y)))
            }
            _ => None,
        }
    }

    /// The aim of the same kind that points at a place, if dragging can change this kind.
    pub fn dragged(&self, aim: Aim, to: Point, targets: &[UnitId]) -> Option<Aim> {
        let rounded = |metres: f32| (metres * 2.0).round() / 2.0;
        Some(match aim {
            Aim::Point(_) => Aim::Point([to.x, to.y, 0.0]),
            Aim::On(Subject::Agent(_)) => {
                let gap = |unit: UnitId| self.position(unit).distance(to);
                let target = targets.iter().min_by(|&&one, &&other| gap(one).total_cmp(&gap(other)))?;
                Aim::On(super::agent(*target).into())
            }
            Aim::Place(Place::Line { from, toward, distance }) => {
                let length = rounded(self.locate(from)?.distance(to)).max(0.5);
                Aim::Place(Place::Line { from, toward, distance: length.copysign(distance) })
            }
            Aim::Place(Place::Offset(subject, _)) => {
                let origin = self.locate(subject)?;
                Aim::Place(Place::Offset(subject, [rounded(to.x - origin.x), rounded(to.y - origin.y), 0.0]))
            }
            _ => return None,
        })
    }
}

/// The point at a distance from `from` on the line through `toward`, unless the two are one.
fn along(from: Point, toward: Point, distance: f32) -> Option<Point> {
    let share = distance / from.distance(toward);
    share.is_finite().then(|| Point::new(from.x + (toward.x - from.x) * share, from.y + (toward.y - from.y) * share))
}
