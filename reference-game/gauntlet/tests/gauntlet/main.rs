//! What holds for every game, and the command line.

mod command_line;
mod descriptions;
mod frozen;
mod games;
mod patches;
mod whole_strategies;
