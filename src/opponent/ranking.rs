//! Whom an enemy goes for, by what a player can see.

use crate::history::History;
use crate::scene::Scene;
use crate::{AgentId, Among, FeatureId, FeatureKind, Rank, Schema, Selector, Subject, Targeting};

/// When an enemy that follows a simple rule stays with its current target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Loyalty {
    Never,
    WhileInReach,
    Always,
}

#[derive(Clone, Debug)]
pub(super) enum Ranking {
    /// Whoever a selector picks.
    Rule(Rank, Loyalty),
    /// The candidate with the highest weighted sum of its clues.
    Scores {
        weights: Vec<f32>,
        /// What the current target's deeds are multiplied by: reluctance to switch.
        grip: f32,
        /// Whether any clue but deeds and being the current target has a weight.
        uses_looks: bool,
    },
}

/// The columns of a candidate's clues.
pub(super) mod clue {
    pub const CURRENT: usize = 0;
    pub const DISTANCE: usize = 1;
    pub const IN_REACH: usize = 2;
    pub const CURRENT_IN_REACH: usize = 3;
    /// Then one column a feature, one a class, and `PER_ACTION` an action kind.
    pub const FEATURES: usize = 4;
    /// For deeds against anyone, then for those against the chooser: three counts that fade at
    /// different rates, and whether one is under way.
    pub const PER_ACTION: usize = 2 * LANES;
    pub const LANES: usize = 4;
    pub const UNDER_WAY: usize = 3;
}

pub(super) fn first_deed_column(schema: &Schema) -> usize {
    clue::FEATURES + schema.features().len() + schema.classes().len()
}

pub(super) fn columns(schema: &Schema) -> usize {
    first_deed_column(schema) + schema.actions().len() * clue::PER_ACTION
}

/// The one-number features of agents that have an order to them.
fn scalars(schema: &Schema) -> impl Iterator<Item = (FeatureId, f32, f32)> {
    schema.features().iter().enumerate().filter(|(_, feature)| !feature.of_world).filter_map(|(index, feature)| {
        match feature.kind {
            FeatureKind::Scalar(min, max) => Some((FeatureId::new(index), min, max)),
            FeatureKind::Flag => Some((FeatureId::new(index), 0.0, 1.0)),
            _ => None,
        }
    })
}

/// Whether any of the chooser's attacks reaches the candidate, cooldowns aside.
fn in_reach(scene: &Scene<'_>, candidate: AgentId) -> bool {
    let schema = &scene.cast.schema;
    schema.classes()[scene.cast.slots[scene.me.index()].class.index()].actions.iter().any(|action| {
        match schema.actions()[action.index()].targeting {
            Targeting::Agent { among: Among::Enemies | Among::Others, range } | Targeting::Point { range } => {
                scene.can_aim_at(candidate, range)
            }
            _ => false,
        }
    })
}

/// Reports how a candidate looks now, as columns and values.
pub(super) fn looks(scene: &Scene<'_>, candidate: AgentId, mut report: impl FnMut(usize, f32)) {
    let schema = &scene.cast.schema;
    if let (Some(squared), Some(position)) = (scene.squared_distance(candidate), schema.position()) {
        // In tenths of the arena, so that one step of it is comparable with one deed.
        report(clue::DISTANCE, 10.0 * squared.sqrt() / schema.features()[position.index()].kind.extent());
    }
    if in_reach(scene, candidate) {
        report(clue::IN_REACH, 1.0);
        report(clue::CURRENT_IN_REACH, f32::from(scene.target == Some(candidate)));
    }
    for (feature, min, max) in scalars(schema) {
        if let Some([number, ..]) = scene.value(candidate, scene.cast.layout.columns[feature.index()]).seen() {
            report(clue::FEATURES + feature.index(), 10.0 * (number.clamp(min, max) - min) / (max - min));
        }
    }
    report(clue::FEATURES + schema.features().len() + scene.cast.slots[candidate.index()].class.index(), 1.0);
}

/// Reports what a candidate was seen to do. A column may come more than once.
#[inline]
pub(super) fn deeds(scene: &Scene<'_>, history: &History, candidate: AgentId, mut report: impl FnMut(usize, f32)) {
    let first = first_deed_column(&scene.cast.schema);
    let doing = history.agents[candidate.index()].doing.map(|order| (order.action, order.target));
    for deed in history.deeds(candidate) {
        let [plain, slow, fast] = deed.counts;
        let lanes = [plain, slow, fast, f32::from(doing == Some((deed.action, deed.target)))];
        let start = first + deed.action.index() * clue::PER_ACTION;
        lanes.iter().enumerate().for_each(|(lane, &count)| report(start + lane, count));
        if deed.target == Some(scene.me) {
            lanes.iter().enumerate().for_each(|(lane, &count)| report(start + clue::LANES + lane, count));
        }
    }
}

impl Ranking {
    /// What an enemy does that was never seen to choose.
    pub const NEAREST: Self = Self::Rule(Rank::Nearest, Loyalty::Never);

    /// Every simple rule that the schema allows, the plainest first.
    pub fn rules(schema: &Schema) -> Vec<Self> {
        let by_feature = scalars(schema).flat_map(|(feature, ..)| [Rank::Lowest(feature), Rank::Highest(feature)]);
        let ranks: Vec<Rank> = [Rank::Nearest].into_iter().chain(by_feature).chain([Rank::Farthest]).collect();
        let loyalties = [Loyalty::Never, Loyalty::WhileInReach, Loyalty::Always];
        loyalties.iter().flat_map(|&loyalty| ranks.iter().map(move |&rank| Self::Rule(rank, loyalty))).collect()
    }

    /// `scene.target` is the current target. The lowest slot wins a tie.
    pub fn choose(&self, scene: &Scene<'_>, history: &History) -> Option<AgentId> {
        match *self {
            Self::Rule(rank, loyalty) => {
                let stays = |&current: &AgentId| match loyalty {
                    Loyalty::Never => false,
                    Loyalty::WhileInReach => in_reach(scene, current),
                    Loyalty::Always => true,
                };
                let is_enemy = |&current: &AgentId| scene.cast.is_among(scene.me, current, Among::Enemies);
                (scene.resolve(Subject::Target).filter(is_enemy).filter(stays))
                    .or_else(|| scene.resolve(Selector::new(rank, Among::Enemies).into()))
                    .or_else(|| scene.active(Among::Enemies).next())
            }
            Self::Scores { ref weights, grip, uses_looks } => {
                let mut best = (f32::NEG_INFINITY, None);
                for candidate in scene.active(Among::Enemies) {
                    let mut lanes = [0.0; clue::LANES];
                    let first = first_deed_column(&scene.cast.schema);
                    deeds(scene, history, candidate, |column, count| {
                        lanes[(column - first) % clue::LANES] += weights[column] * count
                    });
                    let mut score = (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
                    if scene.target == Some(candidate) {
                        score = score * grip + weights[clue::CURRENT];
                    }
                    if uses_looks {
                        looks(scene, candidate, |column, value| score += weights[column] * value);
                    }
                    if score > best.0 {
                        best = (score, Some(candidate));
                    }
                }
                best.1
            }
        }
    }
}
