//! A parsed JSON document. Unlike serde_json's own, it refuses a repeated key.

use std::collections::BTreeSet;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::error::{Error, Result, check_room, ensure, error};
use crate::limits;
use crate::save::matcher::{Quoted, list_choices};

/// The most that parsing takes for each bracket, comma and colon.
const NODE_BYTES: u64 = 160;

pub(super) enum Node {
    Null,
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Node>),
    Object(Vec<(String, Node)>),
}

impl Node {
    pub fn parse(text: &str) -> Result<Self> {
        let size = text.len();
        let most = limits::JSON_BYTES;
        ensure!(size <= most, Limit, "the text has {size} bytes; the limit is {most}");
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        ensure!(!text.trim().is_empty(), Format, "the file is empty");
        let marks = text.bytes().filter(|byte| b"[{,:".contains(byte)).count();
        check_room(2 * size as u64 + NODE_BYTES * marks as u64, "the JSON")?;
        serde_json::from_str(text).map_err(|cause| malformed(text, &cause))
    }

    /// Says what stands here and what should.
    pub fn is_not(&self, wanted: &str) -> String {
        let found = match self {
            Self::Null => "null".to_owned(),
            Self::Flag(flag) => flag.to_string(),
            Self::Number(_) => "a number".to_owned(),
            Self::Text(text) => format!("the text {}", Quoted(text)),
            Self::List(items) => format!("a list of {}", items.len()),
            Self::Object(_) => "an object".to_owned(),
        };
        format!("expected {wanted}, found {found}")
    }

    fn wrong(&self, wanted: &str) -> Error {
        error!(Format, "{}", self.is_not(wanted))
    }

    pub fn flag(&self) -> Result<bool> {
        if let Self::Flag(flag) = self { Ok(*flag) } else { Err(self.wrong("true or false")) }
    }

    pub fn number(&self) -> Result<f64> {
        if let Self::Number(number) = self { Ok(*number) } else { Err(self.wrong("a number")) }
    }

    pub fn text(&self) -> Result<&str> {
        if let Self::Text(text) = self { Ok(text) } else { Err(self.wrong("text in quotes")) }
    }

    pub fn list(&self) -> Result<&[Self]> {
        if let Self::List(items) = self { Ok(items) } else { Err(self.wrong("a list in [ ]")) }
    }

    pub fn entries(&self) -> Result<&[(String, Self)]> {
        if let Self::Object(entries) = self { Ok(entries) } else { Err(self.wrong("an object in { }")) }
    }

    /// Refuses anything but an object with no other keys than these.
    pub fn check_keys(&self, keys: &[&str]) -> Result<()> {
        for (key, _) in self.entries()? {
            ensure!(
                keys.contains(&&**key),
                Format,
                "there is no key {}; {}",
                Quoted(key),
                list_choices(keys.iter().copied())
            );
        }
        Ok(())
    }

    /// Reads the value of a key, unless it is left out or null.
    pub fn get<'a, T>(&'a self, key: &str, read: impl FnOnce(&'a Self) -> Result<T>) -> Result<Option<T>> {
        let entry = self.entries()?.iter().find(|(name, node)| name == key && !matches!(node, Self::Null));
        entry.map(|(_, node)| read(node).map_err(|error| error.at(Quoted(key)))).transpose()
    }
}

/// The parser says what it expected. This adds what stands there, if it is something that people type.
fn malformed(text: &str, cause: &serde_json::Error) -> Error {
    const CURLY_QUOTES: [char; 3] = ['“', '”', '„'];
    let line = text.split('\n').nth(cause.line().saturating_sub(1)).unwrap_or_default();
    let (before, rest) = line.split_at(line.floor_char_boundary(cause.column().saturating_sub(1)));
    // A line break within text is reported at the start of the next line.
    let before = if cause.column() == 0 {
        text.split('\n').nth(cause.line().saturating_sub(2)).unwrap_or(before)
    } else {
        before
    };
    let is_outside_text = before.trim_end().ends_with([':', ',', '[', '{']) || before.trim().is_empty();
    let advice = match rest.chars().next().filter(|_| cause.is_syntax() && cause.column() > 0) {
        Some('/' | '#') => r#"; JSON has no comments, so put the remark in a "note""#.to_owned(),
        Some('“' | '”' | '„' | '‘' | '’' | '«') => {
            r#"; that is a curly quote, and JSON needs the straight one, ""#.to_owned()
        }
        Some('\'') => r#"; that is a single quote, and JSON needs the double one, ""#.to_owned(),
        Some('`') => "; that is Markdown's fence for code, so take out its lines".to_owned(),
        Some(letter) if letter.is_alphabetic() && !before.contains(CURLY_QUOTES) && is_outside_text => {
            let word = rest.split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or(rest);
            format!("; {} is not in quotes, and only numbers, true, false and null go without", Quoted(word))
        }
        Some(other) if !other.is_ascii() && !other.is_alphanumeric() => {
            format!("; there stands {other:?} (U+{:04X}), which JSON allows only in quotes", u32::from(other))
        }
        _ if !cause.is_data() && before.contains(CURLY_QUOTES) => {
            r#"; a curly quote comes before it, and only the straight one, ", ends a text"#.to_owned()
        }
        _ => String::new(),
    };
    error!(Format, "the JSON is malformed: {cause}{advice}")
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(AnyNode)
    }
}

struct AnyNode;

impl<'de> Visitor<'de> for AnyNode {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> std::result::Result<Node, E> {
        Ok(Node::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> std::result::Result<Node, E> {
        Ok(Node::Flag(flag))
    }

    fn visit_i64<E>(self, number: i64) -> std::result::Result<Node, E> {
        Ok(Node::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> std::result::Result<Node, E> {
        Ok(Node::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> std::result::Result<Node, E> {
        Ok(Node::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> std::result::Result<Node, E> {
        Ok(Node::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> std::result::Result<Node, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<std::result::Result<_, _>>().map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> std::result::Result<Node, A::Error> {
        let mut entries = Vec::new();
        let mut keys = BTreeSet::new();
        while let Some(key) = map.next_key::<String>()? {
            if !keys.insert(key.clone()) {
                return Err(de::Error::custom(format_args!("the key {} is given twice", Quoted(&key))));
            }
            entries.push((key, map.next_value()?));
        }
        Ok(Node::Object(entries))
    }
}
