//! Running out of memory as an error.
//!
//! Rust ends the process when an ordinary allocation fails. So one large list is [reserved](reserve),
//! and whatever is made of many blocks first [checks for room](check_room) for all of them. A C
//! host's allocator may refuse any block at all, which [`check_granted`] reports.

use super::{Error, Result, error};

/// Room for the small allocations between one check and the next.
const HEADROOM: usize = 1 << 16;

/// With the host's allocator, less than this is simply tried, since a refusal can be survived.
const MOST_TRIED: usize = 1 << 24;

/// The most that a sentence about a hint takes with names of a usual length, in a list that doubles.
pub(crate) const SENTENCE_BYTES: u64 = 512;

#[cfg(feature = "host-allocator")]
thread_local! {
    /// Whether the host's allocator has refused a block to the C call that this thread is in.
    pub(crate) static WAS_REFUSED: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

#[cold]
fn shortage(what: &str) -> Error {
    error!(Limit, "there is not enough memory for {what}")
}

/// Fails if the host's allocator has refused anything to this call.
#[inline]
#[cfg_attr(not(feature = "host-allocator"), expect(unused_variables))]
pub(crate) fn check_granted(what: &str) -> Result<()> {
    #[cfg(feature = "host-allocator")]
    if WAS_REFUSED.get() {
        return Err(shortage(what));
    }
    Ok(())
}

/// Fails unless the allocator can give `bytes`, and some to spare for its own bookkeeping. It takes
/// them and gives them straight back. The count is wide, so that no estimate overflows on 32 bits.
pub(crate) fn check_room(bytes: u64, what: &str) -> Result<()> {
    let asked = usize::try_from(bytes + bytes / 4).map_or(usize::MAX, |bytes| bytes.saturating_add(HEADROOM));
    if !cfg!(feature = "host-allocator") || asked > MOST_TRIED {
        let mut block = Vec::<u8>::new();
        block.try_reserve_exact(asked).map_err(|_| shortage(what))?;
        // The optimiser would remove a block that nothing uses.
        std::hint::black_box(block);
    }
    check_granted(what)
}

/// Makes something that takes up to `bytes`, if memory allows.
pub(crate) fn with_room<T>(bytes: u64, what: &str, make: impl FnOnce() -> T) -> Result<T> {
    check_room(bytes, what)?;
    let made = make();
    check_granted(what).map(|()| made)
}

/// An empty vector with room for `count` items.
pub(crate) fn reserve<T>(count: usize, what: &str) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(|_| shortage(what))?;
    check_granted(what).map(|()| items)
}

/// Makes room in a vector for one more item.
pub(crate) fn make_room<T>(items: &mut Vec<T>, what: &str) -> Result<()> {
    items.try_reserve(1).map_err(|_| shortage(what))?;
    check_granted(what)
}

/// The heap bytes that a vector holds.
pub(crate) fn bytes_of<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}
