//! Waves, summons and changes of side.

use huddle::*;

use crate::game::*;

/// A game that shows the same frames whatever is ordered, and then the last for ever.
struct Film<'a> {
    frames: &'a [Frame],
    step: usize,
}

impl Simulation for Film<'_> {
    fn reset(&mut self, _: u64, _: &Knowledge) -> Result<()> {
        self.step = 0;
        Ok(())
    }

    fn observe(&mut self, frame: &mut Frame) -> Result<()> {
        frame.clone_from(&self.frames[self.step.min(self.frames.len() - 1)]);
        Ok(())
    }

    fn step(&mut self, _: &[Option<Order>]) -> Result<()> {
        self.step += 1;
        Ok(())
    }
}

/// A frame for each scene, with a letter for each of Ann, Bob, the boss and the imp: alive (a),
/// dead (d), absent (-), or alive on the other side (t). A last "!" says that the fight is over.
fn film(scenes: &[&str]) -> Vec<Frame> {
    let roster = roster_with(true);
    let frame = |scene: &&str| {
        let mut frame = Frame::new(&roster);
        for (agent, letter) in [ANN, BOB, BOSS, IMP].into_iter().zip(scene.chars()).filter(|(_, letter)| *letter != '-')
        {
            let mut writer = frame.agent(agent, if letter == 'd' { Status::Dead } else { Status::Ready });
            writer.set(PLACE, [0.0, 0.0]).set(HEALTH, 100.0);
            if letter == 't' {
                writer.set(SIDE, if agent == BOB { Side::Enemy } else { Side::Party });
            }
        }
        if scene.ends_with('!') {
            frame.set_over();
        }
        frame
    };
    scenes.iter().map(frame).collect()
}

/// The step at which a simulated fight is won, for a player who has seen another.
fn won_at(seen: &[&str], simulated: &[&str], max_steps: u32) -> Option<usize> {
    let roster = roster_with(true);
    let mut recorder = Recorder::new(&roster, seen.len()).unwrap();
    film(seen).iter().for_each(|frame| recorder.record(frame).unwrap());
    let mut huddle = Huddle::new(&roster, Goal::victory());
    huddle.view.add(recorder.finish()).unwrap();
    huddle.options.max_steps = max_steps;
    huddle.options.max_generations = 0;
    huddle.options.estimate_seeds = 2;
    let report = huddle.learn(&mut Film { frames: &film(simulated), step: 0 }).unwrap();
    (report.estimate.wins > 0).then_some(report.preview.frame_count() - 1)
}

#[test]
fn the_pause_between_two_waves_is_no_victory() {
    let waves = ["a-a-", "a-d-", "a-d-", "a-da", "a-dd!"];
    assert_eq!(won_at(&waves, &waves, 20), Some(4));
    assert_eq!(won_at(&waves, &["a-a-", "a-d-", "a-da", "d-da"], 20), None);
    assert_eq!(won_at(&waves, &waves, 2), None);
}

#[test]
fn nor_is_it_when_the_second_wave_takes_the_slots_of_the_first() {
    let waves = ["a-a-", "a-d-", "a-a-", "a-d-!"];
    assert_eq!(won_at(&waves[..3], &waves, 20), Some(3));
}

#[test]
fn an_enemy_who_never_comes_only_delays_the_victory() {
    let summoned = ["a-a-", "a-aa"];
    assert_eq!(won_at(&summoned, &["a-a-", "a-d-!"], 200), Some(1));
    assert_eq!(won_at(&summoned, &["a-a-", "a-d-"], 200), Some(100));
    assert_eq!(won_at(&["a-a-"], &["a-a-", "a-d-"], 200), Some(1));
}

#[test]
fn a_summon_may_expire_but_a_founding_member_may_not() {
    let seen = ["a-a-"];
    assert_eq!(won_at(&seen, &["a-a-", "aaa-", "a-a-", "a-d-"], 9), Some(3));
    assert_eq!(won_at(&seen, &["a-a-", "aaa-", "ada-", "add-"], 9), Some(3));
    assert_eq!(won_at(&seen, &["aaa-", "a-a-", "a-d-"], 9), None);
}

#[test]
fn victory_goes_by_the_side_that_each_is_on_now() {
    let seen = ["aaaa"];
    assert_eq!(won_at(&seen, &["aaaa", "aaat", "aadt"], 9), Some(2));
    assert_eq!(won_at(&seen, &["aaaa", "ataa", "atdd", "addd"], 9), Some(3));
}

#[test]
fn hints_go_by_the_side_that_each_is_on_now() {
    let texts = [r#""do": "heal", "on": "nearest ally of class imp""#, r#""do": "shoot", "on": "nearest enemy""#];
    let mut fight = Fight::new(&try_hints(&roster_with(true), &texts).unwrap());
    fight.put(BOB, [1.0, 0.0]).put(IMP, [5.0, 0.0]);
    assert_eq!(fight.step(), ["shoot on imp", "shoot on imp", "wait"]);
    assert_eq!(fight.set(BOB, SIDE, Side::Enemy).step(), ["shoot on bob", "wait", "wait"]);
    assert_eq!(fight.set(IMP, SIDE, Side::Party).ann(), "heal on imp");
}
