//! Random content, drawn by name: one seed gives the same content in every version of the game.

use huddle::*;

use crate::game::*;

/// The value of a feature of agents, unless the game lacks it.
fn value(game: &Game, dice: &mut Dice, feature: &str) -> Option<Value> {
    match feature {
        _ if dice.one_in(8) => Some(Value::UNSEEN),
        "position" => Some([dice.upto(40.0), dice.upto(40.0)].into()),
        "sword" => game.sword(dice.pick(&SWORDS)).map(Value::from),
        "stunned" => Some(dice.one_in(2).into()),
        _ => Some(dice.upto(100.0).into()),
    }
}

fn subject(game: &Game, dice: &mut Dice) -> Subject {
    match dice.below(5) {
        0 => Subject::Me,
        1 => Subject::Target,
        2 => game.agent(dice.pick(&PARTY)).into(),
        3 => game.agent(dice.pick(&ENEMIES)).into(),
        _ => selector(game, dice),
    }
}

fn selector(game: &Game, dice: &mut Dice) -> Subject {
    let feature = game.feature(dice.pick(&["health", "distance from home"]));
    let rank = dice.pick(&[Rank::Nearest, Rank::Farthest, Rank::Lowest(feature), Rank::Highest(feature)]);
    let mut selector = Selector::new(rank, dice.pick(&[Among::Enemies, Among::Allies, Among::Team, Among::Others]));
    selector.class = dice.one_in(2).then(|| game.class(dice.pick(&CLASSES)));
    selector.within = dice.one_in(2).then(|| dice.upto(50.0));
    selector.into()
}

fn sap(game: &Game, dice: &mut Dice) -> Sap {
    let owner: Owner = if dice.one_in(4) { game.class("hero").into() } else { game.agent(dice.pick(&PARTY)).into() };
    let point = [dice.upto(40.0), dice.upto(40.0)];
    let whom = subject(game, dice);
    let actions = [
        Action::WAIT,
        Action::new(game.action("shout"), Aim::None),
        Action::on(game.action("strike"), game.agent(dice.pick(&ENEMIES))),
        Action::on(game.action("strike"), selector(game, dice)),
        Action::on(game.action("rain"), whom),
        Action::at(game.action("rain"), point),
        Action::at(game.action("move"), point),
        Action::new(game.action("move"), Aim::Toward(whom)),
        Action::new(game.action("move"), Aim::Away(whom)),
    ];
    let mut sap = Sap::new(owner, dice.pick(&actions));
    for _ in 0..dice.below(7) {
        let whom = subject(game, dice);
        let feature = dice.pick(&FEATURES);
        sap = match dice.below(8) {
            0 => sap.when(Measure::World(game.feature("night")), dice.one_in(2)),
            1 => sap.when(Measure::World(game.feature("wind")), [dice.upto(9.0), 0.0, dice.upto(9.0)]),
            2 => sap.when(Measure::Offset(whom), [-dice.upto(40.0), dice.upto(40.0)]),
            3 => sap.when(Measure::Distance(subject(game, dice), whom), dice.upto(50.0)),
            _ => sap.when(Measure::Feature(whom, game.feature(feature)), value(game, dice, feature).unwrap()),
        };
    }
    match dice.below(3) {
        0 => sap.origin = Origin::Learned,
        1 => sap.guard = Some(dice.upto(1.0)),
        _ => sap.note = dice.pick(&["", "hide!", "two\nlines, \"é\" \\ \u{1b}[2J 🛡"]).to_owned(),
    }
    sap
}

pub fn strategy(game: &Game, seed: u64, saps: usize) -> Strategy {
    let mut strategy = Strategy::new(&game.roster);
    let dice = &mut Dice::new(seed);
    let mut rule = Rule::default();
    (rule.nearest_legal, rule.guards) = (dice.one_in(2), dice.one_in(2));
    strategy.set_rule(rule);
    strategy.set_label(format!("crypt \"{seed}\"\n")).unwrap();
    (0..saps).for_each(|_| strategy.push(sap(game, dice)).unwrap());
    strategy
}

/// Whatever the game lacks is drawn all the same, and left out.
fn fill(game: &Game, cast: &[&str], dice: &mut Dice, frame: &mut Frame) {
    let roster = frame.roster().clone();
    let schema = roster.schema();
    frame.clear();
    let night = dice.one_in(2);
    let wind = [dice.upto(9.0), dice.upto(9.0), dice.upto(9.0)];
    schema.find_feature("night").into_iter().for_each(|feature| frame.set_world(feature, night));
    frame.set_world(game.feature("wind"), wind);
    for name in cast {
        let status = dice.pick(&[Status::Absent, Status::Dead, Status::Unseen, Status::Busy, Status::Ready]);
        let status = if dice.one_in(2) { Status::Ready } else { status };
        let values = FEATURES.map(|feature| schema.find_feature(feature).zip(value(game, dice, feature)));
        let illegal = schema.find_action(dice.pick(&ACTIONS));
        let blocked = roster.find_agent(dice.pick(cast));
        let kind = dice.pick(&ACTIONS);
        let target = dice.pick(cast);
        let point = [dice.upto(40.0), dice.upto(40.0)];
        let order = schema.find_action(kind).map(|kind| Order::new(kind).at(point));
        let order = match kind {
            _ if dice.one_in(2) => None,
            "strike" | "move" => order.zip(roster.find_agent(target)).map(|(order, target)| order.on(target)),
            _ => order,
        };
        let Some(agent) = roster.find_agent(name) else { continue };
        let mut agent = frame.agent(agent, status);
        values.into_iter().flatten().for_each(|(feature, value)| _ = agent.set(feature, value));
        illegal.into_iter().for_each(|action| _ = agent.legal(action, false));
        blocked.into_iter().for_each(|target| _ = agent.block(target));
        agent.began(order);
    }
}

fn recording(game: &Game, roster: &Roster, cast: &[&str], seed: u64, frames: usize) -> Trace {
    let mut recorder = Recorder::new(roster, frames).unwrap();
    let mut frame = Frame::new(roster);
    let mut dice = Dice::new(seed);
    for _ in 0..frames {
        fill(game, cast, &mut dice, &mut frame);
        recorder.record(&frame).unwrap();
    }
    recorder.finish()
}

pub fn trace(game: &Game, seed: u64, frames: usize) -> Trace {
    recording(game, &game.roster, &[PARTY, ENEMIES].concat(), seed, frames)
}

/// It has given back its oldest trace, and holds one of another encounter.
pub fn view(game: &Game, seed: u64, frames: usize) -> View {
    let mut view = View::new(&game.roster, 3).unwrap();
    let foreign = recording(game, &game.elsewhere, &["a rat", "mage", "whelp"], seed, frames);
    for trace in [trace(game, seed, 20), trace(game, seed + 1, frames), foreign, trace(game, seed, 0)] {
        view.add(trace).unwrap();
    }
    view.reveal(Fact::Feature(Some(game.class(CLASSES[1])), game.feature("wind"))).unwrap();
    view.prefer(Sighting { trace: 0, step: frames - 1, agent: game.agent("boss") }).unwrap();
    view.prefer(Sighting { trace: 1, step: 0, agent: game.elsewhere.find_agent("whelp").unwrap() }).unwrap();
    view
}

/// Options for a run of a few hundred short rollouts.
pub fn options(seed: u64) -> LearnerOptions {
    let mut options = LearnerOptions::default();
    (options.seed, options.max_steps, options.max_rollouts, options.improve_rollouts) = (seed, 16, 600, 40);
    (options.population, options.children, options.estimate_seeds, options.confirm_seeds) = (4, 3, 4, 2);
    (options.mutation_rate, options.model.context) = (0.35, false);
    options
}

pub fn huddle(game: &Game, seed: u64, size: usize) -> Huddle {
    let boss = Who::Agent(game.agent("boss"));
    let white = game.sword("white").unwrap();
    let mut goal = Goal::victory();
    goal.conditions.extend([
        Condition::Between(Who::Class(game.class("hero")), game.feature("health"), 10.0, f32::INFINITY),
        Condition::Near(boss, game.feature("sword"), white.into(), 0.0),
        Condition::Between(boss, game.feature("sword"), white.into(), white.into()),
        Condition::Near(Who::World, game.feature("wind"), [1.0, 2.0, 0.0].into(), 0.5),
    ]);
    let mut huddle = Huddle::new(&game.roster, goal);
    (huddle.view, huddle.hints, huddle.options) = (view(game, seed, size), strategy(game, seed, size), options(seed));
    huddle.options.fitness = Fitness::HealthDifference(game.feature("health"));
    (1..3).for_each(|attempt| huddle.adopt(strategy(game, seed + attempt, size)).unwrap());
    huddle.start_from(Some(1)).unwrap();
    huddle
}

pub fn pilot(game: &Game, seed: u64, size: usize) -> Pilot {
    let mut pilot = Pilot::new(&strategy(game, seed, size));
    pilot.replay(&trace(game, seed, 3 * size), 3 * size - 1, &mut Frame::new(&game.roster)).unwrap();
    pilot.set_override(game.agent("me"), true).unwrap();
    pilot
}

/// A huddle that can learn the brawl.
pub fn coached(game: &Game, options: LearnerOptions) -> Huddle {
    let mut huddle = Huddle::new(&game.roster, Goal::victory());
    huddle.view.add(game.watched_brawl()).unwrap();
    huddle.hints.push(Sap::new(game.agent("mage"), Action::on(game.action("strike"), Subject::NEAREST_ENEMY))).unwrap();
    huddle.hints.set_label("brawl").unwrap();
    huddle.options = options;
    huddle
}

/// A learner that has served `requests` requests.
pub fn learner(game: &Game, options: LearnerOptions, requests: u64) -> Learner {
    let learner = coached(game, options).learner(None).unwrap();
    learner.lane().run(&mut game.brawl(), requests).unwrap();
    learner
}

/// Options whose learner makes a small save: it samples no decisions.
pub fn plain_options(seed: u64) -> LearnerOptions {
    let mut options = options(seed);
    options.skip_lookalikes = false;
    (options.max_saps, options.initial_saps) = (2, 2);
    options
}

/// `Debug` shows every private part, such as the player's preferences.
pub fn assert_same_view(found: &View, wanted: &View) {
    assert_eq!(found.traces(), wanted.traces());
    assert_eq!(found.knowledge(), wanted.knowledge());
    assert!(format!("{found:?}") == format!("{wanted:?}"));
}

pub fn assert_same_huddle(found: &Huddle, wanted: &Huddle) {
    assert_same_view(&found.view, &wanted.view);
    assert_eq!((&found.hints, &found.goal, &found.options), (&wanted.hints, &wanted.goal, &wanted.options));
    assert_eq!((found.history(), found.starts_from()), (wanted.history(), wanted.starts_from()));
}
