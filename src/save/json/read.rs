//! From JSON to a strategy.

use super::phrase::{WORLD, read_measure, read_subject};
use super::tree::Node;
use crate::error::{Result, ensure, error};
use crate::limits;
use crate::sap::{Action, Aim, Origin, Rule, Sap, Situation, Strategy};
use crate::save::loader::Fit;
use crate::save::losses::{Losses, Quoted, list};
use crate::save::names::values_of;
use crate::save::strategy::{add_sap, class_of};
use crate::save::wire::check_format;
use crate::save::{Loaded, OnMissing};
use crate::world::{FeatureKind, Measure, Owner, Roster, Value};

const FILE_KEYS: [&str; 5] = ["version", "note", "label", "rule", "saps"];
const SAP_KEYS: [&str; 12] =
    ["note", "agent", "class", "when", "do", "on", "at", "to", "toward", "away", "guard", "learned"];
const AIM_KEYS: [&str; 5] = ["on", "at", "to", "toward", "away"];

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
    let (mut strategy, mut losses) = (Strategy::new(roster), Losses::new(missing));
    strategy.set_label(label(&file)?)?;
    strategy.set_rule(file.get("rule", rule)?.unwrap_or_default());
    let saps = file.get("saps", Node::list)?.unwrap_or_default();
    ensure!(saps.len() <= limits::SAPS, Limit, "the file has {} SAPs; the limit is {}", saps.len(), limits::SAPS);
    for (index, node) in saps.iter().enumerate() {
        let (place, game) = (format!("SAP {}", index + 1), Game { roster, losses: &losses });
        let facts = node.check_keys(&SAP_KEYS).and_then(|()| node.get("when", |when| game.facts(when)));
        let (facts, sap) = (facts.map_err(|error| error.at(&place))?.unwrap_or_default(), game.sap(node));
        add_sap(&mut strategy, &mut losses, place, sap, facts)?;
    }
    Ok(losses.finish(strategy))
}

fn rule(node: &Node) -> Result<Rule> {
    node.check_keys(&["nearest_legal", "guards"])?;
    Ok(Rule {
        nearest_legal: node.get("nearest_legal", Node::flag)?.unwrap_or(Rule::default().nearest_legal),
        guards: node.get("guards", Node::flag)?.unwrap_or(Rule::default().guards),
    })
}

/// What names are looked up in.
struct Game<'a> {
    roster: &'a Roster,
    losses: &'a Losses,
}

impl Game<'_> {
    /// A SAP without its facts.
    fn sap(&self, node: &Node) -> Fit<Sap> {
        let Self { roster, losses } = *self;
        let note = node.get("note", Node::text)?.unwrap_or_default().to_owned();
        let guard = node.get("guard", Node::number)?.map(|tolerance| tolerance as f32);
        let origin = if node.get("learned", Node::flag)? == Some(true) { Origin::Learned } else { Origin::Player };
        let owner = match (node.get("agent", Node::text)?, node.get("class", Node::text)?) {
            (Some(name), None) => Owner::Agent(losses.agent(roster, name).map_err(|error| error.at("'agent'"))?),
            (None, Some(name)) => Owner::Class(losses.class(roster, name).map_err(|error| error.at("'class'"))?),
            (None, None) => return Err(error!(Format, "it needs 'agent' or 'class', to say whose it is")),
            (Some(_), Some(_)) => return Err(error!(Format, "it has both 'agent' and 'class'; keep one")),
        };
        let kind = node.get("do", |name| losses.action_of(roster, class_of(roster, owner), name.text()?))?;
        let action = Action { kind, aim: self.aim(node)? };
        ensure!(kind.is_some() || action.aim == Aim::None, Format, "it has an aim, and no 'do'");
        Ok(Sap { owner, situation: Situation::new(), action, origin, guard, note })
    }

    fn aim(&self, sap: &Node) -> Fit<Aim> {
        let subject = |node: &Node| read_subject(self.roster, self.losses, node.text()?);
        let mut found = None;
        for key in AIM_KEYS {
            let aim = sap.get(key, |node| match (key, node) {
                ("on", _) => subject(node).map(Aim::On),
                ("toward", _) => subject(node).map(Aim::Toward),
                ("away", _) => subject(node).map(Aim::Away),
                (_, Node::Text(_)) => {
                    Err(error!(Format, "{}; an agent goes under 'on', 'toward' or 'away'", node.is_not("a point")))
                }
                _ => point(node, self.roster.schema().space()?.width()).map(|value| Aim::Point(value.point())),
            })?;
            if let Some((earlier, _)) = aim.and_then(|aim| found.replace((key, aim))) {
                return Err(error!(Format, "it has both '{earlier}' and '{key}'; keep one"));
            }
        }
        Ok(found.map_or(Aim::None, |(_, aim)| aim))
    }

    /// The facts of one object of subjects, or of a list of such.
    fn facts(&self, when: &Node) -> Result<Vec<Fit<(Measure, Value)>>> {
        let mut facts = Vec::new();
        for part in when.list().unwrap_or(std::slice::from_ref(when)) {
            for (whose, node) in part.entries()? {
                let holder = (whose != WORLD).then(|| read_subject(self.roster, self.losses, whose)).transpose();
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

    fn fact(&self, holder: Option<crate::world::Subject>, key: &str, node: &Node) -> Fit<(Measure, Value)> {
        let measure = read_measure(self.roster, self.losses, holder, key)?;
        let kind = measure.kind(self.roster.schema(), self.roster.slots())?;
        let choices = || values_of(&kind).iter().map(String::as_str);
        let value = match (&kind, node) {
            (_, Node::Null) => Ok(Value::UNSEEN),
            (FeatureKind::Position2(..) | FeatureKind::Position3(..), _) => point(node, kind.width()),
            (FeatureKind::Scalar(..), _) => number(node).map(Value::from),
            (FeatureKind::Flag, Node::Flag(flag)) => Ok(Value::from(*flag)),
            (FeatureKind::Flag, _) => Err(error!(Invalid, "{}", node.is_not("true or false"))),
            (FeatureKind::Category(_), Node::Text(name)) => {
                self.losses.find("value", name, choices()).map(|index| Value::from(index as u8))
            }
            (FeatureKind::Category(_), _) => Err(error!(Invalid, "{}; {}", node.is_not("a name"), list(choices()))),
        };
        Ok((measure, value.map_err(|error| error.at(Quoted(key)))?))
    }
}

fn number(node: &Node) -> Fit<f32> {
    let Node::Number(number) = *node else { return Err(error!(Invalid, "{}", node.is_not("a number"))) };
    // The least f32 stands for the unseen, which is written as null.
    ensure!((number as f32).abs() < f32::MAX, Invalid, "{number:e} is too large");
    Ok(number as f32)
}

fn point(node: &Node, width: usize) -> Fit<Value> {
    match node {
        Node::List(items) if items.len() == width => {
            Ok(Value::read(&items.iter().map(number).collect::<Result<Vec<_>>>()?))
        }
        _ => Err(error!(Invalid, "{}", node.is_not(if width == 2 { "[x, y]" } else { "[x, y, z]" }))),
    }
}
