//! Declaring a schema, and checking it once.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{
    ActionId, ActionKind, Class, ClassId, Column, Feature, FeatureId, FeatureKind, Layout, NO_BIT, Renames, Schema,
    SchemaData, Targeting, Value, look_up,
};
use crate::error::{Result, ensure};
use crate::limits;
use crate::portable::Fnv;

pub(crate) const DEFAULT_STEP_SECONDS: f32 = 0.1;

/// Collects a schema's declarations. Mistakes are reported by [`build`](Self::build).
#[derive(Clone, Debug, Default)]
pub struct SchemaBuilder {
    classes: Vec<Class>,
    features: Vec<Feature>,
    actions: Vec<ActionKind>,
    health: Option<FeatureId>,
    side: Option<FeatureId>,
    up: Option<usize>,
    step_seconds: Option<f32>,
    renames: Renames,
}

impl SchemaBuilder {
    /// Declares a feature that any class may have. The first position declared is where an agent
    /// stands, and its bounds hold every point that the learner picks.
    pub fn feature(&mut self, name: impl Into<String>, kind: FeatureKind) -> FeatureId {
        self.features.push(Feature { name: name.into(), kind, of_world: false });
        FeatureId::new(self.features.len() - 1)
    }

    /// Declares a feature of the world.
    pub fn world_feature(&mut self, name: impl Into<String>, kind: FeatureKind) -> FeatureId {
        self.features.push(Feature { name: name.into(), kind, of_world: true });
        FeatureId::new(self.features.len() - 1)
    }

    /// Says which scalar tells how near an agent is to death. Goals then reward harm short of a
    /// kill, and the learner can aim at the weakest.
    pub fn health(&mut self, feature: FeatureId) {
        self.health = Some(feature);
    }

    /// Declares the feature by which an agent changes sides: a category that is set to a
    /// [`Side`](crate::Side). Wherever it is unseen, the agent is on its slot's side. The strategy
    /// gives no orders to an agent who has left its slot's side.
    pub fn side_feature(&mut self, name: impl Into<String>) -> FeatureId {
        let feature = self.feature(name, FeatureKind::category(["party", "enemy", "neutral"]));
        self.side = Some(feature);
        feature
    }

    /// Says which axis of a position points up: 0, 1 or 2. Fleeing and places then keep to the
    /// agent's height. Without it every axis is alike, as in flight.
    pub fn up_axis(&mut self, axis: usize) {
        self.up = Some(axis);
    }

    /// Says how many seconds of play one step stands for. It is 0.1 unless declared.
    pub fn step_seconds(&mut self, seconds: f32) {
        self.step_seconds = Some(seconds);
    }

    /// Declares an action kind that any class may have.
    pub fn action(&mut self, name: impl Into<String>, targeting: Targeting) -> ActionId {
        self.actions.push(ActionKind { name: name.into(), targeting });
        ActionId::new(self.actions.len() - 1)
    }

    /// Declares a class.
    pub fn class(&mut self, name: impl Into<String>, features: &[FeatureId], actions: &[ActionId]) -> ClassId {
        self.classes.push(Class { name: name.into(), features: features.to_vec(), actions: actions.to_vec() });
        ClassId::new(self.classes.len() - 1)
    }

    /// Says that the feature, category value, action kind or class that is now called `new` was
    /// once called `old`, so that older saves find it. Declare each of its earlier names.
    pub fn renamed(&mut self, old: impl Into<String>, new: impl Into<String>) {
        self.renames.add(old.into(), new.into());
    }

    /// Checks the declarations and makes the schema.
    ///
    /// # Errors
    /// A name is empty or used twice, bounds, a range or the step length make no sense, a class lists something
    /// that was not declared, a rename fits nothing or is ambiguous, or one of the [`limits`] is passed.
    pub fn build(&self) -> Result<Schema> {
        check_names("class", self.classes.iter().map(|class| &class.name), limits::CLASSES)?;
        check_names("feature", self.features.iter().map(|feature| &feature.name), limits::FEATURES)?;
        check_names("action kind", self.actions.iter().map(|action| &action.name), limits::ACTIONS)?;
        for Feature { name, kind, .. } in &self.features {
            check_kind(kind).map_err(|error| error.at(format_args!("feature '{name}'")))?;
        }
        if let Some(health) = self.health {
            let Feature { name, kind, of_world } = look_up(&self.features, health.index(), "feature")?;
            let is_scalar = matches!(kind, FeatureKind::Scalar(..));
            ensure!(is_scalar && !of_world, Invalid, "'{name}' cannot be health: it is not a scalar of agents");
        }
        let step_seconds = self.step_seconds.unwrap_or(DEFAULT_STEP_SECONDS);
        let is_sound = (1e-6..=1e6).contains(&step_seconds);
        ensure!(is_sound, Invalid, "a step lasts {step_seconds} seconds; it must be from 0.000001 to 1000000");
        let layout = self.layout();
        if let Some(axis) = self.up {
            ensure!(axis < layout.place.width.into(), Invalid, "a position has no axis {axis} to point up");
        }
        let mut bits = vec![NO_BIT; self.classes.len() * self.actions.len()];
        for (index, class) in self.classes.iter().enumerate() {
            self.check_class(class, layout.position)
                .map_err(|error| error.at(format_args!("class '{}'", class.name)))?;
            for (bit, action) in class.actions.iter().enumerate() {
                bits[index * self.actions.len() + action.index()] = bit as u8;
            }
        }
        self.check_renames()?;
        let mut declared = Self { step_seconds: Some(step_seconds), ..self.clone() };
        // They matter only to loading, so schemas that differ in them are equal.
        let renames = std::mem::take(&mut declared.renames);
        let fingerprint = Fnv::START.text(&format!("{declared:?}")).0;
        let Self { classes, features, actions, .. } = declared;
        Ok(Schema(Arc::new(SchemaData {
            classes,
            features,
            actions,
            layout,
            bits,
            step_seconds,
            renames,
            fingerprint,
        })))
    }

    fn check_renames(&self) -> Result<()> {
        let mut lists: Vec<Vec<&str>> = vec![
            self.classes.iter().map(|class| &*class.name).collect(),
            self.features.iter().map(|feature| &*feature.name).collect(),
            self.actions.iter().map(|action| &*action.name).collect(),
        ];
        lists.extend(self.features.iter().map(|feature| feature.kind.values().iter().map(String::as_str).collect()));
        self.renames.check("feature, value, action kind or class", &lists)
    }

    fn layout(&self) -> Layout {
        let mut world = 0;
        let mut stride = 0;
        let mut columns = Vec::new();
        for feature in &self.features {
            let used = if feature.of_world { &mut world } else { &mut stride };
            columns.push(Column { offset: *used as u16, width: feature.kind.width() as u8 });
            *used += feature.kind.width();
        }
        let position = self.features.iter().position(|feature| !feature.of_world && feature.kind.width() > 1);
        let place = position.map(|index| columns[index]).unwrap_or_default();
        let of_class = |class: &Class| -> Vec<Column> {
            let column = |index| class.features.contains(&FeatureId::new(index)).then(|| columns[index]);
            (0..columns.len()).map(|index| column(index).unwrap_or_default()).collect()
        };
        let class_columns = self.classes.iter().flat_map(of_class).collect();
        Layout {
            columns,
            class_columns,
            world,
            stride,
            position: position.map(FeatureId::new),
            health: self.health,
            side: self.side,
            up: self.up,
            place,
        }
    }

    fn check_class(&self, class: &Class, position: Option<FeatureId>) -> Result<()> {
        let count = class.actions.len();
        let most = limits::CLASS_ACTIONS;
        ensure!(count <= most, Limit, "it has {count} action kinds; the limit is {most}");
        for (place, id) in class.features.iter().enumerate() {
            let Feature { name, of_world, .. } = look_up(&self.features, id.index(), "feature")?;
            ensure!(!of_world, Invalid, "'{name}' is a feature of the world");
            ensure!(!class.features[..place].contains(id), Invalid, "it lists '{name}' twice");
        }
        let has_position = position.is_some_and(|position| class.features.contains(&position));
        for (place, id) in class.actions.iter().enumerate() {
            let ActionKind { name, targeting } = look_up(&self.actions, id.index(), "action kind")?;
            ensure!(!class.actions[..place].contains(id), Invalid, "it lists '{name}' twice");
            let (length, needs_position) = match *targeting {
                Targeting::None => continue,
                Targeting::Agent { range, .. } => (range, range.is_finite()),
                Targeting::Point { range } => (range, true),
                Targeting::Move { stride } => {
                    ensure!(stride <= limits::MAGNITUDE, Invalid, "the stride of '{name}' is {stride}");
                    (stride, true)
                }
            };
            ensure!(length > 0.0, Invalid, "the reach of '{name}' is {length}; it must be above 0");
            ensure!(has_position || !needs_position, Invalid, "'{name}' needs the class to have a position");
        }
        Ok(())
    }
}

fn check_kind(kind: &FeatureKind) -> Result<()> {
    if let FeatureKind::Category(values) = kind {
        ensure!(!values.is_empty(), Invalid, "a category needs a value");
        return check_names("value", values.iter(), limits::CATEGORY_VALUES);
    }
    let (min, max) = kind.bounds();
    let ordered = (0..3).all(|axis| min[axis] <= max[axis]) && kind.extent() >= 1.0 / limits::MAGNITUDE;
    let finite = Value(min).is_finite() && Value(max).is_finite();
    let width = kind.width();
    let (min, max) = (&min[..width], &max[..width]);
    ensure!(ordered && finite, Invalid, "its bounds {min:?} to {max:?} must be finite and rise");
    Ok(())
}

/// Names end up in terminals and saves, so they are short, printable and unique.
pub(crate) fn check_names<'a>(what: &str, names: impl ExactSizeIterator<Item = &'a String>, most: usize) -> Result<()> {
    ensure!(names.len() <= most, Limit, "{} of {what} are declared; the limit is {most}", names.len());
    let mut taken = BTreeSet::new();
    for name in names {
        let longest = limits::NAME_BYTES;
        ensure!(name.len() <= longest, Limit, "a {what} has a name of over {longest} bytes");
        ensure!(!name.is_empty(), Invalid, "a {what} has no name");
        ensure!(!name.contains(char::is_control), Invalid, "the {what} name {name:?} has a control character");
        ensure!(taken.insert(name), Invalid, "the {what} name '{name}' is used twice");
    }
    Ok(())
}
