//! AVX-512, for a table's rows only.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::avx2::Avx2;
use super::{RowKernel, Rows, intrinsics};

/// Proof that the CPU has AVX-512 F and DQ, and all of [`Avx2`].
#[derive(Clone, Copy, Debug)]
pub struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Avx512> {
        // VBMI2 is not used. The CPUs that lack it lower their clock for 512 bits, which would slow the whole game.
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vbmi2");
        Avx2::detect().filter(|_| present).map(Avx512)
    }

    pub fn avx2(self) -> Avx2 {
        self.0
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    pub(in crate::nearest) fn run<K: RowKernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "avx512f,avx512dq,bmi1")]
        fn enabled<K: RowKernel>(kernel: K, rows: Avx512) -> K::Output {
            kernel.run(rows)
        }
        // SAFETY: only `detect` makes an `Avx512`, and it found these features.
        unsafe { enabled(kernel, self) }
    }
}

type F = __m512;

/// For `vrangeps`: the operand of lesser magnitude, or the one that is not NaN, without its sign.
const LEAST_MAGNITUDE: i32 = 0b10_10;

impl Rows for Avx512 {
    type F = F;

    // SAFETY: `self` proves the features. Each transmute is between plain data of one size.
    intrinsics! {
        fn load(from: &[f32; 16]) -> F { transmute::<[f32; 16], F>(*from) }
        fn store(a: F, to: &mut [f32; 16]) -> () { *to = transmute::<F, [f32; 16]>(a) }
        fn splat(value: f32) -> F { _mm512_set1_ps(value) }
        fn add(a: F, b: F) -> F { _mm512_add_ps(a, b) }
        fn sub(a: F, b: F) -> F { _mm512_sub_ps(a, b) }
        fn mul(a: F, b: F) -> F { _mm512_mul_ps(a, b) }
        fn sqrt(a: F) -> F { _mm512_sqrt_ps(a) }
        fn capped(a: F, cap: F) -> F { _mm512_range_ps::<LEAST_MAGNITUDE>(a, cap) }
        fn least(a: F) -> (f32, u32) {
            // As integers, which compare sooner. They order as these floats do, with every NaN last.
            let bits = _mm512_castps_si512(a);
            let least = _mm512_min_epu32(bits, _mm512_shuffle_i32x4::<0b01_00_11_10>(bits, bits));
            let least = _mm512_min_epu32(least, _mm512_shuffle_i32x4::<0b10_11_00_01>(least, least));
            let least = _mm512_min_epu32(least, _mm512_shuffle_epi32::<0b01_00_11_10>(least));
            let least = _mm512_castsi512_ps(_mm512_min_epu32(least, _mm512_shuffle_epi32::<0b10_11_00_01>(least)));
            (_mm512_cvtss_f32(least), _mm512_cmp_ps_mask::<_CMP_EQ_OQ>(a, least).into())
        }
    }
}
