//! The genetic operators.

use crate::learner::candidate::Candidate;
use crate::learner::evaluate::Sample;
use crate::learner::gene::Gene;
use crate::learner::setup::Setup;
use crate::portable::Dice;
use crate::sap::SapSet;
use crate::world::{EncodedTerm, UNSET};

/// Attempts at a child that differs from its parent.
const TRIES: usize = 12;

/// The most terms that a new partial situation sets.
const MOST_NEW_TERMS: usize = 4;

/// Makes one child.
pub(super) struct Breeder<'a> {
    pub setup: &'a Setup,
    pub dice: &'a mut Dice,
    /// By agent: room to try the child's decisions in.
    pub sap_sets: &'a mut [Option<SapSet>],
    /// What the search started from.
    pub base: &'a Candidate,
    pub parent: &'a Candidate,
    pub parent_sample: &'a Sample,
    /// The other parent of a crossover.
    pub mate: &'a Candidate,
    pub child: &'a mut Candidate,
}

impl Breeder<'_> {
    /// Makes the child of the base and random SAPs.
    pub fn randomise(&mut self) {
        self.child.copy_from(self.base);
        for (index, group) in self.setup.groups.iter().enumerate() {
            let is_lean = self.setup.options.partial_situations;
            let wanted = if is_lean { self.dice.below(group.initial + 1) } else { group.initial };
            let lacking = wanted.saturating_sub(self.base.genes_of(index).count());
            // A warm start that is already this large still has to differ from its base.
            let least = usize::from(!self.base.is_empty() && self.dice.chance(0.5));
            for _ in 0..lacking.max(least) {
                self.add(index);
            }
        }
    }

    /// Makes the child by one of the four operators: crossover, deletion, modification or addition.
    pub fn breed(&mut self) {
        for _ in 0..TRIES {
            self.child.copy_from(self.parent);
            match self.dice.below(4) {
                0 => self.cross(),
                1 if !self.child.is_empty() => self.delete(),
                2 if !self.child.is_empty() => self.modify(),
                _ => {
                    let group = self.dice.below(self.setup.groups.len());
                    self.add(group);
                }
            }
            if !self.setup.options.skip_lookalikes || self.decides_differently() {
                return;
            }
        }
    }

    /// Each set takes each SAP of either parent with an even chance, and those of both for sure.
    fn cross(&mut self) {
        self.child.clear();
        for group in 0..self.setup.groups.len() {
            let room = self.setup.groups[group].capacity;
            let room = self.inherit(group, self.parent, self.mate, true, room);
            self.inherit(group, self.mate, self.parent, false, room);
        }
    }

    /// Takes some of one group's SAPs from `donor`, and returns the room that is left.
    fn inherit(
        &mut self,
        group: usize,
        donor: &Candidate,
        other: &Candidate,
        takes_shared: bool,
        mut room: usize,
    ) -> usize {
        for (index, sap) in donor.genes_of(group).zip(donor.saps_of(group)) {
            let is_shared = other.saps_of(group).any(|others| others == sap);
            let is_taken = if is_shared { takes_shared } else { self.dice.chance(0.5) };
            if is_taken && room > 0 {
                self.child.push_copy(donor, index);
                room -= 1;
            }
        }
        room
    }

    /// Adds a SAP, in place of another if the set is full.
    fn add(&mut self, group: usize) {
        let setup = self.setup;
        if self.child.genes_of(group).count() >= setup.groups[group].capacity {
            let Some(index) = self.dice.pick(self.child.genes_of(group)) else { return };
            self.child.remove(index);
        }
        let action = setup.groups[group].menu.draw(self.dice);
        let index = self.child.push(Gene::plain(group, action));
        let terms = &setup.groups[group].encoder.terms;
        if setup.options.partial_situations && !terms.is_empty() {
            for _ in 0..1 + self.dice.below(MOST_NEW_TERMS) {
                let term = &terms[self.dice.below(terms.len())];
                self.redraw(index, term);
            }
        } else {
            terms.iter().for_each(|term| self.redraw(index, term));
        }
    }

    fn delete(&mut self) {
        let index = self.dice.below(self.child.len());
        self.child.remove(index);
    }

    /// Replaces each value of one SAP, and its action, with the chance of the mutation rate.
    fn modify(&mut self) {
        let setup = self.setup;
        let options = &setup.options;
        let index = self.dice.below(self.child.len());
        let gene = self.child.gene(index);
        let group = &setup.groups[gene.group];
        // Facts and another action need not suit the tests and the manner of a warm start's SAP.
        if gene != Gene::plain(gene.group, gene.action) {
            self.child.set_gene(index, Gene::plain(gene.group, gene.action));
        }
        for term in &group.encoder.terms {
            let can_change = is_set(self.child.numbers(index), term) || !options.partial_situations;
            if can_change && self.dice.chance(options.mutation_rate) {
                self.redraw(index, term);
            }
        }
        if options.partial_situations && self.dice.chance(options.mutation_rate) {
            self.set_or_unset_a_term(index, &group.encoder.terms);
        }
        if self.dice.chance(options.mutation_rate) {
            self.child.set_action(index, group.menu.draw(self.dice));
        }
    }

    fn set_or_unset_a_term(&mut self, index: usize, terms: &[EncodedTerm]) {
        let sets = self.dice.chance(0.5);
        let numbers = self.child.numbers(index);
        match self.dice.pick(terms.iter().filter(|term| is_set(numbers, term) != sets)) {
            Some(term) if sets => self.redraw(index, term),
            Some(term) => self.child.numbers_mut(index)[term.axes.clone()].fill(UNSET),
            None => {}
        }
    }

    /// Gives one term of a SAP any value within bounds.
    fn redraw(&mut self, index: usize, term: &EncodedTerm) {
        let numbers = &mut self.child.numbers_mut(index)[term.axes.clone()];
        let (min, max) = term.kind.bounds();
        for (axis, number) in numbers.iter_mut().enumerate() {
            *number = if term.kind.is_discrete() {
                self.dice.below(max[axis] as usize + 1) as f32
            } else {
                self.dice.between(min[axis], max[axis])
            };
        }
    }

    /// Whether the child gives another order at any of the parent's sampled decisions.
    fn decides_differently(&mut self) -> bool {
        let setup = self.setup;
        let is_changed = |&group: &usize| !self.parent.saps_of(group).eq(self.child.saps_of(group));
        let changed_groups = (0..setup.groups.len()).filter(is_changed);
        let mut loaded_agent = None;
        changed_groups.flat_map(|group| self.parent_sample.moments(group)).any(|moment| {
            let Some(sap_set) = &mut self.sap_sets[moment.agent.index()] else { return false };
            if loaded_agent.replace(moment.agent) != Some(moment.agent) {
                self.child.load(setup, moment.agent, None, sap_set);
            }
            let choice = sap_set.decide(&moment.perception(setup), setup.options.rule);
            choice.and_then(|choice| choice.order) != moment.order
        })
    }
}

fn is_set(numbers: &[f32], term: &EncodedTerm) -> bool {
    numbers[term.axes.start] != UNSET
}
