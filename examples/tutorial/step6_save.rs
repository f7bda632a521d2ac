//! Step 6 of docs/tutorial.md: save, and survive a patch.

mod game;
mod player;

use game::{BRUTE, Cave, SLINGER};
use huddle::*;

/// The game after a patch, in which the ogre has become a troll.
fn patched_roster() -> Result<RosterBuilder> {
    let mut roster = Roster::builder(&game::schema()?);
    roster.member("ann", SLINGER);
    roster.member("bob", SLINGER);
    roster.enemy("troll", BRUTE);
    roster.share(SLINGER);
    Ok(roster)
}

fn main() -> Result<()> {
    let mut huddle = player::huddle_after_losing()?;
    huddle.learn(&mut Cave::default())?;
    let save: Vec<u8> = huddle.to_bytes();

    let mut patched = patched_roster()?;
    let refused = Huddle::from_bytes(&patched.build()?, &save, OnMissing::Refuse).unwrap_err();
    println!("Refused: {refused}");
    let partial = Huddle::from_bytes(&patched.build()?, &save, OnMissing::Drop)?;
    println!("Dropped: {:#?}", partial.dropped);
    assert!(partial.value.hints.saps().is_empty());

    patched.renamed("ogre", "troll");
    let roster = patched.build()?;
    let loaded = Huddle::from_bytes(&roster, &save, OnMissing::Refuse)?.value;
    println!("After the rename: {}", roster.describe_sap(&loaded.hints.saps()[0]));

    let wins = player::real_wins(&loaded.history()[0].strategy)?;
    println!("For real, in the patched game: {wins} wins of 100.");
    assert!(wins >= 80 && wins == player::real_wins(&huddle.history()[0].strategy)?);
    Ok(())
}

#[test]
fn a_saved_strategy_still_wins_after_a_declared_rename() -> Result<()> {
    main()
}
