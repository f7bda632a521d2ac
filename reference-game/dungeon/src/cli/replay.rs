//! `dungeon verify` and `dungeon explain`: a saved strategy in real games.

use dungeon::coach::Encounter;
use dungeon::{Outcome, Scenario, files};
use huddle::{Origin, Pilot, Strategy};
use rayon::prelude::*;
use serde_json::json;

use super::args::Replay;
use super::output::{Result, count, percent, progress_bar, say, say_json};
use super::plan::{Draw, derive_seed, encounter, hash_text, pool};
use super::story;

/// Sums over real games.
#[derive(Clone)]
struct Tally {
    wins: u32,
    fallen: u32,
    out_of_time: u32,
    /// By SAP.
    fires: Vec<u64>,
}

impl Tally {
    fn of_game(outcome: Outcome, fires: &[u32]) -> Self {
        let [wins, fallen, out_of_time] =
            [Outcome::Won, Outcome::Fallen, Outcome::OutOfTime].map(|kind| u32::from(kind == outcome));
        Self { wins, fallen, out_of_time, fires: fires.iter().copied().map(u64::from).collect() }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            fallen: self.fallen + other.fallen,
            out_of_time: self.out_of_time + other.out_of_time,
            fires: self.fires.iter().zip(other.fires).map(|(ours, theirs)| ours + theirs).collect(),
        }
    }
}

fn play(args: &Replay) -> Result<(Encounter, Strategy, Tally)> {
    let file = files::StrategyFile::read(&args.file)?;
    let scenario = match &args.scenario {
        Some(scenario) => Scenario::load(scenario)?,
        None => file.scenario()?.ok_or_else(|| {
            super::Failure::Input(format!("{}: it names no scenario; pass --scenario", args.file.display()))
        })?,
    };
    let encounter = encounter(scenario, &args.common)?;
    let (strategy, bar) = (file.strategy(&encounter)?, progress_bar("Real games", args.games.into()));
    let game = |pilot: &mut Pilot, index: u32| -> huddle::Result<Tally> {
        let fight = encounter.try_for_real(pilot, derive_seed(args.common.seed, Draw::Game, index))?;
        bar.inc(1);
        Ok(Tally::of_game(fight.outcome, pilot.fires()))
    };
    let nothing = || Tally { wins: 0, fallen: 0, out_of_time: 0, fires: vec![0; strategy.saps().len()] };
    let games = (0..args.games).into_par_iter().map_init(|| Pilot::new(&strategy), game);
    let tally = pool(&args.common)?.install(|| games.try_reduce(nothing, |sum, more| Ok(sum.plus(more))))?;
    Ok((encounter, strategy, tally))
}

fn summary(args: &Replay, encounter: &Encounter, strategy: &Strategy, tally: &Tally) -> serde_json::Value {
    json!({
        "scenario": encounter.scenario().name(),
        "seed": args.common.seed,
        "strategy_hash": hash_text(strategy),
        "games": args.games,
        "wins": tally.wins,
        "fallen": tally.fallen,
        "out_of_time": tally.out_of_time,
    })
}

fn headline(args: &Replay, encounter: &Encounter, strategy: &Strategy, tally: &Tally) -> String {
    let (hash, name, games) = (hash_text(strategy), encounter.scenario().name(), count(args.games, "real game"));
    let share = percent(f64::from(tally.wins) / f64::from(args.games));
    format!("Strategy {hash} won {} of {games} of '{name}' ({share}).", tally.wins)
}

pub fn verify(args: &Replay) -> Result<()> {
    let (encounter, strategy, tally) = play(args)?;
    if args.common.json {
        return say_json(&summary(args, &encounter, &strategy, &tally));
    }
    say(headline(args, &encounter, &strategy, &tally))?;
    if tally.wins < args.games {
        say(format!("A party member fell in {}, and time ran out in {}.", tally.fallen, tally.out_of_time))?;
    }
    Ok(())
}

pub fn explain(args: &Replay) -> Result<()> {
    let (encounter, strategy, tally) = play(args)?;
    let (roster, saps) = (encounter.roster(), strategy.saps().iter().zip(&tally.fires));
    if args.common.json {
        let mut object = summary(args, &encounter, &strategy, &tally);
        let entries = saps.map(|(sap, fires)| {
            json!({
                "owner": roster.describe_owner(sap.owner),
                "origin": if sap.origin == Origin::Player { "player" } else { "learned" },
                "fires": fires,
                "words": roster.describe_sap(sap),
                "note": sap.note,
            })
        });
        object["saps"] = entries.collect();
        return say_json(&object);
    }
    say(headline(args, &encounter, &strategy, &tally))?;
    for (origin, title) in [(Origin::Player, "The player's SAPs"), (Origin::Learned, "Learned SAPs")] {
        let mut own = saps.clone().filter(|(sap, _)| sap.origin == origin).peekable();
        say("")?;
        say(if own.peek().is_some() { format!("{:>8}  {title}", "Fires") } else { format!("{title}: none") })?;
        own.try_for_each(|(sap, fires)| say(format!("{fires:>8}  {}", story::sap(roster, sap))))?;
    }
    Ok(())
}
