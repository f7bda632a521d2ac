//! A heist. A slow thief must reach the vault while a quick decoy draws the guard away.
//! The player gives two hints, which fail by themselves, and the huddle works out the rest.

use huddle::*;

// Ids count up from 0 in the order of declaration.
const PLACE: FeatureId = FeatureId::new(0);
const WALK: ActionId = ActionId::new(0);
const GRAB: ActionId = ActionId::new(1);
const THIEF: AgentId = AgentId::new(0);
const DECOY: AgentId = AgentId::new(1);
const GUARD: AgentId = AgentId::new(2);

const VAULT: [f32; 2] = [26.0, 15.0];
const SPEEDS: [f32; 3] = [0.7, 1.3, 0.9];
const STEPS: u32 = 80;
const MAX_HUDDLES: u64 = 8;

fn roster() -> Result<Roster> {
    let mut schema = Schema::builder();
    schema.feature("place", FeatureKind::Position2([0.0, 0.0], [30.0, 30.0]));
    schema.action("walk", Targeting::Move { stride: 2.0 });
    schema.action("grab", Targeting::Agent { among: Among::Enemies, range: 1.5 });
    let crook = schema.class("crook", &[PLACE], &[WALK]);
    let watchman = schema.class("watchman", &[PLACE], &[WALK, GRAB]);

    let mut roster = Roster::builder(&schema.build()?);
    roster.member("thief", crook);
    roster.member("decoy", crook);
    roster.enemy("guard", watchman);
    let similarity = Similarity::new().term(Measure::distance_to(GUARD), 2.0).term(Measure::of(GUARD, PLACE), 1.0);
    roster.similarity(Some(crook.into()), similarity);
    roster.build()
}

/// The mechanics. They carry out anyone's orders, and decide nothing.
#[derive(Default)]
struct Hall {
    places: [[f32; 2]; 3],
    caught: [bool; 3],
    began: [Option<Order>; 3],
}

impl Simulation for Hall {
    fn reset(&mut self, seed: u64, _: &Knowledge) -> Result<()> {
        let post = [23.0, 14.0 + (seed % 101) as f32 / 50.0];
        *self = Self { places: [[2.0, 15.0], [2.0, 17.0], post], ..Self::default() };
        Ok(())
    }

    fn observe(&mut self, frame: &mut Frame) -> Result<()> {
        for who in 0..3 {
            let status = if self.caught[who] { Status::Dead } else { Status::Ready };
            frame.agent(AgentId::new(who), status).set(PLACE, self.places[who]).began(self.began[who]);
        }
        Ok(())
    }

    fn step(&mut self, orders: &[Option<Order>]) -> Result<()> {
        self.began.copy_from_slice(orders);
        for (who, order) in orders.iter().enumerate() {
            match *order {
                Some(Order { action: GRAB, target: Some(crook), .. }) => self.caught[crook.index()] = true,
                Some(Order { action: WALK, point: [to_x, to_y, _], .. }) => {
                    let [x, y] = self.places[who];
                    let share = (SPEEDS[who] / distance([x, y], [to_x, to_y])).min(1.0);
                    self.places[who] = [x + (to_x - x) * share, y + (to_y - y) * share];
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    ((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])).sqrt()
}

/// The real guard. The huddle never calls this: it knows only what the crew saw him do.
fn real_guard(hall: &Hall) -> Option<Order> {
    let gap = |crook: &AgentId| distance(hall.places[GUARD.index()], hall.places[crook.index()]);
    let free = [THIEF, DECOY].into_iter().filter(|crook| !hall.caught[crook.index()]);
    let nearest = free.min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
    match gap(&nearest) {
        ..=1.5 => Some(Order::new(GRAB).on(nearest)),
        ..=9.0 => Some(Order::new(WALK).at(hall.places[nearest.index()])),
        _ => None,
    }
}

/// One real game: whether it was won, and what the crew saw.
fn play(huddle: &Huddle, strategy: &Strategy, seed: u64) -> Result<(bool, Trace)> {
    let (mut hall, mut pilot, mut frame) = (Hall::default(), Pilot::new(strategy), Frame::new(strategy.roster()));
    let mut recorder = Recorder::new(strategy.roster(), STEPS as usize + 1)?;
    hall.reset(seed, huddle.view.knowledge())?;
    loop {
        frame.clear();
        hall.observe(&mut frame)?;
        recorder.record(&frame)?;
        let won = huddle.goal.is_met(&frame)?;
        if won || recorder.frame_count() > STEPS as usize {
            return Ok((won, recorder.finish()));
        }
        let orders = pilot.decide(&frame)?;
        hall.step(&[orders[THIEF.index()], orders[DECOY.index()], real_guard(&hall)])?;
    }
}

/// Fails, and huddles until the plan works. Returns the wins in 100 real games, before and after.
fn heist(seed: u64) -> Result<(usize, usize)> {
    let roster = roster()?;
    let loot = Condition::Near(Who::Agent(THIEF), PLACE, VAULT.into(), 1.0);
    let mut huddle = Huddle::new(&roster, Goal::new([loot, Condition::Alive(Who::Side(Side::Party))]));
    (huddle.options.seed, huddle.options.max_steps) = (seed, STEPS);

    // The player's idea: the thief heads for the vault; the decoy lets the guard come close, and then runs.
    huddle.hints.push(Sap::new(THIEF, Action::at(WALK, VAULT)))?;
    huddle.hints.push(Sap::new(DECOY, Action::at(WALK, [2.0, 29.0])).when(Measure::distance_to(GUARD), 3.0))?;

    let (mut strategy, mut wins) = (huddle.hints.clone(), Vec::new());
    for round in 0..=MAX_HUDDLES {
        let games = (0..100).map(|game| play(&huddle, &strategy, seed + 100 * round + game));
        let lost: Vec<_> = games.collect::<Result<Vec<_>>>()?.into_iter().filter(|(won, _)| !won).collect();
        wins.push(100 - lost.len());
        println!("For real: {} wins of 100", 100 - lost.len());
        let Some((_, trace)) = lost.first().filter(|_| round < MAX_HUDDLES && lost.len() > 10) else { break };
        huddle.view.add(trace.clone())?;
        let report = huddle.learn(&mut Hall::default())?;
        println!("In simulation: {} wins of {}", report.estimate.wins, report.estimate.games);
        strategy = report.strategy;
    }
    for sap in strategy.saps() {
        println!("{:?}, {}: {}", sap.origin, roster.describe_owner(sap.owner), roster.describe_sap(sap));
    }
    Ok((wins[0], wins[wins.len() - 1]))
}

fn main() -> Result<()> {
    heist(0).map(drop)
}

#[test]
fn the_huddle_turns_a_failed_heist_into_real_wins() {
    let runs: Vec<_> = (1..=8).map(|run| heist(1000 * run).unwrap()).collect();
    assert!(runs.iter().all(|&(before, _)| before == 0), "{runs:?}");
    assert!(runs.iter().map(|&(_, after)| after).sum::<usize>() >= 700, "{runs:?}");
}
