//! Memory stays flat over many huddles. The long soak: `cargo test --test soak -- --ignored --nocapture`.

#[allow(dead_code)]
#[path = "saving/game.rs"]
mod game;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use huddle::*;

thread_local! {
    static HELD: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes to the system allocator unchanged.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.set(HELD.get() + layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// One long-lived huddle sees a fight, is saved and loaded, and learns, again and again. Its history
/// is the one thing that is meant to grow, so nothing is kept in it.
fn soak(huddles: u64) {
    let game = game::Game::original();
    let mut huddle = Huddle::new(&game.roster, Goal::victory());
    (huddle.options.max_steps, huddle.options.max_rollouts) = (16, 120);
    huddle.view = View::new(&game.roster, 2).unwrap();
    let (mut pilot, mut held) = (Pilot::new(&huddle.hints), Vec::with_capacity(huddles as usize));
    for seed in 0..huddles {
        huddle.options.seed = seed;
        huddle.view.add(game.watched_brawl()).unwrap();
        huddle = Huddle::from_bytes(&game.roster, &huddle.to_bytes(), OnMissing::Refuse).unwrap().value;
        let report = huddle.learner(None).unwrap().run(&mut game.brawl()).unwrap();
        pilot.set_strategy(&report.strategy).unwrap();
        pilot.set_model(Some(&report.model)).unwrap();
        pilot.set_strategy(&huddle.hints).unwrap();
        drop(report);
        held.push(HELD.get());
    }
    // By the third, the view is full.
    let (least, most) = (held[2..].iter().min(), held[2..].iter().max());
    println!("The heap after each of {huddles} huddles: from {least:?} to {most:?} bytes");
    assert_eq!(least, most);
}

#[test]
fn memory_is_flat_over_a_hundred_huddles() {
    soak(100);
}

#[test]
#[ignore = "it takes about a minute"]
fn memory_is_flat_over_ten_thousand_huddles() {
    soak(10_000);
}
