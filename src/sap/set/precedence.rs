//! Deciding in a set that has tests, an order or commitments. [`Strategy`](crate::Strategy) states the precedence.

use super::{Choice, Qualifiers, Reason, SapSet};
use crate::sap::attempt::{Attempt, Obstacle, Outcome};
use crate::sap::{Aim, Manner, Origin, Place, Rule};
use crate::world::{Claim, Commitment, Intent, Perception};

/// A commitment that still lasts, with its row.
#[derive(Clone, Copy)]
struct Held<'a> {
    qualifiers: &'a Qualifiers,
    commitment: Commitment,
}

impl SapSet {
    #[inline(never)]
    pub(super) fn choose_by_precedence(
        &self,
        perception: &Perception<'_>,
        rule: Rule,
        admitted: &dyn Fn(usize) -> bool,
    ) -> Option<Choice> {
        let held = self.held(perception).filter(|held| admitted(held.qualifiers.row));
        let resume_if = |is_its_turn: &dyn Fn(usize) -> bool| {
            let Held { qualifiers, commitment } = held.filter(|held| is_its_turn(held.qualifiers.row))?;
            let outcome = self.attempt(perception, qualifiers).resume(commitment).ok()?;
            Some(choice(qualifiers.row, outcome, Reason::Commitment))
        };
        let in_order = |part: &[Qualifiers]| {
            let mut rows = part.iter().filter(|qualifiers| qualifiers.is_ordered).map(|qualifiers| qualifiers.row);
            rows.find_map(|row| {
                resume_if(&|held| held == row)
                    .or_else(|| admitted(row).then(|| self.start(perception, row, Reason::Order))?)
            })
        };
        let competes = |row: usize| !self.is_ordered(row) && admitted(row);
        let first_learned = self.qualifiers.partition_point(|it| self.rows[it.row].origin == Origin::Player);
        let (hints, learned) = self.qualifiers.split_at(first_learned);
        let first_fallback = hints.iter().rposition(|hint| self.has_condition(hint)).map_or(0, |last| last + 1);
        let (conditional, fallbacks) = hints.split_at(first_fallback);
        in_order(conditional)
            .or_else(|| resume_if(&|row| rule.guards && self.rows[row].guard >= 0.0))
            .or_else(|| self.guard(perception, rule, competes))
            .or_else(|| resume_if(&|row| competes(row) && self.rows[row].origin == Origin::Player))
            .or_else(|| in_order(learned))
            .or_else(|| in_order(fallbacks))
            .or_else(|| resume_if(&|row| competes(row) && self.rows[row].origin == Origin::Learned))
            .or_else(|| self.nearest(perception, rule, Reason::Nearest, competes))
    }

    /// Tries a qualified row afresh.
    #[inline(never)]
    pub(super) fn start(&self, perception: &Perception<'_>, row: usize, reason: Reason) -> Option<Choice> {
        let outcome = self.attempt(perception, self.qualifiers_of(row)?).start().ok()?;
        Some(choice(row, outcome, reason))
    }

    /// What the agent is bound to once it has made this choice.
    pub fn intent_after(&self, perception: &Perception<'_>, choice: Option<Choice>) -> Intent {
        let commitment = self.held(perception).map(|held| held.commitment);
        let mut intent = Intent { commitment, claim: self.reached_claim(perception) };
        let Some(Choice { row, reason, target, .. }) = choice else { return intent };
        let Some(Qualifiers { manner, task, .. }) = self.qualifiers_of(row) else { return intent };
        if manner.keep.is_some() {
            let resumed = intent.commitment.filter(|_| reason == Reason::Commitment);
            let now = perception.history.map_or(0, |history| history.step);
            let since = resumed.map_or(now, |commitment| commitment.since);
            intent.commitment = Some(Commitment { sap: self.rows[row].id, target, since });
        }
        if manner.share.or(manner.only).is_some() && intent.claim.is_none() {
            intent.claim = Some(Claim { task: *task, kind: self.rows[row].action.kind, target });
        }
        intent
    }

    /// One who stands at a place that is shared out keeps its claim to it, whatever it does there.
    fn reached_claim(&self, perception: &Perception<'_>) -> Option<Claim> {
        let mut sharing = self.qualifiers.iter().filter(|qualifiers| qualifiers.manner.share.is_some());
        sharing.find_map(|qualifiers| {
            let target = self.attempt(perception, qualifiers).reached_target()?;
            Some(Claim { task: qualifiers.task, kind: self.rows[qualifiers.row].action.kind, target: Some(target) })
        })
    }

    /// Why a row cannot fire now, however near its situation is.
    pub fn obstacle(&self, perception: &Perception<'_>, rule: Rule, row: usize) -> Option<Obstacle> {
        let action = &self.rows[row].action;
        match self.qualifiers_of(row) {
            Some(qualifiers) => self.attempt(perception, qualifiers).start().err(),
            None if self.plain_order(perception, rule, row).is_some() => None,
            None => {
                let attempt = Attempt { perception, action, tests: &[], manner: &Manner::default(), task: 0 };
                Some(attempt.start().err().unwrap_or(Obstacle::Aim))
            }
        }
    }

    /// Whether an ordered row says when it applies.
    fn has_condition(&self, qualifiers: &Qualifiers) -> bool {
        let gets_out = matches!(self.rows[qualifiers.row].action.aim, Aim::Place(Place::OutOf(..)));
        qualifiers.is_ordered && (gets_out || !qualifiers.tests.is_empty())
    }

    fn is_ordered(&self, row: usize) -> bool {
        self.qualifiers_of(row).is_some_and(|qualifiers| qualifiers.is_ordered)
    }

    fn held(&self, perception: &Perception<'_>) -> Option<Held<'_>> {
        let commitment = perception.history?.intents[perception.me.index()].commitment?;
        let qualifiers = self.qualifiers.iter().find(|qualifiers| self.rows[qualifiers.row].id == commitment.sap)?;
        self.attempt(perception, qualifiers).lasts(commitment).then_some(Held { qualifiers, commitment })
    }

    fn attempt<'a>(&'a self, perception: &'a Perception<'a>, qualifiers: &'a Qualifiers) -> Attempt<'a> {
        Attempt {
            perception,
            action: &self.rows[qualifiers.row].action,
            tests: &self.tests[qualifiers.tests.clone()],
            manner: &qualifiers.manner,
            task: qualifiers.task,
        }
    }
}

fn choice(row: usize, outcome: Outcome, reason: Reason) -> Choice {
    Choice { row, order: outcome.order, reason, target: outcome.target }
}
