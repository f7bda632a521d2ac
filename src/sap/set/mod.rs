//! One agent's SAP set, laid out for deciding.

mod precedence;

use std::ops::Range;
use std::sync::Arc;

use super::prepared::OwnTerm;
use super::{Action, Manner, Origin, PreparedSap, Rule, Sap, Strategy, Test};
use crate::error::bytes_of;
use crate::nearest::Table;
use crate::world::{AgentId, ClassId, Controller, Encoder, Order, Perception, Roster, Schema, UNSET};

/// A table has whole blocks of rows, and its metric and query take about as much again.
const SPARE_ROWS: u64 = 32;

/// Why one SAP fires and not another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// Its situation is the nearest.
    Nearest,
    /// It is a guard, within its tolerance.
    Guard,
    /// It is the first that applies of those [taken in order](crate::Sap::is_ordered).
    Order,
    /// The agent is [committed](crate::Keep) to it.
    Commitment,
}

/// The row that decides, and the order that comes of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Choice {
    pub row: usize,
    pub order: Option<Order>,
    pub reason: Reason,
    /// Whom a qualified row is about, which its order need not say.
    target: Option<AgentId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub action: Action,
    /// What fire counts and explanations call it.
    pub id: u32,
    /// The distance up to which it fires first; below zero for a SAP that is no guard.
    pub guard: f32,
    pub origin: Origin,
    /// Its place among the set's qualifiers, if it has any.
    qualifiers: Option<u32>,
}

/// All that a row has beyond the paper's situation and action.
#[derive(Clone, Debug)]
struct Qualifiers {
    row: usize,
    tests: Range<usize>,
    own_terms: Range<usize>,
    manner: Manner,
    is_ordered: bool,
    task: u32,
    /// The weight of the similarity's terms that the row sets, in terms of the mean weight.
    set_terms: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct SapSet {
    pub encoder: Arc<Encoder>,
    pub rows: Vec<Row>,
    /// The coordinates of the last perception measured.
    pub query: Vec<f32>,
    /// Each row requires its kind's bit among the agent's legal kinds.
    table: Table,
    schema: Schema,
    class: ClassId,
    /// One past the last row that is a guard.
    guards_end: usize,
    set: Vec<bool>,
    /// Whether any row sets a term, so that distances depend on the frame.
    has_situations: bool,
    qualifiers: Vec<Qualifiers>,
    tests: Vec<Test>,
    own_terms: Vec<OwnTerm>,
    /// By row, in a set with qualifiers: the table's distance with the row's own terms.
    full_distances: Vec<f32>,
}

impl SapSet {
    /// A set with room for `rows` rows that have neither tests nor a manner.
    pub fn with_capacity(roster: &Roster, agent: AgentId, rows: usize) -> Self {
        let encoder = &roster.0.encoders[agent.index()];
        Self {
            schema: roster.schema().clone(),
            class: roster.slots()[agent.index()].class,
            encoder: encoder.clone(),
            rows: Vec::with_capacity(rows),
            query: vec![0.0; encoder.axes()],
            table: Table::with_capacity(&encoder.metric, rows),
            guards_end: 0,
            set: vec![true; encoder.metric.parts().len()],
            has_situations: false,
            qualifiers: Vec::new(),
            tests: Vec::new(),
            own_terms: Vec::new(),
            full_distances: Vec::with_capacity(rows),
        }
    }

    /// The most bytes in the sets of all who follow a strategy, each with room for `more` SAPs. Their
    /// [`PreparedSap`]s take no more.
    pub fn most_bytes(strategy: &Strategy, more: usize) -> u64 {
        let roster = strategy.roster();
        let of_agent = |agent: AgentId| {
            let numbers = (2 * size_of::<f32>() * roster.0.encoders[agent.index()].axes()) as u64;
            // A fact can become both a test and a term, and lists grow by doubling.
            let saps: u64 = strategy.set_of(agent).map(|index| numbers + 4 * strategy.saps()[index].bytes()).sum();
            let spare = more as u64 * 3 * size_of::<Sap>() as u64;
            saps + spare + (more as u64 + SPARE_ROWS) * numbers
        };
        roster.controlled_by(Controller::Strategy).map(of_agent).sum()
    }

    /// Makes room in an empty set for these SAPs, and for `more` qualified rows with `tests` tests each.
    pub fn reserve(&mut self, saps: &[PreparedSap], more: usize, tests: usize) {
        self.qualifiers.reserve_exact(saps.iter().filter(|sap| is_qualified(sap)).count() + more);
        self.tests.reserve_exact(saps.iter().map(|sap| sap.tests.len()).sum::<usize>() + more * tests);
        self.own_terms.reserve_exact(saps.iter().map(|sap| sap.own_terms.len()).sum());
    }

    /// An agent's set, with each row's id its index in the strategy.
    pub fn of(strategy: &Strategy, agent: AgentId) -> Self {
        let mut sap_set = Self::with_capacity(strategy.roster(), agent, strategy.set_of(agent).count());
        strategy.prepare_set(agent).for_each(|sap| sap_set.push_prepared(&sap));
        sap_set
    }

    pub fn clear(&mut self) {
        self.rows.clear();
        self.table.clear();
        self.guards_end = 0;
        self.has_situations = false;
        self.qualifiers.clear();
        self.tests.clear();
        self.own_terms.clear();
        self.full_distances.clear();
    }

    /// Adds a row with neither tests nor a manner. The player's rows come before the learned.
    pub fn push(&mut self, raw: &[f32], action: Action, id: usize, guard: Option<f32>, origin: Origin) {
        self.has_situations |= raw.iter().any(|&number| number != UNSET);
        self.query.copy_from_slice(raw);
        let scale = self.encoder.to_row(&mut self.query, &mut self.set);
        self.table.push(&self.query, &self.set, scale);
        if guard.is_some() {
            self.guards_end = self.rows.len() + 1;
        }
        // The slack covers rounding, so that a distance equal to the tolerance is within it.
        let guard = guard.map_or(-1.0, |tolerance| tolerance * self.encoder.total_weight * 1.0001);
        self.table.require(action.kind.and_then(|kind| self.schema.bit(self.class, kind)).map_or(0, |bit| 1 << bit));
        self.full_distances.push(self.encoder.total_weight);
        self.rows.push(Row { action, id: id as u32, guard, origin, qualifiers: None });
    }

    pub fn push_prepared(&mut self, sap: &PreparedSap) {
        self.push(&sap.numbers, sap.action, sap.index, sap.guard, sap.origin);
        if !is_qualified(sap) {
            return;
        }
        let parts = self.encoder.metric.parts();
        let set_terms = self.encoder.terms.iter().filter(|term| sap.numbers[term.axes.start] != UNSET);
        let set_weight: f32 = set_terms.flat_map(|term| &parts[term.parts.clone()]).map(|part| part.cap).sum();
        let set_terms = set_weight * parts.len() as f32 / self.encoder.total_weight.max(f32::MIN_POSITIVE);
        self.has_situations |= !sap.own_terms.is_empty();
        self.own_terms.extend_from_slice(&sap.own_terms);
        let place = self.qualifiers.len();
        self.qualify(&sap.tests, sap.manner, sap.is_ordered);
        let qualifiers = &mut self.qualifiers[place];
        qualifiers.own_terms.start -= sap.own_terms.len();
        qualifiers.task = sap.task;
        qualifiers.set_terms = set_terms;
    }

    /// Gives the last row tests and a manner, which allocates nothing within what was
    /// [reserved](Self::reserve). `is_ordered` is what [`Sap::is_ordered`](super::Sap::is_ordered) would say.
    pub fn qualify(&mut self, tests: &[Test], manner: Manner, is_ordered: bool) {
        let row = self.rows.len() - 1;
        self.rows[row].qualifiers = Some(self.qualifiers.len() as u32);
        self.qualifiers.push(Qualifiers {
            row,
            tests: self.tests.len()..self.tests.len() + tests.len(),
            own_terms: self.own_terms.len()..self.own_terms.len(),
            manner,
            is_ordered,
            task: self.rows[row].id,
            set_terms: 0.0,
        });
        self.tests.extend_from_slice(tests);
    }

    /// Whether any row has tests or a manner.
    #[inline]
    pub fn has_qualifiers(&self) -> bool {
        !self.qualifiers.is_empty()
    }

    /// Finds every row's distance from the perception.
    #[inline]
    pub fn measure(&mut self, perception: &Perception<'_>) {
        self.measure_among(perception, u64::MAX);
    }

    /// The same scan finds the nearest row of one of these `kinds`, which the table keeps.
    #[inline]
    fn measure_among(&mut self, perception: &Perception<'_>, kinds: u64) {
        self.encoder.read(perception, &mut self.query);
        self.encoder.scale(&mut self.query);
        self.table.nearest_legal(&self.query, kinds);
        if self.has_qualifiers() {
            self.add_own_terms(perception);
        }
    }

    /// An own term weighs as much as the similarity's terms do on average.
    #[inline(never)]
    fn add_own_terms(&mut self, perception: &Perception<'_>) {
        self.full_distances.copy_from_slice(self.table.last_distances());
        for qualifiers in self.qualifiers.iter().filter(|qualifiers| !qualifiers.own_terms.is_empty()) {
            let own_terms = &self.own_terms[qualifiers.own_terms.clone()];
            let difference: f32 = own_terms.iter().map(|term| term.difference(perception)).sum();
            let terms = qualifiers.set_terms + own_terms.iter().map(|term| term.width as f32).sum::<f32>();
            let distance = &mut self.full_distances[qualifiers.row];
            *distance = (*distance * qualifiers.set_terms + difference * self.encoder.total_weight) / terms;
        }
    }

    /// A row's own terms, and how many of its terms they leave to the similarity.
    pub fn own_terms(&self, row: usize) -> (&[OwnTerm], f32) {
        self.qualifiers_of(row).map_or((&[], 0.0), |row| (&self.own_terms[row.own_terms.clone()], row.set_terms))
    }

    #[inline]
    fn qualifiers_of(&self, row: usize) -> Option<&Qualifiers> {
        Some(&self.qualifiers[self.rows[row].qualifiers? as usize])
    }

    /// Each row's distance in the last perception measured.
    #[inline]
    pub fn distances(&self) -> &[f32] {
        if self.has_qualifiers() { &self.full_distances } else { self.table.last_distances() }
    }

    #[inline]
    pub fn decide(&mut self, perception: &Perception<'_>, rule: Rule) -> Option<Choice> {
        if self.rows.is_empty() {
            return None;
        }
        if self.has_situations || !self.has_qualifiers() {
            self.measure_among(perception, kinds_to_try(perception, rule.nearest_legal));
        }
        self.choose(perception, rule, |_| true)
    }

    /// The row that decides among those `admitted`, by the distances last measured.
    #[inline]
    pub fn choose(&self, perception: &Perception<'_>, rule: Rule, admitted: impl Fn(usize) -> bool) -> Option<Choice> {
        if self.has_qualifiers() {
            return self.choose_by_precedence(perception, rule, &admitted);
        }
        self.guard(perception, rule, &admitted).or_else(|| self.nearest(perception, rule, Reason::Nearest, admitted))
    }

    #[inline]
    fn guard(&self, perception: &Perception<'_>, rule: Rule, admitted: impl Fn(usize) -> bool) -> Option<Choice> {
        if !rule.guards || self.guards_end == 0 {
            return None;
        }
        let distances = self.distances();
        self.nearest(perception, rule, Reason::Guard, |row| distances[row] <= self.rows[row].guard && admitted(row))
    }

    /// Tries rows in order of distance and then index, so that legality is tested only as needed.
    #[inline]
    fn nearest(
        &self,
        perception: &Perception<'_>,
        rule: Rule,
        reason: Reason,
        admitted: impl Fn(usize) -> bool,
    ) -> Option<Choice> {
        let keep_trying = rule.nearest_legal || reason == Reason::Guard;
        let distances = &self.distances()[..if reason == Reason::Guard { self.guards_end } else { self.rows.len() }];
        let kinds = kinds_to_try(perception, keep_trying);
        let is_the_tables = reason == Reason::Nearest && self.own_terms.is_empty();
        let mut known = self.table.last_nearest(kinds).filter(|&row| is_the_tables && admitted(row));
        let mut floor = 0;
        loop {
            let row = known.take().or_else(|| self.next_row(distances, floor, kinds, &admitted))?;
            floor = rank(row, distances[row]) + 1;
            if self.rows[row].qualifiers.is_some() {
                match self.start(perception, row, reason) {
                    None => continue,
                    choice => return choice,
                }
            }
            match self.plain_order(perception, rule, row) {
                Some(order) => return Some(Choice { row, order, reason, target: None }),
                None if keep_trying => {}
                None => return None,
            }
        }
    }

    /// The admitted row of one of these `kinds` that has the least [`rank`] from `floor` up.
    #[inline]
    fn next_row(&self, distances: &[f32], floor: u64, kinds: u64, admitted: impl Fn(usize) -> bool) -> Option<usize> {
        let mut next = u64::MAX;
        for (row, (&distance, needs)) in distances.iter().zip(self.table.needs()).enumerate() {
            let rank = rank(row, distance);
            next = next.min(if (rank >= floor) & (needs & !kinds == 0) && admitted(row) { rank } else { u64::MAX });
        }
        (next != u64::MAX).then_some(next as u32 as usize)
    }

    /// The order of a row without qualifiers. A learned one must go on doing just what it was judged
    /// by, and the paper's rule gains nothing.
    #[inline]
    fn plain_order(&self, perception: &Perception<'_>, rule: Rule, row: usize) -> Option<Option<Order>> {
        let Row { action, origin, .. } = &self.rows[row];
        perception.order_of(action, *origin == Origin::Player && rule != Rule::paper())
    }

    pub fn memory(&self) -> usize {
        let rows = bytes_of(&self.rows) + bytes_of(&self.full_distances);
        let qualifiers = bytes_of(&self.qualifiers) + bytes_of(&self.tests) + bytes_of(&self.own_terms);
        self.table.memory() + rows + qualifiers + bytes_of(&self.query) + bytes_of(&self.set)
    }
}

/// Orders rows by distance and then index. Distances are never negative, so their bits sort as they do.
#[inline]
fn rank(row: usize, distance: f32) -> u64 {
    u64::from(distance.to_bits()) << 32 | row as u64
}

/// A search that stops at its first row cannot pass over the kinds that are illegal.
#[inline]
fn kinds_to_try(perception: &Perception<'_>, keep_trying: bool) -> u64 {
    if keep_trying { perception.state.agents[perception.me.index()].legal } else { u64::MAX }
}

fn is_qualified(sap: &PreparedSap) -> bool {
    sap.is_ordered || !sap.tests.is_empty() || !sap.own_terms.is_empty() || sap.manner != Manner::default()
}
