//! Finding the rankings that explain the targets that a class was seen to choose.

use std::collections::VecDeque;

use super::chain::{Candidate, Chain, Choice, Clues, add};
use super::ranking::{self, Ranking, ThreatRule, clue};
use crate::opponent::THEORIES;
use crate::portable::{Dice, sort_short};
use crate::world::{ActionId, AgentId, Among, FADES, History, Perception, Schema};

/// The latest choices kept, and the rivals kept of each. They bound the time that fitting takes.
const CHOICES: usize = 512;
const RIVALS: usize = 4;

const STICKINESS: [f32; 3] = [1.0, 1.25, 1.5];

/// The slowest rate of fading at which a deed is forgotten within one fight.
const FORGETFUL: usize = 2;

/// Tries the simple rules, and weighted rankings of each threat rule, a slice at a time.
pub(super) struct Fit {
    schema: Schema,
    rules: Vec<Ranking>,
    choices: VecDeque<Choice>,
    /// First one chain for each threat rule, and then one for each theory.
    running: Vec<Chain>,
    /// The threat rules' chains that the view allows, the cheapest first, once all have cooled.
    cooled: Vec<Chain>,
    /// How many of `running` have finished.
    finished: usize,
}

impl Fit {
    pub fn new(schema: &Schema) -> Self {
        let threat_rules = (0..FADES).flat_map(|fade| STICKINESS.map(|stickiness| ThreatRule { fade, stickiness }));
        Self {
            schema: schema.clone(),
            rules: Ranking::rules(schema),
            choices: VecDeque::new(),
            // The dice are fixed, so that one view gives one model.
            running: threat_rules
                .zip(THEORIES as u64..)
                .map(|(threat_rule, seed)| Chain::new(threat_rule, Dice::new(seed)))
                .collect(),
            cooled: Vec::new(),
            finished: 0,
        }
    }

    /// Notes that the agent of `perception` went for `chosen`.
    pub fn observe(&mut self, perception: &Perception<'_>, history: &History, chosen: AgentId) {
        let rivals: Vec<AgentId> = perception.active(Among::Enemies).filter(|&rival| rival != chosen).collect();
        if rivals.is_empty() || !perception.state.status(chosen).is_active() {
            return;
        }
        // The current target and the nearest are the rivals that tell the most.
        let remoteness = |rival| {
            if perception.target == Some(rival) { -1.0 } else { perception.squared_distance(rival).unwrap_or(0.0) }
        };
        let mut telling = Vec::new();
        for rival in rivals {
            telling.push((remoteness(rival), rival));
            sort_short(&mut telling, |rival| rival.0);
            telling.truncate(RIVALS);
        }
        let describe = |agent| {
            let mut looks = Clues::new();
            ranking::looks(perception, agent, |clue, value| add(&mut looks, clue, value));
            let record = std::array::from_fn(|fade| {
                let mut clues = Clues::new();
                ranking::record(perception, history, agent, ThreatRule { fade, stickiness: 1.0 }, |clue, value| {
                    add(&mut clues, clue, value)
                });
                clues
            });
            Candidate {
                precedence: (perception.squared_distance(agent), agent),
                is_current: perception.target == Some(agent),
                looks,
                record,
            }
        };
        let candidates = [chosen].into_iter().chain(telling.into_iter().map(|rival| rival.1)).map(describe).collect();
        let explained_by = self.rules.iter().map(|rule| rule.choose(perception, history) == Some(chosen)).collect();
        if self.choices.len() == CHOICES {
            self.choices.pop_front();
        }
        self.choices.push_back(Choice { candidates, explained_by });
    }

    /// Does one slice. In the end it returns [`THEORIES`] rankings, the likeliest first.
    pub fn advance(&mut self) -> Option<Vec<Ranking>> {
        if self.choices.is_empty() {
            return Some(vec![Ranking::NEAREST; THEORIES]);
        }
        if !self.cooled.is_empty() && self.running.len() < THEORIES {
            self.running.push(self.source_of(self.running.len()).branch(Dice::new(self.running.len() as u64)));
        } else if let Some(chain) = self.running.get_mut(self.finished) {
            self.finished += usize::from(!chain.advance(&self.schema, &self.choices));
        } else if self.cooled.is_empty() {
            (self.cooled, self.finished) = (std::mem::take(&mut self.running), 0);
            sort_short(&mut self.cooled, Chain::cost);
            let allowed = self.cooled[0].sampler.errors() + 1;
            self.cooled.retain(|chain| chain.sampler.errors() <= allowed);
        } else {
            return Some(self.conclude());
        }
        None
    }

    /// Runs the chains in hand to their ends on rayon's threads, to the result that slices give.
    #[cfg(feature = "parallel")]
    pub fn hurry(&mut self) {
        use rayon::prelude::*;
        if self.finished == 0 && (self.cooled.is_empty() || self.running.len() == THEORIES) {
            let Self { running, schema, choices, .. } = self;
            running.par_iter_mut().with_max_len(1).for_each(|chain| while chain.advance(schema, choices) {});
            self.finished = self.running.len();
        }
    }

    /// Short fights seldom show that a grudge fades. While they allow it, half the theories assume
    /// it, so that no strategy leans on one early deed.
    fn source_of(&self, theory: usize) -> &Chain {
        let forgetful = self.cooled.iter().filter(|chain| chain.threat_rule.fade >= FORGETFUL);
        theory.checked_sub(THEORIES / 2).and_then(|turn| forgetful.cycle().nth(turn)).unwrap_or(&self.cooled[0])
    }

    fn ranking(&self, &Chain { ref blend, threat_rule, .. }: &Chain) -> Ranking {
        let mut weights = vec![0.0; clue::action_counts(&self.schema, ActionId::new(self.schema.actions().len()))];
        blend.weights.iter().for_each(|&(clue, weight)| weights[clue] = weight);
        let uses_looks = weights[clue::DISTANCE..clue::action_counts(&self.schema, ActionId::new(0))]
            .iter()
            .any(|&weight| weight != 0.0);
        Ranking::Scores { weights, threat_rule, uses_looks }
    }

    /// The best simple rules take every place if they explain clearly more than weights do, and
    /// half the places if they explain about as much.
    fn conclude(&mut self) -> Vec<Ranking> {
        sort_short(&mut self.running, |chain| chain.blend.cost);
        let misses = |rule: usize| self.choices.iter().filter(|choice| !choice.explained_by[rule]).count();
        let fewest = (0..self.rules.len()).map(misses).min().unwrap_or(0);
        let errors = self.running.iter().map(|chain| chain.blend.errors()).min().unwrap_or(usize::MAX - 2);
        let places = if fewest + 2 < errors { THEORIES } else { usize::from(fewest <= errors + 2) * THEORIES / 2 };
        let best = (0..self.rules.len()).filter(|&rule| misses(rule) == fewest);
        // The plainest has every other place, so that no strategy can afford to lose to it.
        let plainest = best.clone().next().unwrap_or(0);
        let rules = best.cycle().skip(1).flat_map(|other| [plainest, other]).take(places);
        // Forgetful theories cost more, so they take turns with the others, or rules would crowd them out.
        let is_forgetful = |chain: &Chain| chain.threat_rule.fade >= FORGETFUL;
        let (first, second): (Vec<_>, Vec<_>) =
            self.running.iter().partition(|chain| is_forgetful(chain) == is_forgetful(&self.running[0]));
        let theories = (0..THEORIES).flat_map(|turn| [first.get(turn), second.get(turn)]).flatten();
        rules
            .map(|rule| self.rules[rule].clone())
            .chain(theories.map(|chain| self.ranking(chain)))
            .take(THEORIES)
            .collect()
    }
}
