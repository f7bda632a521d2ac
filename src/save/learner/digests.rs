//! Checksums that tell whether the game has changed since a learner was saved.

use crate::error::{Result, ensure};
use crate::save::names::Names;
use crate::save::wire::{Kind, NEWEST_FORMAT, Writer};
use crate::world::{Encoder, Roster, Targeting};

type Aspect = fn(&mut Writer, &Roster);

/// Everything about a game that a run depends on, each with what a message calls it.
const ASPECTS: [(&str, Aspect); 4] = [
    ("agents, classes, features or action kinds", Writer::names),
    ("bounds, ranges, health or length of a step", reaches),
    ("similarities", similarities),
    ("shared classes or coach-only actions", |out, roster| out.put((&roster.0.shared, &roster.0.coach_only))),
];

/// A checksum of each aspect.
pub(super) type Digests = [u32; ASPECTS.len()];

pub(super) fn digests(roster: &Roster) -> Digests {
    ASPECTS.map(|(_, write)| digest(roster, write, NEWEST_FORMAT))
}

pub(super) fn check_unchanged(roster: &Roster, names: &Names<'_>, format: u16, saved: Digests) -> Result<()> {
    // A rename changes the first checksum, and nothing that a run depends on.
    let has_same_names = *names == Names::of(roster);
    for ((what, write), saved) in ASPECTS.into_iter().zip(saved).skip(has_same_names.into()) {
        ensure!(
            digest(roster, write, format) == saved,
            Mismatch,
            "the game's {what} have changed since the learner was saved, so its run cannot go on; start a new one"
        );
    }
    Ok(())
}

fn digest(roster: &Roster, write: Aspect, format: u16) -> u32 {
    let mut out = Writer::new(Kind::Learner);
    out.require_format(format);
    write(&mut out, roster);
    out.digest()
}

fn reaches(out: &mut Writer, roster: &Roster) {
    let schema = roster.schema();
    out.put(schema.health());
    if out.format() >= 2 {
        out.put(schema.step_seconds());
    }
    if schema.side_feature().is_some() || schema.up_axis().is_some() {
        out.put((schema.side_feature(), schema.up_axis()));
    }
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
