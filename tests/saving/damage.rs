//! Damaged and forged binary saves.

use huddle::OnMissing::{Drop, Refuse};
use huddle::*;

use crate::game::*;
use crate::memory::largest_allocation;
use crate::uses::*;
use crate::{old_learners, samples};

#[test]
fn every_truncation_and_every_flipped_bit_is_refused() {
    let game = Game::original();
    for (mut file, load) in saves(&game) {
        load(&game, &file).unwrap();
        let refuse = |file: &[u8]| {
            assert_eq!(load(&game, file).unwrap_err().kind(), ErrorKind::Format);
            assert_eq!(Strategy::read_label(file).unwrap_err().kind(), ErrorKind::Format);
        };
        refuse(&[&file[..], &[0]].concat());
        (0..file.len()).for_each(|length| refuse(&file[..length]));
        for bit in 0..8 * file.len() {
            file[bit / 8] ^= 1 << (bit % 8);
            refuse(&file);
            file[bit / 8] ^= 1 << (bit % 8);
        }
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let game = Game::original();
    let file = samples::strategy(&game, 1, 2).to_bytes();
    let with = |at: usize, byte: u8| [&file[..at], &[byte], &file[at + 1..]].concat();
    for (file, message) in [
        (Vec::new(), "the file is empty"),
        (b"{}".to_vec(), "not a binary Huddle save"),
        (file[..100].to_vec(), "cut short: it has 100 of its"),
        (with(50, 0), "its checksum is wrong"),
        (seal(with(8, 3)), "format 3, from a newer version of the game; this one reads formats 1 to 2"),
        (seal(with(10, 3)), "the save holds a view, not a strategy"),
        (seal(with(10, 99)), "of kind 99"),
        (seal([&file[..], &[0, 0]].concat()), "2 bytes follow its end"),
    ] {
        let error = Strategy::from_bytes(&game.roster, &file, Drop).unwrap_err();
        assert!(error.kind() == ErrorKind::Format && error.to_string().contains(message), "{error}");
    }
}

/// One change of the kinds that fool parsers: small numbers, huge counts, odd floats, moved bytes.
fn forge(file: &[u8], dice: &mut Dice, from: usize) -> Vec<u8> {
    let (mut file, at) = (file.to_vec(), from + dice.below(file.len() - from));
    let mut overwrite = |old: usize, new: &[u8]| _ = file.splice(at..(at + old).min(file.len()), new.iter().copied());
    match dice.below(8) {
        0..=2 => overwrite(1, &[dice.below(9) as u8]),
        3 => overwrite(1, &[dice.below(256) as u8]),
        4 => overwrite(1, dice.pick(&[&[251, 0, 4][..], &[252, 0, 0, 63, 0], &[252, 255, 255, 255, 255], &[253; 9]])),
        5 => overwrite(4, &dice.pick(&[f32::NAN, f32::INFINITY, f32::MAX, f32::MIN, -1.0, 1e12, 1e-45]).to_le_bytes()),
        6 => overwrite(1 + dice.below(8), &[]),
        _ => file[at] ^= 1 << dice.below(8),
    }
    file
}

fn withstand(game: &Game, file: &[u8], load: Use, from: usize, rounds: usize) {
    let more: usize = std::env::var("HUDDLE_FORGERIES").map_or(1, |factor| factor.parse().unwrap());
    let mut dice = Dice::new(file.len() as u64);
    let mut loaded = 0;
    for _ in 0..rounds * more {
        let forged = (0..1 + dice.below(2)).fold(file.to_vec(), |file, _| forge(&file, &mut dice, from));
        let forged = seal(forged);
        let (result, largest) = largest_allocation(|| load(game, &forged));
        assert!(largest <= (4 << 20) + 64 * forged.len(), "{} bytes claimed {largest}", forged.len());
        match result {
            Ok(()) => loaded += 1,
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
        }
    }
    assert!(loaded > rounds / 50 && loaded < rounds * more, "{loaded} of {rounds} forgeries loaded");
}

#[test]
fn forgeries_behind_a_right_checksum_never_panic_or_claim_much_memory() {
    let game = Game::original();
    for (file, load) in saves(&game) {
        withstand(&game, &file, load, 24, 1500);
    }
}

#[test]
fn a_forged_search_never_panics_at_any_stage() {
    let game = Game::original();
    for (options, rounds) in [(samples::plain_options(2), 500), (samples::options(2), 50)] {
        let (learner, mut brawl, mut last) = (samples::learner(&game, options, 0), game.brawl(), Stage::Modelling);
        // What the run was given is forged above. The search is the part that changes as it goes.
        let (start, mut lane) = (learner.to_bytes(), learner.lane());
        while last != Stage::Done {
            lane.run(&mut brawl, 40).unwrap();
            if std::mem::replace(&mut last, learner.progress().stage) != last {
                let file = learner.to_bytes();
                withstand(&game, &file, RESUME, (24..).find(|&at| file[at] != start[at]).unwrap(), rounds);
            }
        }
    }
}

#[test]
fn a_forged_learner_of_another_release_never_panics() {
    let game = Game::original();
    for name in old_learners::NAMES {
        let file = old_learners::golden(name, "bin");
        // The best strategy, the counts and the findings come last.
        withstand(&game, &file, RESUME, file.len() - 400, 50);
    }
    let learner = samples::learner(&game, samples::plain_options(2), 0);
    let start = old_learners::from_another_release(&learner);
    let mut lane = learner.lane();
    let mut brawl = game.brawl();
    for stage in [Stage::Improving, Stage::Done] {
        while ![stage, Stage::Done].contains(&learner.progress().stage) {
            lane.run(&mut brawl, 1).unwrap();
        }
        let file = old_learners::from_another_release(&learner);
        withstand(&game, &file, RESUME, (24..).find(|&at| file[at] != start[at]).unwrap(), 300);
    }
}

#[test]
fn a_small_trace_cannot_swell_in_a_large_roster() {
    let game = Game::original();
    let nobody = Roster::builder(game.roster.schema()).build().unwrap();
    let mut crowd = Roster::builder(game.roster.schema());
    (0..limits::AGENTS).for_each(|number| _ = crowd.member(number.to_string(), game.class("hero")));
    let mut recorder = Recorder::new(&nobody, 1000).unwrap();
    (0..1000).for_each(|_| recorder.record(&Frame::new(&nobody)).unwrap());
    let error = Trace::from_bytes(&crowd.build().unwrap(), &recorder.finish().to_bytes(), Drop).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
}

#[test]
fn the_emptiest_trace_of_the_largest_roster_loads() {
    let mut schema = Schema::builder();
    let class = schema.class("ghost", &[], &[]);
    let mut crowd = Roster::builder(&schema.build().unwrap());
    (0..limits::AGENTS).for_each(|number| _ = crowd.member(number.to_string(), class));
    let crowd = crowd.build().unwrap();
    let mut recorder = Recorder::new(&crowd, 200).unwrap();
    (0..200).for_each(|_| recorder.record(&Frame::new(&crowd)).unwrap());
    let trace = recorder.finish();
    assert!(trace.memory() < 54 * trace.to_bytes().len());
    assert!(whole(Trace::from_bytes(&crowd, &trace.to_bytes(), Refuse)) == trace);
}

#[test]
fn a_forged_search_with_a_strategy_that_never_played_goes_on() {
    let (game, mut options) = (Game::original(), samples::plain_options(1));
    (options.population, options.children, options.confirm_seeds) = (4, 2, 2);
    options.rank_by_wins = false;
    let mut file = samples::learner(&game, options, 0).to_bytes();
    // The order of the six slots, and then how many of them are living.
    let order = [6, 0, 1, 2, 3, 4, 5, 0];
    let at = file.windows(8).rposition(|bytes| bytes == order).unwrap();
    file[at + 7] = 4;
    let learner = Learner::from_bytes(&game.roster, &seal(file)).unwrap();
    assert!(learner.run(&mut game.brawl()).unwrap().generations > 0);
}
