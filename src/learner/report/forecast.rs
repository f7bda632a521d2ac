//! What the simulated wins say about the real game, in a figure and in words.

use super::Findings;
use crate::opponent::{Novelty, OpponentModel};
use crate::sap::Strategy;
use crate::world::{ActionId, AgentId, Roster};

/// The interval holds the real rate about nine times in ten.
const STANDARD_ERRORS: f32 = 1.645;

/// The variance that the model's own faults add to a rate of a half, however many games are simulated.
const MODEL_VARIANCE: f32 = 0.02;

/// The share of its simulated wins that a plan is expected to keep if it hinges on an answer that was never seen.
const KEPT_IF_BLIND: f32 = 0.35;

/// The share that it is expected to lose for each share of the enemies' orders that are unexplained moves.
const LOST_TO_UNEXPLAINED_MOVES: f32 = 0.9;

/// A plan is trusted from this forecast up, and unlikely below that one.
const TRUSTED: f32 = 0.8;
const UNLIKELY: f32 = 0.4;

/// Above this disagreement a plan's losses are put down to certain theories, and not to luck.
const DIVIDED: f32 = 0.25;

/// Whether a player should rely on a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It should win most real fights.
    Trust,
    /// It may win. It rests on luck, or on something that the player has not seen.
    Doubt,
    /// It should lose most real fights.
    Unlikely,
}

/// How a strategy is expected to do in the real game. No real fight was played for it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// The share of real fights that it should win, from 0 to 1.
    pub win_rate: f32,
    /// The least that this share is likely to be.
    pub low: f32,
    /// The most that it is likely to be.
    pub high: f32,
    /// Whether to rely on it.
    pub verdict: Verdict,
    /// Why, and what the player can do next, in a few English sentences.
    pub advice: String,
}

/// An enemy with an action that was hardly seen, beside an action of the plan's that was hardly tried on it.
#[derive(Clone, Copy)]
pub(in crate::learner) struct BlindSpot {
    enemy: AgentId,
    party_action: ActionId,
}

impl BlindSpot {
    /// `fired` holds the action kinds that the plan uses.
    pub fn of(model: &OpponentModel, mut fired: impl Iterator<Item = ActionId>) -> Option<Self> {
        let coverage = model.coverage()?;
        Some(Self {
            enemy: coverage.little_known?,
            party_action: fired.find(|action| coverage.untried.contains(action))?,
        })
    }
}

impl Forecast {
    /// `fires` is by SAP.
    pub(super) fn new(
        strategy: &Strategy,
        fires: impl Iterator<Item = u32>,
        findings: &Findings,
        model: &OpponentModel,
    ) -> Self {
        let fired = strategy.saps().iter().zip(fires).filter(|(_, fires)| *fires > 0);
        let blind_spot = BlindSpot::of(model, fired.filter_map(|(sap, _)| sap.action.kind));
        let games = findings.games.max(1) as f32;
        let simulated = findings.wins as f32 / games;
        let unexplained = model.coverage().map_or(0.0, |coverage| coverage.unexplained_moves);
        let kept = if blind_spot.is_some() {
            KEPT_IF_BLIND
        } else {
            (1.0 - LOST_TO_UNEXPLAINED_MOVES * unexplained).max(KEPT_IF_BLIND)
        };
        let win_rate = simulated * kept;
        let wanderer = model.coverage().and_then(|coverage| coverage.least_explained).filter(|_| unexplained > 0.15);

        // Only one of the theories can be right, so their disagreement does not shrink with more games.
        let smoothed = (win_rate * games + 1.0) / (games + 2.0);
        let variance = smoothed * (1.0 - smoothed) * (1.0 / games + 4.0 * MODEL_VARIANCE + findings.disagreement);
        let margin = STANDARD_ERRORS * variance.sqrt();
        let verdict = match win_rate {
            TRUSTED.. => Verdict::Trust,
            _ if simulated < UNLIKELY => Verdict::Unlikely,
            _ => Verdict::Doubt,
        };
        Self {
            win_rate,
            low: if blind_spot.is_some() { 0.0 } else { (win_rate - margin).max(0.0) },
            high: (simulated + margin).min(1.0),
            verdict,
            advice: advice(strategy.roster(), verdict, blind_spot, wanderer, findings),
        }
    }

    /// For when every fight was won in its first frame, which says nothing of the plan.
    pub(super) fn doubt_the_goal(&mut self) {
        (self.low, self.verdict) = (0.0, Verdict::Doubt);
        self.advice = "The goal already holds when the fight begins, so this plan was never tested. \
                       To hold out for a time, the goal needs a condition on a clock."
            .to_owned();
    }
}

fn advice(
    roster: &Roster,
    verdict: Verdict,
    blind_spot: Option<BlindSpot>,
    wanderer: Option<AgentId>,
    findings: &Findings,
) -> String {
    const TRY_IT: &str = "A real attempt will show it.";
    let reason = match (verdict, blind_spot, wanderer, findings.novelty) {
        (Verdict::Trust, ..) if findings.disagreement > DIVIDED => {
            "This plan beats most of the enemies that fit what you have seen, and loses to a few. Try it for real."
                .to_owned()
        }
        (Verdict::Trust, ..) => {
            "This plan beats nearly every enemy that fits what you have seen. Try it for real.".to_owned()
        }
        (Verdict::Unlikely, ..) => "This plan loses most simulated fights. Add a hint, or change one.".to_owned(),
        (_, Some(BlindSpot { enemy, party_action }), ..) => format!(
            "This plan depends on how {} answers '{}', which you have hardly seen. {TRY_IT}",
            roster.agent_name(enemy),
            roster.schema().actions()[party_action.index()].name
        ),
        (_, _, Some(enemy), _) => format!(
            "This plan depends on where {} moves, in which no pattern shows yet. {TRY_IT}",
            roster.agent_name(enemy)
        ),
        (.., Some((enemy, novelty))) => format!(
            "This plan depends on what {} does{}, which you have not seen. {TRY_IT}",
            roster.agent_name(enemy),
            circumstance(novelty)
        ),
        _ if findings.disagreement > DIVIDED => {
            "This plan beats some of the enemies that fit what you have seen, and loses to others. \
             A real attempt will tell which you are facing."
                .to_owned()
        }
        _ => "This plan needs luck. Another hint could make it safer.".to_owned(),
    };
    match findings.lost_to_hints {
        true => format!("Nothing that was learned clearly beat your hints, so they stand alone. {reason}"),
        false => reason,
    }
}

fn circumstance(novelty: Novelty) -> &'static str {
    match novelty {
        Novelty::Anything => "",
        Novelty::TargetOutOfReach => " when its target is out of reach",
        Novelty::NobodyNear => " when nobody is near it",
        Novelty::LowHealth => " when its health is low",
        Novelty::FewAllies => " when few of its allies are left",
        Novelty::LongFight => " in a long fight",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Schema, Targeting};

    #[test]
    fn a_trusted_plan_that_some_theories_always_beat_says_so() {
        let mut schema = Schema::builder();
        let act = schema.action("act", Targeting::None);
        let hero = schema.class("hero", &[], &[act]);
        let mut roster = Roster::builder(&schema.build().unwrap());
        roster.member("ann", hero);
        let roster = roster.build().unwrap();

        let words = |disagreement| {
            advice(&roster, Verdict::Trust, None, None, &Findings { disagreement, ..Findings::default() })
        };
        assert!(words(0.0).contains("nearly every enemy"));
        assert!(words(1.0).contains("loses to a few"));
    }
}
