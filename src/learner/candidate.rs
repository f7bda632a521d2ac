//! The learned SAPs of one strategy that a search proposes.
//!
//! Only this file and a search's operators know how they are held. The rest of the learner copies
//! a candidate, takes a SAP out of it, loads it into a SAP set, and turns it into a strategy and back.

use super::gene::Gene;
use super::setup::Setup;
use crate::error::{Result, bytes_of, ensure, error};
use crate::sap::{Action, Manner, Origin, Sap, SapSet, Situation, Strategy};
use crate::world::{AgentId, UNSET};

/// It never grows past the room that it was made with.
#[derive(Debug, Default)]
pub(super) struct Candidate {
    genes: Vec<Gene>,
    /// Each gene's situation as its encoder's raw numbers, `stride` apart.
    numbers: Vec<f32>,
    stride: usize,
}

impl Candidate {
    /// One with no SAPs, and room for the most.
    pub fn new(setup: &Setup) -> Self {
        let stride = stride(setup);
        Self {
            genes: Vec::with_capacity(setup.max_learned()),
            numbers: Vec::with_capacity(setup.max_learned() * stride),
            stride,
        }
    }

    /// The bytes that [`new`](Self::new) reserves.
    pub fn reserved_bytes(setup: &Setup) -> usize {
        setup.max_learned().saturating_mul(size_of::<Gene>() + stride(setup) * size_of::<f32>())
    }

    /// The learned SAPs of an earlier strategy, as far as this run could have learned them.
    pub fn adapted_from(setup: &Setup, earlier: &Strategy) -> Result<Self> {
        let roster = setup.roster();
        roster.check_same_slots(earlier.roster(), "the strategy to start from")?;
        let mut candidate = Self::new(setup);
        for (index, group) in setup.groups.iter().enumerate() {
            let is_usable = |sap: &&Sap| {
                sap.origin == Origin::Learned
                    && Gene::of(index, sap).is_some_and(|gene| setup.can_judge(&gene))
                    && group.agents.iter().all(|&agent| roster.owns(sap.owner, agent))
                    && group.menu.offers(sap.action.kind)
                    // A class may aim at one of its members in a way that the member itself may not.
                    && Sap { owner: group.owner, ..(*sap).clone() }.check(roster).is_ok()
            };
            for sap in earlier.saps().iter().filter(is_usable).take(group.capacity) {
                candidate.push_sap(setup, index, sap)?;
            }
        }
        Ok(candidate)
    }

    /// The inverse of [`learned`](Self::learned), for SAPs that were read from a save.
    pub fn from_learned(setup: &Setup, learned: &Strategy) -> Result<Self> {
        let mut candidate = Self::new(setup);
        let mut counts = vec![0; setup.groups.len()];
        for sap in learned.saps() {
            let group = setup.groups.iter().position(|group| group.owner == sap.owner);
            let group = group.ok_or_else(|| error!(Format, "a learned SAP belongs to nobody who learns"))?;
            counts[group] += 1;
            let fits = counts[group] <= setup.groups[group].capacity;
            ensure!(fits, Format, "a strategy has more SAPs than its options allow");
            candidate.push_sap(setup, group, sap)?;
        }
        Ok(candidate)
    }

    /// Its SAPs, without the player's.
    pub fn learned(&self, setup: &Setup) -> Strategy {
        self.appended_to(setup, Strategy::new(setup.roster()))
    }

    /// The player's SAPs, untouched, and then its own.
    pub fn strategy(&self, setup: &Setup) -> Strategy {
        self.appended_to(setup, setup.hints.clone())
    }

    /// Fills an agent's SAP set. A row's id, like `without`, is an index in [`strategy`](Self::strategy).
    pub fn load(&self, setup: &Setup, agent: AgentId, without: Option<usize>, sap_set: &mut SapSet) {
        sap_set.clear();
        setup.push_hints(sap_set, agent, without);
        for (index, gene) in self.genes.iter().enumerate() {
            let id = setup.hint_count() + index;
            if Some(gene.group) == setup.group_of[agent.index()] && Some(id) != without {
                let numbers = &self.numbers(index)[..sap_set.encoder.axes()];
                sap_set.push(numbers, gene.action, id, None, Origin::Learned);
                let is_ordered = gene.asks_for_order() && numbers.iter().all(|&number| number == UNSET);
                if is_ordered || !gene.tests.is_empty() || gene.manner != Manner::default() {
                    sap_set.qualify(&gene.tests, gene.manner, is_ordered);
                }
            }
        }
    }

    pub fn len(&self) -> usize {
        self.genes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.genes.is_empty()
    }

    pub fn clear(&mut self) {
        self.genes.clear();
        self.numbers.clear();
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.clear();
        self.genes.extend_from_slice(&other.genes);
        self.numbers.extend_from_slice(&other.numbers);
    }

    pub fn remove(&mut self, index: usize) {
        self.genes.remove(index);
        self.numbers.drain(index * self.stride..(index + 1) * self.stride);
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.genes) + bytes_of(&self.numbers)
    }

    fn push_sap(&mut self, setup: &Setup, group: usize, sap: &Sap) -> Result<()> {
        let gene = Gene::of(group, sap).ok_or_else(|| error!(Format, "a learned SAP has too many tests"))?;
        let numbers = sap.situation.to_raw(&setup.groups[group].encoder);
        let index = self.push(gene);
        self.numbers_mut(index)[..numbers.len()].copy_from_slice(&numbers);
        Ok(())
    }

    fn appended_to(&self, setup: &Setup, mut strategy: Strategy) -> Strategy {
        strategy.extend_trusted(self.genes.iter().enumerate().map(|(index, gene)| {
            let group = &setup.groups[gene.group];
            let situation = Situation::from_raw(&group.encoder, self.numbers(index));
            Sap {
                situation,
                tests: gene.tests.to_vec(),
                manner: gene.manner,
                origin: Origin::Learned,
                ..Sap::new(group.owner, gene.action)
            }
        }));
        strategy
    }
}

/// For a search's operators.
impl Candidate {
    pub fn gene(&self, index: usize) -> Gene {
        self.genes[index]
    }

    pub fn set_action(&mut self, index: usize, action: Action) {
        self.genes[index].action = action;
    }

    /// Replaces a SAP with one that has no situation.
    pub fn set_gene(&mut self, index: usize, gene: Gene) {
        self.genes[index] = gene;
        self.numbers_mut(index).fill(UNSET);
    }

    pub fn has_room(&self, setup: &Setup, group: usize) -> bool {
        self.genes_of(group).count() < setup.groups[group].capacity
    }

    /// Whether it has the SAP that `other` has at `index`.
    pub fn contains(&self, other: &Self, index: usize) -> bool {
        (0..self.len()).any(|own| self.genes[own] == other.genes[index] && self.numbers(own) == other.numbers(index))
    }

    /// How many SAPs of its set come before this one.
    pub fn rank(&self, index: usize) -> usize {
        self.genes_of(self.genes[index].group).take_while(|&other| other < index).count()
    }

    /// Moves a SAP up to this rank in its set, unless it is higher already. Returns its new index.
    pub fn raise(&mut self, index: usize, rank: usize) -> usize {
        let place = self.genes_of(self.genes[index].group).nth(rank).unwrap_or(index).min(index);
        self.genes[place..=index].rotate_right(1);
        self.numbers[place * self.stride..(index + 1) * self.stride].rotate_right(self.stride);
        place
    }

    pub fn numbers(&self, index: usize) -> &[f32] {
        &self.numbers[index * self.stride..][..self.stride]
    }

    pub fn numbers_mut(&mut self, index: usize) -> &mut [f32] {
        &mut self.numbers[index * self.stride..][..self.stride]
    }

    /// Adds a gene with an empty situation, and returns its index.
    pub fn push(&mut self, gene: Gene) -> usize {
        self.genes.push(gene);
        self.numbers.resize(self.genes.len() * self.stride, UNSET);
        self.genes.len() - 1
    }

    pub fn push_copy(&mut self, other: &Self, index: usize) {
        self.genes.push(other.genes[index]);
        self.numbers.extend_from_slice(other.numbers(index));
    }

    /// The indexes of one group's genes.
    pub fn genes_of(&self, group: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.genes.len()).filter(move |&index| self.genes[index].group == group)
    }

    /// One group's SAPs, in a form that can be compared.
    pub fn saps_of(&self, group: usize) -> impl Iterator<Item = (&Gene, &[f32])> {
        self.genes_of(group).map(|index| (&self.genes[index], self.numbers(index)))
    }
}

fn stride(setup: &Setup) -> usize {
    setup.groups.iter().map(|group| group.encoder.axes()).max().unwrap_or(0)
}
