//! The first reading of the view: which kinds a group uses, from how far, how often, and at what points.

use super::Study;
use super::ways::{aimed, anchors, find_ways};
use crate::opponent::default::aiming::Anchor;
use crate::opponent::default::clue::target_clues;
use crate::opponent::default::context::{Context, distance};
use crate::opponent::default::fit::{Aimed, Sample};
use crate::opponent::default::group::{Group, Kind};
use crate::opponent::default::signal::signals;
use crate::opponent::default::slices::Meter;
use crate::opponent::reader::Moment;
use crate::portable::sort_short;
use crate::view::Sighting;
use crate::world::{ActionId, AgentId, Among, Order, Point, Roster, Status, Targeting, Value};

const AIMED_EXAMPLES: usize = 256;
const MOST_ENTRANCES: usize = 256;

/// The steps of movement that it takes to tell a speed.
const LEAST_STEPS: f64 = 16.0;

struct KindSurvey {
    uses: usize,
    latest: Option<Sighting>,
    /// The uses that were on an enemy, beyond the declared range, on a blocked target, or the same as the last order.
    hostile: usize,
    out_of_range: usize,
    blocked: usize,
    repeats: usize,
    /// The decisions at which it was the last order, and no other was given.
    left_standing: usize,
    /// In steps: between two uses, and the longest from a use to a decision against another.
    shortest_gap: Option<f32>,
    longest_refusal: f32,
    aimed: Sample<Aimed>,
}

#[derive(Default)]
struct Mean {
    sum: f64,
    count: f64,
}

impl Mean {
    fn add(&mut self, value: f32) {
        self.sum += f64::from(value);
        self.count += 1.0;
    }

    fn get(&self) -> Option<f32> {
        (self.sum > 1e-9 * self.count).then(|| (self.sum / self.count) as f32)
    }
}

pub(super) struct Survey {
    /// By the kind's place in the class.
    kinds: Vec<KindSurvey>,
    anchors: Vec<Anchor>,
    distance_to_enemies: Mean,
    speed: Mean,
    entrances: Vec<(AgentId, Point)>,
}

impl Survey {
    pub fn new(roster: &Roster, group: &Group) -> Self {
        let blank = |_| KindSurvey {
            uses: 0,
            latest: None,
            hostile: 0,
            out_of_range: 0,
            blocked: 0,
            repeats: 0,
            left_standing: 0,
            shortest_gap: None,
            longest_refusal: 0.0,
            aimed: Sample::new(AIMED_EXAMPLES),
        };
        Self {
            kinds: roster.schema().classes()[group.class.index()].actions.iter().map(blank).collect(),
            anchors: anchors(roster),
            distance_to_enemies: Mean::default(),
            speed: Mean::default(),
            entrances: Vec::new(),
        }
    }

    pub fn observe(&mut self, moment: &Moment, context: &Context<'_>) {
        let own = context.own();
        if own.velocity != [0.0; 3] {
            self.speed.add(Value::dot(own.velocity, own.velocity).sqrt());
        }
        let has_come_into_sight =
            own.position.is_some() && own.moved == context.tracker.now && own.velocity == [0.0; 3];
        if has_come_into_sight
            && own.appeared < context.tracker.now
            && context.is_own_encounter
            && self.entrances.len() < MOST_ENTRANCES
        {
            self.entrances.extend(own.position.map(|position| (context.me, position)));
        }
        let Some(order) = moment.response(context.me).filter(|_| moment.state.status(context.me) == Status::Ready)
        else {
            return;
        };
        context
            .enemies()
            .take(8)
            .filter_map(|enemy| context.distance_to(enemy))
            .for_each(|gap| self.distance_to_enemies.add(gap));
        let schema = moment.trace.roster().schema();
        let actions = &schema.classes()[context.class(context.me).index()].actions;
        for (bit, (kind, &action)) in self.kinds.iter_mut().zip(actions).enumerate() {
            let since = context.steps_since(context.tracker.own_uses(context.me, bit as u8).last);
            match order {
                Some(order) if order.action == action => {
                    kind.shortest_gap = least(kind.shortest_gap, since);
                    kind.latest = Some(moment.sighting(context.me));
                    kind.add_use(context, order, schema.actions()[action.index()].targeting, &self.anchors);
                }
                _ if moment.state.agents[context.me.index()].legal >> bit & 1 == 1 => {
                    kind.longest_refusal = kind.longest_refusal.max(since.unwrap_or(0.0));
                    kind.left_standing +=
                        usize::from(order.is_none() && own.order.is_some_and(|last| last.action == action));
                }
                _ => {}
            }
        }
    }

    /// Fills in all of a group but its theories.
    pub async fn describe(self, study: &Study, group: &mut Group, meter: &mut Meter) {
        let Study { roster, options, .. } = study;
        let actions = &roster.schema().classes()[group.class.index()].actions;
        let targeting = |bit: usize| roster.schema().actions()[actions[bit].index()].targeting;
        group.scale = self.distance_to_enemies.get().unwrap_or(1.0);
        let mut used: Vec<_> = self.kinds.into_iter().enumerate().filter(|(_, kind)| kind.uses > 0).collect();
        sort_short(&mut used, |(_, kind)| (kind.uses, std::cmp::Reverse(kind.latest)));
        let is_attack = |(bit, kind): &&(usize, KindSurvey)| {
            matches!(targeting(*bit), Targeting::Agent { .. }) && 2 * kind.hostile > kind.uses
        };
        let usual_attack = used.iter().rfind(is_attack).map(|(bit, _)| *bit);
        let mut aimed = Vec::new();
        for (bit, survey) in used {
            let mut kind = survey.kind(actions[bit], bit as u8, targeting(bit), usual_attack == Some(bit));
            if !options.context {
                kind.cooldown = 0.0;
            }
            group.kinds.push(kind);
            aimed.push(survey.aimed.into_items().collect());
        }
        find_ways(group, aimed, &self.anchors, meter).await;
        group.signals = signals(roster, group, options.context);
        group.focus_clues = target_clues(roster, group, None, options.learned_targets);
        for index in 0..group.kinds.len() {
            let kind = &group.kinds[index];
            if kind.targeting != Targeting::None && !kind.follows_focus() {
                group.kinds[index].victim_clues = target_clues(roster, group, Some(kind), options.learned_targets);
            }
        }
        let is_measured = self.speed.count >= LEAST_STEPS && self.distance_to_enemies.get().is_some();
        group.out_of_sight.speed = self.speed.get().filter(|_| is_measured).unwrap_or(group.scale);
        group.out_of_sight.entrances = self.entrances;
        group.anchors = self.anchors;
    }
}

fn least(so_far: Option<f32>, next: Option<f32>) -> Option<f32> {
    so_far.into_iter().chain(next).reduce(f32::min)
}

impl KindSurvey {
    fn add_use(&mut self, context: &Context<'_>, order: Order, targeting: Targeting, anchors: &[Anchor]) {
        self.uses += 1;
        self.repeats += usize::from(context.own().order == Some(order));
        self.hostile +=
            usize::from(order.target.is_some_and(|target| context.perception.is_among(target, Among::Enemies)));
        self.blocked += usize::from(order.target.is_some_and(|target| context.is_blocked(target)));
        let here = context.own().position;
        let (gap, range) = match targeting {
            Targeting::Agent { range, .. } => (order.target.and_then(|target| context.distance_to(target)), range),
            Targeting::Point { range } => (here.map(|here| distance(here, order.point)), range),
            _ => (None, 0.0),
        };
        self.out_of_range += usize::from(gap.is_some_and(|gap| gap > 1.02 * range));
        if let (Targeting::Point { .. } | Targeting::Move { .. }, Some(here)) = (targeting, here) {
            self.aimed.offer(|| aimed(context, here, order, anchors));
        }
    }

    fn kind(&self, action: ActionId, bit: u8, targeting: Targeting, is_usual_attack: bool) -> Kind {
        let is_common = |count: usize| 20 * count > self.uses;
        let range = match targeting {
            Targeting::Agent { range, .. } | Targeting::Point { range } if !is_common(self.out_of_range) => range,
            _ => f32::INFINITY,
        };
        let is_standing = is_usual_attack && 6 * self.repeats < self.uses && self.left_standing >= self.uses;
        // A kind that was never used twice waits for as long as it was seen to.
        let gap = self.shortest_gap.unwrap_or(self.longest_refusal);
        let is_move = matches!(targeting, Targeting::Move { .. });
        Kind {
            action,
            bit,
            targeting,
            uses: self.uses,
            range,
            needs_sight: !is_common(self.blocked),
            is_usual_attack,
            is_standing,
            cooldown: if is_standing || is_move { 0.0 } else { gap },
            turn: None,
            ways: Vec::new(),
            victim_clues: Vec::new(),
        }
    }
}
