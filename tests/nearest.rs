//! Holds the table and the index, at every SIMD level, to a plain loop over `Metric::distance`.

use huddle::nearest::{Found, Index, IndexBuilder, Metric, Part, Simd, Table};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

fn below(rng: &mut Rng, end: usize) -> usize {
    rng.random_range(0..end as u32) as usize
}

fn pick<T: Copy>(rng: &mut Rng, options: &[T]) -> T {
    options[below(rng, options.len())]
}

#[derive(Clone, Copy, Debug)]
enum Values {
    /// Random walks, with jumps and missing values.
    Traces,
    Uniform,
    /// A few values an axis: duplicates and exact ties everywhere.
    Lattice,
    /// A lattice moved by a few units in the last place.
    NearTies,
    /// A cloud a few steps of the index's grid across, so that rounding reorders the rows.
    Cloud,
    /// Traces with weights from 10^-35 to 10^37.
    ExtremeWeights,
    /// Traces far from zero, where floats are coarse.
    Offset,
    /// Traces with infinities, NaNs and the greatest floats.
    NotFinite,
}

struct World {
    rng: Rng,
    values: Values,
    metric: Metric,
    weights: Vec<f32>,
    walk: Vec<f32>,
}

impl World {
    fn new(values: Values, seed: u64) -> World {
        let mut rng = Rng::seed_from_u64(seed);
        let widths = pick(&mut rng, &[&[1][..], &[1], &[1, 1, 2, 3], &[2, 3]]);
        let (mut parts, mut weights) = (Vec::new(), Vec::new());
        let common = pick(&mut rng, &[1e-35, 1e-22, 1e-10, 1.0, 1e18, 1e33]);
        for _ in 0..pick(&mut rng, &[1, 2, 3, 4, 7, 8, 9, 14, 16, 21, 35]) {
            let weight = match values {
                Values::ExtremeWeights => common * pick(&mut rng, &[1.0, 1.0, 3.0, 1e-3, 1e4]),
                _ => pick(&mut rng, &[1.0, 1.0, 1.0, 0.3, 8.0]),
            };
            let width = pick(&mut rng, widths);
            let cap = weight * pick(&mut rng, &[1.0, 1.0, 1.0, 1.0, 0.2, 0.0, f32::INFINITY]);
            parts.push(Part { width, cap });
            weights.extend((0..width).map(|_| weight));
        }
        let walk = weights.iter().map(|_| rng.random()).collect();
        World { rng, values, metric: Metric::new(parts).unwrap(), weights, walk }
    }

    fn point(&mut self) -> Vec<f32> {
        let rng = &mut self.rng;
        let jump = rng.random_bool(0.02);
        let rare = rng.random_bool(0.03);
        let mut point = Vec::new();
        for (walk, weight) in self.walk.iter_mut().zip(&self.weights) {
            if jump {
                *walk = if rng.random_bool(0.1) { -2.0 } else { rng.random() };
            } else if rng.random_bool(0.4) {
                *walk += rng.random_range(-0.02..0.02);
            }
            let lattice = pick(rng, &[0.1f32, 0.4, 0.7]);
            let value = match self.values {
                Values::Uniform => rng.random(),
                Values::Lattice => lattice,
                Values::NearTies => f32::from_bits(lattice.to_bits() + rng.random_range(0..3)),
                Values::Cloud if !rare => 0.5 + rng.random_range(0.0..0.002),
                Values::Offset => *walk + 50_000.0,
                Values::NotFinite if rare && rng.random_bool(0.3) => {
                    pick(rng, &[f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN])
                }
                _ => *walk,
            };
            point.push(value * weight);
        }
        point
    }

    /// The next query: mostly a small move, sometimes none, a row itself, or far outside.
    fn query(&mut self, last: &[f32], rows: &[Vec<f32>]) -> Vec<f32> {
        match below(&mut self.rng, 20) {
            0 | 1 => last.to_vec(),
            2 if !rows.is_empty() => rows[below(&mut self.rng, rows.len())].clone(),
            3 if self.rng.random_bool(0.3) => self.point().iter().map(|x| x * -9.0).collect(),
            _ => self.point(),
        }
    }
}

fn first_least(distances: impl Iterator<Item = (usize, f32)>) -> Option<Found> {
    distances
        .map(|(row, distance)| Found { row: row as u32, distance })
        .reduce(|best, next| if next.distance < best.distance { next } else { best })
}

fn bits(found: Option<Found>) -> Option<(u32, u32)> {
    found.map(|found| (found.row, found.distance.to_bits()))
}

fn check_index(values: Values, seed: u64, len: usize, queries: usize) {
    let mut world = World::new(values, seed);
    let rows: Vec<_> = (0..len).map(|_| world.point()).collect();
    let kinds = pick(&mut world.rng, &[1, 4, 64]);
    let run = pick(&mut world.rng, &[1, 40]);
    let tags: Vec<u8> = (0..len).map(|row| (row / run * 7 % kinds) as u8).collect();
    let mut searches: Vec<_> = Simd::available()
        .into_iter()
        .map(|level| {
            let metric = world.metric.clone().with_simd(level);
            let index = IndexBuilder::new(&metric, rows.concat(), tags.clone()).finish();
            (level, index.cursor(), index)
        })
        .collect();
    let (mut query, mut allowed) = (world.point(), u64::MAX);
    for turn in 0..queries {
        query = world.query(&query, &rows);
        if world.rng.random_bool(0.08) {
            let (any, one) = (world.rng.random(), 1 << below(&mut world.rng, kinds));
            allowed = pick(&mut world.rng, &[u64::MAX, u64::MAX, any, one, allowed & !one]);
        }
        let legal = (0..len).filter(|&row| allowed >> tags[row] & 1 == 1);
        let expected = first_least(legal.map(|row| (row, world.metric.distance(&query, &rows[row]))));
        for (level, cursor, index) in &mut searches {
            let found = index.nearest(&query, allowed, cursor);
            assert_eq!(bits(found), bits(expected), "{values:?} {level:?} seed {seed} turn {turn}");
        }
    }
}

fn check_table(values: Values, seed: u64) {
    let mut world = World::new(values, seed);
    let parts = world.metric.parts().to_vec();
    let mut tables: Vec<_> = Simd::available()
        .into_iter()
        .map(|level| (level, Table::with_capacity(&world.metric.clone().with_simd(level), 10)))
        .collect();
    let (mut query, mut legal) = (world.point(), u64::MAX);
    for len in [16, 3, 0, 41, 8, 1, 17, 9] {
        let rows: Vec<_> = (0..len).map(|_| world.point()).collect();
        let share = pick(&mut world.rng, &[1.0, 0.5]);
        let mut references = Vec::new();
        let needs: Vec<u64> = rows.iter().map(|_| pick(&mut world.rng, &[0, 1, 2, 1 << 63, 1 << 40 | 1])).collect();
        tables.iter_mut().for_each(|(_, table)| table.clear());
        for (row, &needs) in rows.iter().zip(&needs) {
            let set: Vec<_> = parts.iter().map(|_| world.rng.random_bool(share)).collect();
            let scale = if share == 1.0 { 1.0 } else { world.rng.random_range(1.0..3.0) };
            for (_, table) in &mut tables {
                table.push(row, &set, scale);
                // A row needs nothing unless it is told to, whatever was in its place before.
                if needs != 0 {
                    table.require(needs);
                }
            }
            let only_set =
                parts.iter().zip(set).map(|(part, set)| Part { cap: if set { part.cap } else { 0.0 }, ..*part });
            references.push((Metric::new(only_set.collect()).unwrap(), scale));
        }
        for turn in 0..24 {
            // The first query is the last one that the rows before were asked.
            if turn > 0 {
                query = world.query(&query, &rows);
            }
            if world.rng.random_bool(0.3) {
                legal = pick(&mut world.rng, &[u64::MAX, 0, 1, 2, 1 << 63, 1 << 40, 1 << 40 | 1]);
            }
            let expected: Vec<_> = (rows.iter().zip(&references))
                .map(|(row, (metric, scale))| metric.distance(&query, row) * scale)
                .collect();
            let nearest = first_least(expected.iter().copied().enumerate());
            let legal_rows = expected.iter().copied().enumerate().filter(|&(row, _)| needs[row] & !legal == 0);
            let nearest_legal = first_least(legal_rows).map(|found| found.row);
            for (level, table) in &mut tables {
                let case = (values, *level, seed, len);
                assert_eq!(table.nearest_legal(&query, legal), nearest_legal, "{case:?}");
                assert_eq!(table.distances(&query), expected, "{case:?}");
                assert_eq!(bits(table.nearest(&query)), bits(nearest), "{case:?}");
            }
        }
    }
}

fn check(values: Values) {
    for seed in 0..48 {
        check_table(values, seed);
        let len = [0, 1, 15, 16, 17, 100, 256, 257, 700, 1500, 2100, 4500][seed as usize % 12];
        check_index(values, seed, len, 150);
    }
}

#[test]
fn searches_are_exact_on_traces() {
    check(Values::Traces);
}

#[test]
fn searches_are_exact_on_uniform_points() {
    check(Values::Uniform);
}

#[test]
fn the_lowest_of_duplicate_or_tied_rows_wins() {
    check(Values::Lattice);
}

#[test]
fn near_ties_are_decided_by_the_last_bit() {
    check(Values::NearTies);
}

#[test]
fn rounding_to_the_grid_never_hides_the_nearest_row() {
    check(Values::Cloud);
}

#[test]
fn searches_are_exact_with_extreme_weights() {
    check(Values::ExtremeWeights);
}

#[test]
fn searches_are_exact_far_from_zero() {
    check(Values::Offset);
}

#[test]
fn searches_are_exact_with_infinities_and_nans() {
    check(Values::NotFinite);
}

#[test]
fn a_row_that_rounding_makes_look_farther_still_wins() {
    // Two far rows fix the scale. Near the middle, each row is off by one amount on every axis,
    // so that all its rounding errors point the same way: the worst case for the bounds.
    for (seed, size) in [(0, 1e-3), (1, 1e-2), (2, 0.1), (3, 1.0)] {
        let mut rng = Rng::seed_from_u64(seed);
        let mut diagonal = || [0.5 + size * rng.random_range(-0.5..0.5); 24];
        let mut rows = vec![[0.0; 24], [1.0; 24]];
        rows.extend((0..1500).map(|_| diagonal()));
        let queries: Vec<_> = (0..400).map(|_| diagonal()).collect();
        for level in Simd::available() {
            let metric = metric(&[(1, 1.0); 24]).unwrap().with_simd(level);
            let index = IndexBuilder::new(&metric, rows.concat(), vec![0; rows.len()]).finish();
            let mut cursor = index.cursor();
            for query in &queries {
                let distances = rows.iter().map(|row| metric.distance(query, row));
                let expected = first_least(distances.enumerate());
                assert_eq!(index.nearest(query, 1, &mut cursor), expected, "{size} {level:?}");
            }
        }
    }
}

#[test]
fn a_row_that_whole_bytes_make_look_farther_still_wins() {
    // Rows lie just under multiples of 1/255 and the query just over one, so cutting to bytes
    // adds nearly 1 on every axis. All rows nearly tie, and the changing mask forces a jump.
    let mut rng = Rng::seed_from_u64(0);
    let mut steps: Vec<f32> = (1..=24).map(|step| 5.0 * step as f32).collect();
    let (mut rows, mut tags) = (vec![vec![0.0; 24], vec![1.0; 24]], vec![15, 15]);
    for row in 0..2000 {
        steps.shuffle(&mut rng);
        rows.push(steps.iter().map(|step| (step - rng.random_range(0.06..0.1)) / 255.0).collect());
        tags.push((row % 4) as u8);
    }
    let query = [200.1 / 255.0; 24];
    for level in Simd::available() {
        let metric = metric(&[(1, 1.0); 24]).unwrap().with_simd(level);
        let index = IndexBuilder::new(&metric, rows.concat(), tags.clone()).finish();
        let mut cursor = index.cursor();
        for tag in 0..4 {
            let legal = (0..rows.len()).filter(|&row| tags[row] == tag);
            let expected = first_least(legal.map(|row| (row, metric.distance(&query, &rows[row]))));
            assert_eq!(index.nearest(&query, 1 << tag, &mut cursor), expected, "{level:?}");
        }
    }
}

#[test]
fn a_deep_tree_is_exact() {
    for seed in 0..3 {
        check_index(Values::Traces, seed, 70_000, 120);
    }
}

fn metric(parts: &[(u8, f32)]) -> Option<Metric> {
    Metric::new(parts.iter().map(|&(width, cap)| Part { width, cap }).collect())
}

fn line(values: &[f32]) -> Index {
    let metric = metric(&[(1, f32::INFINITY)]).unwrap();
    IndexBuilder::new(&metric, values.to_vec(), vec![0; values.len()]).finish()
}

#[test]
fn a_distance_is_the_sum_of_its_capped_parts() {
    let metric = metric(&[(1, 1.0), (2, 9.0), (1, 2.0), (3, f32::INFINITY), (2, 0.5)]).unwrap();
    let (a, b) = ([0.25, 3.0, -4.0, 7.0, 2.0, 3.0, 6.0, 1.0, 1.0], [0.0; 9]);
    assert_eq!(metric.distance(&a, &b), 0.25 + 5.0 + 2.0 + 7.0 + 0.5);
}

#[test]
fn narrow_parts_are_dealt_to_four_sums() {
    // 2^24 + 1 rounds back to 2^24, so the ones count only if they meet each other first.
    let metric = metric(&[(1, f32::INFINITY); 5]).unwrap();
    let big = 16_777_216.0;
    assert_eq!(metric.distance(&[big, 1.0, 0.0, 1.0, 0.0], &[0.0; 5]), big + 2.0);
    assert_eq!(metric.distance(&[big, 0.0, 1.0, 0.0, 1.0], &[0.0; 5]), big);
}

#[test]
fn a_bad_width_or_cap_is_refused() {
    for part in [(0, 1.0), (4, 1.0), (1, -1.0), (2, f32::NAN)] {
        assert!(metric(&[part]).is_none(), "{part:?}");
    }
}

#[test]
fn without_parts_the_first_allowed_row_is_nearest() {
    let metric = metric(&[]).unwrap();
    let mut table = Table::with_capacity(&metric, 0);
    (0..20).for_each(|_| table.push(&[], &[], 1.0));
    assert_eq!(table.nearest(&[]), Some(Found { row: 0, distance: 0.0 }));
    let tags = (0..600).map(|row| (row / 100) as u8).collect();
    let index = IndexBuilder::new(&metric, Vec::new(), tags).finish();
    let found = index.nearest(&[], 0b11000, &mut index.cursor());
    assert_eq!(found, Some(Found { row: 300, distance: 0.0 }));
}

#[test]
fn a_table_notices_a_change_on_any_one_axis() {
    for axes in 1..=33 {
        let mut table = Table::with_capacity(&metric(&vec![(1, 9.0); axes]).unwrap(), 1);
        let mut query = vec![0.0; axes];
        table.push(&query, &vec![true; axes], 1.0);
        assert_eq!(table.distances(&query), [0.0]);
        for axis in 0..axes {
            query[axis] = 1.0;
            assert_eq!(table.distances(&query), [axis as f32 + 1.0], "{axes} axes");
        }
    }
}

#[test]
fn a_cursor_from_another_index_changes_nothing() {
    let (first, second) = (line(&[0.0, 10.0]), line(&[10.0, 1.0]));
    let mut cursor = first.cursor();
    assert_eq!(first.nearest(&[2.0], 1, &mut cursor), Some(Found { row: 0, distance: 2.0 }));
    assert_eq!(second.nearest(&[2.0], 1, &mut cursor), Some(Found { row: 1, distance: 1.0 }));
}

#[test]
fn a_build_takes_many_slices_and_as_many_at_every_level() {
    let mut world = World::new(Values::Traces, 1);
    let points: Vec<f32> = (0..5000).flat_map(|_| world.point()).collect();
    let slices = |level| {
        let metric = world.metric.clone().with_simd(level);
        let mut builder = IndexBuilder::new(&metric, points.clone(), vec![0; 5000]);
        let slices = (1..).find(|_| builder.advance().is_some()).unwrap();
        assert!(builder.advance().is_none());
        slices
    };
    let counts: Vec<u32> = Simd::available().into_iter().map(slices).collect();
    assert!(counts[0] > 20 && counts.iter().all(|&count| count == counts[0]), "{counts:?}");
}

#[test]
#[should_panic(expected = "out of range")]
fn a_short_query_panics_instead_of_reading_past_its_end() {
    let index = line(&[0.0]);
    index.nearest(&[], 1, &mut index.cursor());
}

#[test]
fn an_index_and_its_builder_cross_threads() {
    let builder = IndexBuilder::new(&metric(&[(1, 9.0)]).unwrap(), vec![1.0, 5.0], vec![0, 0]);
    let index = std::thread::spawn(|| builder.finish()).join().unwrap();
    let search = || index.nearest(&[4.0], 1, &mut index.cursor());
    let found = std::thread::scope(|scope| scope.spawn(search).join().unwrap());
    assert_eq!(found, Some(Found { row: 1, distance: 1.0 }));
}
