//! The game that the tests share: two heroes, two orcs, and ways to stage a moment of it.

use huddle::*;

pub const PLACE: FeatureId = FeatureId::new(0);
pub const HEALTH: FeatureId = FeatureId::new(1);
pub const MOOD: FeatureId = FeatureId::new(2);
/// Only orcs have it.
pub const RAGE: FeatureId = FeatureId::new(3);
pub const TIME: FeatureId = FeatureId::new(4);

pub const WALK: ActionId = ActionId::new(0);
pub const HIT: ActionId = ActionId::new(1);
pub const SHOOT: ActionId = ActionId::new(2);
pub const HEAL: ActionId = ActionId::new(3);
pub const BLAST: ActionId = ActionId::new(4);
pub const SHOUT: ActionId = ActionId::new(5);

pub const HERO: ClassId = ClassId::new(0);
pub const ORC: ClassId = ClassId::new(1);

pub const ANN: AgentId = AgentId::new(0);
pub const BOB: AgentId = AgentId::new(1);
pub const GRUK: AgentId = AgentId::new(2);
pub const MOG: AgentId = AgentId::new(3);
pub const EVERYONE: [AgentId; 4] = [ANN, BOB, GRUK, MOG];

pub const STEPS: u32 = 40;

pub fn schema_builder() -> SchemaBuilder {
    let mut schema = Schema::builder();
    schema.feature("place", FeatureKind::Position2([0.0, 0.0], [20.0, 10.0]));
    schema.feature("health", FeatureKind::Scalar(0.0, 100.0));
    schema.feature("mood", FeatureKind::category(["calm", "angry", "afraid"]));
    schema.feature("rage", FeatureKind::Scalar(0.0, 10.0));
    schema.world_feature("time", FeatureKind::Scalar(0.0, 200.0));
    schema.health(HEALTH);
    let actions = [
        schema.action("walk", Targeting::Move { stride: 2.0 }),
        schema.action("hit", Targeting::Agent { among: Among::Enemies, range: 3.0 }),
        schema.action("shoot", Targeting::Agent { among: Among::Enemies, range: f32::INFINITY }),
        schema.action("heal", Targeting::Agent { among: Among::Team, range: f32::INFINITY }),
        schema.action("blast", Targeting::Point { range: 8.0 }),
        schema.action("shout", Targeting::None),
    ];
    schema.class("hero", &[PLACE, HEALTH, MOOD], &actions);
    schema.class("orc", &[PLACE, HEALTH, MOOD, RAGE], &actions);
    schema
}

pub fn roster_builder() -> RosterBuilder {
    let mut roster = Roster::builder(&schema_builder().build().unwrap());
    roster.member("ann", HERO);
    roster.member("bob", HERO);
    roster.enemy("gruk", ORC);
    roster.enemy("mog", ORC);
    roster
}

pub fn roster() -> Roster {
    roster_with(|_| {})
}

pub fn roster_with(change: impl FnOnce(&mut RosterBuilder)) -> Roster {
    let mut roster = roster_builder();
    change(&mut roster);
    roster.build().unwrap()
}

pub fn roster_comparing(similarity: Similarity) -> Roster {
    roster_with(|roster| roster.similarity(None, similarity))
}

/// Everyone ready and calm at time 50:
///
/// | | place | health | from Ann |
/// | Ann | (4, 4) | 80 | |
/// | Bob | (4, 8) | 30 | 4 |
/// | Gruk | (6, 4) | 90 | 2 |
/// | Mog | (12, 10) | 40 | 10 |
pub fn moment(roster: &Roster) -> Frame {
    let mut frame = Frame::new(roster);
    let cast = [([4.0, 4.0], 80.0), ([4.0, 8.0], 30.0), ([6.0, 4.0], 90.0), ([12.0, 10.0], 40.0)];
    for (agent, (place, health)) in EVERYONE.into_iter().zip(cast) {
        frame.agent(agent, Status::Ready).set(PLACE, place).set(HEALTH, health).set(MOOD, 0);
    }
    frame.set_world(TIME, 50.0);
    frame
}

pub fn edited(mut frame: Frame, change: impl FnOnce(&mut Frame)) -> Frame {
    change(&mut frame);
    frame
}

pub fn strategy(roster: &Roster, saps: impl IntoIterator<Item = Sap>) -> Strategy {
    let mut strategy = Strategy::new(roster);
    saps.into_iter().for_each(|sap| strategy.push(sap).unwrap());
    strategy
}

pub fn trace(frames: &[Frame]) -> Trace {
    let mut recorder = Recorder::new(frames[0].roster(), frames.len()).unwrap();
    frames.iter().for_each(|frame| recorder.record(frame).unwrap());
    recorder.finish()
}

pub fn frames(trace: &Trace) -> Vec<Frame> {
    let read = |step| edited(Frame::new(trace.roster()), |frame| trace.read(step, frame).unwrap());
    (0..trace.frame_count()).map(read).collect()
}

pub fn view(roster: &Roster, traces: impl IntoIterator<Item = Trace>) -> View {
    let mut view = View::new(roster, 64).unwrap();
    traces.into_iter().for_each(|trace| assert_eq!(view.add(trace).unwrap(), None));
    view
}

pub fn mine(feature: FeatureId) -> Measure {
    Measure::of(Subject::Me, feature)
}

pub fn shout(owner: impl Into<Owner>) -> Sap {
    Sap::new(owner, Action::new(SHOUT, Aim::None))
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() <= 1e-4 * expected.abs().max(1.0), "{found} is not {expected}");
}

#[track_caller]
pub fn assert_fails<T>(result: Result<T>, kind: ErrorKind, cause: &str) {
    let Err(error) = result else { panic!("no error about {cause:?}") };
    assert!(error.kind() == kind && error.to_string().contains(cause), "{error:?} is not {kind:?} about {cause:?}");
}

/// A small generator whose sequence no dependency can change.
#[derive(Clone, Default)]
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        ((((self.0 ^ self.0 >> 29) >> 16 & 0xffff_ffff) * count as u64) >> 32) as usize
    }

    pub fn between(&mut self, min: f32, max: f32) -> f32 {
        min + (max - min) * (self.below(1025) as f32 / 1024.0)
    }

    pub fn flip(&mut self) -> bool {
        self.below(2) == 1
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}

/// The mechanics. Orcs win a fight that the heroes leave to itself or spend shooting.
#[derive(Clone, Default)]
pub struct Skirmish {
    pub places: [[f32; 2]; 4],
    pub health: [f32; 4],
    pub time: u32,
    pub absent: [bool; 4],
    /// Whether the orcs follow their real logic and not the orders given.
    pub real_orcs: bool,
    pub shows_rage: bool,
    /// Counts over all fights.
    pub resets: u32,
    pub steps: u64,
    began: [Option<Order>; 4],
    dice: Dice,
}

impl Skirmish {
    pub fn real() -> Self {
        Self { real_orcs: true, ..Self::default() }
    }

    fn is_alive(&self, who: usize) -> bool {
        !self.absent[who] && self.health[who] > 0.0
    }

    fn gap(&self, who: usize, point: [f32; 2]) -> f32 {
        let [x, y] = [point[0] - self.places[who][0], point[1] - self.places[who][1]];
        (x * x + y * y).sqrt()
    }

    fn real_order(&self, orc: usize) -> Option<Order> {
        let gap = |hero: usize| self.gap(orc, self.places[hero]);
        let hero = (0..2).filter(|&hero| self.is_alive(hero)).min_by(|&a, &b| gap(a).total_cmp(&gap(b)))?;
        Some(if gap(hero) <= 3.0 { Order::new(HIT).on(EVERYONE[hero]) } else { Order::new(WALK).at(self.places[hero]) })
    }

    fn harm(&mut self, who: usize, amount: f32) {
        self.health[who] = (self.health[who] - amount * self.dice.between(0.9, 1.1)).clamp(0.0, 100.0);
    }
}

impl Simulation for Skirmish {
    fn reset(&mut self, seed: u64, known: &Knowledge) -> Result<()> {
        self.dice = Dice(seed);
        let [y, other_y] = [self.dice.between(1.0, 4.0), self.dice.between(6.0, 9.0)];
        self.places = [[2.0, 3.0], [2.0, 7.0], [14.0, y], [16.0, other_y]];
        (self.health, self.time, self.began) = ([100.0; 4], 0, [None; 4]);
        self.absent = EVERYONE.map(|agent| !known.knows_agent(agent));
        self.resets += 1;
        Ok(())
    }

    fn observe(&mut self, frame: &mut Frame) -> Result<()> {
        frame.set_world(TIME, self.time as f32);
        for who in (0..4).filter(|&who| !self.absent[who]) {
            let mut agent = frame.agent(EVERYONE[who], if self.is_alive(who) { Status::Ready } else { Status::Dead });
            agent.set(PLACE, self.places[who]).set(HEALTH, self.health[who]).began(self.began[who]);
            if self.shows_rage && who >= 2 {
                agent.set(RAGE, 7.0);
            }
        }
        Ok(())
    }

    fn step(&mut self, orders: &[Option<Order>]) -> Result<()> {
        let order = |who: usize| if self.real_orcs && who >= 2 { self.real_order(who) } else { orders[who] };
        self.began = std::array::from_fn(|who| order(who).filter(|_| self.is_alive(who)));
        for (who, order) in self.began.into_iter().enumerate() {
            let Some(Order { action, target, point: [x, y, _], .. }) = order else { continue };
            match (action, target.map(AgentId::index)) {
                (HIT, Some(target)) => self.harm(target, if who < 2 { 16.0 } else { 14.0 }),
                (SHOOT, Some(target)) => self.harm(target, 5.0),
                (HEAL, Some(target)) if self.is_alive(target) => self.harm(target, -4.0),
                (BLAST, _) => {
                    for orc in 2..4 {
                        self.harm(orc, if self.gap(orc, [x, y]) <= 2.0 { 9.0 } else { 0.0 });
                    }
                }
                (WALK, _) => {
                    let (share, [from_x, from_y]) = ((2.0 / self.gap(who, [x, y])).min(1.0), self.places[who]);
                    self.places[who] = [from_x + (x - from_x) * share, from_y + (y - from_y) * share];
                }
                _ => {}
            }
        }
        (self.time, self.steps) = (self.time + 1, self.steps + 1);
        Ok(())
    }
}

pub fn knowing(roster: &Roster, agents: &[AgentId]) -> Knowledge {
    let mut view = view(roster, []);
    agents.iter().for_each(|&agent| view.reveal(Fact::Agent(agent)).unwrap());
    view.knowledge().clone()
}

/// Plays a game that has been reset until either side is gone or the steps run out.
pub fn play_on(game: &mut impl Simulation, pilot: &mut Pilot) -> (bool, Trace) {
    let roster = pilot.strategy().roster().clone();
    let (mut frame, mut recorder) = (Frame::new(&roster), Recorder::new(&roster, STEPS as usize + 1).unwrap());
    loop {
        frame.clear();
        game.observe(&mut frame).unwrap();
        recorder.record(&frame).unwrap();
        let won = Goal::victory().is_met(&frame).unwrap();
        if won
            || recorder.frame_count() > STEPS as usize
            || [ANN, BOB].map(|hero| frame.status(hero)) == [Status::Dead; 2]
        {
            return (won, recorder.finish());
        }
        game.step(pilot.decide(&frame).unwrap()).unwrap();
    }
}

pub fn play_for_real(strategy: &Strategy, seed: u64) -> (bool, Trace) {
    let mut game = Skirmish::real();
    game.reset(seed, &knowing(strategy.roster(), &EVERYONE)).unwrap();
    play_on(&mut game, &mut Pilot::new(strategy))
}

/// A huddle that has seen three lost fights, with a small budget.
pub fn huddle(roster: &Roster) -> Huddle {
    let mut huddle = Huddle::new(roster, Goal::victory());
    let shooting = strategy(roster, [Sap::new(HERO, Action::on(SHOOT, Subject::NEAREST_ENEMY))]);
    for seed in 1..=3 {
        let (won, trace) = play_for_real(&shooting, seed);
        assert!(!won);
        huddle.view.add(trace).unwrap();
    }
    (huddle.options.max_steps, huddle.options.max_rollouts, huddle.options.improve_rollouts) = (STEPS, 600, 100);
    huddle
}

pub fn paper_options() -> LearnerOptions {
    let mut options = LearnerOptions::paper(HEALTH);
    (options.max_steps, options.max_generations) = (STEPS, 15);
    options
}

/// A huddle of each preset.
pub fn presets() -> [Huddle; 2] {
    let mut both = [huddle(&roster()), huddle(&roster())];
    both[1].options = paper_options();
    both
}
