//! Traces in the binary form: reading saved [frames](super::frames) into today's game, one at a time.

use std::collections::BTreeSet;

use super::frames::{SAVED_UNSEEN, SavedAgentState, SavedOrder, ValueKey, WORD_BITS, value_order};
use super::loader::{Loader, load, save};
use super::matcher::{Loaded, OnMissing, Quoted};
use super::names::SavedSlot;
use super::record::{ActionIndex, AgentIndex, FeatureIndex};
use super::wire::{Kind, damaged, ensure_intact};
use crate::error::{Result, error};
use crate::limits;
use crate::view::{FrameLog, Trace};
use crate::world::{ActionId, AgentId, FeatureId, Frame, Order, Roster, Status, Value};

impl Trace {
    /// The binary save.
    pub fn to_bytes(&self) -> Vec<u8> {
        save(Kind::Trace, self.roster(), |out| out.frames(self))
    }

    /// Loads a binary save, matching everything to the roster by name. A new agent is absent
    /// throughout, and a new feature unseen. What can be dropped is an agent, a feature, a
    /// category's value or an action kind that the trace shows.
    ///
    /// # Errors
    /// As [`Strategy::from_bytes`](crate::Strategy::from_bytes).
    pub fn from_bytes(roster: &Roster, bytes: &[u8], missing: OnMissing) -> Result<Loaded<Self>> {
        load(Kind::Trace, roster, bytes, missing, |loader| loader.trace("the trace"))
    }
}

/// Today's id for each saved index, looked up once for all of a save's frames.
pub(super) struct IdMap {
    features: Vec<Option<FeatureId>>,
    /// By feature; empty for all but categories.
    values: Vec<Vec<Option<Value>>>,
    actions: Vec<Option<ActionId>>,
}

impl IdMap {
    pub fn new(loader: &Loader<'_>) -> Self {
        let features = (0..loader.names.features.len()).map(FeatureIndex);
        let actions = (0..loader.names.actions.len()).map(ActionIndex);
        let values = |saved: FeatureIndex| {
            let count = loader.names.features[saved.0].values.len();
            (0..count).map(|value| loader.value_at(saved, (value as u8).into()).ok()).collect()
        };
        Self {
            features: features.clone().map(|saved| loader.feature_at(saved).ok()).collect(),
            values: features.map(values).collect(),
            actions: actions.map(|saved| loader.action_at(saved).ok()).collect(),
        }
    }
}

/// Something that a trace shows and the game no longer has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MissingItem {
    Agent(AgentIndex),
    Feature(FeatureIndex),
    FeatureOf(AgentId, FeatureId),
    Value(FeatureIndex, u8),
    Action(ActionIndex),
    ActionOf(AgentId, ActionId),
}

/// Where one value of a saved frame goes in today's frame.
struct ValueMap {
    feature: FeatureIndex,
    width: usize,
    start: std::result::Result<usize, MissingItem>,
}

/// How the frames of one trace turn into today's.
struct FrameMap<'a> {
    ids: &'a IdMap,
    /// In the order in which a frame is saved.
    values: Vec<ValueMap>,
    agents: Vec<Option<AgentId>>,
    /// By saved agent, then saved bit: today's bit. `None` if the class lists the same kinds still.
    action_bits: Vec<Option<Vec<Option<u8>>>>,
    /// What the frames so far have shown.
    missing: BTreeSet<MissingItem>,
}

impl Loader<'_> {
    /// Reads frames that were recorded with the save's own slots.
    pub fn trace(&mut self, place: &str) -> Result<Trace> {
        self.frames(&IdMap::new(self), &self.names.slots.clone(), self.roster, place)
    }

    /// Reads frames that were recorded with `slots` into a trace of `roster`.
    pub fn frames(&mut self, ids: &IdMap, slots: &[SavedSlot<'_>], roster: &Roster, place: &str) -> Result<Trace> {
        let frames = self.input.count(limits::FRAMES, "frames in a trace")?;
        if frames == 0 {
            return Ok(Trace::new(roster, FrameLog::default()));
        }
        let mut map = self.frame_map(ids, slots, roster);
        let fits = frames.saturating_mul(map.least_frame_bytes()) <= self.input.left();
        ensure_intact!(fits, "it is too short for its {frames} frames");
        let mut frame = Frame::new(roster);
        self.spend(frames.saturating_mul(frame.state.memory()))?;
        let mut log = FrameLog::with_capacity(roster, frames)?;
        let head_agents = std::mem::replace(&mut self.input.name_counts.agents, slots.len());
        for _ in 0..frames {
            frame.clear();
            self.frame_values(&mut map, &mut frame)?;
            self.frame_agents(&mut map, &mut frame)?;
            self.frame_blocked(&map, &mut frame)?;
            frame.check(roster).map_err(damaged)?;
            log.push(roster, &frame.state);
        }
        self.input.name_counts.agents = head_agents;
        for item in map.missing {
            self.matcher.keep_or_drop(self.explain(item, slots, roster), place, "what was seen of it")?;
        }
        Ok(Trace::new(roster, log))
    }

    fn frame_map<'a>(&self, ids: &'a IdMap, slots: &[SavedSlot<'_>], roster: &Roster) -> FrameMap<'a> {
        let names = &self.names;
        let schema = roster.schema();
        let layout = &roster.0.layout;
        let agents: Vec<_> = slots.iter().map(|slot| roster.find_agent(slot.name)).collect();

        let start = |ValueKey { holder, feature: saved }| {
            let agent = holder.map(|holder| agents[holder.0].ok_or(MissingItem::Agent(holder))).transpose()?;
            let feature = ids.features[saved.0].ok_or(MissingItem::Feature(saved))?;
            let offset = usize::from(layout.columns[feature.index()].offset);
            let Some((holder, agent)) = holder.zip(agent) else { return Ok(offset) };
            // A frame has room for features that a class lacks, and keeps what a host writes there.
            let had = names.classes[slots[holder.0].class.0].features.contains(&saved);
            let is_lost = had && roster.value_index(Some(agent), feature).is_none();
            if is_lost { Err(MissingItem::FeatureOf(agent, feature)) } else { Ok(layout.row(agent) + offset) }
        };
        let of_world: Vec<bool> = names.features.iter().map(|feature| feature.of_world).collect();
        let mut values = Vec::new();
        for key in value_order(&of_world, slots.len()) {
            let width = names.features[key.feature.0].shape.width();
            values.push(ValueMap { feature: key.feature, width, start: start(key) });
        }

        let action_bits = |(slot, agent): (&SavedSlot<'_>, &Option<AgentId>)| {
            let class = roster.slots()[(*agent)?.index()].class;
            let kinds = names.classes[slot.class.0].actions.iter().map(|saved| ids.actions[saved.0]);
            let is_same = kinds.clone().eq(schema.classes()[class.index()].actions.iter().copied().map(Some));
            (!is_same).then(|| kinds.map(|kind| schema.bit(class, kind?)).collect())
        };
        let action_bits = slots.iter().zip(&agents).map(action_bits).collect();
        FrameMap { ids, values, agents, action_bits, missing: BTreeSet::new() }
    }

    fn frame_values(&mut self, map: &mut FrameMap<'_>, frame: &mut Frame) -> Result<()> {
        for &ValueMap { feature, width, start } in &map.values {
            let mut numbers = [SAVED_UNSEEN; 3];
            for number in &mut numbers[..width] {
                *number = self.input.read()?;
            }
            if numbers == [SAVED_UNSEEN; 3] {
                continue;
            }
            let index = numbers[0] as u8;
            let is_index = f32::from(index) == numbers[0];
            let category_value = map.ids.values[feature.0].get(usize::from(index)).filter(|_| is_index);
            match (start, category_value) {
                (Err(item), _) => _ = map.missing.insert(item),
                (Ok(_), Some(None)) => _ = map.missing.insert(MissingItem::Value(feature, index)),
                (Ok(start), Some(Some(value))) => frame.state.values[start] = value.number(),
                (Ok(start), None) => Value(numbers).write(&mut frame.state.values[start..start + width]),
            }
        }
        Ok(())
    }

    fn frame_agents(&mut self, map: &mut FrameMap<'_>, frame: &mut Frame) -> Result<()> {
        for slot in (0..map.agents.len()).map(AgentIndex) {
            let SavedAgentState { status, illegal, began } = self.input.read()?;
            began.iter().try_for_each(SavedOrder::check)?;
            let Some(agent) = map.agents[slot.0] else {
                if status != Status::Absent {
                    map.missing.insert(MissingItem::Agent(slot));
                }
                continue;
            };
            let began = began.map(|order| map.order(frame.roster(), agent, order)).transpose();
            let began = began.unwrap_or_else(|item| {
                map.missing.insert(item);
                None
            });
            frame.agent(agent, status).legal_mask(!map.action_mask(slot, illegal)).began(began);
        }
        Ok(())
    }

    fn frame_blocked(&mut self, map: &FrameMap<'_>, frame: &mut Frame) -> Result<()> {
        let slots = map.agents.len();
        for word in 0..self.input.count(usize::MAX, "words of blocked targets")? {
            let mut bits: u64 = self.input.read()?;
            while bits != 0 {
                let pair = word.saturating_mul(WORD_BITS).saturating_add(bits.trailing_zeros() as usize);
                ensure_intact!(pair < slots * slots, "a blocked target is out of range");
                if let Some((actor, target)) = map.agents[pair / slots].zip(map.agents[pair % slots]) {
                    frame.agent(actor, frame.status(actor)).block(target);
                }
                bits &= bits - 1;
            }
        }
        Ok(())
    }

    /// Looks up what is missing once more, this time for the error.
    fn explain(&self, item: MissingItem, slots: &[SavedSlot<'_>], roster: &Roster) -> Result<()> {
        let lacks = |agent: AgentId, what: &str, name: &str| {
            Err(error!(Missing, "{} no longer has the {what} {}", Quoted(roster.agent_name(agent)), Quoted(name)))
        };
        match item {
            MissingItem::Agent(saved) => self.matcher.agent(roster, slots[saved.0].name).map(drop),
            MissingItem::Feature(saved) => self.feature_at(saved).map(drop),
            MissingItem::FeatureOf(agent, feature) => lacks(agent, "feature", roster.feature_name(feature)),
            MissingItem::Value(saved, value) => self.value_at(saved, value.into()).map(drop),
            MissingItem::Action(saved) => self.action_at(saved).map(drop),
            MissingItem::ActionOf(agent, action) => {
                lacks(agent, "action kind", &roster.schema().actions()[action.index()].name)
            }
        }
    }
}

impl FrameMap<'_> {
    /// Its numbers, a byte for each field of each agent's state, and a byte for the count of words.
    fn least_frame_bytes(&self) -> usize {
        let numbers: usize = self.values.iter().map(|value| value.width).sum();
        numbers * size_of::<f32>() + 3 * self.agents.len() + 1
    }

    /// Moves each bit of a saved mask of action kinds to its place today.
    fn action_mask(&self, slot: AgentIndex, saved: u64) -> u64 {
        let Some(bits) = &self.action_bits[slot.0] else { return saved };
        let mut mask = 0;
        for (saved_bit, bit) in bits.iter().enumerate() {
            if let Some(bit) = bit {
                mask |= (saved >> saved_bit & 1) << bit;
            }
        }
        mask
    }

    fn order(&self, roster: &Roster, agent: AgentId, saved: SavedOrder) -> std::result::Result<Order, MissingItem> {
        let action = self.ids.actions[saved.action.0].ok_or(MissingItem::Action(saved.action))?;
        let class = roster.slots()[agent.index()].class;
        roster.schema().bit(class, action).ok_or(MissingItem::ActionOf(agent, action))?;
        let target = saved.target.map(|target| self.agents[target.0].ok_or(MissingItem::Agent(target))).transpose()?;
        Ok(Order { action, target, point: saved.point })
    }
}
