//! [`Lanes`] from two 128-bit halves.

use super::Lanes;

/// The operations of [`Lanes`] on four floats or eight words.
pub trait Half: Copy {
    type F: Copy;
    type W: Copy;

    fn floats(self, from: [f32; 4]) -> Self::F;
    fn to_floats(self, a: Self::F) -> [f32; 4];
    fn add(self, a: Self::F, b: Self::F) -> Self::F;
    fn sub(self, a: Self::F, b: Self::F) -> Self::F;
    fn mul(self, a: Self::F, b: Self::F) -> Self::F;
    fn min(self, a: Self::F, b: Self::F) -> Self::F;
    fn max(self, a: Self::F, b: Self::F) -> Self::F;
    fn abs(self, a: Self::F) -> Self::F;
    fn sqrt(self, a: Self::F) -> Self::F;
    fn equal(self, a: Self::F, b: Self::F) -> u32;
    fn least(self, a: Self::F) -> Self::F;
    fn round(self, low: Self::F, high: Self::F) -> Self::W;

    fn words(self, from: [u16; 8]) -> Self::W;
    fn to_words(self, a: Self::W) -> [u16; 8];
    fn splat_pair(self, pair: &[u16; 2]) -> Self::W;
    fn splat_four(self, four: &[u16; 4]) -> Self::W;
    fn byte_distances(self, a: Self::W, b: Self::W) -> Self::W;
    fn swap_pairs(self, a: Self::W) -> Self::W;
    fn wrapping_add(self, a: Self::W, b: Self::W) -> Self::W;
    fn wrapping_sub(self, a: Self::W, b: Self::W) -> Self::W;
    fn saturating_sub(self, a: Self::W, b: Self::W) -> Self::W;
    fn abs_diff(self, a: Self::W, b: Self::W) -> Self::W;
    fn min_short(self, a: Self::W, b: Self::W) -> Self::W;
    fn max_short(self, a: Self::W, b: Self::W) -> Self::W;
    fn max_word(self, a: Self::W, b: Self::W) -> Self::W;
    fn mul_high(self, a: Self::W, b: Self::W) -> Self::W;
    fn disjoint(self, a: Self::W, b: Self::W) -> Self::W;
    fn at_most(self, a: Self::W, b: Self::W) -> u32;
    /// The least lane of both.
    fn least_word(self, a: Self::W, b: Self::W) -> u16;
}

#[derive(Clone, Copy)]
pub struct Twin<H>(pub H);

macro_rules! on_both_halves {
    ($type:ident: $($name:ident($($argument:ident),*)),*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: Self::$type),*) -> Self::$type {
            [self.0.$name($($argument[0]),*), self.0.$name($($argument[1]),*)]
        }
    )*};
}

impl<H: Half> Lanes for Twin<H> {
    type F = [H::F; 2];
    type W = [H::W; 2];

    on_both_halves!(F: add(a, b), sub(a, b), mul(a, b), min(a, b), max(a, b), abs(a), sqrt(a));
    on_both_halves!(W: wrapping_add(a, b), wrapping_sub(a, b), saturating_sub(a, b));
    on_both_halves!(W: abs_diff(a, b), min_short(a, b), max_short(a, b), max_word(a, b));
    on_both_halves!(W: mul_high(a, b), disjoint(a, b), byte_distances(a, b), swap_pairs(a));

    #[inline(always)]
    fn floats(self, from: &[f32; 8]) -> Self::F {
        let halves = from.as_chunks().0;
        [self.0.floats(halves[0]), self.0.floats(halves[1])]
    }

    #[inline(always)]
    fn floats_padded(self, from: &[f32]) -> Self::F {
        self.floats(&std::array::from_fn(|i| from.get(i).copied().unwrap_or(0.0)))
    }

    #[inline(always)]
    fn to_floats(self, a: Self::F) -> [f32; 8] {
        let halves = [self.0.to_floats(a[0]), self.0.to_floats(a[1])];
        std::array::from_fn(|i| halves[i / 4][i % 4])
    }

    #[inline(always)]
    fn splat(self, value: f32) -> Self::F {
        [self.0.floats([value; 4]); 2]
    }

    #[inline(always)]
    fn equal(self, a: Self::F, b: Self::F) -> u32 {
        self.0.equal(a[0], b[0]) | self.0.equal(a[1], b[1]) << 4
    }

    #[inline(always)]
    fn least(self, a: Self::F) -> Self::F {
        [self.0.least(self.0.min(a[0], a[1])); 2]
    }

    #[inline(always)]
    fn deal(self, sums: Self::F, terms: Self::F) -> Self::F {
        [self.0.add(self.0.add(sums[0], terms[0]), terms[1]), sums[1]]
    }

    #[inline(always)]
    fn total(self, sums: Self::F) -> f32 {
        let sums = self.0.to_floats(sums[0]);
        (sums[0] + sums[2]) + (sums[1] + sums[3])
    }

    #[inline(always)]
    fn round(self, low: Self::F, high: Self::F) -> Self::W {
        [self.0.round(low[0], low[1]), self.0.round(high[0], high[1])]
    }

    #[inline(always)]
    fn words(self, from: &[u16; 16]) -> Self::W {
        let halves = from.as_chunks().0;
        [self.0.words(halves[0]), self.0.words(halves[1])]
    }

    #[inline(always)]
    fn to_words(self, a: Self::W) -> [u16; 16] {
        let mut words = [0; 16];
        words[..8].copy_from_slice(&self.0.to_words(a[0]));
        words[8..].copy_from_slice(&self.0.to_words(a[1]));
        words
    }

    #[inline(always)]
    fn splat_word(self, value: u16) -> Self::W {
        [self.0.words([value; 8]); 2]
    }

    #[inline(always)]
    fn splat_pair(self, pair: &[u16; 2]) -> Self::W {
        [self.0.splat_pair(pair); 2]
    }

    #[inline(always)]
    fn splat_four(self, four: &[u16; 4]) -> Self::W {
        [self.0.splat_four(four); 2]
    }

    #[inline(always)]
    fn at_most(self, a: Self::W, b: Self::W) -> u32 {
        self.0.at_most(a[0], b[0]) | self.0.at_most(a[1], b[1]) << 8
    }

    #[inline(always)]
    fn least_word(self, a: Self::W) -> u16 {
        self.0.least_word(a[0], a[1])
    }

    #[inline(always)]
    fn sum_words(self, a: Self::W) -> u32 {
        self.to_words(a).into_iter().map(u32::from).sum()
    }
}
