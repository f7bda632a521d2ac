use super::brains::Brain;
use super::rules::{Command, DEFENDERS, Ending, KEEPER, PLAYERS, Pitch, Possession, STRIKER, TAKER, TICK};
use crate::kit::{Family, Vec2};

fn order(pitch: &mut Pitch, who: usize, command: Command, ticks: u32) {
    let mut commands = [None; PLAYERS];
    commands[who] = Some(command);
    pitch.step(&commands, ticks);
}

fn place(pitch: &mut Pitch, who: usize, position: Vec2) {
    pitch.players[who].position = position;
    pitch.players[who].destination = position;
}

/// The striker has the ball in front of the goal, with only the keeper to beat.
fn one_on_one(distance: f32, seed: u64) -> Pitch {
    let mut pitch = Pitch::new(seed);
    for who in DEFENDERS {
        pitch.withdraw(who);
    }
    place(&mut pitch, STRIKER, Vec2::new(0.0, distance));
    place(&mut pitch, KEEPER, Vec2::new(0.0, 1.2));
    pitch.possession = Possession::Carried { by: STRIKER };
    pitch.ball = pitch.players[STRIKER].position;
    pitch
}

#[test]
fn the_taker_can_only_pass() {
    let mut pitch = Pitch::new(0);
    for command in [Command::Shoot, Command::Run(Vec2::ZERO), Command::Pass(KEEPER)] {
        order(&mut pitch, TAKER, command, 1);
        assert_eq!(pitch.players[TAKER].accepted, None);
    }
    order(&mut pitch, TAKER, Command::Pass(STRIKER), 60);
    assert_eq!(pitch.possession, Possession::Carried { by: STRIKER });
}

#[test]
fn a_defender_in_the_lane_cuts_out_a_pass() {
    let mut pitch = Pitch::new(0);
    let halfway = (pitch.ball + pitch.players[STRIKER].position) * 0.5;
    place(&mut pitch, DEFENDERS.start, halfway);
    assert!(pitch.lane_to(STRIKER) < 0.01);
    order(&mut pitch, TAKER, Command::Pass(STRIKER), 60);
    assert_eq!(pitch.ending, Some(Ending::Lost));
}

#[test]
fn the_keeper_has_time_to_save_a_long_shot_but_not_a_close_one() {
    let goals = |distance: f32, ticks_per_step: u32| {
        let scores = |&number: &u64| {
            let mut pitch = one_on_one(distance, number);
            let mut brain = Brain::new(Family::Tuning.brain(number), number);
            while pitch.ending.is_none() {
                let mut commands = [None; PLAYERS];
                commands[STRIKER] = Some(Command::Shoot);
                brain.think(&pitch, &mut commands);
                pitch.step(&commands, ticks_per_step);
            }
            pitch.ending == Some(Ending::Goal)
        };
        (0..40).filter(scores).count()
    };
    for ticks_per_step in [1, 4] {
        assert!(goals(6.0, ticks_per_step) >= 30, "{}", goals(6.0, ticks_per_step));
        assert!(goals(16.0, ticks_per_step) <= 4, "{}", goals(16.0, ticks_per_step));
    }
}

#[test]
fn a_step_of_four_ticks_is_four_steps_of_one() {
    let mut fine = Pitch::new(0);
    let mut coarse = fine.clone();
    order(&mut coarse, STRIKER, Command::Run(Vec2::ZERO), 4);
    order(&mut fine, STRIKER, Command::Run(Vec2::ZERO), 1);
    for _ in 0..3 {
        fine.step(&[None; PLAYERS], 1);
    }
    assert_eq!(fine.players[STRIKER].position, coarse.players[STRIKER].position);
    assert_eq!(fine.time(), 4.0 * TICK);
}
