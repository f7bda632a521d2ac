//! Strategies in the binary form, and the fitting of SAPs to a game that both forms share.

use std::fmt::Display;

use super::loader::{Loader, load, save};
use super::manner::SavedManner;
use super::matcher::{Loaded, Matcher, OnMissing};
use super::ranges::SavedRanges;
use super::record::{ActionIndex, AgentIndex, ClassIndex, Since, record};
use super::vocabulary::{SavedAim, SavedMeasure, SavedValue};
use super::wire::{Kind, Reader, Writer, is_binary};
use crate::error::{Result, error};
use crate::limits;
use crate::sap::{Action, Origin, Rule, Sap, Situation, Strategy};
use crate::world::{ClassId, Measure, Owner, Roster, Value};

record! {
    /// What comes before a strategy's list of SAPs.
    struct SavedStrategyHead<'a> {
        label: &'a str,
        nearest_legal: bool,
        guards: bool,
        ranges: Since<2, SavedRanges>,
    }
}

record! {
    struct SavedSap<'a> {
        owner: SavedOwner,
        kind: Option<ActionIndex>,
        aim: SavedAim,
        origin: Origin,
        guard: Option<f32>,
        note: &'a str,
        facts: Vec<SavedFact> [limits::TERMS, "facts in a SAP"],
        manner: Since<2, SavedManner>,
    }
}

record! {
    enum SavedOwner as "owner" {
        0 => Agent { agent: AgentIndex },
        1 => Class { class: ClassIndex },
    }
}

record! {
    struct SavedFact {
        measure: SavedMeasure,
        value: SavedValue,
    }
}

impl Strategy {
    /// The binary save.
    pub fn to_bytes(&self) -> Vec<u8> {
        save(Kind::Strategy, self.roster(), |out| out.strategy(self))
    }

    /// Loads a binary save, matching everything to the roster by name. A SAP of which any part no
    /// longer fits is dropped whole. The rest keep their default [spans](crate::Term::span).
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
        let label = if matches!(kind, Kind::Trace | Kind::View) { "" } else { input.read()? };
        Self::check_label(label).map(|()| label.to_owned())
    }
}

pub(super) fn class_of(roster: &Roster, owner: Owner) -> ClassId {
    match owner {
        Owner::Agent(agent) => roster.slots()[agent.index()].class,
        Owner::Class(class) => class,
    }
}

/// Adds a SAP if all of it fits the game, and says whether it does. Without any one of its parts, it
/// would apply where it was not meant to.
pub(super) fn add_sap(
    strategy: &mut Strategy,
    matcher: &mut Matcher,
    place: &dyn Display,
    sap: Result<Sap>,
) -> Result<bool> {
    let added = sap.and_then(|sap| strategy.push(sap));
    Ok(matcher.keep_or_drop(added, place, "the SAP")?.is_some())
}

/// The oldest format that can hold a strategy. The records decide it for JSON too.
pub(super) fn oldest_format(strategy: &Strategy) -> u16 {
    let mut out = Writer::new(Kind::Strategy);
    out.strategy(strategy);
    out.format()
}

impl<'a> From<&'a Sap> for SavedSap<'a> {
    fn from(sap: &'a Sap) -> Self {
        let Sap { owner, situation, action, origin, guard, note, tests: _, manner: _ } = sap;
        let Action { kind, aim } = *action;
        let fact = |&(measure, value): &(Measure, Value)| SavedFact { measure: measure.into(), value: value.into() };
        Self {
            owner: match *owner {
                Owner::Agent(agent) => SavedOwner::Agent { agent: agent.into() },
                Owner::Class(class) => SavedOwner::Class { class: class.into() },
            },
            kind: kind.map(Into::into),
            aim: aim.into(),
            origin: *origin,
            guard: *guard,
            note,
            facts: situation.readings().iter().map(fact).collect(),
            manner: Since(SavedManner::of(sap)),
        }
    }
}

impl SavedSap<'_> {
    fn resolve(&self, loader: &Loader<'_>) -> Result<Sap> {
        let owner = match self.owner {
            SavedOwner::Agent { agent } => Owner::Agent(loader.agent_at(agent)?),
            SavedOwner::Class { class } => Owner::Class(loader.class_at(class)?),
        };
        let class = class_of(loader.roster, owner);
        let kind = self.kind.map(|kind| loader.class_action_at(class, kind)).transpose()?;
        let action = Action { kind, aim: self.aim.resolve(loader)? };
        let mut sap =
            Sap { origin: self.origin, guard: self.guard, note: self.note.to_owned(), ..Sap::new(owner, action) };
        self.manner.0.iter().try_for_each(|manner| manner.resolve(loader, &mut sap))?;
        let mut facts = Vec::new();
        for SavedFact { measure, value } in &self.facts {
            facts.push((measure.resolve(loader)?, measure.resolve_value(loader, *value)?));
        }
        sap.situation = Situation::from_saved(loader.roster, facts)?;
        loader.patch.check(&sap, loader.roster).map(|()| sap)
    }
}

impl Writer {
    pub fn strategy(&mut self, strategy: &Strategy) {
        let Rule { nearest_legal, guards } = strategy.rule();
        self.write(&SavedStrategyHead {
            label: strategy.label(),
            nearest_legal,
            guards,
            ranges: Since(SavedRanges::of(strategy)),
        });
        self.list(strategy.saps(), |out, sap| out.write(&SavedSap::from(sap)));
    }
}

impl Loader<'_> {
    /// `within` says which of a save's strategies this is, in front of each SAP's number.
    pub fn strategy(&mut self, within: &str) -> Result<Strategy> {
        self.strategy_and_kept(within).map(|(strategy, _)| strategy)
    }

    /// Also says of each saved SAP whether it is in the strategy.
    pub fn strategy_and_kept(&mut self, within: &str) -> Result<(Strategy, Vec<bool>)> {
        let SavedStrategyHead { label, nearest_legal, guards, ranges } = self.input.read()?;
        self.patch.map = ranges.0.as_ref().and_then(|ranges| ranges.map.as_ref()).map(|map| [map.least, map.greatest]);
        let roster = ranges.0.map(|ranges| self.roster_with(&ranges)).transpose()?;
        let mut strategy = Strategy::new(roster.as_ref().unwrap_or(self.roster));
        strategy.set_label(label)?;
        strategy.set_rule(Rule { nearest_legal, guards });
        let mut kept = Vec::new();
        for number in 1..=self.input.count(limits::SAPS, "SAPs")? {
            let saved: SavedSap<'_> = self.input.read()?;
            let sap = saved.resolve(self);
            kept.push(add_sap(&mut strategy, &mut self.matcher, &format_args!("{within}SAP {number}"), sap)?);
        }
        self.patch.note_changes(&strategy, &mut self.matcher);
        Ok((strategy, kept))
    }
}
