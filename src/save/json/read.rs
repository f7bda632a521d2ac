//! From JSON to a strategy.

use super::game::read_game;
use super::lookup::Lookup;
use super::manner::{MANNER_KEYS, read_manner, read_tests};
use super::subject::{WORLD, read_subject};
use super::tree::Node;
use super::value::read_value;
use super::vocabulary::{AIM_KEYS, is_later_key, read_aim, read_measure};
use crate::error::{Result, ensure, error};
use crate::limits;
use crate::sap::{Action, Aim, Origin, Rule, Sap, Situation, Strategy};
use crate::save::matcher::{Loaded, Matcher, OnMissing, Quoted};
use crate::save::patch::Patch;
use crate::save::strategy::{add_sap, class_of};
use crate::save::wire::check_format;
use crate::world::{Measure, Owner, Roster, Subject, Value};

const FILE_KEYS: [&str; 6] = ["version", "note", "label", "rule", "saps", "game"];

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
    let game = file.get("game", |game| read_game(roster, game))?;
    let (patch, own_roster) = game.unwrap_or_else(|| (Patch::none(roster), roster.clone()));
    let mut strategy = Strategy::new(&own_roster);
    strategy.set_label(label(&file)?)?;
    strategy.set_rule(file.get("rule", rule)?.unwrap_or_default());
    let saps = file.get("saps", Node::list)?.unwrap_or_default();
    ensure!(saps.len() <= limits::SAPS, Limit, "the file has {} SAPs; the limit is {}", saps.len(), limits::SAPS);
    let format = file.get("version", Node::number)?.map(check_format).transpose()?;
    // Every file that the library has written states its version, and must open whole.
    let is_hand_written = format.is_none();
    for (index, node) in saps.iter().enumerate() {
        let place = format!("SAP {}", index + 1);
        let mut sap = Lookup { roster, matcher: &matcher, format }.sap(node);
        sap = sap.and_then(|sap| patch.check(&sap, roster).map(|()| sap));
        if is_hand_written {
            sap = sap.and_then(|sap| sap.check(roster).and(sap.action.check_side(roster)).map(|()| sap));
        }
        add_sap(&mut strategy, &mut matcher, &place, sap)?;
    }
    patch.note_changes(&strategy, &mut matcher);
    Ok(matcher.finish(strategy))
}

fn rule(node: &Node) -> Result<Rule> {
    node.check_keys(&["nearest_legal", "guards"])?;
    Ok(Rule {
        nearest_legal: node.get("nearest_legal", Node::flag)?.unwrap_or(Rule::default().nearest_legal),
        guards: node.get("guards", Node::flag)?.unwrap_or(Rule::default().guards),
    })
}

/// Reads the parts of a SAP.
impl Lookup<'_> {
    /// A whole SAP, which is not yet checked against the roster.
    pub fn sap(self, node: &Node) -> Result<Sap> {
        node.check_keys(&sap_keys())?;
        let note = node.get("note", Node::text)?.unwrap_or_default().to_owned();
        let guard = node.get("guard", Node::number)?.map(|tolerance| tolerance as f32);
        let origin = if node.get("learned", Node::flag)? == Some(true) { Origin::Learned } else { Origin::Player };
        let owner = match (node.get("agent", Node::text)?, node.get("class", Node::text)?) {
            (Some(name), None) => Owner::Agent(self.agent(name).map_err(|error| error.at("'agent'"))?),
            (None, Some(name)) => Owner::Class(self.class(name).map_err(|error| error.at("'class'"))?),
            (None, None) => return Err(error!(Format, "it needs 'agent' or 'class', to say whose it is")),
            (Some(_), Some(_)) => return Err(error!(Format, "it has both 'agent' and 'class'; keep one")),
        };
        let kind = node.get("do", |name| self.action_of(class_of(self.roster, owner), name.text()?))?;
        let action = Action { kind, aim: self.aim(node)? };
        ensure!(kind.is_some() || action.aim == Aim::None, Format, "it has an aim, and no 'do'");
        let says_what = node.entries()?.iter().any(|(key, _)| key == "do");
        ensure!(says_what, Format, r#"it has no 'do'; to wait, write "do": null"#);
        let tests = node.get("if", |tests| read_tests(self, tests))?.unwrap_or_default();
        let manner = read_manner(self, node)?;
        let mut sap = Sap { owner, situation: Situation::new(), tests, manner, action, origin, guard, note };
        node.get("when", |when| self.add_facts(when, &mut sap.situation))?;
        Ok(sap)
    }

    fn aim(self, sap: &Node) -> Result<Aim> {
        let mut aim = Aim::None;
        let mut aim_key = None;
        for &key in AIM_KEYS {
            let Some(found) = sap.get(key, |node| read_aim(self, key, node))? else { continue };
            if let Some(earlier) = aim_key.replace(key) {
                return Err(error!(Format, "it has both '{earlier}' and '{key}'; keep one"));
            }
            aim = found;
        }
        Ok(aim)
    }

    /// Reads one object of subjects, or a list of such.
    fn add_facts(self, when: &Node, situation: &mut Situation) -> Result<()> {
        let mut facts = Vec::new();
        for part in when.list().unwrap_or(std::slice::from_ref(when)) {
            for (whose, node) in part.entries()? {
                let holder = (whose != WORLD).then(|| read_subject(self, whose)).transpose()?;
                for (key, node) in node.entries().map_err(|error| error.at(Quoted(whose)))? {
                    facts.push(self.fact(holder, key, node).map_err(|error| error.at(Quoted(whose)))?);
                }
            }
        }
        *situation = Situation::from_saved(self.roster, facts)?;
        Ok(())
    }

    fn fact(self, holder: Option<Subject>, key: &str, node: &Node) -> Result<(Measure, Value)> {
        // In format 1, a key like one of the later measures is a feature, even if a patch has taken it away.
        if self.format == Some(1) && is_later_key(key) {
            self.feature(key, holder.is_none()).map_err(|error| error.at("in a file of version 1"))?;
        }
        let measure = read_measure(self, holder, key)?;
        let kind = measure.kind(self.roster.schema(), self.roster.slots())?;
        let value = read_value(self, &kind, node).map_err(|error| error.at(Quoted(key)))?;
        Ok((measure, value))
    }
}
