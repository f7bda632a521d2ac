//! What stays fixed through one run of the learner.

use std::sync::Arc;

use super::LearnerOptions;
use super::gene::{Gene, MOST_TESTS};
use super::vocabulary::{Speaker, Vocabulary};
use crate::error::{Result, check_room, ensure};
use crate::sap::{PreparedSap, SapSet, Strategy};
use crate::simulation::{ActionMenu, Goal, GoalTracker, MenuOptions, RolloutOptions, Scenario};
use crate::view::{Knowledge, Trace, View};
use crate::world::{AgentId, Controller, Encoder, History, Order, Owner, Roster};

/// The party members that learn one set of SAPs together.
pub(super) struct Group {
    pub owner: Owner,
    pub agents: Vec<AgentId>,
    pub encoder: Arc<Encoder>,
    pub menu: ActionMenu,
    pub vocabulary: Vocabulary,
    /// The learned SAPs in a random strategy.
    pub initial: usize,
    /// The most learned SAPs.
    pub capacity: usize,
}

pub(super) struct Setup {
    pub options: LearnerOptions,
    pub hints: Strategy,
    pub known: Knowledge,
    pub scenario: Scenario,
    pub groups: Vec<Group>,
    /// By agent.
    pub group_of: Vec<Option<usize>>,
    /// Of each lane's copy of the goal.
    pub goal_bytes: u64,
    /// By agent.
    hint_rows: Vec<Vec<PreparedSap>>,
}

impl Setup {
    /// `history` is what the party remembered when the huddle was entered.
    pub fn new(
        hints: &Strategy,
        view: &View,
        goal: &Goal,
        options: &LearnerOptions,
        history: Option<&History>,
    ) -> Result<Self> {
        options.check()?;
        let mut hints = hints.try_hints()?;
        hints.set_rule(options.rule);
        let roster = hints.roster();
        roster.check_same_slots(view.roster(), "the view")?;

        let groups = groups(&hints, view, options)?;
        ensure!(!groups.is_empty(), Invalid, "no agent of the roster follows the strategy");
        let group_of = |agent| groups.iter().position(|group| group.agents.contains(&agent));
        let rollout_options =
            RolloutOptions { max_steps: options.max_steps, give_up: options.give_up, fitness: options.fitness };
        let goal_bytes = GoalTracker::most_bytes(goal, roster);
        check_room(SapSet::most_bytes(&hints, 0) + goal_bytes + view.bytes() + roster.fight_bytes(), "the learner")?;
        Ok(Self {
            goal_bytes,
            options: options.clone(),
            known: view.knowledge().clone(),
            scenario: Scenario::new(roster, view, goal, history, rollout_options)?,
            group_of: roster.agents().map(|(agent, _)| group_of(agent)).collect(),
            hint_rows: roster.agents().map(|(agent, _)| hints.prepare_set(agent).collect()).collect(),
            groups,
            hints,
        })
    }

    pub fn roster(&self) -> &Roster {
        self.hints.roster()
    }

    pub fn hint_count(&self) -> usize {
        self.hints.saps().len()
    }

    /// The most learned SAPs in a strategy.
    pub fn max_learned(&self) -> usize {
        self.groups.iter().map(|group| group.capacity).sum()
    }

    /// Whether a SAP decides in a rollout as it will in a strategy. There, SAPs with the same action
    /// count together toward a limit on agents, and a rollout keeps each learned one apart.
    pub fn can_judge(&self, gene: &Gene) -> bool {
        let has_limit = || self.hints.saps().iter().any(|hint| hint.manner.only.is_some());
        gene.manner.only.is_none() && (gene.manner.share.is_none() || !has_limit())
    }

    /// By agent: an empty SAP set with room for its hints and any candidate's SAPs, or `None` for
    /// one that does not follow the strategy.
    pub fn empty_sap_sets(&self) -> Vec<Option<SapSet>> {
        let sap_set = |agent: AgentId| {
            let group = &self.groups[self.group_of[agent.index()]?];
            let rows = self.hint_rows[agent.index()].len() + group.capacity;
            let mut sap_set = SapSet::with_capacity(self.roster(), agent, rows);
            sap_set.reserve(&self.hint_rows[agent.index()], group.capacity, MOST_TESTS);
            Some(sap_set)
        };
        self.roster().agents().map(|(agent, _)| sap_set(agent)).collect()
    }

    /// Adds an agent's hints to its SAP set, but for the one at the index `without`.
    pub fn push_hints(&self, sap_set: &mut SapSet, agent: AgentId, without: Option<usize>) {
        for row in self.hint_rows[agent.index()].iter().filter(|row| Some(row.index) != without) {
            sap_set.push_prepared(row);
        }
    }
}

fn groups(hints: &Strategy, view: &View, options: &LearnerOptions) -> Result<Vec<Group>> {
    let roster = hints.roster();
    let party = roster.controlled_by(Controller::Strategy);
    let menu_options = MenuOptions { coach_only: options.coach_only, selectors: options.selectors };
    // A vocabulary is sifted from the hints, from one agent's orders in the view, and from the schema.
    let frames: usize = view.traces().iter().map(Trace::frame_count).sum();
    let vocabulary_bytes = 4 * (hints.bytes() + frames as u64 * size_of::<Order>() as u64) + 8 * roster.fight_bytes();
    let mut groups: Vec<Group> = Vec::new();
    for agent in party.clone() {
        let class = roster.slots()[agent.index()].class;
        let owner = if roster.0.shared.contains(&class) { Owner::Class(class) } else { Owner::Agent(agent) };
        if groups.iter().any(|group| group.owner == owner) {
            continue;
        }
        let agents: Vec<AgentId> = party.clone().filter(|&member| roster.owns(owner, member)).collect();
        let hinted = agents.iter().map(|&member| hints.set_of(member).count()).max().unwrap_or(0);
        let less_hints = |saps: u32| (saps as usize).saturating_sub(hinted).max(1);
        check_room(ActionMenu::most_bytes(roster, agent) + vocabulary_bytes, "the learner")?;
        let menu = ActionMenu::new(hints, &agents, view.knowledge(), menu_options);
        let speaker =
            Speaker { group: groups.len(), owner, me: agent, menu: &menu, hints, view, selectors: options.selectors };
        groups.push(Group {
            owner,
            encoder: roster.0.encoders[agent.index()].clone(),
            vocabulary: Vocabulary::new(&speaker),
            menu,
            agents,
            initial: less_hints(options.initial_saps.min(options.max_saps)),
            capacity: less_hints(options.max_saps),
        });
    }
    Ok(groups)
}
