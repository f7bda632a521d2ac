//! What a SAP does. All that depends on the kind of an aim is here.

use super::Place;
use super::ground::{ARRIVAL, Ground};
use super::hash::point_key;
use crate::error::{Result, ensure, error};
use crate::world::{
    ActionId, ActionKind, AgentId, Among, ClassId, Controller, Order, Owner, Perception, Point, Remap, Roster,
    Selector, Side, Subject, Targeting, Value,
};

/// What an [`Action`] is aimed at.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Aim {
    /// Nothing.
    None,
    /// A subject, or for a kind aimed at a point, where the subject stands.
    On(Subject),
    /// A point or a destination.
    Point(Point),
    /// A move of one stride toward a subject.
    Toward(Subject),
    /// A move of one stride away from a subject.
    Away(Subject),
    /// A point or a destination that is relative to the fight.
    Place(Place),
}

impl Aim {
    /// The one agent that it is aimed at or by, who is the SAP's candidate.
    #[inline]
    pub(crate) fn subject(self) -> Option<Subject> {
        match self {
            Self::On(subject) | Self::Toward(subject) | Self::Away(subject) => Some(subject),
            Self::Place(place) => place.subject(),
            Self::None | Self::Point(_) => None,
        }
    }

    /// Everyone whom it names.
    pub(crate) fn subjects(self) -> impl Iterator<Item = Subject> {
        let other = if let Self::Place(place) = self { place.other_subject() } else { None };
        self.subject().into_iter().chain(other)
    }

    /// The aim with its fixed agent replaced, unless that has no replacement.
    pub(super) fn remap(self, replace: Remap<'_>) -> Option<Self> {
        Some(match self {
            Self::None | Self::Point(_) => self,
            Self::On(subject) => Self::On(subject.remap(replace)?),
            Self::Toward(subject) => Self::Toward(subject.remap(replace)?),
            Self::Away(subject) => Self::Away(subject.remap(replace)?),
            Self::Place(place) => Self::Place(place.remap(replace)?),
        })
    }

    /// Refuses an aim that does not suit the action kind.
    fn check(self, kind: &ActionKind, owner: Owner, roster: &Roster) -> Result<()> {
        let name = &kind.name;
        match (kind.targeting, self) {
            (Targeting::Agent { among, .. }, Self::On(subject)) => {
                if let (Owner::Agent(me), Subject::Agent(_) | Subject::Me) = (owner, subject) {
                    let target = if let Subject::Agent(target) = subject { target } else { me };
                    let may_turn = me != target && roster.schema().side_feature().is_some();
                    let fits = may_turn || roster.0.is_among(me, target, among);
                    let [me, target] = [me, target].map(|agent| roster.agent_name(agent));
                    ensure!(fits, Invalid, "'{me}' cannot aim '{name}' at '{target}'");
                }
                Ok(())
            }
            (Targeting::Point { .. } | Targeting::Move { .. }, Self::Point(point)) => {
                roster.schema().check_point(point)
            }
            (Targeting::Point { .. } | Targeting::Move { .. }, Self::Place(place)) => place.check(roster),
            (Targeting::None, Self::None)
            | (Targeting::Point { .. }, Self::On(_))
            | (Targeting::Move { .. }, Self::Toward(_) | Self::Away(_)) => Ok(()),
            (Targeting::None, _) => Err(error!(Invalid, "'{name}' is aimed at nothing")),
            (Targeting::Agent { .. }, _) => Err(error!(Invalid, "'{name}' is aimed at an agent")),
            (Targeting::Point { .. }, _) => Err(error!(Invalid, "'{name}' is aimed at a point or an agent")),
            (Targeting::Move { .. }, _) => {
                Err(error!(Invalid, "'{name}' goes to a point, or toward or away from an agent"))
            }
        }
    }

    pub(super) fn words(self, kind: &ActionKind, roster: &Roster) -> String {
        let name = &kind.name;
        let preposition = if matches!(kind.targeting, Targeting::Move { .. }) { "to" } else { "at" };
        match self {
            Self::None => name.clone(),
            Self::On(subject) => format!("{name} on {}", subject.words(roster)),
            Self::Toward(subject) => format!("{name} toward {}", subject.words(roster)),
            Self::Away(subject) => format!("{name} away from {}", subject.words(roster)),
            Self::Point(point) => format!("{name} {preposition} {}", roster.point_words(point)),
            Self::Place(place) => format!("{name} {preposition} {}", place.words(roster)),
        }
    }

    /// What follows the kind's name in a strategy's hash. Users store hashes, so a key never changes.
    pub(super) fn key(self, targeting: Targeting, roster: &Roster) -> String {
        match self {
            Self::None => String::new(),
            Self::On(subject) => [" on ", &subject.key(roster)].concat(),
            Self::Toward(subject) => [" toward ", &subject.key(roster)].concat(),
            Self::Away(subject) => [" away from ", &subject.key(roster)].concat(),
            Self::Point(point) => {
                let tag = if matches!(targeting, Targeting::Move { .. }) { " to " } else { " at " };
                [tag, &point_key(point, roster)].concat()
            }
            Self::Place(place) => place.key(roster),
        }
    }
}

/// What a SAP does. The library resolves it to an [`Order`](crate::Order) when the SAP fires.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Action {
    /// The action kind, or `None` to give no order.
    pub kind: Option<ActionId>,
    /// What it is aimed at.
    pub aim: Aim,
}

impl Action {
    /// Gives no order: the agent keeps going, or stays idle.
    pub const WAIT: Self = Self { kind: None, aim: Aim::None };

    /// An action of any aim.
    pub const fn new(kind: ActionId, aim: Aim) -> Self {
        Self { kind: Some(kind), aim }
    }

    /// An action aimed at a subject.
    pub fn on(kind: ActionId, subject: impl Into<Subject>) -> Self {
        Self::new(kind, Aim::On(subject.into()))
    }

    /// An action aimed at a point, or a move to it.
    pub fn at(kind: ActionId, point: impl Into<Value>) -> Self {
        Self::new(kind, Aim::Point(point.into().point()))
    }

    /// A move to a place that is relative to the fight, or an action aimed at one.
    pub const fn to(kind: ActionId, place: Place) -> Self {
        Self::new(kind, Aim::Place(place))
    }

    /// Refuses an action whose target can never be of the group that its kind is for.
    pub(crate) fn check_side(self, roster: &Roster) -> Result<()> {
        let (Some(kind), Aim::On(subject)) = (self.kind, self.aim) else { return Ok(()) };
        let ActionKind { name, targeting: Targeting::Agent { among, .. } } = roster.schema().action(kind)? else {
            return Ok(());
        };
        let fits = match subject {
            Subject::Me => *among == Among::Team,
            Subject::Select(selector) => {
                let is_in_both =
                    |side| [*among, selector.among].iter().all(|&group| Side::Party.counts_among(side, group));
                among.is_fallen() == selector.among.is_fallen()
                    && [Side::Party, Side::Enemy, Side::Neutral].into_iter().any(is_in_both)
            }
            Subject::Agent(target) if roster.schema().side_feature().is_none() => {
                let mut followers = roster.controlled_by(Controller::Strategy).peekable();
                followers.peek().is_none() || followers.any(|me| roster.0.is_among(me, target, *among))
            }
            _ => true,
        };
        let group = Selector::any(*among).group_words(roster, true);
        ensure!(fits, Invalid, "'{name}' is for {group}, so it can never be aimed at {}", subject.words(roster));
        Ok(())
    }

    /// Refuses an action that its owner, of this class, could not take.
    pub(super) fn check(self, owner: Owner, class: ClassId, roster: &Roster) -> Result<()> {
        let schema = roster.schema();
        self.aim.subjects().try_for_each(|subject| subject.check(schema, roster.slots()))?;
        let is_circular = self.aim.subject().is_some_and(Subject::needs_candidate);
        ensure!(!is_circular, Invalid, "an aim cannot be chosen by the candidate, who is whoever it picks");
        let Some(id) = self.kind else {
            ensure!(self.aim == Aim::None, Invalid, "waiting is aimed at nothing");
            return Ok(());
        };
        let kind = schema.action(id)?;
        let owner_name = match owner {
            Owner::Agent(agent) => roster.agent_name(agent),
            Owner::Class(class) => roster.class_name(class),
        };
        ensure!(schema.bit(class, id).is_some(), Invalid, "'{owner_name}' has no action kind '{}'", kind.name);
        self.aim.check(kind, owner, roster)
    }
}

impl Perception<'_> {
    /// The order that carries out `action` to the letter: `None` if it is illegal now, `Some(None)` for waiting.
    #[inline]
    pub fn order(&self, action: &Action) -> Option<Option<Order>> {
        self.order_of(action, false)
    }

    /// As [`order`](Self::order). If it `adapts`, a selector chooses among the legal targets, and
    /// fleeing slides along the bounds.
    pub fn order_of(&self, action: &Action, adapts: bool) -> Option<Option<Order>> {
        let Some(kind) = action.kind else { return Some(None) };
        if !self.is_legal(kind) {
            return None;
        }
        let aim = &action.aim;
        let targeting = self.targeting(kind);
        let target = match (targeting, aim) {
            (Targeting::None, _) | (_, Aim::None | Aim::Point(_)) => {
                return self.aim(kind, aim, None, adapts).map(Some);
            }
            (Targeting::Agent { range, .. } | Targeting::Point { range }, Aim::On(Subject::Select(selector)))
                if adapts =>
            {
                let is_legal = |target| self.may_be_target(targeting, aim, target) && self.can_aim_at(target, range);
                Some(self.select(&selector.in_range(range), is_legal)?)
            }
            _ => match aim.subject() {
                Some(subject) => {
                    Some(self.resolve(subject).filter(|&target| self.may_be_target(targeting, aim, target))?)
                }
                None => None,
            },
        };
        // Saved strategies count on the next SAP firing when there is no way that leads away.
        if matches!(aim, Aim::Away(_)) && self.position(target?) == self.position(self.me) {
            return None;
        }
        self.aim(kind, aim, target, adapts).map(Some)
    }

    /// Whether the agent's class has this action kind, and the host allows it now.
    #[inline]
    pub fn is_legal(&self, kind: ActionId) -> bool {
        let bit = self.roster.schema.bit(self.roster.slots[self.me.index()].class, kind);
        bit.is_some_and(|bit| self.state.agents[self.me.index()].legal >> bit & 1 == 1)
    }

    #[inline]
    pub(super) fn targeting(&self, kind: ActionId) -> Targeting {
        self.roster.schema.actions()[kind.index()].targeting
    }

    /// Whether an agent is of the side that the action is for, and alive or dead as it must be.
    #[inline]
    pub(super) fn may_be_target(&self, targeting: Targeting, aim: &Aim, target: AgentId) -> bool {
        match (targeting, aim.subject()) {
            (Targeting::Agent { among, .. }, _) => self.has_status_of(target, among) && self.is_among(target, among),
            (_, Some(Subject::Select(selector))) => self.has_status_of(target, selector.among),
            _ => self.state.status(target).is_active(),
        }
    }

    /// The order for an aim whose subject is `target`, if it is in range.
    #[inline]
    pub(super) fn aim(&self, kind: ActionId, aim: &Aim, target: Option<AgentId>, adapts: bool) -> Option<Order> {
        let order = Order::new(kind);
        let at_point = |point, range: f32| {
            (Value::squared_distance(self.position(self.me)?, point) <= range * range).then(|| order.at(point))
        };
        match (self.targeting(kind), aim) {
            (Targeting::None, _) => Some(order),
            (Targeting::Agent { range, .. }, Aim::On(_)) => {
                self.can_aim_at(target?, range).then_some(order.on(target?))
            }
            (Targeting::Point { range }, Aim::On(_)) => {
                self.can_aim_at(target?, range).then_some(order.on(target?).at(self.position(target?)?))
            }
            (Targeting::Point { range }, Aim::Point(point)) => at_point(*point, range),
            (Targeting::Point { range }, Aim::Place(place)) => at_point(place.locate(self, target)?, range),
            (Targeting::Move { .. }, Aim::Point(point)) => Some(order.at(*point)),
            (Targeting::Move { stride }, Aim::Toward(_)) => self.stride(order, target?, stride),
            (Targeting::Move { stride }, Aim::Away(_)) if adapts => {
                let threat = target.filter(|&threat| threat != self.me)?;
                let point = Ground::of(self.roster)?.flee(self.position(self.me)?, self.position(threat)?, stride);
                Some(order.on(threat).at(point))
            }
            (Targeting::Move { stride }, Aim::Away(_)) => self.stride(order, target?, -stride),
            (Targeting::Move { stride }, Aim::Place(place)) => {
                let point = place.locate(self, target)?;
                let left = Ground::of(self.roster)?.distance(self.position(self.me)?, point);
                (left > ARRIVAL * stride || matches!(place, Place::OutOf(..))).then(|| order.at(point))
            }
            _ => None,
        }
    }

    /// A move toward what an action is aimed at.
    pub(super) fn approach(&self, aim: &Aim, target: Option<AgentId>) -> Option<Order> {
        let class = self.roster.slots[self.me.index()].class;
        let kind = self.roster.schema.first_move(class).filter(|&kind| self.is_legal(kind))?;
        match *aim {
            Aim::On(subject) => self.aim(kind, &Aim::Toward(subject), target, true),
            _ => self.aim(kind, aim, target, true),
        }
    }

    /// A move of `length` toward `other` but not past it, or away along the ground if `length` is negative.
    fn stride(&self, order: Order, other: AgentId, length: f32) -> Option<Order> {
        let ground = Ground::of(self.roster)?;
        let here = self.position(self.me)?;
        let there = self.position(other)?;
        let there = if length < 0.0 { ground.level_with(there, here) } else { there };
        let distance = Value::squared_distance(here, there).sqrt();
        if distance < length.abs() * 1e-6 || distance == 0.0 {
            return None;
        }
        let fraction = (length / distance).min(1.0);
        let point = ground.clamp(std::array::from_fn(|axis| here[axis] + (there[axis] - here[axis]) * fraction));
        Some(order.on(other).at(point))
    }
}
