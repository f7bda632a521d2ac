//! What the learner promises, whatever it happens to find.

use huddle::*;

use crate::toy::*;

fn learn(huddle: &mut Huddle) -> Report {
    huddle.learn(&mut Skirmish::default()).unwrap()
}

fn learned(strategy: &Strategy) -> Vec<&Sap> {
    strategy.saps().iter().filter(|sap| sap.origin == Origin::Learned).collect()
}

/// Hints that win by themselves.
fn winning_hints(roster: &Roster) -> Strategy {
    let weakest = Selector::new(Rank::Lowest(HEALTH), Among::Enemies);
    let hit = Sap::new(HERO, Action::on(HIT, weakest.within(3.0))).guard(1.0);
    strategy(roster, [hit, Sap::new(HERO, Action::on(SHOOT, weakest)).guard(1.0)])
}

#[test]
fn a_lost_fight_is_won_for_real_within_three_rounds() {
    let mut real = 0;
    for seed in 0..6 {
        let mut huddle = huddle(&roster());
        (huddle.options.seed, huddle.options.max_rollouts, huddle.options.improve_rollouts) = (seed, 3000, 500);
        for round in 0..3 {
            let strategy = learn(&mut huddle).strategy;
            let (won, trace) = play_for_real(&strategy, 10 + round);
            if won {
                real += (100..120).filter(|&seed| play_for_real(&strategy, seed).0).count();
                break;
            }
            huddle.view.add(trace).unwrap();
        }
    }
    assert!(real >= 80, "{real} of 120 won for real");
}

#[test]
fn another_seed_or_another_try_finds_another_strategy() {
    let [mut huddle, mut twin, mut other] = [(); 3].map(|()| huddle(&roster()));
    other.options.seed = 1;
    let first = learn(&mut huddle).strategy;
    assert_eq!(first, learn(&mut twin).strategy);
    assert_ne!(first.hash(), learn(&mut other).strategy.hash());
    assert_ne!(first.hash(), learn(&mut huddle).strategy.hash());
}

#[test]
fn the_players_saps_are_never_altered_however_poor() {
    for mut huddle in presets() {
        let mut noted = Sap::new(BOB, Action::at(WALK, [0.1, 0.2])).when(Measure::of(MOG, PLACE), [1.0 / 3.0, 7.0]);
        noted.note = "à l'abri".to_owned();
        let hints = [noted, shout(HERO).when(mine(HEALTH), 33.3).guard(0.01), Sap::new(ANN, Action::on(HIT, MOG))];
        huddle.hints = strategy(huddle.view.roster(), hints.clone());
        let strategy = learn(&mut huddle).strategy;
        assert_eq!(
            (&strategy.saps()[..3], strategy.hints().saps(), huddle.hints.saps()),
            (&hints[..], &hints[..], &hints[..])
        );
        assert!(!learned(&strategy).is_empty());
    }
}

/// Notes which action kinds each agent was ever ordered to take.
#[derive(Default)]
struct Spy(Skirmish, std::collections::BTreeSet<(AgentId, ActionId)>);

impl Simulation for Spy {
    fn reset(&mut self, seed: u64, known: &Knowledge) -> Result<()> {
        self.0.reset(seed, known)
    }

    fn observe(&mut self, frame: &mut Frame) -> Result<()> {
        self.0.observe(frame)
    }

    fn step(&mut self, orders: &[Option<Order>]) -> Result<()> {
        self.1.extend(EVERYONE.into_iter().zip(orders).filter_map(|(agent, &order)| Some((agent, order?.action))));
        self.0.step(orders)
    }
}

#[test]
fn a_coach_only_kind_is_tried_only_for_an_agent_whose_hint_uses_it() {
    let roster = roster_with(|roster| roster.coach_only(HIT));
    let hitters = |huddle: &mut Huddle| {
        let mut spy = Spy::default();
        huddle.learn(&mut spy).unwrap();
        [ANN, BOB].map(|hero| spy.1.contains(&(hero, HIT)))
    };
    let mut huddle = huddle(&roster);
    huddle.view.add(play_for_real(&winning_hints(&roster), 1).1).unwrap();
    assert_eq!(hitters(&mut huddle), [false, false], "a trace unlocks nothing");
    huddle.options.coach_only = LearnerOptions::with_difficulty(Difficulty::Easy).coach_only;
    assert_eq!(hitters(&mut huddle), [true, true]);
    huddle.options.coach_only = true;
    huddle.start_from(Some(1)).unwrap();
    assert_eq!(hitters(&mut huddle), [false, false], "nor does a warm start");
    huddle.hints.push(Sap::new(BOB, Action::on(HIT, GRUK))).unwrap();
    assert_eq!(hitters(&mut huddle), [false, true]);
}

#[test]
fn a_shared_class_learns_one_set_within_the_size_limit() {
    let mut huddle = huddle(&roster_with(|roster| roster.share(HERO)));
    huddle.hints.push(shout(HERO)).unwrap();
    (huddle.options.initial_saps, huddle.options.max_saps, huddle.options.prune) = (3, 3, false);
    let strategy = learn(&mut huddle).strategy;
    assert!((2..=3).contains(&strategy.saps().len()) && strategy.saps().iter().all(|sap| sap.owner == HERO.into()));
}

#[test]
fn budgets_are_never_exceeded_and_the_report_counts_what_the_host_did() {
    for mut huddle in presets() {
        huddle.hints.push(Sap::new(HERO, Action::on(SHOOT, Subject::NEAREST_ENEMY))).unwrap();
        let least = huddle.options.population + huddle.options.estimate_seeds + 1;
        for extra in [0, 1, 15, 16, 33, 70, 250] {
            let rollouts = least + extra;
            for budgets in [(rollouts, u64::MAX), (u32::MAX, u64::from(rollouts * STEPS))] {
                (huddle.options.max_rollouts, huddle.options.max_total_steps) = budgets;
                let (learner, mut game) = (huddle.learner(None).unwrap(), Skirmish::default());
                let mut report = learner.run(&mut game).unwrap();
                while learner.keep_searching() {
                    report = learner.run(&mut game).unwrap();
                }
                assert_eq!((report.rollouts, report.steps), (game.resets, game.steps));
                assert!(game.resets <= budgets.0 && game.steps <= budgets.1, "{budgets:?}");
            }
        }
        huddle.options.max_rollouts = least - 1;
        assert_fails(huddle.learner(None), ErrorKind::Invalid, "the budget allows");
    }
}

/// Notes the seed of each rollout.
#[derive(Default)]
struct Seeds(Skirmish, Vec<u64>);

impl Simulation for Seeds {
    fn reset(&mut self, seed: u64, known: &Knowledge) -> Result<()> {
        self.1.push(seed);
        self.0.reset(seed, known)
    }

    fn observe(&mut self, frame: &mut Frame) -> Result<()> {
        self.0.observe(frame)
    }

    fn step(&mut self, orders: &[Option<Order>]) -> Result<()> {
        self.0.step(orders)
    }
}

#[test]
fn a_pilot_with_the_reported_strategy_and_model_reproduces_the_preview_and_the_estimate() {
    let [mut default, paper] = presets();
    // `play_on` plays to the end.
    default.options.give_up = false;
    let mut idling = default.clone();
    idling.options.rule = Rule::paper();
    idling.options.model = ModelOptions::paper();
    for (mut huddle, seed) in
        [default, paper, idling].into_iter().flat_map(|huddle| (0..4).map(move |seed| (huddle.clone(), seed)))
    {
        huddle.options.seed = seed;
        let mut game = Seeds::default();
        let report = huddle.learn(&mut game).unwrap();
        let play = |seed| {
            let (mut game, mut pilot) = (Skirmish::default(), Pilot::new(&report.strategy));
            pilot.set_model(Some(&report.model)).unwrap();
            game.reset(seed, huddle.view.knowledge()).unwrap();
            (play_on(&mut game, &mut pilot), pilot)
        };
        assert!(play(game.1.pop().unwrap()).0.1 == report.preview);

        let fresh = game.1.split_off(game.1.len() - report.estimate.games as usize);
        assert!(fresh.iter().all(|seed| !game.1.contains(seed)), "the search saw a seed of the estimate");
        // The default model plays each game of the estimate with another theory and other dice.
        if huddle.options.model != ModelOptions::paper() {
            continue;
        }
        let games: Vec<_> = fresh.into_iter().map(play).collect();
        assert_eq!(games.iter().filter(|game| game.0.0).count(), report.estimate.wins as usize);
        for (index, sap) in report.saps.iter().enumerate() {
            assert_eq!(games.iter().map(|game| game.1.fires()[index]).sum::<u32>(), sap.fires);
        }
    }
}

#[test]
fn after_pruning_every_learned_sap_fires_and_reads_as_a_line() {
    let mut huddle = huddle(&roster());
    for _ in 0..4 {
        let report = learn(&mut huddle);
        assert!(!report.saps.is_empty() && report.saps.iter().all(|sap| sap.fires > 0 && sap.concern.is_none()));
        let roster = report.strategy.roster();
        assert!(report.strategy.saps().iter().all(|sap| !roster.describe_sap(sap).contains(['?', '\n'])));
    }
    huddle.hints = winning_hints(&roster());
    assert_eq!(learn(&mut huddle).strategy, huddle.hints, "nothing can be added to guards that always fire");
}

/// A huddle that takes a strategy as it stands and reports on it.
fn reviewing(saps: impl IntoIterator<Item = Sap>) -> Report {
    let mut huddle = huddle(&roster());
    huddle.adopt(strategy(&roster(), saps)).unwrap();
    huddle.backtrack(0).unwrap();
    // With one account of whom the orcs target, a sound strategy wins every game.
    (huddle.options.prune, huddle.options.model.learned_targets) = (false, false);
    let learner = huddle.learner(None).unwrap();
    learner.wrap_up();
    learner.run(&mut Skirmish::default()).unwrap()
}

#[test]
fn a_hint_that_is_never_legal_never_fires() {
    let hopeless = Sap::new(ANN, Action::on(HIT, Subject::NEAREST_ALLY));
    let report = reviewing(winning_hints(&roster()).saps().iter().cloned().chain([hopeless]));
    assert_eq!(report.saps.iter().map(|sap| sap.concern).collect::<Vec<_>>(), [None, None, Some(Concern::NeverFires)]);
    assert_eq!((report.estimate.wins, report.saps[2].fires), (report.estimate.games, 0));
}

#[test]
fn a_hint_that_a_learned_sap_always_beats_is_shadowed() {
    let mut rival = Sap::new(ANN, Action::on(HEAL, Subject::Me)).when(Measure::World(TIME), 0.0);
    rival.origin = Origin::Learned;
    let saps = reviewing([shout(ANN), rival]).saps;
    assert_eq!((saps[0].concern, saps[0].fires, saps[0].shadowed), (Some(Concern::Shadowed), 0, saps[1].fires));
}

#[test]
fn a_hint_that_loses_the_fight_costs_wins() {
    let report = reviewing([shout(BOB).guard(1.0)].into_iter().chain(winning_hints(&roster()).saps().iter().cloned()));
    let (hint, estimate) = (report.saps[0], report.estimate);
    assert_eq!((hint.concern, hint.wins_without), (Some(Concern::CostsWins), Some(estimate.review_games)));
    // A few theories have the orcs pick so badly that even this party wins.
    assert!(estimate.review_wins <= estimate.review_games / 4, "{estimate:?}");
}

#[test]
fn the_estimate_says_how_much_of_the_fight_was_unfamiliar() {
    let roster = roster();
    let (mut seen, mut revealed) = (huddle(&roster), huddle(&roster));
    seen.hints.push(Sap::new(HERO, Action::on(SHOOT, Subject::NEAREST_ENEMY)).guard(1.0)).unwrap();
    revealed.view = view(&roster, []);
    revealed.view.reveal(Fact::Agent(GRUK)).unwrap();
    assert!(learn(&mut seen).estimate.unfamiliar < 0.1);
    assert_eq!(learn(&mut revealed).estimate.unfamiliar, 1.0);
}

#[test]
fn a_warm_start_begins_with_the_earlier_strategy() {
    for mut huddle in presets() {
        let first = learn(&mut huddle).strategy;
        assert!(learned(&huddle.learner(None).unwrap().best()).is_empty());
        huddle.start_from(Some(0)).unwrap();
        assert_eq!(
            (huddle.learner(None).unwrap().best().saps().len(), huddle.starts_from()),
            (first.saps().len(), Some(0))
        );
        let warm = huddle.learner(None).unwrap().best();
        assert!(play_for_real(&warm, 9) == play_for_real(&first, 9));
    }
}

#[test]
fn backtracking_restores_the_hints_and_keeps_the_history() {
    let (roster, mut huddle) = (roster(), huddle(&roster()));
    let (old, new) = (strategy(&roster, [shout(ANN)]), winning_hints(&roster));
    let reports = [&old, &new].map(|hints| {
        huddle.hints = hints.clone();
        learn(&mut huddle)
    });
    assert_eq!(huddle.backtrack(0).unwrap(), new);
    assert_fails(huddle.backtrack(2), ErrorKind::Invalid, "no earlier strategy 2");
    assert_eq!((&huddle.hints, huddle.starts_from(), huddle.history().len()), (&old, Some(0), 2));
    for (kept, report) in huddle.history().iter().zip(reports) {
        assert_eq!((&kept.strategy, kept.solved, kept.wins), (&report.strategy, report.solved, report.estimate.wins));
    }
}

#[test]
fn a_huddle_entered_mid_fight_starts_from_what_the_pilot_remembers() {
    let (roster, mut huddle) = (roster(), huddle(&roster()));
    huddle.hints.push(Sap::new(ANN, Action::on(SHOOT, Subject::Target)).guard(1.0)).unwrap();
    let mut pilot = Pilot::new(&huddle.hints);
    pilot
        .decide(&edited(moment(&roster), |frame| _ = frame.agent(ANN, Status::Ready).began(Order::new(HIT).on(MOG))))
        .unwrap();
    let first_order = |pilot| {
        let learner = huddle.learner(pilot).unwrap();
        learner.wrap_up();
        frames(&learner.run(&mut Skirmish::default()).unwrap().preview)[1].began(ANN)
    };
    assert_eq!([first_order(Some(&pilot)), first_order(None)], [Some(Order::new(SHOOT).on(MOG)), None]);
}

#[test]
fn wrapping_up_ends_the_search_with_a_whole_report() {
    let mut huddle = huddle(&roster());
    huddle.options.max_rollouts = 100_000;
    huddle.options.improve_rollouts = 100_000;
    let learner = huddle.learner(None).unwrap();
    let (mut lane, mut game) = (learner.lane(), Skirmish::default());
    while learner.progress().generations < 2 {
        lane.run(&mut game, 10).unwrap();
    }
    learner.wrap_up();
    assert!(lane.run(&mut game, u64::MAX).unwrap());
    let report = learner.report().unwrap();
    assert!(report.generations <= 3 && report.estimate.games == huddle.options.estimate_seeds);
}

#[test]
fn a_result_turned_down_is_followed_by_another() {
    for mut huddle in presets() {
        // The hints win at once, so the first result comes before there is a population.
        huddle.hints = winning_hints(&roster());
        (huddle.options.rule, huddle.options.improve_rollouts) = (Rule::default(), 0);
        let (learner, mut game) = (huddle.learner(None).unwrap(), Skirmish::default());
        let first = learner.run(&mut game).unwrap();
        assert!(first.solved && learner.keep_searching());
        assert_fails(learner.report(), ErrorKind::Invalid, "has not finished");
        let second = learner.run(&mut game).unwrap();
        assert!(second.solved && second.rollouts > first.rollouts);
        assert!(huddle.options.prune || second.strategy != first.strategy);
    }
}

#[test]
fn agents_of_the_hosts_get_no_orders() {
    let mut roster = Roster::builder(&schema_builder().build().unwrap());
    roster.member("ann", HERO);
    roster.member("bob", HERO);
    let orcs = ["gruk", "mog"].map(|name| roster.agent(name, ORC, Side::Enemy, Controller::Host));
    let mut spy = Spy(Skirmish::real(), Default::default());
    let report = huddle(&roster.build().unwrap()).learn(&mut spy).unwrap();
    assert!(spy.1.iter().all(|(agent, _)| !orcs.contains(agent)) && !spy.1.is_empty());
    assert!(report.model.observed_saps() == 0 && frames(&report.preview)[1].began(GRUK).is_some());
}

/// Ignores its seed, and refuses one order in twenty.
#[derive(Default)]
struct Messy(Skirmish, Dice);

impl Simulation for Messy {
    fn reset(&mut self, _: u64, known: &Knowledge) -> Result<()> {
        self.0.reset(self.1.below(1 << 30) as u64, known)
    }

    fn observe(&mut self, frame: &mut Frame) -> Result<()> {
        self.0.observe(frame)
    }

    fn step(&mut self, orders: &[Option<Order>]) -> Result<()> {
        self.0.step(&orders.iter().map(|order| order.filter(|_| self.1.below(20) > 0)).collect::<Vec<_>>())
    }
}

#[test]
fn a_host_that_is_not_deterministic_still_gets_a_winning_strategy() {
    let mut huddle = huddle(&roster());
    (huddle.options.max_rollouts, huddle.options.improve_rollouts) = (3000, 500);
    let reports = [(); 12].map(|()| huddle.learn(&mut Messy::default()).unwrap());
    let real: usize =
        reports.iter().map(|it| (0..20).filter(|&seed| play_for_real(&it.strategy, seed).0).count()).sum();
    assert!(real >= 120, "{real} of 240 won for real");
    for report in reports {
        assert_eq!(
            Goal::victory().is_met(frames(&report.preview).last().unwrap()).unwrap(),
            report.shortfall.is_none()
        );
    }
}
