//! The paper's count: the generation of the first simulated win that also wins for real.

use dungeon::coach::Campaign;
use huddle::Strategy;
use serde::Serialize;

use super::statistics::Sample;

/// How one run's search went.
pub struct Search {
    pub has_simulated_win: bool,
    pub winner: Option<Winner>,
    /// The real games that it took, the won one included.
    pub real_games: u32,
}

/// The first strategy that won in simulation and then won one fresh real game.
pub struct Winner {
    pub generation: u32,
    pub strategy: Strategy,
}

/// After each real loss the learner is told only to go on; it never sees those games.
pub fn search_for_real_win(mut campaign: Campaign) -> huddle::Result<Search> {
    campaign.huddle.options.estimate_seeds = 1;
    let learner = campaign.learner()?;
    let mut simulation = campaign.simulation();
    let mut search = Search { has_simulated_win: false, winner: None, real_games: 0 };
    loop {
        let report = learner.run(&mut simulation)?;
        let seed = campaign.fresh_seed();
        if report.solved {
            search.has_simulated_win = true;
            search.real_games += 1;
            if campaign.encounter().real_wins(&report.strategy, [seed])? == 1 {
                search.winner = Some(Winner { generation: report.generations, strategy: report.strategy });
            }
        }
        if search.winner.is_some() || !learner.keep_searching() {
            return Ok(search);
        }
    }
}

/// The runs that reached a real win, and their generations.
#[derive(Serialize)]
pub struct PaperCount {
    pub runs_with_real_win: usize,
    pub mean_generation: Option<f64>,
    pub standard_deviation: Option<f64>,
    pub range: Option<[u32; 2]>,
}

impl PaperCount {
    pub fn of(generations: impl Iterator<Item = u32> + Clone) -> Self {
        let sample = Sample::of(generations.clone());
        Self {
            runs_with_real_win: generations.count(),
            mean_generation: sample.mean(),
            standard_deviation: sample.deviation(),
            range: sample.range().map(|(least, most)| [least as u32, most as u32]),
        }
    }
}
