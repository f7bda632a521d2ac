//! The numbers that an enemy's rules may test: what it sees now, and how long ago things happened.

use super::aiming::{Anchor, Formula};
use super::context::{Context, distance};
use super::group::{Group, Way};
use crate::world::{ActionId, AgentId, Among, ClassId, FeatureId, FeatureKind, Rank, Roster, Side, Targeting, Value};

/// What stands for a thing that is unseen or nobody's, and for the time since something that never happened.
pub(super) const NONE: f32 = 1e15;

/// A game with more signals than this keeps the likeliest.
const MOST_SIGNALS: usize = 128;

/// Times are in steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Signal {
    Slot,
    Coordinate(u8),
    Own(FeatureId),
    World(FeatureId),
    /// One number of the similarity that the host gave the model.
    Term(u16),
    IsLegal(u8),
    Focus(FeatureId),
    FocusClass,
    FocusDistance,
    FocusIsBlocked,
    FocusIsInReach,
    /// How much nearer to its focus the nearest ally is.
    AllyIsNearer,
    EnemyDistance,
    VisibleEnemyDistance,
    AllyDistance,
    ClassDistance(ClassId),
    ClassSpeed(ClassId),
    NewestDistance(ClassId),
    /// How much nearer to the nearest of a class the nearest ally is.
    AllyIsNearerTo(ClassId),
    EnemyDistanceFromHome,
    HighestOfEnemies(FeatureId),
    LowestOfEnemies(FeatureId),
    LowestAllyHealth,
    Enemies,
    Allies,

    SinceStart,
    SinceAppearing,
    SinceNewest(ClassId),
    SinceHostile,
    SinceHurt,
    SinceOrder,
    SinceAbility,
    SinceMoving,
    SinceSighting,
    SinceAnySighting,
    InSightFor,
    SinceWorldChanged,
    LastBehaviour,
    LastAbility,
    /// Whether the target of its last order is out of the fight.
    TargetIsGone,
    /// How far the point of its last order has moved since, by the formula that gave it.
    Drift,
    /// The kinds below are by their place in the class.
    SinceUse(u8),
    /// The same, counted from its appearing until the first use.
    SinceUseOrAppearing(u8),
    HealthLostSinceUse(u8),
    UseCount(u8),
    SinceSideUse(ActionId),
    SincePartyUse(ActionId),
}

impl Signal {
    /// `terms` holds the numbers of the host's model similarity, if it gave one.
    pub fn read(self, group: &Group, context: &Context<'_>, focus: Option<AgentId>, terms: &[f32]) -> f32 {
        self.value(group, context, focus, terms).unwrap_or(NONE)
    }

    fn value(self, group: &Group, context: &Context<'_>, focus: Option<AgentId>, terms: &[f32]) -> Option<f32> {
        let Context { tracker, me, perception, .. } = context;
        let own = context.own();
        let since = |when| context.steps_since(when);
        let lead_on =
            |other| Some(context.distance_to(other)? - context.gap(Among::Allies, context.track(other).position?)?);
        match self {
            Self::Slot => context.is_own_encounter.then_some(me.index() as f32),
            Self::Coordinate(axis) => own.position.filter(|_| context.is_own_encounter).map(|at| at[usize::from(axis)]),
            Self::Own(feature) => context.feature(*me, feature),
            Self::World(feature) => {
                Some(perception.world(perception.roster.layout.columns[feature.index()]).seen()?[0])
            }
            Self::Term(axis) => terms.get(usize::from(axis)).copied(),
            Self::IsLegal(bit) => Some((perception.state.agents[me.index()].legal >> bit & 1) as f32),
            Self::Focus(feature) => context.feature(focus?, feature),
            Self::FocusClass => Some(context.class(focus?).index() as f32),
            Self::FocusDistance => context.distance_to(focus?),
            Self::FocusIsBlocked => Some(context.is_blocked(focus?).into()),
            Self::FocusIsInReach => Some(group.attack()?.reaches(context, focus?).into()),
            Self::AllyIsNearer => lead_on(focus?),
            Self::EnemyDistance => context.distance_to(context.nearest(Among::Enemies)?),
            Self::VisibleEnemyDistance => {
                context.distance_to(
                    context.nearest_to(own.position, Among::Enemies, None, |foe| !context.is_blocked(foe))?,
                )
            }
            Self::AllyDistance => context.distance_to(context.nearest(Among::Allies)?),
            Self::ClassDistance(class) => context.distance_to(context.nearest_of(class)?),
            Self::NewestDistance(class) => context.distance_to(context.newest(class)?),
            Self::ClassSpeed(class) => {
                let velocity = context.track(context.nearest_of(class)?).velocity;
                Some(Value::dot(velocity, velocity).sqrt())
            }
            Self::AllyIsNearerTo(class) => lead_on(context.nearest_of(class)?),
            Self::EnemyDistanceFromHome => context.gap(Among::Enemies, own.home?),
            Self::HighestOfEnemies(feature) => context.extreme(Among::Enemies, Rank::Highest, feature),
            Self::LowestOfEnemies(feature) => context.extreme(Among::Enemies, Rank::Lowest, feature),
            Self::LowestAllyHealth => context.extreme(Among::Allies, Rank::Lowest, perception.roster.layout.health?),
            Self::Enemies => Some(context.count(Among::Enemies) as f32),
            Self::Allies => Some(context.count(Among::Allies) as f32),

            Self::SinceStart => Some(tracker.now as f32),
            Self::SinceAppearing => since(Some(own.appeared)),
            Self::SinceNewest(class) => since(Some(context.track(context.newest(class)?).appeared)),
            Self::SinceHostile => since(tracker.hostile_since).or(Some(-1.0)),
            Self::SinceHurt => since(own.hurt),
            Self::SinceOrder => since(own.ordered.or(Some(own.appeared))),
            Self::SinceAbility => since(own.used_ability.or(Some(own.appeared))),
            Self::SinceMoving => since(Some(own.moved)),
            Self::SinceSighting => since(own.sighted),
            Self::SinceAnySighting => since(tracker.sighted),
            Self::InSightFor => since(Some(own.saw_nobody)),
            Self::SinceWorldChanged => since(tracker.world_changed),
            Self::LastBehaviour => own.intent.behaviour.map(f32::from),
            Self::LastAbility => own.ability.map(|action| action.index() as f32),
            Self::TargetIsGone => Some(own.order?.target.is_some_and(|target| !context.is_active(target)).into()),
            Self::Drift => {
                let (point, _) = group.formula(own.intent.behaviour?)?.aim(context, own.intent.focus, None)?;
                Some(distance(point, own.intent.aimed_at?))
            }
            Self::SinceUse(bit) => since(tracker.own_uses(*me, bit).last),
            Self::SinceUseOrAppearing(bit) => since(tracker.own_uses(*me, bit).last.or(Some(own.appeared))),
            Self::HealthLostSinceUse(bit) => {
                Some(tracker.own_uses(*me, bit).health.or(own.first_health)? - own.health?)
            }
            Self::UseCount(bit) => Some(tracker.own_uses(*me, bit).count as f32),
            Self::SinceSideUse(action) => since(tracker.side_uses(action, false).last),
            Self::SincePartyUse(action) => since(tracker.side_uses(action, true).last),
        }
    }

    /// Whether a rule asks if it equals a value, and not if it is below one.
    pub fn is_category(self, roster: &Roster) -> bool {
        match self {
            Self::Slot | Self::FocusClass | Self::LastBehaviour | Self::LastAbility => true,
            Self::Own(feature) | Self::World(feature) | Self::Focus(feature) => {
                matches!(roster.schema().features()[feature.index()].kind, FeatureKind::Category(_))
            }
            _ => false,
        }
    }

    /// Whether it comes from the fight's past, and not from one frame.
    pub fn is_remembered(self) -> bool {
        use Signal::*;
        matches!(
            self,
            SinceStart
                | SinceAppearing
                | SinceNewest(_)
                | SinceHostile
                | SinceHurt
                | SinceOrder
                | SinceAbility
                | SinceMoving
                | SinceSighting
                | SinceAnySighting
                | InSightFor
                | SinceWorldChanged
                | LastBehaviour
                | LastAbility
                | TargetIsGone
                | Drift
                | SinceUse(_)
                | SinceUseOrAppearing(_)
                | HealthLostSinceUse(_)
                | UseCount(_)
                | SinceSideUse(_)
                | SincePartyUse(_)
        )
    }

    /// Whether it is the likeliest occasion for aiming in some way.
    pub fn prompts(self, way: &Way) -> bool {
        let Way::Formula(Formula { anchor, .. }) = *way else { return self == Self::SinceMoving };
        match self {
            Self::SinceNewest(class) | Self::NewestDistance(class) => anchor == Anchor::Newest(class),
            Self::FocusIsBlocked => anchor.is_of_party() && anchor != Anchor::LastSighting,
            Self::SinceSighting => anchor.is_of_party(),
            Self::ClassSpeed(class) => anchor == Anchor::PathOf(class),
            _ => false,
        }
    }

    /// How readily a designer would make a rule for the kind of this `bit` depend on it, in relative terms.
    pub fn plausibility(self, roster: &Roster, bit: Option<u8>) -> f32 {
        match self {
            Self::Own(feature) if Some(feature) == roster.schema().health() => 8.0,
            // A number of the world mostly just rises with time, and so fits anything that happened late.
            Self::World(feature) if !roster.schema().features()[feature.index()].kind.is_discrete() => 0.7,
            Self::SincePartyUse(action)
                if !matches!(roster.schema().actions()[action.index()].targeting, Targeting::Move { .. }) =>
            {
                1.5
            }
            Self::SinceUse(of) | Self::SinceUseOrAppearing(of) if Some(of) == bit => 8.0,
            Self::HealthLostSinceUse(of) | Self::UseCount(of) if Some(of) == bit => 2.0,
            Self::SinceUse(_) | Self::SinceSideUse(_) | Self::SincePartyUse(_) | Self::IsLegal(_) => 0.4,
            Self::SinceUseOrAppearing(_) | Self::HealthLostSinceUse(_) | Self::UseCount(_) => 0.05,
            Self::Slot | Self::Own(_) | Self::World(_) | Self::Term(_) | Self::FocusDistance | Self::EnemyDistance => {
                4.0
            }
            Self::SinceHostile | Self::SinceOrder | Self::SinceAbility | Self::LastBehaviour | Self::LastAbility => 3.0,
            Self::SinceStart | Self::InSightFor | Self::SinceAnySighting | Self::EnemyDistanceFromHome => 0.4,
            Self::FocusIsBlocked | Self::VisibleEnemyDistance | Self::SinceAppearing | Self::SinceMoving => 2.0,
            Self::ClassDistance(_) | Self::TargetIsGone => 2.0,
            Self::Drift | Self::FocusIsInReach => 8.0,
            Self::Coordinate(_) | Self::HighestOfEnemies(_) | Self::LowestOfEnemies(_) | Self::AllyDistance => 0.2,
            Self::Enemies | Self::Focus(_) | Self::FocusClass | Self::LowestAllyHealth => 0.4,
            _ => 1.0,
        }
    }
}

/// Every signal that could matter to a group.
pub(super) fn signals(roster: &Roster, group: &Group, with_memory: bool) -> Vec<Signal> {
    let mut signals = vec![Signal::Slot];
    match &group.encoder {
        Some(encoder) => signals.extend((0..encoder.axes()).map(|axis| Signal::Term(axis as u16))),
        None => visible_signals(roster, group, &mut signals),
    }
    if with_memory {
        remembered_signals(roster, group, &mut signals);
    }
    for way in group.kinds.iter().flat_map(|kind| &kind.ways) {
        if let Way::Formula(Formula { anchor: Anchor::Newest(class), .. }) = *way {
            signals.push(Signal::NewestDistance(class));
            signals.extend(with_memory.then_some(Signal::SinceNewest(class)));
        }
    }
    let mut signals = distinct(signals);
    for least in [0.1, 0.3, 0.5] {
        if signals.len() > MOST_SIGNALS {
            signals.retain(|signal| signal.plausibility(roster, None) > least || matches!(signal, Signal::SinceUse(_)));
        }
    }
    signals.truncate(2 * MOST_SIGNALS);
    signals
}

fn distinct(signals: Vec<Signal>) -> Vec<Signal> {
    let is_first = |&(index, signal): &(usize, &Signal)| !signals[..index].contains(signal);
    signals.iter().enumerate().filter(is_first).map(|(_, &signal)| signal).collect()
}

/// The classes that have a slot on this side.
pub(super) fn classes_on(roster: &Roster, side: Side) -> impl Iterator<Item = ClassId> {
    let is_on_side = move |&class: &ClassId| roster.slots().iter().any(|slot| slot.class == class && slot.side == side);
    (0..roster.schema().classes().len()).map(ClassId::new).filter(is_on_side)
}

/// The one-number features that any of these classes has.
pub(super) fn features_of(roster: &Roster, classes: impl Iterator<Item = ClassId>) -> Vec<FeatureId> {
    let schema = roster.schema();
    let mut features = Vec::new();
    for &feature in classes.flat_map(|class| &schema.classes()[class.index()].features) {
        if schema.features()[feature.index()].kind.width() == 1 && !features.contains(&feature) {
            features.push(feature);
        }
    }
    features
}

fn visible_signals(roster: &Roster, group: &Group, signals: &mut Vec<Signal>) {
    use Signal::*;
    let schema = roster.schema();
    signals.extend(features_of(roster, [group.class].into_iter()).into_iter().map(Own));
    for (index, feature) in schema.features().iter().enumerate() {
        signals.extend((feature.of_world && feature.kind.width() == 1).then_some(World(FeatureId::new(index))));
    }
    signals.extend([
        FocusClass,
        FocusDistance,
        FocusIsBlocked,
        FocusIsInReach,
        AllyIsNearer,
        EnemyDistance,
        VisibleEnemyDistance,
    ]);
    signals.extend([AllyDistance, EnemyDistanceFromHome, LowestAllyHealth, Enemies, Allies]);
    signals.extend((0..schema.space().map_or(0, FeatureKind::width) as u8).map(Coordinate));
    signals.extend(group.kinds.iter().map(|kind| IsLegal(kind.bit)));
    for class in classes_on(roster, Side::Neutral) {
        signals.extend([ClassDistance(class), ClassSpeed(class), AllyIsNearerTo(class)]);
    }
    signals.extend(classes_on(roster, Side::Party).map(ClassDistance));
    for feature in features_of(roster, classes_on(roster, Side::Party)) {
        signals.extend([Focus(feature), HighestOfEnemies(feature), LowestOfEnemies(feature)]);
    }
}

fn remembered_signals(roster: &Roster, group: &Group, signals: &mut Vec<Signal>) {
    use Signal::*;
    signals.extend([SinceStart, SinceAppearing, SinceHostile, SinceHurt, SinceOrder, SinceAbility, SinceMoving]);
    signals.extend([SinceSighting, SinceAnySighting, InSightFor, SinceWorldChanged]);
    signals.extend([LastBehaviour, LastAbility, TargetIsGone, Drift]);
    for kind in &group.kinds {
        signals.push(SinceUse(kind.bit));
        if kind.is_ability() {
            signals.extend([SinceUseOrAppearing(kind.bit), HealthLostSinceUse(kind.bit), UseCount(kind.bit)]);
            signals.push(SinceSideUse(kind.action));
        }
    }
    for class in classes_on(roster, Side::Party) {
        for &action in &roster.schema().classes()[class.index()].actions {
            if !signals.contains(&SincePartyUse(action)) {
                signals.push(SincePartyUse(action));
            }
        }
    }
}
