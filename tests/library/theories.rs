//! What the default model can learn of time, chance and movement, seen through the orders that a learner gives.

use huddle::*;

use crate::toy::*;

/// One fight between Gruk and two heroes who stand still, in which nobody is hurt.
#[derive(Clone)]
struct Stage {
    step: usize,
    place: [f32; 2],
    destination: Option<[f32; 2]>,
    began: Option<Order>,
    /// Changes the frame of a step.
    scene: fn(usize, &mut Frame),
}

impl Stage {
    fn new(scene: fn(usize, &mut Frame)) -> Self {
        Self { step: 0, place: [6.0, 4.0], destination: None, began: None, scene }
    }

    fn observe(&self, frame: &mut Frame) {
        frame.agent(ANN, Status::Ready).set(PLACE, [4.0, 4.0]).set(HEALTH, 80.0);
        frame.agent(BOB, Status::Ready).set(PLACE, [4.0, 6.0]).set(HEALTH, 80.0);
        frame.agent(GRUK, Status::Ready).set(PLACE, self.place).set(HEALTH, 90.0).began(self.began);
        (self.scene)(self.step, frame);
    }

    /// Gruk walks on by himself, half a metre a step.
    fn step(&mut self, order: Option<Order>) {
        self.step += 1;
        self.began = order;
        if let Some(Order { action: WALK, point: [x, y, _], .. }) = order {
            self.destination = Some([x, y]);
        }
        if let Some(there) = self.destination {
            let way = [there[0] - self.place[0], there[1] - self.place[1]];
            let share = 0.5 / way[0].hypot(way[1]);
            if share >= 1.0 {
                self.place = there;
                self.destination = None;
            } else {
                self.place = [self.place[0] + share * way[0], self.place[1] + share * way[1]];
            }
        }
    }
}

const LENGTH: usize = 120;

fn plain(_: usize, _: &mut Frame) {}

/// What the party sees of a brain in one fight.
fn watch(scene: fn(usize, &mut Frame), mut brain: impl FnMut(&Stage) -> Option<Order>) -> Trace {
    let roster = roster();
    let mut stage = Stage::new(scene);
    let frame = |_| {
        let frame = edited(Frame::new(&roster), |frame| stage.observe(frame));
        stage.step(brain(&stage));
        frame
    };
    trace(&(0..LENGTH).map(frame).collect::<Vec<_>>())
}

struct Rehearsal {
    stage: Stage,
    /// By rollout: Gruk's orders, each with its step.
    fights: Vec<Vec<(usize, Order)>>,
}

impl Simulation for Rehearsal {
    fn reset(&mut self, _: u64, _: &Knowledge) -> Result<()> {
        self.stage = Stage::new(self.stage.scene);
        self.fights.push(Vec::new());
        Ok(())
    }

    fn observe(&mut self, frame: &mut Frame) -> Result<()> {
        self.stage.observe(frame);
        Ok(())
    }

    fn step(&mut self, orders: &[Option<Order>]) -> Result<()> {
        let order = orders[GRUK.index()];
        self.fights.last_mut().unwrap().extend(order.map(|order| (self.stage.step, order)));
        self.stage.step(order);
        Ok(())
    }
}

/// What the modelled Gruk does in each fight of a short huddle.
fn modelled(traces: impl IntoIterator<Item = Trace>, scene: fn(usize, &mut Frame)) -> Vec<Vec<(usize, Order)>> {
    let roster = roster();
    let mut huddle = Huddle::new(&roster, Goal::victory());
    huddle.view = view(&roster, traces);
    huddle.options.max_steps = LENGTH as u32;
    huddle.options.max_rollouts = 100;
    let mut rehearsal = Rehearsal { stage: Stage::new(scene), fights: Vec::new() };
    huddle.learn(&mut rehearsal).unwrap();
    rehearsal.fights
}

fn steps_of(fight: &[(usize, Order)], action: ActionId) -> Vec<usize> {
    fight.iter().filter(|(_, order)| order.action == action).map(|(step, _)| *step).collect()
}

fn share<T>(items: impl IntoIterator<Item = T>, holds: impl Fn(T) -> bool) -> f32 {
    let results: Vec<bool> = items.into_iter().map(holds).collect();
    results.iter().filter(|&&holds| holds).count() as f32 / results.len() as f32
}

const HIT_ANN: Option<Order> = Some(Order::new(HIT).on(ANN));
const SHOUTING: Option<Order> = Some(Order::new(SHOUT));

fn shouts_every_twelve_steps(stage: &Stage) -> Option<Order> {
    if stage.step % 12 == 5 { SHOUTING } else { HIT_ANN }
}

fn heroes_far_off(_: usize, frame: &mut Frame) {
    frame.agent(ANN, Status::Ready).set(PLACE, [20.0, 0.0]);
    frame.agent(BOB, Status::Ready).set(PLACE, [20.0, 10.0]);
}

#[test]
fn an_ability_on_a_timer_keeps_its_period() {
    let fights = modelled([watch(plain, shouts_every_twelve_steps)], plain);
    let gaps = fights
        .iter()
        .flat_map(|fight| steps_of(fight, SHOUT).windows(2).map(|two| two[1] - two[0]).collect::<Vec<_>>());
    assert!(share(gaps, |gap| (10..=13).contains(&gap)) > 0.9);
}

#[test]
fn an_ability_is_not_used_much_more_often_where_nothing_else_can_be_done() {
    let seen = LENGTH / 12;
    for fight in modelled([watch(plain, shouts_every_twelve_steps)], heroes_far_off) {
        assert!(steps_of(&fight, SHOUT).len() <= seen * 17 / 10, "{fight:?}");
    }
}

#[test]
fn a_rotation_keeps_its_order() {
    let rotation = [Order::new(SHOUT), Order::new(HEAL).on(GRUK), Order::new(SHOOT).on(BOB)];
    let fight = |seed| {
        let mut dice = Dice(seed);
        let mut cast = 0;
        let mut due = 0;
        watch(plain, move |stage| {
            if stage.step < due {
                return HIT_ANN;
            }
            due = stage.step + 4 + dice.below(5);
            cast += 1;
            Some(rotation[cast % 3])
        })
    };
    let place = |order: &Order| rotation.iter().position(|known| known.action == order.action);
    let fights = modelled((0..3).map(fight), plain);
    let casts = fights.iter().map(|fight| fight.iter().filter_map(|(_, order)| place(order)).collect::<Vec<_>>());
    let pairs: Vec<_> =
        casts.flat_map(|casts| casts.windows(2).map(|two| (two[0], two[1])).collect::<Vec<_>>()).collect();
    assert!(pairs.len() > 10 * fights.len());
    assert!(share(pairs, |(first, next)| next == (first + 1) % 3) > 0.9);
}

#[test]
fn a_phase_begins_at_the_health_at_which_it_was_seen_to() {
    fn slow(step: usize, frame: &mut Frame) {
        frame.agent(GRUK, Status::Ready).set(HEALTH, 100.0 - 0.7 * step as f32);
    }
    fn quick(step: usize, frame: &mut Frame) {
        frame.agent(GRUK, Status::Ready).set(HEALTH, (100.0 - step as f32).max(1.0));
    }
    fn sudden(step: usize, frame: &mut Frame) {
        frame.agent(GRUK, Status::Ready).set(HEALTH, (100.0 - 5.0 * step as f32).max(20.0));
    }
    let traces = [(slow as fn(usize, &mut Frame), 72), (quick, 51)]
        .map(|(scene, below_half)| watch(scene, |stage| if stage.step >= below_half { SHOUTING } else { HIT_ANN }));
    assert!(share(modelled(traces, sudden), |fight| matches!(steps_of(&fight, SHOUT).first(), Some(10..=12))) > 0.8);
}

#[test]
fn a_reaction_comes_after_its_delay() {
    fn ann_shouts<const FIRST: usize, const SECOND: usize>(step: usize, frame: &mut Frame) {
        frame.agent(ANN, Status::Ready).began((step == FIRST || step == SECOND).then_some(Order::new(SHOUT)));
    }
    let heal = Some(Order::new(HEAL).on(GRUK));
    let answers = |steps: [usize; 2]| {
        move |stage: &Stage| if steps.map(|step| step + 4).contains(&stage.step) { heal } else { HIT_ANN }
    };
    let traces = [
        watch(ann_shouts::<10, 70>, answers([10, 70])),
        watch(ann_shouts::<30, 55>, answers([30, 55])),
        watch(ann_shouts::<48, 100>, answers([48, 100])),
    ];
    assert!(share(modelled(traces, ann_shouts::<20, 85>), |fight| steps_of(&fight, HEAL) == [24, 89]) > 0.7);
}

#[test]
fn a_random_victim_is_random() {
    let mut dice = Dice(1);
    let trace =
        watch(
            plain,
            |stage| if stage.step % 3 == 0 { Some(Order::new(SHOOT).on(dice.pick(&[ANN, BOB]))) } else { HIT_ANN },
        );
    let shots = modelled([trace], plain).into_iter().flatten().filter(|(_, order)| order.action == SHOOT);
    assert!((0.3..0.7).contains(&share(shots, |(_, order)| order.target == Some(BOB))));
}

const ROUTE: [[f32; 2]; 3] = [[10.0, 2.0], [14.0, 4.0], [10.0, 8.0]];

fn rounds() -> impl FnMut(&Stage) -> Option<Order> {
    let mut leg = 0;
    let mut rested = 0;
    move |stage| {
        rested += usize::from(stage.destination.is_none());
        (rested > 3).then(|| {
            rested = 0;
            leg += 1;
            Order::new(WALK).at(ROUTE[leg % 3])
        })
    }
}

fn patrol() -> Trace {
    watch(plain, rounds())
}

#[track_caller]
fn assert_patrols(fights: &[Vec<(usize, Order)>]) {
    let post = |order: &Order| ROUTE.iter().position(|post| post[..] == order.point[..2]);
    let legs: Vec<_> =
        fights.iter().flat_map(|fight| fight.windows(2).map(|two| (post(&two[0].1), post(&two[1].1)))).collect();
    assert!(legs.len() > 6 * fights.len(), "{} legs in {} fights", legs.len(), fights.len());
    assert!(share(legs, |(from, to)| from.is_some() && to == from.map(|from| (from + 1) % 3)) > 0.9);
}

#[test]
fn a_patrol_follows_its_route_wherever_the_party_is() {
    assert_patrols(&modelled([patrol(), patrol()], heroes_far_off));
}

#[test]
fn a_patrol_goes_on_out_of_sight() {
    fn fog(step: usize, frame: &mut Frame) {
        if step > 10 {
            frame.agent(GRUK, Status::Unseen);
        }
    }
    assert_patrols(&modelled([patrol(), patrol()], fog));
}

#[test]
fn an_attack_order_that_chases_by_itself_is_given_once_and_from_afar() {
    let trace = || watch(heroes_far_off, |stage| HIT_ANN.filter(|_| stage.step == 0));
    let fights = modelled([trace(), trace()], heroes_far_off);
    assert!(share(fights, |fight| fight == [(0, HIT_ANN.unwrap())]) > 0.7);
}

#[test]
fn theories_differ_on_a_target_that_was_never_out_of_reach() {
    fn ann_is_hurt(step: usize, frame: &mut Frame) {
        frame.agent(ANN, Status::Ready).set(HEALTH, 80.0 - 0.1 * step as f32);
    }
    fn ann_runs_off(step: usize, frame: &mut Frame) {
        ann_is_hurt(step, frame);
        if step >= 20 {
            frame.agent(ANN, Status::Ready).set(PLACE, [20.0, 0.0]);
        }
    }
    let trace =
        watch(ann_is_hurt, |stage| if stage.step == 0 { Some(Order::new(WALK).at([5.5, 4.5])) } else { HIT_ANN });
    let fights = modelled([trace], ann_runs_off);
    let answer =
        |fight: &Vec<(usize, Order)>| fight.iter().find(|(step, _)| *step == 20).and_then(|(_, order)| order.target);
    assert!(share(&fights, |fight| answer(fight) == Some(ANN)) > 0.1);
    assert!(share(&fights, |fight| answer(fight) == Some(BOB)) > 0.1);
}

#[test]
fn a_later_fight_settles_what_the_view_left_open() {
    let near = || watch(plain, shouts_every_twelve_steps);
    let far = watch(heroes_far_off, |_| Some(Order::new(SHOOT).on(BOB)));
    let shoots = |fight: Vec<(usize, Order)>| steps_of(&fight, SHOOT).len() > LENGTH / 2;
    assert_eq!(share(modelled([near()], heroes_far_off), shoots), 0.0);
    assert!(share(modelled([near(), far], heroes_far_off), shoots) > 0.8);
}

#[test]
fn theories_differ_on_a_victim_who_was_always_both_the_nearest_and_the_weakest() {
    fn ann_is_weakest(_: usize, frame: &mut Frame) {
        frame.agent(ANN, Status::Ready).set(HEALTH, 50.0);
    }
    fn bob_becomes_weakest(step: usize, frame: &mut Frame) {
        ann_is_weakest(step, frame);
        if step >= 20 {
            frame.agent(BOB, Status::Ready).set(HEALTH, 20.0);
        }
    }
    let fights = modelled([watch(ann_is_weakest, |_| HIT_ANN)], bob_becomes_weakest);
    let turns_on_bob =
        share(fights, |fight| fight.iter().any(|&(step, order)| step == 20 && order.target == Some(BOB)));
    assert!((0.08..0.5).contains(&turns_on_bob), "{turns_on_bob}");
}

#[test]
fn a_patrol_leaves_its_route_only_for_someone_whom_it_sees() {
    fn ann_shows_at<const STEP: usize>(step: usize, frame: &mut Frame) {
        frame.agent(ANN, Status::Ready).set(PLACE, [2.0 + step as f32 / 50.0, 1.0]);
        frame.agent(GRUK, Status::Ready).block(BOB);
        if step != STEP {
            frame.agent(GRUK, Status::Ready).block(ANN);
        }
    }
    fn guard<const STEP: usize>() -> Trace {
        let mut rounds = rounds();
        watch(ann_shows_at::<STEP>, move |stage| match stage.step == STEP {
            true => Some(Order::new(WALK).at([2.0 + STEP as f32 / 50.0, 1.0])),
            false => rounds(stage),
        })
    }
    let view = || [guard::<30>(), guard::<55>(), guard::<80>()];
    let goes_to_ann = |fight: Vec<(usize, Order)>| fight.iter().any(|(_, order)| order.point[0] < 5.0);
    assert!(share(modelled(view(), ann_shows_at::<LENGTH>), goes_to_ann) < 0.1);
    assert!(share(modelled(view(), ann_shows_at::<40>), goes_to_ann) > 0.7);
}

#[test]
fn an_enemy_that_was_never_seen_to_stand_about_does_not() {
    fn ann_rests(step: usize, frame: &mut Frame) {
        frame.agent(ANN, Status::Ready).set(MOOD, u8::from(step < 2));
    }
    fn ann_stays_angry(_: usize, frame: &mut Frame) {
        frame.agent(ANN, Status::Ready).set(MOOD, 1).began(Some(Order::new(HIT).on(GRUK)));
    }
    let trace = || watch(ann_rests, |stage| HIT_ANN.filter(|_| stage.step >= 2));
    for fight in modelled([trace(), trace(), trace()], ann_stays_angry) {
        assert!(steps_of(&fight, HIT).len() > LENGTH * 9 / 10, "{fight:?}");
    }
}

#[test]
fn a_huddle_entered_in_mid_fight_knows_when_an_ability_was_last_used() {
    let roster = roster();
    let seen = watch(plain, shouts_every_twelve_steps);
    let mut huddle = Huddle::new(&roster, Goal::victory());
    huddle.view = view(&roster, [seen.clone()]);
    huddle.options.max_steps = 20;
    huddle.options.max_rollouts = 100;
    // Gruk last shouted at step 41, so the next shout is due 8 steps from here.
    let mut pilot = Pilot::new(&huddle.hints);
    pilot.replay(&seen, 45, &mut Frame::new(&roster)).unwrap();
    let mut rehearsal = Rehearsal { stage: Stage::new(plain), fights: Vec::new() };
    huddle.learner(Some(&pilot)).unwrap().run(&mut rehearsal).unwrap();
    assert!(share(rehearsal.fights, |fight| matches!(steps_of(&fight, SHOUT).first(), Some(6..=9))) > 0.9);
}
