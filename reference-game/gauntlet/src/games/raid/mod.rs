//! A raid boss. A tank, a healer and two archers must kill it before it enrages, through fires, imps and its doom.

mod brains;
mod integration;
mod players;
mod rules;
#[cfg(test)]
mod tests;

pub use integration::Raid;
