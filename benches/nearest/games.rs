//! Points and queries as one agent of a gauntlet game meets them, in the terms of its own similarity.

use std::ops::Range;

use gauntlet::kit::Family;
use gauntlet::{AnyGame, Party};
use huddle::nearest::{Metric, Part};
use huddle::{
    Action, AgentId, Aim, Controller, Decision, FeatureKind, Frame, Measure, Order, Pilot, Roster, Sap, Side,
    Situation, Status, Strategy, Targeting, Term,
};

use super::case::{Case, first_sight};

const POINT_FIGHTS: Range<u64> = 0..10_000;
const QUERY_FIGHTS: Range<u64> = 1_000_000..1_010_000;
const QUERIES: usize = 8192;
/// A party's SAPs are taken from decisions this far apart.
const SAP_SPACING: usize = 61;

/// The decisions of the first party member with `rows` SAPs, each a moment of another fight and what
/// the player did then. Panics unless a pilot fires the nearest legal row on every query.
pub fn party(game: &str, rows: usize) -> Case {
    let witness = Witness::new(game, Side::Party);
    let mut strategy = Strategy::new(&witness.roster);
    let empty = strategy.clone();
    for (decision, order) in witness.decisions(&empty, POINT_FIGHTS).step_by(SAP_SPACING).take(rows) {
        let mut sap = Sap::new(witness.roster.slots()[witness.agent.index()].class, witness.action(order));
        sap.situation = decision.situation;
        strategy.push(sap).expect("the game took this action");
    }
    let mut case = witness.empty_case();
    case.is_party = true;
    case.points = strategy.saps().iter().flat_map(|sap| witness.point(&sap.situation)).collect();
    case.tags = (0..rows as u8).collect();
    let decisions = witness.decisions(&strategy, QUERY_FIGHTS);
    for (fired, decision) in decisions.filter_map(|(it, _)| Some((it.fired.as_ref()?.sap, it))).take(QUERIES) {
        let query = witness.point(&decision.situation);
        let mask = decision.passed_over.iter().fold(u64::MAX, |mask, illegal| mask & !(1 << illegal.sap));
        let distance = |row: usize| case.metric.distance(&query, case.point(row));
        let least = (0..rows).filter(|row| mask >> row & 1 == 1).map(distance).fold(f32::INFINITY, f32::min);
        assert!((distance(fired) - least).abs() < 1e-4, "{game}: the pilot's SAP is not the case's nearest");
        case.queries.extend(query);
        case.masks.push(mask);
    }
    case
}

/// The first enemy's situations, as the paper's opponent model keeps them and is asked about them.
pub fn enemy(game: &str, rows: usize) -> Case {
    let witness = Witness::new(game, Side::Enemy);
    let empty = Strategy::new(&witness.roster);
    let points = |seeds| witness.decisions(&empty, seeds).map(|(decision, _)| witness.point(&decision.situation));
    let mut is_new = first_sight();
    let mut case = witness.empty_case();
    case.points = points(POINT_FIGHTS).filter(|point| is_new(point)).take(rows).flatten().collect();
    case.tags = vec![0; rows];
    case.queries = points(QUERY_FIGHTS).take(QUERIES).flatten().collect();
    case.masks = vec![u64::MAX; QUERIES];
    case
}

/// One agent, followed through real fights against one brain.
struct Witness {
    game: Box<dyn AnyGame>,
    /// The enemies follow a strategy here, since a pilot explains no other agent.
    roster: Roster,
    agent: AgentId,
}

impl Witness {
    fn new(name: &str, side: Side) -> Witness {
        let game = gauntlet::games::all().into_iter().find(|entry| entry.name == name).expect("a game's name").game;
        let enemies = if side == Side::Enemy { Controller::Strategy } else { Controller::Model };
        let roster = game.roster(enemies).expect("the game has a roster");
        let first = roster.agents().find(|(_, slot)| slot.side == side && slot.controller == Controller::Strategy);
        let agent = first.expect("the side has an agent").0;
        Witness { game, roster, agent }
    }

    /// What the strategy decides whenever the agent is ready, and what the agent really began then.
    /// The good player has one fight in four, and the clumsy one the rest.
    fn decisions(&self, strategy: &Strategy, seeds: Range<u64>) -> impl Iterator<Item = (Decision, Option<Order>)> {
        seeds.flat_map(move |seed| {
            let mut pilot = Pilot::new(strategy);
            let mut decisions = Vec::new();
            let mut pending = None;
            let mut watch = |frame: &Frame| {
                decisions.extend(pending.take().map(|decision| (decision, frame.began(self.agent))));
                pilot.decide(frame)?;
                if frame.status(self.agent) == Status::Ready {
                    pending = Some(pilot.explain(frame, self.agent)?);
                }
                Ok(())
            };
            let party = if seed % 4 == 1 { Party::Script } else { Party::Clumsy };
            self.game.watch(&self.roster, party, Family::Tuning.brain(0), seed, &mut watch).expect("the game plays");
            decisions
        })
    }

    fn action(&self, order: Option<Order>) -> Action {
        let Some(Order { action, target, point, .. }) = order else { return Action::WAIT };
        match (self.roster.schema().actions()[action.index()].targeting, target) {
            (Targeting::None, _) => Action::new(action, Aim::None),
            (Targeting::Agent { .. }, Some(target)) => Action::on(action, target),
            _ => Action::at(action, point),
        }
    }

    fn terms(&self) -> impl Iterator<Item = &Term> {
        let similarity = self.roster.similarity(self.agent).expect("the agent is the roster's");
        similarity.terms().iter().filter(|term| term.weight > 0.0)
    }

    /// A term's least value, its default span and its number of axes.
    fn range(&self, term: &Term) -> ([f32; 3], f32, usize) {
        let schema = self.roster.schema();
        let (feature, is_distance) = match term.measure {
            Measure::World(feature) | Measure::Feature(_, feature) => (feature, false),
            Measure::Distance(..) => (schema.position().expect("a distance needs positions"), true),
            other => panic!("no case has a term like {other:?}"),
        };
        let kind = &schema.features()[feature.index()].kind;
        let (low, high) = kind.bounds();
        let longest = (0..kind.width()).map(|axis| high[axis] - low[axis]).fold(0.0, f32::max);
        match kind {
            _ if is_distance => ([0.0; 3], longest, 1),
            FeatureKind::Category(_) | FeatureKind::Flag => (low, 0.5, 1),
            _ => (low, longest, kind.width()),
        }
    }

    /// Coordinates whose capped differences add up as [`huddle::Similarity`] says.
    fn point(&self, situation: &Situation) -> Vec<f32> {
        let coordinates = |term: &Term| {
            let Term { weight, span, measure, .. } = *term;
            let value = situation.get(measure).expect("a decision reads every term");
            let (low, whole, width) = self.range(term);
            (0..width).map(move |axis| match value.is_seen() {
                true => weight + (value.point()[axis] - low[axis]) * (weight / span.unwrap_or(whole)),
                false => -weight,
            })
        };
        self.terms().flat_map(coordinates).collect()
    }

    fn empty_case(&self) -> Case {
        let parts = self.terms().flat_map(|term| vec![Part { width: 1, cap: term.weight }; self.range(term).2]);
        Case {
            metric: Metric::new(parts.collect()).expect("the parts are valid"),
            points: Vec::new(),
            tags: Vec::new(),
            queries: Vec::new(),
            masks: Vec::new(),
            is_party: false,
            allows_avx512: true,
        }
    }
}
