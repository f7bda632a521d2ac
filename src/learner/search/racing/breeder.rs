//! The ways in which a child differs from its parent.

use super::invent::Inventor;
use crate::learner::candidate::Candidate;
use crate::learner::evaluate::{Moment, Sample};
use crate::learner::gene::Gene;
use crate::learner::setup::Setup;
use crate::portable::{Dice, Fnv};
use crate::sap::SapSet;
use crate::world::{History, Order, Subject};

/// Attempts at a child that decides in a new way, and at a SAP that fires.
const TRIES: usize = 12;

/// What a SAP must add to the score of a game, and each of its tests besides.
const SAP_PRICE: f32 = 0.009;
const TEST_PRICE: f32 = 0.003;

/// Room to try decisions in.
pub(super) struct Scratch {
    /// By agent.
    sap_sets: Vec<Option<SapSet>>,
    history: History,
    pub merged: Candidate,
}

impl Scratch {
    pub fn new(setup: &Setup) -> Self {
        Self {
            sap_sets: setup.empty_sap_sets(),
            history: History::new(setup.roster().slots().len()),
            merged: Candidate::new(setup),
        }
    }
}

/// What a candidate's length costs. The same SAP for one more agent is little more to read.
pub(super) fn price(candidate: &Candidate) -> f32 {
    let price_of = |index: usize| {
        let gene = candidate.gene(index);
        let is_repeat = (0..index).any(|earlier| candidate.gene(earlier).is_twin_of(&gene));
        (SAP_PRICE + TEST_PRICE * gene.tests.len() as f32) * if is_repeat { 0.5 } else { 1.0 }
    };
    (0..candidate.len()).map(price_of).sum()
}

/// Crossover: fills `merged` with the changes that both `one` and `other` made to `before`.
pub(super) fn merge(setup: &Setup, before: &Candidate, one: &Candidate, other: &Candidate, merged: &mut Candidate) {
    merged.copy_from(one);
    for index in (0..one.len()).rev() {
        if before.contains(one, index) && !other.contains(one, index) {
            merged.remove(index);
        }
    }
    for index in 0..other.len() {
        let group = other.gene(index).group;
        if !before.contains(other, index) && !merged.contains(other, index) && merged.has_room(setup, group) {
            merged.push_copy(other, index);
            merged.raise(merged.len() - 1, other.rank(index));
        }
    }
}

#[derive(Clone, Copy)]
enum Change {
    Add,
    Tune,
    Retest,
    Reaim,
    Delete,
    Spread,
    Promote,
    Borrow,
}

/// Each change, and how often it is made.
const CHANGES: [(Change, usize); 8] = [
    (Change::Add, 46),
    (Change::Tune, 15),
    (Change::Retest, 15),
    (Change::Reaim, 10),
    (Change::Delete, 6),
    (Change::Spread, 3),
    (Change::Promote, 2),
    (Change::Borrow, 3),
];

/// Makes one child.
pub(super) struct Breeder<'a> {
    pub setup: &'a Setup,
    pub dice: &'a mut Dice,
    pub scratch: &'a mut Scratch,
    /// Decisions of the parent's.
    pub sample: &'a Sample,
    /// Decisions of a game that was won.
    pub won_sample: &'a Sample,
    /// What the search started from.
    pub base: &'a Candidate,
    pub parent: &'a Candidate,
    /// The result of an earlier start.
    pub mate: Option<&'a Candidate>,
    pub child: &'a mut Candidate,
}

impl Breeder<'_> {
    /// Returns a hash of the child's behaviour, unless none was found that is new.
    pub fn breed(&mut self, is_taken: &dyn Fn(u64) -> bool) -> Option<u64> {
        let options = &self.setup.options;
        for _ in 0..TRIES {
            if options.evolve {
                self.child.copy_from(self.parent);
                self.change();
                if self.dice.chance(options.mutation_rate) {
                    self.change();
                }
            } else {
                self.randomise();
            }
            let behaviour = self.behaviour();
            let is_alike = behaviour == Fnv::START.0 && price(self.child) >= price(self.parent);
            if !options.skip_lookalikes || !(is_alike || is_taken(behaviour)) {
                return Some(behaviour);
            }
        }
        None
    }

    /// The base and random SAPs, for random search.
    fn randomise(&mut self) {
        self.child.copy_from(self.base);
        for (index, group) in self.setup.groups.iter().enumerate() {
            for _ in 0..self.dice.below(group.initial + 1).min(self.dice.below(group.initial + 1) + 1) {
                self.add(index);
            }
        }
    }

    fn change(&mut self) {
        let changes = CHANGES.iter().flat_map(|&(change, weight)| std::iter::repeat_n(change, weight));
        let index = self.dice.below(self.child.len());
        match self.dice.pick(changes).filter(|_| !self.child.is_empty()) {
            Some(Change::Add) | None => {
                let group = self.dice.below(self.setup.groups.len());
                self.add(group);
            }
            Some(Change::Tune) => self.edit(index, |inventor, gene| inventor.tune(gene)),
            Some(Change::Retest) => self.edit(index, |inventor, gene| inventor.retest(gene)),
            Some(Change::Reaim) => self.edit(index, |inventor, gene| inventor.reaim(gene)),
            Some(Change::Delete) => self.delete(index),
            Some(Change::Spread) => self.spread(self.child.gene(index), 0),
            Some(Change::Promote) => _ = self.child.raise(index, 0),
            Some(Change::Borrow) => self.borrow(),
        }
    }

    /// Adds a SAP that changes one of the sampled decisions.
    fn add(&mut self, group: usize) {
        let moments = self.sample.moments(group);
        if moments.is_empty() {
            return;
        }
        if !self.child.has_room(self.setup, group) {
            let Some(index) = self.dice.pick(self.child.genes_of(group)) else { return };
            self.child.remove(index);
        }
        // The kind comes first, lest those that are always legal crowd out the rest.
        let kind = self.setup.groups[group].vocabulary.draw_kind(self.dice);
        let rank = if self.dice.chance(0.5) { 0 } else { self.dice.below(self.child.genes_of(group).count() + 1) };
        let usual = self.won_sample.moments(group);
        let is_remedy = !usual.is_empty() && self.dice.chance(0.5);
        for _ in 0..TRIES {
            let moment = &moments[self.dice.below(moments.len())];
            let mut inventor = self.inventor(group, moment);
            let Some(gene) = (if is_remedy { inventor.remedy(kind, usual) } else { inventor.sap(kind) }) else {
                continue;
            };
            let last = self.child.push(gene);
            let index = self.child.raise(last, rank);
            if self.order_at(moment) != moment.order {
                if self.dice.chance(0.85) {
                    self.spread(gene, rank);
                }
                return;
            }
            self.child.remove(index);
        }
    }

    /// Gives a SAP to the rest of its owner's class, or now and then to all who can take its action.
    fn spread(&mut self, gene: Gene, rank: usize) {
        let setup = self.setup;
        let class_of = |group: usize| setup.roster().slots()[setup.groups[group].agents[0].index()].class;
        let is_for_all = self.dice.chance(0.3) && !gene.manner.approach;
        for (index, group) in setup.groups.iter().enumerate() {
            let twin = Gene { group: index, ..gene };
            let fits = (is_for_all || class_of(index) == class_of(gene.group))
                && group.menu.offers(gene.action.kind)
                && gene.action.aim.subject() != Some(Subject::Agent(group.agents[0]))
                && self.child.genes_of(index).all(|other| self.child.gene(other) != twin);
            if fits && self.child.has_room(setup, index) {
                let last = self.child.push(twin);
                self.child.raise(last, rank);
            }
        }
    }

    /// Changes a SAP, and mostly its twins with it.
    fn edit(&mut self, index: usize, edit: fn(&mut Inventor<'_>, Gene) -> Option<Gene>) {
        let old = self.child.gene(index);
        let moments = self.sample.moments(old.group);
        let Some(moment) = moments.get(self.dice.below(moments.len())) else { return };
        let Some(new) = edit(&mut self.inventor(old.group, moment), old) else { return };
        let with_twins = self.dice.chance(0.75);
        for other in 0..self.child.len() {
            let twin = self.child.gene(other);
            let aims_at_itself = new.action.aim.subject() == Some(self.setup.groups[twin.group].agents[0].into());
            let fits = new.action.kind == old.action.kind && new.manner.approach <= old.manner.approach;
            if other == index || (with_twins && twin.is_twin_of(&old) && fits && !aims_at_itself) {
                self.child.set_gene(other, Gene { group: twin.group, ..new });
            }
        }
    }

    fn delete(&mut self, index: usize) {
        let gene = self.child.gene(index);
        self.child.remove(index);
        if self.dice.chance(0.5) {
            while let Some(twin) = (0..self.child.len()).find(|&other| self.child.gene(other).is_twin_of(&gene)) {
                self.child.remove(twin);
            }
        }
    }

    /// Takes over one set of the mate's.
    fn borrow(&mut self) {
        let Some(mate) = self.mate.filter(|mate| !mate.is_empty()) else { return };
        let group = mate.gene(self.dice.below(mate.len())).group;
        for index in (0..self.child.len()).rev() {
            if self.child.gene(index).group == group {
                self.child.remove(index);
            }
        }
        mate.genes_of(group).for_each(|index| self.child.push_copy(mate, index));
    }

    fn inventor<'b>(&'b mut self, group: usize, moment: &'b Moment) -> Inventor<'b> {
        Inventor {
            setup: self.setup,
            dice: self.dice,
            history: &mut self.scratch.history,
            group,
            moment,
            moments: self.sample.moments(group),
        }
    }

    fn order_at(&mut self, moment: &Moment) -> Option<Order> {
        let Scratch { sap_sets, history, .. } = self.scratch;
        let sap_set = sap_sets[moment.agent.index()].as_mut()?;
        self.child.load(self.setup, moment.agent, None, sap_set);
        sap_set.decide(&moment.recall(self.setup, history), self.setup.options.rule)?.order
    }

    /// A hash of the sampled decisions that the child makes otherwise, and of how.
    fn behaviour(&mut self) -> u64 {
        let mut hash = Fnv::START;
        for group in 0..self.setup.groups.len() {
            if self.parent.saps_of(group).eq(self.child.saps_of(group)) {
                continue;
            }
            for (index, moment) in self.sample.moments(group).iter().enumerate() {
                let order = self.order_at(moment);
                if order != moment.order {
                    hash = hash.word(group as u32).word(index as u32);
                    hash = order.map_or(hash, |order| {
                        let target = order.target.map_or(u32::MAX, |target| target.index() as u32);
                        hash.word(order.action.index() as u32).word(target).floats(&order.point)
                    });
                }
            }
        }
        hash.0
    }
}
