//! The names at the head of a binary save. The rest of it refers to them by index.

use std::collections::BTreeSet;

use super::codes::{Aimed, Shape};
use super::losses::Quoted;
use super::wire::{Reader, Writer, sound};
use crate::error::Result;
use crate::limits;
use crate::world::{Controller, FeatureKind, Roster, Side};

pub(super) struct SavedFeature<'a> {
    pub name: &'a str,
    pub of_world: bool,
    pub shape: Shape,
    /// A category's.
    pub values: Vec<&'a str>,
}

pub(super) struct SavedAction<'a> {
    pub name: &'a str,
    pub aimed: Aimed,
}

pub(super) struct SavedClass<'a> {
    pub name: &'a str,
    pub features: Vec<usize>,
    pub actions: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct SavedSlot<'a> {
    pub name: &'a str,
    pub class: usize,
    pub side: Side,
    pub controller: Controller,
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
            out.put((&feature.name, feature.of_world));
            out.code(Shape::of(&feature.kind));
            out.put(values_of(&feature.kind));
        });
        self.list(schema.actions(), |out, action| {
            out.put(&action.name);
            out.code(Aimed::of(action.targeting));
        });
        self.list(schema.classes(), |out, class| out.put((&class.name, &class.features, &class.actions)));
        self.slots(roster);
    }

    pub fn slots(&mut self, roster: &Roster) {
        self.list(roster.slots(), |out, slot| {
            out.put((&slot.name, slot.class));
            out.code(slot.side);
            out.code(slot.controller);
        });
    }
}

impl<'a> Reader<'a> {
    pub fn names(&mut self) -> Result<Names<'a>> {
        let features = self.list(limits::FEATURES, "features", |input| {
            let ((name, of_world), shape) = (input.take()?, input.code()?);
            let values = input.list(limits::CATEGORY_VALUES, "values of a category", Self::take)?;
            check_names(values.iter().copied())?;
            Ok(SavedFeature { name, of_world, shape, values })
        })?;
        let actions = self.list(limits::ACTIONS, "action kinds", |input| {
            Ok(SavedAction { name: input.take()?, aimed: input.code()? })
        })?;
        let classes = self.list(limits::CLASSES, "classes", |input| {
            Ok(SavedClass {
                name: input.take()?,
                features: input.list(limits::FEATURES, "features", |input| input.index(features.len(), "feature"))?,
                actions: input.list(limits::CLASS_ACTIONS, "action kinds of a class", |input| {
                    input.index(actions.len(), "action kind")
                })?,
            })
        })?;
        check_names(features.iter().map(|feature| feature.name))?;
        check_names(actions.iter().map(|action| action.name))?;
        check_names(classes.iter().map(|class| class.name))?;
        Ok(Names { slots: self.slots(classes.len())?, features, actions, classes })
    }

    pub fn slots(&mut self, classes: usize) -> Result<Vec<SavedSlot<'a>>> {
        let slots = self.list(limits::AGENTS, "agents", |input| {
            let (name, class) = (input.take()?, input.index(classes, "class")?);
            Ok(SavedSlot { name, class, side: input.code()?, controller: input.code()? })
        })?;
        check_names(slots.iter().map(|slot| slot.name))?;
        Ok(slots)
    }
}

fn check_names<'a>(names: impl Iterator<Item = &'a str>) -> Result<()> {
    let mut taken = BTreeSet::new();
    for name in names {
        let is_name = (1..=limits::NAME_BYTES).contains(&name.len()) && !name.contains(char::is_control);
        sound!(is_name, "{} is not a name", Quoted(name));
        sound!(taken.insert(name), "it has the name {} twice", Quoted(name));
    }
    Ok(())
}
