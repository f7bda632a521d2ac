//! How each scripted party fares in 200 real games, and what a step of the mechanics costs.
//!
//! `cargo run --release -p dungeon --example balance [SCENARIO...]`

use dungeon::players::{AllOut, Clumsy, Competent, Player};
use dungeon::{Fight, MAX_UNITS, Orders, Outcome, RealGame, Scenario, Side, TICKS_PER_SECOND};
use std::hint::black_box;
use std::process::ExitCode;
use std::time::Instant;

const GAMES: u64 = 200;

fn main() -> ExitCode {
    let mut names: Vec<String> = std::env::args().skip(1).collect();
    if names.is_empty() {
        names = vec!["minions".into(), "boss".into()];
    }
    for name in names {
        let scenario = match Scenario::load(name) {
            Ok(scenario) => scenario,
            Err(error) => {
                eprintln!("{error}");
                return ExitCode::from(2);
            }
        };
        println!("{:<12} wins  seconds  lowest health", scenario.name());
        let all = Competent::default();
        report(&scenario, "competent", |_| all);
        report(&scenario, "no taunts", |_| Competent { taunts: false, ..all });
        report(&scenario, "no heals", |_| Competent { heals: false, ..all });
        report(&scenario, "no Rain", |_| Competent { rain: false, ..all });
        report(&scenario, "no hiding", |_| Competent { hiding: false, ..all });
        report(&scenario, "all-out", |_| AllOut);
        report(&scenario, "clumsy", Clumsy::new);
        println!("{:.0} ns a step\n", step_cost(&scenario));
    }
    ExitCode::SUCCESS
}

/// Prints the wins, and the means of the time to a result and of the party's lowest health.
fn report<P: Player>(scenario: &Scenario, label: &str, player: impl Fn(u64) -> P) {
    let (mut wins, mut ticks, mut lowest_sum) = (0, 0, 0.0);
    for seed in 0..GAMES {
        let (mut game, mut player, mut lowest) = (RealGame::new(scenario, seed), player(seed), 1.0_f32);
        while game.fight().outcome().is_none() {
            game.step_with(&mut player);
            let party = scenario.rules().side(Side::Party).iter();
            lowest = party.map(|unit| game.fight().health_share(unit)).fold(lowest, f32::min);
        }
        wins += u32::from(game.fight().outcome() == Some(Outcome::Won));
        ticks += game.fight().tick();
        lowest_sum += lowest;
    }
    let seconds = ticks as f32 / TICKS_PER_SECOND as f32 / GAMES as f32;
    println!("{label:<12} {wins:>4} {seconds:>8.0} {:>13.0}%", 100.0 * lowest_sum / GAMES as f32);
}

/// Nanoseconds a step, replaying the orders of one competent fight.
fn step_cost(scenario: &Scenario) -> f64 {
    const REPLAYS: usize = 2000;
    let mut game = RealGame::new(scenario, 0);
    let mut script: Vec<Orders> = Vec::new();
    while !game.fight().is_over() {
        game.step_with(&mut Competent::default());
        let mut orders: Orders = [None; MAX_UNITS];
        for unit in scenario.rules().ids() {
            orders[unit.index()] = game.fight().began(unit);
        }
        script.push(orders);
    }
    let mut fight = Fight::new(scenario, 0);
    let start = Instant::now();
    for _ in 0..REPLAYS {
        fight.reset(0);
        script.iter().for_each(|orders| fight.step(orders));
        black_box(&fight);
    }
    start.elapsed().as_nanos() as f64 / (REPLAYS * script.len()) as f64
}
