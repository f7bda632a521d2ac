//! Arrays, for targets without a level of their own.

use std::array::from_fn;

use super::twin::Half;

#[derive(Clone, Copy)]
pub struct Plain;

type F = [f32; 4];
type W = [u16; 8];

macro_rules! lane_by_lane {
    ($type:ty: $($name:ident($($argument:ident),*) => $lane:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $type {
            from_fn(|i| {
                $(let $argument = $argument[i];)*
                $lane
            })
        }
    )*};
}

impl Half for Plain {
    type F = F;
    type W = W;

    lane_by_lane! { F:
        floats(a) => a;
        to_floats(a) => a;
        add(a, b) => a + b;
        sub(a, b) => a - b;
        mul(a, b) => a * b;
        min(a, b) => if a < b { a } else { b };
        max(a, b) => if a > b { a } else { b };
        abs(a) => a.abs();
        sqrt(a) => a.sqrt();
    }

    lane_by_lane! { W:
        words(a) => a;
        to_words(a) => a;
        wrapping_add(a, b) => a.wrapping_add(b);
        wrapping_sub(a, b) => a.wrapping_sub(b);
        saturating_sub(a, b) => a.saturating_sub(b);
        abs_diff(a, b) => a.abs_diff(b);
        min_short(a, b) => a.min(b);
        max_short(a, b) => a.max(b);
        max_word(a, b) => a.max(b);
        mul_high(a, b) => ((u32::from(a) * u32::from(b)) >> 16) as u16;
        disjoint(a, b) => if a & b == 0 { u16::MAX } else { 0 };
    }

    #[inline(always)]
    fn equal(self, a: F, b: F) -> u32 {
        (0..4).map(|i| u32::from(a[i] == b[i]) << i).sum()
    }

    #[inline(always)]
    fn least(self, a: F) -> F {
        [a[0].min(a[1]).min(a[2].min(a[3])); 4]
    }

    #[inline(always)]
    fn round(self, low: F, high: F) -> W {
        // Floats from 2^23 up are one apart, so the sum's low bits are the nearest integer.
        from_fn(|i| ([low, high][i / 4][i % 4] + 8_388_608.0).to_bits() as u16)
    }

    #[inline(always)]
    fn splat_pair(self, pair: &[u16; 2]) -> W {
        from_fn(|i| pair[i % 2])
    }

    #[inline(always)]
    fn splat_four(self, four: &[u16; 4]) -> W {
        from_fn(|i| four[i % 4])
    }

    #[inline(always)]
    fn byte_distances(self, a: W, b: W) -> W {
        let word = |i: usize| (a[i] & 255).abs_diff(b[i] & 255) + (a[i] >> 8).abs_diff(b[i] >> 8);
        from_fn(|i| if i % 4 == 0 { (i..i + 4).map(word).sum() } else { 0 })
    }

    #[inline(always)]
    fn swap_pairs(self, a: W) -> W {
        from_fn(|i| a[i ^ 1])
    }

    #[inline(always)]
    fn at_most(self, a: W, b: W) -> u32 {
        (0..8).map(|i| u32::from(a[i] <= b[i]) << i).sum()
    }

    #[inline(always)]
    fn least_word(self, a: W, b: W) -> u16 {
        a.into_iter().chain(b).fold(u16::MAX, u16::min)
    }
}
