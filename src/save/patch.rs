//! What a patch can do to a SAP although every name in it is still found. Both forms of save record
//! enough of their game to tell.

use super::matcher::{Matcher, Quoted};
use super::strategy::class_of;
use crate::error::{Result, ensure};
use crate::sap::{Aim, Origin, Place, Sap, Strategy};
use crate::world::{
    AgentId, ClassId, FeatureId, FeatureKind, Measure, Point, Range, Rank, Roster, Side, Slot, Span, Subject,
};

/// How today's game differs from the one that a save was made in.
pub(super) struct Patch {
    /// By today's feature.
    pub features: Vec<FeaturePatch>,
    pub reorders_agents: bool,
    /// The classes that walk into range by another move than they did.
    pub new_first_moves: Vec<ClassId>,
    /// Whether the map was flat and is now in three dimensions, or the reverse.
    pub changes_dimensions: bool,
    /// The corners that the map had, if the strategy in hand says.
    pub map: Option<[Point; 2]>,
}

#[derive(Clone, Default)]
pub(super) struct FeaturePatch {
    /// By today's value of a category: its place in the saved list. Empty if the save has no list.
    saved_places: Vec<Option<u8>>,
    /// The classes that had it, and no longer do.
    lost_by: Vec<ClassId>,
}

/// One use that a SAP makes of a feature.
pub(super) struct FeatureUse {
    pub feature: FeatureId,
    /// `None` for the world.
    holder: Option<Subject>,
    range: Option<Range>,
    is_ranked: bool,
}

impl FeatureUse {
    pub fn depends_on_order(&self) -> bool {
        self.is_ranked || self.range.is_some_and(|range| range.min != range.max)
    }
}

pub(super) fn feature_uses(sap: &Sap) -> Vec<FeatureUse> {
    let mut uses = Vec::new();
    let mut add = |measure, range, is_ranked| match measure {
        Measure::World(feature) => uses.push(FeatureUse { feature, holder: None, range, is_ranked }),
        Measure::Feature(subject, feature) => {
            uses.push(FeatureUse { feature, holder: Some(subject), range, is_ranked })
        }
        _ => {}
    };
    for &(measure, _) in sap.situation.readings() {
        add(measure, None, false);
    }
    for test in sap.tests.iter().chain(&sap.manner.end_test()) {
        add(test.measure, Some(test.range), false);
    }
    if let Some(prefer) = sap.manner.prefer {
        add(prefer.measure(), None, true);
    }
    for subject in sap.subjects() {
        let Subject::Select(selector) = subject else { continue };
        if let Some((feature, range)) = selector.having {
            add(Measure::Feature(subject, feature), Some(range), false);
        }
        if let Rank::Lowest(feature) | Rank::Highest(feature) = selector.rank {
            add(Measure::Feature(subject, feature), None, true);
        }
    }
    uses
}

/// Whether the order of the roster can decide anything for a SAP.
pub(super) fn depends_on_slots(sap: &Sap) -> bool {
    sap.manner.only.is_some() || sap.subjects().any(|subject| matches!(subject, Subject::Select(_)))
}

/// The corners of the map, if a strategy has a SAP that they can deflect.
pub(super) fn map_of(strategy: &Strategy) -> Option<[Point; 2]> {
    strategy.saps().iter().find(|sap| matches!(sap.action.aim, Aim::Away(_) | Aim::Place(_)))?;
    Some(strategy.roster().schema().space().ok()?.bounds().into())
}

impl FeaturePatch {
    /// `saved` has today's names.
    pub fn set_values(&mut self, kind: &FeatureKind, saved: &[&str]) {
        let place = |value: &String| saved.iter().position(|name| name == value).map(|place| place as u8);
        self.saved_places = kind.values().iter().map(place).collect();
    }

    /// Whether a range, whose ends were found by name, has the values between them that it had.
    fn keeps_range(&self, range: Range) -> bool {
        let saved_end = |end: f32| match self.saved_places.get(end as usize) {
            Some(place) if end.is_finite() => place.map(f32::from),
            _ => Some(end),
        };
        // Someone has written in a value of today, and so has seen today's order.
        let (Some(min), Some(max)) = (saved_end(range.min), saved_end(range.max)) else { return true };
        self.saved_places.iter().enumerate().all(|(value, place)| {
            range.contains(value as f32) == place.is_some_and(|place| Range::between(min, max).contains(place.into()))
        })
    }
}

impl Patch {
    /// A patch that changes nothing.
    pub fn none(roster: &Roster) -> Self {
        Self {
            features: vec![FeaturePatch::default(); roster.schema().features().len()],
            reorders_agents: false,
            new_first_moves: Vec::new(),
            changes_dimensions: false,
            map: None,
        }
    }

    /// Takes in that a class had a feature when the save was made.
    pub fn class_had(&mut self, roster: &Roster, class: ClassId, feature: FeatureId) {
        let lost_by = &mut self.features[feature.index()].lost_by;
        if !roster.schema().classes()[class.index()].features.contains(&feature) && !lost_by.contains(&class) {
            lost_by.push(class);
        }
    }

    /// Refuses a SAP that would now mean something else.
    pub fn check(&self, sap: &Sap, roster: &Roster) -> Result<()> {
        for FeatureUse { feature, holder, range, is_ranked } in feature_uses(sap) {
            let patch = &self.features[feature.index()];
            let name = Quoted(roster.feature_name(feature));
            let keeps_range = range.is_none_or(|range| patch.keeps_range(range));
            ensure!(keeps_range, Invalid, "its range of {name} now holds other values");
            let keeps_rank = !is_ranked || patch.saved_places.iter().flatten().is_sorted();
            ensure!(keeps_rank, Invalid, "it ranks by {name}, whose values are now in another order");
            let Some(holder) = holder.filter(|_| !patch.lost_by.is_empty()) else { continue };
            // What is unseen passes a negated test and drops out of a count, so the SAP could be broader.
            for (agent, slot) in roster.agents().filter(|(_, slot)| patch.lost_by.contains(&slot.class)) {
                let class = Quoted(roster.class_name(slot.class));
                ensure!(!may_be(holder, agent, slot, sap, roster), Missing, "{class} no longer has the feature {name}");
            }
        }
        let has_coordinates = || {
            matches!(sap.action.aim, Aim::Point(_) | Aim::Place(Place::Offset(..)))
                || sap.measures().any(|measure| matches!(measure, Measure::Offset(_) | Measure::DistanceToPoint(..)))
        };
        ensure!(!(self.changes_dimensions && has_coordinates()), Invalid, "a point now has another number of axes");
        Ok(())
    }

    /// Says what may make a strategy's SAPs decide otherwise, although each means what it did.
    pub fn note_changes(&self, strategy: &Strategy, matcher: &mut Matcher) {
        let roster = strategy.roster();
        for &Span { scale, .. } in &roster.0.spans {
            let kept = roster.span(scale);
            let today = scale.span(&[], roster.schema(), roster.slots());
            if kept != today {
                let what = scale.words(roster);
                matcher.note(format!("the default span of {what} is now {today}; the saved SAPs keep theirs, {kept}"));
            }
        }
        if self.map.zip(map_of(strategy)).is_some_and(|(then, now)| then != now) {
            matcher.note("the map has other bounds, and fleeing and places keep within those of today".to_owned());
        }
        if self.reorders_agents && strategy.saps().iter().any(depends_on_slots) {
            matcher.note("the agents are in another order, which breaks ties and says who claims first".to_owned());
        }
        for sap in strategy.saps() {
            let class = class_of(roster, sap.owner);
            if sap.manner.approach && self.new_first_moves.contains(&class) {
                matcher.note(format!("{} now walks into range by another move", Quoted(roster.class_name(class))));
            }
            if let Some(measure) = ignored_fact(sap, roster) {
                matcher.note(format!(
                    "the similarity has no term for {}, so learned SAPs ignore it",
                    measure.words(roster)
                ));
            }
        }
    }
}

/// Whether a subject of a SAP can stand for an agent.
fn may_be(subject: Subject, agent: AgentId, slot: &Slot, sap: &Sap, roster: &Roster) -> bool {
    let subject = if subject == Subject::Candidate { sap.action.aim.subject().unwrap_or(subject) } else { subject };
    match subject {
        Subject::Me => roster.owns(sap.owner, agent),
        Subject::Agent(named) => named == agent,
        Subject::Select(selector) => {
            let is_among = |(me, own): (AgentId, &Slot)| {
                roster.owns(sap.owner, me) && Side::counts_among(own.side, slot.side, selector.among)
            };
            selector.class.is_none_or(|class| class == slot.class)
                && (roster.schema().side_feature().is_some() || roster.agents().any(is_among))
        }
        Subject::Target | Subject::TargetOf(_) | Subject::Candidate => true,
    }
}

/// The learner states only what the similarity measures, so such a fact shows that a term has gone.
fn ignored_fact(sap: &Sap, roster: &Roster) -> Option<Measure> {
    let (agent, _) =
        roster.agents().find(|&(agent, _)| sap.origin == Origin::Learned && roster.owns(sap.owner, agent))?;
    let terms = &roster.0.encoders[agent.index()].terms;
    let mut facts = sap.situation.readings().iter().map(|&(measure, _)| measure);
    facts.find(|&measure| terms.iter().all(|term| term.measure != measure))
}
