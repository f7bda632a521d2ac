//! Traces in the binary form.

use std::collections::BTreeSet;

use super::codes::{Aimed, Code};
use super::loader::{Fit, Loader, load, save};
use super::losses::{Loaded, OnMissing, Quoted};
use super::names::SavedSlot;
use super::wire::{Kind, Writer, damaged, sound};
use crate::error::{Result, ensure, error};
use crate::limits;
use crate::view::{FrameLog, Trace};
use crate::world::{
    ActionId, AgentId, AgentState, FeatureId, Frame, FrameData, Order, Point, Roster, Status, UNSEEN, Value,
};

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
        load(Kind::Trace, roster, bytes, missing, |loader| {
            let (dictionary, slots) = (Dictionary::new(loader), loader.names.slots.clone());
            loader.frames(&dictionary, &slots, roster, "the trace")
        })
    }
}

impl Writer {
    pub fn frames(&mut self, trace: &Trace) {
        let mut state = FrameData::new(trace.roster());
        self.list(0..trace.frame_count(), |out, step| {
            trace.0.log.read(step, &mut state);
            let FrameData { values, agents, blocked } = &state;
            values.iter().for_each(|number| out.put(number));
            for &AgentState { status, legal, began } in agents {
                out.code(status);
                out.put(!legal);
                out.order(began);
            }
            out.put(&blocked[..blocked.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1)]);
        });
    }

    pub fn order(&mut self, order: Option<Order>) {
        self.put(order.map(|Order { action, target, point }| (action, target, point)));
    }
}

/// An order by its saved indexes.
pub(super) struct SavedOrder {
    pub action: usize,
    pub target: Option<usize>,
    pub point: Point,
}

/// Today's id for each saved index, looked up once for all of a save's frames.
pub(super) struct Dictionary {
    features: Vec<Option<FeatureId>>,
    /// By feature; empty for all but categories.
    values: Vec<Vec<Option<Value>>>,
    actions: Vec<Option<ActionId>>,
}

impl Dictionary {
    pub fn new(loader: &Loader<'_>) -> Self {
        let (features, actions) = (&loader.names.features, &loader.names.actions);
        let values = |saved: usize| {
            (0..features[saved].values.len()).map(|value| loader.value_at(saved, (value as u8).into()).ok()).collect()
        };
        Self {
            features: (0..features.len()).map(|saved| loader.feature_at(saved).ok()).collect(),
            values: (0..features.len()).map(values).collect(),
            actions: (0..actions.len()).map(|saved| loader.action_at(saved).ok()).collect(),
        }
    }
}

/// Something that a trace shows and the game no longer has, by its saved index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    Agent(usize),
    Feature(usize),
    FeatureOf(AgentId, FeatureId),
    Value(usize, u8),
    Action(usize),
    ActionOf(AgentId, ActionId),
}

/// One saved value of a frame, and where it starts in today's frame.
struct Cell {
    feature: usize,
    width: usize,
    start: std::result::Result<usize, Gap>,
}

/// How the frames of one trace turn into today's.
struct Remap<'a> {
    dictionary: &'a Dictionary,
    /// In the order in which a frame is saved.
    cells: Vec<Cell>,
    agents: Vec<Option<AgentId>>,
    /// By saved agent, then saved bit: today's bit. `None` if the class lists the same kinds still.
    bits: Vec<Option<Vec<Option<u8>>>>,
    gaps: BTreeSet<Gap>,
}

impl Loader<'_> {
    /// An action kind that is still aimed as it was.
    pub fn action_at(&self, saved: usize) -> Fit<ActionId> {
        let (saved, actions) = (&self.names.actions[saved], self.roster.schema().actions());
        let index = self.losses.find("action kind", saved.name, actions.iter().map(|action| &*action.name))?;
        let (name, then, now) = (Quoted(saved.name), saved.aimed, Aimed::of(actions[index].targeting));
        ensure!(now == then, Missing, "{name} was aimed at {} and is now aimed at {}", then.word(), now.word());
        Ok(ActionId::new(index))
    }

    #[inline]
    pub fn order(&mut self, agents: usize) -> Result<Option<SavedOrder>> {
        let Some(action) = self.input.optional_index(self.names.actions.len(), "action kind")? else { return Ok(None) };
        let (target, point) = (self.input.optional_index(agents, "agent")?, self.input.take()?);
        sound!(Value(point).is_finite(), "an order is aimed at {point:?}");
        Ok(Some(SavedOrder { action, target, point }))
    }

    /// Reads frames that were recorded with `slots` into a trace of `roster`.
    pub fn frames(
        &mut self,
        dictionary: &Dictionary,
        slots: &[SavedSlot<'_>],
        roster: &Roster,
        place: &str,
    ) -> Result<Trace> {
        let frames = self.input.count(limits::FRAMES, "frames in a trace")?;
        if frames == 0 {
            return Ok(Trace::new(roster, FrameLog::default()));
        }
        let (mut remap, mut frame) = (self.remap(dictionary, slots, roster), Frame::new(roster));
        let least = remap.cells.iter().map(|cell| cell.width * size_of::<f32>()).sum::<usize>() + 3 * slots.len() + 1;
        sound!(frames.saturating_mul(least) <= self.input.left(), "it is too short for its {frames} frames");
        self.spend(frames.saturating_mul(frame.state.memory()))?;
        let mut log = FrameLog::with_capacity(roster, frames)?;
        for _ in 0..frames {
            frame.clear();
            self.frame_values(&mut remap, &mut frame)?;
            self.frame_agents(&mut remap, &mut frame)?;
            frame.check(roster).map_err(damaged)?;
            log.push(roster, &frame.state);
        }
        for gap in remap.gaps {
            self.losses.keep(self.explain(gap, slots, roster), place, "what was seen of it")?;
        }
        Ok(Trace::new(roster, log))
    }

    fn remap<'a>(&self, dictionary: &'a Dictionary, slots: &[SavedSlot<'_>], roster: &Roster) -> Remap<'a> {
        let (names, schema, layout) = (&self.names, roster.schema(), &roster.0.layout);
        let agents: Vec<_> = slots.iter().map(|slot| roster.find_agent(slot.name)).collect();
        let start = |holder: Option<usize>, saved: usize| {
            let agent = holder.map(|holder| agents[holder].ok_or(Gap::Agent(holder))).transpose()?;
            let feature = dictionary.features[saved].ok_or(Gap::Feature(saved))?;
            let offset = usize::from(layout.columns[feature.index()].offset);
            let Some((holder, agent)) = holder.zip(agent) else { return Ok(offset) };
            // A frame has room for features that a class lacks, and keeps what a host writes there.
            let had = names.classes[slots[holder].class].features.contains(&saved);
            let is_lost = had && roster.value_index(Some(agent), feature).is_none();
            if is_lost { Err(Gap::FeatureOf(agent, feature)) } else { Ok(layout.row(agent) + offset) }
        };
        let mut cells = Vec::new();
        for holder in std::iter::once(None).chain((0..slots.len()).map(Some)) {
            for (feature, saved) in names.features.iter().enumerate() {
                if saved.of_world == holder.is_none() {
                    cells.push(Cell { feature, width: saved.shape.width(), start: start(holder, feature) });
                }
            }
        }
        let bits = |(slot, agent): (&SavedSlot<'_>, &Option<AgentId>)| {
            let class = roster.slots()[(*agent)?.index()].class;
            let kinds = names.classes[slot.class].actions.iter().map(|&saved| dictionary.actions[saved]);
            let is_same = kinds.clone().eq(schema.classes()[class.index()].actions.iter().copied().map(Some));
            (!is_same).then(|| kinds.map(|kind| schema.bit(class, kind?)).collect())
        };
        let bits = slots.iter().zip(&agents).map(bits).collect();
        Remap { dictionary, cells, agents, bits, gaps: BTreeSet::new() }
    }

    fn frame_values(&mut self, remap: &mut Remap<'_>, frame: &mut Frame) -> Result<()> {
        for &Cell { feature, width, start } in &remap.cells {
            let mut numbers = [UNSEEN; 3];
            for number in &mut numbers[..width] {
                *number = self.input.take()?;
            }
            if numbers == [UNSEEN; 3] {
                continue;
            }
            let index = numbers[0] as u8;
            let renamed = remap.dictionary.values[feature].get(usize::from(index));
            match (start, renamed.filter(|_| f32::from(index) == numbers[0])) {
                (Err(gap), _) => _ = remap.gaps.insert(gap),
                (Ok(_), Some(None)) => _ = remap.gaps.insert(Gap::Value(feature, index)),
                (Ok(start), Some(Some(value))) => frame.state.values[start] = value.number(),
                (Ok(start), None) => Value(numbers).write(&mut frame.state.values[start..start + width]),
            }
        }
        Ok(())
    }

    fn frame_agents(&mut self, remap: &mut Remap<'_>, frame: &mut Frame) -> Result<()> {
        let count = remap.agents.len();
        for saved in 0..count {
            let (status, illegal, began): (_, u64, _) = (self.input.code()?, self.input.take()?, self.order(count)?);
            let Some(agent) = remap.agents[saved] else {
                remap.gaps.extend((status != Status::Absent).then_some(Gap::Agent(saved)));
                continue;
            };
            let illegal = remap.bits[saved].as_ref().map_or(illegal, |bits| {
                bits.iter()
                    .enumerate()
                    .filter_map(|(then, now)| Some((illegal >> then & 1) << (*now)?))
                    .fold(0, |all, bit| all | bit)
            });
            let began = began.and_then(|order| {
                remap.order(frame.roster(), agent, &order).map_err(|gap| remap.gaps.insert(gap)).ok()
            });
            frame.agent(agent, status).legal_mask(!illegal).began(began);
        }
        for word in 0..self.input.count(usize::MAX, "words of blocked targets")? {
            let mut bits: u64 = self.input.take()?;
            while bits != 0 {
                let pair = word.saturating_mul(64).saturating_add(bits.trailing_zeros() as usize);
                sound!(pair < count * count, "a blocked target is out of range");
                if let Some((actor, target)) = remap.agents[pair / count].zip(remap.agents[pair % count]) {
                    frame.agent(actor, frame.status(actor)).block(target);
                }
                bits &= bits - 1;
            }
        }
        Ok(())
    }

    /// Looks up what is missing once more, this time for the error.
    fn explain(&self, gap: Gap, slots: &[SavedSlot<'_>], roster: &Roster) -> Fit<()> {
        let lacks = |agent: AgentId, what: &str, name: &str| {
            Err(error!(Missing, "{} no longer has the {what} {}", Quoted(roster.agent_name(agent)), Quoted(name)))
        };
        match gap {
            Gap::Agent(saved) => self.losses.agent(roster, slots[saved].name).map(drop),
            Gap::Feature(saved) => self.feature_at(saved).map(drop),
            Gap::FeatureOf(agent, feature) => lacks(agent, "feature", roster.feature_name(feature)),
            Gap::Value(saved, value) => self.value_at(saved, value.into()).map(drop),
            Gap::Action(saved) => self.action_at(saved).map(drop),
            Gap::ActionOf(agent, action) => {
                lacks(agent, "action kind", &roster.schema().actions()[action.index()].name)
            }
        }
    }
}

impl Remap<'_> {
    fn order(&self, roster: &Roster, agent: AgentId, order: &SavedOrder) -> std::result::Result<Order, Gap> {
        let action = self.dictionary.actions[order.action].ok_or(Gap::Action(order.action))?;
        roster.schema().bit(roster.slots()[agent.index()].class, action).ok_or(Gap::ActionOf(agent, action))?;
        let target = order.target.map(|saved| self.agents[saved].ok_or(Gap::Agent(saved))).transpose()?;
        Ok(Order { action, target, point: order.point })
    }
}
