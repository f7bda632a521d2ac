//! Pilots in the binary form.

use super::frames::{SAVED_UNSEEN, SavedOrder};
use super::loader::{Loader, load, save};
use super::matcher::{Loaded, OnMissing, Quoted};
use super::record::{ActionIndex, AgentIndex, Since, record};
use super::wire::{Kind, Writer, check_index, ensure_intact};
use crate::error::{Result, ensure};
use crate::limits;
use crate::pilot::Pilot;
use crate::sap::Strategy;
use crate::world::{
    ActionCount, AgentId, AgentMemory, Claim, Commitment, History, Intent, Order, REMEMBERED_ACTIONS, Roster, Status,
};

/// The most action counts that an agent's saved memory holds.
const SAVED_ACTIONS: usize = 24;
const _: () =
    assert!(REMEMBERED_ACTIONS == SAVED_ACTIONS, "saved memories must now be converted to and from live ones");

/// One count that never fades, and three with half-lives of 512, 128 and 32 steps.
type SavedCounts = [f32; 4];

record! {
    /// What comes before the memory of each slot.
    struct SavedHistoryHead {
        step: u32,
        hostile: bool,
    }
}

record! {
    struct SavedMemory {
        status: Status,
        health: f32,
        waited: u32,
        struck_first: SavedCounts,
        target: Option<AgentIndex>,
        doing: Option<SavedOrder>,
        action_counts: Vec<SavedActionCount> [SAVED_ACTIONS, "remembered actions of an agent"],
    }
}

record! {
    struct SavedActionCount {
        action: ActionIndex,
        target: Option<AgentIndex>,
        counts: SavedCounts,
    }
}

record! {
    /// What format 2 remembers of each slot, after all that format 1 does.
    struct SavedTimes {
        /// For each action kind of the agent's class, up to the last that it has begun, the step
        /// at which it last did, or 0.
        began_at: Vec<u32> [limits::CLASS_ACTIONS, "action kinds of a class"],
    }
}

record! {
    struct SavedIntents {
        agents: Vec<SavedIntent> [limits::AGENTS, "agents"],
    }
}

record! {
    struct SavedIntent {
        agent: AgentIndex,
        commitment: Option<SavedCommitment>,
        claim: Option<SavedClaim>,
    }
}

record! {
    struct SavedCommitment {
        sap: u32,
        target: Option<AgentIndex>,
        since: u32,
    }
}

record! {
    struct SavedClaim {
        task: u32,
        target: Option<AgentIndex>,
    }
}

impl Pilot {
    /// The binary save, for a game saved in mid-fight: the strategy, what the pilot remembers, its
    /// fire counts and its overrides. An [opponent model](Self::set_model) is not part of it.
    pub fn to_bytes(&self) -> Vec<u8> {
        save(Kind::Pilot, self.roster(), |out| {
            out.strategy(&self.strategy);
            self.fires.iter().for_each(|fires| out.write::<u32>(fires));
            out.history(&self.history);
            self.overridden.iter().for_each(|overridden| out.write::<bool>(overridden));
            out.write(&Since::<2, _>(SavedIntents::of(&self.history)));
        })
    }

    /// Loads a binary save. Beside what a strategy drops, the memory of an agent or of an action
    /// can be dropped.
    ///
    /// # Errors
    /// As [`Strategy::from_bytes`](crate::Strategy::from_bytes).
    pub fn from_bytes(roster: &Roster, bytes: &[u8], missing: OnMissing) -> Result<Loaded<Self>> {
        load(Kind::Pilot, roster, bytes, missing, |loader| {
            let (strategy, kept) = loader.strategy_and_kept("")?;
            let mut pilot = Self::try_new(&strategy)?;
            pilot.fires.clear();
            for &is_kept in &kept {
                let fires: u32 = loader.input.read()?;
                pilot.fires.extend(is_kept.then_some(fires));
            }
            let mut history = loader.history()?;
            for saved in (0..loader.names.slots.len()).map(AgentIndex) {
                let is_overridden: bool = loader.input.read()?;
                if is_overridden {
                    let handed_over = loader.agent_at(saved).and_then(|agent| pilot.set_override(agent, true));
                    loader.matcher.keep_or_drop(handed_over, "the overrides", "the override")?;
                }
            }
            let Since::<2, SavedIntents>(intents) = loader.input.read()?;
            for saved in intents.iter().flat_map(|intents| &intents.agents) {
                let intent = saved.resolve(loader, &strategy, &kept);
                if let Some((agent, intent)) = loader.matcher.keep_or_drop(intent, "the commitments", "one")? {
                    history.intents[agent.index()] = intent;
                }
            }
            pilot.set_history(history);
            Ok(pilot)
        })
    }
}

impl Writer {
    pub fn history(&mut self, history: &History) {
        self.write(&SavedHistoryHead { step: history.step, hostile: history.hostile });
        for agent in 0..history.agents.len() {
            self.write(&SavedMemory::of(history, AgentId::new(agent)));
        }
        // Only a strategy of format 2 can ask for these.
        if self.has_fields_of(2) {
            for steps in &history.began_at {
                let used = steps.iter().rposition(|&step| step > 0).map_or(0, |last| last + 1);
                self.write(&SavedTimes { began_at: steps[..used].to_vec() });
            }
        }
    }
}

impl SavedIntents {
    /// Returns `None` if nobody has an intent.
    fn of(history: &History) -> Option<Self> {
        let saved = |(agent, Intent { commitment, claim }): (usize, Intent)| SavedIntent {
            agent: AgentIndex(agent),
            commitment: commitment.map(|Commitment { sap, target, since }| SavedCommitment {
                sap,
                target: target.map(Into::into),
                since,
            }),
            claim: claim.map(|Claim { task, target, .. }| SavedClaim { task, target: target.map(Into::into) }),
        };
        let intents = history.intents.iter().copied().enumerate();
        let agents: Vec<_> = intents.filter(|(_, intent)| *intent != Intent::default()).map(saved).collect();
        (!agents.is_empty()).then_some(Self { agents })
    }
}

impl SavedIntent {
    /// `kept` says of each saved SAP whether it is in the strategy.
    fn resolve(&self, loader: &Loader<'_>, strategy: &Strategy, kept: &[bool]) -> Result<(AgentId, Intent)> {
        let index = |saved: u32| {
            check_index(saved.into(), kept.len(), "SAP")?;
            ensure!(kept[saved as usize], Missing, "its SAP was dropped");
            Ok(kept[..saved as usize].iter().filter(|&&is_kept| is_kept).count() as u32)
        };
        let agent = |saved: Option<AgentIndex>| saved.map(|saved| loader.agent_at(saved)).transpose();
        let mut intent = Intent::default();
        if let Some(SavedCommitment { sap, target, since }) = self.commitment {
            intent.commitment = Some(Commitment { sap: index(sap)?, target: agent(target)?, since });
        }
        if let Some(SavedClaim { task, target }) = self.claim {
            let task = index(task)?;
            intent.claim =
                Some(Claim { task, kind: strategy.saps()[task as usize].action.kind, target: agent(target)? });
        }
        Ok((loader.agent_at(self.agent)?, intent))
    }
}

impl SavedMemory {
    fn of(history: &History, agent: AgentId) -> Self {
        let AgentMemory { target, doing, waited, struck_first, status, health, action_counts: _ } =
            history.agents[agent.index()];
        let action_count = |&ActionCount { action, target, counts }| SavedActionCount {
            action: action.into(),
            target: target.map(Into::into),
            counts,
        };
        Self {
            status,
            health,
            waited,
            struck_first,
            target: target.map(Into::into),
            doing: doing.map(Into::into),
            action_counts: history.action_counts(agent).iter().map(action_count).collect(),
        }
    }

    fn check(&self) -> Result<()> {
        let health = self.health;
        ensure_intact!(health == SAVED_UNSEEN || health.abs() <= limits::MAGNITUDE, "an agent's health is {health}");
        check_counts(self.struck_first)?;
        self.doing.iter().try_for_each(SavedOrder::check)?;
        self.action_counts.iter().try_for_each(|action| check_counts(action.counts))
    }
}

fn check_counts(counts: SavedCounts) -> Result<()> {
    let is_count = |&count: &f32| count == 0.0 || (f32::MIN_POSITIVE..=limits::MAGNITUDE).contains(&count);
    ensure_intact!(counts.iter().all(is_count), "an action is counted {counts:?} times");
    Ok(())
}

impl Loader<'_> {
    pub fn history(&mut self) -> Result<History> {
        let SavedHistoryHead { step, hostile } = self.input.read()?;
        let mut history = History::new(self.roster.slots().len());
        history.step = step;
        history.hostile = hostile;
        for slot in (0..self.names.slots.len()).map(AgentIndex) {
            let saved: SavedMemory = self.input.read()?;
            saved.check()?;
            self.restore_memory(slot, saved, &mut history)?;
        }
        if self.format() >= 2 {
            for slot in (0..self.names.slots.len()).map(AgentIndex) {
                let saved = self.input.read()?;
                self.restore_times(slot, &saved, &mut history);
            }
        }
        Ok(history)
    }

    /// The loss of an agent or of an action kind has been reported with the rest of its memory.
    fn restore_times(&self, slot: AgentIndex, saved: &SavedTimes, history: &mut History) {
        let Ok(agent) = self.agent_at(slot) else { return };
        let class = self.roster.slots()[agent.index()].class;
        for (&action, &step) in self.names.classes[self.names.slots[slot.0].class.0].actions.iter().zip(&saved.began_at)
        {
            if let Some(bit) = self.action_at(action).ok().and_then(|action| self.roster.schema().bit(class, action)) {
                history.began_at[agent.index()][usize::from(bit)] = step;
            }
        }
    }

    fn restore_memory(&mut self, slot: AgentIndex, saved: SavedMemory, history: &mut History) -> Result<()> {
        let SavedMemory { status, health, waited, struck_first, target, doing, action_counts } = saved;
        let mut memory = AgentMemory { status, health, waited, struck_first, ..AgentMemory::BLANK };
        if memory == AgentMemory::BLANK && target.is_none() && doing.is_none() && action_counts.is_empty() {
            return Ok(());
        }
        let place = format!("the memory of {}", Quoted(self.names.slots[slot.0].name));
        let Some(agent) = self.matcher.keep_or_drop(self.agent_at(slot), &place, "all of it")? else { return Ok(()) };
        if let Some(target) = target {
            memory.target = self.matcher.keep_or_drop(self.agent_at(target), &place, "its target")?;
        }
        if let Some(SavedOrder { action, target, point }) = doing {
            let order = self.remembered_order(agent, action, target).map(|order| Order { point, ..order });
            memory.doing = self.matcher.keep_or_drop(order, &place, "what it was doing")?;
        }
        for SavedActionCount { action, target, counts } in action_counts {
            let order = self.remembered_order(agent, action, target);
            if let Some(Order { action, target, .. }) = self.matcher.keep_or_drop(order, &place, "the action")? {
                let next = agent.index() * REMEMBERED_ACTIONS + usize::from(memory.action_counts);
                history.action_counts[next] = ActionCount { action, target, counts };
                memory.action_counts += 1;
            }
        }
        history.agents[agent.index()] = memory;
        Ok(())
    }

    /// An order, without its point, that the agent can still be given.
    fn remembered_order(&self, agent: AgentId, action: ActionIndex, target: Option<AgentIndex>) -> Result<Order> {
        let mut order = Order::new(self.class_action_at(self.roster.slots()[agent.index()].class, action)?);
        order.target = target.map(|target| self.agent_at(target)).transpose()?;
        Ok(order)
    }
}
