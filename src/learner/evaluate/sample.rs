//! Decisions that a candidate faced, kept so that a search can see what another would do there.

use serde::{Deserialize, Serialize};

use crate::error::{Result, bytes_of, ensure};
use crate::learner::setup::Setup;
use crate::portable::Dice;
use crate::sap::{Choice, SapSet};
use crate::world::{AgentId, Frame, FrameData, Order, Perception};

/// The same SAP firing again within this many steps is not sampled again. An agent that idles
/// decides at every step, and would otherwise crowd out the rest.
const REPEAT_STEPS: u32 = 10;

/// The most decisions kept for each group.
const MOST_MOMENTS: usize = 16;

/// Each decision holds a copy of its frame, so a large roster keeps only as many as fit in this.
const SAMPLE_BYTES: usize = 1 << 20;

/// One decision.
#[derive(Debug, Serialize, Deserialize)]
pub(in crate::learner) struct Moment {
    state: FrameData,
    pub agent: AgentId,
    target: Option<AgentId>,
    pub order: Option<Order>,
}

impl Moment {
    pub fn perception<'a>(&'a self, setup: &'a Setup) -> Perception<'a> {
        Perception::new(&setup.roster().0, &self.state, self.agent, self.target)
    }

    fn check(&self, frame: &mut Frame) -> Result<()> {
        let fits = self.state.values.len() == frame.state.values.len()
            && self.state.agents.len() == frame.state.agents.len()
            && self.state.blocked.len() == frame.state.blocked.len()
            && self.target.is_none_or(|target| target.index() < self.state.agents.len());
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

/// An even sample of each group's decisions in one rollout.
#[derive(Debug, Serialize, Deserialize)]
pub(in crate::learner) struct Sample {
    groups: Vec<Reservoir>,
}

impl Sample {
    pub fn new(setup: &Setup) -> Self {
        let moment =
            |_| Moment { state: FrameData::new(setup.roster()), agent: AgentId::new(0), target: None, order: None };
        let size = moments_per_group(setup);
        let reservoir = |_| Reservoir { slots: (0..size).map(moment).collect(), offered: 0 };
        Self { groups: setup.groups.iter().map(reservoir).collect() }
    }

    /// The bytes that [`new`](Self::new) reserves.
    pub fn reserved_bytes(setup: &Setup) -> usize {
        let moment = size_of::<Moment>() + FrameData::new(setup.roster()).memory();
        moment.saturating_mul(moments_per_group(setup) * setup.groups.len())
    }

    pub fn moments(&self, group: usize) -> &[Moment] {
        let reservoir = &self.groups[group];
        &reservoir.slots[..reservoir.offered.min(reservoir.slots.len())]
    }

    pub fn memory(&self) -> usize {
        let lists: usize = self.groups.iter().map(|group| bytes_of(&group.slots)).sum();
        lists + self.slots().map(|moment| moment.state.memory()).sum::<usize>()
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
        self.slots().try_for_each(|moment| moment.check(&mut frame))
    }

    fn slots(&self) -> impl Iterator<Item = &Moment> {
        self.groups.iter().flat_map(|group| &group.slots)
    }
}

fn moments_per_group(setup: &Setup) -> usize {
    if !setup.options.skip_lookalikes {
        return 0;
    }
    let one_for_each_group = FrameData::new(setup.roster()).memory() * setup.groups.len();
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
        if last_offer.is_some_and(|last| last.sap == sap && step - last.step < REPEAT_STEPS) {
            return;
        }
        *last_offer = Some(LastOffer { sap, step });

        let reservoir = &mut self.sample.groups[group];
        reservoir.offered += 1;
        let has_room = reservoir.offered <= reservoir.slots.len();
        let slot = if has_room { reservoir.offered - 1 } else { self.dice.below(reservoir.offered) };
        if let Some(moment) = reservoir.slots.get_mut(slot) {
            moment.state.copy_from(perception.state);
            moment.agent = agent;
            moment.target = perception.target;
            moment.order = choice.and_then(|choice| choice.order);
        }
    }
}
