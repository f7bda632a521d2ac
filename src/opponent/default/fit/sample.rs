//! An even sample of bounded size, so that a long view takes no longer to fit than a short one.

use crate::portable::derive_seed;

#[derive(Clone)]
pub(in crate::opponent::default) struct Sample<T> {
    /// Each item with its lot. It stays while that ends in at least `halvings` zeros.
    kept: Vec<(u64, T)>,
    capacity: usize,
    offered: u64,
    halvings: u32,
}

impl<T> Sample<T> {
    pub fn new(capacity: usize) -> Self {
        Self { kept: Vec::new(), capacity, offered: 0, halvings: 0 }
    }

    /// Makes the item only if it is kept.
    pub fn offer(&mut self, make: impl FnOnce() -> T) {
        self.offered += 1;
        let lot = derive_seed(self.offered, 0);
        if lot.trailing_zeros() >= self.halvings {
            self.kept.push((lot, make()));
        }
        if self.kept.len() > self.capacity {
            self.halvings += 1;
            self.kept.retain(|(lot, _)| lot.trailing_zeros() >= self.halvings);
        }
    }

    /// How many of those offered each kept one stands for.
    pub fn weight(&self) -> f32 {
        self.offered as f32 / self.kept.len().max(1) as f32
    }

    pub fn items(&self) -> impl Iterator<Item = &T> + Clone {
        self.kept.iter().map(|(_, item)| item)
    }

    pub fn into_items(self) -> impl Iterator<Item = T> {
        self.kept.into_iter().map(|(_, item)| item)
    }
}
