//! Step 1 of docs/tutorial.md: decide from hints.

mod game;
mod player;

use game::{ANN, BOB, Cave};
use huddle::*;

fn main() -> Result<()> {
    let roster = game::roster()?;
    let hints = player::hints(&roster)?;
    println!("The hint: {}", roster.describe_sap(&hints.saps()[0]));

    let mut cave = Cave::new(0);
    let mut pilot = Pilot::new(&hints);
    let mut frame = Frame::new(&roster);
    while !cave.is_over() {
        frame.clear();
        cave.show(&mut frame);
        let orders = pilot.decide(&frame)?;
        cave.advance(&[orders[ANN.index()], orders[BOB.index()], cave.ogre_decides()]);
    }

    println!("It fired {} times, and the party {}.", pilot.fires()[0], if cave.is_won() { "won" } else { "lost" });
    assert!(pilot.fires()[0] > 0 && !cave.is_won());
    Ok(())
}

#[test]
fn the_party_follows_the_hint_and_loses() -> Result<()> {
    main()
}
