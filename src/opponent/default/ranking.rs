//! Whom an enemy goes for, by what a player can see.

use crate::world::{
    ActionCount, AgentId, Among, FeatureId, FeatureKind, History, Perception, Rank, Schema, Selector, Subject,
    Targeting,
};

/// What the current target scores besides, so that it keeps a tie in spite of rounding.
pub(super) const TIE: f32 = 1e-3;

/// When an enemy that follows a simple rule stays with its current target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Loyalty {
    Never,
    OnTies,
    WhileInReach,
    Always,
}

/// How an enemy holds a candidate's deeds against it.
#[derive(Clone, Copy, Debug)]
pub(super) struct ThreatRule {
    /// Which of a deed's counts it goes by: 0 never fades.
    pub fade: usize,
    /// What the current target's deeds are multiplied by: reluctance to switch.
    pub stickiness: f32,
}

#[derive(Clone, Debug)]
pub(super) enum Ranking {
    /// Whoever a selector picks.
    Rule(Rank, Loyalty),
    /// The candidate with the highest weighted sum of its clues.
    Scores {
        /// By column.
        weights: Vec<f32>,
        threat_rule: ThreatRule,
        /// Whether any of [`looks`] has a weight.
        uses_looks: bool,
    },
}

/// The columns of a candidate's clues.
pub(super) mod clue {
    use crate::world::{ActionId, Schema};

    pub const CURRENT: usize = 0;
    pub const STRUCK_FIRST: usize = 1;
    /// From here to the first deed, the columns are its looks.
    pub const DISTANCE: usize = 2;
    pub const IN_REACH: usize = 3;
    pub const CURRENT_IN_REACH: usize = 4;
    /// One column a feature, and then one a class.
    pub const FEATURES: usize = 5;

    /// How often it has taken an action against anyone. The next column is against the chooser.
    #[inline]
    pub fn action_counts(schema: &Schema, action: ActionId) -> usize {
        FEATURES + schema.features().len() + schema.classes().len() + 2 * action.index()
    }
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
fn in_reach(perception: &Perception<'_>, candidate: AgentId) -> bool {
    let schema = &perception.roster.schema;
    schema.classes()[perception.roster.slots[perception.me.index()].class.index()].actions.iter().any(|action| {
        match schema.actions()[action.index()].targeting {
            Targeting::Agent { among: Among::Enemies | Among::Others, range } | Targeting::Point { range } => {
                perception.can_aim_at(candidate, range)
            }
            _ => false,
        }
    })
}

/// Reports how a candidate looks now, as columns and values. A whole range counts as ten deeds.
pub(super) fn looks(perception: &Perception<'_>, candidate: AgentId, mut report: impl FnMut(usize, f32)) {
    let schema = &perception.roster.schema;
    if let (Some(squared), Some(position)) = (perception.squared_distance(candidate), schema.position()) {
        report(clue::DISTANCE, 10.0 * squared.sqrt() / schema.features()[position.index()].kind.extent());
    }
    if in_reach(perception, candidate) {
        report(clue::IN_REACH, 1.0);
        report(clue::CURRENT_IN_REACH, f32::from(perception.target == Some(candidate)));
    }
    for (feature, min, max) in scalars(schema) {
        if let Some([number, ..]) =
            perception.value(candidate, perception.roster.layout.columns[feature.index()]).seen()
        {
            report(clue::FEATURES + feature.index(), 10.0 * (number.clamp(min, max) - min) / (max - min));
        }
    }
    report(clue::FEATURES + schema.features().len() + perception.roster.slots[candidate.index()].class.index(), 1.0);
}

/// Reports what a candidate has done, as columns and values. A column may come more than once.
#[inline]
pub(super) fn record(
    perception: &Perception<'_>,
    history: &History,
    candidate: AgentId,
    threat_rule: ThreatRule,
    mut report: impl FnMut(usize, f32),
) {
    let is_current = perception.target == Some(candidate);
    let stickiness = if is_current { threat_rule.stickiness } else { 1.0 };
    report(clue::CURRENT, f32::from(is_current));
    report(clue::STRUCK_FIRST, stickiness * history.agents[candidate.index()].struck_first[threat_rule.fade]);
    for ActionCount { action, target, counts } in history.action_counts(candidate) {
        let column = clue::action_counts(&perception.roster.schema, *action);
        report(column, stickiness * counts[threat_rule.fade]);
        if *target == Some(perception.me) {
            report(column + 1, stickiness * counts[threat_rule.fade]);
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
        let loyalties = [Loyalty::Never, Loyalty::WhileInReach, Loyalty::OnTies, Loyalty::Always];
        loyalties.iter().flat_map(|&loyalty| ranks.iter().map(move |&rank| Self::Rule(rank, loyalty))).collect()
    }

    /// `perception.target` is the current target. Of equal scores it wins, and then the nearest.
    pub fn choose(&self, perception: &Perception<'_>, history: &History) -> Option<AgentId> {
        match *self {
            Self::Rule(rank, loyalty) => {
                let selector = Selector::new(rank, Among::Enemies);
                let first = perception.resolve(selector.into()).or_else(|| perception.active(Among::Enemies).next());
                let stays = |&current: &AgentId| match loyalty {
                    _ if !perception.roster.is_among(perception.me, current, Among::Enemies) => false,
                    Loyalty::Never => false,
                    Loyalty::Always => true,
                    Loyalty::WhileInReach if in_reach(perception, current) => true,
                    _ => first.is_some_and(|first| perception.key(rank, first) == perception.key(rank, current)),
                };
                perception.resolve(Subject::Target).filter(stays).or(first)
            }
            Self::Scores { ref weights, threat_rule, uses_looks } => {
                let mut best = (f32::NEG_INFINITY, None);
                for candidate in perception.active(Among::Enemies) {
                    let mut score = if perception.target == Some(candidate) { TIE } else { 0.0 };
                    record(perception, history, candidate, threat_rule, |column, value| {
                        score += weights[column] * value
                    });
                    if uses_looks {
                        looks(perception, candidate, |column, value| score += weights[column] * value);
                    }
                    let is_nearer = |rival| perception.squared_distance(candidate) < perception.squared_distance(rival);
                    if score > best.0 || (score == best.0 && best.1.is_some_and(is_nearer)) {
                        best = (score, Some(candidate));
                    }
                }
                best.1
            }
        }
    }
}
