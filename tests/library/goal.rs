//! Goals, the three forms of fitness, and how a failure is told.

use huddle::*;

use crate::toy::*;

/// A game that shows the same frames whatever is ordered, and then the last for ever.
pub struct Film(pub Vec<Frame>, pub usize);

impl Simulation for Film {
    fn reset(&mut self, _: u64, _: &Knowledge) -> Result<()> {
        self.1 = 0;
        Ok(())
    }

    fn observe(&mut self, frame: &mut Frame) -> Result<()> {
        frame.clone_from(&self.0[self.1.min(self.0.len() - 1)]);
        Ok(())
    }

    fn step(&mut self, _: &[Option<Order>]) -> Result<()> {
        self.1 += 1;
        Ok(())
    }
}

/// A frame for each row of healths, in which 0 is dead.
fn film<const N: usize>(healths: [[f32; 4]; N]) -> Vec<Frame> {
    let frame = |healths: [f32; 4]| {
        edited(moment(&roster()), |frame| {
            for (agent, health) in EVERYONE.into_iter().zip(healths) {
                frame.agent(agent, if health > 0.0 { Status::Ready } else { Status::Dead }).set(HEALTH, health);
            }
        })
    };
    healths.map(frame).into()
}

/// The fitness of a film, and the report of a learner that is shown it.
fn judged(frames: Vec<Frame>, goal: Goal, fitness: Fitness, max_steps: u32) -> (f32, Report) {
    let mut huddle = Huddle::new(frames[0].roster(), goal);
    huddle.view.add(trace(&frames)).unwrap();
    (huddle.options.fitness, huddle.options.max_steps, huddle.options.max_generations) = (fitness, max_steps, 0);
    let learner = huddle.learner(None).unwrap();
    let report = learner.run(&mut Film(frames, 0)).unwrap();
    (learner.progress().best_fitness, report)
}

fn holds(condition: Condition, change: impl FnOnce(&mut Frame)) -> bool {
    Goal::new([condition]).is_met(&edited(moment(&roster()), change)).unwrap()
}

#[test]
fn ranges_and_tolerances_include_their_ends() {
    for (condition, expected) in [
        (Condition::Between(Who::Class(HERO), HEALTH, 30.0, 80.0), true),
        (Condition::Between(Who::Class(HERO), HEALTH, 31.0, f32::INFINITY), false),
        (Condition::Between(Who::World, TIME, f32::NEG_INFINITY, 50.0), true),
        (Condition::Near(Who::Agent(ANN), PLACE, [7.0, 8.0].into(), 5.0), true),
        (Condition::Near(Who::Agent(ANN), PLACE, [7.0, 8.0].into(), 4.9), false),
        (Condition::Near(Who::Side(Side::Enemy), MOOD, 0.into(), 0.0), true),
        (Condition::Between(Who::Agent(GRUK), RAGE, f32::NEG_INFINITY, 10.0), false),
    ] {
        assert_eq!(holds(condition, |_| {}), expected, "{condition:?}");
    }
}

#[test]
fn a_condition_needs_all_who_appeared_and_at_least_one() {
    let all_dead = |gruk, mog| {
        holds(Condition::Dead(Who::Class(ORC)), |frame| {
            frame.agent(GRUK, gruk);
            frame.agent(MOG, mog);
        })
    };
    assert!(all_dead(Status::Dead, Status::Dead) && all_dead(Status::Dead, Status::Absent));
    assert!(!all_dead(Status::Dead, Status::Unseen) && !all_dead(Status::Absent, Status::Absent));
    assert!(holds(Condition::Alive(Who::Agent(BOB)), |frame| _ = frame.agent(BOB, Status::Unseen)));
}

#[test]
fn enemies_that_leave_the_fight_count_as_dead() {
    let gone =
        edited(moment(&roster()), |frame| [GRUK, MOG].into_iter().for_each(|orc| _ = frame.agent(orc, Status::Absent)));
    let (_, report) = judged(vec![moment(&roster()), gone], Goal::victory(), Fitness::Nearness, 5);
    assert_eq!(
        (report.estimate.wins, report.preview.frame_count(), report.shortfall),
        (report.estimate.games, 2, None)
    );
}

#[test]
fn nearness_is_averaged_over_the_step_limit() {
    let frames = film([[100.0; 4], [100.0, 100.0, 50.0, 100.0], [100.0, 100.0, 0.0, 0.0]]);
    // Half for the living party, and half for the orcs' lost health. The win stands for steps 2 to 4.
    assert_near(judged(frames, Goal::victory(), Fitness::Nearness, 4).0, (0.5 + 0.625 + 3.0) / 5.0);
    let goal = Goal::new([Condition::Near(Who::Agent(ANN), PLACE, [10.0, 4.0].into(), 1.0)]);
    assert_near(judged(film([[100.0; 4]]), goal, Fitness::Nearness, 4).0, 1.0 - 5.0 / 20.0);
}

#[test]
fn the_health_difference_sums_the_partys_change_less_the_enemies() {
    let frames = film([[100.0; 4], [90.0, 80.0, 50.0, 100.0], [95.0, 80.0, 0.0, 70.0]]);
    assert_eq!(judged(frames, Goal::victory(), Fitness::HealthDifference(HEALTH), 4).0, -25.0 + 130.0);
}

#[test]
fn a_newcomer_in_a_reused_slot_does_not_undo_the_kill() {
    let frames = film([[100.0; 4], [100.0, 100.0, 0.0, 100.0], [100.0; 4], [100.0, 100.0, 70.0, 100.0]]);
    assert_eq!(judged(frames, Goal::victory(), Fitness::HealthDifference(HEALTH), 4).0, 130.0);
}

#[test]
fn the_hosts_fitness_is_that_of_the_last_frame() {
    let mut frames = film([[100.0; 4]; 3]);
    frames.iter_mut().zip([9.0, -7.5, 3.0]).for_each(|(frame, fitness)| frame.set_fitness(fitness));
    frames[1].set_over();
    let (fitness, report) = judged(frames, Goal::victory(), Fitness::Host, 10);
    assert_eq!((fitness, report.preview.frame_count(), report.shortfall.unwrap().ending), (-7.5, 2, Ending::Over));
}

/// A fight of one step, in which the seed alone says how much harm Gruk takes. It keeps that of each fight.
#[derive(Default)]
struct Lottery {
    healths: Vec<f32>,
    has_stepped: bool,
}

impl Simulation for Lottery {
    fn reset(&mut self, seed: u64, _: &Knowledge) -> Result<()> {
        self.healths.push(Dice(seed).between(1.0, 90.0));
        self.has_stepped = false;
        Ok(())
    }

    fn observe(&mut self, frame: &mut Frame) -> Result<()> {
        *frame = moment(frame.roster());
        if self.has_stepped {
            frame.agent(GRUK, Status::Ready).set(HEALTH, *self.healths.last().unwrap());
        }
        Ok(())
    }

    fn step(&mut self, _: &[Option<Order>]) -> Result<()> {
        self.has_stepped = true;
        Ok(())
    }
}

#[test]
fn the_preview_is_the_best_of_all_the_estimates_games() {
    let mut huddle = huddle(&roster());
    huddle.options.max_steps = 1;
    for seed in 0..8 {
        huddle.options.seed = seed;
        let mut game = Lottery::default();
        let report = huddle.learner(None).unwrap().run(&mut game).unwrap();
        // The last fight is the preview, and the estimate's come just before it.
        let estimate = game.healths.iter().rev().skip(1).take(report.estimate.games as usize);
        let lowest = estimate.copied().fold(f32::MAX, f32::min);
        assert!(report.estimate.games >= 32);
        assert_eq!(frames(&report.preview)[1].value(Some(GRUK), HEALTH), Some(lowest.into()));
    }
}

#[test]
fn a_shortfall_names_who_fell_and_a_moment_before_it() {
    let mut frames = film([[100.0, 60.0, 100.0, 100.0]; 40]);
    frames.splice(30.., film([[100.0, 0.0, 0.0, 100.0], [0.0, 0.0, 0.0, 100.0]]));
    let (_, report) = judged(frames, Goal::victory(), Fitness::Nearness, 100);
    let shortfall = report.shortfall.unwrap();
    assert!(!report.solved);
    assert_eq!((shortfall.ending, shortfall.turning_step), (Ending::Fallen, 30));
    let unmet: Vec<_> = shortfall.unmet.iter().map(|unmet| (unmet.condition, unmet.agent)).collect();
    assert_eq!(unmet, [(0, Some(MOG)), (1, Some(BOB))]);
    assert_eq!((shortfall.broken, shortfall.agent), (Some(shortfall.unmet[1]), BOB));
    assert!(shortfall.hint_step < 30);
    assert_eq!(shortfall.situation.get(mine(HEALTH)), Some(60.0.into()));
}

#[test]
fn a_stalemate_turns_where_the_goal_came_no_nearer() {
    let frames = film([[100.0; 4], [100.0, 100.0, 80.0, 100.0], [100.0, 100.0, 60.0, 100.0]]);
    let (_, report) = judged(frames, Goal::victory(), Fitness::Nearness, 9);
    let shortfall = report.shortfall.unwrap();
    assert_eq!((shortfall.ending, shortfall.broken, shortfall.turning_step), (Ending::OutOfSteps, None, 2));
    assert_eq!(report.preview.frame_count(), 10);
}

#[test]
fn a_goal_on_a_feature_that_no_trace_showed_is_no_shortfall_once_met() {
    let mut huddle = huddle(&roster());
    huddle.goal = Goal::new([Condition::Between(Who::Agent(GRUK), RAGE, 5.0, 10.0)]);
    let mut game = Skirmish::default();
    game.shows_rage = true;
    let report = huddle.learn(&mut game).unwrap();
    assert_eq!((report.solved, report.shortfall), (true, None));
    assert_eq!(frames(&report.preview)[0].value(Some(MOG), RAGE), None);
}
