//! The controls for the values that a condition accepts: "is at most 30%", "is not white".

use dungeon::Colour;
use huddle::{FeatureKind, Measure, Range, Test};

use crate::game::{Comparison, Palette};
use crate::ui::form::Form;

/// The most metres on offer, which is more than any cavern is across.
pub const FARTHEST: f32 = 60.0;
/// The most seconds on offer.
pub const LONGEST: f32 = 3600.0;

/// `negations` says whether the plain comparisons are on offer, the negated, or both.
pub fn show(form: &mut Form<'_>, name: &str, palette: Palette<'_>, test: &mut Test, negations: &[bool]) {
    let roster = palette.encounter.roster();
    let (most, unit, colours) = match test.measure {
        Measure::Feature(_, feature) => match roster.schema().features()[feature.index()].kind {
            FeatureKind::Scalar(_, most) if Some(feature) == roster.schema().health() => (most, "%", None),
            FeatureKind::Scalar(_, most) => (most, "", None),
            _ => (0.0, "", Some(palette.seen_colours(feature))),
        },
        Measure::Distance(..) | Measure::DistanceToPoint(..) => (FARTHEST, " m", None),
        Measure::Time | Measure::Since(..) => (LONGEST, " s", None),
        Measure::Count(_) => (roster.slots().len() as f32, "", None),
        _ => (1.0, "", None),
    };
    let kinds: &[Comparison] = if colours.is_some() { &[Comparison::Is] } else { &Comparison::ALL };
    let options = negations.iter().flat_map(|&negated| kinds.iter().map(move |&kind| (kind, negated)));
    let mut choice = (Comparison::of(test.range), test.negated);
    if form.choose(&format!("{name} comparison"), &mut choice, options, |(kind, negated)| kind.words(negated)) {
        test.range = choice.0.applied_to(test.range);
        test.negated = choice.1;
    }

    let is_whole = matches!(test.measure, Measure::Count(_));
    let end = |form: &mut Form<'_>, part: &str, value: &mut f32, least: f32, greatest: f32| {
        let name = format!("{name} {part}");
        if let Some(colours) = &colours {
            let options = colours.iter().map(|&colour| f32::from(colour as u8));
            form.choose(&name, value, options, |index| Colour::ALL[index as usize].name().to_owned());
        } else if is_whole {
            let options = (least as u16..=greatest as u16).map(f32::from);
            form.choose(&name, value, options, |count| count.to_string());
        } else {
            form.number(&name, value, least..=greatest.max(least), unit);
        }
    };
    let Range { min, max } = &mut test.range;
    match choice.0 {
        Comparison::AtMost => end(form, "value", max, 0.0, most),
        Comparison::AtLeast => end(form, "value", min, 0.0, most),
        Comparison::Is => {
            end(form, "value", min, 0.0, most);
            *max = *min;
        }
        Comparison::Between => {
            end(form, "least", min, 0.0, most);
            form.words("and");
            end(form, "most", max, 0.0, most);
            // An end that is moved past the other takes its place.
            test.range = Range::between(min.min(*max), min.max(*max));
        }
    }
}
