//! One cavern's whole loop: fight, draw, learn, preview, and fight again.

use std::collections::BTreeMap;
use std::time::Duration;

use dungeon::coach::{Encounter, Rehearsal};
use dungeon::{Outcome, Scenario};
use huddle::{
    Attempt, Comparison, Frame, Goal, HintFault, Huddle, OpponentModel, Pilot, Progress, Recorder, Report, Result,
    Simulation, Strategy, Trace, View,
};
use serde::{Deserialize, Serialize};

use super::{Battle, Board, Palette, Replay, Study, words};

/// What the game remembers of a cavern, besides its huddle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    /// Whether the player has reached its save point.
    pub reached: bool,
    pub attempts: u32,
    /// Against the real enemies.
    pub wins: u32,
    /// By place in the history: the tick that a strategy was learned from, if not the save point.
    pub learned_from: BTreeMap<usize, u32>,
}

/// How a real fight ended.
#[derive(Debug)]
pub struct Debrief {
    pub outcome: Outcome,
    /// How the model of the earlier fights did, if there were any.
    pub comparison: Option<Comparison>,
}

pub struct Cavern {
    pub encounter: Encounter,
    pub board: Board,
    pub record: Record,
    /// The real fight, while there is one. A huddle starts from it if it is under way.
    pub battle: Option<Battle>,
    pub debrief: Option<Debrief>,
    pub study: Option<Study>,
    /// The latest run's progress, by generation.
    pub curve: Vec<Progress>,
    pub(super) huddle: Huddle,
    /// Whether the huddle has changed since it was saved.
    pub(super) unsaved: bool,
    /// The latest run's report, until a fight or another goal makes it stale.
    report: Option<Report>,
    /// The view without the present fight, once a part of that has been filed.
    view_before: Option<View>,
    seed: u64,
}

impl Cavern {
    pub fn new(scenario: &Scenario, seed: u64) -> Result<Self> {
        let encounter = Encounter::new(scenario)?;
        let mut huddle = Huddle::new(encounter.roster(), Goal::victory());
        huddle.options.seed = seed;
        Ok(Self {
            board: Board::new(Strategy::new(encounter.roster()), Goal::victory()),
            encounter,
            record: Record::default(),
            battle: None,
            debrief: None,
            study: None,
            curve: Vec::new(),
            huddle,
            unsaved: false,
            report: None,
            view_before: None,
            seed,
        })
    }

    pub fn huddle(&self) -> &Huddle {
        &self.huddle
    }

    pub fn palette(&self) -> Palette<'_> {
        Palette { encounter: &self.encounter, known: self.huddle.view.knowledge() }
    }

    /// The paused fight that the huddle starts from, if not from the save point.
    pub fn moment(&self) -> Option<&Battle> {
        self.battle.as_ref().filter(|battle| battle.is_under_way())
    }

    /// Starts a real fight at the save point. Any other is filed first.
    pub fn fight(&mut self) -> Result<()> {
        self.retreat()?;
        let seed = self.seed.wrapping_add(self.record.attempts.into());
        self.battle = Some(Battle::new(&self.encounter, self.board.plan(), seed)?);
        Ok(())
    }

    /// Goes on with the paused fight under the present plan, or starts one.
    pub fn resume(&mut self) -> Result<()> {
        match self.battle.as_mut().filter(|battle| battle.is_under_way()) {
            Some(battle) if battle.pilot().strategy() == self.board.plan() => Ok(()),
            Some(battle) => battle.follow(self.board.plan()),
            None => self.fight(),
        }
    }

    /// Stops the fight for a huddle, which gets to see it so far.
    pub fn call_huddle(&mut self) -> Result<()> {
        let Some(battle) = self.battle.as_mut().filter(|battle| battle.is_under_way()) else { return self.retreat() };
        battle.paused = true;
        self.file()
    }

    /// Goes back to the save point. What was seen stays seen.
    pub fn retreat(&mut self) -> Result<()> {
        if self.debrief.is_none() {
            self.file()?;
        }
        (self.battle, self.debrief, self.view_before) = (None, None, None);
        Ok(())
    }

    /// Puts the fight so far in the view, in place of any earlier part of it.
    fn file(&mut self) -> Result<()> {
        let Some(battle) = self.battle.as_ref().filter(|battle| battle.fight().tick() > 0) else { return Ok(()) };
        self.record.attempts = self.record.attempts.saturating_add(self.view_before.is_none().into());
        let mut view = self.view_before.get_or_insert_with(|| self.huddle.view.clone()).clone();
        view.add(battle.trace()?)?;
        (self.huddle.view, self.report, self.unsaved) = (view, None, true);
        Ok(())
    }

    /// Lets one frame's time pass, in the fight and in the learner.
    pub fn advance(&mut self, seconds: f32) -> Result<()> {
        if let Some(battle) = self.battle.as_mut().filter(|_| self.debrief.is_none()) {
            battle.advance(seconds)?;
            if let Some(outcome) = battle.outcome() {
                self.file()?;
                self.record.wins = self.record.wins.saturating_add((outcome == Outcome::Won).into());
                let comparison = self.compare(self.huddle.view.traces().len() - 1)?;
                self.debrief = Some(Debrief { outcome, comparison });
            }
        }
        if let Some(mut study) = self.study.take() {
            // A little over half of each frame, so that the window stays smooth.
            let slice = Duration::from_secs_f32((seconds * 0.6).clamp(0.005, 0.1));
            match study.advance(slice, &mut self.curve)? {
                Some(report) => self.take_up(report)?,
                None => self.study = Some(study),
            }
        }
        Ok(())
    }

    /// Brings the huddle up to date with the board.
    pub(super) fn sync(&mut self) {
        self.huddle.hints = self.board.plan().hints();
        if self.huddle.goal != *self.board.goal() {
            (self.huddle.goal, self.report, self.unsaved) = (self.board.goal().clone(), None, true);
        }
    }

    /// Starts the learner: fresh, or from a strategy in the history.
    pub fn learn(&mut self, from: Option<usize>) -> Result<()> {
        self.sync();
        self.huddle.start_from(from)?;
        self.huddle.options.max_steps = self.steps_left();
        let learner = self.huddle.learner(self.moment().map(Battle::pilot))?;
        self.study = Some(Study::new(learner, self.rehearsal()));
        self.curve.clear();
        Ok(())
    }

    /// Starts the learner from the plan as it stands, which joins the history if it was edited.
    pub fn learn_from_plan(&mut self) -> Result<()> {
        if self.plan_in_history().is_none() {
            self.huddle.adopt(self.board.plan().clone())?;
        }
        self.learn(self.plan_in_history().map(|(index, _)| index))
    }

    fn take_up(&mut self, report: Report) -> Result<()> {
        let (index, tick) = (self.huddle.history().len(), self.moment().map(|battle| battle.fight().tick()));
        self.huddle.keep(&report)?;
        self.record.learned_from.extend(tick.map(|tick| (index, tick)));
        self.board.set_plan(&report.strategy)?;
        (self.report, self.unsaved) = (Some(report), true);
        Ok(())
    }

    /// The latest report, if it is about the plan and the goal as they stand.
    pub fn report(&self) -> Option<&Report> {
        let is_current = |report: &&Report| report.strategy == *self.board.plan();
        self.report.as_ref().filter(is_current).filter(|_| self.huddle.goal == *self.board.goal())
    }

    /// What is wrong with the hints as far as can be told without playing, each in a sentence.
    pub fn faults(&self) -> Vec<HintFault> {
        self.board.plan().check_hints(Some(self.huddle.view.knowledge()))
    }

    /// Those faults and the latest report's concerns, each with its hint's index.
    pub fn warnings(&self) -> Vec<(usize, String)> {
        let faults = self.faults().into_iter().map(|fault| (fault.sap, fault.message));
        faults.chain(self.report().map(words::concerns).unwrap_or_default()).collect()
    }

    /// The plan's place in the history, unless it has been edited since.
    pub fn plan_in_history(&self) -> Option<(usize, &Attempt)> {
        self.huddle.history().iter().enumerate().rfind(|(_, attempt)| attempt.strategy == *self.board.plan())
    }

    /// Makes a strategy from outside the plan, and keeps it in the history.
    pub fn adopt(&mut self, strategy: &Strategy) -> Result<()> {
        self.board.set_plan(strategy)?;
        self.unsaved = true;
        self.huddle.adopt(self.board.plan().clone())
    }

    /// One of the view's traces.
    pub fn replay(&self, index: usize) -> Result<Option<Replay>> {
        let Some(trace) = self.huddle.view.traces().get(index) else { return Ok(None) };
        let mut replay = Replay::new(&self.encounter, trace, None)?;
        replay.comparison = self.compare(index)?;
        Ok(Some(replay))
    }

    /// Holds a trace against the model of those before it.
    fn compare(&self, index: usize) -> Result<Option<Comparison>> {
        let (earlier, rest) = self.huddle.view.traces().split_at(index);
        let Some(trace) = rest.first().filter(|_| index > 0) else { return Ok(None) };
        let mut view = View::new(self.encounter.roster(), index)?;
        earlier.iter().try_for_each(|trace| view.add(trace.clone()).map(drop))?;
        OpponentModel::new(&view, self.huddle.options.model)?.compare(trace).map(Some)
    }

    /// The plan against the modelled enemies: the learner's best attempt, or else a new one.
    pub fn preview(&self) -> Result<Replay> {
        let (plan, moment) = (self.board.plan(), self.moment());
        let pilot = moment.map_or_else(|| Ok(Pilot::new(plan)), |battle| battle.pilot_before_now(plan))?;
        let trace = self.report().map_or_else(|| self.rehearse(pilot.clone()), |report| Ok(report.preview.clone()))?;
        Replay::new(&self.encounter, &trace, moment.map(Battle::film))?.explained(&self.encounter, &trace, pilot)
    }

    fn rehearse(&self, mut pilot: Pilot) -> Result<Trace> {
        let (roster, view, mut rehearsal) = (self.encounter.roster(), &self.huddle.view, self.rehearsal());
        let (mut frame, mut recorder) = (Frame::new(roster), Recorder::new(roster, self.steps_left() as usize + 1)?);
        pilot.set_model(Some(&OpponentModel::new(view, self.huddle.options.model)?))?;
        rehearsal.reset(self.seed, view.knowledge())?;
        loop {
            frame.clear();
            rehearsal.observe(&mut frame)?;
            recorder.record(&frame)?;
            if rehearsal.fight().is_over() {
                return Ok(recorder.finish());
            }
            rehearsal.step(pilot.decide(&frame)?)?;
        }
    }

    fn rehearsal(&self) -> Rehearsal {
        match self.moment() {
            Some(battle) => Rehearsal::from_moment(&self.encounter, battle.fight()),
            None => Rehearsal::new(&self.encounter),
        }
    }

    fn steps_left(&self) -> u32 {
        self.encounter.scenario().rules().time_limit() - self.moment().map_or(0, |battle| battle.fight().tick())
    }
}
