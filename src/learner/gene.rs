//! A learned SAP in a form that can be copied without allocating.

use std::ops::{Deref, DerefMut};

use crate::sap::{Action, Aim, Manner, Place, Sap, Test};
use crate::world::Measure;

/// The most tests of a learned SAP. More would be hard to read.
pub(super) const MOST_TESTS: usize = 2;

/// A learned SAP, apart from its situation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Gene {
    pub group: usize,
    pub action: Action,
    pub tests: Tests,
    pub manner: Manner,
}

impl Gene {
    /// One with neither tests nor a manner.
    pub fn plain(group: usize, action: Action) -> Self {
        Self { group, action, tests: Tests::NONE, manner: Manner::default() }
    }

    /// Returns `None` if the SAP has too many tests.
    pub fn of(group: usize, sap: &Sap) -> Option<Self> {
        let mut tests = Tests { count: sap.tests.len(), ..Tests::NONE };
        tests.slots.get_mut(..sap.tests.len())?.copy_from_slice(&sap.tests);
        Some(Self { group, action: sap.action, tests, manner: sap.manner })
    }

    /// Whether the two differ at most in whose they are.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        self.action == other.action && self.tests == other.tests && self.manner == other.manner
    }

    /// What [`Sap::is_ordered`] says of it if it has no situation.
    pub fn asks_for_order(&self) -> bool {
        !self.tests.is_empty() || self.manner.in_order || matches!(self.action.aim, Aim::Place(Place::OutOf(..)))
    }
}

/// A list of up to [`MOST_TESTS`] tests.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tests {
    slots: [Test; MOST_TESTS],
    count: usize,
}

impl Tests {
    pub const NONE: Self = Self { slots: [Measure::Time.at_least(0.0); MOST_TESTS], count: 0 };

    pub fn push(&mut self, test: Test) {
        self.slots[self.count] = test;
        self.count += 1;
    }

    pub fn remove(&mut self, index: usize) {
        self[index..].rotate_left(1);
        self.count -= 1;
    }
}

impl Deref for Tests {
    type Target = [Test];

    fn deref(&self) -> &[Test] {
        &self.slots[..self.count]
    }
}

impl DerefMut for Tests {
    fn deref_mut(&mut self) -> &mut [Test] {
        &mut self.slots[..self.count]
    }
}

impl PartialEq for Tests {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}
