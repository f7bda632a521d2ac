//! Comparing the game at the head of a binary save with today's.

use super::codes::{Aimed, Code, Shape};
use super::loader::Loader;
use super::matcher::Quoted;
use super::patch::Patch;
use super::record::FeatureIndex;
use crate::world::FeatureId;

impl Loader<'_> {
    /// Sets the patch for the names that are in force, and notes what bears on any kind of save.
    pub fn compare_games(&mut self) {
        self.patch = Patch::none(self.roster);
        let features: Vec<_> =
            (0..self.names.features.len()).map(|saved| self.feature_at(FeatureIndex(saved)).ok()).collect();
        for (saved, feature) in self.names.features.iter().zip(&features) {
            if let Some(feature) = feature {
                let kind = &self.roster.schema().features()[feature.index()].kind;
                self.patch.features[feature.index()].set_values(kind, &saved.values);
            }
        }
        self.compare_classes(&features);
        self.compare_position(&features);
        self.compare_agents();
    }

    /// `features` has today's id for each saved feature.
    fn compare_classes(&mut self, features: &[Option<FeatureId>]) {
        let schema = self.roster.schema();
        for saved in &self.names.classes {
            let Some(class) = schema.find_class(saved.name) else { continue };
            for feature in saved.features.iter().filter_map(|saved| features[saved.0]) {
                self.patch.class_had(self.roster, class, feature);
            }
            let mut actions = saved.actions.iter().map(|saved| &self.names.actions[saved.0]);
            let first_move = actions.find(|action| action.aimed == Aimed::Move).map(|action| action.name);
            if first_move != schema.first_move(class).map(|action| self.roster.action_name(action)) {
                self.patch.new_first_moves.push(class);
            }
        }
    }

    fn compare_position(&mut self, features: &[Option<FeatureId>]) {
        let schema = self.roster.schema();
        let then = self.names.features.iter().position(|saved| !saved.of_world && saved.shape.width() > 1);
        let Some((then, now)) = then.zip(schema.position()) else { return };
        let today = &schema.features()[now.index()];
        self.patch.changes_dimensions = self.names.features[then].shape != Shape::of(&today.kind);
        if features[then].is_some_and(|namesake| namesake != now) {
            let old_name = Quoted(self.names.features[then].name);
            self.matcher
                .note(format!("agents stood at their {old_name}, and now stand at their {}", Quoted(&today.name)));
        }
    }

    fn compare_agents(&mut self) {
        let mut last = None;
        for saved in &self.names.slots {
            let Some(agent) = self.roster.find_agent(saved.name) else { continue };
            self.patch.reorders_agents |= last.replace(agent) > Some(agent);
            let slot = &self.roster.slots()[agent.index()];
            let classes = ("class", self.names.classes[saved.class.0].name, self.roster.class_name(slot.class));
            for (what, then, now) in [classes, ("side", saved.side.word(), slot.side.word())] {
                if then != now {
                    let [name, then, now] = [saved.name, then, now].map(Quoted);
                    self.matcher.note(format!("the {what} of {name} was {then} and is now {now}"));
                }
            }
        }
    }
}
