//! Everything that reaches the terminal passes through here.

use std::fmt::Write as _;
use std::io::{self, Write as _};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Why a command stopped early.
pub enum Failure {
    /// A mistake in the arguments or in a file.
    Input(String),
    /// Standard output cannot be written.
    Output(io::Error),
}

pub type Result<T> = std::result::Result<T, Failure>;

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Input(error.to_string())
    }
}

impl Failure {
    /// Names the cause in one line, and gives the exit code.
    pub fn report(self) -> ExitCode {
        let (cause, code) = match self {
            // The reader has all that it wanted, as with `| head`.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Self::Output(error) => (format!("cannot write to standard output: {error}"), 1),
            Self::Input(cause) => (cause, 2),
        };
        // If this fails too, the exit code is all that is left to say it with.
        let _ = writeln!(io::stderr(), "error: {}", escape(&cause));
        ExitCode::from(code)
    }
}

/// Prints one line, whatever names and notes from files it holds.
pub fn say(line: impl AsRef<str>) -> Result<()> {
    writeln!(io::stdout(), "{}", escape(line.as_ref())).map_err(Failure::Output)
}

pub fn say_all(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
    lines.into_iter().try_for_each(say)
}

pub fn say_json(value: &serde_json::Value) -> Result<()> {
    say_all(format!("{value:#}").lines())
}

/// Spells out what would move the cursor, break the line or reorder it. The spelling is JSON's,
/// so that JSON keeps its meaning.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            let _ = write!(escaped, "\\u{:04x}", u32::from(letter));
        } else {
            escaped.push(letter);
        }
    }
    escaped
}

/// A bar on standard error, if that is a terminal. It clears itself when dropped.
pub fn progress_bar(prefix: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} [{bar:24}] {percent:>3}% {elapsed} {wide_msg}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
    ProgressBar::new(length).with_style(style).with_prefix(escape(prefix)).with_finish(ProgressFinish::AndClear)
}

/// A share from 0 to 1 as a percentage.
pub fn percent(share: impl Into<f64>) -> String {
    format!("{:.1}%", 100.0 * share.into())
}

/// "1 game", "2 games".
pub fn count(number: impl Into<u64>, noun: &str) -> String {
    let number = number.into();
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
