//! What makes each game a fair measure.

use std::collections::BTreeSet;

use gauntlet::games::{self, Entry};
use gauntlet::kit::Family;
use gauntlet::{AnyGame, Party};
use huddle::{CheckOptions, Controller, Side, check_host};

const BRAINS: u64 = 200;

/// In one fight against each brain.
pub fn share_won(game: &dyn AnyGame, party: Party<'_>) -> f64 {
    let roster = game.roster(Controller::Model).unwrap();
    let is_won = |&number: &u64| game.play(&roster, party, Family::Tuning.brain(number), number).unwrap().won;
    (0..BRAINS).filter(is_won).count() as f64 / BRAINS as f64
}

/// The games that were written for the gauntlet, without their variants.
fn own_games() -> impl Iterator<Item = Entry> {
    games::all().into_iter().filter(|entry| !entry.is_variant && !["minions", "boss"].contains(&entry.name))
}

#[test]
fn the_script_wins_and_the_clumsy_player_loses() {
    for Entry { name, game, .. } in games::all() {
        let script = share_won(&*game, Party::Script);
        assert!(script >= 0.9, "{name}: the script wins {script}");
        let clumsy = share_won(&*game, Party::Clumsy);
        assert!(clumsy <= 0.2, "{name}: the clumsy player wins {clumsy}");
    }
}

#[test]
fn the_hints_are_few_and_leave_something_to_learn() {
    let mut mostly_lost = Vec::new();
    for Entry { name, game, .. } in own_games() {
        let hints = game.hints(&game.roster(Controller::Model).unwrap()).unwrap();
        assert!((3..=8).contains(&hints.saps().len()), "{name} has {} hints", hints.saps().len());
        mostly_lost.extend((share_won(&*game, Party::Strategy(&hints)) < 0.5).then_some(name));
    }
    assert!(mostly_lost.len() >= 4, "the hints win under half only in {mostly_lost:?}");
}

#[test]
fn brains_play_the_same_fight_differently() {
    for Entry { name, game, .. } in own_games() {
        let roster = game.roster(Controller::Model).unwrap();
        let fight = |number| game.play(&roster, Party::Script, Family::Tuning.brain(number), 0).unwrap().checksum;
        let fights: BTreeSet<_> = (0..20).map(fight).collect();
        assert!(fights.len() >= 15, "{name}: 20 brains give {} fights", fights.len());
    }
}

#[test]
fn the_families_share_no_brain() {
    let seeds = |family: Family| (0..10_000).map(|number| family.brain(number).0).collect::<BTreeSet<_>>();
    assert!(seeds(Family::Tuning).is_disjoint(&seeds(Family::Test)));
}

#[test]
fn every_simulation_passes_the_host_check() {
    for Entry { name, game, .. } in games::all() {
        for (enemies, brain) in [(Controller::Model, None), (Controller::Host, Some(Family::Tuning.brain(0)))] {
            let roster = game.roster(enemies).unwrap();
            assert!(roster.slots().iter().all(|slot| slot.side != Side::Enemy || slot.controller == enemies), "{name}");
            let fault = check_host(&roster, &mut game.simulation(&roster, brain), &CheckOptions::default()).unwrap();
            assert_eq!(fault, None, "{name}");
        }
    }
}
