//! The names at the head of a binary save. The rest of it refers to them by index.

use std::collections::BTreeSet;

use super::codes::{Aimed, Shape};
use super::matcher::{NameList, Quoted};
use super::record::{ActionIndex, ClassIndex, FeatureIndex, record};
use super::wire::{Reader, Writer, ensure_intact};
use crate::error::Result;
use crate::limits;
use crate::world::{Controller, Roster, Side};

record! {
    #[derive(PartialEq)]
    pub(super) struct SavedFeature<'a> {
        name: &'a str,
        of_world: bool,
        shape: Shape,
        values: Vec<&'a str> [limits::CATEGORY_VALUES, "values of a category"],
    }
}

record! {
    #[derive(PartialEq)]
    pub(super) struct SavedAction<'a> {
        name: &'a str,
        aimed: Aimed,
    }
}

record! {
    #[derive(PartialEq)]
    pub(super) struct SavedClass<'a> {
        name: &'a str,
        features: Vec<FeatureIndex> [limits::FEATURES, "features"],
        actions: Vec<ActionIndex> [limits::CLASS_ACTIONS, "action kinds of a class"],
    }
}

record! {
    #[derive(Clone, Copy, PartialEq)]
    pub(super) struct SavedSlot<'a> {
        name: &'a str,
        class: ClassIndex,
        side: Side,
        controller: Controller,
    }
}

/// The game as it was when the save was written.
#[derive(PartialEq)]
pub(super) struct Names<'a> {
    pub features: Vec<SavedFeature<'a>>,
    pub actions: Vec<SavedAction<'a>>,
    pub classes: Vec<SavedClass<'a>>,
    pub slots: Vec<SavedSlot<'a>>,
}

impl<'a> Names<'a> {
    pub fn of(roster: &'a Roster) -> Self {
        let schema = roster.schema();
        let features = schema.features().iter().map(|feature| SavedFeature {
            name: &feature.name,
            of_world: feature.of_world,
            shape: Shape::of(&feature.kind),
            values: feature.kind.values().iter().map(String::as_str).collect(),
        });
        let actions = schema
            .actions()
            .iter()
            .map(|action| SavedAction { name: &action.name, aimed: Aimed::of(action.targeting) });
        let classes = schema.classes().iter().map(|class| SavedClass {
            name: &class.name,
            features: class.features.iter().map(|&feature| feature.into()).collect(),
            actions: class.actions.iter().map(|&action| action.into()).collect(),
        });
        Self {
            features: features.collect(),
            actions: actions.collect(),
            classes: classes.collect(),
            slots: slots_of(roster),
        }
    }

    /// Gives everything that the designer has renamed its name of today.
    pub fn renamed(mut self, roster: &'a Roster) -> Self {
        rename(roster, NameList::Features, self.features.iter_mut().map(|feature| &mut feature.name).collect());
        rename(roster, NameList::Actions, self.actions.iter_mut().map(|action| &mut action.name).collect());
        rename(roster, NameList::Classes, self.classes.iter_mut().map(|class| &mut class.name).collect());
        rename(roster, NameList::Agents, self.slots.iter_mut().map(|slot| &mut slot.name).collect());
        for saved in &mut self.features {
            if let Some(feature) = roster.schema().find_feature(saved.name) {
                let kind = &roster.schema().features()[feature.index()].kind;
                rename(roster, NameList::Values(kind), saved.values.iter_mut().collect());
            }
        }
        self
    }
}

/// Two things that a save tells apart never become one: the second keeps its old name, and is missing.
fn rename<'a>(roster: &'a Roster, list: NameList<'_>, mut names: Vec<&mut &'a str>) {
    for index in 0..names.len() {
        let current = list.current(roster, names[index]);
        if current != *names[index] && names.iter().all(|name| **name != current) {
            *names[index] = current;
        }
    }
}

fn slots_of(roster: &Roster) -> Vec<SavedSlot<'_>> {
    let slots = roster.slots().iter().map(|slot| SavedSlot {
        name: &slot.name,
        class: slot.class.into(),
        side: slot.side,
        controller: slot.controller,
    });
    slots.collect()
}

impl Writer {
    pub fn names(&mut self, roster: &Roster) {
        let Names { features, actions, classes, slots } = Names::of(roster);
        self.write(&features);
        self.write(&actions);
        self.write(&classes);
        self.write(&slots);
    }

    pub fn slots(&mut self, roster: &Roster) {
        self.write(&slots_of(roster));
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
