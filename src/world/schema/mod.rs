//! The game's vocabulary: classes, features and action kinds, each with a name.

mod builder;
mod renames;
mod value;

use std::sync::Arc;

pub use builder::SchemaBuilder;
pub(crate) use builder::{DEFAULT_STEP_SECONDS, check_names};
pub(crate) use renames::Renames;
pub use value::{Point, UNSEEN, Value};

use crate::error::{Result, ensure, error};

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $name(u16);

        impl $name {
            /// The id of the item that was declared `index`-th. An index past the last item is an
            /// error wherever the id is used.
            #[inline]
            pub const fn new(index: usize) -> Self {
                Self(if index < u16::MAX as usize { index as u16 } else { u16::MAX })
            }

            /// The item's place in the order of declaration, from 0.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

id!(
    /// A class of a [`Schema`].
    ClassId
);
id!(
    /// A feature of a [`Schema`], of agents or of the world.
    FeatureId
);
id!(
    /// An action kind of a [`Schema`].
    ActionId
);
id!(
    /// A slot of a [`Roster`](crate::Roster).
    AgentId
);

/// What values a feature takes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FeatureKind {
    /// A place on a plane, between two opposite corners.
    Position2([f32; 2], [f32; 2]),
    /// A place in space, between two opposite corners.
    Position3([f32; 3], [f32; 3]),
    /// A number from a least to a greatest.
    Scalar(f32, f32),
    /// One of several named values, reported as its index.
    Category(Vec<String>),
    /// Yes (1) or no (0).
    Flag,
}

impl FeatureKind {
    /// A [`Category`](Self::Category) of these values.
    pub fn category(values: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::Category(values.into_iter().map(Into::into).collect())
    }

    /// How many numbers a value has.
    pub fn width(&self) -> usize {
        match self {
            Self::Position2(..) => 2,
            Self::Position3(..) => 3,
            _ => 1,
        }
    }

    /// The least and the greatest value, number by number.
    pub fn bounds(&self) -> (Point, Point) {
        match *self {
            Self::Position2([x0, y0], [x1, y1]) => ([x0, y0, 0.0], [x1, y1, 0.0]),
            Self::Position3(min, max) => (min, max),
            Self::Scalar(min, max) => ([min, 0.0, 0.0], [max, 0.0, 0.0]),
            Self::Category(ref values) => ([0.0; 3], [values.len() as f32 - 1.0, 0.0, 0.0]),
            Self::Flag => ([0.0; 3], [1.0, 0.0, 0.0]),
        }
    }

    /// The longest side of the bounds.
    pub(crate) fn extent(&self) -> f32 {
        let (min, max) = self.bounds();
        (0..3).map(|axis| max[axis] - min[axis]).fold(0.0, f32::max)
    }

    /// The names of a category's values; none for any other kind.
    pub(crate) fn values(&self) -> &[String] {
        if let Self::Category(values) = self { values } else { &[] }
    }

    pub(crate) fn is_discrete(&self) -> bool {
        matches!(self, Self::Category(_) | Self::Flag)
    }

    /// Whether `number` is one that this kind allows on `axis`.
    pub(crate) fn allows(&self, axis: usize, number: f32) -> bool {
        let (min, max) = self.bounds();
        (min[axis]..=max[axis]).contains(&number) && (!self.is_discrete() || number.fract() == 0.0)
    }
}

/// A group of agents, from the point of view of one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Among {
    /// Those on the opposing side.
    Enemies,
    /// The others on its own side.
    Allies,
    /// Its allies and itself.
    Team,
    /// Everyone else, neutral agents too.
    Others,
    /// The neutral agents: bystanders, things, and spots that the host offers.
    Neutrals,
    /// The dead of its own side. Every group above holds only the living.
    FallenAllies,
    /// The dead of the opposing side.
    FallenEnemies,
}

impl Among {
    #[inline]
    pub(crate) fn is_fallen(self) -> bool {
        matches!(self, Self::FallenAllies | Self::FallenEnemies)
    }
}

/// What an action kind is aimed at. Ranges are in the units of the position feature, and may be
/// infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Targeting {
    /// Nothing.
    None,
    /// An agent.
    Agent {
        /// Who can be its target.
        among: Among,
        /// How far away the target may be.
        range: f32,
    },
    /// A point, such as the middle of an area attack.
    Point {
        /// How far away the point may be.
        range: f32,
    },
    /// A destination to move to.
    Move {
        /// How far ahead the destination of a move toward or away from someone is put.
        stride: f32,
    },
}

/// Something observable about an agent or the world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Feature {
    /// Unique among the schema's features.
    pub name: String,
    /// Its values.
    pub kind: FeatureKind,
    /// Whether it describes the world and not an agent.
    pub of_world: bool,
}

/// Something that an agent can be ordered to do.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActionKind {
    /// Unique among the schema's action kinds.
    pub name: String,
    /// What it is aimed at.
    pub targeting: Targeting,
}

/// A type of agent.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Class {
    /// Unique among the schema's classes.
    pub name: String,
    /// What can be observed about its agents.
    pub features: Vec<FeatureId>,
    /// What its agents can do.
    pub actions: Vec<ActionId>,
}

/// The game's vocabulary. It is immutable, and a clone shares it.
///
/// ```
/// use huddle::*;
///
/// let mut builder = Schema::builder();
/// builder.step_seconds(0.25);
/// let health = builder.feature("health", FeatureKind::Scalar(0.0, 100.0));
/// builder.health(health);
/// let punch = builder.action("punch", Targeting::Agent { among: Among::Enemies, range: f32::INFINITY });
/// let boxer = builder.class("boxer", &[health], &[punch]);
/// let schema = builder.build()?;
/// assert_eq!(schema.find_class("boxer"), Some(boxer));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Schema(Arc<SchemaData>);

#[derive(Debug)]
struct SchemaData {
    classes: Vec<Class>,
    features: Vec<Feature>,
    actions: Vec<ActionKind>,
    layout: Layout,
    /// By class, then action kind: the kind's place in the class's list, or `NO_BIT`.
    bits: Vec<u8>,
    step_seconds: f32,
    renames: Renames,
    fingerprint: u64,
}

const NO_BIT: u8 = u8::MAX;

/// Where a frame keeps each value: first the world's, then `stride` numbers for each agent.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub columns: Vec<Column>,
    /// By class, then feature: the column, of width 0 if the class lacks it.
    pub class_columns: Vec<Column>,
    pub world: usize,
    pub stride: usize,
    pub position: Option<FeatureId>,
    pub health: Option<FeatureId>,
    /// The feature by which an agent changes sides.
    pub side: Option<FeatureId>,
    pub up: Option<usize>,
    /// The position feature's column; its width is 0 in a game without one.
    pub place: Column,
}

/// A feature's place within the world's numbers, or within one agent's.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Column {
    pub offset: u16,
    pub width: u8,
}

impl Layout {
    #[inline]
    pub fn of_class(&self, class: ClassId) -> &[Column] {
        &self.class_columns[class.index() * self.columns.len()..][..self.columns.len()]
    }

    #[inline]
    pub fn row(&self, agent: AgentId) -> usize {
        self.world + agent.index() * self.stride
    }
}

impl Schema {
    /// Starts an empty schema.
    pub fn builder() -> SchemaBuilder {
        SchemaBuilder::default()
    }

    /// The classes, in the order of their ids.
    #[inline]
    pub fn classes(&self) -> &[Class] {
        &self.0.classes
    }

    /// The features, in the order of their ids.
    #[inline]
    pub fn features(&self) -> &[Feature] {
        &self.0.features
    }

    /// The action kinds, in the order of their ids.
    #[inline]
    pub fn actions(&self) -> &[ActionKind] {
        &self.0.actions
    }

    /// The class of this name.
    pub fn find_class(&self, name: &str) -> Option<ClassId> {
        self.classes().iter().position(|class| class.name == name).map(ClassId::new)
    }

    /// The feature of this name.
    pub fn find_feature(&self, name: &str) -> Option<FeatureId> {
        self.features().iter().position(|feature| feature.name == name).map(FeatureId::new)
    }

    /// The action kind of this name.
    pub fn find_action(&self, name: &str) -> Option<ActionId> {
        self.actions().iter().position(|action| action.name == name).map(ActionId::new)
    }

    /// The feature that ranges, distances and moves refer to: the first position of agents.
    pub fn position(&self) -> Option<FeatureId> {
        self.0.layout.position
    }

    /// The feature named by [`SchemaBuilder::health`].
    pub fn health(&self) -> Option<FeatureId> {
        self.0.layout.health
    }

    /// The feature declared by [`SchemaBuilder::side_feature`].
    pub fn side_feature(&self) -> Option<FeatureId> {
        self.0.layout.side
    }

    /// The axis named by [`SchemaBuilder::up_axis`].
    pub fn up_axis(&self) -> Option<usize> {
        self.0.layout.up
    }

    /// How many seconds of play one step stands for.
    #[inline]
    pub fn step_seconds(&self) -> f32 {
        self.0.step_seconds
    }

    #[inline]
    pub(crate) fn layout(&self) -> &Layout {
        &self.0.layout
    }

    pub(crate) fn renames(&self) -> &Renames {
        &self.0.renames
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        self.0.fingerprint
    }

    /// The place of `action` in the list of `class`, which is its bit in a mask of legal kinds.
    #[inline]
    pub(crate) fn bit(&self, class: ClassId, action: ActionId) -> Option<u8> {
        let count = self.0.actions.len();
        let bit = (action.index() < count).then(|| self.0.bits[class.index() * count + action.index()]);
        bit.filter(|&bit| bit != NO_BIT)
    }

    /// The first action kind of a class that is a move.
    pub(crate) fn first_move(&self, class: ClassId) -> Option<ActionId> {
        self.classes()[class.index()].actions.iter().copied().find(|&kind| self.is_move(kind))
    }

    pub(crate) fn is_move(&self, kind: ActionId) -> bool {
        matches!(self.actions()[kind.index()].targeting, Targeting::Move { .. })
    }

    /// The kind of the position feature.
    pub(crate) fn space(&self) -> Result<&FeatureKind> {
        let position = self.position().ok_or_else(|| error!(Invalid, "the schema gives agents no position"))?;
        Ok(&self.features()[position.index()].kind)
    }

    pub(crate) fn check_point(&self, point: Point) -> Result<()> {
        let space = self.space()?;
        let is_inside = (0..3).all(|axis| space.allows(axis, point[axis]));
        let (min, max) = space.bounds();
        ensure!(is_inside, Invalid, "the point {point:?} is outside the bounds {min:?} to {max:?}");
        Ok(())
    }

    pub(crate) fn class(&self, id: ClassId) -> Result<&Class> {
        look_up(self.classes(), id.index(), "class")
    }

    pub(crate) fn feature(&self, id: FeatureId) -> Result<&Feature> {
        look_up(self.features(), id.index(), "feature")
    }

    pub(crate) fn action(&self, id: ActionId) -> Result<&ActionKind> {
        look_up(self.actions(), id.index(), "action kind")
    }
}

impl PartialEq for Schema {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint() == other.fingerprint()
    }
}

pub(crate) fn look_up<'a, T>(items: &'a [T], index: usize, what: &str) -> Result<&'a T> {
    let count = items.len();
    items.get(index).ok_or_else(|| error!(Invalid, "there is no {what} {index}; there are {count}"))
}
