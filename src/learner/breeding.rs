//! The genetic operators.

use super::genome::{Genome, Individual};
use super::setup::Setup;
use crate::portable::Dice;
use crate::sap::SapSet;
use crate::world::{EncodedTerm, UNSET};

/// Attempts at a child that differs from its parent.
const TRIES: usize = 12;

/// Buffers that breeding reuses.
pub(super) struct Workbench {
    /// By agent.
    sap_sets: Vec<Option<SapSet>>,
}

impl Workbench {
    pub fn new(setup: &Setup) -> Self {
        Self { sap_sets: setup.roster().agents().map(|(agent, _)| setup.sap_set(agent)).collect() }
    }
}

/// Makes one child.
pub(super) struct Breeder<'a> {
    pub setup: &'a Setup,
    pub dice: &'a mut Dice,
    pub bench: &'a mut Workbench,
    pub parent: &'a Individual,
    pub child: &'a mut Genome,
}

impl Breeder<'_> {
    /// `base` and random SAPs.
    pub fn improvise(&mut self, base: &Genome) {
        self.child.copy_from(base);
        for (index, group) in self.setup.groups.iter().enumerate() {
            let is_lean = self.setup.options.partial_situations;
            let wanted = if is_lean { self.dice.below(group.initial + 1) } else { group.initial };
            // A warm start that is already this large still has to differ from its base.
            let count = wanted
                .saturating_sub(base.of(index).count())
                .max(usize::from(!base.genes.is_empty() && self.dice.chance(0.5)));
            (0..count).for_each(|_| self.add(index));
        }
    }

    /// One of the four operators, applied to the parent and for crossover to `mate`.
    pub fn breed(&mut self, mate: &Genome) {
        for _ in 0..TRIES {
            self.child.copy_from(&self.parent.genome);
            match self.dice.below(4) {
                0 => self.cross(mate),
                1 if !self.child.genes.is_empty() => self.delete(),
                2 if !self.child.genes.is_empty() => self.modify(),
                _ => {
                    let group = self.dice.below(self.setup.groups.len());
                    self.add(group);
                }
            }
            if !self.setup.options.skip_lookalikes || self.decides_otherwise() {
                return;
            }
        }
    }

    /// Each set takes each SAP of either parent with an even chance, and those of both for sure.
    fn cross(&mut self, mate: &Genome) {
        let parent = &self.parent.genome;
        self.child.clear();
        for (index, group) in self.setup.groups.iter().enumerate() {
            let mut room = group.capacity;
            for (donor, other, keeps_shared) in [(parent, mate, true), (mate, parent, false)] {
                for gene in donor.of(index) {
                    let is_twin = |twin: usize| {
                        other.genes[twin].action == donor.genes[gene].action
                            && other.numbers(twin) == donor.numbers(gene)
                    };
                    let taken = if other.of(index).any(is_twin) { keeps_shared } else { self.dice.chance(0.5) };
                    if taken && room > 0 {
                        self.child.push_copy(donor, gene);
                        room -= 1;
                    }
                }
            }
        }
    }

    /// Adds a SAP, in place of another if the set is full.
    fn add(&mut self, group: usize) {
        let (setup, options) = (self.setup, &self.setup.options);
        if self.child.of(group).count() >= setup.groups[group].capacity {
            let Some(gene) = self.dice.pick(self.child.of(group)) else { return };
            self.child.remove(gene);
        }
        self.child.push(group, setup.groups[group].menu.draw(self.dice));
        let (gene, terms) = (self.child.genes.len() - 1, &setup.groups[group].encoder.terms);
        if options.partial_situations && !terms.is_empty() {
            for _ in 0..1 + self.dice.below(4) {
                let term = &terms[self.dice.below(terms.len())];
                self.redraw(gene, term);
            }
        } else {
            terms.iter().for_each(|term| self.redraw(gene, term));
        }
    }

    fn delete(&mut self) {
        let gene = self.victim();
        self.child.remove(gene);
    }

    /// Replaces each value, and the action, with the chance of the mutation rate.
    fn modify(&mut self) {
        let (setup, options, gene) = (self.setup, &self.setup.options, self.victim());
        let group = self.child.genes[gene].group;
        let terms = &setup.groups[group].encoder.terms;
        let is_set = |child: &Genome, term: &EncodedTerm| child.numbers(gene)[term.axes.start] != UNSET;
        for term in terms {
            if (is_set(self.child, term) || !options.partial_situations) && self.dice.chance(options.mutation_rate) {
                self.redraw(gene, term);
            }
        }
        if options.partial_situations && self.dice.chance(options.mutation_rate) {
            let wanted = self.dice.chance(0.5);
            match self.dice.pick(terms.iter().filter(|term| is_set(self.child, term) != wanted)) {
                Some(term) if wanted => self.redraw(gene, term),
                Some(term) => self.child.numbers_mut(gene)[term.axes.clone()].fill(UNSET),
                None => {}
            }
        }
        if self.dice.chance(options.mutation_rate) {
            self.child.genes[gene].action = setup.groups[group].menu.draw(self.dice);
        }
    }

    /// The gene to delete or modify. The child has one.
    fn victim(&mut self) -> usize {
        self.dice.below(self.child.genes.len())
    }

    /// Gives one term of a gene any value within bounds.
    fn redraw(&mut self, gene: usize, term: &EncodedTerm) {
        let numbers = &mut self.child.numbers_mut(gene)[term.axes.clone()];
        let (min, max) = term.kind.bounds();
        for (axis, number) in numbers.iter_mut().enumerate() {
            *number = match term.kind.is_discrete() {
                true => self.dice.below(max[axis] as usize + 1) as f32,
                false => self.dice.between(min[axis], max[axis]),
            };
        }
    }

    /// Whether the child gives another order at any of the parent's sampled decisions.
    fn decides_otherwise(&mut self) -> bool {
        let (setup, parent, child) = (self.setup, &self.parent.genome, &*self.child);
        let is_changed = |group: usize| {
            let sap = |genome: &'_ Genome, gene: usize| genome.genes[gene].action;
            !parent
                .of(group)
                .map(|gene| (sap(parent, gene), parent.numbers(gene)))
                .eq(child.of(group).map(|gene| (sap(child, gene), child.numbers(gene))))
        };
        let mut loaded = None;
        let changed = (0..setup.groups.len()).filter(|&group| is_changed(group));
        changed.flat_map(|group| self.parent.samples[group].moments()).any(|moment| {
            let Some(sap_set) = &mut self.bench.sap_sets[moment.agent.index()] else { return false };
            if loaded.replace(moment.agent) != Some(moment.agent) {
                setup.load(sap_set, moment.agent, child, None);
            }
            sap_set.decide(&moment.perception(setup), setup.options.rule).and_then(|choice| choice.order)
                != moment.order
        })
    }
}
