//! Recording, fog of war, and what the player knows.

use huddle::*;

use crate::toy::*;

/// A moment with Gruk hidden, of whom a careless host still says a lot.
fn leaky(roster: &Roster, secret: f32) -> Frame {
    edited(moment(roster), |frame| {
        let mut gruk = frame.agent(GRUK, Status::Unseen);
        gruk.set(PLACE, [secret, 4.0]).set(HEALTH, secret).set(RAGE, secret).set(MOOD, 2);
        if secret > 5.0 {
            gruk.began(Order::new(BLAST).on(ANN)).legal(HIT, false).block(ANN);
            frame.agent(ANN, Status::Ready).block(GRUK);
        }
    })
}

#[test]
fn an_unseen_agent_leaves_nothing_in_a_trace() {
    let roster = roster();
    let recorded = trace(&[leaky(&roster, 9.0)]);
    assert_eq!(recorded, trace(&[leaky(&roster, 3.0)]));
    let mut frame = frames(&recorded).remove(0);
    assert_eq!((frame.status(GRUK), frame.began(GRUK)), (Status::Unseen, None));
    assert_eq!(frame.values_mut()[roster.value_index(Some(GRUK), HEALTH).unwrap()], UNSEEN);
    let view = view(&roster, [recorded]);
    for fact in [Fact::Agent(GRUK), Fact::Feature(Some(ORC), RAGE), Fact::Action(ORC, BLAST), Fact::Value(MOOD, 2)] {
        assert!(!view.knowledge().knows(fact), "{fact:?}");
    }
}

#[test]
fn an_unseen_agent_reaches_no_decision() {
    let measures = [Measure::of(GRUK, HEALTH), Measure::distance_to(GRUK), Measure::Offset(GRUK.into())];
    let roster = roster_comparing(measures.into_iter().fold(Similarity::new(), |all, measure| all.term(measure, 1.0)));
    let mut pilot = Pilot::new(&strategy(&roster, [Sap::new(ANN, Action::on(SHOOT, GRUK))]));
    let frame = leaky(&roster, 6.0);
    assert_eq!(pilot.decide(&frame).unwrap(), [None; 4]);
    assert_eq!(pilot.target(GRUK), None);
    assert_eq!(
        pilot.explain(&frame, ANN).unwrap().situation.readings(),
        measures.map(|measure| (measure, Value::UNSEEN))
    );
}

#[test]
fn a_trace_gives_back_what_was_recorded() {
    let roster = roster();
    let blast = Order::new(BLAST).at([1.0, 2.0]);
    let frame = edited(moment(&roster), |frame| {
        frame.agent(MOG, Status::Busy).began(blast);
        frame.agent(ANN, Status::Ready).block(GRUK).legal(SHOUT, false);
    });
    let read = frames(&trace(&[moment(&roster), frame])).remove(1);
    assert_eq!((read.status(MOG), read.began(MOG)), (Status::Busy, Some(blast)));
    assert_eq!(read.value(Some(MOG), PLACE), Some([12.0, 10.0].into()));
    assert_eq!((read.value(None, TIME), read.value(Some(MOG), RAGE)), (Some(50.0.into()), None));
    let mut pilot = Pilot::new(&strategy(&roster, [shout(ANN), Sap::new(ANN, Action::on(HIT, GRUK))]));
    assert_eq!(pilot.decide(&read).unwrap()[0], None);
}

#[test]
fn a_full_recorder_says_so_and_keeps_its_frames() {
    let roster = roster();
    let (mut recorder, frame) = (Recorder::new(&roster, 2).unwrap(), moment(&roster));
    (0..2).for_each(|_| recorder.record(&frame).unwrap());
    assert_fails(recorder.record(&leaky(&roster, 1.0)), ErrorKind::Limit, "full at 2 frames");
    assert_eq!(recorder.finish(), trace(&[frame.clone(), frame.clone()]));
    recorder.record(&frame).unwrap();
    assert_eq!(recorder.frame_count(), 1);
}

#[test]
fn a_full_view_gives_back_its_oldest_trace_and_forgets_no_fact() {
    let roster = roster();
    let (first, second) = (trace(&[moment(&roster)]), trace(&[leaky(&roster, 1.0)]));
    let mut view = View::new(&roster, 1).unwrap();
    assert_eq!(view.add(first.clone()).unwrap(), None);
    assert_eq!(view.add(second.clone()).unwrap(), Some(first));
    assert_eq!(view.traces(), [second]);
    assert!(view.knowledge().knows_agent(GRUK));
}

#[test]
fn the_player_knows_the_party_what_was_seen_and_what_was_revealed() {
    let roster = roster();
    let party = [Fact::Agent(BOB), Fact::Action(HERO, BLAST), Fact::Feature(Some(HERO), MOOD)];
    let seen = [Fact::Agent(MOG), Fact::Action(ORC, HIT), Fact::Feature(None, TIME), Fact::Value(MOOD, 0)];
    let secret = [Fact::Action(ORC, BLAST), Fact::Feature(Some(ORC), RAGE), Fact::Value(MOOD, 1)];
    let known = |view: &View| {
        let count = |facts: &[Fact]| facts.iter().filter(|&&fact| view.knowledge().knows(fact)).count();
        [count(&party), count(&seen), count(&secret)]
    };
    let mut view = view(&roster, []);
    assert_eq!(known(&view), [3, 0, 0]);
    let hit = edited(moment(&roster), |frame| _ = frame.agent(GRUK, Status::Ready).began(Order::new(HIT).on(ANN)));
    view.add(trace(&[hit])).unwrap();
    assert_eq!(known(&view), [3, 4, 0]);
    secret.into_iter().for_each(|fact| view.reveal(fact).unwrap());
    assert_eq!(known(&view), [3, 4, 3]);
}

#[test]
fn a_view_carries_over_what_is_known_of_a_class_but_not_of_its_agents() {
    let roster = roster();
    let mut next = Roster::builder(roster.schema());
    let (ugh, cid) = (next.enemy("ugh", ORC), next.member("cid", HERO));
    let next = next.build().unwrap();
    let view = huddle(&roster).view.carry_over(&next).unwrap();
    let facts = [Fact::Action(ORC, HIT), Fact::Agent(cid), Fact::Agent(ugh)];
    assert_eq!(facts.map(|fact| view.knowledge().knows(fact)), [true, true, false]);

    let mut pilot = Pilot::new(&Strategy::new(&next));
    pilot.set_model(Some(&OpponentModel::new(&view, ModelOptions::default()).unwrap())).unwrap();
    for (x, action) in [(14.0, WALK), (4.0, HIT)] {
        let mut frame = Frame::new(&next);
        frame.agent(cid, Status::Ready).set(PLACE, [2.0, 3.0]).set(HEALTH, 100.0);
        frame.agent(ugh, Status::Ready).set(PLACE, [x, 3.0]).set(HEALTH, 90.0);
        let order = pilot.decide(&frame).unwrap()[ugh.index()].unwrap();
        assert_eq!((order.action, order.target), (action, Some(cid)));
    }
}

fn previewed(huddle: &mut Huddle, game: &mut Skirmish) -> Vec<Frame> {
    huddle.options.max_generations = 0;
    frames(&huddle.learn(game).unwrap().preview)
}

#[test]
fn a_feature_never_seen_is_masked_in_simulation_until_revealed() {
    let (mut huddle, mut game) = (huddle(&roster()), Skirmish::default());
    game.shows_rage = true;
    assert!(previewed(&mut huddle, &mut game).iter().all(|frame| frame.value(Some(GRUK), RAGE).is_none()));
    huddle.view.reveal(Fact::Feature(Some(ORC), RAGE)).unwrap();
    assert_eq!(previewed(&mut huddle, &mut game)[0].value(Some(GRUK), RAGE), Some(7.0.into()));
}

#[test]
fn a_reinforcement_never_seen_never_appears() {
    let roster = roster();
    let (mut huddle, mut game) = (huddle(&roster), Skirmish::real());
    game.reset(1, &knowing(&roster, &[GRUK])).unwrap();
    huddle.view = view(&roster, [play_on(&mut game, &mut Pilot::new(&huddle.hints)).1]);
    let preview = previewed(&mut huddle, &mut Skirmish::default());
    assert!(preview.iter().all(|frame| frame.status(MOG) == Status::Absent && frame.status(GRUK) != Status::Absent));

    let mut lane = huddle.learner(None).unwrap().lane();
    while matches!(lane.request(), Request::Wait) {}
    *lane.frame_mut() = moment(&roster);
    assert_fails(lane.submit(), ErrorKind::Host, "'mog', whom the view has never seen");
}

/// A game whose host fills frames in bulk, with zeros where the heroes have no rage.
struct ZeroPadded(Skirmish);

fn pad_with_zeros(frame: &mut Frame) {
    let roster = frame.roster().clone();
    let place = |agent, feature| roster.value_index(Some(agent), feature).unwrap();
    for hero in [ANN, BOB] {
        frame.values_mut()[place(hero, PLACE) + place(GRUK, RAGE) - place(GRUK, PLACE)] = 0.0;
    }
}

impl Simulation for ZeroPadded {
    fn reset(&mut self, seed: u64, known: &Knowledge) -> Result<()> {
        self.0.reset(seed, known)
    }

    fn observe(&mut self, frame: &mut Frame) -> Result<()> {
        self.0.observe(frame).map(|()| pad_with_zeros(frame))
    }

    fn step(&mut self, orders: &[Option<Order>]) -> Result<()> {
        self.0.step(orders)
    }
}

#[test]
fn the_place_of_a_feature_that_a_class_lacks_is_never_read() {
    let roster = roster();
    let calmest_ally = Selector::new(Rank::Lowest(RAGE), Among::Allies);
    let hints = strategy(&roster, [Sap::new(ANN, Action::on(HEAL, calmest_ally))]);
    let padded = edited(moment(&roster), pad_with_zeros);

    let mut pilot = Pilot::new(&hints);
    assert_eq!(pilot.decide(&padded).unwrap()[ANN.index()], None);
    assert!(pilot.explain(&padded, ANN).unwrap().fired.is_none());
    assert!(trace(&[padded]) == trace(&[moment(&roster)]));

    let mut huddle = huddle(&roster);
    huddle.hints = hints;
    assert_eq!(huddle.learn(&mut ZeroPadded(Skirmish::default())).unwrap().saps[0].fires, 0);
}
