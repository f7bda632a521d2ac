//! What a modelled enemy keeps in mind in a fight too large to look over at every step: the few foes around it, and
//! how many of its side are on each.

use super::group::faces_too_many;
use super::tracker::Track;
use crate::error::bytes_of;
use crate::world::{AgentId, Among, Controller, Muster, Perception, RosterData, Scene, Side, Status};

/// How many an enemy picks from, where it faces too many to weigh them all.
pub(super) const NEIGHBOURS: usize = 12;

/// It looks round for them once in this many seconds, or steps if that is sooner, and whenever a side has grown.
const LOOK_SECONDS: f32 = 1.0;
const LOOK_STEPS: f32 = 10.0;

/// The nearest of a group, the nearest first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbours {
    agents: [AgentId; NEIGHBOURS],
    count: usize,
}

impl Neighbours {
    const NONE: Self = Self { agents: [AgentId::new(0); NEIGHBOURS], count: 0 };

    /// Of those who are `accepted`. Nobody is near one who has no position.
    pub fn of(perception: &Perception<'_>, among: Among, accepted: impl Fn(AgentId) -> bool) -> Self {
        let Some((muster, here)) = perception.muster.zip(perception.position(perception.me)) else { return Self::NONE };
        let mut keys = [u64::MAX; NEIGHBOURS];
        muster.around(perception.part(among, None), here, f32::MAX, |agent, squared, reach| {
            if (agent == perception.me && among != Among::Team) || !accepted(agent) {
                return;
            }
            let mut key = Muster::sort_key(squared, agent);
            for kept in &mut keys {
                (*kept, key) = (key.min(*kept), key.max(*kept));
            }
            if keys[NEIGHBOURS - 1] != u64::MAX {
                *reach = Muster::from_sort_key(keys[NEIGHBOURS - 1]).0;
            }
        });
        let count = keys.partition_point(|&key| key != u64::MAX);
        Self { agents: keys.map(|key| Muster::from_sort_key(key).1), count }
    }

    pub fn agents(&self) -> &[AgentId] {
        &self.agents[..self.count]
    }
}

#[derive(Clone, Debug)]
pub(super) struct Crowd {
    /// By agent: its foes when it last looked round, and its side if it is alive and in sight.
    neighbours: Vec<Neighbours>,
    sides: Vec<Option<Side>>,
    /// By agent and then by side: how many have it as their focus.
    focused: Vec<[u16; 3]>,
    /// By side: how many were alive and in sight.
    strengths: [usize; 3],
    look_steps: u32,
}

impl Crowd {
    pub fn new(roster: &RosterData) -> Self {
        let agents = roster.slots.len();
        Self {
            neighbours: vec![Neighbours::NONE; agents],
            sides: vec![None; agents],
            focused: vec![[0; 3]; agents],
            strengths: [0; 3],
            look_steps: (LOOK_SECONDS / roster.schema.step_seconds()).round().clamp(1.0, LOOK_STEPS) as u32,
        }
    }

    pub fn clear(&mut self) {
        self.strengths = [0; 3];
    }

    /// Takes in the next frame, which the tracks have seen.
    pub fn watch(&mut self, scene: Scene<'_>, tracks: &[Track]) {
        let Scene { roster, state, history, .. } = scene;
        let before = std::mem::take(&mut self.strengths);
        self.focused.fill([0; 3]);
        for (&agent, side) in roster.everyone.iter().zip(&mut self.sides) {
            *side = state.status(agent).is_active().then(|| roster.side(state, agent));
            let Some(side) = *side else { continue };
            self.strengths[side as usize] += 1;
            if let Some(focus) = tracks[agent.index()].intent.focus {
                self.focused[focus.index()][side as usize] += 1;
            }
        }
        let has_grown = self.strengths.iter().zip(before).any(|(&now, before)| now > before);
        // They take turns, so that every step has as much to do.
        let period = if has_grown { 1 } else { self.look_steps as usize };
        for &agent in roster.everyone.iter().skip(history.step as usize % period).step_by(period) {
            let slot = &roster.slots[agent.index()];
            let is_modelled = slot.controller != Controller::Strategy || self.sides[agent.index()] != Some(slot.side);
            if is_modelled && matches!(state.status(agent), Status::Ready | Status::Busy) {
                let perception = scene.seen_by(agent);
                if faces_too_many(&perception, Among::Enemies) {
                    self.neighbours[agent.index()] = Neighbours::of(&perception, Among::Enemies, |_| true);
                }
            }
        }
    }

    /// Some may have died since.
    #[inline]
    pub fn neighbours(&self, agent: AgentId) -> &[AgentId] {
        self.neighbours[agent.index()].agents()
    }

    /// How many of a side have an agent as their focus.
    #[inline]
    pub fn focused_on(&self, agent: AgentId, by: Side) -> u16 {
        self.focused[agent.index()][by as usize]
    }

    #[inline]
    pub fn refocus(&mut self, agent: AgentId, from: Option<AgentId>, to: Option<AgentId>) {
        let Some(side) = self.sides[agent.index()] else { return };
        from.inspect(|from| self.focused[from.index()][side as usize] -= 1);
        to.inspect(|to| self.focused[to.index()][side as usize] += 1);
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.neighbours) + bytes_of(&self.sides) + bytes_of(&self.focused)
    }
}
