//! Release 1's search as format 1 holds it, and the checkpoint that is taken from it.
//!
//! These records are frozen: the order of their fields and variants is the format. A field whose
//! name begins with an underscore is read only to get past it.

use serde::Deserialize;

use crate::error::Result;
use crate::learner::{self, Checkpoint, Milestone, Score, Spent};
use crate::sap::{self, Origin, Sap, Situation, Strategy};
use crate::save::loader::Loader;
use crate::save::wire::{damaged, ensure_intact};
use crate::world::{self, ActionId, AgentId, ClassId, Controller, FeatureId, Owner, Roster};

/// An index into the save's names, which are those of the unchanged game.
type Id = u16;

#[derive(Deserialize)]
struct Search {
    _has_model: bool,
    phase: Phase,
    _jobs: Vec<(Job, JobState)>,
    _population: Population,
    best: Genome,
    best_tally: Tally,
    findings: Findings,
    solved: bool,
    solved_after: Option<u32>,
    wrapping_up: bool,
    generations: u32,
    rollouts: u32,
    steps: u64,
    _seeds_used: u64,
}

#[derive(Deserialize)]
enum Phase {
    Evolve,
    Baseline,
    Prune { _gene: u64, _baseline: Tally },
    Estimate,
    Review { _hint: u64 },
    Preview,
    Done,
}

#[derive(Deserialize)]
struct Job {
    _slot: Option<u64>,
    _seed: u64,
    _without: Option<u64>,
    _purpose: u32,
}

#[derive(Deserialize)]
enum JobState {
    Waiting,
    Running,
    Done { _won: bool, _steps: u32, _fitness: f32, _peak: f32, _margin: f32, _decisions: u32, _unfamiliar: u32 },
}

#[derive(Deserialize)]
struct Population {
    _individuals: Vec<Individual>,
    _order: Vec<u64>,
    _survivors: u64,
    _children: u64,
    _base: Genome,
    _dice: [u64; 4],
    _fitness_range: Option<[f32; 2]>,
    _noise: f32,
    _retests: Vec<u32>,
}

#[derive(Deserialize)]
struct Individual {
    _genome: Genome,
    _tally: Tally,
    _samples: Vec<Sample>,
    _theory: u8,
    _rejected: bool,
}

#[derive(Deserialize)]
struct Sample {
    _moments: Vec<Moment>,
    _offered: u64,
}

#[derive(Deserialize)]
struct Moment {
    _values: Vec<f32>,
    _agents: Vec<AgentState>,
    _blocked: Vec<u64>,
    _agent: Id,
    _target: Option<Id>,
    _order: Option<Order>,
}

#[derive(Deserialize)]
struct AgentState {
    _status: u32,
    _legal: u64,
    _began: Option<Order>,
}

#[derive(Deserialize)]
struct Order {
    _action: Id,
    _target: Option<Id>,
    _point: [f32; 3],
}

#[derive(Deserialize)]
struct Tally {
    games: u32,
    wins: u32,
    fitness_sum: f64,
    _success_sum: f64,
    _squared_success_sum: f64,
}

#[derive(Deserialize)]
struct Findings {
    tally: Tally,
    decisions: u64,
    unfamiliar: u64,
    hints: Vec<HintCounts>,
    _preview_seed: u64,
    review_wins: u32,
    review_games: u32,
}

#[derive(Deserialize)]
struct HintCounts {
    fires: u32,
    shadowed: u32,
    wins_without: Option<u32>,
}

#[derive(Deserialize)]
struct Genome {
    genes: Vec<Gene>,
    /// Each gene's situation as the raw numbers of its group's similarity, `stride` apart.
    numbers: Vec<f32>,
    stride: usize,
}

#[derive(Deserialize)]
struct Gene {
    group: usize,
    kind: Option<Id>,
    aim: Aim,
    fires: u32,
}

#[derive(Clone, Copy, Deserialize)]
enum Aim {
    None,
    On(Subject),
    Point([f32; 3]),
    Toward(Subject),
    Away(Subject),
}

#[derive(Clone, Copy, Deserialize)]
enum Subject {
    Me,
    Target,
    Agent(Id),
    Select { among: Among, rank: Rank, class: Option<Id>, within: Option<f32> },
}

#[derive(Clone, Copy, Deserialize)]
enum Among {
    Enemies,
    Allies,
    Team,
    Others,
}

#[derive(Clone, Copy, Deserialize)]
enum Rank {
    Nearest,
    Farthest,
    Lowest(Id),
    Highest(Id),
}

impl Loader<'_> {
    pub(super) fn format1_checkpoint(&mut self) -> Result<Checkpoint> {
        let search: Search = self.input.take()?;
        let (learned, fires) = search.best.to_live(self.roster)?;
        let milestone = match search.phase {
            Phase::Evolve if !search.wrapping_up => Milestone::Searching,
            Phase::Done => Milestone::Finished { findings: search.findings.to_live(), fires },
            _ => Milestone::Searched,
        };
        let tally = &search.best_tally;
        let fitness = (tally.fitness_sum / f64::from(tally.games.max(1))) as f32;
        Ok(Checkpoint {
            learned,
            score: Score { games: tally.games, wins: tally.wins, fitness, is_solution: search.solved },
            spent: Spent { generations: search.generations, rollouts: search.rollouts, steps: search.steps },
            solved_after: search.solved_after,
            milestone,
        })
    }
}

impl Findings {
    fn to_live(&self) -> learner::Findings {
        let hint =
            |&HintCounts { fires, shadowed, wins_without }| learner::HintCounts { fires, shadowed, wins_without };
        learner::Findings {
            games: self.tally.games,
            wins: self.tally.wins,
            unfamiliar: self.unfamiliar as f32 / self.decisions.max(1) as f32,
            review_games: self.review_games,
            review_wins: self.review_wins,
            hints: self.hints.iter().map(hint).collect(),
            ..learner::Findings::default()
        }
    }
}

/// The party members that learned one set of SAPs together.
struct Group {
    owner: Owner,
    first_member: AgentId,
}

/// The groups as release 1 numbered them.
fn groups(roster: &Roster) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for agent in roster.controlled_by(Controller::Strategy) {
        let class = roster.slots()[agent.index()].class;
        let owner = if roster.0.shared.contains(&class) { Owner::Class(class) } else { Owner::Agent(agent) };
        if groups.iter().all(|group| group.owner != owner) {
            groups.push(Group { owner, first_member: agent });
        }
    }
    groups
}

impl Genome {
    /// Its SAPs, and how often each fired.
    fn to_live(&self, roster: &Roster) -> Result<(Strategy, Vec<u32>)> {
        let is_whole = self.numbers.len() == self.genes.len().saturating_mul(self.stride)
            && self.numbers.iter().all(|number| number.is_finite());
        ensure_intact!(is_whole, "its best strategy lacks some of its numbers");
        let groups = groups(roster);
        let mut strategy = Strategy::new(roster);
        let mut fires = Vec::new();
        for (index, gene) in self.genes.iter().enumerate() {
            let group = groups.get(gene.group).ok_or_else(|| damaged("a learned SAP belongs to nobody who learns"))?;
            let encoder = &roster.0.encoders[group.first_member.index()];
            ensure_intact!(encoder.axes() <= self.stride, "its best strategy does not fit the party");
            let situation = Situation::from_raw(encoder, &self.numbers[index * self.stride..]);
            let action = sap::Action { kind: gene.kind.map(|id| ActionId::new(id.into())), aim: gene.aim.to_live() };
            let sap = Sap { situation, origin: Origin::Learned, ..Sap::new(group.owner, action) };

            // After a warm start, release 1 could hold an aim that suits the owner's class and not
            // the owner. No strategy can hold such a SAP, so it is left out.
            let class = roster.slots()[group.first_member.index()].class;
            Sap { owner: class.into(), ..sap.clone() }.check(roster).map_err(damaged)?;
            if sap.check(roster).is_ok() {
                strategy.push(sap)?;
                fires.push(gene.fires);
            }
        }
        Ok((strategy, fires))
    }
}

impl Aim {
    fn to_live(self) -> sap::Aim {
        match self {
            Self::None => sap::Aim::None,
            Self::On(subject) => sap::Aim::On(subject.to_live()),
            Self::Point(point) => sap::Aim::Point(point),
            Self::Toward(subject) => sap::Aim::Toward(subject.to_live()),
            Self::Away(subject) => sap::Aim::Away(subject.to_live()),
        }
    }
}

impl Subject {
    fn to_live(self) -> world::Subject {
        match self {
            Self::Me => world::Subject::Me,
            Self::Target => world::Subject::Target,
            Self::Agent(id) => AgentId::new(id.into()).into(),
            Self::Select { among, rank, class, within } => {
                let mut selector = world::Selector::new(rank.to_live(), among.to_live());
                selector.class = class.map(|id| ClassId::new(id.into()));
                selector.within = within;
                selector.into()
            }
        }
    }
}

impl Among {
    fn to_live(self) -> world::Among {
        match self {
            Self::Enemies => world::Among::Enemies,
            Self::Allies => world::Among::Allies,
            Self::Team => world::Among::Team,
            Self::Others => world::Among::Others,
        }
    }
}

impl Rank {
    fn to_live(self) -> world::Rank {
        match self {
            Self::Nearest => world::Rank::Nearest,
            Self::Farthest => world::Rank::Farthest,
            Self::Lowest(id) => world::Rank::Lowest(FeatureId::new(id.into())),
            Self::Highest(id) => world::Rank::Highest(FeatureId::new(id.into())),
        }
    }
}
