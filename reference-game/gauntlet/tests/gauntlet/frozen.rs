//! Results are comparable over time only while the games stay as they are.
//!
//! A hash covers a game's own state and not its frames, so an integration may change. Take a new one only to correct
//! a bug in a game, in a commit of its own that says why.

use gauntlet::Party;
use gauntlet::games::Entry;
use gauntlet::kit::{Checksum, Family};
use huddle::Controller;

const BRAINS: u64 = 12;

const HASHES: &str = "
9906c388426c9234 minions
68aabf9d68968ec5 boss
6dd03eae26ccfa49 raid
2378265228319ffe tactics
07ffd7d9b1c2eef3 skirmish
07ffd7d9b1c2eef3 skirmish-moves
131d7174d67e3982 heist
70627bbdcc0779e9 football
cb251738cf72b42f football-15
365c925848caf152 escort
";

/// Of a fight against each of the first brains of both families. The clumsy player meets logic that the script avoids.
fn hash(Entry { game, .. }: &Entry) -> u64 {
    let roster = game.roster(Controller::Model).unwrap();
    let mut checksum = Checksum::default();
    for family in [Family::Tuning, Family::Test] {
        for number in 0..BRAINS {
            for party in [Party::Script, Party::Clumsy] {
                let played = game.play(&roster, party, family.brain(number), number).unwrap();
                checksum.word(played.checksum).word(played.won);
            }
        }
    }
    checksum.finish()
}

#[test]
fn no_game_has_changed() {
    let lines = gauntlet::games::all().into_iter().map(|entry| format!("{:016x} {}\n", hash(&entry), entry.name));
    let found: String = lines.collect();
    assert!(found.trim() == HASHES.trim(), "the hashes are now\n{found}");
}
