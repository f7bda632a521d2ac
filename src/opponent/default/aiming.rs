//! Where an enemy's moves and area attacks go: formulas relative to the fight.

use super::context::{Context, add_scaled};
use crate::portable::Dice;
use crate::world::{AgentId, Among, ClassId, Point, Value};

/// What a formula is relative to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Anchor {
    /// The enemy that it has picked.
    Target,
    NearestEnemy,
    NearestEnemyOf(ClassId),
    NearestAlly,
    /// The neutral agent of a class that came into the fight last, such as a thing that was thrown.
    Newest(ClassId),
    /// A neutral agent, such as a ball.
    Nearest(ClassId),
    /// The point where it could cut off the nearest neutral agent of a class, while that is coming its way.
    PathOf(ClassId),
    EnemyCentre,
    TeamCentre,
    LastSighting,
    Home,
    Me,
}

/// Where something is, and how it moves in a step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Located {
    pub position: Point,
    pub velocity: Point,
    pub agent: Option<AgentId>,
}

impl Located {
    pub fn of(context: &Context<'_>, agent: AgentId) -> Option<Self> {
        let track = context.track(agent);
        Some(Self { position: track.position?, velocity: track.velocity, agent: Some(agent) })
    }
}

impl Anchor {
    pub fn is_thing(self) -> bool {
        matches!(self, Self::Newest(_) | Self::Nearest(_) | Self::PathOf(_))
    }

    pub fn is_of_party(self) -> bool {
        matches!(
            self,
            Self::Target | Self::NearestEnemy | Self::NearestEnemyOf(_) | Self::EnemyCentre | Self::LastSighting
        )
    }

    pub fn locate(self, context: &Context<'_>, target: Option<AgentId>) -> Option<Located> {
        let still = |position| Located { position, ..Located::default() };
        let agent = match self {
            Self::Target => target,
            Self::NearestEnemy => context.nearest(Among::Enemies),
            Self::NearestAlly => context.nearest(Among::Allies),
            Self::Nearest(class) | Self::NearestEnemyOf(class) => context.nearest_of(class),
            Self::Newest(class) => context.newest(class),
            Self::PathOf(class) => {
                let thing = Located::of(context, context.nearest_of(class)?)?;
                let ahead = Value::dot(Value::offset(thing.position, context.own().position?), thing.velocity);
                let squared_speed = Value::dot(thing.velocity, thing.velocity);
                let is_coming = ahead > 0.0 && squared_speed > 1e-12;
                return is_coming.then(|| still(add_scaled(thing.position, thing.velocity, ahead / squared_speed)));
            }
            Self::EnemyCentre => return context.centre(Among::Enemies).map(still),
            Self::TeamCentre => return context.centre(Among::Team).map(still),
            Self::LastSighting => return context.own().last_sighting.map(still),
            Self::Home => return context.own().home.map(still),
            Self::Me => return context.own().position.map(still),
        };
        Located::of(context, agent?)
    }
}

/// The shape of a formula, whose numbers are fitted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    /// A length from where it stands, toward the anchor or away from it.
    Stride,
    /// A length short of the anchor or past it, and ahead of its run or behind.
    Approach,
    /// A fixed offset from the anchor.
    Offset,
    /// A fixed point that is drawn some way after the anchor, and after a second one: a zone, or a line to guard.
    Between(Option<Anchor>),
}

/// The point that a form starts from, and the vectors that its weights multiply.
pub(super) struct Terms {
    pub base: Point,
    pub vectors: [Point; 3],
}

impl Form {
    pub fn has_offset(self) -> bool {
        matches!(self, Self::Offset | Self::Between(_))
    }

    /// `origin` is somewhere in the fight, so that the numbers stay small on a large map.
    #[inline]
    pub fn terms(self, here: Point, anchor: &Located, second: Option<&Located>, origin: Point) -> Option<Terms> {
        const ZERO: Point = [0.0; 3];
        let heading = || {
            let way = Value::offset(here, anchor.position);
            let length = Value::dot(way, way).sqrt();
            if length > 1e-6 { way.map(|part| part / length) } else { ZERO }
        };
        Some(match self {
            Self::Stride => Terms { base: here, vectors: [heading(), ZERO, ZERO] },
            Self::Approach => Terms { base: anchor.position, vectors: [heading(), anchor.velocity, ZERO] },
            Self::Offset => Terms { base: anchor.position, vectors: [ZERO; 3] },
            Self::Between(other) => {
                let second = if other.is_some() { Value::offset(origin, second?.position) } else { ZERO };
                Terms { base: origin, vectors: [Value::offset(origin, anchor.position), anchor.velocity, second] }
            }
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Formula {
    pub anchor: Anchor,
    pub form: Form,
    pub weights: [f32; 3],
    pub offset: Point,
    pub origin: Point,
    /// How far what was seen lies from it, as a standard deviation on each axis.
    pub scatter: Point,
    /// Whether the host named the anchor as the order's target, so that it may follow that agent by itself.
    pub names_anchor: bool,
    /// The stride that the host declared. A move that was reported by its first step alone would stop short of it.
    pub least_stride: f32,
}

impl Formula {
    #[inline]
    pub fn point(&self, terms: &Terms) -> Point {
        let start = add_scaled(terms.base, self.offset, 1.0);
        terms.vectors.iter().zip(self.weights).fold(start, |point, (&vector, weight)| add_scaled(point, vector, weight))
    }

    pub fn second_anchor(&self) -> Option<Anchor> {
        if let Form::Between(second) = self.form { second } else { None }
    }

    /// The point now, and the agent to name with it. `noise` is the share of the scatter to add.
    pub fn aim(
        &self,
        context: &Context<'_>,
        target: Option<AgentId>,
        noise: Option<(f32, &mut Dice)>,
    ) -> Option<(Point, Option<AgentId>)> {
        let here = context.own().position?;
        let anchor = self.anchor.locate(context, target)?;
        let second = self.second_anchor().and_then(|second| second.locate(context, target));
        let terms = self.form.terms(here, &anchor, second.as_ref(), self.origin)?;
        let mut point = self.point(&terms);
        if self.form == Form::Stride && self.weights[0].abs() < self.least_stride {
            point = add_scaled(here, terms.vectors[0], self.least_stride.copysign(self.weights[0]));
        }
        let overshoots = Value::squared_distance(here, point) > Value::squared_distance(here, anchor.position);
        if self.form == Form::Stride && self.weights[0] > 0.0 && overshoots {
            point = anchor.position;
        }
        if let Some((share, dice)) = noise.filter(|_| self.scatter != [0.0; 3]) {
            point = std::array::from_fn(|axis| point[axis] + share * self.scatter[axis] * dice.normal());
        }
        let goes_straight = match self.form {
            Form::Stride => self.weights[0] > 0.0,
            form => form == Form::Approach && self.weights == [0.0; 3],
        };
        let is_chase = self.anchor == Anchor::Target && self.least_stride > 0.0 && goes_straight;
        Some((point, anchor.agent.filter(|_| self.names_anchor || is_chase)))
    }
}
