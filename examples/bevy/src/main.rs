//! Huddle in a headless Bevy app: its systems record a lost fight, learn across frames, and win.

mod siege;

use std::time::{Duration, Instant};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use huddle::{Action, Frame, Goal, Huddle, Lane, Learner, Measure, Pilot, Recorder, Sap, Subject};
use siege::{DIG, MARKED, MAX_STEPS, Mechanics, Rehearsal, SAPPER, TOWER, Unit};

const FRAME_BUDGET: Duration = Duration::from_millis(2);
const MAX_FIGHTS: u64 = 4;

#[derive(Resource)]
struct Coach {
    huddle: Huddle,
    pilot: Pilot,
    frame: Frame,
    recorder: Recorder,
    fights: u64,
}

/// It exists while the party is in the huddle.
#[derive(Resource)]
struct Huddling {
    learner: Learner,
    lane: Lane,
    rehearsal: Rehearsal,
    frames: u32,
}

fn main() -> AppExit {
    let is_fighting = || not(resource_exists::<Huddling>);
    let step = (drive_party, siege::tower_decides, |world: &mut World| world.run_schedule(Mechanics));
    let mut app = App::new();
    app.add_schedule(siege::mechanics()).add_systems(Startup, set_up).add_systems(
        Update,
        (learn.run_if(resource_exists::<Huddling>), record.run_if(is_fighting()), step.chain().run_if(is_fighting()))
            .chain(),
    );
    loop {
        app.update();
        if let Some(exit) = app.should_exit() {
            return exit;
        }
    }
}

fn set_up(mut commands: Commands) -> Result {
    let roster = siege::roster()?;
    let mut huddle = Huddle::new(&roster, Goal::victory());
    huddle.options.max_steps = MAX_STEPS;
    // All that the player draws. When to duck is left to the learner.
    huddle.hints.push(Sap::new(SAPPER, Action::on(DIG, TOWER)).when(Measure::of(Subject::Me, MARKED), false))?;
    let (pilot, recorder) = (Pilot::new(&huddle.hints), Recorder::new(&roster, MAX_STEPS as usize + 1)?);
    commands.insert_resource(Coach { huddle, pilot, frame: Frame::new(&roster), recorder, fights: 0 });
    commands.spawn_batch(siege::units(0));
    Ok(())
}

/// Records what the party sees. After a loss, it enters the huddle.
fn record(
    mut coach: ResMut<Coach>,
    units: Query<&Unit>,
    mut commands: Commands,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    let Coach { huddle, frame, recorder, fights, .. } = &mut *coach;
    frame.clear();
    siege::observe(units.iter(), frame);
    recorder.record(frame)?;
    if units.iter().all(|unit| unit.health > 0.0) && recorder.frame_count() <= MAX_STEPS as usize {
        return Ok(());
    }
    let won = huddle.goal.is_met(frame)?;
    println!("For real: {}.", if won { "won" } else { "lost" });
    *fights += 1;
    if won || *fights == MAX_FIGHTS {
        exit.write(if won { AppExit::Success } else { AppExit::error() });
    }
    huddle.view.add(recorder.finish())?;
    let learner = huddle.learner(None)?;
    commands.insert_resource(Huddling { lane: learner.lane(), learner, rehearsal: Rehearsal::new(), frames: 0 });
    Ok(())
}

fn drive_party(mut coach: ResMut<Coach>, mut units: Query<&mut Unit>) -> Result {
    let Coach { pilot, frame, .. } = &mut *coach;
    let orders = pilot.decide(frame)?;
    units.iter_mut().for_each(|mut unit| unit.order = orders[unit.id.index()]);
    Ok(())
}

/// Learns for one frame's budget. In the end, it starts the next fight with the result.
fn learn(
    mut huddling: ResMut<Huddling>,
    mut coach: ResMut<Coach>,
    mut units: Query<&mut Unit>,
    mut commands: Commands,
) -> Result {
    let (Huddling { learner, lane, rehearsal, frames }, deadline) = (&mut *huddling, Instant::now() + FRAME_BUDGET);
    *frames += 1;
    while !lane.run(rehearsal, 4)? {
        if Instant::now() >= deadline {
            return Ok(());
        }
    }
    let report = learner.report()?;
    println!("Huddled for {frames} frames. In simulation: won {} of {}.", report.estimate.wins, report.estimate.games);
    for sap in report.strategy.saps() {
        println!("  {:?}: {}", sap.origin, report.strategy.roster().describe_sap(sap));
    }
    coach.huddle.keep(&report)?;
    coach.pilot = Pilot::new(&report.strategy);
    units.iter_mut().zip(siege::units(coach.fights * 0x9E5)).for_each(|(mut unit, fresh)| *unit = fresh);
    commands.remove_resource::<Huddling>();
    Ok(())
}
