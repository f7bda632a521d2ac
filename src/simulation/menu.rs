//! The actions that the learner may give a group.

use crate::portable::{Dice, distinct};
use crate::sap::{Action, Aim, Strategy};
use crate::view::Knowledge;
use crate::world::{ActionId, AgentId, Among, Point, Rank, Roster, Selector, Subject, Targeting};

#[derive(Clone, Copy)]
pub(crate) struct MenuOptions {
    /// Whether coach-only kinds stay locked until a hint uses them.
    pub coach_only: bool,
    /// Whether actions may aim at selectors.
    pub selectors: bool,
}

pub(crate) struct ActionMenu {
    /// Each kind with its aims. A point among them stands for any point.
    kinds: Vec<(ActionId, Vec<Aim>)>,
    bounds: (Point, Point),
}

impl ActionMenu {
    /// The most bytes in an agent's menu, but for the subjects that hints add.
    pub fn most_bytes(roster: &Roster, agent: AgentId) -> u64 {
        // A move goes toward or away from each agent, with half as many points again, in a list that doubles.
        const AIMS_AN_AGENT: usize = 6;
        let kinds = roster.schema().classes()[roster.slots()[agent.index()].class.index()].actions.len();
        (kinds * roster.slots().len() * AIMS_AN_AGENT * size_of::<Aim>()) as u64
    }

    pub fn new(hints: &Strategy, agents: &[AgentId], known: &Knowledge, options: MenuOptions) -> Self {
        let (roster, me) = (hints.roster(), agents[0]);
        let (schema, encoder) = (roster.schema(), &roster.0.encoders[me.index()]);
        let hinted = |agent| hints.set_of(agent).map(|index| hints.saps()[index].action);
        let is_unlocked = |kind: ActionId| {
            let is_coached = |&agent: &AgentId| hinted(agent).filter_map(|action| action.kind).any(|used| used == kind);
            !(options.coach_only && roster.is_coach_only(kind)) || agents.iter().all(is_coached)
        };
        // A similarity that names no slot gives a SAP no way to know how a fixed target stands.
        let names_slots = !options.selectors || encoder.names_a_slot();
        let named = distinct(encoder.subjects().chain(hinted(me).filter_map(|action| action.aim.subject())));
        let subjects = |among: Among, range: f32| {
            let fixed = roster.0.candidates(me, among).iter().filter(|&&agent| {
                names_slots && known.knows_agent(agent) && (agents.len() > 1 || roster.0.is_among(me, agent, among))
            });
            let mut subjects: Vec<Subject> = fixed.map(|&agent| agent.into()).collect();
            if options.selectors {
                let named = named.iter().copied().filter(|&subject| selects_from(subject, among));
                subjects.extend(distinct(selectors(roster, among, range).chain(named)));
            }
            subjects
        };
        let aims = |kind: ActionId| -> Vec<Aim> {
            const ANY_POINT: Aim = Aim::Point([0.0; 3]);
            match schema.actions()[kind.index()].targeting {
                Targeting::None => vec![Aim::None],
                Targeting::Agent { among, range } => subjects(among, range).into_iter().map(Aim::On).collect(),
                Targeting::Point { range } => {
                    subjects(Among::Enemies, range).into_iter().map(Aim::On).chain([ANY_POINT]).collect()
                }
                Targeting::Move { .. } if !options.selectors => vec![ANY_POINT],
                Targeting::Move { .. } => {
                    let others =
                        [Among::Enemies, Among::Allies].into_iter().flat_map(|among| subjects(among, f32::INFINITY));
                    let mut aims: Vec<Aim> = others.flat_map(|other| [Aim::Toward(other), Aim::Away(other)]).collect();
                    aims.resize(aims.len() * 3 / 2 + 1, ANY_POINT);
                    aims
                }
            }
        };
        let class = &schema.classes()[roster.slots()[me.index()].class.index()];
        let mut kinds: Vec<_> =
            class.actions.iter().filter(|&&kind| is_unlocked(kind)).map(|&kind| (kind, aims(kind))).collect();
        kinds.retain(|(_, aims)| !aims.is_empty());
        Self { kinds, bounds: schema.space().map_or(([0.0; 3], [0.0; 3]), |space| space.bounds()) }
    }

    /// Waiting is always allowed.
    pub fn offers(&self, kind: Option<ActionId>) -> bool {
        kind.is_none_or(|kind| self.kinds.iter().any(|offer| offer.0 == kind))
    }

    /// A random kind, and then a random aim of it. Waiting comes up less often than any kind.
    pub fn draw(&self, dice: &mut Dice) -> Action {
        let Some((kind, aims)) = self.kinds.get(dice.below(4 * self.kinds.len() + 1) / 4) else { return Action::WAIT };
        let aim = match aims[dice.below(aims.len())] {
            Aim::Point(_) => {
                Aim::Point(std::array::from_fn(|axis| dice.between(self.bounds.0[axis], self.bounds.1[axis])))
            }
            aim => aim,
        };
        Action::new(*kind, aim)
    }
}

/// The selectors that make sense in any game for an action of this reach.
fn selectors(roster: &Roster, among: Among, range: f32) -> impl Iterator<Item = Subject> {
    let schema = roster.schema();
    let nearest = schema
        .position()
        .map(|_| Selector::new(Rank::Nearest, if among == Among::Team { Among::Allies } else { among }));
    let weakest = schema.health().map(|health| Selector::new(Rank::Lowest(health), among));
    let weakest = weakest.map(|weakest| if range.is_finite() { weakest.within(range) } else { weakest });
    let plain = match among {
        Among::Team => Some(Subject::Me),
        Among::Enemies | Among::Others => Some(Subject::Target),
        Among::Allies | Among::Neutrals | Among::FallenAllies | Among::FallenEnemies => None,
    };
    [nearest, weakest].into_iter().flatten().map(Subject::from).chain(plain)
}

fn selects_from(subject: Subject, among: Among) -> bool {
    let Subject::Select(selector) = subject else { return false };
    selector.among == among || (selector.among == Among::Allies && among != Among::Enemies) || among == Among::Others
}
