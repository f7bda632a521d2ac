//! The real fight, and the huddles around it.

use dungeon::coach::Encounter;
use dungeon::players::Competent;
use dungeon::{Action, Point, RealGame, Scenario, UnitId};
use dungeon_app::game::Film;
use eframe::egui::Key;
use egui_kittest::kittest::Queryable;
use huddle::Frame;
use tempfile::tempdir;

use crate::player::Player;

fn unit(index: usize) -> UnitId {
    UnitId::new(index).unwrap()
}

#[test]
fn keys_and_clicks_move_and_cast_and_nothing_happens_while_paused() {
    let folder = tempdir().unwrap();
    let mut player = Player::entering(folder.path(), 1, "Fight in The Minions' Hall");
    player.press(Key::Num2).click_floor(5.0, 5.0);
    player.press(Key::Num3).press(Key::W).click_floor(33.0, 28.0);
    assert_eq!(player.battle().fight().tick(), 0);

    player.press(Key::Space).wait_until(|player| player.battle().fight().tick() > 60);
    let fight = player.battle().fight();
    assert!(fight.position(unit(1)).is_within(0.5, Point::new(5.0, 5.0)));
    assert_eq!(player.battle().film().now()[2].cast.unwrap().order.action, Action::Rain);
    assert!(fight.health_share(unit(6)) < 1.0, "the mage walks into range first");
}

#[test]
fn a_huddle_from_a_paused_moment_learns_from_there_and_the_fight_goes_on() {
    let folder = tempdir().unwrap();
    let mut player = Player::entering(folder.path(), 1, "Skip ahead");
    player.click("Taunt").click("Target Boss").click("Play");
    player.wait_until(|player| player.battle().fight().tick() > 50).press(Key::H);
    let tick = player.battle().fight().tick();

    player.click("New hint for Warrior").click("Learn");
    player.window.get_by_label("Learn afresh").click();
    player.wait_until(|player| player.sees("Stop")).window.run_steps(1);
    if player.cavern().study.is_some() {
        player.window.get_by_label("Stop").click();
    }
    player.finish_learning();
    assert_eq!(player.cavern().preview().unwrap().film.first_tick, tick as usize);
    assert_eq!(player.cavern().record.learned_from[&0], tick);

    player.click("Back to the fight");
    assert_eq!(player.battle().fight().tick(), tick);
    assert!(player.battle().follows(unit(0)));
    assert!(!player.click("Warrior: By hand").battle().follows(unit(0)));
    assert!(player.press(Key::F).battle().follows(unit(0)));

    player.fight_to_the_end();
    let (cavern, ticks) = (player.cavern(), player.battle().fight().tick() as usize);
    let lengths: Vec<_> = cavern.huddle().view.traces().iter().map(huddle::Trace::frame_count).collect();
    assert_eq!((cavern.record.attempts, lengths), (1, vec![ticks + 1]), "one fight is one trace");
}

#[test]
fn a_loss_shows_where_the_enemies_surprised_the_model() {
    let folder = tempdir().unwrap();
    let mut player = Player::entering(folder.path(), 1, "Skip ahead");
    // The first attempt ends before the boss has shown its Buff.
    player.click("Taunt").click("Target Boss").click("Play");
    player.wait_until(|player| player.battle().fight().tick() > 50).click("Restart");
    player.click("Taunt").click("Target Boss").click("Heal").click_floor(20.0, 24.0);
    assert!(!player.click("Fireball").click("Target Boss").fight_to_the_end());

    let surprises = &player.cavern().debrief.as_ref().unwrap().comparison.as_ref().unwrap().surprises;
    let action = |order: Option<huddle::Order>| player.cavern().encounter.action(order?.action);
    assert!(surprises.iter().any(|surprise| action(surprise.actual) == Some(Action::Buff)));
    assert!(player.click("See the surprises").sees("Surprise 1"));
}

#[test]
fn bars_drawn_from_frames_agree_with_the_fight() {
    for scenario in [Scenario::minions(), Scenario::boss()] {
        let (encounter, mut game) = (Encounter::new(&scenario).unwrap(), RealGame::new(&scenario, 1));
        let (mut frame, mut party) = (Frame::new(encounter.roster()), Competent::default());
        encounter.observe(game.fight(), &mut frame);
        let mut film = Film::new(&encounter, &frame);
        while !game.fight().is_over() {
            game.step_with(&mut party);
            let fight = game.fight();
            frame.clear();
            encounter.observe(fight, &mut frame);
            film.push(&encounter, &frame);
            for (id, pose) in fight.rules().ids().zip(film.now()).filter(|(_, pose)| pose.is_alive()) {
                let bar = |cast: Option<dungeon::Cast>| {
                    let cast = cast.filter(|cast| cast.order.action != Action::Move)?;
                    Some((cast.order.action, cast.elapsed, cast.length, cast.is_blow))
                };
                assert_eq!(bar(pose.cast), bar(fight.cast(id)), "at tick {}", fight.tick());
                assert_eq!(pose.cooldowns, Action::ALL.map(|action| fight.cooldown(id, action)));
            }
        }
    }
}
