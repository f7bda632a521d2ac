//! The commands and their flags.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Args, Parser, ValueEnum, value_parser};
use serde::Serialize;

use super::ablate::ROWS;
use super::reproduce::VARIANTS;

/// Coach a party of three through the dungeon of the Huddle paper.
#[derive(Parser)]
#[command(name = "dungeon", version, arg_required_else_help = false)]
pub enum Command {
    /// Play and fail, huddle, try for real, repeat
    Solve(Solve),
    /// Measure many independent runs of solve
    Study(Study),
    /// Play a saved strategy against the real enemies
    Verify(Replay),
    /// Print a saved strategy in words, with how often each SAP fires in real games
    Explain(Replay),
    /// Measure the default preset without each of its parts, as one Markdown table
    Ablate(Ablate),
    /// Repeat the paper's experiments, and undo each difference from `boss`, as one Markdown table
    Reproduce(Reproduce),
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub learning: Learning,
    /// The most rounds of a huddle and one real try
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u32).range(1..=100))]
    pub rounds: u32,
    /// Save the last strategy: as JSON if the name ends in .json, else in binary
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Study {
    #[command(flatten)]
    pub learning: Learning,
    /// Independent runs
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=100_000))]
    pub runs: u32,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Replay {
    /// A strategy that solve saved, or with --scenario a hints file
    pub file: PathBuf,
    /// Real games to play
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..=10_000_000))]
    pub games: u32,
    /// Play this scenario instead of the one that the file was saved for
    #[arg(long)]
    pub scenario: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Ablate {
    /// minions, boss, paper-minions, paper-boss or scenario files
    #[arg(value_name = "SCENARIO", default_values = ["minions", "boss"])]
    pub scenarios: Vec<PathBuf>,
    /// Independent runs for each row and scenario
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=100_000))]
    pub runs: u32,
    /// Measure these rows alone
    #[arg(long, value_name = "ROW,...", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(ROWS.iter().map(|row| row.0)))]
    pub only: Vec<String>,
    /// The player's SAPs, instead of the scenario's built-in ones
    #[arg(long, value_name = "FILE|none")]
    pub hints: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Reproduce {
    /// Independent runs for each row
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=100_000))]
    pub runs: u32,
    /// Measure these rows alone
    #[arg(long, value_name = "ROW,...", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(VARIANTS.iter().map(|variant| variant.name)))]
    pub only: Vec<String>,
    #[command(flatten)]
    pub common: Common,
}

/// What a huddle is given.
#[derive(Args)]
pub struct Learning {
    /// minions, boss, paper-minions, paper-boss or a scenario file
    pub scenario: PathBuf,
    /// The method
    #[arg(long, value_enum, default_value_t)]
    pub preset: Preset,
    /// How much coaching the party needs, under the default preset
    #[arg(long, value_enum, default_value_t)]
    pub difficulty: Difficulty,
    /// The player's SAPs, instead of the scenario's built-in ones
    #[arg(long, value_name = "FILE|none")]
    pub hints: Option<PathBuf>,
    /// Let the learner use coach-only actions that no hint uses
    #[arg(long)]
    pub unlock: bool,
    /// The enemies in the huddle's simulation
    #[arg(long, value_enum, default_value_t)]
    pub against: Against,
}

/// The flags of every command.
#[derive(Args)]
pub struct Common {
    /// How the real enemies choose targets, instead of the scenario's rule
    #[arg(long, value_enum, value_name = "RULE")]
    pub targeting: Option<Targeting>,
    /// Where everything random comes from
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Threads to use, which never change a result [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// Print one JSON object instead of text
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Preset {
    #[default]
    Default,
    Paper,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Against {
    /// Modelled from what the party saw
    #[default]
    Model,
    /// The real logic: it cheats, and shows what a perfect model would give
    RealLogic,
}

/// It serializes as a scenario file spells it.
#[derive(Clone, Copy, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Targeting {
    Threat,
    Nearest,
    Weakest,
    DecayingThreat,
}

/// The cause and any tip of a mistake in the arguments, without the usage that follows.
pub fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let lines = text.strip_prefix("error: ").unwrap_or(&text).lines().map(str::trim).filter(|line| !line.is_empty());
    let cause = lines.take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more information"));
    cause.collect::<Vec<_>>().join(" ").replace(" tip:", "; tip:")
}
