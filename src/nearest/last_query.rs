//! Tells a repeated query from a new one. While a fight stands still, an agent asks the same again and again.

use std::array::from_fn;

use super::bytes;

/// Coordinates compared at a time. A shorter query is measured about as soon as it is compared.
const GROUP: usize = 8;

/// The bits of a query's coordinates.
#[derive(Clone, Debug)]
pub struct LastQuery {
    /// The whole groups that leave something for the `tail`.
    groups: Vec<[u32; GROUP]>,
    /// The last coordinates, which may be in a group too.
    tail: [u32; GROUP],
}

impl LastQuery {
    pub fn new(axes: usize) -> LastQuery {
        LastQuery { groups: vec![[0; GROUP]; axes.saturating_sub(1) / GROUP], tail: [0; GROUP] }
    }

    /// Keeps a query, and tells whether it is known to equal the one before.
    #[inline(always)]
    pub fn replace(&mut self, query: &[f32]) -> bool {
        let Some(tail) = query.last_chunk() else { return false };
        let mut changes = exchange(&mut self.tail, tail);
        for (old, new) in self.groups.iter_mut().zip(query.as_chunks().0) {
            let more = exchange(old, new);
            changes = from_fn(|lane| changes[lane] | more[lane]);
        }
        changes.into_iter().fold(0, |all, lane| all | lane) == 0
    }

    pub fn memory(&self) -> usize {
        bytes(&self.groups)
    }
}

/// Writes `new` over `old`, and returns the bits that changed.
#[inline(always)]
fn exchange(old: &mut [u32; GROUP], new: &[f32; GROUP]) -> [u32; GROUP] {
    let changes = from_fn(|lane| old[lane] ^ new[lane].to_bits());
    *old = new.map(f32::to_bits);
    changes
}
