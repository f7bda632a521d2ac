//! Instruction sets. A search is written once against [`Lanes`] and compiled for each.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
#[cfg(any(debug_assertions, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
mod plain;
mod rows;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod sse2;
mod twin;

use rows::InHalves;
pub(super) use rows::{RowKernel, Rows};
use twin::Twin;

/// An instruction set to search with. The choice changes speed, never a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Simd {
    /// Plain Rust. On x86-64 it would only take up room, so there only debug builds have it, for tests.
    Scalar,
    /// 128 bits, on every x86-64 CPU.
    Sse2,
    /// 256 bits, on most x86-64 CPUs since 2013.
    Avx2,
    /// 512 bits for a [`Table`](super::Table) and 256 for an index, since Ice Lake and Zen 4.
    Avx512,
    /// 128 bits, on 64-bit ARM.
    Neon,
}

impl Simd {
    const ALL: [Simd; 5] = [Simd::Scalar, Simd::Sse2, Simd::Neon, Simd::Avx2, Simd::Avx512];

    /// The levels that this CPU runs, slowest first.
    pub fn available() -> Vec<Simd> {
        let runs = |level: &Simd| Backend::new(*level).is_some();
        Simd::ALL.into_iter().filter(runs).collect()
    }
}

/// A level that this CPU is known to run.
#[derive(Clone, Copy, Debug)]
pub(super) enum Backend {
    #[cfg(any(debug_assertions, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
    Plain,
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Sse2,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon,
}

impl Backend {
    pub fn new(level: Simd) -> Option<Backend> {
        match level {
            #[cfg(any(debug_assertions, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
            Simd::Scalar => Some(Backend::Plain),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Simd::Sse2 => Some(Backend::Sse2),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 => avx2::Avx2::detect().map(Backend::Avx2),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512 => avx512::Avx512::detect().map(Backend::Avx512),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Simd::Neon => Some(Backend::Neon),
            _ => None,
        }
    }

    pub fn best() -> Backend {
        let best = Simd::ALL.into_iter().rev().find_map(Backend::new);
        best.expect("every target has SSE2 or the plain level")
    }

    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        // Out of line, so that a caller pays for one level's registers and stack, not for all.
        #[inline(never)]
        fn run_with<K: Kernel>(kernel: K, lanes: impl Lanes) -> K::Output {
            kernel.run(lanes)
        }
        match self {
            #[cfg(any(debug_assertions, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
            Backend::Plain => run_with(kernel, Twin(plain::Plain)),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Backend::Sse2 => run_with(kernel, Twin(sse2::Sse2)),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(avx2) => avx2.run(kernel),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(avx512) => avx512.avx2().run(kernel),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Backend::Neon => run_with(kernel, Twin(neon::Neon)),
        }
    }

    /// Runs a kernel over a table of `len` rows.
    #[inline(always)]
    pub fn run_rows<K: RowKernel>(self, len: usize, kernel: K) -> K::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(avx512) if len > 8 => avx512.run(kernel),
            _ if len > 8 => self.run(InHalves::<K, 2>(kernel)),
            _ => self.run(InHalves::<K, 1>(kernel)),
        }
    }
}

/// Code to compile once for each level. `run` and all that it calls with the lanes must be
/// `#[inline(always)]` functions, not closures, or they are compiled without the level's features.
pub(super) trait Kernel {
    type Output;
    fn run<L: Lanes>(self, lanes: L) -> Self::Output;
}

/// Eight floats in memory.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(super) struct Floats(pub [f32; 8]);

/// Sixteen words in memory.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(super) struct Words(pub [u16; 16]);

/// Operations on 256 bits. They work lane by lane unless they say otherwise.
pub(super) trait Lanes: Copy {
    /// Eight `f32`.
    type F: Copy;
    /// Sixteen `u16`.
    type W: Copy;

    fn floats(self, from: &[f32; 8]) -> Self::F;
    /// The first eight of `from`, and zeros where it is shorter.
    fn floats_padded(self, from: &[f32]) -> Self::F;
    fn to_floats(self, a: Self::F) -> [f32; 8];
    fn splat(self, value: f32) -> Self::F;
    fn add(self, a: Self::F, b: Self::F) -> Self::F;
    fn sub(self, a: Self::F, b: Self::F) -> Self::F;
    fn mul(self, a: Self::F, b: Self::F) -> Self::F;
    fn abs(self, a: Self::F) -> Self::F;
    fn sqrt(self, a: Self::F) -> Self::F;
    /// `b` where `a` is NaN. `b` is never NaN.
    fn min(self, a: Self::F, b: Self::F) -> Self::F;
    /// `b` where `a` is NaN. `b` is never NaN.
    fn max(self, a: Self::F, b: Self::F) -> Self::F;
    /// A bit for each lane where `a == b`.
    fn equal(self, a: Self::F, b: Self::F) -> u32;
    /// The least lane, in every lane. No lane is NaN.
    fn least(self, a: Self::F) -> Self::F;
    /// Adds the low half of `terms` to the low half of `sums`, and then the high half to it.
    fn deal(self, sums: Self::F, terms: Self::F) -> Self::F;
    /// `(s0 + s2) + (s1 + s3)`.
    fn total(self, sums: Self::F) -> f32;
    /// The nearest integers to sixteen floats from 0 to 32,767.
    fn round(self, low: Self::F, high: Self::F) -> Self::W;

    fn words(self, from: &[u16; 16]) -> Self::W;
    fn to_words(self, a: Self::W) -> [u16; 16];
    fn splat_word(self, value: u16) -> Self::W;
    /// `pair[0]` in the even lanes and `pair[1]` in the odd ones.
    fn splat_pair(self, pair: &[u16; 2]) -> Self::W;
    /// `four`, four times over.
    fn splat_four(self, four: &[u16; 4]) -> Self::W;
    /// For each four lanes, the sum of their eight bytes' absolute differences, and three zeros.
    fn byte_distances(self, a: Self::W, b: Self::W) -> Self::W;
    /// Exchanges each even lane with the next.
    fn swap_pairs(self, a: Self::W) -> Self::W;
    fn wrapping_add(self, a: Self::W, b: Self::W) -> Self::W;
    fn wrapping_sub(self, a: Self::W, b: Self::W) -> Self::W;
    fn saturating_sub(self, a: Self::W, b: Self::W) -> Self::W;
    /// For lanes below 32,768.
    fn abs_diff(self, a: Self::W, b: Self::W) -> Self::W;
    /// For lanes below 32,768.
    fn min_short(self, a: Self::W, b: Self::W) -> Self::W;
    /// For lanes below 32,768.
    fn max_short(self, a: Self::W, b: Self::W) -> Self::W;
    fn max_word(self, a: Self::W, b: Self::W) -> Self::W;
    /// `a * b / 65536`, rounded down.
    fn mul_high(self, a: Self::W, b: Self::W) -> Self::W;
    /// 65,535 where `a & b` is zero, and 0 elsewhere.
    fn disjoint(self, a: Self::W, b: Self::W) -> Self::W;
    /// A bit for each lane where `a <= b`.
    fn at_most(self, a: Self::W, b: Self::W) -> u32;
    /// The least lane.
    fn least_word(self, a: Self::W) -> u16;
    /// The sum of the lanes.
    fn sum_words(self, a: Self::W) -> u32;
}

/// Writes trait methods whose bodies are intrinsics. The caller states why they are sound.
#[allow(unused_macros, reason = "some targets have only the plain level")]
macro_rules! intrinsics {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $output:ty $body:block)*) => {$(
        #[inline(always)]
        #[allow(unsafe_code, unused_unsafe)]
        fn $name(self, $($argument: $type),*) -> $output {
            unsafe { $body }
        }
    )*};
}
#[allow(unused_imports, reason = "some targets have only the plain level")]
use intrinsics;
