//! SSE2.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::intrinsics;
use super::twin::Half;

#[derive(Clone, Copy)]
pub struct Sse2;

type F = __m128;
type W = __m128i;

impl Half for Sse2 {
    type F = F;
    type W = W;

    // SAFETY: this module is compiled only for targets with SSE2. Nothing here touches memory,
    // and each transmute is between plain data of one size.
    intrinsics! {
        fn floats(from: [f32; 4]) -> F { transmute::<[f32; 4], F>(from) }
        fn to_floats(a: F) -> [f32; 4] { transmute::<F, [f32; 4]>(a) }
        fn add(a: F, b: F) -> F { _mm_add_ps(a, b) }
        fn sub(a: F, b: F) -> F { _mm_sub_ps(a, b) }
        fn mul(a: F, b: F) -> F { _mm_mul_ps(a, b) }
        fn min(a: F, b: F) -> F { _mm_min_ps(a, b) }
        fn max(a: F, b: F) -> F { _mm_max_ps(a, b) }
        fn abs(a: F) -> F { _mm_andnot_ps(_mm_set1_ps(-0.0), a) }
        fn sqrt(a: F) -> F { _mm_sqrt_ps(a) }
        fn equal(a: F, b: F) -> u32 { _mm_movemask_ps(_mm_cmpeq_ps(a, b)) as u32 }
        fn least(a: F) -> F {
            let a = _mm_min_ps(a, _mm_shuffle_ps::<0b01_00_11_10>(a, a));
            _mm_min_ps(a, _mm_shuffle_ps::<0b10_11_00_01>(a, a))
        }
        fn round(low: F, high: F) -> W {
            _mm_packs_epi32(_mm_cvtps_epi32(low), _mm_cvtps_epi32(high))
        }

        fn words(from: [u16; 8]) -> W { transmute::<[u16; 8], W>(from) }
        fn to_words(a: W) -> [u16; 8] { transmute::<W, [u16; 8]>(a) }
        fn splat_pair(pair: &[u16; 2]) -> W { _mm_set1_epi32(transmute::<[u16; 2], i32>(*pair)) }
        fn splat_four(four: &[u16; 4]) -> W { _mm_set1_epi64x(transmute::<[u16; 4], i64>(*four)) }
        fn byte_distances(a: W, b: W) -> W { _mm_sad_epu8(a, b) }
        fn swap_pairs(a: W) -> W { _mm_or_si128(_mm_slli_epi32::<16>(a), _mm_srli_epi32::<16>(a)) }
        fn wrapping_add(a: W, b: W) -> W { _mm_add_epi16(a, b) }
        fn wrapping_sub(a: W, b: W) -> W { _mm_sub_epi16(a, b) }
        fn saturating_sub(a: W, b: W) -> W { _mm_subs_epu16(a, b) }
        fn abs_diff(a: W, b: W) -> W { _mm_sub_epi16(_mm_max_epi16(a, b), _mm_min_epi16(a, b)) }
        fn min_short(a: W, b: W) -> W { _mm_min_epi16(a, b) }
        fn max_short(a: W, b: W) -> W { _mm_max_epi16(a, b) }
        fn max_word(a: W, b: W) -> W { _mm_add_epi16(_mm_subs_epu16(a, b), b) }
        fn mul_high(a: W, b: W) -> W { _mm_mulhi_epu16(a, b) }
        fn disjoint(a: W, b: W) -> W { _mm_cmpeq_epi16(_mm_and_si128(a, b), _mm_setzero_si128()) }
        fn at_most(a: W, b: W) -> u32 {
            let holds = _mm_cmpeq_epi16(_mm_subs_epu16(a, b), _mm_setzero_si128());
            _mm_movemask_epi8(_mm_packs_epi16(holds, _mm_setzero_si128())) as u32
        }
        fn least_word(a: W, b: W) -> u16 {
            // SSE2 compares words only as signed; flipping the top bit keeps their order.
            let top = _mm_set1_epi16(i16::MIN);
            let a = _mm_min_epi16(_mm_xor_si128(a, top), _mm_xor_si128(b, top));
            let a = _mm_min_epi16(a, _mm_srli_si128::<8>(a));
            let a = _mm_min_epi16(a, _mm_srli_si128::<4>(a));
            _mm_cvtsi128_si32(_mm_min_epi16(a, _mm_srli_si128::<2>(a))) as u16 ^ 0x8000
        }
    }
}
