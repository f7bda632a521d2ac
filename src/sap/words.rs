//! SAPs and their parts in plain English.

use super::{Action, Aim, Sap, Situation};
use crate::world::{
    AgentId, Among, FeatureId, FeatureKind, Measure, Order, Owner, Rank, Roster, Subject, Targeting, Value,
};

/// What an id that the roster lacks is called. Describing never fails.
const UNKNOWN: &str = "?";

impl Roster {
    /// A SAP in one line, without its owner: "heal warrior when warrior's health is 40".
    pub fn describe_sap(&self, sap: &Sap) -> String {
        let action = self.describe_action(&sap.action);
        if sap.situation.readings().is_empty() {
            return format!("{action} when nothing else fits");
        }
        let when = if sap.guard.is_some() { "first of all when" } else { "when" };
        format!("{action} {when} {}", self.describe_situation(&sap.situation))
    }

    /// A situation in one line.
    pub fn describe_situation(&self, situation: &Situation) -> String {
        let fact = |&(measure, value): &(Measure, Value)| match measure {
            Measure::Feature(subject, feature) if Some(feature) == self.schema().position() && value.is_seen() => {
                let verb = if subject == Subject::Me { "I am".to_owned() } else { self.subject_words(subject) + " is" };
                format!("{verb} at {}", self.value_words(measure, value))
            }
            _ => format!("{} is {}", self.describe_measure(measure), self.value_words(measure, value)),
        };
        situation.readings().iter().map(fact).collect::<Vec<_>>().join(", ")
    }

    /// An action in words: "fireball the nearest enemy".
    pub fn describe_action(&self, action: &Action) -> String {
        let Some(kind) = action.kind else { return "wait".to_owned() };
        let Ok(kind) = self.schema().action(kind) else { return UNKNOWN.to_owned() };
        let (name, is_move) = (&kind.name, matches!(kind.targeting, Targeting::Move { .. }));
        match action.aim {
            Aim::None => name.clone(),
            Aim::On(subject) => format!("{name} on {}", self.subject_words(subject)),
            Aim::Toward(subject) => format!("{name} toward {}", self.subject_words(subject)),
            Aim::Away(subject) => format!("{name} away from {}", self.subject_words(subject)),
            Aim::Point(point) => {
                let width = self.schema().space().map_or(3, FeatureKind::width);
                format!("{name} {} {}", if is_move { "to" } else { "at" }, numbers(&point[..width]))
            }
        }
    }

    /// An order, or the lack of one, in words.
    pub fn describe_order(&self, order: Option<Order>) -> String {
        let Some(order) = order else { return self.describe_action(&Action::WAIT) };
        let aim = match (self.schema().action(order.action).map(|kind| kind.targeting), order.target) {
            (Ok(Targeting::Point { .. }), None) | (Ok(Targeting::Move { .. }), _) => Aim::Point(order.point),
            (_, Some(target)) => Aim::On(target.into()),
            (_, None) => Aim::None,
        };
        let words = self.describe_action(&Action::new(order.action, aim));
        match (aim, order.target) {
            (Aim::Point(_), Some(other)) => format!("{words}, going by {}", self.subject_words(other.into())),
            _ => words,
        }
    }

    /// A measure in words: "my health".
    pub fn describe_measure(&self, measure: Measure) -> String {
        let words = |subject| self.subject_words(subject);
        match measure {
            Measure::World(feature) => self.feature_name(feature).to_owned(),
            Measure::Feature(Subject::Me, feature) => format!("my {}", self.feature_name(feature)),
            Measure::Feature(subject, feature) => format!("{}'s {}", words(subject), self.feature_name(feature)),
            Measure::Offset(subject) => format!("the offset to {}", words(subject)),
            Measure::Distance(Subject::Me, to) => format!("the distance to {}", words(to)),
            Measure::Distance(from, to) => format!("the distance from {} to {}", words(from), words(to)),
        }
    }

    /// An agent's name, or "every" and a class's.
    pub fn describe_owner(&self, owner: Owner) -> String {
        match owner {
            Owner::Agent(agent) => self.agent_name(agent).to_owned(),
            Owner::Class(class) => format!("every {}", self.schema().class(class).map_or(UNKNOWN, |class| &class.name)),
        }
    }

    pub(crate) fn agent_name(&self, agent: AgentId) -> &str {
        self.slots().get(agent.index()).map_or(UNKNOWN, |slot| &slot.name)
    }

    pub(crate) fn feature_name(&self, feature: FeatureId) -> &str {
        self.schema().features().get(feature.index()).map_or(UNKNOWN, |feature| &feature.name)
    }

    fn subject_words(&self, subject: Subject) -> String {
        let selector = match subject {
            Subject::Me => return "myself".to_owned(),
            Subject::Target => return "my target".to_owned(),
            Subject::Agent(agent) => return self.agent_name(agent).to_owned(),
            Subject::Select(selector) => selector,
        };
        let mut group = match selector.among {
            Among::Enemies => "enemy",
            Among::Allies => "ally",
            Among::Team => "team member",
            Among::Others => "other agent",
        }
        .to_owned();
        if let Some(class) = selector.class {
            group += &format!(" ({})", self.schema().class(class).map_or(UNKNOWN, |class| &class.name));
        }
        if let Some(distance) = selector.within {
            group += &format!(" within {distance}");
        }
        match selector.rank {
            Rank::Nearest => format!("the nearest {group}"),
            Rank::Farthest => format!("the farthest {group}"),
            Rank::Lowest(feature) if Some(feature) == self.schema().health() => format!("the weakest {group}"),
            Rank::Lowest(feature) => format!("the {group} of lowest {}", self.feature_name(feature)),
            Rank::Highest(feature) => format!("the {group} of highest {}", self.feature_name(feature)),
        }
    }

    pub(super) fn value_words(&self, measure: Measure, value: Value) -> String {
        match measure.kind(self.schema(), self.slots()) {
            _ if !value.is_seen() => "unseen".to_owned(),
            Ok(FeatureKind::Category(names)) => {
                names.get(value.number() as usize).map_or(UNKNOWN, |name| name).to_owned()
            }
            Ok(FeatureKind::Flag) => if value.number() == 0.0 { "off" } else { "on" }.to_owned(),
            kind => numbers(&value.0[..kind.map_or(1, |kind| kind.width())]),
        }
    }
}

/// Two or three significant digits are enough to read a situation by.
fn numbers(values: &[f32]) -> String {
    let number = |value: &f32| {
        let scale = if value.abs() >= 20.0 {
            1.0
        } else if value.abs() >= 1.0 {
            10.0
        } else {
            100.0
        };
        // Adding zero turns a rounded -0 into 0.
        ((value * scale).round() / scale + 0.0).to_string()
    };
    let joined = values.iter().map(number).collect::<Vec<_>>().join(", ");
    if values.len() > 1 { format!("({joined})") } else { joined }
}
