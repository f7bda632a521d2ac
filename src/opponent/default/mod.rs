//! The default model: a set of theories that all explain the view, and that differ where it is silent.
//!
//! In each theory an enemy picks its focus by weighted [clues](clue), and then goes down its action kinds. A
//! [tree] over what it sees and its clocks gives the chance of each. A point comes from a [formula](aiming) or is one
//! of the [places] that it was seen to go to.

mod aiming;
mod clue;
mod context;
mod crowd;
mod decide;
mod fit;
mod group;
mod learn;
mod novelty;
mod places;
mod player;
mod signal;
mod slices;
mod tracker;
mod tree;

use std::sync::Arc;

use self::group::Group;
use self::slices::Task;
use super::coverage::Coverage;
use super::interface::{Build, Model, Play};
use super::{Conflict, ModelOptions};
use crate::view::View;
use crate::world::{ActionId, Roster};

#[derive(Debug)]
struct DefaultModel {
    roster: Roster,
    groups: Vec<Group>,
    /// By agent.
    group_of: Vec<Option<usize>>,
    /// By class.
    usual_attacks: Vec<Option<ActionId>>,
    conflicts: Vec<Conflict>,
    coverage: Coverage,
}

impl Model for DefaultModel {
    fn player(self: Arc<Self>) -> Box<dyn Play> {
        Box::new(player::Player::new(self))
    }

    fn observed_saps(&self) -> usize {
        self.groups.iter().map(|group| group.seen.decisions).sum()
    }

    fn conflicts(&self) -> &[Conflict] {
        &self.conflicts
    }

    fn coverage(&self) -> Option<&Coverage> {
        Some(&self.coverage)
    }

    fn memory(&self) -> usize {
        self.groups.iter().map(Group::memory).sum()
    }
}

pub(super) struct Builder(Task<DefaultModel>);

impl Builder {
    pub fn new(roster: &Roster, view: &View, options: ModelOptions) -> Self {
        Self(Task::new(learn::learn(roster.clone(), view.clone(), options)))
    }
}

impl Build for Builder {
    fn advance(&mut self) -> Option<Arc<dyn Model>> {
        let model = self.0.advance()?;
        Some(Arc::new(model))
    }
}
