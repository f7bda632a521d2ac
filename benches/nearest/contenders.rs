//! Huddle and its peers behind one interface, and the check that they agree.

use std::hint::black_box;
use std::ops::Range;

use huddle::nearest::{IndexBuilder, Table};

use super::{Case, peers};
use crate::race::race;

/// Answers a range of queries, writing one row for each.
pub type Search<'a> = Box<dyn FnMut(Range<usize>, &mut [u32]) + 'a>;

pub struct Contender<'a> {
    /// The family, and the setting if it has any.
    pub name: String,
    search: Search<'a>,
    rows: Vec<u32>,
}

impl<'a> Contender<'a> {
    pub fn new(case: &Case, name: String, search: Search<'a>) -> Contender<'a> {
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

/// Who can answer the case, Huddle first. kiddo has no masks, caps or mixed metrics.
pub fn families(case: &Case) -> Vec<&'static str> {
    let mut families = vec!["huddle", "loop", "nanoflann", "kiddo", "column scan"];
    families.retain(|&family| family != "kiddo" || !(case.has_masks() || case.has_caps() || case.is_euclidean()));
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
    if case.is_party { party_table(case) } else { observed_index(case) }
}

/// The call that a pilot makes for each decision.
fn party_table(case: &Case) -> Search<'_> {
    let mut table = Table::with_capacity(&case.metric, case.tags.len());
    let set = vec![true; case.metric.parts().len()];
    for (row, tag) in case.tags.iter().enumerate() {
        table.push(case.point(row), &set, 1.0);
        table.require(1 << tag);
    }
    Box::new(move |queries, rows| {
        for (number, row) in queries.zip(rows) {
            *row = table.nearest_legal(case.query(number), case.masks[number]).expect("some row is legal");
        }
    })
}

/// The call that the paper's opponent model makes for each decision.
fn observed_index(case: &Case) -> Search<'_> {
    let index = IndexBuilder::new(&case.metric, case.points.clone(), case.tags.clone()).finish();
    let mut cursor = index.cursor();
    Box::new(move |queries, rows| {
        for (number, row) in queries.zip(rows) {
            let found = index.nearest(case.query(number), case.masks[number], &mut cursor);
            *row = found.expect("some row is legal").row;
        }
    })
}
