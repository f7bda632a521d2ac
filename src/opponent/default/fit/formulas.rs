//! Finds the few formulas that explain where one action kind was aimed.
//!
//! Each round fits every form to every anchor, from a few starts, and keeps the one that best explains what the
//! earlier ones do not.

use smallvec::SmallVec;

use super::linear::solve;
use crate::opponent::default::aiming::{Anchor, Form, Formula, Located, Terms};
use crate::opponent::default::context::add_scaled;
use crate::opponent::default::group::MOST_WAYS;
use crate::opponent::default::slices::Meter;
use crate::portable::ln;
use crate::world::{AgentId, Point, Value};

/// The starts of each round, the examples that a start is fitted to, and the refits that follow.
const STARTS: usize = 4;
const START_EXAMPLES: usize = 8;
const REFITS: usize = 3;

/// In nats: what each number of a formula has to explain, and what an example must gain to be taken from another.
const PRICE_OF_A_NUMBER: f32 = 3.5;
const LEAST_GAIN: f32 = 0.7;

/// A point that an order was aimed at, with everything that it could be relative to.
pub(in crate::opponent::default) struct Aimed {
    pub agent: AgentId,
    pub here: Point,
    pub point: Point,
    /// The agent that the host named with it.
    pub named: Option<AgentId>,
    /// Those who could be its target, each with the log of the chance that it is.
    pub targets: SmallVec<[(Located, f32); 4]>,
    /// As the search's anchors.
    pub anchors: Vec<Option<Located>>,
}

/// How a formula accounts for one point.
#[derive(Clone, Copy)]
pub(in crate::opponent::default) struct Account {
    pub log_chance: f32,
    pub anchor: Located,
}

pub(in crate::opponent::default) struct FormulaSearch<'a> {
    pub anchors: &'a [Anchor],
    /// The declared stride, if the kind is a move.
    pub stride: Option<f32>,
    /// The least scatter that counts: a formula gains nothing by being more exact.
    pub precision: f32,
}

/// The log of the density of a miss, for a scatter of this variance on the ground.
pub(in crate::opponent::default) fn log_chance(squared_miss: f32, variance: f32) -> f32 {
    -ln(variance) - squared_miss / (2.0 * variance)
}

impl FormulaSearch<'_> {
    fn located<'e>(&self, anchor: Anchor, example: &'e Aimed) -> Option<&'e Located> {
        example.anchors[self.anchors.iter().position(|&known| known == anchor)?].as_ref()
    }

    fn terms(&self, formula: &Formula, example: &Aimed, anchor: &Located) -> Option<Terms> {
        let second = formula.second_anchor().and_then(|second| self.located(second, example));
        formula.form.terms(example.here, anchor, second, formula.origin)
    }

    /// The best account that a formula gives of an example.
    pub fn account(&self, formula: &Formula, example: &Aimed) -> Option<Account> {
        let variance = (Value::dot(formula.scatter, formula.scatter) / 2.0).max(self.precision * self.precision);
        let with = |anchor: &Located, log_prior: f32| {
            if example.named.is_some() && example.named != anchor.agent {
                return None;
            }
            let miss = Value::squared_distance(formula.point(&self.terms(formula, example, anchor)?), example.point);
            Some(Account { log_chance: log_prior + log_chance(miss, variance), anchor: *anchor })
        };
        if formula.anchor != Anchor::Target {
            // The target is the better account of an enemy, since the theory then learns whom it picks.
            // A thing is the better account of whoever carries it.
            let log_prior = if formula.anchor.is_thing() { 0.0 } else { -1.0 };
            return with(self.located(formula.anchor, example)?, log_prior);
        }
        let accounts = example.targets.iter().filter_map(|(target, log_prior)| with(target, *log_prior));
        accounts.reduce(|best, next| if next.log_chance > best.log_chance { next } else { best })
    }

    /// `explained` holds the log of each example's chance so far, and is raised to what the formulas give.
    pub async fn run(&self, examples: &[Aimed], explained: &mut [f32], meter: &mut Meter) -> Vec<Formula> {
        let before = explained.to_vec();
        let mut formulas = Vec::new();
        let mut prices = Vec::new();
        while formulas.len() < MOST_WAYS - 1 {
            let mut best = None;
            let mut most = 0.0;
            for start in starts(examples, explained, formulas.len()) {
                for (anchor, form) in self.shapes() {
                    let origin = examples[0].here;
                    let blank = Formula {
                        anchor,
                        form,
                        weights: [0.0; 3],
                        offset: [0.0; 3],
                        origin,
                        scatter: [0.0; 3],
                        names_anchor: false,
                        least_stride: self.stride.unwrap_or(0.0),
                    };
                    let Some((formula, gain)) = self.refine(blank, &start, examples, explained) else { continue };
                    if gain > most {
                        most = gain;
                        best = Some(formula);
                    }
                    meter.spend(40 * (REFITS + 1) * examples.len()).await;
                }
            }
            let Some(formula) = best else { break };
            prices.push(price(&formula));
            for (example, explained) in examples.iter().zip(&mut *explained) {
                *explained =
                    self.account(&formula, example).map_or(*explained, |account| explained.max(account.log_chance));
            }
            formulas.push(formula);
        }
        // A later formula may have taken over most of what an earlier one was kept for.
        for index in (0..formulas.len()).rev() {
            let without = |(example, &before): (&Aimed, &f32)| {
                let others = formulas.iter().enumerate().filter(|&(other, _)| other != index);
                others
                    .filter_map(|(_, other)| self.account(other, example))
                    .fold(before, |best, account| best.max(account.log_chance))
            };
            let rest: Vec<f32> = examples.iter().zip(&before).map(without).collect();
            let losses = explained.iter().zip(&rest).map(|(with, without)| with - without).filter(|&loss| loss > 0.0);
            let members = losses.clone().count().max(1) as f32;
            if losses.sum::<f32>() + members * ln(members / examples.len() as f32) < prices[index] {
                explained.copy_from_slice(&rest);
                formulas.remove(index);
            }
            meter.spend(40 * MOST_WAYS * examples.len()).await;
        }
        formulas
    }

    /// The plainest first, since it wins a tie.
    fn shapes(&self) -> Vec<(Anchor, Form)> {
        let mut shapes = Vec::new();
        for &anchor in [Anchor::Target].iter().chain(self.anchors) {
            let forms: &[Form] = match anchor {
                Anchor::Me if self.stride.is_some() => &[],
                Anchor::Me | Anchor::Home => &[Form::Offset],
                Anchor::LastSighting | Anchor::PathOf(_) | Anchor::Newest(_) => &[Form::Approach],
                // An enemy that is gone after is its target, and only one that is fled from may be another.
                Anchor::NearestEnemy | Anchor::NearestEnemyOf(_) => &[Form::Stride],
                _ => &[Form::Approach, Form::Stride, Form::Offset, Form::Between(None)],
            };
            shapes.extend(forms.iter().map(|&form| (anchor, form)));
        }
        let landmarks = self.anchors.iter().filter(|anchor| matches!(anchor, Anchor::Nearest(_) | Anchor::EnemyCentre));
        shapes.extend(landmarks.clone().take(2).map(|&second| (Anchor::Target, Form::Between(Some(second)))));
        shapes.push((Anchor::TeamCentre, Form::Between(Some(Anchor::EnemyCentre))));
        shapes
    }

    /// Fits a formula to a start, and then to whatever it explains better than is explained already. Also returns
    /// how much better that is, less its price.
    fn refine(&self, blank: Formula, start: &[usize], examples: &[Aimed], explained: &[f32]) -> Option<(Formula, f32)> {
        let first_guess = |example: &Aimed| match (blank.anchor, blank.form) {
            (Anchor::Target, Form::Stride) => example.targets.first().map(|target| target.0),
            (Anchor::Target, _) => {
                self.account(&Formula { form: Form::Offset, ..blank }, example).map(|account| account.anchor)
            }
            (anchor, _) => self.located(anchor, example).copied(),
        };
        let mut members: Vec<_> =
            start.iter().filter_map(|&index| Some((&examples[index], first_guess(&examples[index])?))).collect();
        let mut formula = blank;
        let mut gain = 0.0;
        for _ in 0..=REFITS {
            formula = self.fit(formula, &members)?;
            members.clear();
            gain = 0.0;
            for (example, explained) in examples.iter().zip(explained) {
                let Some(account) = self.account(&formula, example) else { continue };
                if account.log_chance - LEAST_GAIN > *explained {
                    gain += account.log_chance - explained;
                    members.push((example, account.anchor));
                }
            }
        }
        // An agent stands where it last went, so a stride of next to nothing fits anything and explains nothing.
        let scatter = Value::dot(formula.scatter, formula.scatter).sqrt().max(self.precision);
        if formula.form == Form::Stride && 0.8 * formula.weights[0].abs() < scatter {
            return None;
        }
        // Whom it backs away from says nothing of whom it fights, unless the host says so.
        if formula.form == Form::Stride
            && formula.anchor == Anchor::Target
            && formula.weights[0] < 0.0
            && !formula.names_anchor
        {
            return None;
        }
        // The trees then have to tell which examples are this formula's.
        let share = members.len().max(1) as f32 / examples.len() as f32;
        gain += members.len() as f32 * ln(share);
        Some((formula, gain - price(&formula)))
    }

    /// Least squares.
    fn fit(&self, mut formula: Formula, members: &[(&Aimed, Located)]) -> Option<Formula> {
        let rows: Vec<(Terms, Point)> = members
            .iter()
            .filter_map(|(example, anchor)| Some((self.terms(&formula, example, anchor)?, example.point)))
            .collect();
        if rows.is_empty() {
            return None;
        }
        let share = if formula.form.has_offset() { 1.0 / rows.len() as f32 } else { 0.0 };
        let mean = |of: &dyn Fn(&(Terms, Point)) -> Point| {
            rows.iter().fold([0.0; 3], |sum, row| add_scaled(sum, of(row), share))
        };
        let mean_vectors: [Point; 3] = std::array::from_fn(|term| mean(&|row| row.0.vectors[term]));
        let mean_wanted = mean(&|(terms, point)| Value::offset(terms.base, *point));
        let mut matrix = [0.0; 9];
        let mut weights = [0.0; 3];
        for (terms, point) in &rows {
            let vectors: [Point; 3] =
                std::array::from_fn(|term| Value::offset(mean_vectors[term], terms.vectors[term]));
            let wanted = Value::offset(mean_wanted, Value::offset(terms.base, *point));
            for row in 0..3 {
                (0..3).for_each(|column| {
                    matrix[3 * row + column] += f64::from(Value::dot(vectors[row], vectors[column]))
                });
                weights[row] += f64::from(Value::dot(vectors[row], wanted));
            }
        }
        // A weight that the examples hardly bear on stays near zero. A heading has no unit, so it needs no such care.
        let ridge = f64::from(self.precision * self.precision);
        matrix[0] += if formula.form.has_offset() { 25.0 * ridge } else { 1e-9 };
        matrix[4] += ridge;
        matrix[8] += 25.0 * ridge;
        solve(&mut matrix, &mut weights);
        formula.weights = weights.map(|weight| if weight.abs() < 1e-5 { 0.0 } else { weight as f32 });
        if formula.form == Form::Approach && formula.weights[0].abs() < 2.0 * self.precision {
            formula.weights[0] = 0.0;
        }
        formula.offset =
            (0..3).fold(mean_wanted, |offset, term| add_scaled(offset, mean_vectors[term], -formula.weights[term]));
        let mut squares = [0.0; 3];
        for (terms, point) in &rows {
            squares = add_scaled(squares, Value::offset(formula.point(terms), *point).map(|miss| miss * miss), 1.0);
        }
        let scatter = squares.map(|sum| (sum / rows.len() as f32).sqrt());
        formula.scatter = scatter.map(|scatter| if scatter < 0.1 * self.precision { 0.0 } else { scatter });
        formula.names_anchor =
            2 * members.iter().filter(|(example, _)| example.named.is_some()).count() > members.len();
        formula
            .weights
            .iter()
            .chain(&formula.offset)
            .chain(&formula.scatter)
            .all(|number| number.abs() < 1e13)
            .then_some(formula)
    }
}

/// What a formula has to explain before it is believed.
fn price(formula: &Formula) -> f32 {
    let numbers = match formula.form {
        Form::Approach if formula.weights[0] == 0.0 => 0.5,
        Form::Stride if matches!(formula.anchor, Anchor::Target | Anchor::NearestEnemy) => 1.0,
        Form::Stride => 2.0,
        Form::Approach => 2.0,
        Form::Offset => 3.0,
        Form::Between(second) => 5.0 + f32::from(second.is_some()),
    };
    PRICE_OF_A_NUMBER * numbers
}

/// Runs of one agent's examples that are poorly explained so far, spread over the view.
fn starts(examples: &[Aimed], explained: &[f32], round: usize) -> Vec<Vec<usize>> {
    let mean = explained.iter().sum::<f32>() / explained.len().max(1) as f32;
    let poor: Vec<usize> = (0..examples.len()).filter(|&index| explained[index] <= mean + 0.5).collect();
    let run_from = |start: usize| {
        let first = (start * MOST_WAYS + round) * poor.len() / (STARTS * MOST_WAYS);
        let own = poor[first..].iter().copied().filter(|&index| examples[index].agent == examples[poor[first]].agent);
        // A long run may span two behaviours, and a short one fits too easily, so both are tried.
        own.take(if start.is_multiple_of(2) { START_EXAMPLES } else { 2 }).collect()
    };
    (0..STARTS.min(poor.len())).map(run_from).collect()
}
