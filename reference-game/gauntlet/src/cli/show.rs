//! `gauntlet show`.

use std::io::Write;

use gauntlet::{Party, REAL_FIGHTS, Run, games};
use huddle::{Origin, Report};

use super::args::Show;
use super::conduct::{self, Conduct};
use super::table::table;
use super::{Result, replay};

pub fn show(args: &Show) -> Result<()> {
    let entry = games::all().into_iter().find(|entry| entry.name == args.game).ok_or("there is no such game")?;
    let game = &*entry.game;
    let run = Run::new(game, args.draws.brains, args.draws.seed, args.run)?;
    let (huddle, report) = run.first_huddle()?;
    let simulate = |fight| game.simulate(&report, huddle.view.knowledge(), run.fight_seed(fight));
    let play = |fight| game.record(run.roster(), Party::Strategy(&report.strategy), run.brain(), run.fight_seed(fight));

    let mut seen = Conduct::new(run.roster(), game.step_seconds());
    let mut simulated = seen.clone();
    let mut real = seen.clone();
    huddle.view.traces().iter().try_for_each(|trace| seen.add(trace))?;
    let mut simulated_wins = 0;
    let mut real_losses = Vec::new();
    for fight in 0..REAL_FIGHTS {
        let (played, trace) = simulate(fight)?;
        simulated_wins += u32::from(played.won);
        simulated.add(&trace)?;
        let (played, trace) = play(fight)?;
        real_losses.extend((!played.won).then_some(fight));
        real.add(&trace)?;
    }

    let title = format!("{}, run {}, brain {}", entry.name, args.run, run.brain().0);
    let mut out = std::io::stdout().lock();
    writeln!(out, "{title}\n\n{}", strategy_table(&report))?;
    let estimate = report.estimate;
    writeln!(out, "The report: {} simulated wins of {}, after {} steps.", estimate.wins, estimate.games, report.steps)?;
    writeln!(out, "Simulated, on the real fights' seeds: {simulated_wins} wins of {REAL_FIGHTS}.")?;
    writeln!(out, "Real: {} wins of {REAL_FIGHTS}.\n", REAL_FIGHTS as usize - real_losses.len())?;
    writeln!(out, "{}", conduct::comparison([&seen, &simulated, &real]))?;

    let fight = args.fight.or(real_losses.first().copied()).unwrap_or(0);
    let page = replay::page(&format!("{title}, fight {fight}"), game, &report, [simulate(fight)?, play(fight)?])?;
    let path = args.out.clone().unwrap_or_else(|| format!("{}-{}.html", entry.name, args.run).into());
    std::fs::write(&path, page).map_err(|cause| format!("cannot write {}: {cause}", path.display()))?;
    writeln!(out, "The replay of fight {fight} is in {}.", path.display())?;
    Ok(())
}

fn strategy_table(report: &Report) -> String {
    let roster = report.strategy.roster();
    let rows = report.strategy.saps().iter().zip(&report.saps).map(|(sap, figures)| {
        let origin = if sap.origin == Origin::Player { "hint" } else { "learned" };
        vec![origin.to_owned(), roster.describe_owner(sap.owner), roster.describe_sap(sap), figures.fires.to_string()]
    });
    table(&["origin", "owner", "SAP", "simulated fires"], 3, rows.collect())
}
