//! The records of a frame, and how frames are written. [`trace`](super::trace) reads them.
//!
//! A frame is its numbers, in the order of [`value_order`]; a [`SavedAgentState`] for each slot;
//! and a list of words with a bit for each blocked target.

use super::codes::Shape;
use super::record::{ActionIndex, AgentIndex, FeatureIndex, record};
use super::wire::{Writer, ensure_intact};
use crate::error::Result;
use crate::view::Trace;
use crate::world::{AgentId, AgentState, FrameData, Order, Roster, Status, UNSEEN, Value};

/// The number that stands for the unseen.
pub(super) const SAVED_UNSEEN: f32 = f32::MIN;
const _: () = assert!(UNSEEN == SAVED_UNSEEN, "saved numbers must now be converted to and from live ones");

/// Bit `actor × slots + target` of a frame's words is set where the actor cannot aim at the target.
pub(super) const WORD_BITS: usize = 64;

record! {
    pub(super) struct SavedAgentState {
        status: Status,
        /// Bit `n` is the `n`-th action kind of the agent's class.
        illegal: u64,
        began: Option<SavedOrder>,
    }
}

record! {
    #[derive(Clone, Copy)]
    pub(super) struct SavedOrder {
        action: ActionIndex,
        target: Option<AgentIndex>,
        point: [f32; 3],
    }
}

impl From<Order> for SavedOrder {
    fn from(Order { action, target, point }: Order) -> Self {
        Self { action: action.into(), target: target.map(Into::into), point }
    }
}

impl SavedOrder {
    pub fn check(&self) -> Result<()> {
        ensure_intact!(Value(self.point).is_finite(), "an order is aimed at {:?}", self.point);
        Ok(())
    }
}

/// Names one value of a frame.
pub(super) struct ValueKey {
    /// `None` for the world.
    pub holder: Option<AgentIndex>,
    pub feature: FeatureIndex,
}

/// The world's features, and then for each slot every feature of agents, whatever its class.
/// `of_world` says of each feature whether it is the world's.
pub(super) fn value_order(of_world: &[bool], slots: usize) -> impl Iterator<Item = ValueKey> {
    let holders = std::iter::once(None).chain((0..slots).map(AgentIndex).map(Some));
    holders.flat_map(move |holder| {
        let features = (0..of_world.len()).filter(move |&feature| of_world[feature] == holder.is_none());
        features.map(move |feature| ValueKey { holder, feature: FeatureIndex(feature) })
    })
}

impl Writer {
    pub fn frames(&mut self, trace: &Trace) {
        let sources = number_sources(trace.roster());
        let mut state = FrameData::new(trace.roster());
        let mut words = Vec::new();
        self.list(0..trace.frame_count(), |out, step| {
            trace.0.log.read(step, &mut state);
            for &source in &sources {
                out.write(&state.values[source]);
            }
            for &AgentState { status, legal, began } in &state.agents {
                out.write(&SavedAgentState { status, illegal: !legal, began: began.map(Into::into) });
            }
            pack_blocked(&state, &mut words);
            out.write(&words);
        });
    }
}

/// For each number of a saved frame, its place in a live one.
fn number_sources(roster: &Roster) -> Vec<usize> {
    let features = roster.schema().features();
    let layout = &roster.0.layout;
    let of_world: Vec<bool> = features.iter().map(|feature| feature.of_world).collect();
    let mut sources = Vec::new();
    for ValueKey { holder, feature } in value_order(&of_world, roster.slots().len()) {
        let row = holder.map_or(0, |holder| layout.row(AgentId::new(holder.0)));
        let start = row + usize::from(layout.columns[feature.0].offset);
        sources.extend(start..start + Shape::of(&features[feature.0].kind).width());
    }
    sources
}

/// Fills `words`, up to the last that has a bit set.
fn pack_blocked(state: &FrameData, words: &mut Vec<u64>) {
    words.clear();
    if state.blocked.iter().all(|&word| word == 0) {
        return;
    }
    let slots = state.agents.len();
    for actor in 0..slots {
        for target in (0..slots).filter(|&target| state.is_blocked(AgentId::new(actor), AgentId::new(target))) {
            let bit = actor * slots + target;
            words.resize(bit / WORD_BITS + 1, 0);
            words[bit / WORD_BITS] |= 1 << (bit % WORD_BITS);
        }
    }
}
