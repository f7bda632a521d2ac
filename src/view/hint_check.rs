//! What is wrong with the player's hints, as far as can be told without playing.

use std::fmt;

use super::{Fact, Knowledge};
use crate::sap::{Aim, Origin, Sap, Strategy, Test};
use crate::world::{
    AgentId, ClassId, Controller, FeatureId, FeatureKind, Measure, Owner, Range, Rank, Roster, Selector, Subject,
};

/// The kind of a [`HintFault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HintFaultKind {
    /// Nobody follows it, one of its tests can never hold, or it has nobody to aim at.
    NeverFires,
    /// Its action is not for those whom it aims at.
    WrongSide,
    /// It waits, and does not say when.
    NoAction,
    /// Another hint fires whenever it could.
    Shadowed,
    /// It names something that the player has not seen.
    NeverSeen,
}

/// Something wrong with a hint. It displays as one sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HintFault {
    /// The hint's index in the strategy.
    pub sap: usize,
    /// What is wrong.
    pub kind: HintFaultKind,
    /// The sentence. It counts hints from 1.
    pub message: String,
}

impl fmt::Display for HintFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Strategy {
    /// Checks the player's hints before any learning, and with a view's
    /// [knowledge](crate::View::knowledge) also that they name only what has been seen.
    pub fn check_hints(&self, known: Option<&Knowledge>) -> Vec<HintFault> {
        let roster = self.roster();
        let mut faults = Vec::new();
        for (index, sap) in self.saps().iter().enumerate().filter(|(_, sap)| sap.origin == Origin::Player) {
            let followers = roster.controlled_by(Controller::Strategy).filter(|&agent| roster.owns(sap.owner, agent));
            let hint = Hint { roster, sap, followers: followers.collect() };
            let mut report = |kind, words: Option<String>| {
                let message = words.map(|words| format!("Hint {} {words}.", index + 1));
                faults.extend(message.map(|message| HintFault { sap: index, kind, message }));
            };
            let wrong_side = sap.action.check_side(roster).err();
            report(HintFaultKind::WrongSide, wrong_side.map(|cause| format!("aims at the wrong side: {cause}")));
            report(HintFaultKind::NeverFires, hint.why_never().map(|cause| format!("can never fire: {cause}")));
            let only_waits = sap.action.kind.is_none() && sap.measures().next().is_none();
            report(HintFaultKind::NoAction, only_waits.then(|| "has no action: it only ever waits".to_owned()));
            let winner = hint.winner(self, index);
            report(
                HintFaultKind::Shadowed,
                winner.map(|winner| format!("never gets its turn: hint {} always wins", winner + 1)),
            );
            let unseen = known.and_then(|known| hint.never_seen(known));
            report(HintFaultKind::NeverSeen, unseen.map(|what| format!("names {what}, which has never been seen")));
        }
        faults
    }
}

struct Hint<'a> {
    roster: &'a Roster,
    sap: &'a Sap,
    followers: Vec<AgentId>,
}

impl Hint<'_> {
    fn why_never(&self) -> Option<String> {
        let Self { roster, sap, .. } = *self;
        if let (Owner::Class(class), []) = (sap.owner, &self.followers[..]) {
            return Some(format!("no {} follows the strategy in this fight", roster.class_name(class)));
        }
        if let Some(subject) = sap.action.aim.subjects().find(|&subject| self.agents(subject).is_empty()) {
            return Some(format!("nobody in this fight can be {}", subject.words(roster)));
        }
        if matches!(sap.action.aim, Aim::Toward(Subject::Me) | Aim::Away(Subject::Me)) {
            return Some("I cannot move toward or away from myself".to_owned());
        }
        if let Some(test) = sap.tests.iter().find(|test| !self.can_hold(test)) {
            return Some(format!("it can never be that {}", test.words(roster)));
        }
        sap.tests.iter().find_map(|&one| {
            let other = sap.tests.iter().find(|&&other| one.implies(!other))?;
            Some(format!("it cannot be both that {} and that {}", one.words(roster), other.words(roster)))
        })
    }

    fn can_hold(&self, test: &Test) -> bool {
        let Ok(kind) = test.measure.kind(self.roster.schema(), self.roster.slots()) else { return false };
        let (min, max) = kind.bounds();
        let anyone = |subject, has: &dyn Fn(AgentId) -> bool| self.agents(subject).into_iter().any(has);
        let can_be_seen = match test.measure {
            Measure::Count(subject) => {
                let counts = Range::between(0.0, self.agents(subject).len() as f32);
                return if test.negated { !test.range.covers(counts) } else { test.range.overlaps(counts) };
            }
            Measure::Feature(subject, feature) => anyone(subject, &|agent| self.has_feature(agent, feature)),
            Measure::Since(subject, action) => {
                anyone(subject, &|agent| self.roster.schema().bit(self.class(agent), action).is_some())
            }
            measure => measure.subjects().all(|subject| anyone(subject, &|_| true)),
        };
        test.negated || (can_be_seen && test.range.overlaps(Range::between(min[0], max[0])))
    }

    /// Everyone whom a subject could stand for.
    fn agents(&self, subject: Subject) -> Vec<AgentId> {
        let everyone = self.roster.agents().map(|(agent, _)| agent);
        match subject {
            Subject::Me => self.followers.clone(),
            Subject::Agent(agent) => vec![agent],
            Subject::Candidate => self.sap.action.aim.subject().map(|aimed| self.agents(aimed)).unwrap_or_default(),
            Subject::Target | Subject::TargetOf(_) => everyone.collect(),
            Subject::Select(selector) => everyone.filter(|&agent| self.could_select(selector, agent)).collect(),
        }
    }

    fn could_select(&self, selector: Selector, agent: AgentId) -> bool {
        let may_turn = self.roster.schema().side_feature().is_some();
        (may_turn || self.followers.iter().any(|&me| self.roster.0.is_among(me, agent, selector.among)))
            && selector.class.is_none_or(|class| class == self.class(agent))
            && features_of(selector).all(|feature| self.has_feature(agent, feature))
    }

    /// A hint that fires for the first follower whenever this one could, if every follower has one.
    fn winner(&self, strategy: &Strategy, index: usize) -> Option<usize> {
        let winners = self.followers.iter().map(|&agent| {
            let mut others = strategy.set_of(agent).filter(|&other| other != index);
            others.find(|&other| always_wins(strategy, other, index))
        });
        winners.collect::<Option<Vec<usize>>>()?.first().copied()
    }

    fn never_seen(&self, known: &Knowledge) -> Option<String> {
        let Self { roster, sap, .. } = *self;
        let classes = |subject| self.agents(subject).into_iter().map(|agent| self.class(agent));
        let unseen_subject = sap.subjects().flat_map(|subject| [subject, subject.base()]).find(|&subject| {
            let agents = self.agents(subject);
            !agents.is_empty() && !agents.iter().any(|&agent| known.knows_agent(agent))
        });
        let unseen_measure = |measure: Measure| {
            let is_known = match measure {
                Measure::World(feature) => known.knows(Fact::Feature(None, feature)),
                Measure::Feature(subject, feature) => {
                    classes(subject).any(|class| known.knows(Fact::Feature(Some(class), feature)))
                }
                Measure::Since(subject, action) => {
                    classes(subject).any(|class| known.knows(Fact::Action(class, action)))
                }
                _ => true,
            };
            (!is_known).then(|| measure.words(roster))
        };
        let unseen_value = |(measure, number): (Measure, f32)| {
            let (Measure::World(feature) | Measure::Feature(_, feature)) = measure else { return None };
            let is_category = matches!(roster.schema().features()[feature.index()].kind, FeatureKind::Category(_));
            (is_category && !known.knows(Fact::Value(feature, number as u8))).then(|| {
                format!("the {} '{}'", roster.feature_name(feature), roster.value_words(measure, number.into()))
            })
        };
        let filters = sap.subjects().filter_map(|subject| match subject {
            Subject::Select(Selector { having: Some((feature, range)), .. }) => {
                Some(Test::new(Measure::of(subject, feature), range))
            }
            _ => None,
        });
        let tests: Vec<Test> = sap.tests.iter().copied().chain(sap.manner.end_test()).chain(filters).collect();
        let facts = sap.situation.readings().iter().filter_map(|&(measure, value)| Some((measure, value.seen()?[0])));
        let ends = tests.iter().flat_map(|test| test.range.ends().map(|end| (test.measure, end)));
        unseen_subject
            .map(|subject| subject.words(roster))
            .or_else(|| sap.measures().chain(tests.iter().map(|test| test.measure)).find_map(unseen_measure))
            .or_else(|| facts.chain(ends).find_map(unseen_value))
    }

    fn class(&self, agent: AgentId) -> ClassId {
        self.roster.slots()[agent.index()].class
    }

    fn has_feature(&self, agent: AgentId, feature: FeatureId) -> bool {
        self.roster.value_index(Some(agent), feature).is_some()
    }
}

fn features_of(selector: Selector) -> impl Iterator<Item = FeatureId> {
    let ranked = if let Rank::Lowest(feature) | Rank::Highest(feature) = selector.rank { Some(feature) } else { None };
    ranked.into_iter().chain(selector.having.map(|(feature, _)| feature))
}

/// Whether the hint at `winner` comes before the one at `loser`, and can fire whenever that can.
fn always_wins(strategy: &Strategy, winner: usize, loser: usize) -> bool {
    let [first, second] = [winner, loser].map(|index| &strategy.saps()[index]);
    let comes_first = match (first.is_ordered(), second.is_ordered()) {
        (true, true) => winner < loser,
        (true, false) => true,
        (false, true) => false,
        (false, false) => winner < loser && first.situation == second.situation && first.guard >= second.guard,
    };
    let same_action = first.action == second.action && first.manner.approach >= second.manner.approach;
    // A host may forbid a kind at any time, so another kind is sure to be legal only if it waits.
    let always_goes = matches!(first.action.aim, Aim::Point(_))
        && first.action.kind == second.action.kind
        && first.action.kind.is_some_and(|kind| strategy.roster().schema().is_move(kind));
    let is_as_legal = first.action.kind.is_none() || same_action || always_goes;
    let is_as_wide = first.tests.iter().all(|&wide| second.tests.iter().any(|narrow| narrow.implies(wide)));
    first.origin == Origin::Player && comes_first && is_as_legal && is_as_wide && first.manner.only.is_none()
}
