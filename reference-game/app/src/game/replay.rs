//! A recorded fight, real or simulated, that can be scrubbed and questioned.

use dungeon::coach::Encounter;
use dungeon::{Side, TICKS_PER_SECOND, UnitId};
use huddle::{Comparison, Decision, Frame, Pilot, Result, Status, Trace};

use super::{Film, Pose, agent};

#[derive(Debug)]
pub struct Replay {
    pub film: Film,
    pub playing: bool,
    /// For a real fight: how the model of the fights before it did, if there were any.
    pub comparison: Option<Comparison>,
    /// For a preview: how often each SAP of the plan fired.
    pub fires: Vec<u32>,
    /// For a preview: every decision of the party, by step.
    decisions: Vec<(usize, UnitId, Decision)>,
    /// In steps.
    time: f32,
}

impl Replay {
    /// `before` is the fight that led up to the trace, if it does not start at the save point.
    pub fn new(encounter: &Encounter, trace: &Trace, before: Option<&Film>) -> Result<Self> {
        let mut frame = Frame::new(encounter.roster());
        trace.read(0, &mut frame)?;
        let mut film = before.map_or_else(|| Film::new(encounter, &frame), Film::sequel);
        for step in 1..trace.frame_count() {
            trace.read(step, &mut frame)?;
            film.push(encounter, &frame);
        }
        Ok(Self { film, playing: false, comparison: None, fires: Vec::new(), decisions: Vec::new(), time: 0.0 })
    }

    /// Has the pilot that played the trace explain each of its decisions.
    pub fn explained(mut self, encounter: &Encounter, trace: &Trace, mut pilot: Pilot) -> Result<Self> {
        let mut frame = Frame::new(encounter.roster());
        self.fires = vec![0; pilot.strategy().saps().len()];
        for step in 0..self.film.last_step() {
            trace.read(step, &mut frame)?;
            pilot.decide(&frame)?;
            let party = encounter.scenario().rules().side(Side::Party);
            for unit in party.iter().filter(|&unit| frame.status(agent(unit)) == Status::Ready) {
                let decision = pilot.explain(&frame, agent(unit))?;
                decision.fired.iter().for_each(|fired| self.fires[fired.sap] += 1);
                self.decisions.push((step, unit, decision));
            }
        }
        Ok(self)
    }

    /// The decision that a character is acting on, and its step.
    pub fn decision(&self, unit: UnitId) -> Option<(usize, &Decision)> {
        let latest = self.decisions.iter().rfind(|&&(step, who, _)| who == unit && step <= self.step());
        latest.map(|(step, _, decision)| (*step, decision))
    }

    /// The next step at which a SAP fires, wrapping round at the end.
    pub fn next_firing(&self, sap: usize) -> Option<(usize, UnitId)> {
        let fired = self.decisions.iter().filter(|(.., made)| made.fired.as_ref().is_some_and(|it| it.sap == sap));
        let mut firings = fired.map(|&(step, unit, _)| (step, unit));
        firings.clone().find(|&(step, _)| step > self.step()).or_else(|| firings.next())
    }

    pub fn advance(&mut self, seconds: f32) {
        if self.playing {
            let end = self.film.last_step() as f32;
            self.time = (self.time + seconds * TICKS_PER_SECOND as f32).min(end);
            self.playing = self.time < end;
        }
    }

    /// Pauses, or plays; from the start if it is at the end.
    pub fn toggle(&mut self) {
        self.playing = !self.playing;
        if self.playing && self.step() == self.film.last_step() {
            self.time = 0.0;
        }
    }

    pub fn seek(&mut self, step: usize) {
        (self.time, self.playing) = (step.min(self.film.last_step()) as f32, false);
    }

    pub fn time(&self) -> f32 {
        self.time
    }

    pub fn step(&self) -> usize {
        self.time.ceil() as usize
    }

    pub fn poses(&self) -> &[Pose] {
        self.film.at(self.step())
    }
}
