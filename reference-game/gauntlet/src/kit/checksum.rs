//! A hash of a game's state that is the same on every platform.

use super::{Vec2, Vec3};

/// FNV-1a, a word at a time.
#[derive(Clone, Copy, Debug)]
pub struct Checksum(u64);

impl Default for Checksum {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Checksum {
    /// Adds an unsigned integer or a flag.
    pub fn word(&mut self, word: impl Into<u64>) -> &mut Self {
        self.0 = (self.0 ^ word.into()).wrapping_mul(0x100_0000_01b3);
        self
    }

    /// Adds a number. The two zeros count as one, since `min` and `max` may give either.
    pub fn number(&mut self, number: f32) -> &mut Self {
        self.word((number + 0.0).to_bits())
    }

    pub fn vec2(&mut self, vector: Vec2) -> &mut Self {
        self.number(vector.x).number(vector.y)
    }

    pub fn vec3(&mut self, vector: Vec3) -> &mut Self {
        self.number(vector.x).number(vector.y).number(vector.z)
    }

    pub fn finish(self) -> u64 {
        self.0
    }
}
