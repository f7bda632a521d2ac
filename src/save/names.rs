//! The names at the head of a binary save. The rest of it refers to them by index.

use std::collections::BTreeSet;

use super::codes::{Aimed, Shape};
use super::matcher::Quoted;
use super::record::{ActionIndex, ClassIndex, FeatureIndex, record};
use super::wire::{Reader, Writer, ensure_intact};
use crate::error::Result;
use crate::limits;
use crate::world::{Controller, FeatureKind, Roster, Side};

record! {
    pub(super) struct SavedFeature<'a> {
        name: &'a str,
        of_world: bool,
        shape: Shape,
        values: Vec<&'a str> [limits::CATEGORY_VALUES, "values of a category"],
    }
}

record! {
    pub(super) struct SavedAction<'a> {
        name: &'a str,
        aimed: Aimed,
    }
}

record! {
    pub(super) struct SavedClass<'a> {
        name: &'a str,
        features: Vec<FeatureIndex> [limits::FEATURES, "features"],
        actions: Vec<ActionIndex> [limits::CLASS_ACTIONS, "action kinds of a class"],
    }
}

record! {
    #[derive(Clone, Copy)]
    pub(super) struct SavedSlot<'a> {
        name: &'a str,
        class: ClassIndex,
        side: Side,
        controller: Controller,
    }
}

/// The game as it was when the save was written.
pub(super) struct Names<'a> {
    pub features: Vec<SavedFeature<'a>>,
    pub actions: Vec<SavedAction<'a>>,
    pub classes: Vec<SavedClass<'a>>,
    pub slots: Vec<SavedSlot<'a>>,
}

/// The names of a category's values; none for any other kind.
pub(super) fn values_of(kind: &FeatureKind) -> &[String] {
    if let FeatureKind::Category(values) = kind { values } else { &[] }
}

impl Writer {
    pub fn names(&mut self, roster: &Roster) {
        let schema = roster.schema();
        self.list(schema.features(), |out, feature| {
            out.write(&SavedFeature {
                name: &feature.name,
                of_world: feature.of_world,
                shape: Shape::of(&feature.kind),
                values: values_of(&feature.kind).iter().map(String::as_str).collect(),
            });
        });
        self.list(schema.actions(), |out, action| {
            out.write(&SavedAction { name: &action.name, aimed: Aimed::of(action.targeting) });
        });
        self.list(schema.classes(), |out, class| {
            out.write(&SavedClass {
                name: &class.name,
                features: class.features.iter().map(|&feature| feature.into()).collect(),
                actions: class.actions.iter().map(|&action| action.into()).collect(),
            });
        });
        self.slots(roster);
    }

    pub fn slots(&mut self, roster: &Roster) {
        self.list(roster.slots(), |out, slot| {
            out.write(&SavedSlot {
                name: &slot.name,
                class: slot.class.into(),
                side: slot.side,
                controller: slot.controller,
            });
        });
    }
}

impl<'a> Reader<'a> {
    /// Reads names, against which the indexes that follow are checked.
    pub fn names(&mut self) -> Result<Names<'a>> {
        let features: Vec<SavedFeature<'_>> = self.list(limits::FEATURES, "features", Self::read)?;
        check_names(&mut features.iter().map(|feature| feature.name))?;
        for feature in &features {
            check_names(&mut feature.values.iter().copied())?;
        }
        self.name_counts.features = features.len();

        let actions: Vec<SavedAction<'_>> = self.list(limits::ACTIONS, "action kinds", Self::read)?;
        check_names(&mut actions.iter().map(|action| action.name))?;
        self.name_counts.actions = actions.len();

        let classes: Vec<SavedClass<'_>> = self.list(limits::CLASSES, "classes", Self::read)?;
        check_names(&mut classes.iter().map(|class| class.name))?;
        self.name_counts.classes = classes.len();

        let slots = self.slots()?;
        self.name_counts.agents = slots.len();
        Ok(Names { features, actions, classes, slots })
    }

    pub fn slots(&mut self) -> Result<Vec<SavedSlot<'a>>> {
        let slots: Vec<SavedSlot<'_>> = self.list(limits::AGENTS, "agents", Self::read)?;
        check_names(&mut slots.iter().map(|slot| slot.name))?;
        Ok(slots)
    }
}

fn check_names(names: &mut dyn Iterator<Item = &str>) -> Result<()> {
    let mut taken = BTreeSet::new();
    for name in names {
        let is_name = (1..=limits::NAME_BYTES).contains(&name.len()) && !name.contains(char::is_control);
        ensure_intact!(is_name, "{} is not a name", Quoted(name));
        ensure_intact!(taken.insert(name), "it has the name {} twice", Quoted(name));
    }
    Ok(())
}
