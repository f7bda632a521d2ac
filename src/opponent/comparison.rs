//! Holding a model against a real fight.

use super::interface::Prediction;
use super::{Fight, OpponentModel, Opponents};
use crate::error::{Result, check_room, make_room};
use crate::view::Trace;
use crate::world::{
    AgentId, Controller, FrameData, History, Muster, Order, Perception, Scene, Status, Targeting, Value,
};

/// The seconds by which an action may come later than it was foreseen.
const LATENESS: f32 = 1.6;

/// A decision of a real enemy that the model would have made otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surprise {
    /// The step of the trace at which it decided.
    pub step: usize,
    /// The enemy.
    pub agent: AgentId,
    /// What the model would have done.
    pub predicted: Option<Order>,
    /// What the enemy did.
    pub actual: Option<Order>,
}

/// How well a model foresaw the enemies of one fight.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The decisions at which the enemy or the model did anything.
    pub decisions: usize,
    /// Those that differ in action kind or target, or move the other way, in order. The same action a few steps sooner
    /// or later is no surprise.
    pub surprises: Vec<Surprise>,
}

impl OpponentModel {
    /// Replays a trace, and asks the model at each of its enemies' decisions.
    ///
    /// # Errors
    /// The trace is of another roster.
    pub fn compare(&self, trace: &Trace) -> Result<Comparison> {
        let roster = self.roster();
        roster.check_same_slots(trace.roster(), "the trace")?;
        check_room(roster.fight_bytes(), "a comparison")?;
        let mut state = FrameData::new(roster);
        let mut history = History::new(roster.slots().len());
        let mut muster = Muster::of(&roster.0);
        let lateness = (LATENESS / roster.schema().step_seconds()).round().clamp(1.0, 1000.0) as usize;
        let mut opponents = Opponents::new(&self.playing(Fight::default()));
        let mut comparison = Comparison { decisions: 0, surprises: Vec::new() };
        for step in 0..trace.frame_count() {
            trace.0.log.read(step, &mut state);
            history.watch(&roster.0, &state);
            let muster = Muster::called(&mut muster, &roster.0, &state);
            let scene = Scene { roster: &roster.0, state: &state, history: &history, muster };
            opponents.watch(scene);
            for agent in roster.controlled_by(Controller::Model).filter(|&agent| state.status(agent) == Status::Ready) {
                let Some(actual) = trace.response(step, agent) else { continue };
                let Prediction { order: predicted, allows_actual } = opponents.player.predict(scene, agent, actual);
                let perception = Perception::new(&roster.0, &state, agent, None);
                let agree = |predicted, actual| agree(&perception, predicted, actual);
                let is_foreseen = match (predicted, actual) {
                    (None, None) => continue,
                    _ if allows_actual => true,
                    (_, None) => {
                        agree(predicted, (1..=lateness).find_map(|later| trace.response(step + later, agent)?))
                    }
                    _ => agree(predicted, actual),
                };
                comparison.decisions += 1;
                if !is_foreseen {
                    make_room(&mut comparison.surprises, "a comparison")?;
                    comparison.surprises.push(Surprise { step, agent, predicted, actual });
                }
            }
        }
        Ok(comparison)
    }
}

fn agree(perception: &Perception<'_>, predicted: Option<Order>, actual: Option<Order>) -> bool {
    predicted.zip(actual).is_some_and(|(predicted, actual)| {
        let is_move =
            matches!(perception.roster.schema.actions()[actual.action.index()].targeting, Targeting::Move { .. });
        let goes_alike =
            |here| Value::dot(Value::offset(here, predicted.point), Value::offset(here, actual.point)) >= 0.0;
        let is_aimed_alike = match actual.target {
            Some(_) => predicted.target == actual.target,
            None => !is_move || perception.position(perception.me).is_none_or(goes_alike),
        };
        predicted.action == actual.action && is_aimed_alike
    })
}
