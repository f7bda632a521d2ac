//! Filling in a frame from the properties of a game's own objects.

use std::rc::Rc;

use godot::prelude::*;
use huddle::{AgentId, AgentWriter, Error, FeatureId, FeatureKind, Frame, Order, Result, Status, Value};

use crate::convert::point_of;
use crate::game::{Game, index_of};

/// Something with named properties.
pub enum Body {
    Object(Gd<Object>),
    Dictionary(AnyDictionary),
}

impl Body {
    pub fn of(variant: &Variant) -> Result<Self> {
        match variant.get_type() {
            VariantType::OBJECT => variant.try_to().map(Self::Object).map_err(|_| Error::host("it was freed")),
            VariantType::DICTIONARY => Ok(Self::Dictionary(variant.to())),
            _ => Err(Error::host(format_args!("it is {variant}, and not an object or a dictionary"))),
        }
    }

    /// Null if there is no such property.
    pub fn get(&self, name: &StringName) -> Result<Variant> {
        match self {
            // A script's getter can free anything, so this is asked anew at each read.
            Self::Object(object) if !object.is_instance_valid() => Err(Error::host("it was freed")),
            Self::Object(object) => Ok(object.get(name)),
            Self::Dictionary(entries) => Ok(entries.get(&name.to_variant()).unwrap_or_default()),
        }
    }

    fn has(&self, name: &StringName) -> bool {
        match self {
            Self::Object(object) if !object.is_instance_valid() => false,
            Self::Object(object) => {
                let found = name.to_variant().evaluate(&object.to_variant(), VariantOperator::IN);
                found.is_some_and(|found| found.booleanize())
            }
            Self::Dictionary(entries) => entries.contains_key(&name.to_variant()),
        }
    }
}

/// Where a feature is read from.
struct Property {
    name: StringName,
    /// The names of a category's values.
    values: Vec<StringName>,
}

/// The properties that a body may have besides its features.
struct OptionalProperties {
    is_dead: StringName,
    is_busy: StringName,
    is_unseen: StringName,
    illegal_actions: StringName,
    blocked_targets: StringName,
    is_over: StringName,
}

pub struct Observer {
    game: Rc<Game>,
    /// By feature.
    properties: Vec<Property>,
    optional: OptionalProperties,
    /// By agent: its key in the dictionary of bodies.
    keys: Vec<Variant>,
    /// By agent. One that has appeared and is gone counts as dead, since Godot games free their fallen.
    has_appeared: Vec<bool>,
}

impl Observer {
    pub fn new(game: &Rc<Game>) -> Self {
        let property = |feature: &huddle::Feature| Property {
            name: StringName::from(&feature.name.replace(' ', "_")),
            values: match &feature.kind {
                FeatureKind::Category(names) => names.iter().map(StringName::from).collect(),
                _ => Vec::new(),
            },
        };
        Self {
            game: game.clone(),
            properties: game.roster.schema().features().iter().map(property).collect(),
            optional: OptionalProperties {
                is_dead: "is_dead".into(),
                is_busy: "is_busy".into(),
                is_unseen: "is_unseen".into(),
                illegal_actions: "illegal_actions".into(),
                blocked_targets: "blocked_targets".into(),
                is_over: "is_over".into(),
            },
            keys: game.agent_names.iter().map(ToGodot::to_variant).collect(),
            has_appeared: vec![false; game.agent_names.len()],
        }
    }

    pub fn restart(&mut self) {
        self.has_appeared.fill(false);
    }

    /// Fills in a cleared frame. `bodies` is by name, and `began` by slot.
    pub fn observe(
        &mut self,
        world: &Body,
        bodies: &AnyDictionary,
        began: &[Option<Order>],
        frame: &mut Frame,
    ) -> Result<()> {
        self.read_world(world, frame).map_err(|cause| Error::host(format_args!("the world: {cause}")))?;
        let mut found = 0;
        for (agent, slot) in self.game.roster.agents() {
            let body = bodies.get(&self.keys[agent.index()]);
            found += usize::from(body.is_some());
            if let Some(body) = body.filter(|body| body.get_type() != VariantType::NIL) {
                self.has_appeared[agent.index()] = true;
                Body::of(&body)
                    .and_then(|body| self.read_agent(agent, &body, began[agent.index()], frame))
                    .map_err(|cause| Error::host(format_args!("the agent '{}': {cause}", slot.name)))?;
            } else if self.has_appeared[agent.index()] {
                frame.agent(agent, Status::Dead);
            }
        }
        if found < bodies.len() {
            for (name, _) in bodies.iter_shared() {
                self.game.agent(&StringName::from(&name.stringify()))?;
            }
        }
        Ok(())
    }

    fn read_world(&self, world: &Body, frame: &mut Frame) -> Result<()> {
        for (index, feature) in self.game.roster.schema().features().iter().enumerate() {
            if feature.of_world {
                frame.set_world(FeatureId::new(index), self.read_feature(world, FeatureId::new(index))?);
            }
        }
        if world.get(&self.optional.is_over)?.booleanize() {
            frame.set_over();
        }
        Ok(())
    }

    fn read_agent(&self, agent: AgentId, body: &Body, began: Option<Order>, frame: &mut Frame) -> Result<()> {
        if body.get(&self.optional.is_unseen)?.booleanize() {
            frame.agent(agent, Status::Unseen);
            return Ok(());
        }
        let roster = &self.game.roster;
        let schema = roster.schema();
        let mut has_no_health = false;
        let mut writer = frame.agent(agent, Status::Ready);
        writer.began(began);
        for &feature in &schema.classes()[roster.slots()[agent.index()].class.index()].features {
            let value = self.read_feature(body, feature)?;
            writer.set(feature, value);
            if Some(feature) == schema.health() && value.is_seen() {
                let (least, _) = schema.features()[feature.index()].kind.bounds();
                has_no_health = value.number() <= least[0];
            }
        }
        let is_dead = body.get(&self.optional.is_dead)?;
        if if is_dead.is_nil() { has_no_health } else { is_dead.booleanize() } {
            frame.agent(agent, Status::Dead);
        } else if body.get(&self.optional.is_busy)?.booleanize() {
            frame.agent(agent, Status::Busy);
        } else {
            self.read_restrictions(body, &mut writer)?;
        }
        Ok(())
    }

    fn read_restrictions(&self, body: &Body, writer: &mut AgentWriter<'_>) -> Result<()> {
        each_name(body, &self.optional.illegal_actions, |name| {
            writer.legal(self.game.action(name)?, false);
            Ok(())
        })?;
        each_name(body, &self.optional.blocked_targets, |name| {
            writer.block(self.game.agent(name)?);
            Ok(())
        })
    }

    /// A property that is null is unseen.
    fn read_feature(&self, body: &Body, feature: FeatureId) -> Result<Value> {
        let Property { name, values } = &self.properties[feature.index()];
        let kind = &self.game.roster.schema().features()[feature.index()].kind;
        let found = body.get(name)?;
        let value = match (kind, found.get_type()) {
            (_, VariantType::NIL) if body.has(name) => Some(Value::UNSEEN),
            (_, VariantType::NIL) => return Err(Error::host(format_args!("it has no property `{name}`"))),
            (FeatureKind::Position2(..), VariantType::VECTOR2 | VariantType::VECTOR2I)
            | (FeatureKind::Position3(..), VariantType::VECTOR3 | VariantType::VECTOR3I) => {
                point_of(&found).map(Value::from)
            }
            (FeatureKind::Scalar(..), VariantType::FLOAT) => Some((found.to::<f64>() as f32).into()),
            (FeatureKind::Scalar(..), VariantType::INT) => Some((found.to::<i64>() as f32).into()),
            (FeatureKind::Flag, VariantType::BOOL) => Some(found.booleanize().into()),
            (FeatureKind::Category(_), VariantType::INT) => {
                found.try_to::<u8>().ok().filter(|&index| usize::from(index) < values.len()).map(Value::from)
            }
            (FeatureKind::Category(_), VariantType::STRING | VariantType::STRING_NAME) => {
                Some((index_of("value", values, &name_of(&found))? as u8).into())
            }
            _ => None,
        };
        value.ok_or_else(|| Error::host(format_args!("its `{name}` is {found}, and must be {}", expected(kind))))
    }
}

fn expected(kind: &FeatureKind) -> &'static str {
    match kind {
        FeatureKind::Position2(..) => "a Vector2",
        FeatureKind::Position3(..) => "a Vector3",
        FeatureKind::Category(_) => "the name or the index of one of its values",
        FeatureKind::Flag => "a bool",
        _ => "a number",
    }
}

fn name_of(variant: &Variant) -> StringName {
    match variant.get_type() {
        VariantType::STRING_NAME => variant.to(),
        _ => StringName::from(&variant.stringify()),
    }
}

fn each_name(body: &Body, property: &StringName, mut visit: impl FnMut(&StringName) -> Result<()>) -> Result<()> {
    let names = body.get(property)?;
    match names.get_type() {
        VariantType::NIL => Ok(()),
        VariantType::ARRAY => names.to::<AnyArray>().iter_shared().try_for_each(|name| visit(&name_of(&name))),
        _ => Err(Error::host(format_args!("its `{property}` is {names}, and must be an Array of names"))),
    }
}
