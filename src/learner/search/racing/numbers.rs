//! Tuning the numbers of a SAP, and keeping them round enough to read.

use super::invent::Inventor;
use crate::learner::gene::Gene;
use crate::limits;
use crate::sap::{Aim, Keep, Place};
use crate::world::Subject;

/// Attempts at finding a part of a SAP that has a number.
const TRIES: usize = 8;

impl Inventor<'_> {
    /// The SAP with one of its numbers moved, mostly by a little.
    pub fn tune(&mut self, gene: Gene) -> Option<Gene> {
        (0..TRIES).find_map(|_| {
            let mut tuned = gene;
            match self.dice.below(5) {
                0 | 1 => self.tune_threshold(&mut tuned)?,
                2 | 3 => self.tune_aim(&mut tuned.action.aim)?,
                _ => {
                    let Some(Keep::For(seconds)) = &mut tuned.manner.keep else { return None };
                    self.scale(seconds)?;
                }
            }
            (tuned != gene).then_some(tuned)
        })
    }

    /// A step is a share of how much the measure differs between two decisions.
    fn tune_threshold(&mut self, gene: &mut Gene) -> Option<()> {
        let aimed_at = gene.action.aim.subject();
        let index = self.dice.below(gene.tests.len());
        let test = gene.tests.get_mut(index).filter(|test| self.discrete_kind(test.measure).is_none())?;
        let one = self.read_elsewhere(test.measure, aimed_at)?;
        let other = self.read_elsewhere(test.measure, aimed_at)?;
        let step = (one - other) * self.dice.between(0.1, 0.7);
        let is_whole = one.fract() == 0.0 && other.fract() == 0.0;
        let resolution = if is_whole { step.abs().max(1.0) } else { step.abs() };
        let range = &mut test.range;
        let moves_max = range.max.is_finite() && (!range.min.is_finite() || self.dice.chance(0.5));
        let end = if moves_max { &mut range.max } else { &mut range.min };
        *end = rounded(*end + step, resolution);
        (step != 0.0 && end.abs() <= limits::MAGNITUDE && range.min <= range.max).then_some(())
    }

    fn tune_aim(&mut self, aim: &mut Aim) -> Option<()> {
        match aim {
            Aim::Point(point) => {
                let share = self.dice.between(0.05, 0.4);
                *point = self.point_near(*point, share)?;
                Some(())
            }
            Aim::Place(Place::Line { distance: length, .. } | Place::OutOf(_, length)) => self.scale(length),
            Aim::On(Subject::Select(group))
            | Aim::Toward(Subject::Select(group))
            | Aim::Away(Subject::Select(group)) => self.scale(group.within.as_mut()?),
            _ => None,
        }
    }

    fn scale(&mut self, length: &mut f32) -> Option<()> {
        let factor = self.dice.between(1.08, 1.6);
        let factor = if self.dice.chance(0.5) { factor } else { 1.0 / factor };
        *length = rounded_length(length.abs() * factor)?.copysign(*length);
        Some(())
    }
}

/// A length or a time of two digits, if it is one that a SAP may hold.
pub(super) fn rounded_length(length: f32) -> Option<f32> {
    Some(rounded(length, length / 10.0)).filter(|&length| length > 0.0 && length <= limits::MAGNITUDE)
}

/// The nearest multiple of the greatest power of ten that is at most `resolution`.
pub(super) fn rounded(number: f32, resolution: f32) -> f32 {
    let number = f64::from(number);
    let mut unit = 1e12_f64;
    let mut parts = 1.0;
    while unit / parts > f64::from(resolution) && parts < 1e21 {
        if unit > 1.0 { unit /= 10.0 } else { parts *= 10.0 }
    }
    ((number / unit * parts).round() * unit / parts) as f32 + 0.0
}

#[cfg(test)]
mod tests {
    use super::{rounded, rounded_length};

    #[test]
    fn numbers_are_as_round_as_their_resolution_allows() {
        assert_eq!(rounded(1234.5, 30.0), 1230.0);
        assert_eq!(rounded(-0.3141, 0.25), -0.3);
        assert_eq!(rounded_length(7.777), Some(7.8));
        assert_eq!(rounded_length(0.0), None);
    }
}
