//! Places relative to the fight. All that depends on the kind of a place is here.

use super::ground::{Ground, advance};
use crate::error::{Result, ensure};
use crate::limits;
use crate::world::{AgentId, Perception, Point, Remap, Roster, Selector, Subject, Value};

/// A place that moves with the fight. A move to it is illegal once the agent is there, within a
/// tenth of its stride, so that the next SAP fires.
///
/// A spot that only the host knows of, such as a piece of cover, is a neutral agent with features
/// of its own, and a [`Selector`] picks it like any other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Place {
    /// At a distance from one subject, on the line toward another.
    ///
    /// | Place | `from` | `toward` | `distance` |
    /// | --- | --- | --- | --- |
    /// | 8 m from the boss | the boss | me | 8 |
    /// | Behind cover | a pillar | the enemy | -1.5 |
    /// | Between the ball and the goal | the goal | the ball | 3 |
    Line {
        /// Where the line starts.
        from: Subject,
        /// Where it points.
        toward: Subject,
        /// How far along it; below 0 is on the far side of `from`.
        distance: f32,
    },
    /// At a fixed offset from a subject, as in a formation.
    Offset(Subject, Point),
    /// The mean position of a selector's whole group.
    Middle(Selector),
    /// The nearest place that is farther than a distance from every member of a selector's group.
    /// There is none for an agent who is clear of them already.
    OutOf(Selector, f32),
}

impl Place {
    /// The one agent that it is relative to.
    pub(super) fn subject(self) -> Option<Subject> {
        match self {
            Self::Line { from: subject, .. } | Self::Offset(subject, _) => Some(subject),
            Self::Middle(_) | Self::OutOf(..) => None,
        }
    }

    /// Whom it names beside its [`subject`](Self::subject).
    pub(super) fn other_subject(self) -> Option<Subject> {
        match self {
            Self::Line { toward, .. } => Some(toward),
            Self::Offset(..) => None,
            Self::Middle(group) | Self::OutOf(group, _) => Some(group.into()),
        }
    }

    pub(super) fn check(self, roster: &Roster) -> Result<()> {
        let width = roster.schema().space()?.width();
        match self {
            Self::Line { distance, .. } => {
                ensure!(distance.abs() <= limits::MAGNITUDE, Invalid, "a place's distance is {distance}");
            }
            Self::Offset(_, offset) => {
                ensure!(Value(offset).is_finite() && Value(offset).fits(width), Invalid, "an offset is {offset:?}");
            }
            Self::Middle(_) => {}
            Self::OutOf(_, radius) => {
                ensure!(radius > 0.0 && radius <= limits::MAGNITUDE, Invalid, "the distance to keep is {radius}");
            }
        }
        Ok(())
    }

    /// Where it is now, with `subject` as the agent that it is relative to.
    pub(super) fn locate(&self, perception: &Perception<'_>, subject: Option<AgentId>) -> Option<Point> {
        let ground = Ground::of(perception.roster)?;
        let point = match self {
            Self::Line { toward, distance, .. } => {
                let other = Perception { candidate: subject, ..*perception }.resolve(*toward)?;
                let through = perception.position(other)?;
                let point = ground.along(perception.position(subject?)?, through, *distance);
                // One who keeps a distance from an enemy on a ledge stays on the floor.
                if other == perception.me { ground.level_with(point, through) } else { point }
            }
            Self::Offset(_, offset) => advance(perception.position(subject?)?, *offset, 1.0),
            Self::Middle(group) => perception.middle(group)?,
            Self::OutOf(group, radius) => {
                let around = |point| perception.first_around(group, point, *radius);
                let balls = perception.roster.slots.len();
                ground.way_out(perception.position(perception.me)?, around, balls, *radius)?
            }
        };
        Some(ground.clamp(point))
    }

    pub(super) fn remap(self, replace: Remap<'_>) -> Option<Self> {
        Some(match self {
            Self::Line { from, toward, distance } => {
                Self::Line { from: from.remap(replace)?, toward: toward.remap(replace)?, distance }
            }
            Self::Offset(subject, offset) => Self::Offset(subject.remap(replace)?, offset),
            Self::Middle(group) => Self::Middle(group.remap(replace)?),
            Self::OutOf(group, radius) => Self::OutOf(group.remap(replace)?, radius),
        })
    }

    pub(super) fn words(self, roster: &Roster) -> String {
        match self {
            Self::Line { from, toward, distance } => {
                let from = from.words(roster);
                match toward {
                    Subject::Me if distance < 0.0 => format!("a place {} beyond {from}", -distance),
                    Subject::Me => format!("a place {distance} from {from}"),
                    _ if distance < 0.0 => {
                        format!("a place {} behind {from} as seen from {}", -distance, toward.words(roster))
                    }
                    _ => format!("a place {distance} from {from} toward {}", toward.words(roster)),
                }
            }
            Self::Offset(subject, offset) => {
                format!("an offset of {} from {}", roster.point_words(offset), subject.words(roster))
            }
            Self::Middle(group) => format!("the middle of the {}", group.group_words(roster, true)),
            Self::OutOf(group, radius) => {
                format!("a place over {radius} from every {}", group.group_words(roster, false))
            }
        }
    }

    /// What stands for it in a strategy's hash. A key never changes.
    pub(super) fn key(self, roster: &Roster) -> String {
        let bits = |number: f32| (number + 0.0).to_bits();
        match self {
            Self::Line { from, toward, distance } => {
                format!("\tline\t{}\t{}\t{}", from.key(roster), toward.key(roster), bits(distance))
            }
            Self::Offset(subject, [x, y, z]) => {
                format!("\toffset\t{}\t{}\t{}\t{}", subject.key(roster), bits(x), bits(y), bits(z))
            }
            Self::Middle(group) => format!("\tmiddle\t{}", group.key(roster)),
            Self::OutOf(group, radius) => format!("\tout\t{}\t{}", group.key(roster), bits(radius)),
        }
    }
}
