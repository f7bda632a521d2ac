//! The part of a learner's run that every later release reads, as format 2 holds it. It is written
//! a field at a time, so that no change to the live types can change it.

use crate::error::Result;
use crate::learner::{Checkpoint, Findings, HintCounts, Milestone, Score, Spent};
use crate::limits;
use crate::opponent::Novelty;
use crate::save::loader::Loader;
use crate::save::wire::{Reader, Writer, bad_tag};
use crate::world::AgentId;

/// By their codes, which never change.
const NOVELTIES: [Novelty; 6] = [
    Novelty::Anything,
    Novelty::TargetOutOfReach,
    Novelty::NobodyNear,
    Novelty::LowHealth,
    Novelty::FewAllies,
    Novelty::LongFight,
];

const SEARCHING: u8 = 0;
const SEARCHED: u8 = 1;
const FINISHED: u8 = 2;

impl Writer {
    pub(super) fn checkpoint(&mut self, checkpoint: &Checkpoint) {
        let Checkpoint { learned, score, spent, solved_after, milestone } = checkpoint;
        self.strategy(learned);
        self.put((score.games, score.wins, score.fitness, score.is_solution));
        self.put((spent.generations, spent.rollouts, spent.steps));
        self.put(solved_after);
        match milestone {
            Milestone::Searching => self.put(SEARCHING),
            Milestone::Searched => self.put(SEARCHED),
            Milestone::Finished { findings, fires } => {
                self.put(FINISHED);
                self.findings(findings);
                self.put(fires);
            }
        }
    }

    fn findings(&mut self, findings: &Findings) {
        let Findings {
            games,
            wins,
            unfamiliar,
            review_games,
            review_wins,
            hints,
            disagreement,
            novelty,
            lost_to_hints,
            preview,
        } = findings;
        self.put((games, wins, unfamiliar, review_games, review_wins));
        self.list(hints, |out, hint| out.put((hint.fires, hint.shadowed, hint.wins_without)));
        let code = |novelty| NOVELTIES.iter().position(|&known| known == novelty).unwrap_or(0) as u8;
        self.put((
            disagreement,
            novelty.map(|(agent, novelty)| (agent.index(), code(novelty))),
            lost_to_hints,
            preview,
        ));
    }
}

impl Loader<'_> {
    pub(super) fn checkpoint(&mut self) -> Result<Checkpoint> {
        let learned = self.learned()?;
        let input = &mut self.input;
        Ok(Checkpoint {
            learned,
            score: Score {
                games: input.take()?,
                wins: input.take()?,
                fitness: input.take()?,
                is_solution: input.take()?,
            },
            spent: Spent { generations: input.take()?, rollouts: input.take()?, steps: input.take()? },
            solved_after: input.take()?,
            milestone: milestone(input)?,
        })
    }
}

fn milestone(input: &mut Reader<'_>) -> Result<Milestone> {
    match input.take()? {
        SEARCHING => Ok(Milestone::Searching),
        SEARCHED => Ok(Milestone::Searched),
        FINISHED => Ok(Milestone::Finished {
            findings: findings(input)?,
            fires: input.list(limits::SAPS, "fire counts", Reader::take)?,
        }),
        tag => Err(bad_tag(tag, "milestone of a run")),
    }
}

fn findings(input: &mut Reader<'_>) -> Result<Findings> {
    Ok(Findings {
        games: input.take()?,
        wins: input.take()?,
        unfamiliar: input.take()?,
        review_games: input.take()?,
        review_wins: input.take()?,
        hints: input.list(limits::SAPS, "counts of hints", |input| {
            Ok(HintCounts { fires: input.take()?, shadowed: input.take()?, wins_without: input.take()? })
        })?,
        disagreement: input.take()?,
        novelty: input.take::<Option<(usize, u8)>>()?.map(novelty).transpose()?,
        lost_to_hints: input.take()?,
        preview: input.take()?,
    })
}

fn novelty((agent, code): (usize, u8)) -> Result<(AgentId, Novelty)> {
    let novelty = NOVELTIES.get(usize::from(code)).ok_or_else(|| bad_tag(code, "situation that was never seen"))?;
    Ok((AgentId::new(agent), *novelty))
}
