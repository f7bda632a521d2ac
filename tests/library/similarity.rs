//! The similarity formula, against values worked out by hand for [`moment`].

use huddle::*;

use crate::toy::*;

/// How far a lone SAP of Ann's is from a frame, as a share of the total weight.
fn distance_in(similarity: Similarity, sap: Sap, change: impl FnOnce(&mut Frame)) -> f32 {
    let roster = roster_comparing(similarity);
    let frame = edited(moment(&roster), change);
    Pilot::new(&strategy(&roster, [sap])).explain(&frame, ANN).unwrap().fired.unwrap().distance
}

fn distance(similarity: Similarity, sap: Sap) -> f32 {
    distance_in(similarity, sap, |_| {})
}

fn only(measure: Measure) -> Similarity {
    Similarity::new().term(measure, 3.0)
}

fn differs(measure: Measure, value: impl Into<Value>) -> f32 {
    distance(only(measure), shout(ANN).when(measure, value))
}

#[test]
fn a_scalar_is_scaled_by_its_range() {
    assert_near(differs(mine(HEALTH), 55.0), 0.25);
    assert_near(differs(Measure::World(TIME), 100.0), 0.25);
    assert_eq!(differs(mine(HEALTH), 80.0), 0.0);
}

#[test]
fn a_span_sets_the_difference_that_is_whole() {
    let similarity = Similarity::new().term_with_span(mine(HEALTH), 1.0, 20.0);
    assert_near(distance(similarity.clone(), shout(ANN).when(mine(HEALTH), 75.0)), 0.25);
    assert_near(distance(similarity, shout(ANN).when(mine(HEALTH), 10.0)), 1.0);
}

#[test]
fn categories_differ_wholly_or_not_at_all() {
    assert_eq!([0, 1, 2].map(|mood: u8| differs(mine(MOOD), mood)), [0.0, 1.0, 1.0]);
}

#[test]
fn each_coordinate_is_a_term_scaled_by_the_longest_side() {
    assert_near(differs(mine(PLACE), [7.0, 8.0]), (3.0 / 20.0 + 4.0 / 20.0) / 2.0);
    assert_near(differs(Measure::Offset(MOG.into()), [-2.0, 6.0]), (10.0 / 20.0) / 2.0);
    assert_near(differs(Measure::distance_to(MOG), 5.0), 5.0 / 20.0);
    assert_near(differs(Measure::Distance(BOB.into(), ANN.into()), 6.0), 2.0 / 20.0);
}

#[test]
fn a_euclidean_position_is_one_term() {
    let similarity = only(mine(PLACE)).term(mine(HEALTH), 1.0).euclidean();
    let sap = shout(ANN).when(mine(PLACE), [7.0, 8.0]).when(mine(HEALTH), 70.0);
    assert_near(distance(similarity, sap), (3.0 * 5.0 / 20.0 + 0.1) / 4.0);
}

#[test]
fn a_value_beyond_its_bounds_counts_as_the_bound() {
    let sap = shout(ANN).when(mine(HEALTH), 90.0);
    assert_near(
        distance_in(only(mine(HEALTH)), sap, |frame| _ = frame.agent(ANN, Status::Ready).set(HEALTH, 500.0)),
        0.1,
    );
}

#[test]
fn unseen_equals_unseen_and_differs_wholly_from_zero() {
    let rage = Measure::of(GRUK, RAGE);
    assert_eq!(
        [differs(rage, Value::UNSEEN), differs(rage, 0.0), differs(mine(HEALTH), Value::UNSEEN)],
        [0.0, 1.0, 1.0]
    );
}

#[test]
fn nobody_reads_as_unseen() {
    let close = Selector::new(Rank::Nearest, Among::Enemies).within(1.0);
    for measure in [Measure::of(close, HEALTH), Measure::distance_to(close), Measure::of(Subject::Target, HEALTH)] {
        assert_eq!([differs(measure, Value::UNSEEN), differs(measure, 0.0)], [0.0, 1.0], "{measure:?}");
    }
}

#[test]
fn a_partial_situation_is_rescaled_to_the_total_weight() {
    let similarity = Similarity::new().term(mine(HEALTH), 1.0).term(Measure::World(TIME), 3.0).term(mine(MOOD), 4.0);
    let sap = shout(ANN).when(mine(HEALTH), 40.0).when(Measure::World(TIME), 70.0);
    assert_near(distance(similarity, sap), (8.0 / 4.0) * (0.4 + 3.0 * 0.1) / 8.0);
}

#[test]
fn facts_without_a_weight_are_ignored() {
    let similarity = only(mine(HEALTH)).term(mine(MOOD), 0.0);
    let sap = shout(ANN).when(mine(HEALTH), 70.0).when(mine(MOOD), 2);
    assert_near(distance(similarity, sap), 0.1);
}

#[test]
fn an_empty_situation_is_a_fallback() {
    assert_eq!(distance(only(mine(HEALTH)).term(mine(PLACE), 1.0), shout(ANN)), 1.0);
    let roster = roster_comparing(only(mine(HEALTH)));
    let far = Sap::new(ANN, Action::on(HIT, GRUK)).when(mine(HEALTH), 0.0);
    let mut pilot = Pilot::new(&strategy(&roster, [shout(ANN), far]));
    assert_eq!(pilot.decide(&moment(&roster)).unwrap()[0], Some(Order::new(HIT).on(GRUK)));
    let out_of_reach = edited(moment(&roster), |frame| _ = frame.agent(GRUK, Status::Ready).set(PLACE, [9.0, 4.0]));
    assert_eq!(pilot.decide(&out_of_reach).unwrap()[0], Some(Order::new(SHOUT)));
}

#[test]
fn a_tie_goes_to_the_player_and_then_to_the_lowest_index() {
    let roster = roster_comparing(only(mine(HEALTH)));
    let sap = shout(ANN).when(mine(HEALTH), 60.0);
    let mut learned = sap.clone();
    learned.origin = Origin::Learned;
    let mut pilot = Pilot::new(&strategy(&roster, [learned, sap.clone(), sap]));
    pilot.decide(&moment(&roster)).unwrap();
    assert_eq!(pilot.fires(), [0, 1, 0]);
}

#[test]
fn drawn_positions_imply_offsets_distances_and_selectors() {
    let drawn = shout(ANN)
        .when(Measure::of(ANN, PLACE), [0.0, 0.0])
        .when(Measure::of(GRUK, PLACE), [15.0, 0.0])
        .when(Measure::of(MOG, PLACE), [3.0, 4.0])
        .when(Measure::of(MOG, HEALTH), 50.0);
    // Mog is the nearest in the drawing, at 5. Gruk is the nearest in the frame, at 2.
    assert_near(distance(only(Measure::distance_to(Subject::NEAREST_ENEMY)), drawn.clone()), 3.0 / 20.0);
    assert_near(distance(only(Measure::of(Subject::NEAREST_ENEMY, HEALTH)), drawn.clone()), 0.4);
    assert_near(distance(only(Measure::Offset(MOG.into())), drawn.clone()), (5.0 / 20.0 + 2.0 / 20.0) / 2.0);
    let stated = drawn.when(Measure::distance_to(MOG), 10.0);
    assert_eq!(distance(only(Measure::distance_to(MOG)), stated), 0.0);
}

#[test]
fn the_most_specific_similarity_counts() {
    let [everyone, class, own] = [HEALTH, MOOD, PLACE].map(|feature| only(mine(feature)));
    let roster = roster_with(|roster| {
        roster.similarity(Some(ANN.into()), own.clone());
        roster.similarity(Some(HERO.into()), class.clone());
        roster.similarity(None, everyone.clone());
    });
    assert_eq!([ANN, BOB, GRUK].map(|agent| roster.similarity(agent).unwrap()), [&own, &class, &everyone]);
}

#[test]
fn random_sets_decide_and_explain_as_the_plain_formula_does() {
    let mut dice = Dice(1);
    let measures = [mine(HEALTH), Measure::of(MOG, HEALTH), Measure::World(TIME), Measure::distance_to(MOG)];
    let (present, most) = ([80.0, 40.0, 50.0, 10.0], [100.0, 100.0, 200.0, 20.0]);
    for _ in 0..200 {
        let weights = most.map(|_| dice.between(0.1, 5.0));
        let spans = most.map(|most| dice.between(0.2, 1.0) * most);
        let add =
            |similarity: Similarity, term: usize| similarity.term_with_span(measures[term], weights[term], spans[term]);
        let roster = roster_comparing((0..4).fold(Similarity::new(), add));
        let (mut saps, mut expected) = (Vec::new(), Vec::new());
        for _ in 0..2 + dice.below(20) {
            let (mut sap, mut sum, mut set, mask) = (shout(ANN), 0.0, 0.0, 1 + dice.below(15));
            for term in (0..4).filter(|term| mask >> term & 1 == 1) {
                let value = dice.between(0.0, most[term]);
                sap = sap.when(measures[term], value);
                sum += weights[term] * ((value - present[term]).abs() / spans[term]).min(1.0);
                set += weights[term];
            }
            saps.push(sap);
            expected.push(sum / set);
        }
        let (mut pilot, frame) = (Pilot::new(&strategy(&roster, saps)), moment(&roster));
        pilot.decide(&frame).unwrap();
        let Decision { fired: Some(fired), runner_up: Some(runner_up), .. } = pilot.explain(&frame, ANN).unwrap()
        else {
            panic!("two SAPs are legal")
        };
        assert_eq!(pilot.fires()[fired.sap], 1);
        assert_ne!(fired.sap, runner_up.sap);
        let mut sorted = expected.clone();
        sorted.sort_by(f32::total_cmp);
        for (found, rank) in [(fired, 0), (runner_up, 1)] {
            assert_near(expected[found.sap], sorted[rank]);
            assert_near(found.distance, sorted[rank]);
            assert_near(found.shares.iter().map(|share| share.distance).sum(), found.distance);
            assert!(found.shares.is_sorted_by(|a, b| a.distance >= b.distance));
        }
    }
}

#[test]
fn an_explained_situation_makes_a_sap_at_distance_zero() {
    let (roster, mut sap) = (roster(), shout(ANN));
    let frame = moment(&roster);
    let decision = Pilot::new(&Strategy::new(&roster)).explain(&frame, ANN).unwrap();
    assert_eq!((&decision.fired, &decision.runner_up), (&None, &None));
    sap.situation = decision.situation;
    assert_eq!(
        roster.describe_sap(&sap),
        "shout when my health is 80, my mood is calm, time is 50, the distance to the nearest enemy is 2, \
         the nearest enemy's health is 90"
    );
    assert_eq!(Pilot::new(&strategy(&roster, [sap])).explain(&frame, ANN).unwrap().fired.unwrap().distance, 0.0);
}
