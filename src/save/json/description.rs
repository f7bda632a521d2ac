//! A game described in JSON: its roster, similarities and goal. `description_schema` reads the vocabulary.

use super::description_schema::{named, read_code, read_renames, read_schema, required};
use super::lookup::Lookup;
use super::manner::read_held_measure;
use super::tree::Node;
use super::value::{read_number, read_value};
use crate::error::{Result, ensure, error};
use crate::save::matcher::{Matcher, OnMissing};
use crate::save::wire::check_format;
use crate::simulation::{Condition, Goal, GoalTracker, Who};
use crate::world::{
    ActionId, AgentId, ClassId, Controller, FeatureKind, Owner, Roster, RosterBuilder, Schema, Side, Similarity,
};

const FILE_KEYS: &[&str] = &[
    "$schema",
    "version",
    "note",
    "step_seconds",
    "up_axis",
    "health",
    "features",
    "actions",
    "classes",
    "agents",
    "similarity",
    "model_similarity",
    "goal",
    "renamed",
    "renamed_agents",
];
const AGENT_KEYS: &[&str] = &["name", "note", "class", "side", "controller", "similarity", "model_similarity"];
const CONDITION_KEYS: &[&str] = &["note", "agent", "class", "side", "feature", "is", "at_least", "at_most", "within"];

/// One encounter, read from a JSON file. `docs/game-description.md` gives the format.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameDescription {
    /// The agents, with their schema and similarities. Ids count up in the order of the file's lists.
    pub roster: Roster,
    /// The goal, which is [`Goal::victory`] unless the file gives one.
    pub goal: Goal,
}

impl GameDescription {
    /// Reads a description.
    ///
    /// ```
    /// let game = huddle::GameDescription::from_json(r#"{
    ///     "features": [{ "name": "health", "type": "scalar", "min": 0, "max": 100 }],
    ///     "actions": [{ "name": "hit", "aim": "enemy" }],
    ///     "classes": [{ "name": "boxer", "features": ["health"], "actions": ["hit"] }],
    ///     "agents": [
    ///         { "name": "red", "class": "boxer", "side": "party" },
    ///         { "name": "blue", "class": "boxer", "side": "enemy" }
    ///     ]
    /// }"#)?;
    /// let huddle = huddle::Huddle::new(&game.roster, game.goal);
    /// # Ok::<(), huddle::Error>(())
    /// ```
    ///
    /// # Errors
    /// The text is not JSON, has an unknown or repeated key, names something that it does not declare, or declares
    /// what a builder would refuse. The message gives the line and column, or the item and the key.
    pub fn from_json(text: &str) -> Result<Self> {
        let file = Node::parse(text)?;
        file.get("version", Node::number)?.map(check_format).transpose()?;
        file.check_keys(FILE_KEYS)?;
        let matcher = Matcher::new(OnMissing::Refuse);
        let mut builder = read_agents(&matcher, &read_schema(&matcher, &file)?, &file)?;
        // Terms name agents, so they are read against the roster as it is without them.
        let slots = builder.build()?;
        let lookup = Lookup { roster: &slots, matcher: &matcher, format: None };
        read_settings(lookup, &file, &mut builder)?;
        let roster = builder.build()?;
        let goal = file.get("goal", |goal| read_goal(lookup, goal))?.unwrap_or_else(Goal::victory);
        Ok(Self { roster, goal })
    }
}

fn read_agents(matcher: &Matcher, schema: &Schema, file: &Node) -> Result<RosterBuilder> {
    let mut builder = Roster::builder(schema);
    ensure!(!required(file, "agents", Node::list)?.is_empty(), Format, "'agents' is empty");
    named(file, "agents", "agent", &mut |_, name, agent| {
        agent.check_keys(AGENT_KEYS)?;
        let classes = schema.classes().iter().map(|class| &*class.name);
        let class = required(agent, "class", |class| matcher.find("class", class.text()?, classes))?;
        let side = required(agent, "side", |side| read_code(matcher, side))?;
        let usual_controller = match side {
            Side::Party => Controller::Strategy,
            Side::Enemy => Controller::Model,
            Side::Neutral => Controller::Host,
        };
        let controller = agent.get("controller", |controller| read_code(matcher, controller))?;
        builder.agent(name, ClassId::new(class), side, controller.unwrap_or(usual_controller));
        Ok(())
    })?;
    read_renames(file, "renamed_agents", &mut |old, new| builder.renamed(old, new))?;
    Ok(builder)
}

/// What the file says of actions, classes and agents that belongs to the roster and not to the schema.
fn read_settings(lookup: Lookup<'_>, file: &Node, builder: &mut RosterBuilder) -> Result<()> {
    let similarities = |builder: &mut RosterBuilder, owner: Option<Owner>, node: &Node| {
        if let Some(similarity) = node.get("similarity", |node| read_similarity(lookup, node))? {
            builder.similarity(owner, similarity);
        }
        if let Some(similarity) = node.get("model_similarity", |node| read_similarity(lookup, node))? {
            builder.model_similarity(owner, similarity);
        }
        Ok(())
    };
    similarities(builder, None, file)?;
    named(file, "actions", "action", &mut |index, _, action| {
        if action.get("coach_only", Node::flag)? == Some(true) {
            builder.coach_only(ActionId::new(index));
        }
        Ok(())
    })?;
    named(file, "classes", "class", &mut |index, _, class| {
        if class.get("share", Node::flag)? == Some(true) {
            builder.share(ClassId::new(index));
        }
        similarities(builder, Some(ClassId::new(index).into()), class)
    })?;
    named(file, "agents", "agent", &mut |index, _, agent| {
        similarities(builder, Some(AgentId::new(index).into()), agent)
    })?;
    Ok(())
}

fn read_similarity(lookup: Lookup<'_>, node: &Node) -> Result<Similarity> {
    node.check_keys(&["terms", "euclidean"])?;
    let add_term = |similarity: Similarity, term: &Node| {
        term.check_keys(&["note", "of", "measure", "weight", "span"])?;
        let holder = required(term, "of", Node::text)?;
        let measure = read_held_measure(lookup, holder, required(term, "measure", Node::text)?)?;
        let weight = term.get("weight", read_number)?.unwrap_or(1.0);
        Ok(match term.get("span", read_number)? {
            Some(span) => similarity.term_with_span(measure, weight, span),
            None => similarity.term(measure, weight),
        })
    };
    let mut similarity = Similarity::new();
    for (index, term) in required(node, "terms", Node::list)?.iter().enumerate() {
        let added: Result<_> = add_term(similarity, term);
        similarity = added.map_err(|error| error.at(format_args!("term {}", index + 1)))?;
    }
    Ok(if node.get("euclidean", Node::flag)? == Some(true) { similarity.euclidean() } else { similarity })
}

fn read_goal(lookup: Lookup<'_>, node: &Node) -> Result<Goal> {
    let mut goal = Goal::default();
    for (index, condition) in node.list()?.iter().enumerate() {
        let condition = read_condition(lookup, condition)
            .and_then(|condition| GoalTracker::check_condition(condition, lookup.roster).map(|()| condition));
        goal.conditions.push(condition.map_err(|error| error.at(format_args!("condition {}", index + 1)))?);
    }
    GoalTracker::new(&goal, lookup.roster)?;
    Ok(goal)
}

fn read_condition(lookup: Lookup<'_>, node: &Node) -> Result<Condition> {
    let Lookup { roster, matcher, .. } = lookup;
    node.check_keys(CONDITION_KEYS)?;
    let agent = node.get("agent", |name| matcher.agent(roster, name.text()?))?;
    let class = node.get("class", |name| matcher.class(roster, name.text()?))?;
    let side = node.get("side", |side| read_code(matcher, side))?;
    let who = match (agent, class, side) {
        (None, None, None) => Who::World,
        (Some(agent), None, None) => Who::Agent(agent),
        (None, Some(class), None) => Who::Class(class),
        (None, None, Some(side)) => Who::Side(side),
        _ => return Err(error!(Format, "it has more than one of 'agent', 'class' and 'side'; keep one")),
    };
    let least = node.get("at_least", read_number)?;
    let most = node.get("at_most", read_number)?;
    let within = node.get("within", read_number)?;
    let Some(feature) = node.get("feature", |name| matcher.feature(roster, name.text()?, who == Who::World))? else {
        ensure!(least.or(most).or(within).is_none(), Format, "it has a range, and no 'feature'");
        ensure!(who != Who::World, Format, "it needs 'agent', 'class' or 'side', or a 'feature' of the world");
        let state = required(node, "is", |state| matcher.find("state", state.text()?, ["dead", "alive"].into_iter()))?;
        return Ok(if state == 0 { Condition::Dead(who) } else { Condition::Alive(who) });
    };
    let kind: &FeatureKind = &roster.schema().features()[feature.index()].kind;
    match (node.get("is", |value| read_value(lookup, kind, value))?, least.or(most), within) {
        (Some(value), None, _) => Ok(Condition::Near(who, feature, value, within.unwrap_or(0.0))),
        (None, Some(_), None) => {
            Ok(Condition::Between(who, feature, least.unwrap_or(f32::NEG_INFINITY), most.unwrap_or(f32::INFINITY)))
        }
        _ => Err(error!(Format, "a feature takes 'is', with or without 'within'; or 'at_least', 'at_most' or both")),
    }
}
