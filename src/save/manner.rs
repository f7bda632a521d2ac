//! The binary form of a SAP's tests and manner, which format 2 added.

use super::loader::Loader;
use super::record::record;
use super::vocabulary::{SavedMeasure, SavedRange};
use super::wire::damaged;
use crate::error::Result;
use crate::limits;
use crate::sap::{Keep, Manner, Prefer, Sap, Test};

record! {
    pub(super) struct SavedManner {
        tests: Vec<SavedTest> [limits::TERMS, "tests in a SAP"],
        in_order: bool,
        approach: bool,
        prefer: Option<SavedPrefer>,
        keep: Option<SavedKeep>,
        share: Option<u32>,
        only: Option<u32>,
    }
}

record! {
    pub(super) struct SavedTest {
        measure: SavedMeasure,
        range: SavedRange,
        negated: bool,
    }
}

record! {
    pub(super) enum SavedPrefer as "preference" {
        0 => Least { measure: SavedMeasure },
        1 => Most { measure: SavedMeasure },
    }
}

record! {
    pub(super) enum SavedKeep as "commitment" {
        0 => UntilDone,
        1 => For { seconds: f32 },
        2 => Until { test: SavedTest },
    }
}

impl SavedManner {
    /// Returns `None` for a SAP that has neither tests nor a manner.
    pub fn of(sap: &Sap) -> Option<Self> {
        let Manner { in_order, approach, prefer, keep, share, only } = sap.manner;
        sap.is_qualified().then(|| Self {
            tests: sap.tests.iter().map(|&test| test.into()).collect(),
            in_order,
            approach,
            prefer: prefer.map(|prefer| match prefer {
                Prefer::Least(measure) => SavedPrefer::Least { measure: measure.into() },
                Prefer::Most(measure) => SavedPrefer::Most { measure: measure.into() },
            }),
            keep: keep.map(|keep| match keep {
                Keep::UntilDone => SavedKeep::UntilDone,
                Keep::For(seconds) => SavedKeep::For { seconds },
                Keep::Until(test) => SavedKeep::Until { test: test.into() },
            }),
            share: share.map(u32::from),
            only: only.map(u32::from),
        })
    }

    /// Gives a SAP these tests and this manner. Without any one of them it would mean something else.
    pub fn resolve(&self, loader: &Loader<'_>, sap: &mut Sap) -> Result<()> {
        let agents =
            |count: u32| u16::try_from(count).map_err(|_| damaged(format_args!("a SAP is for {count} agents")));
        sap.tests = self.tests.iter().map(|test| test.resolve(loader)).collect::<Result<_>>()?;
        sap.manner = Manner {
            in_order: self.in_order,
            approach: self.approach,
            prefer: match &self.prefer {
                None => None,
                Some(SavedPrefer::Least { measure }) => Some(Prefer::Least(measure.resolve(loader)?)),
                Some(SavedPrefer::Most { measure }) => Some(Prefer::Most(measure.resolve(loader)?)),
            },
            keep: match &self.keep {
                None => None,
                Some(SavedKeep::UntilDone) => Some(Keep::UntilDone),
                Some(SavedKeep::For { seconds }) => Some(Keep::For(*seconds)),
                Some(SavedKeep::Until { test }) => Some(Keep::Until(test.resolve(loader)?)),
            },
            share: self.share.map(agents).transpose()?,
            only: self.only.map(agents).transpose()?,
        };
        Ok(())
    }
}

impl From<Test> for SavedTest {
    fn from(Test { measure, range, negated }: Test) -> Self {
        Self { measure: measure.into(), range: range.into(), negated }
    }
}

impl SavedTest {
    fn resolve(&self, loader: &Loader<'_>) -> Result<Test> {
        let range = self.range.resolve(&|end| self.measure.resolve_value(loader, end.into()))?;
        Ok(Test { measure: self.measure.resolve(loader)?, range, negated: self.negated })
    }
}
