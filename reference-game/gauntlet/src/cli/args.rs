//! The commands and their flags.

use std::num::{NonZeroU32, NonZeroUsize};

use clap::builder::PossibleValuesParser;
use clap::{Args, Parser};
use gauntlet::kit::Family;
use gauntlet::{Column, games};

/// Measures Huddle in games of many genres.
#[derive(Parser)]
#[command(name = "gauntlet")]
pub enum Command {
    /// Prints how often each game is won by its scripted players, its hints and the learner.
    Study(Study),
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
    /// The runs of each game. Each meets another brain.
    #[arg(long, default_value = "20")]
    pub runs: NonZeroU32,
    /// The learned columns to measure.
    #[arg(long, value_enum, value_delimiter = ',', default_value = "first-try,ceiling,after-three")]
    pub measure: Vec<Column>,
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

fn game_names() -> PossibleValuesParser {
    PossibleValuesParser::new(games::all().iter().map(|entry| entry.name))
}
