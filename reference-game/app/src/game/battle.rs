//! A fight against the real enemies, in which each character follows the plan or the player's hand.

use dungeon::coach::Encounter;
use dungeon::{Action, Fight, MAX_UNITS, Order, Orders, Outcome, RealGame, Side, TICKS_PER_SECOND, UnitId, UnitSet};
use huddle::{Frame, Pilot, Recorder, Result, Strategy, Trace};

use super::{Film, agent};

/// Steps that a lost fight goes on for, so that the player sees what went wrong.
const AFTERMATH: u32 = 15;
/// Metres from its destination at which a walk is over.
const ARRIVAL: f32 = 0.3;

#[derive(Debug)]
pub struct Battle {
    pub paused: bool,
    /// Seconds of the fight in one real second.
    pub speed: f32,
    encounter: Encounter,
    game: RealGame,
    /// It has seen every frame so far, the present one included.
    pilot: Pilot,
    /// The pilot's orders for the present frame.
    planned: Orders,
    /// The player's standing orders.
    commands: Orders,
    followers: UnitSet,
    frames: Vec<Frame>,
    film: Film,
    /// The share of the present step that has passed.
    clock: f32,
    verdict: Option<(Outcome, u32)>,
}

impl Battle {
    /// A paused fight at the save point. Characters that have SAPs in the plan follow it.
    pub fn new(encounter: &Encounter, plan: &Strategy, seed: u64) -> Result<Self> {
        let (game, mut frame) = (RealGame::new(encounter.scenario(), seed), Frame::new(encounter.roster()));
        encounter.observe(game.fight(), &mut frame);
        let mut battle = Self {
            paused: true,
            speed: 1.0,
            encounter: encounter.clone(),
            game,
            pilot: Pilot::new(plan),
            planned: [None; MAX_UNITS],
            commands: [None; MAX_UNITS],
            followers: UnitSet::EMPTY,
            frames: Vec::new(),
            film: Film::new(encounter, &frame),
            clock: 1.0,
            verdict: None,
        };
        battle.follow(plan)?;
        battle.take_in(frame)?;
        Ok(battle)
    }

    /// Goes on with another plan, which every character that it covers follows.
    pub fn follow(&mut self, plan: &Strategy) -> Result<()> {
        self.pilot.set_strategy(plan)?;
        self.planned = [None; MAX_UNITS];
        let party = self.fight().rules().side(Side::Party);
        party.iter().try_for_each(|unit| self.set_follows(unit, self.has_plan(unit)))
    }

    pub fn has_plan(&self, unit: UnitId) -> bool {
        self.pilot.strategy().saps().iter().any(|sap| super::owner(&self.encounter, sap) == Some(unit))
    }

    pub fn follows(&self, unit: UnitId) -> bool {
        self.followers.contains(unit)
    }

    /// Gives a character to the plan, or to the player.
    pub fn set_follows(&mut self, unit: UnitId, follows: bool) -> Result<()> {
        self.pilot.set_override(agent(unit), !follows)?;
        self.commands[unit.index()] = None;
        if follows {
            self.followers.insert(unit);
        } else {
            self.followers.remove(unit);
        }
        Ok(())
    }

    /// Takes a character in hand. It walks into range if it must, and repeats the order until
    /// given another; a walk and a Rain of Fire happen once.
    pub fn command(&mut self, unit: UnitId, order: Order) -> Result<()> {
        self.set_follows(unit, false)?;
        self.commands[unit.index()] = Some(Order { point: self.fight().rules().arena().snap(order.point), ..order });
        Ok(())
    }

    pub fn standing_order(&self, unit: UnitId) -> Option<Order> {
        self.commands[unit.index()]
    }

    /// Lets real time pass. The fight depends only on the step at which each order was given.
    pub fn advance(&mut self, seconds: f32) -> Result<()> {
        if !self.paused {
            self.clock += seconds * self.speed * TICKS_PER_SECOND as f32;
        }
        while self.clock > 1.0 && self.outcome().is_none() {
            self.clock -= 1.0;
            self.step()?;
        }
        self.clock = self.clock.min(1.0);
        Ok(())
    }

    fn step(&mut self) -> Result<()> {
        let mut orders = self.planned;
        for unit in self.fight().living(Side::Party).without(self.followers).iter() {
            orders[unit.index()] = self.obey(unit);
        }
        self.game.step(&orders);
        let (fight, mut frame) = (self.game.fight(), Frame::new(self.encounter.roster()));
        self.encounter.observe(fight, &mut frame);
        self.verdict = self.verdict.or(fight.outcome().map(|outcome| (outcome, fight.tick())));
        self.film.push(&self.encounter, &frame);
        self.take_in(frame)
    }

    fn take_in(&mut self, frame: Frame) -> Result<()> {
        self.planned = [None; MAX_UNITS];
        self.encounter.translate(self.game.fight(), self.pilot.decide(&frame)?, &mut self.planned);
        self.frames.push(frame);
        Ok(())
    }

    /// The next thing to do about a standing order.
    fn obey(&mut self, unit: UnitId) -> Option<Order> {
        let (fight, command) = (self.game.fight(), &mut self.commands[unit.index()]);
        let order = command.filter(|_| fight.ready().contains(unit))?;
        let (here, there) = (fight.position(unit), order.target.map_or(order.point, |target| fight.position(target)));
        let has_arrived = order.action == Action::Move && here.is_within(ARRIVAL, there);
        if has_arrived || order.target.is_some_and(|target| fight.health(target) <= 0.0) {
            *command = None;
            return None;
        }
        if fight.is_legal(unit, order) {
            command.take_if(|order| order.action == Action::Rain);
            return Some(order);
        }
        let range = fight.rules().unit(unit).ability(order.action).range;
        let reaches = here.is_within(range, there) && fight.rules().arena().in_sight(here, there);
        (!reaches).then_some(Order::at(Action::Move, there))
    }

    /// The result, once there is nothing more to watch.
    pub fn outcome(&self) -> Option<Outcome> {
        let (outcome, tick) = self.verdict?;
        (self.fight().is_over() || self.fight().tick() >= tick + AFTERMATH).then_some(outcome)
    }

    /// Whether it has begun and can still be won, so that a huddle can start from it.
    pub fn is_under_way(&self) -> bool {
        self.fight().tick() > 0 && self.verdict.is_none()
    }

    pub fn fight(&self) -> &Fight {
        self.game.fight()
    }

    pub fn pilot(&self) -> &Pilot {
        &self.pilot
    }

    /// A pilot of another strategy that has seen all but the present frame.
    pub fn pilot_before_now(&self, strategy: &Strategy) -> Result<Pilot> {
        let mut pilot = Pilot::new(strategy);
        self.frames[..self.frames.len() - 1].iter().try_for_each(|frame| pilot.decide(frame).map(drop))?;
        Ok(pilot)
    }

    pub fn film(&self) -> &Film {
        &self.film
    }

    /// The time to draw, in steps of the film.
    pub fn time(&self) -> f32 {
        (self.film.last_step() as f32 - 1.0 + self.clock).max(0.0)
    }

    /// What the party has seen so far.
    pub fn trace(&self) -> Result<Trace> {
        let mut recorder = Recorder::new(self.encounter.roster(), self.frames.len())?;
        self.frames.iter().try_for_each(|frame| recorder.record(frame))?;
        Ok(recorder.finish())
    }
}
