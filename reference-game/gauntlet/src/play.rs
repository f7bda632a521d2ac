//! Plays any [`Game`], for real and as the huddle's simulation.

use huddle::{
    AgentId, Controller, Frame, Goal, Knowledge, Order, Pilot, Recorder, Report, Result, Roster, Simulation, Strategy,
    Trace,
};

use crate::kit::{BrainSeed, Checksum, Outcome};
use crate::{Game, Player, Scenery};

/// Who gives the party its orders in a real fight.
#[derive(Clone, Copy, Debug)]
pub enum Party<'a> {
    Clumsy,
    Script,
    Strategy(&'a Strategy),
}

/// How a fight went.
#[derive(Clone, Debug)]
pub struct Played {
    pub won: bool,
    pub steps: u32,
    /// Of the game's own state after every step.
    pub checksum: u64,
}

/// A [`Game`] without its types.
pub trait AnyGame: Send + Sync {
    fn step_seconds(&self) -> f32;
    fn step_limit(&self) -> u32;
    fn roster(&self, enemies: Controller) -> Result<Roster>;
    fn goal(&self) -> Goal;
    fn hints(&self, roster: &Roster) -> Result<Strategy>;
    fn scenery(&self) -> Vec<Scenery>;

    /// The huddle's simulation. With a brain, that commands the enemies in place of the library.
    fn simulation(&self, roster: &Roster, brain: Option<BrainSeed>) -> Box<dyn Simulation + '_>;

    /// Plays a real fight, and shows each of its frames to `watch`.
    fn watch(
        &self,
        roster: &Roster,
        party: Party<'_>,
        brain: BrainSeed,
        seed: u64,
        watch: &mut dyn FnMut(&Frame) -> Result<()>,
    ) -> Result<Played>;

    /// Plays a report's strategy against its opponent model, and judges the fight by the game's own rules.
    fn simulate(&self, report: &Report, known: &Knowledge, seed: u64) -> Result<(Played, Trace)>;

    /// Plays a real fight.
    fn play(&self, roster: &Roster, party: Party<'_>, brain: BrainSeed, seed: u64) -> Result<Played> {
        self.watch(roster, party, brain, seed, &mut |_| Ok(()))
    }

    /// Plays a real fight, and keeps what the party saw.
    fn record(&self, roster: &Roster, party: Party<'_>, brain: BrainSeed, seed: u64) -> Result<(Played, Trace)> {
        let mut recorder = Recorder::new(roster, self.step_limit() as usize + 1)?;
        let fight = self.watch(roster, party, brain, seed, &mut |frame| recorder.record(frame))?;
        Ok((fight, recorder.finish()))
    }
}

impl<G: Game> AnyGame for G {
    fn step_seconds(&self) -> f32 {
        Game::step_seconds(self)
    }

    fn step_limit(&self) -> u32 {
        Game::step_limit(self)
    }

    fn roster(&self, enemies: Controller) -> Result<Roster> {
        Game::roster(self, enemies)
    }

    fn goal(&self) -> Goal {
        Game::goal(self)
    }

    fn hints(&self, roster: &Roster) -> Result<Strategy> {
        Game::hints(self, roster)
    }

    fn scenery(&self) -> Vec<Scenery> {
        Game::scenery(self)
    }

    fn simulation(&self, roster: &Roster, brain: Option<BrainSeed>) -> Box<dyn Simulation + '_> {
        Box::new(Match::new(self, roster, brain, 0))
    }

    fn watch(
        &self,
        roster: &Roster,
        party: Party<'_>,
        brain: BrainSeed,
        seed: u64,
        watch: &mut dyn FnMut(&Frame) -> Result<()>,
    ) -> Result<Played> {
        let commander = match party {
            Party::Clumsy => Commander::Player(self.clumsy(seed)),
            Party::Script => Commander::Player(self.script()),
            Party::Strategy(strategy) => Commander::Pilot(Box::new(Pilot::new(strategy))),
        };
        Match::new(self, roster, Some(brain), seed).play(roster, commander, watch)
    }

    fn simulate(&self, report: &Report, known: &Knowledge, seed: u64) -> Result<(Played, Trace)> {
        let roster = report.strategy.roster();
        let mut pilot = Box::new(Pilot::new(&report.strategy));
        pilot.set_model(Some(&report.model))?;
        let mut simulated = Match::new(self, roster, None, seed);
        simulated.reset(seed, known)?;
        let mut recorder = Recorder::new(roster, Game::step_limit(self) as usize + 1)?;
        let played = simulated.play(roster, Commander::Pilot(pilot), &mut |frame| recorder.record(frame))?;
        Ok((played, recorder.finish()))
    }
}

enum Commander<G: Game> {
    Player(Player<G>),
    Pilot(Box<Pilot>),
}

/// A fight in progress, with the real enemies' brain or without.
struct Match<'a, G: Game> {
    game: &'a G,
    fight: G::Fight,
    brain_seed: Option<BrainSeed>,
    brain: Option<G::Brain>,
    orders: Vec<Option<G::Order>>,
}

impl<'a, G: Game> Match<'a, G> {
    fn new(game: &'a G, roster: &Roster, brain_seed: Option<BrainSeed>, seed: u64) -> Self {
        Self {
            game,
            fight: game.start(seed),
            brain_seed,
            brain: brain_seed.map(|brain| game.brain(brain, seed)),
            orders: vec![None; roster.slots().len()],
        }
    }

    fn play(
        mut self,
        roster: &Roster,
        mut commander: Commander<G>,
        watch: &mut dyn FnMut(&Frame) -> Result<()>,
    ) -> Result<Played> {
        let game = self.game;
        let mut frame = Frame::new(roster);
        let mut checksum = Checksum::default();
        let mut outcome = None;
        let mut steps = 0;
        loop {
            frame.clear();
            self.observe(&mut frame)?;
            watch(&frame)?;
            outcome = outcome.or(game.outcome(&self.fight));
            if game.is_over(&self.fight) || steps == Game::step_limit(game) {
                return Ok(Played { won: outcome == Some(Outcome::Won), steps, checksum: checksum.finish() });
            }
            match &mut commander {
                Commander::Player(Player::OfFrames(decide)) => decide(&frame, &mut self.orders),
                Commander::Player(Player::OfFight(decide)) => decide(&self.fight, &mut self.orders),
                Commander::Pilot(pilot) => self.translate(pilot.decide(&frame)?),
            }
            self.advance();
            game.checksum(&self.fight, &mut checksum);
            steps += 1;
        }
    }

    fn translate(&mut self, given: &[Option<Order>]) {
        for (slot, (order, given)) in self.orders.iter_mut().zip(given).enumerate() {
            *order = given.and_then(|given| self.game.translate(&self.fight, AgentId::new(slot), given));
        }
    }

    fn advance(&mut self) {
        if let Some(brain) = &mut self.brain {
            self.game.think(brain, &self.fight, &mut self.orders);
        }
        self.game.step(&mut self.fight, &self.orders);
        self.orders.fill(None);
    }
}

impl<G: Game> Simulation for Match<'_, G> {
    fn reset(&mut self, seed: u64, known: &Knowledge) -> Result<()> {
        self.fight = self.game.start(seed);
        self.game.keep_out(&mut self.fight, known);
        self.brain = self.brain_seed.map(|brain| self.game.brain(brain, seed));
        Ok(())
    }

    fn observe(&mut self, frame: &mut Frame) -> Result<()> {
        self.game.observe(&self.fight, frame);
        if self.game.is_over(&self.fight) {
            frame.set_over();
        }
        Ok(())
    }

    fn step(&mut self, orders: &[Option<Order>]) -> Result<()> {
        self.translate(orders);
        self.advance();
        Ok(())
    }
}
