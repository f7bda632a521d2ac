//! What a recording shows, noted frame by frame, so that nothing has to read a whole trace in one call.

use std::ops::Range;

use super::{Fact, Knowledge};
use crate::error::bytes_of;
use crate::limits;
use crate::world::{AgentId, AgentState, ClassId, FeatureId, FeatureKind, Roster, Status, Value};

#[derive(Clone, Copy, Debug, Default)]
struct OfAgent {
    was_visible: bool,
    is_in_fight: bool,
    /// A bit for each of its class's action kinds that it began.
    began: u64,
}

#[derive(Debug)]
struct Cell {
    /// `None` for the world.
    class: Option<ClassId>,
    feature: FeatureId,
    numbers: Range<usize>,
    is_category: bool,
    was_seen: bool,
}

#[derive(Debug)]
pub(super) struct Noticed {
    agents: Vec<OfAgent>,
    cells: Vec<Cell>,
    /// By feature and then by a category's value.
    values: Vec<[bool; limits::CATEGORY_VALUES]>,
    has_started: bool,
    /// Whether anyone joined the fight after its first frame.
    pub has_arrivals: bool,
}

impl Noticed {
    pub fn new(roster: &Roster) -> Self {
        let features = roster.schema().features();
        let cell = |(agent, feature, numbers): (Option<AgentId>, FeatureId, _)| Cell {
            class: agent.map(|agent| roster.slots()[agent.index()].class),
            feature,
            numbers,
            is_category: matches!(features[feature.index()].kind, FeatureKind::Category(_)),
            was_seen: false,
        };
        Self {
            agents: vec![OfAgent::default(); roster.slots().len()],
            cells: roster.cells().map(cell).collect(),
            values: vec![[false; limits::CATEGORY_VALUES]; features.len()],
            has_started: false,
            has_arrivals: false,
        }
    }

    /// The most bytes that [`new`](Self::new) takes, while its lists grow.
    pub fn most_bytes(roster: &Roster) -> u64 {
        let cells = 3 * roster.cells().count() * size_of::<Cell>();
        (cells + roster.schema().features().len() * limits::CATEGORY_VALUES) as u64 + roster.fight_bytes()
    }

    pub fn clear(&mut self) {
        self.agents.fill(OfAgent::default());
        self.cells.iter_mut().for_each(|cell| cell.was_seen = false);
        self.values.fill([false; limits::CATEGORY_VALUES]);
        self.has_started = false;
        self.has_arrivals = false;
    }

    /// Takes in one frame of a log.
    pub fn add(&mut self, roster: &Roster, values: &[f32], agents: &[AgentState]) {
        let schema = roster.schema();
        for ((noticed, state), slot) in self.agents.iter_mut().zip(agents).zip(roster.slots()) {
            let is_in_fight = !matches!(state.status, Status::Absent | Status::Dead);
            self.has_arrivals |= self.has_started && is_in_fight && !noticed.is_in_fight;
            noticed.is_in_fight = is_in_fight;
            noticed.was_visible |= state.status.is_visible();
            noticed.began |=
                state.began.and_then(|order| schema.bit(slot.class, order.action)).map_or(0, |bit| 1 << bit);
        }
        for cell in self.cells.iter_mut().filter(|cell| cell.is_category || !cell.was_seen) {
            let Some([number, ..]) = Value::read(&values[cell.numbers.clone()]).seen() else { continue };
            cell.was_seen = true;
            if cell.is_category && schema.features()[cell.feature.index()].kind.allows(0, number) {
                self.values[cell.feature.index()][number as usize] = true;
            }
        }
        self.has_started = true;
    }

    pub fn knowledge(&self, roster: &Roster) -> Knowledge {
        let mut known = Knowledge { facts: Default::default() };
        for ((agent, slot), noticed) in roster.agents().zip(&self.agents) {
            known.facts.extend(noticed.was_visible.then_some(Fact::Agent(agent)));
            let actions = roster.schema().classes()[slot.class.index()].actions.iter().enumerate();
            let begun = actions.filter(|(bit, _)| noticed.began >> bit & 1 == 1);
            known.facts.extend(begun.map(|(_, &action)| Fact::Action(slot.class, action)));
        }
        let seen = self.cells.iter().filter(|cell| cell.was_seen);
        known.facts.extend(seen.map(|cell| Fact::Feature(cell.class, cell.feature)));
        for (feature, values) in self.values.iter().enumerate() {
            let seen = (0..=u8::MAX).filter(|&value| values[usize::from(value)]);
            known.facts.extend(seen.map(|value| Fact::Value(FeatureId::new(feature), value)));
        }
        known
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.agents) + bytes_of(&self.cells) + bytes_of(&self.values)
    }
}
