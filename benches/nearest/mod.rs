//! The nearest-neighbour cases and their contenders, for both `nnr` and `compare`.

pub mod fights;
mod peers;

use std::hint::black_box;
use std::ops::Range;

use huddle::nearest::{IndexBuilder, Metric, Table};

use crate::race::race;

pub struct Plan {
    pub name: &'static str,
    /// The least ratio of the best peer's time to ours.
    #[allow(dead_code, reason = "only `compare` reads it")]
    pub target: Option<f64>,
    pub make: fn() -> Case,
}

const fn plan(name: &'static str, target: Option<f64>, make: fn() -> Case) -> Plan {
    Plan { name, target, make }
}

pub const PLANS: &[Plan] = &[
    plan("16 SAPs", Some(2.0), || fights::saps(16)),
    plan("1,000 observed SAPs", Some(10.0), || fights::observed(1_000)),
    plan("10,000 observed SAPs", Some(15.0), || fights::observed(10_000)),
    plan("100,000 observed SAPs", Some(40.0), || fights::observed(100_000)),
    plan("10,000, shuffled queries", Some(4.0), || fights::shuffled(10_000)),
    plan("10,000, uniform points", Some(4.0), || fights::uniform(10_000)),
    plan("10,000, no repeated query", None, || fights::without_repeats(10_000)),
    plan("10,000, Euclidean positions", None, || fights::euclidean(10_000)),
    plan("1,000, legality masks", None, || fights::decisions(1_000)),
];

/// Points and queries, row major. No difference exceeds its cap, since the peers have none.
pub struct Case {
    pub metric: Metric,
    pub points: Vec<f32>,
    pub tags: Vec<u8>,
    pub queries: Vec<f32>,
    /// The tags that each query allows.
    pub masks: Vec<u64>,
    /// Whether these are a party's SAPs, which Huddle keeps in a table, not an index.
    pub is_party: bool,
}

impl Case {
    pub fn queries(&self) -> usize {
        self.masks.len()
    }

    pub fn point(&self, row: usize) -> &[f32] {
        &self.points[row * self.metric.axes()..][..self.metric.axes()]
    }

    fn query(&self, number: usize) -> &[f32] {
        &self.queries[number * self.metric.axes()..][..self.metric.axes()]
    }

    fn has_masks(&self) -> bool {
        self.masks.iter().any(|&mask| mask != u64::MAX)
    }

    fn is_euclidean(&self) -> bool {
        self.metric.parts().iter().any(|part| part.width > 1)
    }

    #[allow(dead_code, reason = "only `compare` calls it")]
    pub fn describe(&self) -> String {
        let (axes, queries) = (self.metric.axes(), self.queries());
        let repeats = (1..queries).filter(|&i| self.query(i) == self.query(i - 1)).count();
        format!("{axes} axes, {queries} queries, {}% repeats", 100 * repeats / queries)
    }
}

/// Answers a range of queries, writing one row for each.
type Search<'a> = Box<dyn FnMut(Range<usize>, &mut [u32]) + 'a>;

pub struct Contender<'a> {
    /// The family, and the setting if it has any.
    pub name: String,
    search: Search<'a>,
    rows: Vec<u32>,
}

impl<'a> Contender<'a> {
    fn new(case: &Case, name: String, search: Search<'a>) -> Contender<'a> {
        Contender { name, search, rows: vec![u32::MAX; case.queries()] }
    }

    pub fn run(&mut self, queries: Range<usize>) {
        (self.search)(queries.clone(), black_box(&mut self.rows[queries]));
    }

    /// The column scan is `Table`'s design with everything known at compile time. It stands for
    /// the most that a scan can do on this CPU, and is reported apart from the peers.
    #[allow(dead_code, reason = "only `compare` calls it")]
    pub fn is_peer(&self) -> bool {
        !self.name.starts_with("huddle") && !self.name.starts_with("column scan")
    }
}

/// Who can answer the case, Huddle first. kiddo has neither masks nor mixed metrics.
pub fn families(case: &Case) -> Vec<&'static str> {
    let mut families = vec!["huddle", "loop", "nanoflann", "kiddo", "column scan"];
    families.retain(|&family| family != "kiddo" || !(case.has_masks() || case.is_euclidean()));
    families
}

/// Each of [`families`] at its fastest setting. Panics if any disagrees with Huddle on a query.
pub fn contenders(case: &Case) -> Vec<Contender<'_>> {
    let mut all = vec![Contender::new(case, "huddle".to_owned(), huddle(case))];
    all.extend(families(case)[1..].iter().map(|family| fastest(case, peers::settings(family, case))));
    all.iter_mut().for_each(|contender| contender.run(0..case.queries()));
    for other in &all[1..] {
        for (number, (&ours, &theirs)) in all[0].rows.iter().zip(&other.rows).enumerate() {
            let distance = |row: u32| {
                assert!(case.masks[number] >> case.tags[row as usize] & 1 == 1, "an illegal row");
                case.metric.distance(case.query(number), case.point(row as usize))
            };
            // A peer sums in its own order, so it may lose a near tie. It may never win one.
            let (ours, theirs) = (distance(ours), distance(theirs));
            let agrees = ours <= theirs && theirs <= ours * 1.00001;
            assert!(agrees, "query {number}: {ours}, but {theirs} from {}", other.name);
        }
    }
    all
}

/// Races the settings on short runs of queries from all over the case.
fn fastest<'a>(case: &Case, mut settings: Vec<Contender<'a>>) -> Contender<'a> {
    const RUNS: usize = 64;
    let length = (100_000 / case.tags.len()).clamp(4, case.queries() / RUNS);
    let times = race(RUNS, &mut settings, |setting, runs| {
        for start in runs.map(|run| run * (case.queries() / RUNS)) {
            setting.run(start..start + length);
        }
    });
    let best = (0..times.len()).min_by(|&a, &b| times[a].total_cmp(&times[b]));
    settings.swap_remove(best.expect("a peer has a setting"))
}

fn huddle(case: &Case) -> Search<'_> {
    if case.is_party {
        let mut table = Table::with_capacity(&case.metric, case.tags.len());
        let set = vec![true; case.metric.parts().len()];
        (0..case.tags.len()).for_each(|row| table.push(case.point(row), &set, 1.0));
        return Box::new(move |queries, rows| {
            for (number, row) in queries.zip(rows) {
                *row = table.nearest(case.query(number)).expect("there are rows").row;
            }
        });
    }
    let index = IndexBuilder::new(&case.metric, case.points.clone(), case.tags.clone()).finish();
    let mut cursor = index.cursor();
    Box::new(move |queries, rows| {
        for (number, row) in queries.zip(rows) {
            let found = index.nearest(case.query(number), case.masks[number], &mut cursor);
            *row = found.expect("some row is legal").row;
        }
    })
}
