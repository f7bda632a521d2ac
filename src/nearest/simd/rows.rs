//! Sixteen rows of a table side by side: one 512-bit vector, or two halves of any other level.

use super::{Kernel, Lanes};

/// Operations on a float of each row, lane by lane.
pub(in crate::nearest) trait Rows: Copy {
    type F: Copy;

    fn load(self, from: &[f32; 16]) -> Self::F;
    fn store(self, a: Self::F, to: &mut [f32; 16]);
    fn splat(self, value: f32) -> Self::F;
    fn add(self, a: Self::F, b: Self::F) -> Self::F;
    fn sub(self, a: Self::F, b: Self::F) -> Self::F;
    fn mul(self, a: Self::F, b: Self::F) -> Self::F;
    fn sqrt(self, a: Self::F) -> Self::F;
    /// `min(|a|, cap)`, and `cap` where `a` is NaN.
    fn capped(self, a: Self::F, cap: Self::F) -> Self::F;
    /// The least lane that is not NaN, and a bit for each lane that equals it. No lane is negative.
    fn least(self, a: Self::F) -> (f32, u32);
}

/// As [`Kernel`], over rows.
pub(in crate::nearest) trait RowKernel {
    type Output;
    fn run<R: Rows>(self, rows: R) -> Self::Output;
}

/// Runs a kernel over the first `N` halves of the rows, and leaves any other half alone.
pub struct InHalves<K, const N: usize>(pub K);

impl<K: RowKernel, const N: usize> Kernel for InHalves<K, N> {
    type Output = K::Output;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> K::Output {
        self.0.run(Halves::<L, N>(lanes))
    }
}

#[derive(Clone, Copy)]
struct Halves<L, const N: usize>(L);

/// A method that works on each half. It loops, since a closure would lose the level's features.
macro_rules! by_half {
    ($(fn $name:ident($($argument:ident: $type:ty),*) = |$l:ident, $n:ident| $half:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> Self::F {
            let ($l, mut halves) = (self.0, [self.0.splat(0.0); N]);
            for ($n, half) in halves.iter_mut().enumerate() {
                *half = $half;
            }
            halves
        }
    )*};
}

impl<L: Lanes, const N: usize> Rows for Halves<L, N> {
    type F = [L::F; N];

    by_half! {
        fn load(from: &[f32; 16]) = |l, n| l.floats(&from.as_chunks().0[n]);
        fn add(a: Self::F, b: Self::F) = |l, n| l.add(a[n], b[n]);
        fn sub(a: Self::F, b: Self::F) = |l, n| l.sub(a[n], b[n]);
        fn mul(a: Self::F, b: Self::F) = |l, n| l.mul(a[n], b[n]);
        fn sqrt(a: Self::F) = |l, n| l.sqrt(a[n]);
        fn capped(a: Self::F, cap: Self::F) = |l, n| l.min(l.abs(a[n]), cap[n]);
    }

    #[inline(always)]
    fn store(self, a: Self::F, to: &mut [f32; 16]) {
        for (to, half) in to.as_chunks_mut().0.iter_mut().zip(a) {
            *to = self.0.to_floats(half);
        }
    }

    #[inline(always)]
    fn splat(self, value: f32) -> Self::F {
        [self.0.splat(value); N]
    }

    #[inline(always)]
    fn least(self, a: Self::F) -> (f32, u32) {
        let (l, mut least, mut lanes) = (self.0, self.0.splat(f32::INFINITY), 0);
        for half in a {
            least = l.min(half, least);
        }
        least = l.least(least);
        for (n, half) in a.into_iter().enumerate() {
            lanes |= l.equal(half, least) << (8 * n);
        }
        (l.to_floats(least)[0], lanes)
    }
}
