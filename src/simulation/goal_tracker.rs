//! How near a fight comes to a goal, frame by frame.

use std::ops::Range;

use super::waves::Waves;
use super::{Condition, Goal, Who};
use crate::error::{Result, check_room, ensure, error};
use crate::limits;
use crate::view::View;
use crate::world::{AgentId, Controller, FeatureKind, FrameData, Roster, Side, Status, UNSEEN, Value};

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
    /// Whether it has been missing from its side, or from the fight before it appeared.
    is_newcomer: bool,
    /// Whether it is on another side than the clause's now.
    is_elsewhere: bool,
    expectation: Expectation,
}

/// What the view says of an agent before a rollout.
#[derive(Clone, Copy, Debug, Default)]
struct Expectation {
    /// It can appear, and a victory over its group should wait for it.
    may_come: bool,
    /// It came with a later wave, so that until it appears the goal is that much farther off.
    comes_after_pause: bool,
    /// It came late to a fight that the rollout joins in the middle.
    is_newcomer: bool,
}

/// One condition, with a check for each agent that it is about.
#[derive(Clone, Debug)]
pub(crate) struct Clause {
    condition: Condition,
    pub checks: Vec<Check>,
    range: ValueRange,
    /// The side that it is about, if it is about one.
    side: Option<Side>,
    /// Set if that side's members can change.
    changing_roster: Option<Roster>,
    /// What the view says of a group that must be dead.
    waves: Option<Waves>,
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
        check_room(Self::most_bytes(goal, roster), "the goal")?;
        let clause = |(index, &condition)| {
            Clause::new(condition, roster).map_err(|error| error.at(format_args!("condition {index} of the goal")))
        };
        Ok(Self { clauses: goal.conditions.iter().enumerate().map(clause).collect::<Result<_>>()? })
    }

    pub fn check_condition(condition: Condition, roster: &Roster) -> Result<()> {
        Clause::new(condition, roster).map(drop)
    }

    pub fn most_bytes(goal: &Goal, roster: &Roster) -> u64 {
        let bytes = |condition: &Condition| {
            let holders = if let Who::Side(_) | Who::Class(_) = condition.who() { roster.slots().len() } else { 2 };
            (2 * (size_of::<Clause>() + holders * size_of::<Check>())) as u64
        };
        goal.conditions.iter().map(bytes).sum()
    }

    /// Whether a condition is about these numbers of a frame, which the player therefore knows of.
    pub fn asks_about(&self, cell: &Range<usize>) -> bool {
        let of_features = self
            .clauses
            .iter()
            .filter(|clause| matches!(clause.condition, Condition::Between(..) | Condition::Near(..)));
        of_features.flat_map(|clause| &clause.checks).any(|check| check.cell == *cell)
    }

    /// Takes in what the view says of those who come late.
    pub fn expect(&mut self, view: &View, is_mid_fight: bool) {
        // The view is read once for each group, however many conditions are about it.
        let mut known: Vec<(Vec<AgentId>, Waves)> = Vec::new();
        for clause in &mut self.clauses {
            let wants_group_dead = matches!(clause.condition, Condition::Dead(Who::Side(_) | Who::Class(_)));
            if !wants_group_dead && clause.side.is_none() {
                continue;
            }
            let slot = |agent: AgentId| &view.roster().slots()[agent.index()];
            let agents = clause.checks.iter().filter_map(|check| check.agent);
            let group: Vec<_> =
                agents.filter(|&agent| clause.side.is_none_or(|side| side == slot(agent).side)).collect();
            let place = known.iter().position(|(earlier, _)| *earlier == group).unwrap_or(known.len());
            if place == known.len() {
                known.push((group.clone(), Waves::of(&group, view)));
            }
            let waves = &known[place].1;
            for check in &mut clause.checks {
                let Some(agent) = check.agent.filter(|agent| group.contains(agent)) else { continue };
                check.expectation = Expectation {
                    may_come: slot(agent).controller != Controller::Model || view.knowledge().knows_agent(agent),
                    comes_after_pause: wants_group_dead && waves.after_pause.contains(&agent),
                    is_newcomer: is_mid_fight && waves.latecomers.contains(&agent),
                };
            }
            clause.waves = wants_group_dead.then(|| waves.clone());
        }
        self.reset();
    }

    /// Whether a goal that has held for `held_steps`, up to the fight's `step`, is won for good. At
    /// the step limit only a pause that was seen counts against it.
    pub fn is_final(&self, step: u32, held_steps: u32, is_at_limit: bool) -> bool {
        self.clauses.iter().all(|clause| {
            let Some(waves) = &clause.waves else { return true };
            let is_awaited = |check: &Check| check.expectation.may_come && !check.appeared;
            // Waves that go on refilling a class's slots may well never end.
            let may_refill = clause.side.is_some() && (waves.refills_slots || !waves.after_pause.is_empty());
            let may_come = may_refill || clause.checks.iter().any(is_awaited);
            let has_waited = held_steps >= waves.lull_steps && (step > waves.last_arrival || is_at_limit);
            !may_come || has_waited || (is_at_limit && waves.after_pause.is_empty())
        })
    }

    pub fn reset(&mut self) {
        for check in self.clauses.iter_mut().flat_map(|clause| &mut clause.checks) {
            check.appeared = false;
            check.is_newcomer = check.expectation.is_newcomer;
            check.is_elsewhere = false;
        }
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

impl Clause {
    fn new(condition: Condition, roster: &Roster) -> Result<Self> {
        let schema = roster.schema();
        let feature = condition.checked_feature(schema)?;
        let mut holders = condition.who().holders(roster)?;
        let side = if let Who::Side(side) = condition.who() { Some(side) } else { None };
        if let Some((side, side_feature)) = side.zip(schema.side_feature()) {
            let has = |agent, feature| roster.value_index(Some(agent), feature).is_some();
            let others = roster.agents().filter(|(_, slot)| slot.side != side).map(|(agent, _)| agent);
            let may_join = |&agent: &AgentId| has(agent, side_feature) && feature.is_none_or(|id| has(agent, id));
            holders.extend(others.filter(may_join).map(Some));
        }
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
            Ok(Check {
                agent,
                cell: start.map_or(0..0, |start| start..start + kind.width()),
                appeared: false,
                is_newcomer: false,
                is_elsewhere: false,
                expectation: Expectation::default(),
            })
        };
        let checks = holders.into_iter().map(check).collect::<Result<_>>()?;
        let scale = if kind.extent() > 0.0 { 1.0 / kind.extent() } else { 1.0 };
        Ok(Self {
            condition,
            checks,
            side,
            changing_roster: side.and(schema.side_feature()).map(|_| roster.clone()),
            waves: None,
            range: ValueRange { floor: kind.bounds().0[0], scale, discrete: kind.is_discrete() },
        })
    }

    /// The mean over those who have appeared, and those of a later wave.
    #[inline(always)]
    fn assess_all(&mut self, condition: Condition, state: &FrameData) -> GoalProgress {
        if self.changing_roster.is_some() {
            self.follow_sides(state);
        }
        let mut all = GoalProgress { met: true, nearness: 0.0, margin: 1.0 };
        let mut count = 0_u16;
        let mut to_come = 0_u16;
        for check in &mut self.checks {
            if let Some(part) = check.assess(condition, self.range, state) {
                all.join(part);
                count += 1;
            } else {
                to_come += u16::from(check.expectation.comes_after_pause);
            }
        }
        GoalProgress { met: all.met && count > 0, nearness: all.nearness / f32::from((count + to_come).max(1)), ..all }
    }

    /// One who is hidden or gone stays on the side that it was last seen on.
    #[inline(never)]
    fn follow_sides(&mut self, state: &FrameData) {
        let Some(roster) = &self.changing_roster else { return };
        for check in &mut self.checks {
            let is_news = |&agent: &AgentId| state.status(agent).is_active() || !(check.appeared || check.is_newcomer);
            if let Some(agent) = check.agent.filter(is_news) {
                check.is_elsewhere = Some(roster.0.side(state, agent)) != self.side;
                check.is_newcomer |= check.is_elsewhere && !check.appeared;
            }
        }
    }

    /// Returns `None` for an agent that does not count: it has not appeared, or no longer belongs.
    pub fn assess(&mut self, check: usize, state: &FrameData) -> Option<GoalProgress> {
        self.checks[check].assess(self.condition, self.range, state)
    }
}

impl Check {
    #[inline(always)]
    fn assess(&mut self, condition: Condition, range: ValueRange, state: &FrameData) -> Option<GoalProgress> {
        let status = self.agent.map_or(Status::Ready, |agent| state.status(agent));
        self.appeared |= status != Status::Absent && !self.is_elsewhere;
        if !self.appeared {
            self.is_newcomer = true;
            return None;
        }
        let is_gone = matches!(status, Status::Dead | Status::Absent) || self.is_elsewhere;
        let needs_side_present = !matches!(condition, Condition::Dead(_)) && matches!(condition.who(), Who::Side(_));
        if is_gone && needs_side_present && (self.is_newcomer || self.is_elsewhere) {
            return None;
        }
        let value = || Value::read(&state.values[self.cell.clone()]).seen().filter(|_| status.is_visible());
        let health = || match state.values.get(self.cell.start) {
            Some(&health) if health != UNSEEN && status.is_visible() && !self.cell.is_empty() => {
                ((health - range.floor) * range.scale).clamp(0.0, 1.0)
            }
            _ => 1.0,
        };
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
