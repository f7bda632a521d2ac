//! One fight's mutable state: it turns frames into orders.

mod decision;

pub use decision::{Decision, Match, PassedOver, Share};

use crate::error::{Result, bytes_of, ensure, with_room};
use crate::opponent::{OpponentModel, Opponents};
use crate::sap::{Choice, SapSet, Strategy};
use crate::view::Trace;
use crate::world::{
    AgentId, Controller, Frame, FrameData, History, Intent, Muster, Order, Perception, Roster, Scene, Status,
};

/// Plays a strategy, in the real game and in the simulation alike.
///
/// Give it every step's frame once, through [`decide`](Self::decide): it remembers who did what
/// to whom, which [`Subject::Target`](crate::Subject::Target) and modelled enemies depend on.
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tutorial/doctests.rs"));
/// # fn main() -> Result<()> {
/// let roster = roster()?;
/// let mut pilot = Pilot::new(&hints(&roster)?);
/// let mut frame = Frame::new(&roster);
/// frame.agent(ANN, Status::Ready).set(PLACE, [6.0, 10.0]);
/// frame.agent(OGRE, Status::Ready).set(PLACE, [9.0, 10.0]);
///
/// let order = pilot.decide(&frame)?[ANN.index()].expect("her hint fires");
/// assert_eq!((order.action, order.target), (THROW, Some(OGRE)));
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Pilot {
    pub(crate) strategy: Strategy,
    pub(crate) history: History,
    muster: Option<Muster>,
    /// By agent; `None` for those that do not follow the strategy.
    pub(crate) sap_sets: Vec<Option<SapSet>>,
    pub(crate) opponents: Option<Opponents>,
    pub(crate) overridden: Vec<bool>,
    pub(crate) orders: Vec<Option<Order>>,
    pub(crate) fires: Vec<u32>,
    /// The intents as they were before the last decisions, to explain those by.
    earlier_intents: Vec<Intent>,
    /// Whether anyone may have an intent. Most strategies never give one.
    has_intents: bool,
    /// Room for a frame without what the host wrote in its padding, if the roster's frames have any.
    blanked: Option<FrameData>,
}

impl Pilot {
    /// A pilot at the start of a fight.
    pub fn new(strategy: &Strategy) -> Self {
        let roster = strategy.roster();
        let agents = roster.slots().len();
        let sap_set = |(agent, slot): (AgentId, &crate::world::Slot)| {
            (slot.controller == Controller::Strategy).then(|| SapSet::of(strategy, agent))
        };
        Self {
            strategy: strategy.clone(),
            history: History::new(agents),
            muster: Muster::of(&roster.0),
            sap_sets: roster.agents().map(sap_set).collect(),
            opponents: None,
            overridden: vec![false; agents],
            orders: vec![None; agents],
            fires: vec![0; strategy.saps().len()],
            earlier_intents: vec![Intent::default(); agents],
            has_intents: false,
            blanked: (!roster.0.padding.is_empty()).then(|| FrameData::new(roster)),
        }
    }

    pub(crate) fn try_new(strategy: &Strategy) -> Result<Self> {
        with_room(Self::most_bytes(strategy), "a pilot", || Self::new(strategy))
    }

    pub(crate) fn most_bytes(strategy: &Strategy) -> u64 {
        strategy.bytes() + SapSet::most_bytes(strategy, 0) + strategy.roster().fight_bytes()
    }

    /// Takes in the next frame and returns one order a slot, without allocating. An agent gets
    /// none if it is not ready, waits, has no legal SAP, is overridden, or is not this pilot's.
    /// The exception is a modelled enemy that is unseen, which may be told where to walk.
    ///
    /// # Errors
    /// The frame is wrongly filled in, or of another roster.
    #[inline]
    pub fn decide(&mut self, frame: &Frame) -> Result<&[Option<Order>]> {
        frame.check(self.roster())?;
        match self.blanked.take_if(|_| frame.has_written_padding) {
            None => self.decide_on(&frame.state),
            Some(mut state) => {
                state.copy_from(&frame.state);
                self.roster().0.blank_padding(&mut state.values);
                self.decide_on(&state);
                self.blanked = Some(state);
            }
        }
        Ok(&self.orders)
    }

    fn decide_on(&mut self, state: &FrameData) {
        self.history.watch(&self.strategy.roster().0, state);
        self.choose(state, |_, _, _| {});
    }

    /// Fills in `orders`, and shows each of the party's decisions to `witness`.
    #[inline]
    pub(crate) fn choose(
        &mut self,
        state: &FrameData,
        mut witness: impl FnMut(&Perception<'_>, &SapSet, Option<Choice>),
    ) {
        if self.has_intents {
            self.review_intents(state);
        }
        let roster = &*self.strategy.roster().0;
        let rule = self.strategy.rule();
        let muster = Muster::called(&mut self.muster, roster, state);
        if let Some(opponents) = &mut self.opponents {
            opponents.watch(Scene { roster, state, history: &self.history, muster });
        }
        for (index, (order, now)) in self.orders.iter_mut().zip(&state.agents).enumerate() {
            *order = None;
            if !matches!(now.status, Status::Ready | Status::Unseen) || self.overridden[index] {
                continue;
            }
            let agent = AgentId::new(index);
            let scene = Scene { roster, state, history: &self.history, muster };
            let has_turned = roster.layout.side.is_some() && roster.side(state, agent) != roster.slots[index].side;
            if let Some(sap_set) = self.sap_sets[index].as_mut().filter(|_| !has_turned) {
                if now.status != Status::Ready {
                    continue;
                }
                let perception = scene.seen_by(agent).with_nearest_enemy();
                let choice = sap_set.decide(&perception, rule);
                if let Some(choice) = choice {
                    *order = choice.order;
                    let fires = &mut self.fires[sap_set.rows[choice.row].id as usize];
                    *fires = fires.saturating_add(1);
                }
                witness(&perception, sap_set, choice);
                if sap_set.has_qualifiers() {
                    self.history.intents[index] = sap_set.intent_after(&perception, choice);
                    self.has_intents = true;
                }
            } else if let Some(opponents) = &mut self.opponents
                && roster.slots[index].controller != Controller::Host
            {
                *order = opponents.decide(scene, agent);
            }
        }
    }

    /// Frees those who are no longer the strategy's to command.
    fn review_intents(&mut self, state: &FrameData) {
        let roster = &self.strategy.roster().0;
        for (index, intent) in self.history.intents.iter_mut().enumerate() {
            let agent = AgentId::new(index);
            let is_gone = matches!(state.status(agent), Status::Absent | Status::Dead);
            if is_gone || self.overridden[index] || roster.side(state, agent) != roster.slots[index].side {
                *intent = Intent::default();
            }
        }
        self.earlier_intents.copy_from_slice(&self.history.intents);
    }

    /// Takes over a history that was made with this strategy.
    pub(crate) fn set_history(&mut self, history: History) {
        self.earlier_intents.copy_from_slice(&history.intents);
        self.has_intents = true;
        self.history = history;
    }

    /// Forgets the fight so far and zeroes the fire counts, without allocating. Overrides stay.
    pub fn reset(&mut self) {
        self.history.clear();
        if let Some(opponents) = &mut self.opponents {
            opponents.restart();
        }
        self.fires.fill(0);
    }

    /// Resets, and then decides on the frames of a trace up to and including that of `step`, which
    /// is left in `frame`. The pilot is then as it was at that moment.
    ///
    /// # Errors
    /// The trace has no such step, or it or the frame is of another roster.
    pub fn replay(&mut self, trace: &Trace, step: usize, frame: &mut Frame) -> Result<()> {
        self.roster().check_same_slots(trace.roster(), "the trace")?;
        trace.read(step, frame)?;
        self.reset();
        for earlier in 0..=step {
            trace.read(earlier, frame)?;
            self.decide(frame)?;
        }
        Ok(())
    }

    /// Goes on with another strategy. What it remembers of the fight stays; commitments end,
    /// and fire counts restart.
    ///
    /// # Errors
    /// The strategy is of another roster.
    pub fn set_strategy(&mut self, strategy: &Strategy) -> Result<()> {
        self.roster().check_same_slots(strategy.roster(), "the strategy")?;
        Self { strategy: self.strategy, sap_sets: self.sap_sets, fires: self.fires, .. } = Self::try_new(strategy)?;
        self.history.intents.fill(Intent::default());
        self.earlier_intents.fill(Intent::default());
        Ok(())
    }

    /// Makes the pilot give orders to the modelled enemies too, or with `None` stop doing so. A report's
    /// model plays the enemies of its preview, and any other model its likeliest ones.
    ///
    /// # Errors
    /// The model is of another roster.
    pub fn set_model(&mut self, model: Option<&OpponentModel>) -> Result<()> {
        model.map_or(Ok(()), |model| self.roster().check_same_slots(model.roster(), "the opponent model"))?;
        self.opponents = with_room(self.roster().fight_bytes(), "the modelled enemies", || model.map(Opponents::new))?;
        Ok(())
    }

    /// Hands an agent to the player, or takes it back. The pilot gives an overridden agent no
    /// orders, and still watches what it does.
    ///
    /// # Errors
    /// There is no such agent, or the host controls it anyway.
    pub fn set_override(&mut self, agent: AgentId, overridden: bool) -> Result<()> {
        let slot = self.roster().slot(agent)?;
        ensure!(slot.controller != Controller::Host, Invalid, "'{}' is the host's already", slot.name);
        self.overridden[agent.index()] = overridden;
        Ok(())
    }

    /// The strategy.
    pub fn strategy(&self) -> &Strategy {
        &self.strategy
    }

    /// How often each of the strategy's SAPs has fired since the last reset.
    pub fn fires(&self) -> &[u32] {
        &self.fires
    }

    /// Whom an agent last aimed an action at.
    pub fn target(&self, agent: AgentId) -> Option<AgentId> {
        self.history.agents.get(agent.index())?.target
    }

    /// The bytes that it decides with.
    pub fn memory(&self) -> usize {
        self.sap_sets.iter().flatten().map(SapSet::memory).sum::<usize>()
            + self.opponents.as_ref().map_or(0, Opponents::memory)
            + self.history.memory()
            + self.muster.as_ref().map_or(0, Muster::memory)
            + bytes_of(&self.orders)
            + bytes_of(&self.fires)
            + bytes_of(&self.earlier_intents)
    }

    #[inline]
    pub(crate) fn roster(&self) -> &Roster {
        self.strategy.roster()
    }
}
