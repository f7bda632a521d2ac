//! Decisions that a candidate faced, kept so that a search can see what another would do there.

use serde::{Deserialize, Serialize};

use crate::error::{Result, bytes_of, ensure};
use crate::learner::setup::Setup;
use crate::portable::Dice;
use crate::sap::{Choice, SapSet};
use crate::world::{AgentId, Frame, FrameData, History, Order, Perception};

/// The same SAP firing again within one part in this many of the step limit is not sampled again.
/// An agent that idles decides at every step, and would otherwise crowd out the rest.
const REPEAT_PARTS: u32 = 100;

/// One slot in this many is for late decisions, which are likelier to have lost the fight.
const LATE_SHARE: usize = 3;

/// The most decisions kept for each group.
const MOST_MOMENTS: usize = 36;

/// Each decision holds a copy of its frame, so a large roster keeps only as many as fit in this.
const SAMPLE_BYTES: usize = 1 << 20;

/// One decision.
#[derive(Debug, Serialize, Deserialize)]
pub(in crate::learner) struct Moment {
    state: FrameData,
    pub agent: AgentId,
    /// What SAPs can read of the history: its step, everyone's target, and when each agent last
    /// began each of its action kinds.
    step: u32,
    targets: Vec<Option<AgentId>>,
    began_at: Vec<u32>,
    pub order: Option<Order>,
}

impl Moment {
    fn new(setup: &Setup) -> Self {
        Self {
            state: FrameData::new(setup.roster()),
            agent: AgentId::new(0),
            step: 0,
            targets: vec![None; setup.roster().slots().len()],
            began_at: vec![0; setup.roster().slots().len() * most_kinds(setup)],
            order: None,
        }
    }

    /// It knows of the frame and the agent's own target only.
    pub fn perception<'a>(&'a self, setup: &'a Setup) -> Perception<'a> {
        Perception::new(&setup.roster().0, &self.state, self.agent, self.targets[self.agent.index()])
    }

    /// The perception with the fight so far, which is put in `history`. Nobody is committed to anything.
    pub fn recall<'a>(&'a self, setup: &'a Setup, history: &'a mut History) -> Perception<'a> {
        history.step = self.step;
        let kinds = self.began_at.len() / self.targets.len();
        for (agent, began_at) in self.began_at.chunks_exact(kinds).enumerate() {
            history.agents[agent].target = self.targets[agent];
            history.began_at[agent][..kinds].copy_from_slice(began_at);
        }
        Perception::with_history(&setup.roster().0, &self.state, self.agent, history)
    }

    fn remember(&mut self, perception: &Perception<'_>, order: Option<Order>) {
        self.state.copy_from(perception.state);
        self.agent = perception.me;
        self.order = order;
        let Some(history) = perception.history else { return };
        self.step = history.step;
        let kinds = self.began_at.len() / self.targets.len();
        for (agent, began_at) in self.began_at.chunks_exact_mut(kinds).enumerate() {
            self.targets[agent] = history.agents[agent].target;
            began_at.copy_from_slice(&history.began_at[agent][..kinds]);
        }
    }

    fn memory(&self) -> usize {
        self.state.memory() + bytes_of(&self.targets) + bytes_of(&self.began_at)
    }

    fn check(&self, setup: &Setup, frame: &mut Frame) -> Result<()> {
        let fits = self.state.values.len() == frame.state.values.len()
            && self.state.agents.len() == frame.state.agents.len()
            && self.state.blocked.len() == frame.state.blocked.len()
            && self.targets.len() == self.state.agents.len()
            && self.began_at.len() == self.targets.len() * most_kinds(setup)
            && self.targets.iter().flatten().all(|target| target.index() < self.targets.len());
        ensure!(fits, Format, "a sampled frame does not fit");
        frame.state.copy_from(&self.state);
        frame.check(&frame.roster)
    }
}

#[derive(Debug, Serialize, Deserialize)]
struct Reservoir {
    slots: Vec<Moment>,
    /// How many decisions it was drawn from.
    offered: usize,
}

/// A sample of each group's decisions in one rollout.
#[derive(Debug, Serialize, Deserialize)]
pub(in crate::learner) struct Sample {
    groups: Vec<Reservoir>,
}

impl Sample {
    pub fn new(setup: &Setup) -> Self {
        let size = moments_per_group(setup);
        let reservoir = |_| Reservoir { slots: (0..size).map(|_| Moment::new(setup)).collect(), offered: 0 };
        Self { groups: setup.groups.iter().map(reservoir).collect() }
    }

    /// The bytes that [`new`](Self::new) reserves.
    pub fn reserved_bytes(setup: &Setup) -> usize {
        let moment = size_of::<Moment>() + Moment::new(setup).memory();
        moment.saturating_mul(moments_per_group(setup) * setup.groups.len())
    }

    pub fn moments(&self, group: usize) -> &[Moment] {
        let reservoir = &self.groups[group];
        &reservoir.slots[..reservoir.offered.min(reservoir.slots.len())]
    }

    pub fn memory(&self) -> usize {
        let lists: usize = self.groups.iter().map(|group| bytes_of(&group.slots)).sum();
        lists + self.slots().map(Moment::memory).sum::<usize>()
    }

    /// Checks one that was read from a save.
    pub fn check(&self, setup: &Setup) -> Result<()> {
        let size = moments_per_group(setup);
        let fits = self.groups.len() == setup.groups.len() && self.groups.iter().all(|group| group.slots.len() == size);
        ensure!(fits, Format, "a strategy's sample of decisions has the wrong size");
        for (index, group) in setup.groups.iter().enumerate() {
            let is_ours = self.moments(index).iter().all(|moment| group.agents.contains(&moment.agent));
            ensure!(is_ours, Format, "a sampled decision is somebody else's");
        }
        let mut frame = Frame::new(setup.roster());
        self.slots().try_for_each(|moment| moment.check(setup, &mut frame))
    }

    fn slots(&self) -> impl Iterator<Item = &Moment> {
        self.groups.iter().flat_map(|group| &group.slots)
    }
}

/// The most action kinds of any class, and at least 1.
fn most_kinds(setup: &Setup) -> usize {
    setup.roster().schema().classes().iter().map(|class| class.actions.len()).fold(1, usize::max)
}

fn moments_per_group(setup: &Setup) -> usize {
    if !setup.options.skip_lookalikes && !setup.options.rank_by_wins {
        return 0;
    }
    let one_for_each_group = Moment::new(setup).memory() * setup.groups.len();
    (SAMPLE_BYTES / one_for_each_group).clamp(1, MOST_MOMENTS)
}

/// An agent's last decision that was offered to the sample.
#[derive(Clone, Copy)]
struct LastOffer {
    sap: Option<u32>,
    step: u32,
}

/// Fills a sample as a rollout goes, by reservoir sampling.
pub(super) struct Sampler {
    pub sample: Sample,
    /// By agent.
    last_offers: Vec<Option<LastOffer>>,
    dice: Dice,
}

impl Sampler {
    pub fn new(setup: &Setup) -> Self {
        Self { sample: Sample::new(setup), last_offers: vec![None; setup.roster().slots().len()], dice: Dice::new(0) }
    }

    pub fn start(&mut self, seed: u64) {
        self.sample.groups.iter_mut().for_each(|group| group.offered = 0);
        self.last_offers.fill(None);
        self.dice = Dice::new(seed);
    }

    pub fn offer(
        &mut self,
        setup: &Setup,
        step: u32,
        perception: &Perception<'_>,
        sap_set: &SapSet,
        choice: Option<Choice>,
    ) {
        let agent = perception.me;
        let Some(group) = setup.group_of[agent.index()] else { return };
        let sap = choice.map(|choice| sap_set.rows[choice.row].id);
        let last_offer = &mut self.last_offers[agent.index()];
        if last_offer.is_some_and(|last| last.sap == sap && step - last.step < setup.options.max_steps / REPEAT_PARTS) {
            return;
        }
        *last_offer = Some(LastOffer { sap, step });

        let reservoir = &mut self.sample.groups[group];
        reservoir.offered += 1;
        let has_room = reservoir.offered <= reservoir.slots.len();
        let slot = if has_room { reservoir.offered - 1 } else { self.dice.below(reservoir.offered) };
        // A late slot is overwritten at a steady rate, and the others ever more rarely.
        let late = reservoir.slots.len() / LATE_SHARE;
        let is_late = !has_room && late > 0 && slot >= reservoir.slots.len() && self.dice.chance(0.4);
        let slot = if is_late { self.dice.below(late) } else { slot };
        if let Some(moment) = reservoir.slots.get_mut(slot) {
            moment.remember(perception, choice.and_then(|choice| choice.order));
        }
    }
}
