//! The second reading of the view: each decision as an example for the trees, and each pick for the weights.

use std::collections::{BTreeMap, BTreeSet};

use super::label::Label;
use crate::opponent::default::clue::{Clue, TargetChoice, TargetClue};
use crate::opponent::default::context::Context;
use crate::opponent::default::fit::{Choice, Sample};
use crate::opponent::default::group::{Candidates, Group, Kind, MOST_WAYS, Turn, foes};
use crate::opponent::default::novelty::{SeenRanges, is_out_of_reach};
use crate::opponent::default::places::{PLACE_CLUES, PlaceChoice, Places, Trip};
use crate::opponent::default::signal::Signal;
use crate::opponent::default::tracker::Intent;
use crate::opponent::explain::explain;
use crate::opponent::observed::{Conflicts, Observation};
use crate::opponent::reader::Moment;
use crate::opponent::{Conflict, ModelOptions};
use crate::portable::Fnv;
use crate::view::{Sighting, View};
use crate::world::{ActionId, AgentId, Among, Order, Status};

/// The most that are kept of the decisions with one outcome, of those with none, and of one sort of pick.
const DECISIONS: usize = 256;
const IDLE_DECISIONS: usize = 1024;
const PICKS: usize = 192;
const PAUSES: usize = 32;

/// As a share of the group's scale: the longest step that counts as walking.
const MOST_SPEED: f32 = 0.3;

/// The abilities that it takes to make a rotation, and the times that one must have been seen in its turn.
const ROTATION: usize = 3;
const TURNS: usize = 5;

/// The most situations that are remembered in the search for two alike.
const SITUATIONS: usize = 1 << 14;

pub(super) struct Decision {
    pub sighting: Sighting,
    pub signals: Vec<f32>,
    /// A bit for each of the group's kinds that was open, and for each that was cooling down.
    pub open: u64,
    pub cooling: u64,
    pub kind: Option<usize>,
    pub way: Option<usize>,
    pub last_ability: Option<ActionId>,
}

impl Decision {
    /// Whether a kind was used, if it came to that: it was open, and none of the `earlier` kinds was used.
    pub fn outcome(&self, kind: usize, earlier: u64) -> Option<bool> {
        match self.kind {
            Some(used) if used == kind => Some(true),
            Some(used) if earlier >> used & 1 == 1 => None,
            _ => (self.open >> kind & 1 == 1).then_some(false),
        }
    }

    /// The same as [`Kind::is_cooling`] was then.
    pub fn is_cooling(&self, kind: usize, of: &Kind) -> bool {
        self.cooling >> kind & 1 == 1 || of.turn.is_some_and(|turn| !turn.comes_after(self.last_ability))
    }
}

pub(super) type Picks = Sample<(Sighting, Choice)>;

pub(super) struct Examples {
    /// By outcome, so that rare ones are all kept; a change of behaviour is rare too. The last holds no order.
    pub decisions: Vec<[Sample<Decision>; 2]>,
    /// Keeping the focus, and changing it.
    pub focus: [Picks; 2],
    /// By kind.
    pub victims: Vec<Picks>,
    pub places: Picks,
    trips: Places,
    /// By kind.
    pauses: Vec<Vec<u32>>,
    seen: SeenRanges,
    terms: Vec<f32>,
}

impl Examples {
    pub fn new(group: &Group) -> Self {
        let pair = |capacity| [Sample::new(capacity), Sample::new(capacity)];
        let mut decisions: Vec<_> = (0..group.kinds.len() * MOST_WAYS).map(|_| pair(DECISIONS)).collect();
        decisions.push(pair(IDLE_DECISIONS));
        Self {
            decisions,
            focus: [Sample::new(PICKS), Sample::new(PICKS)],
            victims: group.kinds.iter().map(|_| Sample::new(PICKS)).collect(),
            places: Sample::new(PICKS),
            trips: group.places.clone(),
            pauses: vec![Vec::new(); group.kinds.len()],
            seen: SeenRanges::default(),
            terms: vec![0.0; group.encoder.as_ref().map_or(0, |encoder| encoder.axes())],
        }
    }

    /// Returns what the agent meant by its order.
    pub fn observe(
        &mut self,
        group: &Group,
        moment: &Moment,
        context: &Context<'_>,
        options: ModelOptions,
        duplicates: &mut Duplicates,
    ) -> Option<Intent> {
        let order = match moment.state.status(context.me) {
            Status::Ready => moment.response(context.me)?,
            Status::Busy if !options.decision_points => moment.history.agents[context.me.index()].doing,
            _ => return None,
        };
        duplicates.observe(moment, context, order);
        let sighting = moment.sighting(context.me);
        let own = context.own();
        let label = Label::of(group, context, order);
        let kept_focus = own.intent.focus.filter(|&focus| context.is_active(focus));
        let focus = label.focus.or(kept_focus).or_else(|| context.nearest(Among::Enemies));
        self.seen.add(context, is_out_of_reach(group, context, focus), order.is_none());

        let intent = label.intent(group, context);
        let outcome = label.kind.and(intent.behaviour).map_or(self.decisions.len() - 1, usize::from);
        self.decisions[outcome][usize::from(intent.behaviour != own.intent.behaviour)].offer(|| {
            group.read_terms(context, focus, &mut self.terms);
            let kinds = group.kinds.iter().enumerate();
            Decision {
                sighting,
                signals: group.signals.iter().map(|signal| signal.read(group, context, focus, &self.terms)).collect(),
                open: kinds.clone().map(|(index, kind)| u64::from(group.is_open(kind, context, focus)) << index).sum(),
                cooling: kinds.map(|(index, kind)| u64::from(kind.is_cooling(context, 1.0)) << index).sum(),
                kind: label.kind,
                way: label.way,
                last_ability: own.ability,
            }
        });

        let pick = |picks: &mut Picks, clues: &[Clue<TargetClue>], bit, candidates: Candidates, chosen: AgentId| {
            if let Some(chosen) = candidates.iter().position(|&agent| agent == chosen).filter(|_| candidates.len() > 1)
            {
                let choice = TargetChoice { context, group, bit, candidates: &candidates };
                picks.offer(|| {
                    (
                        sighting,
                        Choice::new(clues, candidates.len(), chosen, |clue, values| choice.add(clue, 1.0, values)),
                    )
                });
            }
        };
        if let Some(chosen) = label.focus {
            let picks = &mut self.focus[usize::from(kept_focus != Some(chosen))];
            pick(picks, &group.focus_clues, None, foes(context), chosen);
        }
        if let Some((index, victim)) = label.kind.zip(label.victim) {
            let kind = &group.kinds[index];
            pick(&mut self.victims[index], &kind.victim_clues, Some(kind.bit), kind.victims(context), victim);
        }
        if let Some((index, trip)) = label.kind.zip(trip(group, context, &label)) {
            self.trips.count(trip);
            if trip.from != Some(trip.to) && self.pauses[index].len() < PAUSES {
                self.pauses[index].push(context.tracker.now - own.moved);
            }
        }
        Some(intent)
    }

    /// Gives the group what it keeps of this reading.
    pub fn hand_over(&mut self, group: &mut Group) {
        group.places = std::mem::take(&mut self.trips);
        group.seen = std::mem::take(&mut self.seen);
        if group.kinds.iter().filter(|kind| kind.is_ability()).count() >= ROTATION
            && group.signals.contains(&Signal::LastAbility)
        {
            for (index, kind) in group.kinds.iter_mut().enumerate().filter(|(_, kind)| kind.is_ability()) {
                kind.turn = self.turn(index);
            }
        }
        let moves = (0..group.kinds.len()).filter(|&index| group.kinds[index].is_move());
        // An agent that leaps about cannot be followed in the mind's eye.
        let moves = moves.filter(|_| group.out_of_sight.speed < MOST_SPEED * group.scale);
        group.out_of_sight.walk =
            moves.max_by_key(|&index| self.pauses[index].iter().filter(|&&pause| pause > 0).count());
        group.out_of_sight.pauses = group.out_of_sight.walk.map(|walk| self.pauses[walk].clone()).unwrap_or_default();
    }

    /// Whether a kind always came after one and the same other ability.
    fn turn(&self, kind: usize) -> Option<Turn> {
        let uses = self.decisions[kind * MOST_WAYS..][..MOST_WAYS].iter().flatten().flat_map(Sample::items);
        let mut before = uses.clone().filter_map(|decision| decision.last_ability);
        let follows = before.next()?;
        let is_regular = before.clone().count() + 1 >= TURNS && before.all(|other| other == follows);
        is_regular.then(|| Turn { follows, opens: uses.clone().any(|decision| decision.last_ability.is_none()) })
    }

    pub fn observe_trip(&mut self, group: &Group, moment: &Moment, context: &Context<'_>) -> Option<Intent> {
        let order = moment.response(context.me).filter(|_| moment.state.status(context.me) == Status::Ready)?;
        let label = Label::of(group, context, order);
        let places = &group.places;
        if let Some(trip) = trip(group, context, &label).filter(|_| places.points.len() > 1) {
            let own = context.own();
            let choice = PlaceChoice {
                context,
                places,
                scale: group.scale,
                bit: trip.bit,
                here: own.position,
                intent: own.intent,
                left_out: Some(trip),
            };
            let add = |clue: &Clue<_>, values: &mut [f32]| choice.add(clue.clue, 1.0, values);
            self.places.offer(|| {
                (moment.sighting(context.me), Choice::new(&PLACE_CLUES, places.points.len(), trip.to.into(), add))
            });
        }
        Some(label.intent(group, context))
    }
}

fn trip(group: &Group, context: &Context<'_>, label: &Label) -> Option<Trip> {
    let own = context.own();
    Some(Trip {
        agent: context.me,
        bit: group.kinds[label.kind?].bit,
        from: group.places.start(own.position, own.intent),
        to: label.place?,
    })
}

/// Finds the decisions that were made in the very same frame at the same step of two fights. If they differ, both
/// count as throws of the dice, unless the player has chosen between them.
pub(super) struct Duplicates {
    first_seen: BTreeMap<u64, Observation>,
    conflicts: Conflicts,
    overruled: BTreeSet<Sighting>,
}

impl Duplicates {
    pub fn new(view: &View) -> Self {
        let conflicts = Conflicts::new(&view.preferred);
        Self { first_seen: BTreeMap::new(), conflicts, overruled: BTreeSet::new() }
    }

    fn observe(&mut self, moment: &Moment, context: &Context<'_>, order: Option<Order>) {
        let key = Fnv(moment.frame_hash).word(moment.step as u32).word(context.me.index() as u32).0;
        let new =
            Observation { sighting: moment.sighting(context.me), action: explain(&context.perception, order, true) };
        if let Some(old) = self.first_seen.get_mut(&key) {
            let kept = self.conflicts.settle(*old, new);
            if old.action != new.action && self.conflicts.is_preferred(kept.sighting) {
                self.overruled.insert(if kept.sighting == new.sighting { old.sighting } else { new.sighting });
            }
            *old = kept;
        } else if self.first_seen.len() < SITUATIONS {
            self.first_seen.insert(key, new);
        }
    }

    pub fn counts(&self, sighting: Sighting) -> bool {
        !self.overruled.contains(&sighting)
    }

    pub fn into_conflicts(self) -> Vec<Conflict> {
        self.conflicts.found
    }
}
