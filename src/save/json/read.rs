//! From JSON to a strategy.

use super::manner::{MANNER_KEYS, read_manner, read_tests};
use super::subject::{WORLD, read_subject};
use super::tree::Node;
use super::value::read_value;
use super::vocabulary::{AIM_KEYS, read_aim, read_measure};
use crate::error::{Result, ensure, error};
use crate::limits;
use crate::sap::{Action, Aim, Origin, Rule, Sap, Situation, Strategy};
use crate::save::matcher::{Loaded, Matcher, OnMissing, Quoted};
use crate::save::strategy::{add_sap, class_of};
use crate::save::wire::check_format;
use crate::world::{Measure, Owner, Roster, Subject, Value};

const FILE_KEYS: [&str; 5] = ["version", "note", "label", "rule", "saps"];

fn sap_keys() -> Vec<&'static str> {
    [&["note", "agent", "class", "when", "if", "do"], AIM_KEYS, MANNER_KEYS, &["guard", "learned"]].concat()
}

fn open(text: &str) -> Result<Node> {
    let file = Node::parse(text)?;
    // First, since a newer format may have keys that this one lacks.
    file.get("version", Node::number)?.map(check_format).transpose()?;
    file.check_keys(&FILE_KEYS)?;
    file.get("note", Node::text)?;
    Ok(file)
}

fn label(file: &Node) -> Result<String> {
    let label = file.get("label", Node::text)?.unwrap_or_default();
    Strategy::check_label(label).map(|()| label.to_owned())
}

pub(in crate::save) fn read_label(text: &str) -> Result<String> {
    label(&open(text)?)
}

pub(super) fn strategy(roster: &Roster, text: &str, missing: OnMissing) -> Result<Loaded<Strategy>> {
    let file = open(text)?;
    let mut matcher = Matcher::new(missing);
    let mut strategy = Strategy::new(roster);
    strategy.set_label(label(&file)?)?;
    strategy.set_rule(file.get("rule", rule)?.unwrap_or_default());
    let saps = file.get("saps", Node::list)?.unwrap_or_default();
    ensure!(saps.len() <= limits::SAPS, Limit, "the file has {} SAPs; the limit is {}", saps.len(), limits::SAPS);
    let sap_keys = sap_keys();
    // Every file that the library has written states its version, and must open whole.
    let is_hand_written = file.get("version", Node::number)?.is_none();
    for (index, node) in saps.iter().enumerate() {
        let place = format!("SAP {}", index + 1);
        let reader = SapReader { roster, matcher: &matcher };
        let facts = node.check_keys(&sap_keys).and_then(|()| node.get("when", |when| reader.facts(when)));
        let facts = facts.map_err(|error| error.at(&place))?.unwrap_or_default();
        let mut sap = reader.sap(node);
        if is_hand_written {
            sap = sap.and_then(|sap| sap.check(roster).and(sap.action.check_side(roster)).map(|()| sap));
        }
        add_sap(&mut strategy, &mut matcher, &place, sap, facts)?;
    }
    Ok(matcher.finish(strategy))
}

fn rule(node: &Node) -> Result<Rule> {
    node.check_keys(&["nearest_legal", "guards"])?;
    Ok(Rule {
        nearest_legal: node.get("nearest_legal", Node::flag)?.unwrap_or(Rule::default().nearest_legal),
        guards: node.get("guards", Node::flag)?.unwrap_or(Rule::default().guards),
    })
}

/// Reads the parts of a SAP, and matches their names to the roster.
struct SapReader<'a> {
    roster: &'a Roster,
    matcher: &'a Matcher,
}

impl SapReader<'_> {
    /// A SAP without its facts.
    fn sap(&self, node: &Node) -> Result<Sap> {
        let Self { roster, matcher } = *self;
        let note = node.get("note", Node::text)?.unwrap_or_default().to_owned();
        let guard = node.get("guard", Node::number)?.map(|tolerance| tolerance as f32);
        let origin = if node.get("learned", Node::flag)? == Some(true) { Origin::Learned } else { Origin::Player };
        let owner = match (node.get("agent", Node::text)?, node.get("class", Node::text)?) {
            (Some(name), None) => Owner::Agent(matcher.agent(roster, name).map_err(|error| error.at("'agent'"))?),
            (None, Some(name)) => Owner::Class(matcher.class(roster, name).map_err(|error| error.at("'class'"))?),
            (None, None) => return Err(error!(Format, "it needs 'agent' or 'class', to say whose it is")),
            (Some(_), Some(_)) => return Err(error!(Format, "it has both 'agent' and 'class'; keep one")),
        };
        let kind = node.get("do", |name| matcher.action_of(roster, class_of(roster, owner), name.text()?))?;
        let action = Action { kind, aim: self.aim(node)? };
        ensure!(kind.is_some() || action.aim == Aim::None, Format, "it has an aim, and no 'do'");
        let says_what = node.entries()?.iter().any(|(key, _)| key == "do");
        ensure!(says_what, Format, r#"it has no 'do'; to wait, write "do": null"#);
        let tests = node.get("if", |tests| read_tests(roster, matcher, tests))?.unwrap_or_default();
        let manner = read_manner(roster, matcher, node)?;
        Ok(Sap { owner, situation: Situation::new(), tests, manner, action, origin, guard, note })
    }

    fn aim(&self, sap: &Node) -> Result<Aim> {
        let mut aim = Aim::None;
        let mut aim_key = None;
        for &key in AIM_KEYS {
            let Some(found) = sap.get(key, |node| read_aim(self.roster, self.matcher, key, node))? else { continue };
            if let Some(earlier) = aim_key.replace(key) {
                return Err(error!(Format, "it has both '{earlier}' and '{key}'; keep one"));
            }
            aim = found;
        }
        Ok(aim)
    }

    /// The facts of one object of subjects, or of a list of such.
    fn facts(&self, when: &Node) -> Result<Vec<Result<(Measure, Value)>>> {
        let mut facts = Vec::new();
        for part in when.list().unwrap_or(std::slice::from_ref(when)) {
            for (whose, node) in part.entries()? {
                let holder = (whose != WORLD).then(|| read_subject(self.roster, self.matcher, whose)).transpose();
                let holder = holder.map_err(|error| error.at("'when'"));
                let entries = node.entries().map_err(|error| error.at(Quoted(whose)))?;
                if let (Err(error), []) = (&holder, entries) {
                    facts.push(Err(error.clone()));
                }
                let count = facts.len() + entries.len();
                ensure!(count <= limits::TERMS, Limit, "a situation has over {} facts", limits::TERMS);
                facts.extend(entries.iter().map(|(key, node)| {
                    let fact = self.fact(holder.clone()?, key, node);
                    fact.map_err(|error| error.at(format_args!("'when': {}", Quoted(whose))))
                }));
            }
        }
        Ok(facts)
    }

    fn fact(&self, holder: Option<Subject>, key: &str, node: &Node) -> Result<(Measure, Value)> {
        let measure = read_measure(self.roster, self.matcher, holder, key)?;
        let kind = measure.kind(self.roster.schema(), self.roster.slots())?;
        let value = read_value(self.matcher, &kind, node).map_err(|error| error.at(Quoted(key)))?;
        Ok((measure, value))
    }
}
