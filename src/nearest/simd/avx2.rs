//! AVX2.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Kernel, Lanes, intrinsics};

/// Proof that the CPU has AVX2, BMI1 and POPCNT.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Avx2> {
        let present =
            is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("popcnt");
        present.then_some(Avx2(()))
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    pub(in crate::nearest) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn enabled<K: Kernel>(kernel: K, lanes: Avx2) -> K::Output {
            kernel.run(lanes)
        }
        // SAFETY: only `detect` makes an `Avx2`, and it found these features.
        unsafe { enabled(kernel, self) }
    }
}

type F = __m256;
type W = __m256i;

impl Lanes for Avx2 {
    type F = F;
    type W = W;

    // SAFETY: `self` proves the features. Each transmute is between plain data of one size. The
    // two loads from arrays read exactly the array, and the masked load only lanes below `len`.
    intrinsics! {
        fn floats(from: &[f32; 8]) -> F { _mm256_loadu_ps(from.as_ptr()) }
        fn floats_padded(from: &[f32]) -> F {
            let len = _mm256_set1_epi32(from.len().min(8) as i32);
            let present = _mm256_cmpgt_epi32(len, _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
            _mm256_maskload_ps(from.as_ptr(), present)
        }
        fn to_floats(a: F) -> [f32; 8] { transmute::<F, [f32; 8]>(a) }
        fn splat(value: f32) -> F { _mm256_set1_ps(value) }
        fn add(a: F, b: F) -> F { _mm256_add_ps(a, b) }
        fn sub(a: F, b: F) -> F { _mm256_sub_ps(a, b) }
        fn mul(a: F, b: F) -> F { _mm256_mul_ps(a, b) }
        fn abs(a: F) -> F { _mm256_andnot_ps(_mm256_set1_ps(-0.0), a) }
        fn sqrt(a: F) -> F { _mm256_sqrt_ps(a) }
        fn min(a: F, b: F) -> F { _mm256_min_ps(a, b) }
        fn max(a: F, b: F) -> F { _mm256_max_ps(a, b) }
        fn equal(a: F, b: F) -> u32 { _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_EQ_OQ>(a, b)) as u32 }
        fn least(a: F) -> F {
            let a = _mm256_min_ps(a, _mm256_permute2f128_ps::<1>(a, a));
            let a = _mm256_min_ps(a, _mm256_permute_ps::<0b01_00_11_10>(a));
            _mm256_min_ps(a, _mm256_permute_ps::<0b10_11_00_01>(a))
        }
        fn deal(sums: F, terms: F) -> F {
            let low = _mm_add_ps(_mm256_castps256_ps128(sums), _mm256_castps256_ps128(terms));
            _mm256_zextps128_ps256(_mm_add_ps(low, _mm256_extractf128_ps::<1>(terms)))
        }
        fn total(sums: F) -> f32 {
            let four = _mm256_castps256_ps128(sums);
            let two = _mm_add_ps(four, _mm_movehl_ps(four, four));
            _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)))
        }
        fn round(low: F, high: F) -> W {
            let packed = _mm256_packs_epi32(_mm256_cvtps_epi32(low), _mm256_cvtps_epi32(high));
            _mm256_permute4x64_epi64::<0b11_01_10_00>(packed)
        }

        fn words(from: &[u16; 16]) -> W { _mm256_loadu_si256(from.as_ptr().cast()) }
        fn to_words(a: W) -> [u16; 16] { transmute::<W, [u16; 16]>(a) }
        fn splat_word(value: u16) -> W { _mm256_set1_epi16(value as i16) }
        fn splat_pair(pair: &[u16; 2]) -> W { _mm256_set1_epi32(transmute::<[u16; 2], i32>(*pair)) }
        fn splat_four(four: &[u16; 4]) -> W { _mm256_set1_epi64x(transmute::<[u16; 4], i64>(*four)) }
        fn byte_distances(a: W, b: W) -> W { _mm256_sad_epu8(a, b) }
        fn swap_pairs(a: W) -> W {
            _mm256_or_si256(_mm256_slli_epi32::<16>(a), _mm256_srli_epi32::<16>(a))
        }
        fn wrapping_add(a: W, b: W) -> W { _mm256_add_epi16(a, b) }
        fn wrapping_sub(a: W, b: W) -> W { _mm256_sub_epi16(a, b) }
        fn saturating_sub(a: W, b: W) -> W { _mm256_subs_epu16(a, b) }
        fn abs_diff(a: W, b: W) -> W { _mm256_abs_epi16(_mm256_sub_epi16(a, b)) }
        fn min_short(a: W, b: W) -> W { _mm256_min_epi16(a, b) }
        fn max_short(a: W, b: W) -> W { _mm256_max_epi16(a, b) }
        fn max_word(a: W, b: W) -> W { _mm256_max_epu16(a, b) }
        fn mul_high(a: W, b: W) -> W { _mm256_mulhi_epu16(a, b) }
        fn disjoint(a: W, b: W) -> W {
            _mm256_cmpeq_epi16(_mm256_and_si256(a, b), _mm256_setzero_si256())
        }
        fn at_most(a: W, b: W) -> u32 {
            let holds = _mm256_cmpeq_epi16(_mm256_min_epu16(a, b), a);
            let high = _mm256_extracti128_si256::<1>(holds);
            _mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128(holds), high)) as u32
        }
        fn least_word(a: W) -> u16 {
            let eight = _mm_min_epu16(_mm256_castsi256_si128(a), _mm256_extracti128_si256::<1>(a));
            _mm_cvtsi128_si32(_mm_minpos_epu16(eight)) as u16
        }
        fn sum_words(a: W) -> u32 {
            let even = _mm256_and_si256(a, _mm256_set1_epi32(0xffff));
            let a = _mm256_add_epi32(even, _mm256_srli_epi32::<16>(a));
            let a = _mm_add_epi32(_mm256_castsi256_si128(a), _mm256_extracti128_si256::<1>(a));
            let a = _mm_add_epi32(a, _mm_shuffle_epi32::<0b01_00_11_10>(a));
            _mm_cvtsi128_si32(_mm_add_epi32(a, _mm_shuffle_epi32::<0b10_11_00_01>(a))) as u32
        }
    }
}
