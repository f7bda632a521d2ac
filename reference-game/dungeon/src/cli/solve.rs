//! `dungeon solve`: one player's way through the loop.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use dungeon::coach::{Campaign, Enemy, RealFight};
use dungeon::{Outcome, files};
use huddle::{Progress, Report, Stage};
use serde_json::json;

use super::args::Solve;
use super::output::{Result, count, progress_bar, say_all, say_json};
use super::plan::{Plan, hash_text, pool};
use super::story;

const BAR_LENGTH: u16 = 1000;
const REDRAW_EVERY: Duration = Duration::from_millis(50);

pub fn run(args: &Solve) -> Result<()> {
    let (plan, pool) = (Plan::from_flags(&args.learning, &args.common)?, pool(&args.common)?);
    args.out.iter().try_for_each(|path| files::check_destination(path, &plan.encounter))?;
    let mut unheard = Ok(());
    let mut tell = |lines: Vec<String>| {
        if !args.common.json && unheard.is_ok() {
            unheard = say_all(lines);
        }
        // A reader who leaves must not cost the save.
        if args.out.is_none() { std::mem::replace(&mut unheard, Ok(())) } else { Ok(()) }
    };

    let (mut campaign, attempts) = plan.begin(args.common.seed)?;
    tell(opening(&campaign, &attempts)?)?;
    let (mut huddles, mut rollouts) = (Vec::new(), 0);
    let (strategy, won) = loop {
        let round = huddles.len() + 1;
        tell(vec![String::new(), format!("Huddle {round}, against {}", plan.opponents())])?;
        let report = learn(&mut campaign, &pool)?;
        let fight = campaign.try_for_real(&report.strategy)?;
        tell(account(&campaign, &report, &fight, plan.enemy)?)?;
        let won = fight.outcome == Outcome::Won;
        rollouts += u64::from(report.rollouts);
        huddles.push(json!({
            "solved_in_simulation": report.solved,
            "simulated_wins": report.estimate.wins,
            "simulated_games": report.estimate.games,
            "unfamiliar": report.estimate.unfamiliar,
            "forecast": {
                "win_rate": report.forecast.win_rate,
                "low": report.forecast.low,
                "high": report.forecast.high,
                "verdict": format!("{:?}", report.forecast.verdict).to_lowercase(),
                "advice": report.forecast.advice,
            },
            "hints_alone": report.is_hints_alone,
            "generations": report.generations,
            "rollouts": report.rollouts,
            "strategy_hash": hash_text(&report.strategy),
            "won_for_real": won,
        }));
        if won || round == args.rounds as usize {
            break (report.strategy, won);
        }
    };

    let (verdict, hash) = (if won { "Won for real" } else { "No real win" }, hash_text(&strategy));
    let (rounds, spent) = (count(huddles.len() as u64, "round"), count(rollouts, "rollout"));
    tell(vec![String::new(), format!("{verdict} after {rounds} and {spent}. Strategy {hash}.")])?;
    if let Some(path) = &args.out {
        files::write_strategy(path, &plan.encounter, &strategy)?;
        tell(vec![format!("Saved to {}.", path.display())])?;
    }
    if !args.common.json {
        return unheard;
    }
    say_json(&json!({
        "scenario": plan.encounter.scenario().name(),
        "seed": args.common.seed,
        "won": won,
        "rounds": huddles.len(),
        "rollouts": rollouts,
        "strategy_hash": hash,
        "huddles": huddles,
    }))
}

fn opening(campaign: &Campaign, attempts: &[RealFight]) -> Result<Vec<String>> {
    let encounter = campaign.encounter();
    let mut lines = vec![story::cast(encounter), String::new(), "A clumsy player tries first:".to_owned()];
    for (number, attempt) in (1..).zip(attempts) {
        if number == Campaign::FAILED_ATTEMPTS + 1 {
            lines.push("Then the hints are tried alone:".to_owned());
        }
        lines.push(format!("  {number}. {}", story::ending(encounter, attempt)?));
    }
    lines.extend([String::new(), "What the party saw:".to_owned()]);
    lines.extend(story::seen(encounter.roster(), campaign.huddle.view.knowledge()));
    lines.push(String::new());
    lines.extend(story::hints(&campaign.huddle.hints));
    Ok(lines)
}

fn account(campaign: &Campaign, report: &Report, fight: &RealFight, enemy: Enemy) -> Result<Vec<String>> {
    let mut lines = story::huddle(report, enemy == Enemy::Modelled);
    lines.push(format!("  For real: {}.", story::ending(campaign.encounter(), fight)?));
    if fight.outcome != Outcome::Won && enemy == Enemy::Modelled {
        lines.push(format!("    {}", story::surprise(report, fight)?));
    }
    Ok(lines)
}

/// One huddle, with a lane on each of the pool's threads.
fn learn(campaign: &mut Campaign, pool: &rayon::ThreadPool) -> Result<Report> {
    let learner = campaign.learner()?;
    let mut simulations: Vec<_> = (0..pool.current_num_threads()).map(|_| campaign.simulation()).collect();
    let (bar, (sender, finished)) = (progress_bar(" ", BAR_LENGTH.into()), mpsc::channel());
    let report = pool.in_place_scope(|scope| {
        let learner = &learner;
        scope.spawn(move |_| drop(sender.send(learner.run_parallel(&mut simulations))));
        loop {
            match finished.recv_timeout(REDRAW_EVERY) {
                Err(RecvTimeoutError::Timeout) => {
                    let progress = learner.progress();
                    bar.set_position((progress.fraction * f32::from(BAR_LENGTH)) as u64);
                    bar.set_message(status(&progress));
                }
                report => break report,
            }
        }
    })??;
    campaign.huddle.keep(&report)?;
    Ok(report)
}

fn status(progress: &Progress) -> String {
    let stage = match progress.stage {
        Stage::Modelling => "modelling the enemies",
        Stage::Searching => "searching",
        Stage::Improving => "making the win safer",
        Stage::Pruning => "pruning",
        _ => "playing fresh seeds",
    };
    format!("{stage}, {}", count(progress.rollouts, "rollout"))
}
