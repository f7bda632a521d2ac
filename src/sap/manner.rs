//! How a SAP is carried out: in what order, at whom, for how long, and with whom.

use super::{Action, Aim, Test};
use crate::error::{Result, ensure};
use crate::limits;
use crate::world::{ClassId, Measure, Remap, Roster, Subject, Targeting};

/// How a SAP is carried out. By default it asks for nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Manner {
    /// Whether it is [taken in order](crate::Sap::is_ordered) although it has no test.
    pub in_order: bool,
    /// Whether the agent walks toward a target that is out of range or blocked, by the first move
    /// that its class lists.
    pub approach: bool,
    /// Which member of the aim's group is best. The selector's own rank then breaks ties.
    pub prefer: Option<Prefer>,
    /// How long the agent keeps at it, once it has fired.
    pub keep: Option<Keep>,
    /// Shares targets out: this many agents go to each before any target gets more. It counts
    /// those who take the same action kind by a SAP that has `share` or `only`. An agent has one
    /// such claim at a time, and keeps that to a place for as long as it stands there.
    pub share: Option<u16>,
    /// The most agents that take this action at once. Whoever has it keeps it while the SAP fires.
    pub only: Option<u16>,
}

/// The best of a group, by a one-number measure of the [candidate](Subject::Candidate). One for
/// whom the measure is unseen comes last.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Prefer {
    /// The lowest value is best.
    Least(Measure),
    /// The highest value is best.
    Most(Measure),
}

/// A commitment. While it lasts the SAP fires as if its situation and its tests still held, but
/// for those about the candidate. A SAP that comes before it interrupts it, and others fill in
/// while its action is illegal; it ends early only if one of those makes a commitment of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Keep {
    /// On one target, until a move has arrived, or the target is gone or fails a test about it.
    UntilDone,
    /// For this many seconds.
    For(f32),
    /// Until a test holds.
    Until(Test),
}

impl Prefer {
    pub(crate) fn measure(self) -> Measure {
        let (Self::Least(measure) | Self::Most(measure)) = self;
        measure
    }
}

impl Manner {
    /// The test that ends its commitment.
    pub(crate) fn end_test(&self) -> Option<Test> {
        if let Some(Keep::Until(test)) = self.keep { Some(test) } else { None }
    }

    /// Refuses what makes no sense for a checked action of this class.
    pub(super) fn check(&self, action: Action, class: ClassId, roster: &Roster) -> Result<()> {
        let schema = roster.schema();
        let targeting = action.kind.map_or(Targeting::None, |kind| schema.actions()[kind.index()].targeting);
        let has_choice = matches!(action.aim.subject(), Some(Subject::Select(_)));
        if self.approach {
            let has_range = matches!(targeting, Targeting::Agent { .. } | Targeting::Point { .. });
            ensure!(has_range, Invalid, "only an action with a range can walk into range");
            let name = roster.class_name(class);
            ensure!(schema.first_move(class).is_some(), Invalid, "'{name}' has no move to walk into range with");
        }
        if let Some(measure) = self.prefer.map(Prefer::measure) {
            ensure!(has_choice, Invalid, "a preference needs an aim with a selector to choose from");
            let fits = measure.kind(schema, roster.slots())?.width() == 1;
            let fits = fits && measure.subjects().any(Subject::needs_candidate);
            ensure!(fits, Invalid, "{} is not one number about the candidate", measure.words(roster));
        }
        ensure!(self.share.is_none() || has_choice, Invalid, "sharing targets needs an aim with a selector");
        ensure!(self.share != Some(0) && self.only != Some(0), Invalid, "a number of agents must be 1 or more");
        match self.keep {
            None => {}
            Some(Keep::For(seconds)) => {
                ensure!(seconds > 0.0 && seconds <= limits::MAGNITUDE, Invalid, "a commitment lasts {seconds} seconds");
            }
            Some(Keep::Until(test)) => test.check(roster)?,
            Some(Keep::UntilDone) => {
                let has_end = match targeting {
                    Targeting::Move { .. } => !matches!(action.aim, Aim::Away(_)),
                    _ => action.aim.subject().is_some_and(|subject| subject != Subject::Me),
                };
                let words = roster.describe_action(&action);
                ensure!(has_end, Invalid, "'{words}' is never done; keep at it for a time, or until a test holds");
            }
        }
        Ok(())
    }

    pub(super) fn remap(mut self, replace: Remap<'_>) -> Option<Self> {
        if let Some(Prefer::Least(measure) | Prefer::Most(measure)) = &mut self.prefer {
            *measure = measure.remap(replace)?;
        }
        if let Some(Keep::Until(test)) = &mut self.keep {
            *test = test.remap(replace)?;
        }
        Some(self)
    }

    /// The clauses that end a SAP's sentence.
    pub(super) fn words(&self, roster: &Roster) -> impl Iterator<Item = String> {
        let prefer = self.prefer.map(|prefer| {
            let end = if matches!(prefer, Prefer::Least(_)) { "lowest" } else { "highest" };
            format!("choosing so that {} is {end}", prefer.measure().words(roster))
        });
        let keep = self.keep.map(|keep| match keep {
            Keep::UntilDone => "keeping at it until it is done".to_owned(),
            Keep::For(seconds) => format!("keeping at it for {seconds} s"),
            Keep::Until(test) => format!("keeping at it until {}", test.words(roster)),
        });
        let share = self.share.map(|agents| format!("{agents} of us to each target"));
        let only = self.only.map(|agents| format!("only {agents} of us at a time"));
        [prefer, self.approach.then(|| "walking into range".to_owned()), keep, share, only].into_iter().flatten()
    }

    /// What stands for it in a strategy's hash. A key never changes, and has only what is asked for.
    pub(super) fn key(&self, roster: &Roster) -> String {
        let prefer = self.prefer.map(|prefer| match prefer {
            Prefer::Least(measure) => ["\tleast\t", &measure.key(roster)].concat(),
            Prefer::Most(measure) => ["\tmost\t", &measure.key(roster)].concat(),
        });
        let keep = self.keep.map(|keep| match keep {
            Keep::UntilDone => "\tdone".to_owned(),
            Keep::For(seconds) => format!("\tfor\t{}", seconds.to_bits()),
            Keep::Until(test) => ["\tuntil", &test.key(roster)].concat(),
        });
        let in_order = self.in_order.then(|| "\tordered".to_owned());
        let approach = self.approach.then(|| "\tapproach".to_owned());
        let share = self.share.map(|agents| format!("\tshare\t{agents}"));
        let only = self.only.map(|agents| format!("\tonly\t{agents}"));
        [in_order, approach, prefer, keep, share, only].into_iter().flatten().collect()
    }
}
