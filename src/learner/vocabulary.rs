//! What the default search may say in one group's SAPs. It holds only what the player has seen.

use super::gene::Gene;
use crate::limits;
use crate::portable::{Dice, distinct};
use crate::sap::{Aim, Sap, Strategy};
use crate::simulation::ActionMenu;
use crate::view::{Fact, View};
use crate::world::{
    ActionId, AgentId, Among, Anchor, ClassId, FeatureId, FeatureKind, Measure, Owner, Point, Range, Rank, Roster,
    Selector, Subject, Targeting,
};

/// In a larger group, only one who is alone in its class is named.
const MOST_NAMED: usize = 6;

/// The most points kept of those that the player aimed at.
const MOST_POINTS: usize = 256;

const GROUPS: [Among; 7] = [
    Among::Enemies,
    Among::Allies,
    Among::Team,
    Among::Others,
    Among::Neutrals,
    Among::FallenAllies,
    Among::FallenEnemies,
];

/// Words sorted by topic. A topic is drawn first, so that a long list does not drown a short one.
struct Topics<T>(Vec<(usize, Vec<T>)>);

impl<T: Copy> Topics<T> {
    /// Each topic comes with how often it is drawn.
    fn new(topics: impl IntoIterator<Item = (usize, Vec<T>)>) -> Self {
        Self(topics.into_iter().filter(|(_, words)| !words.is_empty()).collect())
    }

    fn draw(&self, dice: &mut Dice) -> Option<T> {
        let words = dice.pick(self.0.iter().flat_map(|(weight, words)| std::iter::repeat_n(words, *weight)))?;
        Some(words[dice.below(words.len())])
    }
}

pub(super) struct Vocabulary {
    /// Each as often as it is drawn; `None` is waiting.
    kinds: Vec<Option<ActionId>>,
    /// In the order of [`GROUPS`].
    subjects: Vec<Topics<Subject>>,
    measures: Topics<Measure>,
    /// Measures of whoever a SAP aims at.
    of_candidate: Topics<Measure>,
    /// Anyone's hints that this group could follow, without their situations.
    pub hinted: Vec<Gene>,
    /// Where the party was seen or told to aim each action kind.
    pub points: Vec<(ActionId, Point)>,
    pub can_walk: bool,
}

/// Whose vocabulary it is, and what it is made from.
pub(super) struct Speaker<'a> {
    pub group: usize,
    pub owner: Owner,
    /// Any of the group's agents.
    pub me: AgentId,
    pub menu: &'a ActionMenu,
    pub hints: &'a Strategy,
    pub view: &'a View,
    pub selectors: bool,
}

impl Vocabulary {
    pub fn new(speaker: &Speaker<'_>) -> Self {
        let schema = speaker.roster().schema();
        let class = speaker.class_of(speaker.me);
        let offered = schema.classes()[class.index()].actions.iter().filter(|&&kind| speaker.menu.offers(Some(kind)));
        let weight = |kind: ActionId| match schema.actions()[kind.index()].targeting {
            Targeting::None => 2,
            Targeting::Agent { .. } | Targeting::Point { .. } => 4,
            Targeting::Move { .. } => 6,
        };
        let kinds = offered.flat_map(|&kind| std::iter::repeat_n(Some(kind), weight(kind)));
        let has_limit = speaker.hints.saps().iter().any(|hint| hint.manner.only.is_some());
        Self {
            kinds: kinds.chain([None]).collect(),
            subjects: GROUPS.map(|among| speaker.subjects(among)).into(),
            measures: speaker.measures(),
            of_candidate: speaker.candidate_measures(),
            hinted: speaker.hints.saps().iter().filter_map(|hint| speaker.adopt(hint, has_limit)).collect(),
            points: speaker.points(),
            can_walk: schema.first_move(class).is_some_and(|kind| speaker.menu.offers(Some(kind))),
        }
    }

    pub fn draw_kind(&self, dice: &mut Dice) -> Option<ActionId> {
        self.kinds[dice.below(self.kinds.len())]
    }

    pub fn draw_subject(&self, among: Among, dice: &mut Dice) -> Option<Subject> {
        self.subjects[GROUPS.iter().position(|&group| group == among)?].draw(dice)
    }

    pub fn draw_measure(&self, has_candidate: bool, dice: &mut Dice) -> Option<Measure> {
        if has_candidate && dice.chance(0.3) { self.of_candidate.draw(dice) } else { self.measures.draw(dice) }
    }
}

impl Speaker<'_> {
    fn roster(&self) -> &Roster {
        self.hints.roster()
    }

    fn class_of(&self, agent: AgentId) -> ClassId {
        self.roster().slots()[agent.index()].class
    }

    fn knows(&self, fact: Fact) -> bool {
        self.view.knowledge().knows(fact)
    }

    fn members(&self, among: Among) -> Vec<AgentId> {
        let roster = &self.roster().0;
        let is_member = |&agent: &AgentId| self.knows(Fact::Agent(agent)) && roster.is_among(self.me, agent, among);
        roster.candidates(self.me, among).iter().copied().filter(is_member).collect()
    }

    fn classes(&self, among: Among) -> Vec<ClassId> {
        let mut is_met = [false; limits::CLASSES];
        let classes = self.members(among).into_iter().map(|agent| self.class_of(agent));
        classes.filter(|class| !std::mem::replace(&mut is_met[class.index()], true)).collect()
    }

    /// The one-number features that a class was seen to have.
    fn features(&self, class: ClassId) -> impl Iterator<Item = FeatureId> {
        let schema = self.roster().schema();
        schema.classes()[class.index()].features.iter().copied().filter(move |&feature| {
            schema.features()[feature.index()].kind.width() == 1 && self.knows(Fact::Feature(Some(class), feature))
        })
    }

    /// The action kinds, but for moves, that a class was seen to take.
    fn actions(&self, class: ClassId) -> impl Iterator<Item = ActionId> {
        let schema = self.roster().schema();
        let kinds = schema.classes()[class.index()].actions.iter().copied();
        kinds.filter(move |&kind| !schema.is_move(kind) && self.knows(Fact::Action(class, kind)))
    }

    fn nearest(&self, among: Among) -> Selector {
        Selector::new(if self.roster().schema().position().is_some() { Rank::Nearest } else { Rank::Any }, among)
    }

    /// Whoever stands for a class: its only member, or the nearest.
    fn one_of(&self, class: ClassId, among: Among) -> Subject {
        let members = self.members(among);
        let of_class: Vec<_> = members.iter().filter(|&&agent| self.class_of(agent) == class).collect();
        match of_class[..] {
            [&first, ..] if of_class.len() == 1 || !self.selectors => first.into(),
            _ if of_class.len() == members.len() => self.nearest(among).into(),
            _ => self.nearest(among).of_class(class).into(),
        }
    }

    fn subjects(&self, among: Among) -> Topics<Subject> {
        let schema = self.roster().schema();
        let members = self.members(among);
        let fixed: Vec<Subject> = members.iter().map(|&agent| agent.into()).collect();
        if !self.selectors || members.is_empty() {
            return Topics::new([(1, fixed)]);
        }
        let classes = self.classes(among);
        let has_health = |&health: &FeatureId| classes.iter().any(|&class| self.features(class).any(|id| id == health));
        let weakest = schema.health().filter(has_health).map(|health| Selector::new(Rank::Lowest(health), among));
        let plain = [Some(self.nearest(among)), weakest].into_iter().flatten().map(Subject::from);

        let mut by_class: Vec<Subject> = classes.iter().map(|&class| self.one_of(class, among)).collect();
        let of_class = |subject: &Subject| match subject {
            Subject::Select(selector) => Some(weakest?.of_class(selector.class?).into()),
            _ => None,
        };
        by_class.extend(by_class.iter().filter_map(of_class).collect::<Vec<Subject>>());

        let features = distinct(classes.iter().flat_map(|&class| self.features(class)));
        let by_feature = features.into_iter().flat_map(|id| match schema.features()[id.index()].kind {
            FeatureKind::Flag => [true, false].map(|flag| self.nearest(among).having(id, Range::exactly(flag))),
            _ => [Rank::Lowest(id), Rank::Highest(id)].map(|rank| Selector::new(rank, among)),
        });

        let allies = self.members(Among::Allies).into_iter().take(MOST_NAMED).map(Anchor::Agent);
        let related: Vec<Subject> = match among {
            Among::Team => vec![Subject::Me],
            Among::Enemies if schema.position().is_some() => {
                let near = |ally| [Subject::TargetOf(ally), self.nearest(among).measured_from(ally).into()];
                allies.flat_map(near).chain([Subject::Target]).collect()
            }
            _ => Vec::new(),
        };
        Topics::new([
            (5, plain.collect()),
            (3, by_class),
            (2, by_feature.map(Subject::from).collect()),
            (1, related),
            (1, if members.len() <= MOST_NAMED { fixed } else { Vec::new() }),
        ])
    }

    fn measures(&self) -> Topics<Measure> {
        let roster = self.roster();
        let schema = roster.schema();
        let my_class = self.class_of(self.me);
        let mut distances = Vec::new();
        let mut of_others = Vec::new();
        let mut counts = Vec::new();
        let mut times = vec![Measure::Time];
        for among in [Among::Enemies, Among::Allies, Among::Neutrals] {
            for class in self.classes(among) {
                let subject = self.one_of(class, among);
                distances.push(Measure::distance_to(subject));
                of_others.extend(self.features(class).map(|feature| Measure::of(subject, feature)));
                if among == Among::Enemies {
                    times.extend(self.actions(class).map(|kind| Measure::Since(subject, kind)));
                    counts.extend([Measure::Count(subject), Measure::Count(Selector::any(among).into())]);
                    if let Subject::Agent(enemy) = subject {
                        of_others.push(Measure::Same(Subject::TargetOf(enemy.into()), Subject::Me));
                    }
                }
            }
        }
        counts.push(Measure::Count(Selector::any(Among::Allies).into()));
        times.extend(self.actions(my_class).map(|kind| Measure::Since(Subject::Me, kind)));
        let world = (0..schema.features().len()).map(FeatureId::new).filter(|&id| self.knows(Fact::Feature(None, id)));
        let hinted = self.hints.set_of(self.me).flat_map(|index| self.hints.saps()[index].measures());
        let compared = roster.0.encoders[self.me.index()].terms.iter().map(|term| term.measure);
        let topics = [
            (4, self.features(my_class).map(|feature| Measure::of(Subject::Me, feature)).collect()),
            (3, vec![Measure::distance_to(Subject::NEAREST_ENEMY)]),
            (3, distinct(hinted.chain(compared.filter(|&measure| self.has_seen(measure))))),
            (2, distances),
            (3, of_others),
            (2, counts),
            (2, times),
            (1, world.map(Measure::World).collect()),
        ];
        Topics::new(topics.map(|(weight, mut measures)| {
            measures.retain(|&measure| self.is_testable(measure) && !measure.needs_candidate());
            (weight, measures)
        }))
    }

    fn candidate_measures(&self) -> Topics<Measure> {
        let it = Subject::Candidate;
        let classes = self.classes(Among::Others);
        let features = distinct(classes.iter().flat_map(|&class| self.features(class)));
        let enemy_actions = distinct(self.classes(Among::Enemies).into_iter().flat_map(|class| self.actions(class)));
        Topics::new([
            (4, features.into_iter().map(|feature| Measure::of(it, feature)).collect()),
            (3, [Measure::distance_to(it)].into_iter().filter(|&measure| self.is_testable(measure)).collect()),
            (2, vec![Measure::Same(Subject::TargetOf(Anchor::Candidate), Subject::Me)]),
            (1, enemy_actions.into_iter().map(|kind| Measure::Since(it, kind)).collect()),
        ])
    }

    fn is_testable(&self, measure: Measure) -> bool {
        measure.kind(self.roster().schema(), self.roster().slots()).is_ok_and(|kind| kind.width() == 1)
    }

    /// Whether the player knows all that a similarity's term names.
    fn has_seen(&self, measure: Measure) -> bool {
        let classes = || self.classes(Among::Others).into_iter().chain([self.class_of(self.me)]);
        let knows_subject = |subject: Subject| match subject {
            Subject::Select(Selector { class: Some(class), .. }) => classes().any(|known| known == class),
            _ => !matches!(subject.base(), Subject::Agent(agent) if !self.knows(Fact::Agent(agent))),
        };
        let has = |class, feature| self.knows(Fact::Feature(class, feature));
        let knows_feature = match measure {
            Measure::World(feature) => has(None, feature),
            Measure::Feature(Subject::Agent(agent), feature) => has(Some(self.class_of(agent)), feature),
            Measure::Feature(_, feature) => classes().any(|class| has(Some(class), feature)),
            _ => true,
        };
        knows_feature && measure.subjects().all(knows_subject)
    }

    /// `has_limit` says whether any hint limits how many agents take it.
    fn adopt(&self, hint: &Sap, has_limit: bool) -> Option<Gene> {
        let mut sap = Sap { tests: hint.tests.clone(), manner: hint.manner, ..Sap::new(self.owner, hint.action) };
        sap.manner.only = None;
        sap.manner.share.take_if(|_| has_limit);
        let is_usable = self.menu.offers(sap.action.kind) && sap.check(self.roster()).is_ok();
        Gene::of(self.group, &sap).filter(|_| is_usable)
    }

    fn points(&self) -> Vec<(ActionId, Point)> {
        let roster = self.roster();
        let mut points = Vec::new();
        for trace in self.view.traces().iter().filter(|trace| trace.roster().has_same_slots(roster)) {
            let states = trace.0.log.agents.iter().skip(self.me.index()).step_by(roster.slots().len());
            points.extend(states.filter_map(|state| state.began).map(|order| (order.action, order.point)));
        }
        let takes_point = |kind: ActionId| {
            matches!(
                roster.schema().actions()[kind.index()].targeting,
                Targeting::Point { .. } | Targeting::Move { .. }
            )
        };
        points.retain(|&(kind, _)| takes_point(kind));
        points.dedup();
        let hinted = self.hints.saps().iter().filter_map(|hint| match hint.action.aim {
            Aim::Point(point) => Some((hint.action.kind?, point)),
            _ => None,
        });
        points.iter().copied().step_by(points.len() / MOST_POINTS + 1).chain(hinted).collect()
    }
}
