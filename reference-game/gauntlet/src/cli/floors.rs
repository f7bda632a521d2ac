//! `study --quick`: a small study that fails if the library has got worse in any game.

use super::Result;
use super::summary::Summary;

pub const RUNS: &str = "8";

/// The least `first_try` of each game. Raise them as the library improves, and leave room for the luck of a few runs,
/// which any change to the learner draws anew.
const FLOORS: [(&str, f64); 8] = [
    ("minions", 0.87),
    ("boss", 0.9),
    ("raid", 0.5),
    ("tactics", 0.55),
    ("skirmish", 0.55),
    ("heist", 0.05),
    ("football", 0.25),
    ("escort", 0.75),
];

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

#[cfg(test)]
mod tests {
    use gauntlet::kit::Family;
    use gauntlet::{Run, games};

    use super::*;

    #[test]
    fn every_game_has_a_floor_that_it_can_fall_under() {
        for entry in games::all().iter().filter(|entry| !entry.is_variant) {
            let mut runs = [Run::new(&*entry.game, Family::Tuning, 0, 0).unwrap().measure(&[]).unwrap()];
            runs[0].first_try = Some(1.0);
            assert!(check(&[Summary { name: entry.name, runs: &runs }]).is_ok(), "{}", entry.name);
            runs[0].first_try = Some(0.0);
            let fault = check(&[Summary { name: entry.name, runs: &runs }]).unwrap_err().to_string();
            assert!(fault.starts_with(&format!("{} won 0.000", entry.name)), "{fault}");
        }
    }
}
