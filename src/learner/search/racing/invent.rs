//! New actions and tests, made to fit a decision that a candidate really faced. Every length and
//! threshold comes from the fight, so the declared bounds of a game do not matter.

use super::numbers::{rounded, rounded_length};
use crate::learner::evaluate::Moment;
use crate::learner::gene::{Gene, MOST_TESTS, Tests};
use crate::learner::setup::Setup;
use crate::learner::vocabulary::Vocabulary;
use crate::limits;
use crate::portable::Dice;
use crate::sap::{Action, Aim, Keep, Manner, Place, Test};
use crate::view::Fact;
use crate::world::{
    ActionId, Among, FeatureKind, History, Measure, Perception, Point, Rank, Selector, Subject, Targeting,
};

/// Attempts at a test that holds at one decision and not at another.
const TRIES: usize = 12;

pub(super) struct Inventor<'a> {
    pub setup: &'a Setup,
    pub dice: &'a mut Dice,
    /// Room to recall a moment in.
    pub history: &'a mut History,
    pub group: usize,
    /// The decision to fit.
    pub moment: &'a Moment,
    /// All the group's sampled decisions.
    pub moments: &'a [Moment],
}

impl<'a> Inventor<'a> {
    /// A SAP of this action kind whose tests hold at the moment.
    pub fn sap(&mut self, kind: Option<ActionId>) -> Option<Gene> {
        if kind.is_some_and(|kind| !self.perception().is_legal(kind)) {
            return None;
        }
        let mut gene = self.action(kind)?;
        let count =
            if self.setup.options.partial_situations { [0, 0, 1, 1, 1][self.dice.below(5)] } else { MOST_TESTS };
        for _ in gene.tests.len()..count {
            self.add_test(&mut gene);
        }
        // One who idles may only lack something to fall back on.
        let is_fallback = self.moment.order.is_none() && self.dice.chance(0.4);
        if is_fallback {
            gene.tests = Tests::NONE;
        }
        gene.manner.in_order = gene.tests.is_empty() && !is_fallback;
        (kind.is_some() || !gene.tests.is_empty()).then_some(gene)
    }

    /// A SAP of this action kind whose one test holds at the moment, and seldom in the `usual` decisions of a won
    /// game. It answers whatever went wrong, and leaves alone the games in which that does not happen.
    pub fn remedy(&mut self, kind: Option<ActionId>, usual: &'a [Moment]) -> Option<Gene> {
        if kind.is_some_and(|kind| !self.perception().is_legal(kind)) {
            return None;
        }
        let mut gene = Gene { tests: Tests::NONE, ..self.action(kind)? };
        let aimed_at = gene.action.aim.subject().filter(|&subject| subject != Subject::Me);
        let lost = std::mem::replace(&mut self.moments, usual);
        for _ in 0..TRIES {
            let Some(test) = self.test(&gene) else { continue };
            let mut share = |moments: &[Moment]| {
                let holds = |moment: &&Moment| {
                    self.read(moment, test.measure, aimed_at).is_some_and(|value| test.range.contains(value))
                };
                moments.iter().filter(holds).count() as f32 / moments.len() as f32
            };
            if share(lost) > 2.0 * share(usual) + 0.05 {
                gene.tests.push(test);
                gene.manner.in_order = false;
                return Some(gene);
            }
        }
        None
    }

    /// The SAP with a test more, a test less, or another in place of one.
    pub fn retest(&mut self, mut gene: Gene) -> Option<Gene> {
        let removes = gene.tests.len() == MOST_TESTS || (!gene.tests.is_empty() && self.dice.chance(0.5));
        if removes {
            gene.tests.remove(self.dice.below(gene.tests.len()));
        }
        if !removes || self.dice.chance(0.6) {
            self.add_test(&mut gene)?;
        }
        gene.manner.in_order = gene.tests.is_empty();
        Some(gene)
    }

    /// The SAP with another action under the same tests.
    pub fn reaim(&mut self, old: Gene) -> Option<Gene> {
        let keeps_kind = self.dice.chance(0.65) && self.setup.groups[self.group].menu.offers(old.action.kind);
        let kind = if keeps_kind { old.action.kind } else { self.vocabulary().draw_kind(self.dice) };
        let mut gene = Gene { tests: old.tests, ..self.action(kind)? };
        gene.manner.in_order = old.manner.in_order;
        let lacks_candidate = gene.action.aim.subject().is_none() && gene.tests.iter().any(Test::needs_candidate);
        (!lacks_candidate).then_some(gene)
    }

    fn vocabulary(&self) -> &'a Vocabulary {
        &self.setup.groups[self.group].vocabulary
    }

    pub(super) fn perception(&self) -> Perception<'a> {
        self.moment.perception(self.setup)
    }

    /// An action of the vocabulary's, or a variant of a hint, which may bring its tests along.
    fn action(&mut self, kind: Option<ActionId>) -> Option<Gene> {
        let hinted = self.vocabulary().hinted.iter().filter(|gene| gene.action.kind == kind);
        if let Some(&hint) = self.dice.pick(hinted).filter(|_| self.dice.chance(0.3)) {
            let gene = Gene { tests: if self.dice.chance(0.5) { hint.tests } else { Tests::NONE }, ..hint };
            return Some(if self.dice.chance(0.5) { self.tune(gene).unwrap_or(gene) } else { gene });
        }
        let Some(kind) = kind else { return Some(Gene::plain(self.group, Action::WAIT)) };
        let schema = self.setup.roster().schema();
        let mut manner = Manner::default();
        let targeting = schema.actions()[kind.index()].targeting;
        let aim = match targeting {
            Targeting::None => Aim::None,
            Targeting::Agent { among, .. } => Aim::On(self.subject(among)?),
            Targeting::Point { .. } => match self.dice.below(5) {
                0 | 1 => Aim::On(self.subject(Among::Enemies)?),
                2 if self.setup.options.selectors => Aim::Place(Place::Middle(Selector::any(Among::Enemies))),
                _ => Aim::Point(self.point(kind)?),
            },
            Targeting::Move { .. } => self.destination(kind)?,
        };
        match targeting {
            Targeting::Agent { .. } | Targeting::Point { .. } => {
                manner.approach = self.vocabulary().can_walk && self.dice.chance(0.4);
            }
            Targeting::Move { .. } if self.dice.chance(0.12) => {
                let steps = self.dice.between(2.0, 2.0 + self.setup.options.max_steps as f32 / 16.0);
                manner.keep = rounded_length(steps * schema.step_seconds()).map(Keep::For);
            }
            _ => {}
        }
        Some(Gene { manner, ..Gene::plain(self.group, Action::new(kind, aim)) })
    }

    /// One of a group, or for a selector now and then only one who is near.
    fn subject(&mut self, among: Among) -> Option<Subject> {
        let subject = self.vocabulary().draw_subject(among, self.dice)?;
        match subject {
            Subject::Select(selector) if selector.rank != Rank::Nearest && self.dice.chance(0.35) => {
                let reach = self.length_like(Selector { rank: Rank::Nearest, ..selector }.into(), 1.0, 2.0);
                Some(reach.map_or(selector, |reach| selector.within(reach)).into())
            }
            _ => Some(subject),
        }
    }

    fn destination(&mut self, kind: ActionId) -> Option<Aim> {
        let among = [Among::Enemies, Among::Enemies, Among::Allies, Among::Neutrals][self.dice.below(4)];
        if self.dice.chance(0.27) {
            return self.point(kind).map(Aim::Point);
        }
        let subject = self.subject(among)?;
        Some(match (self.dice.below(10), subject) {
            (0..3, _) => Aim::Toward(subject),
            (3..6, _) if among == Among::Neutrals && self.dice.chance(0.5) => Aim::Toward(subject),
            (3..6, _) => Aim::Away(subject),
            (6, Subject::Select(group)) if among != Among::Allies => {
                let group = Selector { rank: Rank::Any, within: None, ..group };
                Aim::Place(Place::OutOf(group, self.length_like(subject, 1.0, 2.0)?))
            }
            (6, Subject::Select(_)) => Aim::Place(Place::Middle(Selector::any(among))),
            (7, _) if among != Among::Enemies && self.setup.options.selectors => {
                let side = if self.dice.chance(0.7) { -1.0 } else { 1.0 };
                let distance = side * self.length_like(Subject::NEAREST_ENEMY, 0.1, 0.7)?;
                Aim::Place(Place::Line { from: subject, toward: Subject::NEAREST_ENEMY, distance })
            }
            _ => {
                let distance = self.length_like(subject, 0.3, 1.8)?;
                Aim::Place(Place::Line { from: subject, toward: Subject::Me, distance })
            }
        })
    }

    /// The present distance to a subject, times a number from `least` to `most`.
    fn length_like(&mut self, subject: Subject, least: f32, most: f32) -> Option<f32> {
        let distance = self.perception().measure(&Measure::distance_to(subject))?;
        rounded_length(distance * self.dice.between(least, most))
    }

    /// Where the player aimed this kind, or somewhere near the agent.
    fn point(&mut self, kind: ActionId) -> Option<Point> {
        let seen = self.vocabulary().points.iter().filter(|(aimed, _)| *aimed == kind);
        match self.dice.pick(seen).filter(|_| self.dice.chance(0.4)) {
            Some(&(_, point)) => self.point_near(point, 0.15),
            None => self.point_near(self.perception().position(self.moment.agent)?, 1.0),
        }
    }

    /// A point on the ground, within a share of the fight's size of another.
    pub(super) fn point_near(&mut self, centre: Point, share: f32) -> Option<Point> {
        let perception = self.perception();
        let schema = self.setup.roster().schema();
        let (min, max) = schema.features()[schema.position()?.index()].kind.bounds();
        let other = self.dice.pick(perception.active(Among::Others))?;
        let size = perception.squared_distance(other)?.sqrt();
        Some(std::array::from_fn(|axis| {
            let shift = if schema.up_axis() == Some(axis) { 0.0 } else { self.dice.between(-share, share) * size };
            rounded(centre[axis] + shift, size / 10.0).clamp(min[axis], max[axis])
        }))
    }

    fn add_test(&mut self, gene: &mut Gene) -> Option<()> {
        let test = (0..TRIES).find_map(|_| self.test(gene))?;
        gene.tests.push(test);
        Some(())
    }

    /// A test that holds at the moment, and fails at another.
    fn test(&mut self, gene: &Gene) -> Option<Test> {
        let aimed_at = gene.action.aim.subject().filter(|&subject| subject != Subject::Me);
        let mut measure = self.vocabulary().draw_measure(aimed_at.is_some(), self.dice)?;
        if let Measure::Count(Subject::Select(group)) = measure
            && group.within.is_none()
            && self.dice.chance(0.5)
        {
            measure = Measure::Count(group.within(self.length_like(Subject::NEAREST_ENEMY, 1.0, 2.5)?).into());
        }
        let now = self.read(self.moment, measure, aimed_at)?;
        let other = self.read_elsewhere(measure, aimed_at);
        if other == Some(now) || gene.tests.iter().any(|test| test.measure == measure) {
            return None;
        }
        if let Some(kind) = self.discrete_kind(measure) {
            let is_known = match (measure, kind) {
                (Measure::World(id) | Measure::Feature(_, id), FeatureKind::Category(_)) => {
                    self.setup.known.knows(Fact::Value(id, now as u8))
                }
                _ => true,
            };
            return (is_known && kind.allows(0, now)).then(|| measure.is(now));
        }
        let other = other?;
        let resolution = ((other - now).abs() / 4.0).max(now.abs() / 30.0);
        let is_whole = now.fract() == 0.0 && other.fract() == 0.0;
        let resolution = if is_whole { resolution.max(1.0) } else { resolution };
        let threshold = rounded(now + (other - now) * self.dice.between(0.05, 0.7), resolution);
        let test = if other > now { measure.at_most(threshold) } else { measure.at_least(threshold) };
        let separates = test.range.contains(now) && !test.range.contains(other);
        (separates && threshold.abs() <= limits::MAGNITUDE).then_some(test)
    }

    pub(super) fn discrete_kind(&self, measure: Measure) -> Option<&'a FeatureKind> {
        match measure {
            Measure::World(id) | Measure::Feature(_, id) => {
                Some(&self.setup.roster().schema().features()[id.index()].kind).filter(|kind| kind.is_discrete())
            }
            Measure::Same(..) => Some(&FeatureKind::Flag),
            _ => None,
        }
    }

    /// A measure at any of the sampled decisions.
    pub(super) fn read_elsewhere(&mut self, measure: Measure, aimed_at: Option<Subject>) -> Option<f32> {
        let moment = self.moments.get(self.dice.below(self.moments.len()))?;
        self.read(moment, measure, aimed_at)
    }

    fn read(&mut self, moment: &Moment, measure: Measure, aimed_at: Option<Subject>) -> Option<f32> {
        let perception = moment.recall(self.setup, self.history);
        let candidate = aimed_at.and_then(|subject| perception.resolve(subject));
        Perception { candidate, ..perception }.measure(&measure)
    }
}
