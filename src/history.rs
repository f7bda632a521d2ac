//! What a watchful player remembers of the fight so far.

use serde::{Deserialize, Serialize};

use crate::error::bytes_of;
use crate::frame::State;
use crate::roster::Cast;
use crate::{ActionId, AgentId, Among, Order, Side, Status, Targeting, UNSEEN};

/// The pairs of action kind and target remembered for one agent. Past it, the one that has faded
/// most is forgotten.
pub(crate) const DEEDS: usize = 24;

/// Memories fade once in this many steps, by these factors: half-lives of 256 and 64 steps.
const FADE_STEPS: u32 = 8;
const FADE: [f32; 3] = [1.0, 0.978_572, 0.917_004];

/// How often an agent has aimed one action kind at one target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Deed {
    pub action: ActionId,
    pub target: Option<AgentId>,
    /// The plain count, then one for each rate of fading.
    pub counts: [f32; FADE.len()],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Memory {
    pub target: Option<AgentId>,
    /// What it began and has not finished.
    pub doing: Option<Order>,
    /// Steps that it has let pass while ready, since its last action or the first blow.
    pub waited: u32,
    pub status: Status,
    pub health: f32,
    pub deeds: u8,
}

impl Memory {
    pub const BLANK: Self =
        Self { target: None, doing: None, waited: 0, status: Status::Absent, health: UNSEEN, deeds: 0 };
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct History {
    pub agents: Vec<Memory>,
    /// Whether anyone has been hurt, or has finished an action against the other side.
    pub hostile: bool,
    pub step: u32,
    pub deeds: Vec<Deed>,
}

impl History {
    pub fn new(agents: usize) -> Self {
        let deed = Deed { action: ActionId::new(0), target: None, counts: [0.0; FADE.len()] };
        Self { agents: vec![Memory::BLANK; agents], hostile: false, step: 0, deeds: vec![deed; agents * DEEDS] }
    }

    pub fn clear(&mut self) {
        self.agents.fill(Memory::BLANK);
        (self.hostile, self.step) = (false, 0);
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.agents.copy_from_slice(&other.agents);
        for (agent, memory) in other.agents.iter().enumerate() {
            let used = agent * DEEDS..agent * DEEDS + usize::from(memory.deeds);
            self.deeds[used.clone()].copy_from_slice(&other.deeds[used]);
        }
        (self.hostile, self.step) = (other.hostile, other.step);
    }

    pub fn is_blank(&self) -> bool {
        self.step == 0
    }

    #[inline]
    pub fn target(&self, agent: AgentId) -> Option<AgentId> {
        self.agents[agent.index()].target
    }

    #[inline]
    pub fn deeds(&self, agent: AgentId) -> &[Deed] {
        &self.deeds[agent.index() * DEEDS..][..usize::from(self.agents[agent.index()].deeds)]
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.agents) + bytes_of(&self.deeds)
    }

    /// Takes in the next frame.
    pub fn watch(&mut self, cast: &Cast, state: &State) {
        self.step = self.step.saturating_add(1);
        let was_hostile = self.hostile;
        for (index, now) in state.agents.iter().enumerate() {
            let (agent, before) = (AgentId::new(index), self.agents[index].status);
            if before == Status::Busy && now.status == Status::Busy && now.began.is_none() {
                continue;
            }
            let is_gone = |status| matches!(status, Status::Absent | Status::Dead);
            if is_gone(before) && !is_gone(now.status) && self.step > 1 {
                self.forget(agent);
            }
            let began = now.began.filter(|_| now.status.is_visible());
            let memory = &mut self.agents[index];
            memory.status = now.status;
            let idled = before == Status::Ready && began.is_none() && was_hostile;
            memory.waited = if idled { memory.waited.saturating_add(1) } else { 0 };
            if let Some(order) = began {
                self.finish(cast, agent);
                self.begin(cast, agent, order);
            }
            if now.status != Status::Busy {
                self.finish(cast, agent);
            }
        }
        if !self.hostile {
            self.look_for_harm(cast, state);
        }
        if self.step.is_multiple_of(FADE_STEPS) {
            self.fade();
        }
    }

    fn begin(&mut self, cast: &Cast, agent: AgentId, order: Order) {
        let memory = &mut self.agents[agent.index()];
        memory.doing = Some(order);
        memory.target = order.target.or(memory.target);
        // An enemy that goes for the party has plainly noticed it.
        self.hostile |= cast.slots[agent.index()].side == Side::Enemy && is_against(cast, agent, order);
        if matches!(cast.schema.actions()[order.action.index()].targeting, Targeting::Move { .. }) {
            return;
        }
        let deeds = &mut self.deeds[agent.index() * DEEDS..][..DEEDS];
        let used = usize::from(memory.deeds);
        let known = deeds[..used].iter().position(|deed| deed.action == order.action && deed.target == order.target);
        let place = known.unwrap_or_else(|| {
            let faintest = || (0..DEEDS).min_by(|&a, &b| deeds[a].counts[1].total_cmp(&deeds[b].counts[1]));
            let place = if used < DEEDS { used } else { faintest().unwrap_or(0) };
            memory.deeds = (used + 1).min(DEEDS) as u8;
            deeds[place] = Deed { action: order.action, target: order.target, counts: [0.0; FADE.len()] };
            place
        });
        deeds[place].counts.iter_mut().for_each(|count| *count += 1.0);
    }

    #[inline]
    fn finish(&mut self, cast: &Cast, agent: AgentId) {
        if let Some(order) = self.agents[agent.index()].doing.take()
            && !self.hostile
        {
            let is_move = matches!(cast.schema.actions()[order.action.index()].targeting, Targeting::Move { .. });
            self.hostile = !is_move && is_against(cast, agent, order);
        }
    }

    fn look_for_harm(&mut self, cast: &Cast, state: &State) {
        let Some(health) = cast.layout.health else { return };
        let offset = usize::from(cast.layout.columns[health.index()].offset);
        for (index, memory) in self.agents.iter_mut().enumerate() {
            let agent = AgentId::new(index);
            let now =
                if state.status(agent).is_visible() { state.values[cast.layout.row(agent) + offset] } else { UNSEEN };
            self.hostile |= now != UNSEEN && now < memory.health;
            memory.health = now;
        }
    }

    fn fade(&mut self) {
        for (memory, deeds) in self.agents.iter().zip(self.deeds.chunks_exact_mut(DEEDS)) {
            for deed in &mut deeds[..usize::from(memory.deeds)] {
                // Cut off long before a count could turn subnormal.
                let faded = |rate: usize| if deed.counts[rate] < 1e-6 { 0.0 } else { deed.counts[rate] * FADE[rate] };
                deed.counts = std::array::from_fn(faded);
            }
        }
    }

    /// A reused slot holds someone new, so nothing done by or to its last holder counts.
    #[cold]
    fn forget(&mut self, agent: AgentId) {
        self.agents[agent.index()] = Memory::BLANK;
        for (memory, deeds) in self.agents.iter_mut().zip(self.deeds.chunks_exact_mut(DEEDS)) {
            memory.target.take_if(|target| *target == agent);
            for deed in &mut deeds[..usize::from(memory.deeds)] {
                deed.target.take_if(|target| *target == agent);
            }
        }
    }
}

fn is_against(cast: &Cast, agent: AgentId, order: Order) -> bool {
    order.target.is_some_and(|target| cast.is_among(agent, target, Among::Enemies))
}
