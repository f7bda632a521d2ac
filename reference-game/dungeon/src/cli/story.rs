//! What happened, in words.

use dungeon::coach::{Encounter, RealFight};
use dungeon::{Outcome, TICKS_PER_SECOND};
use huddle::{
    ActionId, AgentId, Concern, Ending, Fact, FeatureId, FeatureKind, Frame, Knowledge, Origin, Report, Roster, Sap,
    Shortfall, Side, Status, Strategy,
};

use super::output::{count, percent};

fn time(step: usize) -> String {
    format!("{:.1} s", step as f64 / f64::from(TICKS_PER_SECOND))
}

fn names(roster: &Roster, agents: impl IntoIterator<Item = AgentId>) -> String {
    agents.into_iter().map(|agent| roster.slots()[agent.index()].name.as_str()).collect::<Vec<_>>().join(", ")
}

fn side(roster: &Roster, side: Side) -> impl Iterator<Item = AgentId> {
    roster.agents().filter(move |(_, slot)| slot.side == side).map(|(agent, _)| agent)
}

/// Who fights whom.
pub fn cast(encounter: &Encounter) -> String {
    let (roster, scenario) = (encounter.roster(), encounter.scenario());
    let [party, enemies] = [Side::Party, Side::Enemy].map(|which| names(roster, side(roster, which)));
    let limit = time(scenario.rules().time_limit() as usize);
    format!("Scenario '{}': {party} against {enemies}, within {limit}.", scenario.name())
}

/// How a real fight ended.
pub fn ending(encounter: &Encounter, fight: &RealFight) -> huddle::Result<String> {
    let (roster, step) = (encounter.roster(), fight.decided_at as usize);
    let mut frame = Frame::new(roster);
    fight.trace.read(step, &mut frame)?;
    let health_left = |which: Side| {
        let (mut left, mut whole) = (0.0, 0.0);
        for agent in side(roster, which) {
            let full = encounter.scenario().rules().units()[agent.index()].health;
            let seen = frame.value(Some(agent), encounter.features().hit_points).map_or(0.0, |value| value.number());
            whole += full;
            left += match frame.status(agent) {
                Status::Dead => 0.0,
                Status::Absent => full,
                _ => seen,
            };
        }
        format!("{:.0}% of their health", 100.0 * left / whole)
    };
    let (when, fallen) = (time(step), side(roster, Side::Party).filter(|&agent| frame.status(agent) == Status::Dead));
    Ok(match fight.outcome {
        Outcome::Won => format!("won at {when}, with the party at {}", health_left(Side::Party)),
        Outcome::Fallen => {
            format!("lost: {} fell at {when}, with the enemies at {}", names(roster, fallen), health_left(Side::Enemy))
        }
        Outcome::OutOfTime => format!("lost: time ran out, with the enemies at {}", health_left(Side::Enemy)),
    })
}

/// What is known of the enemies: a line for each class, and for each colour feature.
pub fn seen(roster: &Roster, known: &Knowledge) -> Vec<String> {
    let (schema, mut lines) = (roster.schema(), Vec::new());
    let mut classes: Vec<_> = side(roster, Side::Enemy).map(|agent| roster.slots()[agent.index()].class).collect();
    classes.sort();
    classes.dedup();
    for class in classes {
        let is_met = |&agent: &AgentId| roster.slots()[agent.index()].class == class && known.knows_agent(agent);
        let met = names(roster, side(roster, Side::Enemy).filter(is_met));
        let actions = schema.actions().iter().enumerate();
        let used = actions.filter(|(index, _)| known.knows(Fact::Action(class, ActionId::new(*index))));
        let used = used.map(|(_, action)| action.name.as_str()).collect::<Vec<_>>().join(", ");
        if !met.is_empty() {
            lines.push(format!("  {met} used: {}", if used.is_empty() { "nothing" } else { &used }));
        }
    }
    for (index, feature) in schema.features().iter().enumerate() {
        let FeatureKind::Category(values) = &feature.kind else { continue };
        let shown = (0..).zip(values).filter(|(value, _)| known.knows(Fact::Value(FeatureId::new(index), *value)));
        let shown: Vec<&str> = shown.map(|(_, name)| name.as_str()).collect();
        if !shown.is_empty() {
            lines.push(format!("  the {} was: {}", feature.name, shown.join(", ")));
        }
    }
    lines
}

/// A SAP in one line, with its owner and its note.
pub fn sap(roster: &Roster, sap: &Sap) -> String {
    let note = if sap.note.is_empty() { String::new() } else { format!("  # {}", sap.note) };
    format!("{}: {}{note}", roster.describe_owner(sap.owner), roster.describe_sap(sap))
}

/// The player's SAPs, numbered from 1.
pub fn hints(hints: &Strategy) -> Vec<String> {
    if hints.saps().is_empty() {
        return vec!["The player gives no hints.".to_owned()];
    }
    let lines = (1..).zip(hints.saps()).map(|(number, hint)| format!("  {number}. {}", sap(hints.roster(), hint)));
    std::iter::once("The player's hints:".to_owned()).chain(lines).collect()
}

/// What a huddle learned, and how that did in simulation.
pub fn huddle(report: &Report, is_modelled: bool) -> Vec<String> {
    let (roster, estimate) = (report.strategy.roster(), report.estimate);
    let learned = report.strategy.saps().iter().filter(|sap| sap.origin == Origin::Learned);
    let mut lines = vec![format!(
        "  Learned {} in {} and {}:",
        count(learned.clone().count() as u64, "SAP"),
        count(report.generations, "generation"),
        count(report.rollouts, "rollout"),
    )];
    lines.extend(learned.map(|learned| format!("    {}", sap(roster, learned))));
    let verdict = if report.solved { "solved" } else { "not solved" };
    lines.push(format!("  In simulation: {verdict}. It won {} of {} fresh games.", estimate.wins, estimate.games));
    if is_modelled {
        let forecast = &report.forecast;
        let [rate, low, high] = [forecast.win_rate, forecast.low, forecast.high].map(percent);
        lines.push(format!("  Forecast for the real game: {rate} wins, likely from {low} to {high}."));
        lines.push(format!("    {}", forecast.advice));
    }
    for (number, hint) in (1..).zip(&report.saps) {
        let concern = match (hint.concern, hint.wins_without) {
            (Some(Concern::NeverFires), _) => "never fires".to_owned(),
            (Some(Concern::Shadowed), _) => {
                format!(
                    "is shadowed: it made {}, and learned SAPs took {}",
                    count(hint.fires, "decision"),
                    hint.shadowed
                )
            }
            (Some(Concern::CostsWins), Some(without)) => {
                format!("costs wins: {} of {} with it, {without} without", estimate.review_wins, estimate.review_games)
            }
            _ => continue,
        };
        lines.push(format!("    Hint {number} {concern}."));
    }
    lines.extend(report.shortfall.iter().flat_map(|short| shortfall(roster, short)));
    lines
}

fn shortfall(roster: &Roster, shortfall: &Shortfall) -> [String; 2] {
    let when = time(shortfall.turning_step);
    let turn = match shortfall.broken.and_then(|broken| broken.agent) {
        Some(agent) => format!("{} fell at {when}", names(roster, [agent])),
        _ => format!("it came no nearer after {when}"),
    };
    let unmet = shortfall.unmet.iter().filter_map(|unmet| unmet.agent);
    let standing = names(roster, unmet.filter(|agent| roster.slots()[agent.index()].side == Side::Enemy));
    let standing = if standing.is_empty() { standing } else { format!(" with {standing} still standing") };
    let end = match shortfall.ending {
        Ending::PartyLost => "the party was wiped out",
        Ending::OutOfSteps => "time ran out",
        Ending::Fallen => "the attempt was given up",
        _ => "the fight ended",
    };
    let (agent, situation) = (names(roster, [shortfall.agent]), roster.describe_situation(&shortfall.situation));
    [
        format!("    Its best attempt fell short: {turn}, and {end}{standing}."),
        format!("    A moment for a hint: {agent} at {}, when {situation}.", time(shortfall.hint_step)),
    ]
}

/// Where the enemies of a real fight first did what the model did not predict.
pub fn surprise(report: &Report, fight: &RealFight) -> huddle::Result<String> {
    let (roster, comparison) = (report.model.roster(), report.model.compare(&fight.trace)?);
    // The recording goes on after the fight is lost, and what happens then explains nothing.
    let in_time = comparison.surprises.partition_point(|surprise| surprise.step <= fight.decided_at as usize);
    let Some(first) = comparison.surprises[..in_time].first() else {
        return Ok("Until then, the enemies did nothing that the model did not predict.".to_owned());
    };
    Ok(format!(
        "The model met {} before that. The first, at {}: {} chose '{}', and the model expected '{}'.",
        count(in_time as u64, "surprise"),
        time(first.step),
        names(roster, [first.agent]),
        roster.describe_order(first.actual),
        roster.describe_order(first.predicted),
    ))
}
