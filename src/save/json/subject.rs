//! Subjects as short phrases, so that they can be keys.
//!
//! A phrase's own words always win over a name, so that no patch can change what a file means. A
//! name that would read as such words goes in single quotes, with any quote inside it doubled.

use std::borrow::Cow;

use crate::error::{Result, ensure, error};
use crate::save::codes::Code;
use crate::save::matcher::{Matcher, Quoted};
use crate::world::{Among, Rank, Roster, Selector, Subject};

pub(super) const WORLD: &str = "world";
const RANKS: [&str; 4] = ["nearest", "farthest", "lowest", "highest"];

fn is_selector(text: &str) -> bool {
    text.split_once(' ').is_some_and(|(first, _)| RANKS.contains(&first))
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

pub(super) fn write_subject(roster: &Roster, subject: Subject) -> String {
    let Selector { among, rank, class, within } = match subject {
        Subject::Me => return "me".to_owned(),
        Subject::Target => return "target".to_owned(),
        Subject::Agent(agent) => {
            let name = roster.agent_name(agent);
            return quote_if(["me", "target", WORLD].contains(&name) || is_selector(name), name);
        }
        Subject::Select(selector) => selector,
    };
    let word = |name: &str| quote_if(name.contains(' '), name);
    let rank = match rank {
        Rank::Nearest => "nearest".to_owned(),
        Rank::Farthest => "farthest".to_owned(),
        Rank::Lowest(feature) => format!("lowest {}", word(roster.feature_name(feature))),
        Rank::Highest(feature) => format!("highest {}", word(roster.feature_name(feature))),
    };
    let class = class.map(|class| format!(" of class {}", word(&roster.schema().classes()[class.index()].name)));
    let within = within.map(|distance| format!(" within {distance}"));
    format!("{rank} {}{}{}", among.word(), class.unwrap_or_default(), within.unwrap_or_default())
}

pub(super) fn read_subject(roster: &Roster, matcher: &Matcher, text: &str) -> Result<Subject> {
    match text {
        "me" => Ok(Subject::Me),
        "target" => Ok(Subject::Target),
        _ if is_selector(text) => read_selector(roster, matcher, text).map(Subject::Select),
        _ => {
            let name = whole_name(text)?;
            let agents = roster.slots().iter().map(|slot| &*slot.name);
            let choices = agents.chain(["me", "target", "nearest enemy"]);
            roster.find_agent(&name).map(Subject::Agent).ok_or_else(|| matcher.unknown("agent", &name, choices))
        }
    }
}

fn read_selector(roster: &Roster, matcher: &Matcher, text: &str) -> Result<Selector> {
    let malformed = || {
        error!(
            Format,
            "{} is not a selector, which reads: nearest|farthest|lowest FEATURE|highest FEATURE \
             enemy|ally|teammate|other [of class CLASS] [within DISTANCE]",
            Quoted(text)
        )
    };
    let mut words = Vec::new();
    let mut rest = text;
    while !rest.trim_start_matches(' ').is_empty() {
        let (word, after) = first_word(rest)?;
        words.push(word);
        rest = after;
    }
    let words: Vec<&str> = words.iter().map(|word| &**word).collect();
    let (rank, group, rest) = match words[..] {
        ["nearest", group, ref rest @ ..] => (Ok(Rank::Nearest), group, rest),
        ["farthest", group, ref rest @ ..] => (Ok(Rank::Farthest), group, rest),
        ["lowest", name, group, ref rest @ ..] => (matcher.feature(roster, name, false).map(Rank::Lowest), group, rest),
        ["highest", name, group, ref rest @ ..] => {
            (matcher.feature(roster, name, false).map(Rank::Highest), group, rest)
        }
        _ => return Err(malformed()),
    };
    let among = *Among::ALL.iter().find(|among| among.word() == group).ok_or_else(malformed)?;
    let (class, rest) = match *rest {
        ["of", "class", name, ref rest @ ..] => (Some(matcher.class(roster, name)), rest),
        _ => (None, rest),
    };
    let within = match *rest {
        [] => None,
        ["within", distance] => Some(distance.parse().map_err(|_| malformed())?),
        _ => return Err(malformed()),
    };
    Ok(Selector { among, rank: rank?, class: class.transpose()?, within })
}
