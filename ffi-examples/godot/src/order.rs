//! What one agent is told to do.

use godot::prelude::*;
use huddle::{AgentId, Order};

use crate::game::Game;

/// What one agent is to do in this step.
///
/// Huddle takes it that the agent began to do it, unless the game calls `refuse`. A simulation's orders are used
/// again in its next step, so copy what you keep of them.
#[derive(GodotClass, Default)]
#[class(tool, no_init, base = RefCounted)]
pub struct HuddleOrder {
    /// The agent that is to act.
    #[var(no_set)]
    agent: StringName,
    /// The action.
    #[var(no_set)]
    action: StringName,
    /// The agent that it is aimed at, toward or away from. It is empty if there is none.
    #[var(no_set)]
    target: StringName,
    /// The destination, or the point that it is aimed at.
    #[var(no_set)]
    point: Vector2,
    /// The same point, in a 3D game.
    #[var(no_set)]
    point_3d: Vector3,
    begun: Option<Order>,
}

impl HuddleOrder {
    pub fn wrap(game: &Game, agent: AgentId, order: Order) -> Gd<Self> {
        let mut wrapped = Self::default();
        wrapped.fill(game, agent, order);
        Gd::from_object(wrapped)
    }

    pub fn fill(&mut self, game: &Game, agent: AgentId, order: Order) {
        self.agent = game.agent_names[agent.index()].clone();
        self.action = game.action_names[order.action.index()].clone();
        self.target = order.target.map(|target| game.agent_names[target.index()].clone()).unwrap_or_default();
        self.point_3d = Vector3::from_array(order.point);
        self.point = Vector2::new(self.point_3d.x, self.point_3d.y);
        self.begun = Some(order);
    }

    /// The order, unless the game refused it.
    pub fn begun(&self) -> Option<Order> {
        self.begun
    }
}

#[godot_api]
impl HuddleOrder {
    /// Says that the game did not carry it out. The enemies are modelled only from what they began.
    #[func]
    fn refuse(&mut self) {
        self.begun = None;
    }
}
