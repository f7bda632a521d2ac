//! A strategy's default spans and its map in the binary form, which format 2 added.

use super::loader::Loader;
use super::patch::map_of;
use super::record::{FeatureIndex, record};
use crate::error::Result;
use crate::limits;
use crate::sap::Strategy;
use crate::world::{Roster, Scale, Span};

/// A save has as many sets of spans as it has seen versions of the game. Any more than these count
/// toward the memory that it may take.
const FREE_ROSTERS: usize = 8;
/// A strategy may share one of the latest rosters. To search them all would make loading quadratic.
const SHARED_ROSTERS: usize = 64;
/// More than a copy of a roster takes for a slot, a term, or one class's view of a feature.
const ITEM_BYTES: usize = 512;

record! {
    pub(super) struct SavedRanges {
        spans: Vec<SavedSpan> [limits::FEATURES + 2, "spans"],
        map: Option<SavedMap>,
    }
}

record! {
    pub(super) struct SavedMap {
        least: [f32; 3],
        greatest: [f32; 3],
    }
}

record! {
    pub(super) struct SavedSpan {
        scale: SavedScale,
        whole: f32,
    }
}

record! {
    pub(super) enum SavedScale as "scale" {
        0 => Feature { feature: FeatureIndex },
        1 => Distance,
        2 => Count,
    }
}

impl SavedRanges {
    /// Returns `None` for a strategy that no range has a part in.
    pub fn of(strategy: &Strategy) -> Option<Self> {
        let saved = |Span { scale, whole }| {
            let scale = match scale {
                Scale::Feature(feature) => SavedScale::Feature { feature: feature.into() },
                Scale::Distance => SavedScale::Distance,
                Scale::Count => SavedScale::Count,
            };
            SavedSpan { scale, whole }
        };
        let spans: Vec<SavedSpan> = strategy.spans().into_iter().map(saved).collect();
        let map = map_of(strategy).map(|[least, greatest]| SavedMap { least, greatest });
        (!spans.is_empty() || map.is_some()).then_some(Self { spans, map })
    }
}

impl Loader<'_> {
    /// Today's roster with a strategy's saved spans. That of a feature which is gone goes with its SAPs.
    pub fn roster_with(&mut self, saved: &SavedRanges) -> Result<Roster> {
        let resolve = |SavedSpan { scale, whole }: &SavedSpan| {
            let scale = match *scale {
                SavedScale::Feature { feature } => {
                    Scale::of_feature(self.feature_at(feature).ok()?, self.roster.schema())?
                }
                SavedScale::Distance => Scale::Distance,
                SavedScale::Count => Scale::Count,
            };
            (*whole != self.roster.span(scale)).then_some(Span { scale, whole: *whole })
        };
        let spans: Vec<Span> = saved.spans.iter().filter_map(resolve).collect();
        if let Some((_, roster)) = self.rosters.iter().rev().take(SHARED_ROSTERS).find(|(known, _)| *known == spans) {
            return Ok(roster.clone());
        }
        if self.rosters.len() >= FREE_ROSTERS {
            let data = &self.roster.0;
            let terms: usize = data.encoders.iter().map(|encoder| encoder.similarity.terms().len()).sum();
            self.spend((data.slots.len() + terms + data.layout.class_columns.len() + 1).saturating_mul(ITEM_BYTES))?;
        }
        let roster = self.roster.with_spans(&spans)?;
        self.rosters.push((spans, roster.clone()));
        Ok(roster)
    }
}
