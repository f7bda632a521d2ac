//! Pilots in the binary form.

use super::loader::{Fit, Loader, load, save};
use super::losses::{Loaded, OnMissing, Quoted};
use super::wire::{Kind, Writer, sound};
use crate::error::Result;
use crate::limits;
use crate::pilot::Pilot;
use crate::world::{
    ActionCount, ActionId, AgentId, AgentMemory, FADES, History, Order, REMEMBERED_ACTIONS, Roster, UNSEEN,
};

impl Pilot {
    /// The binary save, for a game saved in mid-fight: the strategy, what the pilot remembers, its
    /// fire counts and its overrides. An [opponent model](Self::set_model) is not part of it.
    pub fn to_bytes(&self) -> Vec<u8> {
        save(Kind::Pilot, self.roster(), |out| {
            out.strategy(&self.strategy);
            self.fires.iter().for_each(|fires| out.put(fires));
            out.history(&self.history);
            self.overridden.iter().for_each(|overridden| out.put(overridden));
        })
    }

    /// Loads a binary save. Beside what a strategy drops, the memory of an agent or of an action
    /// can be dropped.
    ///
    /// # Errors
    /// As [`Strategy::from_bytes`](crate::Strategy::from_bytes).
    pub fn from_bytes(roster: &Roster, bytes: &[u8], missing: OnMissing) -> Result<Loaded<Self>> {
        load(Kind::Pilot, roster, bytes, missing, |loader| {
            let (strategy, survivors) = loader.strategy_and_survivors("")?;
            let mut pilot = Self::new(&strategy);
            pilot.fires.clear();
            for survived in survivors {
                pilot.fires.extend(survived.then_some(loader.input.take::<u32>()?));
            }
            pilot.history = loader.history()?;
            for saved in 0..loader.names.slots.len() {
                if loader.input.take()? {
                    let handed_over = loader.agent_at(saved).and_then(|agent| pilot.set_override(agent, true));
                    loader.losses.keep(handed_over, "the overrides", "the override")?;
                }
            }
            Ok(pilot)
        })
    }
}

impl Writer {
    pub fn history(&mut self, history: &History) {
        self.put((history.step, history.hostile));
        for (index, &AgentMemory { target, doing, waited, struck_first, status, health, action_counts: _ }) in
            history.agents.iter().enumerate()
        {
            self.code(status);
            self.put((health, waited, struck_first, target));
            self.order(doing);
            let action_counts = history.action_counts(AgentId::new(index));
            self.list(action_counts, |out, ActionCount { action, target, counts }| out.put((action, target, counts)));
        }
    }
}

fn sound_counts(counts: [f32; FADES]) -> Result<[f32; FADES]> {
    let is_count = |&count: &f32| count == 0.0 || (f32::MIN_POSITIVE..=limits::MAGNITUDE).contains(&count);
    sound!(counts.iter().all(is_count), "an action is counted {counts:?} times");
    Ok(counts)
}

impl Loader<'_> {
    pub fn history(&mut self) -> Result<History> {
        let mut history = History::new(self.roster.slots().len());
        (history.step, history.hostile) = self.input.take()?;
        for saved in 0..self.names.slots.len() {
            self.memory(saved, &mut history)?;
        }
        Ok(history)
    }

    fn memory(&mut self, saved: usize, history: &mut History) -> Result<()> {
        let (agents, actions) = (self.names.slots.len(), self.names.actions.len());
        let status = self.input.code()?;
        let (health, waited): (f32, u32) = self.input.take()?;
        sound!(health == UNSEEN || health.abs() <= limits::MAGNITUDE, "an agent's health is {health}");
        let struck_first = sound_counts(self.input.take()?)?;
        let (target, doing) = (self.input.optional_index(agents, "agent")?, self.order(agents)?);
        let action_counts = self.input.list(REMEMBERED_ACTIONS, "remembered actions of an agent", |input| {
            let (action, target) = (input.index(actions, "action kind")?, input.optional_index(agents, "agent")?);
            Ok((action, target, sound_counts(input.take()?)?))
        })?;

        let place = format!("the memory of {}", Quoted(self.names.slots[saved].name));
        let mut memory = AgentMemory { status, health, waited, struck_first, ..AgentMemory::BLANK };
        if memory == AgentMemory::BLANK && target.is_none() && doing.is_none() && action_counts.is_empty() {
            return Ok(());
        }
        let Some(agent) = self.losses.keep(self.agent_at(saved), &place, "all of it")? else { return Ok(()) };
        if let Some(target) = target {
            memory.target = self.losses.keep(self.agent_at(target), &place, "its target")?;
        }
        if let Some(order) = doing {
            let found = self.remembered_action_at(agent, order.action, order.target);
            let found = self.losses.keep(found, &place, "what it was doing")?;
            memory.doing = found.map(|(action, target)| Order { action, target, point: order.point });
        }
        for (action, target, counts) in action_counts {
            if let Some((action, target)) =
                self.losses.keep(self.remembered_action_at(agent, action, target), &place, "the action")?
            {
                history.action_counts[agent.index() * REMEMBERED_ACTIONS + usize::from(memory.action_counts)] =
                    ActionCount { action, target, counts };
                memory.action_counts += 1;
            }
        }
        history.agents[agent.index()] = memory;
        Ok(())
    }

    fn remembered_action_at(
        &self,
        agent: AgentId,
        action: usize,
        target: Option<usize>,
    ) -> Fit<(ActionId, Option<AgentId>)> {
        self.losses.action_of(
            self.roster,
            self.roster.slots()[agent.index()].class,
            self.names.actions[action].name,
        )?;
        Ok((self.action_at(action)?, target.map(|saved| self.agent_at(saved)).transpose()?))
    }
}
