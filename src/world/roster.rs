//! One encounter's agents, who controls them, and how each compares situations.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;
use std::sync::Arc;

use crate::error::{Result, ensure};
use crate::limits;
use crate::portable::Fnv;
use crate::world::{
    ActionId, AgentId, Among, ClassId, Encoder, FeatureId, FrameData, Layout, Muster, Renames, Schema, Similarity,
    Span, Subject, UNSEEN, Value, check_names, look_up,
};

/// Whose side an agent is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Side {
    /// The player's.
    Party,
    /// The party's enemies.
    Enemy,
    /// Nobody's enemy: a door, a bystander.
    Neutral,
}

impl Side {
    /// Whether an agent on `theirs` is in a group of someone else on this side, alive or not.
    #[inline]
    pub(crate) fn counts_among(self, theirs: Self, among: Among) -> bool {
        match among {
            Among::Enemies | Among::FallenEnemies => self != theirs && self != Self::Neutral && theirs != Self::Neutral,
            Among::Allies | Among::Team | Among::FallenAllies => self == theirs,
            Among::Others => true,
            Among::Neutrals => theirs == Self::Neutral,
        }
    }
}

impl From<Side> for Value {
    /// The value of a [side feature](crate::SchemaBuilder::side_feature).
    fn from(side: Side) -> Self {
        (side as u8).into()
    }
}

/// Who decides for an agent in the huddle's simulation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Controller {
    /// The strategy.
    Strategy,
    /// The opponent model.
    Model,
    /// The host's own logic. The library gives it no orders.
    Host,
}

/// One agent of an encounter.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slot {
    /// Unique in the roster.
    pub name: String,
    /// Its class.
    pub class: ClassId,
    /// Its side.
    pub side: Side,
    /// Who decides for it.
    pub controller: Controller,
}

/// Whom a SAP or a similarity belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Owner {
    /// One agent.
    Agent(AgentId),
    /// Every agent of a class.
    Class(ClassId),
}

impl From<AgentId> for Owner {
    fn from(agent: AgentId) -> Self {
        Self::Agent(agent)
    }
}

impl From<ClassId> for Owner {
    fn from(class: ClassId) -> Self {
        Self::Class(class)
    }
}

/// Collects an encounter's slots. Mistakes are reported by [`build`](Self::build).
#[derive(Clone, Debug)]
pub struct RosterBuilder {
    schema: Schema,
    slots: Vec<Slot>,
    /// `None` stands for everyone.
    similarities: BTreeMap<Option<Owner>, Similarity>,
    model_similarities: BTreeMap<Option<Owner>, Similarity>,
    shared: Vec<ClassId>,
    coach_only: Vec<ActionId>,
    renames: Renames,
}

impl RosterBuilder {
    /// Adds a slot.
    pub fn agent(&mut self, name: impl Into<String>, class: ClassId, side: Side, controller: Controller) -> AgentId {
        self.slots.push(Slot { name: name.into(), class, side, controller });
        AgentId::new(self.slots.len() - 1)
    }

    /// Adds a party member that follows the strategy.
    pub fn member(&mut self, name: impl Into<String>, class: ClassId) -> AgentId {
        self.agent(name, class, Side::Party, Controller::Strategy)
    }

    /// Adds an enemy that the huddle models.
    pub fn enemy(&mut self, name: impl Into<String>, class: ClassId) -> AgentId {
        self.agent(name, class, Side::Enemy, Controller::Model)
    }

    /// Sets the similarity of an agent, a class, or with `None` everyone. The most specific one
    /// counts. An agent with none compares its own features but its position, the world's, and the
    /// distance and health of the nearest enemy.
    pub fn similarity(&mut self, owner: Option<Owner>, similarity: Similarity) {
        self.similarities.insert(owner, similarity);
    }

    /// Sets the similarity that the opponent model uses for an agent, a class or everyone, in
    /// place of the one it would choose.
    pub fn model_similarity(&mut self, owner: Option<Owner>, similarity: Similarity) {
        self.model_similarities.insert(owner, similarity);
    }

    /// Makes the learner find one set of SAPs for all party members of a class.
    pub fn share(&mut self, class: ClassId) {
        self.shared.push(class);
    }

    /// Keeps the learner from giving an agent this action kind until one of the player's SAPs for
    /// that agent uses it.
    pub fn coach_only(&mut self, action: ActionId) {
        self.coach_only.push(action);
    }

    /// Says that the agent that is now called `new` was once called `old`, so that older saves find
    /// it. Declare each of its earlier names.
    pub fn renamed(&mut self, old: impl Into<String>, new: impl Into<String>) {
        self.renames.add(old.into(), new.into());
    }

    /// Checks the declarations and makes the roster.
    ///
    /// # Errors
    /// A name is empty or used twice, an id or a term does not fit the schema, a shared class has
    /// a member with a similarity of its own, a rename fits nobody or is ambiguous, or one of the
    /// [`limits`] is passed.
    pub fn build(&self) -> Result<Roster> {
        let Self { schema, slots, .. } = self;
        check_names("agent", slots.iter().map(|slot| &slot.name), limits::AGENTS)?;
        self.renames.check("agent", &[slots.iter().map(|slot| &*slot.name).collect()])?;
        for slot in slots {
            schema.class(slot.class).map_err(|error| error.at(format_args!("agent '{}'", slot.name)))?;
        }
        self.coach_only.iter().try_for_each(|&action| schema.action(action).map(drop))?;
        self.shared.iter().try_for_each(|&class| schema.class(class).map(drop))?;
        let mut own = self.compile(&self.similarities)?;
        let modelled = self.compile(&self.model_similarities)?;
        let mut encoders = Vec::new();
        let mut model_encoders = Vec::new();
        for (index, Slot { name, class, controller, .. }) in slots.iter().enumerate() {
            let owners = [Some(Owner::Agent(AgentId::new(index))), Some(Owner::Class(*class)), None];
            let shares = *controller == Controller::Strategy && self.shared.contains(class);
            ensure!(
                !(shares && own.contains_key(&owners[0])),
                Invalid,
                "'{name}' shares its class's SAPs, so it cannot have a similarity of its own"
            );
            if !own.contains_key(&None)
                && let Entry::Vacant(entry) = own.entry(owners[1])
            {
                let fallback = Similarity::self_centred(schema, *class, Subject::NEAREST_ENEMY);
                entry.insert(Arc::new(Encoder::new(&fallback, schema, slots)?));
            }
            encoders.extend(owners.iter().find_map(|owner| own.get(owner)).cloned());
            model_encoders.push(owners.iter().find_map(|owner| modelled.get(owner)).cloned());
        }
        let on = |sides: &[Side]| -> Vec<AgentId> {
            (0..slots.len()).filter(|&index| sides.contains(&slots[index].side)).map(AgentId::new).collect()
        };
        let fingerprint = slots.iter().fold(Fnv(schema.fingerprint()), |hash, slot| {
            hash.text(&slot.name).word(slot.class.index() as u32).word(slot.side as u32)
        });
        Ok(Roster(Arc::new(RosterData {
            schema: schema.clone(),
            layout: schema.layout().clone(),
            slots: slots.clone(),
            sides: [on(&[Side::Party]), on(&[Side::Enemy]), on(&[Side::Neutral])],
            everyone: (0..slots.len()).map(AgentId::new).collect(),
            padding: padding(schema.layout(), slots),
            encoders,
            model_encoders,
            shared: self.shared.clone(),
            coach_only: self.coach_only.clone(),
            renames: self.renames.clone(),
            spans: Vec::new(),
            fingerprint: fingerprint.0,
        })))
    }

    fn compile(
        &self,
        similarities: &BTreeMap<Option<Owner>, Similarity>,
    ) -> Result<BTreeMap<Option<Owner>, Arc<Encoder>>> {
        let compile = |(&owner, similarity)| -> Result<_> {
            let name = match owner {
                Some(Owner::Agent(agent)) => &look_up(&self.slots, agent.index(), "agent")?.name,
                Some(Owner::Class(class)) => &self.schema.class(class)?.name,
                None => "everyone",
            };
            let encoder = Encoder::new(similarity, &self.schema, &self.slots);
            Ok((owner, Arc::new(encoder.map_err(|error| error.at(format_args!("the similarity of {name}")))?)))
        };
        // Collecting would compile a whole sort.
        let mut encoders = BTreeMap::new();
        for compiled in similarities.iter().map(compile) {
            let (owner, encoder) = compiled?;
            encoders.insert(owner, encoder);
        }
        Ok(encoders)
    }
}

fn padding(layout: &Layout, slots: &[Slot]) -> Vec<Range<usize>> {
    let mut padding = Vec::new();
    for (index, slot) in slots.iter().enumerate() {
        let row = layout.row(AgentId::new(index));
        let mut start = row;
        for column in layout.of_class(slot.class).iter().filter(|column| column.width > 0) {
            let cell = row + usize::from(column.offset);
            padding.extend((start < cell).then_some(start..cell));
            start = cell + usize::from(column.width);
        }
        padding.extend((start < row + layout.stride).then_some(start..row + layout.stride));
    }
    padding
}

/// One encounter's agent slots. It is immutable, and a clone shares it.
///
/// Frames, traces, views and strategies belong to a roster. They also work with any other roster
/// that has an equal schema and the same names, classes and sides.
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tutorial/doctests.rs"));
/// # fn main() -> Result<()> {
/// let mut builder = Roster::builder(&schema()?);
/// builder.member("ann", SLINGER);
/// let ogre = builder.enemy("ogre", BRUTE);
/// let roster = builder.build()?;
/// assert_eq!(roster.slots()[ogre.index()].controller, Controller::Model);
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Roster(pub(crate) Arc<RosterData>);

#[derive(Clone, Debug)]
pub(crate) struct RosterData {
    pub schema: Schema,
    /// The schema's, one pointer nearer to the hot path.
    pub layout: Layout,
    pub slots: Vec<Slot>,
    pub encoders: Vec<Arc<Encoder>>,
    pub model_encoders: Vec<Option<Arc<Encoder>>>,
    pub shared: Vec<ClassId>,
    pub coach_only: Vec<ActionId>,
    pub renames: Renames,
    /// The default spans of a loaded strategy, where they are not the game's own.
    pub spans: Vec<Span>,
    pub fingerprint: u64,
    pub(super) sides: [Vec<AgentId>; 3],
    pub everyone: Vec<AgentId>,
    /// The places among a frame's values of the features that an agent's class lacks.
    pub padding: Vec<Range<usize>>,
}

impl RosterData {
    /// The agents of a group, by their slots' sides; `me` is among them wherever its side is.
    #[inline]
    pub fn candidates(&self, me: AgentId, among: Among) -> &[AgentId] {
        match (among, self.slots[me.index()].side) {
            (Among::Enemies | Among::FallenEnemies, Side::Party) => &self.sides[Side::Enemy as usize],
            (Among::Enemies | Among::FallenEnemies, Side::Enemy) => &self.sides[Side::Party as usize],
            (Among::Enemies | Among::FallenEnemies, Side::Neutral) => &[],
            (Among::Allies | Among::Team | Among::FallenAllies, side) => &self.sides[side as usize],
            (Among::Others, _) => &self.everyone,
            (Among::Neutrals, _) => &self.sides[Side::Neutral as usize],
        }
    }

    /// By the slots' sides. [`Perception::is_among`](super::Perception::is_among) knows who has changed sides.
    #[inline]
    pub fn is_among(&self, me: AgentId, other: AgentId, among: Among) -> bool {
        self.slots[me.index()].side.counts_among(self.slots[other.index()].side, among)
            && (me != other || among == Among::Team)
    }

    /// Makes the padding among one frame's values unseen, as every reader takes it to be.
    pub fn blank_padding(&self, values: &mut [f32]) {
        self.padding.iter().for_each(|places| values[places.clone()].fill(UNSEEN));
    }

    /// The side that an agent is seen on in a frame, or else that of its slot.
    #[inline]
    pub fn side(&self, state: &FrameData, agent: AgentId) -> Side {
        let Some(feature) = self.layout.side.filter(|_| state.status(agent).is_visible()) else {
            return self.slots[agent.index()].side;
        };
        match state.values[self.layout.row(agent) + usize::from(self.layout.columns[feature.index()].offset)] {
            0.0 => Side::Party,
            1.0 => Side::Enemy,
            2.0 => Side::Neutral,
            _ => self.slots[agent.index()].side,
        }
    }
}

impl Roster {
    /// Starts an empty roster.
    pub fn builder(schema: &Schema) -> RosterBuilder {
        RosterBuilder {
            schema: schema.clone(),
            slots: Vec::new(),
            similarities: BTreeMap::new(),
            model_similarities: BTreeMap::new(),
            shared: Vec::new(),
            coach_only: Vec::new(),
            renames: Renames::default(),
        }
    }

    /// The schema.
    #[inline]
    pub fn schema(&self) -> &Schema {
        &self.0.schema
    }

    /// The slots, in the order of their ids.
    #[inline]
    pub fn slots(&self) -> &[Slot] {
        &self.0.slots
    }

    /// Every slot with its id.
    pub fn agents(&self) -> impl ExactSizeIterator<Item = (AgentId, &Slot)> + Clone {
        self.0.slots.iter().enumerate().map(|(index, slot)| (AgentId::new(index), slot))
    }

    /// The agent of this name.
    pub fn find_agent(&self, name: &str) -> Option<AgentId> {
        self.slots().iter().position(|slot| slot.name == name).map(AgentId::new)
    }

    /// The similarity that an agent's SAPs are compared by.
    pub fn similarity(&self, agent: AgentId) -> Option<&Similarity> {
        self.0.encoders.get(agent.index()).map(|encoder| &encoder.similarity)
    }

    /// Whether [`RosterBuilder::coach_only`] marked this action kind.
    pub fn is_coach_only(&self, action: ActionId) -> bool {
        self.0.coach_only.contains(&action)
    }

    /// Where a feature starts in [`Frame::values_mut`](crate::Frame::values_mut): an agent's, or
    /// with `None` the world's. Returns `None` if it has no such feature.
    pub fn value_index(&self, agent: Option<AgentId>, feature: FeatureId) -> Option<usize> {
        let offset = usize::from(self.0.layout.columns.get(feature.index())?.offset);
        match agent {
            None => self.schema().features()[feature.index()].of_world.then_some(offset),
            Some(agent) => {
                let class = &self.schema().classes()[self.slots().get(agent.index())?.class.index()];
                class.features.contains(&feature).then(|| self.0.layout.row(agent) + offset)
            }
        }
    }

    /// Every value of a frame: whose it is, its feature, and its place among the flat values.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Option<AgentId>, FeatureId, Range<usize>)> {
        let holders = std::iter::once(None).chain(self.agents().map(|(agent, _)| Some(agent)));
        holders.flat_map(move |holder| {
            self.0.layout.columns.iter().enumerate().filter_map(move |(index, column)| {
                let start = self.value_index(holder, FeatureId::new(index))?;
                Some((holder, FeatureId::new(index), start..start + usize::from(column.width)))
            })
        })
    }

    /// The most bytes in one fight's state but for its SAPs: two frames, and what is remembered of each agent.
    pub(crate) fn fight_bytes(&self) -> u64 {
        const AGENT_BYTES: usize = 4096;
        let agents = self.slots().len();
        let frames = 2 * size_of::<f32>() * self.0.layout.row(AgentId::new(agents));
        (frames + agents * AGENT_BYTES + Muster::extremes_bytes(&self.0)) as u64
    }

    pub(crate) fn slot(&self, agent: AgentId) -> Result<&Slot> {
        look_up(self.slots(), agent.index(), "agent")
    }

    pub(crate) fn controlled_by(&self, controller: Controller) -> impl Iterator<Item = AgentId> + Clone {
        self.agents().filter(move |(_, slot)| slot.controller == controller).map(|(agent, _)| agent)
    }

    pub(crate) fn owns(&self, owner: Owner, agent: AgentId) -> bool {
        owner == Owner::Agent(agent) || owner == Owner::Class(self.slots()[agent.index()].class)
    }

    #[inline]
    pub(crate) fn has_same_slots(&self, other: &Self) -> bool {
        self.0.fingerprint == other.0.fingerprint
    }

    /// Refuses `what`, which belongs to `other`, unless that has the same agents.
    #[inline]
    pub(crate) fn check_same_slots(&self, other: &Self, what: &str) -> Result<()> {
        let differs = || if self.schema() == other.schema() { "roster" } else { "schema" };
        ensure!(self.has_same_slots(other), Mismatch, "{what} belongs to another {}", differs());
        Ok(())
    }
}
