//! Enemies modelled from traces.

use huddle::*;

use crate::toy::*;

/// A trace in which each agent answers each frame as `policy` says.
fn watched(mut frames: Vec<Frame>, policy: impl Fn(usize, &Frame, AgentId) -> Option<Order>) -> Trace {
    frames.push(frames[frames.len() - 1].clone());
    for step in 0..frames.len() - 1 {
        for agent in EVERYONE {
            let (order, status) = (policy(step, &frames[step], agent), frames[step + 1].status(agent));
            frames[step + 1].agent(agent, status).began(order);
        }
    }
    trace(&frames)
}

fn gruk_answers(frame: &Frame, order: Order) -> Trace {
    watched(vec![frame.clone()], |_, _, agent| (agent == GRUK).then_some(order))
}

fn pilot_of(view: &View, options: ModelOptions) -> Pilot {
    let mut pilot = Pilot::new(&Strategy::new(view.roster()));
    pilot.set_model(Some(&OpponentModel::new(view, options).unwrap())).unwrap();
    pilot
}

fn predict(view: &View, options: ModelOptions, frame: &Frame, agent: AgentId) -> Option<Order> {
    pilot_of(view, options).decide(frame).unwrap()[agent.index()]
}

fn scattered(roster: &Roster, seed: u64, count: usize) -> Vec<Frame> {
    let mut dice = Dice(seed);
    let mut scatter = |frame: &mut Frame| {
        for agent in EVERYONE {
            let place = [dice.between(0.0, 20.0), dice.between(0.0, 10.0)];
            frame.agent(agent, Status::Ready).set(PLACE, place).set(HEALTH, dice.between(1.0, 100.0));
        }
    };
    (0..count).map(|_| edited(moment(roster), &mut scatter)).collect()
}

fn place(frame: &Frame, agent: AgentId) -> Point {
    frame.value(Some(agent), PLACE).unwrap().point()
}

fn nearest_hero(frame: &Frame, orc: AgentId) -> AgentId {
    let gap = |hero| (0..2).map(|axis| (place(frame, hero)[axis] - place(frame, orc)[axis]).powi(2)).sum::<f32>();
    if gap(BOB) < gap(ANN) { BOB } else { ANN }
}

#[test]
fn the_latest_observation_wins_a_conflict_unless_the_player_prefers_another() {
    let roster = roster();
    let (frame, early, late) = (moment(&roster), Order::new(SHOUT), Order::new(HIT).on(ANN));
    for options in [ModelOptions::default(), ModelOptions::paper()] {
        let mut view = view(&roster, [gruk_answers(&frame, early), gruk_answers(&frame, late)]);
        assert_eq!(predict(&view, options, &frame, GRUK), Some(late));
        let model = OpponentModel::new(&view, options).unwrap();
        let [conflict] = model.conflicts() else { panic!("{:?}", model.conflicts()) };
        assert_eq!([conflict.kept, conflict.dropped], [1, 0].map(|trace| Sighting { trace, step: 0, agent: GRUK }));
        view.prefer(conflict.dropped).unwrap();
        assert_eq!(predict(&view, options, &frame, GRUK), Some(early));
    }
}

/// The traces of what is kept and of what is dropped.
fn traces_of(conflicts: &[Conflict]) -> Vec<[usize; 2]> {
    conflicts.iter().map(|conflict| [conflict.kept.trace, conflict.dropped.trace]).collect()
}

#[test]
fn every_conflict_keeps_the_observation_that_won_in_the_end() {
    let roster = roster();
    let [shout, heal, hit] = [Order::new(SHOUT), Order::new(HEAL).on(GRUK), Order::new(HIT).on(ANN)];
    for options in [ModelOptions::default(), ModelOptions::paper()] {
        let conflicts = |orders: [Order; 3]| {
            let view = view(&roster, orders.map(|order| gruk_answers(&moment(&roster), order)));
            traces_of(OpponentModel::new(&view, options).unwrap().conflicts())
        };
        assert_eq!(conflicts([shout, heal, hit]), [[2, 0], [2, 1]]);
        assert_eq!(conflicts([shout, heal, shout]), [[2, 1]]);
    }
}

#[test]
fn a_conflict_follows_its_traces_when_the_view_drops_an_older_one() {
    let roster = roster();
    let frame = moment(&roster);
    let nothing = || trace(&[moment(&roster)]);
    let mut view = View::new(&roster, 3).unwrap();
    for trace in [nothing(), gruk_answers(&frame, Order::new(SHOUT)), gruk_answers(&frame, Order::new(HIT).on(ANN))] {
        view.add(trace).unwrap();
    }
    let model = OpponentModel::new(&view, ModelOptions::paper()).unwrap();
    assert_eq!(traces_of(&model.conflicts_in(&view)), [[2, 1]]);

    view.add(nothing()).unwrap();
    assert_eq!(traces_of(&model.conflicts_in(&view)), [[1, 0]]);
    view.prefer(model.conflicts_in(&view)[0].dropped).unwrap();
    assert_eq!(predict(&view, ModelOptions::paper(), &frame, GRUK), Some(Order::new(SHOUT)));

    view.add(nothing()).unwrap();
    assert_eq!(model.conflicts_in(&view), []);
}

#[test]
fn a_preference_follows_its_trace_when_the_view_drops_an_older_one() {
    let roster = roster();
    let (frame, mut view) = (moment(&roster), View::new(&roster, 2).unwrap());
    let orders = [Order::new(SHOUT), Order::new(HEAL).on(GRUK), Order::new(HIT).on(ANN)];
    orders[..2].iter().for_each(|&order| _ = view.add(gruk_answers(&frame, order)).unwrap());
    view.prefer(Sighting { trace: 1, step: 0, agent: GRUK }).unwrap();
    view.add(gruk_answers(&frame, orders[2])).unwrap();
    assert_eq!(predict(&view, ModelOptions::default(), &frame, GRUK), Some(orders[1]));
}

#[test]
fn what_was_always_done_in_a_context_is_done_there_and_otherwise_the_nearest_decides() {
    let roster = roster();
    let with_health =
        |health: f32| edited(moment(&roster), |frame| _ = frame.agent(GRUK, Status::Ready).set(HEALTH, health));
    let (hit, shout) = (Order::new(HIT).on(ANN), Order::new(SHOUT));
    for when_hurt in [hit, shout] {
        let view = view(&roster, [gruk_answers(&with_health(90.0), hit), gruk_answers(&with_health(10.0), when_hurt)]);
        let predicted = [80.0, 20.0].map(|health| predict(&view, ModelOptions::default(), &with_health(health), GRUK));
        assert_eq!(predicted, [Some(hit), Some(when_hurt)]);
    }
}

#[test]
fn the_papers_enemy_idles_when_its_nearest_observation_is_illegal_unless_told_to_fall_back() {
    let roster = roster();
    let hurt = edited(moment(&roster), |frame| _ = frame.agent(GRUK, Status::Ready).set(HEALTH, 10.0));
    let view = view(
        &roster,
        [gruk_answers(&moment(&roster), Order::new(HIT).on(ANN)), gruk_answers(&hurt, Order::new(SHOUT))],
    );
    let (silenced, mut options) =
        (edited(hurt, |frame| _ = frame.agent(GRUK, Status::Ready).legal(SHOUT, false)), ModelOptions::paper());
    assert_eq!(predict(&view, options, &silenced, GRUK), None);
    options.nearest_legal = true;
    assert_eq!(predict(&view, options, &silenced, GRUK), Some(Order::new(HIT).on(ANN)));
}

#[test]
fn a_model_never_does_what_was_not_seen() {
    let roster = roster();
    let mut seen = huddle(&roster).view;
    seen.reveal(Fact::Action(ORC, BLAST)).unwrap();
    for options in [ModelOptions::default(), ModelOptions::paper()] {
        let (mut pilot, mut actions) = (pilot_of(&seen, options), std::collections::BTreeSet::new());
        for frame in scattered(&roster, 1, 500) {
            actions.extend(pilot.decide(&frame).unwrap().iter().flatten().map(|order| order.action));
        }
        assert_eq!(actions, [WALK, HIT].into());
        assert_eq!(predict(&view(&roster, []), options, &moment(&roster), GRUK), None);
    }
}

#[test]
fn a_move_to_a_point_is_learned_as_toward_or_away_except_in_the_paper() {
    let roster = roster();
    let elsewhere = edited(moment(&roster), |frame| _ = frame.agent(GRUK, Status::Ready).set(PLACE, [4.0, 2.0]));
    for (seen, expected) in [([5.0, 4.0], [4.0, 4.0, 0.0]), ([9.0, 4.5], [4.0, 0.0, 0.0])] {
        let order = Order::new(WALK).at(seen);
        let view = view(&roster, [gruk_answers(&moment(&roster), order)]);
        assert_eq!(predict(&view, ModelOptions::default(), &elsewhere, GRUK).unwrap().point, expected);
        assert_eq!(predict(&view, ModelOptions::paper(), &elsewhere, GRUK), Some(order));
    }
}

#[test]
fn a_blast_at_a_heros_feet_follows_the_hero() {
    let roster = roster();
    let view = view(&roster, [gruk_answers(&moment(&roster), Order::new(BLAST).at([4.1, 4.0]))]);
    let moved = edited(moment(&roster), |frame| _ = frame.agent(ANN, Status::Ready).set(PLACE, [7.0, 2.0]));
    assert_eq!(predict(&view, ModelOptions::default(), &moved, GRUK).unwrap().point, [7.0, 2.0, 0.0]);
}

#[test]
fn a_class_that_acts_alike_pools_what_was_seen_of_it() {
    let roster = roster();
    let hurt = |orc| edited(moment(&roster), |frame| _ = frame.agent(orc, Status::Ready).set(HEALTH, 5.0));
    let policy = |_, frame: &Frame, agent| match frame.value(Some(agent), HEALTH).unwrap().number() {
        _ if agent < GRUK => None,
        ..10.0 => Some(Order::new(HEAL).on(agent)),
        _ => Some(Order::new(SHOUT)),
    };
    // Only Gruk was ever seen hurt.
    let view = view(&roster, [watched(vec![moment(&roster)], policy), watched(vec![hurt(GRUK)], policy)]);
    let mog_in_gruks_shoes = edited(hurt(MOG), |frame| _ = frame.agent(MOG, Status::Ready).set(PLACE, [6.0, 4.0]));
    assert_eq!(predict(&view, ModelOptions::default(), &mog_in_gruks_shoes, MOG), Some(Order::new(HEAL).on(MOG)));
    assert_eq!(predict(&view, ModelOptions::paper(), &mog_in_gruks_shoes, MOG), Some(Order::new(SHOUT)));
}

#[test]
fn two_of_a_class_that_act_apart_are_modelled_apart() {
    let roster = roster();
    let habits = [None, None, Some(Order::new(SHOUT)), Some(Order::new(HEAL).on(MOG))];
    let view =
        view(&roster, [1, 2].map(|seed| watched(scattered(&roster, seed, 80), |_, _, agent| habits[agent.index()])));
    let mut pilot = pilot_of(&view, ModelOptions::default());
    for frame in scattered(&roster, 3, 50) {
        assert_eq!(pilot.decide(&frame).unwrap(), habits);
    }
}

/// The share of fresh decisions that a model foresees, when orcs shoot whom `rule` names. The rule
/// is given how often each hero has been seen to shout so far.
fn foreseen(options: ModelOptions, rule: impl Fn(&Frame, AgentId, [usize; 2]) -> AgentId) -> f32 {
    let roster = roster();
    let fight = |seed| {
        let mut dice = Dice(seed + 100);
        let shouters: Vec<usize> = (0..40).map(|_| dice.below(4)).collect();
        watched(scattered(&roster, seed, 40), |step, frame, agent| {
            let shouts = [0, 1].map(|hero| shouters[..step].iter().filter(|&&shouter| shouter == hero).count());
            match agent {
                ANN | BOB => (shouters[step] == agent.index()).then_some(Order::new(SHOUT)),
                _ => Some(Order::new(SHOOT).on(rule(frame, agent, shouts))),
            }
        })
    };
    let model = OpponentModel::new(&view(&roster, (0..6).map(fight)), options).unwrap();
    let comparisons: Vec<_> = (10..20).map(|seed| model.compare(&fight(seed)).unwrap()).collect();
    assert!(comparisons.iter().all(|comparison| comparison.decisions == 80));
    1.0 - comparisons.iter().map(|comparison| comparison.surprises.len()).sum::<usize>() as f32 / 800.0
}

#[test]
fn targeting_the_nearest_is_learned() {
    let rule = |frame: &Frame, orc, _| nearest_hero(frame, orc);
    assert_eq!(foreseen(ModelOptions::default(), rule), 1.0);
    assert!(foreseen(ModelOptions::paper(), rule) < 0.7);
}

#[test]
fn targeting_the_weakest_is_learned() {
    let health = |frame: &Frame, hero| frame.value(Some(hero), HEALTH).unwrap().number();
    let rule = |frame: &Frame, _, _| if health(frame, BOB) < health(frame, ANN) { BOB } else { ANN };
    assert_eq!(foreseen(ModelOptions::default(), rule), 1.0);
}

#[test]
fn targeting_by_a_hidden_count_is_learned() {
    let rule = |frame: &Frame, orc, [ann, bob]: [usize; 2]| match ann.cmp(&bob) {
        std::cmp::Ordering::Less => BOB,
        std::cmp::Ordering::Equal => nearest_hero(frame, orc),
        std::cmp::Ordering::Greater => ANN,
    };
    let (learned, paper) = (foreseen(ModelOptions::default(), rule), foreseen(ModelOptions::paper(), rule));
    assert!(learned > 0.9 && paper < 0.7, "{learned} against {paper}");
}

#[test]
fn a_comparison_names_where_the_enemy_first_did_something_new() {
    let roster = roster();
    let (usual, novel) = (Order::new(HIT).on(ANN), Order::new(SHOUT));
    let fight = |novel_at| {
        let policy = |step, _: &Frame, agent| (agent == GRUK).then_some(if step == novel_at { novel } else { usual });
        watched(vec![edited(moment(&roster), |frame| _ = frame.agent(MOG, Status::Absent)); 10], policy)
    };
    let model = OpponentModel::new(&view(&roster, [fight(99)]), ModelOptions::default()).unwrap();
    assert_eq!(model.compare(&fight(99)).unwrap().surprises, []);
    let Comparison { decisions, surprises, .. } = model.compare(&fight(6)).unwrap();
    let found: Vec<_> = surprises.iter().map(|it| (it.step, it.agent, it.predicted, it.actual)).collect();
    assert_eq!((decisions, found), (10, vec![(6, GRUK, Some(usual), Some(novel))]));
}

#[test]
fn a_chase_recorded_as_bare_destinations_goes_on_in_simulation() {
    let roster = roster();
    let at = |x: f32| {
        edited(moment(&roster), |frame| {
            frame.agent(GRUK, Status::Ready).set(PLACE, [x, 4.0]);
            frame.agent(MOG, Status::Absent);
        })
    };
    // Gruk walks up, strikes once, and then stands about wherever he is.
    let policy = |step, _: &Frame, agent| match (agent, step) {
        (GRUK, 0..4) => Some(Order::new(WALK).at([4.0, 4.0])),
        (GRUK, 4) => Some(Order::new(HIT).on(ANN)),
        _ => None,
    };
    let seen = watched([14.0, 12.0, 10.0, 8.0, 6.0, 12.0].map(at).into(), policy);
    let mut pilot = pilot_of(&view(&roster, [seen]), ModelOptions::default());
    let first = pilot.decide(&at(14.0)).unwrap()[GRUK.index()];
    let next = edited(at(12.0), |frame| _ = frame.agent(GRUK, Status::Ready).began(first));
    assert_eq!(pilot.decide(&next).unwrap()[GRUK.index()], Some(Order::new(WALK).on(ANN).at([4.0, 4.0])));
}
