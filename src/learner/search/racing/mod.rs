//! The default search: children of the leader race it on common seeds, and the first that is
//! clearly better takes its place.
//!
//! Each child is bred from the decisions of a game that the leader lost, and plays that game first.
//! Most do no better there, and so cost one rollout.

mod breeder;
mod invent;
mod numbers;
mod record;

use serde::{Deserialize, Serialize};

use self::breeder::{Breeder, Scratch};
use self::record::{Game, Record, Standing, WINDOW, fitness_weight};
use super::{Leader, Search, SearchStatus};
use crate::error::{Result, bytes_of, ensure};
use crate::learner::LearnerOptions;
use crate::learner::candidate::Candidate;
use crate::learner::evaluate::{Batch, Job, MeritScale, Purpose, Sample, Stream, Tally};
use crate::learner::setup::Setup;
use crate::portable::Dice;

/// The most games that one candidate plays in a round.
const ROUND_GAMES: usize = 8;

/// A leader is left for a fresh start once it has gone unbeaten, and mostly lost, for this many
/// rounds, and for as long as it took to find.
const PATIENCE: u32 = 25;

/// The rounds for which one sample of a won game is used.
const WON_SAMPLE_ROUNDS: u8 = 8;

/// A tally stops here, where more games would tell nothing new.
const MOST_TALLIED: u32 = 8192;

/// The games without a loss that leave nothing to improve. Each loss takes as many again.
const SETTLING_GAMES: u32 = 40;

/// The steps without a better leader that are worth spending on each hundredth of its games that it loses.
const STEPS_A_POINT: u64 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Role {
    Vacant,
    Leader,
    Challenger,
    /// The last leader of an earlier start.
    Retired,
}

#[derive(Serialize, Deserialize)]
struct Member {
    #[serde(skip)]
    candidate: Candidate,
    role: Role,
    tally: Tally,
    record: Record,
    /// The slot of the game that it plays first.
    first_slot: u8,
    /// A hash of where it decides otherwise than the leader, in the sample that it was bred from.
    behaviour: u64,
    is_rejected: bool,
}

impl Member {
    fn begin(&mut self, role: Role) {
        self.role = role;
        self.tally = Tally::default();
        self.record.clear();
        self.is_rejected = false;
    }

    fn is_unplayed_challenger(&self) -> bool {
        self.role == Role::Challenger && self.tally.games == 0
    }
}

#[derive(Serialize, Deserialize)]
pub(in crate::learner) struct Racing {
    members: Vec<Member>,
    leader: usize,
    /// Decisions of one game, and that game's slot if the present leader played it.
    sample: Sample,
    sampled_slot: Option<u8>,
    /// Decisions of a game that a leader won, to tell what was unusual about a lost one.
    won_sample: Sample,
    /// Whether this round's sample is to be that one, and the rounds until it is next drawn.
    is_sampling_win: bool,
    won_sample_life: u8,
    dice: Dice,
    scale: MeritScale,
    /// The place of the next new seed in the search's stream.
    next_place: u64,
    /// The rounds since the last start, and those of them before the last change of leader.
    rounds: u32,
    rounds_to_leader: u32,
    /// The steps played since the last change of leader.
    unbeaten_steps: u64,
    /// The children that have been bred for the next round.
    bred: u32,
    /// What the search started from: nothing, or an earlier strategy.
    #[serde(skip)]
    base: Candidate,
    #[serde(skip)]
    scratch: Option<Scratch>,
}

/// The most rollouts in a round.
pub(in crate::learner) fn round_size(options: &LearnerOptions) -> usize {
    2 * options.children as usize + ROUND_GAMES + 1
}

impl Racing {
    pub(super) fn new(setup: &Setup, base: Candidate, played: u64) -> Self {
        let member = |_| Member {
            candidate: Candidate::new(setup),
            role: Role::Vacant,
            tally: Tally::default(),
            record: Record::new(),
            first_slot: 0,
            behaviour: 0,
            is_rejected: false,
        };
        let mut search = Self {
            members: (0..setup.options.population + setup.options.children).map(member).collect(),
            leader: 0,
            sample: Sample::new(setup),
            sampled_slot: None,
            won_sample: Sample::new(setup),
            is_sampling_win: false,
            won_sample_life: 0,
            dice: Dice::new(Stream::Breeding.seed(&setup.options, played)),
            scale: MeritScale::default(),
            next_place: played,
            rounds: 0,
            rounds_to_leader: 0,
            unbeaten_steps: 0,
            bred: 0,
            base,
            scratch: Some(Scratch::new(setup)),
        };
        search.start_at(0);
        search
    }

    fn ids(&self, role: Role) -> impl Iterator<Item = usize> + Clone {
        (0..self.members.len()).filter(move |&id| self.members[id].role == role)
    }

    fn start_at(&mut self, id: usize) {
        self.members[id].candidate.copy_from(&self.base);
        self.members[id].begin(Role::Leader);
        self.leader = id;
        self.sampled_slot = None;
        self.rounds = 0;
        self.rounds_to_leader = 0;
        self.unbeaten_steps = 0;
    }

    fn is_stuck(&self, options: &LearnerOptions) -> bool {
        let Member { tally, .. } = &self.members[self.leader];
        let unbeaten = self.rounds.saturating_sub(self.rounds_to_leader);
        options.evolve && 2 * tally.wins < tally.games && unbeaten > PATIENCE.max(self.rounds_to_leader)
    }

    /// Keeps the leader, to be reported or borrowed from, and begins again from the base.
    fn start_again(&mut self, options: &LearnerOptions) {
        self.members[self.leader].role = Role::Retired;
        for member in self.members.iter_mut().filter(|member| member.role == Role::Challenger) {
            member.role = Role::Vacant;
        }
        let has_room = self.ids(Role::Retired).count() < options.population as usize;
        let worst = || self.ids(Role::Retired).min_by(|&one, &other| self.compare(options, one, other));
        let id = self.ids(Role::Vacant).next().filter(|_| has_room).or_else(worst);
        self.start_at(id.unwrap_or(self.leader));
    }

    /// Orders leaders by whether the host would take them, and then by what they have proven.
    fn compare(&self, options: &LearnerOptions, one: usize, other: usize) -> std::cmp::Ordering {
        let [one, other] = [&self.members[one], &self.members[other]];
        let class = |member: &Member| (!member.is_rejected, member.tally.is_solution(options));
        let proven =
            |Member { tally, .. }: &Member| self.scale.merit(options, tally) - 1.5 / (tally.games as f32).sqrt();
        class(one).cmp(&class(other)).then(proven(one).total_cmp(&proven(other)))
    }

    /// The slot of the game to breed from, if the next round has room for another child.
    fn slot_to_mend(&self, options: &LearnerOptions) -> Option<u8> {
        let leader = &self.members[self.leader].tally;
        let has_room = self.ids(Role::Challenger).count() < options.children as usize;
        self.sampled_slot.filter(|_| has_room && self.bred < options.children.div_ceil(2) && leader.losses() > 0)
    }

    fn add_child(&mut self, setup: &Setup, first_slot: u8) {
        self.bred += 1;
        let Some(id) = self.ids(Role::Vacant).next() else { return };
        let Some(scratch) = &mut self.scratch else { return };
        // The child leaves its place while its parents are borrowed.
        let mut child = std::mem::take(&mut self.members[id].candidate);
        let members = &self.members;
        let mate = self.dice.pick(members.iter().filter(|member| member.role == Role::Retired && !member.is_rejected));
        let is_taken = |behaviour| members.iter().any(|it| it.is_unplayed_challenger() && it.behaviour == behaviour);
        let mut breeder = Breeder {
            setup,
            dice: &mut self.dice,
            scratch,
            sample: &self.sample,
            won_sample: &self.won_sample,
            base: &self.base,
            parent: &members[self.leader].candidate,
            mate: mate.map(|mate| &mate.candidate),
            child: &mut child,
        };
        let behaviour = breeder.breed(&is_taken);
        let member = &mut self.members[id];
        member.candidate = child;
        if let Some(behaviour) = behaviour {
            member.begin(Role::Challenger);
            member.first_slot = first_slot;
            member.behaviour = behaviour;
        }
    }

    /// The slots, that of the newest seed first.
    fn newest_slots(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        let next_place = self.next_place;
        (1..=WINDOW as u64).map(move |age| (next_place.wrapping_sub(age) % WINDOW as u64) as usize)
    }

    /// The leader plays new seeds in every round, so that the luck that made it leader wears off.
    fn plan_leader(&mut self) {
        let Member { tally, record, .. } = &self.members[self.leader];
        let longest_race = self.ids(Role::Challenger).map(|id| self.members[id].record.count()).max().unwrap_or(0);
        let new_seeds = match tally.games {
            0 => 1,
            games if tally.losses() <= games / SETTLING_GAMES => ROUND_GAMES,
            _ => (longest_race + longest_race.min(ROUND_GAMES)).saturating_sub(record.count()).clamp(1, ROUND_GAMES),
        };
        for _ in 0..new_seeds {
            let slot = (self.next_place % WINDOW as u64) as usize;
            self.next_place = self.next_place.wrapping_add(1);
            self.members.iter_mut().for_each(|member| member.record.games[slot] = None);
            self.members[self.leader].record.planned |= 1 << slot;
        }
    }

    /// A game that the leader lost, and whose seed will still be in the window in the next round.
    /// It is played again, unless the leader loses so often that a new seed will do.
    fn choose_game_to_sample(&mut self) -> usize {
        let newest = self.newest_slots().next().unwrap_or(0);
        let slots = self.newest_slots().take(WINDOW - ROUND_GAMES);
        let Member { record, tally, .. } = &self.members[self.leader];
        let lost = slots.filter(|&slot| record.games[slot].is_some_and(|game| !game.won));
        self.dice.pick(lost).filter(|_| 8 * tally.wins > tally.games).unwrap_or(newest)
    }

    /// A game that the leader won, if the sample of one is stale.
    fn win_to_sample(&self) -> Option<usize> {
        let Member { record, tally, .. } = &self.members[self.leader];
        let won = self.newest_slots().find(|&slot| record.games[slot].is_some_and(|game| game.won));
        won.filter(|_| self.won_sample_life == 0 && tally.losses() > 0)
    }

    /// Each challenger doubles its games, as far as the round has room.
    fn plan_challengers(&mut self, options: &LearnerOptions) {
        let mut spare = 2 * options.children as usize - self.ids(Role::Challenger).count();
        for id in 0..self.members.len() {
            let Member { role: Role::Challenger, record, first_slot, .. } = &self.members[id] else { continue };
            let leader = &self.members[self.leader].record;
            let games = record.count().clamp(1, ROUND_GAMES).min(spare + 1);
            let first = (record.count() == 0).then_some(usize::from(*first_slot));
            let slots = first.into_iter().chain(self.newest_slots());
            let open = slots.filter(|&slot| leader.covers(slot) && !record.covers(slot));
            let planned = open.take(games).fold(0, |planned, slot| planned | 1 << slot);
            self.members[id].record.planned = planned;
            spare -= games - 1;
        }
    }

    fn plan_round(&mut self, options: &LearnerOptions, batch: &mut Batch) {
        self.bred = 0;
        self.members.iter_mut().for_each(|member| member.record.planned = 0);
        self.plan_leader();
        let win = self.win_to_sample();
        let sampled = win.unwrap_or_else(|| self.choose_game_to_sample());
        self.is_sampling_win = win.is_some();
        self.won_sample_life =
            if self.is_sampling_win { WON_SAMPLE_ROUNDS } else { self.won_sample_life.saturating_sub(1) };
        self.sampled_slot = (!self.is_sampling_win).then_some(sampled as u8);
        self.members[self.leader].record.planned |= 1 << sampled;
        self.plan_challengers(options);

        let newest = self.next_place.wrapping_sub(1);
        for (id, member) in self.members.iter().enumerate() {
            for slot in (0..WINDOW).filter(|slot| member.record.planned >> slot & 1 == 1) {
                let place = newest.wrapping_sub(newest.wrapping_sub(slot as u64) % WINDOW as u64);
                let purpose = if id == self.leader && slot == sampled { Purpose::Sample } else { Purpose::Score };
                batch.push(Job { candidate: Some(id), purpose, ..Stream::Search.job(options, place) });
            }
        }
    }

    fn standing(&self, options: &LearnerOptions, id: usize) -> Standing {
        let challenger = &self.members[id];
        let leader = &self.members[self.leader];
        let price = breeder::price(&challenger.candidate) - breeder::price(&leader.candidate);
        let weight = fitness_weight(options, self.scale);
        challenger.record.against(&leader.record, challenger.first_slot.into(), weight, price)
    }

    /// Makes a challenger the leader. Those that had come far race again, crossed with it.
    fn promote(&mut self, setup: &Setup, winner: usize) {
        let loser = self.leader;
        self.members[winner].role = Role::Leader;
        for id in 0..self.members.len() {
            if self.members[id].role != Role::Challenger {
                continue;
            }
            let standing = self.standing(&setup.options, id);
            let is_promising = standing.games >= 4 && (standing.has_won() || standing.is_still_racing());
            self.members[id].role = Role::Vacant;
            if let Some(scratch) = self.scratch.as_mut().filter(|_| is_promising && setup.options.evolve) {
                let [before, one, other] = [loser, winner, id].map(|id| &self.members[id].candidate);
                breeder::merge(setup, before, one, other, &mut scratch.merged);
                std::mem::swap(&mut scratch.merged, &mut self.members[id].candidate);
                self.members[id].begin(Role::Challenger);
            }
        }
        self.members[loser].role = Role::Vacant;
        self.leader = winner;
        self.sampled_slot = None;
        self.won_sample_life = 0;
        self.rounds_to_leader = self.rounds;
        self.unbeaten_steps = 0;
    }
}

impl Search for Racing {
    fn propose(&mut self, setup: &Setup, batch: &mut Batch) {
        let options = &setup.options;
        if self.members[self.leader].is_rejected || self.is_stuck(options) {
            self.start_again(options);
        }
        match self.slot_to_mend(options) {
            Some(slot) => self.add_child(setup, slot),
            None => self.plan_round(options, batch),
        }
    }

    fn candidate(&self, id: usize) -> &Candidate {
        &self.members[id].candidate
    }

    fn absorb_sample(&mut self, _: usize, sample: &mut Sample) {
        std::mem::swap(if self.is_sampling_win { &mut self.won_sample } else { &mut self.sample }, sample);
    }

    fn absorb(&mut self, setup: &Setup, batch: &Batch) {
        let options = &setup.options;
        for (job, outcome) in batch.results() {
            let Some(Member { record, tally, .. }) = job.candidate.map(|id| &mut self.members[id]) else { continue };
            // A member's jobs are in the order of their slots.
            let Some(game) = record.games.get_mut(record.planned.trailing_zeros() as usize) else { continue };
            record.planned &= record.planned - 1;
            if game.replace(Game::of(outcome)).is_none() && tally.games < MOST_TALLIED {
                tally.add(outcome);
            }
            self.scale.include(outcome);
            self.unbeaten_steps = self.unbeaten_steps.saturating_add(outcome.steps.into());
        }
        self.rounds = self.rounds.saturating_add(1);

        let standings = self.ids(Role::Challenger).map(|id| (id, self.standing(options, id)));
        let winners = standings.filter(|(_, standing)| standing.has_won());
        match winners.max_by(|(_, one), (_, other)| one.proven_gain().total_cmp(&other.proven_gain())) {
            Some((winner, _)) => self.promote(setup, winner),
            None => {
                for id in 0..self.members.len() {
                    if self.members[id].role == Role::Challenger && !self.standing(options, id).is_still_racing() {
                        self.members[id].role = Role::Vacant;
                    }
                }
            }
        }
    }

    fn best(&self, options: &LearnerOptions) -> Option<Leader> {
        let leaders = self.ids(Role::Retired).chain([self.leader]);
        let eligible = leaders.filter(|&id| self.members[id].tally.games > 0 && !self.members[id].is_rejected);
        let id = eligible.max_by(|&one, &other| self.compare(options, one, other))?;
        let tally = self.members[id].tally;
        let patience = STEPS_A_POINT * u64::from(100 * tally.losses() / tally.games);
        let is_unbeaten = id == self.leader && tally.games >= SETTLING_GAMES && self.unbeaten_steps >= patience;
        let is_settled = is_unbeaten || tally.games >= SETTLING_GAMES * (1 + tally.losses());
        Some(Leader { id, tally, is_solution: tally.is_solution(options), is_settled })
    }

    fn set_rejected(&mut self, id: usize, is_rejected: bool) {
        self.members[id].is_rejected = is_rejected;
    }

    fn status(&self, options: &LearnerOptions) -> SearchStatus {
        let played = || self.members.iter().filter(|member| member.role != Role::Vacant && member.tally.games > 0);
        let count = played().count();
        SearchStatus {
            next_rollouts: if count == 0 { 1 } else { round_size(options) as u64 },
            has_population: count > 0,
            mean_fitness: played().map(|member| member.tally.fitness()).sum::<f32>() / count.max(1) as f32,
            scale: self.scale,
        }
    }

    fn candidates(&self) -> Vec<&Candidate> {
        self.members.iter().map(|member| &member.candidate).chain([&self.base]).collect()
    }

    fn restore(&mut self, setup: &Setup, candidates: Vec<Candidate>, batch: &Batch) -> Result<()> {
        let options = &setup.options;
        let count = (options.population + options.children) as usize;
        let is_sound = |member: &Member| {
            member.tally.is_possible() && member.record.games.len() == WINDOW && usize::from(member.first_slot) < WINDOW
        };
        let fits = self.members.len() == count
            && candidates.len() == count + 1
            && self.ids(Role::Leader).eq([self.leader])
            && self.ids(Role::Challenger).count() <= options.children as usize
            && self.members.iter().all(is_sound)
            && self.sampled_slot.is_none_or(|slot| usize::from(slot) < WINDOW)
            && batch.jobs().all(|job| job.candidate.is_none_or(|id| id < count));
        ensure!(fits, Format, "its population does not fit its options");
        self.sample.check(setup)?;
        self.won_sample.check(setup)?;
        let places = self.members.iter_mut().map(|member| &mut member.candidate).chain([&mut self.base]);
        for (place, candidate) in places.zip(candidates) {
            *place = candidate;
        }
        self.scratch = Some(Scratch::new(setup));
        Ok(())
    }

    fn memory(&self) -> usize {
        let members = self.members.iter().map(|member| member.candidate.memory() + bytes_of(&member.record.games));
        members.sum::<usize>() + self.sample.memory() + self.won_sample.memory()
    }
}
