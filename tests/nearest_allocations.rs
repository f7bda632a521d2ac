//! Searching and refilling never allocate, and `memory` tells the truth.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use huddle::nearest::{IndexBuilder, Metric, Part, Table};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    static HELD: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes to the system allocator unchanged.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        HELD.set(HELD.get().wrapping_add(layout.size()));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get().wrapping_sub(layout.size()));
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn metric(width: u8) -> Metric {
    Metric::new(vec![Part { width, cap: 1.0 }; 18 / usize::from(width)]).unwrap()
}

fn points(rows: usize) -> Vec<f32> {
    let mut rng = Rng::seed_from_u64(rows as u64);
    (0..18 * rows).map(|_| rng.random()).collect()
}

#[test]
fn searching_and_refilling_do_not_allocate() {
    for metric in [metric(1), metric(3)] {
        let index = IndexBuilder::new(&metric, points(3000), vec![0; 3000]).finish();
        // Clones must keep their room.
        let (cursor, table) = (index.cursor(), Table::with_capacity(&metric, 50));
        let (mut cursor, mut table, queries) = (cursor.clone(), table.clone(), points(50));
        let before = ALLOCATIONS.get();
        for _ in 0..2 {
            table.clear();
            for query in queries.chunks(18) {
                table.push(query, &[true; 18], 1.0);
                assert_eq!(table.distances(query).last(), Some(&0.0));
                assert!(table.nearest(query).is_some());
                assert!(table.nearest_legal(query, table.len() as u64).is_some());
                assert!(index.nearest(query, 1, &mut cursor).is_some());
            }
        }
        assert_eq!(ALLOCATIONS.get(), before);
    }
}

#[test]
fn memory_is_what_the_allocator_handed_out() {
    fn check<T>(make: impl FnOnce() -> T, memory: fn(&T) -> usize) -> T {
        let before = HELD.get();
        let made = make();
        let held = HELD.get().wrapping_sub(before);
        // An index leaves out the two counters that it shares with its cursors.
        assert!(held.abs_diff(memory(&made)) <= 16, "{held} held, {} reported", memory(&made));
        made
    }
    for metric in [metric(1), metric(3)] {
        let build = || IndexBuilder::new(&metric, points(3000), vec![0; 3000]).finish();
        let index = check(build, |index| index.memory());
        check(|| index.cursor(), |cursor| cursor.memory());
        check(|| Table::with_capacity(&metric, 50), Table::memory);
    }
}
