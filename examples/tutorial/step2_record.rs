//! Step 2 of docs/tutorial.md: record a fight.

mod game;
mod player;

use game::{BRUTE, CLUB};
use huddle::*;

fn main() -> Result<()> {
    let roster = game::roster()?;
    let mut huddle = Huddle::new(&roster, Goal::victory());
    let brutes_club = Fact::Action(BRUTE, CLUB);
    assert!(!huddle.view.knowledge().knows(brutes_club));

    let (_, trace) = player::fight(&player::hints(&roster)?, 0)?;
    println!("The trace has {} frames.", trace.frame_count());
    huddle.view.add(trace)?;
    assert!(huddle.view.knowledge().knows(brutes_club));
    Ok(())
}

#[test]
fn a_recorded_fight_shows_what_the_enemy_can_do() -> Result<()> {
    main()
}
