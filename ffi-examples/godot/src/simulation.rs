//! A script's object as the library's simulation.

use std::rc::Rc;

use godot::prelude::*;
use huddle::{AgentId, Controller, Error, Frame, Knowledge, Order, Result, Simulation};

use crate::game::Game;
use crate::observer::{Body, Observer};
use crate::order::HuddleOrder;

pub struct ScriptSimulation {
    game: Rc<Game>,
    object: Gd<Object>,
    /// GDScript goes on after an error, and tells its caller nothing. A logger puts the messages here.
    script_errors: VarArray,
    observer: Observer,
    /// By slot: the one order object that is filled in anew for each step.
    order_objects: Vec<Gd<HuddleOrder>>,
    given: Array<Gd<HuddleOrder>>,
    began: Vec<Option<Order>>,
    reset_method: StringName,
    step_method: StringName,
    agents_property: StringName,
}

impl ScriptSimulation {
    pub fn new(game: &Rc<Game>, simulation: Variant, script_errors: VarArray) -> Result<Self> {
        let object: Gd<Object> = simulation.try_to().map_err(|_| Error::host("the simulation is not a live object"))?;
        if let Some(method) = ["reset", "step"].into_iter().find(|&method| !object.has_method(method)) {
            return Err(Error::host(format_args!("the simulation has no method `{method}`")));
        }
        Ok(Self {
            game: game.clone(),
            object,
            script_errors,
            observer: Observer::new(game),
            order_objects: game.agent_names.iter().map(|_| Gd::from_object(HuddleOrder::default())).collect(),
            given: Array::new(),
            began: vec![None; game.agent_names.len()],
            reset_method: "reset".into(),
            step_method: "step".into(),
            agents_property: "agents".into(),
        })
    }

    fn call(&mut self, method: &StringName, argument: Variant) -> Result<()> {
        self.check_health()?;
        let called = self.object.try_call(method, &[argument]);
        self.check_health()?;
        called
            .map(drop)
            .map_err(|_| Error::host(format_args!("the simulation's `{method}` cannot be called with one argument")))
    }

    fn check_health(&self) -> Result<()> {
        if !self.object.is_instance_valid() {
            return Err(Error::host("the simulation was freed"));
        }
        match self.script_errors.front() {
            Some(message) => Err(Error::host(format_args!("the simulation has a script error: {message}"))),
            None => Ok(()),
        }
    }
}

impl Simulation for ScriptSimulation {
    fn reset(&mut self, seed: u64, known: &Knowledge) -> Result<()> {
        self.observer.restart();
        self.began.fill(None);
        // Scripts take remainders of a seed, which are negative if it is.
        self.call(&self.reset_method.clone(), ((seed >> 1) as i64).to_variant())?;
        let game = self.game.clone();
        for (agent, slot) in game.roster.agents() {
            if slot.controller == Controller::Model && !known.knows_agent(agent) && self.object.has_method("leave_out")
            {
                self.call(&"leave_out".into(), game.agent_names[agent.index()].to_variant())?;
            }
        }
        Ok(())
    }

    fn observe(&mut self, frame: &mut Frame) -> Result<()> {
        let world = Body::Object(self.object.clone());
        let bodies = world.get(&self.agents_property)?.try_to::<AnyDictionary>();
        let bodies =
            bodies.map_err(|_| Error::host("the simulation needs a Dictionary `agents`, of bodies by name"))?;
        let observed = self.observer.observe(&world, &bodies, &self.began, frame);
        self.check_health().and(observed)
    }

    fn step(&mut self, orders: &[Option<Order>]) -> Result<()> {
        self.given.clear();
        for (slot, (order, object)) in orders.iter().zip(&mut self.order_objects).enumerate() {
            if let Some(order) = *order {
                object.bind_mut().fill(&self.game, AgentId::new(slot), order);
                self.given.push(&*object);
            }
        }
        self.call(&self.step_method.clone(), self.given.to_variant())?;
        for ((began, order), object) in self.began.iter_mut().zip(orders).zip(&self.order_objects) {
            *began = order.and_then(|_| object.bind().begun());
        }
        Ok(())
    }
}
