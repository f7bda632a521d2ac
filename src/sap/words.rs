//! SAPs and their parts in plain English.

use super::{Action, Aim, Sap, Situation, Test};
use crate::world::{Measure, Order, Owner, Roster, Subject, Targeting, Value};

impl Roster {
    /// A SAP in one line, without its owner: "heal warrior when warrior's health is 40".
    pub fn describe_sap(&self, sap: &Sap) -> String {
        let mut words = self.describe_action(&sap.action);
        if !sap.situation.readings().is_empty() {
            let when = if sap.guard.is_some() { "first of all when" } else { "when" };
            words += &format!(" {when} {}", self.describe_situation(&sap.situation));
        } else if sap.tests.is_empty() {
            words += if sap.is_ordered() { " whenever I can" } else { " when nothing else fits" };
        }
        for (index, &test) in sap.tests.iter().enumerate() {
            words += &format!(" {} {}", if index == 0 { "if" } else { "and" }, test.words(self));
        }
        sap.manner.words(self).fold(words, |words, clause| words + ", " + &clause)
    }

    /// A test in words: "my health is 30 or less".
    pub fn describe_test(&self, test: Test) -> String {
        test.words(self)
    }

    /// A situation in one line.
    pub fn describe_situation(&self, situation: &Situation) -> String {
        let fact = |&(measure, value): &(Measure, Value)| match measure {
            Measure::Feature(subject, feature) if Some(feature) == self.schema().position() && value.is_seen() => {
                let verb = if subject == Subject::Me { "I am".to_owned() } else { subject.words(self) + " is" };
                format!("{verb} at {}", self.value_words(measure, value))
            }
            _ => format!("{} is {}", self.describe_measure(measure), self.value_words(measure, value)),
        };
        situation.readings().iter().map(fact).collect::<Vec<_>>().join(", ")
    }

    /// An action in words: "fireball the nearest enemy".
    pub fn describe_action(&self, action: &Action) -> String {
        match action.kind.map(|kind| self.schema().action(kind).map_err(|_| kind)) {
            None => "wait".to_owned(),
            Some(Ok(kind)) => action.aim.words(kind, self),
            Some(Err(unknown)) => self.action_name(unknown).to_owned(),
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
            (Aim::Point(_), Some(other)) => format!("{words}, going by {}", self.agent_name(other)),
            _ => words,
        }
    }

    /// A measure in words: "my health".
    pub fn describe_measure(&self, measure: Measure) -> String {
        measure.words(self)
    }

    /// An agent's name, or "every" and a class's.
    pub fn describe_owner(&self, owner: Owner) -> String {
        match owner {
            Owner::Agent(agent) => self.agent_name(agent).to_owned(),
            Owner::Class(class) => format!("every {}", self.class_name(class)),
        }
    }
}
