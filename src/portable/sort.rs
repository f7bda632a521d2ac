//! One sort for the library's short lists. The standard one is compiled anew for each use, at
//! about 10 KB each in every game that ships us.

/// A stable insertion sort by a key, which does not allocate.
#[inline(never)]
pub(crate) fn sort_short<T, K: PartialOrd>(items: &mut [T], key: impl Fn(&T) -> K) {
    for end in 1..items.len() {
        let last = key(&items[end]);
        let place = items[..end].partition_point(|item| key(item) <= last);
        (place..end).rev().for_each(|index| items.swap(index, index + 1));
    }
}
