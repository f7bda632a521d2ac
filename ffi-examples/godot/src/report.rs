//! What a run of the learner tells the player.

use godot::prelude::*;
use huddle::{Concern, Report, Verdict};

use crate::convert::{dictionary, list, put};
use crate::game::HuddleGame;
use crate::strategy::{HuddleStrategy, describe_sap};
use crate::trace::HuddleTrace;

/// The result of a huddle.
///
/// No real fight was played for it: its wins are those of the simulation, and its forecast is an estimate.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct HuddleReport {
    /// The player's hints, and then the learned SAPs.
    #[var(no_set)]
    strategy: Option<Gd<HuddleStrategy>>,
    /// Whether to rely on it: `trust`, `doubt` or `unlikely`.
    #[var(no_set)]
    verdict: GString,
    /// Why, and what the player can do next, in English.
    #[var(no_set)]
    advice: GString,
    /// The share of real fights that it should win, from 0 to 1.
    #[var(no_set)]
    forecast: f32,
    /// Whether the strategy has no learned SAP, since none was found that clearly beat the hints alone.
    #[var(no_set)]
    is_hints_alone: bool,
    /// Its wins in simulation, on seeds that the search never used.
    #[var(no_set)]
    simulated_wins: u32,
    /// The games that those are out of.
    #[var(no_set)]
    simulated_games: u32,
    /// The fights that were simulated in all.
    #[var(no_set)]
    rollouts: u32,
    /// The steps in them, which are what a huddle's time goes to.
    #[var(no_set)]
    steps: i64,
    /// For each SAP: its `owner` and `text`, whether it was `learned`, its `fires` in those games, and a `concern`
    /// in English that may be empty.
    #[var(no_set)]
    saps: VarArray,
    /// Its best attempt against the modelled enemies.
    #[var(no_set)]
    preview: Option<Gd<HuddleTrace>>,
    /// If that attempt fell short: the `agent` who most needs a hint, and the preview's `step` at which it does.
    #[var(no_set)]
    shortfall: VarDictionary,
}

impl HuddleReport {
    pub fn wrap(game: &Gd<HuddleGame>, report: &Report) -> Gd<Self> {
        let roster = report.strategy.roster();
        let saps = report.strategy.saps().iter().zip(&report.saps).map(|(sap, findings)| {
            let mut described = describe_sap(roster, sap);
            put(&mut described, "fires", findings.fires);
            put(&mut described, "concern", findings.concern.map_or("", concern_words));
            described
        });
        let shortfall = report.shortfall.as_ref().map(|shortfall| {
            dictionary! {
                agent: roster.slots()[shortfall.agent.index()].name.as_str(),
                step: shortfall.hint_step as i64,
            }
        });
        let verdict = match report.forecast.verdict {
            Verdict::Trust => "trust",
            Verdict::Unlikely => "unlikely",
            _ => "doubt",
        };
        Gd::from_object(Self {
            strategy: Some(HuddleStrategy::wrap(game, &report.strategy)),
            verdict: verdict.into(),
            advice: GString::from(&report.forecast.advice),
            forecast: report.forecast.win_rate,
            is_hints_alone: report.is_hints_alone,
            simulated_wins: report.estimate.wins,
            simulated_games: report.estimate.games,
            rollouts: report.rollouts,
            steps: report.steps as i64,
            saps: list(saps),
            preview: Some(HuddleTrace::wrap(report.preview.clone())),
            shortfall: shortfall.unwrap_or_default(),
        })
    }
}

fn concern_words(concern: Concern) -> &'static str {
    match concern {
        Concern::NeverFires => "It never fired.",
        Concern::Shadowed => "Learned rules nearly always took its turn.",
        Concern::CostsWins => "The plan wins more often without it.",
        _ => "Something is wrong with it.",
    }
}
