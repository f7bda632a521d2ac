//! A similarity, checked and laid out for the nearest-neighbour rule.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Measure, Similarity, Term};
use crate::error::{Result, check_room, ensure, error};
use crate::limits;
use crate::nearest::{Metric, Part};
use crate::world::{AgentId, FeatureKind, Perception, Schema, Slot, Span, Subject, UNSEEN, Value};

/// The raw number of an axis that a partial situation leaves out.
pub(crate) const UNSET: f32 = f32::MAX;

/// Turns a perception into raw numbers, one an axis, and those into the coordinates of a metric.
#[derive(Debug)]
pub(crate) struct Encoder {
    pub similarity: Similarity,
    /// The terms that weigh something.
    pub terms: Vec<EncodedTerm>,
    pub metric: Metric,
    pub total_weight: f32,
    /// Each selector once, so that a decision resolves it once.
    selectors: Vec<Subject>,
    /// The terms that are a fixed agent's feature, which need no resolving; and the rest.
    cells: Vec<Cell>,
    derived: Vec<usize>,
    /// The cells again, with neighbours joined.
    runs: Vec<Cell>,
    axes: Axes,
}

/// Numbers to copy from a frame, if their agent is in sight.
#[derive(Clone, Copy, Debug)]
struct Cell {
    agent: AgentId,
    width: u8,
    from: u32,
    to: u32,
}

#[derive(Debug)]
pub(crate) struct EncodedTerm {
    pub measure: Measure,
    pub kind: FeatureKind,
    pub axes: Range<usize>,
    pub parts: Range<usize>,
    /// For each of the measure's subjects that is a selector, its place in `selectors`.
    picks: [Option<u16>; 2],
}

/// One array a field, so that scaling vectorises.
#[derive(Debug, Default)]
struct Axes {
    min: Vec<f32>,
    max: Vec<f32>,
    factor: Vec<f32>,
    weight: Vec<f32>,
}

/// Selectors in one similarity: as many as a decision can keep on the stack.
const MOST_SELECTORS: usize = 32;

/// About what one term takes, in all of an encoder's lists as they grow.
const TERM_BYTES: u64 = 1024;

impl Encoder {
    pub fn new(similarity: &Similarity, schema: &Schema, slots: &[Slot]) -> Result<Self> {
        Self::with_spans(similarity, schema, slots, &[])
    }

    /// `kept` has the default spans that are not the game's own.
    pub fn with_spans(similarity: &Similarity, schema: &Schema, slots: &[Slot], kept: &[Span]) -> Result<Self> {
        let count = similarity.terms.len();
        ensure!(count <= limits::TERMS, Limit, "it has {count} terms; the limit is {}", limits::TERMS);
        check_room(count as u64 * TERM_BYTES, "a similarity")?;
        let mut terms = Vec::new();
        let mut selectors = Vec::new();
        let mut parts = Vec::new();
        let mut axes = Axes::default();
        for (index, term) in similarity.terms.iter().enumerate() {
            let Term { measure, weight, .. } = *term;
            let kind = measure.kind(schema, slots).map_err(|error| error.at(format_args!("term {index}")))?;
            let is_of_a_sap = measure.subjects().any(Subject::needs_candidate);
            ensure!(!is_of_a_sap, Invalid, "term {index} is about a candidate, which only a SAP has");
            let is_new = similarity.terms[..index].iter().all(|earlier| earlier.measure != measure);
            ensure!(is_new, Invalid, "term {index} measures the same as an earlier one");
            ensure!(
                weight == 0.0 || (1e-6..=1e6).contains(&weight),
                Invalid,
                "term {index} has the weight {weight}; it must be 0, or from 0.000001 to 1000000"
            );
            let whole = measure.default_span(kept, schema, slots);
            // With half a step as the span, two categories differ wholly in spite of rounding.
            let span = if kind.is_discrete() { 0.5 } else { term.span.unwrap_or(whole) };
            ensure!(
                span >= kind.extent() * 1e-6 && span <= 2.0 * limits::MAGNITUDE,
                Invalid,
                "term {index} has the span {span}; it must be finite and at least a millionth of its range"
            );
            if weight == 0.0 {
                continue;
            }
            let first_axis = axes.min.len();
            let first_part = parts.len();
            let width = kind.width();
            let (min, max) = kind.bounds();
            axes.min.extend(&min[..width]);
            axes.max.extend(&max[..width]);
            axes.factor.resize(first_axis + width, weight / span);
            axes.weight.resize(first_axis + width, weight);
            let part_width = if similarity.euclidean { width } else { 1 };
            parts.resize(first_part + width / part_width, Part { width: part_width as u8, cap: weight });
            let mut picks = measure.subjects().map(|subject| pick(&mut selectors, subject));
            let picks = [picks.next().flatten(), picks.next().flatten()];
            let axes = first_axis..first_axis + width;
            let parts = first_part..parts.len();
            terms.push(EncodedTerm { measure, kind, axes, parts, picks });
        }
        ensure!(selectors.len() <= MOST_SELECTORS, Limit, "it has over {MOST_SELECTORS} different selectors");
        let mut cells = Vec::new();
        let mut derived = Vec::new();
        for (index, EncodedTerm { measure, axes, .. }) in terms.iter().enumerate() {
            match *measure {
                Measure::Feature(Subject::Agent(agent), feature) => {
                    let column = schema.layout().columns[feature.index()];
                    let from = (schema.layout().row(agent) + usize::from(column.offset)) as u32;
                    cells.push(Cell { agent, width: column.width, from, to: axes.start as u32 });
                }
                _ => derived.push(index),
            }
        }
        let mut runs = cells.clone();
        runs.dedup_by(|next, run| {
            let end = u32::from(run.width);
            let follows = next.agent == run.agent && next.from == run.from + end && next.to == run.to + end;
            let joins = follows && run.width + next.width <= 3;
            run.width += if joins { next.width } else { 0 };
            joins
        });
        let total_weight = parts.iter().map(|part| part.cap).sum();
        let metric = Metric::new(parts).ok_or_else(|| error!(Invalid, "its terms do not form a metric"))?;
        Ok(Self { similarity: similarity.clone(), terms, metric, total_weight, selectors, cells, derived, runs, axes })
    }

    #[inline]
    pub fn axes(&self) -> usize {
        self.axes.min.len()
    }

    pub fn subjects(&self) -> impl Iterator<Item = Subject> {
        self.terms.iter().flat_map(|term| term.measure.subjects())
    }

    pub fn names_a_slot(&self) -> bool {
        self.subjects().any(|subject| matches!(subject, Subject::Agent(_)))
    }

    /// Writes the perception's raw numbers.
    #[inline]
    pub fn read(&self, perception: &Perception<'_>, raw: &mut [f32]) {
        // As a rule everything is in sight, and a plain copy does.
        let mut is_plain = true;
        for &Cell { agent, width, from, to } in &self.runs {
            let from = &perception.state.values[from as usize..];
            let to = &mut raw[to as usize..];
            is_plain &= perception.can_read(agent)
                & match width {
                    1 => copy_seen::<1>(from, to),
                    2 => copy_seen::<2>(from, to),
                    _ => copy_seen::<3>(from, to),
                };
        }
        if !is_plain {
            self.hide_unseen(perception, raw);
        }
        if !self.derived.is_empty() {
            self.derive(perception, raw);
        }
    }

    fn hide_unseen(&self, perception: &Perception<'_>, raw: &mut [f32]) {
        for &Cell { agent, width, to, .. } in &self.cells {
            let numbers = &mut raw[to as usize..][..width.into()];
            if !perception.can_read(agent) || numbers.contains(&UNSEEN) {
                numbers.fill(UNSEEN);
            }
        }
    }

    fn derive(&self, perception: &Perception<'_>, raw: &mut [f32]) {
        let mut picked = SmallVec::<[Option<AgentId>; MOST_SELECTORS]>::new();
        self.selectors.iter().for_each(|&selector| picked.push(perception.resolve(selector)));
        for term in self.derived.iter().map(|&term| &self.terms[term]) {
            let value = term.measure.read(perception, |place, &subject| match term.picks[place] {
                Some(pick) => picked[usize::from(pick)],
                None => perception.resolve(subject),
            });
            value.unwrap_or(Value::UNSEEN).write(&mut raw[term.axes.clone()]);
        }
    }

    /// Turns raw numbers into coordinates. Real values start at one weight, so that no
    /// difference is subnormal, and the unseen lie two weights below them.
    #[inline]
    pub fn scale(&self, numbers: &mut [f32]) {
        let count = self.axes();
        let numbers = &mut numbers[..count];
        let min = &self.axes.min[..count];
        let max = &self.axes.max[..count];
        let factor = &self.axes.factor[..count];
        let weight = &self.axes.weight[..count];
        for axis in 0..count {
            let raw = numbers[axis];
            let above = if raw > min[axis] { raw } else { min[axis] };
            let bounded = if above < max[axis] { above } else { max[axis] };
            let real = weight[axis] + (bounded - min[axis]) * factor[axis];
            numbers[axis] = if raw == UNSEEN { -weight[axis] } else { real };
        }
    }

    /// Turns a possibly partial situation into a table's row, and returns the row's scale.
    pub fn to_row(&self, numbers: &mut [f32], set: &mut [bool]) -> f32 {
        for term in &self.terms {
            set[term.parts.clone()].fill(numbers[term.axes.start] != UNSET);
        }
        let set_parts = self.metric.parts().iter().zip(&*set).filter(|(_, set)| **set);
        let set_weight: f32 = set_parts.map(|(part, _)| part.cap).sum();
        if set_weight > 0.0 {
            self.scale(numbers);
            return self.total_weight / set_weight;
        }
        // Wholly different from every value, the unseen included.
        for (number, weight) in numbers.iter_mut().zip(&self.axes.weight) {
            *number = -4.0 * weight;
        }
        set.fill(true);
        1.0
    }
}

/// Copies `N` numbers, and returns whether all of them are seen.
#[inline(always)]
fn copy_seen<const N: usize>(from: &[f32], to: &mut [f32]) -> bool {
    to[..N].copy_from_slice(&from[..N]);
    from[..N].iter().fold(true, |all, &number| all & (number != UNSEEN))
}

fn pick(selectors: &mut Vec<Subject>, subject: Subject) -> Option<u16> {
    if !matches!(subject, Subject::Select(_)) {
        return None;
    }
    if !selectors.contains(&subject) {
        selectors.push(subject);
    }
    selectors.iter().position(|&known| known == subject).map(|place| place as u16)
}
