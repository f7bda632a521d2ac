//! Points and queries from fights against the four minions. No fight gives both.

use std::ops::Range;

use dungeon::players::{AllOut, Clumsy, Competent, Player};
use dungeon::{Action, Fight, MAX_UNITS, Order, Point, RealGame, Scenario, Side, UnitId};
use huddle::nearest::{Metric, Part};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

use super::case::{Case, first_sight};

const POINT_FIGHTS: Range<u64> = 0..1_000_000;
const QUERY_FIGHTS: Range<u64> = 1_000_000..1_000_024;
/// Two coordinates and the health of each of seven units.
const AXES: usize = 21;
/// The weight of a flag in [`decisions`].
const FLAG: f32 = 4.0;

/// Every tick of one fight. Of four seeds, two have a newcomer, one a script with some of its
/// ideas left out, and one an all-out attack. A scripted party also wanders off now and then, so
/// that no two fights are alike.
fn play(seed: u64) -> Vec<Fight> {
    let mut rng = Rng::seed_from_u64(seed);
    let mut idea = || rng.random_bool(0.7);
    let (mut player, wanders): (Box<dyn Player>, bool) = match seed % 4 {
        1 => (Box::new(Competent { taunts: idea(), heals: idea(), rain: idea(), hiding: true }), true),
        3 => (Box::new(AllOut), true),
        _ => (Box::new(Clumsy::new(seed)), false),
    };
    let mut game = RealGame::new(&Scenario::minions(), seed);
    let mut detours = [(0, Point::new(0.0, 0.0)); MAX_UNITS];
    let mut ticks = Vec::new();
    while game.fight().outcome().is_none() {
        let fight = game.fight();
        let size = fight.rules().arena().size();
        let mut orders = [None; MAX_UNITS];
        player.orders(fight, &mut orders);
        for unit in fight.living(Side::Party).iter().filter(|_| wanders) {
            let (until, goal) = &mut detours[unit.index()];
            if rng.random_bool(0.01) {
                *until = fight.tick() + rng.random_range(5..25);
                *goal = Point::new(rng.random_range(0.0..size.x), rng.random_range(0.0..size.y));
            }
            if fight.tick() < *until {
                orders[unit.index()] = Some(Order::at(Action::Move, *goal));
            }
        }
        ticks.push(fight.clone());
        game.step(&orders);
    }
    ticks
}

/// The paper's situation, with every value scaled to 0..1: all positions, then all healths.
fn situation(fight: &Fight) -> Vec<f32> {
    let (units, size) = (fight.rules().ids(), fight.rules().arena().size());
    let positions = units.clone().map(|unit| fight.position(unit));
    let positions = positions.flat_map(|at| [at.x / size.x, at.y / size.y]);
    positions.chain(units.map(|unit| fight.health_share(unit))).collect()
}

fn situations(seeds: Range<u64>) -> impl Iterator<Item = Vec<f32>> {
    seeds.flat_map(play).map(|fight| situation(&fight))
}

fn metric(parts: &[(usize, u8, f32)]) -> Metric {
    let parts = parts.iter().flat_map(|&(count, width, cap)| vec![Part { width, cap }; count]);
    Metric::new(parts.collect()).expect("the parts are valid")
}

fn case(points: Vec<Vec<f32>>, queries: Vec<Vec<f32>>) -> Case {
    assert_eq!(points[0].len(), AXES);
    Case {
        metric: metric(&[(AXES, 1, 1.0)]),
        tags: vec![0; points.len()],
        masks: vec![u64::MAX; queries.len()],
        points: points.concat(),
        queries: queries.concat(),
        is_party: false,
        allows_avx512: true,
    }
}

fn distinct(rows: usize) -> Vec<Vec<f32>> {
    let mut is_new = first_sight();
    situations(POINT_FIGHTS).filter(|point| is_new(point)).take(rows).collect()
}

fn rollouts() -> Vec<Vec<f32>> {
    situations(QUERY_FIGHTS).collect()
}

/// A party's SAPs, spread over a few fights.
pub fn saps(rows: usize) -> Case {
    let points = distinct(rows * 64).into_iter().step_by(64).collect();
    Case { is_party: true, ..case(points, rollouts()) }
}

/// The paper's opponent model, asked on every tick.
pub fn observed(rows: usize) -> Case {
    case(distinct(rows), rollouts())
}

pub fn without_repeats(rows: usize) -> Case {
    let mut queries = rollouts();
    queries.dedup();
    case(distinct(rows), queries)
}

pub fn shuffled(rows: usize) -> Case {
    let mut queries = rollouts();
    queries.shuffle(&mut Rng::seed_from_u64(0));
    case(distinct(rows), queries)
}

pub fn uniform(rows: usize) -> Case {
    let mut rng = Rng::seed_from_u64(0);
    let mut points = |count| (0..count).map(|_| rng.random::<[f32; AXES]>().to_vec()).collect();
    case(points(rows), points(2048))
}

pub fn euclidean(rows: usize) -> Case {
    Case { metric: metric(&[(7, 2, 1.5), (7, 1, 1.0)]), ..observed(rows) }
}

/// A minion's decision, seen from itself.
struct Decision {
    point: Vec<f32>,
    /// 0 to wait, 1 to move, or 2 + the unit that it throws a fireball at.
    tag: u8,
    legal: u64,
}

fn decision(before: &Fight, after: &Fight, minion: UnitId) -> Decision {
    let party = before.rules().side(Side::Party).iter();
    let (size, here) = (before.rules().arena().size(), before.position(minion));
    let targets = before.targets(minion, Action::Fireball);
    let flag = |is_set: bool| if is_set { FLAG } else { 0.0 };
    let mut point = vec![before.health_share(minion)];
    for unit in party.clone() {
        point.push(here.distance(before.position(unit)) / size.x.hypot(size.y));
        point.push(before.health_share(unit));
    }
    point.extend(party.map(|unit| flag(targets.contains(unit))));
    point.push(flag(before.rules().ids().any(|unit| before.health_share(unit) < 1.0)));
    let tag = match after.began(minion) {
        Some(Order { action: Action::Fireball, target: Some(unit), .. }) => 2 + unit.index() as u8,
        order => u8::from(order.is_some()),
    };
    let legal = targets.iter().fold(0b11, |legal, unit| legal | 4 << unit.index());
    Decision { point, tag, legal }
}

/// The decisions of one fight, a minion at a time.
fn decisions_in(seed: u64) -> Vec<Decision> {
    let ticks = play(seed);
    let minions = ticks[0].rules().side(Side::Enemy).iter();
    let of = |minion: UnitId| {
        let ready = ticks.windows(2).filter(move |pair| pair[0].ready().contains(minion));
        ready.map(move |pair| decision(&pair[0], &pair[1], minion))
    };
    minions.flat_map(of).collect()
}

/// Decision points pooled over the minions, heavy flags, and masks.
pub fn decisions(rows: usize) -> Case {
    let mut is_new = first_sight();
    let seen = POINT_FIGHTS.flat_map(decisions_in).filter(|decision| is_new(&decision.point));
    let seen: Vec<Decision> = seen.take(rows).collect();
    let asked: Vec<Decision> = QUERY_FIGHTS.flat_map(decisions_in).collect();
    let points = |all: &[Decision]| all.iter().flat_map(|one| one.point.clone()).collect();
    Case {
        metric: metric(&[(7, 1, 1.0), (4, 1, FLAG)]),
        points: points(&seen),
        tags: seen.iter().map(|decision| decision.tag).collect(),
        queries: points(&asked),
        masks: asked.iter().map(|decision| decision.legal).collect(),
        is_party: false,
        allows_avx512: true,
    }
}
