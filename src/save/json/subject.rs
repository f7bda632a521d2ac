//! Subjects as short phrases, so that they can be keys.
//!
//! A phrase's own words always win over a name, so that no patch can change what a file means. A
//! name that would read as such words goes in single quotes, with any quote inside it doubled.
//! The exceptions are the phrases that format 2 added, "it", "target of" and "any": a file of
//! format 1 may use those as names, so a name wins unless the file states a later format.

use std::borrow::Cow;

use super::lookup::{Lookup, find_agent};
use crate::error::{Result, ensure, error};
use crate::save::codes::Code;
use crate::save::matcher::Quoted;
use crate::world::{Among, Anchor, FeatureId, FeatureKind, Range, Rank, Roster, Selector, Subject};

pub(super) const WORLD: &str = "world";
const CANDIDATE: &str = "it";
const TARGET_OF: &str = "target of ";
const RANKS: [&str; 4] = ["nearest", "farthest", "lowest", "highest"];

fn is_selector(text: &str) -> bool {
    text.split_once(' ').is_some_and(|(first, _)| RANKS.contains(&first))
}

fn is_later_phrase(text: &str) -> bool {
    text.trim_end_matches(' ') == CANDIDATE || text.starts_with(TARGET_OF) || text.starts_with("any ")
}

pub(super) fn quote_if(needed: bool, name: &str) -> String {
    if needed || name.starts_with('\'') { format!("'{}'", name.replace('\'', "''")) } else { name.to_owned() }
}

/// Splits off a first word or quoted name.
fn first_word(text: &str) -> Result<(Cow<'_, str>, &str)> {
    let text = text.trim_start_matches(' ');
    let Some(inside) = text.strip_prefix('\'') else {
        let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
        return Ok((word.into(), rest));
    };
    let mut end = 0;
    loop {
        end += inside[end..].find('\'').ok_or_else(|| error!(Format, "the quote in {} is not closed", Quoted(text)))?;
        if !inside[end + 1..].starts_with('\'') {
            return Ok((inside[..end].replace("''", "'").into(), &inside[end + 1..]));
        }
        end += 2;
    }
}

/// A name that is the whole of `text`, in quotes or not.
pub(super) fn whole_name(text: &str) -> Result<Cow<'_, str>> {
    if !text.starts_with('\'') {
        return Ok(text.into());
    }
    let (name, rest) = first_word(text)?;
    ensure!(rest.is_empty(), Format, "{} follows the quoted name {}", Quoted(rest), Quoted(&name));
    Ok(name)
}

/// A phrase of format 2, with a space after it for as long as it is also a name.
pub(super) fn unlike_names(mut phrase: String, is_name: impl Fn(&str) -> bool) -> String {
    while is_name(&phrase) {
        phrase.push(' ');
    }
    phrase
}

pub(super) fn write_subject(roster: &Roster, subject: Subject) -> String {
    let phrase = match subject {
        Subject::Me => return "me".to_owned(),
        Subject::Target => return "target".to_owned(),
        Subject::Agent(agent) => {
            let name = roster.agent_name(agent);
            return quote_if(
                ["me", "target", WORLD].contains(&name) || is_selector(name) || is_later_phrase(name),
                name,
            );
        }
        Subject::Select(selector) if selector.rank != Rank::Any => return write_selector(roster, selector),
        Subject::Select(selector) => write_selector(roster, selector),
        Subject::Candidate => CANDIDATE.to_owned(),
        Subject::TargetOf(anchor) => format!("{TARGET_OF}{}", write_anchor(roster, anchor)),
    };
    unlike_names(phrase, |phrase| find_agent(roster, phrase).is_some())
}

pub(super) fn read_subject(lookup: Lookup<'_>, text: &str) -> Result<Subject> {
    match text {
        "me" => return Ok(Subject::Me),
        "target" => return Ok(Subject::Target),
        _ if is_selector(text) => return read_selector(lookup, text).map(Subject::Select),
        _ => {}
    }
    let name = whole_name(text)?;
    let agent = find_agent(lookup.roster, &name).filter(|_| !(lookup.words_win() && is_later_phrase(text)));
    match (agent, text.strip_prefix(TARGET_OF)) {
        (Some(agent), _) => Ok(Subject::Agent(agent)),
        (None, Some(anchor)) => read_anchor(lookup, anchor.trim_end_matches(' ')).map(Subject::TargetOf),
        _ if text.trim_end_matches(' ') == CANDIDATE => Ok(Subject::Candidate),
        _ if text.starts_with("any ") => read_selector(lookup, text).map(Subject::Select),
        _ => {
            let agents = lookup.roster.slots().iter().map(|slot| &*slot.name);
            Err(lookup.matcher.unknown("agent", &name, agents.chain(["me", "target", "nearest enemy"])))
        }
    }
}

fn write_anchor(roster: &Roster, anchor: Anchor) -> String {
    match anchor {
        Anchor::Me => "me".to_owned(),
        Anchor::Target => "target".to_owned(),
        Anchor::Candidate => CANDIDATE.to_owned(),
        Anchor::Agent(agent) => {
            let name = roster.agent_name(agent);
            quote_if(["me", "target", CANDIDATE].contains(&name) || name.contains(' '), name)
        }
    }
}

fn read_anchor(lookup: Lookup<'_>, text: &str) -> Result<Anchor> {
    match text {
        "me" => Ok(Anchor::Me),
        "target" => Ok(Anchor::Target),
        CANDIDATE => Ok(Anchor::Candidate),
        _ => lookup.agent(&whole_name(text)?).map(Anchor::Agent),
    }
}

fn word(name: &str) -> String {
    quote_if(name.contains(' '), name)
}

pub(super) fn write_selector(roster: &Roster, selector: Selector) -> String {
    let Selector { among, rank, class, within, having, from } = selector;
    let rank = match rank {
        Rank::Nearest => "nearest".to_owned(),
        Rank::Farthest => "farthest".to_owned(),
        Rank::Lowest(feature) => format!("lowest {}", word(roster.feature_name(feature))),
        Rank::Highest(feature) => format!("highest {}", word(roster.feature_name(feature))),
        Rank::Any => "any".to_owned(),
    };
    let class = class.map(|class| format!("of class {}", word(roster.class_name(class))));
    let having = having.map(|(feature, range)| write_filter(roster, feature, range));
    let within = within.map(|distance| format!("within {distance}"));
    let from = (from != Anchor::Me).then(|| format!("from {}", write_anchor(roster, from)));
    let parts = [Some(rank), Some(among.word().to_owned()), class, having, within, from];
    Vec::from_iter(parts.into_iter().flatten()).join(" ")
}

pub(super) fn read_selector(lookup: Lookup<'_>, text: &str) -> Result<Selector> {
    let malformed = || {
        error!(
            Format,
            "{} is not a selector, which reads: nearest|farthest|lowest FEATURE|highest FEATURE|any \
             enemy|ally|teammate|other|neutral|fallen-ally|fallen-enemy [of class CLASS] \
             [with FEATURE is VALUE|at most VALUE|at least VALUE|between VALUE and VALUE] \
             [within DISTANCE] [from me|target|it|AGENT]",
            Quoted(text)
        )
    };
    let mut words = Vec::new();
    let mut last_word = "";
    let mut rest = text;
    while !rest.trim_start_matches(' ').is_empty() {
        last_word = rest.trim_matches(' ');
        let (word, after) = first_word(rest)?;
        words.push(word);
        rest = after;
    }
    let words: Vec<&str> = words.iter().map(|word| &**word).collect();
    let (rank, group, rest) = match words[..] {
        ["nearest", group, ref rest @ ..] => (Ok(Rank::Nearest), group, rest),
        ["farthest", group, ref rest @ ..] => (Ok(Rank::Farthest), group, rest),
        ["any", group, ref rest @ ..] => (Ok(Rank::Any), group, rest),
        ["lowest", name, group, ref rest @ ..] => (lookup.feature(name, false).map(Rank::Lowest), group, rest),
        ["highest", name, group, ref rest @ ..] => (lookup.feature(name, false).map(Rank::Highest), group, rest),
        _ => return Err(malformed()),
    };
    let among = *Among::ALL.iter().find(|among| among.word() == group).ok_or_else(malformed)?;
    let (class, rest) = match *rest {
        ["of", "class", name, ref rest @ ..] => (Some(lookup.class(name)), rest),
        _ => (None, rest),
    };
    let filter = |name, min, max| Some(read_filter(lookup, name, min, max));
    let (having, rest) = match *rest {
        ["with", name, "is", value, ref rest @ ..] => (filter(name, Some(value), Some(value)), rest),
        ["with", name, "at", "most", max, ref rest @ ..] => (filter(name, None, Some(max)), rest),
        ["with", name, "at", "least", min, ref rest @ ..] => (filter(name, Some(min), None), rest),
        ["with", name, "between", min, "and", max, ref rest @ ..] => (filter(name, Some(min), Some(max)), rest),
        _ => (None, rest),
    };
    let (within, rest) = match *rest {
        ["within", distance, ref rest @ ..] => (Some(distance.parse().map_err(|_| malformed())?), rest),
        _ => (None, rest),
    };
    let from = match *rest {
        [] => Anchor::Me,
        // With its quotes, which tell a name from a word of the phrase.
        ["from", _] => read_anchor(lookup, last_word)?,
        _ => return Err(malformed()),
    };
    Ok(Selector { among, rank: rank?, class: class.transpose()?, within, having: having.transpose()?, from })
}

fn write_filter(roster: &Roster, feature: FeatureId, Range { min, max }: Range) -> String {
    let end = |end: f32| match &roster.schema().features()[feature.index()].kind {
        FeatureKind::Category(names) => word(&names[end as usize]),
        FeatureKind::Flag => (end != 0.0).to_string(),
        _ => end.to_string(),
    };
    let range = match (min.is_finite(), max.is_finite()) {
        _ if min == max => format!("is {}", end(min)),
        (false, _) => format!("at most {}", end(max)),
        (_, false) => format!("at least {}", end(min)),
        _ => format!("between {} and {}", end(min), end(max)),
    };
    format!("with {} {range}", word(roster.feature_name(feature)))
}

fn read_filter(lookup: Lookup<'_>, name: &str, min: Option<&str>, max: Option<&str>) -> Result<(FeatureId, Range)> {
    let feature = lookup.feature(name, false)?;
    let end = |text: &str| match &lookup.roster.schema().features()[feature.index()].kind {
        kind @ FeatureKind::Category(_) => lookup.value(kind, text).map(f32::from),
        FeatureKind::Flag => lookup.matcher.find("value", text, ["false", "true"].into_iter()).map(|flag| flag as f32),
        _ => text.parse().map_err(|_| error!(Invalid, "{} is not a number", Quoted(text))),
    };
    Ok((feature, Range::between(min.map_or(Ok(f32::NEG_INFINITY), end)?, max.map_or(Ok(f32::INFINITY), end)?)))
}
