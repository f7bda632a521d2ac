//! Two lines of archers, of any size, in which everyone decides at every step.

use std::hint::black_box;

use huddle::*;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

use super::Workload;

const PLACE: FeatureId = FeatureId::new(0);
const HEALTH: FeatureId = FeatureId::new(1);
const WALK: ActionId = ActionId::new(0);
const SHOOT: ActionId = ActionId::new(1);
const ARCHER: ClassId = ClassId::new(0);
const RANGE: f32 = 8.0;
const STEPS: usize = 60;

/// The default similarity is self-centred.
fn roster(side: usize) -> Result<Roster> {
    let mut schema = Schema::builder();
    schema.feature("place", FeatureKind::Position2([0.0; 2], [60.0; 2]));
    schema.feature("health", FeatureKind::Scalar(0.0, 100.0));
    schema.health(HEALTH);
    schema.action("walk", Targeting::Move { stride: 0.5 });
    schema.action("shoot", Targeting::Agent { among: Among::Enemies, range: RANGE });
    schema.class("archer", &[PLACE, HEALTH], &[WALK, SHOOT]);
    let mut roster = Roster::builder(&schema.build()?);
    (0..side).for_each(|number| _ = roster.member(format!("ours {number}"), ARCHER));
    (0..side).for_each(|number| _ = roster.enemy(format!("theirs {number}"), ARCHER));
    roster.share(ARCHER);
    roster.build()
}

/// Shoot the weakest in reach, close in from afar, and back off when hurt.
fn strategy(roster: &Roster) -> Result<Strategy> {
    let (mut strategy, gap) = (Strategy::new(roster), Measure::distance_to(Subject::NEAREST_ENEMY));
    let weakest = Selector::new(Rank::Lowest(HEALTH), Among::Enemies).within(RANGE);
    for health in [40.0, 60.0, 80.0, 100.0] {
        let sap = |action, distance: f32| {
            Sap::new(ARCHER, action).when(gap, distance).when(Measure::of(Subject::Me, HEALTH), health)
        };
        strategy.push(sap(Action::on(SHOOT, weakest), 6.0))?;
        strategy.push(sap(Action::new(WALK, Aim::Toward(Subject::NEAREST_ENEMY)), 10.0))?;
        strategy.push(sap(Action::new(WALK, Aim::Away(Subject::NEAREST_ENEMY)), 1.0))?;
    }
    Ok(strategy)
}

/// Every frame of one fight, in which the enemies go for the nearest. Nobody dies.
fn fight(strategy: &Strategy, seed: u64) -> Result<Vec<Frame>> {
    let (roster, mut rng) = (strategy.roster(), Rng::seed_from_u64(seed));
    let (count, mut pilot, mut frames) = (roster.slots().len(), Pilot::new(strategy), Vec::new());
    let start = |agent| {
        [rng.random_range(0.0..15.0) + if agent < count / 2 { 10.0 } else { 35.0 }, rng.random_range(0.0..60.0)]
    };
    let mut places: Vec<[f32; 2]> = (0..count).map(start).collect();
    let (mut healths, mut orders) = (vec![100.0_f32; count], vec![None; count]);
    for _ in 0..STEPS {
        let mut frame = Frame::new(roster);
        for (agent, _) in roster.agents() {
            let index = agent.index();
            frame
                .agent(agent, Status::Ready)
                .set(PLACE, places[index])
                .set(HEALTH, healths[index])
                .began(orders[index]);
        }
        orders.copy_from_slice(pilot.decide(&frame)?);
        for (order, &[x, y]) in orders.iter_mut().zip(&places).skip(count / 2) {
            let gap = |foe: usize| (places[foe][0] - x).hypot(places[foe][1] - y);
            let foe = (0..count / 2).min_by(|&a, &b| gap(a).total_cmp(&gap(b))).expect("a side has members");
            let ahead = [x + (places[foe][0] - x) / gap(foe) / 2.0, y + (places[foe][1] - y) / gap(foe) / 2.0];
            *order = Some(
                if gap(foe) <= RANGE { Order::new(SHOOT) } else { Order::new(WALK).at(ahead) }.on(AgentId::new(foe)),
            );
        }
        for (order, place) in orders.iter().zip(&mut places) {
            match *order {
                Some(Order { action: WALK, point: [x, y, _], .. }) => *place = [x, y],
                Some(Order { target: Some(foe), .. }) => healths[foe.index()] = (healths[foe.index()] - 1.0).max(1.0),
                _ => {}
            }
        }
        frames.push(frame);
    }
    Ok(frames)
}

/// The library's work for the steps of a fight: both sides' decisions, the enemy's by a model of another fight.
pub fn steps(side: usize) -> Result<Workload> {
    let roster = roster(side)?;
    let (strategy, mut recorder, mut view) =
        (strategy(&roster)?, Recorder::new(&roster, STEPS)?, View::new(&roster, 1)?);
    fight(&strategy, 1)?.iter().try_for_each(|frame| recorder.record(frame))?;
    view.add(recorder.finish())?;
    let (mut pilot, frames) = (Pilot::new(&strategy), fight(&strategy, 2)?);
    pilot.set_model(Some(&OpponentModel::new(&view, ModelOptions::default())?))?;
    Ok(Workload::timed(STEPS, move || {
        pilot.reset();
        frames.iter().for_each(|frame| _ = black_box(pilot.decide(frame).unwrap()));
    }))
}
