//! A game's declarations as a designer edits them.

use gauntlet::kit::Dice;
use huddle::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum List {
    Features,
    Actions,
    Classes,
    Agents,
    /// Of the category that had this id.
    Values(FeatureId),
}

/// One edit. Each names what it touches as the unpatched game does.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Add(List),
    Remove(List, String),
    Rename(List, String),
    /// A rename that the designer forgets to declare.
    RenameSilently(List, String),
    Reorder(List),
    /// Widens a range by a factor.
    Rescale(FeatureId, f32),
}

#[derive(Clone)]
struct Item {
    name: String,
    /// Its index in the unpatched game. A new item is a copy of that one.
    source: usize,
    is_new: bool,
}

pub struct Draft {
    original: Roster,
    lists: Vec<(List, Vec<Item>)>,
    kinds: Vec<FeatureKind>,
    pub edits: Vec<Edit>,
}

const NEW: &str = "novelty";
/// What a rename adds to a name.
pub const MARK: &str = "-2";

impl Draft {
    pub fn new(roster: &Roster) -> Self {
        let schema = roster.schema();
        let items = |names: Vec<&String>| {
            let item = |(source, name): (usize, &String)| Item { name: name.clone(), source, is_new: false };
            names.into_iter().enumerate().map(item).collect()
        };
        let mut lists = vec![
            (List::Features, items(schema.features().iter().map(|feature| &feature.name).collect())),
            (List::Actions, items(schema.actions().iter().map(|action| &action.name).collect())),
            (List::Classes, items(schema.classes().iter().map(|class| &class.name).collect())),
            (List::Agents, items(roster.slots().iter().map(|slot| &slot.name).collect())),
        ];
        for (index, feature) in schema.features().iter().enumerate() {
            let id = FeatureId::new(index);
            if let (FeatureKind::Category(values), false) = (&feature.kind, Some(id) == schema.side_feature()) {
                lists.push((List::Values(id), items(values.iter().collect())));
            }
        }
        let kinds = schema.features().iter().map(|feature| feature.kind.clone()).collect();
        Self { original: roster.clone(), lists, kinds, edits: Vec::new() }
    }

    /// Makes one edit, unless the dice ask for one that would leave no game.
    pub fn edit(&mut self, dice: &mut Dice) {
        let schema = self.original.schema();
        let chosen = dice.below(self.lists.len());
        let (list, items) = &mut self.lists[chosen];
        let place = dice.below(items.len());
        let Item { name, source, is_new } = items[place].clone();
        let is_needed = match list {
            List::Features => [schema.position(), schema.side_feature()].contains(&Some(FeatureId::new(source))),
            _ => items.len() == 1,
        };
        let is_untouched = !is_new && !name.ends_with(MARK);
        let edit = match dice.below(7) {
            0 if !is_needed && items.iter().all(|item| !item.is_new) => {
                items.insert(place, Item { name: NEW.to_owned(), source, is_new: true });
                Edit::Add(*list)
            }
            1 if is_untouched && !is_needed => Edit::Remove(*list, items.remove(place).name),
            2 if is_untouched => {
                items[place].name += MARK;
                Edit::Rename(*list, name)
            }
            3 if is_untouched && !is_needed => {
                items[place].name += MARK;
                Edit::RenameSilently(*list, name)
            }
            4 => {
                dice.shuffle(items);
                Edit::Reorder(*list)
            }
            5 | 6 => {
                let feature = dice.below(self.kinds.len());
                let factor = dice.one_of(&[1.5, 4.0, 10.0]);
                let widen = |min: f32, max: f32| min + (max - min) * factor;
                match &mut self.kinds[feature] {
                    FeatureKind::Scalar(min, max) => *max = widen(*min, *max),
                    FeatureKind::Position2(min, max) => *max = [0, 1].map(|axis| widen(min[axis], max[axis])),
                    FeatureKind::Position3(min, max) => *max = [0, 1, 2].map(|axis| widen(min[axis], max[axis])),
                    _ => return,
                }
                Edit::Rescale(FeatureId::new(feature), factor)
            }
            _ => return,
        };
        self.edits.push(edit);
    }

    fn items(&self, list: List) -> &[Item] {
        self.lists.iter().find(|(known, _)| *known == list).map_or(&[], |(_, items)| items)
    }

    /// Today's index of what had the index `old`.
    fn index(&self, list: List, old: usize) -> Option<usize> {
        self.items(list).iter().position(|item| item.source == old && !item.is_new)
    }

    fn feature(&self, old: FeatureId) -> Option<FeatureId> {
        self.index(List::Features, old.index()).map(FeatureId::new)
    }

    fn class(&self, old: ClassId) -> Option<ClassId> {
        self.index(List::Classes, old.index()).map(ClassId::new)
    }

    fn schema(&self) -> SchemaBuilder {
        let old = self.original.schema();
        let mut schema = Schema::builder();
        for Item { name, source, .. } in self.items(List::Features) {
            let id = FeatureId::new(*source);
            let mut kind = self.kinds[*source].clone();
            if let FeatureKind::Category(values) = &mut kind {
                *values = self.items(List::Values(id)).iter().map(|value| value.name.clone()).collect();
            }
            match old.features()[*source].of_world {
                _ if Some(id) == old.side_feature() => schema.side_feature(name),
                true => schema.world_feature(name, kind),
                false => schema.feature(name, kind),
            };
        }
        for Item { name, source, .. } in self.items(List::Actions) {
            schema.action(name, old.actions()[*source].targeting);
        }
        for Item { name, source, .. } in self.items(List::Classes) {
            // A class lists its own in the schema's order, and has a copy of whatever it had.
            let class = &old.classes()[*source];
            let features = self.items(List::Features).iter().enumerate();
            let features = features.filter(|(_, item)| class.features.contains(&FeatureId::new(item.source)));
            let actions = self.items(List::Actions).iter().enumerate();
            let actions = actions.filter(|(_, item)| class.actions.contains(&ActionId::new(item.source)));
            let features: Vec<_> = features.map(|(index, _)| FeatureId::new(index)).collect();
            let actions: Vec<_> = actions.map(|(index, _)| ActionId::new(index)).collect();
            schema.class(name, &features, &actions);
        }
        old.health().and_then(|health| self.feature(health)).into_iter().for_each(|health| schema.health(health));
        old.up_axis().into_iter().for_each(|axis| schema.up_axis(axis));
        schema.step_seconds(old.step_seconds());
        for edit in &self.edits {
            match edit {
                Edit::Rename(List::Agents, _) => {}
                Edit::Rename(List::Values(feature), _) if self.feature(*feature).is_none() => {}
                Edit::Rename(_, name) => schema.renamed(name, format!("{name}{MARK}")),
                _ => {}
            }
        }
        schema
    }

    /// The unpatched game, which knows today's names as earlier ones.
    pub fn undone(&self) -> Roster {
        let mut schema = Self::new(&self.original).schema();
        let renames = self.edits.iter().filter_map(|edit| match edit {
            Edit::Rename(list, name) => Some((*list == List::Agents, name)),
            _ => None,
        });
        renames
            .clone()
            .filter(|(of_agent, _)| !of_agent)
            .for_each(|(_, name)| schema.renamed(format!("{name}{MARK}"), name));
        let mut roster = Roster::builder(&schema.build().unwrap());
        for slot in self.original.slots() {
            roster.agent(&slot.name, slot.class, slot.side, slot.controller);
        }
        renames.filter(|(of_agent, _)| *of_agent).for_each(|(_, name)| roster.renamed(format!("{name}{MARK}"), name));
        roster.build().unwrap()
    }

    /// The patched game. The agents of a class that is gone go with it, as do the terms that have lost their subject.
    pub fn build(&self) -> Roster {
        let mut roster = Roster::builder(&self.schema().build().unwrap());
        let mut agents = vec![None; self.original.slots().len()];
        let mut sources = Vec::new();
        for Item { name, source, is_new } in self.items(List::Agents) {
            let slot = &self.original.slots()[*source];
            let Some(class) = self.class(slot.class) else { continue };
            let agent = roster.agent(name, class, slot.side, slot.controller);
            sources.push((agent, AgentId::new(*source)));
            if !is_new {
                agents[*source] = Some(agent);
            }
            if !is_new && self.edits.contains(&Edit::Rename(List::Agents, slot.name.clone())) {
                roster.renamed(&slot.name, name);
            }
        }
        for (agent, source) in sources {
            let mut similarity = Similarity::new();
            for term in self.original.similarity(source).unwrap().terms() {
                similarity = match (self.measure(term.measure, &agents), term.span) {
                    (None, _) => similarity,
                    (Some(measure), None) => similarity.term(measure, term.weight),
                    (Some(measure), Some(span)) => similarity.term_with_span(measure, term.weight, span),
                };
            }
            roster.similarity(Some(agent.into()), similarity);
        }
        roster.build().unwrap()
    }

    fn measure(&self, measure: Measure, agents: &[Option<AgentId>]) -> Option<Measure> {
        let subject = |subject| match subject {
            Subject::Agent(agent) => agents[agent.index()].map(Subject::Agent),
            Subject::Select(selector) => self.selector(selector).map(Subject::Select),
            other => Some(other),
        };
        Some(match measure {
            Measure::World(feature) => Measure::World(self.feature(feature)?),
            Measure::Feature(of, feature) => Measure::Feature(subject(of)?, self.feature(feature)?),
            Measure::Distance(from, to) => Measure::Distance(subject(from)?, subject(to)?),
            Measure::Offset(to) => Measure::Offset(subject(to)?),
            other => panic!("no game has had the term {other:?}"),
        })
    }

    fn selector(&self, mut selector: Selector) -> Option<Selector> {
        assert_eq!((selector.having, selector.from), (None, Anchor::Me), "no game has had such a term");
        if let Some(class) = &mut selector.class {
            *class = self.class(*class)?;
        }
        if let Rank::Lowest(feature) | Rank::Highest(feature) = &mut selector.rank {
            *feature = self.feature(*feature)?;
        }
        Some(selector)
    }
}
