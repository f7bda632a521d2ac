//! Works out a group's ways of aiming: which points were fixed places, and which were relative to the fight.

use crate::opponent::default::aiming::{Anchor, Form, Formula, Located};
use crate::opponent::default::clue::MOST_CANDIDATES;
use crate::opponent::default::context::{Context, distance};
use crate::opponent::default::fit::{Aimed, FormulaSearch, log_chance};
use crate::opponent::default::group::{Group, Kind, MOST_KINDS, Way};
use crate::opponent::default::signal::classes_on;
use crate::opponent::default::slices::Meter;
use crate::portable::{ln, sort_short};
use crate::world::{AgentId, Among, Order, Point, Roster, Side, Targeting, Value};

/// As a share of the group's scale: points nearer than this are not told apart.
const PRECISION: f32 = 0.035;

/// A formula that misses by this share of the scale does not explain a move, nor do places with fewer visits each.
const LOOSE: f32 = 0.12;
const VISITS: usize = 4;

/// A way of aiming with fewer uses than this is rare, and a formula that misses by this share of the scale is rough.
const RARE: usize = 24;
const ROUGH: f32 = 0.05;

pub(super) fn anchors(roster: &Roster) -> Vec<Anchor> {
    use Anchor::*;
    let mut anchors: Vec<_> = classes_on(roster, Side::Neutral)
        .take(3)
        .flat_map(|class| [Newest(class), Nearest(class), PathOf(class)])
        .collect();
    anchors.extend([NearestEnemy, EnemyCentre, NearestAlly, TeamCentre, LastSighting, Home, Me]);
    if classes_on(roster, Side::Party).count() > 1 {
        anchors.extend(classes_on(roster, Side::Party).take(4).map(NearestEnemyOf));
    }
    anchors
}

/// An order's point, with all that it could be relative to.
pub(super) fn aimed(context: &Context<'_>, here: Point, order: Order, anchors: &[Anchor]) -> Aimed {
    let is_enemy = |&agent: &AgentId| context.is_active(agent) && context.perception.is_among(agent, Among::Enemies);
    let least_by = |key: &dyn Fn(Point) -> f32| {
        let keys = context.enemies().filter_map(|enemy| Some((enemy, key(context.track(enemy).position?))));
        keys.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(enemy, _)| enemy)
    };
    let way = Value::offset(here, order.point);
    let unlikely = -0.5 - ln(context.count(Among::Enemies).max(1) as f32);
    let last_target = context.own().intent.focus;
    let guesses = match order.target {
        Some(named) => [(Some(named), 0.0), (None, 0.0), (None, 0.0), (None, 0.0)],
        None => [
            (last_target, -0.3),
            (context.nearest(Among::Enemies), -0.6),
            (least_by(&|there| distance(there, order.point)), unlikely),
            (
                least_by(&|there| -Value::dot(way, Value::offset(here, there)) / distance(here, there).max(1e-6)),
                unlikely,
            ),
        ],
    };
    let mut aimed = Aimed {
        agent: context.me,
        here,
        point: order.point,
        named: order.target,
        targets: Default::default(),
        anchors: anchors.iter().map(|anchor| anchor.locate(context, None)).collect(),
    };
    for (guess, log_prior) in guesses {
        let target = guess.filter(is_enemy).filter(|_| aimed.targets.iter().all(|(known, _)| known.agent != guess));
        aimed.targets.extend(target.and_then(|target| Some((Located::of(context, target)?, log_prior))));
    }
    aimed
}

fn search<'a>(group: &Group, kind: &Kind, anchors: &'a [Anchor]) -> FormulaSearch<'a> {
    // Where an action is aimed matters more exactly than where a walk ends.
    let precision = PRECISION * group.scale * if kind.is_move() { 1.0 } else { 0.3 };
    let stride = if let Targeting::Move { stride } = kind.targeting { Some(stride) } else { None };
    FormulaSearch { anchors, stride, precision }
}

/// The log of the chance of a point that nothing explains, and of one that is a place gone to before.
fn log_chance_anywhere(group: &Group) -> f32 {
    log_chance(group.scale * group.scale, group.scale * group.scale)
}

fn log_chance_of_place(precision: f32, places: usize) -> f32 {
    log_chance(0.0, precision * precision) - 1.0 - ln(places.max(1) as f32)
}

/// Which of a kind's ways an order took.
pub(super) struct WayTaken {
    pub way: usize,
    /// The enemy that it was relative to.
    pub target: Option<AgentId>,
    pub log_chance: f32,
}

pub(super) fn way_taken(group: &Group, kind: &Kind, example: &Aimed) -> Option<WayTaken> {
    let search = search(group, kind, &group.anchors);
    let account = |way: &Way| match way {
        Way::Formula(formula) => {
            let account = search.account(formula, example)?;
            Some((account.log_chance, account.anchor.agent.filter(|_| formula.anchor == Anchor::Target)))
        }
        Way::KnownPlace => {
            let place = usize::from(group.places.find(example.point)?);
            let is_revisited = place < group.places.revisited;
            Some((
                if is_revisited {
                    log_chance_of_place(search.precision, group.places.revisited)
                } else {
                    log_chance_anywhere(group)
                },
                None,
            ))
        }
    };
    let accounts = kind.ways.iter().enumerate().filter_map(|(number, way)| Some((number, account(way)?)));
    let (way, (log_chance, target)) = accounts.max_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
    Some(WayTaken { way, target, log_chance })
}

/// The distinct points among some, each with how often it came up, the commonest first.
fn cluster(points: impl Iterator<Item = Point>, tolerance: f32) -> Vec<(Point, usize)> {
    let mut clusters: Vec<(Point, usize)> = Vec::new();
    for point in points {
        match clusters.iter_mut().find(|cluster| distance(cluster.0, point) <= tolerance) {
            Some(cluster) => cluster.1 += 1,
            None => clusters.push((point, 1)),
        }
    }
    clusters
}

/// Fills in the group's places and each kind's ways. `aimed` is by kind.
pub(super) async fn find_ways(group: &mut Group, aimed: Vec<Vec<Aimed>>, anchors: &[Anchor], meter: &mut Meter) {
    group.places.tolerance = PRECISION * group.scale;
    group.anchors = anchors.to_vec();
    let tolerance = group.places.tolerance;
    let mut unexplained = Vec::new();
    for (index, examples) in aimed.iter().enumerate().filter(|(_, examples)| !examples.is_empty()) {
        let search = search(group, &group.kinds[index], anchors);
        // A point that is merely the same as in the agent's last order says nothing of being a fixed place.
        let is_fresh = |&(number, example): &(usize, &Aimed)| {
            let last = examples[..number].iter().rfind(|earlier| earlier.agent == example.agent);
            example.named.is_none()
                && last.is_none_or(|last| {
                    last.point != example.point || distance(last.here, example.here) > 0.3 * group.scale
                })
        };
        let mut revisited =
            cluster(examples.iter().enumerate().filter(is_fresh).map(|(_, example)| example.point), 0.05 * tolerance);
        revisited.retain(|cluster| cluster.1 > 1);
        let as_place = |example: &Aimed| match revisited
            .iter()
            .any(|cluster| distance(cluster.0, example.point) <= 0.05 * tolerance)
        {
            true => log_chance_of_place(search.precision, revisited.len()),
            false => log_chance_anywhere(group),
        };
        let before: Vec<f32> = examples.iter().map(as_place).collect();
        meter.pause().await;
        let mut explained = before.clone();
        let formulas = search.run(examples, &mut explained, meter).await;
        let left: Vec<_> = (0..examples.len()).filter(|&number| explained[number] == before[number]).collect();
        let ways = &mut group.kinds[index].ways;
        ways.extend(formulas.into_iter().map(Way::Formula));
        ways.extend((!left.is_empty()).then_some(Way::KnownPlace));
        unexplained.extend(left.into_iter().map(|number| examples[number].point));
    }
    let mut places = cluster(unexplained.into_iter().take(1024), tolerance);
    sort_short(&mut places, |place| std::cmp::Reverse(place.1));
    places.truncate(MOST_CANDIDATES);
    group.places.revisited = places.iter().filter(|place| place.1 > 1).count();
    group.places.points = places.into_iter().map(|place| place.0).collect();
    let mut reactions = Vec::new();
    for (index, examples) in aimed.iter().enumerate() {
        meter.pause().await;
        let kind = &group.kinds[index];
        let mut ways: Vec<_> = kind.ways.iter().map(|&way| (0, way)).collect();
        examples.iter().filter_map(|example| way_taken(group, kind, example)).for_each(|taken| ways[taken.way].0 += 1);
        ways.retain(|way| way.0 > 0);
        if kind.is_move() {
            let is_loose = |way: &Way| match way {
                Way::Formula(formula) => distance(formula.scatter, [0.0; 3]) > LOOSE * group.scale,
                // Many places that were each gone to a few times are no route.
                Way::KnownPlace => ways.iter().map(|way| way.0).sum::<usize>() < VISITS * group.places.points.len(),
            };
            let loose: usize = ways.iter().filter(|way| is_loose(&way.1)).map(|way| way.0).sum();
            group.unexplained_moves += loose * kind.uses / examples.len().max(1);
        }
        sort_short(&mut ways, |way| way.0);
        let seen = examples.len().max(1);
        let mut ways: Vec<_> = ways.into_iter().map(|(count, way)| (count * kind.uses / seen, way)).collect();
        let room = MOST_KINDS - group.kinds.len() - reactions.len();
        let kind = &mut group.kinds[index];
        for (uses, way) in take_reactions(&mut ways, kind.is_move(), group.scale, room) {
            kind.uses -= uses;
            reactions.push(Kind { uses, ways: vec![way], ..kind.clone() });
        }
        kind.ways = ways.into_iter().map(|way| way.1).collect();
    }
    group.kinds.splice(..0, reactions);
    sort_short(&mut group.kinds, |kind| kind.uses);
}

/// Takes out at most `room` of the ways that have an occasion of their own. `ways` has their uses, the rarest first.
fn take_reactions(ways: &mut Vec<(usize, Way)>, is_move: bool, scale: f32, room: usize) -> Vec<(usize, Way)> {
    let is_rough = |formula: &Formula| distance(formula.scatter, [0.0; 3]) > ROUGH * scale;
    // A rough formula is a poor account of some rule, of which a place or a lucky fit is likely another.
    let has_rough = is_move && ways.iter().any(|way| matches!(&way.1, Way::Formula(formula) if is_rough(formula)));
    let is_reaction = |&mut (uses, way): &mut (usize, Way)| {
        let goes_to_anchor =
            matches!(&way, Way::Formula(formula) if formula.form == Form::Approach && !is_rough(formula));
        uses < RARE && (goes_to_anchor || !has_rough)
    };
    let commonest = ways.len().saturating_sub(1);
    ways.extract_if(..commonest, is_reaction).take(room).collect()
}

/// A first guess at whom an order goes for, before the ways of aiming are known.
pub(super) fn likely_focus(context: &Context<'_>, order: Order) -> Option<AgentId> {
    let here = context.own().position;
    let is_gone_to = |enemy: &AgentId| {
        let there = context.track(*enemy).position;
        here.zip(there).is_some_and(|(here, there)| distance(order.point, there) < 0.5 * distance(here, there))
    };
    let miss = |enemy: AgentId| context.track(enemy).position.map_or(f32::MAX, |there| distance(order.point, there));
    let nearest_to_point = || context.enemies().min_by(|&a, &b| miss(a).total_cmp(&miss(b))).filter(is_gone_to);
    order.target.or_else(nearest_to_point).filter(|&agent| context.perception.is_among(agent, Among::Enemies))
}
