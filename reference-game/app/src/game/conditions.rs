//! The conditions that the board offers, and the parts that they can be made of.

use dungeon::{Colour, Side, UnitId};
use huddle::{ActionId, Among, Anchor, ClassId, Fact, FeatureId, Measure, Range, Selector, Subject, Test};

use super::{Palette, agent};

impl Palette<'_> {
    /// One condition of each kind, by name, for the player to start from.
    pub fn conditions(&self) -> Vec<(&'static str, Test)> {
        let features = self.encounter.features();
        let enemy = self.side(Side::Enemy).first().map(|&unit| agent(unit));
        let mut offers = vec![("Health", self.feature_test(Subject::Me, features.health))];
        for (name, part) in [("Sword colour", features.sword), ("Body colour", features.body)] {
            let bearer = self.units().into_iter().find(|&unit| !self.colours(unit, part).is_empty());
            offers.extend(bearer.map(|unit| (name, self.feature_test(agent(unit).into(), part))));
        }
        offers.push(("Distance", Measure::distance_to(Subject::NEAREST_ENEMY).at_most(6.0)));
        offers.push(("How many", Measure::Count(Selector::any(Among::Enemies).within(6.0).into()).at_least(2.0)));
        offers.push(("Time in the fight", Measure::Time.at_most(10.0)));
        let actor = enemy.map_or(Subject::Me, Subject::from);
        let action = self.actions_of(actor).last().copied();
        offers.extend(action.map(|action| ("Time since an action", Measure::Since(actor, action).at_most(4.0))));
        let victim = enemy.map(|enemy| Subject::TargetOf(Anchor::Agent(enemy)));
        offers.extend(victim.map(|victim| ("Who is targeted", Measure::Same(victim, Subject::Me).is(true))));
        offers
    }

    /// A first guess at a test of a subject's feature.
    pub fn feature_test(&self, subject: Subject, feature: FeatureId) -> Test {
        Test::new(Measure::of(subject, feature), self.first_range(feature))
    }

    pub fn first_range(&self, feature: FeatureId) -> Range {
        self.seen_colours(feature).last().map_or(Range::at_most(50.0), |&colour| Range::exactly(colour as u8))
    }

    /// The colours that a part has been seen in, on anyone. A feature that is a number has none.
    pub fn seen_colours(&self, feature: FeatureId) -> Vec<Colour> {
        Colour::ALL.into_iter().filter(|&colour| self.known.knows(Fact::Value(feature, colour as u8))).collect()
    }

    /// The features that a subject can be tested by.
    pub fn features_of(&self, subject: Subject) -> Vec<FeatureId> {
        let features = self.encounter.features();
        let units = self.could_be(subject);
        let is_seen = |&part: &FeatureId| units.iter().any(|&unit| !self.colours(unit, part).is_empty());
        let parts = [features.body, features.sword].into_iter().filter(is_seen);
        [features.health, features.hit_points].into_iter().chain(parts).collect()
    }

    /// The action kinds that a subject is known to have.
    pub fn actions_of(&self, subject: Subject) -> Vec<ActionId> {
        let classes = self.classes(self.could_be(subject));
        let kinds = (0..self.encounter.roster().schema().actions().len()).map(ActionId::new);
        kinds.filter(|&kind| classes.iter().any(|&class| self.known.knows(Fact::Action(class, kind)))).collect()
    }

    /// The classes of some units, each once.
    pub fn classes(&self, units: Vec<UnitId>) -> Vec<ClassId> {
        let slots = self.encounter.roster().slots();
        let mut classes: Vec<ClassId> = units.into_iter().map(|unit| slots[unit.index()].class).collect();
        classes.sort();
        classes.dedup();
        classes
    }

    /// The known units that a subject could stand for, to a member of the party.
    pub fn could_be(&self, subject: Subject) -> Vec<UnitId> {
        let mut units = match subject {
            Subject::Me => self.side(Side::Party),
            Subject::Agent(id) => UnitId::new(id.index()).into_iter().collect(),
            Subject::Select(selector) => match selector.among {
                Among::Enemies | Among::FallenEnemies => self.side(Side::Enemy),
                Among::Allies | Among::Team | Among::FallenAllies => self.side(Side::Party),
                Among::Others => self.units(),
                _ => Vec::new(),
            },
            _ => self.units(),
        };
        if let Subject::Select(Selector { class: Some(class), .. }) = subject {
            units.retain(|unit| self.encounter.roster().slots()[unit.index()].class == class);
        }
        units
    }
}
