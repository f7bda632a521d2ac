//! Hashes that are the same on every platform and in every release.

/// FNV-1a over 64 bits.
#[derive(Clone, Copy)]
pub(crate) struct Fnv(pub u64);

impl Fnv {
    pub const START: Self = Self(0xcbf2_9ce4_8422_2325);

    pub fn word(self, word: u32) -> Self {
        Self((self.0 ^ u64::from(word)).wrapping_mul(0x0100_0000_01b3))
    }

    pub fn floats(self, values: &[f32]) -> Self {
        values.iter().fold(self, |hash, value| hash.word(value.to_bits()))
    }

    /// Ends with a word that no byte equals, so that neighbouring texts cannot run together.
    pub fn text(self, text: &str) -> Self {
        text.bytes().fold(self, |hash, byte| hash.word(byte.into())).word(u32::MAX)
    }
}

/// A seed derived from another seed and a place. Neighbouring places give unrelated seeds.
pub(crate) fn derive_seed(seed: u64, place: u64) -> u64 {
    use rand::{Rng, SeedableRng};
    let scramble = |value| rand_xoshiro::SplitMix64::seed_from_u64(value).next_u64();
    scramble(scramble(seed) ^ place)
}
