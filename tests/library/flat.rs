//! Flat frames, and lanes that are served in a batch.

use huddle::*;

use crate::toy::*;

#[test]
fn a_row_fills_a_frame_as_the_setters_do() {
    let roster = roster();
    let mut by_setters = moment(&roster);
    let order = Order::new(SHOOT).on(GRUK);
    by_setters.agent(BOB, Status::Ready).legal_mask(5).began(order).block(MOG);
    let row = by_setters.values_mut().to_vec();
    let values = [vec![0.0; row.len()], row].concat();
    let status = [[Status::Dead; 4], EVERYONE.map(|agent| by_setters.status(agent))].concat();
    let mut legal = [u64::MAX; 8];
    legal[5] = 5;
    let mut began = [None; 8];
    began[5] = Some(order);
    let mut blocked = [false; 32];
    blocked[16 + 4 * BOB.index() + MOG.index()] = true;
    let mut frames = FlatFrames::new(&values, &status);
    frames.legal = &legal;
    frames.began = &began;
    frames.blocked = &blocked;

    let mut frame = Frame::new(&roster);
    frames.read(1, &mut frame).unwrap();
    assert_eq!(trace(&[frame.clone()]), trace(&[by_setters]));
    assert_fails(frames.read(2, &mut frame), ErrorKind::Invalid, "no row 2");
    frames.over = &[true];
    assert_fails(frames.read(0, &mut frame), ErrorKind::Invalid, "`over` has 1 items, and not 2 rows of 1");
}

#[test]
fn a_rows_padding_may_hold_anything() {
    let roster = roster();
    let mut values = moment(&roster).values_mut().to_vec();
    let place = |agent, feature| roster.value_index(Some(agent), feature).unwrap();
    for (hero, padding) in [(ANN, f32::NAN), (BOB, 0.0)] {
        values[place(hero, PLACE) + place(GRUK, RAGE) - place(GRUK, PLACE)] = padding;
    }
    let mut frame = Frame::new(&roster);
    FlatFrames::new(&values, &[Status::Ready; 4]).read(0, &mut frame).unwrap();
    assert_eq!(frame.values_mut(), moment(&roster).values_mut());
}

#[test]
fn a_batch_gives_the_result_of_a_plain_run_even_after_a_wrong_row() {
    const LANES: usize = 5;
    let huddle = huddle(&roster());
    let plain = huddle.learner(None).unwrap().run(&mut Skirmish::default()).unwrap();
    let learner = huddle.learner(None).unwrap();
    assert_fails(LaneBatch::new(&learner, 0), ErrorKind::Limit, "lanes");
    let mut batch = LaneBatch::new(&learner, LANES).unwrap();
    let mut games: [Skirmish; LANES] = Default::default();
    let mut frame = Frame::new(&roster());
    for round in 0.. {
        for (request, game) in batch.requests(u64::MAX).unwrap().zip(&mut games) {
            match request {
                Request::Reset { seed, known, .. } => game.reset(seed, known).unwrap(),
                Request::Step(orders) => game.step(orders).unwrap(),
                Request::Wait | Request::Done => {}
            }
        }
        if learner.progress().stage == Stage::Done {
            break;
        }
        let mut values = Vec::new();
        let mut status = Vec::new();
        let mut began = Vec::new();
        for game in &mut games {
            frame.clear();
            game.observe(&mut frame).unwrap();
            values.extend_from_slice(frame.values_mut());
            status.extend(EVERYONE.map(|agent| frame.status(agent)));
            began.extend(EVERYONE.map(|agent| frame.began(agent)));
        }
        if round == 0 {
            values[0] = f32::NAN;
        }
        let mut frames = FlatFrames::new(&values, &status);
        frames.began = &began;
        match round {
            0 => assert_fails(batch.submit(&frames), ErrorKind::Host, "lane 0: "),
            _ => batch.submit(&frames).unwrap(),
        }
    }
    let report = learner.report().unwrap();
    assert_eq!(report.strategy, plain.strategy);
    assert_eq!(report.steps, plain.steps);
}
