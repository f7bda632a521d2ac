//! What a watchful player remembers of the fight so far.

use crate::error::bytes_of;
use crate::frame::State;
use crate::roster::Cast;
use crate::{ActionId, AgentId, Among, Order, Side, Status, Targeting, UNSEEN};

/// The pairs of action kind and target remembered for one agent. Past it, the one that has faded
/// most is forgotten.
pub(crate) const DEEDS: usize = 24;

/// Memories fade once in this many steps, by these factors: never, and with half-lives of 512,
/// 128 and 32 steps.
const FADE_STEPS: u32 = 8;
const FADE: [f32; FADES] = [1.0, 0.989_228, 0.957_603, 0.840_896];
pub(crate) const FADES: usize = 4;

/// How often an agent has finished one action kind on one target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Deed {
    pub action: ActionId,
    pub target: Option<AgentId>,
    /// By rate of fading.
    pub counts: [f32; FADES],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Memory {
    pub target: Option<AgentId>,
    /// What it began and has not finished.
    pub doing: Option<Order>,
    /// Steps that it has let pass while ready, since its last action or the first blow.
    pub waited: u32,
    /// By rate of fading: 1 when it opened hostilities.
    pub struck_first: [f32; FADES],
    pub status: Status,
    pub health: f32,
    pub deeds: u8,
}

impl Memory {
    pub const BLANK: Self = Self {
        target: None,
        doing: None,
        waited: 0,
        struck_first: [0.0; FADES],
        status: Status::Absent,
        health: UNSEEN,
        deeds: 0,
    };
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct History {
    pub agents: Vec<Memory>,
    /// Whether anyone has been hurt, or has finished an action against the other side.
    pub hostile: bool,
    pub step: u32,
    pub deeds: Vec<Deed>,
}

impl History {
    pub fn new(agents: usize) -> Self {
        let deed = Deed { action: ActionId::new(0), target: None, counts: [0.0; FADES] };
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
        let is_gone = |status| matches!(status, Status::Absent | Status::Dead);
        for (index, now) in state.agents.iter().enumerate() {
            if is_gone(self.agents[index].status) && !is_gone(now.status) && self.step > 1 {
                self.forget(AgentId::new(index));
            }
        }
        for (index, now) in state.agents.iter().enumerate() {
            let (agent, before) = (AgentId::new(index), self.agents[index].status);
            if before == Status::Busy && now.status == Status::Busy && now.began.is_none() {
                continue;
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
            if now.status != Status::Busy && self.agents[index].doing.is_some() {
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
        // An enemy that attacks has plainly noticed the party. A move cannot count: a trace may give
        // it no target where the model's order has one.
        let is_enemy = cast.slots[agent.index()].side == Side::Enemy;
        self.hostile |= is_enemy && !is_move(cast, order) && is_against(cast, agent, order);
    }

    /// An action counts from when it ends, since that is when most take effect.
    #[inline]
    fn finish(&mut self, cast: &Cast, agent: AgentId) {
        let memory = &mut self.agents[agent.index()];
        let Some(order) = memory.doing.take().filter(|&order| !is_move(cast, order)) else { return };
        if !self.hostile && is_against(cast, agent, order) {
            (self.hostile, memory.struck_first) = (true, [1.0; FADES]);
        }
        let deeds = &mut self.deeds[agent.index() * DEEDS..][..DEEDS];
        let used = usize::from(memory.deeds);
        let known = deeds[..used].iter().position(|deed| deed.action == order.action && deed.target == order.target);
        let place = known.unwrap_or_else(|| {
            let faintest = || (0..DEEDS).min_by(|&a, &b| deeds[a].counts[1].total_cmp(&deeds[b].counts[1]));
            let place = if used < DEEDS { used } else { faintest().unwrap_or(0) };
            memory.deeds = (used + 1).min(DEEDS) as u8;
            deeds[place] = Deed { action: order.action, target: order.target, counts: [0.0; FADES] };
            place
        });
        deeds[place].counts.iter_mut().for_each(|count| *count += 1.0);
    }

    fn look_for_harm(&mut self, cast: &Cast, state: &State) {
        let Some(health) = cast.layout.health else { return };
        let offset = usize::from(cast.layout.columns[health.index()].offset);
        let mut hurt = None;
        for (index, memory) in self.agents.iter_mut().enumerate() {
            let agent = AgentId::new(index);
            let now =
                if state.status(agent).is_visible() { state.values[cast.layout.row(agent) + offset] } else { UNSEEN };
            hurt = hurt.or((now != UNSEEN && now < memory.health).then_some(agent));
            memory.health = now;
        }
        let Some(hurt) = hurt else { return };
        self.hostile = true;
        // Harm with no finished action behind it comes from one that is under way.
        for culprit in cast.candidates(hurt, Among::Enemies) {
            let memory = &mut self.agents[culprit.index()];
            if memory.doing.is_some_and(|order| !is_move(cast, order) && order.target.is_none_or(|on| on == hurt)) {
                memory.struck_first = [1.0; FADES];
            }
        }
    }

    fn fade(&mut self) {
        // Cut off long before a count could turn subnormal.
        let fade = |counts: &mut [f32; FADES]| {
            *counts = std::array::from_fn(|rate| if counts[rate] < 1e-6 { 0.0 } else { counts[rate] * FADE[rate] });
        };
        for (memory, deeds) in self.agents.iter_mut().zip(self.deeds.chunks_exact_mut(DEEDS)) {
            fade(&mut memory.struck_first);
            deeds[..usize::from(memory.deeds)].iter_mut().for_each(|deed| fade(&mut deed.counts));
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

fn is_move(cast: &Cast, order: Order) -> bool {
    matches!(cast.schema.actions()[order.action.index()].targeting, Targeting::Move { .. })
}

fn is_against(cast: &Cast, agent: AgentId, order: Order) -> bool {
    order.target.is_some_and(|target| cast.is_among(agent, target, Among::Enemies))
}
