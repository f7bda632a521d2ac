//! NEON.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::intrinsics;
use super::twin::Half;

#[derive(Clone, Copy)]
pub struct Neon;

type F = float32x4_t;
type W = uint16x8_t;

impl Half for Neon {
    type F = F;
    type W = W;

    // SAFETY: this module is compiled only for targets with NEON. Nothing here touches memory,
    // and each transmute is between plain data of one size.
    intrinsics! {
        fn floats(from: [f32; 4]) -> F { transmute::<[f32; 4], F>(from) }
        fn to_floats(a: F) -> [f32; 4] { transmute::<F, [f32; 4]>(a) }
        fn add(a: F, b: F) -> F { vaddq_f32(a, b) }
        fn sub(a: F, b: F) -> F { vsubq_f32(a, b) }
        fn mul(a: F, b: F) -> F { vmulq_f32(a, b) }
        // These two pass over a quiet NaN, the only kind that arithmetic produces.
        fn min(a: F, b: F) -> F { vminnmq_f32(a, b) }
        fn max(a: F, b: F) -> F { vmaxnmq_f32(a, b) }
        fn abs(a: F) -> F { vabsq_f32(a) }
        fn sqrt(a: F) -> F { vsqrtq_f32(a) }
        fn equal(a: F, b: F) -> u32 {
            let bits = transmute::<[u32; 4], uint32x4_t>([1, 2, 4, 8]);
            vaddvq_u32(vandq_u32(vceqq_f32(a, b), bits))
        }
        fn least(a: F) -> F { vdupq_n_f32(vminvq_f32(a)) }
        fn round(low: F, high: F) -> W {
            vcombine_u16(vmovn_u32(vcvtnq_u32_f32(low)), vmovn_u32(vcvtnq_u32_f32(high)))
        }

        fn words(from: [u16; 8]) -> W { transmute::<[u16; 8], W>(from) }
        fn to_words(a: W) -> [u16; 8] { transmute::<W, [u16; 8]>(a) }
        fn splat_pair(pair: &[u16; 2]) -> W {
            vreinterpretq_u16_u32(vdupq_n_u32(transmute::<[u16; 2], u32>(*pair)))
        }
        fn splat_four(four: &[u16; 4]) -> W {
            vreinterpretq_u16_u64(vdupq_n_u64(transmute::<[u16; 4], u64>(*four)))
        }
        fn byte_distances(a: W, b: W) -> W {
            let bytes = vabdq_u8(vreinterpretq_u8_u16(a), vreinterpretq_u8_u16(b));
            vreinterpretq_u16_u64(vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(bytes))))
        }
        fn swap_pairs(a: W) -> W { vrev32q_u16(a) }
        fn wrapping_add(a: W, b: W) -> W { vaddq_u16(a, b) }
        fn wrapping_sub(a: W, b: W) -> W { vsubq_u16(a, b) }
        fn saturating_sub(a: W, b: W) -> W { vqsubq_u16(a, b) }
        fn abs_diff(a: W, b: W) -> W { vabdq_u16(a, b) }
        fn min_short(a: W, b: W) -> W { vminq_u16(a, b) }
        fn max_short(a: W, b: W) -> W { vmaxq_u16(a, b) }
        fn max_word(a: W, b: W) -> W { vmaxq_u16(a, b) }
        fn mul_high(a: W, b: W) -> W {
            let low = vreinterpretq_u16_u32(vmull_u16(vget_low_u16(a), vget_low_u16(b)));
            vuzp2q_u16(low, vreinterpretq_u16_u32(vmull_high_u16(a, b)))
        }
        fn disjoint(a: W, b: W) -> W { vceqzq_u16(vandq_u16(a, b)) }
        fn at_most(a: W, b: W) -> u32 {
            let bits = transmute::<[u16; 8], W>([1, 2, 4, 8, 16, 32, 64, 128]);
            u32::from(vaddvq_u16(vandq_u16(vcleq_u16(a, b), bits)))
        }
        fn least_word(a: W, b: W) -> u16 { vminvq_u16(vminq_u16(a, b)) }
    }
}
