//! One real fight: observing, recording and deciding.

use std::rc::Rc;

use godot::prelude::*;
use huddle::{AgentId, Error, Frame, Order, Pilot, Recorder, Result, Strategy, Targeting};

use crate::convert::{message_of, or_push_error, point_of};
use crate::game::Game;
use crate::observer::{Body, Observer};
use crate::order::HuddleOrder;
use crate::snapshot::snapshot;
use crate::trace::HuddleTrace;

/// Plays a strategy in one real fight, and records the fight.
#[derive(GodotClass)]
#[class(tool, no_init, internal, base = RefCounted)]
pub struct HuddlePilot {
    game: Rc<Game>,
    pilot: Pilot,
    observer: Observer,
    frame: Frame,
    recorder: Recorder,
    max_frames: usize,
    steps: u32,
    /// By slot: the orders since the last frame, which the game may yet refuse.
    orders: Vec<Option<Gd<HuddleOrder>>>,
}

impl HuddlePilot {
    pub fn wrap(game: &Rc<Game>, strategy: &Strategy, max_frames: usize) -> Result<Gd<Self>> {
        Ok(Gd::from_object(Self {
            game: game.clone(),
            pilot: Pilot::new(strategy),
            observer: Observer::new(game),
            frame: Frame::new(&game.roster),
            recorder: Recorder::new(&game.roster, max_frames)?,
            max_frames,
            steps: 0,
            orders: vec![None; game.agent_names.len()],
        }))
    }

    fn try_advance(&mut self, world: &Variant, bodies: &AnyDictionary) -> Result<()> {
        let began: Vec<_> = self.orders.iter_mut().map(|order| order.take()?.bind().begun()).collect();
        let world = Body::of(world).map_err(|cause| Error::host(format_args!("the world: {cause}")))?;
        let mut frame = Frame::new(&self.game.roster);
        self.observer.observe(&world, bodies, &began, &mut frame)?;
        for (slot, order) in self.pilot.decide(&frame)?.iter().enumerate() {
            self.orders[slot] = order.map(|order| HuddleOrder::wrap(&self.game, AgentId::new(slot), order));
        }
        if self.recorder.frame_count() < self.max_frames {
            self.recorder.record(&frame)?;
        }
        self.frame = frame;
        self.steps += 1;
        Ok(())
    }

    fn try_give(&mut self, agent: &StringName, action: &StringName, aim: &Variant) -> Result<Gd<HuddleOrder>> {
        let game = &self.game;
        let schema = game.roster.schema();
        let id = game.agent(agent)?;
        let order = Order::new(game.action(action)?);
        if !schema.classes()[game.roster.slots()[id.index()].class.index()].actions.contains(&order.action) {
            return Err(Error::host(format_args!("the class of '{agent}' has no action '{action}'")));
        }
        let order = match schema.actions()[order.action.index()].targeting {
            Targeting::None => order,
            Targeting::Agent { .. } => {
                let target = aim.try_to_relaxed::<StringName>();
                let target = target
                    .map_err(|_| Error::host(format_args!("'{action}' is aimed at an agent's name, not {aim}")))?;
                order.on(game.agent(&target)?)
            }
            _ => {
                let point = point_of(aim);
                order.at(point.ok_or_else(|| Error::host(format_args!("'{action}' is aimed at a point, not {aim}")))?)
            }
        };
        Ok(self.orders[id.index()].insert(HuddleOrder::wrap(game, id, order)).clone())
    }
}

#[godot_api]
impl HuddlePilot {
    /// Takes in the next step from the world's properties and from the bodies by name, and decides. Returns what is
    /// wrong with them, or an empty string.
    #[func]
    fn advance(&mut self, world: Variant, bodies: AnyDictionary) -> GString {
        message_of(self.try_advance(&world, &bodies))
    }

    /// The orders of this step so far.
    #[func]
    fn get_orders(&self) -> Array<Gd<HuddleOrder>> {
        self.orders.iter().flatten().cloned().collect()
    }

    /// Makes an order that the game decided, and notes that the agent began it. If the order makes no sense, it
    /// returns the reason instead.
    #[func]
    fn give_order(&mut self, agent: StringName, action: StringName, aim: Variant) -> Variant {
        self.try_give(&agent, &action, &aim)
            .map_or_else(|error| error.to_string().to_variant(), |order| order.to_variant())
    }

    /// Hands an agent to the player, or takes it back. Returns why it cannot, or an empty string.
    #[func]
    fn set_override(&mut self, agent: StringName, overridden: bool) -> GString {
        message_of(self.game.agent(&agent).and_then(|agent| self.pilot.set_override(agent, overridden)))
    }

    /// Whether the last step met the goal.
    #[func]
    fn is_goal_met(&self) -> bool {
        or_push_error(self.game.goal.is_met(&self.frame)).unwrap_or(false)
    }

    /// The last step's decisions and their reasons, as plain data for a `HuddleDebugger`.
    #[func]
    fn get_snapshot(&self) -> VarDictionary {
        snapshot(&self.pilot, &self.frame, self.steps.saturating_sub(1))
    }

    /// Takes out what has been recorded.
    #[func]
    fn finish(&mut self) -> Gd<HuddleTrace> {
        HuddleTrace::wrap(self.recorder.finish())
    }
}
