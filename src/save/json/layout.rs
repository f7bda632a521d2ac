//! The pieces of JSON text, laid out for reading.

/// The columns that a SAP or a situation may take before it is broken into lines.
const WIDTH: usize = 100;

/// What goes between items: a space if they fit one line, else a new line.
pub(super) fn separator(items: &[String], indent: usize) -> String {
    let fits = indent + items.iter().map(|item| item.len() + 2).sum::<usize>() <= WIDTH;
    if fits { ", ".to_owned() } else { format!(",\n{:indent$}", "") }
}

pub(super) fn object(entries: &[String], separator: &str) -> String {
    format!("{{ {} }}", entries.join(separator))
}

pub(super) fn entry(key: &str, value: impl std::fmt::Display) -> String {
    format!("{}: {value}", quoted(key))
}

pub(super) fn quoted(text: &str) -> String {
    serde_json::to_string(text).expect("text encodes into memory")
}
