//! Strategies in the binary form, and the fitting of SAPs to a game that both forms share.

use std::fmt::Display;

use super::loader::{Fit, Loader, load, save};
use super::losses::{Loaded, Losses, OnMissing};
use super::wire::{Kind, Reader, Writer, bad_tag, is_binary};
use crate::error::{Result, ensure, error};
use crate::limits;
use crate::sap::{Action, Aim, Rule, Sap, Situation, Strategy};
use crate::world::{ClassId, Measure, Owner, Rank, Roster, Selector, Subject, Value};

impl Strategy {
    /// The binary save.
    pub fn to_bytes(&self) -> Vec<u8> {
        save(Kind::Strategy, self.roster(), |out| out.strategy(self))
    }

    /// Loads a binary save, matching everything to the roster by name. What can be dropped is a
    /// fact, or a SAP that loses its owner, its action, its aim or all its facts.
    ///
    /// # Errors
    /// The bytes are not a whole save of a strategy, are of a newer format, or pass one of the
    /// [`limits`]; or `missing` refuses something.
    pub fn from_bytes(roster: &Roster, bytes: &[u8], missing: OnMissing) -> Result<Loaded<Self>> {
        load(Kind::Strategy, roster, bytes, missing, |loader| loader.strategy(""))
    }

    /// The [label](Self::label) in a binary save or in UTF-8 JSON, read without a roster. A huddle
    /// or a learner has that of its hints, a pilot that of its strategy, and a trace or a view none.
    ///
    /// # Errors
    /// The file is not a whole save in either form.
    pub fn read_label(file: &[u8]) -> Result<String> {
        if !is_binary(file) {
            let text = str::from_utf8(file).map_err(|_| error!(Format, "the file is neither a save nor UTF-8 text"))?;
            return super::json::read_label(text);
        }
        let (kind, mut input) = Reader::open(file)?;
        input.names()?;
        let label = if matches!(kind, Kind::Trace | Kind::View) { "" } else { input.take()? };
        Self::check_label(label).map(|()| label.to_owned())
    }
}

pub(super) fn class_of(roster: &Roster, owner: Owner) -> ClassId {
    match owner {
        Owner::Agent(agent) => roster.slots()[agent.index()].class,
        Owner::Class(class) => class,
    }
}

/// Adds as much of a SAP as fits the game, and says whether that is any of it. `sap` has no facts yet.
pub(super) fn add_sap(
    strategy: &mut Strategy,
    losses: &mut Losses,
    place: impl Display,
    sap: Fit<Sap>,
    facts: Vec<Fit<(Measure, Value)>>,
) -> Result<bool> {
    let roster = strategy.roster();
    let sap = sap.and_then(|sap| sap.check(roster).map(|()| sap));
    let Some(mut sap) = losses.keep(sap, &place, "the SAP")? else { return Ok(false) };
    let had_facts = !facts.is_empty();
    for fact in facts {
        let fact = fact.and_then(|(measure, value)| {
            let mut alone = Situation::new();
            alone.set(measure, value);
            alone.check(roster)?;
            let is_new = sap.situation.get(measure).is_none();
            ensure!(is_new, Format, "{} is given twice", roster.describe_measure(measure));
            Ok((measure, value))
        });
        if let Some((measure, value)) = losses.keep(fact, &place, "the fact")? {
            sap.situation.set(measure, value);
        }
    }
    // With no facts it would turn into the fallback for every situation.
    if had_facts && sap.situation.readings().is_empty() {
        return losses.lose(error!(Missing, "none of its facts is left"), place, "the SAP").map(|()| false);
    }
    strategy.push(sap).map(|()| true).map_err(|error| error.at(place))
}

impl Writer {
    pub fn strategy(&mut self, strategy: &Strategy) {
        let Rule { nearest_legal, guards } = strategy.rule();
        self.put((strategy.label(), nearest_legal, guards));
        self.list(strategy.saps(), Self::sap);
    }

    fn sap(&mut self, Sap { owner, situation, action, origin, guard, note }: &Sap) {
        match *owner {
            Owner::Agent(agent) => self.put((0u8, agent)),
            Owner::Class(class) => self.put((1u8, class)),
        }
        self.put(action.kind);
        match action.aim {
            Aim::None => self.put(0u8),
            Aim::On(subject) => self.tagged_subject(1, subject),
            Aim::Point(point) => self.put((2u8, point)),
            Aim::Toward(subject) => self.tagged_subject(3, subject),
            Aim::Away(subject) => self.tagged_subject(4, subject),
        }
        self.code(*origin);
        self.put((guard, note));
        self.list(situation.readings(), |out, &(measure, value)| {
            out.measure(measure);
            out.value(value);
        });
    }

    pub fn measure(&mut self, measure: Measure) {
        match measure {
            Measure::World(feature) => self.put((0u8, feature)),
            Measure::Feature(subject, feature) => {
                self.tagged_subject(1, subject);
                self.put(feature);
            }
            Measure::Offset(subject) => self.tagged_subject(2, subject),
            Measure::Distance(from, to) => {
                self.tagged_subject(3, from);
                self.subject(to);
            }
        }
    }

    fn tagged_subject(&mut self, tag: u8, subject: Subject) {
        self.put(tag);
        self.subject(subject);
    }

    fn subject(&mut self, subject: Subject) {
        match subject {
            Subject::Me => self.put(0u8),
            Subject::Target => self.put(1u8),
            Subject::Agent(agent) => self.put((2u8, agent)),
            Subject::Select(Selector { among, rank, class, within }) => {
                self.put(3u8);
                self.code(among);
                match rank {
                    Rank::Nearest => self.put(0u8),
                    Rank::Farthest => self.put(1u8),
                    Rank::Lowest(feature) => self.put((2u8, feature)),
                    Rank::Highest(feature) => self.put((3u8, feature)),
                }
                self.put((class, within));
            }
        }
    }
}

impl Loader<'_> {
    /// `within` says which of a save's strategies this is, in front of each SAP's number.
    pub fn strategy(&mut self, within: &str) -> Result<Strategy> {
        self.strategy_and_survivors(within).map(|(strategy, _)| strategy)
    }

    /// Also says of each saved SAP whether it is in the strategy.
    pub fn strategy_and_survivors(&mut self, within: &str) -> Result<(Strategy, Vec<bool>)> {
        let (label, nearest_legal, guards): (&str, _, _) = self.input.take()?;
        let (mut strategy, mut survivors) = (Strategy::new(self.roster), Vec::new());
        strategy.set_label(label)?;
        strategy.set_rule(Rule { nearest_legal, guards });
        for number in 1..=self.input.count(limits::SAPS, "SAPs")? {
            let sap = self.sap()?;
            let facts = (0..self.input.count(limits::TERMS, "facts in a SAP")?).map(|_| self.fact());
            let facts = facts.collect::<Result<_>>()?;
            survivors.push(add_sap(&mut strategy, &mut self.losses, format_args!("{within}SAP {number}"), sap, facts)?);
        }
        Ok((strategy, survivors))
    }

    fn sap(&mut self) -> Result<Fit<Sap>> {
        let owner = match self.input.take()? {
            0u8 => self.agent()?.map(Owner::Agent),
            1 => self.class()?.map(Owner::Class),
            tag => return Err(bad_tag(tag, "owner")),
        };
        let kind = self.input.optional_index(self.names.actions.len(), "action kind")?;
        let aim = match self.input.take()? {
            0u8 => Ok(Aim::None),
            1 => self.subject()?.map(Aim::On),
            2 => Ok(Aim::Point(self.input.take()?)),
            3 => self.subject()?.map(Aim::Toward),
            4 => self.subject()?.map(Aim::Away),
            tag => return Err(bad_tag(tag, "aim")),
        };
        let origin = self.input.code()?;
        let (guard, note): (_, &str) = self.input.take()?;
        Ok(owner.and_then(|owner| {
            let class = class_of(self.roster, owner);
            let kind = kind.map(|saved| self.losses.action_of(self.roster, class, self.names.actions[saved].name));
            let action = Action { kind: kind.transpose()?, aim: aim? };
            Ok(Sap { owner, situation: Situation::new(), action, origin, guard, note: note.to_owned() })
        }))
    }

    fn fact(&mut self) -> Result<Fit<(Measure, Value)>> {
        let (measure, feature) = match self.input.take()? {
            0u8 => {
                let saved = self.saved_feature()?;
                (self.feature_at(saved).map(Measure::World), Some(saved))
            }
            1 => {
                let (subject, saved) = (self.subject()?, self.saved_feature()?);
                (subject.and_then(|subject| Ok(Measure::Feature(subject, self.feature_at(saved)?))), Some(saved))
            }
            2 => (self.subject()?.map(Measure::Offset), None),
            3 => {
                let (from, to) = (self.subject()?, self.subject()?);
                (from.and_then(|from| Ok(Measure::Distance(from, to?))), None)
            }
            tag => return Err(bad_tag(tag, "measure")),
        };
        let value = self.value()?;
        Ok(measure.and_then(|measure| Ok((measure, feature.map_or(Ok(value), |saved| self.value_at(saved, value))?))))
    }

    fn subject(&mut self) -> Result<Fit<Subject>> {
        match self.input.take()? {
            0u8 => Ok(Ok(Subject::Me)),
            1 => Ok(Ok(Subject::Target)),
            2 => Ok(self.agent()?.map(Subject::Agent)),
            3 => Ok(self.selector()?.map(Subject::Select)),
            tag => Err(bad_tag(tag, "subject")),
        }
    }

    fn selector(&mut self) -> Result<Fit<Selector>> {
        let among = self.input.code()?;
        let rank = match self.input.take()? {
            0u8 => Ok(Rank::Nearest),
            1 => Ok(Rank::Farthest),
            2 => self.feature()?.map(Rank::Lowest),
            3 => self.feature()?.map(Rank::Highest),
            tag => return Err(bad_tag(tag, "rank")),
        };
        let class = self.input.optional_index(self.names.classes.len(), "class")?.map(|saved| self.class_at(saved));
        let within = self.input.take()?;
        Ok(rank.and_then(|rank| Ok(Selector { among, rank, class: class.transpose()?, within })))
    }
}
