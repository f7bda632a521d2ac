//! Random schemas, rosters, frames and options, degenerate ones included: nothing panics, and
//! whatever is accepted keeps the library's promises.

use huddle::*;

use crate::toy::{Dice, frames};

const GROUPS: [Among; 4] = [Among::Enemies, Among::Allies, Among::Team, Among::Others];

fn some<T: Copy>(dice: &mut Dice, items: &[T]) -> Vec<T> {
    items.iter().copied().filter(|_| dice.below(5) > 0).collect()
}

fn schema(dice: &mut Dice) -> Result<Schema> {
    let (mut schema, mut features, mut actions) = (Schema::builder(), Vec::new(), Vec::new());
    for index in 0..dice.below(6) {
        let size = dice.pick(&[1e-9, 1.0, 30.0, 30.0, 1e12]);
        let kind = match dice.below(6) {
            0 => FeatureKind::Position2([-size, 0.0], [size, dice.pick(&[0.0, size])]),
            1 => FeatureKind::Position3([0.0; 3], [size; 3]),
            2 => FeatureKind::category((0..=dice.below(3)).map(|value| value.to_string())),
            3 => FeatureKind::Flag,
            _ => FeatureKind::Scalar(dice.pick(&[0.0, -size, size / 2.0]), size),
        };
        if dice.below(5) == 0 {
            schema.world_feature(index.to_string(), kind);
            continue;
        }
        features.push(schema.feature(index.to_string(), kind.clone()));
        if matches!(kind, FeatureKind::Scalar(..)) && dice.flip() {
            schema.health(features[features.len() - 1]);
        }
    }
    for index in 0..dice.below(5) {
        let (among, range) = (dice.pick(&GROUPS), dice.pick(&[1e-30, 10.0, f32::MAX, f32::INFINITY]));
        let anywhere = Targeting::Agent { among, range: f32::INFINITY };
        let spatial = [Targeting::Agent { among, range }, Targeting::Point { range }, Targeting::Move { stride: 2.0 }];
        let targeting = if dice.flip() { dice.pick(&spatial) } else { dice.pick(&[Targeting::None, anywhere]) };
        actions.push(schema.action(index.to_string(), targeting));
    }
    (0..=dice.below(3))
        .for_each(|index| _ = schema.class(index.to_string(), &some(dice, &features), &some(dice, &actions)));
    schema.build()
}

fn feature(dice: &mut Dice, schema: &Schema) -> FeatureId {
    FeatureId::new(dice.below(schema.features().len()))
}

fn subject(dice: &mut Dice, schema: &Schema) -> Subject {
    let feature = feature(dice, schema);
    let rank = dice.pick(&[Rank::Nearest, Rank::Farthest, Rank::Lowest(feature), Rank::Highest(feature)]);
    let (selector, agent) = (Selector::new(rank, dice.pick(&GROUPS)), AgentId::new(dice.below(3)));
    dice.pick(&[Subject::Me, Subject::Target, agent.into(), selector.into(), selector.within(9.0).into()])
}

fn measure(dice: &mut Dice, schema: &Schema) -> Measure {
    let (one, other, feature) = (subject(dice, schema), subject(dice, schema), feature(dice, schema));
    let of = Measure::of(one, feature);
    dice.pick(&[Measure::World(feature), of, of, Measure::Offset(one), Measure::Distance(one, other)])
}

/// Mostly within the kind's bounds, and whole for a category.
fn value(dice: &mut Dice, kind: &FeatureKind) -> Value {
    let (min, max) = kind.bounds();
    let mut point: Point = std::array::from_fn(|axis| dice.between(min[axis], max[axis]));
    match dice.below(12) {
        0 => return Value::UNSEEN,
        1 => point[0] = dice.pick(&[-1e12, -0.0, 0.25, 1e-40, 1e12]),
        2 => point = dice.pick(&[min, max]),
        _ if matches!(kind, FeatureKind::Category(_) | FeatureKind::Flag) => point[0] = point[0].round(),
        _ => {}
    }
    point.into()
}

fn point(dice: &mut Dice, schema: &Schema) -> Point {
    let space = schema.position().map_or(&FeatureKind::Flag, |id| &schema.features()[id.index()].kind);
    Some(value(dice, space)).filter(|value| value.is_seen()).map_or([0.0; 3], Value::point)
}

fn roster(dice: &mut Dice, schema: &Schema) -> Roster {
    let mut roster = Roster::builder(schema);
    for index in 0..dice.below(7) {
        let class = ClassId::new(dice.below(schema.classes().len()));
        let side = dice.pick(&[Side::Party, Side::Enemy, Side::Neutral]);
        let controller = dice.pick(&[Controller::Strategy, Controller::Model, Controller::Host]);
        match index {
            0 | 3 => roster.member(index.to_string(), class),
            1 | 4 => roster.enemy(index.to_string(), class),
            _ => roster.agent(index.to_string(), class, side, controller),
        };
    }
    if dice.flip() {
        roster.share(ClassId::new(0));
    }
    let mut similarity = if dice.flip() { Similarity::new() } else { Similarity::new().euclidean() };
    for _ in 0..dice.pick(&[0, 1, 12]) {
        let longer = similarity.clone().term(measure(dice, schema), dice.pick(&[0.0, 1e-6, 1.0, 1.0, 1e6]));
        let mut trial = roster.clone();
        trial.similarity(None, longer.clone());
        similarity = if trial.build().is_ok() { longer } else { similarity };
    }
    match dice.below(3) {
        0 => roster.similarity(None, similarity),
        1 => roster.model_similarity(None, similarity),
        _ => {}
    }
    roster.build().unwrap()
}

fn sap(dice: &mut Dice, schema: &Schema) -> Sap {
    let (whom, point) = (subject(dice, schema), point(dice, schema));
    let aim =
        dice.pick(&[Aim::None, Aim::On(whom), Aim::On(whom), Aim::Point(point), Aim::Toward(whom), Aim::Away(whom)]);
    let action = Action::new(ActionId::new(dice.below(schema.actions().len())), aim);
    let owner = dice.pick(&[Owner::Agent(AgentId::new(0)), Owner::Class(ClassId::new(0))]);
    let mut sap = Sap::new(owner, dice.pick(&[action, action, action, Action::WAIT]));
    for _ in 0..dice.below(3) {
        let measure = measure(dice, schema);
        sap.situation.set(measure, dice.pick(&[0.0.into(), 1.0.into(), point.into(), Value::UNSEEN]));
    }
    sap.guard = dice.pick(&[None, None, Some(0.0), Some(1.0)]);
    sap
}

/// Shows random frames, and holds every order to the last of them.
struct Noise {
    dice: Dice,
    frame: Frame,
    known: Option<Knowledge>,
}

impl Simulation for Noise {
    fn reset(&mut self, seed: u64, known: &Knowledge) -> Result<()> {
        (self.dice, self.known) = (Dice(seed), Some(known.clone()));
        Ok(())
    }

    fn observe(&mut self, frame: &mut Frame) -> Result<()> {
        let (roster, dice) = (frame.roster().clone(), &mut self.dice);
        let (schema, agents) = (roster.schema(), roster.slots().len());
        for (index, feature) in schema.features().iter().enumerate().filter(|(_, feature)| feature.of_world) {
            frame.set_world(FeatureId::new(index), value(dice, &feature.kind));
        }
        for (agent, slot) in
            roster.agents().filter(|it| self.known.as_ref().is_none_or(|known| known.knows_agent(it.0)))
        {
            let other = dice.pick(&[Status::Absent, Status::Dead, Status::Unseen, Status::Busy]);
            let mut writer =
                frame.agent(agent, if agent.index() == 0 || dice.below(3) > 0 { Status::Ready } else { other });
            let class = &schema.classes()[slot.class.index()];
            class.features.iter().for_each(|&id| _ = writer.set(id, value(dice, &schema.features()[id.index()].kind)));
            writer.legal_mask(!(dice.below(16) & dice.below(16)) as u64).block(AgentId::new(dice.below(agents)));
            if !class.actions.is_empty() {
                let order = Order::new(dice.pick(&class.actions)).at(point(dice, schema));
                let aimed = order.on(AgentId::new(dice.below(agents)));
                writer.began(dice.pick(&[None, Some(order), Some(aimed), Some(aimed)]));
            }
        }
        frame.set_fitness(dice.between(-1e12, 1e12));
        self.frame.clone_from(frame);
        Ok(())
    }

    fn step(&mut self, orders: &[Option<Order>]) -> Result<()> {
        let roster = self.frame.roster();
        for ((agent, slot), order) in roster.agents().zip(orders).filter_map(|(it, &order)| Some((it, order?))) {
            assert!(self.frame.status(agent) == Status::Ready && slot.controller != Controller::Host);
            assert!(roster.schema().classes()[slot.class.index()].actions.contains(&order.action));
            assert!(
                order.target.is_none_or(|target| matches!(self.frame.status(target), Status::Ready | Status::Busy))
            );
            assert!(order.point.iter().all(|number| number.is_finite()), "{order:?}");
        }
        Ok(())
    }
}

fn noise(roster: &Roster, seed: u64) -> Noise {
    Noise { dice: Dice(seed), frame: Frame::new(roster), known: None }
}

fn recording(dice: &mut Dice, roster: &Roster) -> Trace {
    let (mut game, mut recorder) = (noise(roster, dice.below(1 << 30) as u64), Recorder::new(roster, 20).unwrap());
    for _ in 0..dice.pick(&[0, 1, 20]) {
        game.observe(&mut Frame::new(roster)).unwrap();
        recorder.record(&game.frame).unwrap();
    }
    recorder.finish()
}

fn options(dice: &mut Dice, schema: &Schema) -> LearnerOptions {
    let paper = schema.health().filter(|_| dice.flip());
    let mut it = paper.map_or_else(LearnerOptions::default, LearnerOptions::paper);
    it.fitness = dice.pick(&[it.fitness, Fitness::Nearness, Fitness::Host]);
    (it.rule, it.model) = (dice.pick(&[Rule::paper(), Rule::default()]), dice.pick(&[it.model, ModelOptions::paper()]));
    (it.max_steps, it.max_rollouts, it.max_generations) =
        (dice.pick(&[1, 5]), dice.pick(&[40, 120]), dice.pick(&[0, 6]));
    (it.population, it.children) = (dice.pick(&[2, 3, 8]), dice.pick(&[1, 2, 12]));
    (it.initial_saps, it.max_saps) = dice.pick(&[(0, 1), (8, 1), (3, 5)]);
    (it.confirm_seeds, it.estimate_seeds, it.mutation_rate) =
        (dice.pick(&[1, 3]), dice.pick(&[1, 4]), dice.pick(&[0.0, 1.0]));
    (it.evolve, it.prune, it.review_hints) = (dice.below(4) > 0, dice.flip(), dice.flip());
    it
}

/// Returns whether the game was sound enough to learn in.
fn exercise(dice: &mut Dice) -> bool {
    let Ok(schema) = schema(dice) else { return false };
    let (roster, elsewhere) = (roster(dice, &schema), roster(dice, &schema));
    let who = dice.pick(&[Who::World, Who::Agent(AgentId::new(0)), Who::Side(Side::Enemy)]);
    let near = Condition::Near(who, feature(dice, &schema), 0.0.into(), 0.5);
    let mut huddle = Huddle::new(&roster, Goal::new([dice.pick(&[near, Condition::Dead(who), Condition::Dead(who)])]));
    huddle.options = options(dice, &schema);
    (0..10).for_each(|_| _ = huddle.hints.push(sap(dice, &schema)));
    for _ in 0..dice.below(4) {
        let source = if dice.below(4) == 0 { &elsewhere } else { &roster };
        huddle.view.add(recording(dice, source)).unwrap();
    }
    huddle.hints.carry_over(&elsewhere).unwrap();
    OpponentModel::new(&huddle.view.carry_over(&elsewhere).unwrap(), huddle.options.model).unwrap();
    check_host(&roster, &mut noise(&roster, 0), &CheckOptions::default()).unwrap();

    let Ok(learner) = huddle.learner(None) else { return false };
    let mut report = learner.run(&mut noise(&roster, 0)).unwrap();
    if learner.keep_searching() {
        report = learner.run(&mut noise(&roster, 0)).unwrap();
    }
    assert!(report.rollouts <= huddle.options.max_rollouts && learner.progress().best_fitness.is_finite());
    assert_eq!(report.strategy.hints().saps(), huddle.hints.saps());
    let mut checked = Strategy::new(&roster);
    report.strategy.saps().iter().for_each(|sap| checked.push(sap.clone()).unwrap());

    let (mut pilot, trace) = (Pilot::new(&report.strategy), recording(dice, &roster));
    pilot.set_model(Some(&report.model)).unwrap();
    report.model.compare(&trace).unwrap();
    for frame in frames(&trace) {
        let order = pilot.decide(&frame).unwrap()[0];
        let decision = pilot.explain(&frame, AgentId::new(0)).unwrap();
        assert_eq!(order, decision.fired.as_ref().and_then(|fired| fired.order));
        assert!(decision.fired.is_none_or(|fired| (0.0..=1.0).contains(&fired.distance)));
        let mut hint = Sap::new(AgentId::new(0), Action::WAIT);
        hint.situation = decision.situation;
        checked.push(hint).unwrap();
    }
    huddle.keep(&report).unwrap();
    huddle.backtrack(0).unwrap();
    huddle.learner(Some(&pilot)).unwrap().run(&mut noise(&roster, 0)).unwrap();
    true
}

#[test]
fn nothing_panics_and_what_is_learned_is_valid() {
    let run =
        |&seed: &u64| std::panic::catch_unwind(|| exercise(&mut Dice(seed))).unwrap_or_else(|_| panic!("seed {seed}"));
    let sound = (0..1500).filter(run).count();
    assert!(sound >= 200, "only {sound} games were sound enough to learn in");
}
