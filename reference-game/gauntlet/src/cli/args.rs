//! The commands and their flags.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Args, Parser};
use gauntlet::kit::Family;
use gauntlet::{Column, Method, REAL_FIGHTS, games};

use super::floors;

/// Measures Huddle in games of many genres.
#[derive(Parser)]
#[command(name = "gauntlet")]
pub enum Command {
    /// Prints how often each game is won by its scripted players, its hints and the learner.
    Study(Study),
    /// Plays one run of a study again, sets its simulated fights beside its real ones, and writes a replay.
    Show(Show),
    /// Plots real wins against simulated steps, for each way of searching.
    Curves(Curves),
}

/// What decides a run, besides its game and its number.
#[derive(Args)]
pub struct Draws {
    /// The family that the enemies' brains come from.
    #[arg(long, value_enum, default_value_t = Family::Tuning)]
    pub brains: Family,
    /// Everything random comes from this.
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
}

#[derive(Args)]
pub struct Study {
    /// A game to play; give it again for more. The default is every game, without the variants.
    #[arg(long = "game", value_name = "NAME", value_delimiter = ',', value_parser = game_names())]
    pub games: Vec<String>,
    #[command(flatten)]
    pub draws: Draws,
    #[command(flatten)]
    pub method: Method,
    /// The runs of each game. Each meets another brain.
    #[arg(long, default_value = "20", default_value_if("quick", "true", floors::RUNS))]
    pub runs: NonZeroU32,
    /// The learned columns to measure.
    #[arg(long, value_enum, value_delimiter = ',', default_value = "first-try,ceiling,after-three")]
    #[arg(default_value_if("quick", "true", "first-try"))]
    pub measure: Vec<Column>,
    /// Measures the first try of a few runs on tuning brains, and fails if a game falls under its floor.
    #[arg(long, conflicts_with_all = ["games", "brains", "seed", "runs", "measure", "search", "budget", "without"])]
    pub quick: bool,
    /// Also gives the figures of each single run.
    #[arg(long)]
    pub each: bool,
    /// Prints JSON in place of the table.
    #[arg(long)]
    pub json: bool,
    /// The threads to use, which change no result. The default is one for each core.
    #[arg(long)]
    pub threads: Option<NonZeroUsize>,
}

#[derive(Args)]
pub struct Curves {
    /// A game to play; give it again for more. The default is every game, without the variants.
    #[arg(long = "game", value_name = "NAME", value_delimiter = ',', value_parser = game_names())]
    pub games: Vec<String>,
    #[command(flatten)]
    pub draws: Draws,
    /// The runs behind each point.
    #[arg(long, default_value = "8")]
    pub runs: NonZeroU32,
    /// The steps that a huddle may take, for each point of a curve.
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "100000,300000,900000")]
    pub budgets: Vec<u64>,
    /// The plot's file.
    #[arg(long, value_name = "FILE", default_value = "wins-by-steps.svg")]
    pub out: PathBuf,
}

#[derive(Args)]
pub struct Show {
    #[arg(value_parser = game_names())]
    pub game: String,
    #[command(flatten)]
    pub draws: Draws,
    /// The run of the study, counted from 0.
    #[arg(long, default_value_t = 0)]
    pub run: u32,
    /// The fight to replay, counted from 0. The default is the first that was lost for real.
    #[arg(long, value_parser = clap::value_parser!(u32).range(..i64::from(REAL_FIGHTS)))]
    pub fight: Option<u32>,
    /// The replay's file. The default is GAME-RUN.html.
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

fn game_names() -> PossibleValuesParser {
    PossibleValuesParser::new(games::all().iter().map(|entry| entry.name))
}
