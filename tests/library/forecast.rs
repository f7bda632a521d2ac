//! What a report says of the real game, and when it returns the hints alone.

use huddle::*;

use crate::toy::*;

fn fighting(roster: &Roster) -> Strategy {
    let weakest = Selector::new(Rank::Lowest(HEALTH), Among::Enemies).within(3.0);
    strategy(
        roster,
        [Sap::new(HERO, Action::on(HIT, weakest)), Sap::new(HERO, Action::on(SHOOT, Subject::NEAREST_ENEMY))],
    )
}

/// The toy's orcs only walk and hit. Here their class says so.
fn roster_of_plain_orcs() -> Roster {
    let mut schema = schema_builder();
    let orc = schema.class("plain orc", &[PLACE, HEALTH], &[WALK, HIT]);
    let mut roster = Roster::builder(&schema.build().unwrap());
    roster.member("ann", HERO);
    roster.member("bob", HERO);
    roster.enemy("gruk", orc);
    roster.enemy("mog", orc);
    roster.build().unwrap()
}

fn report_on(roster: &Roster) -> Report {
    let mut huddle = huddle(roster);
    huddle.hints = fighting(roster);
    huddle.learn(&mut Skirmish::default()).unwrap()
}

#[test]
fn a_plan_that_is_trusted_wins_for_real_within_its_interval() {
    let report = report_on(&roster_of_plain_orcs());
    let real = (100..140).filter(|&seed| play_for_real(&report.strategy, seed).0).count() as f32 / 40.0;
    let Forecast { low, win_rate, high, verdict, .. } = report.forecast;
    assert_eq!(verdict, Verdict::Trust, "{:?}", report.forecast);
    assert!(low < win_rate && win_rate <= high && (low..=high).contains(&real), "{real} and {:?}", report.forecast);
}

#[test]
fn a_plan_that_uses_an_untried_action_on_an_enemy_with_unseen_ones_is_doubted_by_name() {
    let report = report_on(&roster());
    assert_eq!(report.forecast.verdict, Verdict::Doubt);
    assert!(report.forecast.advice.contains("how gruk answers 'hit'"), "{}", report.forecast.advice);
    assert!(report.forecast.win_rate < report.estimate.wins as f32 / report.estimate.games as f32);
}

#[test]
fn a_plan_that_loses_in_simulation_is_unlikely() {
    let roster = roster();
    let mut huddle = huddle(&roster);
    huddle.hints = strategy(&roster, [shout(HERO).guard(1.0)]);
    let report = huddle.learn(&mut Skirmish::default()).unwrap();
    assert_eq!((report.forecast.verdict, report.forecast.win_rate), (Verdict::Unlikely, 0.0));
}

/// The party fights as it is told only while it uses no action but those of the hints.
struct PunishesNovelty {
    game: Skirmish,
    /// The rollouts after which it starts to.
    after: u32,
}

impl Simulation for PunishesNovelty {
    fn reset(&mut self, seed: u64, known: &Knowledge) -> Result<()> {
        self.game.reset(seed, known)
    }

    fn observe(&mut self, frame: &mut Frame) -> Result<()> {
        self.game.observe(frame)
    }

    fn step(&mut self, orders: &[Option<Order>]) -> Result<()> {
        let is_novel = orders[..2].iter().flatten().any(|order| order.action != SHOOT);
        if self.game.resets > self.after {
            self.game.health[if is_novel { ANN } else { GRUK }.index()] = 0.0;
            self.game.health[MOG.index()] = 0.0;
        }
        self.game.step(orders)
    }
}

#[test]
fn learned_saps_that_do_not_hold_on_fresh_games_give_way_to_the_hints() {
    let roster = roster();
    let mut huddle = huddle(&roster);
    huddle.hints = strategy(&roster, [Sap::new(HERO, Action::on(SHOOT, Subject::NEAREST_ENEMY))]);
    let learner = huddle.learner(None).unwrap();
    let mut game = PunishesNovelty { game: Skirmish::default(), after: u32::MAX };
    learner.run(&mut game).unwrap();
    let honest = learner.report().unwrap();
    assert!(!honest.is_hints_alone && honest.strategy.saps().len() > 1);

    // The same run, in a game that changes once the search and the pruning are over.
    let learner = huddle.learner(None).unwrap();
    let mut lane = learner.lane();
    let mut game = PunishesNovelty { game: Skirmish::default(), after: u32::MAX };
    let mut last_batch = 0;
    while learner.progress().stage != Stage::Reporting {
        last_batch = learner.progress().rollouts;
        lane.run(&mut game, 1).unwrap();
    }
    let report = huddle.learn(&mut PunishesNovelty { game: Skirmish::default(), after: last_batch }).unwrap();
    assert!(report.is_hints_alone && report.strategy == huddle.hints);
    assert!(report.forecast.advice.starts_with("Nothing that was learned"));
}

#[test]
fn a_goal_that_holds_from_the_start_is_named_and_not_trusted() {
    let roster = roster();
    let mut huddle = huddle(&roster);
    huddle.goal = Goal::new([Condition::Alive(Who::Class(HERO))]);
    huddle.hints = fighting(&roster);
    let report = huddle.learn(&mut Skirmish::default()).unwrap();
    assert_eq!(report.forecast.verdict, Verdict::Doubt);
    assert!(report.forecast.advice.starts_with("The goal already holds"), "{}", report.forecast.advice);
    assert!(report.is_hints_alone && report.strategy == huddle.hints);
}

#[test]
fn a_goal_that_holds_from_only_some_starts_is_previewed_in_a_fight_that_was_played() {
    /// Half of its fights begin with the orcs dead.
    #[derive(Default)]
    struct SometimesOver(Skirmish);

    impl Simulation for SometimesOver {
        fn reset(&mut self, seed: u64, known: &Knowledge) -> Result<()> {
            self.0.reset(seed, known)?;
            if seed.is_multiple_of(2) {
                self.0.health[2..].fill(0.0);
            }
            Ok(())
        }

        fn observe(&mut self, frame: &mut Frame) -> Result<()> {
            self.0.observe(frame)
        }

        fn step(&mut self, orders: &[Option<Order>]) -> Result<()> {
            self.0.step(orders)
        }
    }

    let roster = roster_of_plain_orcs();
    let mut huddle = huddle(&roster);
    huddle.hints = fighting(&roster);
    let report = huddle.learn(&mut SometimesOver::default()).unwrap();
    assert!(report.preview.frame_count() > 1);
    assert_eq!(report.forecast.verdict, Verdict::Trust, "{}", report.forecast.advice);
}
