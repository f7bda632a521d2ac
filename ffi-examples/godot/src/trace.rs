//! A recorded fight.

use godot::prelude::*;
use huddle::{AgentId, FeatureId, Frame, Status, Trace};

use crate::convert::{by_name, dictionary, index_from, or_push_error, status_name, value_to_variant};

/// One recorded fight: a real one, or a report's preview.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct HuddleTrace {
    pub trace: Trace,
}

impl HuddleTrace {
    pub fn wrap(trace: Trace) -> Gd<Self> {
        Gd::from_object(Self { trace })
    }
}

#[godot_api]
impl HuddleTrace {
    /// How many frames it has: one for each step.
    #[func]
    fn get_frame_count(&self) -> i64 {
        self.trace.frame_count() as i64
    }

    /// What was seen at a step: the `world`'s features, and the `agents` by name.
    ///
    /// An agent has a `status` (`ready`, `busy`, `unseen` or `dead`), its `features`, and the `action` that it began
    /// in the step before with its `target`. Either of those may be empty.
    #[func]
    fn get_frame(&self, step: i64) -> VarDictionary {
        let roster = self.trace.roster();
        let mut frame = Frame::new(roster);
        if or_push_error(index_from(step).and_then(|step| self.trace.read(step, &mut frame))).is_none() {
            return VarDictionary::new();
        }
        let present = roster.agents().filter(|&(agent, _)| frame.status(agent) != Status::Absent);
        dictionary! {
            world: features(&frame, None),
            agents: by_name(present.map(|(agent, slot)| (&*slot.name, describe_agent(&frame, agent)))),
        }
    }
}

fn describe_agent(frame: &Frame, agent: AgentId) -> VarDictionary {
    let roster = frame.roster();
    let began = frame.began(agent);
    dictionary! {
        status: status_name(frame.status(agent)),
        features: features(frame, Some(agent)),
        action: began.map_or("", |order| &roster.schema().actions()[order.action.index()].name),
        target: began.and_then(|order| order.target).map_or("", |target| &roster.slots()[target.index()].name),
    }
}

fn features(frame: &Frame, holder: Option<AgentId>) -> VarDictionary {
    by_name(frame.roster().schema().features().iter().enumerate().filter_map(|(index, feature)| {
        let value = frame.value(holder, FeatureId::new(index))?;
        Some((&*feature.name, value_to_variant(&feature.kind, value)))
    }))
}
