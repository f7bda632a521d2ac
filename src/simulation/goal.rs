//! What the player wants, and how near a fight comes to it.

use std::ops::Range;

use crate::error::{Result, ensure, error};
use crate::limits;
use crate::world::{
    AgentId, ClassId, FeatureId, FeatureKind, Frame, FrameData, Roster, Schema, Side, Slot, Status, UNSEEN, Value,
};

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
    /// Every agent on a side.
    Side(Side),
}

/// One part of a [`Goal`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Condition {
    /// They are dead, or have left the fight.
    Dead(Who),
    /// They are in the fight, and alive.
    Alive(Who),
    /// A one-number feature lies from a least to a greatest value.
    Between(Who, FeatureId, f32, f32),
    /// A feature lies within a distance of a value; a distance of 0 asks for the very value.
    Near(Who, FeatureId, Value, f32),
}

/// A partial state of the game: it is reached when all its conditions hold in one frame.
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

/// How one frame, or one agent in it, stands against the goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GoalProgress {
    pub met: bool,
    /// From 0 to 1.
    pub nearness: f32,
    /// The lowest health of those who must live, from 0 to 1.
    pub margin: f32,
}

impl GoalProgress {
    /// What [`join`](Self::join) starts from.
    const EMPTY: Self = Self { met: true, nearness: 0.0, margin: 1.0 };

    /// Adds a part. Nearness is summed, for the caller to divide.
    #[inline(always)]
    fn join(&mut self, part: Self) {
        self.met &= part.met;
        self.nearness += part.nearness;
        self.margin = if part.margin < self.margin { part.margin } else { self.margin };
    }
}

/// One condition for one agent, or for the world.
#[derive(Clone, Debug)]
pub(crate) struct Check {
    pub agent: Option<AgentId>,
    /// The numbers that it reads: a feature's, or the agent's health.
    cell: Range<usize>,
    appeared: bool,
}

/// One condition, with a check for each agent that it is about.
#[derive(Clone, Debug)]
pub(crate) struct Clause {
    condition: Condition,
    pub checks: Vec<Check>,
    range: ValueRange,
}

/// The values that a clause reads.
#[derive(Clone, Copy, Debug)]
struct ValueRange {
    floor: f32,
    /// 1 over their extent.
    scale: f32,
    discrete: bool,
}

/// A goal checked against a roster, with one fight's memory of who has appeared.
#[derive(Clone, Debug)]
pub(crate) struct GoalTracker {
    pub clauses: Vec<Clause>,
}

impl GoalTracker {
    pub fn new(goal: &Goal, roster: &Roster) -> Result<Self> {
        ensure!(!goal.conditions.is_empty(), Invalid, "the goal has no condition");
        ensure!(goal.conditions.len() <= limits::TERMS, Limit, "the goal has over {} conditions", limits::TERMS);
        let clause = |(index, &condition)| {
            Clause::new(condition, roster).map_err(|error| error.at(format_args!("condition {index} of the goal")))
        };
        Ok(Self { clauses: goal.conditions.iter().enumerate().map(clause).collect::<Result<_>>()? })
    }

    /// Whether a condition is about these numbers of a frame, which the player therefore knows of.
    pub fn asks_about(&self, cell: &Range<usize>) -> bool {
        let of_features = self
            .clauses
            .iter()
            .filter(|clause| matches!(clause.condition, Condition::Between(..) | Condition::Near(..)));
        of_features.flat_map(|clause| &clause.checks).any(|check| check.cell == *cell)
    }

    pub fn reset(&mut self) {
        self.clauses.iter_mut().flat_map(|clause| &mut clause.checks).for_each(|check| check.appeared = false);
    }

    #[inline]
    pub fn assess(&mut self, state: &FrameData) -> GoalProgress {
        let mut whole = GoalProgress::EMPTY;
        for clause in &mut self.clauses {
            // The common conditions get loops of their own, free of the others' branches.
            let part = match clause.condition {
                Condition::Dead(who) => clause.assess_all(Condition::Dead(who), state),
                Condition::Alive(who) => clause.assess_all(Condition::Alive(who), state),
                condition => clause.assess_all(condition, state),
            };
            whole.join(part);
        }
        whole.nearness /= self.clauses.len() as f32;
        whole
    }
}

impl Condition {
    fn who(self) -> Who {
        let (Self::Dead(who) | Self::Alive(who) | Self::Between(who, ..) | Self::Near(who, ..)) = self;
        who
    }

    /// Checks the condition, and returns the feature that it names.
    fn checked_feature(self, schema: &Schema) -> Result<Option<FeatureId>> {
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
    fn holders(self, roster: &Roster) -> Result<Vec<Option<AgentId>>> {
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

impl Clause {
    fn new(condition: Condition, roster: &Roster) -> Result<Self> {
        let schema = roster.schema();
        let feature = condition.checked_feature(schema)?;
        let holders = condition.who().holders(roster)?;
        ensure!(!holders.is_empty(), Invalid, "the roster has nobody that it is about");
        // Life and death are weighed by health.
        let read = feature.or(schema.health());
        let kind = read.map_or(Ok(&FeatureKind::Flag), |id| schema.feature(id).map(|feature| &feature.kind))?;
        let check = |agent: Option<AgentId>| {
            let start = read.and_then(|id| roster.value_index(agent, id));
            if let (Some(id), None) = (feature, start) {
                let holder = agent.map_or("the world", |agent| roster.agent_name(agent));
                return Err(error!(Invalid, "{holder} has no feature '{}'", roster.feature_name(id)));
            }
            Ok(Check { agent, cell: start.map_or(0..0, |start| start..start + kind.width()), appeared: false })
        };
        let checks = holders.into_iter().map(check).collect::<Result<_>>()?;
        let scale = if kind.extent() > 0.0 { 1.0 / kind.extent() } else { 1.0 };
        Ok(Self {
            condition,
            checks,
            range: ValueRange { floor: kind.bounds().0[0], scale, discrete: kind.is_discrete() },
        })
    }

    /// The mean over those who have appeared.
    #[inline(always)]
    fn assess_all(&mut self, condition: Condition, state: &FrameData) -> GoalProgress {
        let mut all = GoalProgress::EMPTY;
        let mut count = 0_u16;
        for check in &mut self.checks {
            if let Some(part) = check.assess(condition, self.range, state) {
                all.join(part);
                count += 1;
            }
        }
        GoalProgress { met: all.met && count > 0, nearness: all.nearness / f32::from(count.max(1)), ..all }
    }

    /// Returns `None` for an agent that has not appeared.
    pub fn assess(&mut self, check: usize, state: &FrameData) -> Option<GoalProgress> {
        self.checks[check].assess(self.condition, self.range, state)
    }
}

impl Check {
    #[inline(always)]
    fn assess(&mut self, condition: Condition, range: ValueRange, state: &FrameData) -> Option<GoalProgress> {
        let status = self.agent.map_or(Status::Ready, |agent| state.status(agent));
        self.appeared |= status != Status::Absent;
        if !self.appeared {
            return None;
        }
        let value = || Value::read(&state.values[self.cell.clone()]).seen().filter(|_| status.is_visible());
        let health = || match state.values.get(self.cell.start) {
            Some(&health) if health != UNSEEN && status.is_visible() && !self.cell.is_empty() => {
                ((health - range.floor) * range.scale).clamp(0.0, 1.0)
            }
            _ => 1.0,
        };
        let is_gone = matches!(status, Status::Dead | Status::Absent);
        let by_gap = |gap: Option<f32>| {
            let nearness = match gap {
                Some(gap) if gap <= 0.0 => 1.0,
                Some(gap) if !range.discrete => (1.0 - gap * range.scale).max(0.0),
                _ => 0.0,
            };
            GoalProgress { met: gap.is_some_and(|gap| gap <= 0.0), nearness, margin: 1.0 }
        };
        Some(match condition {
            Condition::Dead(_) if is_gone => GoalProgress { met: true, nearness: 1.0, margin: 1.0 },
            Condition::Dead(_) => GoalProgress { met: false, nearness: 1.0 - health(), margin: 1.0 },
            Condition::Alive(_) if is_gone => GoalProgress { met: false, nearness: 0.0, margin: 0.0 },
            // Kept above 0, which stands for a death.
            Condition::Alive(_) => GoalProgress { met: true, nearness: 1.0, margin: health().max(1e-3) },
            Condition::Between(_, _, min, max) => by_gap(value().map(|[number, ..]| (min - number).max(number - max))),
            Condition::Near(_, _, wanted, tolerance) => {
                by_gap(value().map(|point| Value::squared_distance(point, wanted.0).sqrt() - tolerance))
            }
        })
    }
}
