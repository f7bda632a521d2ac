//! The controls for whom a hint speaks of: one character, or the first of a group.

use dungeon::UnitId;
use huddle::{Among, Anchor, FeatureId, Measure, Rank, Selector, Subject, Test};

use super::range;
use crate::game::{Palette, agent, words};
use crate::ui::form::Form;

/// Whom the menus offer.
#[derive(Clone)]
pub struct Cast<'a> {
    pub palette: Palette<'a>,
    pub units: Vec<UnitId>,
    pub groups: &'static [Among],
    pub has_me: bool,
    /// Whether "it", whoever the hint would aim at, is on offer.
    pub has_candidate: bool,
}

impl<'a> Cast<'a> {
    pub fn everyone(palette: Palette<'a>, has_candidate: bool) -> Self {
        let groups = &[Among::Enemies, Among::Allies, Among::Team, Among::FallenAllies, Among::FallenEnemies];
        Self { palette, units: palette.units(), groups, has_me: true, has_candidate }
    }

    pub fn subject(&self, form: &mut Form<'_>, name: &str, subject: &mut Subject) {
        let health = self.palette.encounter.features().health;
        let group = if let Subject::Select(selector) = *subject { selector } else { Selector::any(self.groups[0]) };
        let ranked =
            [Rank::Nearest, Rank::Farthest, Rank::Lowest(health), Rank::Highest(health), Rank::Any].map(|rank| {
                let mut selector = group;
                selector.rank = rank;
                Subject::Select(selector)
            });
        let leader = self.palette.units().first().map_or(Anchor::Target, |&unit| agent(unit).into());
        let options = (self.has_me.then_some(Subject::Me).into_iter())
            .chain(self.has_candidate.then_some(Subject::Candidate))
            .chain(self.units.iter().map(|&unit| agent(unit).into()))
            .chain(ranked)
            .chain([Subject::Target, Subject::TargetOf(leader)]);
        form.choose(name, subject, options, |subject| self.head(subject));
        match subject {
            Subject::Select(selector) => self.group(form, name, selector, false),
            Subject::TargetOf(anchor) => self.anchor(form, &format!("{name} whose"), anchor),
            _ => {}
        }
    }

    /// The words of a subject's first menu.
    fn head(&self, subject: Subject) -> String {
        let encounter = self.palette.encounter;
        let health = encounter.features().health;
        match subject {
            Subject::Me => "me".to_owned(),
            Subject::Target => "my target".to_owned(),
            Subject::Candidate => "it (whom I aim at)".to_owned(),
            Subject::Agent(id) => words::agent_name(encounter, id),
            Subject::TargetOf(_) => "the target of".to_owned(),
            Subject::Select(selector) => match selector.rank {
                Rank::Nearest => "the nearest".to_owned(),
                Rank::Farthest => "the farthest".to_owned(),
                Rank::Lowest(feature) if feature == health => "the weakest".to_owned(),
                Rank::Highest(feature) if feature == health => "the healthiest".to_owned(),
                Rank::Lowest(feature) => format!("by lowest {}, the", words::feature(encounter, feature)),
                Rank::Highest(feature) => format!("by highest {}, the", words::feature(encounter, feature)),
                _ => "any".to_owned(),
            },
            _ => "someone".to_owned(),
        }
    }

    fn anchor(&self, form: &mut Form<'_>, name: &str, anchor: &mut Anchor) {
        let options = ([Anchor::Me, Anchor::Target].into_iter())
            .chain(self.has_candidate.then_some(Anchor::Candidate))
            .chain(self.palette.units().into_iter().map(|unit| agent(unit).into()));
        form.choose(name, anchor, options, |anchor| self.head(anchor.into()));
    }

    /// A selector's group and what narrows it, without its rank.
    pub fn group(&self, form: &mut Form<'_>, name: &str, selector: &mut Selector, plural: bool) {
        let encounter = self.palette.encounter;
        let groups = self.groups.iter().copied();
        form.choose(&format!("{name} group"), &mut selector.among, groups, |among| words::group(among, plural));
        let classes = self.palette.classes(self.palette.could_be(Selector::any(selector.among).into()));
        if let Some(class) = &mut selector.class {
            form.words("of class");
            let class_name = |class: huddle::ClassId| encounter.roster().schema().classes()[class.index()].name.clone();
            form.choose(&format!("{name} class"), class, classes.iter().copied(), class_name);
        }
        let features = self.palette.features_of((*selector).into());
        if let Some((feature, accepted)) = &mut selector.having {
            form.words("whose");
            let feature_name = |feature: FeatureId| words::feature(encounter, feature).to_owned();
            if form.choose(&format!("{name} feature"), feature, features, feature_name) {
                *accepted = self.palette.first_range(*feature);
            }
            let mut test = Test::new(Measure::of(Subject::Me, *feature), *accepted);
            range::show(form, &format!("{name} filter"), self.palette, &mut test, &[false]);
            *accepted = test.range;
        }
        if let Some(reach) = &mut selector.within {
            form.words("within");
            form.number(&format!("{name} reach"), reach, 0.0..=range::FARTHEST, " m");
        }
        if selector.within.is_some() || selector.from != Anchor::Me {
            form.words(if selector.within.is_some() { "of" } else { "measured from" });
            self.anchor(form, &format!("{name} centre"), &mut selector.from);
        }
        let mut changes = Vec::new();
        let mut offer = |text, change: &dyn Fn(&mut Selector)| {
            let mut changed = *selector;
            change(&mut changed);
            changes.push((text, changed));
        };
        match (selector.class, classes.first()) {
            (Some(_), _) => offer("of any class", &|group| group.class = None),
            (None, Some(&class)) => offer("of one class", &|group| group.class = Some(class)),
            (None, None) => {}
        }
        let health = encounter.features().health;
        match selector.having {
            Some(_) => offer("in any state", &|group| group.having = None),
            None => {
                offer("by health or colour", &|group| *group = group.having(health, self.palette.first_range(health)))
            }
        }
        match selector.within {
            Some(_) => offer("at any distance", &|group| group.within = None),
            None => offer("within a distance", &|group| group.within = Some(6.0)),
        }
        if let (None, Anchor::Me, Some(&unit)) = (selector.within, selector.from, self.palette.units().first()) {
            offer("measured from another", &|group| group.from = agent(unit).into());
        }
        *selector = form.menu(&format!("{name} narrowed"), "…", changes).unwrap_or(*selector);
    }
}
