//! Finding the repeats in a list that a save may have made long.

use std::fmt::Debug;
use std::hash::{DefaultHasher, Hasher};

use super::sort_short;

/// For each item, the index of the first that equals it, found without comparing every pair.
pub(crate) fn first_equals<T: Debug + PartialEq>(items: &[T]) -> Vec<usize> {
    let digests: Vec<u64> = items.iter().map(|item| digest(item)).collect();
    first_equals_by(&digests, &|one, other| items[one] == items[other])
}

/// The items without their repeats.
pub(crate) fn distinct<T: Debug + PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    let mut is_first = first_equals(&items).into_iter().enumerate().map(|(index, first)| index == first);
    items.retain(|_| is_first.next().unwrap_or(false));
    items
}

/// The vocabulary holds floats, so it has neither a hash nor an order, but it can be printed
/// exactly. Signs are left out, since -0 equals 0.
fn digest(item: &dyn Debug) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(format!("{item:?}").replace('-', "").as_bytes());
    hasher.finish()
}

fn first_equals_by(digests: &[u64], are_equal: &dyn Fn(usize, usize) -> bool) -> Vec<usize> {
    let mut firsts: Vec<usize> = (0..digests.len()).collect();
    let mut order = firsts.clone();
    sort_short(&mut order, |&index| digests[index]);
    for alike in order.chunk_by(|&one, &other| digests[one] == digests[other]) {
        let mut met = Vec::new();
        for &index in alike {
            match met.iter().find(|&&first| are_equal(first, index)) {
                Some(&first) => firsts[index] = first,
                // What holds a NaN equals nothing, so it need not be met again.
                None => met.extend(are_equal(index, index).then_some(index)),
            }
        }
    }
    firsts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_items_are_found_whatever_the_sign_of_zero() {
        assert_eq!(first_equals(&[1.0, 0.0, -1.0, -0.0, 1.0, -1.0]), [0, 1, 2, 1, 0, 2]);
        assert_eq!(distinct([3, 1, 3, 2, 1].into_iter()), [3, 1, 2]);
    }
}
