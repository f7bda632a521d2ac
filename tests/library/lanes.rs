//! One seed gives one result, however the host serves the learner.

use std::panic::{AssertUnwindSafe, catch_unwind};

use huddle::*;

use crate::toy::*;

fn essence(report: Report) -> impl PartialEq + std::fmt::Debug {
    let Report { strategy, solved, generations, rollouts, steps, estimate, saps, preview, shortfall, .. } = report;
    ((strategy.hash(), solved, generations, rollouts, steps, estimate), (strategy, saps, preview, shortfall))
}

/// Holds another way of driving a learner to a plain run, under both presets.
fn gives_the_plain_result(drive: impl Fn(&Learner)) {
    for mut huddle in presets() {
        huddle.hints.push(Sap::new(ANN, Action::on(SHOOT, MOG)).when(Measure::World(TIME), 0.0)).unwrap();
        let plain = huddle.learner(None).unwrap().run(&mut Skirmish::default()).unwrap();
        let learner = huddle.learner(None).unwrap();
        drive(&learner);
        assert!(essence(learner.report().unwrap()) == essence(plain));
    }
}

#[test]
fn slices_of_any_size() {
    for budget in [1, 7, 1000] {
        gives_the_plain_result(|learner| {
            let (mut lane, mut game) = (learner.lane(), Skirmish::default());
            while !lane.run(&mut game, budget).unwrap() {}
        });
    }
}

#[test]
fn any_number_of_lanes_in_any_order() {
    for count in [2, 5, 40] {
        gives_the_plain_result(|learner| {
            let mut lanes: Vec<_> = (0..count).map(|_| (learner.lane(), Skirmish::default())).collect();
            let mut dice = Dice(count as u64);
            loop {
                let (lane, game) = &mut lanes[dice.below(count)];
                if lane.run(game, dice.below(20) as u64).unwrap() {
                    break;
                }
            }
        });
    }
}

#[test]
fn requests_gathered_first_and_answered_as_a_batch() {
    gives_the_plain_result(|learner| {
        let mut lanes: Vec<_> = (0..8).map(|_| (learner.lane(), Skirmish::default())).collect();
        while learner.progress().stage != Stage::Done {
            let serve = |(lane, game): &mut (Lane, Skirmish)| match lane.request() {
                Request::Reset { seed, known, .. } => game.reset(seed, known).is_ok(),
                Request::Step(orders) => game.step(orders).is_ok(),
                Request::Wait | Request::Done => false,
            };
            let open: Vec<bool> = lanes.iter_mut().map(serve).collect();
            for ((lane, game), _) in lanes.iter_mut().zip(open).rev().filter(|(_, open)| *open) {
                game.observe(lane.frame_mut()).unwrap();
                lane.submit().unwrap();
            }
        }
    });
}

#[test]
fn lanes_abandoned_and_dropped_in_mid_rollout() {
    gives_the_plain_result(|learner| {
        let mut lanes = [(); 3].map(|()| (learner.lane(), Skirmish::default()));
        let mut dice = Dice(1);
        loop {
            let (lane, game) = &mut lanes[dice.below(3)];
            match dice.below(8) {
                0 => lane.abandon(),
                1 => *lane = learner.lane(),
                _ if lane.run(game, 9).unwrap() => break,
                _ => {}
            }
        }
    });
}

#[test]
fn a_whole_run_beside_a_lane_in_mid_rollout_is_refused_and_does_not_hang() {
    gives_the_plain_result(|learner| {
        let (mut lane, mut game) = (learner.lane(), Skirmish::default());
        while game.steps == 0 {
            lane.run(&mut game, 1).unwrap();
        }
        assert_fails(learner.run(&mut Skirmish::default()), ErrorKind::Invalid, "has lanes");
        drop(lane);
        learner.run(&mut game).unwrap();
    });
}

/// Fails about one call in a hundred, by an error or by a NaN.
struct Flaky(Skirmish, Dice);

impl Flaky {
    fn stumble(&mut self) -> Result<()> {
        if self.1.below(100) == 0 { Err(Error::host("the engine hiccuped")) } else { Ok(()) }
    }
}

impl Simulation for Flaky {
    fn reset(&mut self, seed: u64, known: &Knowledge) -> Result<()> {
        self.stumble().and_then(|()| self.0.reset(seed, known))
    }

    fn observe(&mut self, frame: &mut Frame) -> Result<()> {
        self.0.observe(frame)?;
        if self.stumble().is_err() {
            frame.set_world(TIME, f32::NAN);
        }
        self.stumble()
    }

    fn step(&mut self, orders: &[Option<Order>]) -> Result<()> {
        self.0.step(orders).and_then(|()| self.stumble())
    }
}

#[test]
fn a_host_that_fails_and_goes_on() {
    gives_the_plain_result(|learner| {
        let (mut game, mut causes) = (Flaky(Skirmish::default(), Dice(1)), std::collections::BTreeSet::new());
        while let Err(error) = learner.run(&mut game) {
            assert_eq!(error.kind(), ErrorKind::Host);
            causes.insert(error.to_string());
        }
        assert_eq!(Vec::from_iter(causes), ["the engine hiccuped", "the frame gives the world the 'time' NaN"]);
    });
}

#[test]
fn lanes_on_threads_of_the_hosts() {
    gives_the_plain_result(|learner| {
        std::thread::scope(|scope| {
            for mut lane in [(); 3].map(|()| learner.lane()) {
                scope.spawn(move || {
                    let mut game = Skirmish::default();
                    while !lane.run(&mut game, 64).unwrap() {
                        std::thread::yield_now();
                    }
                });
            }
        });
    });
}

#[cfg(feature = "parallel")]
#[test]
fn lanes_on_rayon_even_when_one_fails() {
    for count in [1, 5] {
        gives_the_plain_result(|learner| {
            let mut flaky: Vec<_> = (0..count).map(|seed| Flaky(Skirmish::default(), Dice(seed as u64))).collect();
            assert_eq!(learner.run_parallel(&mut flaky).unwrap_err().kind(), ErrorKind::Host);
            assert_fails(learner.run_parallel::<Skirmish>(&mut []), ErrorKind::Invalid, "no simulation");
            learner.run_parallel(&mut vec![Skirmish::default(); count]).unwrap();
        });
    }
}

#[test]
fn reading_the_best_so_far_at_every_turn() {
    gives_the_plain_result(|learner| {
        let (mut lane, mut game, mut last) = (learner.lane(), Skirmish::default(), learner.progress());
        assert_eq!((last.stage, last.fraction), (Stage::Modelling, 0.0));
        while last.stage != Stage::Done {
            assert_fails(learner.report(), ErrorKind::Invalid, "has not finished");
            assert!(!learner.keep_searching() && !learner.best().saps().is_empty());
            lane.run(&mut game, 50).unwrap();
            let now = learner.progress();
            assert!(now.fraction >= last.fraction && now.rollouts >= last.rollouts, "{last:?} then {now:?}");
            last = now;
        }
        assert_eq!((last.fraction, learner.best()), (1.0, learner.report().unwrap().strategy));
    });
}

/// A game that calls back in the middle of each step, with the count of its steps so far.
struct Meddled<F>(Skirmish, F);

fn meddled<F: FnMut(u64)>(meddle: F) -> Meddled<F> {
    Meddled(Skirmish::default(), meddle)
}

impl<F: FnMut(u64)> Simulation for Meddled<F> {
    fn reset(&mut self, seed: u64, known: &Knowledge) -> Result<()> {
        self.0.reset(seed, known)
    }

    fn observe(&mut self, frame: &mut Frame) -> Result<()> {
        self.0.observe(frame)
    }

    fn step(&mut self, orders: &[Option<Order>]) -> Result<()> {
        self.0.step(orders)?;
        (self.1)(self.0.steps);
        Ok(())
    }
}

fn crash_at_step_25(steps: u64) {
    assert_ne!(steps, 25, "the engine crashed");
}

#[test]
fn a_lane_that_outlives_its_hosts_panic_holds_nobody_up() {
    gives_the_plain_result(|learner| {
        assert!(catch_unwind(|| learner.run(&mut meddled(crash_at_step_25))).is_err());
        let mut survivor = learner.lane();
        assert!(catch_unwind(AssertUnwindSafe(|| survivor.run(&mut meddled(crash_at_step_25), u64::MAX))).is_err());
        assert!(learner.lane().run(&mut Skirmish::default(), 1_000_000).unwrap());
    });
}

#[test]
fn a_second_run_is_refused_while_the_first_is_in_a_step() {
    gives_the_plain_result(|learner| {
        let run_again = || assert_fails(learner.run(&mut Skirmish::default()), ErrorKind::Invalid, "is being run");
        let mut game = meddled(|steps| {
            if steps == 25 {
                run_again();
                std::thread::scope(|scope| _ = scope.spawn(run_again));
            }
        });
        learner.run(&mut game).unwrap();
        assert!(game.0.steps > 25);
    });
}

#[test]
fn a_lane_that_is_run_inside_anothers_step_does_not_wait_for_it() {
    gives_the_plain_result(|learner| {
        let mut game = meddled(|steps| {
            if steps == 25 {
                let mut inner = learner.lane();
                assert_fails(inner.run(&mut Skirmish::default(), u64::MAX), ErrorKind::Invalid, "cannot wait");
                assert!(!inner.run(&mut Skirmish::default(), 1000).unwrap());
            }
        });
        assert!(learner.lane().run(&mut game, u64::MAX).unwrap());
        assert!(game.0.steps > 25);
    });
}

#[cfg(feature = "parallel")]
mod on_rayon {
    use super::*;

    fn pool(threads: usize) -> rayon::ThreadPool {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
    }

    /// With one thread, a step that yields is sure to take up the other lanes.
    #[test]
    fn a_step_may_use_the_pool_that_the_lanes_are_on() {
        for threads in [1, 3] {
            gives_the_plain_result(|learner| {
                let mut games = [(); 4].map(|()| meddled(|_| _ = rayon::yield_now()));
                pool(threads).install(|| learner.run_parallel(&mut games)).unwrap();
                assert!(games.iter().filter(|game| game.0.steps > 0).count() > 1);
            });
        }
    }

    #[test]
    fn a_panic_in_one_lane_ends_the_call_and_the_next_goes_on() {
        gives_the_plain_result(|learner| {
            let crashing = || learner.run_parallel(&mut [(); 3].map(|()| meddled(crash_at_step_25)));
            assert!(catch_unwind(crashing).is_err());
            learner.run_parallel(&mut vec![Skirmish::default(); 3]).unwrap();
        });
    }

    #[test]
    fn a_second_run_is_refused() {
        gives_the_plain_result(|learner| {
            let run_again = |steps| {
                if steps == 25 {
                    assert_fails(learner.run_parallel(&mut [Skirmish::default()]), ErrorKind::Invalid, "is being run");
                    assert_fails(learner.run(&mut Skirmish::default()), ErrorKind::Invalid, "is being run");
                }
            };
            let mut games = [meddled(run_again), meddled(run_again)];
            learner.run_parallel(&mut games).unwrap();
            assert!(games.iter().any(|game| game.0.steps > 25));
        });
    }
}
