//! What the contenders search.

use std::collections::HashSet;

use huddle::nearest::{Metric, Simd};

/// Points and queries, row major.
pub struct Case {
    pub metric: Metric,
    pub points: Vec<f32>,
    pub tags: Vec<u8>,
    pub queries: Vec<f32>,
    /// The tags that each query allows.
    pub masks: Vec<u64>,
    /// Whether these are a party's SAPs, which Huddle keeps in a table, not an index.
    pub is_party: bool,
    /// Whether Huddle and the peers may use AVX-512, if the CPU has it.
    pub allows_avx512: bool,
}

impl Case {
    pub fn queries(&self) -> usize {
        self.masks.len()
    }

    pub fn point(&self, row: usize) -> &[f32] {
        &self.points[row * self.metric.axes()..][..self.metric.axes()]
    }

    pub fn query(&self, number: usize) -> &[f32] {
        &self.queries[number * self.metric.axes()..][..self.metric.axes()]
    }

    pub fn has_masks(&self) -> bool {
        self.masks.iter().any(|&mask| mask != u64::MAX)
    }

    pub fn is_euclidean(&self) -> bool {
        self.metric.parts().iter().any(|part| part.width > 1)
    }

    /// Whether a cap can shorten a distance. If none can, the peers are spared the work.
    pub fn has_caps(&self) -> bool {
        let axes = self.metric.axes();
        let extent = |axis: usize| {
            let values =
                self.points.iter().skip(axis).step_by(axes).chain(self.queries.iter().skip(axis).step_by(axes));
            values.clone().copied().fold(f32::MIN, f32::max) - values.copied().fold(f32::MAX, f32::min)
        };
        let mut extents = (0..axes).map(extent);
        self.metric.parts().iter().any(|part| extents.by_ref().take(part.width.into()).fold(0.0, f32::hypot) > part.cap)
    }

    pub fn without_avx512(self) -> Case {
        Case { metric: self.metric.with_simd(Simd::Avx2), allows_avx512: false, ..self }
    }

    #[allow(dead_code, reason = "only `compare` calls it")]
    pub fn describe(&self) -> String {
        let (axes, queries) = (self.metric.axes(), self.queries());
        let asked = |number: usize| (self.query(number), self.masks[number]);
        let repeats = (1..queries).filter(|&number| asked(number) == asked(number - 1)).count();
        format!("{axes} axes, {queries} queries, {}% repeats", 100 * repeats / queries)
    }
}

/// A filter that passes each point once.
pub fn first_sight() -> impl FnMut(&[f32]) -> bool {
    let mut seen = HashSet::<Vec<u32>>::new();
    move |point| seen.insert(point.iter().map(|value| value.to_bits()).collect())
}
