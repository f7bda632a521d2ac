//! Step 4 of docs/tutorial.md: read the report.

mod game;
mod player;

use game::{ANN, Cave, HEALTH, WALK};
use huddle::*;

fn main() -> Result<()> {
    let mut huddle = player::huddle_after_losing()?;
    let roster = game::roster()?;

    // A second hint, which comes too late: each blow takes 20 health, so nobody alive has 10 or less.
    let nearly_dead = Measure::of(Subject::Me, HEALTH).at_most(10.0);
    huddle.hints.push(Sap::new(ANN, Action::at(WALK, [0.0, 0.0])).only_if(nearly_dead))?;
    let report = huddle.learn(&mut Cave::default())?;

    let forecast = &report.forecast;
    println!("In simulation: {} wins of {}.", report.estimate.wins, report.estimate.games);
    println!("Forecast for real: {:.0}%, {:?}. {}", 100.0 * forecast.win_rate, forecast.verdict, forecast.advice);

    for (sap, result) in report.strategy.saps().iter().zip(&report.saps) {
        println!("{:?}, {}: {}", sap.origin, roster.describe_owner(sap.owner), roster.describe_sap(sap));
        match result.concern {
            Some(concern) => println!("  Look at this hint again: {concern:?}."),
            None => println!("  It fired {} times.", result.fires),
        }
    }
    assert_eq!(report.saps[1].concern, Some(Concern::NeverFires));

    let (won, trace) = player::fight(&report.strategy, 1000)?;
    let comparison = report.model.compare(&trace)?;
    println!("For real: {}.", if won { "won" } else { "lost" });
    println!("The model missed {} of the ogre's {} decisions.", comparison.surprises.len(), comparison.decisions);
    assert!(comparison.surprises.len() < comparison.decisions / 2);
    Ok(())
}

#[test]
fn the_report_names_a_useless_hint_and_its_model_foresees_the_enemy() -> Result<()> {
    main()
}
