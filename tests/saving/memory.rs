//! An allocator that watches each thread, and what saves cost in memory.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use huddle::*;

use crate::game::Game;
use crate::samples;
use crate::uses::whole;

thread_local! {
    static LARGEST: Cell<usize> = const { Cell::new(0) };
    static TOTAL: Cell<usize> = const { Cell::new(0) };
}

struct Watching;

// SAFETY: every call goes to the system allocator unchanged.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Watching {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LARGEST.set(LARGEST.get().max(layout.size()));
        TOTAL.set(TOTAL.get().wrapping_add(layout.size()));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Watching = Watching;

pub fn largest_allocation<T>(work: impl FnOnce() -> T) -> (T, usize) {
    LARGEST.set(0);
    (work(), LARGEST.get())
}

#[test]
fn a_million_frames_load_into_their_own_size() {
    let game = Game::original();
    let roster = &game.elsewhere;
    let mut frame = Frame::new(&game.elsewhere);
    let mut recorder = Recorder::new(roster, 1_000_000).unwrap();
    let health = game.feature("health");
    for step in 0..1_000_000 {
        frame.agent(AgentId::new(step % 3), Status::Ready).set(health, step as f32);
        recorder.record(&frame).unwrap();
    }
    let trace = recorder.finish();
    drop(recorder);
    let file = trace.to_bytes();
    let before = TOTAL.get();
    let found = whole(Trace::from_bytes(roster, &file, OnMissing::Refuse));
    // The total includes two checks for room, of 64 KB each.
    assert!(TOTAL.get().wrapping_sub(before) < trace.memory() + 200_000);
    assert!(file.len() < trace.memory() && found == trace);
}

#[test]
fn a_resumed_learner_does_not_allocate() {
    let game = Game::original();
    let file = samples::learner(&game, samples::options(3), 60).to_bytes();
    let (learner, mut brawl) = (Learner::from_bytes(&game.roster, &file).unwrap(), game.brawl());
    let mut lane = learner.lane();
    let before = learner.progress().rollouts;
    while learner.progress().rollouts == before {
        lane.run(&mut brawl, 1).unwrap();
    }
    assert!(learner.progress().generations <= 1);
    assert_eq!(largest_allocation(|| lane.run(&mut brawl, u64::MAX)), (Ok(true), 0));
}
