//! Trying one SAP that has tests or a manner: whether it applies, whom it aims at, and its order.

use super::ground::{ARRIVAL, Ground};
use super::{Action, Aim, Keep, Manner, Prefer, Test};
use crate::world::{ActionId, AgentId, Claim, Commitment, Order, Perception, Selector, Side, Subject, Targeting};

/// A SAP as one agent tries it in one frame.
pub(super) struct Attempt<'a> {
    pub perception: &'a Perception<'a>,
    pub action: &'a Action,
    pub tests: &'a [Test],
    pub manner: &'a Manner,
    /// See [`Claim::task`].
    pub task: u32,
}

/// What comes of a SAP that fires.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    /// `None` if it waits.
    pub order: Option<Order>,
    pub target: Option<AgentId>,
}

/// Why a SAP does not fire.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Obstacle {
    /// The test at this index does not hold.
    Test(usize),
    /// Enough others are doing it.
    Taken,
    /// The host says that its kind is illegal.
    Illegal,
    /// Nobody fits its aim and its tests.
    Nobody,
    /// Its target is out of range or blocked, or its place is reached or does not exist.
    Aim,
}

/// How good a candidate is. The fields count in order, and the lowest is best.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Standing {
    is_blocked: bool,
    full_shares: usize,
    preference: f32,
    rank: f32,
}

impl Attempt<'_> {
    pub fn start(&self) -> Result<Outcome, Obstacle> {
        let fails = |test: &Test| !test.needs_candidate() && !test.holds(self.perception);
        match self.tests.iter().position(fails) {
            Some(index) => Err(Obstacle::Test(index)),
            None => self.carry_out(None),
        }
    }

    /// Goes on with a commitment that still [lasts](Self::lasts).
    pub fn resume(&self, commitment: Commitment) -> Result<Outcome, Obstacle> {
        self.carry_out(commitment.target.filter(|_| matches!(self.manner.keep, Some(Keep::UntilDone))))
    }

    pub fn lasts(&self, commitment: Commitment) -> bool {
        match &self.manner.keep {
            None => false,
            Some(Keep::For(seconds)) => {
                self.perception.seconds_since(commitment.since).is_some_and(|past| past < *seconds)
            }
            Some(Keep::Until(test)) => !test.holds(&Perception { candidate: commitment.target, ..*self.perception }),
            Some(Keep::UntilDone) => !self.is_done(commitment.target),
        }
    }

    /// The target of a move whose only obstacle is that the agent is there already.
    pub fn reached_target(&self) -> Option<AgentId> {
        let kind = self.action.kind.filter(|&kind| self.perception.roster.schema.is_move(kind))?;
        let Subject::Select(selector) = self.action.aim.subject()? else { return None };
        matches!(self.start(), Err(Obstacle::Aim)).then(|| self.best_member(kind, &selector).ok())?
    }

    fn is_done(&self, target: Option<AgentId>) -> bool {
        let perception = self.perception;
        let Some(kind) = self.action.kind else { return true };
        let targeting = perception.targeting(kind);
        let has_left_group = |target| match self.action.aim.subject() {
            Some(Subject::Select(selector)) => {
                // A target that runs out of the selector's reach is followed.
                !perception.is_member(&Selector { within: None, ..selector }, target)
            }
            _ => false,
        };
        if target.is_some_and(|target| !self.suits(targeting, target) || has_left_group(target)) {
            return true;
        }
        let Targeting::Move { stride } = targeting else { return false };
        // Bodies keep each other apart, but a thing or a spot can be stood on.
        let meets_body = matches!(self.action.aim, Aim::Toward(_))
            && target.is_some_and(|target| perception.side(target) != Side::Neutral);
        let left = || {
            let order = perception.aim(kind, &self.action.aim, target, true)?;
            let end = if meets_body { perception.position(target?)? } else { order.point };
            Some(Ground::of(perception.roster)?.distance(perception.position(perception.me)?, end))
        };
        left().is_none_or(|left| left <= if meets_body { stride } else { ARRIVAL * stride })
    }

    fn carry_out(&self, fixed_target: Option<AgentId>) -> Result<Outcome, Obstacle> {
        if self.manner.only.is_some_and(|most| self.claims(|claim| claim.task == self.task) >= most.into()) {
            return Err(Obstacle::Taken);
        }
        let Some(kind) = self.action.kind else { return Ok(Outcome { order: None, target: None }) };
        if !self.perception.is_legal(kind) {
            return Err(Obstacle::Illegal);
        }
        let suits = |&target: &AgentId| self.suits(self.perception.targeting(kind), target);
        let target = match self.action.aim.subject() {
            None => None,
            Some(_) if fixed_target.is_some() => fixed_target,
            Some(Subject::Select(selector)) => Some(self.best_member(kind, &selector)?),
            Some(subject) => Some(self.perception.resolve(subject).filter(suits).ok_or(Obstacle::Nobody)?),
        };
        let order = self.order(kind, target).ok_or(Obstacle::Aim)?;
        Ok(Outcome { order: Some(order), target })
    }

    /// Whether an agent may be the target, wherever it stands.
    fn suits(&self, targeting: Targeting, target: AgentId) -> bool {
        let perception = Perception { candidate: Some(target), ..*self.perception };
        perception.may_be_target(targeting, &self.action.aim, target)
            && self.tests.iter().all(|test| !test.needs_candidate() || test.holds(&perception))
    }

    fn best_member(&self, kind: ActionId, selector: &Selector) -> Result<AgentId, Obstacle> {
        let perception = self.perception;
        let targeting = perception.targeting(kind);
        // One who stands on the best spot must not leave it for the second best.
        let is_move = matches!(targeting, Targeting::Move { .. });
        if self.manner.share.is_none() && self.manner.prefer.is_none() {
            return self.first_by_rank(kind, selector, is_move);
        }
        let mut best = Err(Obstacle::Nobody);
        let mut best_standing = None;
        for member in perception.members(selector).filter(|&member| self.suits(targeting, member)) {
            let Some(rank) = perception.selector_key(selector, member) else { continue };
            let mut standing = Standing {
                is_blocked: !is_move && perception.state.is_blocked(perception.me, member),
                full_shares: 0,
                preference: self.preference(member).unwrap_or(f32::INFINITY),
                rank,
            };
            let is_beaten = |standing| best_standing.is_some_and(|best| best <= standing);
            // Counting claims takes a scan, which is spared for one who loses without any.
            if let Some(share) = self.manner.share.filter(|_| !is_beaten(standing)) {
                let claims = self.claims(|claim| claim.kind == Some(kind) && claim.target == Some(member));
                standing.full_shares = claims / usize::from(share);
            }
            if is_beaten(standing) {
                continue;
            }
            if is_move || self.order(kind, Some(member)).is_some() {
                best = Ok(member);
                best_standing = Some(standing);
            } else {
                best = best.or(Err(Obstacle::Aim));
            }
        }
        best
    }

    /// The best member where nothing is shared or preferred, which the selector can find by itself.
    fn first_by_rank(&self, kind: ActionId, selector: &Selector, is_move: bool) -> Result<AgentId, Obstacle> {
        let perception = self.perception;
        let targeting = perception.targeting(kind);
        let select = |selector: &Selector, accepted: &dyn Fn(AgentId) -> bool| {
            perception.select(selector, |member| self.suits(targeting, member) && accepted(member))
        };
        if is_move {
            return select(selector, &|_| true).ok_or(Obstacle::Nobody);
        }
        let in_range = match (targeting, self.action.aim) {
            (Targeting::Agent { range, .. } | Targeting::Point { range }, Aim::On(_)) if !self.manner.approach => {
                selector.in_range(range)
            }
            _ => *selector,
        };
        let first_of = |are_blocked: bool| {
            select(&in_range, &|member| {
                perception.state.is_blocked(perception.me, member) == are_blocked
                    && self.order(kind, Some(member)).is_some()
            })
        };
        let may_be_blocked = self.manner.approach || !matches!(self.action.aim, Aim::On(_));
        let first = first_of(false).or_else(|| may_be_blocked.then(|| first_of(true))?);
        first.ok_or_else(|| if select(selector, &|_| true).is_some() { Obstacle::Aim } else { Obstacle::Nobody })
    }

    fn preference(&self, member: AgentId) -> Option<f32> {
        let perception = Perception { candidate: Some(member), ..*self.perception };
        match self.manner.prefer.as_ref()? {
            Prefer::Least(measure) => perception.measure(measure),
            Prefer::Most(measure) => perception.measure(measure).map(|number| -number),
        }
    }

    fn order(&self, kind: ActionId, target: Option<AgentId>) -> Option<Order> {
        let walk = || self.manner.approach.then(|| self.perception.approach(&self.action.aim, target))?;
        self.perception.aim(kind, &self.action.aim, target, true).or_else(walk)
    }

    /// How many of the others have such a claim.
    fn claims(&self, matches: impl Fn(&Claim) -> bool) -> usize {
        let intents = self.perception.history.map_or(&[][..], |history| &history.intents);
        let others = intents.iter().enumerate().filter(|&(agent, _)| agent != self.perception.me.index());
        others.filter(|(_, intent)| intent.claim.as_ref().is_some_and(&matches)).count()
    }
}
