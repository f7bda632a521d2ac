//! One sort for the whole library. The standard one is compiled anew for each use, at about 10 KB
//! each in every game that ships us.

use std::ops::Range;

/// A stable sort by a key, which does not allocate. It is meant for short lists, but a long one
/// takes only n log² n steps, so that no save can make it slow.
pub(crate) fn sort_short<T, K: PartialOrd>(items: &mut [T], key: impl Fn(&T) -> K) {
    let whole = 0..items.len();
    sort(&mut Keyed { items, key }, whole);
}

/// What the sort needs of a list, so that it is compiled once for all of them.
trait List {
    fn is_before(&self, one: usize, other: usize) -> bool;
    fn reverse(&mut self, range: Range<usize>);
}

struct Keyed<'a, T, F> {
    items: &'a mut [T],
    key: F,
}

impl<T, K: PartialOrd, F: Fn(&T) -> K> List for Keyed<'_, T, F> {
    fn is_before(&self, one: usize, other: usize) -> bool {
        (self.key)(&self.items[one]) < (self.key)(&self.items[other])
    }

    fn reverse(&mut self, range: Range<usize>) {
        self.items[range].reverse();
    }
}

fn sort(list: &mut dyn List, Range { start, end }: Range<usize>) {
    if end - start > 1 {
        let middle = start.midpoint(end);
        sort(list, start..middle);
        sort(list, middle..end);
        merge(list, start, middle, end);
    }
}

/// Merges two sorted runs in place. It halves the longer, finds where the other divides by that
/// item, and swaps the two parts in the middle.
fn merge(list: &mut dyn List, start: usize, middle: usize, end: usize) {
    if start == middle || middle == end || !list.is_before(middle, middle - 1) {
        return;
    }
    let swapped = if middle - start >= end - middle {
        let pivot = start.midpoint(middle);
        pivot..first_not(middle..end, &|index| list.is_before(index, pivot))
    } else {
        let pivot = middle.midpoint(end);
        first_not(start..middle, &|index| !list.is_before(pivot, index))..pivot
    };
    list.reverse(swapped.start..middle);
    list.reverse(middle..swapped.end);
    list.reverse(swapped.clone());
    let border = swapped.start + (swapped.end - middle);
    merge(list, start, swapped.start, border);
    merge(list, border, swapped.end, end);
}

/// Where a condition that holds for the start of a range stops holding.
fn first_not(mut range: Range<usize>, holds: &dyn Fn(usize) -> bool) -> usize {
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        range = if holds(middle) { middle + 1..range.end } else { range.start..middle };
    }
    range.start
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::portable::Dice;

    #[test]
    fn it_sorts_as_the_standard_stable_sort_does() {
        let mut dice = Dice::new(1);
        for length in 0..200 {
            let mut items: Vec<_> = (0..length).map(|place| (dice.below(length / 2 + 1), place)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            sort_short(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }

    struct Counted {
        items: Vec<usize>,
        steps: Cell<usize>,
    }

    impl List for Counted {
        fn is_before(&self, one: usize, other: usize) -> bool {
            self.steps.update(|steps| steps + 1);
            self.items[one] < self.items[other]
        }

        fn reverse(&mut self, range: Range<usize>) {
            self.steps.update(|steps| steps + range.len());
            self.items[range].reverse();
        }
    }

    #[test]
    fn a_long_list_takes_no_more_than_n_log_squared_n_steps() {
        const LOG: usize = 14;
        const LENGTH: usize = 1 << LOG;
        let mut dice = Dice::new(1);
        for items in [(0..LENGTH).rev().collect(), (0..LENGTH).map(|_| dice.below(LENGTH)).collect()] {
            let mut list = Counted { items, steps: Cell::new(0) };
            sort(&mut list, 0..LENGTH);
            assert!(list.items.is_sorted() && list.steps.get() <= LENGTH * LOG * LOG, "{:?}", list.steps);
        }
    }
}
