//! The nearest-neighbour rule: an agent acts on the SAP whose situation is closest to its own.
//!
//! [`Metric::distance`] defines "closest". [`Table`] searches a party's few SAPs and [`Index`]
//! the many observed ones. Both return the row and the distance, bit for bit, that a plain loop
//! over `Metric::distance` returns, on every CPU.

mod index;
mod last_query;
mod metric;
mod simd;
mod table;

pub use index::{Cursor, Index, IndexBuilder};
pub use metric::{Metric, Part};
pub use simd::Simd;
pub use table::Table;

/// The answer to a search. Of several rows at one distance, it names the lowest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Found {
    /// The row's position in the order given, from 0.
    pub row: u32,
    /// Its distance from the query.
    pub distance: f32,
}

/// What a vector holds on the heap.
fn bytes<T>(vector: &Vec<T>) -> usize {
    vector.capacity() * size_of::<T>()
}
