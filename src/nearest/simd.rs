//! Instruction sets.

/// An instruction set to search with. The choice changes speed, never a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Simd {
    /// Plain Rust, for any target.
    Scalar,
}

impl Simd {
    /// The levels that this CPU runs, slowest first.
    pub fn available() -> Vec<Simd> {
        vec![Simd::Scalar]
    }
}
