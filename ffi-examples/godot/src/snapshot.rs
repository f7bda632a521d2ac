//! One step's decisions as plain data, which can cross from the running game to the editor.

use godot::prelude::*;
use huddle::{AgentId, Decision, Frame, Match, Owner, Pilot, Reason, Strategy};

use crate::convert::{dictionary, list, put, status_name};
use crate::strategy::describe_sap;

pub fn snapshot(pilot: &Pilot, frame: &Frame, step: u32) -> VarDictionary {
    let roster = frame.roster();
    // Only the agents that follow the strategy have a decision to explain.
    let agents = roster.agents().filter_map(|(agent, _)| {
        let decision = pilot.explain(frame, agent).ok()?;
        Some(describe_agent(pilot, frame, agent, &decision))
    });
    dictionary! {
        step: step,
        seconds: step as f32 * roster.schema().step_seconds(),
        agents: list(agents),
    }
}

fn describe_agent(pilot: &Pilot, frame: &Frame, agent: AgentId, decision: &Decision) -> VarDictionary {
    let roster = frame.roster();
    let slot = &roster.slots()[agent.index()];
    let saps = pilot.strategy().saps().iter().enumerate();
    let own = saps.filter(|(_, sap)| [Owner::Agent(agent), Owner::Class(slot.class)].contains(&sap.owner));
    let own = own.map(|(index, sap)| {
        let passed_over = decision.passed_over.iter().find(|passed| passed.sap == index);
        let mut described = describe_sap(roster, sap);
        put(&mut described, "index", index as i64);
        put(&mut described, "fires", pilot.fires()[index]);
        put(&mut described, "passed_over", passed_over.map_or("", |passed| &passed.why));
        described
    });
    let describe =
        |found: &Option<Match>| found.as_ref().map(|found| describe_match(pilot.strategy(), found)).unwrap_or_default();
    dictionary! {
        name: slot.name.as_str(),
        status: status_name(frame.status(agent)),
        situation: roster.describe_situation(&decision.situation),
        saps: list(own),
        fired: describe(&decision.fired),
        runner_up: describe(&decision.runner_up),
    }
}

fn describe_match(strategy: &Strategy, found: &Match) -> VarDictionary {
    let roster = strategy.roster();
    let shares = found.shares.iter().map(|share| {
        dictionary! { measure: roster.describe_measure(share.measure), distance: share.distance }
    });
    dictionary! {
        index: found.sap as i64,
        order: roster.describe_order(found.order),
        reason: match found.reason {
            Reason::Guard => "guard",
            Reason::Order => "order",
            Reason::Commitment => "commitment",
            _ if strategy.saps()[found.sap].situation.readings().is_empty() => "fallback",
            _ => "nearest",
        },
        distance: found.distance,
        shares: list(shares),
    }
}
