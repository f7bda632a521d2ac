//! `study --quick`: a small study that fails if the library has got worse in any game.

use super::Result;
use super::summary::Summary;

pub const RUNS: &str = "6";

/// The least `first_try` of each game. Raise them as the library improves, and leave room for the luck of a few runs,
/// which any change to the learner draws anew.
const FLOORS: [(&str, f64); 0] = [];

pub fn check(summaries: &[Summary<'_>]) -> Result<()> {
    let mut faults = Vec::new();
    for summary in summaries {
        let name = summary.name;
        let (_, floor) = FLOORS.iter().find(|(game, _)| *game == name).ok_or(format!("{name} has no floor"))?;
        let first_try = summary.sample(|run| run.first_try).mean().unwrap_or(0.0);
        if first_try < *floor {
            faults.push(format!("{name} won {first_try:.3} at the first try, under its floor of {floor}"));
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("; ").into()) }
}
