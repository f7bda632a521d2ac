//! What the view says of those who join a fight late, so that a pause is not taken for a victory.

use crate::view::View;
use crate::world::{AgentId, Status};

/// The least time that a victory must hold while more enemies may come, in seconds.
const LEAST_LULL: f32 = 10.0;

/// How a group came into the fights of a view that were of this encounter.
#[derive(Clone, Debug, Default)]
pub(super) struct Waves {
    /// Whether a slot was filled again after it had emptied.
    pub refills_slots: bool,
    /// The members that came in a pause, when none of the others was left.
    pub after_pause: Vec<AgentId>,
    /// The members that were absent at the start.
    pub latecomers: Vec<AgentId>,
    /// Twice the longest pause, or [`LEAST_LULL`], in steps.
    pub lull_steps: u32,
    /// The latest step at which a member came.
    pub last_arrival: u32,
}

impl Waves {
    pub fn of(group: &[AgentId], view: &View) -> Self {
        let roster = view.roster();
        let lull_steps = (LEAST_LULL / roster.schema().step_seconds()).ceil() as u32;
        let mut waves = Self { lull_steps, ..Self::default() };
        for trace in view.traces().iter().filter(|trace| trace.0.has_arrivals && trace.roster().has_same_slots(roster))
        {
            let is_in = |step: usize, agent: AgentId| {
                let status = trace.0.log.agents[step * roster.slots().len() + agent.index()].status;
                !matches!(status, Status::Absent | Status::Dead)
            };
            let mut has_fought = vec![false; group.len()];
            let mut pause = 0;
            for step in 0..trace.frame_count() {
                for (&agent, has_fought) in group.iter().zip(&mut has_fought).filter(|(agent, _)| is_in(step, **agent))
                {
                    if step > 0 && !is_in(step - 1, agent) {
                        waves.note_arrival(agent, step as u32, pause, *has_fought);
                    }
                    *has_fought = true;
                }
                let is_paused = has_fought.contains(&true) && !group.iter().any(|&agent| is_in(step, agent));
                pause = if is_paused { pause + 1 } else { 0 };
            }
        }
        waves
    }

    fn note_arrival(&mut self, agent: AgentId, step: u32, pause: u32, has_fought: bool) {
        self.refills_slots |= has_fought;
        self.last_arrival = self.last_arrival.max(step);
        self.lull_steps = self.lull_steps.max(2 * pause);
        if pause > 0 && !self.after_pause.contains(&agent) {
            self.after_pause.push(agent);
        }
        if !has_fought && !self.latecomers.contains(&agent) {
            self.latecomers.push(agent);
        }
    }
}
