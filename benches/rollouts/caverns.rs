//! Huddles in the dungeon.

use std::hint::black_box;

use dungeon::coach::{Campaign, Encounter, Enemy, Rehearsal};
use dungeon::{MAX_UNITS, Scenario};
use huddle::{
    Frame, Huddle, Knowledge, Learner, LearnerOptions, ModelOptions, OpponentModel, Order, Simulation, Stage, View,
};

use super::{Workload, time};

/// Enough for a few generations, pruning and the report.
pub const ROLLOUTS: u32 = 200;

pub fn scenarios() -> [Scenario; 2] {
    [Scenario::minions(), Scenario::boss()]
}

/// The built-in hints, after so many clumsy attempts.
pub fn campaign(scenario: &Scenario, traces: usize) -> Campaign {
    let hints = Encounter::new(scenario).unwrap().built_in_hints().unwrap();
    let mut campaign = Campaign::new(scenario, &hints, LearnerOptions::default(), Enemy::Modelled, 1).unwrap();
    campaign.huddle.view = View::new(campaign.encounter().roster(), traces).unwrap();
    (0..traces).for_each(|_| drop(campaign.fumble().unwrap()));
    campaign
}

/// A short huddle that starts from a learned strategy, so that its fights are whole ones.
fn short_huddle(campaign: &Campaign) -> Huddle {
    let mut campaign = campaign.clone();
    campaign.learn().unwrap();
    campaign.huddle.start_from(Some(0)).unwrap();
    campaign.huddle.options.max_rollouts = ROLLOUTS;
    campaign.huddle
}

/// The steps of some rollouts: as the learner plays them, and as the bare game replays their orders.
pub fn rollouts(campaign: &Campaign) -> [Workload; 2] {
    let (huddle, game) = (short_huddle(campaign), Rehearsal::new(campaign.encounter()));
    let mut tape = Tape { game: game.clone(), fights: Vec::new() };
    let steps = huddle.learner(None).unwrap().run(&mut tape).unwrap().steps;
    let (known, mut frame) = (huddle.view.knowledge().clone(), Frame::new(huddle.view.roster()));
    let library = move || {
        let (learner, mut game) = (huddle.learner(None).unwrap(), game.clone());
        let mut lane = learner.lane();
        while learner.progress().stage == Stage::Modelling {
            lane.run(&mut game, 1).unwrap();
        }
        time(|| lane.run(&mut game, u64::MAX).unwrap()).1
    };
    [
        Workload { items: steps, run: Box::new(library) },
        Workload::timed(steps as usize, move || tape.replay(&known, &mut frame)),
    ]
}

/// One whole huddle, model and report included.
pub fn whole_huddle(campaign: &Campaign, threads: usize) -> Workload {
    let campaign = campaign.clone();
    Workload::timed(1, move || {
        let mut games = vec![Rehearsal::new(campaign.encounter()); threads];
        black_box(campaign.learner().and_then(|learner: Learner| learner.run_parallel(&mut games)).unwrap());
    })
}

pub fn model(view: &View) -> OpponentModel {
    OpponentModel::new(view, ModelOptions::default()).unwrap()
}

pub fn modelling(campaign: &Campaign) -> Workload {
    let view = campaign.huddle.view.clone();
    Workload::timed(1, move || drop(black_box(model(&view))))
}

/// A game that notes its orders. It keeps only those given, so that replaying is not bound by memory.
struct Tape {
    game: Rehearsal,
    fights: Vec<Fight>,
}

struct Fight {
    seed: u64,
    steps: u32,
    /// Each with its step and agent.
    orders: Vec<(u32, u32, Order)>,
}

impl Tape {
    fn replay(&mut self, known: &Knowledge, frame: &mut Frame) {
        let mut observe = |game: &mut Rehearsal| {
            frame.clear();
            game.observe(black_box(frame)).unwrap();
        };
        for fight in &self.fights {
            let mut given = fight.orders.iter().peekable();
            self.game.reset(fight.seed, known).unwrap();
            observe(&mut self.game);
            for step in 0..fight.steps {
                let mut orders = [None; MAX_UNITS];
                while let Some(&(_, agent, order)) = given.next_if(|given| given.0 == step) {
                    orders[agent as usize] = Some(order);
                }
                self.game.step(&orders).unwrap();
                observe(&mut self.game);
            }
        }
    }
}

impl Simulation for Tape {
    fn reset(&mut self, seed: u64, known: &Knowledge) -> huddle::Result<()> {
        self.fights.push(Fight { seed, steps: 0, orders: Vec::new() });
        self.game.reset(seed, known)
    }

    fn observe(&mut self, frame: &mut Frame) -> huddle::Result<()> {
        self.game.observe(frame)
    }

    fn step(&mut self, orders: &[Option<Order>]) -> huddle::Result<()> {
        let fight = self.fights.last_mut().expect("a reset comes first");
        fight.orders.extend(orders.iter().zip(0..).filter_map(|(order, agent)| Some((fight.steps, agent, (*order)?))));
        fight.steps += 1;
        self.game.step(orders)
    }
}
