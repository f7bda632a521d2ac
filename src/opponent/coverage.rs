//! What a model knows that it has not learned: actions that were hardly seen, and moves that it cannot explain.

use super::reader::Moment;
use crate::world::{ActionId, AgentId, Among, Controller, Roster, Side, Targeting};

/// An action kind of the party's that was begun fewer times than this is hardly known, and likewise one of an enemy's.
const FEW_USES: u32 = 4;
const FEW_ENEMY_USES: u32 = 2;

#[derive(Debug)]
pub(crate) struct Coverage {
    /// A modelled enemy whose class has an action kind, attacks aside, that is hardly known: the least known.
    pub little_known: Option<AgentId>,
    /// The party's kinds, moves aside, that are hardly known. Nobody has seen how the enemies answer them.
    pub untried: Vec<ActionId>,
    /// The share of the enemies' orders that are moves to no place that the model can account for, and who gave the most.
    pub unexplained_moves: f32,
    pub least_explained: Option<AgentId>,
}

/// By action kind: how often the party began it, and how often anyone else did.
pub(super) struct UseCounts(Vec<[u32; 2]>);

impl UseCounts {
    pub fn new(roster: &Roster) -> Self {
        Self(vec![[0; 2]; roster.schema().actions().len()])
    }

    pub fn add(&mut self, moment: &Moment) {
        for (slot, agent) in moment.trace.roster().slots().iter().zip(&moment.state.agents) {
            if let Some(order) = agent.began {
                let count = &mut self.0[order.action.index()][usize::from(slot.side != Side::Party)];
                *count = count.saturating_add(1);
            }
        }
    }

    pub fn coverage(&self, roster: &Roster, is_known: impl Fn(AgentId) -> bool) -> Coverage {
        let schema = roster.schema();
        // An attack that was not seen has likely had no chance. Anything else may be an answer that was not called for.
        let is_attack = |action: &ActionId| {
            matches!(schema.actions()[action.index()].targeting, Targeting::Agent { among: Among::Enemies, .. })
        };
        let fewest_uses = |agent: AgentId| {
            let actions = &schema.classes()[roster.slots()[agent.index()].class.index()].actions;
            let answers = actions.iter().filter(|action| !is_attack(action));
            answers.map(|action| self.0[action.index()][1]).min().unwrap_or(u32::MAX)
        };
        let enemies = roster.controlled_by(Controller::Model).filter(|&agent| is_known(agent));
        let is_untried = |action: &ActionId| {
            !matches!(schema.actions()[action.index()].targeting, Targeting::Move { .. })
                && self.0[action.index()][0] < FEW_USES
        };
        Coverage {
            little_known: enemies
                .min_by_key(|&agent| fewest_uses(agent))
                .filter(|&agent| fewest_uses(agent) < FEW_ENEMY_USES),
            untried: (0..schema.actions().len()).map(ActionId::new).filter(is_untried).collect(),
            unexplained_moves: 0.0,
            least_explained: None,
        }
    }
}
