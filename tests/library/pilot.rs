//! From SAPs to orders: subjects, aims, legality, guards, and what a pilot remembers.

use huddle::*;

use crate::toy::*;

/// The order that comes of Ann's only SAP.
fn order_in(action: Action, change: impl FnOnce(&mut Frame)) -> Option<Order> {
    let roster = roster();
    Pilot::new(&strategy(&roster, [Sap::new(ANN, action)])).decide(&edited(moment(&roster), change)).unwrap()[0]
}

fn order(action: Action) -> Option<Order> {
    order_in(action, |_| {})
}

fn picked_in(selector: Selector, change: impl FnOnce(&mut Frame)) -> Option<AgentId> {
    order_in(Action::new(WALK, Aim::Toward(selector.into())), change)?.target
}

#[test]
fn selectors_pick_by_rank_among_their_group() {
    let picked = |selector| picked_in(selector, |_| {});
    assert_eq!(picked(Selector::new(Rank::Nearest, Among::Enemies)), Some(GRUK));
    assert_eq!(picked(Selector::new(Rank::Farthest, Among::Enemies)), Some(MOG));
    assert_eq!(picked(Selector::new(Rank::Nearest, Among::Allies)), Some(BOB));
    assert_eq!(picked(Selector::new(Rank::Highest(HEALTH), Among::Others)), Some(GRUK));
    let weakest = Selector::new(Rank::Lowest(HEALTH), Among::Others);
    assert_eq!(picked(weakest), Some(BOB));
    assert_eq!(picked(weakest.of_class(ORC)), Some(MOG));
    assert_eq!(
        [10.0, 9.9, 1.9].map(|reach| picked(weakest.of_class(ORC).within(reach))),
        [Some(MOG), Some(GRUK), None]
    );
    assert_eq!(picked(Selector::new(Rank::Lowest(RAGE), Among::Enemies)), None);
    let fittest = Action::on(HEAL, Selector::new(Rank::Highest(HEALTH), Among::Team));
    assert_eq!(order(fittest), Some(Order::new(HEAL).on(ANN)));
}

#[test]
fn selectors_skip_those_out_of_the_fight_and_give_ties_to_the_lowest_slot() {
    let nearest = Selector::new(Rank::Nearest, Among::Enemies);
    for status in [Status::Dead, Status::Unseen, Status::Absent] {
        assert_eq!(picked_in(nearest, |frame| _ = frame.agent(GRUK, status)), Some(MOG));
    }
    assert_eq!(picked_in(nearest, |frame| _ = frame.agent(GRUK, Status::Busy)), Some(GRUK));
    assert_eq!(picked_in(nearest, |frame| _ = frame.agent(MOG, Status::Ready).set(PLACE, [2.0, 4.0])), Some(GRUK));
}

#[test]
fn each_aim_resolves_to_a_concrete_order() {
    assert_eq!(order(Action::WAIT), None);
    assert_eq!(order(Action::new(SHOUT, Aim::None)), Some(Order::new(SHOUT)));
    assert_eq!(order(Action::on(HEAL, Subject::Me)), Some(Order::new(HEAL).on(ANN)));
    assert_eq!(order(Action::on(BLAST, GRUK)), Some(Order::new(BLAST).on(GRUK).at([6.0, 4.0])));
    assert_eq!(order(Action::at(BLAST, [12.0, 4.0])), Some(Order::new(BLAST).at([12.0, 4.0])));
    assert_eq!(order(Action::at(WALK, [20.0, 0.0])), Some(Order::new(WALK).at([20.0, 0.0])));
    assert_eq!(order(Action::new(WALK, Aim::Toward(BOB.into()))), Some(Order::new(WALK).on(BOB).at([4.0, 6.0])));
    assert_eq!(order(Action::new(WALK, Aim::Away(BOB.into()))), Some(Order::new(WALK).on(BOB).at([4.0, 2.0])));
}

#[test]
fn a_stride_stops_at_its_subject_and_at_the_bounds() {
    let from = |place: [f32; 2], aim| {
        let order = order_in(Action::new(WALK, aim), |frame| _ = frame.agent(ANN, Status::Ready).set(PLACE, place));
        order.map(|order| order.point)
    };
    assert_eq!(from([4.0, 7.0], Aim::Toward(BOB.into())), Some([4.0, 8.0, 0.0]));
    assert_eq!(from([4.0, 9.0], Aim::Away(BOB.into())), Some([4.0, 10.0, 0.0]));
    assert_eq!(from([4.0, 8.0], Aim::Away(BOB.into())), None);
}

#[test]
fn masks_ranges_sides_and_blocks_make_an_action_illegal() {
    let hit = Action::on(HIT, GRUK);
    assert!(order(hit).is_some());
    assert_eq!(order_in(hit, |frame| _ = frame.agent(ANN, Status::Ready).legal(HIT, false)), None);
    assert_eq!(order_in(hit, |frame| _ = frame.agent(ANN, Status::Ready).legal_mask(!0b10)), None);
    assert!(order_in(hit, |frame| _ = frame.agent(ANN, Status::Ready).legal_mask(0).legal(HIT, true)).is_some());
    assert_eq!(order_in(hit, |frame| _ = frame.agent(ANN, Status::Busy)), None);
    assert_eq!(order_in(hit, |frame| _ = frame.agent(GRUK, Status::Dead)), None);
    assert!(order_in(hit, |frame| _ = frame.agent(GRUK, Status::Ready).set(PLACE, [7.0, 4.0]).block(ANN)).is_some());
    for action in [Action::on(HIT, MOG), Action::on(BLAST, MOG), Action::at(BLAST, [12.1, 4.0])] {
        assert_eq!(order(action), None, "{action:?} is out of range");
    }
    assert_eq!(order(Action::on(SHOOT, Subject::NEAREST_ALLY)), None);
    assert_eq!(order(Action::on(HEAL, Subject::NEAREST_ENEMY)), None);
    let blocked = |action| order_in(action, |frame| _ = frame.agent(ANN, Status::Ready).block(GRUK)).is_none();
    let actions = [hit, Action::on(BLAST, GRUK), Action::on(SHOOT, MOG), Action::new(WALK, Aim::Toward(GRUK.into()))];
    assert_eq!(actions.map(blocked), [true, true, false, false]);
}

/// Ann's order when each SAP asks for a health of hers; she has 80.
fn by_health(rule: Rule, saps: &[(f32, Action, Option<f32>)]) -> Option<ActionId> {
    let roster = roster_comparing(Similarity::new().term(mine(HEALTH), 5.0));
    let mut strategy = strategy(
        &roster,
        saps.iter().map(|&(health, action, guard)| {
            let mut sap = Sap::new(ANN, action).when(mine(HEALTH), health);
            sap.guard = guard;
            sap
        }),
    );
    strategy.set_rule(rule);
    Pilot::new(&strategy).decide(&moment(&roster)).unwrap()[0].map(|order| order.action)
}

#[test]
fn an_illegal_nearest_sap_idles_in_the_paper_and_yields_by_default() {
    let saps =
        [(0.0, Action::on(HEAL, BOB), None), (80.0, Action::on(HIT, MOG), None), (50.0, Action::on(SHOOT, MOG), None)];
    assert_eq!([Rule::paper(), Rule::default()].map(|rule| by_health(rule, &saps)), [None, Some(SHOOT)]);
}

#[test]
fn a_legal_guard_within_its_tolerance_fires_first() {
    let (exact, heal) = ((80.0, Action::on(SHOOT, MOG), None), Action::on(HEAL, BOB));
    assert_eq!(by_health(Rule::default(), &[exact, (60.0, heal, Some(0.21))]), Some(HEAL));
    assert_eq!(by_health(Rule::default(), &[exact, (60.0, heal, Some(0.19))]), Some(SHOOT));
    assert_eq!(by_health(Rule::paper(), &[exact, (60.0, heal, Some(0.21))]), Some(SHOOT));
    assert_eq!(by_health(Rule::default(), &[exact, (60.0, Action::on(HIT, MOG), Some(1.0))]), Some(SHOOT));
    let guards = [exact, (50.0, heal, Some(1.0)), (70.0, Action::on(HIT, GRUK), Some(1.0))];
    assert_eq!(by_health(Rule::default(), &guards), Some(HIT));
}

#[test]
fn a_guard_of_tolerance_one_always_fires() {
    let mut dice = Dice(3);
    for _ in 0..200 {
        let weights = [(); 3].map(|()| dice.between(0.1, 9.0));
        let similarity = Similarity::new().term(mine(MOOD), weights[0]).term(mine(HEALTH), weights[1]);
        let roster = roster_comparing(similarity.term(Measure::World(TIME), weights[2]));
        let saps = [shout(ANN).when(mine(HEALTH), 80.0), shout(ANN).when(mine(MOOD), 1).guard(1.0)];
        let fired = Pilot::new(&strategy(&roster, saps)).explain(&moment(&roster), ANN).unwrap().fired.unwrap();
        assert_eq!((fired.sap, fired.by_guard), (1, true), "{weights:?}");
    }
}

#[test]
fn a_class_shares_its_set_and_each_member_sees_it_from_where_it_stands() {
    let roster = roster();
    let shared = Sap::new(HERO, Action::on(HEAL, Subject::NEAREST_ALLY));
    let mut pilot = Pilot::new(&strategy(&roster, [shared.clone(), shout(ORC)]));
    let heal = |target| Some(Order::new(HEAL).on(target));
    assert_eq!(pilot.decide(&moment(&roster)).unwrap(), [heal(BOB), heal(ANN), None, None]);
    assert_eq!(pilot.fires(), [2, 0]);
    let mut pilot = Pilot::new(&strategy(&roster, [shared, shout(BOB).when(mine(HEALTH), 30.0)]));
    assert_eq!(pilot.decide(&moment(&roster)).unwrap()[..2], [heal(BOB), Some(Order::new(SHOUT))]);
}

/// A pilot that keeps Ann on her target, and has seen her shoot Mog.
fn pilot_on_mog(roster: &Roster) -> Pilot {
    let mut pilot = Pilot::new(&strategy(roster, [Sap::new(ANN, Action::on(SHOOT, Subject::Target))]));
    assert_eq!(pilot.decide(&moment(roster)).unwrap()[0], None);
    let shot = edited(moment(roster), |frame| _ = frame.agent(ANN, Status::Ready).began(Order::new(SHOOT).on(MOG)));
    assert_eq!(pilot.decide(&shot).unwrap()[0], Some(Order::new(SHOOT).on(MOG)));
    pilot
}

#[test]
fn a_copy_keeps_its_memory_when_the_original_is_reset() {
    let roster = roster();
    let mut pilot = pilot_on_mog(&roster);
    let copy = pilot.clone();
    pilot.reset();
    assert_eq!((pilot.target(ANN), pilot.fires()), (None, &[0][..]));
    assert_eq!((copy.target(ANN), copy.fires()), (Some(MOG), &[1][..]));
}

#[test]
fn a_new_strategy_keeps_the_memory_and_restarts_the_counts() {
    let roster = roster();
    let mut pilot = pilot_on_mog(&roster);
    let chase = Sap::new(ANN, Action::new(WALK, Aim::Toward(Subject::Target)));
    pilot.set_strategy(&strategy(&roster, [chase, shout(BOB)])).unwrap();
    assert_eq!(pilot.fires(), [0, 0]);
    assert_eq!(pilot.decide(&moment(&roster)).unwrap()[0].unwrap().target, Some(MOG));
}

#[test]
fn an_overridden_agent_gets_no_orders_and_is_still_watched() {
    let roster = roster();
    let mut pilot = pilot_on_mog(&roster);
    pilot.set_override(ANN, true).unwrap();
    let hit = edited(moment(&roster), |frame| _ = frame.agent(ANN, Status::Ready).began(Order::new(HIT).on(GRUK)));
    assert_eq!(pilot.decide(&hit).unwrap()[0], None);
    pilot.set_override(ANN, false).unwrap();
    assert_eq!(pilot.decide(&moment(&roster)).unwrap()[0], Some(Order::new(SHOOT).on(GRUK)));
}

#[test]
fn a_reused_slot_is_nobodys_target_but_one_back_from_hiding_is() {
    let roster = roster();
    for (status, target) in [(Status::Dead, None), (Status::Absent, None), (Status::Unseen, Some(MOG))] {
        let mut pilot = pilot_on_mog(&roster);
        assert_eq!(pilot.decide(&edited(moment(&roster), |frame| _ = frame.agent(MOG, status))).unwrap()[0], None);
        pilot.decide(&moment(&roster)).unwrap();
        assert_eq!(pilot.target(ANN), target, "{status:?}");
    }
}

#[test]
fn an_order_aimed_at_a_newcomer_as_it_appears_is_remembered() {
    let roster = roster();
    let mut pilot = Pilot::new(&Strategy::new(&roster));
    pilot.decide(&edited(moment(&roster), |frame| _ = frame.agent(MOG, Status::Absent))).unwrap();
    let shot = edited(moment(&roster), |frame| _ = frame.agent(ANN, Status::Ready).began(Order::new(SHOOT).on(MOG)));
    pilot.decide(&shot).unwrap();
    assert_eq!(pilot.target(ANN), Some(MOG));
}

#[test]
fn a_replay_leaves_the_pilot_as_it_was_at_that_step() {
    let roster = roster();
    let saps = [Action::on(HIT, Subject::NEAREST_ENEMY), Action::on(SHOOT, MOG)].map(|action| Sap::new(HERO, action));
    let strategy = strategy(&roster, saps);
    let (_, trace) = play_for_real(&strategy, 4);
    let (mut live, mut replayed, mut shown) = (Pilot::new(&strategy), Pilot::new(&strategy), Frame::new(&roster));
    for (step, frame) in frames(&trace).iter().enumerate() {
        live.decide(frame).unwrap();
        replayed.replay(&trace, step, &mut shown).unwrap();
        assert_eq!((live.fires(), live.target(ANN)), (replayed.fires(), replayed.target(ANN)));
        assert_eq!(live.explain(frame, ANN), replayed.explain(&shown, ANN));
    }
    assert!(live.fires().iter().all(|&fires| fires > 0));
}

#[test]
fn a_strategy_carries_over_by_name_and_lists_what_it_leaves() {
    let roster = roster();
    let mut next = Roster::builder(roster.schema());
    let (mog, ann) = (next.enemy("mog", ORC), next.member("ann", HERO));
    let next = next.build().unwrap();
    let shoot = |owner, target| Sap::new(owner, Action::on(SHOOT, target)).when(Measure::of(target, HEALTH), 5.0);
    let saps =
        [shout(BOB), shoot(ANN, MOG), shoot(ANN, GRUK), shout(HERO), shout(ANN).when(Measure::distance_to(BOB), 1.0)];
    let (carried, left) = strategy(&roster, saps).carry_over(&next).unwrap();
    assert_eq!((carried, left), (strategy(&next, [shoot(ann, mog), shout(HERO)]), vec![0, 2, 4]));
}
