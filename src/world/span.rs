//! Default spans. They follow from the game's ranges, so a patch to a range would change what a SAP's
//! facts mean. A loaded strategy therefore has a roster of its own, with the spans that it was made for.

use std::sync::Arc;

use crate::error::{Result, ensure};
use crate::limits;
use crate::world::{Encoder, FeatureId, FeatureKind, Measure, Roster, RosterData, Schema, Slot};

/// What a default span is taken from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scale {
    /// The range of a scalar, or of a position that is not where agents stand.
    Feature(FeatureId),
    /// The longest side of the map.
    Distance,
    /// The number of slots.
    Count,
}

/// The difference that counts as whole on one scale, unless a term says otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub scale: Scale,
    pub whole: f32,
}

impl Scale {
    /// Returns `None` for a category or a flag.
    pub fn of_feature(feature: FeatureId, schema: &Schema) -> Option<Self> {
        let scale = if Some(feature) == schema.position() { Self::Distance } else { Self::Feature(feature) };
        (!schema.features()[feature.index()].kind.is_discrete()).then_some(scale)
    }

    /// Its span: the first of `kept` that is for it, or else the game's own.
    pub fn span(self, kept: &[Span], schema: &Schema, slots: &[Slot]) -> f32 {
        match (kept.iter().find(|span| span.scale == self), self) {
            (Some(span), _) => span.whole,
            (None, Self::Feature(feature)) => schema.features()[feature.index()].kind.extent(),
            (None, Self::Distance) => schema.space().map_or(1.0, FeatureKind::extent),
            (None, Self::Count) => slots.len().max(1) as f32,
        }
    }

    pub fn words(self, roster: &Roster) -> String {
        match self {
            Self::Feature(feature) => format!("'{}'", roster.feature_name(feature)),
            Self::Distance => "distances".to_owned(),
            Self::Count => "counts".to_owned(),
        }
    }
}

impl Roster {
    pub(crate) fn span(&self, scale: Scale) -> f32 {
        scale.span(&self.0.spans, self.schema(), self.slots())
    }

    /// The spans of these measures, and any others that are not the game's own.
    pub(crate) fn spans_of(&self, measures: &mut dyn Iterator<Item = Measure>) -> Vec<Span> {
        let schema = self.schema();
        let mut used: Vec<Scale> = self.0.spans.iter().map(|span| span.scale).collect();
        for scale in measures.filter_map(|measure| measure.scale(schema)) {
            used.extend((!used.contains(&scale)).then_some(scale));
        }
        let features = (0..schema.features().len()).map(FeatureId::new).map(Scale::Feature);
        let in_order = features.chain([Scale::Distance, Scale::Count]).filter(|scale| used.contains(scale));
        in_order.map(|scale| Span { scale, whole: self.span(scale) }).collect()
    }

    /// The same roster, whose agents compare their SAPs by these default spans.
    pub(crate) fn with_spans(&self, spans: &[Span]) -> Result<Self> {
        let mut kept: Vec<Span> = spans.iter().copied().filter(|span| span.whole != self.span(span.scale)).collect();
        if kept.is_empty() {
            return Ok(self.clone());
        }
        for &Span { scale, whole } in &kept {
            let is_sound = (1.0 / limits::MAGNITUDE..=2.0 * limits::MAGNITUDE).contains(&whole);
            ensure!(is_sound, Invalid, "the span of {} cannot be {whole}", scale.words(self));
        }
        kept.extend(&self.0.spans);
        let old = &self.0.encoders;
        let mut encoders: Vec<Arc<Encoder>> = Vec::new();
        for (slot, encoder) in self.slots().iter().zip(old) {
            let shared = old.iter().zip(&encoders).find(|(earlier, _)| Arc::ptr_eq(earlier, encoder));
            encoders.push(match shared {
                Some((_, made)) => made.clone(),
                None => Encoder::with_spans(&encoder.similarity, self.schema(), self.slots(), &kept)
                    .map(Arc::new)
                    .map_err(|error| error.at(format_args!("the similarity of {}, with the saved spans", slot.name)))?,
            });
        }
        Ok(Self(Arc::new(RosterData { encoders, spans: kept, ..(*self.0).clone() })))
    }
}
