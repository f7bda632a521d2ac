//! The JSON form of a SAP's tests and manner, each with its writing and its reading side by side.

use super::layout::{entry, object, quoted, separator};
use super::lookup::Lookup;
use super::subject::{WORLD, read_subject};
use super::tree::Node;
use super::value::{read_number, read_value, write_number, write_value};
use super::vocabulary::{MeasureKeys, read_measure, write_measure};
use crate::error::{Result, ensure, error};
use crate::limits;
use crate::sap::{Keep, Manner, Prefer, Test};
use crate::save::matcher::Quoted;
use crate::world::{FeatureKind, Measure, Range, Roster};

/// The keys of a SAP that give its manner.
pub(super) const MANNER_KEYS: &[&str] = &["in_order", "approach", "least", "most", "for", "until", "share", "only"];
const DONE: &str = "done";

/// The value of a SAP's `if`: one test, or a list of them.
pub(super) fn write_tests(roster: &Roster, tests: &[Test]) -> String {
    let tests: Vec<String> = tests.iter().map(|&test| write_test(roster, test)).collect();
    if let [only] = &tests[..] { only.clone() } else { format!("[ {} ]", tests.join(&separator(&tests, 14))) }
}

fn write_test(roster: &Roster, Test { measure, range, negated }: Test) -> String {
    let end = |end: f32| write_value(roster, measure, end.into());
    let mut form = if range.min == range.max {
        end(range.min)
    } else {
        let ends = [("at_least", range.min), ("at_most", range.max)].into_iter().filter(|(_, end)| end.is_finite());
        object(&Vec::from_iter(ends.map(|(key, number)| entry(key, end(number)))), ", ")
    };
    if negated {
        form = single("not", form);
    }
    let MeasureKeys { holder, key } = write_measure(roster, measure);
    single(&holder, single(&key, form))
}

pub(super) fn write_manner(roster: &Roster, manner: Manner) -> impl Iterator<Item = String> {
    let Manner { in_order, approach, prefer, keep, share, only } = manner;
    let prefer = prefer.map(|prefer| {
        let MeasureKeys { holder, key } = write_measure(roster, prefer.measure());
        entry(if matches!(prefer, Prefer::Least(_)) { "least" } else { "most" }, single(&holder, quoted(&key)))
    });
    let keep = keep.map(|keep| match keep {
        Keep::UntilDone => entry("until", quoted(DONE)),
        Keep::For(seconds) => entry("for", write_number(seconds)),
        Keep::Until(test) => entry("until", write_test(roster, test)),
    });
    let in_order = in_order.then(|| entry("in_order", true));
    let approach = approach.then(|| entry("approach", true));
    let share = share.map(|agents| entry("share", agents));
    let only = only.map(|agents| entry("only", agents));
    [in_order, approach, prefer, keep, share, only].into_iter().flatten()
}

fn single(key: &str, value: String) -> String {
    object(&[entry(key, value)], "")
}

/// Reads one object of subjects, or a list of such, as a SAP's `when` has them.
pub(super) fn read_tests(lookup: Lookup<'_>, node: &Node) -> Result<Vec<Test>> {
    let mut tests = Vec::new();
    for part in node.list().unwrap_or(std::slice::from_ref(node)) {
        for (holder, measures) in part.entries()? {
            let mut read_all = || {
                ensure!(!measures.entries()?.is_empty(), Format, "it has no test");
                for (key, form) in measures.entries()? {
                    ensure!(tests.len() < limits::TERMS, Limit, "a SAP has over {} tests", limits::TERMS);
                    let measure = read_held_measure(lookup, holder, key)?;
                    tests.push(read_test(lookup, measure, form).map_err(|error| error.at(Quoted(key)))?);
                }
                Ok(())
            };
            read_all().map_err(|error| error.at(Quoted(holder)))?;
        }
    }
    Ok(tests)
}

pub(super) fn read_held_measure(lookup: Lookup<'_>, holder: &str, key: &str) -> Result<Measure> {
    let holder = (holder != WORLD).then(|| read_subject(lookup, holder)).transpose()?;
    read_measure(lookup, holder, key)
}

fn read_test(lookup: Lookup<'_>, measure: Measure, form: &Node) -> Result<Test> {
    let kind = measure.kind(lookup.roster.schema(), lookup.roster.slots())?;
    if let Node::Object(entries) = form {
        form.check_keys(&["at_least", "at_most", "not"])?;
        if let Some(test) = form.get("not", |form| read_test(lookup, measure, form))? {
            ensure!(entries.len() == 1, Format, "'not' stands alone, with the range inside it");
            return Ok(!test);
        }
        let min = form.get("at_least", |end| read_end(lookup, &kind, end))?;
        let max = form.get("at_most", |end| read_end(lookup, &kind, end))?;
        ensure!(min.or(max).is_some(), Format, "a range needs 'at_least' or 'at_most'");
        return Ok(measure.between(min.unwrap_or(f32::NEG_INFINITY), max.unwrap_or(f32::INFINITY)));
    }
    Ok(Test::new(measure, Range::exactly(read_end(lookup, &kind, form)?)))
}

fn read_end(lookup: Lookup<'_>, kind: &FeatureKind, node: &Node) -> Result<f32> {
    let value = read_value(lookup, kind, node)?;
    ensure!(value.is_seen(), Format, "a test has no null; to ask whether someone is there, test its 'count'");
    Ok(value.number())
}

pub(super) fn read_manner(lookup: Lookup<'_>, sap: &Node) -> Result<Manner> {
    let measure = |node: &Node| match node.entries()? {
        [(holder, key)] => read_held_measure(lookup, holder, key.text()?),
        _ => Err(error!(Format, r#"it needs one measure, such as {{ "it": "health" }}"#)),
    };
    let until = |node: &Node| match node {
        Node::Text(text) if text == DONE => Ok(Keep::UntilDone),
        Node::Text(_) => Err(error!(Format, "{}", node.is_not(r#""done" or a test"#))),
        _ => match read_tests(lookup, node)?[..] {
            [test] => Ok(Keep::Until(test)),
            _ => Err(error!(Format, "it needs exactly one test")),
        },
    };
    let agents = |node: &Node| {
        let number = node.number()?;
        ensure!(f64::from(number as u16) == number, Format, "{number} is not a number of agents");
        Ok(number as u16)
    };
    let least = sap.get("least", measure)?.map(Prefer::Least);
    let most = sap.get("most", measure)?.map(Prefer::Most);
    ensure!(least.is_none() || most.is_none(), Format, "it has both 'least' and 'most'; keep one");
    let for_a_time = sap.get("for", read_number)?.map(Keep::For);
    let until = sap.get("until", until)?;
    ensure!(for_a_time.is_none() || until.is_none(), Format, "it has both 'for' and 'until'; keep one");
    Ok(Manner {
        in_order: sap.get("in_order", Node::flag)?.unwrap_or(false),
        approach: sap.get("approach", Node::flag)?.unwrap_or(false),
        prefer: least.or(most),
        keep: for_a_time.or(until),
        share: sap.get("share", agents)?,
        only: sap.get("only", agents)?,
    })
}
