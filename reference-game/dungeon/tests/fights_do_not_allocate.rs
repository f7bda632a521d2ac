//! In a test program of its own, because it replaces the allocator.
#![allow(unsafe_code)]

use dungeon::players::{Clumsy, Competent};
use dungeon::{RealGame, Scenario};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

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

#[test]
fn playing_copying_and_resetting_never_allocate() {
    let at_start = ALLOCATIONS.get();
    let scenarios = [Scenario::minions(), Scenario::boss()];
    let after_loading = ALLOCATIONS.get();
    assert!(after_loading > at_start, "the counter must see the scenarios being read");
    for scenario in &scenarios {
        let mut game = RealGame::new(scenario, 0);
        game.clone().play(&mut Competent::default());
        game.reset(1);
        game.play(&mut Clumsy::new(1));
    }
    assert_eq!(ALLOCATIONS.get(), after_loading);
}
