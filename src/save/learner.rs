//! A learner in mid-run, in the binary form.

use super::loader::{GROWTH, Loader, SLACK, load, save};
use super::losses::OnMissing;
use super::trace::Dictionary;
use super::wire::{Kind, Writer, damaged};
use crate::error::{ErrorKind, Result, ensure};
use crate::learner::{Given, Learner, Paused};
use crate::world::{Encoder, Roster, Targeting};

/// Goes up with a release that changes what the search keeps. That release must migrate the runs
/// saved before it, which `tests/golden/learner.bin` holds it to.
const SEARCH: u32 = 1;

impl Learner {
    /// The binary save of the run so far, with everything that it was given. It may be called while
    /// lanes run; their rollouts in hand are played again after loading.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.pause(|given, paused, room| {
            let roster = given.hints.roster();
            save(Kind::Learner, roster, |out| {
                out.put((given.hints.label(), SEARCH, ASPECTS.map(|(_, write)| digest(roster, write))));
                out.strategy(given.hints);
                out.goal(given.goal);
                out.options(given.options);
                out.history(given.history);
                out.view(given.view);
                out.frames(&paused.preview);
                out.put((paused.has_model, paused.search));
                // A small file may not claim a large allocation, so one that needs it is made larger.
                out.put(vec![0u8; room.saturating_sub(SLACK).div_ceil(GROWTH)]);
            })
        })
    }

    /// Takes up a saved run, which ends exactly as it would have. If it had its opponent model,
    /// this call builds that again.
    ///
    /// # Errors
    /// The bytes are not a whole save of a learner, or pass one of the [`limits`](crate::limits).
    /// Or, with [`ErrorKind::Mismatch`], the roster or the schema has changed in any
    /// way: a run cannot go on in another game, though a [`Huddle`](crate::Huddle) can.
    pub fn from_bytes(roster: &Roster, bytes: &[u8]) -> Result<Self> {
        load(Kind::Learner, roster, bytes, OnMissing::Refuse, Loader::learner).map(|loaded| loaded.value)
    }
}

impl Loader<'_> {
    fn learner(&mut self) -> Result<Learner> {
        const ADVICE: &str = "so its run cannot go on; start a new one";
        let (_label, search, digests): (&str, u32, [u32; ASPECTS.len()]) = self.input.take()?;
        ensure!(search == SEARCH, Mismatch, "a newer version of the library saved the learner, {ADVICE}");
        for ((what, write), saved) in ASPECTS.into_iter().zip(digests) {
            let is_same = digest(self.roster, write) == saved;
            ensure!(is_same, Mismatch, "the game's {what} have changed since the learner was saved, {ADVICE}");
        }
        let (hints, goal, options) = (self.strategy("the hints, ")?, self.goal()?, self.options()?);
        let (history, view) = (self.history()?, self.view()?);
        let preview = self.frames(&Dictionary::new(self), &self.names.slots.clone(), self.roster, "the preview")?;
        let (has_model, search, _padding): (_, _, &[u8]) = self.input.take()?;
        let given = Given { hints: &hints, view: &view, goal: &goal, options: &options, history: &history };
        let learner = Learner::resume(given, Paused { search, has_model, preview }, |bytes| self.spend(bytes));
        learner.map_err(|error| if error.kind() == ErrorKind::Limit { error } else { damaged(error) })
    }
}

type Aspect = fn(&mut Writer, &Roster);

/// Everything about a game that a run depends on, each with what a message calls it.
const ASPECTS: [(&str, Aspect); 4] = [
    ("agents, classes, features or action kinds", Writer::names),
    ("bounds, ranges or health", reaches),
    ("similarities", similarities),
    ("shared classes or coach-only actions", |out, roster| out.put((&roster.0.shared, &roster.0.coach_only))),
];

fn digest(roster: &Roster, write: Aspect) -> u32 {
    let mut out = Writer::new(Kind::Learner);
    write(&mut out, roster);
    out.digest()
}

fn reaches(out: &mut Writer, roster: &Roster) {
    let schema = roster.schema();
    out.put(schema.health());
    schema.features().iter().for_each(|feature| out.put(feature.kind.bounds()));
    for action in schema.actions() {
        match action.targeting {
            Targeting::None => {}
            Targeting::Agent { among, range } => {
                out.code(among);
                out.put(range);
            }
            Targeting::Point { range: reach } | Targeting::Move { stride: reach } => out.put(reach),
        }
    }
}

fn similarities(out: &mut Writer, roster: &Roster) {
    let encoder = |out: &mut Writer, encoder: &Encoder| {
        // Only a Euclidean similarity has a part of several axes.
        out.put(encoder.metric.parts().len());
        out.list(encoder.similarity.terms(), |out, term| {
            out.measure(term.measure);
            out.put((term.weight, term.span));
        });
    };
    for (own, modelled) in roster.0.encoders.iter().zip(&roster.0.model_encoders) {
        encoder(out, own);
        out.list(modelled, |out, modelled| encoder(out, modelled));
    }
}
