//! Names and values in words. Describing never fails.

use crate::world::{ActionId, AgentId, ClassId, FeatureId, FeatureKind, Measure, Point, Roster, Value};

/// What an id that the roster lacks is called.
const UNKNOWN: &str = "?";

impl Roster {
    pub(crate) fn agent_name(&self, agent: AgentId) -> &str {
        self.slots().get(agent.index()).map_or(UNKNOWN, |slot| &slot.name)
    }

    pub(crate) fn class_name(&self, class: ClassId) -> &str {
        self.schema().classes().get(class.index()).map_or(UNKNOWN, |class| &class.name)
    }

    pub(crate) fn feature_name(&self, feature: FeatureId) -> &str {
        self.schema().features().get(feature.index()).map_or(UNKNOWN, |feature| &feature.name)
    }

    pub(crate) fn action_name(&self, action: ActionId) -> &str {
        self.schema().actions().get(action.index()).map_or(UNKNOWN, |action| &action.name)
    }

    pub(crate) fn point_words(&self, point: Point) -> String {
        number_words(&point[..self.schema().space().map_or(3, FeatureKind::width)])
    }

    pub(crate) fn value_words(&self, measure: Measure, value: Value) -> String {
        match measure.kind(self.schema(), self.slots()) {
            _ if !value.is_seen() => "unseen".to_owned(),
            Ok(FeatureKind::Category(names)) => {
                names.get(value.number() as usize).map_or(UNKNOWN, |name| name).to_owned()
            }
            Ok(FeatureKind::Flag) => if value.number() == 0.0 { "off" } else { "on" }.to_owned(),
            kind => number_words(&value.0[..kind.map_or(1, |kind| kind.width())]),
        }
    }
}

/// Two or three significant digits are enough to read a situation by.
fn number_words(values: &[f32]) -> String {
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
