//! A roster as dictionaries, for the drawing board to build its controls from.

use godot::prelude::*;
use huddle::{
    Among, Class, ClassId, Controller, Fact, Feature, FeatureId, FeatureKind, Knowledge, Roster, Side, Slot, Targeting,
};

use crate::convert::{by_name, dictionary, list, put, value_to_variant};

/// With `known`, it leaves out what the player has not seen.
pub fn vocabulary(roster: &Roster, known: Option<&Knowledge>) -> VarDictionary {
    let knows = |fact| known.is_none_or(|known| known.knows(fact));
    let schema = roster.schema();
    let name_of = |feature: Option<FeatureId>| feature.map_or("", |id| &schema.features()[id.index()].name);
    let agents = || roster.agents().filter(|&(agent, _)| knows(Fact::Agent(agent))).map(|(_, slot)| slot);
    let features = (0..).map(FeatureId::new).zip(schema.features());
    let features = features.filter(|&(id, feature)| !feature.of_world || knows(Fact::Feature(None, id)));
    let classes = (0..).map(ClassId::new).zip(schema.classes());
    let classes = classes.filter(|&(id, _)| known.is_none() || agents().any(|slot| slot.class == id));
    dictionary! {
        features: by_name(features.map(|(id, feature)| (&*feature.name, describe_feature(id, feature, &knows)))),
        actions: by_name(schema.actions().iter().map(|action| (&*action.name, describe_aim(action.targeting)))),
        classes: by_name(classes.map(|(id, class)| (&*class.name, describe_class(roster, id, class, &knows)))),
        agents: by_name(agents().map(|slot| (&*slot.name, describe_agent(roster, slot)))),
        position: name_of(schema.position()),
        health: name_of(schema.health()),
        up_axis: schema.up_axis().map_or(-1, |axis| axis as i64),
        step_seconds: schema.step_seconds(),
    }
}

fn describe_feature(id: FeatureId, feature: &Feature, knows: &dyn Fn(Fact) -> bool) -> VarDictionary {
    let kind = &feature.kind;
    let mut described = dictionary! { world: feature.of_world };
    match kind {
        FeatureKind::Category(names) => {
            let seen = (0..=u8::MAX).zip(names).filter(|&(value, _)| knows(Fact::Value(id, value)));
            put(&mut described, "type", "category");
            put(&mut described, "values", list(seen.map(|(_, name)| name.as_str())));
        }
        FeatureKind::Flag => put(&mut described, "type", "flag"),
        _ => {
            let (min, max) = kind.bounds();
            put(&mut described, "type", if kind.width() > 1 { "position" } else { "scalar" });
            put(&mut described, "min", value_to_variant(kind, min.into()));
            put(&mut described, "max", value_to_variant(kind, max.into()));
        }
    }
    described
}

fn describe_aim(targeting: Targeting) -> VarDictionary {
    let group = |among| match among {
        Among::Enemies => "enemy",
        Among::Allies => "ally",
        Among::Team => "teammate",
        Among::Neutrals => "neutral",
        Among::FallenAllies => "fallen-ally",
        Among::FallenEnemies => "fallen-enemy",
        _ => "other",
    };
    match targeting {
        Targeting::Agent { among, range } => dictionary! { aim: group(among), range: range },
        Targeting::Point { range } => dictionary! { aim: "point", range: range },
        Targeting::Move { stride } => dictionary! { aim: "move", stride: stride },
        _ => dictionary! { aim: "nothing" },
    }
}

fn describe_class(roster: &Roster, id: ClassId, class: &Class, knows: &dyn Fn(Fact) -> bool) -> VarDictionary {
    let schema = roster.schema();
    let features = class.features.iter().filter(|&&feature| knows(Fact::Feature(Some(id), feature)));
    let actions = class.actions.iter().filter(|&&action| knows(Fact::Action(id, action)));
    dictionary! {
        features: list(features.map(|feature| schema.features()[feature.index()].name.as_str())),
        actions: list(actions.map(|action| schema.actions()[action.index()].name.as_str())),
    }
}

fn describe_agent(roster: &Roster, slot: &Slot) -> VarDictionary {
    dictionary! {
        class: roster.schema().classes()[slot.class.index()].name.as_str(),
        side: match slot.side {
            Side::Party => "party",
            Side::Enemy => "enemy",
            _ => "neutral",
        },
        controller: match slot.controller {
            Controller::Strategy => "strategy",
            Controller::Model => "model",
            _ => "host",
        },
    }
}
