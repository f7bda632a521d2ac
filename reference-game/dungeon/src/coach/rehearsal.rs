//! The dungeon's mechanics as the huddle's simulation.

use huddle::{AgentId, Frame, Knowledge, Simulation, Status};

use super::Encounter;
use crate::{Enemies, Fight, MAX_UNITS, State, UnitSet};

/// A fight with no enemy logic of its own: the library gives every order.
#[derive(Clone, Debug)]
pub struct Rehearsal {
    encounter: Encounter,
    fight: Fight,
    /// The paused moment to start from, if not the start of the fight.
    save_point: Option<Fight>,
    unknown: UnitSet,
}

impl Rehearsal {
    /// Rehearses from the start of the fight.
    pub fn new(encounter: &Encounter) -> Self {
        let fight = Fight::new(encounter.scenario(), 0);
        Self { encounter: encounter.clone(), fight, save_point: None, unknown: UnitSet::EMPTY }
    }

    /// Rehearses from a moment of a fight.
    pub fn from_moment(encounter: &Encounter, moment: &Fight) -> Self {
        Self { save_point: Some(moment.clone()), ..Self::new(encounter) }
    }

    /// The fight as it stands.
    pub fn fight(&self) -> &Fight {
        &self.fight
    }
}

impl Simulation for Rehearsal {
    fn reset(&mut self, seed: u64, known: &Knowledge) -> huddle::Result<()> {
        self.unknown = self.fight.rules().ids().filter(|unit| !known.knows_agent(AgentId::new(unit.index()))).collect();
        match &self.save_point {
            Some(moment) => {
                self.fight.clone_from(moment);
                self.fight.reseed(seed);
            }
            None => self.fight.reset(seed),
        }
        self.fight.keep_out(self.unknown);
        Ok(())
    }

    fn observe(&mut self, frame: &mut Frame) -> huddle::Result<()> {
        self.encounter.observe(&self.fight, frame);
        // A reinforcement that the player knows of has to be beaten too, though it is not here yet.
        for unit in self.fight.rules().ids() {
            if self.fight.state(unit) == State::Absent && !self.unknown.contains(unit) {
                frame.agent(AgentId::new(unit.index()), Status::Unseen);
            }
        }
        Ok(())
    }

    fn step(&mut self, given: &[Option<huddle::Order>]) -> huddle::Result<()> {
        let mut orders = [None; MAX_UNITS];
        self.encounter.translate(&self.fight, given, &mut orders);
        self.fight.step(&orders);
        Ok(())
    }
}

/// A rehearsal against the real enemy logic. It cheats, and exists to measure what modelling costs.
#[derive(Clone, Debug)]
pub(super) struct Oracle {
    pub rehearsal: Rehearsal,
    pub enemies: Enemies,
}

impl Simulation for Oracle {
    fn reset(&mut self, seed: u64, known: &Knowledge) -> huddle::Result<()> {
        self.enemies.reset(seed);
        self.rehearsal.reset(seed, known)
    }

    fn observe(&mut self, frame: &mut Frame) -> huddle::Result<()> {
        self.rehearsal.observe(frame)
    }

    fn step(&mut self, given: &[Option<huddle::Order>]) -> huddle::Result<()> {
        let (Rehearsal { encounter, fight, .. }, mut orders) = (&mut self.rehearsal, [None; MAX_UNITS]);
        encounter.translate(fight, given, &mut orders);
        self.enemies.orders(fight, &mut orders);
        fight.step(&orders);
        self.enemies.watch(fight);
        Ok(())
    }
}
