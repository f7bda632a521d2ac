//! What a watchful player remembers of the fight so far.

use crate::error::bytes_of;
use crate::limits;
use crate::world::{ActionId, AgentId, Among, FrameData, Intent, Order, RosterData, Side, Status, Targeting, UNSEEN};

/// The pairs of action kind and target remembered for one agent. Past it, the one that has faded
/// most is forgotten.
pub(crate) const REMEMBERED_ACTIONS: usize = 24;

/// Memories fade once in this many seconds, by these factors: never, and with half-lives of about
/// 51, 13 and 3 seconds.
const FADE_SECONDS: f32 = 0.8;
const FADE: [f32; FADES] = [1.0, 0.989_228, 0.957_603, 0.840_896];
pub(crate) const FADES: usize = 4;

/// How often an agent has finished one action kind on one target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ActionCount {
    pub action: ActionId,
    pub target: Option<AgentId>,
    /// By rate of fading.
    pub counts: [f32; FADES],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct AgentMemory {
    pub target: Option<AgentId>,
    /// What it began and has not finished.
    pub doing: Option<Order>,
    /// Steps that it has let pass while ready, since its last action or the first blow.
    pub waited: u32,
    /// By rate of fading: 1 when it opened hostilities.
    pub struck_first: [f32; FADES],
    pub status: Status,
    pub health: f32,
    pub action_counts: u8,
}

impl AgentMemory {
    pub const BLANK: Self = Self {
        target: None,
        doing: None,
        waited: 0,
        struck_first: [0.0; FADES],
        status: Status::Absent,
        health: UNSEEN,
        action_counts: 0,
    };
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct History {
    pub agents: Vec<AgentMemory>,
    /// Whether anyone has been hurt, or has finished an action against the other side.
    pub hostile: bool,
    pub step: u32,
    pub action_counts: Vec<ActionCount>,
    /// By agent, then by its class's action kinds: the step at which it last began that kind, or 0.
    pub began_at: Vec<[u32; limits::CLASS_ACTIONS]>,
    /// By agent. They name SAPs by index, so they hold for one strategy only.
    pub intents: Vec<Intent>,
}

impl History {
    pub fn new(agents: usize) -> Self {
        let action_count = ActionCount { action: ActionId::new(0), target: None, counts: [0.0; FADES] };
        Self {
            agents: vec![AgentMemory::BLANK; agents],
            hostile: false,
            step: 0,
            action_counts: vec![action_count; agents * REMEMBERED_ACTIONS],
            began_at: vec![[0; limits::CLASS_ACTIONS]; agents],
            intents: vec![Intent::default(); agents],
        }
    }

    pub fn clear(&mut self) {
        self.agents.fill(AgentMemory::BLANK);
        self.began_at.fill([0; limits::CLASS_ACTIONS]);
        self.intents.fill(Intent::default());
        self.hostile = false;
        self.step = 0;
    }

    /// Takes over all but the intents, since another strategy may go on from here.
    pub fn copy_from(&mut self, other: &Self) {
        self.began_at.copy_from_slice(&other.began_at);
        self.intents.fill(Intent::default());
        self.agents.copy_from_slice(&other.agents);
        for (agent, memory) in other.agents.iter().enumerate() {
            let used = agent * REMEMBERED_ACTIONS..agent * REMEMBERED_ACTIONS + usize::from(memory.action_counts);
            self.action_counts[used.clone()].copy_from_slice(&other.action_counts[used]);
        }
        self.hostile = other.hostile;
        self.step = other.step;
    }

    pub fn is_blank(&self) -> bool {
        self.step == 0
    }

    #[inline]
    pub fn target(&self, agent: AgentId) -> Option<AgentId> {
        self.agents[agent.index()].target
    }

    #[inline]
    pub fn action_counts(&self, agent: AgentId) -> &[ActionCount] {
        &self.action_counts[agent.index() * REMEMBERED_ACTIONS..]
            [..usize::from(self.agents[agent.index()].action_counts)]
    }

    /// The step at which an agent was last seen to begin an action kind.
    pub fn began_at(&self, roster: &RosterData, agent: AgentId, action: ActionId) -> Option<u32> {
        let bit = roster.schema.bit(roster.slots[agent.index()].class, action)?;
        Some(self.began_at[agent.index()][usize::from(bit)]).filter(|&step| step > 0)
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.agents) + bytes_of(&self.action_counts) + bytes_of(&self.began_at) + bytes_of(&self.intents)
    }

    /// Takes in the next frame.
    pub fn watch(&mut self, roster: &RosterData, state: &FrameData) {
        self.step = self.step.saturating_add(1);
        let was_hostile = self.hostile;
        let is_gone = |status| matches!(status, Status::Absent | Status::Dead);
        for (index, now) in state.agents.iter().enumerate() {
            if is_gone(self.agents[index].status) && !is_gone(now.status) && self.step > 1 {
                self.forget(AgentId::new(index));
            }
        }
        for (index, now) in state.agents.iter().enumerate() {
            let agent = AgentId::new(index);
            let before = self.agents[index].status;
            if before == Status::Busy && now.status == Status::Busy && now.began.is_none() {
                continue;
            }
            let began = now.began.filter(|_| now.status.is_visible());
            let memory = &mut self.agents[index];
            memory.status = now.status;
            let idled = before == Status::Ready && began.is_none() && was_hostile;
            memory.waited = if idled { memory.waited.saturating_add(1) } else { 0 };
            if let Some(order) = began {
                self.finish(roster, agent);
                self.begin(roster, agent, order);
            }
            if now.status != Status::Busy && self.agents[index].doing.is_some() {
                self.finish(roster, agent);
            }
        }
        if !self.hostile {
            self.look_for_harm(roster, state);
        }
        if self.step.is_multiple_of(((FADE_SECONDS / roster.schema.step_seconds() + 0.5) as u32).max(1)) {
            self.fade();
        }
    }

    fn begin(&mut self, roster: &RosterData, agent: AgentId, order: Order) {
        if let Some(bit) = roster.schema.bit(roster.slots[agent.index()].class, order.action) {
            self.began_at[agent.index()][usize::from(bit)] = self.step;
        }
        let memory = &mut self.agents[agent.index()];
        memory.doing = Some(order);
        memory.target = order.target.or(memory.target);
        // An enemy that attacks has plainly noticed the party. A move cannot count: a trace may give
        // it no target where the model's order has one.
        let is_enemy = roster.slots[agent.index()].side == Side::Enemy;
        self.hostile |= is_enemy && !is_move(roster, order) && is_against(roster, agent, order);
    }

    /// An action counts from when it ends, since that is when most take effect.
    #[inline]
    fn finish(&mut self, roster: &RosterData, agent: AgentId) {
        let memory = &mut self.agents[agent.index()];
        let Some(order) = memory.doing.take().filter(|&order| !is_move(roster, order)) else { return };
        if !self.hostile && is_against(roster, agent, order) {
            self.hostile = true;
            memory.struck_first = [1.0; FADES];
        }
        let action_counts = &mut self.action_counts[agent.index() * REMEMBERED_ACTIONS..][..REMEMBERED_ACTIONS];
        let used = usize::from(memory.action_counts);
        let known = action_counts[..used]
            .iter()
            .position(|action_count| action_count.action == order.action && action_count.target == order.target);
        let place = known.unwrap_or_else(|| {
            let faintest = || {
                (0..REMEMBERED_ACTIONS)
                    .min_by(|&a, &b| action_counts[a].counts[1].total_cmp(&action_counts[b].counts[1]))
            };
            let place = if used < REMEMBERED_ACTIONS { used } else { faintest().unwrap_or(0) };
            memory.action_counts = (used + 1).min(REMEMBERED_ACTIONS) as u8;
            action_counts[place] = ActionCount { action: order.action, target: order.target, counts: [0.0; FADES] };
            place
        });
        action_counts[place].counts.iter_mut().for_each(|count| *count += 1.0);
    }

    fn look_for_harm(&mut self, roster: &RosterData, state: &FrameData) {
        let Some(health) = roster.layout.health else { return };
        let offset = usize::from(roster.layout.columns[health.index()].offset);
        let mut hurt = None;
        for (index, memory) in self.agents.iter_mut().enumerate() {
            let agent = AgentId::new(index);
            let now =
                if state.status(agent).is_visible() { state.values[roster.layout.row(agent) + offset] } else { UNSEEN };
            hurt = hurt.or((now != UNSEEN && now < memory.health).then_some(agent));
            memory.health = now;
        }
        let Some(hurt) = hurt else { return };
        self.hostile = true;
        // Harm with no finished action behind it comes from one that is under way.
        for culprit in roster.candidates(hurt, Among::Enemies) {
            let memory = &mut self.agents[culprit.index()];
            if memory.doing.is_some_and(|order| !is_move(roster, order) && order.target.is_none_or(|on| on == hurt)) {
                memory.struck_first = [1.0; FADES];
            }
        }
    }

    fn fade(&mut self) {
        // Cut off long before a count could turn subnormal.
        let fade = |counts: &mut [f32; FADES]| {
            *counts = std::array::from_fn(|rate| if counts[rate] < 1e-6 { 0.0 } else { counts[rate] * FADE[rate] });
        };
        for (memory, action_counts) in
            self.agents.iter_mut().zip(self.action_counts.chunks_exact_mut(REMEMBERED_ACTIONS))
        {
            fade(&mut memory.struck_first);
            action_counts[..usize::from(memory.action_counts)]
                .iter_mut()
                .for_each(|action_count| fade(&mut action_count.counts));
        }
    }

    /// A reused slot holds someone new, so nothing done by or to its last holder counts.
    #[cold]
    fn forget(&mut self, agent: AgentId) {
        self.agents[agent.index()] = AgentMemory::BLANK;
        self.began_at[agent.index()].fill(0);
        for (memory, action_counts) in
            self.agents.iter_mut().zip(self.action_counts.chunks_exact_mut(REMEMBERED_ACTIONS))
        {
            memory.target.take_if(|target| *target == agent);
            for action_count in &mut action_counts[..usize::from(memory.action_counts)] {
                action_count.target.take_if(|target| *target == agent);
            }
        }
    }
}

fn is_move(roster: &RosterData, order: Order) -> bool {
    matches!(roster.schema.actions()[order.action.index()].targeting, Targeting::Move { .. })
}

fn is_against(roster: &RosterData, agent: AgentId, order: Order) -> bool {
    order.target.is_some_and(|target| roster.is_among(agent, target, Among::Enemies))
}
