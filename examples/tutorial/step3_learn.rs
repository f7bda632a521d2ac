//! Step 3 of docs/tutorial.md: learn.

mod game;
mod player;

use game::Cave;
use huddle::*;

fn main() -> Result<()> {
    let fault = check_host(&game::roster()?, &mut Cave::default(), &CheckOptions::default())?;
    assert!(fault.is_none(), "{fault:?}");

    let mut huddle = player::huddle_after_losing()?;
    let report = huddle.learn(&mut Cave::default())?;

    let before = player::real_wins(&huddle.hints)?;
    let after = player::real_wins(&report.strategy)?;
    println!("For real: {before} wins of 100 with the hint alone, and {after} after the huddle.");
    assert!(before == 0 && after >= 80);
    Ok(())
}

#[test]
fn a_huddle_turns_real_losses_into_real_wins() -> Result<()> {
    main()
}
