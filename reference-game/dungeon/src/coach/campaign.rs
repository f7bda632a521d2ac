//! One player's way through the loop: fail, huddle, try for real, repeat.

use huddle::{
    Controller, Frame, Huddle, Learner, LearnerOptions, Pilot, Recorder, Report, Simulation, Strategy, Trace,
};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::rehearsal::Oracle;
use super::{Encounter, Rehearsal};
use crate::players::{Clumsy, Player};
use crate::{Enemies, Fight, MAX_UNITS, Orders, Outcome, RealGame, Scenario};

/// What the huddle's simulation plays against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Enemy {
    /// The model of what was seen.
    Modelled,
    /// The real logic: a ceiling to measure the model against.
    Real,
}

/// A fight against the real enemies, recorded to its very end.
#[derive(Clone, Debug)]
pub struct RealFight {
    /// How it went.
    pub outcome: Outcome,
    /// The tick at which that became certain.
    pub decided_at: u32,
    /// What the party saw.
    pub trace: Trace,
}

impl Encounter {
    /// Plays a real fight with a scripted party.
    ///
    /// # Errors
    /// The time limit is longer than can be recorded.
    pub fn record(&self, player: &mut impl Player, seed: u64) -> huddle::Result<RealFight> {
        self.play(seed, |fight, _, orders| {
            player.orders(fight, orders);
            Ok(())
        })
    }

    /// Plays a real fight with a strategy. The pilot is reset first, and keeps the fire counts.
    ///
    /// # Errors
    /// The pilot is of another encounter, or as [`record`](Self::record).
    pub fn try_for_real(&self, pilot: &mut Pilot, seed: u64) -> huddle::Result<RealFight> {
        pilot.reset();
        self.play(seed, |fight, frame, orders| pilot.decide(frame).map(|given| self.translate(fight, given, orders)))
    }

    /// How many of the real fights of these seeds a strategy wins.
    ///
    /// # Errors
    /// As [`try_for_real`](Self::try_for_real).
    pub fn real_wins(&self, strategy: &Strategy, seeds: impl IntoIterator<Item = u64>) -> huddle::Result<u32> {
        let mut pilot = Pilot::new(strategy);
        seeds.into_iter().map(|seed| Ok(u32::from(self.try_for_real(&mut pilot, seed)?.outcome == Outcome::Won))).sum()
    }

    fn play(
        &self,
        seed: u64,
        mut command: impl FnMut(&Fight, &Frame, &mut Orders) -> huddle::Result<()>,
    ) -> huddle::Result<RealFight> {
        let (mut game, mut frame) = (RealGame::new(self.scenario(), seed), Frame::new(self.roster()));
        let mut recorder = Recorder::new(self.roster(), self.scenario().rules().time_limit() as usize + 1)?;
        let mut verdict = None;
        loop {
            let fight = game.fight();
            frame.clear();
            self.observe(fight, &mut frame);
            recorder.record(&frame)?;
            verdict = verdict.or(fight.outcome().map(|outcome| (outcome, fight.tick())));
            if let Some((outcome, decided_at)) = verdict.filter(|_| fight.is_over()) {
                return Ok(RealFight { outcome, decided_at, trace: recorder.finish() });
            }
            let mut orders = [None; MAX_UNITS];
            command(fight, &frame, &mut orders)?;
            game.step(&orders);
        }
    }
}

/// A huddle for one encounter, and the seeds of the real fights around it.
#[derive(Clone, Debug)]
pub struct Campaign {
    /// What has been seen, drawn and learned.
    pub huddle: Huddle,
    encounter: Encounter,
    enemy: Enemy,
    seeds: SplitMix64,
}

impl Campaign {
    /// The failed attempts that a player makes before the first huddle.
    pub const FAILED_ATTEMPTS: usize = 4;

    /// A campaign with nothing seen yet. Everything random in it comes from `seed`, and the step
    /// limit from the scenario, whatever `options` says.
    ///
    /// # Errors
    /// As [`Encounter::new`], or the hints are for another scenario.
    pub fn new(
        scenario: &Scenario,
        hints: &Strategy,
        options: LearnerOptions,
        enemy: Enemy,
        seed: u64,
    ) -> huddle::Result<Self> {
        let controller = if enemy == Enemy::Real { Controller::Host } else { Controller::Model };
        let encounter = Encounter::with_enemies(scenario, controller)?;
        let (mut huddle, mut seeds) =
            (Huddle::new(encounter.roster(), encounter.goal()), SplitMix64::seed_from_u64(seed));
        hints.saps().iter().try_for_each(|sap| huddle.hints.push(sap.clone()))?;
        huddle.options = options;
        (huddle.options.seed, huddle.options.max_steps) = (seeds.next_u64(), scenario.rules().time_limit());
        Ok(Self { huddle, encounter, enemy, seeds })
    }

    /// The encounter.
    pub fn encounter(&self) -> &Encounter {
        &self.encounter
    }

    /// The seed of a real fight that has not been played yet.
    pub fn fresh_seed(&mut self) -> u64 {
        self.seeds.next_u64()
    }

    /// Lets the clumsy player have a go, and adds what it saw to the view.
    ///
    /// # Errors
    /// As [`Encounter::record`].
    pub fn fumble(&mut self) -> huddle::Result<RealFight> {
        let seed = self.fresh_seed();
        let fight = self.encounter.record(&mut Clumsy::new(seed), seed)?;
        self.huddle.view.add(fight.trace.clone())?;
        Ok(fight)
    }

    /// Plays the hints alone in a fresh real fight, by the learner's rule, and adds what the party saw to the view.
    ///
    /// # Errors
    /// As [`Encounter::try_for_real`].
    pub fn try_hints(&mut self) -> huddle::Result<RealFight> {
        let mut hints = self.huddle.hints.clone();
        hints.set_rule(self.huddle.options.rule);
        self.try_for_real(&hints)
    }

    /// A copy of the game for one of a learner's lanes.
    pub fn simulation(&self) -> Box<dyn Simulation + Send> {
        let rehearsal = Rehearsal::new(&self.encounter);
        match self.enemy {
            Enemy::Modelled => Box::new(rehearsal),
            Enemy::Real => Box::new(Oracle { rehearsal, enemies: Enemies::new(self.encounter.scenario(), 0) }),
        }
    }

    /// Huddles to the end on this thread, and keeps the result.
    ///
    /// # Errors
    /// As [`Huddle::learn`].
    pub fn learn(&mut self) -> huddle::Result<Report> {
        self.huddle.learn(&mut self.simulation())
    }

    /// A learner to drive with [`simulation`](Self::simulation)s. Hand its report to [`Huddle::keep`].
    ///
    /// # Errors
    /// As [`Huddle::learner`].
    pub fn learner(&self) -> huddle::Result<Learner> {
        self.huddle.learner(None)
    }

    /// Plays a strategy in a fresh real fight, and adds what the party saw to the view.
    ///
    /// # Errors
    /// As [`Encounter::try_for_real`].
    pub fn try_for_real(&mut self, strategy: &Strategy) -> huddle::Result<RealFight> {
        let seed = self.fresh_seed();
        let fight = self.encounter.try_for_real(&mut Pilot::new(strategy), seed)?;
        self.huddle.view.add(fight.trace.clone())?;
        Ok(fight)
    }
}
