//! One run: a player meets one brain of one game, fails, huddles and tries for real.

use huddle::{Controller, Huddle, Origin, Report, Result, Roster, Strategy, Trace, Verdict};
use serde::Serialize;

use crate::kit::{BrainSeed, Family, mix};
use crate::{AnyGame, Method, Party, readable};

/// The clumsy attempts that the first huddle has seen.
const TRACES: u32 = 4;
/// The real fights that each of a run's rates is counted in.
pub const REAL_FIGHTS: u32 = 40;
/// A player who wins this many fights in a row huddles no more.
const ATTEMPTS: u32 = 10;
const HUDDLES: u32 = 3;

/// A figure that takes learning to measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Column {
    /// One huddle against the opponent model. It also gives `simulated`, `steps` and `learned_saps`.
    FirstTry,
    /// One huddle against the real logic.
    Ceiling,
    /// The first try, and up to two more huddles.
    AfterThree,
    /// No learning: only the clumsy player, the hints and the script.
    None,
}

/// What one run measured. Rates are from 0 to 1, and all but `simulated` and `forecast` are of real fights.
#[derive(Clone, Debug, Serialize)]
pub struct Figures {
    pub run: u32,
    pub brain: BrainSeed,
    pub clumsy: f64,
    pub hints: f64,
    pub script: f64,
    pub ceiling: Option<f64>,
    pub simulated: Option<f64>,
    /// The report's forecast of `first_try`, and whether its verdict was to trust the plan.
    pub forecast: Option<f64>,
    pub trusted: Option<bool>,
    pub first_try: Option<f64>,
    pub after_three: Option<f64>,
    pub steps: Option<u64>,
    pub learned_saps: Option<usize>,
    pub saps_a_set: Option<f64>,
    pub conditions: Option<f64>,
    pub grounded: Option<f64>,
}

/// What a seed is drawn for. No two uses share one, so a fight that is counted is never one that was learned from.
#[derive(Clone, Copy)]
enum Draw {
    Brain,
    Trace,
    Learner,
    Attempt,
    RealFight,
}

/// One game with one brain. Everything random in it comes from the study's seed, the family and the run's number.
pub struct Run<'a> {
    game: &'a dyn AnyGame,
    roster: Roster,
    number: u32,
    seed: u64,
    brain: BrainSeed,
    method: Method,
}

impl<'a> Run<'a> {
    pub fn new(game: &'a dyn AnyGame, family: Family, study_seed: u64, number: u32) -> Result<Self> {
        let seed = mix(&[study_seed, family as u64, number.into()]);
        let brain = family.brain(mix(&[seed, Draw::Brain as u64]));
        Ok(Self { game, roster: game.roster(Controller::Model)?, number, seed, brain, method: Method::default() })
    }

    /// The same run with another search or budget.
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    pub fn brain(&self) -> BrainSeed {
        self.brain
    }

    /// The seed of one of the [`REAL_FIGHTS`], which are the same for every party.
    pub fn fight_seed(&self, fight: u32) -> u64 {
        self.draw(Draw::RealFight, fight)
    }

    /// The share of the run's real fights that a party wins.
    pub fn real_wins(&self, party: Party<'_>) -> Result<f64> {
        let mut wins = 0;
        for fight in 0..REAL_FIGHTS {
            wins += u32::from(self.game.play(&self.roster, party, self.brain, self.fight_seed(fight))?.won);
        }
        Ok(f64::from(wins) / f64::from(REAL_FIGHTS))
    }

    /// The first huddle against the opponent model, and what it reported.
    pub fn first_huddle(&self) -> Result<(Huddle, Report)> {
        let mut huddle = self.huddle(&self.roster)?;
        let report = huddle.learn(&mut self.game.simulation(&self.roster, None))?;
        Ok((huddle, report))
    }

    /// Measures the scripted players, the hints alone, and the columns that are asked for.
    pub fn measure(&self, columns: &[Column]) -> Result<Figures> {
        let mut figures = Figures {
            run: self.number,
            brain: self.brain,
            clumsy: self.real_wins(Party::Clumsy)?,
            hints: self.real_wins(Party::Strategy(&self.game.hints(&self.roster)?))?,
            script: self.real_wins(Party::Script)?,
            ceiling: None,
            simulated: None,
            forecast: None,
            trusted: None,
            first_try: None,
            after_three: None,
            steps: None,
            learned_saps: None,
            saps_a_set: None,
            conditions: None,
            grounded: None,
        };
        if columns.contains(&Column::Ceiling) {
            figures.ceiling = Some(self.real_wins(Party::Strategy(&self.learn_against_real_logic()?))?);
        }
        if columns.contains(&Column::FirstTry) || columns.contains(&Column::AfterThree) {
            let (huddle, report) = self.first_huddle()?;
            figures.simulated = Some(f64::from(report.estimate.wins) / f64::from(report.estimate.games));
            figures.forecast = Some(report.forecast.win_rate.into());
            figures.trusted = Some(report.forecast.verdict == Verdict::Trust);
            figures.first_try = Some(self.real_wins(Party::Strategy(&report.strategy))?);
            figures.steps = Some(report.steps);
            figures.learned_saps =
                Some(report.strategy.saps().iter().filter(|sap| sap.origin == Origin::Learned).count());
            figures.saps_a_set = readable::saps_a_set(&report.strategy);
            figures.conditions = readable::conditions(&report.strategy);
            let fights = (0..REAL_FIGHTS).map(|fight| {
                let party = Party::Strategy(&report.strategy);
                Ok(self.game.record(&self.roster, party, self.brain, self.fight_seed(fight))?.1)
            });
            figures.grounded = readable::grounded(&report.strategy, fights)?;
            if columns.contains(&Column::AfterThree) {
                figures.after_three = Some(self.real_wins(Party::Strategy(&self.huddle_again(huddle, report)?))?);
            }
        }
        Ok(figures)
    }

    fn draw(&self, draw: Draw, index: u32) -> u64 {
        mix(&[self.seed, draw as u64, index.into()])
    }

    /// A huddle with the hints and the clumsy attempts.
    pub fn huddle(&self, roster: &Roster) -> Result<Huddle> {
        let mut huddle = Huddle::new(roster, self.game.goal());
        huddle.hints = self.game.hints(roster)?;
        huddle.options = self.method.options(self.game.step_limit(), self.draw(Draw::Learner, 0));
        for attempt in 0..TRACES {
            let (_, trace) = self.game.record(roster, Party::Clumsy, self.brain, self.draw(Draw::Trace, attempt))?;
            huddle.view.add(trace)?;
        }
        Ok(huddle)
    }

    fn learn_against_real_logic(&self) -> Result<Strategy> {
        let roster = self.game.roster(Controller::Host)?;
        let mut simulation = self.game.simulation(&roster, Some(self.brain));
        Ok(self.huddle(&roster)?.learn(&mut simulation)?.strategy)
    }

    /// The strategy that a player ends with who goes back to the huddle after each loss.
    fn huddle_again(&self, mut huddle: Huddle, mut report: Report) -> Result<Strategy> {
        for earlier in 0..HUDDLES - 1 {
            let Some(loss) = self.first_loss(&report.strategy, earlier)? else { break };
            huddle.view.add(loss)?;
            huddle.start_from(report.solved.then_some(earlier as usize))?;
            report = huddle.learn(&mut self.game.simulation(&self.roster, None))?;
        }
        Ok(report.strategy)
    }

    fn first_loss(&self, strategy: &Strategy, huddle: u32) -> Result<Option<Trace>> {
        for attempt in 0..ATTEMPTS {
            let seed = self.draw(Draw::Attempt, huddle * ATTEMPTS + attempt);
            let (played, trace) = self.game.record(&self.roster, Party::Strategy(strategy), self.brain, seed)?;
            if !played.won {
                return Ok(Some(trace));
            }
        }
        Ok(None)
    }
}
