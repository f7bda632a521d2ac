//! The dungeon as a host of the library.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use dungeon::coach::{Campaign, Encounter, Enemy, Rehearsal};
use dungeon::players::{AllOut, Competent, Player};
use dungeon::{Action, Fight, Orders, Scenario, State};
use huddle::{CheckOptions, Frame, Goal, Huddle, Knowledge, LearnerOptions, Order, Rule, Simulation, Trace};

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn encounters() -> [Encounter; 2] {
    [Scenario::minions(), Scenario::boss()].map(|scenario| Encounter::new(&scenario).unwrap())
}

/// Both presets, with a small budget.
fn presets(encounter: &Encounter) -> [LearnerOptions; 2] {
    [LearnerOptions::default(), LearnerOptions::paper(encounter.features().hit_points)].map(|mut options| {
        (options.max_rollouts, options.estimate_seeds) = (200, 4);
        options.max_steps = encounter.scenario().rules().time_limit();
        options
    })
}

/// The first `steps` of a real fight.
fn glimpse(encounter: &Encounter, player: &mut impl Player, steps: impl Fn(&Fight) -> bool) -> Trace {
    let mut seen = 0;
    let mut counting = Spy(player, |fight: &Fight| seen += usize::from(steps(fight)));
    let whole = encounter.record(&mut counting, 1).unwrap().trace;
    let (mut recorder, mut frame) =
        (huddle::Recorder::new(encounter.roster(), seen).unwrap(), Frame::new(encounter.roster()));
    for step in 0..seen {
        whole.read(step, &mut frame).unwrap();
        recorder.record(&frame).unwrap();
    }
    recorder.finish()
}

/// A player or a rehearsal that shows each step's fight to a closure.
struct Spy<T, F>(T, F);

impl<P: Player, F: FnMut(&Fight)> Player for Spy<&mut P, F> {
    fn orders(&mut self, fight: &Fight, orders: &mut Orders) {
        self.1(fight);
        self.0.orders(fight, orders);
    }
}

impl<F: FnMut(&Fight)> Simulation for Spy<Rehearsal, F> {
    fn reset(&mut self, seed: u64, known: &Knowledge) -> huddle::Result<()> {
        self.0.reset(seed, known)
    }

    fn observe(&mut self, frame: &mut Frame) -> huddle::Result<()> {
        self.1(self.0.fight());
        self.0.observe(frame)
    }

    fn step(&mut self, orders: &[Option<Order>]) -> huddle::Result<()> {
        self.0.step(orders)
    }
}

/// Runs a whole huddle that has seen one trace, and shows `watch` every step of every rollout.
fn watch_huddle(encounter: &Encounter, options: &LearnerOptions, trace: &Trace, watch: impl FnMut(&Fight)) {
    let mut huddle = Huddle::new(encounter.roster(), Goal::victory());
    (huddle.hints, huddle.options) = (encounter.built_in_hints().unwrap(), options.clone());
    huddle.view.add(trace.clone()).unwrap();
    huddle.learn(&mut Spy(Rehearsal::new(encounter), watch)).unwrap();
}

#[test]
fn the_built_in_hints_alone_do_not_win() {
    for encounter in encounters() {
        let mut hints = encounter.built_in_hints().unwrap();
        let per_member =
            |(agent, _)| hints.saps().iter().filter(|sap| sap.owner == huddle::Owner::Agent(agent)).count();
        assert!((1..=4).contains(&encounter.roster().agents().map(per_member).max().unwrap()));
        for rule in [Rule::default(), Rule::paper()] {
            hints.set_rule(rule);
            let wins = encounter.real_wins(&hints, 0..200).unwrap();
            assert!(wins <= 10, "{} under {rule:?}: {wins} wins of 200", encounter.scenario().name());
        }
    }
}

#[test]
fn the_boss_buffs_in_the_huddle_only_if_it_was_seen_to() {
    let [_, encounter] = encounters();
    let boss = encounter.scenario().rules().find("boss").unwrap();
    let before_any_buff = glimpse(&encounter, &mut Competent::default(), |fight| fight.health_share(boss) > 0.8);
    let whole_fight = glimpse(&encounter, &mut Competent::default(), |_| true);
    for options in presets(&encounter) {
        for (trace, was_seen) in [(&before_any_buff, false), (&whole_fight, true)] {
            let (mut could, mut did) = (false, false);
            watch_huddle(&encounter, &options, trace, |fight| {
                could |= fight.available(boss).contains(Action::Buff);
                did |= fight.began(boss).is_some_and(|order| order.action == Action::Buff);
            });
            assert_eq!((could, did), (true, was_seen), "{:?}", options.model);
        }
    }
}

#[test]
fn a_reinforcement_joins_the_huddle_only_if_it_was_seen() {
    let text = Scenario::minions().source().replace("name = \"minion3\",", "name = \"minion3\", arrives = 5,");
    let encounter = Encounter::new(&Scenario::parse(&text, "reinforced").unwrap()).unwrap();
    let late = encounter.scenario().rules().find("minion3").unwrap();
    let before_it_came = glimpse(&encounter, &mut AllOut, |fight| fight.tick() < 45);
    let whole_fight = glimpse(&encounter, &mut AllOut, |_| true);
    for options in presets(&encounter) {
        for (trace, was_seen) in [(&before_it_came, false), (&whole_fight, true)] {
            let (mut was_due, mut came) = (false, false);
            watch_huddle(&encounter, &options, trace, |fight| {
                was_due |= fight.tick() > 60;
                came |= fight.state(late) != State::Absent;
            });
            assert_eq!((was_due, came), (true, was_seen), "{:?}", options.model);
        }
    }
}

#[test]
fn rehearsals_pass_the_host_check_from_the_start_and_from_mid_fight() {
    for encounter in encounters() {
        let mut game = dungeon::RealGame::new(encounter.scenario(), 1);
        (0..100).for_each(|_| game.step_with(&mut Competent::default()));
        for mut rehearsal in [Rehearsal::new(&encounter), Rehearsal::from_moment(&encounter, game.fight())] {
            assert_eq!(huddle::check_host(encounter.roster(), &mut rehearsal, &CheckOptions::default()), Ok(None));
        }
    }
}

#[test]
fn nothing_allocates_after_a_lanes_first_rollout() {
    for encounter in encounters() {
        for (options, enemy) in presets(&encounter).iter().flat_map(|set| [(set, Enemy::Modelled), (set, Enemy::Real)])
        {
            let (at_start, hints) = (ALLOCATIONS.get(), encounter.built_in_hints().unwrap());
            let mut campaign = Campaign::new(encounter.scenario(), &hints, options.clone(), enemy, 1).unwrap();
            campaign.fumble().unwrap();
            let (learner, mut simulation) = (campaign.learner().unwrap(), campaign.simulation());
            let mut lane = learner.lane();
            while !matches!(lane.request(), huddle::Request::Step(_)) {
                lane.run(&mut simulation, 1).unwrap();
            }
            lane.run(&mut simulation, options.max_steps.into()).unwrap();
            let once_set_up = ALLOCATIONS.get();
            assert!(once_set_up > at_start, "the counter must see the set-up");
            while lane.run(&mut simulation, u64::MAX).unwrap() && learner.keep_searching() {}
            assert_eq!(ALLOCATIONS.get(), once_set_up, "{} against {enemy:?}", encounter.scenario().name());
            assert!(learner.progress().generations >= 2, "{learner:?}");
        }
    }
}
