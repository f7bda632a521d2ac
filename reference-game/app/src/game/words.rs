//! The library's SAPs, reports and surprises, in the game's own words.

use dungeon::coach::Encounter;
use dungeon::{Action, Side, TICKS_PER_SECOND, UnitId};
use huddle::{
    ActionId, AgentId, Aim, Among, Concern, Ending, FeatureId, Forecast, Frame, Manner, Match, Measure, Reason, Report,
    Sap, Shortfall, Situation, Stage, Status, Subject, Trace, Value,
};

use super::{agent, sketch};

pub fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

/// "1 hint", "2 hints".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Minutes and seconds.
pub fn clock(tick: usize) -> String {
    let seconds = tick / TICKS_PER_SECOND as usize;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// "Minion 2" for the file's `minion2`.
pub fn name(encounter: &Encounter, unit: UnitId) -> String {
    let name = &encounter.scenario().rules().unit(unit).name;
    let (word, number) = name.split_at(name.trim_end_matches(|letter: char| letter.is_ascii_digit()).len());
    capitalised(format!("{word} {number}").trim())
}

pub fn agent_name(encounter: &Encounter, id: AgentId) -> String {
    UnitId::new(id.index()).map_or_else(String::new, |unit| name(encounter, unit))
}

pub fn feature(encounter: &Encounter, feature: FeatureId) -> &str {
    &encounter.roster().schema().features()[feature.index()].name
}

/// "Heal over time". Unlike its title, this tells an enemy's attack from the party's.
pub fn action_kind(encounter: &Encounter, kind: ActionId) -> String {
    capitalised(&encounter.roster().schema().actions()[kind.index()].name.replace('-', " "))
}

pub fn group(among: Among, plural: bool) -> String {
    let (one, many) = match among {
        Among::Enemies => ("enemy", "enemies"),
        Among::Allies => ("ally", "allies"),
        Among::Team => ("team member", "team members"),
        Among::Neutrals => ("neutral", "neutrals"),
        Among::FallenAllies => ("fallen ally", "fallen allies"),
        Among::FallenEnemies => ("fallen enemy", "fallen enemies"),
        _ => ("other", "others"),
    };
    if plural { many } else { one }.to_owned()
}

/// A whole SAP as its owner would say it. The words are the library's, so that no part is left out.
pub fn sentence(encounter: &Encounter, sap: &Sap) -> String {
    let owner = capitalised(&encounter.roster().describe_owner(sap.owner));
    format!("{owner}: {}.", encounter.roster().describe_sap(sap))
}

/// What an edit has cost a hint, if anything.
pub fn dropped(parts: &[String]) -> Option<String> {
    (!parts.is_empty()).then(|| format!("This no longer fits, and is gone: {}. Undo brings it back.", parts.join("; ")))
}

/// Whether a SAP says how it is carried out, beyond its order.
pub fn has_manner(sap: &Sap) -> bool {
    let mut manner = sap.manner;
    manner.in_order = false;
    manner != Manner::default()
}

/// One fact of a situation.
pub fn fact(encounter: &Encounter, measure: Measure, value: Value) -> String {
    let mut alone = Situation::new();
    alone.set(measure, value);
    encounter.roster().describe_situation(&alone)
}

pub fn likeness(found: &Match) -> String {
    format!("{:.1}% alike", 100.0 * (1.0 - found.distance))
}

/// Why a SAP came before the others.
pub fn reason(found: &Match) -> String {
    let likeness = likeness(found);
    match found.reason {
        Reason::Order => "It is the first that applies, of those taken in order.".to_owned(),
        Reason::Commitment => "It began this earlier, and keeps at it.".to_owned(),
        Reason::Guard => format!("It comes first whenever it matches: {likeness}."),
        _ => format!("Of the rules it could act on, this was most like the moment: {likeness}."),
    }
}

/// "Fireball on Boss".
pub fn action(encounter: &Encounter, action: &huddle::Action) -> String {
    let Some(kind) = action.kind.and_then(|kind| encounter.action(kind)) else { return "Wait".to_owned() };
    let title = kind.title();
    match action.aim {
        Aim::On(Subject::Agent(id)) => format!("{title} on {}", agent_name(encounter, id)),
        Aim::Toward(Subject::Agent(id)) => format!("{title} toward {}", agent_name(encounter, id)),
        Aim::Away(Subject::Agent(id)) => format!("{title} away from {}", agent_name(encounter, id)),
        Aim::Point([x, y, _]) => format!("{title} {} {x:.0}, {y:.0}", if kind == Action::Move { "to" } else { "at" }),
        _ => {
            let words = encounter.roster().describe_action(action);
            words.split_once(' ').map_or_else(|| title.to_owned(), |(_, aim)| format!("{title} {aim}"))
        }
    }
}

/// What a unit did or would have done.
pub fn order(encounter: &Encounter, order: Option<huddle::Order>) -> String {
    let Some(order) = order.and_then(|order| super::order(encounter, order)) else { return "nothing".to_owned() };
    let word = if order.action == Action::Move { "toward" } else { "on" };
    let target = order.target.map(|target| format!(" {word} {}", name(encounter, target)));
    format!("{}{}", order.action.title(), target.unwrap_or_default())
}

/// "Boss's sword".
pub fn measure(encounter: &Encounter, measure: Measure) -> String {
    match measure {
        Measure::Feature(Subject::Agent(id), read) => {
            let part = if read == encounter.features().position { "place" } else { feature(encounter, read) };
            format!("{}'s {part}", agent_name(encounter, id))
        }
        _ => capitalised(&encounter.roster().describe_measure(measure)),
    }
}

/// A SAP's conditions and situation in a few words, the most telling first.
pub fn situation(encounter: &Encounter, sap: &Sap) -> String {
    let (mut colours, mut healths, mut places) = (Vec::new(), Vec::new(), Vec::new());
    for (unit, mark) in encounter.scenario().rules().ids().zip(sketch::marks(encounter, &sap.situation)) {
        let name = name(encounter, unit);
        colours.extend(mark.sword.map(|colour| format!("{} sword", colour.name())));
        colours.extend(mark.body.map(|colour| format!("{} body", colour.name())));
        healths.extend(mark.health.map(|health| format!("{name} {}%", (health * 10.0).round() / 10.0)));
        places.extend(mark.place.map(|at| format!("{name} at {:.0}, {:.0}", at.x, at.y)));
    }
    if places.len() > 1 {
        places = vec![format!("{} places", places.len())];
    }
    let others = sketch::other_facts(encounter, &sap.situation);
    let others = others.into_iter().map(|(measure, value)| fact(encounter, measure, value));
    let tests = sap.tests.iter().map(|&test| format!("if {}", encounter.roster().describe_test(test)));
    let facts: Vec<String> = tests.chain(colours).chain(healths).chain(places).chain(others).collect();
    match facts[..] {
        [] if sap.is_ordered() => "Whenever it can, in order".to_owned(),
        [] => "When nothing else fits".to_owned(),
        _ => capitalised(&facts.join(" · ")),
    }
}

/// How a recorded fight ended.
pub fn ending(encounter: &Encounter, trace: &Trace) -> String {
    let (rules, mut frame) = (encounter.scenario().rules(), Frame::new(encounter.roster()));
    let last = trace.frame_count().saturating_sub(1);
    if let Err(error) = trace.read(last, &mut frame) {
        return capitalised(&error.to_string());
    }
    let is_dead = |&unit: &UnitId| frame.status(agent(unit)) == Status::Dead;
    let fallen: Vec<String> =
        rules.side(Side::Party).iter().filter(is_dead).map(|unit| name(encounter, unit)).collect();
    match fallen.len() {
        0 if rules.side(Side::Enemy).iter().all(|unit| is_dead(&unit)) => "Won".to_owned(),
        0 if last >= rules.time_limit() as usize => "Out of time".to_owned(),
        0 => "Unfinished".to_owned(),
        1 | 2 => format!("{} fell", fallen.join(" and ")),
        _ => "The party fell".to_owned(),
    }
}

pub fn stage(stage: Stage) -> &'static str {
    match stage {
        Stage::Modelling => "Modelling the enemies",
        Stage::Searching => "Searching for a win",
        Stage::Improving => "Making the win safer",
        Stage::Pruning => "Pruning idle rules",
        _ => "Testing the result",
    }
}

/// The forecast's rate and its interval.
pub fn forecast(forecast: &Forecast) -> String {
    let [rate, low, high] = [forecast.win_rate, forecast.low, forecast.high].map(|share| (share * 100.0).round());
    format!("Expect to win about {rate}% of real fights, likely between {low}% and {high}%.")
}

/// What went wrong in the best attempt, which began at `first_tick`.
pub fn shortfall(encounter: &Encounter, shortfall: &Shortfall, first_tick: usize) -> String {
    let (turn, needy) = (clock(first_tick + shortfall.turning_step), agent_name(encounter, shortfall.agent));
    let what = match (shortfall.broken.and_then(|broken| broken.agent), shortfall.ending) {
        (Some(id), _) => format!("The best attempt went wrong for the {} at {turn}.", agent_name(encounter, id)),
        (None, Ending::PartyLost) => format!("The best attempt got no further after {turn}, and the party fell."),
        (None, _) => format!("The best attempt got no further after {turn}, and time ran out."),
    };
    format!("{what} Try a hint for the {needy} at about {}.", clock(first_tick + shortfall.hint_step))
}

/// Each hint that the report has a concern about, and that concern.
pub fn concerns(report: &Report) -> Vec<(usize, String)> {
    let estimate = &report.estimate;
    let concern = |(index, sap): (usize, &huddle::SapReport)| {
        let text = match sap.concern? {
            Concern::NeverFires => "Never fired".to_owned(),
            Concern::Shadowed => "Learned rules crowd it out".to_owned(),
            _ => format!("Costs wins: {} with it, {} without", estimate.review_wins, sap.wins_without?),
        };
        Some((index, text))
    };
    report.saps.iter().enumerate().filter_map(concern).collect()
}
