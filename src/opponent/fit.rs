//! Finding the rankings that explain the targets that a class was seen to choose.

use std::collections::VecDeque;

use super::THEORIES;
use super::ranking::{self, Ranking, TIE, Temper, clue};
use super::sampler::{Column, Prior, Sampler};
use crate::dice::Dice;
use crate::history::{FADES, History};
use crate::scene::Scene;
use crate::sort::sort_short;
use crate::{ActionId, AgentId, Among, Schema, Targeting};

/// The latest choices kept, and the rivals kept of each. They bound the time that fitting takes.
const CHOICES: usize = 512;
const RIVALS: usize = 4;

/// Choices turned into pairs in one slice.
const SLICE: usize = 32;

const GRIPS: [f32; 3] = [1.0, 1.25, 1.5];

/// The slowest rate of fading at which a deed is forgotten within one fight.
const FORGETFUL: usize = 2;

/// Sweeps over all clues: to cool one temper's sampler, and then between two draws.
const COOLING_SWEEPS: usize = 48;
const THEORY_SWEEPS: usize = 16;

/// The draws blended into one theory.
const BLEND: usize = 3;

/// What each wrongly ranked pair multiplies a theory's chance by, once cooled.
const TOLERANCE: f64 = 0.3;

type Clues = Vec<(usize, f32)>;

struct Candidate {
    /// Its squared distance and its slot, which settle a tie.
    precedence: (Option<f32>, AgentId),
    is_current: bool,
    looks: Clues,
    /// By rate of fading, before any grip.
    record: [Clues; FADES],
}

/// One observed choice of target.
struct Choice {
    /// The chosen one first.
    candidates: Vec<Candidate>,
    /// For each simple rule, whether it chose the same.
    explained_by: Vec<bool>,
}

/// A temper with a sampler for its weights.
struct Chain {
    temper: Temper,
    sampler: Sampler,
    /// The choices turned into pairs so far, and the weights drawn so far.
    prepared: usize,
    draws: usize,
    /// The draws that have gone into theories.
    used: usize,
}

impl Chain {
    /// Errors, and a price for each assumption.
    fn cost(&self) -> usize {
        let assumptions = 2 * usize::from(self.temper.fade > 0) + usize::from(self.temper.grip > 1.0);
        self.sampler.errors() + assumptions + self.sampler.weights().count() / 2
    }
}

/// A sum of draws, each scaled to one length. It explains whatever they all explain, and lies
/// nearer to the middle of what the view allows than any one does.
#[derive(Default)]
struct Blend {
    weights: Clues,
    draws: usize,
    cost: usize,
    errors: usize,
}

impl Blend {
    fn add(&mut self, chain: &Chain) {
        let length: f32 = chain.sampler.weights().map(|(_, weight)| weight.abs()).sum();
        chain.sampler.weights().for_each(|(clue, weight)| add(&mut self.weights, clue, 8.0 * weight / length));
        self.draws += 1;
        self.cost += chain.cost();
        self.errors += chain.sampler.errors();
    }
}

/// Tries the simple rules, and weighted rankings of each temper, a slice at a time.
pub(super) struct Fit {
    schema: Schema,
    rules: Vec<Ranking>,
    choices: VecDeque<Choice>,
    dice: Dice,
    untried: Vec<Temper>,
    chain: Option<Chain>,
    /// The chains that have cooled, the cheapest first. In the end, only those that the view allows.
    cooled: Vec<Chain>,
    blend: Blend,
    /// Each with its cost and errors.
    theories: Vec<(usize, usize, Ranking)>,
}

impl Fit {
    pub fn new(schema: &Schema) -> Self {
        Self {
            schema: schema.clone(),
            rules: Ranking::rules(schema),
            choices: VecDeque::new(),
            // Fixed, so that one view gives one model.
            dice: Dice::new(0),
            untried: (0..FADES).flat_map(|fade| GRIPS.map(|grip| Temper { fade, grip })).rev().collect(),
            chain: None,
            cooled: Vec::new(),
            blend: Blend::default(),
            theories: Vec::new(),
        }
    }

    /// Notes that the agent of `scene` went for `chosen`.
    pub fn observe(&mut self, scene: &Scene<'_>, history: &History, chosen: AgentId) {
        let rivals: Vec<AgentId> = scene.active(Among::Enemies).filter(|&rival| rival != chosen).collect();
        if rivals.is_empty() || !scene.state.status(chosen).is_active() {
            return;
        }
        // The current target and the nearest are the rivals that tell the most.
        let remoteness =
            |rival| if scene.target == Some(rival) { -1.0 } else { scene.squared_distance(rival).unwrap_or(0.0) };
        let mut telling = Vec::new();
        for rival in rivals {
            telling.push((remoteness(rival), rival));
            sort_short(&mut telling, |rival| rival.0);
            telling.truncate(RIVALS);
        }
        let describe = |agent| {
            let mut looks = Clues::new();
            ranking::looks(scene, agent, |clue, value| add(&mut looks, clue, value));
            let record = std::array::from_fn(|fade| {
                let mut clues = Clues::new();
                ranking::record(scene, history, agent, Temper { fade, grip: 1.0 }, |clue, value| {
                    add(&mut clues, clue, value)
                });
                clues
            });
            Candidate {
                precedence: (scene.squared_distance(agent), agent),
                is_current: scene.target == Some(agent),
                looks,
                record,
            }
        };
        let candidates = [chosen].into_iter().chain(telling.into_iter().map(|rival| rival.1)).map(describe).collect();
        let explained_by = self.rules.iter().map(|rule| rule.choose(scene, history) == Some(chosen)).collect();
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
        if let Some(mut chain) = self.chain.take() {
            if chain.prepared < self.choices.len() {
                self.prepare(&mut chain);
            } else if self.draw(&mut chain) >= COOLING_SWEEPS {
                self.cooled.push(chain);
                sort_short(&mut self.cooled, Chain::cost);
                if self.untried.is_empty() {
                    let allowed = self.cooled[0].sampler.errors() + 1;
                    self.cooled.retain(|chain| chain.sampler.errors() <= allowed);
                }
                return None;
            }
            self.chain = Some(chain);
        } else if let Some(temper) = self.untried.pop() {
            self.chain = Some(Chain { temper, sampler: Sampler::new(), prepared: 0, draws: 0, used: 0 });
        } else if self.theories.len() < THEORIES {
            // Short fights seldom show that a grudge fades. While they allow it, half the theories
            // assume it, so that no strategy leans on one early deed.
            let forgetful = (0..self.cooled.len()).filter(|&place| self.cooled[place].temper.fade >= FORGETFUL);
            let turn = self.theories.len().checked_sub(THEORIES / 2);
            let place = turn.and_then(|turn| forgetful.cycle().nth(turn)).unwrap_or(0);
            let mut chain = self.cooled.remove(place);
            if self.draw(&mut chain) > COOLING_SWEEPS + THEORY_SWEEPS * (chain.used + 1) {
                chain.used += 1;
                self.blend.add(&chain);
                if self.blend.draws == BLEND {
                    let blend = std::mem::take(&mut self.blend);
                    self.theories.push((blend.cost, blend.errors / blend.draws, self.ranking(&blend, chain.temper)));
                }
            }
            self.cooled.insert(place, chain);
        } else {
            return Some(self.conclude());
        }
        None
    }

    fn prepare(&self, chain: &mut Chain) {
        let Chain { temper, sampler, prepared, .. } = chain;
        for Choice { candidates, .. } in self.choices.iter().skip(*prepared).take(SLICE) {
            for rival in &candidates[1..] {
                let mut differences = Clues::new();
                for (candidate, sign) in [(&candidates[0], 1.0), (rival, -1.0)] {
                    let grip = |clue| if candidate.is_current && clue != clue::CURRENT { temper.grip } else { 1.0 };
                    let record = candidate.record[temper.fade].iter().map(|&(clue, value)| (clue, value * grip(clue)));
                    record
                        .chain(candidate.looks.iter().copied())
                        .for_each(|(clue, value)| add(&mut differences, clue, sign * value));
                }
                for (clue, difference) in differences.into_iter().filter(|difference| difference.1.abs() > 1e-5) {
                    let column = sampler.columns.iter().position(|column| column.clue == clue).unwrap_or_else(|| {
                        sampler.columns.push(Column::new(clue, self.prior(clue)));
                        sampler.columns.len() - 1
                    });
                    sampler.columns[column].differences.push((sampler.leads.len() as u32, difference));
                }
                let keeps_a_tie =
                    candidates[0].is_current || (!rival.is_current && candidates[0].precedence < rival.precedence);
                sampler.leads.push(f64::from(if keeps_a_tie { TIE } else { -TIE }));
            }
            *prepared += 1;
        }
    }

    /// Draws the next clue's weight, and returns the sweeps done. The first sweeps tolerate errors
    /// more, so that the sampler can leave a poor start.
    fn draw(&mut self, chain: &mut Chain) -> usize {
        let count = chain.sampler.columns.len();
        let Some(sweep) = chain.draws.checked_div(count) else { return usize::MAX };
        let cooled = ((sweep + 1) as f64 / (0.75 * COOLING_SWEEPS as f64)).min(1.0);
        chain.sampler.redraw(chain.draws % count, 1.0 - (1.0 - TOLERANCE) * cooled * cooled, &mut self.dice);
        chain.draws += 1;
        chain.draws / count
    }

    /// An action aimed at one agent likely matters to that agent alone, and a deed seldom makes
    /// its doer less of a target.
    fn prior(&self, column: usize) -> Prior {
        let Some(deed) = column.checked_sub(clue::deeds(&self.schema, ActionId::new(0))) else {
            return if column < clue::DISTANCE {
                Prior { attracts: 0.3, repels: 0.003 }
            } else {
                Prior { attracts: 0.01, repels: 0.01 }
            };
        };
        let has_one_victim = matches!(
            self.schema.actions()[deed / 2].targeting,
            Targeting::Agent { among: Among::Enemies | Among::Others, .. }
        );
        let is_against_chooser = deed % 2 == 1;
        Prior { attracts: if has_one_victim == is_against_chooser { 0.7 } else { 0.1 }, repels: 0.003 }
    }

    fn ranking(&self, blend: &Blend, temper: Temper) -> Ranking {
        let mut weights = vec![0.0; clue::deeds(&self.schema, ActionId::new(self.schema.actions().len()))];
        blend.weights.iter().for_each(|&(clue, weight)| weights[clue] = weight);
        let uses_looks =
            weights[clue::DISTANCE..clue::deeds(&self.schema, ActionId::new(0))].iter().any(|&weight| weight != 0.0);
        Ranking::Scores { weights, temper, uses_looks }
    }

    /// The best simple rules take every place if they explain clearly more than weights do, and
    /// half the places if they explain about as much.
    fn conclude(&mut self) -> Vec<Ranking> {
        sort_short(&mut self.theories, |theory| theory.0);
        let misses = |rule: usize| self.choices.iter().filter(|choice| !choice.explained_by[rule]).count();
        let fewest = (0..self.rules.len()).map(misses).min().unwrap_or(0);
        let errors = self.theories.iter().map(|theory| theory.1).min().unwrap_or(usize::MAX - 2);
        let places = if fewest + 2 < errors { THEORIES } else { usize::from(fewest <= errors + 2) * THEORIES / 2 };
        let best = (0..self.rules.len()).filter(|&rule| misses(rule) == fewest);
        // The plainest has every other place, so that no strategy can afford to lose to it.
        let plainest = best.clone().next().unwrap_or(0);
        let rules = best.cycle().skip(1).flat_map(|other| [plainest, other]).take(places);
        let theories = self.theories.iter().map(|theory| &theory.2);
        rules.map(|rule| &self.rules[rule]).chain(theories).take(THEORIES).cloned().collect()
    }
}

fn add(clues: &mut Clues, clue: usize, value: f32) {
    match clues.iter_mut().find(|known| known.0 == clue) {
        Some(known) => known.1 += value,
        None => clues.push((clue, value)),
    }
}
