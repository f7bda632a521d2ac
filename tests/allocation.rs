//! Once set up, nothing on the hot path allocates. A set-up that memory does not allow is an error.

#![allow(unsafe_code, reason = "a global allocator is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use huddle::*;

#[allow(dead_code, reason = "shared with the other test binary")]
#[path = "library/army.rs"]
mod army;
#[allow(dead_code, reason = "shared with the other test binary")]
#[path = "library/toy.rs"]
mod toy;
use toy::*;

#[allow(dead_code, reason = "shared with the other test binary")]
#[path = "hints/game.rs"]
mod yard;

struct Counting;

const UNCAPPED: usize = usize::MAX / 2;

thread_local! {
    static CALLS: Cell<usize> = const { Cell::new(0) };
    /// The bytes that this thread may still take.
    static ROOM: Cell<usize> = const { Cell::new(UNCAPPED) };
}

// SAFETY: every request is refused, or goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        CALLS.set(CALLS.get() + 1);
        let Some(room) = ROOM.get().checked_sub(layout.size()) else { return std::ptr::null_mut() };
        ROOM.set(room);
        // SAFETY: the caller's promises are those that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        ROOM.set(ROOM.get() + layout.size());
        // SAFETY: the pointer came from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations(work: impl FnOnce()) -> usize {
    let before = CALLS.get();
    work();
    CALLS.get() - before
}

#[test]
fn the_counter_sees_allocation_and_growth() {
    assert_eq!(allocations(|| std::hint::black_box(vec![0u8]).reserve(100)), 2);
}

#[test]
fn hints_with_tests_places_commitments_and_teamwork_do_not_allocate() {
    let strategy = yard::hints(&[
        r#""do": "walk", "to": { "out_of": "any ally", "distance": 3 }, "until": "done""#,
        r#""if": { "any enemy within 9": { "count": 2 } }, "do": "bomb", "at": { "middle_of": "any enemy" }, "only": 1"#,
        r#""do": "shoot", "on": "any enemy", "least": { "it": "health" }, "share": 1, "approach": true, "for": 1"#,
        r#""when": { "bob": { "health": 100 } }, "do": "brace", "if": { "world": { "seconds": 2 } }"#,
    ]);
    let mut fight = yard::Fight::new(&strategy);
    fight.put(yard::BOB, [1.0, 0.0]).put(yard::BOSS, [7.0, 0.0]).put(yard::IMP, [6.0, 3.0]);
    let mut pilot = Pilot::new(&strategy);
    for _ in 0..30 {
        fight.step();
        assert_eq!(allocations(|| _ = pilot.decide(&fight.frame).unwrap()), 0);
    }
    assert!(pilot.fires()[..3].iter().all(|&fires| fires > 0), "{:?}", pilot.fires());
}

#[test]
fn deciding_recording_and_replaying_do_not_allocate() {
    for mut huddle in presets() {
        let (roster, mut game) = (huddle.view.roster().clone(), Skirmish::default());
        let report = huddle.learn(&mut game).unwrap();
        let (mut pilot, mut frame) = (Pilot::new(&report.strategy), Frame::new(&roster));
        let mut recorder = Recorder::new(&roster, 5 * STEPS as usize).unwrap();
        pilot.set_model(Some(&report.model)).unwrap();
        let count = allocations(|| {
            for seed in 0..5 {
                pilot.reset();
                game.reset(seed, huddle.view.knowledge()).unwrap();
                for _ in 0..STEPS {
                    frame.clear();
                    game.observe(&mut frame).unwrap();
                    recorder.record(&frame).unwrap();
                    game.step(pilot.decide(&frame).unwrap()).unwrap();
                }
            }
            pilot.replay(&report.preview, report.preview.frame_count() - 1, &mut frame).unwrap();
        });
        assert_eq!(count, 0);
        assert!(pilot.fires().iter().any(|&fires| fires > 0));
    }
}

#[test]
fn rollouts_generations_pruning_and_the_estimate_do_not_allocate() {
    let mut shared = huddle(&roster_with(|roster| roster.share(HERO)));
    shared.options.max_rollouts = 2000;
    for mut huddle in presets().into_iter().chain([shared]) {
        huddle.hints.push(Sap::new(ANN, Action::at(WALK, [1.0, 1.0])).when(mine(HEALTH), 20.0).guard(0.1)).unwrap();
        let (learner, mut game) = (huddle.learner(None).unwrap(), Skirmish::default());
        let mut lane = learner.lane();
        while game.resets == 0 {
            lane.run(&mut game, 1).unwrap();
        }
        let count = allocations(|| {
            while !lane.run(&mut game, 100).unwrap() {
                std::hint::black_box(learner.progress());
            }
        });
        assert_eq!(count, 0);
        assert!(learner.progress().generations > 0);
    }
}

#[test]
fn the_rollouts_of_an_army_do_not_allocate() {
    let mut huddle = army::Army::new(40, 50).huddle(30);
    huddle.options.max_rollouts = 100;
    let (learner, mut game) = (huddle.learner(None).unwrap(), army::Army::new(40, 50));
    let mut lane = learner.lane();
    while learner.progress().rollouts == 0 {
        lane.run(&mut game, 1).unwrap();
    }
    assert_eq!(allocations(|| assert!(lane.run(&mut game, u64::MAX).unwrap())), 0);
}

fn with_room<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    ROOM.set(bytes);
    let result = work();
    ROOM.set(UNCAPPED);
    result
}

/// The toy game with a crowd of heroes more, who never turn up.
fn crowded(heroes: usize) -> Huddle {
    huddle(&roster_with(|roster| (0..heroes).for_each(|number| _ = roster.member(number.to_string(), HERO))))
}

#[test]
fn a_set_up_of_gigabytes_is_refused() {
    let mut huddle = crowded(30);
    huddle.options.population = 1024;
    huddle.options.children = 1024;
    huddle.options.max_saps = 1024;
    huddle.options.max_rollouts = u32::MAX;
    assert_fails(with_room(1 << 30, || huddle.learner(None)), ErrorKind::Limit, "not enough memory for the search");
}

fn add_a_thousand_hints(huddle: &mut Huddle) {
    let hint = |number: u16| shout(HERO).when(mine(HEALTH), f32::from(number) / 10.0).when(mine(RAGE), 1.0);
    (0..1000).for_each(|number| huddle.hints.push(hint(number)).unwrap());
}

fn add_a_long_trace(huddle: &mut Huddle) {
    let fights = (0..400).flat_map(|seed| frames(&play_for_real(&huddle.hints, seed).1));
    huddle.view.add(trace(&fights.collect::<Vec<_>>())).unwrap();
}

/// An allocation that is not checked for would end this process.
#[test]
fn learning_under_any_cap_succeeds_or_says_that_memory_ran_out() {
    type Enlarge = fn(&mut Huddle);
    let enlargements: [(usize, Enlarge); 5] = [
        (60, |_| {}),
        (0, |huddle| huddle.options.max_saps = 1024),
        (4, add_a_thousand_hints),
        (20, |huddle| huddle.goal.conditions.resize(limits::TERMS, Condition::Alive(Who::Class(HERO)))),
        (0, add_a_long_trace),
    ];
    for (heroes, enlarge) in enlargements {
        for options in [LearnerOptions::default(), paper_options()] {
            let mut huddle = crowded(heroes);
            huddle.options = options;
            huddle.options.max_steps = 2;
            huddle.options.max_rollouts = 60;
            enlarge(&mut huddle);
            let mut room = 1 << 12;
            while let Err(error) = with_room(room, || huddle.learn(&mut Skirmish::default())) {
                assert_fails::<()>(Err(error), ErrorKind::Limit, "not enough memory");
                room += room / 8;
            }
            assert!(room > 1 << 21 && huddle.history().len() == 1);
        }
    }
}
