//! What the player wants.

use super::GoalTracker;
use crate::error::{Result, ensure};
use crate::world::{AgentId, ClassId, FeatureId, Frame, Roster, Schema, Side, Slot, Value};

/// Whom a [`Condition`] is about. It must hold for each of them that has appeared, and one must have.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Who {
    /// The world, for a condition on one of its features.
    World,
    /// One agent.
    Agent(AgentId),
    /// Every agent of a class.
    Class(ClassId),
    /// Every agent that is on a side now. One who came after the start, as a summon does, may die
    /// or expire without failing the side; name it or its class if it must live.
    Side(Side),
}

/// One part of a [`Goal`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Condition {
    /// They are dead, or have left the fight. Where the view gives reason to expect more of a class
    /// or a side, a rollout plays on until the host says that the fight is [over](Frame::set_over),
    /// or nobody has come for 10 seconds and for twice the longest pause that was seen.
    Dead(Who),
    /// They are in the fight, and alive.
    Alive(Who),
    /// A one-number feature lies from a least to a greatest value.
    Between(Who, FeatureId, f32, f32),
    /// A feature lies within a distance of a value; a distance of 0 asks for the very value.
    Near(Who, FeatureId, Value, f32),
}

/// A partial state of the game: it is reached when all its conditions hold in one frame.
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tutorial/doctests.rs"));
/// # fn main() -> Result<()> {
/// // Ann must reach the exit alive.
/// let at_the_exit = Condition::Near(Who::Agent(ANN), PLACE, [24.0, 12.0].into(), 1.0);
/// let escape = Goal::new([at_the_exit, Condition::Alive(Who::Agent(ANN))]);
///
/// let mut frame = Frame::new(&roster()?);
/// frame.agent(ANN, Status::Ready).set(PLACE, [23.5, 12.0]);
/// assert!(escape.is_met(&frame)?);
/// # Ok(()) }
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Goal {
    /// The conditions. They are checked against the roster where the goal is used.
    pub conditions: Vec<Condition>,
}

impl Goal {
    /// A goal of these conditions.
    pub fn new(conditions: impl IntoIterator<Item = Condition>) -> Self {
        Self { conditions: conditions.into_iter().collect() }
    }

    /// Every enemy dead, the whole party alive.
    pub fn victory() -> Self {
        Self::new([Condition::Dead(Who::Side(Side::Enemy)), Condition::Alive(Who::Side(Side::Party))])
    }

    /// Whether a frame meets the goal, taking its absent agents as never having appeared. It allocates.
    ///
    /// # Errors
    /// The goal does not fit the frame's roster, or the frame is wrongly filled in.
    pub fn is_met(&self, frame: &Frame) -> Result<bool> {
        frame.check(frame.roster())?;
        Ok(GoalTracker::new(self, frame.roster())?.assess(&frame.state).met)
    }
}

/// What the learner maximises over a rollout.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[cfg_attr(test, derive(serde::Serialize, serde::Deserialize))]
pub enum Fitness {
    /// Nearness to the goal, from 0 to 1, averaged over the step limit. The last frame stands for
    /// the steps that were not played, so an earlier win is fitter.
    #[default]
    Nearness,
    /// The party's change in this scalar, less the enemies' change, summed over the steps.
    HealthDifference(FeatureId),
    /// The last frame's [`Frame::set_fitness`].
    Host,
}

impl Condition {
    pub(crate) fn who(self) -> Who {
        let (Self::Dead(who) | Self::Alive(who) | Self::Between(who, ..) | Self::Near(who, ..)) = self;
        who
    }

    /// Checks the condition, and returns the feature that it names.
    pub(super) fn checked_feature(self, schema: &Schema) -> Result<Option<FeatureId>> {
        match self {
            Self::Dead(who) | Self::Alive(who) => {
                ensure!(who != Who::World, Invalid, "the world is neither dead nor alive");
                Ok(None)
            }
            Self::Between(_, id, min, max) => {
                let feature = schema.feature(id)?;
                ensure!(feature.kind.width() == 1, Invalid, "'{}' is not one number", feature.name);
                ensure!(min <= max, Invalid, "no value lies from {min} to {max}");
                Ok(Some(id))
            }
            Self::Near(_, id, value, tolerance) => {
                let feature = schema.feature(id)?;
                let name = &feature.name;
                ensure!(value.is_finite(), Invalid, "the value of '{name}' is not finite");
                ensure!(value.fits(feature.kind.width()), Invalid, "the value of '{name}' has too many numbers");
                ensure!(tolerance >= 0.0, Invalid, "the tolerance is {tolerance}");
                Ok(Some(id))
            }
        }
    }
}

impl Who {
    /// The agents that it stands for, or one `None` for the world.
    pub(super) fn holders(self, roster: &Roster) -> Result<Vec<Option<AgentId>>> {
        let all = |belongs: &dyn Fn(&Slot) -> bool| {
            roster.agents().filter(|(_, slot)| belongs(slot)).map(|(agent, _)| Some(agent)).collect()
        };
        match self {
            Self::World => Ok(vec![None]),
            Self::Agent(agent) => roster.slot(agent).map(|_| vec![Some(agent)]),
            Self::Class(class) => roster.schema().class(class).map(|_| all(&|slot| slot.class == class)),
            Self::Side(side) => Ok(all(&|slot| slot.side == side)),
        }
    }
}
