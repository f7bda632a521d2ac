//! What stays fixed through one run of the learner.

use std::ops::Range;
use std::sync::Arc;

use super::LearnerOptions;
use super::genome::Genome;
use crate::error::{Result, ensure};
use crate::sap::{Origin, Sap, SapSet, Situation, Strategy};
use crate::simulation::{ActionMenu, Fitness, Goal, GoalTracker, MenuOptions};
use crate::view::{Fact, Knowledge, View};
use crate::world::{AgentId, Controller, Encoder, FeatureKind, FrameData, History, Owner, Roster, Side};

/// The party members that learn one set of SAPs together.
pub(super) struct Group {
    pub owner: Owner,
    pub agents: Vec<AgentId>,
    pub encoder: Arc<Encoder>,
    pub menu: ActionMenu,
    /// Learned SAPs in a random strategy, and at the most.
    pub initial: usize,
    pub capacity: usize,
}

pub(super) struct Setup {
    pub options: LearnerOptions,
    pub hints: Strategy,
    pub goal_tracker: GoalTracker,
    pub known: Knowledge,
    /// What the party remembered when the huddle was entered.
    pub history: History,
    pub groups: Vec<Group>,
    /// By agent.
    pub group_of: Vec<Option<usize>>,
    /// By agent: its hints' indexes and raw numbers.
    hint_rows: Vec<Vec<(usize, Vec<f32>)>>,
    /// Modelled agents that must not appear, and values that must not be read.
    pub strangers: Vec<AgentId>,
    pub secrets: Vec<Range<usize>>,
    /// For the health difference: each agent's value's place, and its sign.
    pub health_cells: Vec<(AgentId, usize, f32)>,
    /// The decisions sampled for each group of each strategy.
    pub moments: usize,
}

impl Setup {
    pub fn new(
        hints: &Strategy,
        view: &View,
        goal: &Goal,
        options: &LearnerOptions,
        history: Option<&History>,
    ) -> Result<Self> {
        options.check()?;
        let mut hints = hints.hints();
        hints.set_rule(options.rule);
        let (roster, known) = (hints.roster().clone(), view.knowledge());
        roster.check_same_slots(view.roster(), "the view")?;
        let groups = groups(&hints, known, options);
        ensure!(!groups.is_empty(), Invalid, "no agent of the roster follows the strategy");
        let rows_of = |agent| hints.set_of(agent).map(|index| (index, hints.raw_numbers(index, agent))).collect();
        let goal_tracker = GoalTracker::new(goal, &roster)?;
        let is_secret = |agent: Option<AgentId>, feature| {
            let slot = agent.map(|agent| &roster.slots()[agent.index()]);
            let is_modelled = slot.map_or(!view.traces().is_empty(), |slot| slot.controller == Controller::Model);
            is_modelled && !known.knows(Fact::Feature(slot.map(|slot| slot.class), feature))
        };
        // Sampled states are copies of frames, so a large roster keeps fewer.
        let moments = (1 << 20) / (FrameData::new(&roster).memory() * groups.len());
        Ok(Self {
            options: options.clone(),
            known: known.clone(),
            history: history.cloned().unwrap_or_else(|| History::new(roster.slots().len())),
            group_of: roster
                .agents()
                .map(|(agent, _)| groups.iter().position(|group| group.agents.contains(&agent)))
                .collect(),
            hint_rows: roster.agents().map(|(agent, _)| rows_of(agent)).collect(),
            strangers: roster.controlled_by(Controller::Model).filter(|&agent| !known.knows_agent(agent)).collect(),
            secrets: roster
                .cells()
                .filter(|cell| is_secret(cell.0, cell.1) && !goal_tracker.asks_about(&cell.2))
                .map(|cell| cell.2)
                .collect(),
            health_cells: health_cells(&roster, options.fitness)?,
            moments: if options.skip_lookalikes { moments.clamp(1, 16) } else { 0 },
            goal_tracker,
            groups,
            hints,
        })
    }

    pub fn roster(&self) -> &Roster {
        self.hints.roster()
    }

    /// The most learned SAPs in a strategy.
    pub fn genes(&self) -> usize {
        self.groups.iter().map(|group| group.capacity).sum()
    }

    /// An empty SAP set with room for anything that [`load`](Self::load) puts in it.
    pub fn sap_set(&self, agent: AgentId) -> Option<SapSet> {
        let group = &self.groups[self.group_of[agent.index()]?];
        Some(SapSet::with_capacity(self.roster(), agent, self.hint_rows[agent.index()].len() + group.capacity))
    }

    /// Fills an agent's SAP set. A row's id is its SAP's index in [`strategy`](Self::strategy).
    pub fn load(&self, sap_set: &mut SapSet, agent: AgentId, genome: &Genome, without: Option<usize>) {
        sap_set.clear();
        for (id, raw) in self.hint_rows[agent.index()].iter().filter(|row| Some(row.0) != without) {
            let sap = &self.hints.saps()[*id];
            sap_set.push(raw, sap.action, *id, sap.guard, Origin::Player);
        }
        for (index, gene) in genome.genes.iter().enumerate() {
            let id = self.hints.saps().len() + index;
            if Some(gene.group) == self.group_of[agent.index()] && Some(id) != without {
                sap_set.push(&genome.numbers(index)[..sap_set.encoder.axes()], gene.action, id, None, Origin::Learned);
            }
        }
    }

    /// The player's SAPs, untouched, and then the genome's.
    pub fn strategy(&self, genome: &Genome) -> Strategy {
        let mut strategy = self.hints.clone();
        strategy.extend_trusted(genome.genes.iter().enumerate().map(|(index, gene)| {
            let group = &self.groups[gene.group];
            let situation = Situation::from_raw(&group.encoder, genome.numbers(index));
            Sap { situation, origin: Origin::Learned, ..Sap::new(group.owner, gene.action) }
        }));
        strategy
    }

    /// The learned SAPs of an earlier strategy, as far as this run could have learned them.
    pub fn genome(&self, earlier: &Strategy) -> Result<Genome> {
        self.roster().check_same_slots(earlier.roster(), "the strategy to start from")?;
        let mut genome = Genome::new(self);
        for (index, group) in self.groups.iter().enumerate() {
            let is_usable = |sap: &&Sap| {
                let is_ours = group.agents.iter().all(|&agent| self.roster().owns(sap.owner, agent));
                sap.origin == Origin::Learned && is_ours && group.menu.offers(sap.action.kind)
            };
            for sap in earlier.saps().iter().filter(is_usable).take(group.capacity) {
                genome.push(index, sap.action)[..group.encoder.axes()]
                    .copy_from_slice(&sap.situation.to_raw(&group.encoder));
            }
        }
        Ok(genome)
    }
}

fn groups(hints: &Strategy, known: &Knowledge, options: &LearnerOptions) -> Vec<Group> {
    let roster = hints.roster();
    let party = roster.controlled_by(Controller::Strategy);
    let mut groups: Vec<Group> = Vec::new();
    for agent in party.clone() {
        let class = roster.slots()[agent.index()].class;
        let owner = if roster.0.shared.contains(&class) { Owner::Class(class) } else { Owner::Agent(agent) };
        if groups.iter().any(|group| group.owner == owner) {
            continue;
        }
        let agents: Vec<AgentId> = party.clone().filter(|&member| roster.owns(owner, member)).collect();
        let given = agents.iter().map(|&member| hints.set_of(member).count()).max().unwrap_or(0);
        groups.push(Group {
            owner,
            encoder: roster.0.encoders[agent.index()].clone(),
            menu: ActionMenu::new(
                hints,
                &agents,
                known,
                MenuOptions { coach_only: options.coach_only, selectors: options.selectors },
            ),
            agents,
            initial: (options.initial_saps.min(options.max_saps) as usize).saturating_sub(given).max(1),
            capacity: (options.max_saps as usize).saturating_sub(given).max(1),
        });
    }
    groups
}

fn health_cells(roster: &Roster, fitness: Fitness) -> Result<Vec<(AgentId, usize, f32)>> {
    let Fitness::HealthDifference(id) = fitness else { return Ok(Vec::new()) };
    let feature = roster.schema().feature(id)?;
    let fits = matches!(feature.kind, FeatureKind::Scalar(..)) && !feature.of_world;
    ensure!(fits, Invalid, "the health difference needs a scalar of agents, which '{}' is not", feature.name);
    let sign = |side| if side == Side::Party { 1.0 } else { -1.0 };
    let fighters = roster.agents().filter(|(_, slot)| slot.side != Side::Neutral);
    Ok(fighters
        .filter_map(|(agent, slot)| Some((agent, roster.value_index(Some(agent), id)?, sign(slot.side))))
        .collect())
}
