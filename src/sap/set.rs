//! One agent's SAP set, laid out for deciding.

use std::sync::Arc;

use super::{Action, Origin, Rule, Strategy};
use crate::error::bytes_of;
use crate::nearest::Table;
use crate::world::{AgentId, ClassId, Encoder, Order, Perception, Roster, Schema};

/// The row that decides, and the order that comes of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Choice {
    pub row: usize,
    pub order: Option<Order>,
    pub by_guard: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub action: Action,
    /// What fire counts and explanations call it.
    pub id: u32,
    /// The distance up to which it fires first; below zero for a SAP that is no guard.
    pub guard: f32,
    pub origin: Origin,
    /// Its kind's bit among the agent's legal kinds; 0 for waiting.
    needs: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct SapSet {
    pub encoder: Arc<Encoder>,
    pub rows: Vec<Row>,
    /// The coordinates of the last perception measured.
    pub query: Vec<f32>,
    table: Table,
    schema: Schema,
    class: ClassId,
    /// One past the last row that is a guard.
    guards_end: usize,
    set: Vec<bool>,
}

impl SapSet {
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
        }
    }

    /// An agent's set, with each row's id its index in the strategy.
    pub fn of(strategy: &Strategy, agent: AgentId) -> Self {
        let mut sap_set = Self::with_capacity(strategy.roster(), agent, strategy.set_of(agent).count());
        for index in strategy.set_of(agent) {
            let sap = &strategy.saps()[index];
            sap_set.push(&strategy.raw_numbers(index, agent), sap.action, index, sap.guard, sap.origin);
        }
        sap_set
    }

    pub fn clear(&mut self) {
        self.rows.clear();
        self.table.clear();
        self.guards_end = 0;
    }

    pub fn push(&mut self, raw: &[f32], action: Action, id: usize, guard: Option<f32>, origin: Origin) {
        self.query.copy_from_slice(raw);
        let scale = self.encoder.to_row(&mut self.query, &mut self.set);
        self.table.push(&self.query, &self.set, scale);
        if guard.is_some() {
            self.guards_end = self.rows.len() + 1;
        }
        // The slack covers rounding, so that a distance equal to the tolerance is within it.
        let guard = guard.map_or(-1.0, |tolerance| tolerance * self.encoder.total_weight * 1.0001);
        let needs = action.kind.and_then(|kind| self.schema.bit(self.class, kind)).map_or(0, |bit| 1 << bit);
        self.rows.push(Row { action, id: id as u32, guard, origin, needs });
    }

    /// Finds every row's distance from the perception.
    #[inline]
    pub fn measure(&mut self, perception: &Perception<'_>) {
        self.encoder.read(perception, &mut self.query);
        self.encoder.scale(&mut self.query);
        self.table.distances(&self.query);
    }

    /// Each row's distance in the last perception measured.
    #[inline]
    pub fn distances(&self) -> &[f32] {
        self.table.last_distances()
    }

    #[inline]
    pub fn decide(&mut self, perception: &Perception<'_>, rule: Rule) -> Option<Choice> {
        if self.rows.is_empty() {
            return None;
        }
        self.measure(perception);
        self.choose(perception, rule, |_| true)
    }

    /// The row that decides among those `admitted`, by the distances last measured.
    #[inline]
    pub fn choose(&self, perception: &Perception<'_>, rule: Rule, admitted: impl Fn(usize) -> bool) -> Option<Choice> {
        if rule.guards && self.guards_end > 0 {
            let is_armed = |row: usize| self.distances()[row] <= self.rows[row].guard && admitted(row);
            if let Some(choice) = self.nearest(perception, self.guards_end, true, is_armed) {
                return Some(Choice { by_guard: true, ..choice });
            }
        }
        self.nearest(perception, self.rows.len(), rule.nearest_legal, admitted)
    }

    /// Tries rows in order of distance and then index, so that legality is tested only as needed.
    #[inline]
    fn nearest(
        &self,
        perception: &Perception<'_>,
        end: usize,
        keep_trying: bool,
        admitted: impl Fn(usize) -> bool,
    ) -> Option<Choice> {
        let ruled_out = if keep_trying { !perception.state.agents[perception.me.index()].legal } else { 0 };
        let mut floor = 0;
        loop {
            let mut next = u64::MAX;
            for (row, (distance, Row { needs, .. })) in self.distances()[..end].iter().zip(&self.rows).enumerate() {
                // Distances are never negative, so their bits sort as they do.
                let key = u64::from(distance.to_bits()) << 32 | row as u64;
                next =
                    next.min(if (key >= floor) & (needs & ruled_out == 0) && admitted(row) { key } else { u64::MAX });
            }
            if next == u64::MAX {
                return None;
            }
            let row = next as u32 as usize;
            match perception.order(&self.rows[row].action) {
                Some(order) => return Some(Choice { row, order, by_guard: false }),
                None if keep_trying => floor = next + 1,
                None => return None,
            }
        }
    }

    pub fn memory(&self) -> usize {
        self.table.memory() + bytes_of(&self.rows) + bytes_of(&self.query) + bytes_of(&self.set)
    }
}

impl Strategy {
    /// A SAP's situation as the raw numbers of an agent's encoder. Nothing is implied for a learned
    /// SAP, which must decide exactly as it did while it was learned.
    pub(crate) fn raw_numbers(&self, index: usize, agent: AgentId) -> Vec<f32> {
        let sap = &self.saps()[index];
        match sap.origin {
            Origin::Player => sap.situation.to_implied_raw(self.roster(), agent),
            Origin::Learned => sap.situation.to_raw(&self.roster().0.encoders[agent.index()]),
        }
    }
}
